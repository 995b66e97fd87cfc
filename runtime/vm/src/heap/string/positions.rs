//! Converts between characters and bytes in long UTF-8 text, without reading it from the start each time.

/// The bytes from one checkpoint to the next. A conversion reads at most this many.
const STRIDE: usize = 64;

/// An index of one text, which may grow at its end. Each method first catches up with what has been added.
#[derive(Default)]
pub(super) struct Positions {
    /// For each whole `STRIDE` of bytes, how many characters start before its end.
    checkpoints: Vec<u32>,
    /// The end of the text, as of the last call.
    end: Position,
    /// The character that was last looked for. A scan asks for the same one or the next.
    last: Position,
}

#[derive(Clone, Copy, Default)]
struct Position {
    index: usize,
    offset: usize,
}

impl Positions {
    /// How many characters start before the byte at `offset`.
    pub(super) fn characters_before(&mut self, text: &[u8], offset: usize) -> usize {
        self.catch_up(text);
        match offset {
            0 => 0,
            _ if offset == self.end.offset => self.end.index,
            _ => self.count_before(text, offset),
        }
    }

    /// The byte at which character `index` starts, or the length if there is no such character.
    pub(super) fn offset_of(&mut self, text: &[u8], index: usize) -> usize {
        self.catch_up(text);
        if index >= self.end.index {
            return text.len();
        }
        let mut from = self.last;
        if index < from.index || index > from.index + 1 {
            let block = self.checkpoints.partition_point(|&count| count as usize <= index);
            from = Position { index: self.before_block(block), offset: block * STRIDE };
        }
        while from.index < index || !starts_character(text[from.offset]) {
            from.index += usize::from(starts_character(text[from.offset]));
            from.offset += 1;
        }
        self.last = from;
        from.offset
    }

    fn count_before(&self, text: &[u8], offset: usize) -> usize {
        let block = offset / STRIDE;
        self.before_block(block) + count_characters(&text[block * STRIDE..offset])
    }

    fn before_block(&self, block: usize) -> usize {
        block.checked_sub(1).map_or(0, |previous| self.checkpoints[previous] as usize)
    }

    fn catch_up(&mut self, text: &[u8]) {
        if self.end.offset == text.len() {
            return;
        }
        let mut count = self.before_block(self.checkpoints.len());
        let (blocks, _) = text[self.checkpoints.len() * STRIDE..].as_chunks::<STRIDE>();
        self.checkpoints.extend(blocks.iter().map(|block| {
            count += count_characters(block);
            count as u32
        }));
        self.end = Position { index: self.count_before(text, text.len()), offset: text.len() };
    }
}

/// Every byte of a character but its first has the form `10xxxxxx`.
fn starts_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| starts_character(byte)).count()
}
