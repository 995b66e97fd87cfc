//! What tells one game from another, so that each finds its own saves.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// Stays the same when the game is renamed, moved or given another title.
    pub id: Option<String>,
    /// The title, unless it only defaults to the name of the game's folder.
    pub title: Option<String>,
    /// The game's name when it was given its id. Saves from before then are filed under that.
    pub former_name: Option<String>,
    /// The rooms in the order that Gimlet 0.1 numbered them, if their numbers are now different. Its saves may hold those.
    pub former_room_order: Option<Vec<String>>,
}
