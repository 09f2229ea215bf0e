//! What each frame of a film shows, whether of a board or of a walk.

use super::plan::FilmPlan;
use super::timing::{FrameTiming, Phase};
use crate::board::Board;
use crate::error::Result;
use crate::picture::layout::{BlockSize, Framing, Legend, Room, Scene, Sheet, SheetContents, Theme};
use crate::picture::style::ROOMY;

/// A film with slow moves has lines and labels if it starts or ends with this many pixels to a cell, since its captions
/// speak of labels.
const LABELLED: f64 = 16.0;

pub struct Storyboard {
    pub board: Board,
    pub theme: Theme,
    pub frames: Vec<FrameTiming>,
    /// One for each frame.
    pub framings: Vec<Framing>,
    pub has_captions: bool,
    /// Whether the board keeps the shape of the last camera throughout, between margins that never move.
    pub is_fitted: bool,
}

/// One frame, as RGB.
pub struct Image {
    pub size: (u32, u32),
    pub pixels: Vec<u8>,
}

/// What draws the frames of a storyboard, in any order.
pub trait Film {
    fn storyboard(&self) -> &Storyboard;
    fn image(&mut self, frame: usize) -> Result<Image>;
}

impl Storyboard {
    /// It has no frames yet.
    pub fn new(plan: &FilmPlan, theme: &Theme) -> Storyboard {
        Storyboard {
            board: plan.board,
            theme: theme.clone(),
            frames: Vec::new(),
            framings: Vec::new(),
            has_captions: plan.has_captions,
            is_fitted: false,
        }
    }

    /// The frame in which the moves and the camera arrive. Only a loop goes on from there.
    pub fn arrival(&self) -> usize {
        self.frames.iter().position(|timing| timing.time == 1.0).unwrap_or(0)
    }

    pub fn sheet(&self, frame: usize, caption: String, legend: Legend, blocks: BlockSize) -> Result<Sheet> {
        debug_assert!(self.theme.style.width.is_some(), "a film has no natural size");
        let captions = if self.has_captions { vec![caption] } else { Vec::new() };
        Sheet::new(SheetContents::new(&self.theme, captions, legend), |room| {
            self.framings[frame].viewport(self.board, self.part_of(room), blocks)
        })
    }

    /// The last camera decides how much of its room the board takes, so that it is the same throughout.
    fn part_of(&self, room: Room) -> Room {
        let Some(camera) = self.framings[self.arrival()].camera() else { return room };
        let height = camera.height(room);
        if !self.is_fitted || room.height.is_none() {
            return Room { height: Some(height), ..room };
        }
        let width = ((f64::from(height) / camera.tallness).round() as u32).clamp(1, room.width);
        Room { width, height: Some(height.min(camera.height(Room { height: None, ..room }))) }
    }

    /// Its theme, with details that suit the places where the camera rests. `sheet` lays out a frame.
    pub fn resting_theme(&self, sheet: impl Fn(usize) -> Result<Sheet>) -> Result<Theme> {
        let zoom = |frame: usize| self.framings[frame].camera().map(|camera| camera.zoom);
        let mut rests: Vec<usize> = (1..self.frames.len()).filter(|&frame| zoom(frame - 1) == zoom(frame)).collect();
        rests.dedup_by_key(|frame| zoom(*frame));
        let mut theme = self.theme.clone();
        for frame in [0, self.arrival()].into_iter().chain(rests) {
            theme.rests.push(sheet(frame)?.viewport().cell_pixels());
        }
        let is_tight = theme.rests[..2].iter().any(|pixels| (LABELLED..ROOMY).contains(pixels));
        if is_tight && !theme.style.flat && self.frames[0].phase == Phase::Slow {
            theme.style.labels.get_or_insert(true);
            theme.style.grid.get_or_insert(true);
        }
        Ok(theme)
    }
}

impl Image {
    pub fn of(sheet: &Sheet, scene: &mut dyn Scene) -> Result<Image> {
        Ok(Image { size: sheet.size, pixels: sheet.rgb(scene, 0..sheet.size.1)? })
    }
}
