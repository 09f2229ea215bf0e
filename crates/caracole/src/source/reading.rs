//! The questions that any board can answer.

use super::stretches::{LabelledSink, Stretches};
use crate::budget::{Budget, Reservation};
use crate::error::{Result, refuse};
use crate::measure::{Grid, Shares};
use crate::place::{MoveLog, most_cells, playable};
use crate::rules::{Game, Rotation, Rules};
use crate::stage::{Claim, Holder};
use crate::stream::Span;
use crate::tiles::{Excerpt, Tree};
use num_bigint::BigInt;
use num_traits::Signed;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The finished board of a placement game, to read. It gives the same answers whether it plays the game
/// ([`live`](Self::live)), or comes from a saved board or a [`Proof`](crate::proof::Proof).
///
/// Labels and armies count from 0, and moves from 1. All of its work keeps to the budget that it was made with.
///
/// ```
/// use caracole::Budget;
/// use caracole::source::Source;
///
/// let mut board = Source::live(&"knight knight".parse()?, &Budget::default());
/// assert_eq!(board.counts(2001 * 2001)?, [1_952_318.into(), 1_950_238.into()]);
/// assert_eq!((board.owner(4)?, board.owner(7)?), (Some(1), None));
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct Source {
    game: Game,
    budget: Budget,
    pub(super) stretches: Stretches,
    /// The cells of the board that it was opened from, if that has any.
    pub(super) saved_cells: Option<u64>,
    /// The order of play, for a game whose board does not tell it. It is played when it is first asked for.
    pub(crate) log: Option<Box<MoveLog>>,
    /// What was last played for shares and for grain, so that a picture can be read in strips for one playing.
    pub(super) counted: Option<Counted>,
    pub(super) excerpt: Option<Excerpt>,
    /// The same for shares that were read off leaps.
    pub(super) leapt: Option<Counted>,
}

/// The shares of the cells from the end of the tiles up to `end`, if there is one.
pub struct Counted {
    pub grid: Grid,
    pub end: Option<BigInt>,
    pub shares: Shares,
    pub _memory: Reservation,
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("game", &self.game.arguments()).finish_non_exhaustive()
    }
}

impl Source {
    /// A source that plays the game to answer, and holds only the rim of the board. Any game goes to 10^16 cells, unless
    /// its board or rules have a lower limit. Leapers on the square spiral leap over rings that are steady, and so may go
    /// to 10^25 cells, or to any number if the game settles.
    ///
    /// ```
    /// use caracole::{BigInt, Budget, source::Source};
    ///
    /// let mut board = Source::live(&"wazir ferz".parse()?, &Budget::default());
    /// assert!(board.counts(BigInt::from(10).pow(100))?[0] > BigInt::from(10).pow(99));
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn live(game: &Game, budget: &Budget) -> Source {
        Source::over(Tree::empty(game, budget), None)
    }

    /// A source that reads a saved board as of its last checkpoint, and plays on from there for cells beyond it.
    #[cfg(feature = "saved")]
    pub fn saved(board: &crate::saved::SavedBoard, budget: &Budget) -> Result<Source> {
        Ok(Source { game: board.game().clone(), ..Source::over(board.tree(budget)?, None) })
    }

    pub(crate) fn over(tiles: Tree, proof: Option<Arc<Claim>>) -> Source {
        let game = tiles.game().clone();
        let budget = tiles.budget().clone();
        Source {
            saved_cells: Some(tiles.cells()).filter(|&cells| cells > 0 && proof.is_none()),
            stretches: Stretches::new(tiles, proof),
            log: Rotation::of(game.rules()).is_none().then(|| Box::new(MoveLog::new(game.rules(), &budget))),
            counted: None,
            excerpt: None,
            leapt: None,
            game,
            budget,
        }
    }

    /// Sets how many cells it may play or leap over to answer, up to 10^16. Cells that are saved or proved need neither.
    pub fn with_limit(mut self, cells: u64) -> Source {
        self.stretches.may_leap = false;
        self.with_limit_unless_it_leaps(cells)
    }

    pub(crate) fn with_limit_unless_it_leaps(mut self, cells: u64) -> Source {
        self.stretches.limit = cells.min(self.most_cells());
        self
    }

