//! The general engine, which plays any rules a move at a time. It is for those that the fast engines cannot take: where
//! an army may pass, or may place its pieces out of label order.
//!
//! A [`player`] makes the moves. The [`engine`] hands out its final cells, as the fast engines do, and lets go of them.
//! The board does not tell the order of play, so a [`log`] records that for whoever asks.

mod engine;
mod lines;
mod log;
mod pages;
mod player;

pub use engine::General;
pub use lines::Lines;
pub use log::{LoggedMove, MoveLog};
