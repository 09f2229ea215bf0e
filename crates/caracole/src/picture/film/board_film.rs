//! Films a placement game: plans the moves and the camera of each frame, has the cells that those need, and draws them.

use super::keyframes::Keyframes;
use super::plan::{FilmPlan, on_cell};
use super::storyboard::{Film, Image, Storyboard};
use super::timing::{FrameTiming, Phase};
use super::zoom::Zoom;
use crate::board::{Board, Cell, Point, Window};
use crate::error::{Result, refuse};
use crate::measure::Grid;
use crate::picture::aim::BOARD_RADIUS;
use crate::picture::board::{BoardPanel, BoardScene};
use crate::picture::layout::{BlockSize, Camera, Framing, Room, Sheet, Viewport};
use crate::picture::request::radius_of_moves;
use crate::picture::style::Colouring;
use crate::source::{Size, Source};
use crate::text::{counted, grouped};
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};
use std::ops::Range;

/// Enough blocks around a viewport for the next zoom level, its filter and its grain.
const SPARE_BLOCKS: usize = 32;

pub struct BoardFilm<'a> {
    scene: BoardScene<'a>,
    storyboard: Storyboard,
    /// Whether its last frame is of the finished board, and not of a move.
    ends_finished: bool,
    /// For a zoom over a board that does not change.
    keyframes: Option<Keyframes>,
}

