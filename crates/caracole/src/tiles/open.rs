//! Cells that have been played, and are not yet in the quadtree.

use super::band::LegBand;
use super::tile::{self, SIDE, Tile};
use crate::bits;
use crate::board::{Board, Cell};
use crate::stream::Span;
use rustc_hash::FxHashMap;

#[derive(Debug)]
pub struct OpenCells {
    planes: usize,
    pub bands: Vec<LegBand>,
    /// Cells that came one at a time, by the lowest cell of their tile.
    pub tiles: FxHashMap<Cell, Tile>,
}

impl OpenCells {
    pub fn new(armies: usize) -> OpenCells {
        OpenCells { planes: tile::planes_for(armies), bands: Vec::new(), tiles: FxHashMap::default() }
    }

    pub fn bytes(&self) -> u64 {
        self.bands.iter().map(LegBand::bytes).sum::<u64>() + (self.tiles.len() * self.planes * SIDE * SIDE / 8) as u64
    }

    #[inline(always)]
    pub fn add(&mut self, span: &Span) {
        if span.leg.len == 1 {
            return self.add_cell(span.leg.first, span.owner(span.leg.start));
        }
        let index = self.bands.iter().position(|band| band.takes(&span.leg)).unwrap_or_else(|| {
            self.bands.push(LegBand::for_leg(&span.leg, self.planes));
            self.bands.len() - 1
        });
        self.bands[index].add(span);
    }

    fn add_cell(&mut self, cell: Cell, owner: Option<usize>) {
        let Some(army) = owner else { return };
        let tile = self.tiles.entry(tile::corner_of(cell)).or_insert_with(|| Tile::empty(self.planes));
        bits::members(army as u32 + 1).for_each(|plane| tile.set(plane, cell));
    }

    /// Gives up every cell of the tiles that lie within the first `rings` rings, and some others.
    pub fn take(&mut self, board: Board, rings: u64) -> OpenCells {
        let mut bands: Vec<LegBand> = self.bands.extract_if(.., |band| band.could_end_a_tile(board, rings)).collect();
        bands.iter_mut().for_each(LegBand::close);
        OpenCells { planes: self.planes, bands, tiles: std::mem::take(&mut self.tiles) }
    }
}
