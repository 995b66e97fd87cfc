//! A room's eight views: which camera each looks through, and where on the screen it is shown.

use gimlet_graphics::{Rect, SurfaceId};
use gimlet_project as project;
use gimlet_vm::Result;

use crate::World;
use crate::cameras::{Camera, CameraId, Cameras};

#[derive(Clone, Debug)]
pub struct Views {
    pub enabled: bool,
    pub all: [View; Views::COUNT],
}

#[derive(Clone, Debug)]
pub struct View {
    pub visible: bool,
    /// Left, top, width and height on the screen.
    pub port: [i32; 4],
    pub camera: Option<CameraId>,
    /// Drawn to instead of the screen.
    pub surface: Option<SurfaceId>,
    /// What the room editor says of its camera.
    description: project::View,
    /// The camera that was made from the description, and that goes when the room does.
    own_camera: Option<CameraId>,
}

impl View {
    /// A copy of its camera, or of the one that it will get when its room starts.
    pub fn camera_or_plan(&self, cameras: &Cameras) -> Camera {
        self.camera.and_then(|camera| cameras.get(camera)).cloned().unwrap_or_else(|| Camera::load(&self.description))
    }

    /// Its camera, unless that is the one that the room made.
    pub fn scripts_camera(&self) -> Option<CameraId> {
        self.camera.filter(|_| self.camera != self.own_camera)
    }

    pub fn port_rect(&self) -> Rect {
        let [left, top, width, height] = self.port.map(|number| number as f32);
        Rect::sized(left, top, width, height)
    }
}

impl Views {
    pub const COUNT: usize = project::Room::VIEW_COUNT;

    pub(crate) fn load(room: &project::Room) -> Self {
        let all = room.views.map(|description| {
            let ([left, top], [width, height]) =
                (description.port_position, description.port_size.map(u32::cast_signed));
            let (visible, port) = (description.visible, [left, top, width, height]);
            View { visible, port, camera: None, surface: None, description, own_camera: None }
        });
        Self { enabled: room.views_enabled, all }
    }

    /// The views that are drawn, with their numbers.
    pub fn shown(&self) -> impl DoubleEndedIterator<Item = (usize, &View)> {
        self.all.iter().enumerate().filter(|(_, view)| self.enabled && view.visible)
    }

    /// The box around the ports of the views that are drawn on the screen, if any are.
    pub fn screen(&self) -> Option<Rect> {
        let ports = self.shown().filter(|(_, view)| view.surface.is_none()).map(|(_, view)| view.port_rect());
        ports.reduce(Rect::union)
    }

    pub(super) fn create_cameras(&mut self, cameras: &mut Cameras) -> Result<()> {
        for view in self.all.iter_mut().filter(|view| view.camera.is_none()) {
            view.own_camera = Some(cameras.create(Camera::load(&view.description))?);
            view.camera = view.own_camera;
        }
        Ok(())
    }

    pub(super) fn destroy_cameras(&mut self, cameras: &mut Cameras) {
        self.all.iter_mut().filter_map(|view| view.own_camera.take()).for_each(|camera| cameras.destroy(camera));
    }
}

impl World {
    /// Destroys a camera, which is then no longer the room's to destroy: its id may pass to one of the game's own.
    pub fn destroy_camera(&mut self, camera: CameraId) {
        self.cameras.destroy(camera);
        for view in &mut self.room.views.all {
            view.own_camera.take_if(|own| *own == camera);
        }
    }

    /// The point of the room that is seen some fractions of the way across and down the game's picture: through the
    /// last view whose port is there, or else the first.
    pub fn point_on_screen(&self, fractions: [f64; 2]) -> [f64; 2] {
        match self.view_at(fractions) {
            Some((view, _)) => self.point_in_view(view, fractions),
            None => self.point_through(Some(self.cameras.default), fractions),
        }
    }

    /// Like [`point_on_screen`](Self::point_on_screen), through one of the eight views.
    pub fn point_in_view(&self, view: usize, fractions: [f64; 2]) -> [f64; 2] {
        self.point_through(self.room.views.all[view].camera, self.within_port(view, fractions))
    }

    /// Like [`point_on_screen`](Self::point_on_screen), in the pixels of that view's port, if there are views.
    pub(crate) fn point_in_port(&self, fractions: [f64; 2]) -> Option<[f64; 2]> {
        let (number, view) = self.view_at(fractions)?;
        let within = self.within_port(number, fractions);
        Some([0, 1].map(|axis| within[axis] * f64::from(view.port[2 + axis])))
    }

    fn view_at(&self, fractions: [f64; 2]) -> Option<(usize, &View)> {
        let views = &self.room.views;
        let is_there =
            |&(view, _): &(usize, _)| self.within_port(view, fractions).iter().all(|at| (0.0..1.0).contains(at));
        views.shown().rfind(is_there).or_else(|| views.shown().next())
    }

    fn point_through(&self, camera: Option<CameraId>, fractions: [f64; 2]) -> [f64; 2] {
        let point = camera.and_then(|camera| self.cameras.get(camera)).map(|camera| camera.point_at(fractions));
        let whole_room = || [0, 1].map(|axis| fractions[axis] * f64::from(self.room.size[axis]));
        point.filter(|point| point.iter().all(|at| at.is_finite())).unwrap_or_else(whole_room)
    }

    fn within_port(&self, view: usize, [across, down]: [f64; 2]) -> [f64; 2] {
        let port = self.room.views.all[view].port_rect();
        let screen = self.room.views.screen().unwrap_or(port);
        [
            (f64::from(screen.left - port.left) + across * f64::from(screen.width())) / f64::from(port.width()),
            (f64::from(screen.top - port.top) + down * f64::from(screen.height())) / f64::from(port.height()),
        ]
    }
}
