//! Finds every cycle that a large swing can come to, and every edge that it can take on the way.
//!
//! One large swing stands for all: each edge is learned at a sample, and holds between cuts that are forms.

use super::chart::{Chart, Effect, Point};
use super::obstacle::Found;
use caracole_swing::Cycle;
use num_integer::Integer;
use rustc_hash::FxHashSet;

/// The sample swing. Its lead is far from the switch long before it comes to a cut that grows with the ring.
const RING: i64 = 1 << 38;
const SIZE: i64 = 1 << 16;
const FAR_LEAD: i64 = SIZE << 12;

/// A cycle's sign is that of the lead while the game goes round it.
fn sign_of(cycle: &Cycle) -> i64 {
    -cycle.shift.signum()
}

/// The most that the lead comes to in a stage, over the square of its size.
fn curvature(cycle: &Cycle) -> f64 {
    cycle.rate as f64 / (2 * cycle.shift.abs()) as f64
}

pub struct Closing<'a, 'b> {
    chart: &'a mut Chart<'b>,
    /// The ring is at least this times the square of the size.
    ratio: f64,
    pub cycles: Vec<Cycle>,
    /// Nodes whose far edges have been followed, and nodes that have all the edges of a stage, each with its sign.
    followed: FxHashSet<(usize, i64)>,
    deepened: FxHashSet<(usize, i64)>,
    /// The first cut in a stage that changes how it goes, as the curvature over its slope, with a cycle that comes to it.
    pub event: Option<((i64, i64), Cycle)>,
}

impl<'a, 'b> Closing<'a, 'b> {
    /// For swings as large as a ratio allows.
    pub fn close(chart: &'a mut Chart<'b>, ratio: f64) -> Found<Closing<'a, 'b>> {
        let mut closing = Closing {
            chart,
            ratio,
            cycles: Vec::new(),
            followed: Default::default(),
            deepened: Default::default(),
            event: None,
        };
        closing.follow_far(0, 1)?;
        let mut done = 0;
        while let Some(&cycle) = closing.cycles.get(done) {
            closing.cross_switch(&cycle)?;
            done += 1;
        }
        Ok(closing)
    }

    /// Counters at which a node's forms are whole, in the sample swing.
    fn sample(&self, node: usize, offset: i64, lead: i64) -> Point {
        let sample = self.chart.nodes[node].sample;
        let near = |goal: i64, value: i64| goal + (value - goal).mod_floor(&self.chart.denominator);
        Point { ring: near(RING, sample.ring), offset: near(offset, sample.offset), lead }
    }

    /// Each edge for the leads from that of a point to `last`: its effect, its first point, and its last lead.
    fn sweep(&mut self, node: usize, mut point: Point, last: i64) -> Found<Vec<(Effect, Point, i64)>> {
        let denominator = self.chart.denominator;
        let mut parts = Vec::new();
        while point.lead <= last {
            let edge = self.chart.edge(node, point)?;
            let own_last = (point.cut(edge.below) - 1).div_euclid(denominator);
            parts.push((edge.effect, point, own_last.min(last)));
            point.lead = own_last + 1;
        }
        Ok(parts)
    }

    fn far_effect(&mut self, node: usize, sign: i64) -> Found<Effect> {
        let point = self.sample(node, SIZE, sign * FAR_LEAD);
        Ok(self.chart.edge(node, point)?.effect)
    }

    /// Takes the edges for a lead that is far from the switch, and adds the cycle that they come to if it is new.
    fn follow_far(&mut self, mut node: usize, sign: i64) -> Found<()> {
        let mut path = Vec::new();
        while self.followed.insert((node, sign)) {
            path.push(node);
            node = self.far_effect(node, sign)?.next;
        }
        let Some(first) = path.iter().position(|&earlier| earlier == node) else { return Ok(()) };
        let nodes = &path[first..];
        let cycle = self.cycle_from(node, nodes.len(), sign)?;
        if sign_of(&cycle) != sign || cycle.rate <= 0 {
            return Err("a near-tie may start a stage that never ends".into());
        }
        let reached = self.deepen(&cycle)?;
        let is_free = |node: usize| self.cycles.iter().all(|cycle| cycle.head != node);
        let is_head = |&index: &usize| {
            is_free(nodes[index]) && !self.can_avoid(nodes[index], nodes[(index + nodes.len() / 2) % nodes.len()], sign)
        };
        let head = (0..nodes.len()).find(is_head).ok_or("its stages have no ring in common")?;
        let cycle = self.cycle_from(nodes[head], nodes.len(), sign)?;
        self.cycles.push(cycle);
        for node in reached {
            self.follow_far(node, sign)?;
        }
        Ok(())
    }

