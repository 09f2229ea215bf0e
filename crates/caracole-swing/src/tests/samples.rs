//! Certificates to test with, and the steps of a check.

use crate::drift::{self, Limit};
use crate::machine::Machine;
use crate::refusal::{Checked, Meter};
use crate::run::{self, State};
use crate::swings::Swings;
use crate::switch::Switch;
use crate::{Bounds, Certificate, Cycle, Edge, Node, Start, edges, shape, start};
use std::sync::LazyLock;

pub const FILE: &[u8] = include_bytes!("../../../caracole-cli/tests/data/v1/swings.json");
pub static THREE_KNIGHTS: LazyLock<Certificate> = LazyLock::new(|| Certificate::from_json(FILE).unwrap());

pub fn meter() -> Meter<'static> {
    Meter::new(1 << 30, &|_| true)
}

/// A node of three knights where a switch begins, which has several edges.
pub fn branching_node() -> usize {
    THREE_KNIGHTS.nodes.iter().position(|node| node.edges.iter().flatten().count() >= 3).unwrap()
}

/// With only the edges from some nodes, so that step 2 is quick.
pub fn with_edges_from(is_kept: impl Fn(usize, &Node) -> bool) -> Certificate {
    let mut certificate = THREE_KNIGHTS.clone();
    for (number, node) in certificate.nodes.iter_mut().enumerate() {
        if !is_kept(number, node) {
            node.edges.fill(None);
        }
    }
    certificate
}

/// Its node 0 and start are those of an early ring, so that step 3 is quick. It is good for nothing else.
pub fn early_start() -> Certificate {
    let mut certificate = THREE_KNIGHTS.clone();
    certificate.nodes.swap(0, 591);
    certificate.start = Start { ring: 1500, offset: -7, lead: 367, ranks: vec![2_804_827, 2_804_305, 2_806_393] };
    certificate
}

/// The simplest machine that swings, with no board. While l >= 0, d falls by 1 on each ring, and otherwise it rises by 1.
pub fn toy() -> Certificate {
    let edge = |next, shift| Some(Edge { legs: Vec::new(), next, shift, rate: 1, gain: 0 });
    let node = Node {
        legs: Vec::new(),
        folds: Vec::new(),
        ranks: Vec::new(),
        cuts: vec![[0, -10, 0], [0, 0, 0], [0, 10, 0]],
        edges: vec![edge(1, 1), edge(0, -1)],
    };
    let cycle = |head, shift| Cycle { head, rings: 1, shift, rate: 1, gain: 0 };
    Certificate {
        start: Start { ring: 1000, offset: 10, lead: 0, ranks: Vec::new() },
        denominator: 1,
        narrowness: 2,
        bounds: Bounds {
            modulus: 2,
            slack: 20,
            leap_from: 200,
            floor: 50_000,
            ceiling: (1, 4),
            pauses: Vec::new(),
            small: 1,
            patience: 2,
        },
        cycles: vec![cycle(0, -1), cycle(1, 1)],
        nodes: vec![node.clone(), node],
        ..with_edges_from(|_, _| false)
    }
}

pub fn check_edges(certificate: &Certificate) -> Checked {
    shape::check(certificate)?;
    edges::check(certificate, &meter(), 0..0)
}

pub fn check_start(certificate: &Certificate) -> Checked {
    start::check(certificate, &meter(), 0..0)
}

pub fn with_swings<T>(certificate: &Certificate, then: impl FnOnce(&Swings) -> Checked<T>) -> Checked<T> {
    let meter = meter();
    let machine = Machine::new(certificate, &meter);
    then(&Swings::under_ceiling(&machine, &Switch::all(&machine)?)?)
}

pub fn true_run(certificate: &Certificate) -> Checked<State> {
    with_swings(certificate, |swings| run::follow(swings, 0..0))
}

pub fn check_drift(certificate: &Certificate, limit: Limit) -> Checked {
    let meter = meter();
    let machine = Machine::new(certificate, &meter);
    drift::check(&machine, &Switch::all(&machine)?, limit, 0..0)
}

/// Makes a node's leads from a cut up to its next one take another edge, which is the old one with a change.
pub fn split(certificate: &mut Certificate, node: usize, index: usize, cut: [i64; 3], change: impl Fn(&mut Edge)) {
    let node = &mut certificate.nodes[node];
    let mut edge = node.edges[index].clone().unwrap();
    change(&mut edge);
    node.cuts.insert(index + 1, cut);
    node.edges.insert(index + 1, Some(edge));
}

/// A toy in which a near-tie leads to a twin of node 1, whose rounds gain something.
pub fn toy_with_near_tie(gain: i64) -> Certificate {
    let mut toy = toy();
    let mut twin = toy.nodes[1].clone();
    twin.edges[0] = Some(Edge { next: 2, gain, ..twin.edges[0].clone().unwrap() });
    toy.nodes.push(twin);
    toy.cycles.push(Cycle { head: 2, gain, ..toy.cycles[1] });
    split(&mut toy, 0, 0, [-2, 0, 0], |edge| edge.next = 2);
    toy
}

/// A toy whose rounds below l = 0 take two rings, each of which gains more while l is near enough to 0.
pub fn toy_with_uneven_rounds() -> Certificate {
    let mut toy = toy();
    toy.nodes.push(toy.nodes[1].clone());
    toy.nodes[1].edges[0].as_mut().unwrap().next = 2;
    toy.cycles[1] = Cycle { head: 1, rings: 2, shift: 2, rate: 2, gain: 1 };
    split(&mut toy, 1, 0, [0, -2, 0], |edge| edge.gain = 1);
    split(&mut toy, 2, 0, [0, -1, 0], |edge| edge.gain = 1);
    toy
}
