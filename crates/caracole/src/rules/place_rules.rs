//! Everything that decides where the pieces of a placement game go.

use super::moves::Moves;
use super::turns::Turns;
use crate::board::Board;

/// A set of armies fits one 32-bit word.
pub const MAX_ARMIES: usize = 32;
/// The longest leap in a placement game. An army's memory grows with this many rings.
pub const MAX_REACH: u64 = 64;

/// What is played, apart from names, colours and the spelling of pieces. Games with equal rules fill the board alike.
///
/// ```
/// use caracole::Game;
/// let king: Game = "king knight".parse()?;
/// let compound = "wazir+ferz 1,2".parse::<Game>()?.with_name(0, "Ash")?;
/// assert!(king != compound && king.rules() == compound.rules());
/// # Ok::<(), caracole::Error>(())
/// ```
// Whatever must understand every rule takes this and `ArmyRules` apart with no `..`, so that a new rule does not
// compile until it is handled: the choice of engine, the reference, resuming, the game file and the prover.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) board: Board,
    pub(crate) armies: Vec<ArmyRules>,
    pub(crate) turns: Turns,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArmyRules {
    pub moves: Moves,
    /// Bit j is set when this army keeps army j out.
    pub victims: u32,
}

impl ArmyRules {
    pub fn keeps_out(&self, victim: usize) -> bool {
        self.victims >> victim & 1 == 1
    }
}

impl Rules {
    pub(crate) fn has_riders(&self) -> bool {
        self.armies.iter().any(|army| army.moves.is_rider())
    }

    /// The largest |dx| or |dy| of any army's leap.
    pub(crate) fn reach(&self) -> u64 {
        self.armies.iter().map(|army| army.moves.reach()).max().unwrap_or(0)
    }

    /// Whether the last few rings of a board, and the counts inside them, are all that it takes to play on.
    pub(crate) fn rim_decides_the_rest(&self) -> bool {
        let Rules { board, armies, turns: Turns::Rotation { .. } } = self;
        // A rider attacks from any distance.
        board.has_long_legs()
            && armies.iter().all(|ArmyRules { moves: Moves { leaps: _, rides }, victims: _ }| rides.is_empty())
    }
}
