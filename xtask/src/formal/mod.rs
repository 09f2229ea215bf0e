//! Has Coq check the library in `formal/`, and what a game does for ever.

mod audit;
mod coq;
mod refusals;
mod task;

pub use coq::Coq;
pub use refusals::test;
pub use task::{Args, run};
