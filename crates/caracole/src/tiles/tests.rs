//! A tree must hold the reference's cells however its recording was broken up, and survive any forgery.

use super::memory_store::MemoryStore;
use super::node::{Node, NodeId};
use super::recorder::Recorder;
use super::store::{Header, Store};
use super::tree::Tree;
use crate::board::{Board, Cell};
use crate::budget::Budget;
use crate::error::Result;
use crate::measure::{Grid, Measure};
use crate::place::reference_board;
use crate::rules::Game;
use crate::rules::random::{random_game, random_riders};
use crate::source::{Cutoff, MemoryBoard, Source};
use crate::stream::Span;
use rand::{Rng, SeedableRng, rngs::SmallRng};
use std::ops::Range;
use std::sync::Arc;

/// Records up to each stop, starting afresh from the store each time.
fn record(game: &Game, stops: &[u64]) -> (Tree, MemoryStore) {
    let store = MemoryStore::default();
    let tree_at = |header| Tree::new(game, header, store.clone(), &Budget::default()).unwrap();
    let mut tree = tree_at(Header::default());
    for &stop in stops {
        let mut recorder = Recorder::resume(&mut tree).unwrap();
        while recorder.cells() < stop {
            recorder.step(stop, &mut store.writer()).unwrap();
        }
        tree = tree_at(recorder.checkpoint(&mut store.writer()).unwrap());
    }
    (tree, store)
}

#[test]
fn counts_on_ring_after_ring_are_those_of_the_live_game() {
    let mut random = SmallRng::seed_from_u64(12);
    for board in [Board::Square, Board::Square, "quadrant".parse().unwrap(), "hex".parse().unwrap()] {
        let game = random_game(&mut random, board, 4, 3);
        let (mut stored, _) = record(&game, &[board.ring_start(600)]);
        let mut live = Source::live(&game, &Budget::default());
        for ring in (240..300).chain(490..600) {
            let labels = board.ring_start(ring)..board.ring_start(ring + 1);
            for label in [random.random_range(labels.clone()), labels.end - 1] {
                let expected: Vec<u64> = live.counts(label).unwrap().iter().map(|it| it.try_into().unwrap()).collect();
                // It would otherwise count on from the last label.
                stored.counted = None;
                assert_eq!(stored.counts(label).unwrap(), expected, "{} at {label}", game.arguments());
            }
        }
    }
}

