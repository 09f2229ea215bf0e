//! Plans where some armies will put their pieces, as far as the end of each one's leg.
//!
//! In the game, armies take turns. Each takes the first cell that is *open* to it. The piece *closes* that cell to
//! everyone, and the cells that it attacks to the army's victims. The cells come in straight *legs*, and the armies of
//! one sweep run the same way, on one leg or on parallel legs. So a leap between them is a shift by so many cells.
//! (An army here is a seat of the turn order, so one that moves twice in a round is two.)
//!
//! An army's early pieces are *committed*: they are written into the board, and close cells there. The rest, from its
//! `plan_start` to its `plan_end`, are its *plan*, which closes nothing on the board, and so can be made again when
//! another army arrives. A sweep starts at `plan_start`, which may be in the past. Moves that were already made then
//! come out the same, as [`commit`](super::commit) explains. Below, *open* means closed by no committed piece.
//!
//! # By place, not by time
//!
//! Making each move in turn would be slow, and the order seldom matters. So each army gets a *row* of bits that starts
//! as its open cells. Two open cells are in *contest* if a piece on one would close the other. Say that red and black
//! attack each other two cells along:
//!
//! ```text
//! place         0 1 2 3 4 5 6 7 8 9
//! red's row     1 1 . 1 . . . . . .      Red takes 0 and 1, and black takes 9, whenever they move.
//! black's row   . . . . . 1 . . . 1      Of 3 and 5, the one that is taken first closes the other.
//! contest             ^^^^^
//! ```
//!
//! Only in a contest are moves made in order, and the losing cells cleared. What is left in a row is the army's pieces.
//! Who is first is told by *clocks*: an army's n-th piece is placed in round n, so its clock goes on by a
//! [`ROUND`] for each bit that is left in its own row. Within a round, the lower army is first. If both clocks above
//! start in round 0, red comes to 3 in round 2, but black has taken 5 in round 0, so 3 is cleared.
//!
//! Contests are settled from left to right, so the bits that a clock counts are final. A piece can also close a cell
//! to its left, but [`contest`](super::contest) shows that one leap for each army is as far back as that can matter.
//!
//! # Columns, slots and words
//!
//! A leg is stored as a *line* of bits. Each 64 cells are a [`Column`], and each stored word is a *slot*. Where columns
//! repeat, a [`Fold`] stores one *block* of slots for all the copies. The sweep loads a *window* of slots at a time
//! into the rows, which line up with each other.
//!
//! ```text
//! column of the leg        20  21  22  23  24  25  26  27  28  29  30
//! its open cells            x   y   b | a   b   a   b   a   b | a   z     a fold with 3 copies
//! slot of the line          7   8   9 [10  11]                 12  13     a window of slots 7..14
//! word of the row       0   1   2   3 [ 4   5]                  6   7     word 0 is padding
//!                                 guard block                 guard
//! ```
//!
//! The *guards* are slots on each side of a fold that carry on its pattern, for more than one leap for each army. They
//! give the block the same open cells around it as every copy has. If each copy also starts as the block did, and the
//! clocks keep their order, the block is played once for all of them. [`skipping`] decides that. [`folding`] keeps
//! the corners, and the slot in which each plan starts, outside every fold.
//!
//! # The loop
//!
//! ```text
//! until the legs end:
//!     choose a window that cuts no fold
//!     load each army's open cells into its row, and mark those that are contested
//!     for each fold in the window:
//!         settle the contests before it, and those in its block
//!         if every copy must go as the block did, add the other copies' moves to the clocks
//!         if not, end the window before the fold
//!     settle the remaining contests
//!     store the rows as planned pieces
//!     if a fold or a layout was in the way, change how the lines are stored, and go on from there
//!     if not, stop the armies whose clocks have passed the time at which another is expected
//! ```

use super::active_board::ActiveBoard;
use super::army::{Clock, PlanPoint, ROUND};
use super::cluster::{Cluster, ROW_PADDING};
use super::column::Column;
use super::contest::ContestSolver;
use super::contested::ContestedCells;
use super::folding;
use super::layout::Fold;
use super::skipping::{self, Divergence, Unfolder};
use crate::bits::{self, ArmySet, LANES};
use crate::cpu::Cpu;
use std::ops::Range;

