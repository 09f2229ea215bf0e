//! A checked proof, as cells, as the shares of a window, and as a file.

mod block_line;
mod cells;
pub mod checked;
pub mod claim;
pub mod file;
mod formulas;
mod shares;
