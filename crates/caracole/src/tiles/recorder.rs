//! Plays a game into tiles.

use super::builder::{Builder, ends_tiles};
use super::memory_store::MemoryStore;
use super::store::{Header, RINGS_PER_CHUNK, StoreChange, Writer};
use super::tree::Tree;
use crate::board::Board;
use crate::budget::{Budget, Progress};
use crate::cpu::Cpu;
use crate::error::{Error, Result};
use crate::place::Placement;
use crate::stream::Span;
use crate::text::grouped;

#[derive(Debug)]
pub struct Recorder {
    placement: Placement,
    cutter: Cutter,
    budget: Budget,
}

/// Cuts the stream into tiles, and counts the pieces inside each ring.
#[derive(Debug)]
struct Cutter {
    board: Board,
    builder: Builder,
    /// The ring that the stream has reached, and the label after it.
    ring: u64,
    ring_end: u64,
    counts: Vec<u64>,
    /// The ring counts of the chunk that holds `ring`.
    chunk: Vec<u64>,
}

impl Recorder {
    /// Goes on from a checkpoint, which may have no cells. The cells and ring counts are all the state there is.
    pub fn resume(saved: &mut Tree) -> Result<Recorder> {
        let (board, cells) = (saved.game().board(), saved.header().cells);
        let ring = board.ring(cells);
        let no_pieces = vec![0; saved.game().armies().len()];
        let cutter = Cutter {
            board,
            builder: Builder::resume(saved, ring)?,
            ring,
            ring_end: board.ring_start(ring + 1),
            counts: if cells == 0 { no_pieces.clone() } else { saved.counts(cells)? },
            chunk: if cells == 0 { no_pieces } else { saved.chunk(ring / RINGS_PER_CHUNK)?.to_vec() },
        };
        let (placement, budget) = (saved.placement()?, saved.budget().clone());
        Ok(Recorder { placement, cutter, budget })
    }

    pub fn cells(&self) -> u64 {
        self.placement.cells()
    }

    pub fn progress(&self, goal: u64) -> Progress {
        self.placement.progress(goal)
    }

    /// Plays one short step towards `cells`. A checkpoint can follow even an error, and fails if cells were lost.
    pub fn step(&mut self, cells: u64, write: Writer) -> Result<()> {
        let played = self.placement.step(cells, &self.budget, Some(&mut |span| self.cutter.add(span, write)));
        // A game that has run out of memory has still handed out all that it played.
        let reached = self.cutter.reach(self.placement.cells(), write);
        played.and(reached)?;
        if self.cutter.builder.reserve().is_err() {
            return Err(self.outgrown());
        }
        self.placement.report(cells, &self.budget)
    }

    /// Takes at most this many steps towards `cells`, for as long as the budget has room for the tiles.
    pub fn play_into_memory(&mut self, store: &MemoryStore, cells: u64, steps: u64) -> Result<()> {
        for _ in 0..steps {
            // A checkpoint copies the open tiles.
            if self.budget.spare_memory() <= self.cutter.builder.open_bytes() {
                return Err(self.outgrown());
            }
            let stepped = self.step(cells, &mut store.writer());
            store.charge_to(&self.budget);
            stepped?;
            if self.cells() >= cells {
                break;
            }
        }
        Ok(())
    }

    fn outgrown(&self) -> Error {
        self.budget.exceeded("this board", &format!("to go beyond {} cells", grouped(self.cells())))
    }

    /// Makes the store whole, up to the cells played.
    pub fn checkpoint(&mut self, write: Writer) -> Result<Header> {
        self.cutter.builder.flush(self.cutter.ring, write)?;
        write(StoreChange::DropProvisional)?;
        write(StoreChange::Rings { chunk: self.cutter.ring / RINGS_PER_CHUNK, counts: self.cutter.chunk.clone() })?;
        let header = Header { cells: self.placement.cells(), root: self.cutter.builder.snapshot(write)? };
        write(StoreChange::Commit(header)).map(|()| header)
    }
}

impl Cutter {
    fn add(&mut self, span: &Span, write: Writer) -> Result<()> {
        self.reach(span.leg.start, write)?;
        Cpu::best().run(
            #[inline(always)]
            || {
                self.builder.open.add(span);
                for (army, count) in self.counts.iter_mut().enumerate() {
                    *count += span.count(army);
                }
            },
        );
        Ok(())
    }

    /// Closes the rings that end at or before `label`.
    fn reach(&mut self, label: u64, write: Writer) -> Result<()> {
        while label >= self.ring_end {
            self.ring += 1;
            self.ring_end = self.board.ring_start(self.ring + 1);
            if self.ring.is_multiple_of(RINGS_PER_CHUNK) {
                write(StoreChange::Rings { chunk: self.ring / RINGS_PER_CHUNK - 1, counts: self.chunk.clone() })?;
                self.chunk.clear();
            }
            self.chunk.extend(&self.counts);
            if ends_tiles(self.board, self.ring) {
                self.builder.finish(self.ring, write)?;
            }
        }
        Ok(())
    }
}
