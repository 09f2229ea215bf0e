//! What a panel shows, and how that becomes a viewport once its room is known.

use super::magnitude::shifted;
use super::viewport::{FILTER_PIXELS, HEX_ROW, Viewport, slant};
use crate::board::{Board, Point, Window};
use crate::measure::{Grid, Measure};
use crate::picture::canvas::{Area, Coords};
use num_bigint::BigInt;

/// The pixels that a panel may take. With no height, it takes what its shape needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    pub width: u32,
    pub height: Option<u32>,
}

/// How large a viewport's blocks are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockSize {
    /// Of this level.
    Level(u32),
    /// For shares: as large as they can be within a pixel. They are half that where they are made from single cells
    /// anyway, so that the filter can take out what would beat against the pixels.
    Fine,
    /// For grain, which is smooth. Where they are made from single cells, they may be a little larger than a pixel.
    Coarse,
}

impl BlockSize {
    pub fn of(measure: Measure) -> BlockSize {
        if measure == Measure::Grain { BlockSize::Coarse } else { BlockSize::Fine }
    }

    /// For pixels that are 2^zoom cells wide.
    pub fn level(self, zoom: f64) -> u32 {
        match (self, (zoom + 1e-10) as u32) {
            (BlockSize::Level(level), _) => level,
            (_, within @ 4..) => within,
            (BlockSize::Fine, within) => within.saturating_sub(1),
            (BlockSize::Coarse, _) => ((zoom + 0.4) as u32).min(3),
        }
    }
}

/// A point of the plane, and how much must be seen around it. A viewport of another shape shows more.
#[derive(Clone, Debug)]
pub struct Camera {
    /// The point is the middle of this cell...
    pub centre: Point,
    /// ...moved by this many cells.
    pub nudge: Coords,
    /// The logarithm, to base 2, of the cells across.
    pub zoom: f64,
    /// The height, as a multiple of the width.
    pub tallness: f64,
}

#[derive(Clone, Debug)]
pub enum Framing {
    /// These cells and no others.
    Exactly(Window),
    /// The same, but on `hex` only the hexagon inside them.
    Rings(Window),
    Around(Camera),
}

/// The width and the height of some columns and rows, in widths of a block. `cell` is the width of a cell.
fn extent(board: Board, (across, up): Coords, cell: f64, is_hexagon: bool) -> Coords {
    match board.is_hex() {
        // The points of the top and bottom hexagons stick out of their rows.
        true => (across + if is_hexagon { 0.0 } else { (up - cell) / 2.0 }, HEX_ROW * (up + cell / 3.0)),
        false => (across, up),
    }
}

/// The width and the height of a window, in some unit of 2^k cells, and k.
pub fn rough_extent(board: Board, window: &Window, is_hexagon: bool) -> (Coords, u32) {
    let level = window.columns().max(window.rows()).bits().saturating_sub(40) as u32;
    let sides = (shifted(&window.columns(), level), shifted(&window.rows(), level));
    (extent(board, sides, (-f64::from(level)).exp2(), is_hexagon), level)
}

impl Camera {
    /// It shows at least the rings of a window.
    pub fn on(board: Board, window: &Window) -> Camera {
        let (x, y) = (&window.low().x + &window.high().x, &window.low().y + &window.high().y);
        let ((width, height), level) = rough_extent(board, window, true);
        let half = |twice: &BigInt| if twice.bit(0) { 0.5 } else { 0.0 };
        let centre = Point { x: &x >> 1, y: &y >> 1 };
        Camera { centre, nudge: (half(&x), half(&y)), zoom: width.log2() + f64::from(level), tallness: height / width }
    }

    /// The same for the window of a board's first rings. On hexagons, those stand over the first cell, though a triangle's
    /// window does not.
    pub fn on_rings(board: Board, window: &Window) -> Camera {
        let mut camera = Camera::on(board, window);
        if board.is_hex() {
            let (x, y) = camera.near_centre();
            camera.nudge.0 -= x + y / 2.0;
        }
        camera
    }

