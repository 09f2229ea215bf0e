//! Ranks and letters from a certificate's start ring on, whichever stage they are in.

use super::formulas::Formulas;
use crate::proof::description::Description;
use crate::proof::legs;
use caracole_check::Certificate;
use num_bigint::BigInt;

pub struct Claim {
    /// The last is endless.
    stages: Vec<Formulas>,
}

impl Claim {
    /// The certificate must have been accepted.
    pub fn of(certificate: &Certificate) -> Claim {
        let mut stages = Vec::new();
        let mut next = Some((certificate.start_ring.into(), certificate.ranks.clone()));
        for stage in &certificate.stages {
            let (ring, ranks) = next.expect("only the last stage is endless");
            let formulas = Formulas::new(Description::of(stage, ring), &ranks);
            next = formulas.description.end_ring().zip(formulas.ranks_at_end());
            stages.push(formulas);
        }
        Claim { stages }
    }

    pub fn start_ring(&self) -> i64 {
        self.stages[0].description.start_ring
    }

    pub fn endless(&self) -> &Formulas {
        &self.stages[self.stages.len() - 1]
    }

    pub fn descriptions(&self) -> impl Iterator<Item = &Description> {
        self.stages.iter().map(|stage| &stage.description)
    }

    fn stages_from_ring(&self, ring: &BigInt) -> &[Formulas] {
        let ring = i64::try_from(ring).unwrap_or(i64::MAX);
        &self.stages[self.stages.partition_point(|stage| stage.description.start_ring <= ring) - 1..]
    }

    fn stages_from_label(&self, label: &BigInt) -> &[Formulas] {
        let label = u64::try_from(label).unwrap_or(u64::MAX);
        &self.stages[self.stages.partition_point(|it| legs::start(it.description.start_ring, 0) <= label) - 1..]
    }

    pub fn description_of(&self, ring: &BigInt) -> &Description {
        &self.stages_from_ring(ring)[0].description
    }

    /// The period of a ring's stage, or of the next that has more than one.
    pub fn period_near(&self, ring: &BigInt) -> i64 {
        let steady = self.stages_from_ring(ring).iter().find(|stage| stage.description.is_steady());
        steady.expect("the last stage is endless").description.period
    }

    /// Each army's pieces below a label.
    pub fn ranks(&self, label: &BigInt) -> Vec<BigInt> {
        self.stages_from_label(label)[0].ranks(label)
    }

    /// Hands `each` the letters of `len` cells.
    pub fn letters(&self, from: &BigInt, len: u64, mut each: impl FnMut(u8)) {
        let mut done = 0;
        while done < len {
            let label = from + done;
            let stage = &self.stages_from_label(&label)[0];
            let room = stage.description.end_ring().and_then(|end| u64::try_from(legs::start(end, 0) - &label).ok());
            let cells = room.map_or(len - done, |room| room.min(len - done));
            stage.letters(&label, cells, &mut each);
            done += cells;
        }
    }
}
