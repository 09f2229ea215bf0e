//! The rings of the hexagonal spiral, each read clockwise from its corner (k,0).

use super::cell::{Cell, Leg};
use super::hex::Hex;
use super::numbering::Numbering;

#[derive(Clone, Copy)]
pub struct HexCorner;

/// A label here, given that of the spiral, or the other way round.
#[inline(always)]
fn mirrored(ring: u64, label: u64) -> u64 {
    // The spiral comes to that corner after k cells.
    let start = Hex.ring_start(ring);
    let corner = start + ring.saturating_sub(1);
    if label <= corner { start + (corner - label) } else { start + 6 * ring - (label - corner) }
}

impl Numbering for HexCorner {
    fn is_hex(self) -> bool {
        true
    }

    fn ring_at(self, cell: Cell) -> Option<u64> {
        Hex.ring_at(cell)
    }

    fn ring_start(self, ring: u64) -> u64 {
        Hex.ring_start(ring)
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let on_spiral = Hex.label(cell)?;
        Some(mirrored(self.ring_at(cell)?, on_spiral))
    }

    fn ring(self, label: u64) -> u64 {
        Hex.ring(label)
    }

    #[inline]
    fn leg(self, ring: u64, label: u64) -> Leg {
        let forwards = Hex.leg(ring, mirrored(ring, label));
        let last = forwards.end() - 1;
        Leg { start: mirrored(ring, last), len: forwards.len, first: forwards.cell(last), step: -forwards.step }
    }
}
