//! Films a walk. Unless it is aimed, the camera draws back from the start as the path spreads.

use super::plan::{FilmPlan, on_cell};
use super::storyboard::{Film, Image, Storyboard};
use super::timing::{FrameTiming, Phase};
use crate::board::Cell;
use crate::error::{Result, refuse, setting};
use crate::picture::aim::WALK_RADIUS;
use crate::picture::layout::{BlockSize, Camera, Framing, Sheet};
use crate::picture::walk::{
    ChoiceMarks, MOST_LINES, Route, WalkScene, Walker, check_has_move, check_nearness, saturated,
};
use crate::text::grouped;

pub struct WalkFilm {
    scene: WalkScene,
    storyboard: Storyboard,
}

impl WalkFilm {
    pub fn new(walker: &Walker, plan: &FilmPlan) -> Result<WalkFilm> {
        let FilmPlan { aim, style, zoom, .. } = plan;
        style.check_for_walk()?;
        let asked = aim.last_move().map(saturated);
        let route = Route::trace(walker, asked.unwrap_or(u64::MAX).min(MOST_LINES + 1))?;
        if route.moves > MOST_LINES {
            let most = grouped(MOST_LINES);
            refuse!("a film can show {most} moves, and this walk is longer; add {}", setting("max-steps"));
        }
        check_has_move(route.moves, asked.unwrap_or(0))?;
        let first = if zoom.is_some() { route.moves } else { route.moves.min(1) };
        let moves = aim.moves.clone().unwrap_or(first.into()..=route.moves.into());
        let frames = plan.timing.frames(&moves, true);
        let framings = match zoom {
            Some(zoom) => zoom.framings(&frames),
            None if aim.has_place() => vec![plan.still_framing(WALK_RADIUS)?; frames.len()],
            None => drawing_back(&route, plan, &frames)?,
        };
        let scene = WalkScene::new(route, style, true);
        let has_captions = plan.has_captions && !plan.is_frozen(&moves);
        let storyboard = Storyboard { frames, framings, has_captions, ..Storyboard::new(plan, &scene.theme) };
        let mut film = WalkFilm { scene, storyboard };
        for frame in [0, film.storyboard.arrival()] {
            check_nearness(&film.sheet(frame)?.viewport().grid.window())?;
        }
        film.scene.theme = film.storyboard.resting_theme(|frame| film.sheet(frame))?;
        Ok(film)
    }

    fn sheet(&self, frame: usize) -> Result<Sheet> {
        let frames = &self.storyboard.frames;
        let caption = self.scene.caption(saturated(&frames[frame].moves));
        let choices = if frames[0].phase == Phase::Slow { ChoiceMarks::Next } else { ChoiceMarks::Hidden };
        self.storyboard.sheet(frame, caption, self.scene.legend(choices), BlockSize::Level(0))
    }
}

fn drawing_back(route: &Route, plan: &FilmPlan, frames: &[FrameTiming]) -> Result<Vec<Framing>> {
    let start = route.path.cells()[0];
    let leap = route.leap()?;
    let is_all_slow = frames.iter().all(|timing| timing.phase != Phase::Fast);
    let window = route.aim(if is_all_slow { leap } else { 0 }).region(plan.board, WALK_RADIUS)?.window;
    let (low, high) = window.near_corners().unwrap_or((start, start));
    // The share of the way from the start to the window's edge that a cell lies at, with some cells to spare.
    let need = |cell: Cell, spare: f64| {
        let (step, ahead, behind) = (cell - start, high - start, start - low);
        let ways = [(step.x, ahead.x), (-step.x, behind.x), (step.y, ahead.y), (-step.y, behind.y)];
        ways.map(|(step, edge)| (step as f64 + spare) / (edge as f64 + 0.5)).into_iter().fold(0.0, f64::max)
    };
    let mut drawn = 0;
    let mut needs = Vec::new();
    for timing in frames {
        let spare = if timing.phase == Phase::Slow { leap as f64 + 0.6 } else { 1.5 };
        let moves = saturated(&timing.moves) as usize;
        needs.push(route.path.cells()[drawn..=moves].iter().map(|&cell| need(cell, spare)).fold(0.0, f64::max));
        drawn = moves;
    }
    Ok(plan.drawing_back(frames, &needs, &on_cell(plan.board, start), &Camera::on(plan.board, &window)))
}

impl Film for WalkFilm {
    fn storyboard(&self) -> &Storyboard {
        &self.storyboard
    }

    fn image(&mut self, frame: usize) -> Result<Image> {
        let timing = &self.storyboard.frames[frame];
        self.scene.panels = vec![saturated(&timing.moves)];
        self.scene.choices = if timing.phase == Phase::Slow { ChoiceMarks::Next } else { ChoiceMarks::Hidden };
        let sheet = self.sheet(frame)?;
        sheet.check_words()?;
        Image::of(&sheet, &mut self.scene)
    }
}
