//! The questions that any board can answer.

use super::backend::{Backend, Extent, Holder};
use super::replay::Replay;
use crate::board::Window;
use crate::budget::Budget;
use crate::error::{Result, refuse};
use crate::place::{MAX_CELLS, MoveLog, most_cells};
use crate::rules::{Game, Rotation, Rules};
use crate::stream::Span;
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::Signed;
use std::fmt;
use std::ops::Range;

/// The finished board of a placement game, to read. It gives the same answers whether it plays the game
/// ([`live`](Self::live)), or comes from a saved board or a [`Proof`](crate::Proof).
///
/// Labels and armies count from 0, and moves from 1. All of its work keeps to the budget that it was made with.
///
/// ```
/// use caracole::{Budget, Source};
///
/// let mut board = Source::live(&"knight knight".parse()?, &Budget::default());
/// assert_eq!(board.counts(2001 * 2001)?, [1_952_318.into(), 1_950_238.into()]);
/// assert_eq!((board.owner(4)?, board.owner(7)?), (Some(1), None));
/// # Ok::<(), caracole::Error>(())
/// ```
pub struct Source {
    game: Game,
    budget: Budget,
    backend: Box<dyn Backend>,
    /// The first cells of a live game, stored so that they need not be played again.
    kept: Option<Box<dyn Backend>>,
    pub(super) sketch: Option<Sketch>,
    /// The order of play, for a game whose board does not tell it. It is played when it is first asked for.
    pub(crate) log: Option<Box<MoveLog>>,
    most_cells: u64,
}

/// Enough of a live game to give the shares and the grain of one window.
pub struct Sketch {
    pub window: Window,
    pub finest_level: u32,
    /// The cells that were played for it.
    pub cells: u64,
    pub backend: Box<dyn Backend>,
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("game", &self.game.arguments()).field("extent", &self.extent()).finish()
    }
}

impl Source {
    /// A source that plays the game to answer, as far as 10^16 cells, and holds only the rim of the board.
    pub fn live(game: &Game, budget: &Budget) -> Source {
        Source::over(game, budget, Replay::new(game, most_cells(game.rules()), budget))
    }

    pub(crate) fn over(game: &Game, budget: &Budget, backend: impl Backend + 'static) -> Source {
        let rules = game.rules();
        Source {
            game: game.clone(),
            budget: budget.clone(),
            backend: Box::new(backend),
            kept: None,
            sketch: None,
            log: Rotation::of(rules).is_none().then(|| Box::new(MoveLog::new(rules, budget))),
            most_cells: most_cells(rules),
        }
    }

