//! The values on a rider's lines.
//!
//! A *line* is all the cells that a ride joins, so a dabbabarider has two in each row. A cell's *position* on its line
//! grows by one with each step of the ride, and a one-way ride attacks only higher positions.
//!
//! ```text
//! ride (2,0)    a  b  a  b  a  b  a  b     line
//!              -1 -1  0  0  1  1  2  2     position
//! ```

use super::value_set::ValueSet;
use crate::board::Cell;
use crate::rules::Moves;
use rustc_hash::FxHashMap;

/// A line apart from its values, in a list and a map that may each be doubling.
const LINE_BYTES: usize = 3 * (size_of::<Line>() + size_of::<(Cell, usize)>());

/// The lines through one cell at a time. Each cell is [entered](Self::enter) and then [given its value](Self::record).
pub struct Lines {
    rides: Vec<Ride>,
    lines: Vec<Line>,
    /// For each ride, where the entered cell is.
    crossings: Vec<Crossing>,
    /// The lines whose every cell so far attacks the entered cell.
    attacking: Vec<usize>,
    bytes: usize,
}

struct Ride {
    step: Cell,
    is_one_way: bool,
    /// The index of each line, by its cell at position 0.
    line_at: FxHashMap<Cell, usize>,
}

struct Crossing {
    line: usize,
    position: i32,
}

struct Line {
    values: ValueSet,
    /// The least and the greatest position that has been entered.
    lowest: i32,
    highest: i32,
    /// For a one-way ride, the position and the value of each cell.
    cells: Vec<(i32, u32)>,
}

impl Line {
    fn bytes(&self) -> usize {
        self.values.bytes() + self.cells.capacity() * size_of::<(i32, u32)>()
    }
}

impl Lines {
    pub fn new(moves: &Moves) -> Lines {
        let ride = |&step: &Cell| Ride { step, is_one_way: moves.is_one_way(step), line_at: FxHashMap::default() };
        // A ride and its opposite share their lines.
        let rides = moves.rides().iter().map(ride).filter(|ride| ride.is_one_way || ride.step > -ride.step).collect();
        Lines { rides, lines: Vec::new(), crossings: Vec::new(), attacking: Vec::new(), bytes: 0 }
    }

    /// Finds the lines through a new cell. If only part of one attacks it, that part's values are added to `seen`.
    #[inline]
    pub fn enter(&mut self, cell: Cell, seen: &mut ValueSet) {
        self.crossings.clear();
        self.attacking.clear();
        for ride in &mut self.rides {
            let step = ride.step;
            let steps = if step.x != 0 { cell.x.div_euclid(step.x) } else { cell.y.div_euclid(step.y) };
            let position = i32::try_from(steps).expect("a board's coordinates fit 32 bits");
            let index = *ride.line_at.entry(cell - step * steps).or_insert(self.lines.len());
            if index == self.lines.len() {
                let values = ValueSet::default();
                self.lines.push(Line { values, lowest: position, highest: position, cells: Vec::new() });
                self.bytes += LINE_BYTES;
            }
            let line = &mut self.lines[index];
            if !ride.is_one_way || position > line.highest {
                self.attacking.push(index);
            } else if position > line.lowest {
                // Most boards add cells only at the ends of a line, and never come here.
                let behind = line.cells.iter().filter(|(other, _)| *other < position);
                behind.for_each(|&(_, value)| seen.insert(value));
            }
            line.lowest = line.lowest.min(position);
            line.highest = line.highest.max(position);
            self.crossings.push(Crossing { line: index, position });
        }
    }

    /// The values of each line that attacks the entered cell as a whole.
    #[inline]
    pub fn attacking(&self) -> impl Iterator<Item = &ValueSet> + Clone {
        self.attacking.iter().map(|&index| &self.lines[index].values)
    }

    /// Gives the entered cell its value.
    #[inline]
    pub fn record(&mut self, value: u32) {
        debug_assert_eq!(self.crossings.len(), self.rides.len(), "a cell has been entered");
        for (ride, crossing) in self.rides.iter().zip(&self.crossings) {
            let line = &mut self.lines[crossing.line];
            let bytes_before = line.bytes();
            line.values.insert(value);
            if ride.is_one_way {
                line.cells.push((crossing.position, value));
            }
            self.bytes += line.bytes() - bytes_before;
        }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes as u64
    }
}
