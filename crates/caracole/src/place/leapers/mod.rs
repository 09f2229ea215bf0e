//! The fast engine for leapers. `docs/algorithm.md` explains it at length.
//!
//! The plain algorithm: each army has a set of closed labels and a cursor; in turn, each takes its lowest open label
//! and closes the cells that the piece attacks. Here the same happens in *epochs*:
//!
//! 1. Each army gets a straight *stretch* of cells ahead of its cursor ([`stretch`]).
//! 2. An army whose stretch no other can touch takes its open cells by whole words. The rest play in clusters
//!    ([`cluster`]).
//! 3. The epoch ends on the first move that would leave a stretch, and later moves are dropped.
//! 4. The new pieces close the cells that they attack, a whole run for each leap ([`spread`]).

mod army;
mod cluster;
mod engine;
mod lockstep;
mod member;
mod spread;
mod stretch;
mod sweep;

pub use engine::Leapers;
