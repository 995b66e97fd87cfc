//! An instance's speed and direction, and the forces that change them.

use gimlet_collision::Point;

/// Derived values this near to a whole number become it, so that moving straight up adds nothing to `x`.
const SNAP: f64 = 0.0001;

/// A velocity is held both as components and as a speed and direction, and setting one form updates the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    hspeed: f32,
    vspeed: f32,
    speed: f32,
    direction: f32,
    pub friction: f32,
    pub gravity: f32,
    pub gravity_direction: f32,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            hspeed: 0.0,
            vspeed: 0.0,
            speed: 0.0,
            direction: 0.0,
            friction: 0.0,
            gravity: 0.0,
            gravity_direction: 270.0,
        }
    }
}

impl Motion {
    /// All its numbers, from which [`from_parts`](Self::from_parts) makes it again with no rounding.
    pub fn parts(&self) -> [f32; 7] {
        [self.hspeed, self.vspeed, self.speed, self.direction, self.friction, self.gravity, self.gravity_direction]
    }

    pub fn from_parts([hspeed, vspeed, speed, direction, friction, gravity, gravity_direction]: [f32; 7]) -> Self {
        Self { hspeed, vspeed, speed, direction, friction, gravity, gravity_direction }
    }

    /// `hspeed` and `vspeed`.
    pub fn velocity(&self) -> Point {
        Point::new(self.hspeed.into(), self.vspeed.into())
    }

    pub fn speed(&self) -> f64 {
        self.speed.into()
    }

    pub fn direction(&self) -> f64 {
        self.direction.into()
    }

    /// Stopping keeps the direction.
    pub fn set_velocity(&mut self, velocity: Point) {
        (self.hspeed, self.vspeed) = (velocity.x as f32, velocity.y as f32);
        let velocity = self.velocity();
        self.speed = snapped(velocity.length());
        if velocity != Point::default() {
            self.direction = wrapped(snapped(velocity.direction()).into());
        }
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.set_heading(self.direction(), speed);
    }

    pub fn set_direction(&mut self, direction: f64) {
        self.set_heading(direction, self.speed());
    }

    pub fn set_heading(&mut self, direction: f64, speed: f64) {
        (self.direction, self.speed) = (wrapped(direction), speed as f32);
        let velocity = Point::heading(self.direction()) * self.speed();
        (self.hspeed, self.vspeed) = (snapped(velocity.x), snapped(velocity.y));
    }

    pub fn accelerate(&mut self, direction: f64, amount: f64) {
        self.set_velocity(self.velocity() + Point::heading(direction) * amount);
    }

    /// One frame of friction, which never reverses a motion, and then of gravity.
    pub(crate) fn apply_forces(&mut self) {
        if self.friction != 0.0 && self.speed != 0.0 {
            self.set_speed(((self.speed.abs() - self.friction).max(0.0) * self.speed.signum() + 0.0).into());
        }
        if self.gravity != 0.0 {
            self.accelerate(self.gravity_direction.into(), self.gravity.into());
        }
    }

    pub(crate) fn is_at_rest(&self) -> bool {
        self.hspeed == 0.0 && self.vspeed == 0.0 && self.speed == 0.0 && self.gravity == 0.0
    }
}

fn snapped(value: f64) -> f32 {
    let whole = value.round();
    // Adding zero turns -0 into 0.
    (if (value - whole).abs() < SNAP { whole + 0.0 } else { value }) as f32
}

fn wrapped(direction: f64) -> f32 {
    let direction = direction.rem_euclid(360.0) as f32;
    if direction < 360.0 { direction + 0.0 } else { 0.0 }
}
