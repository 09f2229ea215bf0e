//! What each frame of a film shows, whether of a board or of a walk.

use super::timing::FrameTiming;
use crate::board::Board;
use crate::error::Result;
use crate::picture::layout::{BlockSize, Framing, Legend, Scene, Sheet, SheetContents, Theme};

pub struct Storyboard {
    pub board: Board,
    pub theme: Theme,
    pub frames: Vec<FrameTiming>,
    /// One for each frame.
    pub framings: Vec<Framing>,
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
    pub fn sheet(&self, frame: usize, caption: Option<String>, legend: Legend, blocks: BlockSize) -> Result<Sheet> {
        debug_assert!(self.theme.style.width.is_some(), "a film has no natural size");
        let captions = caption.into_iter().collect();
        Sheet::new(SheetContents::new(&self.theme, captions, legend), |mut room| {
            // The last frame decides the height, so that it is the same throughout.
            if let Some(camera) = self.framings.last().and_then(Framing::camera) {
                room.height = Some(camera.height(room));
            }
            self.framings[frame].viewport(self.board, room, blocks)
        })
    }
}

impl Image {
    pub fn of(sheet: &Sheet, scene: &mut dyn Scene) -> Result<Image> {
        Ok(Image { size: sheet.size, pixels: sheet.rgb(scene, 0..sheet.size.1)? })
    }
}
