//! The fast engine for leapers. `docs/algorithm.md` gives the ideas. Its armies are the seats of a
//! [`Rotation`](crate::rules::Rotation).
//!
//! The board is cut into straight legs ([`geometry`]), and each leg is a [`line`] of bits, so a leap is a shift from
//! one line to another. Where all the lines on a side repeat, the repeats are stored once ([`layout`]). So the engine
//! plays plain words, on a board that is only as wide as its irregular parts.
//!
//! An [`army`] goes through these steps on each leg. The [`engine`] takes all the armies' steps in order of time.
//!
//! ```text
//!                    somebody new interferes
//!                   +------------------------+
//!                   v                        |
//!   arrive  -->  plan the rest  -->  attack round the  -->  commit the plan, and close  -->  leave
//!                of the leg          corners, move by move  what it attacks on this side
//!                (sweep)             (corners)              (commit)
//! ```
//!
//! | Job | Modules |
//! |---|---|
//! | Storing the legs in play | [`active_board`], [`line`], [`column`], [`layout`], [`growth`] |
//! | Folding and unfolding repeats | [`folding`], [`repeats`], [`transfer`] |
//! | Taking a game up from its last rings | [`resuming`] |
//! | Planning | [`sweep`], [`cluster`], [`contested`], [`skipping`], [`opposing`] |
//! | Settling contests | [`contest`], [`lockstep`], [`memo`], [`single_moves`] |
//! | Settling noise, on every core | [`noise`], [`chunks`], [`automaton`], [`crew`] |
//!
//! [`line`]: mod@line
//! [`column`]: mod@column

mod active_board;
mod army;
mod automaton;
mod chunks;
mod cluster;
mod column;
mod commit;
mod contest;
mod contested;
mod corners;
mod crew;
mod engine;
mod folding;
mod geometry;
mod growth;
mod layout;
mod line;
mod lockstep;
mod memo;
mod noise;
mod opposing;
mod repeats;
mod resuming;
mod single_moves;
mod skipping;
mod sweep;
#[cfg(test)]
mod tests;
mod transfer;

pub use engine::Leapers;
