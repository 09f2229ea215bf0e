//! Where leaps land, in terms of legs.
//!
//! A *leg* is a straight run of consecutive labels. Legs are numbered in order, and leg 0 is the first cell alone. Here
//! each cell of the square spiral shows its leg:
//!
//! ```text
//! 6 6 6 6 5       Legs 1 and 5 are one side, 2 and 6 the next, and so on.
//! 7 2 2 1 5
//! 7 3 0 1 5
//! 7 3 4 4 5
//! 7 8 8 8 8
//! ```
//!
//! The legs on one *side* of the board are parallel, so a leap between them is a shift. Any other leap goes round a
//! corner, from near one leg's end to near another's.
//!
//! A strip has one side and no corners. It has no leg 0 either, so its rings are its rows, counted from 1.

use crate::board::{Board, Cell, Leg};
use crate::rules::{Rotation, Seat};
use std::sync::OnceLock;

/// Far enough out for any leap from the middle of a leg to stay on its side. It is odd, like ring 1.
const SAMPLE_RING: u64 = 10_001;
const WORK_PER_NEW_HIT: u64 = 20;

/// The leaps of one army from a leg onto one parallel leg.
#[derive(Debug)]
pub struct ParallelLeaps {
    /// The target leg's number, less the source's.
    pub leg_offset: i64,
    /// How far each leap goes, the way that the source runs.
    pub shifts: Vec<i32>,
}

/// A cell near an end of a leg.
#[derive(Clone, Copy, Debug)]
pub enum NearEnd {
    AfterFirst(u32),
    BeforeLast(u32),
}

impl NearEnd {
    /// For the cell that is `offset` after a leg's first.
    #[inline(always)]
    pub fn of(offset: u64, len: u64) -> NearEnd {
        debug_assert!(offset < len);
        if 2 * offset < len {
            NearEnd::AfterFirst(offset as u32)
        } else {
            NearEnd::BeforeLast((len - 1 - offset) as u32)
        }
    }
}

/// A cell that is attacked round a corner.
#[derive(Clone, Copy, Debug)]
pub struct CornerHit {
    /// Its leg's number, less the attacker's.
    pub leg_offset: i32,
    pub cell: NearEnd,
}

/// What the legs in one position of every other ring have in common.
#[derive(Debug)]
pub struct LegKind {
    pub side: usize,
    /// Every other leg of the quadrant is.
    pub is_clockwise: bool,
    /// For each army.
    pub parallel_leaps: Vec<Vec<ParallelLeaps>>,
    /// For each army and each cell near an end, filled in when first needed.
    corner_hits: Vec<OnceLock<Vec<CornerHit>>>,
}

#[derive(Debug)]
pub struct Geometry {
    pub board: Board,
    leaps: Vec<Vec<Cell>>,
    pub legs_per_ring: u64,
    /// Whether some legs run clockwise, so that armies can meet head on.
    pub has_clockwise_legs: bool,
    /// Those of two rings, and last that of leg 0.
    kinds: Vec<LegKind>,
    /// The most rings that a leap crosses.
    pub depth: u64,
    /// Only this many cells at each end of a leg attack, or are attacked, round a corner.
    pub corner_cells: u64,
    /// The slots that [guard](super::layout) a fold. Cells this far beyond one can matter to who takes it, since each
    /// army may be put off by the next.
    pub guard: usize,
    /// The legs that are too short to share their corner hits, and those within a leap of them.
    first_legs: Vec<Leg>,
    /// A long leg of each kind.
    samples: Vec<Leg>,
}

