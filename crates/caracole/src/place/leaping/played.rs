//! The engine, however far out it has taken a game up. Beyond 64 bits, it counts labels and pieces from the ring
//! where it took over.

use crate::board::MAX_LABEL;
use crate::place::engine::{Engine, Halt, Limits};
use crate::place::leapers::Leapers;
use crate::rules::Rotation;
use crate::spelling::{Repeat, Speller, part_of};
use crate::stage::legs;
use crate::stream::Span;
use std::ops::Range;

/// An engine has to be replaced after this many cells, and no army may lead by more, or its clocks would overflow.
const CELLS_PER_ENGINE: u64 = 1 << 55;

/// What becomes of the cells that are passed.
pub enum Output<'a, 'b> {
    Nothing,
    /// They must be near enough to have their true labels.
    Spans(&'a mut (dyn FnMut(&Span) + 'b)),
    Letters(&'a mut Speller),
}

/// Some whole rings that are final, in the seats' letters.
pub struct LastRings {
    pub rings: Range<i64>,
    /// Counting from the first.
    pub cells: Vec<Repeat<'static>>,
    /// Each seat's pieces on them and inside them.
    pub ranks: Vec<u128>,
}

impl LastRings {
    fn cell_of(&self, label: u128) -> i64 {
        (label - legs::start(self.rings.start, 0)) as i64
    }

    pub fn legs(&self) -> Vec<Vec<Repeat<'static>>> {
        let cell = |ring, side| self.cell_of(legs::start(ring, side));
        let leg = |(ring, side)| part_of(&self.cells, cell(ring, side)..cell(ring, side + 1));
        legs::of(self.rings.clone()).map(leg).collect()
    }

    /// Each seat's pieces below one of their labels.
    pub fn ranks_at(&self, label: u128) -> Vec<u128> {
        let mut later = vec![0; self.ranks.len() + 1];
        for repeat in &self.cells {
            repeat.count(self.cell_of(label)..i64::MAX, &mut later);
        }
        self.ranks.iter().zip(&later[1..]).map(|(rank, &later)| rank - u128::from(later)).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Played {
    pub engine: Leapers,
    /// What to add to its labels and to its counts.
    label_base: u128,
    rank_base: u128,
    /// The label by which it has to be replaced.
    pub expiry: u128,
    /// The rings that are being gathered, and their cells so far.
    pub sample: Option<(Range<i64>, Speller)>,
}

impl Played {
    /// An engine whose labels and counts are the true ones.
    pub fn new(engine: Leapers) -> Played {
        Played { engine, label_base: 0, rank_base: 0, expiry: CELLS_PER_ENGINE.into(), sample: None }
    }

    /// An engine like `model`, which stands at a label in the last of some rings or at their end. There is one more of
    /// them than a leap crosses, at least.
    pub fn after(
        model: &Leapers,
        rules: &Rotation,
        last: &LastRings,
        label: u128,
        memory: u64,
    ) -> Result<Played, Halt> {
        // The engine's rings start with side 1.
        let ring = last.rings.end - 1 - rules.reach() as i64;
        let start = legs::start(ring, 1);
        let ranks = last.ranks_at(start);
        let rank_base = ranks.iter().copied().min().expect("a game has a seat");
        let lead = |rank: &u128| u64::try_from(rank - rank_base).ok().filter(|&lead| lead <= CELLS_PER_ENGINE);
        // It would hold every ring between the first army and the last.
        let leads: Vec<u64> = ranks.iter().map(lead).collect::<Option<_>>().ok_or(Halt::OutOfMemory)?;
        let label_base = if start <= MAX_LABEL.into() { 0 } else { start };
        let cells = part_of(&last.cells, last.cell_of(start)..i64::MAX);
        let engine = model.moved_to(rules, ring as u64 + 1, (start - label_base) as u64, &leads, &cells);
        let expiry = start + u128::from(CELLS_PER_ENGINE);
        let mut played = Played { engine, label_base, rank_base, expiry, sample: None };
        played.play(label, u64::MAX, memory, &mut Output::Nothing)?;
        Ok(played)
    }

    pub fn finished(&self) -> u128 {
        self.label_base + u128::from(self.engine.finished())
    }

    pub fn counts(&self) -> Vec<u128> {
        self.engine.counts().into_iter().map(|count| self.rank_base + u128::from(count)).collect()
    }

    /// Plays towards a label, for at most about so much work.
    pub fn play(&mut self, label: u128, work: u64, memory: u64, output: &mut Output) -> Result<(), Halt> {
        let Played { engine, sample, .. } = self;
        let limits =
            Limits { cells: (label - self.label_base) as u64, work: engine.work().saturating_add(work), memory };
        match output {
            Output::Spans(sink) => {
                debug_assert!(self.label_base == 0 && sample.is_none());
                engine.play(limits, Some(sink))
            }
            Output::Nothing if sample.is_none() => engine.play(limits, None),
            output => {
                let mut spell = |span: &Span| {
                    if let Output::Letters(speller) = output {
                        speller.add_span(span);
                    }
                    if let Some((_, speller)) = sample {
                        speller.add_span(span);
                    }
                };
                engine.play(limits, Some(&mut spell))
            }
        }
    }

    /// The sample, if it has just been completed.
    pub fn take_sample(&mut self) -> Option<LastRings> {
        let finished = self.finished();
        let (rings, speller) = self.sample.take_if(|(rings, _)| legs::start(rings.end, 0) == finished)?;
        Some(LastRings { rings, cells: speller.finish(), ranks: self.counts() })
    }
}
