//! Integer sequences: read off a board or a walk, or computed as the OEIS defines them.

pub mod oeis;
mod selection;
mod terms;
mod view;
mod walk_terms;

pub use selection::{Ending, Selection};
pub use view::{View, WalkView};
