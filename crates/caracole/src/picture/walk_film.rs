//! Films a walk. The camera draws back from the start as the path spreads.

use super::frame::Frame;
use super::movie::{Reel, Shot};
use super::route::{MOST_LINES, Route, Walker};
use super::sheet::Sheet;
use super::style::Style;
use super::timing::Timing;
use super::walk_scene::{WalkScene, first_label};
use crate::error::{Result, refuse};
use crate::metadata::Metadata;
use crate::text::grouped;
use std::rc::Rc;

pub struct WalkReel {
    route: Rc<Route>,
    style: Style,
    width: u32,
    timing: Timing,
}

impl WalkReel {
    pub fn new(walker: &Walker, style: &Style, width: u32, timing: Timing) -> Result<WalkReel> {
        let route = Route::trace(walker, MOST_LINES + 1)?;
        if route.moves > MOST_LINES {
            refuse!("a film can show {} moves, and this walk is longer; add --max-steps", grouped(MOST_LINES));
        }
        let timing = Timing { opening: timing.opening.min(route.moves), ..timing };
        Ok(WalkReel { route: Rc::new(route), style: style.clone(), width, timing })
    }

    /// A frame for when this share of the moves after the opening is made.
    fn camera(&self, share: f64) -> Frame {
        let mut frame = Frame::of_cells(self.route.board(), &self.route.window(), self.width);
        let start = self.route.squares[0];
        let opening = &self.route.squares[..=self.timing.opening as usize];
        let near = opening.iter().map(|&cell| (cell - start).reach()).fold(0, u64::max) as f64 + 1.5;
        let far = frame.columns as f64 / 2.0;
        // A walk covers an area that grows with its moves.
        let reach = (near * near + (far * far - near * near) * (1.3 * share).min(1.0)).sqrt().min(far);
        let start_block = frame.block_of(&start.into()).expect("the window holds the whole walk");
        frame.close_in(start_block, far / reach);
        frame
    }
}

impl Reel for WalkReel {
    fn timing(&self) -> Timing {
        self.timing
    }

    fn metadata(&self) -> Metadata {
        Metadata::Walk(self.route.walker.rules.clone())
    }

    fn shot(&mut self, frame: usize) -> Result<Shot> {
        let (route, opening) = (&self.route, self.timing.opening);
        let grown = self.timing.growth(frame, opening.max(1) as f64, route.moves.max(1) as f64);
        let moves = grown.map_or(frame as u64 + 1, |moves| moves.round() as u64).min(route.moves);
        let past_opening = grown.map_or(0.0, |moves| (moves - opening as f64).max(0.0));
        let label = route.label_after(moves, first_label(&self.style)).expect("a filmed walk has all its squares");
        let state = if route.trapped && moves == route.moves { "trapped on" } else { "on" };
        let mut sheet = Sheet::new(self.width, 1, true, &self.style, None);
        let caption = format!("Move {}: {state} {}", grouped(moves), grouped(label));
        sheet.add(self.camera(past_opening / (route.moves - opening).max(1) as f64), caption);
        let mut scene = WalkScene::new(route.clone(), &self.style, vec![moves]);
        Ok(Shot { size: sheet.size(), pixels: sheet.rgb(&mut scene, 0..sheet.size().1)? })
    }
}