impl<'a> BoardFilm<'a> {
    /// `cells` is the size of the board, if that is given. A live game is played once, into tiles.
    pub fn new(source: &'a mut Source, cells: Option<BigInt>, plan: &FilmPlan) -> Result<BoardFilm<'a>> {
        if let Some(last) = plan.aim.last_move() {
            source.check_reach(last)?;
        }
        // Progress is told in frames, and not in their rows.
        let budget = source.budget().part(u64::MAX);
        let scene = BoardScene { end: cells, budget, ..BoardScene::new(source, &plan.style, true)? };
        let storyboard = Storyboard::new(plan, &scene.theme);
        let mut film = BoardFilm { scene, storyboard, ends_finished: plan.aim.moves.is_none(), keyframes: None };
        match &plan.zoom {
            Some(zoom) => film.zoom(zoom, plan)?,
            None if plan.aim.has_place() => film.stand_still(plan)?,
            None => film.draw_back(plan)?,
        }
        if plan.style.colouring == Colouring::Auto {
            let [first, last] = film.first_and_last()?;
            film.scene.choose_measure(&std::cmp::max_by_key(first, last, |it| it.grid.window().columns()))?;
        }
        film.scene.theme = film.storyboard.resting_theme(|frame| film.sheet(frame, ""))?;
        Ok(film)
    }

    /// The camera zooms, over the finished board or while some moves are made.
    fn zoom(&mut self, zoom: &Zoom, plan: &FilmPlan) -> Result<()> {
        let moves = plan.aim.moves.clone().unwrap_or(BigInt::ZERO..=BigInt::ZERO);
        self.storyboard.frames = plan.timing.frames(&moves, false);
        self.storyboard.framings = zoom.framings(&self.storyboard.frames);
        self.keyframes = plan.is_frozen(&moves).then(Keyframes::default);
        self.storyboard.has_captions &= self.keyframes.is_none();
        self.hold_cells(moves.end())?;
        if self.keyframes.is_some() && !self.ends_finished {
            self.scene.panels[0] = BoardPanel::after(self.scene.source, moves.end(), true)?;
        }
        Ok(())
    }

    /// The camera stands still. Unless the moves are given, they are those that fill its window.
    fn stand_still(&mut self, plan: &FilmPlan) -> Result<()> {
        let aim = &plan.aim;
        let mut radius = BOARD_RADIUS;
        if let (Some(last), Some(Point { x, y }), None) = (aim.last_move(), &aim.centre, &aim.radius) {
            let enough = radius_of_moves(self.scene.source, last)? + x.abs().max(y.abs());
            radius = radius.min(enough.to_u64().unwrap_or(radius));
        }
        let framing = plan.still_framing(radius)?;
        self.storyboard.framings = vec![framing.clone()];
        self.hold_cells(aim.last_move().unwrap_or(&BigInt::ZERO))?;
        let moves = match &aim.moves {
            Some(moves) => moves.clone(),
            None => {
                let labels = labels_in(plan.board, &self.sheet(0, "")?.viewport().grid.window())?;
                let end = self.scene.end.clone().map_or(labels.end.clone(), |end| end.min(labels.end));
                if labels.start >= end {
                    refuse!("that window lies beyond the {} cells of the board", grouped(end));
                }
                let last = self.scene.source.moves_within(end)?;
                let first: BigInt = self.scene.source.moves_within(labels.start)? + 1;
                first.min(last.clone())..=last
            }
        };
        self.storyboard.frames = plan.timing.frames(&moves, aim.moves.is_some() || moves.start().is_one());
        self.storyboard.framings = vec![framing; self.storyboard.frames.len()];
        Ok(())
    }

    /// The camera draws back as the board grows.
    fn draw_back(&mut self, plan: &FilmPlan) -> Result<()> {
        let BoardScene { source, end, .. } = &mut self.scene;
        let board = plan.board;
        let cells = match (end.take(), plan.aim.last_move()) {
            (Some(cells), _) => cells,
            (None, Some(last)) => cells_of_moves(source, last)?,
            (None, None) => source.cells_of(&Size::Usual)?,
        };
        source.check_reach(&cells)?;
        let Some(size) = cells.to_f64().filter(|&size| size <= 1e300) else {
            refuse!("a camera that draws back stops at 10^300 cells; farther out, give it a centre or a zoom");
        };
        let whole = Window::of_first(board, cells.clone())?;
        let camera = Camera::on_rings(board, &whole);
        let played = if plan.fills_frame() { self.fill_frame(&camera, plan)? } else { self.end_with(cells)? };
        let BoardScene { source, game, .. } = &mut self.scene;
        let moves = match &plan.aim.moves {
            Some(moves) => moves.clone(),
            None => BigInt::one()..=source.moves_within(played)?.max(BigInt::one()),
        };
        let frames = plan.timing.frames(&moves, true);

        let reach = whole.high().x.to_f64().expect("the board is near") + 0.5;
        // Room for the rest of the newest piece's ring, and for the cells that it attacks.
        let margin = game.rules().reach().max(2) as f64 + 1.2;
        // The Hilbert curve may be twice as far out as a spiral of as many cells.
        let spread = if board.has_doubling_rings() { 2.0 } else { 1.0 };
        let mut needs = Vec::new();
        for timing in &frames {
            let used = source.moment(timing.moves.clone())?.used_cells().to_f64().expect("the board is near");
            // A board that has a width is crossed by its first row.
            let grown = if board.width() > 0 { used / reach } else { spread * (used / size).sqrt() };
            needs.push(grown + margin / reach);
        }
        if plan.fills_frame() && self.ends_finished {
            spill_over(&mut needs, &frames);
        }
        // On a half or a quarter of the plane, it is the board's edge that stays put.
        let edge = |low: &BigInt| if low.is_negative() { 0.0 } else { -0.5 };
        let nudge = if board.width() > 0 { (-0.5, 0.5) } else { (edge(&whole.low().x), edge(&whole.low().y)) };
        let start = Camera { nudge, ..on_cell(board, Cell::default()) };
        self.storyboard.framings = plan.drawing_back(&frames, &needs, &start, &camera);
        self.storyboard.frames = frames;
        Ok(())
    }

    /// Holds the cells that the last camera sees, and returns how many first cells reach into its corners.
    fn fill_frame(&mut self, camera: &Camera, plan: &FilmPlan) -> Result<BigInt> {
        self.storyboard.framings = vec![Framing::Around(camera.clone())];
        self.hold_cells(plan.aim.last_move().unwrap_or(&BigInt::ZERO))?;
        let [viewport, _] = self.first_and_last()?;
        let ((left, top), (right, bottom)) = (viewport.area.top_left(), viewport.area.bottom_right());
        let mut cells = BigInt::ZERO;
        // On `hex`, the corners of the viewport's grid lie far outside the frame.
        for x in [left + 0.5, right - 0.5] {
            for y in [top + 0.5, bottom - 0.5] {
                let (column, row) = viewport.block_space((x, y));
                let origin = viewport.grid.origin.offset(Cell::new(column as i64, row as i64));
                let corner = Grid { origin, columns: 1, rows: 1, ..viewport.grid };
                cells = cells.max(labels_in(plan.board, &corner.window())?.end);
            }
        }
        Ok(cells)
    }

    /// Holds some first cells, leaves out the rest, and returns their number.
    fn end_with(&mut self, cells: BigInt) -> Result<BigInt> {
        self.scene.source.hold(&cells)?;
        self.scene.end = Some(cells.clone());
        self.storyboard.is_fitted = true;
        Ok(cells)
    }

    /// Has the source hold what the first and last frames show, and the pieces up to a move.
    fn hold_cells(&mut self, last_move: &BigInt) -> Result<()> {
        let viewports = self.first_and_last()?;
        let BoardScene { source, end, .. } = &mut self.scene;
        let mut cells = BigInt::ZERO;
        for viewport in viewports {
            cells = cells.max(source.cells_to_show(&viewport.grid.widened(SPARE_BLOCKS), end.as_ref())?);
        }
        if !source.is_endless() && last_move.is_positive() {
            cells = cells.max(cells_of_moves(source, last_move)?);
        }
        source.hold(&cells)
    }

    fn first_and_last(&self) -> Result<[Viewport; 2]> {
        let viewport = |frame: usize| self.sheet(frame, "").map(|sheet| sheet.viewport().clone());
        Ok([viewport(0)?, viewport(self.storyboard.arrival())?])
    }

    fn sheet(&self, frame: usize, caption: &str) -> Result<Sheet> {
        let legend = self.scene.legend(self.scene.theme.palette.strengthens, self.keyframes.is_none());
        let blocks = if self.keyframes.is_some() { BlockSize::Coarse } else { BlockSize::of(self.scene.measure) };
        self.storyboard.sheet(frame, caption.into(), legend, blocks)
    }

    /// Sets the scene to the moves of a frame, and returns its caption.
    fn turn_to(&mut self, frame: usize) -> Result<String> {
        let timing = &self.storyboard.frames[frame];
        let BoardScene { source, game, end, panels, .. } = &mut self.scene;
        if timing.phase == Phase::Pause && self.ends_finished {
            panels[0] = BoardPanel::default();
            return Ok(end.as_ref().map_or("The finished board".into(), |cells| counted(cells, "cell")));
        }
        panels[0] = BoardPanel::after(source, &timing.moves, timing.is_marked)?;
        let sentence = panels[0].caption(game).filter(|_| timing.phase != Phase::Fast);
        Ok(sentence.unwrap_or_else(|| format!("Move {}", grouped(&timing.moves))))
    }
}

impl Film for BoardFilm<'_> {
    fn storyboard(&self) -> &Storyboard {
        &self.storyboard
    }

