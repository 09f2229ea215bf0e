//! The engine for games with a rider. It places one piece at a time, but tracks attacked lines and not cells, so
//! that its work follows the pieces and not the empty cells between them.

mod lines;

use super::Span;
use crate::bits::{self, Window};
use crate::{Cell, Game};
use lines::{Closed, Lines};
use std::collections::{BTreeSet, VecDeque};

/// Moves between looks at the memory in use.
const MOVES_PER_CHECK: u64 = 1024;

#[derive(Clone, Debug, Default)]
struct Army {
    cursor: u64,
    lines: Vec<Lines>,
    /// Labels from the cursor on that are occupied, or attacked by a leap.
    closed: BTreeSet<u64>,
    /// Pieces not yet handed out.
    waiting: VecDeque<u64>,
    handed_out: u64,
}

#[derive(Clone, Debug)]
pub struct Riders {
    game: Game,
    armies: Vec<Army>,
    moves: u64,
    finished: u64,
    /// Carries one piece at a time to the sink.
    carrier: Vec<Window>,
}

impl Riders {
    pub fn new(game: &Game) -> Riders {
        let armies = game.armies().iter().map(|_| Army::default()).collect();
        Riders {
            game: game.clone(),
            armies,
            moves: 0,
            finished: 0,
            carrier: vec![Window::default(); game.armies().len()],
        }
    }

    pub fn finished(&self) -> u64 {
        self.finished
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn counts(&self) -> Vec<u64> {
        self.armies.iter().map(|army| army.handed_out).collect()
    }

    pub fn memory(&self) -> u64 {
        let bytes = |army: &Army| {
            army.lines.iter().map(Lines::bytes).sum::<u64>()
                + (16 * army.closed.len() + 8 * army.waiting.capacity()) as u64
        };
        self.armies.iter().map(bytes).sum()
    }

    /// Returns false if it ran out of memory first.
    pub fn play_to(&mut self, cells: u64, memory_limit: u64, sink: &mut dyn FnMut(&Span)) -> bool {
        loop {
            self.hand_out(self.armies.iter().map(|army| army.cursor).min().unwrap_or(0).min(cells), sink);
            if self.finished >= cells {
                return true;
            } else if self.moves.is_multiple_of(MOVES_PER_CHECK) && self.memory() > memory_limit {
                return false;
            }
            self.play_move();
        }
    }

    fn hand_out(&mut self, end: u64, sink: &mut dyn FnMut(&Span)) {
        let fronts = |armies: &[Army]| {
            armies.iter().zip(0..).filter_map(|(army, index)| Some((*army.waiting.front()?, index))).min()
        };
        while let Some((label, index)) = fronts(&self.armies).filter(|&(label, _)| label < end) {
            self.carrier.iter_mut().for_each(|window| window.restart_at(label));
            self.carrier[index].set(label);
            sink(&Span { leg: self.game.board().leg(label).part(label..label + 1), pieces: &self.carrier });
            let army: &mut Army = &mut self.armies[index];
            army.waiting.pop_front();
            army.handed_out += 1;
        }
        self.finished = self.finished.max(end);
    }

    fn play_move(&mut self) {
        let mover = (self.moves % self.armies.len() as u64) as usize;
        let label = self.lowest_open(mover);
        self.moves += 1;
        self.armies[mover].cursor = label + 1;
        self.armies[mover].waiting.push_back(label);

        let (board, rules) = (self.game.board(), &self.game.armies()[mover]);
        let cell = board.cell(label);
        for army in self.armies.iter_mut().filter(|army| army.cursor <= label) {
            army.closed.insert(label);
        }
        for victim in bits::members(rules.victims) {
            let Army { cursor, lines, closed, .. } = &mut self.armies[victim];
            closed.extend(
                rules.moves.leaps.iter().filter_map(|&leap| board.label(cell + leap)).filter(|it| it >= cursor),
            );
            for &ride in rules.moves.rides.iter().filter(|&&ride| ride > Cell::default()) {
                let index = lines.iter().position(|lines| lines.direction() == ride).unwrap_or_else(|| {
                    lines.push(Lines::new(ride));
                    lines.len() - 1
                });
                lines[index].close_through(cell);
            }
        }
    }

    fn lowest_open(&mut self, mover: usize) -> u64 {
        let army = &mut self.armies[mover];
        let mut label = army.cursor;
        let mut leg = self.game.board().leg(label);
        loop {
            if label >= leg.end() {
                label = leg.end();
                leg = self.game.board().leg(label);
            }
            let (mut closed, mut skip) = (0, 0);
            for lines in &mut army.lines {
                match lines.closed_from(leg.cell(label), leg.step) {
                    Closed::Some(bits) => closed |= bits,
                    Closed::Run(cells) => skip = skip.max(cells),
                }
            }
            let open = bits::ones_of(if skip > 0 { 0 } else { !closed }).map(|offset| label + offset as u64);
            if let Some(found) = open.take_while(|&label| label < leg.end()).find(|label| !army.closed.contains(label))
            {
                while army.closed.first().is_some_and(|&label| label < found) {
                    army.closed.pop_first();
                }
                return found;
            }
            label = label.saturating_add(skip.max(64));
        }
    }
}
