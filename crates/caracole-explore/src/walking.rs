//! A walk in the explorer.

use crate::outlook::{self, Next};
use crate::protocol::{self as page, Area, Decimal, Place, Reply, Request, TermOrder, TileOrder};
use crate::schedule;
use crate::tiles::{self, SIDE};
use crate::wording;
use caracole::board::{Cell, Point};
use caracole::budget::Reservation;
use caracole::measure::Grid;
use caracole::rules::WalkRules;
use caracole::sequence::{TermFormat, TermWriter, WalkView};
use caracole::shading::Palette;
use caracole::text::grouped;
use caracole::walk::{Bounds, Choice, Walk, WalkPath};
use caracole::{Budget, Error, Result};

/// The knight with three visits to a cell makes 4.7 million.
const MOST_MOVES: u64 = 5_000_000;
const MOVES_PER_STEP: u64 = 1 << 18;
/// A rider's move takes about as long as this many leaps.
const LEAPS_PER_RIDE: u64 = 100;
const MOST_STEPS: u8 = 8;
/// Once more moves than this are in view, the page draws tiles of the cells visited.
const MOST_SEGMENTS: usize = 30_000;
/// No walk goes this far, and sums of such coordinates do not overflow.
const FAR: i64 = 1 << 40;

pub struct Walking {
    pub rules: WalkRules,
    is_rider: bool,
    walk: Walk,
    path: WalkPath,
    path_memory: Reservation,
    stopped: Option<String>,
    budget: Budget,
}

/// The nearest cell that is not beyond `FAR`.
fn clamped(point: &Point) -> Cell {
    let [x, y] = [&point.x, &point.y].map(|at| at.clamp(&(-FAR).into(), &FAR.into()).try_into().expect("it is near"));
    Cell::new(x, y)
}

/// The marks for some choices, of which the next move may take one.
fn marks(choices: &[Choice], next: Option<Cell>) -> Vec<page::Choice> {
    let mark = |choice: &Choice| page::Choice {
        cell: Place::of(choice.cell),
        open: choice.is_open && choice.forbidden.is_none(),
        forbidden: choice.forbidden.is_some(),
        chosen: next == Some(choice.cell),
    };
    let mut marks: Vec<page::Choice> = choices.iter().map(mark).collect();
    // A rider may go further than its lines are listed.
    if let Some(cell) = next.filter(|_| !marks.iter().any(|mark| mark.chosen)) {
        marks.push(page::Choice { cell: Place::of(cell), open: true, forbidden: false, chosen: true });
    }
    marks
}

impl Walking {
    pub fn new(rules: &WalkRules, budget: &Budget) -> Result<Walking> {
        let walk = Walk::new(rules)?;
        Ok(Walking {
            rules: rules.clone(),
            is_rider: !rules.piece().moves(rules.board()).rides().is_empty(),
            path: WalkPath::of(&walk),
            path_memory: Reservation::default(),
            walk,
            stopped: None,
            budget: budget.clone(),
        })
    }

    pub fn answer(&mut self, request: Request, data: &mut Vec<u8>) -> Result<Reply> {
        Ok(match request {
            Request::Grow(growth) => Reply::Grow(self.grow(growth.steps.min(MOST_STEPS))),
            Request::Tiles(order) => Reply::Tiles(self.tiles(&order, data)?),
            Request::Segments(area) => Reply::Segments(self.segments(&area, data)),
            Request::Cell(spot) => Reply::Cell(self.cell(clamped(&spot.point()))),
            Request::Moment(moves) => Reply::Moment(self.moment(moves.clamped().min(self.walk.moves()) as usize)),
            Request::Schedule((one, other)) => {
                let view = Bounds::of(clamped(&one.point())).with(clamped(&other.point()));
                Reply::Schedule(schedule::of_walk(&self.path, view))
            }
            Request::Terms(order) => Reply::Terms(self.terms(&order, data)?),
            _ => return Err(Error::input("that request is for placement games")),
        })
    }

    /// `None` off the board.
    fn label(&self, cell: Cell) -> Option<u64> {
        self.rules.board().label(cell).map(|label| self.rules.shown(label + 1))
    }

    fn label_after(&self, moves: usize) -> u64 {
        self.label(self.path.cells()[moves]).expect("the path is on the board")
    }

