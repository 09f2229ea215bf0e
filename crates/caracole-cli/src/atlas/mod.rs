//! Surveys: which games they play, what they find out, and the folder that holds it.

mod folder;
mod page;
mod plan;
mod record;
mod sample;
mod table;

pub use folder::{Folder, certificate, check, radius_in, served};
pub use plan::Plan;
pub use record::Class;
pub use sample::Sample;
