//! Ranks and letters from some ring on, whichever stage they are in.

use super::description::Description;
use super::formulas::Formulas;
use super::holder::Holder;
use super::legs;
use crate::spelling::{Repeat, Speller};
use num_bigint::BigInt;
use std::sync::Arc;

/// Stages that describe every cell from a ring on.
#[derive(Debug)]
pub struct Claim {
    /// The last is endless.
    stages: Vec<Formulas>,
}

impl Claim {
    /// Of consecutive stages, given each army's pieces before the first.
    pub fn new(descriptions: impl IntoIterator<Item = Description>, ranks: &[u128]) -> Claim {
        let mut stages = Vec::new();
        let mut next_ranks = Some(ranks.to_vec());
        for description in descriptions {
            let formulas = Formulas::new(description, &next_ranks.expect("only the last stage is endless"));
            next_ranks = formulas.ranks_at_end();
            stages.push(formulas);
        }
        debug_assert!(next_ranks.is_none());
        Claim { stages }
    }

    /// The first label that it describes.
    pub fn start(&self) -> u128 {
        legs::start(self.start_ring(), 0)
    }

    pub fn start_ring(&self) -> i64 {
        self.stages[0].description.start_ring
    }

    pub fn endless(&self) -> &Formulas {
        &self.stages[self.stages.len() - 1]
    }

    pub fn descriptions(&self) -> impl Iterator<Item = &Description> {
        self.stages.iter().map(|stage| &*stage.description)
    }

    fn stages_from_ring(&self, ring: &BigInt) -> &[Formulas] {
        let ring = i64::try_from(ring).unwrap_or(i64::MAX);
        &self.stages[self.stages.partition_point(|stage| stage.description.start_ring <= ring) - 1..]
    }

    fn stages_from_label(&self, label: &BigInt) -> &[Formulas] {
        let label = u128::try_from(label).unwrap_or(u128::MAX);
        &self.stages[self.stages.partition_point(|it| legs::start(it.description.start_ring, 0) <= label) - 1..]
    }

    pub fn description_of(&self, ring: &BigInt) -> &Arc<Description> {
        &self.stages_from_ring(ring)[0].description
    }

    /// Each army's pieces below a label.
    pub fn ranks(&self, label: &BigInt) -> Vec<BigInt> {
        self.stages_from_label(label)[0].ranks(label)
    }

    /// How many cells of a kind come before the endless stage.
    pub fn before_endless(&self, holder: Holder) -> BigInt {
        let cells = BigInt::from(legs::start(self.endless().description.start_ring, 0));
        holder.among(&cells, &self.ranks(&cells))
    }

    /// `len` cells, counting from the first.
    pub fn spell(&self, from: &BigInt, len: u64) -> Vec<Repeat<'static>> {
        let mut speller = Speller::default();
        let mut done = 0;
        while done < len {
            let label = from + done;
            let stage = &self.stages_from_label(&label)[0];
            let room = stage.description.end_ring().and_then(|end| u64::try_from(legs::start(end, 0) - &label).ok());
            let cells = room.map_or(len - done, |room| room.min(len - done));
            stage.spell(&label, cells, &mut speller);
            done += cells;
        }
        speller.finish()
    }
}
