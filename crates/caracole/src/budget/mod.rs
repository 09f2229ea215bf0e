//! What long work may use, whom it tells how far it has got, and how it is stopped.

mod allowance;
mod memory;
mod parallel;

pub use allowance::{Budget, Progress, Unit};
pub use memory::Reservation;
pub(crate) use memory::megabytes;
pub(crate) use parallel::cores;
