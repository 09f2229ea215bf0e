//! The fast engine for leapers. `docs/algorithm.md` explains it at length. Its armies are the seats of a
//! [`Rotation`](crate::rules::Rotation).
//!
//! Each leg of the spiral is a [`line`] of bits, and a leap is a shift from one line to another. Where all the lines
//! on a side repeat, the repeats are *folded* away ([`layout`], found by [`repeats`]). So the engine plays plain words
//! on a board that is only as wide as its irregular parts.
//!
//! An army that arrives on a leg *plans* the rest of it, together with the armies that it can touch ([`sweep`]). Only
//! cells that two of them want need moves made in order ([`contest`]). Plans are right unless somebody new interferes,
//! so the [`engine`] takes arrivals and leaps round [`corners`] in order of time, and has plans made again. Pieces that
//! are in the past close the cells that they attack ([`spread`]).

mod army;
mod automaton;
mod chains;
mod cluster;
mod contest;
mod corners;
mod crawl;
mod crossing;
mod engine;
mod field;
mod geometry;
mod layout;
mod line;
mod lockstep;
mod memo;
mod opposing;
mod repeats;
mod spread;
mod sweep;
#[cfg(test)]
mod tests;
mod transfer;

pub use engine::Leapers;
