//! Plays a game into tiles.

use super::builder::Builder;
use super::memory_store::MemoryStore;
use super::store::{Header, RINGS_PER_CHUNK, StoreChange, Writer};
use super::tree::Tree;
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
    builder: Builder,
    /// Each army's pieces so far.
    counts: Vec<u64>,
    /// The ring counts of the chunk that holds the builder's ring.
    chunk: Vec<u64>,
}

impl Recorder {
    /// Goes on from a checkpoint, which may have no cells. The cells and ring counts are all the state there is.
    pub fn resume(saved: &mut Tree) -> Result<Recorder> {
        let builder = Builder::resume(saved)?;
        let mut counts = vec![0; saved.game().armies().len()];
        let mut chunk = counts.clone();
        if saved.cells() > 0 {
            counts = saved.counts(saved.cells())?;
            chunk = saved.chunk(builder.ring / RINGS_PER_CHUNK)?.to_vec();
        }
        let cutter = Cutter { builder, counts, chunk };
        Ok(Recorder { placement: saved.placement()?, cutter, budget: saved.budget().clone() })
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
        let Cutter { builder, chunk, .. } = &mut self.cutter;
        builder.flush(write)?;
        write(StoreChange::DropProvisional)?;
        write(StoreChange::Rings { chunk: builder.ring / RINGS_PER_CHUNK, counts: chunk.clone() })?;
        let header = Header { cells: self.placement.cells(), root: builder.snapshot(write)? };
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
        while label >= self.builder.ring_end {
            let ring = self.builder.ring + 1;
            if ring.is_multiple_of(RINGS_PER_CHUNK) {
                write(StoreChange::Rings { chunk: ring / RINGS_PER_CHUNK - 1, counts: self.chunk.clone() })?;
                self.chunk.clear();
            }
            self.chunk.extend(&self.counts);
            self.builder.enter_ring(ring, write)?;
        }
        Ok(())
    }
}
