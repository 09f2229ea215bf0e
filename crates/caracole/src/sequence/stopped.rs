//! The sequences of a board that stops at a move.
//!
//! Its inner rings are as they will stay, and are read as the whole game's are. The rest, out to the ring of its
//! farthest piece, are read here a cell at a time, without the pieces that come later.

use super::batches::Emit;
use super::cells::CellReader;
use super::term::Term;
use super::view::View;
use crate::error::Result;
use crate::source::{BATCH, Moment, Source};
use num_bigint::BigInt;

pub struct Stopped {
    pub moment: Moment,
    /// Those of the whole board.
    pub cells: BigInt,
    /// The first ring that is not yet as it will stay, or else the last.
    open_ring: BigInt,
}

impl Stopped {
    pub fn new(source: &mut Source, moves: &BigInt) -> Result<Stopped> {
        let board = source.game().board();
        let moves = source.moves_up_to(moves.clone())?;
        let moment = source.moment(moves)?;
        let cells = moment.cells(board)?;
        let open_ring = board.big_ring(moment.final_cells().min(&(&cells - 1)))?;
        Ok(Stopped { moment, cells, open_ring })
    }

    /// How many of a view's first terms are those of the whole game.
    pub fn lasting_terms(&self, source: &mut Source, view: View) -> Result<BigInt> {
        let cells = source.game().board().big_ring_start(&self.open_ring)?;
        Ok(match (view, view.holder()) {
            (View::Turns | View::Labels, _) => self.moment.moves().clone(),
            (View::Ring(_) | View::EmptyInRing, _) => self.open_ring.clone(),
            (_, Some(holder)) => holder.among(&cells, &source.ranks(&cells)?),
            (_, None) => cells,
        })
    }

    /// Hands `emit` the terms that follow those, for as long as `wants_more` says so.
    pub fn later_terms(
        &self,
        source: &mut Source,
        view: View,
        wants_more: &dyn Fn() -> bool,
        emit: Emit,
    ) -> Result<()> {
        let board = source.game().board();
        let mut ring = self.open_ring.clone();
        let mut reader = CellReader::new(source, view, board.big_ring_start(&ring)?, Some(self.moment.moves()))?;
        let counted = |reader: &CellReader| {
            let holder = view.counted()?;
            let placed: Vec<BigInt> = reader.placed.iter().map(Term::to_bigint).collect();
            Some(holder.among(&reader.label, &placed))
        };
        while reader.label < self.cells && !matches!(view, View::Turns | View::Labels) {
            ring += 1;
            let ring_end = board.big_ring_start(&ring)?;
            let inside_ring = counted(&reader);
            while reader.label < ring_end {
                if !wants_more() {
                    return Ok(());
                }
                let len = u64::try_from(&ring_end - &reader.label).map_or(BATCH, |left| left.min(BATCH));
                reader.read(source, len, emit)?;
            }
            if let Some((through, inside)) = counted(&reader).zip(inside_ring) {
                emit(&[(through - inside).into()])?;
            }
        }
        Ok(())
    }
}
