//! The moves that a walk may not make: those that are forbidden, and those onto cells that are left out.

use super::visits::Visits;
use crate::board::{Board, Cell, LabelledCell};
use crate::rules::{FirstLabel, Forbidden, LeftOut, Moves, WalkRules};
use rustc_hash::FxHashMap;

#[derive(Debug)]
pub struct Bans {
    forbidden: Vec<Forbidden>,
    board: Board,
    left_out: LeftOut,
    first: FirstLabel,
    last_move: Cell,
    /// The moves so far, if they may not be crossed, by the district that holds the lowest corner of their bounds.
    segments: FxHashMap<Cell, Vec<Segment>>,
    /// The longest move, in either coordinate.
    reach: i64,
    /// A district's side is 2 to this power, and at least twice the reach.
    side_bits: u32,
    segment_count: u64,
}

/// A move, and the rectangle that holds it.
#[derive(Clone, Copy, Debug)]
struct Segment {
    low: Cell,
    size: [i32; 2],
    /// Whether it joins the rectangle's lowest corner to its highest, and not the other two.
    rises: bool,
}

impl Segment {
    fn new(from: Cell, to: Cell) -> Segment {
        let step = to - from;
        Segment {
            low: Cell::new(from.x.min(to.x), from.y.min(to.y)),
            size: [step.x.abs() as i32, step.y.abs() as i32],
            rises: (step.x < 0) == (step.y < 0),
        }
    }

    fn high(self) -> Cell {
        self.low + Cell::new(self.size[0].into(), self.size[1].into())
    }

    fn ends(self) -> (Cell, Cell) {
        let (low, high) = (self.low, self.high());
        if self.rises { (low, high) } else { (Cell::new(low.x, high.y), Cell::new(high.x, low.y)) }
    }

    /// Whether their rectangles meet. Each of the tests is hard to predict, so it makes them all.
    fn is_near(self, other: Segment) -> bool {
        let (ahead, behind) = (self.high() - other.low, other.high() - self.low);
        ahead.x | ahead.y | behind.x | behind.y >= 0
    }
}

impl Bans {
    pub fn new(rules: &WalkRules, moves: &Moves) -> Bans {
        let reach = moves.reach().max(1) as i64;
        Bans {
            forbidden: rules.forbidden.clone(),
            board: rules.board(),
            left_out: rules.left_out.clone(),
            first: rules.first_label(),
            last_move: Cell::default(),
            segments: FxHashMap::default(),
            reach,
            side_bits: (2 * reach as u64).next_power_of_two().ilog2(),
            segment_count: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.forbidden.is_empty() && self.left_out.is_empty()
    }

    /// At most: a district may have a list of its own for one segment.
    pub fn bytes(&self) -> u64 {
        64 * self.segment_count + 160 * self.segments.len() as u64
    }

    #[inline(always)]
    pub fn record(&mut self, from: Cell, to: Cell, is_back: bool) {
        self.last_move = to - from;
        if !is_back && self.forbidden.contains(&Forbidden::Crossing) {
            let segment = Segment::new(from, to);
            self.segments.entry(self.district(segment.low)).or_default().push(segment);
            self.segment_count += 1;
        }
    }

    pub fn allows(&self, from: LabelledCell, to: LabelledCell, visits: &Visits) -> bool {
        self.against(from, to, visits).is_none() && !self.left_out.holds(to.label)
    }

    /// The first that rules a move out.
    #[inline(always)]
    pub fn against(&self, from: LabelledCell, to: LabelledCell, visits: &Visits) -> Option<Forbidden> {
        let LabelledCell { label: from_label, cell: from } = from;
        let LabelledCell { label: to_label, cell: to } = to;
        self.forbidden.iter().copied().find(|forbidden| match *forbidden {
            Forbidden::CommonFactor => num_integer::gcd(from_label + self.first, to_label + self.first) != 1,
            Forbidden::Gap(gap) => from_label.abs_diff(to_label) <= gap,
            Forbidden::Straight => to - from == self.last_move,
            Forbidden::Crossing => self.crosses_path(from, to),
            Forbidden::Lame => ![Cell::new(to.x, from.y), Cell::new(from.x, to.y)]
                .into_iter()
                .any(|corner| self.is_free([from, corner, to], visits)),
        })
    }

    fn district(&self, cell: Cell) -> Cell {
        Cell::new(cell.x >> self.side_bits, cell.y >> self.side_bits)
    }

    /// It is kept out of line, so that the cheaper bans do not pay for its registers.
    #[inline(never)]
    fn crosses_path(&self, from: Cell, to: Cell) -> bool {
        let segment = Segment::new(from, to);
        let crosses = |earlier: &Segment| segment.is_near(*earlier) && cross((from, to), earlier.ends());
        let lowest = self.district(segment.low - Cell::new(self.reach, self.reach));
        let highest = self.district(segment.high());
        // A move is most likely to cross those nearest to it, and the latest.
        for y in (lowest.y..highest.y + 1).rev() {
            for x in (lowest.x..highest.x + 1).rev() {
                if self.segments.get(&Cell::new(x, y)).is_some_and(|district| district.iter().rev().any(crosses)) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether every cell between the ends of a route is on the board, and has not been visited.
    fn is_free(&self, [from, corner, to]: [Cell; 3], visits: &Visits) -> bool {
        let arm = |start: Cell, end: Cell| {
            let unit = Cell::new((end.x - start.x).signum(), (end.y - start.y).signum());
            (1..=(end - start).reach() as i64).map(move |steps| start + unit * steps)
        };
        let mut between = arm(from, corner).chain(arm(corner, to)).filter(|&cell| cell != to);
        let is_free = |label: u64| !visits.has_visited(label) && !self.left_out.holds(label);
        between.all(|cell| self.board.label(cell).is_some_and(is_free))
    }
}

/// Whether two segments share a point that is not an end of both. Touching counts, or a path could cross at a corner.
fn cross((a, b): (Cell, Cell), (c, d): (Cell, Cell)) -> bool {
    // Which side of the line from `start` to `end` a point is on: -1 or 1, or 0 if it is on the line.
    let side = |point: Cell, start: Cell, end: Cell| (point - start).across(end - start).signum();
    if side(c, a, b) == 0 && side(d, a, b) == 0 {
        let along = |point: Cell| (point - a).dot(b - a);
        return along(c).min(along(d)) < along(b) && along(c).max(along(d)) > 0;
    }
    // Each is -1 if a segment's ends lie on opposite sides of the other's line, and 0 if an end lies on it.
    let one = side(c, a, b) * side(d, a, b);
    let other = side(a, c, d) * side(b, c, d);
    one.max(other) <= 0 && one.min(other) < 0
}
