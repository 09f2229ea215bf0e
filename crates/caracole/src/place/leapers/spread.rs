//! Closes the cells that new pieces stand on or attack.
//!
//! Away from a leg's ends, a leap takes the whole leg onto part of another, so it is one shift of the labels, after
//! mirroring them if the other leg runs the opposite way. Pieces near the ends are spread one at a time.

use super::army::Army;
use crate::bits::{self, LANES, LabelBits};
use crate::board::{Board, Cell, Leg, Numbering, with_numbering};
use crate::rules::MAX_REACH;
use std::ops::Range;

/// Zero words on each side of the pieces being spread, so that shifted reads need no masks.
const PADDING: usize = 2 * LANES + 4;
/// Shifts at most this far apart land on the same leg, and are applied together.
const SAME_LEG: i64 = 2 * MAX_REACH as i64;

/// In place of a label, so that a list of targets has a known length and is filled without checks.
const OFF_BOARD: u64 = u64::MAX;

/// How an army's leaps map one leg.
#[derive(Clone, Debug, Default)]
struct Plan {
    leg: Leg,
    /// The labels on which every leap is a shift.
    middle: Range<u64>,
    /// In increasing order. A label goes to `label + shift`.
    forward: Vec<i64>,
    /// In increasing order. A label goes to `shift - label`.
    mirrored: Vec<i64>,
}

impl Plan {
    fn make(&mut self, board: impl Numbering, leaps: &[Cell], leg: Leg) {
        (self.leg, self.middle) = (leg, leg.labels());
        self.forward.clear();
        self.mirrored.clear();
        let centre = leg.start + leg.len / 2;
        for &leap in leaps {
            let cell = leg.cell(centre) + leap;
            let hit =
                board.shell_of(cell).zip(board.label(cell)).map(|(shell, label)| (board.leg(shell, label), label));
            let (behind, ahead) = match hit {
                Some((target, label)) if target.step == leg.step => {
                    self.forward.push(label as i64 - centre as i64);
                    (label - target.start, target.end() - label)
                }
                Some((target, label)) if target.step == -leg.step => {
                    self.mirrored.push((label + centre) as i64);
                    (target.end() - 1 - label, label + 1 - target.start)
                }
                _ => (0, 0),
            };
            self.middle = self.middle.start.max(centre.saturating_sub(behind))..self.middle.end.min(centre + ahead);
        }
        self.forward.sort_unstable();
        self.mirrored.sort_unstable();
    }
}

#[derive(Clone, Debug)]
pub struct Spreader {
    board: Board,
    plans: Vec<Plan>,
    /// The pieces being spread, and nothing else.
    source: Vec<u64>,
    merged: Vec<u64>,
    /// The labels that the pieces near a leg's end attack.
    targets: Vec<u64>,
}

impl Spreader {
    pub fn new(board: Board, armies: usize) -> Spreader {
        Spreader {
            board,
            plans: vec![Plan::default(); armies],
            source: Vec::new(),
            merged: Vec::new(),
            targets: Vec::new(),
        }
    }

    pub fn spread_one(&self, armies: &mut [Army], attacker: usize, label: u64, cell: Cell) {
        close_one(armies, u32::MAX >> (32 - armies.len()), label);
        with_numbering!(self.board, board => attack_from(board, armies, attacker, cell));
    }

    /// Spreads `attacker`'s pieces on `labels`, which lie on `leg`.
    #[inline(always)]
    pub fn spread(&mut self, armies: &mut [Army], attacker: usize, pieces: &LabelBits, leg: Leg, labels: Range<u64>) {
        if labels.is_empty() {
            return;
        }
        for (index, Army { cursor, closed, .. }) in armies.iter_mut().enumerate() {
            if index != attacker && *cursor < labels.end {
                closed.cover(labels.end);
                let from = labels.start.max(*cursor);
                let at = closed.index(from);
                bits::or_run(&mut closed.words, at, &pieces.words, pieces.indices(from..labels.end));
            }
        }
        let (victims, plan) = (armies[attacker].victims, &mut self.plans[attacker]);
        if victims == 0 {
            return;
        } else if plan.leg != leg {
            with_numbering!(self.board, board => plan.make(board, &armies[attacker].leaps, leg));
        }
        let within = |label: u64| label.clamp(labels.start, labels.end);
        let middle = within(plan.middle.start)..within(plan.middle.end);
        for end in [labels.start..middle.start, middle.end..labels.end] {
            if !end.is_empty() {
                let cells = bits::ones(&pieces.words, pieces.indices(end)).map(|index| leg.cell(pieces.label(index)));
                let leaps = &armies[attacker].leaps;
                with_numbering!(self.board, board => list_targets(board, cells, leaps, &mut self.targets));
                close_each(armies, victims, &self.targets);
            }
        }
        if middle.is_empty() {
            return;
        }

        let words = &pieces.words[pieces.index(middle.start) / 64..pieces.index(middle.end).div_ceil(64)];
        self.source.resize(PADDING, 0);
        self.source.extend_from_slice(words);
        self.source.extend_from_slice(&[0; PADDING]);
        self.source[PADDING] &= bits::mask_from(middle.start as usize);
        self.source[PADDING + words.len() - 1] &= bits::mask_to(middle.end as usize);
        let (first, last) = (middle.start as i64, middle.end as i64 - 1);
        let origin = first / 64 * 64 - 64 * PADDING as i64;
        for shifts in plan.forward.chunk_by(|a, b| b - a <= SAME_LEG) {
            close(armies, victims, Run { words: &self.source, origin, first, last }, shifts, &mut self.merged);
        }
        if !plan.mirrored.is_empty() {
            self.source.reverse();
            self.source.iter_mut().for_each(|word| *word = word.reverse_bits());
            let origin = 1 - origin - 64 * self.source.len() as i64;
            for shifts in plan.mirrored.chunk_by(|a, b| b - a <= SAME_LEG) {
                let run = Run { words: &self.source, origin, first: -last, last: -first };
                close(armies, victims, run, shifts, &mut self.merged);
            }
        }
    }
}

