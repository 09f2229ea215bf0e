//! How many pixels a cell gets. A whole number of them is crisp, and any other blends each cell with its neighbours.

use super::framing::{BlockSize, Camera, Framing, Room, rough_extent};
use super::magnitude::log2;
use super::viewport::Viewport;
use crate::board::{Board, Window};
use crate::error::{Result, refuse, setting};
use crate::picture::canvas::Area;
use crate::picture::style::{LARGEST_SIDE, ROOMY, Style};
use crate::text::grouped;

/// The longest side that a picture gets by itself. A wider one is taken to be for print.
const DEFAULT_SIDE: u64 = 2048;
/// Cells may grow by this factor to be crisp, if that pushes at most half a cell over each edge.
const MOST_GROWTH: f64 = 1.0101;
/// On a screen, showing about what was asked for matters more than that.
const MOST_SHRINKING_ON_SCREEN: f64 = 1.25;

/// Whether a picture keeps its size while its cells take theirs, so that they may not just fill it.
pub fn has_frame(style: &Style, window: &Window) -> bool {
    let Some(width) = style.width else { return style.height.is_some() };
    let pixels = f64::from(width) / log2(&window.columns()).exp2();
    let is_uneven = (1.0..ROOMY).contains(&pixels) && (pixels - pixels.round()).abs() > 1e-9;
    style.height.is_some() || style.cell_size.is_some() || u64::from(width) > DEFAULT_SIDE && is_uneven
}

/// The cells of a still picture, to be fitted into a room.
pub struct Fitting<'a> {
    pub board: Board,
    /// Those that were asked for.
    pub window: &'a Window,
    pub framing: &'a Framing,
    pub style: &'a Style,
}

impl Fitting<'_> {
    /// The width and the height of the window, in widths of a cell.
    fn extent(&self) -> (f64, f64) {
        let is_hexagon = !matches!(self.framing, Framing::Exactly(_));
        let ((wide, tall), level) = rough_extent(self.board, self.window, is_hexagon);
        (wide * f64::from(level).exp2(), tall * f64::from(level).exp2())
    }

    /// The room that the window takes, if the style gives its cells a size and the picture none.
    pub fn room_of_cells(&self) -> Result<Option<Room>> {
        let Some(pixels) = self.style.cell_size.filter(|_| self.style.width.is_none()) else { return Ok(None) };
        let (wide, tall) = self.extent();
        if wide.max(tall) * f64::from(pixels) > LARGEST_SIDE.into() {
            refuse!(
                "at that {}, the picture would be over 50,000 pixels across; show fewer cells",
                setting("cell-size")
            );
        }
        Ok(Some(Room { width: (wide * f64::from(pixels)).ceil() as u32, height: None }))
    }

    /// Fails if cells of the style's size push part of the window out of a viewport.
    pub fn check_is_whole(&self, viewport: &Viewport) -> Result<()> {
        let Some(pixels) = self.style.cell_size else { return Ok(()) };
        let (wide, tall) = self.extent();
        let Area { width, height, .. } = viewport.area;
        let most = (f64::from(width + 1) / wide).min(f64::from(height + 1) / tall);
        if most < pixels.into() {
            let size = setting("size");
            refuse!(
                "those cells do not fit that {size} at {} pixels each; leave it out, or show fewer",
                grouped(pixels)
            );
        }
        Ok(())
    }

    /// The window as large as fits, unless the style gives its cells a size.
    pub fn viewport(&self, room: Room, blocks: BlockSize) -> Viewport {
        match self.style.cell_size {
            Some(pixels) => self.at_scale(pixels.into(), room),
            None => self.framing.viewport(self.board, room, blocks),
        }
    }

    /// The same, with whole pixels to a cell if it can have them. Large cells are crisp anyway.
    pub fn crisp_viewport(&self, room: Room, blocks: BlockSize) -> Viewport {
        let filling = self.viewport(room, blocks);
        let pixels = filling.cell_pixels();
        debug_assert!(!self.board.is_hex());
        if pixels == 0.0 || pixels >= ROOMY {
            return filling;
        }
        let (wide, tall) = self.extent();
        let larger = (pixels - 1e-9).ceil();
        let lost_cells = wide.max(tall) * (1.0 - pixels / larger);
        let most_lost = if matches!(self.framing, Framing::Exactly(_)) { 0.0 } else { 1.0 };
        let room = Room { width: filling.area.width, height: Some(filling.area.height) };
        let is_large = self.style.width.max(self.style.height).is_some_and(|side| u64::from(side) > DEFAULT_SIDE);
        let may_shrink = is_large || self.style.paper.is_some() || pixels <= MOST_SHRINKING_ON_SCREEN * pixels.floor();
        if larger <= pixels * MOST_GROWTH && lost_cells < most_lost + 1e-6 {
            self.at_scale(larger, room)
        } else if pixels >= 1.0 && may_shrink && has_frame(self.style, self.window) {
            self.at_scale(pixels.floor(), room)
        } else {
            filling
        }
    }

    /// With this many pixels to a cell, cut off at the edges of the room.
    fn at_scale(&self, pixels: f64, room: Room) -> Viewport {
        let mut viewport = match self.framing {
            Framing::Around(camera) => {
                let tallness = f64::from(camera.height(room)) / f64::from(room.width);
                let camera = Camera { zoom: (f64::from(room.width) / pixels).log2(), tallness, ..camera.clone() };
                camera.viewport(self.board, room, BlockSize::Level(0))
            }
            _ => {
                let (wide, tall) = self.extent();
                let [width, height] = [wide, tall].map(|cells| (cells * pixels).round() as u32);
                let area = Area::of_size(width.min(room.width), height.min(room.height.unwrap_or(height)));
                Viewport { area, ..self.framing.viewport(self.board, room, BlockSize::Level(0)) }
            }
        };
        viewport.scale = pixels;
        // The edges of the cells must be those of pixels.
        let (x, y) = viewport.pixel((0.0, 0.0));
        let astray = |at: f64| (at - (at + 0.25).floor()) / pixels;
        viewport.middle = (viewport.middle.0 + astray(x), viewport.middle.1 - astray(y));
        viewport
    }
}

/// A size at which each pixel holds a whole number of cells, or each cell of pixels.
pub fn natural_room(board: Board, window: &Window, wants_detail: bool) -> Room {
    let longest = window.columns().max(window.rows());
    let side = match u64::try_from(&longest).ok().filter(|&cells| cells < 1 << 40) {
        Some(cells) if board.is_hex() => (96 * cells).min(1600),
        Some(cells @ ..=341) if wants_detail => cells * (1200 / cells).clamp(12, 96),
        Some(cells @ ..=DEFAULT_SIDE) => cells * (1200 / cells).clamp(1, 96),
        Some(cells) => cells.div_ceil(cells.div_ceil(DEFAULT_SIDE)),
        None => DEFAULT_SIDE,
    } as u32;
    let width = (f64::from(side) * (log2(&window.columns()) - log2(&longest)).exp2()).round() as u32;
    match window.columns() < longest {
        true if board.is_hex() => Room { width: side, height: Some(side) },
        true => Room { width: width.max(1), height: Some(side) },
        false => Room { width: side, height: None },
    }
}
