//! Answers the page about a placement game.

use crate::analysing::Analysing;
use crate::page_board::{Known, PageBoard};
use crate::protocol::{
    self as page, Decimal, Growth, Place, Reply, Request, SizeOrder, Spot, TermOrder, TileOrder, VisibleArea,
};
use crate::{closures, describe, places, race, schedule, tiles};
use caracole::board::{Cell, Point, Window};
use caracole::budget::Progress;
use caracole::open::Subject;
use caracole::proof::ProofSearch;
use caracole::request::{CellReport, KeptOut, Terms, WhichCell};
use caracole::sequence::{TermFormat, TermWriter, View};
use caracole::shading::Palette;
use caracole::source::{Moment, MoveHistory};
use caracole::text::grouped;
use caracole::{BigInt, Board, Budget, Error, Game, Result};

const FEWEST_FRAMED_ROWS: u64 = 100;
const MOST_STEPS: u8 = 32;
/// The most cells that one request looks through for terms.
const MOST_TERM_CELLS: u64 = 1 << 31;
/// How far a rider's line is marked.
const RIDE_MARKS: i64 = 150;

pub struct Placing {
    pub board: PageBoard,
    budget: Budget,
    search: Option<ProofSearch>,
    analysing: Analysing,
    /// The last that tiles were asked for. A screen of them takes several requests.
    moment: Option<Moment>,
}

impl Placing {
    pub fn new(game: &Game, known: Option<Known>, budget: &Budget) -> Result<Placing> {
        Ok(Placing {
            board: PageBoard::new(game, known, budget)?,
            budget: budget.clone(),
            search: None,
            analysing: Analysing::default(),
            moment: None,
        })
    }

    pub fn answer(&mut self, request: Request, data: &mut Vec<u8>) -> Result<Reply> {
        match request {
            Request::Size(SizeOrder { cells, exact }) => self.size(cells.natural(), exact).map(Reply::Size),
            Request::Cover(spots) => self.size(self.cells_to_cover(&spots), false).map(Reply::Cover),
            Request::Grow(growth) => self.grow(&growth).map(Reply::Grow),
            Request::Tiles(order) => self.tiles(&order, data).map(Reply::Tiles),
            Request::HiddenGrain(area) => self.hides_grain(&area).map(Reply::HiddenGrain),
            Request::Closures(order) => {
                let moment = order.moves.map(|moves| self.moment(moves.natural())).transpose()?;
                closures::of_area(&mut self.board, &order.area, moment.as_ref(), data).map(Reply::Closures)
            }
            Request::Race(order) => race::chart(&mut self.board, &order).map(Reply::Race),
            Request::Analyse(cells) => {
                self.analysing.go_on(self.board.game(), cells.natural(), &self.budget).map(Reply::Analyse)
            }
            Request::Ring(ring) => race::ring(self.board.game().board(), ring).map(Reply::Ring),
            Request::Cell(spot) => self.cell(&spot.point()).map(Reply::Cell),
            Request::Moment(moves) => self.tell_moment(moves.natural()).map(Reply::Moment),
            Request::Schedule((one, other)) => {
                schedule::of_game(&mut self.board, &Window::between(one.point(), other.point())).map(Reply::Schedule)
            }
            Request::Terms(order) => self.terms(&order, data).map(Reply::Terms),
            Request::Prove(_) => self.prove().map(Reply::Prove),
            Request::ProofFile(_) => Ok(Reply::ProofFile(self.board.proof()?.map(|proof| proof.to_json()))),
            _ => Err(Error::input("that request is for walks")),
        }
    }

    fn cells_to_cover(&self, spots: &[Spot]) -> BigInt {
        let board = self.board.game().board();
        if board == Board::Square {
            return spots.iter().filter_map(|spot| spot.point().label(board)).fold(BigInt::ZERO, BigInt::max) + 1;
        }
        let near = |value: BigInt| value.clamp((-1 << 30).into(), (1 << 30).into());
        let cells = spots.iter().map(Spot::point).filter_map(|it| Point::new(near(it.x), near(it.y)).to_cell());
        if !board.is_strip() && board.cells().is_none() {
            return (cells.filter_map(|cell| board.label(cell)).fold(0, u64::max) + 1).into();
        }
        // The corners of a view are likely to be off the board.
        let opposite = cells.clone().flat_map(|one| cells.clone().map(move |other| Window::between(one, other)));
        opposite.filter_map(|window| window.cells_needed(board)).fold(1, u64::max).into()
    }

