//! Any placement game, played just as its rules are worded. It is slow, and every engine is tested against it.

use crate::board::Cell;
use crate::rules::{ArmyRules, Game, Moves, Rules};
use std::collections::{HashMap, HashSet};

struct PlainGame<'a> {
    rules: &'a Rules,
    /// The army and the moves of the piece on each cell.
    pieces: HashMap<Cell, (usize, &'a Moves)>,
    /// Each cell that a leap keeps an army out of.
    leapt_at: HashSet<(Cell, usize)>,
    riders: Vec<Cell>,
}

impl PlainGame<'_> {
    fn rides_to(&self, rider: Cell, target: Cell) -> bool {
        let offset = target - rider;
        self.pieces[&rider].1.rides.iter().any(|&ride| {
            let is_blocked = |times| (1..times).any(|step| self.pieces.contains_key(&(rider + ride * step)));
            offset.rides_of(ride).is_some_and(|times| !(self.rules.blocking && is_blocked(times)))
        })
    }

    fn is_open(&self, army: usize, cell: Cell) -> bool {
        let keeps_out =
            |&rider: &Cell| self.rules.armies[self.pieces[&rider].0].keeps_out(army) && self.rides_to(rider, cell);
        let is_left_out = self.rules.board.label(cell).is_some_and(|label| self.rules.left_out.holds(label));
        let is_free = !is_left_out && !self.pieces.contains_key(&cell);
        is_free && !self.leapt_at.contains(&(cell, army)) && !self.riders.iter().any(keeps_out)
    }
}

/// The army and the label of each move, in order, until the first `cells` cells are final. With `u64::MAX`, that is all
/// the moves of a game that ends. It covers every rule, and may take time that grows with the cube of the moves.
///
/// ```
/// let game = caracole::Game::default().with_options([("opening", "7,3")])?;
/// assert_eq!(caracole::place::reference_moves(&game, 1)[..4], [(0, 7), (1, 3), (0, 0), (1, 1)]);
/// # Ok::<(), caracole::Error>(())
/// ```
pub fn reference_moves(game: &Game, cells: u64) -> Vec<(usize, u64)> {
    let rules @ Rules { board, left_out: _, armies, turns, opening, blocking, last_move, shared_cursor } = game.rules();
    let mut table = PlainGame { rules, pieces: HashMap::new(), leapt_at: HashSet::new(), riders: Vec::new() };
    let end = board.cells().unwrap_or(u64::MAX);
    // A turned spiral has passed some cells once it has left their last ring.
    let goal = if rules.has_own_spirals() { board.cells_within(board.ring(cells.min(1 << 60))) } else { Some(cells) };
    let (mut moves, mut ranks, mut cursors) = (Vec::new(), vec![0; armies.len()], vec![0; armies.len()]);
    let mut passes = 0;
    for army in turns.movers_after(&0u64) {
        let are_final = !blocking && goal.is_some_and(|goal| cursors.iter().all(|&cursor| cursor >= goal));
        if are_final || passes == turns.round().len() || Some(moves.len() as u64) == *last_move {
            break;
        }
        let ArmyRules { kinds, victims: _, spiral } = &armies[army];
        let cell = if let Some(&label) = opening.get(moves.len()) {
            board.cell(label)
        } else {
            let beyond_the_last = moves.last().filter(|_| *shared_cursor).map_or(0, |(_, label)| label + 1);
            // Only a blocked rider lets a cell reopen.
            let from = if *blocking { 0 } else { cursors[army] }.max(beyond_the_last);
            cursors[army] = (from..end).find(|&it| table.is_open(army, spiral.lay(board.cell(it)))).unwrap_or(end);
            if cursors[army] == end {
                passes += 1;
                continue;
            }
            spiral.lay(board.cell(cursors[army]))
        };
        let piece = &kinds[ranks[army] % kinds.len()];
        for victim in (0..armies.len()).filter(|&victim| armies[army].keeps_out(victim)) {
            table.leapt_at.extend(piece.leaps.iter().map(|&leap| (cell + leap, victim)));
        }
        table.pieces.insert(cell, (army, piece));
        table.riders.extend(piece.is_rider().then_some(cell));
        moves.push((army, board.label(cell).expect("the piece is on the board")));
        (ranks[army], passes) = (ranks[army] + 1, 0);
    }
    moves
}
