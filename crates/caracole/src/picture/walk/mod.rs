//! Pictures of a walk.

mod briefing;
mod layout;
mod marks;
mod path;
mod route;
mod scene;

pub use layout::{check_nearness, walk_page};
pub use route::{MOST_LINES, Route, Walker, check_has_move, saturated};
pub use scene::{ChoiceMarks, WalkScene};
