//! The rules that leaping learns, as nodes and edges in three counters.
//!
//! A node is a rim, with each of its counters as a form in the ring, the offset and the lead. Following a rule gives new
//! forms. Whole multiples are then moved from them into the offset and the lead, and that leaves only so many nodes.

use super::obstacle::Found;
use crate::budget::{Budget, Reservation};
use crate::place::{Counters, Learner, Position, Rule, State};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const MOST_NODES: usize = 40_000;
const BYTES_PER_NODE: u64 = 6000;

/// The coefficients of 1, the ring, the offset and the lead, times a chart's denominator.
pub type Form = [i64; 4];
/// The same, for a value of the lead.
pub type Cut = [i64; 3];

/// The three counters.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub ring: i64,
    pub offset: i64,
    pub lead: i64,
}

impl Point {
    fn value(self, [one, per_ring, per_offset, per_lead]: Form) -> i64 {
        one + per_ring * self.ring + per_offset * self.offset + per_lead * self.lead
    }

    pub fn cut(self, [one, per_ring, per_offset]: Cut) -> i64 {
        self.value([one, per_ring, per_offset, 0])
    }

    pub fn after(self, effect: Effect) -> Point {
        let lead = self.lead + effect.rate * self.offset + effect.gain;
        Point { ring: self.ring + 1, offset: self.offset + effect.shift, lead }
    }
}

#[derive(Clone, Debug)]
pub struct Forms {
    pub state: Arc<State>,
    pub hidden: Vec<Form>,
    /// Each army's, less the first army's.
    pub ranks: Vec<Form>,
}

impl Forms {
    /// The counters that some function makes of each form.
    fn counters(&self, value: impl Fn(&Form) -> i64) -> Counters {
        Counters {
            hidden: self.hidden.iter().map(&value).collect(),
            ranks: self.ranks.iter().map(|form| value(form).into()).collect(),
        }
    }

    /// The forms that the offset and the lead are read from.
    fn pivots(&self) -> Option<(Form, Form)> {
        Some((*self.hidden.iter().find(|form| form[2] != 0)?, *self.ranks.iter().find(|form| form[3] != 0)?))
    }
}

/// The hidden blocks, and then each army's rank less the first army's.
pub fn values(Counters { hidden, ranks }: &Counters) -> Vec<i64> {
    let leads = ranks.iter().map(|rank| (rank - ranks[0]) as i64);
    hidden.iter().copied().chain(leads).collect()
}

/// What an edge does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub next: usize,
    pub shift: i64,
    pub rate: i64,
    pub gain: i64,
}

#[derive(Clone, Debug)]
pub struct Edge {
    /// It is taken by leads from this cut to below that.
    pub from: Cut,
    pub below: Cut,
    /// All that its rule needs the lead to be at least, and to be below.
    pub floors: Vec<Cut>,
    pub ceilings: Vec<Cut>,
    pub effect: Effect,
    pub legs: Arc<[Vec<u8>]>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub forms: Forms,
    /// Counters at which its forms are whole numbers.
    pub sample: Point,
    /// In the order of their leads.
    pub edges: Vec<Edge>,
}

pub struct Chart<'a> {
    pub learner: Learner,
    pub denominator: i64,
    pub nodes: Vec<Node>,
    numbers: FxHashMap<(usize, Vec<Form>, Vec<Form>), usize>,
    pub budget: &'a Budget,
    memory: Reservation,
}

impl<'a> Chart<'a> {
    pub fn new(learner: Learner, denominator: i64, forms: Forms, sample: Point, budget: &'a Budget) -> Chart<'a> {
        let mut chart = Chart {
            learner,
            denominator,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            budget,
            memory: Reservation::default(),
        };
        chart.number(forms, sample);
        chart
    }

    fn number(&mut self, forms: Forms, sample: Point) -> usize {
        let key = (forms.state.number, forms.hidden.clone(), forms.ranks.clone());
        *self.numbers.entry(key).or_insert_with(|| {
            self.nodes.push(Node { forms, sample, edges: Vec::new() });
            self.nodes.len() - 1
        })
    }

    /// Forgets all that it has learned since it had these nodes.
    pub fn go_back_to(&mut self, nodes: Vec<Node>) {
        self.numbers.retain(|_, number| *number < nodes.len());
        self.nodes = nodes;
    }

    /// The node and the counters that describe a position, if any do.
    pub fn locate(&self, position: &Position) -> Option<(usize, Point)> {
        let actual = values(&position.counters);
        let describes = |(number, Node { forms, .. }): (usize, &Node)| {
            let pairs = || forms.hidden.iter().chain(&forms.ranks).zip(&actual);
            let solve = |point: Point, term: usize| {
                let (form, value) = pairs().find(|(form, _)| form[term] != 0)?;
                Some((value * self.denominator - point.value(*form)) / form[term])
            };
            let mut point = Point { ring: position.ring, offset: 0, lead: 0 };
            point.offset = solve(point, 2)?;
            point.lead = solve(point, 3)?;
            pairs().all(|(form, value)| point.value(*form) == value * self.denominator).then_some((number, point))
        };
        self.nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.forms.state.number == position.state.number)
            .find_map(describes)
    }

