//! A file for each command.

pub mod analyse;
pub mod animate;
pub mod cell;
pub mod explore;
pub mod lists;
pub mod oeis;
pub mod place;
pub mod prove;
pub mod render;
pub mod survey;
pub mod terms;
pub mod verify;
pub mod walk;
