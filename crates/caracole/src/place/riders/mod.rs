//! The engine for games with a rider. It places one piece at a time, but tracks attacked lines and not cells, so
//! that its work follows the pieces and not the empty cells between them.

mod engine;
mod lines;

pub use engine::Riders;
