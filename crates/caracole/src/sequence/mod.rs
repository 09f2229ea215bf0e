//! Integer sequences: read off a board or a walk, or computed as the OEIS defines them.

pub mod oeis;
mod reshaping;
mod selection;
mod stopped;
mod sweep;
mod terms;
mod view;
mod walk_terms;
mod writing;

pub use selection::{Emit, Ending, Selection, Transform};
pub use sweep::{Sweep, SweepView};
pub use view::{View, WalkView};
pub use writing::{TermFormat, TermWriter};
