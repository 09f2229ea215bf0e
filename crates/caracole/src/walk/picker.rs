//! Chooses moves under any rules: keys, forbidden moves, riders and bounds. The classic walk has a faster way.

use super::bans::Bans;
use super::gauge::Gauge;
use super::sides::Sides;
use super::visits::Visits;
use crate::board::{Cell, LabelledCell, Numbering};
use crate::error::Result;
use crate::rules::{Key, Moves, Norm, Quantity, WalkRules};
use std::hint::select_unpredictable;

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
    /// Scratch, with room for every leap.
    candidates: Vec<LabelledCell>,
}

impl Picker {
    pub fn new(rules: &WalkRules, moves: &Moves) -> Picker {
        let mut gauges = Vec::new();
        for Key { quantity, is_reversed } in rules.keys.iter().copied() {
            let flip = if is_reversed { u64::MAX } else { 0 };
            gauges.push((Gauge::new(quantity, rules), flip));
            // These norms have many ties, which the Euclidean breaks.
            if matches!(quantity, Quantity::Norm(Norm::Taxicab | Norm::Sup)) {
                gauges.push((Gauge::new(Quantity::Norm(Norm::Euclidean), rules), flip));
            }
        }
        Picker {
            moves: moves.clone(),
            is_hex: rules.board().is_hex(),
            end: rules.board().cells().unwrap_or(u64::MAX),
            gauges,
            first_key: rules.first_key(),
            bans: Bans::new(rules, moves),
            candidates: vec![LabelledCell::default(); moves.leaps.len()],
        }
    }

    pub fn bytes(&self) -> u64 {
        let candidates = (self.candidates.capacity() * size_of::<LabelledCell>()) as u64;
        self.gauges.iter().map(|(gauge, _)| gauge.bytes()).sum::<u64>() + self.bans.bytes() + candidates
    }

    /// The best open cell that the piece may move to.
    #[inline(always)]
    pub fn pick(
        &mut self,
        board: impl Numbering,
        sides: &Sides,
        visits: &Visits,
        from: LabelledCell,
    ) -> Result<Option<LabelledCell>> {
        let mut count = if self.moves.is_rider() { self.find_rides(board, visits, from) } else { 0 };
        let Picker { moves, end, gauges, bans, candidates, .. } = self;
        let candidates = &mut candidates[..];
        // Whether a cell is open is hard to predict, so each is written, and only the open ones are counted.
        let is_open = |label: u64| usize::from((label < *end) & visits.is_open(label));
        match sides.from(board, from.cell) {
            Some((leaps, ring)) => {
                for leap in leaps {
                    let label = leap.lands_on(from.label, ring);
                    candidates[count] = LabelledCell { label, cell: from.cell + leap.step };
                    count += is_open(label);
                }
            }
            None => {
                for cell in moves.leaps.iter().map(|&leap| from.cell + leap) {
                    let Some(label) = board.label(cell) else { continue };
                    candidates[count] = LabelledCell { label, cell };
                    count += is_open(label);
                }
            }
        }
        if !bans.is_empty() && gauges.is_empty() {
            // A ban may be slow to test, and only the lowest move that it allows matters.
            candidates[..count].sort_unstable_by_key(|spot| spot.label);
            return Ok(candidates[..count].iter().copied().find(|&spot| bans.allows(from, spot, visits)));
        } else if !bans.is_empty() {
            let open = count;
            count = 0;
            for at in 0..open {
                candidates[count] = candidates[at];
                count += usize::from(bans.allows(from, candidates[at], visits));
            }
        }
        for (gauge, flip) in gauges {
            if count < 2 {
                break;
            }
            count = keep_least(
                &mut candidates[..count],
                #[inline(always)]
                |spot| Ok(gauge.at(spot, from.label, visits)? ^ *flip),
            )?;
        }
        Ok(candidates[..count].iter().copied().min_by_key(|spot| spot.label))
    }

    /// Starts the candidates with the open cells on the piece's lines, but for those that are too far out to win, and
    /// counts them.
    fn find_rides(&mut self, board: impl Numbering, visits: &Visits, from: LabelledCell) -> usize {
        self.candidates.clear();
        // Along a line, this falls and then rises. It is 0 throughout if the first key gives no such bound.
        let distance = |cell: Cell| match self.first_key {
            Key { quantity: Quantity::Label, is_reversed: false } => board.ring_at(cell).unwrap_or(0),
            Key { quantity: Quantity::Norm(norm), is_reversed: false } => norm.of(cell, self.is_hex),
            _ => 0,
        };
        let mut least = u64::MAX;
        for &ride in &self.moves.rides {
            let mut cell = from.cell + ride;
            let mut before = distance(from.cell);
            while let Some(label) = board.label(cell).filter(|&label| label < self.end) {
                let here = distance(cell);
                let spot = LabelledCell { label, cell };
                if here > least && here > before {
                    break;
                } else if here <= least && visits.is_open(label) && self.bans.allows(from, spot, visits) {
                    if here < least {
                        self.candidates.clear();
                    }
                    self.candidates.push(spot);
                    least = here;
                }
                cell = cell + ride;
                before = here;
            }
        }
        let count = self.candidates.len();
        self.candidates.resize(count + self.moves.leaps.len(), LabelledCell::default());
        count
    }
}

/// Moves the spots with the least value to the front, and counts them.
#[inline(always)]
fn keep_least(spots: &mut [LabelledCell], mut value_of: impl FnMut(LabelledCell) -> Result<u64>) -> Result<usize> {
    let mut least = u64::MAX;
    let mut kept = 0;
    for at in 0..spots.len() {
        let spot = spots[at];
        let value = value_of(spot)?;
        kept = select_unpredictable(value < least, 0, kept);
        spots[kept] = spot;
        kept += usize::from(value <= least);
        least = least.min(value);
    }
    Ok(kept)
}
