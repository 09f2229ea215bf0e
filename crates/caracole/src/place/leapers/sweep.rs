//! Plans the rest of their legs for armies that run the same way, a window of slots at a time.
//!
//! It goes by place and not by time, with each army on its own clock. An open cell that is in no contest is simply
//! taken. At a fold it plays the block once, and [skips](super::crossing) the copies that must go the same way.

use super::army::{Clock, Mark, ROUND};
use super::cluster::Cluster;
use super::contest::Referee;
use super::crossing::{copies_alike, open_fold};
use super::field::Field;
use super::layout::Fold;
use crate::bits::{self, LANES, members as each};
use crate::cpu::Cpu;
use std::ops::Range;

/// The rows of a few armies stay in the first-level cache.
const WIDEST_WINDOW: usize = 768;
/// A row starts with this many words of zeros, so that a shift can read from before the window.
const LEAD: usize = 1;
/// About the fewest moves that an army makes in a word, for guessing how far it gets by some time.
const MOVES_PER_SLOT: u64 = 16;

/// Why a window ended early.
enum Obstacle {
    /// The lines differ in layout.
    Layout,
    /// What is open does not repeat beyond this end of a fold.
    Unguarded(i64),
    /// Only this many copies of the fold go like the first.
    Fold(Fold, u64),
}

#[derive(Clone, Debug)]
pub struct Sweeper {
    cpu: Cpu,
    pub cluster: Cluster,
    pub referee: Referee,
    /// The longest shift among the armies being swept.
    range: usize,
    /// For each word of the rows, the cells that can close, or be closed by, an open cell at or after them.
    contested: Vec<u64>,
    /// For each army, what the last window left of this one's first word.
    carried: Vec<u64>,
    /// Scratch for the cells that any army of a leg wants.
    wanted: Vec<u64>,
    /// Columns that were jumped over in contests.
    pub skipped: u64,
}

/// The slots that are loaded into the rows.
#[derive(Clone, Copy)]
struct Window {
    armies: u32,
    first: usize,
    end: usize,
}

impl Window {
    /// The word of a row that holds a slot.
    #[inline(always)]
    fn word(self, slot: usize) -> usize {
        slot + LEAD - self.first
    }
}

