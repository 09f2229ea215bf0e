use super::*;
use crate::game::arguments;
use crate::place::tests::{random_game, random_riders};
use crate::source::{Grid, Replay, Source};
use crate::{Board, Cell, Game, reference_board};
use rand::{Rng, SeedableRng, rngs::SmallRng};
use std::ops::Range;

/// Records up to each stop, starting afresh from the store each time.
fn record(game: &Game, stops: &[u64]) -> (Tiled, MemoryStore) {
    let store = MemoryStore::default();
    let mut tiled = Tiled::new(game, Header::default(), Box::new(store.clone())).unwrap();
    for &stop in stops {
        let mut recorder = Recorder::resume(&mut tiled).unwrap();
        let mut write = |change| {
            match change {
                Change::Commit(header) => tiled = Tiled::new(game, header, Box::new(store.clone()))?,
                change => store.apply(change),
            }
            Ok(())
        };
        while recorder.cells() < stop {
            recorder.step(stop, &mut |_| {}, &mut write).unwrap();
        }
        recorder.checkpoint(&mut write).unwrap();
    }
    (tiled, store)
}

fn check(random: &mut SmallRng, game: &Game, sizes: Range<u64>) {
    let (name, armies) = (arguments(game), game.armies().len());
    let cells = random.random_range(sizes);
    let mut stops: Vec<u64> = (0..3).map(|_| random.random_range(0..=cells)).chain([cells]).collect();
    stops.sort();
    let ((mut resumed, resumed_store), (unbroken, store)) = (record(game, &stops), record(game, &[cells]));
    assert_eq!(resumed.header(), unbroken.header(), "{name} stopping at {stops:?}");
    assert_eq!(resumed_store.bytes(), store.bytes(), "{name} leaves nodes behind");
    assert!(resumed.verify(&mut |_| Ok(())).unwrap() > 0);

    let expected = reference_board(game, cells as usize + 50);
    let mut owners = vec![0; expected.len()];
    let mut keep = |span: &crate::Span, _| {
        (0..armies).for_each(|army| span.pieces(army).for_each(|label| owners[label as usize] += army as u8 + 1))
    };
    resumed.scan(&0.into(), cells + 50, &mut keep).unwrap();
    assert!(owners == expected, "{name}");
    for label in (0..6).map(|_| random.random_range(0..=cells + 50)) {
        let count =
            |code| expected[..label as usize].iter().filter(|&&owner| usize::from(owner) == code).count().into();
        assert_eq!(resumed.ranks(&label.into()).unwrap(), (1..=armies).map(count).collect::<Vec<_>>(), "{name}");
    }
}

#[test]
fn a_resumed_board_equals_an_unbroken_one_and_the_reference() {
    let mut random = SmallRng::seed_from_u64(1);
    for board in Board::all().chain([Board::Square; 3]) {
        for (armies, reach, cells) in [(3, 3, 900_000), (5, 2, 300_000), (20, 4, 20_000), (3, 40, 200_000), (4, 3, 40)]
        {
            let game = random_game(&mut random, board, armies, reach);
            check(&mut random, &game, 1..cells);
        }
        let game = random_riders(&mut random, board);
        check(&mut random, &game, 1..400);
    }
}

#[test]
fn solid_territories_are_stored_cell_for_cell() {
    let mut random = SmallRng::seed_from_u64(2);
    for game in ["knight", "wazir knight", "knight knight knight", "wazir wazir knight knight"] {
        check(&mut random, &game.parse().unwrap(), 2_000_000..3_000_000);
    }
}

#[test]
fn shares_from_tiles_and_from_play_match_the_cells() {
    for (game, board) in [("knight zebra antelope", Board::Square), ("knight knight", Board::Hex)] {
        let game = game.parse::<Game>().unwrap().with_board(board).unwrap();
        let cells = board.cells_within(800).unwrap();
        let (mut tiled, owners) = (record(&game, &[cells]).0, reference_board(&game, cells as usize));
        for level in 0..=7 {
            let (origin, columns, rows) = (Cell::new(-300 >> level, -200 >> level), 600 >> level, 500 >> level);
            let grid = Grid { origin: origin.into(), level, columns, rows };
            let played = Replay::new(&game, cells, Box::new(|_, _| Ok(()))).shares(&grid).unwrap();
            let stored = tiled.shares(&grid).unwrap();
            for (index, (&played, &stored)) in played.values.iter().zip(&stored.values).enumerate() {
                let low =
                    (origin + Cell::new((index % columns) as i64, (index / columns % rows) as i64)) * (1 << level);
                let block = (0..1 << (2 * level)).map(|at| low + Cell::new(at % (1 << level), at >> level));
                let is_ours = |&cell: &Cell| {
                    usize::from(owners[board.label(cell).unwrap() as usize]) == index / columns / rows + 1
                };
                let exact = 255.0 * block.filter(is_ours).count() as f64 / f64::from(1 << (2 * level));
                assert!(
                    (f64::from(played) - exact).abs() < 1.0 && (f64::from(stored) - exact).abs() < 2.0,
                    "level {level}"
                );
                assert_eq!((played == 0, stored == 0), (exact == 0.0, exact == 0.0));
            }
        }
    }
}

#[test]
fn a_settled_board_stores_few_tiles() {
    let (mut tiled, _) = record(&Game::default(), &[1_000_000_000]);
    assert!(tiled.verify(&mut |_| Ok(())).unwrap() < 1500, "there are 15,000 tiles in all");
}
