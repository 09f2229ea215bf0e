//! Step 5: follows the machine's true run from the start, until its swing is large enough for step 6 to take over.

use crate::certificate::{Bounds, Certificate};
use crate::form::Form;
use crate::int::{Int, int};
use crate::machine::{FAR, Machine, NEAR};
use crate::poly::Range;
use crate::refusal::{Checked, needed, require};
use crate::swings::{Slice, Swings};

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

impl Bounds {
    fn is_under_ceiling(&self, ring: i64, size: Int) -> Checked<bool> {
        let (numerator, denominator) = self.ceiling;
        Ok((int(ring) * denominator - size * size.abs() * numerator).get()? >= 0)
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
        while cuts_passed < node.cuts.len()
            && Form::cut(node.cuts[cuts_passed]).at(ring, offset, 0).get()? <= scaled_lead
        {
            cuts_passed += 1;
        }
        let edge = cuts_passed.checked_sub(1).and_then(|index| node.edges.get(index)?.as_ref());
        let edge = needed(edge, "the true run comes where a node has no edge")?;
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
            && bounds.is_under_ceiling(self.ring, int(size))?;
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

/// Returns the start of a stage whose size is the slack away from the floor and the ceiling, on a ring from which any swing within
/// twice the slack of the floor is small.
pub fn follow(swings: &Swings, span: std::ops::Range<u64>) -> Checked<State> {
    let Machine { certificate, meter, .. } = swings.machine;
    let bounds = &certificate.bounds;
    let near_floor = int(bounds.slack) * 2 + bounds.floor;
    let last_ring = (near_floor * near_floor * bounds.small).get()?;
    let mut state = State::start(certificate);
    loop {
        if let Some((_, size)) = state.as_start(swings)? {
            meter.advance(&span, size as u64, bounds.floor as u64);
            if state.ring >= last_ring {
                require(size - bounds.slack >= bounds.floor, "the true run ends too near the floor")?;
                let has_headroom = bounds.is_under_ceiling(state.ring, int(size) + bounds.slack)?;
                require(has_headroom, "the true run ends too near the ceiling")?;
                return Ok(state);
            } else if let Some(next) = state.leap(swings)? {
                state = next;
                continue;
            }
        }
        meter.spend(certificate.nodes[state.node].cuts.len() as u64 / 2 + 1)?;
        let excess = int(state.offset).abs() - int(bounds.slack) * 2;
        require(bounds.is_under_ceiling(state.ring, excess)?, "the true run swings through the ceiling")?;
        state = state.step(certificate)?;
    }
}
