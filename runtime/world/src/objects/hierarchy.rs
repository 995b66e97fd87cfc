//! Which objects descend from which.

use std::ops::Range;

use gimlet_project::{AssetId, ObjectId};

/// The instances that an object or `all` stands for: an object's own and its descendants', or every one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    All,
    Of(ObjectId),
}

impl Family {
    /// A position in a table with one entry more than there are objects.
    #[inline]
    pub(crate) fn number(self) -> usize {
        match self {
            Self::All => 0,
            Self::Of(object) => object.index() + 1,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Hierarchy {
    parents: Vec<Option<ObjectId>>,
    /// With objects numbered so that each comes just before its descendants, the numbers of each family.
    ranks: Vec<Range<u32>>,
}

impl Hierarchy {
    /// No object may be its own ancestor.
    pub(crate) fn new(parents: Vec<Option<ObjectId>>) -> Self {
        let mut hierarchy = Self { ranks: vec![0..0; parents.len()], parents };
        let mut sizes = vec![0; hierarchy.len()];
        for object in hierarchy.objects() {
            hierarchy.lineage(object).for_each(|ancestor| sizes[ancestor.index()] += 1);
        }
        let mut parents_first: Vec<_> = hierarchy.objects().collect();
        parents_first.sort_by_cached_key(|&object| hierarchy.lineage(object).count());
        // For each family, the next number to give to a child.
        let mut next = vec![0; hierarchy.len() + 1];
        for object in parents_first {
            let siblings = hierarchy.parent(object).map_or(Family::All, Family::Of).number();
            let ranks = next[siblings]..next[siblings] + sizes[object.index()];
            (next[siblings], next[Family::Of(object).number()]) = (ranks.end, ranks.start + 1);
            hierarchy.ranks[object.index()] = ranks;
        }
        hierarchy
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectId> + use<> {
        (0..self.len()).map(ObjectId::from_index)
    }

    pub fn parent(&self, object: ObjectId) -> Option<ObjectId> {
        self.parents[object.index()]
    }

    /// The object, its parent, and so on.
    pub fn lineage(&self, object: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(Some(object), |&object| self.parent(object))
    }

    /// Every family that the object's instances belong to.
    pub(crate) fn families(&self, object: ObjectId) -> impl Iterator<Item = Family> {
        self.lineage(object).map(Family::Of).chain([Family::All])
    }

    /// Takes constant time.
    #[inline]
    pub fn belongs(&self, object: ObjectId, family: Family) -> bool {
        match family {
            Family::All => true,
            Family::Of(head) => self.ranks[head.index()].contains(&self.ranks[object.index()].start),
        }
    }
}
