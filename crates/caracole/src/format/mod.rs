//! How games and walks are stored: one reader and one writer of each format. A reader takes every version that was ever
//! written, and a writer makes only the newest. `docs/formats.md` describes them.

mod game_file;
mod link;
mod play;
mod png;
mod prose;
mod toml_tree;
pub(crate) mod uls;
mod walk_file;

pub use link::{Link, LinkView};
pub use play::Play;

pub(crate) use game_file::{GameFile, MAX_GAME_FILE_BYTES};
