//! A walk in the explorer.

use crate::protocol::{self as page, Area, Decimal, Place, Reply, Request, TermOrder, TileOrder};
use crate::tiles::{self, SIDE};
use crate::wording;
use caracole::board::{Cell, Point};
use caracole::budget::Reservation;
use caracole::measure::Grid;
use caracole::rules::WalkRules;
use caracole::sequence::{TermFormat, TermWriter, WalkView};
use caracole::shading::Palette;
use caracole::text::grouped;
use caracole::walk::{Choice, Walk};
use caracole::{Budget, Error, Result};

/// The knight with three visits to a cell makes 4.7 million.
const MOST_MOVES: u64 = 5_000_000;
const MOVES_PER_STEP: u64 = 1 << 18;
/// A rider's move takes about as long as this many leaps.
const LEAPS_PER_RIDE: u64 = 100;
const MOST_STEPS: u8 = 8;
/// With more moves in view, the page draws tiles of the cells visited.
const MOST_SEGMENTS: usize = 30_000;
const CHUNK: usize = 256;
/// No walk goes this far, and sums of such coordinates do not overflow.
const FAR: i64 = 1 << 40;

pub struct Walking {
    pub rules: WalkRules,
    is_rider: bool,
    walk: Walk,
    /// The same walk, at the move that was last asked about.
    earlier: Walk,
    path: Vec<Cell>,
    /// For each cell of the path, whether the piece came to it by stepping back.
    retraced: Vec<bool>,
    path_memory: Reservation,
    /// Around each `CHUNK` of moves, so that a view can pass over most of them.
    boxes: Vec<Bounds>,
    stopped: Option<String>,
    budget: Budget,
}

#[derive(Clone, Copy)]
struct Bounds {
    low: Cell,
    high: Cell,
}

impl Bounds {
    fn around(cells: impl IntoIterator<Item = Cell>) -> Bounds {
        let nothing = Bounds { low: Cell::new(FAR, FAR), high: Cell::new(-FAR, -FAR) };
        cells.into_iter().fold(nothing, |Bounds { low, high }, Cell { x, y }| Bounds {
            low: Cell::new(low.x.min(x), low.y.min(y)),
            high: Cell::new(high.x.max(x), high.y.max(y)),
        })
    }

    fn overlaps(self, other: Bounds) -> bool {
        let Bounds { low, high } = self;
        low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y
    }
}

/// The nearest cell that is not beyond `FAR`.
fn clamped(point: &Point) -> Cell {
    let [x, y] = [&point.x, &point.y].map(|at| at.clamp(&(-FAR).into(), &FAR.into()).try_into().expect("it is near"));
    Cell::new(x, y)
}

impl Walking {
    pub fn new(rules: &WalkRules, budget: &Budget) -> Result<Walking> {
        let walk = Walk::new(rules)?;
        Ok(Walking {
            rules: rules.clone(),
            is_rider: !rules.piece().moves(rules.board()).rides().is_empty(),
            earlier: Walk::new(rules)?,
            path: vec![walk.cell()],
            retraced: vec![false],
            path_memory: Reservation::default(),
            boxes: vec![Bounds::around([walk.cell()])],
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
            Request::Moment(moves) => Reply::Moment(self.moment(moves.clamped().min(self.walk.moves()) as usize)?),
            Request::Terms(order) => Reply::Terms(self.terms(&order, data)?),
            _ => return Err(Error::input("that request is for placement games")),
        })
    }

    /// `None` off the board.
    fn label(&self, cell: Cell) -> Option<u64> {
        self.rules.board().label(cell).map(|label| self.rules.shown(label + 1))
    }

    fn label_after(&self, moves: usize) -> u64 {
        self.label(self.path[moves]).expect("the path is on the board")
    }