impl Sweeper {
    pub fn new(cpu: Cpu, armies: usize) -> Sweeper {
        Sweeper {
            cpu,
            cluster: Cluster::new(armies),
            referee: Referee::new(cpu),
            range: 0,
            contested: Vec::new(),
            carried: vec![0; armies],
            wanted: Vec::new(),
            skipped: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.referee.bytes() + self.cluster.members.iter().map(|member| 8 * member.row.capacity() as u64).sum::<u64>()
    }

    /// Plans for some of the armies that were last gathered, and returns those whose plans reach the ends of their
    /// legs. Any other stops once its clock has passed `horizon`, and then all the plans hold only until that clock.
    #[inline(always)]
    pub fn plan(&mut self, field: &mut Field, armies: u32, horizon: Clock) -> u32 {
        if armies.is_power_of_two() && self.cluster.links_between(armies, armies).next().is_none() {
            take_all_open_cells(field, armies.trailing_zeros() as usize);
            return armies;
        }
        self.cpu.run(
            #[inline(always)]
            || self.plan_together(field, armies, horizon),
        )
    }

    #[inline(always)]
    fn plan_together(&mut self, field: &mut Field, mut armies: u32, horizon: Clock) -> u32 {
        let (mut column, mut last_column) = (i64::MIN, i64::MIN);
        for army in each(armies) {
            let state = &mut field.armies[army];
            state.front = state.start;
            last_column = last_column.max((field.lines[state.leg].places.end - 1) >> 6);
        }
        self.range = self.cluster.range(armies);
        // Each time that a fold fails at once, twice as much of it is opened.
        let (mut opened, mut narrowest) = (0..0, 2);
        while armies != 0 {
            let first_start = each(armies).map(|army| field.armies[army].start.place >> 6).fold(i64::MAX, i64::min);
            if first_start > column {
                column = first_start;
                each(armies).for_each(|army| self.carried[army] = !0);
            }
            let begun = bits::select(armies, |army| field.armies[army].start.place >> 6 <= column);
            let earliest = each(begun).map(|army| field.armies[army].front.clock).fold(Clock::MAX, Clock::min);
            let width =
                (horizon.saturating_sub(earliest) / ROUND / MOVES_PER_SLOT + narrowest).min(WIDEST_WINDOW as u64);
            narrowest = (4 * narrowest).min(WIDEST_WINDOW as u64);
            let obstacle = self.play_window(field, armies, &mut column, last_column + 1, width as usize);
            if column > last_column {
                break;
            }
            let leg = field.armies[armies.trailing_zeros() as usize].leg;
            match obstacle {
                None => armies &= !stop_plans(field, armies, horizon),
                Some(Obstacle::Layout) => field.refold(leg),
                Some(Obstacle::Unguarded(column)) => field.unfold_around(leg, column),
                Some(Obstacle::Fold(fold, good_copies)) => {
                    opened = open_fold(field, armies, &fold, good_copies, opened)
                }
            }
        }
        armies
    }

    /// Plays about `width` slots from `column`, which it moves on, and adds them to the plans.
    #[inline(always)]
    fn play_window(
        &mut self,
        field: &mut Field,
        armies: u32,
        column: &mut i64,
        end: i64,
        width: usize,
    ) -> Option<Obstacle> {
        let (line, guard) = (field.line_of(armies.trailing_zeros() as usize), field.geometry.guard);
        if each(armies).any(|army| field.line_of(army).edition != line.edition) {
            return Some(Obstacle::Layout);
        }
        let (first, last) = (line.layout.slot(*column), line.layout.slot(end));
        let mut window = Window { armies, first, end: last.min(first + width) };
        let folds = line.layout.folds_within(first..window.end + guard);
        folds.last().inspect(|fold| window.end = window.end.max(fold.block().end + guard));
        for army in each(armies) {
            let line = field.line_of(army);
            let (vacant, closed) = (&line.vacant[..], &line.closed[army][..]);
            if let Some(end) =
                folds.iter().find_map(|fold| fold.unguarded_end(guard, |slot| vacant[slot] & !closed[slot]))
            {
                return Some(Obstacle::Unguarded(end));
            }
        }
        self.load(field, window);

        let (mut obstacle, mut done) = (None, first);
        for fold in folds {
            self.settle(armies, window.word(done)..window.word(fold.slot));
            if let Err(good_copies) = self.cross(field, window, fold) {
                (obstacle, window.end) = (Some(Obstacle::Fold(fold.clone(), good_copies)), fold.slot - guard);
                break;
            }
            done = fold.block().end;
        }
        if obstacle.is_none() {
            self.settle(armies, window.word(done)..window.word(window.end));
        }
        *column = if window.end == last { end } else { line.layout.column(window.end) };
        self.store(field, window, *column);
        obstacle
    }

    /// Fills the rows with open cells, and finds those that are contested.
    #[inline(always)]
    fn load(&mut self, field: &Field, window: Window) {
        let len = (window.end - window.first + field.geometry.guard + 1).next_multiple_of(LANES);
        let slots = window.first..window.first + len;
        let mut present = 0;
        for army in each(window.armies) {
            let (line, member) = (field.line_of(army), &mut self.cluster.members[army]);
            let row = &mut bits::scratch(&mut member.row, LEAD + len + 2 * LANES)[LEAD..LEAD + len];
            bits::and_not(row, &line.vacant[slots.clone()], &line.closed[army][slots.clone()]);
            row[0] &= self.carried[army];
            let start = line.bit(field.armies[army].start.place);
            bits::clear_below(row, start.saturating_sub(64 * window.first));
            present |= u32::from(bits::next::<true>(row, 0) < 64 * len) << army;
            (member.position, member.clock) = (64 * LEAD, field.armies[army].front.clock);
        }

        let len = (window.end - window.first).next_multiple_of(LANES);
        let contested = &mut bits::scratch(&mut self.contested, LEAD + len)[LEAD..];
        contested.fill(0);
        let row = |army: usize| &self.cluster.members[army].row[LEAD..];
        let mut waiting = present;
        while let Some(first) = each(waiting).next() {
            let rivals = self.cluster.members[first].rivals & present;
            waiting &= !rivals;
            let mut wanted = row(first);
            let mut others = each(rivals).skip(1).peekable();
            if rivals.count_ones() > 2 {
                bits::scratch(&mut self.wanted, len).copy_from_slice(&wanted[..len]);
            }
            while let Some(other) = others.next() {
                bits::or_meeting(contested, wanted, row(other), 0);
                if others.peek().is_some() {
                    bits::combine(&mut self.wanted[..len], row(other), |wanted, open| wanted | open);
                    wanted = &self.wanted;
                }
            }
        }
        let links = &self.cluster.links;
        for link in self.cluster.links_between(present, present) {
            // Armies that attack each other alike have each contact twice.
            let is_repeated = || links.iter().any(|it| (it.from, it.to, it.shift) == (link.to, link.from, -link.shift));
            match link.shift {
                0.. => bits::or_meeting(contested, row(link.from), row(link.to), link.shift as u32),
                _ if links.len() <= 64 && is_repeated() => {}
                _ => bits::or_meeting(contested, row(link.to), row(link.from), link.shift.unsigned_abs()),
            }
        }
    }

    /// Settles every contest that starts in some words.
    #[inline(always)]
    fn settle(&mut self, armies: u32, words: Range<usize>) {
        let (mut word, range) = (words.start, self.range);
        while let Some(quiet) = self.contested[word..words.end].iter().position(|&cells| cells != 0) {
            let start = word + quiet;
            word = start + self.contested[start..words.end].iter().take_while(|&&cells| cells != 0).count();
            let first_cell = 64 * start + self.contested[start].trailing_zeros() as usize;
            let end_cell = 64 * word - self.contested[word - 1].leading_zeros() as usize;
            self.referee.settle(&mut self.cluster, armies, first_cell..end_cell + range);
        }
    }

    /// Plays a fold's block, and moves the clocks past its other copies. If only some go like the first, that is the error.
    #[inline(always)]
    fn cross(&mut self, field: &Field, window: Window, fold: &Fold) -> Result<(), u64> {
        let block = window.word(fold.slot)..window.word(fold.block().end);
        if self.contested[block.start - 1..block.end].iter().any(|&cells| cells != 0) {
            self.settle(window.armies, block.clone());
            let good_copies = copies_alike(&mut self.cluster, field, window.armies, self.range, fold, block.clone());
            if good_copies < fold.copies {
                return Err(good_copies);
            }
            self.skipped += (fold.copies - 1) * fold.period as u64;
        }
        for army in each(window.armies) {
            let member = &mut self.cluster.members[army];
            member.clock += ROUND * (fold.copies - 1) * bits::count_words(&member.row[block.clone()]);
        }
        Ok(())
    }

    /// Adds the rows to the plans, which then reach `column`.
    #[inline(always)]
    fn store(&mut self, field: &mut Field, window: Window, column: i64) {
        for army in each(window.armies) {
            let (state, member) = (&mut field.armies[army], &mut self.cluster.members[army]);
            member.seek(64 * window.word(window.end));
            self.carried[army] = member.row[window.word(window.end)];
            let line = &mut field.lines[state.leg];
            state.front = Mark { place: (64 * column).clamp(state.start.place, line.places.end), clock: member.clock };
            let start = line.bit(state.start.place);
            let (pieces, from) = (line.pieces_mut(army), window.first.max(start / 64));
            if from < window.end {
                let committed = if from == start / 64 { pieces[from] & !bits::mask_from(start) } else { 0 };
                pieces[from..window.end].copy_from_slice(&member.row[window.word(from)..window.word(window.end)]);
                pieces[from] |= committed;
            }
        }
        let passes = u64::from(window.armies.count_ones()) * 2 + self.cluster.links.len() as u64 / 2;
        field.work += passes * (24 + (window.end - window.first) as u64 / 2) + self.referee.take_work();
    }
}

/// Ends the plans that have passed the horizon, and returns their armies.
#[inline(always)]
fn stop_plans(field: &mut Field, armies: u32, horizon: Clock) -> u32 {
    let stopped = bits::select(armies, |army| field.armies[army].front.clock > horizon);
    for army in each(stopped) {
        let (leg, front) = (field.armies[army].leg, field.armies[army].front);
        let bit = field.lines[leg].bit(front.place);
        bits::clear_from(field.lines[leg].pieces_mut(army), bit);
    }
    stopped
}

/// Plans for an army that nobody can touch, itself included.
#[inline(always)]
fn take_all_open_cells(field: &mut Field, army: usize) {
    let state = &mut field.armies[army];
    let line = &mut field.lines[state.leg];
    let start = line.bit(state.start.place);
    let slots = start / 64..start / 64 + (line.bits.end / 64 + 1 - start / 64).next_multiple_of(LANES);
    let committed = line.pieces_mut(army)[slots.start] & !bits::mask_from(start);
    let pieces = &mut line.pieces[army];
    bits::and_not(&mut pieces[slots.clone()], &line.vacant[slots.clone()], &line.closed[army][slots.clone()]);
    pieces[slots.start] &= bits::mask_from(start);
    let mut moves = bits::count_words(&pieces[slots.clone()]);
    for fold in line.layout.folds_within(slots.clone()) {
        moves += (fold.copies - 1) * bits::count_words(&pieces[fold.block()]);
    }
    pieces[slots.start] |= committed;
    state.front = Mark { place: line.places.end, clock: state.start.clock + ROUND * moves };
    field.work += 32 + slots.len() as u64;
}
