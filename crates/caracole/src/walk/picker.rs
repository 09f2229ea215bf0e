//! Chooses moves under any rules: keys, forbidden moves, riders and bounds. The classic walk has a faster way.

use super::bans::Bans;
use super::gauge::{Gauge, Spot};
use super::sides::Sides;
use super::visits::Visits;
use crate::board::{Cell, Numbering};
use crate::error::Result;
use crate::rules::{Key, Moves, Norm, Quantity, WalkRules};

#[derive(Debug)]
pub struct Picker {
    moves: Moves,
    is_hex: bool,
    /// The first label that is off the board.
    end: u64,
    /// Each key, with the bits to flip in its values so that the least wins.
    gauges: Vec<(Gauge, u64)>,
    first_key: Key,
    pub bans: Bans,
    candidates: Vec<Spot>,
}

impl Picker {
    pub fn new(rules: &WalkRules, moves: &Moves) -> Picker {
        let gauges = rules.keys().into_iter().flat_map(|Key { quantity, is_reversed }| {
            let has_ties = matches!(quantity, Quantity::Norm(Norm::Taxicab | Norm::Sup));
            let quantities = [quantity].into_iter().chain(has_ties.then_some(Quantity::Norm(Norm::Euclidean)));
            let flip = if is_reversed { u64::MAX } else { 0 };
            quantities.map(move |quantity| (Gauge::new(quantity, rules, rules.first_label()), flip))
        });
        Picker {
            moves: moves.clone(),
            is_hex: rules.arena().is_hex(),
            end: rules.arena().cells().unwrap_or(u64::MAX),
            gauges: gauges.collect(),
            first_key: rules.first_key(),
            bans: Bans::new(rules, moves),
            candidates: Vec::new(),
        }
    }

    pub fn bytes(&self) -> u64 {
        let candidates = (self.candidates.capacity() * size_of::<Spot>()) as u64;
        self.gauges.iter().map(|(gauge, _)| gauge.bytes()).sum::<u64>() + self.bans.bytes() + candidates
    }

    /// The best open cell that the piece may move to.
    #[inline(always)]
    pub fn pick(&mut self, board: impl Numbering, sides: &Sides, visits: &Visits, from: Spot) -> Result<Option<Spot>> {
        self.candidates.clear();
        if self.moves.is_rider() {
            self.find_rides(board, visits, from.cell);
        }
        let Picker { moves, end, gauges, bans, candidates, .. } = self;
        // Whether a cell is open is hard to predict, so each is written, and only the open ones are counted.
        let mut count = candidates.len();
        candidates.resize(count + moves.leaps.len(), Spot::default());
        let mut offer = |label: u64, cell: Cell| {
            candidates[count] = Spot { label, cell };
            count += usize::from((label < *end) & visits.is_open(label));
        };
        match sides.from(board, from.cell) {
            Some((leaps, ring)) => {
                leaps.iter().for_each(|it| offer(it.lands_on(from.label, ring), from.cell + it.step))
            }
            None => {
                for cell in moves.leaps.iter().map(|&leap| from.cell + leap) {
                    board.label(cell).inspect(|&label| offer(label, cell));
                }
            }
        }
        candidates.truncate(count);
        if !bans.is_empty() {
            candidates.retain(|spot| bans.allows(from.cell, spot.cell, visits));
        }
        for (gauge, flip) in gauges {
            if candidates.len() < 2 {
                break;
            }
            let (mut least, mut kept) = (u64::MAX, 0);
            for at in 0..candidates.len() {
                let value = gauge.at(candidates[at], from.label, visits)? ^ *flip;
                kept = if value < least { 0 } else { kept };
                candidates[kept] = candidates[at];
                kept += usize::from(value <= least);
                least = least.min(value);
            }
            candidates.truncate(kept);
        }
        Ok(candidates.iter().copied().min_by_key(|spot| spot.label))
    }

    /// Adds the open cells on the piece's lines, but for those that are too far out to win.
    fn find_rides(&mut self, board: impl Numbering, visits: &Visits, from: Cell) {
        // Along a line, this falls and then rises. It is 0 throughout if the first key gives no such bound.
        let distance = |cell: Cell| match self.first_key {
            Key { quantity: Quantity::Label, is_reversed: false } => board.shell_of(cell).unwrap_or(0),
            Key { quantity: Quantity::Norm(norm), is_reversed: false } => norm.of(cell, self.is_hex),
            _ => 0,
        };
        let mut least = u64::MAX;
        for &ride in &self.moves.rides {
            let (mut cell, mut before) = (from + ride, distance(from));
            while let Some(label) = board.label(cell).filter(|&label| label < self.end) {
                let here = distance(cell);
                if here > least && here > before {
                    break;
                } else if here <= least && visits.is_open(label) && self.bans.allows(from, cell, visits) {
                    if here < least {
                        self.candidates.clear();
                    }
                    self.candidates.push(Spot { label, cell });
                    least = here;
                }
                (cell, before) = (cell + ride, here);
            }
        }
    }
}