    fn first_labels(&self, count: u64) -> impl Iterator<Item = u64> {
        (0..count.min(self.path.cells().len() as u64)).map(|moves| self.label_after(moves as usize))
    }

    /// They come from the path, since the library would walk it again, which takes a rider many seconds.
    fn terms(&self, order: &TermOrder, data: &mut Vec<u8>) -> Result<u64> {
        let visits = order.moves.as_ref().map_or(u64::MAX, |moves| moves.clamped().saturating_add(1));
        let mut writer = TermWriter::new(data, TermFormat::BFile, WalkView::Path.offset(&self.rules).into());
        for label in self.first_labels(visits.min(order.allowed_count())) {
            writer.write(&[label.into()])?;
        }
        Ok(writer.count())
    }

    fn corners(&self, moves: usize) -> Vec<Place> {
        let Bounds { low, high, .. } = self.path.bounds(moves).framed_on(self.rules.board());
        vec![Place::of(low), Place::of(high)]
    }

    /// The cell that it chooses after a move, unless it steps back or has been played no further.
    fn chosen_after(&self, moves: usize) -> Option<Cell> {
        self.path.cells().get(moves + 1).copied().filter(|_| !self.path.is_retraced(moves + 1))
    }

    /// What it can do after a move, when it has these choices.
    fn outlook(&self, moves: usize, choices: &[Choice]) -> Vec<String> {
        let next = if self.chosen_after(moves).is_some() {
            Next::Takes(self.label_after(moves + 1))
        } else if (moves as u64) < self.walk.moves() || !self.walk.is_trapped() {
            Next::Other
        } else {
            let toured_cells = self.rules.board().cells().filter(|_| self.walk.is_whole_tour());
            let is_on_board = |&label: &u64| !self.rules.left_out().holds(label);
            let toured_cells = toured_cells.map(|cells| (0..cells).filter(is_on_board).count() as u64);
            toured_cells.map_or(Next::Trapped, Next::Toured)
        };
        let label = |choice: &Choice| self.label(choice.cell).expect("a choice is on the board");
        outlook::sentences(choices, next, self.is_rider, label)
    }

    /// The piece's moves that take about as long as these leaps.
    fn as_long_as(&self, leaps: u64) -> u64 {
        if self.is_rider { leaps / LEAPS_PER_RIDE } else { leaps }
    }

