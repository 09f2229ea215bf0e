//! What is played: pieces, armies, turns and walks, with their names and their files.

mod attacks;
mod game;
mod game_file;
mod moves;
mod names;
pub mod options;
mod part;
mod piece;
mod place_rules;
mod presets;
#[cfg(test)]
pub mod random;
mod rotation;
mod toml_tree;
mod turns;
mod variants;
mod walk_file;
mod walk_keys;
mod walk_options;
mod walk_rules;

pub use game::{Army, Game};
pub use game_file::{GameFile, MAX_GAME_FILE_BYTES};
pub use moves::Moves;
pub use names::{NamedPiece, Nickname};
pub use options::RuleOption;
pub use part::MAX_LEAP;
pub use piece::Piece;
pub use place_rules::{ArmyRules, MAX_ARMIES, MAX_REACH, MAX_RECORDED_CELLS, Rules};
pub use presets::Preset;
pub use rotation::{Rotation, Seat};
pub use turns::{Count, Turn};
pub use variants::OPTIONS as GAME_OPTIONS;
pub use walk_keys::{Forbidden, Key, Norm, OfFactors, Quantity, Writing};
pub use walk_options::OPTIONS as WALK_OPTIONS;
pub use walk_rules::{MAX_RIDER_REACH, Preference, USUAL_LEAPS, WalkRules};
