//! The shares and the grain of each block of a window, read off stages.
//!
//! Each [`side`] of the spiral is taken a line of blocks at a time. The shares are [`areas`] between the edges of its
//! runs, which a [`coverage`] adds up. The [`grain`] compares neighbouring legs in a [`block_line`].

mod areas;
mod block_line;
mod coverage;
mod grain;
mod side;

pub use areas::shares;
pub use grain::changes;
pub use side::{Stages, rings_crossing};
