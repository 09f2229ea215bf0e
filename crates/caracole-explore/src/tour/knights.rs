//! Why two armies of knights split the plane.

use super::bands::{self, PERIOD};
use crate::describe;
use crate::protocol::{Chart, Decimal, Frame, Place, TourStop};
use crate::race;
use caracole::board::Cell;
use caracole::source::{MemoryBoard, Placed, Source};
use caracole::text::{grouped, listed};
use caracole::{Board, Budget, Error, Game, Result};

/// Most stops show the board out to this ring, where it looks finished...
const NEAR_RING: i64 = 1500;
/// ...and the last ones out to this.
const FAR_RING: i64 = 5000;
/// A cell that is far from the centre's tangle and from the bands.
const DEEP_IN_A_REGION: Cell = Cell::new(600, 800);

pub fn stops(budget: &Budget) -> Result<Vec<TourStop>> {
    let game = Game::default();
    let mut board = MemoryBoard::new(&game, budget);
    board.grow(cells_within(FAR_RING))?;
    let mut guide = Guide { game, source: board.source() };
    let widths = bands::widths(guide.source, NEAR_RING)?;
    let widest = widths.iter().copied().fold(0, usize::max) as i64;
    Ok(vec![
        guide.first_moves()?,
        guide.solid_region()?,
        guide.bands(&widths)?,
        guide.race()?,
        guide.last_change(widest)?,
        guide.proof(),
    ])
}

fn cells_within(ring: i64) -> u64 {
    Board::Square.cells_within(ring as u64).expect("the ring is near")
}

fn label_of(cell: Cell) -> u64 {
    Board::Square.label(cell).expect("the cell is near")
}

fn unexpected() -> Error {
    Error::failed("the board is not as the tour expects")
}

struct Guide<'a> {
    game: Game,
    source: &'a mut Source,
}

