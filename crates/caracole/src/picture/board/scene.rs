//! A placement game as a picture or a film shows it, and the pixels that its blocks make.

use crate::board::{Cell, Point};
use crate::budget::{Budget, Unit};
use crate::error::Result;
use crate::measure::{Grid, Measure, Patch};
use crate::picture::layout::filter::{self, BlockLights, Edges};
use crate::picture::layout::{Legend, Symbol, Theme, Viewport};
use crate::picture::style::Style;
use crate::rules::Game;
use crate::shading::linear;
use crate::source::{Cutoff, Moment, MoveHistory, Placed, Source};
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::Zero;
use std::ops::Range;

/// The memory for the blocks behind the rows that are being painted.
const PATCH_BYTES: u64 = 32 << 20;
/// A whole viewport is judged by about this many blocks a side.
const OVERVIEW_BLOCKS: usize = 256;
const RIDER_NOTE: &str = "Where pieces fill under 8% of the board, they are drawn more strongly.";

/// What one panel shows. The default is the finished board.
#[derive(Default)]
pub struct BoardPanel {
    pub moment: Option<Moment>,
    /// The move to mark in gold.
    pub marked: Option<MoveHistory>,
    /// Pieces that are left out, since the reader has been asked for them.
    pub lifted: Vec<Placed>,
}

impl BoardPanel {
    /// The board just after a move.
    pub fn after(source: &mut Source, moves: &BigInt, is_marked: bool) -> Result<BoardPanel> {
        let marked = if is_marked && !moves.is_zero() { Some(source.one_move(moves.clone())?) } else { None };
        Ok(BoardPanel { moment: Some(source.moment(moves.clone())?), marked, lifted: Vec::new() })
    }

    /// The marked move in words.
    pub fn caption(&self, game: &Game) -> Option<String> {
        let marked = self.marked.as_ref()?;
        Some(format!("Move {}: {}", grouped(&marked.piece.on_move), marked.sentence(game)))
    }
}

pub struct BoardScene<'a> {
    pub source: &'a mut Source,
    /// With the names that fit the palette.
    pub game: Game,
    pub theme: Theme,
    /// If the style leaves it open, it is grain until it has been [chosen](Self::choose_measure).
    pub measure: Measure,
    /// Cells from this label on are left out.
    pub end: Option<BigInt>,
    pub panels: Vec<BoardPanel>,
    pub budget: Budget,
    /// The pixels of the one panel's blocks, if they are made already.
    pub ready_pixels: Option<Vec<u8>>,
}

