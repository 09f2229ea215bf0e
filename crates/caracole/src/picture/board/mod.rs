//! Pictures of a placement game.

mod briefing;
mod cells;
mod layout;
mod marks;
mod painting;
mod plot;
mod scene;

pub use layout::BoardLayout;
pub use plot::{ColourGrid, plot};
pub use scene::{BoardPanel, BoardScene};
