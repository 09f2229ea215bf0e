//! A file for each command.

pub mod animate;
pub mod cell;
pub mod lists;
pub mod oeis;
pub mod place;
pub mod prove;
pub mod render;
pub mod terms;
pub mod verify;
pub mod walk;
