//! The built-in variables of one instance.

use std::rc::Rc;

use gimlet_collision::{Mask, Point, Pose};
use gimlet_graphics::{Colour, Placement, SpriteId};
use gimlet_vm::Root;

use super::{InstanceId, Motion};
use crate::layers::LayerId;

/// The fields that are not public need bookkeeping when they change, and are set through [`Instances`](super::Instances).
/// They are in order of how often they are used, so that prefetching the first lines of the cache covers most uses.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Instance {
    pub(crate) look: Look,
    pub(crate) unseen: UnseenAnimation,
    pub(crate) place: LayerOrDepth,
    pub visible: bool,
    pub(crate) solid: bool,
    pub persistent: bool,
    /// The Draw event passes it over, because a sequence draws it.
    pub drawn_by_sequence: bool,
    /// Decides the order of drawing at one depth.
    pub(crate) stacking: i64,
    /// Most instances never set one.
    pub(crate) alarms: Option<Box<[i32; Instance::ALARMS]>>,
    pub(crate) motion: Motion,
    pub(crate) id: InstanceId,
    pub start: [f32; 2],
    pub(crate) was_outside_room: bool,
    pub(crate) was_under_mouse: bool,
    /// Its Destroy or Clean Up event has begun.
    pub(crate) is_ending: bool,
    /// The mask of its sprite and how that is placed, as of the last time that shapes were brought up to date.
    pub(crate) mask: Option<(Rc<Mask>, Pose)>,
    /// Keeps its struct alive.
    pub(crate) root: Root,
}

/// The playing of a sprite with one frame. It is worked out only when a script asks, so that walls cost no time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UnseenAnimation {
    /// The frame of the game in which the image index was last stored.
    pub since: u32,
    /// What each frame adds to the image index. It is 0 while the stored one is right.
    pub step: f32,
}

/// An instance is on a layer, or has a depth of its own. Either decides when it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LayerOrDepth {
    Layer(LayerId),
    Depth(f32),
}

/// The variables that say how a sprite is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub sprite: Option<SpriteId>,
    /// Replaces `sprite` in collisions.
    pub mask: Option<SpriteId>,
    pub image_index: f32,
    pub image_speed: f32,
    pub scale: [f32; 2],
    pub angle: f32,
    pub blend: u32,
    pub alpha: f32,
}

impl Instance {
    pub const ALARMS: usize = 12;

    pub(crate) fn new(id: InstanceId, position: [f32; 2], place: LayerOrDepth, look: Look) -> Self {
        Self {
            id,
            start: position,
            motion: Motion::default(),
            look,
            unseen: UnseenAnimation::default(),
            visible: true,
            solid: false,
            persistent: false,
            drawn_by_sequence: false,
            alarms: None,
            place,
            stacking: 0,
            was_outside_room: false,
            was_under_mouse: false,
            is_ending: false,
            mask: None,
            root: Root::default(),
        }
    }

    #[inline]
    pub fn id(&self) -> InstanceId {
        self.id
    }

    /// The frames left on each alarm.
    pub fn alarms(&self) -> &[i32; Self::ALARMS] {
        self.alarms.as_deref().unwrap_or(&[-1; Self::ALARMS])
    }

    pub fn alarms_mut(&mut self) -> &mut [i32; Self::ALARMS] {
        self.alarms.get_or_insert_with(|| Box::new([-1; Self::ALARMS]))
    }

    pub fn is_solid(&self) -> bool {
        self.solid
    }

    pub fn motion(&self) -> &Motion {
        &self.motion
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    pub fn layer_or_depth(&self) -> LayerOrDepth {
        self.place
    }
}

impl Look {
    /// A sprite as it is, playing at its own speed.
    pub fn of(sprite: Option<SpriteId>) -> Self {
        let blend = Colour::WHITE.to_gml();
        Self { sprite, mask: None, image_index: 0.0, image_speed: 1.0, scale: [1.0; 2], angle: 0.0, blend, alpha: 1.0 }
    }

    /// The same sprite as the room editor has stretched, turned and tinted it.
    pub fn placed(self, placement: &gimlet_project::Placement) -> Self {
        let gimlet_project::Placement { scale, angle, color, .. } = *placement;
        Self { scale, angle, blend: color.bgr(), alpha: color.alpha(), ..self }
    }

    #[inline]
    pub fn placement(&self, [x, y]: [f32; 2]) -> Placement {
        Placement { x, y, xscale: self.scale[0], yscale: self.scale[1], angle: self.angle }
    }

    #[inline]
    pub fn colour(&self) -> Colour {
        Colour::new(self.blend, self.alpha)
    }

    /// Everything that a bounding box, or the size of the picture, depends on.
    #[inline]
    pub(super) fn outline(&self) -> ([Option<SpriteId>; 2], [f32; 2], f32) {
        ([self.mask, self.sprite], self.scale, self.angle)
    }
}

/// A position as the collision geometry takes it.
#[inline]
pub fn point([x, y]: [f32; 2]) -> Point {
    Point::new(x.into(), y.into())
}

/// A point as an instance holds it.
#[inline]
pub fn position(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}
