//! Crosses a stage. While the machine goes round a cycle, d changes steadily and l follows a parabola:
//!
//! ```text
//!                  |l|         . . . .
//!                   |      .             .
//!                   |   .                   .        A stage takes d from its size to about the opposite. So
//!                   |  start               end       the terms in size² cancel, and l ends as near 0 as it began.
//!                   +--+---------0----------+-- d
//! ```
//!
//! On the way it may leave its cycle for a like one, in a round that is not known.

use crate::int::int;
use crate::machine::{Boxed, FAR, Machine, NEAR, Path, Rings};
use crate::poly::{Poly, Range};
use crate::refusal::{Checked, require};

/// How far a stage has come, when it is at the head of a cycle.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub cycle: usize,
    pub rings: Poly,
    pub offset: Poly,
    /// What has been added to l.
    pub lift: Range,
}

impl Progress {
    /// After following a path some number of times. If that is negative, the path's gain must be exact.
    fn after(self, path: Path, times: Poly) -> Checked<Progress> {
        let first = path.lift(Range::exactly(self.offset));
        let steady = Range::new(first.low.times(times)?, first.high.times(times)?);
        let bend = Range::exactly(times.times(times - 1)? * path.rate * path.shift).over(2);
        Ok(Progress {
            cycle: self.cycle,
            rings: self.rings + times * path.rings,
            offset: self.offset + times * path.shift,
            lift: self.lift + steady + bend,
        })
    }
}

/// The ways in which some rounds can go.
struct Leap {
    /// A path that holds each way round the cycle, if there is any.
    round: Option<Path>,
    /// The paths to other heads, with the number of the cycle of each.
    exits: Vec<(usize, Path)>,
}

/// All the stages that start at the head of one cycle, with a size that is a line in t, in a range of rings.
pub struct Stage<'a> {
    pub machine: &'a Machine<'a>,
    pub cycle: usize,
    pub size: Poly,
    pub ring: Rings,
}

