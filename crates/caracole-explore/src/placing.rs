//! A placement game in the explorer: a board that grows in memory, or a proof.

use crate::protocol::{self as page, Decimal, Growth, Place, Reply, Request, Spot, TermOrder, TileOrder};
use crate::{describe, places, tiles};
use caracole::text::grouped;
use caracole::{
    BigInt, Budget, Cell, Error, Game, MAX_CELLS, MemoryBoard, Moment, MoveHistory, Palette, Point, Proof, ProofSearch,
    Result, Selection, Source,
};

const MOST_STEPS: u8 = 32;
const MOST_TERMS: u32 = 100_000;
/// The most cells that one request looks through for terms.
const MOST_TERM_CELLS: u64 = 1 << 31;
/// How far a rider's line is marked.
const RIDE_MARKS: i64 = 150;

/// Cells that are known before the page asks.
#[non_exhaustive]
pub enum Known {
    /// The first cells, from which the board can grow.
    Board(Box<MemoryBoard>),
    /// All of them.
    Proof(Proof),
}

enum Cells {
    Played(Box<MemoryBoard>),
    Proved(Box<Proved>),
}

struct Proved {
    proof: Proof,
    source: Source,
    theorem: page::Theorem,
    /// The cells that are counted, and that the timeline covers.
    cells: u64,
}

pub struct Placing {
    /// It has the names and colours of the moment, which those of the cells may lack.
    pub game: Game,
    cells: Cells,
    budget: Budget,
    /// Why the board will grow no more.
    full: Option<String>,
    search: Option<ProofSearch>,
    /// The last that tiles were asked for. A screen of them takes several requests.
    moment: Option<Moment>,
}

impl Cells {
    fn proved(proof: Proof, cells: u64, budget: &Budget) -> Result<Cells> {
        let theorem = describe::theorem(&proof.theorem(budget)?);
        Ok(Cells::Proved(Box::new(Proved { source: proof.source(budget), proof, theorem, cells })))
    }

    fn source(&mut self) -> &mut Source {
        match self {
            Cells::Played(board) => board.source(),
            Cells::Proved(proved) => &mut proved.source,
        }
    }

    fn count(&self) -> u64 {
        match self {
            Cells::Played(board) => board.cells(),
            Cells::Proved(proved) => proved.cells,
        }
    }

    fn proof(&self) -> Option<&Proved> {
        if let Cells::Proved(proved) = self { Some(proved) } else { None }
    }
}

impl Placing {
    pub fn new(game: &Game, known: Option<Known>, budget: &Budget) -> Result<Placing> {
        let cells = match known {
            Some(Known::Board(board)) => Cells::Played(board),
            Some(Known::Proof(proof)) => Cells::proved(proof, 0, budget)?,
            None => Cells::Played(Box::new(MemoryBoard::new(game, budget))),
        };
        Ok(Placing { game: game.clone(), cells, budget: budget.clone(), full: None, search: None, moment: None })
    }

    pub fn answer(&mut self, request: Request, data: &mut Vec<u8>) -> Result<Reply> {
        match request {
            Request::Size(cells) => self.whole_rings(cells.clamped()).map(Reply::Size),
            Request::Cover(spots) => self.whole_rings(self.cells_to_cover(&spots)).map(Reply::Cover),
            Request::Grow(growth) => self.grow(&growth).map(Reply::Grow),
            Request::Tiles(order) => self.tiles(&order, data).map(Reply::Tiles),
            Request::Cell(spot) => self.cell(&spot.point()).map(Reply::Cell),
            Request::Moment(moves) => self.tell_moment(moves.clamped()).map(Reply::Moment),
            Request::Terms(order) => self.terms(&order).map(Reply::Terms),
            Request::Prove(_) => self.prove().map(Reply::Prove),
            Request::ProofFile(_) => Ok(Reply::ProofFile(self.cells.proof().map(|proved| proved.proof.to_json()))),
            _ => Err(Error::Input("that request is for walks".into())),
        }
    }

    fn cells_to_cover(&self, spots: &[Spot]) -> u64 {
        let near = |value: BigInt| value.clamp((-1 << 30).into(), (1 << 30).into());
        let cells = spots.iter().map(Spot::point).filter_map(|it| Point::new(near(it.x), near(it.y)).to_cell());
        cells.filter_map(|cell| self.game.board().label(cell)).fold(0, u64::max) + 1
    }

    fn whole_rings(&self, cells: u64) -> Result<page::Rings> {
        let board = self.game.board();
        let ring = board.shell(cells.clamp(1, MAX_CELLS) - 1);
        let mut sizes = (0..=ring).rev().filter_map(|radius| board.cells_within(radius));
        let mut cells = sizes.find(|&cells| cells <= MAX_CELLS).expect("the first ring is one cell");
        if let Cells::Played(board) = &self.cells {
            cells = cells.max(board.cells());
        }
        Ok(page::Rings { cells: Decimal::of(cells), corners: places::corners(board, cells)? })
    }

