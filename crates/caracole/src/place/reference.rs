//! The placement game, played one piece at a time. Every fast path is tested against this.

use crate::board::Cell;
use crate::rules::{ArmyRules, Game, Moves, Rules};
use std::collections::HashMap;

/// The owner of each of the first `cells` cells: 0 for empty, k for the k-th army. It takes five bytes a cell.
///
/// ```
/// assert_eq!(caracole::reference_board(&caracole::Game::default(), 9), [1, 2, 1, 2, 2, 1, 2, 0, 0]);
/// ```
pub fn reference_board(game: &Game, cells: usize) -> Vec<u8> {
    let Rules { board, armies, turns } = game.rules();
    let rides: Vec<Cell> = armies.iter().flat_map(|army| army.moves.rides.clone()).collect();
    let mut owners = vec![0; cells];
    let mut cursors = vec![0; armies.len()];
    // The set of armies that each label is closed to, and each rider's line.
    let mut closed: Vec<u32> = Vec::new();
    let mut lines: HashMap<(Cell, i64), u32> = HashMap::new();
    for turn in turns.movers_after(&0u64) {
        let is_open = |&label: &usize| {
            let by_lines = rides.iter().filter_map(|&ride| lines.get(&(ride, board.cell(label as u64).across(ride))));
            closed.get(label).into_iter().chain(by_lines).all(|set| set >> turn & 1 == 0)
        };
        let label = (cursors[turn]..usize::MAX).find(is_open).expect("some cell is open");
        cursors[turn] = label;
        if label < cells {
            owners[label] = turn as u8 + 1;
        } else if cursors.iter().all(|&cursor| cursor >= cells) {
            break;
        }
        let ArmyRules { moves: Moves { leaps, rides }, victims } = &armies[turn];
        let cell = board.cell(label as u64);
        let attacked = leaps.iter().filter_map(|&leap| board.label(cell + leap));
        for (target, victims) in attacked.map(|target| (target as usize, *victims)).chain([(label, u32::MAX)]) {
            if target >= closed.len() {
                closed.resize(target + 1, 0);
            }
            closed[target] |= victims;
        }
        for &ride in rides {
            *lines.entry((ride, cell.across(ride))).or_default() |= victims;
        }
    }
    owners
}