    fn size(&mut self, chosen: BigInt, exact: bool) -> Result<page::Extent> {
        let board = self.board.game().board();
        let is_blocked = self.board.game().has_blocking();
        let most = BigInt::from(self.board.source().most_leapt_cells());
        // No part of a board of blocked riders is final before the rest.
        let whole_game = if is_blocked { self.board.source().whole_game()? } else { None };
        let asked = whole_game.map_or(chosen.clone(), BigInt::from).clamp(1.into(), most.clone());
        let last_ring = board.big_ring(&(&asked - 1))?;
        let whole_rings = match board.big_ring_start(&(&last_ring + 1)) {
            Ok(cells) if cells <= most => cells,
            _ => board.big_ring_start(&last_ring)?,
        };
        let cells = if exact { asked } else { whole_rings.clone() };
        // All of a long strip would be a sliver, so the view starts with its top.
        let top = board.cells_within(board.width().max(FEWEST_FRAMED_ROWS)).filter(|_| board.is_strip());
        let is_over_limit = chosen > most && whole_game.is_none() && board.cells().is_none();
        Ok(page::Extent {
            shortfall: is_over_limit
                .then(|| format!("This page can count at most {} cells of this game.", grouped(&most))),
            cells: Decimal::of(&cells),
            corners: places::corners(board, top.map_or(cells.clone(), |top| cells.clone().min(top.into())))?,
            whole: cells == whole_rings,
            forced: whole_game.is_some() || cells < chosen,
        })
    }

    fn grow(&mut self, growth: &Growth) -> Result<page::Progress> {
        let goal = growth.cells.natural().min(self.board.source().most_leapt_cells().into());
        let full = self.board.resize(&goal, growth.steps.min(MOST_STEPS).into())?;
        let cells = self.board.size().clone();
        let effort = |progress: Progress| page::Effort {
            done: progress.effort_done as f64,
            total: progress.effort_total as f64,
            cells: Decimal::of(progress.done),
        };
        Ok(page::Progress {
            cells: Decimal::of(&cells),
            moves: Decimal::of(self.board.source().moves_within(cells.clone())?),
            counts: self.board.source().counts(cells.clone())?.iter().map(Decimal::of).collect(),
            corners: places::corners(self.board.game().board(), cells)?,
            full,
            leaps: self.board.has_leapt(),
            endless: self.board.edge().is_none(),
            theorem: self.board.theorem().as_ref().map(describe::theorem),
            walk: None,
            effort: self.board.progress(&goal).map(effort),
        })
    }

    /// The board after this many moves, or after as many as its cells have.
    fn moment(&mut self, moves: BigInt) -> Result<Moment> {
        if let Some(moment) = self.moment.as_ref().filter(|moment| *moment.moves() == moves) {
            return Ok(moment.clone());
        }
        let moves = match self.board.edge() {
            Some(cells) => self.board.source().moves_within(cells)?.min(moves),
            None => moves,
        };
        Ok(self.moment.insert(self.board.source().moment(moves)?).clone())
    }

    fn tiles(&mut self, order: &TileOrder, data: &mut Vec<u8>) -> Result<Vec<page::TileState>> {
        let grids = tiles::grids(order, self.board.game().armies().len())?;
        let moment = order.moves.as_ref().map(|moves| self.moment(moves.natural())).transpose()?;
        let mut palette = Palette::new(Default::default(), Some(self.board.game()));
        for (own, ordered) in palette.armies.iter_mut().zip(order.colours.iter().flatten()) {
            *own = ordered.parse()?;
        }
        let has_grain = order.grain == Some(true);
        self.board.expect(&grids)?;
        grids
            .iter()
            .map(|grid| tiles::tile(&mut self.board, grid, moment.as_ref(), &palette, has_grain, data))
            .collect()
    }

    fn hides_grain(&mut self, area: &VisibleArea) -> Result<bool> {
        let [one, other] = &area.corners[..] else { return Err(Error::input("a view has two corners")) };
        let moment = area.moves.as_ref().map(|moves| self.moment(moves.natural())).transpose()?;
        tiles::hides_grain(&mut self.board, &Window::between(one.point(), other.point()), moment.as_ref())
    }

