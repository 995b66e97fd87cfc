//! A hash index of a table's entries.
//!
//! It is probed linearly, and each bucket holds its entry's hash, so a look-up reads one line of buckets and one entry.

const FEWEST: usize = 16;

/// A power of two of them, of which at most half are in use.
pub(super) struct Buckets(Box<[Bucket]>);

#[derive(Clone, Copy, Default)]
struct Bucket {
    hash: u32,
    /// One more than the entry's position, or zero.
    entry: u32,
}

impl Buckets {
    /// With room for at least half as many again as `count`, so that indexes are seldom made.
    pub(super) fn new(count: usize) -> Self {
        Self(vec![Bucket::default(); (3 * count).next_power_of_two().max(FEWEST)].into())
    }

    pub(super) fn enlarged(&self, count: usize) -> Self {
        let mut larger = Self::new(count);
        self.0.iter().filter(|bucket| bucket.entry != 0).for_each(|&bucket| larger.place(bucket));
        larger
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.0.len() / 2
    }

    #[inline(always)]
    pub(super) fn find(&self, hash: u32, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut at = self.home(hash);
        loop {
            let bucket = self.0.get(at)?;
            let position = bucket.entry.checked_sub(1)? as usize;
            if bucket.hash == hash && is_wanted(position) {
                return Some(position);
            }
            at = self.after(at);
        }
    }

    #[inline]
    pub(super) fn add(&mut self, hash: u32, position: usize) {
        self.place(Bucket { hash, entry: position as u32 + 1 });
    }

    pub(super) fn note_move(&mut self, hash: u32, from: usize, to: usize) {
        let at = self.bucket_of(hash, from);
        self.0[at].entry = to as u32 + 1;
    }

    /// Empties an entry's bucket, and moves back any later one that a search would then not reach.
    pub(super) fn remove(&mut self, hash: u32, position: usize) {
        let mut hole = self.bucket_of(hash, position);
        let (mut at, mask) = (self.after(hole), self.0.len() - 1);
        while self.0[at].entry != 0 {
            let displacement = at.wrapping_sub(self.home(self.0[at].hash)) & mask;
            if displacement >= at.wrapping_sub(hole) & mask {
                self.0[hole] = self.0[at];
                hole = at;
            }
            at = self.after(at);
        }
        self.0[hole] = Bucket::default();
    }

    fn bucket_of(&self, hash: u32, position: usize) -> usize {
        let mut at = self.home(hash);
        while self.0[at].entry as usize != position + 1 {
            at = self.after(at);
        }
        at
    }

    #[inline]
    fn place(&mut self, bucket: Bucket) {
        let mut at = self.home(bucket.hash);
        while self.0[at].entry != 0 {
            at = self.after(at);
        }
        self.0[at] = bucket;
    }

    /// The first bucket to look in. It goes by the high bits of the hash, which are the best mixed.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        (bucket + 1) & (self.0.len() - 1)
    }
}
