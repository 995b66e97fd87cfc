//! The numbers of the things that a game draws with.

use gimlet_ids::id;
pub use gimlet_ids::{Id, Registry};
pub use gimlet_project::{FontId, ShaderId, SpriteId, TilesetId};

id!(SurfaceId: "surface");
id!(TextureId: "texture");
id!(VertexFormatId: "vertex format");
id!(VertexBufferId: "vertex buffer");
