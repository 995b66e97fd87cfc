//! The last lines that the game has printed, for the debug overlay's log.

use std::collections::VecDeque;

const MOST_LINES: usize = 32;
const LONGEST_LINE: usize = 400;

#[derive(Default)]
pub struct RecentMessages(VecDeque<String>);

impl RecentMessages {
    pub(crate) fn add(&mut self, line: &str) {
        if self.0.len() == MOST_LINES {
            self.0.pop_front();
        }
        self.0.push_back(line[..line.floor_char_boundary(LONGEST_LINE)].to_owned());
    }

    /// Oldest first.
    pub fn last(&self, count: usize) -> Vec<String> {
        self.0.iter().skip(self.0.len().saturating_sub(count)).cloned().collect()
    }
}
