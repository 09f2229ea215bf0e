//! A game that leaps, far beyond the reference engine: against the engine's own spans, and against its proof.

use caracole::board::{Cell, Point, Window};
use caracole::error::ErrorKind;
use caracole::measure::{Grid, Measure};
use caracole::proof::Proof;
use caracole::sequence::{Selection, View};
use caracole::source::{Cutoff, Source};
use caracole::{BigInt, Budget, Game};

fn live(name: &str) -> Source {
    Source::live(&name.parse().unwrap(), &Budget::default())
}

fn power(exponent: u32) -> BigInt {
    BigInt::from(10).pow(exponent)
}

#[test]
fn a_settled_game_agrees_with_its_proof_at_any_distance() {
    for name in ["knight knight", "wazir dabbaba", "ferz zebra", "alfil wazir", "knight"] {
        let budget = Budget::default();
        let game: Game = name.parse().unwrap();
        let mut proved = Proof::find(&game, &budget).unwrap().unwrap().source(&budget);
        let mut leaping = live(name);
        for exponent in [200, 9, 13, 19, 20, 39] {
            let label: BigInt = power(exponent) + 12_345;
            assert_eq!(
                leaping.counts(label.clone()).unwrap(),
                proved.counts(label).unwrap(),
                "{name} at 10^{exponent}"
            );
            let reach = power(exponent / 2);
            for (x, y) in [(1, 0), (1, 1), (-1, 1), (0, -1)] {
                let middle = Point { x: &reach * x, y: &reach * y };
                let window = Window::between(middle.offset(Cell::new(-9, -7)), middle.offset(Cell::new(8, 11)));
                let [one, other] = [&mut leaping, &mut proved].map(|it| it.array(&window, Cutoff::default()).unwrap());
                assert_eq!(one.values(), other.values(), "{name} at {middle:?}");
                assert_eq!(leaping.cell_at(middle.clone()).unwrap(), proved.cell_at(middle).unwrap(), "{name}");
            }
        }
    }
}

/// The greatest difference between two sources' shares of a grid.
fn worst_difference(one: &mut Source, other: &mut Source, grid: &Grid) -> u8 {
    let armies = one.game().armies().len();
    let [one, other] = [one, other].map(|it| it.patch(grid, Cutoff::default(), Measure::Shares).unwrap());
    let blocks = (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |column| (column, row)));
    let shares = blocks.flat_map(|(column, row)| (0..armies).map(move |army| (army, column, row)));
    shares.map(|(army, x, y)| one.share(army, x, y).abs_diff(other.share(army, x, y))).max().unwrap()
}

#[test]
fn shares_from_leaps_are_those_of_counting_every_cell() {
    for name in ["three-knights", "zebra alfil", "double-turn", "knight knight"] {
        let (mut leaping, mut playing) = (live(name), live(name));
        leaping.draw_by_leaps();
        // The whole board, and then closer and closer to a border.
        for (level, x, y) in [(12, 0, 0), (10, 0, 0), (7, 20_000, -5600), (4, 9000, -2540), (0, 9000, -2540)] {
            let side = 16 << (12 - level).min(2);
            let origin = Cell::new((x >> level) - side / 2, (y >> level) - side / 2);
            let grid = Grid { origin: origin.into(), level, columns: side as usize, rows: side as usize };
            let most = if level == 0 { 0 } else { 2 };
            let worst = worst_difference(&mut leaping, &mut playing, &grid);
            assert!(worst <= most, "{name} at level {level}: {worst}");
        }
    }
}

#[test]
fn the_blocks_of_a_vast_picture_add_up_to_its_counts() {
    let (level, side) = (21, 64);
    let mut source = live("three-knights");
    let grid = Grid { origin: Point::new(-32, -32), level, columns: side, rows: side };
    let patch = source.patch(&grid, Cutoff::default(), Measure::Shares).unwrap();
    let cells = 1u64 << (2 * (level + side.ilog2()));
    for (army, count) in source.counts(cells).unwrap().into_iter().enumerate() {
        let sum: f64 = (0..side * side).map(|block| f64::from(patch.share(army, block % side, block / side))).sum();
        let counted = u64::try_from(count).unwrap() as f64 / cells as f64;
        assert!((sum / (side * side) as f64 - 255.0 * counted).abs() < 0.2, "army {army}: {sum}");
    }
}

#[test]
fn far_terms_are_the_cells_that_the_counts_say() {
    for (name, exponent) in [("three-knights", 14), ("knight knight", 50)] {
        let mut source = live(name);
        let (first, mut terms) = (power(exponent), Vec::new());
        let mut selection = Selection::first(40);
        selection.skip = first.clone();
        let keep = |term| {
            terms.push(term);
            Ok(())
        };
        View::Army(1).each_term(&mut source, &selection, keep).unwrap();
        assert_eq!(terms.len(), 40);
        for (index, label) in terms.into_iter().enumerate() {
            assert_eq!(source.counts(label.clone()).unwrap()[1], &first + index, "{name}");
            assert_eq!(source.counts(label + 1).unwrap()[1], &first + index + 1, "{name}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_game_of_noise_says_how_far_it_can_go() {
    let refusal = live("cycle-knight-zebra-antelope").counts(power(20)).unwrap_err();
    assert_eq!(*refusal.kind(), ErrorKind::Input);
    assert!(refusal.to_string().ends_with("it can go to 10^16 cells"), "{refusal}");
}
