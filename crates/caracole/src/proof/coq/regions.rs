//! The sectors and the bands, as regions that a few inequalities bound.

use crate::board::Cell;
use crate::proof::report::theorem::{Band, Theorem, slices};
use crate::stage::{Description, legs};
use std::fmt;

/// The cells with `least <= normal.x * x + normal.y * y`.
#[derive(Clone, Copy, Debug)]
pub struct HalfPlane {
    pub normal: Cell,
    pub least: i64,
}

/// What is true of each cell of a region.
#[derive(Clone, Copy, Debug)]
pub enum Property {
    /// It has this letter: 0 for empty, and k for the k-th army.
    Solid(usize),
    /// It is like the cell this much further out.
    Repeats(Cell),
}

#[derive(Clone, Debug)]
pub struct Region {
    /// Such as `sector_3`.
    pub name: String,
    pub bounds: [HalfPlane; 3],
    pub property: Property,
}

impl HalfPlane {
    /// The cells whose offset from a band's ray is at least this.
    fn from_offset(band: Band, offset: i64) -> HalfPlane {
        HalfPlane { normal: Cell::new(-band.ray.y, band.ray.x), least: offset }
    }

    /// Those whose offset is at most this.
    fn to_offset(band: Band, offset: i64) -> HalfPlane {
        HalfPlane { normal: Cell::new(band.ray.y, -band.ray.x), least: -offset }
    }
}

/// As people would write it, with a positive first term: `248 <= y`, or `y - x <= -1`.
impl fmt::Display for HalfPlane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.normal.y == 0 { self.normal.x.signum() } else { self.normal.y.signum() };
        let Cell { x, y } = self.normal * sign;
        let term = |factor: i64, name: &str| if factor == 1 { name.into() } else { format!("{factor} * {name}") };
        let sum = match (y, x) {
            (0, _) => term(x, "x"),
            (_, 0) => term(y, "y"),
            (_, 1..) => format!("{} + {}", term(y, "y"), term(x, "x")),
            _ => format!("{} - {}", term(y, "y"), term(-x, "x")),
        };
        if sign > 0 { write!(f, "{} <= {sum}", self.least) } else { write!(f, "{sum} <= {}", -self.least) }
    }
}

/// Each band that has cells and each sector, counterclockwise from south-west. A sector is cut at the diagonals, so that it is
/// convex and one coordinate says how far out it begins.
pub fn regions(theorem: &Theorem, endless: &Description) -> Vec<Region> {
    // Further in, the inequalities may take in cells from beyond the middle.
    let solid_from = theorem.central_radius.max(1);
    let repeats_from = solid_from.max(endless.start_ring + 1);
    let mut regions = Vec::new();
    let mut bands = 0;
    for (index, slice) in slices(endless).iter().enumerate() {
        let sector = slice.sector(theorem.shares.len());
        let beyond = |least| HalfPlane { normal: legs::axes(slice.side).1, least };
        let band = sector.from;
        let rings = endless.period * slice.periods_to_repeat();
        debug_assert_eq!(rings % band.ray.reach() as i64, 0);
        let repeats = Property::Repeats(band.ray * (rings / band.ray.reach() as i64));
        if band.low <= band.high {
            bands += 1;
            let bounds =
                [beyond(repeats_from), HalfPlane::from_offset(band, band.low), HalfPlane::to_offset(band, band.high)];
            regions.push(Region { name: format!("band_{bands}"), bounds, property: repeats });
        }
        let (radius, property) = match sector.solid() {
            Some(letter) => (solid_from, Property::Solid(letter)),
            None => (repeats_from, repeats),
        };
        let after = HalfPlane::from_offset(band, band.high + 1);
        let before = HalfPlane::to_offset(sector.to, sector.to.low - 1);
        regions.push(Region {
            name: format!("sector_{}", index + 1),
            bounds: [beyond(radius), after, before],
            property,
        });
    }
    regions
}
