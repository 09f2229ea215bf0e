//! The games whose moves need no record, in the plain form in which the leapers' engine plays them.
//!
//! A turn order or a sequence of pieces comes round again after some moves. Each of those moves gets a *seat*, which has
//! one kind of piece and moves once in a round. The seats of an army are kept out of the same cells, so between them they
//! take the cells that the army would.

use super::moves::Moves;
use super::place_rules::{ArmyRules, MAX_ARMIES, Rules};
use crate::bits;
use crate::board::{Board, Cell};

#[derive(Clone, Debug)]
pub struct Rotation {
    pub board: Board,
    /// In order of play.
    pub seats: Vec<Seat>,
}

#[derive(Clone, Debug)]
pub struct Seat {
    pub army: usize,
    pub moves: Moves,
    /// Bit j is set when this seat keeps seat j out.
    pub victims: u32,
}

impl Seat {
    pub fn keeps_out(&self, victim: usize) -> bool {
        self.victims >> victim & 1 == 1
    }
}

impl Rotation {
    /// `None` if the game has to be played and recorded a move at a time. Otherwise no army ever passes, and each places
    /// its pieces in label order, so that ranks tell the whole history.
    pub fn of(rules: &Rules) -> Option<Rotation> {
        let Rules { board, left_out, armies, turns, opening, blocking, last_move: _, shared_cursor } = rules;
        // Such a rider's victims often run far ahead. Ranks tell of a move only once every army has passed its cell, and a record at once.
        let skips_cells = |ride: &Cell| ride.steps() > 1;
        let is_unusual = |moves @ Moves { leaps: _, rides }: &Moves| {
            // Without a record, a cell's attackers are found by whole lines.
            rides.iter().any(|ride| skips_cells(ride) || moves.is_one_way(*ride))
        };
        let is_special =
            |ArmyRules { kinds, victims: _, spiral }: &ArmyRules| !spiral.is_ordinary() || kinds.iter().any(is_unusual);
        if board.cells().is_some()
            || !left_out.is_empty()
            || !opening.is_empty()
            || *blocking
            || *shared_cursor
            || armies.iter().any(is_special)
        {
            return None;
        }
        let (mut seats, mut next_kinds) = (Vec::new(), vec![0; armies.len()]);
        while seats.is_empty() || next_kinds.iter().any(|&kind| kind > 0) {
            for &army in turns.round() {
                seats.push(Seat { army, moves: armies[army].kinds[next_kinds[army]].clone(), victims: 0 });
                next_kinds[army] = (next_kinds[army] + 1) % armies[army].kinds.len();
            }
            if seats.len() > MAX_ARMIES {
                return None;
            }
        }
        let everyone = u32::MAX >> (MAX_ARMIES - seats.len());
        for index in 0..seats.len() {
            let attacker = &armies[seats[index].army];
            seats[index].victims = bits::select(everyone, |victim| attacker.keeps_out(seats[victim].army));
        }
        Some(Rotation { board: *board, seats })
    }

    /// The most rows or columns that a leap crosses.
    pub fn reach(&self) -> u64 {
        self.seats.iter().map(|seat| seat.moves.reach()).fold(0, u64::max)
    }

    /// Whether the game can leap over rings that bring nothing new.
    pub fn can_leap(&self) -> bool {
        self.board == Board::Square && !self.has_riders()
    }

    pub fn has_riders(&self) -> bool {
        self.seats.iter().any(|seat| seat.moves.is_rider())
    }

    /// Whether the last few rings of a board, and the counts inside them, are all that it takes to play on.
    pub fn rim_decides_the_rest(&self) -> bool {
        // A rider attacks from any distance.
        self.board.has_long_legs() && !self.has_riders()
    }

    /// Each seat's pieces, given each army's.
    pub fn share_out(&self, pieces: &[u64]) -> Vec<u64> {
        let share = |(index, seat): (usize, &Seat)| {
            let allies = |seats: &[Seat]| seats.iter().filter(|other| other.army == seat.army).count() as u64;
            pieces[seat.army].saturating_sub(allies(&self.seats[..index])).div_ceil(allies(&self.seats))
        };
        self.seats.iter().enumerate().map(share).collect()
    }
}
