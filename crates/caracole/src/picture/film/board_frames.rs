//! The frames of a placement game's film.

use super::encoding::{Frames, Image};
use super::keyframes::Keyframes;
use super::plan::FilmPlan;
use super::timing::{FrameTiming, Phase};
use crate::error::Result;
use crate::format::Play;
use crate::measure::Measure;
use crate::picture::board::layout as board_layout;
use crate::picture::board::scene::{BoardScene, Panel};
use crate::picture::layout::framing::{Blocks, Camera, Framing, Room};
use crate::picture::layout::look::Look;
use crate::picture::layout::sheet::{Plan, Sheet};
use crate::rules::Game;
use crate::shading::Palette;
use crate::source::Source;
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::One;

pub struct BoardFrames<'a> {
    pub source: &'a mut Source,
    pub game: Game,
    pub look: Look,
    pub measure: Measure,
    pub width: u32,
    /// Cells from this label on are left out.
    pub end: Option<BigInt>,
    /// Whether its last frame is of the finished board, and not of a move.
    pub ends_finished: bool,
    pub frames: Vec<FrameTiming>,
    pub framings: Vec<Framing>,
    /// For a flight over a board that does not change.
    pub still: Option<(Panel, Keyframes)>,
}

impl BoardFrames<'_> {
    pub fn sheet(&self, index: usize, caption: Option<String>) -> Result<Sheet> {
        let (board, look) = (self.game.board(), &self.look);
        let legend = board_layout::legend(&self.game, look, self.measure, look.palette.strengthens);
        let captions = self.still.is_none().then(|| caption.unwrap_or_default()).into_iter().collect();
        let plan = Plan { look, captions, legend, natural: Room { width: self.width, height: None } };
        let blocks = if self.still.is_some() { Blocks::Coarse } else { Blocks::of(self.measure) };
        let last = self.framings.last().expect("a film has a frame");
        Sheet::new(plan, |room| self.framings[index].frame(board, FilmPlan::steady(room, last), blocks))
    }

    fn panel(&mut self, index: usize) -> Result<(Panel, Option<String>)> {
        let timing = &self.frames[index];
        if let Some((panel, _)) = &self.still {
            return Ok((panel.clone(), None));
        } else if timing.part == Phase::End && self.ends_finished {
            let caption = self.end.as_ref().map_or("The finished board".into(), |cells| {
                format!("{} cell{}", grouped(cells), if cells.is_one() { "" } else { "s" })
            });
            return Ok((Panel::default(), Some(caption)));
        }
        let panel = Panel::after(self.source, &timing.moves, timing.is_marked)?;
        let sentence = panel.caption(&self.game).filter(|_| timing.part != Phase::Rush);
        Ok((panel, Some(sentence.unwrap_or_else(|| format!("Move {}", grouped(&timing.moves))))))
    }
}

impl Frames for BoardFrames<'_> {
    fn frames(&self) -> &[FrameTiming] {
        &self.frames
    }

    fn palette(&self) -> &Palette {
        &self.look.palette
    }

    fn play(&self) -> Play {
        Play::Game(self.source.game().clone())
    }

    fn image(&mut self, index: usize) -> Result<Image> {
        let (panel, caption) = self.panel(index)?;
        let sheet = self.sheet(index, caption)?;
        sheet.check_words()?;
        // Progress is told in frames, and not in their rows.
        let budget = self.source.budget().part(u64::MAX);
        let (game, look, measure, end) = (self.game.clone(), self.look.clone(), self.measure, self.end.clone());
        let mut scene =
            BoardScene { source: self.source, game, look, measure, end, panels: vec![panel], budget, pixels: None };
        if let Some((_, keyframes)) = &mut self.still {
            let area = sheet.frame().area;
            let cameras: Vec<&Camera> = self.framings[index..].iter().filter_map(Framing::camera).collect();
            let room = Room { width: area.width, height: Some(area.height) };
            scene.pixels = Some(keyframes.pixels(&mut scene.shades(0), &cameras, room)?);
        }
        Ok(Image { size: sheet.size(), pixels: sheet.rgb(&mut scene, 0..sheet.size().1)? })
    }
}
