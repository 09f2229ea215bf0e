//! Step 5: follows the machine's true run from the start, until its swing is large enough for the barriers to take over.

use crate::certificate::{Barrier, Certificate};
use crate::form::Form;
use crate::int::{Int, int};
use crate::machine::{FAR, NEAR};
use crate::poly::Range;
use crate::refusal::{Checked, require};
use crate::swings::{Slice, Swings};
use std::cmp::Ordering;

/// A node and the three counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// It describes the rings before ring m.
    pub node: usize,
    /// m.
    pub ring: i64,
    /// d.
    pub offset: i64,
    /// l.
    pub lead: i64,
}

impl Barrier {
    /// How it compares with a size, on some ring.
    fn compare(&self, ring: i64, size: Int) -> Checked<Ordering> {
        let (numerator, denominator) = self.ratio;
        Ok((int(ring) * denominator - size * size.abs() * numerator).get()?.cmp(&0))
    }
}

impl State {
    pub fn start(certificate: &Certificate) -> State {
        let start = &certificate.start;
        State { node: 0, ring: start.ring.into(), offset: start.offset, lead: start.lead }
    }

    /// One ring on.
    pub fn step(self, certificate: &Certificate) -> Checked<State> {
        let State { node, ring, offset, lead } = self;
        let node = &certificate.nodes[node];
        require((int(offset).abs() * certificate.narrowness).get()? <= ring, "the true run is too wide for its ring")?;
        let scaled_lead = (int(lead) * certificate.denominator).get()?;
        let mut cuts_passed = 0;
        while cuts_passed < node.cuts.len() && Form::cut(node.cuts[cuts_passed]).at(ring, offset, 0).get()? <= scaled_lead {
            cuts_passed += 1;
        }
        let edge = cuts_passed.checked_sub(1).and_then(|index| node.edges.get(index)?.as_ref());
        require(edge.is_some(), "the true run comes where a node has no edge")?;
        let Some(edge) = edge else { return Ok(self) };
        Ok(State {
            node: edge.next,
            ring: (int(ring) + 1).get()?,
            offset: (int(offset) + edge.shift).get()?,
            lead: (int(lead) + int(offset) * edge.rate + edge.gain).get()?,
        })
    }

    /// As a slice, if it is the start of a stage that `swings` covers.
    fn as_start(self, swings: &Swings) -> Checked<Option<(Slice, i64)>> {
        let Some(number) = swings.machine.cycle_at[self.node] else { return Ok(None) };
        let Certificate { cycles, bounds, .. } = swings.machine.certificate;
        let size = (int(self.offset) * cycles[number].sign()).get()?;
        let slice = Slice { cycle: number, size: size.into(), lead: Range::exactly(self.lead) };
        let is_start = size >= bounds.leap_from
            && cycles[number].leads(slice.size, NEAR, FAR).surely_holds(slice.lead)?
            && bounds.upper.compare(self.ring, int(size))?.is_ge()
            && bounds.lower.compare(self.ring, int(size))?.is_le();
        Ok(is_start.then_some((slice, size)))
    }

    /// The start of the next stage, if this is a start that can go only one way.
    pub fn leap(self, swings: &Swings) -> Checked<Option<State>> {
        let Some((slice, _)) = self.as_start(swings)? else { return Ok(None) };
        let mut outcomes = Vec::new();
        swings.follow(&slice, |outcome| {
            outcomes.push(outcome);
            Ok(())
        })?;
        let [only] = &outcomes[..] else { return Ok(None) };
        let cycle = &swings.machine.certificate.cycles[only.slice.cycle];
        let next = State {
            node: cycle.head,
            ring: (only.rings + self.ring).as_line()?.0,
            offset: (only.slice.size * cycle.sign()).as_line()?.0,
            lead: only.slice.lead.low.as_line()?.0,
        };
        Ok(Range::exactly(next.lead).surely_holds(only.slice.lead)?.then_some(next))
    }
}

/// Returns the start of a stage at which the lower barrier is above the floor, and the size is the slack away from both.
pub fn follow(swings: &Swings, span: std::ops::Range<u64>) -> Checked<State> {
    let certificate = swings.machine.certificate;
    let meter = swings.machine.meter;
    let bounds = &certificate.bounds;
    let mut state = State::start(certificate);
    loop {
        if let Some((_, size)) = state.as_start(swings)? {
            meter.advance(&span, size as u64, bounds.floor as u64);
            if bounds.lower.compare(state.ring, int(bounds.floor))?.is_ge() {
                let is_clear = bounds.upper.compare(state.ring, int(size) + bounds.slack)?.is_ge()
                    && bounds.lower.compare(state.ring, int(size) - bounds.slack)?.is_le();
                require(is_clear, "the true run is too near a barrier at the floor")?;
                return Ok(state);
            } else if let Some(next) = state.leap(swings)? {
                state = next;
                continue;
            }
        }
        meter.spend(1)?;
        let excess = int(state.offset).abs() - int(bounds.slack) * 2;
        require(bounds.upper.compare(state.ring, excess)?.is_ge(), "the true run swings beyond the upper barrier")?;
        state = state.step(certificate)?;
    }
}