    /// Takes the names, the colours and the first label of `game`. It is an error if that game has other rules.
    pub fn show_as(&mut self, game: &Game) -> Result<()> {
        self.game.check_same_rules("board", game)?;
        self.game = game.clone();
        Ok(())
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether a far cell costs about as much as a near one: it is a proof's, or its game has been found to settle.
    pub fn is_endless(&self) -> bool {
        self.stretches.stages().is_some()
    }

    pub(crate) fn is_proved(&self) -> bool {
        self.stretches.proof.is_some()
    }

    /// The most cells that its game can be played to without leaps: 10^16, or fewer for some boards and rules.
    pub fn most_cells(&self) -> u64 {
        most_cells(self.game.rules())
    }

    /// Whether its game is played and recorded a move at a time, because the board does not tell the order of play.
    pub fn is_recorded(&self) -> bool {
        self.log.is_some()
    }

    /// For a game that ends, all its cells: those of a bounded board, or else the rings that hold its pieces.
    pub fn whole_game(&mut self) -> Result<Option<u64>> {
        let (board, last_move) = (self.game.board(), self.game.last_move());
        let Some((log, moves)) = self.log.as_mut().zip(last_move).filter(|_| board.cells().is_none()) else {
            return Ok(board.cells());
        };
        log.demand_moves(moves)?;
        let used = log.standings_after(moves).iter().map(|it| u64::from(it.reach)).fold(1, u64::max);
        Ok(Some(board.ring_start(board.ring(used - 1) + 1).min(self.most_cells())))
    }

    /// Each army's pieces among the first `cells` cells.
    pub fn counts(&mut self, cells: impl Into<BigInt>) -> Result<Vec<BigInt>> {
        let cells = cells.into();
        self.check_reach(&cells)?;
        self.ranks(&cells)
    }

    /// For each of `count` rings, starting with `first_ring`, each army's pieces in it.
    ///
    /// ```
    /// let mut board = caracole::source::Source::live(&Default::default(), &Default::default());
    /// assert_eq!(board.ring_counts(0, 2)?, [[1.into(), 0.into()], [2.into(), 4.into()]]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn ring_counts(&mut self, first_ring: impl Into<BigInt>, count: u64) -> Result<Vec<Vec<BigInt>>> {
        let first_ring = first_ring.into();
        self.check_reach(&self.game.board().big_ring_start(&(&first_ring + count))?)?;
        let bytes_per_ring = self.game.armies().len() as u64 * (64 + first_ring.bits() / 8);
        let _memory = self.budget.reserve("counting that many rings", count.saturating_mul(bytes_per_ring))?;
        let mut rings = Vec::new();
        self.each_ring(&first_ring, count, &mut |pieces| {
            rings.push(pieces);
            Ok(())
        })?;
        Ok(rings)
    }

    pub(crate) fn each_ring(
        &mut self,
        first_ring: &BigInt,
        count: u64,
        take: &mut dyn FnMut(Vec<BigInt>) -> Result<()>,
    ) -> Result<()> {
        let board = self.game.board();
        let mut inside = self.ranks(&board.big_ring_start(first_ring)?)?;
        for rings in 1..=count {
            let through = self.ranks(&board.big_ring_start(&(first_ring + rings))?)?;
            take(through.iter().zip(&inside).map(|(through, inside)| through - inside).collect())?;
            inside = through;
        }
        Ok(())
    }

    /// The army that holds a label, if any.
    pub fn owner(&mut self, label: impl Into<BigInt>) -> Result<Option<usize>> {
        let label = label.into();
        self.check_label(&label)?;
        self.owner_of(&label)
    }

    /// Hands `sink` the cells with these labels, in order, until it fails. Cells between its spans are empty.
    pub fn scan(&mut self, labels: Range<u64>, mut sink: impl FnMut(&Span) -> Result<()>) -> Result<()> {
        // Beyond this, even a proof's spans would not have their true labels.
        self.playable(&labels.end.into())?;
        self.scan_from(&labels.start.into(), labels.end.saturating_sub(labels.start), &mut |span, _| sink(span))
    }

    pub(crate) fn rules_and_log(&mut self) -> Option<(&Rules, &mut MoveLog)> {
        Some((self.game.rules(), self.log.as_deref_mut()?))
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The number of cells that it may answer for.
    pub(crate) fn limit(&self) -> BigInt {
        self.stretches.reach()
    }

    pub(crate) fn playable(&self, cells: &BigInt) -> Result<u64> {
        playable(self.game.rules(), cells)
    }

    pub(crate) fn check_reach(&self, cells: &BigInt) -> Result<()> {
        if cells.is_negative() {
            refuse!("a number of cells cannot be negative");
        }
        if self.can_leap() { Ok(()) } else { self.playable(cells).map(drop) }
    }

    pub(crate) fn check_label(&self, label: &BigInt) -> Result<()> {
        if label.is_negative() {
            refuse!("no cell has a negative label");
        }
        self.check_reach(&(label + 1))
    }

    /// Each army's pieces on the labels below `label`.
    pub(crate) fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>> {
        self.stretches.ranks(label)
    }

    /// The cells of a kind among the first `cells`, or at least `needed` of them: a large board is not played through.
    pub(crate) fn count_up_to(&mut self, holder: Holder, needed: &BigInt, cells: &BigInt) -> Result<BigInt> {
        let mut counted = cells.clone().min(needed.clone().max(1.into()));
        loop {
            let found = holder.among(&counted, &self.ranks(&counted)?);
            if counted == *cells || found >= *needed {
                return Ok(found);
            }
            counted = cells.clone().min(2 * counted);
        }
    }

    pub(crate) fn scan_from(&mut self, from: &BigInt, len: u64, sink: LabelledSink) -> Result<()> {
        self.stretches.scan(from, len, sink)
    }

    pub(crate) fn owner_of(&mut self, label: &BigInt) -> Result<Option<usize>> {
        Ok(self.owners(label, 1)?[0].map(usize::from))
    }

    /// The army on each of `len` labels.
    pub(crate) fn owners(&mut self, from: &BigInt, len: usize) -> Result<Vec<Option<u8>>> {
        let mut owners = vec![None; len];
        let armies = self.game.armies().len();
        self.scan_from(from, len as u64, &mut |span, base| {
            for army in 0..armies {
                span.pieces(army).for_each(|label| owners[(label - base) as usize] = Some(army as u8));
            }
            Ok(())
        })?;
        Ok(owners)
    }

    /// The label of the `n`-th cell of a kind, counting from 0.
    pub(crate) fn nth(&mut self, holder: Holder, n: &BigInt) -> Result<BigInt> {
        self.stretches.nth(holder, n)
    }
}