    fn cell(&mut self, point: &Point) -> Result<Option<page::CellStory>> {
        let Some(label) = point.label(self.board.game().board()) else { return Ok(None) };
        if self.board.edge().is_some_and(|cells| label >= cells) {
            let shown = label + self.board.game().first_label();
            return Ok(Some(page::CellStory::plain(shown, "The board has not been played this far.")));
        }
        let mut report = CellReport::of(self.board.source_as_shown()?, &WhichCell::At(point.clone()), None)?;
        let blocker = |it: KeptOut| Place::of(Point::new(it.by.x, it.by.y));
        Ok(Some(page::CellStory {
            label: Decimal::of(report.cell.label),
            army: report.cell.army.checked_sub(1),
            on_move: report.cell.on_move.map(Decimal::of),
            // The page's card says what the first sentence does.
            reasons: report.sentences.split_off(1),
            blockers: report.kept_out.into_iter().map(blocker).collect(),
        }))
    }

    fn tell_moment(&mut self, moves: BigInt) -> Result<page::Moment> {
        let moment = self.moment(moves)?;
        let board = self.board.game().board();
        let newest_piece = |next: &BigInt| Point::of_label(board, &(next - 1)).ok().map(Place::of);
        let mut told = page::Moment {
            moves: Decimal::of(moment.moves()),
            final_cells: Decimal::of(moment.final_cells()),
            counts: moment.pieces().iter().map(Decimal::of).collect(),
            corners: places::corners(board, moment.used_cells().clone())?,
            sentence: "The board is empty.".into(),
            piece: None,
            attacked: Vec::new(),
            skipped: Vec::new(),
            runners: moment.runners().iter().map(newest_piece).collect(),
            choices: Vec::new(),
        };
        if *moment.moves() > BigInt::ZERO {
            let history = self.board.source().one_move(moment.moves().clone())?;
            told.sentence = history.sentence(self.board.game());
            told.attacked = self.attacked_by(&history);
            told.piece = Some(Place::of(history.piece.point));
            let skipped = history.skipped.into_iter();
            told.skipped = skipped.map(|cell| (Place::of(cell.point), Place::of(cell.blocker.point))).collect();
        }
        Ok(told)
    }

    fn attacked_by(&self, history: &MoveHistory) -> Vec<Place> {
        let game = self.board.game();
        let moves = history.piece.moves(game);
        let along = |&ride: &Cell| (1..=RIDE_MARKS).map(move |times| ride * times);
        let steps = moves.leaps().iter().copied().chain(moves.rides().iter().flat_map(along));
        let attacked = steps.filter(|&step| history.attacks(game, step)).map(|step| history.piece.point.offset(step));
        attacked.filter(|point| point.label(game.board()).is_some()).map(Place::of).collect()
    }

    fn terms(&mut self, order: &TermOrder, data: &mut Vec<u8>) -> Result<u64> {
        let game = self.board.game().clone();
        let mut count = order.allowed_count();
        // These come a batch at a time, so one term too many would lose them all.
        if let (View::Turns | View::Labels, Some(cells)) = (View::of_game(&order.view, &game)?, self.board.edge()) {
            let moves = self.board.source().moves_within(cells.min(MOST_TERM_CELLS.into()))?;
            count = u64::try_from(moves).map_or(count, |moves| moves.min(count));
        }
        let last_move = order.moves.as_ref().map(|moves| moves.natural()).or(game.last_move().map(BigInt::from));
        let moment = last_move.map(|moves| self.moment(moves)).transpose()?;
        // The ring of a move's farthest piece may end beyond the board's last cell.
        let cells = u64::try_from(self.board.size()).ok().filter(|_| moment.is_none()).unwrap_or(u64::MAX);
        let request = Terms {
            of: Some(order.view.clone()),
            count: Some(count),
            moves: moment.map(|moment| moment.moves().clone()),
            max_cells: Some(cells.min(MOST_TERM_CELLS)),
            ..Terms::default()
        };
        let listing = request.of(&Subject::Game(game))?;
        let mut writer = TermWriter::new(data, TermFormat::BFile, listing.first_index.clone());
        match listing.read(self.board.source_as_shown()?, &mut |terms| writer.write(terms)) {
            Err(error) if !error.is_out_of_reach() => Err(error),
            _ => Ok(writer.count()),
        }
    }

    fn prove(&mut self) -> Result<page::SearchState> {
        let game = self.board.game();
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(ProofSearch::usual(game, &self.budget)?),
        };
        if !self.board.is_proved()
            && !search.is_over()
            && let Some(proof) = search.step()?
        {
            self.board.take_proof(proof)?;
        }
        Ok(page::SearchState { proved: self.board.is_proved(), over: search.is_over(), rings: search.rings() })
    }
}
