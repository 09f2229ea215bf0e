//! What is played: pieces, armies, turns and walks, with their names and their files.

mod attacks;
mod game;
mod game_file;
mod moves;
mod piece;
mod place_rules;
mod presets;
#[cfg(test)]
pub mod random;
mod turns;
mod walk_file;
mod walk_rules;

pub use game::{Army, Game};
pub use game_file::{GameFile, MAX_GAME_FILE_BYTES};
pub use moves::Moves;
pub use piece::{MAX_LEAP, NamedPiece, Piece};
pub use place_rules::{ArmyRules, MAX_ARMIES, MAX_REACH, Rules};
pub use presets::Preset;
pub use turns::{Turn, Turns};
pub use walk_rules::{Preference, WalkRules};
