//! Hands out the cells that a [`Player`] has made final.

use super::pages::{PAGE, Pages};
use super::player::Player;
use crate::board::{Board, Leg};
use crate::place::engine::{Engine, Halt, Limits};
use crate::rules::Rules;
use crate::stream::{Sink, Span};

/// The work between looks at the limits is at most this, so that the pages in play stay in the cache...
const LARGEST_BATCH: u64 = 1 << 19;
/// ...and at first this, so that a small board takes little.
const SMALLEST_BATCH: u64 = 1 << 10;

/// How much a player should do next.
pub fn next_batch(player: &Player) -> u64 {
    (player.work() / 8).clamp(SMALLEST_BATCH, LARGEST_BATCH)
}

#[derive(Clone, Debug)]
pub struct General {
    board: Board,
    player: Player,
    /// For each label that has yet to be handed out, its army from 1, or 0.
    owners: Pages<u8>,
    finished: u64,
    counts: Vec<u64>,
    /// Scratch for a span.
    planes: Vec<Vec<u64>>,
}

impl General {
    pub fn new(rules: &Rules) -> General {
        General {
            board: rules.board,
            player: Player::new(rules),
            owners: Pages::default(),
            finished: 0,
            counts: vec![0; rules.armies.len()],
            planes: vec![Vec::new(); rules.armies.len()],
        }
    }

    fn hand_out(&mut self, end: u64, sink: &mut Sink) {
        let on_board = end.min(self.board.cells().unwrap_or(end));
        while let Some(labels) = self.owners.first_written(self.finished..on_board) {
            self.finished = labels.end;
            for leg in self.board.legs(labels) {
                self.spell_out(leg);
                let span = Span::literal(leg, &self.planes);
                for (army, count) in self.counts.iter_mut().enumerate() {
                    *count += span.count(army);
                }
                sink.iter_mut().for_each(|sink| sink(&span));
            }
        }
        self.finished = self.finished.max(end);
        self.owners.release(self.finished);
    }

    /// Fills the planes with a leg, all of whose pages are there.
    fn spell_out(&mut self, leg: Leg) {
        let lead = (leg.place() & 63) as u64;
        self.planes.iter_mut().for_each(Vec::clear);
        // The word that is being filled for each owner, of which the first is for empty cells.
        let mut words = vec![0u64; self.planes.len() + 1];
        let mut label = leg.start;
        while label < leg.end() {
            // As many cells as lie in one word and one page.
            let bit = (lead + label - leg.start) % 64;
            let offset = label % PAGE;
            let len = (64 - bit).min(PAGE - offset).min(leg.end() - label);
            let page = self.owners.page_of(label).expect("the leg's pages are there");
            for (&owner, bit) in page[offset as usize..][..len as usize].iter().zip(bit..) {
                words[usize::from(owner)] |= 1 << bit;
            }
            label += len;
            if bit + len == 64 || label == leg.end() {
                for (plane, &word) in self.planes.iter_mut().zip(&words[1..]) {
                    plane.push(word);
                }
                words.fill(0);
            }
        }
    }
}

impl Engine for General {
    fn duplicate(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn play(&mut self, limits: Limits, mut sink: Sink) -> Result<(), Halt> {
        loop {
            self.hand_out(self.player.final_cells().min(limits.cells), &mut sink);
            if self.finished >= limits.cells || self.work() >= limits.work {
                return Ok(());
            } else if self.memory() > limits.memory {
                return Err(Halt::OutOfMemory);
            }
            let work = next_batch(&self.player);
            self.player.play(work, |army, label| *self.owners.get_mut(label) = army as u8 + 1)?;
        }
    }

    fn finished(&self) -> u64 {
        self.finished
    }

    fn counts(&self) -> Vec<u64> {
        self.counts.clone()
    }

    fn memory(&self) -> u64 {
        self.player.bytes() + self.owners.bytes()
    }

    fn work(&self) -> u64 {
        self.player.work()
    }
}
