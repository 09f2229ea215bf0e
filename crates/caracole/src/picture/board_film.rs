//! Plans the film of a placement game: the moves and the camera of each frame, and the cells that those need.

use super::board_layout::{RADIUS_AROUND_A_CENTRE, radius_of_moves};
use super::board_reel::BoardReel;
use super::board_scene::Panel;
use super::direction::{Direction, USUAL_OPENING, on_cell};
use super::framing::Camera;
use super::look::Look;
use super::script::Part;
use super::style::Colouring;
use super::supply;
use crate::board::{Arena, Board, Cell, Point, Window};
use crate::error::{Result, refuse};
use crate::place::MAX_CELLS;
use crate::source::{Extent, Source};
use crate::text::grouped;
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};
use std::ops::Range;

/// Enough blocks around a frame for the next zoom level, its filter and its grain.
const SPARE_BLOCKS: usize = 32;

impl<'a> BoardReel<'a> {
    /// `cells` is the size of the board, if that is given. A live game is played once, into tiles.
    pub fn new(source: &'a mut Source, cells: Option<BigInt>, direction: &Direction) -> Result<BoardReel<'a>> {
        let Direction { wishes, flight, width, .. } = direction;
        let game = wishes.style.palette.rename(source.game());
        if cells.as_ref().is_some_and(|cells| !cells.is_positive()) {
            refuse!("a film needs at least one cell");
        }
        if let Some(moves) = &wishes.moves {
            source.check_reach(moves.end())?;
        }
        let measure = wishes.style.colouring.dearest_measure();
        let mut reel = BoardReel {
            look: Look::of_game(&game, &wishes.style, true),
            source,
            game,
            measure,
            width: *width,
            end: cells,
            ends_finished: wishes.moves.is_none(),
            beats: Vec::new(),
            framings: Vec::new(),
            still: None,
        };
        match flight {
            Some(_) => reel.fly(direction)?,
            None if wishes.is_aimed() => reel.watch(direction)?,
            None => reel.follow(direction)?,
        }
        if wishes.style.colouring == Colouring::Auto {
            let frames = [0, reel.beats.len() - 1].map(|index| reel.sheet(index, None).map(|it| it.frame().clone()));
            let [first, last] = frames;
            let widest = std::cmp::max_by_key(first?, last?, |frame| frame.grid.window().columns());
            reel.measure = supply::most_telling(reel.source, &widest, reel.end.as_ref(), &reel.look.palette)?;
        }
        Ok(reel)
    }

    /// The camera zooms, over the finished board or while some moves are made.
    fn fly(&mut self, direction: &Direction) -> Result<()> {
        let moves = direction.wishes.moves.clone().unwrap_or(BigInt::ZERO..=BigInt::ZERO);
        let is_still = moves.start() == moves.end();
        let mut timing = direction.timing(0);
        timing.opening *= u64::from(!is_still);
        self.beats = timing.beats(&moves, false);
        self.framings = direction.flown(self.game.arena(), &self.beats).expect("the film is a flight");
        self.still = is_still.then(Default::default);
        if let (Extent::Stored(cells), Some(flight)) = (self.source.extent(), &direction.flight) {
            for window in [&flight.from, &flight.to] {
                check_within(&labels_in(self.game.arena(), window)?, &cells.into())?;
            }
        }
        self.make_ready_for_frames(moves.end())?;
        if let Some((panel, _)) = self.still.as_mut().filter(|_| !self.ends_finished) {
            *panel = Panel::after(self.source, moves.end(), true)?;
        }
        Ok(())
    }

    /// The camera stands still. Unless the moves are given, they are those that fill its window.
    fn watch(&mut self, direction: &Direction) -> Result<()> {
        let (board, wishes) = (self.game.arena(), &direction.wishes);
        let mut radius = BigInt::from(RADIUS_AROUND_A_CENTRE);
        if let (Some(moves), Some(Point { x, y }), None) = (&wishes.moves, &wishes.centre, &wishes.size) {
            radius = radius.min(radius_of_moves(self.source, moves.end())? + x.abs().max(y.abs()));
        }
        self.framings = vec![wishes.region(board, radius)?.framing];
        self.make_ready_for_frames(wishes.moves.as_ref().map_or(&BigInt::ZERO, |moves| moves.end()))?;
        let moves = match &wishes.moves {
            Some(moves) => moves.clone(),
            None => {
                let labels = labels_in(board, &self.sheet(0, None)?.frame().grid.window())?;
                let stored = if let Extent::Stored(cells) = self.source.extent() { Some(cells.into()) } else { None };
                let end = [Some(labels.end.clone()), self.end.clone(), stored]
                    .into_iter()
                    .flatten()
                    .min()
                    .expect("there is one");
                check_within(&labels, &end)?;
                let last = self.source.moves_within(end)?;
                let first: BigInt = self.source.moves_within(labels.start)? + 1;
                first.min(last.clone())..=last
            }
        };
        let starts_in_view = wishes.moves.is_some() || moves.start().is_one();
        self.beats = direction.timing(if starts_in_view { USUAL_OPENING } else { 0 }).beats(&moves, true);
        self.framings = vec![self.framings[0].clone(); self.beats.len()];
        Ok(())
    }

    /// The camera draws back as the board grows.
    fn follow(&mut self, direction: &Direction) -> Result<()> {
        let board = self.game.arena();
        let cells = match (self.end.clone(), &direction.wishes.moves, self.source.extent()) {
            (Some(cells), ..) => cells,
            (None, Some(moves), _) => board.ring_start(&(radius_of_moves(self.source, moves.end())? + 1))?,
            (None, None, Extent::Stored(cells @ 1..)) => cells.into(),
            (None, None, _) => board.ring_start(&(self.source.default_radius()? + 1).into())?,
        };
        if self.source.extent() == Extent::Endless && cells > MAX_CELLS.into() {
            refuse!("a camera that draws back stops at 10^16 cells; farther out, give it a centre or a zoom");
        }
        let size = self.source.playable(&cells)?;
        supply::hold(self.source, size)?;
        let moves = match &direction.wishes.moves {
            Some(moves) => moves.clone(),
            None => BigInt::one()..=self.source.moves_within(size)?.max(BigInt::one()),
        };
        self.beats = direction.timing(USUAL_OPENING).beats(&moves, true);

        let whole = Window::of_first(board, size)?;
        let reach = whole.high().x.to_f64().expect("the board is near") + 0.5;
        // Room for the rest of the newest piece's ring, and for the cells that it attacks.
        let margin = self.game.rules().reach().max(2) as f64 + 1.2;
        // The Hilbert curve may be twice as far out as a spiral of as many cells.
        let spread = if board.kind() == Board::Hilbert { 2.0 } else { 1.0 };
        let mut needs = Vec::new();
        for beat in &self.beats {
            let used = self.source.moment(beat.moves.clone())?.used_cells().to_f64().expect("the board is near");
            // A board that has a width is crossed by its first row.
            let grown = if board.width() > 0 { used / reach } else { spread * (used / size as f64).sqrt() };
            let need = grown + margin / reach;
            needs.push(if beat.part == Part::End { 1.0 } else { need });
        }
        // On a half or a quarter of the plane, it is the board's edge that stays put.
        let edge = |low: &BigInt| if low.is_negative() { 0.0 } else { -0.5 };
        let nudge = if board.width() > 0 { (-0.5, 0.5) } else { (edge(&whole.low().x), edge(&whole.low().y)) };
        let start = Camera { nudge, ..on_cell(board, Cell::default()) };
        self.framings = direction.following(&self.beats, &needs, &start, &Camera::on(board, &whole));
        self.end = Some(cells);
        Ok(())
    }

    /// Has the source hold what the first and last frames show, and the pieces up to a move.
    fn make_ready_for_frames(&mut self, last_move: &BigInt) -> Result<()> {
        let mut cells = 0;
        for index in [0, self.framings.len() - 1] {
            let grid = self.sheet(index, None)?.frame().grid.clone();
            let spare = if self.source.extent() == Extent::Live { SPARE_BLOCKS } else { 0 };
            cells = supply::cells_to_play(self.source, &grid.widened(spare), self.end.as_ref())?.max(cells);
        }
        if self.source.extent() == Extent::Live && last_move.is_positive() {
            let for_moves = self.game.arena().ring_start(&(radius_of_moves(self.source, last_move)? + 1))?;
            cells = cells.max(self.source.playable(&for_moves)?);
        }
        supply::hold(self.source, cells)
    }
}

fn check_within(labels: &Range<BigInt>, cells: &BigInt) -> Result<()> {
    if labels.start >= *cells {
        refuse!("that window lies beyond the {} cells of the board", grouped(cells));
    }
    Ok(())
}

/// The labels of the rings that cross a window.
fn labels_in(board: Arena, window: &Window) -> Result<Range<BigInt>> {
    let (low, high) = (window.low(), window.high());
    let nearest = |low: &BigInt, high: &BigInt| BigInt::ZERO.clamp(low.clone(), high.clone());
    let [xs, ys] =
        [(&low.x, &high.x), (&low.y, &high.y)].map(|(low, high)| [low.clone(), nearest(low, high), high.clone()]);
    let labels = xs.iter().flat_map(|x| ys.iter().filter_map(|y| Point::new(x.clone(), y.clone()).label(board)));
    let rings = labels.map(|label| board.ring_of(&label)).collect::<Result<Vec<BigInt>>>()?;
    let Some((first, last)) = rings.iter().min().zip(rings.iter().max()) else {
        refuse!("that window is off the board")
    };
    Ok(board.ring_start(first)?..board.ring_start(&(last + 1))?)
}
