//! An army in play, and its search for an open cell.
//!
//! It looks at the cells in its own order. Their numbers in that order are *places*, which are the labels unless the army has a
//! spiral of its own. Its cursor only goes forward. When blocked riders reopen a cell behind it, the cell goes in a queue.

use super::cells::PAGE;
use super::line_sets::{LineSet, OnLines};
use super::lines::Ride;
use super::reflections::Reflections;
use crate::bits;
use crate::board::{Board, BoardKind, Cell, LabelledCell, Leg, Numbering, Spiral, with_numbering};
use crate::rules::{ArmyRules, MAX_REACH, Moves, Rules};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// The widest strip on which each column gets a list of where its leaps land.
const WIDEST_TABULATED: u64 = 256;
/// On a narrower strip, lines are tested a cell at a time.
const SHORTEST_LEG: u64 = 12;

/// One of the pieces that an army places in rotation.
#[derive(Clone, Debug)]
pub struct Kind {
    /// Those that can keep somebody out.
    pub leaps: Vec<Cell>,
    /// For each ride that nothing blocks, the lines that have such a piece.
    pub ridden: Vec<LineSet>,
    /// In its army's [`Stretch`]: what some leaps add to the piece's index...
    pub offsets: Vec<usize>,
    /// ...and for those onto a leg that runs the other way, the sum of the two indices.
    pub sums: Vec<usize>,
    /// On a narrow strip, `offsets` has a list of all the leaps for each cell of two rows, and this is their number. A leap that
    /// leaves the strip adds 0. On a spiral of several arms it has a list for each arm.
    period: u32,
    /// 2^32 over that, since dividing is slow.
    inverse: u64,
    /// On `round`, these stand in for the offsets.
    pub reflections: Option<Box<Reflections>>,
}

impl Kind {
    fn new(board: Board, is_tabulated: bool, leaps: Vec<Cell>, ridden: Vec<LineSet>) -> Kind {
        let period = if is_tabulated { 2 * board.width() } else { board.arms() };
        let mut kind = Kind {
            reflections: (board.kind() == BoardKind::Round && !leaps.is_empty())
                .then(|| Box::new(Reflections::new(&leaps))),
            leaps,
            ridden,
            offsets: Vec::new(),
            sums: Vec::new(),
            period: period as u32,
            inverse: (1u64 << 32).div_ceil(period),
        };
        if !is_tabulated {
            return kind;
        }
        let strip = board.with_last_ring(None).expect("a strip need not end");
        // An even row, from which no leap goes over the top.
        let first = strip.ring_start(2 * MAX_REACH);
        for label in first..first + u64::from(kind.period) {
            let cell = strip.cell(label);
            let offset =
                |&leap: &Cell| strip.label(cell + leap).map_or(0, |target| target.wrapping_sub(label) as usize);
            kind.offsets.extend(kind.leaps.iter().map(offset));
        }
        kind
    }

    /// Its offsets from a place of a stretch.
    #[inline(always)]
    pub fn offsets_from(&self, stretch: Stretch, place: u64) -> &[usize] {
        if self.period == 1 {
            return &self.offsets;
        }
        let distance = place - stretch.row_start;
        let column = distance - ((distance * self.inverse) >> 32) * u64::from(self.period);
        &self.offsets[column as usize * self.leaps.len()..][..self.leaps.len()]
    }
}

/// Places from the cursor on that lie side by side in the arena.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    pub end: u64,
    /// The index that place 0 would have.
    origin: usize,
    /// Whether indices fall as places rise.
    pub is_backwards: bool,
    /// Whether the leaps land differently from each place, so that their labels have to be worked out.
    pub is_corner: bool,
    /// On a narrow strip, the first place of the even row that it starts in or after. On several arms, its own first.
    pub row_start: u64,
}

impl Stretch {
    pub fn new(places: Range<u64>, first_index: usize, is_backwards: bool) -> Stretch {
        let mut stretch = Stretch { end: places.end, origin: 0, is_backwards, is_corner: false, row_start: 0 };
        stretch.origin = first_index.wrapping_sub(stretch.index(places.start));
        stretch
    }

    #[inline(always)]
    pub fn index(&self, place: u64) -> usize {
        let distance = if self.is_backwards { place.wrapping_neg() } else { place };
        self.origin.wrapping_add(distance as usize)
    }

    /// The same, if it is known not to run backwards.
    #[inline(always)]
    pub fn forward_index(&self, place: u64) -> usize {
        self.origin.wrapping_add(place as usize)
    }
}

/// Up to 64 places of one leg, with a bit for each that is on no attacked line.
#[derive(Clone, Debug, Default)]
struct OffLines {
    places: Range<u64>,
    bits: u64,
}