impl<'a> BoardScene<'a> {
    /// It has one panel, of the finished board.
    pub fn new(source: &'a mut Source, style: &Style, is_moving: bool) -> Result<BoardScene<'a>> {
        let game = style.dress(source.game())?;
        Ok(BoardScene {
            theme: Theme::of_game(&game, style, is_moving),
            game,
            measure: style.colouring.dearest_measure(),
            end: None,
            panels: vec![BoardPanel::default()],
            budget: source.budget().clone(),
            ready_pixels: None,
            source,
        })
    }

    pub fn legend(&self, has_strengthened_riders: bool, has_marked_moves: bool) -> Legend {
        let Theme { style, palette, .. } = &self.theme;
        let armies = || self.game.armies().iter().zip(palette.armies.iter().copied());
        let mut legend = Legend::default();
        let pieces =
            armies().map(|(army, colour)| (Symbol::Disc(colour), format!("{}: {}", army.name(), army.piece())));
        legend.add(pieces.chain([(Symbol::Disc(palette.empty), "empty".into())]));
        if has_marked_moves {
            legend.add([
                (Symbol::Outline(palette.highlight), "the new piece"),
                (Symbol::Circle(palette.highlight), "what it attacks"),
                (Symbol::Skip(palette.skipped), "a skipped cell, and its attacker"),
            ]);
        }
        if style.attacked {
            legend.add(armies().map(|(army, colour)| (Symbol::Cross(colour), format!("{} is kept out", army.name()))));
        }
        if self.measure == Measure::Grain {
            legend.add(palette.weaves().into_iter().map(|weave| (Symbol::Weave(weave.clone()), weave.name)));
        }
        if has_strengthened_riders {
            legend.add([(Symbol::Nothing, RIDER_NOTE)]);
        }
        legend
    }

    /// Keeps to grain only if that shows more in a viewport. Close up, the cells speak for themselves.
    pub fn choose_measure(&mut self, viewport: &Viewport) -> Result<()> {
        debug_assert_eq!(self.measure, Measure::Grain);
        let overview = if viewport.is_close() { None } else { Some(self.overview(viewport)?) };
        if overview.is_none_or(|patch| !self.theme.palette.grain_shows_more(&patch)) {
            self.measure = Measure::Shares;
        }
        Ok(())
    }

    /// Nearly all of a viewport on the finished board, in few enough blocks to judge it by.
    pub fn overview(&mut self, viewport: &Viewport) -> Result<Patch> {
        self.source.expect(&viewport.grid, self.end.as_ref(), self.measure)?;
        let Grid { origin, level, columns, rows } = &viewport.grid;
        let coarser = (columns.max(rows) / OVERVIEW_BLOCKS).max(1).ilog2();
        // With its border it has to stay within what was played for.
        let inset = if coarser == 0 { 0 } else { 10 };
        let [columns, rows] = [columns, rows].map(|blocks| (blocks >> coarser).saturating_sub(2 * inset));
        let origin = Point { x: (&origin.x >> coarser) + inset, y: (&origin.y >> coarser) + inset };
        let grid = Grid { origin, level: level + coarser, columns, rows };
        self.source.unchecked_patch(&grid, Cutoff { cells: self.end.as_ref(), moment: None }, self.measure)
    }

    /// Some rows of a panel's blocks.
    pub fn patch(&mut self, panel: usize, viewport: &Viewport, rows: Range<usize>, measure: Measure) -> Result<Patch> {
        let cutoff = Cutoff { cells: self.end.as_ref(), moment: self.panels[panel].moment.as_ref() };
        let mut patch = self.source.unchecked_patch(&viewport.strip(rows.clone()), cutoff, measure)?;
        if viewport.hexagon.is_some() {
            for (shown, row) in patch.shown.chunks_exact_mut(viewport.grid.columns).zip(rows.start as i64..) {
                shown.iter_mut().zip(0..).for_each(|(shown, column)| *shown &= viewport.holds(Cell::new(column, row)));
            }
        }
        Ok(patch)
    }

    /// Some rows of a panel's pixels, as RGB. Its blocks are read a strip at a time.
    pub fn pixels(&mut self, panel: usize, viewport: &Viewport, edges: Edges, rows: Range<u32>) -> Result<Vec<u8>> {
        let Viewport { grid, area, scale, .. } = viewport;
        let palette = self.theme.palette.clone();
        let bytes_per_block = self.measure.bytes_per_block(palette.armies.len());
        let bytes_per_row = grid.columns as u64 * bytes_per_block;
        let memory = self.budget.reserve_cache(PATCH_BYTES);
        let step = (scale * memory.bytes() as f64 / bytes_per_row as f64).max(2.0) as u32;

        // With these rows above and below, a picture is the same however it is cut into strips.
        let reach = if self.measure == Measure::Grain && !palette.strengthens { 0 } else { palette.reach() };
        let extra_blocks = (grid.rows.min(2 * reach) * grid.columns) as u64;
        // Only stages need room to work their shares out in.
        let kept_bytes = self.measure.planes(palette.armies.len()) as u64 + 1;
        let bytes = if self.source.is_endless() { bytes_per_block } else { kept_bytes };
        let _extra = self.budget.reserve("a picture that wide", extra_blocks * bytes)?;

        let (margin, empty) = (linear(palette.margin), linear(palette.empty));
        let mut pixels = Vec::with_capacity(3 * area.width as usize * rows.len());
        for start in rows.clone().step_by(step as usize) {
            self.budget.report(Unit::Rows, (start - area.top).into(), area.height.into())?;
            let part = start..rows.end.min(start.saturating_add(step));
            let behind = viewport.rows_behind(&part);
            let read = behind.start.saturating_sub(reach)..grid.rows.min(behind.end + reach);
            let mixer = palette.mixer(self.patch(panel, viewport, read.clone(), self.measure)?, *scale);
            let light = &mut |row: usize, light: &mut _| mixer.mix(row - read.start, light);
            filter::add_pixels(&mut pixels, viewport, edges, BlockLights { rows: behind, light, margin, empty }, part);
        }
        Ok(pixels)
    }
}