    fn first_labels(&self, count: u64) -> impl Iterator<Item = u64> {
        (0..count.min(self.path.len() as u64)).map(|moves| self.label_after(moves as usize))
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

    /// The indices of the cells that may be in view.
    fn near(&self, view: Bounds) -> impl Iterator<Item = usize> {
        let chunks = (0..self.boxes.len()).filter(move |&chunk| self.boxes[chunk].overlaps(view));
        chunks.flat_map(|chunk| chunk * CHUNK..self.path.len().min((chunk + 1) * CHUNK))
    }

    fn corners(&self, moves: usize) -> Vec<Place> {
        let whole_chunks = self.boxes[..moves / CHUNK].iter().flat_map(|bounds| [bounds.low, bounds.high]);
        let bounds = Bounds::around(whole_chunks.chain(self.path[moves / CHUNK * CHUNK..=moves].iter().copied()));
        vec![Place::of(bounds.low), Place::of(bounds.high)]
    }

    /// The cells in reach after a move.
    fn choices(&mut self, moves: usize) -> Result<Vec<page::Choice>> {
        if self.earlier.moves() > moves as u64 {
            self.earlier = Walk::new(&self.rules)?;
        }
        self.earlier.skip(moves as u64 - self.earlier.moves(), &self.budget)?;
        let next = self.path.get(moves + 1).filter(|_| !self.retraced[moves + 1]);
        let choice = |it: Choice| page::Choice {
            cell: Place::of(it.cell),
            open: it.is_open && !it.is_forbidden,
            chosen: next == Some(&it.cell),
        };
        let mut choices: Vec<page::Choice> = self.earlier.choices().into_iter().map(choice).collect();
        // A rider may go further than its lines are listed.
        let unlisted = next.filter(|_| !choices.iter().any(|it| it.chosen));
        choices.extend(unlisted.map(|&cell| page::Choice { cell: Place::of(cell), open: true, chosen: true }));
        Ok(choices)
    }

    /// The piece's moves that take about as long as these leaps.
    fn as_long_as(&self, leaps: u64) -> u64 {
        if self.is_rider { leaps / LEAPS_PER_RIDE } else { leaps }
    }

    fn walk_on(&mut self, steps: u8) -> Result<()> {
        for _ in 0..steps {
            let moves = (self.as_long_as(MOST_MOVES) - self.walk.moves()).min(self.as_long_as(MOVES_PER_STEP));
            let bytes = (self.path.len() as u64 + moves) * (size_of::<Cell>() + size_of::<bool>()) as u64;
            self.path_memory = Reservation::default();
            self.path_memory = self.budget.reserve("a longer path", bytes)?;
            self.walk.advance(moves, &self.budget, |step| {
                self.path.push(step.cell);
                self.retraced.push(step.back);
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
        self.boxes.pop();
        for start in (self.boxes.len() * CHUNK..self.path.len()).step_by(CHUNK) {
            self.boxes.push(Bounds::around(self.path[start..].iter().take(CHUNK + 1).copied()));
        }
        let result = page::WalkResult {
            trapped: self.walk.is_trapped(),
            last: Decimal::of(self.rules.shown(self.walk.label())),
            highest: Decimal::of(self.rules.shown(self.walk.highest())),
            start: Place::of(self.path[0]),
            end: Place::of(self.walk.cell()),
            neighbours: self.walk.choices().into_iter().map(|it| Place::of(it.cell)).collect(),
            terms: self.first_labels(12).map(Decimal::of).collect(),
        };
        page::Progress {
            cells: Decimal::of(self.path.len()),
            moves: Decimal::of(self.walk.moves()),
            counts: Vec::new(),
            corners: self.corners(self.path.len() - 1),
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
        let mut pixels = vec![[0; 4]; SIDE * SIDE];
        let window = grid.window();
        let origin = clamped(&grid.origin);
        let level = grid.level.min(63);
        let view = Bounds { low: clamped(window.low()), high: clamped(window.high()) };
        for index in self.near(view).take_while(|&index| index as u64 <= moves) {
            let block = Cell::new(self.path[index].x >> level, self.path[index].y >> level) - origin;
            if [block.x, block.y].iter().all(|at| (0..SIDE as i64).contains(at)) {
                let pixel = (SIDE - 1 - block.y as usize) * SIDE + block.x as usize;
                pixels[pixel] = shades[(shades.len() as u64 * index as u64 / self.path.len() as u64) as usize];
            }
        }
        pixels
    }

    fn segments(&self, area: &Area, data: &mut Vec<u8>) -> page::Segments {
        let low = clamped(&area.low.point());
        let view = Bounds { low, high: low + Cell::new(area.columns.into(), area.rows.into()) };
        let crosses = |&index: &usize| {
            self.path.get(index..index + 2).is_some_and(|ends| Bounds::around(ends.iter().copied()).overlaps(view))
        };
        let found: Vec<usize> = self.near(view).filter(crosses).take(MOST_SEGMENTS + 1).collect();
        let too_many = found.len() > MOST_SEGMENTS;
        for index in found.into_iter().filter(|_| !too_many) {
            let (from, to) = (self.path[index], self.path[index + 1]);
            data.extend([index as i64, from.x, from.y, to.x, to.y].map(|it| (it as i32).to_le_bytes()).as_flattened());
        }
        page::Segments { too_many }
    }

    fn cell(&self, cell: Cell) -> Option<page::CellStory> {
        let label = self.label(cell)?;
        let visit = self.near(Bounds::around([cell])).find(|&index| self.path[index] == cell);
        let reason = match visit {
            Some(0) => "The walk starts here.".into(),
            Some(moves) => format!("First visited on move {}.", grouped(moves)),
            None => "The walk has not landed here.".into(),
        };
        Some(page::CellStory { on_move: visit.map(Decimal::of), ..page::CellStory::plain(label, &reason) })
    }

    fn moment(&mut self, moves: usize) -> Result<page::Moment> {
        let label = grouped(self.label_after(moves));
        let sentence = match moves.checked_sub(1).map(|before| grouped(self.label_after(before))) {
            None => format!("The piece starts on {label}."),
            Some(from) if self.retraced[moves] => format!("It steps back from {from} to {label}."),
            Some(from) if self.is_rider => format!("It moves from {from} to {label}."),
            Some(from) => format!("It leaps from {from} to {label}."),
        };
        let choices = self.choices(moves)?;
        let next = choices.iter().any(|choice| choice.chosen).then(|| grouped(self.label_after(moves + 1)));
        let outlook = match (choices.iter().filter(|choice| choice.open).count(), next) {
            (0, _) if moves + 1 == self.path.len() && self.walk.is_trapped() => {
                "It is trapped: no cell in reach is open.".into()
            }
            (0, _) => "No cell in reach is open.".into(),
            (1, Some(next)) if !self.is_rider => format!("Only {next} is open."),
            (_, Some(next)) if self.is_rider => format!("Of the open cells on its lines, it will take {next}."),
            (open, Some(next)) => format!("Of the {open} open cells in reach, it will take {next}."),
            (_, None) => "The walk has been played no further.".into(),
        };
        Ok(page::Moment {
            moves: Decimal::of(moves),
            final_cells: Decimal::of(0),
            counts: Vec::new(),
            corners: self.corners(moves),
            sentence: format!("{sentence} {outlook}"),
            piece: Some(Place::of(self.path[moves])),
            attacked: Vec::new(),
            skipped: Vec::new(),
            runners: Vec::new(),
            choices,
        })
    }
}