    /// The pixels from top to bottom that it takes.
    pub fn height(&self, room: Room) -> u32 {
        room.height.unwrap_or((f64::from(room.width) * self.tallness).round() as u32).max(1)
    }

    pub fn viewport(&self, board: Board, room: Room, blocks: BlockSize) -> Viewport {
        let (width, height) = (room.width, self.height(room));
        let pixel_zoom = self.pixel_zoom(room);
        let level = blocks.level(pixel_zoom);
        // Whole numbers of pixels to a cell must stay whole.
        let scale = (f64::from(level) - pixel_zoom).exp2();
        let scale = if (scale - scale.round()).abs() < 1e-9 * scale { scale.round() } else { scale };
        let (shear, row) = slant(board);
        let up = (f64::from(height) / 2.0 + FILTER_PIXELS) / scale / row + 1.0;
        let across = (f64::from(width) / 2.0 + FILTER_PIXELS) / scale + 1.0 + shear * up;
        let axis = |centre: &BigInt, nudge: f64, reach: f64| {
            let block = centre >> level;
            let within = shifted(&(centre - (&block << level)), level) + (0.5 + nudge) * (-f64::from(level)).exp2();
            let first = (within - reach).floor();
            (block + first as i64, ((within + reach).ceil() - first) as usize, within - first)
        };
        let (x, columns, u) = axis(&self.centre.x, self.nudge.0, across);
        let (y, rows, v) = axis(&self.centre.y, self.nudge.1, up);
        let grid = Grid { origin: Point { x, y }, level, columns, rows };
        Viewport { board, grid, scale, area: Area::of_size(width, height), middle: (u, v), hexagon: None }
    }

    /// Its point, if that is near enough for floats.
    pub fn near_centre(&self) -> Coords {
        (shifted(&self.centre.x, 0) + self.nudge.0, shifted(&self.centre.y, 0) + self.nudge.1)
    }

    /// The logarithm, to base 2, of the cells across a pixel.
    pub fn pixel_zoom(&self, room: Room) -> f64 {
        let fitting = room.height.map_or(f64::INFINITY, |height| f64::from(height) / self.tallness);
        self.zoom - fitting.min(room.width.into()).log2()
    }
}

impl Framing {
    pub fn camera(&self) -> Option<&Camera> {
        if let Framing::Around(camera) = self { Some(camera) } else { None }
    }

    pub fn viewport(&self, board: Board, room: Room, blocks: BlockSize) -> Viewport {
        match self {
            Framing::Exactly(window) => fitted(board, window, false, room, blocks),
            Framing::Rings(window) => fitted(board, window, board.is_hex(), room, blocks),
            Framing::Around(camera) => camera.viewport(board, room, blocks),
        }
    }
}

/// The largest viewport of a window's own shape that fits the room.
fn fitted(board: Board, window: &Window, is_hexagon: bool, room: Room, blocks: BlockSize) -> Viewport {
    let ((wide, tall), rough_level) = rough_extent(board, window, is_hexagon);
    let fitting = room.height.map_or(f64::INFINITY, |height| f64::from(height) * wide / tall);
    let exact_width = fitting.min(room.width.into());
    let level = blocks.level((wide / exact_width).log2() + f64::from(rough_level));

    let grid = Grid::covering(window, level);
    let (across, up) = (shifted(&window.columns(), level), shifted(&window.rows(), level));
    let (low, origin) = (window.low(), &grid.origin);
    let inside = |low: &BigInt, origin: &BigInt| shifted(&(low - (origin << level)), level);
    let middle = (inside(&low.x, &origin.x) + across / 2.0, inside(&low.y, &origin.y) + up / 2.0);

    let scale = exact_width / wide * (f64::from(level) - f64::from(rough_level)).exp2();
    let pixels = |length: f64| (length.round() as u32).max(1);
    let area = Area::of_size(pixels(exact_width), pixels(exact_width * tall / wide));
    Viewport { board, grid, scale, area, middle, hexagon: is_hexagon.then_some(across) }
}
