//! Every way through a switch: from the end of one stage, past l = 0, to the start of a stage of the other sign.
//!
//! It takes a few rounds, however large the swing. So it is worked out once, for all sizes, as a table of ranges of l.

use crate::certificate::{Bounds, Cycle};
use crate::machine::{Boxed, FAR, Machine, NEAR, Path, Rings};
use crate::poly::{Poly, Range};
use crate::refusal::{Checked, require};

/// A stage must end within this many rounds' change of l = 0.
pub const FARTHEST: i64 = FAR + 3;

/// The states whose lead is in a range all take one path, to the start of a stage.
pub struct Way {
    /// In terms of the t of its switch.
    pub lead: Range,
    pub path: Path,
    pub cycle: usize,
}

pub struct Switch {
    /// |d| is this plus t.
    least_size: i64,
    /// The states that it covers.
    states: Boxed,
    /// In the order of their leads.
    ways: Vec<Way>,
}

impl Bounds {
    /// The rings on which the ceiling is from one size to another.
    pub(crate) fn ceiling_rings(&self, least: Poly, most: Poly) -> Checked<Range> {
        let (numerator, denominator) = self.ceiling;
        Ok((Range::new(least.times(least)?, most.times(most)?) * numerator).over(denominator))
    }
}

impl Switch {
    /// That after each cycle.
    pub fn all(machine: &Machine) -> Checked<Vec<Switch>> {
        machine.certificate.cycles.iter().map(|cycle| Switch::after(machine, cycle)).collect()
    }

    fn after(machine: &Machine, cycle: &Cycle) -> Checked<Switch> {
        let bounds = &machine.certificate.bounds;
        let least_size = bounds.leap_from - bounds.slack;
        let size = Poly::line(least_size, 1);
        let ring = Rings::from(bounds.ceiling_rings(size - bounds.slack, size)?.low);
        let offset = Range::exactly(size * -cycle.sign());
        let states = Boxed { node: cycle.head, ring, offset, lead: cycle.leads(size, 0, FARTHEST) };

        let mut ways: Vec<Way> = Vec::new();
        let mut going = vec![(states, Path::default())];
        while let Some((now, path)) = going.pop() {
            // Every cycle has a switch.
            let bytes = 4 * (size_of_val(&ways[..]) + size_of_val(&going[..]));
            machine.meter.hold(bytes.saturating_mul(machine.certificate.cycles.len()))?;
            let Some(next_cycle) = start_at(machine, &now, -cycle.sign())? else {
                going.extend(machine.step(&now, path, size)?.into_iter().rev());
                continue;
            };
            let lead = now.lead + path.lift(offset) * -1;
            match ways.last_mut() {
                Some(last) if last.path == path && last.cycle == next_cycle => last.lead = last.lead.hull(lead),
                _ => ways.push(Way { lead, path, cycle: next_cycle }),
            }
        }
        for pair in ways.windows(2) {
            let [lower, higher] = [pair[0].lead, pair[1].lead];
            let is_in_order = higher.low.surely_at_least(lower.low)? && higher.high.surely_at_least(lower.high)?;
            require(is_in_order, "the ways through a switch may be out of order")?;
        }
        Ok(Switch { least_size, states, ways })
    }

    /// Requires that it covers some states, at which |d| is `size`.
    pub fn check_covers(&self, states: &Boxed, size: Poly) -> Checked {
        let t = size - self.least_size;
        require(t.surely_at_least(0)?, "a stage may end too small for its switch")?;
        let is_late_enough = states.ring.first.surely_at_least(self.states.ring.first.of(t)?)?;
        require(is_late_enough, "a stage may end too early for its switch")?;
        let is_near = self.states.lead.of(t)?.surely_holds(states.lead)?;
        require(is_near, "a stage may end too far from its switch, or beyond it")
    }

    /// Visits each way that some of those states may take, with their leads.
    pub fn follow(&self, size: Poly, lead: Range, mut visit: impl FnMut(&Way, Range) -> Checked) -> Checked {
        let t = size - self.least_size;
        // The ways are in order, so all before one that is too low are too low, and likewise at the other end.
        let mut first = 0;
        let mut end = self.ways.len();
        while first < end {
            let middle = first.midpoint(end);
            if lead.low.surely_at_least(self.ways[middle].lead.high.of(t)? + 1)? {
                first = middle + 1;
            } else {
                end = middle;
            }
        }
        for way in &self.ways[first..] {
            let own = way.lead.of(t)?;
            if lead.is_surely_below(own)? {
                break;
            } else if let Some(common) = own.meet(lead)? {
                visit(way, common)?;
            }
        }
        Ok(())
    }
}

/// The cycle of a stage with a given sign that all of some states start, if they do.
fn start_at(machine: &Machine, states: &Boxed, sign: i64) -> Checked<Option<usize>> {
    let Some(number) = machine.cycle_at[states.node] else { return Ok(None) };
    let cycle = &machine.certificate.cycles[number];
    let starts = cycle.leads(states.offset.low * sign, NEAR, FAR);
    Ok((cycle.sign() == sign && starts.surely_holds(states.lead)?).then_some(number))
}