    /// The edge that a node takes at a point, which is learned if it is new.
    pub fn edge(&mut self, node: usize, point: Point) -> Found<&Edge> {
        let lead = point.lead * self.denominator;
        let edges = &self.nodes[node].edges;
        let index = edges.partition_point(|edge| point.cut(edge.below) <= lead);
        if edges.get(index).is_none_or(|edge| lead < point.cut(edge.from)) {
            self.budget.check()?;
            let bytes = self.learner.bytes() + self.nodes.len() as u64 * BYTES_PER_NODE;
            if !self.budget.resize(&mut self.memory, bytes) {
                return Err(self.budget.exceeded("the search for a proof", "to follow this game's swings").into());
            }
            let mut edge = self.learn(node, point).ok_or("a large swing might break up a field")?;
            // Rules may overlap, but edges may not.
            let edges = &mut self.nodes[node].edges;
            if let Some(lower) = edges[..index].last().filter(|it| point.cut(it.below) >= point.cut(edge.from)) {
                edge.from = lower.below;
            }
            if let Some(higher) = edges.get(index).filter(|it| point.cut(it.from) <= point.cut(edge.below)) {
                edge.below = higher.from;
            }
            edges.insert(index, edge);
        }
        Ok(&self.nodes[node].edges[index])
    }

    fn learn(&mut self, node: usize, point: Point) -> Option<Edge> {
        let forms = self.nodes[node].forms.clone();
        let counters = forms.counters(|&form| point.value(form) / self.denominator);
        if self.nodes.len() >= MOST_NODES || counters.hidden.iter().any(|&blocks| blocks < 0) {
            return None;
        }
        let (rule, legs) = self.learner.whole_rule(&forms.state, &counters)?;
        let mut floors = Vec::new();
        let mut ceilings = Vec::new();
        for [one, per_ring, per_offset, per_lead] in self.guards(&forms, &rule) {
            match per_lead / self.denominator {
                0 => {}
                1 => floors.push([-one, -per_ring, -per_offset]),
                -1 => ceilings.push([one + self.denominator, per_ring, per_offset]),
                _ => return None,
            }
        }
        // Far out, the coefficient of the ring decides which is nearest.
        let from = *floors.iter().max_by_key(|cut| (cut[1], point.cut(**cut)))?;
        let below = *ceilings.iter().min_by_key(|cut| (cut[1], point.cut(**cut)))?;
        let effect = self.effect(&forms, &rule, point)?;
        Some(Edge { from, below, floors, ceilings, effect, legs: legs.into() })
    }

    /// Each is at least 0 where the rule holds. Marks are linear, so they can be worked out a term at a time.
    fn guards(&self, forms: &Forms, rule: &Rule) -> Vec<Form> {
        let mut guards: Vec<Form> = rule.guards.iter().map(|guard| [guard.slack * self.denominator, 0, 0, 0]).collect();
        let mut marks = Vec::new();
        for term in 0..4 {
            rule.zones.mark(&forms.counters(|form| form[term]), &mut marks);
            for (form, guard) in guards.iter_mut().zip(&rule.guards) {
                form[term] += guard.gap(&marks);
            }
        }
        guards
    }

    fn effect(&mut self, forms: &Forms, rule: &Rule, point: Point) -> Option<Effect> {
        if rule.pins.iter().any(|&(fold, _)| forms.hidden[fold][1..] != [0; 3]) {
            return None;
        }
        let follow = |value: &dyn Fn(&Form) -> i64| {
            let mut after = Counters::default();
            rule.follow(&forms.counters(value), &mut after);
            values(&after)
        };
        let constants = follow(&|_| 0);
        let terms = [0, 1, 2, 3].map(|term| follow(&|form| form[term]));
        let mut next: Vec<Form> = Vec::new();
        for (index, constant) in constants.iter().enumerate() {
            let [one, per_ring, per_offset, per_lead] = terms.each_ref().map(|term| term[index] - constant);
            next.push([one + constant * self.denominator - per_ring, per_ring, per_offset, per_lead]);
        }
        let ranks = next.split_off(rule.next_hidden.len());
        let mut next = Forms { state: rule.next.clone(), hidden: next, ranks };

        // The two pivots are kept as near as they can be to those of the first node.
        let (first_fold, first_rank) = self.nodes[0].forms.pivots()?;
        let (fold, rank) = next.pivots()?;
        let rate = (rank[2] - first_rank[2]).div_euclid(rank[3]);
        let shift = (fold[0] - first_fold[0]).div_euclid(fold[2]);
        let gain = (rank[0] - (rank[2] - rank[3] * rate) * shift - first_rank[0]).div_euclid(rank[3]);
        for form in next.hidden.iter_mut().chain(&mut next.ranks) {
            form[2] -= form[3] * rate;
            form[0] -= form[2] * shift + form[3] * gain;
        }
        let mut effect = Effect { next: 0, shift, rate, gain };
        effect.next = self.number(next, point.after(effect));
        Some(effect)
    }
}
