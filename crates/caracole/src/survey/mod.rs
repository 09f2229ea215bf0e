//! Surveys: every line-up of some pieces, played, measured and proved into a folder with a gallery. `docs/atlas.md`
//! describes them.
//!
//! A `request` becomes a `plan`, and a `run` of it. The `folder` says what `task` each game still needs, and keeps its
//! `record`. The `table`, the `gallery` and the `report` are made from the records.

mod contact;
mod folder;
mod gallery;
mod plan;
mod record;
mod report;
mod request;
mod run;
mod sample;
mod table;
mod task;

pub use contact::ContactSheet;
pub use folder::{certificate, check, records, served};
pub use record::{ArmyResult, GameRecord, PictureView, SectorRecord, TheoremHead, Verdict};
pub use report::SurveyReport;
pub use request::Survey;
pub use run::SurveyRun;
pub use task::{Findings, Task};