    fn walk_on(&mut self, steps: u8) -> Result<()> {
        for _ in 0..steps {
            let moves = (self.as_long_as(MOST_MOVES) - self.walk.moves()).min(self.as_long_as(MOVES_PER_STEP));
            let bytes = (self.path.cells().len() as u64 + moves) * WalkPath::BYTES_PER_MOVE;
            self.path_memory = Reservation::default();
            self.path_memory = self.budget.reserve("a longer path", bytes)?;
            self.walk.advance(moves, &self.budget, |step| {
                self.path.push(step);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn grow(&mut self, steps: u8) -> page::Progress {
        if let Err(error) = self.walk_on(steps) {
            self.stopped = Some(format!("The walk stops here: {}.", wording::message(&error)));
        } else if self.walk.moves() == self.as_long_as(MOST_MOVES) {
            let most = grouped(self.walk.moves());
            self.stopped = Some(format!("The explorer stops at {most} moves; the command line goes on."));
        }
        let moves = self.walk.moves() as usize;
        let trapped = self.walk.is_trapped();
        let choices = self.walk.choices();
        let result = page::WalkResult {
            trapped,
            toured: self.walk.is_whole_tour(),
            ending: if trapped { self.outlook(moves, &choices) } else { Vec::new() },
            last: Decimal::of(self.rules.shown(self.walk.label())),
            highest: Decimal::of(self.rules.shown(self.walk.highest())),
            start: Place::of(self.path.cells()[0]),
            end: Place::of(self.walk.cell()),
            neighbours: marks(&choices, None),
            terms: self.first_labels(12).map(Decimal::of).collect(),
        };
        page::Progress {
            cells: Decimal::of(self.path.cells().len()),
            moves: Decimal::of(self.walk.moves()),
            counts: Vec::new(),
            corners: self.corners(moves),
            full: self.stopped.clone(),
            leaps: false,
            endless: false,
            theorem: None,
            walk: Some(result),
            effort: None,
        }
    }

    fn tiles(&self, order: &TileOrder, data: &mut Vec<u8>) -> Result<Vec<page::TileState>> {
        let moves = order.moves.as_ref().map_or(u64::MAX, |moves| moves.clamped());
        let palette = Palette::new(Default::default(), None);
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
        let shades: Vec<[u8; 4]> = (0..=255).map(|shade| opaque(palette.path(f64::from(shade) / 255.0).0)).collect();
        let tile = |grid: &Grid| {
            data.extend_from_slice(self.landings(grid, moves, &shades).as_flattened());
            page::TileState { needs: None, settled: false }
        };
        Ok(tiles::grids(order, 0)?.iter().map(tile).collect())
    }

    /// Each block in the shade of when it was last landed on, top row first.
    fn landings(&self, grid: &Grid, moves: u64, shades: &[[u8; 4]]) -> Vec<[u8; 4]> {
        let mut latest = vec![None; SIDE * SIDE];
        let cells = self.path.cells();
        let window = grid.window();
        let origin = clamped(&grid.origin);
        let level = grid.level.min(63);
        let view = Bounds::of(clamped(window.low())).with(clamped(window.high()));
        for index in self.path.near(view).take_while(|&index| index as u64 <= moves) {
            let block = Cell::new(cells[index].x >> level, cells[index].y >> level) - origin;
            if [block.x, block.y].iter().all(|at| (0..SIDE as i64).contains(at)) {
                let pixel = (SIDE - 1 - block.y as usize) * SIDE + block.x as usize;
                latest[pixel] = Some(index as u64);
            }
        }
        let shade = |index: u64| shades[(shades.len() as u64 * index / cells.len() as u64) as usize];
        latest.into_iter().map(|index| index.map_or([0; 4], shade)).collect()
    }

    fn segments(&self, area: &Area, data: &mut Vec<u8>) -> page::Segments {
        let low = clamped(&area.low.point());
        let view = Bounds::of(low).with(low + Cell::new(area.columns.into(), area.rows.into()));
        let cells = self.path.cells();
        let crosses = |&index: &usize| {
            cells.get(index + 1).is_some_and(|&next| Bounds::of(cells[index]).with(next).overlaps(view))
        };
        let found: Vec<usize> = self.path.near(view).filter(crosses).take(MOST_SEGMENTS + 1).collect();
        let too_many = found.len() > MOST_SEGMENTS;
        for index in found.into_iter().take(MOST_SEGMENTS) {
            let (from, to) = (cells[index], cells[index + 1]);
            data.extend([index as i64, from.x, from.y, to.x, to.y].map(|it| (it as i32).to_le_bytes()).as_flattened());
        }
        page::Segments { too_many }
    }

    fn cell(&self, cell: Cell) -> Option<page::CellStory> {
        let label = self.label(cell)?;
        let visit = self.path.near(Bounds::of(cell)).find(|&index| self.path.cells()[index] == cell);
        let reason = match visit {
            Some(0) => "The walk starts here.".into(),
            Some(moves) => format!("First visited on move {}.", grouped(moves)),
            None => "The walk has not landed here.".into(),
        };
        Some(page::CellStory { on_move: visit.map(Decimal::of), ..page::CellStory::plain(label, &reason) })
    }

    fn moment(&self, moves: usize) -> page::Moment {
        let label = grouped(self.label_after(moves));
        let sentence = match moves.checked_sub(1).map(|before| grouped(self.label_after(before))) {
            None => format!("The piece starts on {label}."),
            Some(from) if self.path.is_retraced(moves) => format!("It steps back from {from} to {label}."),
            Some(from) if self.is_rider => format!("It moves from {from} to {label}."),
            Some(from) => format!("It leaps from {from} to {label}."),
        };
        let choices = self.path.choices(moves);
        let outlook = self.outlook(moves, &choices).join(" ");
        page::Moment {
            moves: Decimal::of(moves),
            final_cells: Decimal::of(0),
            counts: Vec::new(),
            corners: self.corners(moves),
            sentence: format!("{sentence} {outlook}"),
            piece: Some(Place::of(self.path.cells()[moves])),
            attacked: Vec::new(),
            skipped: Vec::new(),
            runners: Vec::new(),
            choices: marks(&choices, self.chosen_after(moves)),
        }
    }
}
