//! Hands out the cells that a [`Player`] has made final.

use super::mask::Mask;
use super::player::Player;
use crate::bits;
use crate::cpu::Cpu;
use crate::place::engine::{Engine, Halt, Limits};
use crate::rules::Rules;
use crate::stream::{Sink, Span};
use std::ops::Range;

/// The work between looks at the limits is at most this, so that the pages in play stay in the cache...
const LARGEST_SPELL: u64 = 1 << 17;
/// ...and at first this, so that a small board takes little.
const SMALLEST_SPELL: u64 = 1 << 10;
/// Armies that keep pace look along their lines once for each cell at most. With more looks than this for each finished cell...
const LOOKS_PER_CELL: u64 = 256;
/// ...and a few seconds' worth besides, one has run away, and the time grows with the square of the cells.
const FREE_LOOKS: u64 = 1 << 27;

/// How much a player should do next, having done so much.
pub fn next_spell(work: u64) -> u64 {
    (work / 16).clamp(SMALLEST_SPELL, LARGEST_SPELL)
}

/// The general engine, before the first move of a game.
pub fn general_engine(rules: &Rules, cpu: Cpu) -> Box<dyn Engine> {
    match rules.armies.len() {
        ..=8 => Box::new(General::<u8>::new(rules, cpu)),
        9..=16 => Box::new(General::<u16>::new(rules, cpu)),
        _ => Box::new(General::<u32>::new(rules, cpu)),
    }
}

#[derive(Clone, Debug)]
struct General<M> {
    player: Player<M>,
    finished: u64,
    counts: Vec<u64>,
    /// Scratch for a span.
    planes: Vec<Vec<u64>>,
}

impl<M: Mask> General<M> {
    fn new(rules: &Rules, cpu: Cpu) -> General<M> {
        General {
            player: Player::new(rules, cpu, false),
            finished: 0,
            counts: vec![0; rules.armies.len()],
            planes: vec![Vec::new(); rules.armies.len()],
        }
    }

    #[inline(always)]
    fn hand_out(&mut self, end: u64, sink: &mut Sink) {
        let board = self.player.rules.board;
        let on_board = end.min(board.cells().unwrap_or(end));
        while let Some(page) = self.player.cells.first_page().filter(|page| page.start.max(self.finished) < on_board) {
            let labels = page.start.max(self.finished)..page.end.min(on_board);
            self.finished = labels.end;
            if !self.hand_out_if_sparse(labels.clone(), sink) {
                self.hand_out_dense(labels, sink);
            }
            self.player.cells.release(self.finished);
        }
        self.finished = self.finished.max(end);
        self.player.cells.release(self.finished);
    }

    /// Hands out some labels of the first page, a piece at a time.
    fn hand_out_if_sparse(&mut self, labels: Range<u64>, sink: &mut Sink) -> bool {
        let Some(pieces) = self.player.cells.first_pieces() else { return false };
        for (label, owner) in pieces.filter(|(label, _)| labels.contains(label)) {
            self.counts[owner] += 1;
            let Some(sink) = sink else { continue };
            let leg = self.player.rules.board.leg(label).part(label..label + 1);
            for (army, plane) in self.planes.iter_mut().enumerate() {
                plane.clear();
                plane.push(u64::from(army == owner) << (leg.place() & 63));
            }
            sink(&Span::literal(leg, &self.planes));
        }
        true
    }

    #[inline(always)]
    fn hand_out_dense(&mut self, labels: Range<u64>, sink: &mut Sink) {
        let cells = &mut self.player.cells;
        let first_index = cells.index(labels.start);
        cells.count(first_index..first_index + (labels.end - labels.start) as usize, &mut self.counts);
        let Some(sink) = sink else { return };
        for leg in self.player.rules.board.legs(labels.clone()) {
            let index = first_index + (leg.start - labels.start) as usize;
            let lead = (leg.place() & 63) as usize;
            let end = lead + leg.len as usize;
            for (army, plane) in self.planes.iter_mut().enumerate() {
                plane.clear();
                plane.push(cells.pieces_at(index, army) << lead);
                plane.extend((1..end.div_ceil(64)).map(|word| cells.pieces_at(index + 64 * word - lead, army)));
                plane[(end - 1) / 64] &= bits::mask_to(end);
            }
            sink(&Span::literal(leg, &self.planes));
        }
    }

    fn has_run_away(&self) -> bool {
        let looks: u64 = self.player.armies.iter().map(|army| army.looks).sum();
        self.player.can_run_away() && looks > FREE_LOOKS.saturating_add(LOOKS_PER_CELL * self.finished)
    }
}

impl<M: Mask> Engine for General<M> {
    fn duplicate(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn play(&mut self, limits: Limits, mut sink: Sink) -> Result<(), Halt> {
        loop {
            self.player.cpu.run(
                #[inline(always)]
                || self.hand_out(self.player.final_cells().min(limits.cells), &mut sink),
            );
            if self.finished >= limits.cells || self.work() >= limits.work {
                return Ok(());
            } else if self.memory() > limits.memory {
                return Err(Halt::OutOfMemory);
            } else if self.has_run_away() {
                return Err(Halt::RunawayArmy);
            }
            self.player.play(next_spell(self.work()))?;
        }
    }

    fn finished(&self) -> u64 {
        self.finished
    }

    fn counts(&self) -> Vec<u64> {
        self.counts.clone()
    }

    fn memory(&self) -> u64 {
        self.player.bytes()
    }

    fn work(&self) -> u64 {
        self.player.work
    }
}
