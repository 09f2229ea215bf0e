//! A certificate for each condition, which that condition is the first to refuse. So none can be dropped unnoticed.

use super::samples::*;
use crate::drift::Limit;
use crate::machine::{Boxed, Machine, Rings};
use crate::poly::{Poly, Range};
use crate::refusal::{Checked, Meter, Refusal};
use crate::switch::Switch;
use crate::{Certificate, Edge, check, check_machine, shape, theorem};

type Case = (&'static str, fn(&mut Certificate));

fn assert_refused(good: &Certificate, step: impl Fn(&Certificate) -> Checked, cases: &[Case]) {
    assert_eq!(step(good), Ok(()));
    let mut wrong = Vec::new();
    for (fault, damage) in cases {
        let mut certificate = good.clone();
        damage(&mut certificate);
        let verdict = step(&certificate);
        if !verdict.as_ref().is_err_and(|refusal| refusal.to_string().contains(fault)) {
            wrong.push(format!("{fault}: {verdict:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn first_edge(certificate: &mut Certificate) -> &mut Edge {
    edge(certificate, 0, 0)
}

fn edge(certificate: &mut Certificate, node: usize, index: usize) -> &mut Edge {
    certificate.nodes[node].edges[index].as_mut().unwrap()
}

/// Adds a leg that is another with one letter changed, and returns its number.
fn with_letter(certificate: &mut Certificate, leg: usize, cell: usize, letter: &str) -> usize {
    let mut letters = certificate.legs[leg].clone();
    letters.replace_range(cell..=cell, letter);
    certificate.legs.push(letters);
    certificate.legs.len() - 1
}

#[test]
fn of_the_file() {
    let text = str::from_utf8(FILE).unwrap();
    for (from, to, fault) in [
        ("\"version\": 1,", "\"version\": 2, \"more\": 0,", "a version 2 proof of swings"),
        ("\"narrowness\"", "\"more\": 0, \"narrowness\"", "unknown field `more`"),
        ("\"narrowness\"", "\"narrowness\": 1, \"narrowness\"", "duplicate field"),
        ("\"slack\":224", "\"slack\":224.5", "not a whole proof"),
        ("\n}", "", "not a whole proof"),
    ] {
        let refusal = Certificate::from_json(text.replace(from, to).as_bytes()).unwrap_err();
        assert!(refusal.to_string().contains(fault), "{refusal}");
    }
    assert!(matches!(Certificate::from_json(&vec![0; caracole_check::MAX_BYTES + 1]), Err(Refusal::TooLarge(_))));
}

#[test]
fn of_the_shape() {
    let cases: &[Case] = &[
        ("its format is not", |it| it.format = "caracole-proof".into()),
        ("offset", |it| it.offsets[0][0] = (0, 0)),
        ("its start must have a rank", |it| _ = it.start.ranks.pop()),
        ("its small ring is beyond", |it| it.start.ring = 94),
        ("its small ring is within a leap", |it| it.small_ring = 2),
        ("its denominator", |it| it.denominator = 0),
        ("its narrowness", |it| it.narrowness = 0),
        ("the four sides in order", |it| it.fields.swap(2, 3)),
        ("at most 64 fields", |it| it.fields.resize(65, it.fields[10].clone())),
        ("must grow with the ring", |it| it.fields[0].per_ring = 0),
        ("a block must have", |it| it.fields[0].block = 0),
        ("a letter that is no army", |it| _ = with_letter(it, 0, 0, "4")),
        ("it has no node", |it| it.nodes.clear()),
        ("a cycle's head is no node", |it| it.cycles.last_mut().unwrap().head = 2930),
        ("in the order of their heads", |it| it.cycles[1].head = it.cycles[0].head),
        ("must divide twice the modulus", |it| it.cycles[0].shift = 0),
        ("must divide twice the modulus", |it| it.bounds.modulus = 11),
        ("at most 64 pauses", |it| it.bounds.pauses = vec![(1, 0); 65]),
        ("rate and rings must be positive", |it| it.cycles[0].rate = 0),
        ("its modulus", |it| it.bounds.modulus = 0),
        ("its slack", |it| it.bounds.slack = it.bounds.leap_from / 4 + 1),
        ("its floor is below", |it| it.bounds.floor = it.bounds.leap_from - 1),
        ("its ceiling and its bound", |it| it.bounds.ceiling.1 = 0),
        ("four legs for each ring", |it| it.nodes[0].legs.truncate(4)),
        ("0, a leg is missing", |it| it.nodes[0].legs.swap(1, 2)),
        ("there must be a rank", |it| _ = it.nodes[0].ranks.pop()),
        ("there must be a fold", |it| _ = it.nodes[0].folds.pop()),
        ("too near a corner or the fold before", |it| it.nodes[0].folds[0].0 = 5),
        ("too near a corner or the fold before", |it| it.nodes[0].folds[2].0 = it.nodes[0].folds[1].0 + 10),
        ("too near the end of its leg", |it| it.nodes[0].folds[2].0 = 181),
        ("one more cut", |it| _ = it.nodes[0].cuts.pop()),
        ("the legs of 2 to 8 rings", |it| first_edge(it).legs.clear()),
        ("an edge's leg is missing", |it| first_edge(it).legs[0] = usize::MAX),
        ("an edge leads to no node", |it| first_edge(it).next = 2930),
    ];
    assert_refused(&THREE_KNIGHTS, shape::check, cases);
}

/// The one edge of node 0 leads to node 21. Its south side starts with solid Black, and has a fold after ten cells.
#[test]
fn of_an_edge() {
    let cases: &[Case] = &[
        ("a field does not repeat", |it| it.nodes[0].legs[0] = with_letter(it, 0, 14, "0")),
        ("passes a cell that may be open", |it| first_edge(it).legs[0] = with_letter(it, 8, 50, "0")),
        ("takes a cell that it may be kept out of", |it| it.nodes[0].legs[4] = with_letter(it, 4, 50, "2")),
        ("may leave the edge's rings", |it| it.nodes[0].cuts[1] = [0, 1500, 0]),
        ("ranks do not follow", |it| first_edge(it).gain += 1),
        ("a field may be too short", |it| it.nodes[0].folds[0].1 -= 7900 * 468),
        ("gains part of a block", |it| it.nodes[21].folds[0].1 += 1),
        ("less than nothing", |it| it.nodes[21].folds[0].1 -= 100 * 468),
        ("jumps in length", |it| it.nodes[21].folds[0].1 += 468 << 20),
        ("the next node has a fold elsewhere", |it| it.nodes[0].folds[0].0 += 70),
        ("the next node has other cells", |it| it.nodes[21].legs[0] = with_letter(it, it.nodes[21].legs[0], 50, "0")),
        ("the next node has a fold elsewhere", |it| it.nodes[21].folds[0].0 += 70),
    ];
    assert_refused(&with_edges_from(|number, _| number == 0), check_edges, cases);
}

#[test]
fn of_the_start() {
    let cases: &[Case] = &[
        ("does not give the ranks", |it| it.start.lead += 1),
        ("hides part of a block", |it| it.nodes[0].folds[0].1 += 1),
        ("rank", |it| it.start.ranks.iter_mut().for_each(|rank| *rank += 1)),
        ("is different in play", |it| it.nodes[0].legs[0] = with_letter(it, it.nodes[0].legs[0], 50, "0")),
    ];
    assert_refused(&early_start(), check_start, cases);
}

/// Gives the toy a node 2, which is like node 0 and heads a cycle too. Node 0 goes there once l is at least m / 8.
fn with_twin(certificate: &mut Certificate) {
    certificate.nodes.push(certificate.nodes[0].clone());
    certificate.cycles.push(crate::Cycle { head: 2, ..certificate.cycles[0] });
    edge(certificate, 2, 1).next = 2;
    branch(certificate, 0, 2);
}

fn branch(certificate: &mut Certificate, node: usize, next: usize) {
    let node = &mut certificate.nodes[node];
    node.cuts.insert(2, [0, 1, 0]);
    node.edges.push(Some(Edge { next, ..node.edges[1].clone().unwrap() }));
}

#[test]
fn of_stages_and_switches() {
    let cases: &[Case] = &[
        ("a round or a switch does not end", |it| {
            it.nodes.push(it.nodes[0].clone());
            it.nodes[2].edges = vec![Some(Edge { legs: Vec::new(), next: 2, shift: 0, rate: 0, gain: 0 }); 2];
            edge(it, 0, 0).next = 2;
        }),
        ("may come before the start ring", |it| it.start.ring = 7000),
        ("may be too wide for its ring", |it| it.narrowness = 50),
        ("may pass the last cut", |it| it.nodes[0].cuts[2] = [0, 1, 0]),
        ("may pass the last cut", |it| it.nodes[1].cuts[0] = [0, -1, 0]),
        ("a swing may come where a node has no edge", |it| it.nodes[0].edges[0] = None),
        ("may overshoot its size", |it| it.bounds.slack = 5),
        ("a cycle of another kind", |it| {
            with_twin(it);
            it.cycles[2].rings = 2;
        }),
        ("change its cycle twice", |it| {
            with_twin(it);
            branch(it, 2, 0);
        }),
        ("ways through a switch may be out of order", |it| {
            let node = &mut it.nodes[0];
            node.cuts.splice(2..2, [[-50, 0, 0], [-20, 0, 0]]);
            let overlapping = |gain| Some(Edge { gain, ..node.edges[0].clone().unwrap() });
            node.edges.splice(1..1, [overlapping(1), overlapping(2)]);
        }),
        ("ways through a switch may be out of order", |it| {
            for (index, cut) in [(0, -3), (1, 0), (2, -50)] {
                split(it, 0, index, [cut, 0, 0], |edge| edge.gain += 1);
            }
        }),
        ("too far from its switch", |it| edge(it, 0, 1).gain = 3),
        ("change the size by more than the slack", |it| edge(it, 0, 0).shift = 30),
    ];
    assert_refused(&toy(), |it| with_swings(it, |_| Ok(())), cases);
    let square = Poly::line(0, 1).times(Poly::line(0, 1)).unwrap();
    assert!(square.as_line().is_err());

    let certificate = toy();
    let meter = meter();
    let switch = &Switch::all(&Machine::new(&certificate, &meter)).unwrap()[0];
    let covers = |size: i64| {
        let ring = Rings::from((size * size).into());
        switch
            .check_covers(&Boxed { node: 0, ring, offset: Range::exactly(-size), lead: Range::exactly(0) }, size.into())
    };
    assert_eq!(covers(180), Ok(()));
    assert!(covers(179).unwrap_err().to_string().contains("too small for its switch"));
}

#[test]
fn of_the_true_run() {
    let cases: &[Case] = &[
        ("too wide for its ring", |it| (it.start.offset, it.narrowness) = (40, 30)),
        ("comes where a node has no edge", |it| it.start.lead = 10_000),
        ("swings through the ceiling", |it| it.start.offset = 110),
        ("too near the floor", |it| edge(it, 0, 0).shift = 4),
        ("too near the ceiling", |it| it.bounds.ceiling = (1, 2)),
    ];
    let mut low = toy();
    low.bounds.floor = 200;
    assert_refused(&low, |it| true_run(it).map(drop), cases);
}

#[test]
fn of_the_drift() {
    let cases: &[Case] = &[
        ("a pause may come after the end", |it| it.bounds.pauses = vec![(4, 1)]),
        ("pauses of a stage may be out of order", |it| it.bounds.pauses = vec![(1, 1), (1, 0)]),
        ("too low to tell how fast", |it| it.bounds.floor = 200),
        ("through the ceiling", |it| it.bounds.ceiling = (4, 1)),
    ];
    assert_refused(&toy(), |it| check_drift(it, Limit::Ceiling), cases);
    let cases: &[Case] = &[
        ("too early for its switch", |it| it.bounds.ceiling = (4, 1)),
        ("may shrink by more", |it| edge(it, 0, 0).shift = 9),
    ];
    assert_refused(&toy(), |it| check_drift(it, Limit::Floor), cases);
}

#[test]
fn of_the_theorem() {
    let cases: &[Case] = &[
        ("it has no border", |it| it.legs.iter_mut().for_each(|leg| *leg = "1".repeat(leg.len()))),
        ("neither always one solid colour", |it| it.nodes[0].legs[0] = with_letter(it, 0, 9, "2")),
        ("neither always one solid colour", |it| {
            it.nodes[0].legs[0] = with_letter(it, 0, 172, &it.legs[0].clone()[173..174])
        }),
        ("no army has the same part", |it| {
            it.nodes[0].legs[1] = with_letter(it, 1, 17, "1");
            it.nodes[0].legs[1] = with_letter(it, it.nodes[0].legs[1], 18, "1");
            it.nodes[0].legs[1] = with_letter(it, it.nodes[0].legs[1], 19, "1");
        }),
    ];
    assert_refused(&THREE_KNIGHTS, |it| theorem::read(it, 0).map(drop), cases);
}

#[test]
fn no_step_is_left_out() {
    let cases: &[Case] = &[
        ("a pause may come after the end", |it| it.bounds.pauses = vec![(4, 1)]),
        ("may shrink by more", |it| {
            split(it, 0, 0, [-1, 0, 0], |edge| edge.shift = 15);
            split(it, 1, 1, [1, 0, 0], |_| ());
            edge(it, 1, 1).shift = -15;
            it.bounds.patience = 0;
        }),
    ];
    assert_refused(&toy(), |it| check_machine(it, &meter()).map(drop), cases);
    let verdict = |damage: fn(&mut Certificate)| {
        let mut certificate = THREE_KNIGHTS.clone();
        damage(&mut certificate);
        check(&certificate, 1 << 24, &|_| true).unwrap_err().to_string()
    };
    assert!(verdict(|it| it.version = 0).contains("its format is not"));
    assert!(verdict(|it| first_edge(it).legs.swap(0, 1)).contains("on edge 0 of node 0"));
}

#[test]
#[ignore = "slow"]
fn three_knights_in_whole_are_refused_with_other_ranks() {
    let mut certificate = THREE_KNIGHTS.clone();
    certificate.start.ranks.iter_mut().for_each(|rank| *rank += 1);
    assert!(check(&certificate, 1 << 30, &|_| true).unwrap_err().to_string().contains("rank"));
}

#[test]
fn a_check_keeps_to_its_limits() {
    assert_eq!(check(&THREE_KNIGHTS, 1 << 30, &|_| false), Err(Refusal::Stopped));
    assert_eq!(check(&THREE_KNIGHTS, 1 << 10, &|_| true), Err(Refusal::Memory));
    assert!(matches!(Meter::new(0, &|_| true).spend(1 << 40), Err(Refusal::TooLarge(_))));
}