#[derive(Clone, Debug)]
pub struct Army {
    pub spiral: Spiral,
    pub victims: u32,
    pub kinds: Vec<Kind>,
    /// The kind that it places next.
    pub kind: usize,
    /// Every lower place is closed to it, unless that is in `reopened`.
    pub cursor: u64,
    pub reopened: BinaryHeap<Reverse<u64>>,
    /// The leg of its own order that it last looked at.
    pub leg: Leg,
    /// The ring of that leg, and the first place beyond it.
    pub ring: u64,
    pub ring_end: u64,
    /// Only this many cells at each end of a leg can leap round a corner or off the side of the board.
    pub corner: u64,
    /// On a strip so narrow that its stretches take in many rows: the labels that a leap may cross.
    pub strip_margin: Option<u64>,
    pub stretch: Stretch,
    /// The lines that unblocked riders keep it off.
    pub attacked: Vec<LineSet>,
    off_lines: OffLines,
    /// How often it has looked along those.
    pub looks: u64,
    /// The number of its next turn, among all the turns of the game.
    pub due: u64,
}

impl Army {
    pub fn new(rules: &Rules, army: usize) -> Army {
        let ArmyRules { kinds, victims, spiral } = &rules.armies[army];
        let board = rules.board;
        let steps = board.steps();
        let strip_margin = strip_margin(board, kinds);
        let has_short_legs = !board.has_long_legs() || is_narrow_strip(board);
        let steps_along_lines = if has_short_legs { &[] } else { &steps[..] };
        let line_sets = |kinds: &mut dyn Iterator<Item = &Moves>| {
            let rides = Ride::all_of(kinds).into_iter().filter(|_| !rules.blocking);
            rides.map(|ride| LineSet::new(ride, steps_along_lines)).collect()
        };
        let kind = |moves: &Moves| {
            let can_land = |leap: &Cell| !board.is_strip() || leap.x.unsigned_abs() < board.width();
            let leaps: Vec<Cell> = moves.leaps.iter().copied().filter(|leap| *victims != 0 && can_land(leap)).collect();
            let ridden = line_sets(&mut Some(moves).filter(|_| *victims != 0).into_iter());
            Kind::new(board, strip_margin.is_some(), leaps, ridden)
        };
        let kinds: Vec<Kind> = kinds.iter().map(kind).collect();
        let mut corner = 0;
        for leap in kinds.iter().flat_map(|kind| &kind.leaps) {
            for &step in &steps {
                corner = corner.max(board.corner_for(*leap, step));
            }
        }
        let attackers = rules.armies.iter().filter(|attacker| attacker.keeps_out(army));
        Army {
            spiral: *spiral,
            victims: *victims,
            kinds,
            kind: 0,
            cursor: 0,
            reopened: BinaryHeap::new(),
            leg: Leg::default(),
            ring: 0,
            ring_end: 0,
            // Either leg may have the cell in a corner.
            corner: corner + u64::from(!board.is_strip()),
            strip_margin,
            stretch: Stretch::default(),
            attacked: line_sets(&mut attackers.flat_map(|attacker| &attacker.kinds)),
            off_lines: OffLines::default(),
            looks: 0,
            due: rules.turns.round().iter().position(|&mover| mover == army).expect("each army has a turn") as u64,
        }
    }

    /// The cell of a place that is no earlier than the last that it was asked for.
    #[inline(always)]
    pub fn cell(&mut self, board: Board, place: u64) -> Cell {
        if place >= self.leg.end() {
            self.move_to_leg(board, place);
        }
        self.leg.cell(place)
    }

    #[inline(never)]
    fn move_to_leg(&mut self, board: Board, place: u64) {
        with_numbering!(board, numbering => {
            if place >= self.ring_end {
                self.ring = numbering.ring(place);
                self.ring_end = numbering.ring_start(self.ring + 1);
            }
            self.leg = numbering.leg(self.ring, place);
        });
        if !self.spiral.is_ordinary() {
            self.leg.first = self.spiral.lay(self.leg.first);
            self.leg.step = self.spiral.lay(self.leg.step);
        }
    }

    #[inline(always)]
    pub fn spot(&mut self, board: Board, place: u64) -> LabelledCell {
        let cell = self.cell(board, place);
        let label = if self.spiral.is_ordinary() { Some(place) } else { board.label(cell) };
        LabelledCell { label: label.expect("a turned spiral has the same cells"), cell }
    }

    #[inline(always)]
    pub fn turn_to_next_kind(&mut self) {
        self.kind = if self.kind + 1 == self.kinds.len() { 0 } else { self.kind + 1 };
    }

