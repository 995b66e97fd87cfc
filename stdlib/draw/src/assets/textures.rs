//! Textures: the pointers that stand for a sprite's frame, a surface, a font or a tile set on the graphics card.

use gimlet_graphics::{FontId, Graphics, Rect, Region, SpriteId, SurfaceId, TextureId, TilesetId};
use gimlet_vm::{Context, EffectClass, Error, FromValue, Heap, IntoValue, Unpacked, Value, builtin};

use crate::arguments::Result;

gimlet_vm::topic!("Textures");

/// What a texture pointer stands for. The pointer spells that out, so there is no table to keep.
#[derive(Clone, Copy)]
pub enum Texture {
    None,
    Frame(SpriteId, usize),
    Surface(SurfaceId),
    Font(Option<FontId>),
    Tileset(TilesetId),
    /// A whole page, by the plain number that `sprite_get_info` and its kin give.
    Page(TextureId),
}

impl IntoValue for Texture {
    /// The kind is in the lowest byte, the id in the next four, and the frame above those.
    fn into_value(self, heap: &mut Heap) -> gimlet_vm::Result<Value> {
        let (kind, id, frame) = match self {
            Self::None => return Ok((-1).into()),
            Self::Page(TextureId(id)) => return Ok(id.into()),
            Self::Frame(SpriteId(id), frame) => (1, id, frame),
            Self::Surface(SurfaceId(id)) => (2, id, 0),
            Self::Tileset(TilesetId(id)) => (3, id, 0),
            Self::Font(Some(FontId(id))) => (4, id, 0),
            Self::Font(None) => (5, 0, 0),
        };
        Ok(heap.pointer(kind | i64::from(id) << 8 | (frame as i64) << 40))
    }
}

impl FromValue<'_> for Texture {
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, &value: &Value) -> gimlet_vm::Result<Self> {
        let texture = match (value.unpack(), value.as_number()) {
            (Unpacked::Pointer(address), _) => {
                let id = (address >> 8) as u32;
                match address as u8 {
                    _ if address <= 0 => Some(Self::None),
                    1 => Some(Self::Frame(SpriteId(id), (address >> 40) as usize)),
                    2 => Some(Self::Surface(SurfaceId(id))),
                    3 => Some(Self::Tileset(TilesetId(id))),
                    4 => Some(Self::Font(Some(FontId(id)))),
                    5 => Some(Self::Font(None)),
                    _ => None,
                }
            }
            (_, Some(..0.0)) => Some(Self::None),
            (_, Some(page)) if value.as_handle().is_none() => Some(Self::Page(TextureId(page as u32))),
            _ => None,
        };
        texture.ok_or_else(|| Error::expected("a texture, such as `sprite_get_texture` gives, or -1", value))
    }
}

impl Texture {
    /// Where it is on the graphics card, if it has any pixels. It is put there if it was not.
    pub fn region(self, graphics: &mut Graphics) -> Result<Option<Region>> {
        let Graphics { canvas, sprites, surfaces, fonts, tilesets, .. } = graphics;
        Ok(match self {
            Self::None => None,
            Self::Frame(id, index) => {
                let sprite = sprites.get(id)?;
                let Some(frame) = sprite.frames().get(index) else { return Ok(None) };
                Some(frame.region(canvas)?.cropped(sprite.textured_part(frame)))
            }
            Self::Surface(id) => Some(surfaces.get(id)?.region()),
            Self::Font(id) => fonts.get(id)?.region(canvas)?,
            Self::Tileset(id) => Some(tilesets.get(id)?.sheet().region(canvas)?),
            Self::Page(texture) => Some(Region { texture, uv: Rect::UNIT, size: canvas.texture_size(texture)? }),
        })
    }

    /// Its left, top, right and bottom on its page.
    pub fn edges(self, graphics: &mut Graphics) -> Result<[f32; 4]> {
        let Rect { left, top, right, bottom } = self.uv(graphics)?;
        Ok([left, top, right, bottom])
    }

    /// Its edges, then the pixels cropped from its left and top, and the shares of its width and height that are left.
    pub fn edges_and_cropping(self, graphics: &mut Graphics) -> Result<Vec<f32>> {
        let mut cropping = [0.0, 0.0, 1.0, 1.0];
        if let Self::Frame(id, index) = self
            && let sprite = graphics.sprites.get(id)?
            && let Some(frame) = sprite.frames().get(index)
        {
            let (part, whole) = (sprite.textured_part(frame), Rect::from(frame.size()));
            cropping = [part.left, part.top, part.width() / whole.width(), part.height() / whole.height()];
        }
        Ok([self.edges(graphics)?, cropping].concat())
    }

    fn uv(self, graphics: &mut Graphics) -> Result<Rect> {
        Ok(self.region(graphics)?.map_or(Rect::UNIT, |region| region.uv))
    }

    fn texel(self, graphics: &mut Graphics) -> Result<[f64; 2]> {
        let Some(region) = self.region(graphics)? else { return Ok([1.0; 2]) };
        let page = graphics.canvas.texture_size(region.texture)?;
        Ok([page.width, page.height].map(|side| 1.0 / f64::from(side)))
    }
}

/// A texture's left, top, right and bottom on its page, from 0 to 1. A sprite's has four more numbers.
#[builtin]
fn texture_get_uvs(graphics: &mut Graphics, texture: Texture) -> Result<Vec<f32>> {
    match texture {
        Texture::Frame(..) => texture.edges_and_cropping(graphics),
        _ => texture.edges(graphics).map(Vec::from),
    }
}

/// The share of its page's width that a texture takes.
#[builtin]
fn texture_get_width(graphics: &mut Graphics, texture: Texture) -> Result<f32> {
    texture.uv(graphics).map(Rect::width)
}

/// The share of its page's height that a texture takes.
#[builtin]
fn texture_get_height(graphics: &mut Graphics, texture: Texture) -> Result<f32> {
    texture.uv(graphics).map(Rect::height)
}

/// The width of one pixel of a texture, in texture coordinates.
#[builtin]
fn texture_get_texel_width(graphics: &mut Graphics, texture: Texture) -> Result<f64> {
    Ok(texture.texel(graphics)?[0])
}

/// The height of one pixel of a texture, in texture coordinates.
#[builtin]
fn texture_get_texel_height(graphics: &mut Graphics, texture: Texture) -> Result<f64> {
    Ok(texture.texel(graphics)?[1])
}
