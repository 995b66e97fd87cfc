//! How far along a path an instance is.

use glam::{DVec2, Vec3Swizzles};

use crate::constants::constant_enum;
use crate::{Path, PathId, heading};

constant_enum!(EndAction: "an end action" {
    Stop = path_action_stop,
    Restart = path_action_restart,
    Continue = path_action_continue,
    Reverse = path_action_reverse,
});

/// The `path_` variables of an instance.
#[derive(Clone, Copy, Debug)]
pub struct Follower {
    pub path: Option<PathId>,
    /// From 0 to 1.
    pub position: f64,
    pub previous_position: f64,
    pub speed: f64,
    pub scale: f64,
    pub orientation: f64,
    pub end_action: EndAction,
    /// Where in the room the path starts.
    pub anchor: DVec2,
}

impl Default for Follower {
    fn default() -> Self {
        let (end_action, anchor) = (EndAction::Stop, DVec2::ZERO);
        Self {
            path: None,
            position: 0.0,
            previous_position: 0.0,
            speed: 0.0,
            scale: 1.0,
            orientation: 0.0,
            end_action,
            anchor,
        }
    }
}

impl Follower {
    /// One that is at the start of a path, or at its end if it goes backwards.
    pub fn start(path: PathId, speed: f64, end_action: EndAction, anchor: DVec2) -> Self {
        let position = if speed < 0.0 { 1.0 } else { 0.0 };
        Self { path: Some(path), position, previous_position: position, speed, end_action, anchor, ..Self::default() }
    }

    /// Moves on by a frame, and says whether it reached an end.
    pub fn advance(&mut self, path: &Path) -> bool {
        let step = self.speed * path.at(self.position).z / (100.0 * self.scale * path.length());
        if !step.is_finite() || step == 0.0 {
            return false;
        }
        // Single precision hides the error that adding up steps leaves, which would make a journey a frame longer.
        self.position += step;
        let (is_past_end, is_past_start) = (self.position as f32 >= 1.0, (1.0 - self.position) as f32 >= 1.0);
        if !(is_past_end && step > 0.0 || is_past_start && step < 0.0) {
            return false;
        }
        let lap = step.signum();
        self.position = match self.end_action {
            EndAction::Stop => {
                self.path = None;
                lap.max(0.0)
            }
            EndAction::Restart => self.position - lap,
            EndAction::Continue => {
                self.anchor += self.offset(path, 1.0) * lap;
                self.position - lap
            }
            EndAction::Reverse => {
                self.speed = -self.speed;
                1.0 + lap - self.position
            }
        }
        .clamp(0.0, 1.0);
        true
    }

    /// Where in the room it is.
    pub fn place(&self, path: &Path) -> DVec2 {
        self.anchor + self.offset(path, self.position)
    }

    fn offset(&self, path: &Path, position: f64) -> DVec2 {
        heading(self.orientation).rotate((path.at(position) - path.at(0.0)).xy()) * self.scale
    }
}
