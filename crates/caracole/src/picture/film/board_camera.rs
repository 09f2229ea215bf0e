//! Plans the film of a placement game: the moves and the camera of each frame, and the cells that those need.

use super::board_frames::BoardFrames;
use super::plan::{FilmPlan, USUAL_OPENING, on_cell};
use super::timing::Phase;
use crate::board::{Board, BoardKind, Cell, Point, Window};
use crate::error::{Result, refuse};
use crate::picture::board::layout::{USUAL_RADIUS, radius_of_moves};
use crate::picture::board::overview;
use crate::picture::board::scene::Panel;
use crate::picture::layout::framing::Camera;
use crate::picture::layout::look::Look;
use crate::picture::style::Colouring;
use crate::place::MAX_CELLS;
use crate::source::{Size, Source};
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};
use std::ops::Range;

/// Enough blocks around a frame for the next zoom level, its filter and its grain.
const SPARE_BLOCKS: usize = 32;

impl<'a> BoardFrames<'a> {
    /// `cells` is the size of the board, if that is given. A live game is played once, into tiles.
    pub fn new(source: &'a mut Source, cells: Option<BigInt>, plan: &FilmPlan) -> Result<BoardFrames<'a>> {
        let FilmPlan { request, flight, width, .. } = plan;
        let game = request.style.palette.rename(source.game());
        if let Some(moves) = &request.aim.moves {
            source.check_reach(moves.end())?;
        }
        let measure = request.style.colouring.dearest_measure();
        let mut film = BoardFrames {
            look: Look::of_game(&game, &request.style, true),
            source,
            game,
            measure,
            width: *width,
            end: cells,
            ends_finished: request.aim.moves.is_none(),
            frames: Vec::new(),
            framings: Vec::new(),
            still: None,
        };
        match flight {
            Some(_) => film.fly(plan)?,
            None if request.aim.has_place() => film.watch(plan)?,
            None => film.follow(plan)?,
        }
        if request.style.colouring == Colouring::Auto {
            let frames = [0, film.frames.len() - 1].map(|index| film.sheet(index, None).map(|it| it.frame().clone()));
            let [first, last] = frames;
            let widest = std::cmp::max_by_key(first?, last?, |frame| frame.grid.window().columns());
            film.measure = overview::most_telling(film.source, &widest, film.end.as_ref(), &film.look.palette)?;
        }
        Ok(film)
    }

    /// The camera zooms, over the finished board or while some moves are made.
    fn fly(&mut self, plan: &FilmPlan) -> Result<()> {
        let moves = plan.request.aim.moves.clone().unwrap_or(BigInt::ZERO..=BigInt::ZERO);
        let is_still = moves.start() == moves.end();
        let mut timing = plan.timing(0);
        timing.opening *= u64::from(!is_still);
        self.frames = timing.frames(&moves, false);
        self.framings = plan.flown(self.game.board(), &self.frames).expect("the film is a flight");
        self.still = is_still.then(Default::default);
        self.make_ready_for_frames(moves.end())?;
        if let Some((panel, _)) = self.still.as_mut().filter(|_| !self.ends_finished) {
            *panel = Panel::after(self.source, moves.end(), true)?;
        }
        Ok(())
    }

    /// The camera stands still. Unless the moves are given, they are those that fill its window.
    fn watch(&mut self, plan: &FilmPlan) -> Result<()> {
        let (board, request) = (self.game.board(), &plan.request);
        let mut radius = BigInt::from(USUAL_RADIUS);
        if let (Some(moves), Some(Point { x, y }), None) =
            (&request.aim.moves, &request.aim.centre, &request.aim.radius)
        {
            radius = radius.min(radius_of_moves(self.source, moves.end())? + x.abs().max(y.abs()));
        }
        self.framings = vec![request.aim.framed(board, radius, &request.style)?.framing];
        self.make_ready_for_frames(request.aim.moves.as_ref().map_or(&BigInt::ZERO, |moves| moves.end()))?;
        let moves = match &request.aim.moves {
            Some(moves) => moves.clone(),
            None => {
                let labels = labels_in(board, &self.sheet(0, None)?.frame().grid.window())?;
                let end = self.end.clone().map_or(labels.end.clone(), |end| end.min(labels.end));
                if labels.start >= end {
                    refuse!("that window lies beyond the {} cells of the board", grouped(end));
                }
                let last = self.source.moves_within(end)?;
                let first: BigInt = self.source.moves_within(labels.start)? + 1;
                first.min(last.clone())..=last
            }
        };
        let starts_in_view = request.aim.moves.is_some() || moves.start().is_one();
        self.frames = plan.timing(if starts_in_view { USUAL_OPENING } else { 0 }).frames(&moves, true);
        self.framings = vec![self.framings[0].clone(); self.frames.len()];
        Ok(())
    }

    /// The camera draws back as the board grows.
    fn follow(&mut self, plan: &FilmPlan) -> Result<()> {
        let board = self.game.board();
        let cells = match (self.end.clone(), plan.request.aim.last_move()) {
            (Some(cells), _) => cells,
            (None, Some(last)) => board.big_ring_start(&(radius_of_moves(self.source, last)? + 1))?,
            (None, None) => self.source.cells_of(&Size::Usual)?,
        };
        if self.source.is_endless() && cells > MAX_CELLS.into() {
            refuse!("a camera that draws back stops at 10^16 cells; farther out, give it a centre or a zoom");
        }
        let size = self.source.playable(&cells)?;
        self.source.hold(size)?;
        let moves = match &plan.request.aim.moves {
            Some(moves) => moves.clone(),
            None => BigInt::one()..=self.source.moves_within(size)?.max(BigInt::one()),
        };
        self.frames = plan.timing(USUAL_OPENING).frames(&moves, true);

        let whole = Window::of_first(board, size)?;
        let reach = whole.high().x.to_f64().expect("the board is near") + 0.5;
        // Room for the rest of the newest piece's ring, and for the cells that it attacks.
        let margin = self.game.rules().reach().max(2) as f64 + 1.2;
        // The Hilbert curve may be twice as far out as a spiral of as many cells.
        let spread = if board.kind() == BoardKind::Hilbert { 2.0 } else { 1.0 };
        let mut needs = Vec::new();
        for timing in &self.frames {
            let used = self.source.moment(timing.moves.clone())?.used_cells().to_f64().expect("the board is near");
            // A board that has a width is crossed by its first row.
            let grown = if board.width() > 0 { used / reach } else { spread * (used / size as f64).sqrt() };
            let need = grown + margin / reach;
            needs.push(if timing.part == Phase::End { 1.0 } else { need });
        }
        // On a half or a quarter of the plane, it is the board's edge that stays put.
        let edge = |low: &BigInt| if low.is_negative() { 0.0 } else { -0.5 };
        let nudge = if board.width() > 0 { (-0.5, 0.5) } else { (edge(&whole.low().x), edge(&whole.low().y)) };
        let start = Camera { nudge, ..on_cell(board, Cell::default()) };
        self.framings = plan.following(&self.frames, &needs, &start, &Camera::on(board, &whole));
        self.end = Some(cells);
        Ok(())
    }

    /// Has the source hold what the first and last frames show, and the pieces up to a move.
    fn make_ready_for_frames(&mut self, last_move: &BigInt) -> Result<()> {
        let mut cells = 0;
        for index in [0, self.framings.len() - 1] {
            let grid = self.sheet(index, None)?.frame().grid.clone();
            cells = self.source.cells_to_show(&grid.widened(SPARE_BLOCKS), self.end.as_ref())?.max(cells);
        }
        if !self.source.is_endless() && last_move.is_positive() {
            let for_moves = self.game.board().big_ring_start(&(radius_of_moves(self.source, last_move)? + 1))?;
            cells = cells.max(self.source.playable(&for_moves)?);
        }
        self.source.hold(cells)
    }
}

/// The labels of the rings that cross a window.
fn labels_in(board: Board, window: &Window) -> Result<Range<BigInt>> {
    let (low, high) = (window.low(), window.high());
    let nearest = |low: &BigInt, high: &BigInt| BigInt::ZERO.clamp(low.clone(), high.clone());
    let [xs, ys] =
        [(&low.x, &high.x), (&low.y, &high.y)].map(|(low, high)| [low.clone(), nearest(low, high), high.clone()]);
    let labels = xs.iter().flat_map(|x| ys.iter().filter_map(|y| Point::new(x.clone(), y.clone()).label(board)));
    let rings = labels.map(|label| board.big_ring(&label)).collect::<Result<Vec<BigInt>>>()?;
    let Some((first, last)) = rings.iter().min().zip(rings.iter().max()) else {
        refuse!("that window is off the board")
    };
    Ok(board.big_ring_start(first)?..board.big_ring_start(&(last + 1))?)
}
