//! Where leaps land, in terms of legs.
//!
//! Legs are numbered in order, and leg 0 is the first cell alone. The legs on one *side* of the board are parallel, so
//! a leap between them is a shift. Any other leap goes round a corner, from near one leg's end to near another's.
//!
//! A strip has one side and no corners. It has no leg 0 either, so its rings are its rows, counted from 1.

use crate::board::{Arena, Cell, Leg};
use crate::rules::{Rotation, Seat};
use std::sync::OnceLock;

/// Far enough out for any leap from the middle of a leg to stay on its side. It is odd, like ring 1.
const SAMPLE_RING: u64 = 10_001;

/// The leaps of one army from a leg onto one parallel leg.
#[derive(Debug)]
pub struct Volley {
    /// The target's number, less the source's.
    pub legs_on: i64,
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
    pub legs_on: i32,
    pub cell: NearEnd,
}

/// What the legs in one position of every other ring have in common.
#[derive(Debug)]
pub struct Kind {
    pub side: usize,
    /// Whether they run clockwise, as every other leg of the quadrant does.
    pub is_reversed: bool,
    /// For each army.
    pub volleys: Vec<Vec<Volley>>,
    /// For each army and each cell near an end, filled in when first needed.
    corner_hits: Vec<OnceLock<Vec<CornerHit>>>,
}

#[derive(Debug)]
pub struct Geometry {
    pub board: Arena,
    leaps: Vec<Vec<Cell>>,
    pub legs_per_ring: u64,
    /// Whether some legs run clockwise, so that armies can meet head on.
    pub has_reversed_legs: bool,
    /// Those of two rings, and last that of leg 0.
    kinds: Vec<Kind>,
    /// The most rings that a leap crosses.
    pub depth: u64,
    /// Only this many cells at each end of a leg attack, or are attacked, round a corner.
    pub corner_cells: u64,
    /// Words beyond a cell that can matter to who takes it, since each army may be put off by the next.
    pub guard: usize,
    /// The legs that are too short to share their corner hits, and those within a leap of them.
    first_legs: Vec<Leg>,
}

impl Geometry {
    pub fn new(rules: &Rotation) -> Geometry {
        let board = rules.board;
        let sample = SAMPLE_RING - u64::from(board.is_strip());
        let samples: Vec<Leg> = board.legs(board.shell_start(sample)..board.shell_start(sample + 2)).collect();
        let useful = |army: &Seat| if army.victims == 0 { Vec::new() } else { army.moves.leaps.clone() };
        let leaps: Vec<Vec<Cell>> = rules.seats.iter().map(useful).collect();
        let most = |measure: fn(u64, u64) -> u64| {
            let of = |leap: &Cell, step| measure(leap.along(step).unsigned_abs(), leap.across(step).unsigned_abs());
            samples.iter().flat_map(|leg| leaps.iter().flatten().map(|leap| of(leap, leg.step))).fold(0, u64::max)
        };
        let has_reversed_legs = samples.iter().any(is_reversed);
        let mut geometry = Geometry {
            board,
            legs_per_ring: samples.len() as u64 / 2,
            kinds: Vec::new(),
            first_legs: Vec::new(),
            depth: most(|_, across| across),
            has_reversed_legs,
            // Legs that run back and forth take the corner cell in turn.
            corner_cells: most(|along, across| along + across) + u64::from(has_reversed_legs),
            guard: ((leaps.len() + 1) * most(|along, _| along) as usize).div_ceil(64).max(1),
            leaps,
        };
        if board.is_strip() {
            geometry.corner_cells = 0;
        } else {
            let rings = geometry.longest_short_leg() + geometry.depth + 3;
            geometry.first_legs = board.legs(0..board.shell_start(rings)).collect();
        }
        geometry.kinds = samples.iter().map(|leg| geometry.kind_of(leg, &samples)).collect();
        let volleys = geometry.leaps.iter().map(|_| Vec::new()).collect();
        geometry.kinds.push(Kind { side: samples.len(), is_reversed: false, volleys, corner_hits: Vec::new() });
        geometry
    }

    fn kind_of(&self, leg: &Leg, samples: &[Leg]) -> Kind {
        let counterclockwise = |leg: &Leg| if is_reversed(leg) { -leg.step } else { leg.step };
        let side = samples.iter().position(|other| counterclockwise(other) == counterclockwise(leg));
        let (number, middle) = (self.locate(leg.start).0, leg.cell(leg.start + leg.len / 2));
        let volleys_of = |leaps: &Vec<Cell>| {
            let mut leaps = leaps.clone();
            leaps.sort_by_key(|leap| (leap.across(leg.step), leap.along(leg.step)));
            let volley = |leaps: &[Cell]| {
                // A narrow strip's rows have no cell that is far from the edges.
                let leap = if self.board.is_strip() { Cell::new(0, leaps[0].y) } else { leaps[0] };
                let target = self.board.label(middle + leap).expect("the sample is far from any edge");
                let shifts = leaps.iter().map(|leap| leap.along(leg.step) as i32).collect();
                Volley { legs_on: self.locate(target).0 as i64 - number as i64, shifts }
            };
            leaps.chunk_by(|a, b| a.across(leg.step) == b.across(leg.step)).map(volley).collect()
        };
        Kind {
            side: side.expect("the leg is a sample"),
            is_reversed: is_reversed(leg),
            volleys: self.leaps.iter().map(volleys_of).collect(),
            corner_hits: vec![OnceLock::new(); self.leaps.len() * 2 * self.corner_cells as usize],
        }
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
        let ring = self.board.shell(label);
        let first = match ring + u64::from(self.board.is_strip()) {
            0 => 0,
            ring => 1 + (ring - 1) * self.legs_per_ring,
        };
        let earlier = self.board.legs(self.board.shell_start(ring)..label + 1).count() as u64 - 1;
        (first + earlier, self.board.leg(label))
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
    pub fn kind(&self, index: usize) -> &Kind {
        &self.kinds[index]
    }

    /// What a piece near a corner attacks on other sides. Small rings are all different, so their hits go in `scratch`.
    #[inline(always)]
    pub fn corner_hits<'a>(&'a self, piece: CornerPiece, scratch: &'a mut Vec<CornerHit>) -> &'a [CornerHit] {
        if piece.leg.len <= self.longest_short_leg() {
            *scratch = self.find_corner_hits(piece);
            return scratch;
        }
        let index = match NearEnd::of(piece.offset, piece.leg.len) {
            NearEnd::AfterFirst(distance) => 2 * distance,
            NearEnd::BeforeLast(distance) => 2 * distance + 1,
        };
        let known = &self.kinds[piece.kind].corner_hits[index as usize * self.leaps.len() + piece.army];
        known.get_or_init(|| self.find_corner_hits(piece))
    }

    #[cold]
    fn find_corner_hits(&self, piece: CornerPiece) -> Vec<CornerHit> {
        let (from, cell) = (self.locate(piece.leg.start).0, piece.leg.cell(piece.leg.start + piece.offset));
        let hit = |label: u64| {
            let (number, leg) = self.locate(label);
            let is_parallel = self.kinds[self.kind_index(number)].side == self.kinds[piece.kind].side;
            let cell = NearEnd::of(label - leg.start, leg.len);
            (!is_parallel).then_some(CornerHit { legs_on: (number as i64 - from as i64) as i32, cell })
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

fn is_reversed(leg: &Leg) -> bool {
    leg.first.across(leg.step) < 0
}