impl Guide<'_> {
    /// A stop that shows the whole board out to a ring.
    fn stop(&self, name: &'static str, title: &'static str, ring: i64, sentences: Vec<String>) -> TourStop {
        TourStop {
            cells: Some(Decimal::of(cells_within(ring))),
            ..TourStop::new(name, title, sentences, describe::game(&self.game))
        }
    }

    fn name(&self, army: usize) -> &str {
        self.game.armies()[army].name()
    }

    fn piece_on(&mut self, cell: Cell) -> Result<Placed> {
        self.source.cell_at(cell)?.piece.ok_or_else(unexpected)
    }

    fn first_moves(&mut self) -> Result<TourStop> {
        let mut history = self.source.one_move(1)?;
        while history.skipped.is_empty() {
            history = self.source.one_move(history.piece.on_move + 1)?;
        }
        let on_move = &history.piece.on_move;
        let sentences = vec![
            format!(
                "{} and {} take turns to put a knight on the lowest empty cell that no enemy attacks.",
                self.name(0),
                self.name(1)
            ),
            format!("On move {on_move} that first makes a difference: {}", history.sentence(&self.game)),
            "A cell that is closed to an army, shown by a cross, never opens again, so each army is a runner who goes round the spiral and never turns back."
                .into(),
        ];
        Ok(TourStop {
            moves: Some(Decimal::of(on_move)),
            closed: true,
            ..self.stop("first-moves", "The first moves", NEAR_RING, sentences)
        })
    }

    fn solid_region(&mut self) -> Result<TourStop> {
        let cell = DEEP_IN_A_REGION;
        let piece = self.piece_on(cell)?;
        let mut guards = 0;
        for &leap in self.game.moves(piece.army, 0).leaps() {
            let neighbour = self.source.cell_at(cell + leap)?.piece;
            guards += usize::from(neighbour.is_some_and(|it| it.army == piece.army && it.on_move < piece.on_move));
        }
        let (own, enemy) = (self.name(piece.army), self.name(1 - piece.army));
        let sentences = vec![
            format!("This is move {}, on ring {}, deep in {own}'s land.", grouped(&piece.on_move), grouped(cell.y)),
            format!("This cell was already attacked by {guards} of {own}'s knights from earlier laps, so it was closed to {enemy}, and {own} took it."),
            "The same holds for the next cell, and on the next lap: a solid region copies itself outward, and noise cannot.".into(),
        ];
        Ok(TourStop {
            frame: Some(Frame { centre: Place::of(cell), radius: 6 }),
            moves: Some(Decimal::of(&piece.on_move)),
            closed: true,
            ..self.stop("solid", "Solid stays solid", NEAR_RING, sentences)
        })
    }

    fn bands(&mut self, widths: &[usize]) -> Result<TourStop> {
        let far_ring = FAR_RING - PERIOD + 1;
        if bands::widths(self.source, far_ring)? != widths {
            return Err(unexpected());
        }
        let sentences = vec![
            "Whoever holds a corner of the spiral gets the new cells there, so four solid regions widen into four quarters.".into(),
            "Between them, the borders that were left over from the noise copy themselves too, and run straight out as bands.".into(),
            format!("They are {} cells wide at ring {}, and no wider at ring {}.", listed(widths.iter().map(grouped)), grouped(NEAR_RING), grouped(FAR_RING)),
        ];
        Ok(self.stop("bands", "The bands", NEAR_RING, sentences))
    }

    fn race(&mut self) -> Result<TourStop> {
        // The rings at whose end the head start has changed hands, and the first army's head start when it was last not level.
        let (mut overtakings, mut head_start) = (Vec::new(), 0.0);
        // The ring from which that head start has stayed the same.
        let mut steady_from = 0;
        for ring in 0..=NEAR_RING {
            let now = race::head_starts_at(self.source, cells_within(ring))?[0];
            overtakings.extend((now * head_start < 0.0).then_some(ring));
            steady_from = if now == head_start { steady_from } else { ring };
            head_start = if now == 0.0 { head_start } else { now };
        }
        let (last, leader) = (overtakings.last().ok_or_else(unexpected)?, self.name(usize::from(head_start < 0.0)));
        let sentences = vec![
            "Both armies place equally many knights, so the one with less land has to run ahead to find its cells."
                .into(),
            "Where a border has a cell that either could take, the runner in front wins it, and the border gives way."
                .into(),
            format!(
                "The head start changes hands {} times, last on ring {}. From ring {} out to {}, {leader} ends every lap {} turns ahead: the board looks finished.",
                grouped(overtakings.len()),
                grouped(last),
                grouped(steady_from),
                grouped(NEAR_RING),
                grouped(head_start.abs())
            ),
        ];
        Ok(TourStop { chart: Some(Chart { column: None }), ..self.stop("race", "The race", NEAR_RING, sentences) })
    }

    fn last_change(&mut self, reach: i64) -> Result<TourStop> {
        let cell = bands::last_change(self.source, FAR_RING, reach)?.filter(|cell| cell.y > cell.x.abs());
        let cell = cell.ok_or_else(unexpected)?;
        let piece = self.piece_on(cell)?;
        let loser = 1 - piece.army;
        let mut head_starts = Vec::new();
        for ring in [NEAR_RING, 2 * NEAR_RING, cell.y - PERIOD] {
            let head_start = race::head_starts_at(self.source, label_of(Cell::new(cell.x, ring)))?[loser];
            head_starts.push(format!("{} at ring {}", grouped(head_start), grouped(ring)));
        }
        let (winner, loser) = (self.name(piece.army), self.name(loser));
        let sentences = vec![
            format!(
                "It is not finished: every second cell of the column x = {} is open to both armies, and {loser} keeps getting there first.",
                cell.x
            ),
            format!("But its head start there, in turns, is running out: {}.", listed(head_starts)),
            format!(
                "At ({}, {}), on move {}, {winner} wins the race, and keeps the column.",
                cell.x,
                cell.y,
                grouped(&piece.on_move)
            ),
        ];
        Ok(TourStop {
            frame: Some(Frame { centre: Place::of(cell), radius: 7 }),
            landmark: Some((Place::of(cell), format!("({}, {})", cell.x, cell.y))),
            chart: Some(Chart { column: Some(cell.x as i32) }),
            ..self.stop("last-change", "The last change", FAR_RING, sentences)
        })
    }

    fn proof(&self) -> TourStop {
        let sentences = vec!["No picture could rule out a still later change, so Caracole describes every ring by a formula, and a checker shows by algebra that it obeys the rules.".into()];
        TourStop {
            frame: Some(Frame { centre: Place::of(Cell::default()), radius: FAR_RING as u32 }),
            proved: true,
            ..self.stop("proof", "For ever", FAR_RING, sentences)
        }
    }
}
