//! A checked proof, as a board and as a file.

pub mod checked;
pub mod file;
pub mod other_json;
