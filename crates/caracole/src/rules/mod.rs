//! What is played: pieces, armies, turns and walks, with their names. A rule is typed, and can also be read from
//! text by its name.

mod attacks;
mod counts;
mod first_label;
mod game;
mod game_options;
mod left_out;
mod moves;
mod names;
pub(crate) mod options;
mod part;
mod piece;
mod place_rules;
mod presets;
pub(crate) mod primes;
#[cfg(test)]
pub(crate) mod random;
mod rotation;
mod turns;
mod variants;
mod walk_keys;
mod walk_options;
mod walk_rules;

pub use first_label::FirstLabel;
pub use game::{Army, Game};
pub use left_out::{LeftOut, Without};
pub use moves::Moves;
pub use names::{NamedPiece, Nickname};
pub use options::RuleOption;
pub use piece::Piece;
pub use place_rules::Rules;
pub use presets::Preset;
pub use variants::Rule;
pub use walk_keys::{Forbidden, Key, Norm, OfFactors, Quantity, Writing};
pub use walk_rules::{WalkRule, WalkRules};

pub(crate) use game_options::OPTIONS as GAME_OPTIONS;
pub(crate) use place_rules::{ArmyRules, MAX_ARMIES, MAX_REACH, MAX_RECORDED_CELLS};
pub(crate) use rotation::{Rotation, Seat};
pub(crate) use turns::{Count, Turn};
pub(crate) use variants::DEFAULT_LAST_MOVE;
pub(crate) use walk_options::OPTIONS as WALK_OPTIONS;
pub(crate) use walk_rules::{MAX_RIDER_REACH, USUAL_LEAPS};
