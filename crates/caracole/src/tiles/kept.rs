//! What a tree keeps from the legs that it has lately read, since those of the next ring cross the same tiles.

use super::node::{Node, NodeSquare};
use super::tile::{SIDE, corner_of};
use crate::board::{Cell, Leg};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Enough for the legs of a ring, and for where they meet a window.
pub const MOST_STRIPS: usize = 32;
pub const MOST_TILES: usize = 32;

#[derive(Default)]
pub struct Kept {
    pub strips: FxHashMap<Strip, KnownStrip>,
    /// By their lowest cells. One that has no pieces is `None`.
    pub tiles: FxHashMap<Cell, Option<Arc<Node>>>,
}

#[derive(Default)]
pub struct KnownStrip {
    /// How many times a line of it has been asked for.
    pub asked: u32,
    /// Each army's pieces on each line, once they are counted.
    pub lines: Vec<u32>,
}

/// Whole tiles in a row or a column. Its *lines* are the rows or columns of cells that run its whole length.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Strip {
    pub low: Cell,
    pub high: Cell,
    pub is_vertical: bool,
}

impl Strip {
    /// The strip of which a leg is a line, and the number of that line.
    pub fn along(leg: Leg) -> (Strip, usize) {
        debug_assert!(leg.place() % SIDE as i64 == 0 && leg.len.is_multiple_of(SIDE as u64));
        let last = leg.cell(leg.end() - 1);
        let low = corner_of(leg.first.min(last));
        let high = corner_of(leg.first.max(last)) + Cell::new(1, 1) * (SIDE as i64 - 1);
        let is_vertical = leg.step.x == 0;
        let line = if is_vertical { leg.first.x - low.x } else { leg.first.y - low.y };
        (Strip { low, high, is_vertical }, line as usize)
    }

    /// Its part in a square, if it has any.
    pub fn within(self, square: NodeSquare) -> Option<Strip> {
        let low = Cell::new(self.low.x.max(square.low.x), self.low.y.max(square.low.y));
        let high = Cell::new(self.high.x.min(square.high().x), self.high.y.min(square.high().y));
        (low.x <= high.x && low.y <= high.y).then_some(Strip { low, high, ..self })
    }
}