impl Geometry {
    pub fn new(rules: &Rotation) -> Geometry {
        let board = rules.board;
        let sample = SAMPLE_RING - u64::from(board.is_strip());
        let samples: Vec<Leg> = board.legs(board.ring_start(sample)..board.ring_start(sample + 2)).collect();
        let useful = |army: &Seat| if army.victims == 0 { Vec::new() } else { army.moves.leaps.clone() };
        let leaps: Vec<Vec<Cell>> = rules.seats.iter().map(useful).collect();
        // The farthest that a leap goes along a leg, across it, and round a corner.
        let mut most_along = 0;
        let mut most_across = 0;
        let mut most_in_all = 0;
        for leg in &samples {
            for leap in leaps.iter().flatten() {
                let along = leap.along(leg.step).unsigned_abs();
                let across = leap.across(leg.step).unsigned_abs();
                most_along = most_along.max(along);
                most_across = most_across.max(across);
                most_in_all = most_in_all.max(board.corner_for(*leap, leg.step));
            }
        }
        let has_clockwise_legs = samples.iter().any(is_clockwise);
        let mut geometry = Geometry {
            board,
            legs_per_ring: samples.len() as u64 / 2,
            kinds: Vec::new(),
            first_legs: Vec::new(),
            samples: samples.clone(),
            depth: most_across,
            has_clockwise_legs,
            // Legs that run back and forth take the corner cell in turn.
            corner_cells: most_in_all + u64::from(has_clockwise_legs),
            guard: ((leaps.len() + 1) * most_along as usize).div_ceil(64).max(1),
            leaps,
        };
        if board.is_strip() {
            geometry.corner_cells = 0;
        } else {
            let rings = geometry.longest_short_leg() + geometry.depth + 3;
            geometry.first_legs = board.legs(0..board.ring_start(rings)).collect();
        }
        geometry.kinds = samples.iter().map(|leg| geometry.kind_of(leg, &samples)).collect();
        // Leg 0 is a side of its own, so all its leaps go round a corner.
        let parallel_leaps = geometry.leaps.iter().map(|_| Vec::new()).collect();
        geometry.kinds.push(LegKind {
            side: samples.len(),
            is_clockwise: false,
            parallel_leaps,
            corner_hits: Vec::new(),
        });
        geometry
    }

    fn kind_of(&self, leg: &Leg, samples: &[Leg]) -> LegKind {
        let counterclockwise = |leg: &Leg| if is_clockwise(leg) { -leg.step } else { leg.step };
        let side = samples.iter().position(|other| counterclockwise(other) == counterclockwise(leg));
        LegKind {
            side: side.expect("the leg is a sample"),
            is_clockwise: is_clockwise(leg),
            parallel_leaps: self.leaps.iter().map(|leaps| self.group_by_target(leg, leaps)).collect(),
            corner_hits: vec![OnceLock::new(); self.leaps.len() * 2 * self.corner_cells as usize],
        }
    }

    /// Some leaps from the middle of a long leg, by the leg that they land on.
    fn group_by_target(&self, leg: &Leg, leaps: &[Cell]) -> Vec<ParallelLeaps> {
        let number = self.locate(leg.start).0;
        let middle = leg.cell(leg.start + leg.len / 2);
        let mut leaps = leaps.to_vec();
        leaps.sort_by_key(|leap| (leap.across(leg.step), leap.along(leg.step)));
        let onto_one_leg = |leaps: &[Cell]| {
            // A narrow strip's rows have no cell that is far from the edges.
            let leap = if self.board.is_strip() { Cell::new(0, leaps[0].y) } else { leaps[0] };
            let target = self.board.label(middle + leap).expect("the sample is far from any edge");
            let shifts = leaps.iter().map(|leap| leap.along(leg.step) as i32).collect();
            ParallelLeaps { leg_offset: self.locate(target).0 as i64 - number as i64, shifts }
        };
        leaps.chunk_by(|a, b| a.across(leg.step) == b.across(leg.step)).map(onto_one_leg).collect()
    }

    /// No leap lands more than this many legs away.
    #[inline(always)]
    pub fn farthest_leg_offset(&self) -> u64 {
        (self.depth + 1) * self.legs_per_ring
    }

    /// On any longer leg, and on those a leap inside it, no two corners are within a leap of one cell.
    fn longest_short_leg(&self) -> u64 {
        4 * self.corner_cells + 4
    }

    /// The number of the leg that holds a label, and that leg.
    pub fn locate(&self, label: u64) -> (u64, Leg) {
        let index = self.first_legs.partition_point(|leg| leg.end() <= label);
        if let Some(&leg) = self.first_legs.get(index) {
            return (index as u64, leg);
        }
        let ring = self.board.ring(label);
        let first = match ring + u64::from(self.board.is_strip()) {
            0 => 0,
            ring => 1 + (ring - 1) * self.legs_per_ring,
        };
        let earlier = self.board.legs(self.board.ring_start(ring)..label + 1).count() as u64 - 1;
        (first + earlier, self.board.leg(label))
    }

