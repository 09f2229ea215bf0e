//! Pictures of a placement game.

pub mod cells;
pub mod layout;
pub mod marks;
pub mod overview;
pub mod plot;
pub mod scene;
pub mod shades;
