//! The small board on which a rule is worked out: the rings of a rim that can attack the next, and a few new ones.
//!
//! Its cells are those in view, numbered along the spiral. Ring 0 is the first new ring. A fold runs straight across
//! all the rings, and an army's clock jumps there by its hidden pieces.
//!
//! ```text
//!                   |<------------- the crossing's cells ------------->|
//!   ... in view ... |  first block  |  reach  ||  reach  |  last block  | ... in view ...
//!                                       hidden blocks
//! ```

use super::rim::{Margins, Rim};
use super::rule::Counters;
use crate::board::Cell;
use crate::rules::{MAX_ARMIES, Rotation};
use crate::stage::legs;
use std::collections::BTreeMap;
use std::ops::Range;

/// The time between an army's moves. A time is `ROUND * rank + army`, with ranks counted from the first army's.
pub const ROUND: i64 = MAX_ARMIES as i64;

/// Where a piece may stand that keeps an army out of a cell.
#[derive(Debug)]
pub struct Attacks {
    pub armies: usize,
    pub reach: usize,
    /// From the cell, which is itself the first.
    offsets: Vec<Cell>,
    /// For each army, the number of each offset from which it can be kept out. Bit k is set if the letter k does so.
    blockers: Vec<Vec<(usize, u64)>>,
}

impl Attacks {
    pub fn new(rules: &Rotation) -> Attacks {
        let armies = rules.seats.len();
        let mut by_offset: BTreeMap<(i64, i64), Vec<u64>> = BTreeMap::new();
        for (attacker, seat) in rules.seats.iter().enumerate().filter(|(_, seat)| seat.victims != 0) {
            for leap in &seat.moves.leaps {
                let blockers = by_offset.entry((-leap.x, -leap.y)).or_insert_with(|| vec![0; armies]);
                for victim in (0..armies).filter(|&victim| seat.keeps_out(victim)) {
                    blockers[victim] |= 2 << attacker;
                }
            }
        }
        let offsets = [(0, 0)].iter().chain(by_offset.keys()).map(|&(x, y)| Cell::new(x, y)).collect();
        let of_army = |army: usize| {
            let letters = [!1].into_iter().chain(by_offset.values().map(|it| it[army]));
            letters.enumerate().filter(|&(_, letters)| letters != 0).collect()
        };
        Attacks { armies, reach: rules.reach() as usize, offsets, blockers: (0..armies).map(of_army).collect() }
    }

    /// A piece that is missing this many new rings out cannot change the first. Each army that it misleads is at most
    /// a leap further in than the last, and none is misled further in than it first was.
    pub fn safe_rings(&self) -> usize {
        (self.armies - 1) * self.reach + 1
    }

    pub fn neighbours(&self) -> usize {
        self.offsets.len()
    }
}

/// A fold, on one ring.
#[derive(Clone, Debug)]
pub struct Crossing {
    /// They are the first and the last of a long stretch that is taken to repeat.
    pub cells: Range<usize>,
    pub block: usize,
    /// The blocks that are hidden in the middle of those.
    pub hidden: i64,
}

impl Crossing {
    pub fn middle(&self) -> usize {
        (self.cells.start + self.cells.end) / 2
    }
}

pub struct Window<'a> {
    pub attacks: &'a Attacks,
    /// The new rings.
    pub rings: usize,
    /// The first cell of each leg, from ring `-reach` on, and last the number of cells.
    leg_starts: Vec<usize>,
    first_new: usize,
    /// In order.
    pub crossings: Vec<Crossing>,
    /// Each cell's letter. One more stands for every cell beyond the window, and stays empty.
    pub letters: Vec<u8>,
    /// When each piece is placed.
    pub times: Vec<i64>,
    /// For each cell of the new rings, the cell at each offset.
    neighbours: Vec<u32>,
}

