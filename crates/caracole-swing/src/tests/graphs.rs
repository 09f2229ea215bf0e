//! The graph of step 6 has a path for every run of stages.

use super::arithmetic::{at, holds};
use super::samples::{THREE_KNIGHTS, meter, toy_with_near_tie};
use super::stages::outcomes_of;
use crate::drift::{Graph, Limit, PARTS};
use crate::machine::{FAR, Machine, NEAR};
use crate::poly::Poly;
use crate::swings::Slice;
use crate::switch::Switch;

const FLOOR: i64 = 50_000;

fn has_start(slice: Slice, cycle: usize, size: i64, lead: i64) -> bool {
    let (least, modulus) = slice.size.as_line().unwrap();
    slice.cycle == cycle
        && size >= least
        && (size - least) % modulus == 0
        && holds(slice.lead, (size - least) / modulus, lead)
}

#[test]
fn each_start_is_in_a_slice_and_each_stage_follows_an_arc() {
    let certificate = toy_with_near_tie(1);
    assert_eq!(certificate.bounds.floor, FLOOR);
    let meter = meter();
    let machine = Machine::new(&certificate, &meter);
    let switches = Switch::all(&machine).unwrap();
    for limit in [Limit::Ceiling, Limit::Floor] {
        let graph = Graph::of(limit.swings(&machine, &switches).unwrap(), limit, 0..0).unwrap();
        let slices: Vec<Slice> = (0..=graph.arcs.last().unwrap().from as usize).map(|it| graph.slice(it)).collect();
        for (number, cycle) in certificate.cycles.iter().enumerate() {
            for (size, rounds) in [(FLOOR, NEAR), (FLOOR, FAR), (FLOOR + 1, NEAR), (FLOOR + 7, FAR)] {
                assert!(slices.iter().any(|&slice| has_start(slice, number, size, cycle.sign() * rounds * size)));
            }
        }
        for (from, slice) in slices.iter().enumerate() {
            let arcs: Vec<_> = graph.arcs.iter().filter(|arc| arc.from as usize == from).collect();
            for t in [0, 1, 2, 3, 1000] {
                let [size, low, high] = [slice.size, slice.lead.low, slice.lead.high].map(|poly| at(poly, t));
                let leads = (low..=high).step_by(997).chain((low..=high).take(30)).chain((low..=high).rev().take(30));
                for outcome in leads.flat_map(|lead| outcomes_of(&graph.swings, slice.cycle, size, lead)) {
                    let [next, lead] = [outcome.slice.size, outcome.slice.lead.low].map(|poly| at(poly, 0));
                    // The ceiling is 2√m, and rises least from the top of the zone.
                    let top = (size + 2 * certificate.bounds.slack) as f64;
                    let rise = (top * top + 4.0 * at(outcome.rings, 0) as f64).sqrt() - top;
                    let growth = (next - size) as f64;
                    let gain = if matches!(limit, Limit::Ceiling) { growth - rise } else { -growth };
                    let mut heavy = arcs.iter().filter(|arc| arc.weight as f64 >= gain * PARTS as f64);
                    let is_followed =
                        heavy.any(|arc| has_start(slices[arc.to as usize], outcome.slice.cycle, next, lead));
                    assert!(is_followed || next < FLOOR, "slice {from}, size {size}");
                }
            }
        }
    }
}

#[test]
fn the_zones_are_those_of_the_argument() {
    let bounds = &THREE_KNIGHTS.bounds;
    let [near, small] = [Limit::Ceiling, Limit::Floor].map(|limit| limit.zone(bounds, Poly::line(0, 77)).unwrap());
    let size = 77 * 5000;
    let ceiling_ring = |size: i64| size * size * bounds.ceiling.0 / bounds.ceiling.1;
    assert_eq!(at(near.first, 5000), ceiling_ring(size));
    assert!(at(near.last.unwrap(), 5000) >= ceiling_ring(size + 2 * bounds.slack));
    assert!(at(small.first, 5000) == bounds.small * size * size && small.last.is_none());
}
