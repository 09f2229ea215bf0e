//! One suite for every kind of `Source`. To add a kind, say here how it is made.

mod leaps;
mod oracle;
mod suite;

use caracole::proof::Proof;
use caracole::source::{MemoryBoard, Source};
use caracole::{Board, Budget, Game};
use oracle::Oracle;
use std::sync::LazyLock;

/// Runs the suite on the source that `open` hands over, for each game.
fn conforms(oracles: &[Oracle], open: impl Fn(&Game, u64, &Budget, &mut dyn FnMut(&mut Source))) {
    for oracle @ Oracle { game, cells, .. } in oracles {
        // It shows if the test fails.
        println!("{} to {cells} cells", game.arguments());
        let budget = Budget::default();
        let mut runs = 0;
        open(game, *cells, &budget, &mut |source| {
            assert_eq!(source.game(), game);
            suite::run(source, oracle, &budget);
            runs += 1;
        });
        assert_eq!((runs, budget.spare_memory()), (1, budget.memory()), "all its memory is given back");
    }
}

fn game(pieces: &str, attacks: &str, board: Board) -> Game {
    pieces.parse::<Game>().unwrap().with_attacks(attacks).unwrap().with_board(board).unwrap()
}

/// Each with the cells to ask about. The first has tiles that lie wholly inside it.
fn provable_games() -> Vec<(Game, u64)> {
    vec![
        (game("ferz knight", "others", Board::Square), 300_000),
        (game("knight", "all", Board::Square), 9_999),
        (game("wazir wazir ferz", "none", Board::Square), 5_000),
        (game("@1,0+@0,1 ferz", "others", Board::Square), 4_225),
    ]
}

fn all_games() -> Vec<(Game, u64)> {
    let mut games = provable_games();
    games.push((game("king knight", "10,00", Board::Square), 6_000));
    games.push((game(&["knight zebra king"; 3].join(" "), "next", Board::Square), 6_000));
    for board in Board::all() {
        games.push((game("knight king+@3,0 knight", "others", board), 5_003));
        games.push((game("queen knight", "others", board), 3_001));
    }
    games
}

fn variants() -> [Game; 7] {
    let game = |pieces: &str, options: &[(&str, &str)]| {
        pieces.parse::<Game>().unwrap().with_options(options.to_vec()).unwrap()
    };
    [
        game("knight/zebra/ferz king", &[("turns", "1,2,2")]),
        game("knight knight/camel", &[("board", "snake:21")]),
        game("knight zebra", &[("board", "rows:150"), ("turns", "2,1,1")]),
        game("knight knight", &[("opening", "900,3,40")]),
        game("knight zebra/wazir", &[("spirals", "west,north-cw")]),
        game("knight knight", &[("board", "inward:100")]),
        game("knight king knight", &[("board", "hex"), ("within", "60")]),
    ]
}

static ORACLES: LazyLock<Vec<Oracle>> = LazyLock::new(|| {
    let plain = all_games().into_iter().map(|(game, cells)| Oracle::new(&game, cells));
    plain.chain(variants().map(|game| Oracle::of_variant(&game, 3_001))).collect()
});

#[test]
fn a_live_game() {
    conforms(&ORACLES, |game, _, budget, run| run(&mut Source::live(game, budget)));
}

#[test]
#[cfg(feature = "picture")]
#[ignore = "slow"]
fn a_live_game_that_kept_its_cells_for_a_picture() {
    conforms(&ORACLES[..3], |game, cells, budget, run| {
        let mut source = Source::live(game, budget);
        // With little to spare, it stores tiles instead of counting into pixels.
        let most = budget.reserve("other work", budget.memory() - (2 << 20)).unwrap();
        let mut picture = caracole::Picture::of(&mut source).radius(game.board().ring(cells.max(1_000_000)));
        picture.write(caracole::picture::PictureFormat::Png, &mut std::io::sink()).unwrap();
        drop(most);
        run(&mut source)
    });
}

#[test]
fn a_board_in_memory() {
    conforms(&ORACLES, |game, cells, budget, run| {
        let mut board = MemoryBoard::new(game, budget);
        [1, cells / 3, cells].into_iter().for_each(|cells| board.grow(cells).unwrap());
        run(board.source())
    });
}

