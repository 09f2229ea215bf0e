//! What a link or a picture is of.

use crate::rules::{Game, WalkRules};

/// Either of the two games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Play {
    /// A placement game.
    Game(Game),
    /// A walk.
    Walk(WalkRules),
}
