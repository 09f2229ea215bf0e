//! Colourings, against their definition and against the placement game.

use super::colourer::Colourer;
use super::{Colouring, ColouringView};
use crate::board::{Board, Cell};
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::rules::Moves;
use crate::rules::random::{random_board, random_piece};
use crate::sequence::batches::collected;
use crate::sequence::{Ending, Selection, View};
use crate::source::Source;
use num_bigint::BigInt;
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

/// The definition, which compares each cell with every earlier one.
fn reference(board: Board, moves: &Moves, count: u64) -> Vec<u32> {
    let cells: Vec<Cell> = (0..count).map(|label| board.cell(label)).collect();
    let mut values = Vec::new();
    for &cell in &cells {
        let attackers = cells.iter().zip(&values).filter(|(earlier, _)| moves.attacks(cell - **earlier));
        let taken: Vec<u32> = attackers.map(|(_, &value)| value).collect();
        values.push((0..).find(|value| !taken.contains(value)).unwrap());
    }
    values
}

/// Up to a few steps, of which some come with their opposites.
fn random_steps(random: &mut SmallRng) -> Vec<Cell> {
    let mut steps = Vec::new();
    for _ in 0..random.random_range(0..5) {
        let reach = random.random_range(1..=3);
        let step = Cell::new(random.random_range(-reach..=reach), random.random_range(-reach..=reach));
        steps.push(step);
        if random.random_bool(0.5) {
            steps.push(-step);
        }
    }
    steps.retain(|&step| step != Cell::default());
    steps.sort_unstable();
    steps.dedup();
    steps
}

fn random_colouring(random: &mut SmallRng) -> Colouring {
    let (board, within) = random_board(random);
    let riders = ["rook", "queen", "nightrider", "dabbabarider", "bishop+@2,0", "alfilrider+knight"];
    let piece = match random.random_bool(0.4) {
        true => riders.choose(random).unwrap().to_string(),
        false => random_piece(random, board, 3),
    };
    let first = random.random_range(0..=1).to_string();
    Colouring::new(&piece, &[("board", board.to_string()), ("within", within), ("first", first)]).unwrap()
}

fn terms(colouring: &Colouring, view: ColouringView, selection: &Selection) -> Result<(Vec<u64>, Ending)> {
    let mut found = Vec::new();
    let ending = colouring.each_batch(view, selection, &Budget::default(), &mut |terms| {
        found.extend(terms.iter().map(|term| term.to_i64().unwrap() as u64));
        Ok(())
    })?;
    Ok((found, ending))
}

#[test]
fn any_moves_on_any_board_give_the_values_of_the_definition() {
    let mut random = SmallRng::seed_from_u64(1);
    let budget = Budget::default();
    let with_widths = ["rows:1", "rows:2", "rows:90", "snake:3", "inward:17"].map(|name| name.parse().unwrap());
    let mut highest = 0;
    for board in Board::all().chain(with_widths) {
        for _ in 0..25 {
            let moves = Moves { leaps: random_steps(&mut random), rides: random_steps(&mut random) };
            let count = board.cells().unwrap_or(400);
            let expected = reference(board, &moves, count);
            let mut colourer = Colourer::new(board, &moves, &budget);
            colourer.values(0..random.random_range(0..count), count).unwrap();
            assert_eq!(colourer.values(0..count, count).unwrap(), expected, "{moves:?} on {board}");
            highest = expected.into_iter().fold(highest, u32::max);
        }
    }
    assert!(highest > 3 * 64, "some sets of values span several words");
}