#[test]
fn a_proof() {
    conforms(&ORACLES[..provable_games().len()], |game, _, budget, run| {
        let found = Proof::find(game, budget).unwrap().expect("it settles");
        let proof = Proof::from_json(found.to_json().as_bytes(), budget).unwrap();
        run(&mut proof.source(budget))
    });
}

#[cfg(feature = "saved")]
mod saved {
    use super::*;
    use caracole::board::Point;
    use caracole::measure::{Grid, Measure};
    use caracole::saved::SavedBoard;
    use caracole::source::Cutoff;

    /// Saves a board at each size in turn, and hands over the last.
    fn with_saved(game: &Game, sizes: &[u64], budget: &Budget, then: impl FnOnce(SavedBoard)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.caracole");
        sizes.iter().for_each(|&cells| drop(SavedBoard::save(&path, game, cells, budget).unwrap()));
        then(SavedBoard::open(path).unwrap());
    }

    #[test]
    fn a_saved_board() {
        conforms(&ORACLES, |game, cells, budget, run| {
            with_saved(game, &[cells], budget, |board| run(&mut Source::saved(&board, budget).unwrap()))
        });
    }

    #[test]
    fn a_saved_board_that_ends_too_soon() {
        conforms(&ORACLES, |game, cells, budget, run| {
            with_saved(game, &[cells / 9], budget, |board| run(&mut Source::saved(&board, budget).unwrap()))
        });
    }

    /// With plenty of memory it makes a tally or an excerpt, and with little it stores more tiles.
    #[test]
    #[cfg(feature = "picture")]
    fn blocks_across_the_end_of_a_saved_board_are_those_of_the_live_game() {
        let games = [game("knight zebra", "others", Board::Square), game("knight king", "others", Board::Hex)];
        for (game, spare) in games.iter().flat_map(|game| [(game, 1 << 30), (game, 3 << 20)]) {
            let budget = Budget::default();
            with_saved(game, &[400_123], &budget, |board| {
                for (level, measure) in
                    [0, 2, 5].into_iter().flat_map(|it| [(it, Measure::Shares), (it, Measure::Grain)])
                {
                    let side = 1100 >> level;
                    let grid =
                        Grid { origin: Point::new(-550 >> level, -550 >> level), level, columns: side, rows: side };
                    let mut source = Source::saved(&board, &budget).unwrap();
                    if level == 0 {
                        let _rest = budget.reserve("other work", budget.spare_memory() - spare).unwrap();
                        let mut picture = caracole::Picture::of(&mut source).radius(550);
                        picture.write(caracole::picture::PictureFormat::Png, &mut std::io::sink()).unwrap();
                    }
                    let found = source.patch(&grid, Cutoff::default(), measure).unwrap();
                    let live = Source::live(game, &budget).patch(&grid, Cutoff::default(), measure).unwrap();
                    for (column, row) in (0..side * side).map(|index| (index % side, index / side)) {
                        let differences =
                            [0, 1].map(|army| found.share(army, column, row).abs_diff(live.share(army, column, row)));
                        assert!(
                            differences.iter().all(|&it| it <= if level == 0 { 0 } else { 2 }),
                            "{level} {column},{row}"
                        );
                        assert_eq!(found.grain(column, row), live.grain(column, row), "{level} {column},{row}");
                    }
                }
            });
        }
    }

    #[test]
    fn a_saved_board_that_is_extended_twice_while_it_is_open() {
        conforms(&ORACLES, |game, cells, budget, run| {
            let folder = tempfile::tempdir().unwrap();
            let save = |cells| SavedBoard::save(folder.path().join("board.caracole"), game, cells, budget).unwrap();
            save(cells / 2);
            let mut source = Source::saved(&save(cells), budget).unwrap();
            assert_eq!([save(2 * cells).cells(), save(3 * cells).cells()], [2 * cells, 3 * cells]);
            run(&mut source)
        });
    }

    #[test]
    fn a_saved_board_that_grows_in_memory() {
        conforms(&ORACLES, |game, cells, budget, run| {
            with_saved(game, &[cells / 5, cells / 2], budget, |saved| {
                let mut board = MemoryBoard::saved(&saved, budget).unwrap();
                board.grow(cells).unwrap();
                run(board.source())
            })
        });
    }
}
