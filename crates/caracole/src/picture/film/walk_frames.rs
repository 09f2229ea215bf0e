//! Films a walk. Unless it is aimed, the camera draws back from the start as the path spreads.

use super::encoding::{Frames, Image};
use super::plan::{FilmPlan, USUAL_OPENING, on_cell};
use super::timing::{FrameTiming, Phase};
use crate::board::Cell;
use crate::error::{Result, refuse, setting};
use crate::format::Play;
use crate::picture::layout::framing::{Blocks, Camera, Framing, Room};
use crate::picture::layout::look::Look;
use crate::picture::layout::sheet::{Plan, Sheet};
use crate::picture::walk::layout::{self as walk_layout, USUAL_RADIUS};
use crate::picture::walk::marks::{Choices, WalkPanel};
use crate::picture::walk::route::{MOST_LINES, Route, Walker, check_has_move};
use crate::picture::walk::scene::WalkScene;
use crate::shading::Palette;
use crate::text::grouped;
use num_bigint::BigInt;
use std::rc::Rc;

pub struct WalkFrames {
    route: Rc<Route>,
    look: Look,
    width: u32,
    /// Whether the moves change, and so have a caption.
    has_captions: bool,
    frames: Vec<FrameTiming>,
    framings: Vec<Framing>,
}

fn moves_of(timing: &FrameTiming) -> u64 {
    u64::try_from(&timing.moves).expect("a filmed walk is short")
}

impl WalkFrames {
    pub fn new(walker: &Walker, plan: &FilmPlan) -> Result<WalkFrames> {
        let (request, board) = (&plan.request, walker.plan.rules.board());
        request.style.check_for_walk()?;
        let asked = request.aim.moves.as_ref().map(|moves| u64::try_from(moves.end()).unwrap_or(u64::MAX));
        let route = Route::trace(walker, asked.unwrap_or(u64::MAX).min(MOST_LINES + 1))?;
        if route.moves > MOST_LINES {
            refuse!(
                "a film can show {} moves, and this walk is longer; add {}",
                grouped(MOST_LINES),
                setting("max-steps")
            );
        }
        check_has_move(route.moves, asked.unwrap_or(0))?;
        let first = if plan.flight.is_some() { route.moves } else { route.moves.min(1) };
        let moves = request.aim.moves.clone().unwrap_or(BigInt::from(first)..=route.moves.into());
        let has_captions = plan.flight.is_none() || moves.start() != moves.end();
        let mut timing = plan.timing(USUAL_OPENING);
        timing.opening *= u64::from(has_captions);
        let frames = timing.frames(&moves, plan.flight.is_none());
        let framings = match plan.flown(board, &frames) {
            Some(framings) => framings,
            None if request.aim.has_place() => {
                vec![request.aim.framed(board, USUAL_RADIUS.into(), &request.style)?.framing; frames.len()]
            }
            None => following(&route, plan, &frames)?,
        };
        let look = Look::of_walk(&walker.plan.rules, &request.style, true);
        let film = WalkFrames { route: Rc::new(route), look, width: plan.width, has_captions, frames, framings };
        for index in [0, film.frames.len() - 1] {
            walk_layout::check_nearness(&film.sheet(index)?.frame().grid.window())?;
        }
        Ok(film)
    }

    fn sheet(&self, index: usize) -> Result<Sheet> {
        let (route, look, moves) = (&self.route, &self.look, moves_of(&self.frames[index]));
        let captions = self.has_captions.then(|| walk_layout::caption(route, moves, look)).into_iter().collect();
        let legend = walk_layout::legend(route, look, self.frames[0].part == Phase::Opening);
        let plan = Plan { look, captions, legend, natural: Room { width: self.width, height: None } };
        let last = self.framings.last().expect("a film has a frame");
        Sheet::new(plan, |room| {
            self.framings[index].frame(route.board(), FilmPlan::steady(room, last), Blocks::Level(0))
        })
    }
}

fn following(route: &Route, plan: &FilmPlan, frames: &[FrameTiming]) -> Result<Vec<Framing>> {
    let (board, start, leap) = (route.board(), route.squares[0], route.leap()?);
    let window = route.window(if route.moves <= plan.timing(USUAL_OPENING).opening { leap } else { 0 });
    let (low, high) = window.near_corners().unwrap_or((start, start));
    // The share of the way from the start to the window's edge that a cell lies at, with some cells to spare.
    let need = |cell: Cell, spare: f64| {
        let edges = [(cell.x - start.x, high.x - start.x), (start.x - cell.x, start.x - low.x)];
        let edges =
            edges.into_iter().chain([(cell.y - start.y, high.y - start.y), (start.y - cell.y, start.y - low.y)]);
        edges.map(|(cell, edge)| (cell as f64 + spare) / (edge as f64 + 0.5)).fold(0.0, f64::max)
    };
    let mut drawn = 0;
    let mut needs = Vec::new();
    for timing in frames {
        let spare = if timing.part == Phase::Opening { leap as f64 + 0.6 } else { 1.5 };
        let newest = &route.squares[drawn..=moves_of(timing) as usize];
        drawn = moves_of(timing) as usize;
        needs.push(if timing.part == Phase::End {
            1.0
        } else {
            newest.iter().map(|&cell| need(cell, spare)).fold(0.0, f64::max)
        });
    }
    Ok(plan.following(frames, &needs, &on_cell(board, start), &Camera::on(board, &window)))
}

impl Frames for WalkFrames {
    fn frames(&self) -> &[FrameTiming] {
        &self.frames
    }

    fn palette(&self) -> &Palette {
        &self.look.palette
    }

    fn play(&self) -> Play {
        Play::Walk(self.route.walker.plan.rules.clone())
    }

    fn image(&mut self, index: usize) -> Result<Image> {
        let (sheet, timing) = (self.sheet(index)?, &self.frames[index]);
        sheet.check_words()?;
        let choices = if timing.part == Phase::Opening { Choices::Made } else { Choices::Hidden };
        let mut scene =
            WalkScene::new(self.route.clone(), &self.look, vec![WalkPanel { moves: moves_of(timing), choices }]);
        Ok(Image { size: sheet.size(), pixels: sheet.rgb(&mut scene, 0..sheet.size().1)? })
    }
}
