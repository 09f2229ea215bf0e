//! The fast walker.

use super::picker::Picker;
use super::sides::Sides;
use super::visits::Visits;
use crate::board::{Board, Cell, LabelledCell, Numbering, with_numbering};
use crate::budget::{Budget, Reservation, Unit};
use crate::cpu::Cpu;
use crate::error::{Error, Result};
use crate::rules::{MAX_RIDER_REACH, Moves, Norm, WalkRules};
use crate::text::grouped;

/// Moves between looks at the limits.
const BATCH: u64 = 4096;
/// The same for a rider, which looks at many cells for each move.
const RIDER_BATCH: u64 = 8;
/// Between reports of progress.
const BATCHES_PER_STAGE: u64 = 256;

/// One move of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Where it lands, counting from 1.
    pub label: u64,
    /// Where it lands.
    pub cell: Cell,
    /// Whether it retraces the path because no cell was open.
    pub back: bool,
}

/// A walk in progress. As in the OEIS, its labels count from 1.
///
/// ```
/// use caracole::walk::Walk;
/// use caracole::rules::WalkRules;
/// let mut walk = Walk::new(&WalkRules::new("knight".parse()?))?;
/// walk.skip(1_000_000, &Default::default())?;
/// assert!(walk.is_trapped());
/// assert_eq!((walk.moves(), walk.label(), walk.highest()), (2015, 2084, 3199));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Debug)]
pub struct Walk {
    pub(super) rules: WalkRules,
    board: Board,
    pub(super) piece: Moves,
    sides: Sides,
    pub(super) visits: Visits,
    /// It chooses the moves if the rules are more than the classic ones.
    pub(super) picker: Option<Box<Picker>>,
    /// The picker's next move.
    picked: Result<Option<LabelledCell>>,
    /// The labels to go back through, if it may step back.
    trail: Vec<u64>,
    cell: Cell,
    /// Inside the engine labels count from 0.
    label: u64,
    highest: u64,
    moves: u64,
    reservation: Reservation,
}

type BatchSink<'a> = &'a mut dyn FnMut(&[Step]) -> Result<()>;

enum Memory {
    Enough,
    UsedUp,
}

impl Walk {
    /// The piece on its first cell.
    ///
    /// # Errors
    /// If a rule is out of range, or has no meaning with the others.
    pub fn new(rules: &WalkRules) -> Result<Walk> {
        let piece = rules.moves()?;
        // A piece whose every leap goes the same general way can never come back, and needs no memory.
        let drift = piece.leaps.iter().fold(Cell::default(), |sum, &leap| sum + leap);
        let returns = piece.leaps.iter().any(|leap| leap.dot(drift) <= 0);
        Walk::start(rules, piece, returns || rules.step_back || rules.needs_picker())
    }

    /// One that knows every cell that it has been on, even if it has no need to.
    pub(crate) fn remembering(rules: &WalkRules) -> Result<Walk> {
        Walk::start(rules, rules.moves()?, true)
    }

    fn start(rules: &WalkRules, piece: Moves, remembers: bool) -> Result<Walk> {
        let (board, label) = (rules.board(), rules.start - 1);
        let mut visits = Visits::new(rules.visits, remembers);
        visits.add(label, 0);
        let cell = board.cell(label);
        let sides = with_numbering!(board, board => Sides::new(board, &piece.leaps));
        let mut picker = rules.needs_picker().then(|| Box::new(Picker::new(rules, &piece)));
        let pick = |picker: &mut Box<Picker>| with_numbering!(board, it => picker.pick(it, &sides, &visits, LabelledCell { label, cell }));
        let picked = Ok(picker.as_mut().map_or(Ok(None), pick)?);
        Ok(Walk {
            rules: rules.clone(),
            board,
            piece,
            sides,
            visits,
            picker,
            picked,
            trail: Vec::new(),
            cell,
            label,
            highest: label,
            moves: 0,
            reservation: Reservation::default(),
        })
    }

