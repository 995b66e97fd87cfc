//! The order in which a folder's rooms are played and numbered.

use std::collections::HashMap;

use super::settings::Declarations;
use crate::levels::Levels;

/// Every room's name, in three orders.
pub(super) struct RoomOrders {
    /// The order of play if `game.toml` has no `rooms`.
    pub default_play: Vec<String>,
    /// Those in `asset_order`, then the order of play, then the rooms that it leaves out.
    pub by_id: Vec<String>,
    /// Those in `asset_order`, then the alphabet: how Gimlet 0.1 numbered them.
    pub by_former_id: Vec<String>,
}

impl RoomOrders {
    /// `names` are in alphabetical order.
    pub fn new(names: Vec<String>, declared: &Declarations, levels: &Levels) -> Self {
        let asset_order = Ranks::of(declared.asset_order.iter().map(String::as_str));
        let listed = Ranks::of(declared.rooms.iter().map(String::as_str));

        let mut default_play = names.clone();
        default_play.sort_by_cached_key(|name| (asset_order.get(name), natural_key(name)));
        levels.keep_order(&mut default_play);
        let mut by_id = default_play.clone();
        by_id.sort_by_cached_key(|name| (asset_order.get(name), listed.get(name)));
        let mut by_former_id = names;
        by_former_id.sort_by_cached_key(|name| asset_order.get(name));
        Self { default_play, by_id, by_former_id }
    }
}

/// Where each name first stands in a list, as a sort key. Names that are not in the list come last.
pub(super) struct Ranks<'a>(HashMap<&'a str, usize>);

impl<'a> Ranks<'a> {
    pub fn of(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut ranks = HashMap::new();
        for (rank, name) in names.into_iter().enumerate() {
            ranks.entry(name).or_insert(rank);
        }
        Self(ranks)
    }

    pub fn get(&self, name: &str) -> usize {
        self.0.get(name).copied().unwrap_or(usize::MAX)
    }
}

/// A sort key that puts `rm_2` before `rm_10`: the name with each run of digits padded to one length.
fn natural_key(name: &str) -> Vec<u8> {
    const DIGITS: usize = 32;
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend(std::iter::repeat_n(b'0', DIGITS.saturating_sub(run.len())));
        }
        key.extend(run);
    }
    key
}