    /// Whether its next piece would be the first of its kind on some line, if it went on a place.
    #[inline(always)]
    pub fn would_ride_new_line(&mut self, board: Board, place: u64) -> bool {
        if self.kinds[self.kind].ridden.is_empty() {
            return false;
        }
        let cell = self.cell(board, place);
        !self.kinds[self.kind].ridden.iter().all(|lines| lines.holds(cell))
    }

    /// The same for each of the 64 places from one of its stretch, for an army with one kind of piece.
    #[inline(always)]
    pub fn on_new_lines_at(&mut self, board: Board, place: u64) -> u64 {
        let ridden = &mut self.kinds[0].ridden;
        if !board.has_long_legs() && !ridden.is_empty() {
            let cells = board.cells_from(place);
            return ridden.iter().fold(0, |on_new_lines, lines| on_new_lines | !lines.among(&cells));
        }
        let mut on_new_lines = 0;
        for lines in ridden {
            if let OnLines::Some(ridden) = lines.along(self.leg.cell(place), self.leg.step) {
                on_new_lines |= !ridden;
            }
        }
        on_new_lines
    }

    /// Keeps it off the line of a ride through a cell, and returns the bytes that that takes.
    pub fn close_line(&mut self, ride: Ride, cell: Cell) -> usize {
        self.off_lines = OffLines::default();
        let lines = self.attacked.iter_mut().find(|lines| lines.ride == ride);
        lines.expect("it has a set for each of its attackers' rides").insert(cell)
    }

    /// The first of some places that is on no attacked line, or else a place at or beyond their end.
    #[inline(always)]
    pub fn first_off_lines(&mut self, board: Board, places: Range<u64>) -> u64 {
        let mut place = places.start;
        while place < places.end {
            if !self.off_lines.places.contains(&place) {
                if is_narrow_strip(board) || self.attacked.iter().any(|lines| lines.ride.is_one_way) {
                    return self.first_off_lines_by_cells(board, place..places.end);
                }
                self.look_along_lines(board, place);
            }
            let OffLines { places: known, bits } = &self.off_lines;
            let rest = bits.unbounded_shr((place - known.start) as u32);
            if rest != 0 {
                return place + u64::from(rest.trailing_zeros());
            }
            place = known.end;
        }
        place
    }

    /// The same a cell at a time, where new lines come too often for a look ahead to pay.
    #[inline(never)]
    fn first_off_lines_by_cells(&mut self, board: Board, places: Range<u64>) -> u64 {
        let mut place = places.start;
        while place < places.end {
            let cell = self.cell(board, place);
            if !self.attacked.iter().any(|lines| lines.holds(cell)) {
                break;
            }
            place += 1;
        }
        self.looks += place - places.start;
        place
    }

    /// A bit for each of the 64 places from one that is on no attacked line, and on its leg if legs are long.
    #[inline(always)]
    pub fn off_lines_at(&mut self, board: Board, place: u64) -> u64 {
        self.look_along_lines(board, place);
        self.off_lines.bits
    }

    /// Learns of the next 64 places of a leg, or of more if one direction closes them all.
    #[inline(never)]
    fn look_along_lines(&mut self, board: Board, place: u64) {
        if !board.has_long_legs() {
            debug_assert!(self.spiral.is_ordinary());
            let cells = board.cells_from(place);
            let off = |open: u64, lines: &LineSet| if open == 0 { 0 } else { open & !lines.among(&cells) };
            self.off_lines = OffLines { places: place..place + 64, bits: self.attacked.iter().fold(u64::MAX, off) };
            self.looks += 64;
            return;
        }
        self.looks += 1;
        let cell = self.cell(board, place);
        let rest_of_leg = self.leg.end() - place;
        let mut len = rest_of_leg.min(64);
        let mut open = bits::low_mask(len as usize);
        for lines in &mut self.attacked {
            match lines.along(cell, self.leg.step) {
                OnLines::Some(closed) => open &= !closed,
                OnLines::Run(cells) => {
                    open = 0;
                    len = len.max(cells.min(rest_of_leg));
                }
            }
        }
        self.off_lines = OffLines { places: place..place + len, bits: open };
    }
}

fn is_narrow_strip(board: Board) -> bool {
    board.is_strip() && board.width() < SHORTEST_LEG
}

/// See [`Army::strip_margin`].
fn strip_margin(board: Board, kinds: &[Moves]) -> Option<u64> {
    let rows = kinds.iter().flat_map(|moves| &moves.leaps).map(|leap| leap.y.unsigned_abs()).fold(0, u64::max);
    let margin = board.width() * (rows + 1);
    (board.is_strip() && board.width() <= WIDEST_TABULATED && margin <= PAGE as u64 / 4).then_some(margin)
}
