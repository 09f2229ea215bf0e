//! Games and requests that are drawn by lot, to find what is slow off the paths that the other parts tread.

mod draw;
pub mod games;
mod mex;
pub mod python;
pub mod requests;
mod runs;
mod siblings;
mod table;
