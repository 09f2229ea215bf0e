//! Surveys: every line-up of some pieces, played, measured and proved into a folder with a gallery. `docs/atlas.md`
//! describes them.

mod folder;
mod gallery;
mod plan;
mod record;
mod request;
mod sample;
mod table;

pub use folder::{certificate, check, served};
pub use record::Verdict;
pub use request::{Survey, SurveyReport};
