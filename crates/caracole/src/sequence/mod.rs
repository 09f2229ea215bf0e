//! Integer sequences: read off a board or a walk, or computed as the OEIS defines them.

pub mod oeis;
mod reshaping;
mod selection;
mod stopped;
mod sweep;
mod terms;
mod view;
mod walk_terms;

pub use selection::{Ending, Selection, Transform};
pub use sweep::{Sweep, SweepView};
pub use view::{View, WalkView};
