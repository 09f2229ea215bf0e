//! The epochs of the fast engine for leapers, and the stream of cells that they finish.

use super::army::{Army, Clock, NEVER, ROUND, moves_before};
use super::cluster::Cluster;
use super::spread::Spreader;
use super::stretch::Contacts;
use crate::bits::{self, LabelBits};
use crate::board::{Board, Leg};
use crate::cpu::Cpu;
use crate::place::engine::{Halt, Rim};
use crate::rules::{ArmyRules, Rules};
use crate::stream::Span;

/// Legs shorter than this are played a move at a time: an epoch would cost more than it saves.
const SHORT_LEG: u64 = 8;

#[derive(Clone, Debug)]
pub struct Leapers {
    board: Board,
    cpu: Cpu,
    armies: Vec<Army>,
    /// Each army's pieces, from the first cell not yet handed out.
    pieces: Vec<LabelBits>,
    /// What is left of the leg being handed out.
    unfinished: Leg,
    contacts: Contacts,
    cluster: Cluster,
    spreader: Spreader,
}

impl Leapers {
    pub fn new(rules: &Rules, cpu: Cpu) -> Leapers {
        Leapers::starting_at(rules, cpu, 0)
    }

    fn starting_at(rules: &Rules, cpu: Cpu, label: u64) -> Leapers {
        let army = |(army, clock): (&ArmyRules, Clock)| Army {
            leaps: army.moves.leaps.clone(),
            victims: army.victims,
            clock,
            cursor: label,
            leg: rules.board.leg(label),
            closed: LabelBits::starting_at(label),
        };
        Leapers {
            board: rules.board,
            cpu,
            armies: rules.armies.iter().zip(0..).map(army).collect(),
            pieces: vec![LabelBits::starting_at(label); rules.armies.len()],
            unfinished: rules.board.leg(label).part(label..u64::MAX),
            contacts: Contacts::new(rules),
            cluster: Cluster::new(cpu),
            spreader: Spreader::new(rules.board, rules.armies.len()),
        }
    }

    /// Winds the game back to the moment when the first cursor reached the rim's end. Every piece placed by then
    /// is on the finished board, since an army places its pieces in label order.
    pub fn resume(rules: &Rules, cpu: Cpu, rim: Rim) -> Leapers {
        let mut engine = Leapers::starting_at(rules, cpu, rim.restart);
        let Rim { pieces, labels, ranks, .. } = rim;
        let count = |window: &LabelBits| bits::count(&window.words, window.indices(labels.clone()));
        let clocks = engine.armies.iter().zip(&ranks).zip(&pieces);
        let moment = clocks.map(|((army, rank), window)| army.clock + ROUND * (rank + count(window))).min();
        for (index, army) in engine.armies.iter_mut().enumerate() {
            let moves = moves_before(army.clock, moment.unwrap_or(0));
            let (window, kept) = (&pieces[index], moves.saturating_sub(ranks[index]));
            let mut end = labels.start;
            if kept > 0 {
                end = window.label(bits::pass::<true>(&window.words, window.indices(labels.clone()), kept).1);
            }
            let mut placed = LabelBits::starting_at(labels.start);
            placed.cover(labels.end);
            let at = placed.index(labels.start);
            bits::or_run(&mut placed.words, at, &window.words, window.indices(labels.start..end));
            engine.pieces[index] = placed;
            army.clock += ROUND * moves;
            army.cursor = army.cursor.max(end);
        }
        for leg in rules.board.legs(labels.clone()) {
            for (index, pieces) in engine.pieces.iter().enumerate() {
                engine.spreader.spread(&mut engine.armies, index, pieces, leg, leg.labels());
            }
        }
        engine.unfinished = rules.board.leg(labels.end).part(labels.end..u64::MAX);
        engine
    }

    pub fn finished(&self) -> u64 {
        self.unfinished.start
    }

    /// Cells that take a few hundredths of a second.
    pub fn brisk_step(&self) -> u64 {
        if self.unfinished.len < SHORT_LEG && self.armies[0].leg.len < SHORT_LEG {
            1 << 17
        } else {
            (1 << 25) / (self.armies.len() as u64).pow(2).clamp(4, 128) * 2
        }
    }

    pub fn counts(&self) -> Vec<u64> {
        let from = self.finished();
        let beyond = |army: &Army, pieces: &LabelBits| {
            let end = pieces.index(army.cursor.max(from)).min(64 * pieces.words.len());
            bits::count(&pieces.words, pieces.index(from)..end)
        };
        self.armies.iter().zip(&self.pieces).map(|(army, pieces)| army.clock / ROUND - beyond(army, pieces)).collect()
    }

    pub fn memory(&self) -> u64 {
        self.armies.iter().zip(&self.pieces).map(|(army, pieces)| army.closed.bytes() + pieces.bytes()).sum()
    }

