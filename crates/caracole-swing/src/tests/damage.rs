//! Changes each number and each letter of a certificate in turn.

use super::samples::*;
use crate::refusal::Meter;
use crate::{Bounds, Certificate, Node, check_machine, shape, theorem};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::cell::Cell;

/// The JSON pointer to each number.
fn numbers(value: &Value, path: &str) -> Vec<String> {
    match value {
        Value::Number(_) => vec![path.into()],
        Value::Array(items) => (0..).zip(items).flat_map(|(at, it)| numbers(it, &format!("{path}/{at}"))).collect(),
        Value::Object(items) => items.iter().flat_map(|(key, it)| numbers(it, &format!("{path}/{key}"))).collect(),
        _ => Vec::new(),
    }
}

/// Each copy that has one number changed and is still of its type, with the pointer to that number.
fn damaged<T: Serialize + DeserializeOwned>(good: &T, changes: &[fn(i64) -> i64]) -> Vec<(String, T)> {
    let good = json!(good);
    let mut all = Vec::new();
    for path in numbers(&good, "") {
        let number = good.pointer(&path).unwrap().as_i64().unwrap();
        for changed in changes.iter().map(|change| change(number)).filter(|&changed| changed != number) {
            let mut copy = good.clone();
            *copy.pointer_mut(&path).unwrap() = changed.into();
            all.extend(serde_json::from_value(copy).ok().map(|copy| (path.clone(), copy)));
        }
    }
    all
}

const SLIGHT: &[fn(i64) -> i64] = &[|it| it - 1, |it| it + 1, |it| it - 468, |it| it + 468];
const GROSS: &[fn(i64) -> i64] = &[|_| 0, |_| -1, |_| 1 << 31, |_| i64::MAX, |_| i64::MIN];

/// A node with several edges, the nodes that lead to it, and those that it leads to. It is numbered 0.
fn neighbourhood() -> Certificate {
    let centre = branching_node();
    let leads_there = |node: &Node| node.edges.iter().flatten().any(|edge| edge.next == centre);
    let mut certificate = with_edges_from(|number, node| number == centre || leads_there(node));
    let mut kept = vec![centre];
    kept.extend(certificate.nodes.iter().position(leads_there));
    for index in 0..2 {
        kept.extend(certificate.nodes[kept[index]].edges.iter().flatten().map(|edge| edge.next));
    }
    certificate.nodes = kept.iter().map(|&number| certificate.nodes[number].clone()).collect();
    certificate.nodes[2..].iter_mut().for_each(|node| node.edges.fill(None));
    for edge in certificate.nodes.iter_mut().flat_map(|node| node.edges.iter_mut().flatten()) {
        edge.next = kept.iter().position(|&number| number == edge.next).unwrap();
    }
    certificate.cycles.clear();
    assert_eq!(check_edges(&certificate), Ok(()));
    certificate
}

#[test]
fn a_node_is_refused_if_it_says_anything_else() {
    let mut certificate = neighbourhood();
    let good = certificate.nodes[0].clone();
    let outer_cuts = ["/cuts/0/".to_owned(), format!("/cuts/{}/", good.edges.len())];
    let least_leads =
        |node: &Node| node.cuts.iter().map(|&[one, m, d]| ((one - 1).div_euclid(468), m, d)).collect::<Vec<_>>();
    for (path, node) in damaged(&good, &[SLIGHT, GROSS].concat()) {
        certificate.nodes[0] = node;
        if check_edges(&certificate).is_err() {
            continue;
        }
        let node = &certificate.nodes[0];
        // A fold may slide along its field. An outer cut has some room, and an inner one until it passes a whole number.
        let has_slid = |(one, other): (&(usize, i64), &(usize, i64))| one.0.abs_diff(other.0) == 1;
        let says_the_same = node.folds.iter().zip(&good.folds).any(has_slid)
            || outer_cuts.iter().any(|cut| path.starts_with(cut))
            || path.starts_with("/cuts") && least_leads(node) == least_leads(&good);
        assert!(says_the_same, "{path}");
    }
}

#[test]
fn no_letter_of_a_node_or_an_edge_can_be_changed() {
    let mut certificate = neighbourhood();
    let node = certificate.nodes[0].clone();
    let spare = certificate.legs.len();
    let edge_legs = &node.edges[0].as_ref().unwrap().legs;
    for (index, &leg) in node.legs.iter().chain(edge_legs).enumerate() {
        certificate.nodes[0] = node.clone();
        let Node { legs, edges, .. } = &mut certificate.nodes[0];
        *legs.iter_mut().chain(&mut edges[0].as_mut().unwrap().legs).nth(index).unwrap() = spare;
        for cell in 0..certificate.legs[leg].len() {
            let mut letters = certificate.legs[leg].clone().into_bytes();
            letters[cell] = b'0' + (letters[cell] + 1 + cell as u8 % 3) % 4;
            certificate.legs.truncate(spare);
            certificate.legs.push(String::from_utf8(letters).unwrap());
            assert!(check_edges(&certificate).is_err(), "cell {cell} of leg {index}");
        }
    }
}

#[test]
fn the_rules_and_the_fields_are_refused_if_they_say_anything_else() {
    let good = neighbourhood();
    let heading = Certificate { legs: Vec::new(), nodes: Vec::new(), ..good.clone() };
    for (path, heading) in damaged(&heading, &[SLIGHT, GROSS].concat()) {
        let certificate = Certificate { legs: good.legs.clone(), nodes: good.nodes.clone(), ..heading.clone() };
        if check_edges(&certificate).is_ok() {
            _ = theorem::read(&certificate, 0);
            let is_for_later = ["/start", "/narrowness", "/bounds"].iter().any(|part| path.starts_with(part));
            // Some leaps decide nothing once the sectors have formed.
            let early = || Certificate { offsets: heading.offsets.clone(), ..early_start() };
            assert!(is_for_later || path.starts_with("/offsets") && check_start(&early()).is_err(), "{path}");
        }
    }
}

#[test]
fn no_number_of_the_start_can_be_changed() {
    let mut certificate = early_start();
    for (path, start) in damaged(&certificate.start, &[&SLIGHT[..2], GROSS].concat()) {
        certificate.start = start;
        assert!(shape::check(&certificate).and_then(|()| check_start(&certificate)).is_err(), "{path}");
    }
}

/// Cycles and bounds are not claims that have to be just so. But what is accepted with others has to be true.
#[test]
fn other_cycles_and_bounds_are_refused_or_hold() {
    let good = toy();
    let mut accepted = 0;
    for (path, (cycles, bounds)) in damaged(&(good.cycles.clone(), good.bounds.clone()), &[SLIGHT, GROSS].concat()) {
        let certificate = Certificate { cycles, bounds, ..good.clone() };
        let questions = Cell::new(0);
        let go_on = |_| questions.replace(questions.get() + 1) < 30;
        let verdict =
            shape::check_hints(&certificate).and_then(|()| check_machine(&certificate, &Meter::new(1 << 24, &go_on)));
        let Ok(mut state) = verdict else { continue };
        accepted += 1;
        let Bounds { ceiling: (numerator, denominator), slack, .. } = certificate.bounds;
        for _ in 0..200_000 {
            state = state.step(&certificate).unwrap();
            let size = (state.offset.abs() - 2 * slack).max(0);
            assert!(size * size * numerator <= state.ring * denominator, "{path}");
        }
    }
    assert!(accepted > 10);
}
