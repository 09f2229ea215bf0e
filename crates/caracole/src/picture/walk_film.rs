//! Films a walk. Unless it is aimed, the camera draws back from the start as the path spreads.

use super::direction::{Direction, USUAL_OPENING, on_cell};
use super::framing::{Blocks, Camera, Framing, Room};
use super::look::Look;
use super::movie::{Reel, Shot};
use super::route::{MOST_LINES, Route, Walker};
use super::script::{Beat, Part};
use super::sheet::{Plan, Sheet};
use super::walk_layout::{self, RADIUS_AROUND_A_CENTRE};
use super::walk_marks::{Choices, WalkPanel};
use super::walk_scene::WalkScene;
use crate::board::Cell;
use crate::error::{Result, refuse};
use crate::metadata::Metadata;
use crate::shading::Palette;
use crate::text::grouped;
use num_bigint::BigInt;
use std::rc::Rc;

pub struct WalkReel {
    route: Rc<Route>,
    look: Look,
    width: u32,
    /// Whether the moves change, and so have a caption.
    has_captions: bool,
    beats: Vec<Beat>,
    framings: Vec<Framing>,
}

fn moves_of(beat: &Beat) -> u64 {
    u64::try_from(&beat.moves).expect("a filmed walk is short")
}

impl WalkReel {
    pub fn new(walker: &Walker, direction: &Direction) -> Result<WalkReel> {
        let (wishes, board) = (&direction.wishes, walker.rules.arena());
        wishes.style.check_for_walk()?;
        let asked = wishes.moves.as_ref().map(|moves| u64::try_from(moves.end()).unwrap_or(u64::MAX));
        let route = Route::trace(walker, asked.unwrap_or(u64::MAX).min(MOST_LINES + 1))?;
        if route.moves > MOST_LINES {
            refuse!("a film can show {} moves, and this walk is longer; add --max-steps", grouped(MOST_LINES));
        }
        route.check_has(asked)?;
        let first = if direction.flight.is_some() { route.moves } else { route.moves.min(1) };
        let moves = wishes.moves.clone().unwrap_or(BigInt::from(first)..=route.moves.into());
        let has_captions = direction.flight.is_none() || moves.start() != moves.end();
        let mut timing = direction.timing(USUAL_OPENING);
        timing.opening *= u64::from(has_captions);
        let beats = timing.beats(&moves, direction.flight.is_none());
        let framings = match direction.flown(board, &beats) {
            Some(framings) => framings,
            None if wishes.is_aimed() => {
                vec![wishes.region(board, RADIUS_AROUND_A_CENTRE.into())?.framing; beats.len()]
            }
            None => following(&route, direction, &beats)?,
        };
        let look = Look::of_walk(&walker.rules, &wishes.style, true);
        let reel = WalkReel { route: Rc::new(route), look, width: direction.width, has_captions, beats, framings };
        for index in [0, reel.beats.len() - 1] {
            walk_layout::check_nearness(&reel.sheet(index)?.frame().grid.window())?;
        }
        Ok(reel)
    }

    fn sheet(&self, index: usize) -> Result<Sheet> {
        let (route, look, moves) = (&self.route, &self.look, moves_of(&self.beats[index]));
        let captions = self.has_captions.then(|| walk_layout::caption(route, moves, look)).into_iter().collect();
        let legend = walk_layout::legend(route, look, self.beats[0].part == Part::Opening);
        let plan = Plan { look, captions, legend, natural: Room { width: self.width, height: None } };
        let last = self.framings.last().expect("a film has a frame");
        Sheet::new(plan, |room| {
            self.framings[index].frame(route.board(), Direction::steady(room, last), Blocks::Level(0))
        })
    }
}

fn following(route: &Route, direction: &Direction, beats: &[Beat]) -> Result<Vec<Framing>> {
    let (board, start, leap) = (route.board(), route.squares[0], route.leap()?);
    let window = route.window(if route.moves <= direction.timing(USUAL_OPENING).opening { leap } else { 0 });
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
    for beat in beats {
        let spare = if beat.part == Part::Opening { leap as f64 + 0.6 } else { 1.5 };
        let newest = &route.squares[drawn..=moves_of(beat) as usize];
        drawn = moves_of(beat) as usize;
        needs.push(if beat.part == Part::End {
            1.0
        } else {
            newest.iter().map(|&cell| need(cell, spare)).fold(0.0, f64::max)
        });
    }
    Ok(direction.following(beats, &needs, &on_cell(board, start), &Camera::on(board, &window)))
}

impl Reel for WalkReel {
    fn beats(&self) -> &[Beat] {
        &self.beats
    }

    fn palette(&self) -> &Palette {
        &self.look.palette
    }

    fn metadata(&self) -> Metadata {
        Metadata::Walk(self.route.walker.rules.clone())
    }

    fn shot(&mut self, index: usize) -> Result<Shot> {
        let (sheet, beat) = (self.sheet(index)?, &self.beats[index]);
        sheet.check_words()?;
        let choices = if beat.part == Part::Opening { Choices::Made } else { Choices::Hidden };
        let mut scene =
            WalkScene::new(self.route.clone(), &self.look, vec![WalkPanel { moves: moves_of(beat), choices }]);
        Ok(Shot { size: sheet.size(), pixels: sheet.rgb(&mut scene, 0..sheet.size().1)? })
    }
}