    fn image(&mut self, frame: usize) -> Result<Image> {
        let caption = if self.keyframes.is_some() { String::new() } else { self.turn_to(frame)? };
        let sheet = self.sheet(frame, &caption)?;
        sheet.check_words()?;
        if let Some(keyframes) = &mut self.keyframes {
            let area = sheet.viewport().area;
            let cameras: Vec<&Camera> = self.storyboard.framings[frame..].iter().filter_map(Framing::camera).collect();
            let room = Room { width: area.width, height: Some(area.height) };
            self.scene.ready_pixels = Some(keyframes.pixels(&mut self.scene, &cameras, room)?);
        }
        Image::of(&sheet, &mut self.scene)
    }
}

/// Lowers what the later frames need, more and more, until the last needs just the whole camera. The board then grows
/// out past the edges of the frame bit by bit, and the camera has no sudden stop.
fn spill_over(needs: &mut [f64], frames: &[FrameTiming]) {
    let last_slow = frames.iter().rposition(|timing| timing.phase == Phase::Slow).unwrap_or(0);
    let (first, last) = (needs[last_slow], needs[needs.len() - 1]);
    for need in needs.iter_mut().filter(|need| **need > first) {
        let progress = (*need / first).log(last / first);
        *need /= last.powf(progress * progress);
    }
}

/// The cells of the rings that hold the pieces of some moves, and what they attack.
fn cells_of_moves(source: &mut Source, moves: &BigInt) -> Result<BigInt> {
    source.game().board().big_ring_start(&(radius_of_moves(source, moves)? + 1))
}

/// The labels of the rings that cross a window.
fn labels_in(board: Board, window: &Window) -> Result<Range<BigInt>> {
    let (low, high) = (window.low(), window.high());
    let innermost = window.near_corners().map_or_else(
        || Point::new((&BigInt::ZERO).clamp(&low.x, &high.x).clone(), (&BigInt::ZERO).clamp(&low.y, &high.y).clone()),
        |(low, high)| board.innermost(low, high).into(),
    );
    let corners =
        [&low.x, &high.x].into_iter().flat_map(|x| [&low.y, &high.y].map(|y| Point::new(x.clone(), y.clone())));
    // A strip may pass between the corners.
    let at_foot = Point::new(innermost.x.clone(), low.y.clone());
    let labels = corners.chain([innermost, at_foot]).filter_map(|point| point.label(board));
    let rings = labels.map(|label| board.big_ring(&label)).collect::<Result<Vec<BigInt>>>()?;
    let Some((first, last)) = rings.iter().min().zip(rings.iter().max()) else {
        refuse!("that window is off the board")
    };
    Ok(board.big_ring_start(first)?..board.big_ring_start(&(last + 1))?)
}
