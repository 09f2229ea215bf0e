//! The frames of a placement game's film.

use super::board_layout;
use super::board_scene::{BoardScene, Panel};
use super::direction::Direction;
use super::framing::{Blocks, Camera, Framing, Room};
use super::keyframes::Keyframes;
use super::look::Look;
use super::movie::{Reel, Shot};
use super::script::{Beat, Part};
use super::sheet::{Plan, Sheet};
use crate::error::Result;
use crate::metadata::Metadata;
use crate::rules::Game;
use crate::shading::Palette;
use crate::source::{Measure, Source};
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::One;

pub struct BoardReel<'a> {
    pub source: &'a mut Source,
    pub game: Game,
    pub look: Look,
    pub measure: Measure,
    pub width: u32,
    /// Cells from this label on are left out.
    pub end: Option<BigInt>,
    /// Whether its last frame is of the finished board, and not of a move.
    pub ends_finished: bool,
    pub beats: Vec<Beat>,
    pub framings: Vec<Framing>,
    /// For a flight over a board that does not change.
    pub still: Option<(Panel, Keyframes)>,
}

impl BoardReel<'_> {
    pub fn sheet(&self, index: usize, caption: Option<String>) -> Result<Sheet> {
        let (board, look) = (self.game.arena(), &self.look);
        let legend = board_layout::legend(&self.game, look, self.measure, look.palette.strengthens);
        let captions = self.still.is_none().then(|| caption.unwrap_or_default()).into_iter().collect();
        let plan = Plan { look, captions, legend, natural: Room { width: self.width, height: None } };
        let blocks = if self.still.is_some() { Blocks::Coarse } else { Blocks::of(self.measure) };
        let last = self.framings.last().expect("a film has a frame");
        Sheet::new(plan, |room| self.framings[index].frame(board, Direction::steady(room, last), blocks))
    }

    fn panel(&mut self, index: usize) -> Result<(Panel, Option<String>)> {
        let beat = &self.beats[index];
        if let Some((panel, _)) = &self.still {
            return Ok((panel.clone(), None));
        } else if beat.part == Part::End && self.ends_finished {
            let caption = self.end.as_ref().map_or("The finished board".into(), |cells| {
                format!("{} cell{}", grouped(cells), if cells.is_one() { "" } else { "s" })
            });
            return Ok((Panel::default(), Some(caption)));
        }
        let panel = Panel::after(self.source, &beat.moves, beat.is_marked)?;
        let sentence = panel.caption(&self.game).filter(|_| beat.part != Part::Rush);
        Ok((panel, Some(sentence.unwrap_or_else(|| format!("Move {}", grouped(&beat.moves))))))
    }
}

impl Reel for BoardReel<'_> {
    fn beats(&self) -> &[Beat] {
        &self.beats
    }

    fn palette(&self) -> &Palette {
        &self.look.palette
    }

    fn metadata(&self) -> Metadata {
        Metadata::Game(self.source.game().clone())
    }

    fn shot(&mut self, index: usize) -> Result<Shot> {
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
        Ok(Shot { size: sheet.size(), pixels: sheet.rgb(&mut scene, 0..sheet.size().1)? })
    }
}
