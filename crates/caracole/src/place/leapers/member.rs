//! The armies of a cluster, as the ways of playing them see them.

use super::army::Clock;
use crate::rules::MAX_ARMIES;

/// A linked army. Positions are bits of its scratch lines.
#[derive(Clone, Debug, Default)]
pub struct Member {
    pub clock: Clock,
    pub position: usize,
    pub closed: Vec<u64>,
    pub taken: Vec<u64>,
    pub start: usize,
    pub end: usize,
    /// The other armies linked to it, in either direction.
    pub neighbours: u32,
    /// The army and shift of each link from it.
    pub marks: Vec<(usize, isize)>,
}

/// The links between two armies, summed up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pair {
    /// Bit `shift mod 64` is set for each link from the first to the second.
    pub pattern: u64,
    /// The longest shift in either direction.
    pub reach: usize,
}

pub type Pairs = [[Pair; MAX_ARMIES]; MAX_ARMIES];