    /// Makes up to `steps` more moves, and hands each to `sink`, until that fails. It reports progress if it takes long.
    ///
    /// # Errors
    /// If the walk outgrows the budget, or goes beyond the cells that its board numbers.
    ///
    /// ```
    /// use caracole::{Budget, rules::{WalkRule, WalkRules}, walk::Walk};
    /// let endless = WalkRules::new("knight".parse()?).with_rules([WalkRule::StepBack(true)])?;
    /// let outcome = Walk::new(&endless)?.advance(u64::MAX, &Budget::new(1 << 20), |_| Ok(()));
    /// assert!(outcome.unwrap_err().is_out_of_memory());
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn advance(&mut self, steps: u64, budget: &Budget, mut sink: impl FnMut(Step) -> Result<()>) -> Result<()> {
        // Only the caller's sink is compiled with the caller, so the walker's speed does not depend on its settings.
        self.advance_in_stages(steps, budget, Some(&mut |steps| steps.iter().copied().try_for_each(&mut sink)))
    }

    /// Like [`advance`](Self::advance), and a little faster, when only the outcome matters.
    pub fn skip(&mut self, steps: u64, budget: &Budget) -> Result<()> {
        self.advance_in_stages(steps, budget, None)
    }

    fn advance_in_stages(&mut self, steps: u64, budget: &Budget, mut sink: Option<BatchSink>) -> Result<()> {
        let goal = self.moves.saturating_add(steps);
        let mut made = Vec::new();
        let mut reported = self.moves;
        while self.moves < goal && !self.is_trapped() {
            if self.moves - reported >= BATCHES_PER_STAGE * self.batch() {
                reported = self.moves;
                budget.report(Unit::Moves, self.moves, goal)?;
            }
            budget.check()?;
            made.clear();
            let memory = budget.room_for(&self.reservation);
            let batch = (goal - self.moves).min(self.batch());
            let room = match sink {
                Some(_) => self.advance_in_batches(batch, memory, &mut |step| made.push(step))?,
                None => self.advance_in_batches(batch, memory, &mut |_| {})?,
            };
            let bytes = self.bytes();
            let can_grow = budget.record_growth(&mut self.reservation, bytes);
            if let Some(sink) = &mut sink {
                sink(&made)?;
            }
            let is_finished = self.moves == goal || self.is_trapped();
            if matches!(room, Memory::UsedUp) || !(can_grow || is_finished) {
                return Err(budget.exceeded("this walk", &format!("to go beyond {} moves", grouped(self.moves))));
            }
        }
        Ok(())
    }

