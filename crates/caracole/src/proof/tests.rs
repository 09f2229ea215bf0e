//! What is read off a proof must be what play gives.

use super::checker_tests::{in_stages, prove};
use super::read::checked::Proof;
use super::read::file;
use super::report::theorem::{Sector, Theorem};
use super::tampering::restate;
use crate::board::{Board, Cell, Point};
use crate::budget::Budget;
use crate::measure::{Grid, Measure};
use crate::rules::Game;
use crate::rules::random::random_game;
use crate::source::{Cutoff, Source};
use crate::stage::Holder;
use crate::stream::Span;
use num_bigint::BigInt;
use rand::{Rng, SeedableRng, rngs::SmallRng};

fn letters(source: &mut Source, cells: usize) -> Vec<u8> {
    let (mut letters, armies) = (vec![0; cells], source.game().armies().len());
    let keep = |span: &Span| {
        (0..armies).for_each(|army| span.pieces(army).for_each(|label| letters[label as usize] += army as u8 + 1));
        Ok(())
    };
    source.scan(0..cells as u64, keep).unwrap();
    letters
}

fn replay(game: &Game) -> Source {
    Source::live(game, &Budget::default())
}

#[test]
fn proofs_of_random_games_agree_with_play_far_past_the_core() {
    let (mut random, mut proved) = (SmallRng::seed_from_u64(5), 0);
    for _ in 0..250 {
        let game = random_game(&mut random, Board::Square, 3, 2);
        let Some(mut proof) = prove(&game, 150_000) else { continue };
        let plain_theorem = proof.theorem(&Budget::default()).unwrap();
        if proved % 2 == 1 {
            let mut staged = in_stages(&proof, 100);
            (0..12).for_each(|_| restate(&mut staged, &mut |below| random.random_range(0..below)));
            proof = Proof::from_json(file::write(&game, &staged).as_bytes(), &Budget::default()).unwrap();
        }
        let mut proved_board = proof.source(&Budget::default());
        let (name, rings) = (game.arguments(), (3 * plain_theorem.start_ring).max(150));
        let cells = Board::Square.cells_within(rings as u64).unwrap() as usize;
        let played = letters(&mut replay(&game), cells);
        assert!(letters(&mut proved_board, cells) == played, "{name}");
        for label in (0..5).map(|_| BigInt::from(random.random_range(0..20 * cells))) {
            assert_eq!(proved_board.ranks(&label).unwrap(), replay(&game).ranks(&label).unwrap(), "{name}");
        }
        for level in [0, 1, 3] {
            let origin = Cell::new(random.random_range(-90..20) >> level, random.random_range(-90..20) >> level);
            let grid = Grid { origin: origin.into(), level, columns: 120 >> level, rows: 96 >> level };
            let (read, played) = (
                proved_board.shares(&grid, None, Measure::Shares).unwrap(),
                replay(&game).shares(&grid, None, Measure::Shares).unwrap(),
            );
            assert!(read.values.iter().zip(played.values).all(|(a, b)| a.abs_diff(b) <= level.min(1) as u8), "{name}");
        }
        // Along a diagonal, the window has corners of the spiral and the edge of the core.
        for level in 0..4 {
            let way = Cell::new(2 * random.random_range(0..2) - 1, 2 * random.random_range(0..2) - 1);
            let middle = way * (proof.certificate().start_ring as i64 + 60);
            let origin = Cell::new((middle.x - 70) >> level, (middle.y - 70) >> level);
            let grid = Grid { origin: origin.into(), level, columns: 152 >> level, rows: 144 >> level };
            let [read, played] = [&mut proved_board, &mut replay(&game)]
                .map(|it| it.patch(&grid, Cutoff::default(), Measure::Grain).unwrap());
            assert!(read == played, "{name} at level {level}");
        }
        let theorem = proof.theorem(&Budget::default()).unwrap();
        assert_eq!(theorem.central_radius, plain_theorem.central_radius, "{name}");
        check_theorem(&theorem, &played, &name);
        proved += 1;
    }
    assert!(proved > 60, "{proved}");
}

