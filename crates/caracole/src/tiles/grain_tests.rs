//! The changes that tiles give, against a count of each pair of cells.

use crate::board::{Board, Cell};
use crate::budget::Budget;
use crate::measure::{Grid, Measure, PAIRS, Shares};
use crate::place::reference_board;
use crate::rules::Game;
use crate::rules::random::{random_game, random_riders};
use crate::source::{Cutoff, MemoryBoard, Source};
use rand::{Rng, SeedableRng, rngs::SmallRng};

const CELLS: u64 = 400_000;

/// The exact share, from 0 to 255, of each block's cells that change in each direction.
fn plain_changes(game: &Game, owners: &[u8], grid: &Grid) -> Vec<f64> {
    let owner =
        |cell: Cell| game.board().label(cell).and_then(|label| owners.get(label as usize).copied()).unwrap_or(0);
    let (origin, side) = (grid.origin.to_cell().unwrap(), 1 << grid.level);
    let mut shares = Vec::new();
    for [one, other] in PAIRS {
        for block in (0..(grid.columns * grid.rows) as i64)
            .map(|it| Cell::new(it % grid.columns as i64, it / grid.columns as i64))
        {
            let cells = (0..side * side).map(|it| (origin + block) * side + Cell::new(it % side, it / side));
            let changes = cells.filter(|&cell| owner(cell + one) != owner(cell + other)).count();
            shares.push(255.0 * changes as f64 / (side * side) as f64);
        }
    }
    shares
}

fn changes_in<'a>(measured: &'a Shares, game: &Game) -> &'a [u8] {
    &measured.values[game.armies().len() * measured.columns * measured.rows..]
}

#[test]
fn stored_changes_match_the_cells() {
    let mut random = SmallRng::seed_from_u64(7);
    for board in Board::all() {
        for game in [random_game(&mut random, board, 5, 3), random_riders(&mut random, board)] {
            let cells = if game.has_riders() { CELLS / 40 } else { CELLS };
            let (owners, mut stored) =
                (reference_board(&game, cells as usize), MemoryBoard::new(&game, &Budget::default()));
            stored.grow(cells).unwrap();
            for level in 0..=6 {
                // It crosses the edges of tiles, and that of the board.
                let corner = Cell::new(random.random_range(-90..-1), random.random_range(-40..-1));
                let origin = Cell::new(corner.x >> level, corner.y >> level).into();
                let grid = Grid { origin, level, columns: 448 >> level, rows: 128 >> level };
                let measured = stored.source().shares(&grid, Some(&cells.into()), Measure::Grain).unwrap();
                assert!(
                    measured.values.starts_with(
                        &stored.source().shares(&grid, Some(&cells.into()), Measure::Shares).unwrap().values
                    )
                );
                // From level 4, the last row and column of a tile are stood in for.
                let rounding = if level < 4 { 0.5 } else { 2.0 * 255.0 / f64::from(1 << level) + 2.0 };
                let errors = changes_in(&measured, &game).iter().zip(plain_changes(&game, &owners, &grid));
                let worst = errors.map(|(&found, exact)| (f64::from(found) - exact).abs()).fold(0.0, f64::max);
                assert!(worst <= rounding, "{} at level {level}: {worst}", game.arguments());
            }
        }
    }
}

#[test]
fn a_live_game_has_the_grain_of_a_stored_board() {
    let mut random = SmallRng::seed_from_u64(8);
    for board in Board::all() {
        let game = random_game(&mut random, board, 4, 3);
        let (mut stored, mut live) =
            (MemoryBoard::new(&game, &Budget::default()), Source::live(&game, &Budget::default()));
        stored.grow(12_000_000).unwrap();
        for level in [6, 0, 4, 2, 5, 3, 1] {
            let origin = Cell::new(random.random_range(-200..200) >> level, random.random_range(-200..200) >> level);
            let grid = Grid { origin: origin.into(), level, columns: 320 >> level, rows: 192 >> level };
            let [one, other] =
                [&mut live, stored.source()].map(|it| it.patch(&grid, Cutoff::default(), Measure::Grain).unwrap());
            // A live game plays only as far as its window, and a stand-in may lie beyond that.
            let rounding = if level < 4 { 0 } else { 255 >> level };
            let (one, other) = (one.changes.unwrap().values, other.changes.unwrap().values);
            let worst = one.iter().zip(other).map(|(one, other)| one.abs_diff(other)).max();
            assert!(worst <= Some(rounding), "{} at level {level}: {worst:?}", game.arguments());
        }
    }
}

#[test]
fn a_live_board_that_ends_has_nothing_far_beyond_its_end() {
    let grid = Grid { origin: Cell::new(1 << 40, 0).into(), level: 2, columns: 3, rows: 3 };
    let patch = Source::live(&Game::default(), &Budget::default())
        .patch(&grid, Cutoff::first(&100.into()), Measure::Grain)
        .unwrap();
    assert_eq!((patch.is_shown(1, 1), patch.grain(1, 1)), (false, Some([0; 4])));
}