fn check(random: &mut SmallRng, game: &Game, sizes: Range<u64>) {
    let (name, armies) = (game.arguments(), game.armies().len());
    let cells = random.random_range(sizes);
    let mut stops: Vec<u64> = (0..3).map(|_| random.random_range(0..=cells)).chain([cells]).collect();
    stops.sort();
    let ((mut resumed, resumed_store), (unbroken, store)) = (record(game, &stops), record(game, &[cells]));
    assert_eq!(resumed.header(), unbroken.header(), "{name} stopping at {stops:?}");
    assert_eq!(resumed_store.bytes(), store.bytes(), "{name} leaves nodes behind");
    assert!(resumed.verify().unwrap() > 0);

    let mut resumed = Source::over(resumed, None);
    let expected = reference_board(game, cells as usize + 50);
    let mut owners = vec![0; expected.len()];
    let keep = |span: &Span| {
        (0..armies).for_each(|army| span.pieces(army).for_each(|label| owners[label as usize] += army as u8 + 1));
        Ok(())
    };
    resumed.scan(0..cells + 50, keep).unwrap();
    assert!(owners == expected, "{name}");
    for label in (0..6).map(|_| random.random_range(0..=cells + 50)) {
        let count =
            |code| expected[..label as usize].iter().filter(|&&owner| usize::from(owner) == code).count().into();
        assert_eq!(resumed.counts(label).unwrap(), (1..=armies).map(count).collect::<Vec<_>>(), "{name}");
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
fn repeats_are_stored_cell_for_cell_on_every_board() {
    let mut random = SmallRng::seed_from_u64(3);
    for board in Board::all().filter(|board| board.has_long_legs()) {
        let game = if board == Board::Hex { "knight knight" } else { "wazir dabbaba" };
        check(&mut random, &game.parse::<Game>().unwrap().with_board(board).unwrap(), 8_000_000..9_000_000);
    }
}

#[test]
fn a_board_that_outgrows_its_share_of_memory_is_compressed_and_reads_the_same() {
    let (game, cells) = ("knight-antelope".parse().unwrap(), 100_000_000);
    let (mut board, (mut plain, store)) = (MemoryBoard::new(&game, &Budget::new(16 << 20)), record(&game, &[cells]));
    assert!(store.bytes() > 24 << 20);
    board.grow(cells).unwrap();
    for level in [0, 3, 5] {
        let grid = Grid { origin: Cell::new(-140, -140).into(), level, columns: 280, rows: 280 };
        assert!(
            board.source().shares(&grid, None, Measure::Shares).unwrap()
                == plain.shares(&grid, Measure::Shares).unwrap()
        );
    }
}

#[test]
fn shares_from_tiles_and_from_play_match_the_cells() {
    for (game, board) in [("knight zebra antelope", Board::Square), ("knight knight", Board::Hex)] {
        let game = game.parse::<Game>().unwrap().with_board(board).unwrap();
        let cells = board.cells_within(800).unwrap();
        let (mut tree, owners) = (record(&game, &[cells]).0, reference_board(&game, cells as usize));
        for level in 0..=7 {
            let (origin, columns, rows) = (Cell::new(-300 >> level, -200 >> level), 600 >> level, 500 >> level);
            let grid = Grid { origin: origin.into(), level, columns, rows };
            let played = Source::live(&game, &Budget::default()).shares(&grid, None, Measure::Shares).unwrap();
            let stored = tree.shares(&grid, Measure::Shares).unwrap();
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
    let (mut tree, _) = record(&Game::default(), &[1_000_000_000]);
    assert!(tree.verify().unwrap() < 1500, "there are 15,000 tiles in all");
}

/// Nodes and counts of any shape, as a file with its hashes made good could hold.
struct Forgery(Vec<u8>);

impl Store for Forgery {
    fn node(&mut self, id: NodeId) -> Result<Option<Arc<Node>>> {
        let (height, index) = ((id.0 >> 8) as u8, id.0 as u8);
        let bytes = self.0.iter().copied().cycle().skip(4 * usize::from(index) + 4 * usize::from(height));
        let child = |byte: u8| if byte == 0 { 0 } else { u128::from(height.wrapping_sub(1)) << 8 | u128::from(byte) };
        let mut encoded = vec![height];
        let children = bytes.clone().take(if height > 0 { 4 } else { 0 });
        encoded.extend(children.flat_map(|byte| child(byte).to_le_bytes()));
        encoded.extend(bytes.take([16384, 0].get(usize::from(height)).map_or(8192, |&len| len)));
        let node = Node::decode(&encoded, 2)?;
        assert!(node.encode() == encoded);
        Ok(Some(Arc::new(node)))
    }

    fn rings(&mut self, _: u64) -> Result<Vec<u64>> {
        let counts = self.0.iter().rev().cycle().zip(0..512u64);
        Ok(counts.map(|(&byte, index)| (index / 2).pow(2) * u64::from(byte) / 200).collect())
    }
}

#[test]
fn a_forged_board_fails_its_check_and_never_panics_a_reader() {
    let (mut random, mut caught, mut answers) = (SmallRng::seed_from_u64(4), 0, 0);
    for _ in 0..60 {
        // Each empty child spares a quarter of the tree, so enough of them let a reader reach a tile.
        let emptiness = random.random_range(0.0..0.9);
        let len = random.random_range(1..200);
        let bytes: Vec<u8> =
            (0..len).map(|_| if random.random_bool(emptiness) { 0 } else { random.random() }).collect();
        let header = Header { cells: random.random_range(1..1 << 16), root: NodeId(24 << 8 | 1) };
        let forged = || Tree::new(&Game::default(), header, Forgery(bytes.clone()), &Budget::default()).unwrap();
        caught += usize::from(forged().verify().is_err());
        let mut source = Source::over(forged(), None).with_limit(1 << 20);
        for level in [0, 3, 4, 9] {
            let grid = Grid { origin: Cell::new(-4, -4).into(), level, columns: 8, rows: 8 };
            answers += usize::from(source.patch(&grid, Cutoff::default(), Measure::Shares).is_ok());
        }
        answers += usize::from(source.cell(header.cells / 2).is_ok());
        answers += usize::from(source.one_move(1 + header.cells / 9).is_ok());
        answers += usize::from(source.counts(header.cells + 500).is_ok());
    }
    // A few are all zeros, which is a sound board with no pieces.
    assert!(caught > 50 && answers > 20, "{caught} were caught, and {answers} readings went all the way");
}
