//! Runs the binary as a user would.

mod bad_input;
mod boards;
mod crashes;
mod formats;
mod pictures;
mod proofs;
mod saved;
mod sequences;
mod server;
mod support;
mod survey;
