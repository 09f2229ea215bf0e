//! A flight over a board that does not change. Each zoom level is drawn once, as a *key*, and the frames are cut from it.
//! As a key's pixels shrink towards half of a frame's, it fades into the next, so that no detail ever pops.

use crate::board::{Board, Cell, Point, Window};
use crate::budget::Reservation;
use crate::colour::Colour;
use crate::error::Result;
use crate::measure::Grid;
use crate::picture::board::shades::Shades;
use crate::picture::canvas::bitmap::blend;
use crate::picture::canvas::drawing::Area;
use crate::picture::layout::filter::{self, Edges};
use crate::picture::layout::frame::Frame;
use crate::picture::layout::framing::{Blocks, Camera, Room};
use crate::shading::{LightRow, linear};

/// The next level shows during this last share of each doubling.
const FADE: f64 = 0.4;
/// A key may have this many times the pixels of a frame, or what one frame needs if that is more.
const MOST_KEY_FRAMES: usize = 6;

/// A pixel for each block of a grid, top row first.
struct Keyframe {
    grid: Grid,
    pixels: Vec<u8>,
    _memory: Reservation,
}

#[derive(Default)]
pub struct Keyframes(Vec<Keyframe>);

/// The level that a camera reads, and how much of the next shows over it.
fn levels(camera: &Camera, room: Room) -> (u32, f64) {
    let zoom = camera.pixel_zoom(room).max(0.0);
    let into_fade = ((zoom.fract() - (1.0 - FADE)) / FADE).max(0.0);
    (zoom as u32, into_fade * into_fade * (3.0 - 2.0 * into_fade))
}

/// The smallest grid that holds two of one level, if it has at most this many blocks.
fn joined(one: &Grid, other: &Grid, most_blocks: usize) -> Option<Grid> {
    let blocks = |grid: &Grid| {
        Window::between(
            grid.origin.clone(),
            grid.origin.offset(Cell::new(grid.columns as i64 - 1, grid.rows as i64 - 1)),
        )
    };
    let both = blocks(one).joined(&blocks(other));
    let (columns, rows): (usize, usize) = (both.columns().try_into().ok()?, both.rows().try_into().ok()?);
    (columns.checked_mul(rows)? <= most_blocks).then(|| Grid {
        origin: both.low().clone(),
        level: one.level,
        columns,
        rows,
    })
}

impl Keyframes {
    /// The pixels of the first of these cameras, as RGB. The others are to come after it.
    pub fn pixels(&mut self, shades: &mut Shades, cameras: &[&Camera], room: Room) -> Result<Vec<u8>> {
        let (level, fade) = levels(cameras[0], room);
        self.0.retain(|key| (level..=level + 1).contains(&key.grid.level));
        let mut pixels = self.at_level(shades, cameras, room, level)?;
        if fade > 0.0 {
            blend(&mut pixels, &self.at_level(shades, cameras, room, level + 1)?, fade);
        }
        Ok(pixels)
    }

    fn at_level(&mut self, shades: &mut Shades, cameras: &[&Camera], room: Room, level: u32) -> Result<Vec<u8>> {
        let board = shades.source.game().board();
        let frame = cameras[0].frame(board, room, Blocks::Level(level));
        self.0.retain(|key| key.grid.level != level || key.grid.offset_of(&frame.grid).is_some());
        if self.0.iter().all(|key| key.grid.level != level) {
            let most_blocks = MOST_KEY_FRAMES * frame.area.width as usize * frame.area.height as usize;
            let mut grid = frame.grid.clone();
            for camera in
                cameras.iter().take_while(|camera| (level.saturating_sub(1)..=level).contains(&levels(camera, room).0))
            {
                let Some(wider) = joined(&grid, &camera.frame(board, room, Blocks::Level(level)).grid, most_blocks)
                else {
                    break;
                };
                grid = wider;
            }
            self.0.push(Keyframe::new(shades, grid)?);
        }
        let key = self.0.iter().find(|key| key.grid.level == level).expect("it was just drawn");
        Ok(key.cut(&frame, shades.palette.margin))
    }
}

impl Keyframe {
    fn new(shades: &mut Shades, grid: Grid) -> Result<Keyframe> {
        let memory = shades.budget.reserve("a film that large", 3 * grid.columns as u64 * grid.rows as u64)?;
        let finer = grid.level - Blocks::of(shades.measure).level(grid.level.into());
        let origin = Point { x: &grid.origin.x << finer, y: &grid.origin.y << finer };
        let read = Grid { origin, level: grid.level - finer, columns: grid.columns << finer, rows: grid.rows << finer };
        let area = Area { left: 0, top: 0, width: grid.columns as u32, height: grid.rows as u32 };
        let (middle, scale) = ((read.columns as f64 / 2.0, read.rows as f64 / 2.0), 1.0 / f64::from(1 << finer));
        // Hexagons are put in their slanted rows only when a frame is cut.
        let frame = Frame { board: Board::Square.into(), grid: read, scale, area, middle, hexagon: None };
        Ok(Keyframe { grid, pixels: shades.pixels(&frame, Edges::Sharp, area.rows())?, _memory: memory })
    }

    /// `frame` has blocks of its level, which lie within it.
    fn cut(&self, frame: &Frame, margin: Colour) -> Vec<u8> {
        let offset = self.grid.offset_of(&frame.grid).expect("the key holds the frame");
        let lights: [f32; 256] = std::array::from_fn(|value| linear(Colour([value as u8; 3]))[0]);
        let light = &mut |row: usize, light: &mut LightRow| {
            let from_top = self.grid.rows - 1 - row - offset.y as usize;
            let pixels = &self.pixels.as_chunks::<3>().0[from_top * self.grid.columns + offset.x as usize..];
            for (channel, values) in light.channels.iter_mut().enumerate() {
                values.clear();
                values.extend(pixels[..frame.grid.columns].iter().map(|pixel| lights[usize::from(pixel[channel])]));
            }
        };
        let mut pixels = Vec::with_capacity(3 * frame.area.width as usize * frame.area.height as usize);
        // A keyframe's pixels are finished colours, so none is strengthened.
        let blocks =
            filter::BlockRange { rows: 0..frame.grid.rows, light, margin: linear(margin), empty: linear(margin) };
        filter::add_pixels(&mut pixels, frame, Edges::Soft, blocks, frame.area.rows());
        pixels
    }
}
