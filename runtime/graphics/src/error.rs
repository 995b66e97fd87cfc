//! What can go wrong while drawing, in words for the game's author.

pub use gimlet_ids::Missing;

pub type Result<T, E = GraphicsError> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GraphicsError {
    #[error("this reads pixels, and a headless run draws none: add `--render` to draw off screen")]
    NotRendering,
    #[error(transparent)]
    Missing(#[from] Missing),
    #[error("a picture cannot be {width} x {height} pixels: each side must be between 1 and {largest}")]
    BadSize { width: u32, height: u32, largest: u32 },
    #[error("too much memory is in {0}; are some made every frame and never freed?")]
    OutOfMemory(&'static str),
    #[error("the graphics driver refused: {0}")]
    Driver(String),
    #[error("{0} is too deep; is there a push with no pop, or a set with no reset?")]
    StackOverflow(&'static str),
    #[error("this surface is being drawn to: call `surface_reset_target` first")]
    SurfaceInUse,
    #[error("the surface that lends its depth buffer must be as large as the one that is drawn to")]
    DepthSizeDiffers,
    #[error("the font cannot be read: {0}")]
    BadFont(String),
    #[error("{0}")]
    Vertex(String),
}
