//! Measures the four bands that run out along the axes of a square spiral.

use super::guide::ring_of;
use caracole::Result;
use caracole::board::{Cell, Point};
use caracole::measure::{Grid, Measure};
use caracole::source::{Cutoff, Source};

/// Rings are compared with the one this many inside, since stripes may take only every second cell.
pub const PERIOD: i64 = 2;
const SIDES: [Cell; 4] = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];

/// The cell on a side of a ring, some way counterclockwise of the side's middle.
fn cell_on(side: Cell, ring: i64, along: i64) -> Cell {
    side * ring + Cell::new(-side.y, side.x) * along
}

/// The owners of the cells of some rings that are within `reach` of a side's middle, innermost ring first.
fn strip(source: &mut Source, side: Cell, rings: (i64, i64), reach: i64) -> Result<Vec<Vec<Option<usize>>>> {
    let (one, other) = (cell_on(side, rings.0, -reach), cell_on(side, rings.1, reach));
    let low = Cell::new(one.x.min(other.x), one.y.min(other.y));
    let [columns, rows] = [one.x - other.x, one.y - other.y].map(|gap| gap.unsigned_abs() as usize + 1);
    let patch = source.patch(
        &Grid { origin: Point::from(low), level: 0, columns, rows },
        Cutoff::default(),
        Measure::Shares,
    )?;
    let owner = |cell: Cell| patch.leader((cell.x - low.x) as usize, (cell.y - low.y) as usize);
    Ok((rings.0..=rings.1)
        .map(|ring| (-reach..=reach).map(|along| owner(cell_on(side, ring, along))).collect())
        .collect())
}

/// For each side, the two ends of its band on a ring: the first and last cells that are not of the solid region at
/// either corner, over one period.
pub fn ends(source: &mut Source, ring: i64) -> Result<Vec<[Cell; 2]>> {
    let of_side = |&side: &Cell| {
        let lines = strip(source, side, (ring, ring + PERIOD - 1), ring)?;
        let length = lines[0].len();
        let is_like = |at: usize, corner: usize| lines.iter().all(|line| line[at] == lines[0][corner]);
        let before = (0..length).take_while(|&at| is_like(at, 0)).count() as i64;
        let after = (0..length).rev().take_while(|&at| is_like(at, length - 1)).count() as i64;
        Ok([before - ring, ring - after].map(|along| cell_on(side, ring, along)))
    };
    SIDES.iter().map(of_side).collect()
}

pub fn width([one, other]: [Cell; 2]) -> i64 {
    ring_of(one - other) + 1
}

/// The outermost cell within `reach` of an axis, up to a ring, that is unlike the cell a period further in.
pub fn last_change(source: &mut Source, last_ring: i64, reach: i64) -> Result<Option<Cell>> {
    const RINGS_AT_ONCE: i64 = 200;
    for outer in (reach + RINGS_AT_ONCE..=last_ring).rev().step_by((RINGS_AT_ONCE - PERIOD) as usize) {
        let (inner, mut changes) = (outer - RINGS_AT_ONCE, Vec::new());
        for side in SIDES {
            let lines = strip(source, side, (inner, outer), reach)?;
            for (ring, (line, earlier)) in (inner + PERIOD..).zip(lines[PERIOD as usize..].iter().zip(&lines)) {
                let unlike = (-reach..).zip(line.iter().zip(earlier)).find(|(_, (owner, was))| owner != was);
                changes.extend(unlike.map(|(along, _)| (ring, cell_on(side, ring, along))));
            }
        }
        if let Some((_, cell)) = changes.into_iter().max_by_key(|&(ring, _)| ring) {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}
