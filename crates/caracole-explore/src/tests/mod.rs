//! The engine, asked as the page asks it.

mod asking;
mod board;
mod explaining;
mod files;
mod sizes;
mod tours;
mod wording;