/// Slots in a window, for each thread. With this many, the rows of a few armies stay in the first-level cache.
const WIDEST_WINDOW: usize = 768;
/// About the fewest moves that an army makes in a slot, for guessing how far it gets by some time.
const MOVES_PER_SLOT: u64 = 16;

/// Why the lines must be stored differently before the sweep can go on.
enum Obstacle {
    /// The armies' lines are folded differently, so their slots do not line up.
    LayoutsDiffer,
    /// The open cells do not repeat in the guard beyond this end of a fold.
    Unguarded(Column),
    /// Not every copy of a fold is sure to go as its block did.
    CopiesDiffer(Divergence),
}

/// The slots that are loaded into some armies' rows.
#[derive(Clone, Copy)]
struct SlotWindow {
    armies: ArmySet,
    first_slot: usize,
    /// The slot just after its last.
    end_slot: usize,
}

impl SlotWindow {
    #[inline(always)]
    fn width(self) -> usize {
        self.end_slot - self.first_slot
    }

    /// The word of a row that holds a slot.
    #[inline(always)]
    fn word(self, slot: usize) -> usize {
        debug_assert!((self.first_slot..=self.end_slot).contains(&slot));
        ROW_PADDING + slot - self.first_slot
    }

    #[inline(always)]
    fn words(self, slots: Range<usize>) -> Range<usize> {
        self.word(slots.start)..self.word(slots.end)
    }
}

#[derive(Clone, Debug)]
pub struct Sweeper {
    cpu: Cpu,
    /// Each army's row and clock, and which armies can close cells to which.
    pub cluster: Cluster,
    /// Makes the moves of a contest in order.
    pub solver: ContestSolver,
    contested: ContestedCells,
    /// The longest shift among the armies that the sweep started with, in cells.
    reach: usize,
    /// For each army, the cells of the next window's first slot that the last window left open. A leap is at most a
    /// slot long, so a window hands the next only this and the clocks.
    carried_over: Vec<u64>,
    /// How many columns of contested folds were never played, since they were copies. Only tests read it.
    pub skipped_columns: u64,
}

