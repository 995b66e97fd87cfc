//! Drawing UI layers, each item within the panels that clip it.

use gimlet_graphics::{Area, Camera, Graphics, Image, Rect, Repeat};
use gimlet_project::{Event, Space};
use gimlet_vm::{Result, Vm};
use gimlet_world::frame::{paint_one, paint_ui_layer};
use gimlet_world::layers::{Content, LayerId};
use gimlet_world::{World, drawn};

use super::layout::{self, Shown};

/// Lays out and draws the visible layers of the GUI, or of the viewport that is being drawn.
pub(crate) fn draw(vm: &mut Vm, space: Space) -> Result<()> {
    let layers: Vec<_> = World::of(vm).ui.layers.iter().rev().copied().filter(|layer| layer.space() == space).collect();
    if layers.is_empty() {
        return Ok(());
    }
    let [width, height] = layout::size_of_space(vm, space);
    let graphics = vm.state.get_mut::<Graphics>();
    let camera = graphics.canvas.state().matrices.camera;
    graphics.canvas.depth = 0.0;
    if space == Space::Viewports {
        graphics.set_camera(Camera::showing(Rect::sized(0.0, 0.0, width, height), 0.0));
    }
    layers.into_iter().try_for_each(|layer| draw_layer(vm, layer))?;
    if space == Space::Viewports {
        vm.state.get_mut::<Graphics>().set_camera(camera);
    }
    Ok(())
}

fn draw_layer(vm: &mut Vm, layer: LayerId) -> Result<()> {
    let Some(offset) = World::of(vm).room.layers.get(layer).filter(|own| own.visible).map(|own| own.offset) else {
        return Ok(());
    };
    let contents = layout::arrange(vm, layer)?;
    [Event::DrawBegin, Event::Draw, Event::DrawEnd].into_iter().try_for_each(|event| {
        paint_ui_layer(vm, layer, event, |vm| {
            contents.iter().try_for_each(|&shown| draw_clipped(vm, shown, event, offset))
        })
    })
}

fn draw_clipped(vm: &mut Vm, shown: Shown, event: Event, offset: [f32; 2]) -> Result<()> {
    let canvas = &mut vm.state.get_mut::<Graphics>().canvas;
    let Some((clip, visible)) = shown.clip.zip(canvas.visible()) else {
        return paint_one(vm, shown.element, event, offset);
    };
    let (target, clip) = (canvas.state().target, clip.moved(offset[0], offset[1]));
    let [[left, top], _, [right, bottom], _] = clip.corners().map(|[x, y]| {
        Rect::from(target.viewport).at([(x - visible.left) / visible.width(), (y - visible.top) / visible.height()])
    });
    canvas.state_mut().target.scissor = target.scissor.intersection(Area::rounded(Rect { left, top, right, bottom }));
    let is_tiled = shown.tiled != [false; 2] && event == Event::Draw;
    let outcome = if is_tiled { draw_tiled(vm, shown, offset) } else { paint_one(vm, shown.element, event, offset) };
    vm.state.get_mut::<Graphics>().canvas.state_mut().target.scissor = target.scissor;
    outcome
}

fn draw_tiled(vm: &mut Vm, Shown { element, tiled: [across, down], .. }: Shown, offset: [f32; 2]) -> Result<()> {
    let (world, graphics) = vm.state.many::<(World, Graphics)>();
    let Some(Content::Sprite(own)) = world.room.layers.element(element).map(|element| &element.content) else {
        return paint_one(vm, element, Event::Draw, offset);
    };
    let Some(sprite) = own.look.sprite.filter(|&sprite| graphics.sprites.get(sprite).is_ok()) else { return Ok(()) };
    let placement = own.look.placement([0, 1].map(|axis| own.position[axis] + offset[axis]));
    let image = Image::Sprite(sprite, own.look.image_index.into());
    drawn(graphics.draw_tiled(image, placement, Repeat { across, down }, own.look.colour()))
}
