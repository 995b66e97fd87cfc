//! Finds the nth marked entry of a list in logarithmic time, with a Fenwick tree.

/// Counting entries from 1, node `i` holds how many are marked among the `lowest_bit(i)` entries that end at `i`.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranks {
    nodes: Vec<u32>,
}

impl Ranks {
    /// Adds an entry at the end.
    pub fn push(&mut self, is_marked: bool) {
        let node = self.nodes.len() + 1;
        let children: u32 = (0..node.trailing_zeros()).map(|level| self.nodes[node - (1 << level) - 1]).sum();
        self.nodes.push(children + u32::from(is_marked));
    }

    /// Marks an entry that was not marked, or the reverse.
    pub fn flip(&mut self, position: usize, is_marked: bool) {
        let mut node = position + 1;
        while let Some(count) = self.nodes.get_mut(node - 1) {
            *count = if is_marked { *count + 1 } else { *count - 1 };
            node += lowest_bit(node);
        }
    }

    /// The position of the nth marked entry, counting from 0, or the length if there are not so many.
    pub fn position_of(&self, mut n: usize) -> usize {
        let (mut position, mut step) = (0, self.nodes.len().next_power_of_two());
        while step > 0 {
            if let Some(&count) = self.nodes.get(position + step - 1)
                && count as usize <= n
            {
                (position, n) = (position + step, n - count as usize);
            }
            step /= 2;
        }
        position
    }
}

impl FromIterator<bool> for Ranks {
    fn from_iter<Marks: IntoIterator<Item = bool>>(marks: Marks) -> Self {
        let mut ranks = Self::default();
        marks.into_iter().for_each(|is_marked| ranks.push(is_marked));
        ranks
    }
}

fn lowest_bit(number: usize) -> usize {
    1 << number.trailing_zeros()
}
