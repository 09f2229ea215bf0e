//! Runs the binary as a user would.

mod analysis;
mod at_rest;
mod bad_input;
mod boards;
mod crashes;
mod drawing;
mod films;
mod formats;
mod grain;
mod layouts;
mod limits;
mod lists;
mod names;
mod paths;
mod pictures;
mod proofs;
mod saved;
mod sequences;
mod server;
mod signals;
mod support;
mod survey;
mod variants;
mod walks;
mod worksheets;
