//! The placement game, played one piece at a time. Every fast path is tested against this.

use super::plain::reference_moves;
use crate::board::Cell;
use crate::rules::{Game, Moves, Rotation, Seat};
use std::collections::HashMap;

/// The owner of each of the first `cells` cells: 0 for empty, k for the k-th army. It takes five bytes a cell. A variant
/// is played by [`reference_moves`], which takes far more.
///
/// ```
/// assert_eq!(caracole::place::reference_board(&caracole::Game::default(), 9), [1, 2, 1, 2, 2, 1, 2, 0, 0]);
/// ```
pub fn reference_board(game: &Game, cells: usize) -> Vec<u8> {
    let mut owners = vec![0; cells];
    let is_plain = game.rules().turns.is_rotation() && !game.rules().has_sequences();
    let Some(Rotation { board, seats: armies }) = Rotation::of(game.rules()).filter(|_| is_plain) else {
        let moves = reference_moves(game, cells as u64).into_iter().filter(|&(_, label)| label < cells as u64);
        moves.for_each(|(army, label)| owners[label as usize] = army as u8 + 1);
        return owners;
    };
    let rides: Vec<Cell> = armies.iter().flat_map(|army| army.moves.rides.clone()).collect();
    let mut cursors = vec![0; armies.len()];
    // The set of armies that each label is closed to, and each rider's line.
    let mut closed: Vec<u32> = Vec::new();
    let mut lines: HashMap<(Cell, i64), u32> = HashMap::new();
    for turn in (0..armies.len()).cycle() {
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
        let Seat { army: _, moves: Moves { leaps, rides }, victims } = &armies[turn];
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