    /// The leg after one. On the square spiral that follows from the leg's shape, so its labels may count from anywhere.
    #[inline(always)]
    pub fn leg_after(&self, leg: &Leg) -> Leg {
        if self.board != Board::Square || leg.len == 1 {
            return self.board.leg(leg.end());
        }
        let last = leg.cell(leg.end() - 1);
        let step = Cell::new(-leg.step.y, leg.step.x);
        let ends_ring = leg.step.x > 0;
        let (first, len) = if ends_ring { (last + leg.step, leg.len + 2) } else { (last + step, leg.len) };
        Leg { start: leg.end(), len, first, step }
    }

    pub fn ring(&self, leg: u64) -> u64 {
        leg.div_ceil(self.legs_per_ring)
    }

    /// The numbers of the legs from one ring to another, both included.
    pub fn legs_of_rings(&self, first: u64, last: u64) -> std::ops::Range<u64> {
        (first * self.legs_per_ring + 1).saturating_sub(self.legs_per_ring)..last * self.legs_per_ring + 1
    }

    /// The index of a leg's kind.
    pub fn kind_index(&self, leg: u64) -> usize {
        if leg == 0 { self.kinds.len() - 1 } else { ((leg - 1) % (2 * self.legs_per_ring)) as usize }
    }

    #[inline(always)]
    pub fn kind(&self, index: usize) -> &LegKind {
        &self.kinds[index]
    }

    /// What a piece near a corner attacks on other sides. Small rings are all different, so their hits go in `scratch`.
    #[inline(always)]
    pub fn corner_hits<'a>(&'a self, piece: CornerPiece, scratch: &'a mut Vec<CornerHit>) -> &'a [CornerHit] {
        if piece.leg.len <= self.longest_short_leg() {
            *scratch = self.find_corner_hits(piece);
            return scratch;
        }
        // A leg far out has no true labels, so the hits are worked out on a sample.
        let leg = &self.samples[piece.kind];
        let (index, offset) = match NearEnd::of(piece.offset, piece.leg.len) {
            NearEnd::AfterFirst(distance) => (2 * distance, distance.into()),
            NearEnd::BeforeLast(distance) => (2 * distance + 1, leg.len - 1 - u64::from(distance)),
        };
        let known = &self.kinds[piece.kind].corner_hits[index as usize * self.leaps.len() + piece.army];
        known.get_or_init(|| self.find_corner_hits(CornerPiece { leg, offset, ..piece }))
    }

    /// The [work](crate::place::Engine::work) of finding those, on the rings that are the first to need them.
    #[inline(always)]
    pub fn work_of_corner_hits(&self, piece: CornerPiece) -> u64 {
        let is_new = piece.leg.len <= self.longest_short_leg() + 8;
        if is_new { WORK_PER_NEW_HIT * self.leaps[piece.army].len() as u64 } else { 0 }
    }

    #[cold]
    fn find_corner_hits(&self, piece: CornerPiece) -> Vec<CornerHit> {
        let from = self.locate(piece.leg.start).0;
        let cell = piece.leg.cell(piece.leg.start + piece.offset);
        let hit = |label: u64| {
            let (number, leg) = self.locate(label);
            let is_parallel = self.kinds[self.kind_index(number)].side == self.kinds[piece.kind].side;
            let cell = NearEnd::of(label - leg.start, leg.len);
            (!is_parallel).then_some(CornerHit { leg_offset: (number as i64 - from as i64) as i32, cell })
        };
        self.leaps[piece.army].iter().filter_map(|&leap| self.board.label(cell + leap)).filter_map(hit).collect()
    }
}

/// A piece near an end of its leg.
#[derive(Clone, Copy)]
pub struct CornerPiece<'a> {
    pub army: usize,
    pub leg: &'a Leg,
    pub kind: usize,
    /// Cells after the leg's first.
    pub offset: u64,
}

fn is_clockwise(leg: &Leg) -> bool {
    leg.first.across(leg.step) < 0
}
