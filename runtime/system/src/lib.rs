//! What a game takes from the computer that it runs on, in forms that can be repeated exactly. Nothing here knows GML.

mod clock;
mod random;

pub use clock::Clock;
pub use random::Random;