impl Sweeper {
    pub fn new(cpu: Cpu, armies: usize) -> Sweeper {
        Sweeper {
            cpu,
            cluster: Cluster::new(armies),
            solver: ContestSolver::new(cpu),
            contested: ContestedCells::default(),
            reach: 0,
            carried_over: vec![0; armies],
            skipped_columns: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.solver.bytes() + self.cluster.bytes()
    }

    /// Replaces the plans of some armies, whose links the caller has found with [`Cluster::find_links`]. Returns those
    /// that were not stopped, whose plans reach the ends of their legs.
    ///
    /// `horizon` is when another army is expected to interfere, so that planning further would be wasted. An army may
    /// be stopped once its clock has passed that. The others go on as if it were gone, so their moves after its
    /// `plan_end.clock` may be wrong. The [`engine`](super::engine) plans them all again at that time.
    #[inline(always)]
    pub fn plan(&mut self, board: &mut ActiveBoard, armies: ArmySet, horizon: Clock) -> ArmySet {
        debug_assert!(!armies.is_empty());
        if armies.len() == 1 && !self.cluster.has_links_within(armies) {
            take_all_open_cells(board, armies.first());
            return armies;
        }
        // Whatever is inlined here is compiled for the processor's vector instructions.
        self.cpu.run(
            #[inline(always)]
            || self.sweep(board, armies, horizon),
        )
    }

    /// The loop at the top of this file. Armies drop out of `armies` as they stop.
    #[inline(always)]
    fn sweep(&mut self, board: &mut ActiveBoard, mut armies: ArmySet, horizon: Clock) -> ArmySet {
        // The columns that have yet to be swept.
        let mut remaining = Column::MIN..Column::MIN;
        for army in armies {
            let state = &mut board.armies[army];
            state.plan_end = state.plan_start;
            let last_column = Column::of(board.lines[state.leg].places.end - 1);
            remaining.end = remaining.end.max(last_column + 1);
        }
        self.reach = self.cluster.reach(armies);
        debug_assert!(self.reach <= 64, "the rules keep a leap within a slot");
        let mut unfolder = Unfolder::default();
        // Windows grow, so that there are few of them even if the guess at the horizon keeps falling short.
        let mut least_width = 2;

        // A turn that sweeps nothing gives the lines one layout or shortens a fold, so there is an end to those.
        while !armies.is_empty() {
            // Jump to the leftmost start: at first, and when every army that had started has been stopped. No planned
            // piece reaches across the gap.
            let leftmost_start = armies.iter().map(|army| start_column(board, army)).fold(Column::MAX, Column::min);
            if leftmost_start > remaining.start {
                remaining.start = leftmost_start;
                for army in armies {
                    self.carried_over[army] = !0;
                }
            }
            let widest = WIDEST_WINDOW * self.solver.noise.threads_in_use();
            let slots_to_horizon = guess_slots_until(board, armies, remaining.start, horizon).min(widest as u64);
            let width = (slots_to_horizon as usize + least_width).min(widest);
            least_width = (4 * least_width).min(widest);

            let outcome = self.sweep_window(board, armies, &mut remaining, width);
            if remaining.is_empty() {
                break;
            }
            // Any of their legs will do, since lines that work on each other change their layout together.
            let leg = board.armies[armies.first()].leg;
            match outcome {
                Ok(()) => armies -= stop_at_horizon(board, armies, horizon),
                Err(Obstacle::LayoutsDiffer) => folding::refold_group(board, leg),
                Err(Obstacle::Unguarded(column)) => folding::unfold_around(board, leg, column),
                Err(Obstacle::CopiesDiffer(divergence)) => unfolder.unfold_at(board, armies, &divergence),
            }
        }
        armies
    }

    /// Extends the plans by about `width` slots, or up to an obstacle, and takes those columns off `remaining`.
    #[inline(always)]
    fn sweep_window(
        &mut self,
        board: &mut ActiveBoard,
        armies: ArmySet,
        remaining: &mut Range<Column>,
        width: usize,
    ) -> Result<(), Obstacle> {
        let (mut window, folds) = choose_window(board, armies, remaining, width)?;
        self.load_rows(board, window);
        let outcome = self.play_rows(board, window, folds);
        if let Err(divergence) = &outcome {
            // What comes before the fold and its guard is still right, and is kept. Nothing needs undoing: the rest of
            // the rows is loaded again, and `move_clock_to` counts backwards too.
            debug_assert!(divergence.fold.slot >= window.first_slot + board.geometry.guard);
            window.end_slot = divergence.fold.slot - board.geometry.guard;
        }
        remaining.start = board.line_of(armies.first()).layout.column(window.end_slot);
        self.store_rows(board, window, remaining.start);
        outcome.map_err(Obstacle::CopiesDiffer)
    }

    /// Fills the rows with open cells, and marks those that are contested.
    #[inline(always)]
    fn load_rows(&mut self, board: &ActiveBoard, window: SlotWindow) {
        // A contest may end in the slot after the window, and depends on cells up to a guard beyond that. Rows are
        // whole vectors of `LANES` words. `folding::columns_for` pads the lines for all of this.
        let loaded = (window.width() + board.geometry.guard + 1).next_multiple_of(LANES);
        let slots = window.first_slot..window.first_slot + loaded;
        let mut with_open_cells = ArmySet::EMPTY;
        for army in window.armies {
            let state = &board.armies[army];
            let line = board.line_of(army);
            let row = self.cluster.members[army].start_row(loaded, state.plan_end.clock);
            bits::and_not(row, &line.vacant[slots.clone()], &line.closed[army][slots.clone()]);
            row[0] &= self.carried_over[army];
            // An army never returns to the cells behind it.
            let cells_behind = line.bit(state.plan_start.place).saturating_sub(64 * window.first_slot);
            bits::clear_below(row, cells_behind);
            if bits::any(row, 0..64 * loaded) {
                with_open_cells.insert(army);
            }
        }
        self.contested.mark(&self.cluster, with_open_cells, window.width());
    }

    /// Turns the rows from open cells into pieces, from left to right. It stops at a fold whose copies may differ.
    #[inline(always)]
    fn play_rows(&mut self, board: &ActiveBoard, window: SlotWindow, folds: &[Fold]) -> Result<(), Divergence> {
        let mut next_slot = window.first_slot;
        for fold in folds {
            self.settle_contests(window.armies, window.words(next_slot..fold.slot));
            self.play_fold(board, window, fold)?;
            next_slot = fold.block().end;
        }
        self.settle_contests(window.armies, window.words(next_slot..window.end_slot));
        Ok(())
    }

    /// Settles every contest that starts in some words of the rows. Those in neighbouring words are settled together.
    #[inline(always)]
    fn settle_contests(&mut self, armies: ArmySet, mut words: Range<usize>) {
        while let Some(marked) = self.contested.first_run(words.clone()) {
            // Of two cells in contest only the earlier is marked, and the later is within reach of it.
            self.solver.settle(&mut self.cluster, armies, marked.start..marked.end + self.reach);
            words.start = marked.end.div_ceil(64);
        }
    }

    /// Plays a fold's block, and moves the clocks past its other copies.
    #[inline(always)]
    fn play_fold(&mut self, board: &ActiveBoard, window: SlotWindow, fold: &Fold) -> Result<(), Divergence> {
        let block = window.words(fold.block());
        let other_copies = fold.copies - 1;
        // With no contest, every copy is simply taken. A contest in the word before the block may reach into it.
        if self.contested.any(block.start - 1..block.end) {
            self.settle_contests(window.armies, block.clone());
            if !skipping::starts_alike(&self.cluster, window.armies, self.reach, &block) {
                // The next copy's first cells may differ only in having a contest of their own, which is still to be settled.
                let next_copy = 64 * block.end;
                self.solver.settle(&mut self.cluster, window.armies, next_copy - self.reach..next_copy + self.reach);
            }
            let good_copies =
                skipping::copies_alike(&mut self.cluster, board, window.armies, self.reach, fold, block.clone());
            if good_copies < fold.copies {
                return Err(Divergence { fold: fold.clone(), good_copies });
            }
            self.skipped_columns += other_copies * fold.period as u64;
        }
        // The block's own moves are counted with the rest of the row. A clock is right again only from the block's end
        // on, which is where it is next read.
        for army in window.armies {
            let member = &mut self.cluster.members[army];
            let moves_per_copy = bits::count_words(&member.row[block.clone()]);
            member.clock += ROUND * other_copies * moves_per_copy;
        }
        Ok(())
    }

    /// Adds the rows to the plans. `end_column` is the column at the window's end.
    #[inline(always)]
    fn store_rows(&mut self, board: &mut ActiveBoard, window: SlotWindow, end_column: Column) {
        let end_word = window.word(window.end_slot);
        for army in window.armies {
            let state = &mut board.armies[army];
            let line = &mut board.lines[state.leg];
            let member = &mut self.cluster.members[army];
            self.carried_over[army] = member.row[end_word];

            member.move_clock_to(64 * end_word);
            debug_assert!(member.clock >= state.plan_end.clock);
            // The window may end before this army's plan starts, or after its leg ends.
            let place = end_column.first_place().clamp(state.plan_start.place, line.places.end);
            state.plan_end = PlanPoint { place, clock: member.clock };

            let start_bit = line.bit(state.plan_start.place);
            let start_slot = start_bit / 64;
            let slots = window.first_slot.max(start_slot)..window.end_slot;
            let pieces = line.pieces_mut(army);
            if !slots.is_empty() {
                // The slot in which the plan starts also holds earlier pieces, which are final.
                let earlier_pieces = pieces[start_slot] & !bits::mask_from(start_bit);
                pieces[slots.clone()].copy_from_slice(&member.row[window.words(slots)]);
                pieces[start_slot] |= earlier_pieces;
            }
        }
        // Work is an estimate in nanoseconds, for pacing and progress. It has no effect on the cells.
        let passes = 2 * window.armies.len() + self.cluster.links.len() / 2;
        board.work += (passes * (24 + window.width() / 2)) as u64 + self.solver.take_work();
    }
}

/// The column in which an army's plan starts.
#[inline(always)]
fn start_column(board: &ActiveBoard, army: usize) -> Column {
    Column::of(board.armies[army].plan_start.place)
}

/// About how many slots from `column` it takes for all the armies that have started by there to reach a time.
#[inline(always)]
fn guess_slots_until(board: &ActiveBoard, armies: ArmySet, column: Column, time: Clock) -> u64 {
    let started = armies.filter(|army| start_column(board, army) <= column);
    let earliest = started.iter().map(|army| board.armies[army].plan_end.clock).fold(Clock::MAX, Clock::min);
    let moves = time.saturating_sub(earliest) / ROUND;
    moves / MOVES_PER_SLOT
}

/// A window of about `width` slots at the start of some columns, and the folds in it, with their guards. Fails if the
/// lines' layouts differ, or if an army's open cells do not repeat in a guard.
#[inline(always)]
fn choose_window<'a>(
    board: &'a ActiveBoard,
    armies: ArmySet,
    columns: &Range<Column>,
    width: usize,
) -> Result<(SlotWindow, &'a [Fold]), Obstacle> {
    let first_line = board.line_of(armies.first());
    if armies.iter().any(|army| board.line_of(army).layout_id != first_line.layout_id) {
        return Err(Obstacle::LayoutsDiffer);
    }
    let layout = &first_line.layout;
    debug_assert!(layout.fold_holding(columns.start).is_none());
    let guard = board.geometry.guard;
    let first_slot = layout.slot(columns.start);
    let mut end_slot = layout.slot(columns.end).min(first_slot + width);
    // If the window touches a fold's first guard, it takes in the block and the second guard too.
    let folds = layout.folds_within(first_slot..end_slot + guard);
    if let Some(last) = folds.last() {
        end_slot = end_slot.max(last.block().end + guard);
    }

    for army in armies {
        let line = board.line_of(army);
        let vacant = &line.vacant[..];
        let closed = &line.closed[army][..];
        for fold in folds {
            if let Some(column) = fold.unguarded_end(guard, |slot| vacant[slot] & !closed[slot]) {
                return Err(Obstacle::Unguarded(column));
            }
        }
    }
    Ok((SlotWindow { armies, first_slot, end_slot }, folds))
}

