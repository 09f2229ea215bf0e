//! Reads a view's terms off consecutive cells.

use super::batches::{Batcher, Emit};
use super::term::Term;
use super::view::View;
use crate::error::Result;
use crate::rules::Count;
use crate::source::Source;
use num_bigint::BigInt;

pub struct CellReader<'a> {
    view: View,
    /// Pieces that come after this move are left out.
    last_move: Option<&'a BigInt>,
    /// That of the next cell.
    pub label: BigInt,
    /// Each army's pieces below the label.
    ranks: Vec<BigInt>,
    /// The same, without those that it has left out.
    pub placed: Vec<Term>,
}

impl<'a> CellReader<'a> {
    pub fn new(source: &mut Source, view: View, label: BigInt, last_move: Option<&'a BigInt>) -> Result<Self> {
        let ranks = source.ranks(&label)?;
        let placed = ranks.iter().cloned().map(Term::from).collect();
        Ok(CellReader { view, last_move, label, ranks, placed })
    }

    /// Emits the terms of the next `len` cells.
    pub fn read(&mut self, source: &mut Source, len: u64, emit: Emit) -> Result<()> {
        // An army has a piece for each round, so no rank or move of these cells is higher.
        let highest = (&self.label + len + 1u32) * source.game().rules().turns.round().len();
        match u64::try_from(highest) {
            Ok(_) => self.read_in(|number| u64::try_from(number).unwrap_or(u64::MAX), source, len, emit),
            Err(_) => self.read_in(BigInt::clone, source, len, emit),
        }
    }

    /// The same, counting in the type that `convert` gives.
    fn read_in<N: Count + Into<Term> + Into<BigInt>>(
        &mut self,
        convert: fn(&BigInt) -> N,
        source: &mut Source,
        len: u64,
        emit: Emit,
    ) -> Result<()> {
        let view = self.view;
        let placed = &mut self.placed[..];
        let last_move = self.last_move.map(convert);
        let mut ranks: Vec<N> = self.ranks.iter().map(convert).collect();
        let mut shown_label = convert(&(&self.label + source.game().first_label()));
        let mut batcher = Batcher::new(emit);
        source.each_piece(&self.label, len, &mut ranks, |piece| {
            let piece = piece.filter(|piece| last_move.as_ref().is_none_or(|last| piece.on_move <= *last));
            if let Some(piece) = &piece {
                placed[piece.army] = &placed[piece.army] + &Term::ONE;
            }
            let term = view.term_of_cell(&shown_label, placed, piece);
            shown_label.inc();
            term.map_or(Ok(()), |term| batcher.push(term))
        })?;
        self.label += len;
        self.ranks = ranks.into_iter().map(Into::into).collect();
        batcher.flush()
    }
}
