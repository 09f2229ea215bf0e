//! What people ask of Caracole, and what they are told.
//!
//! The command, the explorer and the Python package all fill in these plain requests, and show these reports. So what a
//! request means, its defaults and its limits are decided here, once. A front end only translates: flags or keywords in,
//! and words out. It gives an error [its own names](crate::Error::worded) for things.
//!
//! A request is about a [`Subject`](crate::open::Subject). Reports count armies from 1, and labels from the game's first
//! label, as people see them.
//!
//! ```
//! use caracole::{Budget, request::Tally, source::Size};
//!
//! let budget = Budget::default();
//! let subject = caracole::open("knight zebra", &budget)?.with_options(&[("attacks", "others")])?;
//! let tally = Tally::of(&mut subject.source(&budget)?, &Size::Radius(2.into()))?;
//! assert!(tally.to_json().starts_with(r#"{"radius":2,"cells":25,"#));
//! # Ok::<(), caracole::Error>(())
//! ```

mod analysing;
mod cell;
#[cfg(feature = "picture")]
mod drawing;
#[cfg(all(feature = "picture", feature = "saved"))]
mod export;
#[cfg(any(feature = "picture", feature = "saved"))]
mod outputs;
mod proving;
mod tally;
mod terms;
mod walking;

pub use analysing::analyse;
pub use cell::{CellReport, KeptOut, PieceReport, WhichCell};
#[cfg(feature = "picture")]
pub use drawing::{film, with_picture};
#[cfg(all(feature = "picture", feature = "saved"))]
pub use export::{Event, Export};
#[cfg(any(feature = "picture", feature = "saved"))]
pub use outputs::Outputs;
pub use proving::{prove, prove_for_coq};
pub use tally::{ArmyTally, Tally};
pub use terms::{Listing, Terms};
pub use walking::WalkReport;
