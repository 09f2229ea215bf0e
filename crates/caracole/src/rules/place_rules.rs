//! Everything that decides where the pieces of a placement game go.

use super::first_label::FirstLabel;
use super::left_out::LeftOut;
use super::moves::Moves;
use super::turns::{Count, Turns, divided};
use crate::board::{Board, BoardKind, Spiral};
use crate::error::{Result, refuse, setting};
use crate::text::grouped;
use std::collections::HashSet;

/// A set of armies fits one 32-bit word.
pub const MAX_ARMIES: usize = 32;
/// The longest leap in a placement game. An army's memory grows with this many rings.
pub const MAX_REACH: u64 = 64;
/// The most cells of a game whose moves are recorded. Labels and moves then fit 32 bits, with room for pieces beyond.
pub const MAX_RECORDED_CELLS: u64 = 4_000_000_000;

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
// compile until it is handled: `Rotation::of`, both engines that play any game, the options and the prover.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) board: Board,
    pub(crate) left_out: LeftOut,
    pub(crate) armies: Vec<ArmyRules>,
    pub(crate) turns: Turns,
    /// The labels of the first moves.
    pub(crate) opening: Vec<u64>,
    /// Whether a ride ends at the first piece that it lands on.
    pub(crate) blocking: bool,
    /// Blocked riders reopen cells, so their game has to stop for any cell to be final.
    pub(crate) last_move: Option<u64>,
    /// Whether each piece must lie beyond the one before it.
    pub(crate) shared_cursor: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArmyRules {
    /// The pieces that it places in rotation.
    pub kinds: Vec<Moves>,
    /// Bit j is set when this army keeps army j out.
    pub victims: u32,
    /// The order in which it looks at cells.
    pub spiral: Spiral,
}

impl ArmyRules {
    pub fn keeps_out(&self, victim: usize) -> bool {
        self.victims >> victim & 1 == 1
    }

    /// The kind of its piece of this rank.
    pub fn kind_of(&self, rank: &impl Count) -> usize {
        if self.kinds.len() == 1 { 0 } else { divided(rank, self.kinds.len()).1 }
    }

    pub fn has_riders(&self) -> bool {
        self.kinds.iter().any(Moves::is_rider)
    }
}

impl Rules {
    /// The moves of every piece of every army.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = &Moves> {
        self.armies.iter().flat_map(|army| &army.kinds)
    }

    pub(crate) fn has_riders(&self) -> bool {
        self.armies.iter().any(ArmyRules::has_riders)
    }

    pub(crate) fn has_sequences(&self) -> bool {
        self.armies.iter().any(|army| army.kinds.len() > 1)
    }

    pub(crate) fn has_own_spirals(&self) -> bool {
        self.armies.iter().any(|army| !army.spiral.is_ordinary())
    }

    /// The largest |dx| or |dy| of any army's leap.
    pub(crate) fn reach(&self) -> u64 {
        self.kinds().map(Moves::reach).max().unwrap_or(0)
    }

    /// Refuses rules that have no meaning together. Its messages count labels from `first`.
    pub(super) fn check(&self, first: FirstLabel) -> Result<()> {
        let board = self.board;
        let rides_down = |moves: &Moves| moves.rides.iter().any(|ride| ride.x == 0 && ride.y < 0);
        if self.has_own_spirals() && board.kind() != BoardKind::Square {
            refuse!("{} turns the square spiral, and has no meaning on the {board} board", setting("spirals"));
        } else if self.has_own_spirals() && self.shared_cursor {
            refuse!(
                "{} needs one order of the cells, so it has no meaning with {}",
                setting("shared-cursor"),
                setting("spirals")
            );
        } else if board.is_strip() && board.cells().is_none() && self.kinds().any(rides_down) {
            refuse!("riders that run down a strip can close all of it for good; bound it with {}", setting("within"));
        } else if board.cells().is_some_and(|cells| cells > MAX_RECORDED_CELLS) {
            refuse!("a bounded board may have at most {} cells", grouped(MAX_RECORDED_CELLS));
        } else if self.last_move.is_some() && !self.blocking {
            refuse!(
                "only a game with {} stops after a number of moves; a picture or a film of any game takes {}",
                setting("blocking"),
                setting("move")
            );
        }
        let (end, mut taken) = (board.cells_within(board.last_numbered()).unwrap_or(0), HashSet::new());
        for &label in &self.opening {
            let shown = grouped(label + first);
            if label >= end.min(MAX_RECORDED_CELLS) {
                let cells = grouped(end.min(MAX_RECORDED_CELLS));
                refuse!("the opening must stay among the first {cells} cells, and {shown} is beyond");
            } else if self.left_out.holds(label) {
                refuse!("the opening puts a piece on {shown}, which is left out");
            } else if !taken.insert(label) {
                refuse!("the opening puts two pieces on {shown}");
            }
        }
        Ok(())
    }
}
