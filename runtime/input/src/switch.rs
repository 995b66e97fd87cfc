//! One key or button, as a frame sees it.

/// The three questions that a game can ask of a key or button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Down in this frame. A tap that began and ended between two frames counts, so it is never missed.
    Held,
    Pressed,
    Released,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Switch {
    /// What has happened since the frame began.
    coming: State,
    current: State,
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    down: bool,
    pressed: bool,
    released: bool,
}

impl Switch {
    pub fn set(&mut self, down: bool) {
        let coming = &mut self.coming;
        coming.pressed |= down && !coming.down;
        coming.released |= !down && coming.down;
        coming.down = down;
    }

    /// Sets it for the frame that has already begun.
    pub fn set_now(&mut self, down: bool) {
        let current = &mut self.current;
        current.pressed |= down && !current.down;
        current.released |= !down && current.down;
        (current.down, self.coming.down) = (down, down);
    }

    pub fn latch(&mut self) {
        self.current = self.coming;
        self.coming = State { down: self.coming.down, ..State::default() };
    }

    pub fn is(&self, edge: Edge) -> bool {
        match edge {
            Edge::Held => self.current.down || self.current.pressed,
            Edge::Pressed => self.current.pressed,
            Edge::Released => self.current.released,
        }
    }

    /// Makes the switch look untouched until it is next pressed.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Reports a release in the next frame, even of a switch that was cleared while down.
    pub fn force_release(&mut self) {
        self.coming.down = false;
        self.coming.released = true;
    }
}
