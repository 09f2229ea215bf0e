//! A set of armies in one word.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// Some of the armies 0 to 31. `|`, `&` and `-` are union, intersection and difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ArmySet(u32);

impl ArmySet {
    pub const EMPTY: ArmySet = ArmySet(0);

    /// Bit i stands for army i.
    #[inline(always)]
    pub fn from_bits(bits: u32) -> ArmySet {
        ArmySet(bits)
    }

    #[inline(always)]
    pub fn only(army: usize) -> ArmySet {
        ArmySet(1 << army)
    }

    /// The first `count` armies, of which there is at least one.
    #[inline(always)]
    pub fn below(count: usize) -> ArmySet {
        ArmySet(u32::MAX >> (32 - count))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn contains(self, army: usize) -> bool {
        self.0 >> army & 1 == 1
    }

    #[inline(always)]
    pub fn overlaps(self, other: ArmySet) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, army: usize) {
        self.0 |= 1 << army;
    }

    #[inline(always)]
    pub fn remove(&mut self, army: usize) {
        self.0 &= !(1 << army);
    }

    /// Its lowest army. It must have one.
    #[inline(always)]
    pub fn first(self) -> usize {
        debug_assert!(!self.is_empty());
        self.0.trailing_zeros() as usize
    }

    /// How many of its armies come before one.
    #[inline(always)]
    pub fn rank(self, army: usize) -> usize {
        (self.0 & !(!0 << army)).count_ones() as usize
    }

    #[inline(always)]
    pub fn filter(self, wanted: impl Fn(usize) -> bool) -> ArmySet {
        let mut chosen = 0;
        for army in self {
            chosen |= u32::from(wanted(army)) << army;
        }
        ArmySet(chosen)
    }

    /// Its armies, lowest first.
    #[inline(always)]
    pub fn iter(self) -> ArmySetIter {
        ArmySetIter(self.0)
    }
}

pub struct ArmySetIter(u32);

impl Iterator for ArmySetIter {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl IntoIterator for ArmySet {
    type Item = usize;
    type IntoIter = ArmySetIter;

    #[inline(always)]
    fn into_iter(self) -> ArmySetIter {
        self.iter()
    }
}

impl BitOr for ArmySet {
    type Output = ArmySet;

    #[inline(always)]
    fn bitor(self, other: ArmySet) -> ArmySet {
        ArmySet(self.0 | other.0)
    }
}

impl BitAnd for ArmySet {
    type Output = ArmySet;

    #[inline(always)]
    fn bitand(self, other: ArmySet) -> ArmySet {
        ArmySet(self.0 & other.0)
    }
}

impl Sub for ArmySet {
    type Output = ArmySet;

    #[inline(always)]
    fn sub(self, other: ArmySet) -> ArmySet {
        ArmySet(self.0 & !other.0)
    }
}

impl BitOrAssign for ArmySet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: ArmySet) {
        *self = *self | other;
    }
}

impl SubAssign for ArmySet {
    #[inline(always)]
    fn sub_assign(&mut self, other: ArmySet) {
        *self = *self - other;
    }
}
