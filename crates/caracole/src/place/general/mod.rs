//! The general engine, which plays any rules a move at a time. It has every game with a rider, every rule under which an army
//! may pass or leave label order, and whichever games of leapers their own engine would play more slowly.
//!
//! | Job | Modules |
//! |---|---|
//! | Handing out the final cells, as every engine does | [`engine`] |
//! | Choosing who moves, and making the moves | [`schedule`], [`player`], [`aiming`], [`quick`], [`reflections`], [`army`], [`batch`], [`batcher`] |
//! | Keeping the closed cells and the attacked lines | [`cells`], [`mask`], [`packing`], [`line_sets`], [`lines`] |
//! | Recording the order of play, for rules under which the board does not tell it | [`log`], [`label_map`] |

mod aiming;
mod army;
mod batch;
mod batcher;
mod cells;
mod engine;
mod label_map;
mod line_sets;
mod lines;
mod log;
mod mask;
mod packing;
mod player;
mod quick;
mod reflections;
mod schedule;

pub use engine::general_engine;
pub use lines::Lines;
pub use log::{LoggedMove, MoveLog};
