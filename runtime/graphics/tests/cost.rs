//! What drawing costs in draw calls, vertices and textures, which a game cannot see from its pixels.

use gimlet_graphics::device::{
    Blend, BlendEquation, BlendFactor, Clear, DrawState, Mesh, RenderTarget, ShaderError, TextureFormat,
};
use gimlet_graphics::*;
use gimlet_project::{self as project, Picture, Project};

const RESOLUTION: Size = Size::new(320, 160);
const SPRITES: u32 = 20;
const LARGEST_SIDE: u32 = 4096;

/// A small graphics card that draws nothing. The canvas does the counting.
struct Discard;

impl Renderer for Discard {
    fn create_texture(&mut self, _: TextureId, size: Size, _: TextureFormat) -> Result<(), String> {
        if size.width.max(size.height) <= LARGEST_SIDE { Ok(()) } else { Err("too large".into()) }
    }
    fn delete_texture(&mut self, _: TextureId) {}
    fn write_texture(&mut self, _: TextureId, _: Area, _: &[u8]) {}
    fn read_texture(&mut self, _: TextureId, _: Area, _: &mut [u8]) -> Result<(), String> {
        Ok(())
    }
    fn copy_texture(&mut self, _: TextureId, _: Area, _: TextureId, _: Area) {}
    fn create_shader(&mut self, _: ShaderId, _: Option<&str>, _: &str) -> Result<(), Vec<ShaderError>> {
        Ok(())
    }
    fn set_uniform(&mut self, _: ShaderId, _: &str, _: &[f64]) {}
    fn clear(&mut self, _: &RenderTarget, _: Clear) {}
    fn draw(&mut self, _: &DrawState, _: TextureId, _: &Mesh<'_>) {}
    fn forget_vertices(&mut self, _: VertexBufferId) {}
    fn present(&mut self, _: TextureId, _: Area, _: Area) {}
}

fn game() -> Project {
    let picture = |width| Picture::Pixels(RgbaImage::new(width, 16).into());
    let frames = vec![project::Frame { picture: picture(16), length: 1.0 }];
    let sprite = project::Sprite::new("spr".into(), [16, 16], frames, project::Speed::FramesPerSecond(0.0));
    let tileset = project::Tileset {
        name: "ts".into(),
        picture: picture(32),
        sprite: None,
        mask: project::MaskKind::Rectangle,
        tile_size: [16, 16],
        offset: [0, 0],
        separation: [0, 0],
        columns: 2,
        tile_count: 2,
        animations: Vec::new(),
        animation_fps: 0.0,
        auto_tiles: Vec::new(),
    };
    let (sprites, tilesets) = ((0..SPRITES).map(|_| sprite.clone()).collect(), [tileset].into_iter().collect());
    Project { sprites, tilesets, ..Project::default() }
}

/// The cost of one view that looks at the room from far inside it.
fn cost(draw: impl FnOnce(&mut Graphics) -> Result<()>) -> Result<Stats> {
    let mut graphics = Graphics::new(&game(), RESOLUTION, Some(Box::new(Discard)), &mut Vec::new())?;
    graphics.begin_frame(RESOLUTION)?;
    graphics.begin_view(Port::Whole, Camera::showing(Rect::from(RESOLUTION).moved(8008.0, 8008.0), 0.0), None)?;
    draw(&mut graphics)?;
    graphics.end_frame();
    Ok(graphics.screen.stats)
}

fn draw_sprite(graphics: &mut Graphics, nth: u32) -> Result<()> {
    graphics.draw(Image::Sprite(SpriteId(nth % SPRITES), 0.0), Placement::at(8100.0, 8100.0), Colour::WHITE)
}

#[test]
fn fifty_thousand_sprites_are_one_draw_call() -> Result<()> {
    let stats = cost(|graphics| (0..50_000).try_for_each(|nth| draw_sprite(graphics, nth)))?;
    assert_eq!(stats, Stats { draw_calls: 1, vertices: 200_000 });
    Ok(())
}

#[test]
fn shapes_text_and_restored_state_do_not_end_a_batch() -> Result<()> {
    let stats = cost(|graphics| {
        (0..100).try_for_each(|nth| {
            graphics.canvas.state_mut().gpu.blend = Blend::new(BlendFactor::One, BlendFactor::One, BlendEquation::Add);
            draw_sprite(graphics, nth)?;
            if let Some(mut shapes) = graphics.shapes() {
                shapes.ellipse(Rect::UNIT.moved(8100.0, 8100.0), [Colour::WHITE; 2], Fill::Outline);
            }
            let (at, white) = (Placement::at(8100.0, 8100.0), Colour::WHITE.into());
            graphics.draw_text("señor", TextStyle::default(), Wrap::default(), at, white)?;
            graphics.canvas.state_mut().gpu.blend = Blend::NORMAL;
            Ok(())
        })
    })?;
    assert_eq!(stats.draw_calls, 1);
    Ok(())
}

#[test]
fn a_tile_map_costs_what_is_in_view() -> Result<()> {
    let stats = cost(|graphics| graphics.draw_tile_map(TilesetId(0), &vec![1; 1_000_000], 1000, 0, [0.0; 2]))?;
    assert_eq!(stats, Stats { draw_calls: 1, vertices: 21 * 11 * 4 });
    Ok(())
}

#[test]
fn a_picture_too_large_for_the_card_keeps_its_size_on_a_smaller_texture() -> Result<()> {
    let mut graphics = Graphics::new(&game(), RESOLUTION, Some(Box::new(Discard)), &mut Vec::new())?;
    let region = Bitmap::permanent(RgbaImage::new(9300, 20)).region(&mut graphics.canvas)?;
    assert_eq!(region.size, Size::new(9300, 20));
    assert_eq!(graphics.canvas.texture_size(region.texture)?, Size::new(2325, 20));
    assert_eq!(graphics.canvas.take_warnings().len(), 1);
    Ok(())
}

#[test]
fn sprites_out_of_view_cost_nothing() -> Result<()> {
    let sprite = Image::Sprite(SpriteId(0), 0.0);
    let row = |graphics: &mut Graphics| {
        (0..1000).try_for_each(|nth| graphics.draw(sprite, Placement::at(nth as f32 * 16.0, 8100.0), Colour::WHITE))
    };
    assert_eq!(cost(row)?, Stats { draw_calls: 1, vertices: 21 * 4 });
    Ok(())
}
