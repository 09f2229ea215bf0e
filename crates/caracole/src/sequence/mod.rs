//! Integer sequences: read off a board or a walk, or computed as the OEIS defines them.

mod batches;
mod cells;
mod nonzero;
pub mod oeis;
mod reshaping;
mod rings;
mod selection;
mod stopped;
mod sweep;
mod term;
mod terms;
mod view;
mod walk_terms;
mod writing;

pub use batches::Emit;
pub use selection::{Ending, Selection, Transform};
pub use sweep::{Sweep, SweepView};
pub use term::Term;
pub use view::{View, WalkView};
pub use writing::{TermFormat, TermWriter};