impl Stage<'_> {
    /// Every way in which they can end. `pauses` are numbers of rounds, which affect only how closely that is known.
    pub fn ends(&self, pauses: &[Poly]) -> Checked<Vec<Progress>> {
        let cycles = &self.machine.certificate.cycles;
        let cycle = &cycles[self.cycle];
        let all_rounds = (self.size * 2).at_most_over(int(cycle.shift).abs());
        let mut now =
            Progress { cycle: self.cycle, rings: 0.into(), offset: self.size * cycle.sign(), lift: Range::exactly(0) };
        let mut done = Poly::from(0);
        let mut ends = Vec::new();
        for &pause in pauses.iter().chain([&all_rounds]) {
            let rounds = pause - done;
            let Leap { round, exits } = self.leap(now, rounds)?;
            require(all_rounds.surely_at_least(pause)?, "a pause may come after the end of its stage")?;
            for (other, exit) in exits {
                let round = round.unwrap_or(Path::round_of(cycle));
                let other_round = Path::round_of(&cycles[other]);
                require(round.is_like(other_round), "a stage may change to a cycle of another kind")?;
                // Leave in some round, and trace the new cycle back as many. Since the two bend alike, the lift that
                // this gives is linear in that round, and the first and the last speak for all.
                let last = rounds - 1;
                let earliest = now.after(exit, 1.into())?;
                let latest = now.after(round, last)?.after(exit, 1.into())?.after(other_round, last * -1)?;
                let changed = Progress { cycle: other, lift: earliest.lift.hull(latest.lift), ..earliest };
                let rest = all_rounds - done - 1;
                let Leap { round, exits } = self.leap(changed, rest)?;
                require(exits.is_empty(), "a stage may change its cycle twice")?;
                ends.push(changed.after(round.unwrap_or(other_round), rest)?);
            }
            let Some(round) = round else { return Ok(ends) };
            now = now.after(round, rounds)?;
            done = pause;
        }
        ends.push(now);
        Ok(ends)
    }

    /// The states that have come so far.
    pub fn states(&self, now: Progress) -> Boxed {
        let cycles = &self.machine.certificate.cycles;
        Boxed {
            node: cycles[now.cycle].head,
            ring: self.ring.later(now.rings),
            offset: Range::exactly(now.offset),
            lead: cycles[self.cycle].leads(self.size, NEAR, FAR) + now.lift,
        }
    }

    /// Widens the cycle's gain until it holds for every way round, from every state that it can then come to.
    fn leap(&self, now: Progress, rounds: Poly) -> Checked<Leap> {
        require(rounds.surely_at_least(1)?, "two pauses of a stage may be out of order")?;
        let mut round = Path::round_of(&self.machine.certificate.cycles[now.cycle]);
        loop {
            let paths = self.paths_from(self.arc(now, round, rounds - 1)?)?;
            let (returns, exits): (Vec<_>, Vec<_>) =
                paths.into_iter().partition(|&(cycle, path)| cycle == now.cycle && path.is_like(round));
            let wider = returns.iter().fold(round, |wider, &(_, path)| wider.hull(path));
            if wider == round {
                return Ok(Leap { round: (!returns.is_empty()).then_some(round), exits });
            }
            round = wider;
        }
    }

    /// A box that holds the states at the head after each number of rounds, from 0 to `last`.
    fn arc(&self, now: Progress, round: Path, last: Poly) -> Checked<Boxed> {
        let first = self.states(now);
        let end = self.states(now.after(round, last)?);
        let offset = first.offset.hull(end.offset);
        let mut lead = first.lead.hull(end.lead);
        let lifts = round.lift(offset);
        let is_monotonic = lifts.low.surely_at_least(0)? || (lifts.high * -1).surely_at_least(0)?;
        if !is_monotonic {
            // After h rounds, twice the lift is sh + bh², where b = rate × shift. That turns at -s² / 4b.
            let bend = int(round.rate) * round.shift;
            let slopes = round.lift(first.offset) * 2 + Range::exactly(-bend);
            for slope in [slopes.low, slopes.high] {
                let turn = Range::exactly(slope.times(slope)? * -round.shift.signum());
                lead = lead.hull(first.lead + turn.hull(Range::exactly(0)).over(bend.abs() * 8));
            }
        }
        Ok(Boxed { node: first.node, ring: Rings { first: first.ring.first, last: end.ring.last }, offset, lead })
    }

    /// Every path from a box to the next head of a cycle of this stage's sign, with the number of that cycle.
    fn paths_from(&self, states: Boxed) -> Checked<Vec<(usize, Path)>> {
        let cycles = &self.machine.certificate.cycles;
        let mut paths: Vec<(usize, Path)> = Vec::new();
        let mut going = vec![(states, Path::default())];
        while !going.is_empty() {
            let mut next: Vec<(Boxed, Path)> = Vec::new();
            for (states, path) in going {
                for (states, path) in self.machine.step(&states, path, self.size)? {
                    self.machine.meter.spend(next.len() as u64)?;
                    // Like paths have the same rings and offsets.
                    match next
                        .iter_mut()
                        .find(|(other, other_path)| other.node == states.node && other_path.is_like(path))
                    {
                        Some((other, other_path)) => {
                            other.lead = other.lead.hull(states.lead);
                            *other_path = other_path.hull(path);
                        }
                        None => next.push((states, path)),
                    }
                }
            }
            self.machine.meter.hold(8 * size_of_val(&paths[..]))?;
            going = Vec::new();
            for (states, path) in next {
                match self.machine.cycle_at[states.node] {
                    Some(cycle) if cycles[cycle].sign() == cycles[self.cycle].sign() => paths.push((cycle, path)),
                    _ => going.push((states, path)),
                }
            }
        }
        Ok(paths)
    }
}