    fn cycle_from(&mut self, head: usize, rings: usize, sign: i64) -> Found<Cycle> {
        let mut cycle = Cycle { head, rings: rings as i64, shift: 0, rate: 0, gain: 0 };
        let mut node = head;
        for _ in 0..rings {
            let effect = self.far_effect(node, sign)?;
            cycle.gain += effect.gain + effect.rate * cycle.shift;
            cycle.rate += effect.rate;
            cycle.shift += effect.shift;
            node = effect.next;
        }
        Ok(cycle)
    }

    /// Whether a stage can go round from one node without passing another.
    fn can_avoid(&self, avoided: usize, from: usize, sign: i64) -> bool {
        let mut seen = FxHashSet::from_iter([avoided]);
        let mut waiting = vec![from];
        while let Some(node) = waiting.pop() {
            let edges = self.chart.nodes[node].edges.iter();
            let in_stage = edges.filter(|edge| edge.from[1] * sign > 0 || edge.below[1] * sign > 0);
            waiting.extend(in_stage.map(|edge| edge.effect.next).filter(|&next| seen.insert(next)));
        }
        from != avoided && seen.contains(&from)
    }

    /// Learns the edges for every lead in a stage, at each node that a cycle can lead to. Returns those that had lacked them.
    fn deepen(&mut self, cycle: &Cycle) -> Found<Vec<usize>> {
        let sign = sign_of(cycle);
        let deepest = sign * (RING as f64 * curvature(cycle) / self.ratio) as i64;
        let nearest = sign * FAR_LEAD;
        let mut reached = Vec::new();
        let mut waiting = vec![cycle.head];
        while let Some(node) = waiting.pop() {
            if self.deepened.insert((node, sign)) {
                reached.push(node);
                let parts =
                    self.sweep(node, self.sample(node, sign * SIZE, nearest.min(deepest)), nearest.max(deepest))?;
                waiting.extend(parts.iter().map(|(effect, ..)| effect.next));
                for pair in parts.windows(2).filter(|pair| pair[0].0 != pair[1].0) {
                    let slope = self.chart.edge(node, pair[1].1)?.from[1].abs();
                    let ratio = (cycle.rate * self.chart.denominator, 2 * cycle.shift.abs() * slope);
                    if self.event.is_none_or(|(first, _)| ratio.0 * first.1 > first.0 * ratio.1) {
                        self.event = Some((ratio, *cycle));
                    }
                }
            }
        }
        Ok(reached)
    }

    /// Takes every lead in the last rounds of a stage through the switch, and on to the next cycle.
    fn cross_switch(&mut self, cycle: &Cycle) -> Found<()> {
        let sign = sign_of(cycle);
        let farthest = sign * 2 * cycle.rate * SIZE;
        let mut waiting = vec![(cycle.head, self.sample(cycle.head, -sign * SIZE, farthest.min(0)), farthest.max(0))];
        while let Some((node, point, last)) = waiting.pop() {
            if (point.lead * -sign).min(last * -sign) > farthest.abs() / 2 {
                self.follow_far(node, -sign)?;
                continue;
            } else if point.offset * sign >= 0 {
                return Err("a switch may not end".into());
            }
            for (effect, first, last) in self.sweep(node, point, last)? {
                waiting.push((effect.next, first.after(effect), Point { lead: last, ..first }.after(effect).lead));
            }
        }
        Ok(())
    }
}