    fn advance_in_batches(&mut self, steps: u64, memory: u64, sink: &mut impl FnMut(Step)) -> Result<Memory> {
        let mut left = steps;
        while left > 0 && !self.is_trapped() {
            let batch = left.min(self.batch()).min(self.moves_within_reach());
            if self.bytes() > memory {
                return Ok(Memory::UsedUp);
            } else if batch == 0 {
                let moves = grouped(self.moves);
                return Err(Error::failed(format!("after {moves} moves the piece is too far out to go on")));
            }
            self.visits.set_room(memory - self.bytes());
            if self.picker.is_some() {
                with_numbering!(self.board, board => self.run_picker(board, batch, sink))?;
            } else {
                with_numbering!(self.board, board => Cpu::best().run(#[inline(always)] || self.run(board, batch, sink)));
            }
            left -= batch;
        }
        Ok(Memory::Enough)
    }

    /// How many moves are sure to keep it, and the cells that it looks at, among those that the board numbers.
    fn moves_within_reach(&self) -> u64 {
        let farthest = self.board.farthest();
        if self.piece.is_rider() {
            return if self.cell.reach() > MAX_RIDER_REACH.min(farthest) { 0 } else { RIDER_BATCH };
        }
        let room = farthest.saturating_sub(self.cell.reach());
        (room / self.piece.reach().max(1)).saturating_sub(1)
    }

    fn batch(&self) -> u64 {
        if self.piece.is_rider() { RIDER_BATCH } else { BATCH }
    }

    /// What it holds, or may come to hold in the next batch.
    fn bytes(&self) -> u64 {
        let picker = self.picker.as_ref().map_or(0, |it| it.bytes());
        self.visits.bytes_after(BATCH) + 8 * self.trail.len() as u64 + picker + self.board.table_bytes()
    }

    #[inline(always)]
    fn run(&mut self, board: impl Numbering, steps: u64, sink: &mut impl FnMut(Step)) {
        // Locals stay in registers.
        let Walk { mut label, mut cell, mut highest, mut moves, .. } = *self;
        for _ in 0..steps {
            let open = self.choose(board, label, cell);
            if let Some(next) = open {
                if self.rules.step_back {
                    self.trail.push(label);
                }
                (label, cell, highest) = (next.0, next.1, highest.max(next.0));
                self.visits.add(label, moves);
            } else if let Some(previous) = self.trail.pop() {
                (label, cell) = (previous, self.board.cell(previous));
            } else {
                break;
            }
            moves += 1;
            sink(Step { label: label + 1, cell, back: open.is_none() });
        }
        (self.label, self.cell, self.highest, self.moves) = (label, cell, highest, moves);
    }

    fn run_picker(&mut self, board: impl Numbering, steps: u64, sink: &mut dyn FnMut(Step)) -> Result<()> {
        let picker = self.picker.as_mut().expect("these rules have a picker");
        for _ in 0..steps {
            let (from, picked) = (self.cell, self.picked.clone()?);
            if let Some(LabelledCell { label, cell }) = picked {
                self.trail.extend(self.rules.step_back.then_some(self.label));
                (self.label, self.cell, self.highest) = (label, cell, self.highest.max(label));
                self.visits.add(label, self.moves);
            } else if let Some(previous) = self.trail.pop() {
                (self.label, self.cell) = (previous, self.board.cell(previous));
            } else {
                break;
            }
            self.moves += 1;
            sink(Step { label: self.label + 1, cell: self.cell, back: picked.is_none() });
            picker.bans.record(from, self.cell, picked.is_none());
            self.picked =
                picker.pick(board, &self.sides, &self.visits, LabelledCell { label: self.label, cell: self.cell });
        }
        Ok(())
    }

    #[inline(always)]
    fn choose(&self, board: impl Numbering, label: u64, from: Cell) -> Option<(u64, Cell)> {
        let targets = self.piece.leaps.iter().map(|&leap| from + leap);
        if self.rules.keys.is_empty() {
            if let Some((leaps, ring)) = self.sides.from(board, from) {
                for leap in leaps {
                    if self.visits.is_open(leap.lands_on(label, ring)) {
                        return Some((leap.lands_on(label, ring), from + leap.step));
                    }
                }
                return None;
            }
            // Which leap wins is hard to predict, so take the least of keys that hold the label and the leap.
            let (mut lowest, mut all_near) = (u64::MAX, true);
            for (index, cell) in targets.clone().enumerate() {
                let Some(label) = board.label(cell) else { continue };
                let Some(open) = self.visits.is_open_near(label) else {
                    all_near = false;
                    break;
                };
                lowest = lowest.min(label << 16 | index as u64 | u64::from(!open) << 63);
            }
            if all_near {
                return (lowest >> 63 == 0)
                    .then(|| (lowest >> 16, from + self.piece.leaps[usize::from(lowest as u16)]));
            }
        }
        let open = targets.filter_map(|cell| Some((board.label(cell)?, cell)));
        let open = open.filter(|&(label, _)| self.visits.is_open(label));
        let Some(norm) = self.rules.nearest_by() else { return open.min_by_key(|&(label, _)| label) };
        let is_hex = self.board.is_hex();
        open.min_by_key(|&(label, cell)| (norm.of(cell, is_hex), Norm::Euclidean.of(cell, is_hex), label))
    }

    /// Whether the piece has no move.
    pub fn is_trapped(&self) -> bool {
        self.trail.is_empty()
            && match self.picker {
                Some(_) => matches!(self.picked, Ok(None)),
                None => with_numbering!(self.board, board => self.choose(board, self.label, self.cell)).is_none(),
            }
    }

    /// The moves made so far. The walk has one more square than moves.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The label that the piece stands on.
    pub fn label(&self) -> u64 {
        self.label + 1
    }

    /// The cell that the piece stands on.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The highest label visited.
    pub fn highest(&self) -> u64 {
        self.highest + 1
    }
}
