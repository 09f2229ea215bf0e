//! The moves that `--forbid` rules out.

use super::visits::Visits;
use crate::board::{Board, Cell};
use crate::rules::{Forbidden, Moves, WalkRules};
use rustc_hash::FxHashMap;

#[derive(Debug)]
pub struct Bans {
    forbidden: Vec<Forbidden>,
    board: Board,
    last_move: Cell,
    /// The moves so far, if they may not be crossed, by the district that they start in.
    segments: FxHashMap<Cell, Vec<(Cell, Cell)>>,
    /// A district's side. Moves that cross start in the same district or in neighbours.
    side: i64,
    segment_count: u64,
}

impl Bans {
    pub fn new(rules: &WalkRules, moves: &Moves) -> Bans {
        Bans {
            forbidden: rules.forbidden.clone(),
            board: rules.board(),
            last_move: Cell::default(),
            segments: FxHashMap::default(),
            side: 2 * moves.reach().max(1) as i64,
            segment_count: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.forbidden.is_empty()
    }

    /// At most: a district may have a list of its own for one segment.
    pub fn bytes(&self) -> u64 {
        64 * self.segment_count + 160 * self.segments.len() as u64
    }

    #[inline(always)]
    pub fn record(&mut self, from: Cell, to: Cell, is_back: bool) {
        self.last_move = to - from;
        if !is_back && self.forbidden.contains(&Forbidden::Crossing) {
            self.segments.entry(self.district(from)).or_default().push((from, to));
            self.segment_count += 1;
        }
    }

    pub fn allows(&self, from: Cell, to: Cell, visits: &Visits) -> bool {
        self.forbidden.iter().all(|forbidden| match forbidden {
            Forbidden::Straight => to - from != self.last_move,
            Forbidden::Crossing => !self.crosses_path(from, to),
            Forbidden::Lame => [Cell::new(to.x, from.y), Cell::new(from.x, to.y)]
                .into_iter()
                .any(|corner| self.is_free([from, corner, to], visits)),
        })
    }

    fn district(&self, cell: Cell) -> Cell {
        Cell::new(cell.x.div_euclid(self.side), cell.y.div_euclid(self.side))
    }

    /// It is kept out of line, so that the cheaper bans do not pay for its registers.
    #[inline(never)]
    fn crosses_path(&self, from: Cell, to: Cell) -> bool {
        let around = (0..9).map(|at| self.district(from) + Cell::new(at % 3 - 1, at / 3 - 1));
        around.filter_map(|district| self.segments.get(&district)).flatten().any(|&earlier| cross((from, to), earlier))
    }

    /// Whether every cell between the ends of a route is on the board, and has not been visited.
    fn is_free(&self, [from, corner, to]: [Cell; 3], visits: &Visits) -> bool {
        let arm = |start: Cell, end: Cell| {
            let unit = Cell::new((end.x - start.x).signum(), (end.y - start.y).signum());
            (1..=(end - start).reach() as i64).map(move |steps| start + unit * steps)
        };
        let mut between = arm(from, corner).chain(arm(corner, to)).filter(|&cell| cell != to);
        between.all(|cell| self.board.label(cell).is_some_and(|label| !visits.has_visited(label)))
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
