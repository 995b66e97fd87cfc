//! The drawing half of a frame: cameras, views, and the order of the draw events.

use gimlet_graphics::{Colour, Graphics, Image, Placement, Port, Size};
use gimlet_input::Window;
use gimlet_project::{Event, Space};
use gimlet_system::Clock;
use gimlet_vm::{Result, Root, Vm};

use super::painting::paint;
use crate::cameras::{Camera, CameraId, Cameras, Follow, Framing};
use crate::code::call_back;
use crate::instances::State;
use crate::objects::Family;
use crate::rooms::Views;
use crate::{Hooks, World, drawn, events, mouse_position};

impl World {
    /// Points the engine's own default camera at the room.
    pub(crate) fn frame_whole_room(&mut self) {
        let whole = Framing { size: self.room.size.map(|side| side as f32), ..Framing::default() };
        if let Some(camera) = self.cameras.get_mut(Cameras::WHOLE_ROOM) {
            camera.reframe(|framing| *framing = whole);
        }
    }

    fn follow(&mut self, id: CameraId) -> Option<()> {
        let camera = self.cameras.get_mut(id)?;
        let slot = match camera.follow? {
            Follow::Object(object) => self.instances.nth_active(Family::Of(object), 0)?,
            Follow::Instance(id) => {
                self.instances.with_id(id).filter(|&slot| self.instances.state(slot) == State::Active)?
            }
        };
        camera.keep_in_sight(self.instances.position(slot), self.room.size);
        Some(())
    }
}

pub fn update_cameras(vm: &mut Vm) -> Result<()> {
    let world = World::of_mut(vm);
    world.frame_whole_room();
    let mut cameras: Vec<_> = world.room.views.shown().filter_map(|(_, view)| view.camera).collect();
    if cameras.is_empty() {
        cameras.push(world.cameras.default);
    }
    for camera in cameras {
        if !run_script(vm, camera, |camera| &camera.update_script)? {
            World::of_mut(vm).follow(camera);
        }
    }
    Ok(())
}

pub fn draw(vm: &mut Vm) -> Result<()> {
    let [width, height] = vm.state.get::<Window>().size();
    let (window, graphics) = (Size::new(width, height), vm.state.get_mut::<Graphics>());
    if !graphics.screen.draw_events_enabled {
        return Ok(());
    }
    let old_size = graphics.screen.buffer().size;
    drawn(graphics.begin_frame(window))?;
    let is_resized = graphics.screen.buffer().size != old_size;
    let Size { width, height } = graphics.room_surface().size;
    vm.state.get_mut::<Window>().resolution = [width, height];
    if is_resized {
        events::broadcast(vm, Event::WindowResize)?;
    }
    paint(vm, Event::PreDraw)?;
    draw_room(vm)?;
    paint(vm, Event::PostDraw)?;
    vm.state.get_mut::<Graphics>().begin_gui();
    paint(vm, Event::DrawGuiBegin)?;
    Hooks::draw_ui(vm, Space::Display)?;
    [Event::DrawGui, Event::DrawGuiEnd].into_iter().try_for_each(|event| paint(vm, event))?;
    Hooks::run(vm, |hooks| hooks.over_gui)?;
    vm.state.get_mut::<Graphics>().end_frame();
    Ok(())
}

fn draw_room(vm: &mut Vm) -> Result<()> {
    let (world, graphics) = vm.state.many::<(World, Graphics)>();
    graphics.begin_room((world.room.clear_display || world.room.clear_views).then_some(Colour::BLACK));
    if world.room.views.shown().next().is_none() {
        let camera = world.cameras.default;
        draw_view(vm, Port::Whole, Some(camera), None)?;
    }
    for number in 0..Views::COUNT {
        let (world, graphics) = vm.state.many::<(World, Graphics)>();
        let Some((_, view)) = world.room.views.shown().find(|&(shown, _)| shown == number) else { continue };
        let port = match view.surface.filter(|&surface| graphics.surfaces.get(surface).is_ok()) {
            Some(surface) => Port::Surface(surface),
            None => {
                Port::Part { port: view.port_rect(), all_ports: world.room.views.screen().unwrap_or(view.port_rect()) }
            }
        };
        // A view's own surface stays transparent where nothing is drawn, so that a game can lay it over a sky.
        let blank = if matches!(port, Port::Surface(_)) { Colour::new(0, 0.0) } else { Colour::BLACK };
        let (camera, clear) = (view.camera, world.room.clear_views.then_some(blank));
        world.current_view = number;
        draw_view(vm, port, camera, clear)?;
    }
    World::of_mut(vm).current_view = 0;
    vm.state.get_mut::<Graphics>().end_room();
    Ok(())
}

fn draw_view(vm: &mut Vm, port: Port, camera: Option<CameraId>, clear: Option<Colour>) -> Result<()> {
    let usable =
        |world: &World| camera.filter(|&camera| world.cameras.get(camera).is_some()).unwrap_or(Cameras::WHOLE_ROOM);
    let camera = usable(World::of(vm));
    World::of_mut(vm).cameras.active = Some(camera);
    run_script(vm, camera, |camera| &camera.begin_script)?;
    let (world, graphics) = vm.state.many::<(World, Graphics)>();
    let Some(matrices) = world.cameras.get(usable(world)).map(Camera::matrices) else { return Ok(()) };
    drawn(graphics.begin_view(port, matrices, clear))?;
    [Event::DrawBegin, Event::Draw].into_iter().try_for_each(|event| paint(vm, event))?;
    Hooks::draw_ui(vm, Space::Viewports)?;
    paint(vm, Event::DrawEnd)?;
    super::outlines::draw(vm);
    draw_cursor(vm)?;
    run_script(vm, camera, |camera| &camera.end_script).map(drop)
}

fn draw_cursor(vm: &mut Vm) -> Result<()> {
    let Some(sprite) = World::of(vm).cursor_sprite else { return Ok(()) };
    let [x, y] = mouse_position(vm);
    let (clock, graphics) = vm.state.many::<(Clock, Graphics)>();
    if graphics.sprites.get(sprite).is_err() {
        return Ok(());
    }
    let image = Image::Sprite(sprite, clock.frames() as f64);
    drawn(graphics.draw(image, Placement::at(x as f32, y as f32), Colour::WHITE))
}

/// Runs one of a camera's scripts, and says whether it has that one.
fn run_script(vm: &mut Vm, camera: CameraId, script: fn(&Camera) -> &Option<Root>) -> Result<bool> {
    let script = World::of(vm).cameras.get(camera).and_then(|camera| script(camera).clone());
    script.map_or(Ok(false), |script| call_back(vm, &script).map(|()| true))
}