#[test]
fn the_least_value_is_on_the_cells_of_one_army() {
    let mut random = SmallRng::seed_from_u64(2);
    let budget = Budget::default();
    let mut compared = 0;
    while compared < 150 {
        let colouring = random_colouring(&mut random);
        // A game refuses riders that could close all of a strip.
        let Ok(game) = &colouring.game() else { continue };
        let selection = Selection { effort: 5000, ..Selection::first(30) };
        let mut coloured: Vec<BigInt> = Vec::new();
        let ending = colouring.each_batch(ColouringView::CellsOf(0), &selection, &budget, &mut |terms| {
            coloured.extend(terms.iter().map(|term| term.to_bigint()));
            Ok(())
        });
        // A rider's pieces may be too sparse for so many to be within the effort.
        let count = if ending.is_ok() { selection.count } else { coloured.len() as u64 };
        let placed = View::Army(0).terms(&mut Source::live(game, &budget), count).unwrap();
        assert!(!coloured.is_empty());
        compared += 1;
        assert_eq!(coloured, placed, "{}", game.arguments());
    }
}

#[test]
fn each_view_starts_anywhere_and_ends_with_the_board() {
    let mut random = SmallRng::seed_from_u64(3);
    let mut bounded = 0;
    while bounded < 40 {
        let colouring = random_colouring(&mut random);
        let board = colouring.board;
        let Some(cells) = board.cells() else { continue };
        bounded += 1;
        let first = colouring.first;
        let values = reference(board, &colouring.moves, cells);
        let shown = |label: u64| u64::from(values[label as usize]) + first;
        let step = *[Cell::new(1, 0), Cell::new(0, -1), Cell::new(2, 1)].choose(&mut random).unwrap();
        let ones = (0..cells).filter(|&label| values[label as usize] == 1);
        let views: [(_, _, Vec<u64>); 3] = [
            (ColouringView::Values, None, (0..cells).map(shown).collect()),
            (ColouringView::Values, Some(step), (0..).map_while(|n| board.label(step * n)).map(shown).collect()),
            (ColouringView::CellsOf(1), None, ones.map(|label| label + first).collect()),
        ];
        for (view, along, all) in views {
            let skip = random.random_range(0..=all.len() + 1);
            let count = random.random_range(1..=all.len() + 2);
            let selection = Selection { skip: skip.into(), along, ..Selection::first(count as u64) };
            let (found, ending) = terms(&colouring, view, &selection).unwrap();
            assert!(found.iter().eq(all.iter().skip(skip).take(count)), "{view:?} of {colouring:?}");
            assert_eq!(ending == Ending::Over, found.len() < count);
        }
    }
}

#[test]
fn a_spoke_that_is_too_far_does_not_seem_to_end() {
    for board in ["square", "hex", "quadrant"] {
        let knight = Colouring::new("knight", &[("board", board)]).unwrap();
        for digits in [6, 12, 30] {
            let skip = BigInt::from(10).pow(digits);
            let selection = Selection { skip, along: Some(Cell::new(1, 0)), ..Selection::first(1) };
            assert!(terms(&knight, ColouringView::Values, &selection).unwrap_err().is_out_of_reach(), "{board}");
        }
    }
}

#[test]
fn it_keeps_to_its_budget() {
    let list = |piece: &str, board: &str, skip: u64, budget: &Budget| {
        let colouring = Colouring::new(piece, &[("board", board)]).unwrap();
        let selection = Selection { skip: skip.into(), ..Selection::first(1) };
        collected(1, budget, |emit| colouring.each_batch(ColouringView::Values, &selection, budget, emit))
    };
    let small = Budget::new(1 << 20);
    assert!(list("knight", "rows:1", 100_000, &small).is_ok());
    assert!(list("knight", "rows:1", 1_000_000, &small).unwrap_err().is_out_of_memory());
    assert!(list("rook", "rows:1", 100_000, &small).unwrap_err().is_out_of_memory());
    assert_eq!(small.spare_memory(), small.memory());

    let shared = Budget::default();
    let cancelling = shared.clone().on_progress(move |_| shared.cancel());
    assert_eq!(*list("queen", "square", 10_000_000, &cancelling).unwrap_err().kind(), ErrorKind::Cancelled);
}
