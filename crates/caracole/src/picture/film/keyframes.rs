//! A zoom over a board that does not change. Each zoom level is drawn once, as a *keyframe*, and the frames are cut from
//! it. As its pixels shrink towards half of a frame's, it fades into the next, so that no detail ever pops.

use crate::board::Board;
use crate::budget::Reservation;
use crate::colour::Colour;
use crate::error::Result;
use crate::measure::Grid;
use crate::picture::board::BoardScene;
use crate::picture::canvas::{Area, bitmap::blend};
use crate::picture::layout::filter::{self, BlockLights, Edges};
use crate::picture::layout::{BlockSize, Camera, Room, Viewport};
use crate::shading::{LightRow, linear};

/// The next level shows during this last share of each doubling.
const FADE: f64 = 0.4;
/// A keyframe may have this many times the pixels of a frame, or what one frame needs if that is more.
const MOST_FRAMES_OF_PIXELS: u64 = 6;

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

impl Keyframes {
    /// The pixels of the first of these cameras, as RGB. The others are to come after it.
    pub fn pixels(&mut self, scene: &mut BoardScene, cameras: &[&Camera], room: Room) -> Result<Vec<u8>> {
        let (level, fade) = levels(cameras[0], room);
        self.0.retain(|key| (level..=level + 1).contains(&key.grid.level));
        let mut pixels = self.at_level(scene, cameras, room, level)?;
        if fade > 0.0 {
            blend(&mut pixels, &self.at_level(scene, cameras, room, level + 1)?, fade);
        }
        Ok(pixels)
    }

    fn at_level(&mut self, scene: &mut BoardScene, cameras: &[&Camera], room: Room, level: u32) -> Result<Vec<u8>> {
        let viewport_of = |camera: &Camera| camera.viewport(scene.game.board(), room, BlockSize::Level(level));
        let viewport = viewport_of(cameras[0]);
        let margin = scene.theme.palette.margin;
        self.0.retain(|key| key.grid.level != level || key.grid.offset_of(&viewport.grid).is_some());
        if let Some(key) = self.0.iter().find(|key| key.grid.level == level) {
            return Ok(key.cut(&viewport, margin));
        }
        // A new one serves as many of the next frames as it can.
        let most_blocks = MOST_FRAMES_OF_PIXELS * u64::from(room.width) * u64::from(viewport.area.height);
        let reads_it = |camera: &&&Camera| (level.saturating_sub(1)..=level).contains(&levels(camera, room).0);
        let mut grid = viewport.grid.clone();
        for camera in cameras.iter().take_while(reads_it) {
            let wider = Grid::covering(&grid.window().joined(&viewport_of(camera).grid.window()), level);
            if wider.blocks() > most_blocks {
                break;
            }
            grid = wider;
        }
        self.0.push(Keyframe::new(scene, grid)?);
        Ok(self.0[self.0.len() - 1].cut(&viewport, margin))
    }
}

impl Keyframe {
    fn new(scene: &mut BoardScene, grid: Grid) -> Result<Keyframe> {
        let memory = scene.budget.reserve("a film that large", 3 * grid.blocks())?;
        let finer = grid.level - BlockSize::of(scene.measure).level(grid.level.into());
        let read = Grid::covering(&grid.window(), grid.level - finer);
        let area = Area::of_size(grid.columns as u32, grid.rows as u32);
        let middle = (read.columns as f64 / 2.0, read.rows as f64 / 2.0);
        let scale = 1.0 / f64::from(1 << finer);
        // Hexagons are put in their slanted rows only when a frame is cut.
        let viewport = Viewport { board: Board::Square, grid: read, scale, area, middle, hexagon: None };
        Ok(Keyframe { grid, pixels: scene.pixels(0, &viewport, Edges::Sharp, area.rows())?, _memory: memory })
    }

    /// The viewport has blocks of its level, which lie within it.
    fn cut(&self, viewport: &Viewport, margin: Colour) -> Vec<u8> {
        let offset = self.grid.offset_of(&viewport.grid).expect("the keyframe holds the viewport");
        let lights: [f32; 256] = std::array::from_fn(|value| linear(Colour([value as u8; 3]))[0]);
        let light = &mut |row: usize, light: &mut LightRow| {
            let from_top = self.grid.rows - 1 - row - offset.y as usize;
            let pixels = &self.pixels.as_chunks::<3>().0[from_top * self.grid.columns + offset.x as usize..];
            for (channel, values) in light.channels.iter_mut().enumerate() {
                values.clear();
                values.extend(pixels[..viewport.grid.columns].iter().map(|pixel| lights[usize::from(pixel[channel])]));
            }
        };
        let mut pixels = Vec::with_capacity(3 * viewport.area.width as usize * viewport.area.height as usize);
        // A keyframe's pixels are finished colours, so none is strengthened.
        let blocks = BlockLights { rows: 0..viewport.grid.rows, light, margin: linear(margin), empty: linear(margin) };
        filter::add_pixels(&mut pixels, viewport, Edges::Soft, blocks, viewport.area.rows());
        pixels
    }
}
