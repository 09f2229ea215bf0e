//! Integer sequences: read off a board, a walk or a colouring, or computed as the OEIS defines them.

mod batches;
mod cells;
mod mex;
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
pub(crate) use mex::{Colouring, ColouringView, MOST_COLOURED_CELLS};
pub use selection::{Ending, Selection, Transform};
pub use sweep::{Sweep, SweepView};
pub use term::Term;
pub use view::{View, WalkView};
pub use writing::{TermFormat, TermWriter};