    fn grow(&mut self, growth: &Growth) -> Result<page::Progress> {
        let cells = growth.cells.clamped().min(MAX_CELLS);
        match &mut self.cells {
            Cells::Proved(proved) => proved.cells = cells,
            Cells::Played(_) if self.full.is_some() => {}
            Cells::Played(board) => match board.grow_in_steps(cells, growth.steps.min(MOST_STEPS).into()) {
                Ok(()) => {}
                Err(Error::OutOfMemory(_) | Error::TooLarge(_)) => {
                    let megabytes = grouped(self.budget.memory() >> 20);
                    self.full = Some(format!("This board has used its {megabytes} MB of memory, so it stops growing."));
                }
                Err(Error::Failed(cause)) => self.full = Some(format!("This board stops growing: {cause}.")),
                Err(error) => return Err(error),
            },
        }
        let progress = if let Cells::Played(board) = &self.cells { board.progress(cells) } else { None };
        let cells = self.cells.count();
        Ok(page::Progress {
            cells: Decimal::of(cells),
            moves: Decimal::of(self.cells.source().moves_within(cells)?),
            counts: self.cells.source().counts(cells)?.iter().map(Decimal::of).collect(),
            corners: places::corners(self.game.board(), cells)?,
            full: self.full.clone(),
            theorem: self.cells.proof().map(|proved| proved.theorem.clone()),
            walk: None,
            effort: progress.map(|it| page::Effort { done: it.effort_done as f64, total: it.effort_total as f64 }),
        })
    }

    /// The board after this many moves, or after as many as its cells have.
    fn moment(&mut self, moves: u64) -> Result<Moment> {
        if let Some(moment) = self.moment.as_ref().filter(|moment| *moment.moves() == moves.into()) {
            return Ok(moment.clone());
        }
        let cells = self.cells.count();
        let moves = self.cells.source().moves_within(cells)?.min(moves.into());
        Ok(self.moment.insert(self.cells.source().moment(moves)?).clone())
    }

    fn tiles(&mut self, order: &TileOrder, data: &mut Vec<u8>) -> Result<Vec<page::TileState>> {
        let grids = tiles::grids(order, self.game.armies().len())?;
        let moment = order.moves.as_ref().map(|moves| self.moment(moves.clamped())).transpose()?;
        let mut palette = Palette::new(Default::default(), Some(&self.game));
        for (own, ordered) in palette.armies.iter_mut().zip(order.colours.iter().flatten()) {
            *own = ordered.parse()?;
        }
        grids.iter().map(|grid| tiles::tile(self.cells.source(), grid, moment.as_ref(), &palette, data)).collect()
    }

    fn cell(&mut self, point: &Point) -> Result<Option<page::Story>> {
        let Some(label) = point.label(self.game.board()) else { return Ok(None) };
        let mut story =
            page::Story { label: Decimal::of(&label), army: None, on_move: None, reasons: vec![], blockers: vec![] };
        if self.cells.proof().is_none() && label >= self.cells.count().into() {
            story.reasons.push("The board has not been played this far.".into());
            return Ok(Some(story));
        }
        let history = self.cells.source().cell(label)?;
        story.army = history.piece.as_ref().map(|piece| piece.army);
        story.on_move = history.piece.as_ref().map(|piece| Decimal::of(&piece.on_move));
        story.reasons = history.sentences(&self.game, 0).split_off(1);
        story.blockers = history.blockers.into_iter().map(|piece| Place::of(piece.point)).collect();
        Ok(Some(story))
    }

    fn tell_moment(&mut self, moves: u64) -> Result<page::Moment> {
        let moment = self.moment(moves)?;
        let mut told = page::Moment {
            moves: Decimal::of(moment.moves()),
            final_cells: Decimal::of(moment.final_cells()),
            counts: moment.pieces().iter().map(Decimal::of).collect(),
            corners: places::corners(self.game.board(), moment.used_cells().clone())?,
            sentence: "The board is empty.".into(),
            piece: None,
            attacked: Vec::new(),
            skipped: Vec::new(),
        };
        if *moment.moves() > BigInt::ZERO {
            let history = self.cells.source().one_move(moment.moves().clone())?;
            told.sentence = history.sentence(&self.game, 0);
            told.attacked = self.attacked_by(&history);
            told.piece = Some(Place::of(history.piece.point));
            let skipped = history.skipped.into_iter();
            told.skipped = skipped.map(|cell| (Place::of(cell.point), Place::of(cell.blocker.point))).collect();
        }
        Ok(told)
    }

    fn attacked_by(&self, history: &MoveHistory) -> Vec<Place> {
        let moves = self.game.moves(history.piece.army);
        let along = |&ride: &Cell| (1..=RIDE_MARKS).map(move |times| ride * times);
        let steps = moves.leaps().iter().copied().chain(moves.rides().iter().flat_map(along));
        let attacked = steps.map(|step| history.piece.point.offset(step));
        attacked.filter(|point| point.label(self.game.board()).is_some()).map(Place::of).collect()
    }

    fn terms(&mut self, order: &TermOrder) -> Result<Vec<Decimal>> {
        let mut selection = Selection::first(order.count.min(MOST_TERMS).into());
        selection.effort = self.cells.count().min(MOST_TERM_CELLS);
        let mut found = Vec::new();
        let listed = self.cells.source().each_term(order.view.parse()?, &selection, |term| {
            found.push(Decimal::of(term));
            Ok(())
        });
        match listed {
            Ok(()) | Err(Error::OutOfReach(_)) => Ok(found),
            Err(error) => Err(error),
        }
    }

    fn prove(&mut self) -> Result<page::SearchState> {
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(ProofSearch::new(&self.game, ProofSearch::default_cells(&self.game), &self.budget)?),
        };
        if self.cells.proof().is_none()
            && !search.is_over()
            && let Some(proof) = search.stage()?
        {
            self.cells = Cells::proved(proof, self.cells.count(), &self.budget)?;
        }
        let proved = self.cells.proof().is_some();
        Ok(page::SearchState { proved, over: search.is_over(), rings: search.rings(), last: search.most_rings() })
    }
}