impl<'a> Window<'a> {
    /// With no piece on its new rings.
    pub fn new(attacks: &'a Attacks, rim: &Rim, counters: &Counters, rings: usize) -> Window<'a> {
        let reach = attacks.reach;
        let mut letters = Vec::new();
        let mut leg_starts = Vec::new();
        let mut crossings = Vec::new();
        for row in 0..reach + rings {
            let mut hidden = counters.hidden.iter();
            for side in 0..4 {
                let start = letters.len();
                leg_starts.push(start);
                match reach.checked_sub(row + 1) {
                    Some(age) => letters.extend(rim.leg(side, age)),
                    None => letters.resize(start + rim.width(side) + 2 * (row + 1 - reach), 0),
                }
                for (fold, &hidden) in rim.sides[side].folds.iter().zip(&mut hidden) {
                    let middle = start + fold.at + row + 1 - reach;
                    let guard = Margins::guard(rim.margins, fold.block);
                    crossings.push(Crossing { cells: middle - guard..middle + guard, block: fold.block, hidden });
                }
            }
        }
        leg_starts.push(letters.len());
        letters.push(0);
        let times = vec![0; letters.len()];
        let mut window = Window {
            attacks,
            rings,
            first_new: leg_starts[4 * reach],
            leg_starts,
            crossings,
            letters,
            times,
            neighbours: Vec::new(),
        };
        window.find_neighbours();
        window.time_the_past(counters);
        window
    }

    /// The first cell of a new ring. The ring after the last starts at the window's end.
    pub fn ring_start(&self, ring: usize) -> usize {
        self.leg_starts[4 * (self.attacks.reach + ring)]
    }

    pub fn end(&self) -> usize {
        self.ring_start(self.rings)
    }

    /// The cells of a leg of ring 0.
    pub fn new_leg(&self, side: usize) -> Range<usize> {
        let leg = 4 * self.attacks.reach + side;
        self.leg_starts[leg]..self.leg_starts[leg + 1]
    }

    /// The letters of every new leg.
    pub fn new_legs(&self) -> Vec<Vec<u8>> {
        let bounds = self.leg_starts[4 * self.attacks.reach..].windows(2);
        bounds.map(|leg| self.letters[leg[0]..leg[1]].to_vec()).collect()
    }

    /// The crossings before a cell, which is the number of its zone.
    pub fn zone(&self, cell: usize) -> usize {
        self.crossings.partition_point(|crossing| crossing.middle() <= cell)
    }

    /// An army's pieces in a block of a crossing.
    pub fn pieces_per_block(&self, army: usize, crossing: &Crossing) -> i64 {
        let block = &self.letters[crossing.cells.start..][..crossing.block];
        block.iter().filter(|&&letter| usize::from(letter) == army + 1).count() as i64
    }

    /// The pieces that would keep an army out of a new cell if they came first: the number of each one's offset, and
    /// its cell.
    #[inline(always)]
    pub fn rivals(&self, army: usize, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        let neighbours = self.neighbours_of(cell);
        self.attacks.blockers[army].iter().filter_map(move |&(offset, letters)| {
            let cell = neighbours[offset] as usize;
            (letters >> self.letters[cell] & 1 == 1).then_some((offset, cell))
        })
    }

    #[inline(always)]
    pub fn neighbours_of(&self, cell: usize) -> &[u32] {
        let count = self.attacks.neighbours();
        &self.neighbours[(cell - self.first_new) * count..][..count]
    }

    fn find_neighbours(&mut self) {
        let Attacks { reach, ref offsets, .. } = *self.attacks;
        let end = self.end() as u32;
        let mut neighbours = Vec::with_capacity((self.end() - self.ring_start(0)) * offsets.len());
        for (ring, side) in legs::of(0..self.rings as i64) {
            let (heading, outward) = legs::axes(side);
            let len = self.new_leg(side).len() + 2 * ring as usize;
            let neighbour = |along: usize, offset: &Cell| {
                let rings_out = offset.along(outward);
                // Each ring further out starts one cell earlier.
                self.cell(side, ring + rings_out, along as i64 + offset.along(heading) + rings_out) as u32
            };
            for along in 0..len {
                if (2 * reach + 1..len.saturating_sub(2 * reach)).contains(&along) {
                    // Away from the corners, they are all one cell on from the last cell's.
                    let first = neighbours.len();
                    neighbours.extend_from_within(first - offsets.len()..);
                    neighbours[first..].iter_mut().for_each(|cell: &mut u32| *cell = end.min(*cell + 1));
                } else {
                    neighbours.extend(offsets.iter().map(|offset| neighbour(along, offset)));
                }
            }
        }
        self.neighbours = neighbours;
    }

    /// The cell that is so far along a leg. Past either end, the leg's line goes straight on into the next side.
    #[inline(always)]
    fn cell(&self, side: usize, ring: i64, along: i64) -> usize {
        let len = |side: usize, ring: i64| self.new_leg(side).len() as i64 + 2 * ring;
        let (side, ring, along) = if along < 0 {
            let earlier_side = (side + 3) % 4;
            let earlier_ring = ring - along - i64::from(side == 0);
            (earlier_side, earlier_ring, len(earlier_side, earlier_ring) + along)
        } else if along >= len(side, ring) {
            let beyond = along - len(side, ring);
            ((side + 1) % 4, ring + beyond + i64::from(side == 3), beyond)
        } else {
            (side, ring, along)
        };
        if ring >= self.rings as i64 {
            return self.end();
        }
        self.leg_starts[4 * (ring + self.attacks.reach as i64) as usize + side] + along as usize
    }

    /// When each army comes to the first new cell.
    pub fn first_times(counters: &Counters) -> Vec<i64> {
        debug_assert!(counters.clocks_fit());
        (0..).zip(&counters.ranks).map(|(army, rank)| ROUND * (rank - counters.ranks[0]) as i64 + army).collect()
    }

    /// Counts back from there.
    fn time_the_past(&mut self, counters: &Counters) {
        let mut clocks = Window::first_times(counters);
        let mut crossings = self.crossings[..self.zone(self.ring_start(0))].iter().rev().peekable();
        for cell in (0..self.ring_start(0)).rev() {
            if let Some(army) = usize::from(self.letters[cell]).checked_sub(1) {
                clocks[army] -= ROUND;
                self.times[cell] = clocks[army];
            }
            if let Some(crossing) = crossings.next_if(|crossing| crossing.middle() == cell) {
                for (army, clock) in clocks.iter_mut().enumerate() {
                    *clock -= ROUND * crossing.hidden * self.pieces_per_block(army, crossing);
                }
            }
        }
    }
}