/// Padded bits whose bit 0 stands for the number `origin`. The ones lie from `first` to `last`.
#[derive(Clone, Copy)]
struct Run<'a> {
    words: &'a [u64],
    origin: i64,
    first: i64,
    last: i64,
}

/// Closes `number + shift`, for each number in the run and each shift.
#[inline(always)]
fn close(armies: &mut [Army], victims: u32, run: Run, shifts: &[i64], merged: &mut Vec<u64>) {
    let (start, end) = ((run.first + shifts[0]) as u64, (run.last + shifts[shifts.len() - 1]) as u64 + 1);
    let victims = bits::select(victims, |victim| armies[victim].cursor < end);
    if victims.count_ones() == 1 {
        let Army { cursor, closed, .. } = &mut armies[victims.trailing_zeros() as usize];
        closed.cover(end);
        let from = closed.index(start.max(*cursor)) / 64;
        let label = closed.label(64 * from);
        or_shifts(&mut closed.words[from..], label, run, shifts);
    } else if victims != 0 {
        // Shift once for all of them.
        let base = start / 64 * 64;
        merged.clear();
        merged.resize((end - base) as usize / 64 + 1 + LANES, 0);
        or_shifts(merged, base, run, shifts);
        for victim in bits::members(victims) {
            let Army { cursor, closed, .. } = &mut armies[victim];
            closed.cover(end);
            let from = start.max(*cursor);
            let (at, source) = (closed.index(from) / 64, &merged[(from - base) as usize / 64..]);
            bits::or_blocks(&mut closed.words[at..], source);
        }
    }
}

/// ORs the shifted run into words that start at `label`, two shifts to a pass.
#[inline(always)]
fn or_shifts(target: &mut [u64], label: u64, run: Run, shifts: &[i64]) {
    for pair in shifts.chunks(2) {
        let (low, high) = (pair[0], pair[pair.len() - 1]);
        let skip = (run.first + low - label as i64).max(0) / 64;
        let from = label as i64 + 64 * skip;
        if from <= run.last + high {
            let words = (run.last + high - from) as usize / 64 + 1;
            let offsets = [low, high].map(|shift| (from - shift - run.origin) as usize);
            bits::or_two_reads(&mut target[skip as usize..][..words.next_multiple_of(LANES)], run.words, offsets);
        }
    }
}

/// Replaces `targets` with the labels that pieces on these cells attack.
#[inline(never)]
fn list_targets(board: impl Numbering, cells: impl Iterator<Item = Cell>, leaps: &[Cell], targets: &mut Vec<u64>) {
    targets.clear();
    cells.for_each(|cell| targets.extend(leaps.iter().map(|&leap| board.label(cell + leap).unwrap_or(OFF_BOARD))));
}

#[inline(always)]
fn close_each(armies: &mut [Army], victims: u32, targets: &[u64]) {
    for victim in bits::members(victims) {
        let Army { cursor, closed, .. } = &mut armies[victim];
        for &label in targets {
            if (*cursor..OFF_BOARD).contains(&label) {
                closed.set(label);
            }
        }
    }
}

fn attack_from(board: impl Numbering, armies: &mut [Army], attacker: usize, cell: Cell) {
    for leap in 0..armies[attacker].leaps.len() {
        if let Some(target) = board.label(cell + armies[attacker].leaps[leap]) {
            close_one(armies, armies[attacker].victims, target);
        }
    }
}

#[inline(always)]
fn close_one(armies: &mut [Army], victims: u32, label: u64) {
    for victim in bits::members(victims) {
        if label >= armies[victim].cursor {
            armies[victim].closed.set(label);
        }
    }
}