    /// Sets how many cells it may play to answer, up to 10^16. A stored board plays only just past its end, unless
    /// this lets it go further. A proof never plays.
    pub fn with_limit(mut self, cells: u64) -> Source {
        self.backend.set_limit(cells.min(self.most_cells));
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

    /// Which cells it has without playing.
    pub fn extent(&self) -> Extent {
        self.backend.extent()
    }

    /// The most cells that its game can be played to: 10^16, or fewer for some boards and rules.
    pub fn most_cells(&self) -> u64 {
        self.most_cells
    }

    /// Whether its game is played and recorded a move at a time, because the board does not tell the order of play.
    pub fn is_recorded(&self) -> bool {
        self.log.is_some()
    }

    /// For a game that ends, all its cells: those of a bounded board, or else the rings that hold its pieces.
    pub fn whole_game(&mut self) -> Result<Option<u64>> {
        let (board, last_move) = (self.game.arena(), self.game.last_move());
        let Some((log, moves)) = self.log.as_mut().zip(last_move).filter(|_| board.cells().is_none()) else {
            return Ok(board.cells());
        };
        log.demand_moves(moves)?;
        let used = log.standings_after(moves).iter().map(|it| u64::from(it.reach)).fold(1, u64::max);
        Ok(Some(board.shell_start(board.shell(used - 1) + 1).min(self.most_cells)))
    }

    /// The radius to use if none is given: all of a stored board or of a game that ends, or else its board's own default.
    pub fn default_radius(&mut self) -> Result<u64> {
        let cells = if let Extent::Stored(cells @ 1..) = self.extent() { Some(cells) } else { self.whole_game()? };
        Ok(cells.map_or(self.game.arena().default_radius(), |cells| self.game.arena().shell(cells - 1)))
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
    /// let mut board = caracole::Source::live(&Default::default(), &Default::default());
    /// assert_eq!(board.ring_counts(0, 2)?, [[1.into(), 0.into()], [2.into(), 4.into()]]);
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn ring_counts(&mut self, first_ring: impl Into<BigInt>, count: u64) -> Result<Vec<Vec<BigInt>>> {
        let first_ring = first_ring.into();
        self.check_reach(&self.game.arena().ring_start(&(&first_ring + count))?)?;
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
        let board = self.game.arena();
        let mut inside = self.ranks(&board.ring_start(first_ring)?)?;
        for rings in 1..=count {
            let through = self.ranks(&board.ring_start(&(first_ring + rings))?)?;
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

    /// Hands `sink` the cells with these labels, in order. Cells between its spans are empty.
    pub fn scan(&mut self, labels: Range<u64>, mut sink: impl FnMut(&Span)) -> Result<()> {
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

    pub(crate) fn limit(&self) -> BigInt {
        self.backend.limit()
    }

    /// The number of cells, if a game can be played that far. It is a quick look, for before any work starts.
    pub(crate) fn playable(&self, cells: &BigInt) -> Result<u64> {
        let (board, most) = (self.game.arena(), grouped(self.most_cells));
        match u64::try_from(cells) {
            Ok(cells) if cells <= self.most_cells => Ok(cells),
            _ if board.cells().is_some() => refuse!("that is beyond the board, which has {most} cells"),
            _ if self.most_cells < MAX_CELLS => refuse!("that is too far to play: this game's limit is {most} cells"),
            _ => refuse!(
                "that is too far to play: the limit is 10^16 cells, or any number with a proof (see caracole prove)"
            ),
        }
    }

    pub(crate) fn check_reach(&self, cells: &BigInt) -> Result<()> {
        if cells.is_negative() {
            refuse!("a number of cells cannot be negative");
        }
        if self.extent() == Extent::Endless { Ok(()) } else { self.playable(cells).map(drop) }
    }

    pub(crate) fn check_label(&self, label: &BigInt) -> Result<()> {
        match self.extent() {
            _ if label.is_negative() => refuse!("no cell has a negative label"),
            Extent::Stored(cells) if *label >= self.limit() => {
                refuse!("that cell is beyond the {} that are stored", grouped(cells))
            }
            _ => self.check_reach(&(label + 1)),
        }
    }

    /// Has a live source read its first cells from a stored board from now on.
    #[cfg(feature = "picture")]
    pub(crate) fn keep(&mut self, stored: impl Backend + 'static) {
        self.kept = Some(Box::new(stored));
    }

    pub(crate) fn has_kept(&self, cells: &BigInt) -> bool {
        self.kept.as_ref().is_some_and(|kept| matches!(kept.extent(), Extent::Stored(held) if *cells <= held.into()))
    }

    /// Whichever answers for the first `cells` cells more cheaply.
    pub(super) fn backend_for(&mut self, cells: &BigInt) -> Result<&mut dyn Backend> {
        self.budget.check()?;
        let has_kept = self.has_kept(cells);
        Ok(match &mut self.kept {
            Some(kept) if has_kept => &mut **kept,
            _ => &mut *self.backend,
        })
    }

    pub(crate) fn ranks(&mut self, label: &BigInt) -> Result<Vec<BigInt>> {
        self.backend_for(label)?.ranks(label)
    }

    pub(crate) fn scan_from(&mut self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span, u64)) -> Result<()> {
        self.backend_for(&(from + len))?.scan(from, len, sink)
    }

    pub(crate) fn owner_of(&mut self, label: &BigInt) -> Result<Option<usize>> {
        let mut owner = None;
        self.scan_from(label, 1, &mut |span, label| owner = owner.or(span.owner(label)))?;
        Ok(owner)
    }

    /// The army on each of `len` labels.
    pub(crate) fn owners(&mut self, from: &BigInt, len: usize) -> Result<Vec<Option<u8>>> {
        let (mut owners, armies) = (vec![None; len], self.game.armies().len());
        self.scan_from(from, len as u64, &mut |span, base| {
            for army in 0..armies {
                span.pieces(army).for_each(|label| owners[(label - base) as usize] = Some(army as u8));
            }
        })?;
        Ok(owners)
    }

    /// The label of the `n`-th cell of a kind, counting from 0.
    pub(crate) fn nth(&mut self, holder: Holder, n: &BigInt) -> Result<BigInt> {
        if let Some(kept) = &mut self.kept
            && let Extent::Stored(cells) = kept.extent()
            && holder.among(&cells.into(), &kept.ranks(&cells.into())?) > *n
        {
            return kept.nth_below(&cells.into(), holder, n);
        }
        self.backend.nth(holder, n)
    }
}