/// Ends the plans that have passed the horizon, and returns their armies.
#[inline(always)]
fn stop_at_horizon(board: &mut ActiveBoard, armies: ArmySet, horizon: Clock) -> ArmySet {
    let stopped = armies.filter(|army| board.armies[army].plan_end.clock > horizon);
    for army in stopped {
        // An older plan may have gone further.
        let state = &board.armies[army];
        board.lines[state.leg].clear_pieces_from(army, state.plan_end.place);
    }
    stopped
}

/// Plans for an army that is swept alone and cannot close its own cells. It has no contests, so it needs no row.
#[inline(always)]
fn take_all_open_cells(board: &mut ActiveBoard, army: usize) {
    let state = &mut board.armies[army];
    let line = &mut board.lines[state.leg];
    let start_bit = line.bit(state.plan_start.place);
    let start_slot = start_bit / 64;
    let end_slot = line.bits.end / 64 + 1;
    let slots = start_slot..start_slot + (end_slot - start_slot).next_multiple_of(LANES);

    // The slot in which the plan starts also holds earlier pieces, which are set aside while the new ones are counted.
    let earlier_pieces = line.pieces_mut(army)[start_slot] & !bits::mask_from(start_bit);
    let pieces = &mut line.pieces[army];
    bits::and_not(&mut pieces[slots.clone()], &line.vacant[slots.clone()], &line.closed[army][slots.clone()]);
    pieces[start_slot] &= bits::mask_from(start_bit);
    let mut moves = bits::count_words(&pieces[slots.clone()]);
    for fold in line.layout.folds_within(slots.clone()) {
        moves += (fold.copies - 1) * bits::count_words(&pieces[fold.block()]);
    }
    pieces[start_slot] |= earlier_pieces;

    state.plan_end = PlanPoint { place: line.places.end, clock: state.plan_start.clock + ROUND * moves };
    board.work += 32 + slots.len() as u64;
}
