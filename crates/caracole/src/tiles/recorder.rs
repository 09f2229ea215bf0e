//! Plays a game into tiles.

use super::builder::Builder;
use super::tile::SIDE;
use super::{Change, Header, RINGS_PER_CHUNK, Tiled, Writer};
use crate::cpu::Cpu;
use crate::source::Source;
use crate::{Board, Game, Placement, Result, Span, bits};

#[derive(Debug)]
pub struct Recorder {
    placement: Placement,
    sink: Sink,
}

#[derive(Debug)]
struct Sink {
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
    pub fn new(game: &Game) -> Recorder {
        let (board, counts) = (game.board(), vec![0; game.armies().len()]);
        let sink = Sink { board, builder: Builder::new(game), ring: 0, ring_end: 1, chunk: counts.clone(), counts };
        Recorder { placement: Placement::new(game), sink }
    }

    /// Goes on from a checkpoint. The cells and ring counts are all the state there is.
    pub fn resume(saved: &mut Tiled) -> Result<Recorder> {
        let (game, cells) = (saved.game().clone(), saved.header().cells);
        if cells == 0 {
            return Ok(Recorder::new(&game));
        }
        let (board, ring) = (game.board(), game.board().shell(cells));
        let sink = Sink {
            board,
            builder: Builder::resume(&game, saved, ring)?,
            ring,
            ring_end: board.shell_start(ring + 1),
            counts: saved.counts(cells)?,
            chunk: saved.chunk(ring / RINGS_PER_CHUNK)?.to_vec(),
        };
        Ok(Recorder { placement: saved.placement()?, sink })
    }

    pub fn placement(&mut self) -> &mut Placement {
        &mut self.placement
    }

    pub fn cells(&self) -> u64 {
        self.placement.cells()
    }

    pub fn memory(&self) -> u64 {
        self.placement.memory() + self.sink.builder.bytes()
    }

    /// Plays one short step towards `cells`. `also` sees the same cells.
    pub fn step(&mut self, cells: u64, also: &mut dyn FnMut(&Span), write: Writer) -> Result<()> {
        let mut written = Ok(());
        let played = self.placement.play_to(self.placement.next_pause().min(cells), |span| {
            also(span);
            if written.is_ok() {
                written = self.sink.add(span, write);
            }
        });
        written.and_then(|()| self.sink.reach(self.placement.cells(), write)).and(played)
    }

    /// Makes the store whole, up to the cells played.
    pub fn checkpoint(&mut self, write: Writer) -> Result<Header> {
        self.sink.builder.finish(self.sink.ring, write)?;
        write(Change::DropProvisional)?;
        write(Change::Rings { chunk: self.sink.ring / RINGS_PER_CHUNK, counts: self.sink.chunk.clone() })?;
        let header = Header { cells: self.placement.cells(), root: self.sink.builder.snapshot(write)? };
        write(Change::Commit(header)).map(|()| header)
    }
}

/// About how many bytes the open tiles take on the way to this many cells, if no territory is solid.
pub fn memory_needed(game: &Game, cells: u64) -> u64 {
    let (board, planes) = (game.board(), super::tile::planes_for(game.armies().len()) as u64);
    let ring = board.shell(cells);
    let band = board.shell_start(ring + 1) - board.shell_start(ring.saturating_sub(SIDE as u64));
    if game.has_riders() { 0 } else { band / 8 * planes }
}

impl Sink {
    fn add(&mut self, span: &Span, write: Writer) -> Result<()> {
        self.reach(span.leg.start, write)?;
        self.builder.open.add(span);
        Cpu::best().run(
            #[inline(always)]
            || {
                for (army, count) in self.counts.iter_mut().enumerate() {
                    let (words, run) = span.bits(army);
                    *count += bits::count(words, run);
                }
            },
        );
        Ok(())
    }

    /// Closes the rings that end at or before `label`.
    fn reach(&mut self, label: u64, write: Writer) -> Result<()> {
        while label >= self.ring_end {
            self.ring += 1;
            self.ring_end = self.board.shell_start(self.ring + 1);
            if self.ring.is_multiple_of(RINGS_PER_CHUNK) {
                write(Change::Rings {
                    chunk: self.ring / RINGS_PER_CHUNK - 1,
                    counts: std::mem::take(&mut self.chunk),
                })?;
            }
            self.chunk.extend(&self.counts);
            // Tiles on the positive side of an axis end one ring before those on the negative side. Rings as thick
            // as the Hilbert curve's end on a tile's edge every time.
            if self.ring % SIDE as u64 <= 1 || self.ring_end > 2 * label {
                self.builder.finish(self.ring, write)?;
            }
        }
        Ok(())
    }
}