/// Every cell outside the central square is in a band, or in a sector whose words have its letter.
fn check_theorem(theorem: &Theorem, played: &[u8], name: &str) {
    for (label, letter) in played.iter().enumerate().step_by(7) {
        let cell = Board::Square.cell(label as u64);
        let ahead = |ray: Cell| ray.x * cell.x + ray.y * cell.y >= 0;
        let in_band = theorem.bands().any(|it| ahead(it.ray) && (it.low..=it.high).contains(&it.offset(cell)));
        let holds = |sector: &&Sector| {
            let (past, before) = (sector.from.offset(cell) > sector.from.high, sector.to.offset(cell) < sector.to.low);
            let is_obtuse = sector.from.ray.x * sector.to.ray.x + sector.from.ray.y * sector.to.ray.y < 0;
            match sector.from.ray.across(sector.to.ray) {
                // In a sector of nearly half the plane, a band's line may run back through it, beside the other band.
                1.. if ahead(sector.from.ray) != ahead(sector.to.ray) && is_obtuse => {
                    if ahead(sector.from.ray) {
                        past
                    } else {
                        before
                    }
                }
                1.. => past && before,
                _ => past || before,
            }
        };
        if !in_band && cell.reach() as i64 >= theorem.central_radius {
            let mut sectors = theorem.sectors.iter().filter(holds);
            assert!(sectors.any(|sector| sector.words.concat().contains(letter)), "{name} at {cell:?}");
        }
    }
}

#[test]
fn far_windows_and_far_labels_agree() {
    for name in ["knight", "wazir ferz", "alfil knight"] {
        let mut proof = prove(&name.parse().unwrap(), 1 << 30).unwrap().source(&Budget::default());
        let far = BigInt::from(10).pow(100);
        for (x, y) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (2, 1)] {
            let origin = Point { x: &far * x - 5, y: &far * y - 4 };
            let shares = proof
                .shares(&Grid { origin: origin.clone(), level: 0, columns: 11, rows: 9 }, None, Measure::Shares)
                .unwrap();
            for (column, row) in (0..99).map(|index| (index % 11, index / 11)) {
                let label = origin.offset(Cell::new(column as i64, row as i64)).label(Board::Square).unwrap();
                let (before, after) = (proof.ranks(&label).unwrap(), proof.ranks(&(&label + 1)).unwrap());
                let by_rank = (0..before.len()).find(|&army| after[army] != before[army]);
                assert_eq!(proof.owner(label).unwrap(), by_rank, "{name}");
                assert_eq!(shares.leader(column, row), by_rank, "{name}");
            }
        }
    }
}

#[test]
fn two_knights_change_for_the_last_time_when_red_is_overtaken() {
    let (game, budget) = (Game::default(), Budget::default());
    let proof = prove(&game, 1 << 30).unwrap();
    assert!(proof.replayed_rings() < 1300);
    let stages = proof.theorem(&budget).unwrap().stages;
    let change = stages.last().unwrap().change.unwrap();
    let start = change.head_start.unwrap();
    assert_eq!((change.cell, start.ahead, start.behind, start.loss), (Cell::new(146, 4112), 1, 0, 2));
    let (mut proved, mut played) = (proof.source(&budget), replay(&game));
    for (cell, army) in [(change.cell, 0), (change.cell - Cell::new(0, 2), 1)] {
        assert_eq!(played.cell_at(cell).unwrap().piece.unwrap().army, army);
    }
    // Terms are found by another route in each kind of stage.
    for from in stages.iter().map(|stage| 2 * stage.first_ring.pow(2)).chain([100, 40_000_000]) {
        let nth = |board: &mut Source| board.nth(Holder::Army(1), &from.into()).unwrap();
        assert_eq!(nth(&mut proved), nth(&mut played));
    }
}
