//! Surveys: which games they play, what they find out, and the folder that holds it.

mod folder;
mod measure;
mod page;
mod plan;
mod record;
mod table;

pub use folder::{Folder, certificate, check, radius_in, served};
pub use plan::Plan;
pub use record::Class;