    pub fn play_to(&mut self, cells: u64, memory_limit: u64, sink: &mut dyn FnMut(&Span)) -> Result<(), Halt> {
        self.cpu.run(
            #[inline(always)]
            || loop {
                (0..self.armies.len()).for_each(
                    #[inline(always)]
                    |army| self.seek(army),
                );
                let frontier = self.armies.iter().map(|army| army.cursor).min().unwrap_or(0);
                if frontier >= cells.min(self.unfinished.end()) {
                    self.hand_out(frontier, cells, sink);
                }
                if frontier >= cells {
                    return Ok(());
                } else if self.memory() > memory_limit {
                    return Err(Halt::OutOfMemory);
                } else if self.armies.iter().any(|army| army.leg.len < SHORT_LEG) {
                    self.play_round();
                } else {
                    self.play_epoch();
                }
            },
        )
    }

    /// Moves an army's cursor to its lowest open cell.
    #[inline(always)]
    fn seek(&mut self, army: usize) {
        let army = &mut self.armies[army];
        army.closed.cover(army.cursor);
        army.cursor = army.closed.label(bits::next::<false>(&army.closed.words, army.closed.index(army.cursor)));
        if army.cursor >= army.leg.end() {
            army.leg = self.board.leg(army.cursor);
            army.closed.release(army.cursor);
        }
    }

    /// Hands out whole legs up to the frontier, and part of one only to end on `cells`.
    fn hand_out(&mut self, frontier: u64, cells: u64, sink: &mut dyn FnMut(&Span)) {
        while self.finished() < cells && self.unfinished.end().min(cells) <= frontier {
            let leg = self.unfinished.part(0..cells);
            self.pieces.iter_mut().for_each(|pieces| pieces.cover(leg.end()));
            sink(&Span { leg, pieces: &self.pieces });
            self.unfinished = self.board.leg(leg.end()).part(leg.end()..u64::MAX);
        }
        let keep_from = self.finished().min(frontier);
        self.pieces.iter_mut().for_each(|pieces| pieces.release(keep_from));
    }

    /// One move for each army, as the plain algorithm makes them.
    fn play_round(&mut self) {
        let count = self.armies.len();
        let first = (0..count).min_by_key(|&army| self.armies[army].clock).unwrap_or(0);
        for index in (first..count).chain(0..first) {
            self.seek(index);
            let army = &mut self.armies[index];
            let (label, cell) = (army.cursor, army.leg.cell(army.cursor));
            army.clock += ROUND;
            army.cursor += 1;
            self.pieces[index].set(label);
            self.spreader.spread_one(&mut self.armies, index, label, cell);
        }
    }

    #[inline(always)]
    fn play_epoch(&mut self) {
        self.contacts.survey(&mut self.armies);
        let stretches = &self.contacts.stretches;
        self.pieces.iter_mut().zip(stretches).for_each(|(pieces, stretch)| pieces.cover(stretch.end()));

        // Counting a loner's open cells is cheap, and an early end spares the clusters wasted moves.
        let mut end = NEVER;
        let mut counted = [(0, 0); ROUND as usize];
        for index in bits::members(self.contacts.loners) {
            let (army, stretch) = (&self.armies[index], stretches[index]);
            let most = moves_before(army.clock, end);
            if most > 0 && stretch.len > 0 {
                counted[index] = bits::pass::<false>(&army.closed.words, army.closed.indices(stretch.labels()), most);
            }
            end = end.min(army.clock + ROUND * counted[index].0);
        }
        if self.contacts.loners.count_ones() < self.armies.len() as u32 {
            end = self.cluster.play(&self.armies, &self.contacts, end);
        }

        for (index, (army, pieces)) in self.armies.iter_mut().zip(&mut self.pieces).enumerate() {
            let (moves, from) = (moves_before(army.clock, end), army.cursor);
            army.clock += ROUND * moves;
            if moves > 0 && self.contacts.loners >> index & 1 == 1 {
                let (closed, (count, mut stop)) = (&army.closed, counted[index]);
                if count != moves {
                    stop = bits::pass::<false>(&closed.words, closed.index(from)..stop, moves).1;
                }
                army.cursor = closed.label(stop);
                let (word, bit) = (pieces.index(from) / 64, from as usize % 64);
                let run = bit..bit + (army.cursor - from) as usize;
                bits::or_complement(&mut pieces.words[word..], closed.words_from(from), run);
            } else if moves > 0 {
                army.cursor += self.cluster.keep(index, moves, pieces, from);
            }
        }
        for (index, (pieces, stretch)) in self.pieces.iter().zip(stretches).enumerate() {
            let Army { leg, cursor, .. } = self.armies[index];
            self.spreader.spread(&mut self.armies, index, pieces, leg, stretch.start..cursor);
        }
    }
}
