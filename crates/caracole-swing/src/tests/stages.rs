//! The leaps of steps 4 to 6, against going a ring at a time.

use super::arithmetic::{at, holds};
use super::samples::*;
use crate::drift::Limit;
use crate::form::Form;
use crate::int::int;
use crate::machine::{FAR, Machine, NEAR};
use crate::poly::Range;
use crate::run::State;
use crate::swings::{Outcome, Slice, Swings};
use crate::switch::{FARTHEST, Switch};
use crate::{Certificate, theorem};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use std::collections::HashSet;

pub fn outcomes_of(swings: &Swings, cycle: usize, size: i64, lead: i64) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    let keep = |outcome| {
        outcomes.push(outcome);
        Ok(())
    };
    swings.follow(&Slice { cycle, size: size.into(), lead: Range::exactly(lead) }, keep).unwrap();
    outcomes.sort_by_key(|outcome| at(outcome.rings, 0));
    outcomes
}

/// From a start, the machine comes to an outcome, and keeps within the slack on the way. Returns whether it changed its cycle during
/// the stage.
fn assert_comes_to_an_outcome(swings: &Swings, number: usize, size: i64, lead: i64, ring: i64) -> bool {
    let certificate = swings.machine.certificate;
    let cycle = &certificate.cycles[number];
    let mut state = State { node: cycle.head, ring, offset: size * cycle.sign(), lead };
    let leapt = state.leap(swings).unwrap();
    let mut has_changed = false;
    let is_reached = outcomes_of(swings, number, size, lead).iter().any(|outcome| {
        while state.ring < ring + at(outcome.rings, 0) {
            state = state.step(certificate).unwrap();
            assert!(state.offset.abs() <= size + certificate.bounds.slack);
            let is_other = |other: usize| other != number && certificate.cycles[other].sign() == cycle.sign();
            let is_other_head = swings.machine.cycle_at[state.node].is_some_and(is_other);
            has_changed |= is_other_head && state.lead * cycle.sign() > FARTHEST * cycle.rate * size;
        }
        let next = &certificate.cycles[outcome.slice.cycle];
        let is_there = (state.node, state.offset) == (next.head, at(outcome.slice.size, 0) * next.sign());
        is_there && holds(outcome.slice.lead, 0, state.lead)
    });
    assert!(is_reached, "cycle {number}, size {size}, lead {lead}, ring {ring}");
    assert!(leapt.is_none_or(|leapt| leapt == state));
    has_changed
}

#[test]
fn each_start_of_a_toy_goes_as_the_machine_does() {
    let mut stepped = toy();
    // In a switch, this parts off some leads that are as far out as those of a start.
    split(&mut stepped, 0, 1, [0, 0, -5], |edge| edge.gain = 1);
    split(&mut stepped, 0, 2, [0, 0, -6], |edge| edge.gain = 0);
    stepped.bounds.slack = 40;
    // Its flaw heals at once, with a gain that depends on the ring.
    let mut healing = toy_with_near_tie(0);
    healing.nodes[2].edges[0].as_mut().unwrap().next = 1;
    split(&mut healing, 2, 0, [0, -1, 0], |edge| edge.gain = 1);
    for certificate in [healing, toy_with_near_tie(0), toy_with_near_tie(1), toy_with_uneven_rounds(), stepped] {
        let test = |swings: &Swings| {
            for (number, cycle) in certificate.cycles.iter().enumerate() {
                for (size, ring) in [(200, 10_000), (201, 20_000), (202, 1 << 30)] {
                    for lead in NEAR * cycle.rate * size..=FAR * cycle.rate * size {
                        assert_comes_to_an_outcome(swings, number, size, lead * cycle.sign(), ring);
                        let outcomes = outcomes_of(swings, number, size, lead * cycle.sign());
                        assert!(outcomes.iter().all(|it| certificate.cycles[it.slice.cycle].sign() != cycle.sign()));
                    }
                }
            }
            Ok(())
        };
        with_swings(&certificate, test).unwrap();
    }
}

/// With an end to the rings, a cut rules leads out from below too.
#[test]
fn paths_that_join_keep_the_leads_of_both() {
    let mut certificate = toy_with_uneven_rounds();
    certificate.bounds.floor = 200;
    let meter = meter();
    let machine = Machine::new(&certificate, &meter);
    let switches = Switch::all(&machine).unwrap();
    let near = Limit::Ceiling.swings(&machine, &switches).unwrap();
    for lead in -2000..=-1200 {
        assert_comes_to_an_outcome(&near, 1, 200, lead, 14_000);
    }
}

#[test]
fn only_a_start_that_the_tables_cover_is_leapt_from() {
    let test = |swings: &Swings| {
        let can_leap = |ring, offset, lead| State { node: 0, ring, offset, lead }.leap(swings).unwrap().is_some();
        assert!(can_leap(10_000, 200, 600) && can_leap(10_000, 200, 1000));
        assert!(!can_leap(9999, 200, 800) && !can_leap(10_000, 199, 800));
        assert!(!can_leap(10_000, 200, 599) && !can_leap(10_000, 200, 1001));
        Ok(())
    };
    with_swings(&toy(), test).unwrap();
}

/// The same from random starts, of which it returns how many changed. `ring` chooses one for a size.
fn assert_outcomes_hold(swings: &Swings, least_size: i64, starts: usize, ring: impl Fn(i64, f64) -> f64) -> usize {
    let mut random = SmallRng::seed_from_u64(3);
    let mut changes = 0;
    for (number, cycle) in swings.machine.certificate.cycles.iter().enumerate().cycle().take(starts) {
        let size = least_size + random.random_range(0..1000);
        let lead = cycle.sign() * random.random_range(NEAR * cycle.rate * size..=FAR * cycle.rate * size);
        let ring = ring(size, random.random()).ceil() as i64;
        changes += usize::from(assert_comes_to_an_outcome(swings, number, size, lead, ring));
    }
    changes
}

/// Random leads would never meet one.
#[test]
fn near_ties_go_as_the_machine_does() {
    let test = |swings: &Swings| {
        let size = THREE_KNIGHTS.bounds.leap_from;
        let mut cycles_reached = HashSet::new();
        for (number, cycle) in THREE_KNIGHTS.cycles.iter().enumerate().take(4) {
            let leads = (NEAR * cycle.rate * size..=(NEAR + 1) * cycle.rate * size).map(|lead| lead * cycle.sign());
            let mut before = Vec::new();
            for lead in leads {
                let outcomes = outcomes_of(swings, number, size, lead);
                let cycles: Vec<usize> = outcomes.iter().map(|outcome| outcome.slice.cycle).collect();
                if cycles != before {
                    assert_comes_to_an_outcome(swings, number, size, lead, 2 * size * size);
                    cycles_reached.extend(cycles.iter().copied());
                }
                before = cycles;
            }
        }
        Ok(cycles_reached.len())
    };
    assert!(with_swings(&THREE_KNIGHTS, test).unwrap() > 20);
}

#[test]
fn stages_go_as_the_machine_does_in_each_zone() {
    let bounds = &THREE_KNIGHTS.bounds;
    let ceiling = |size: f64| size * size * bounds.ceiling.0 as f64 / bounds.ceiling.1 as f64;
    let meter = meter();
    let machine = Machine::new(&THREE_KNIGHTS, &meter);
    let switches = Switch::all(&machine).unwrap();

    let under = Swings::under_ceiling(&machine, &switches).unwrap();
    let anywhere = |size, share: f64| ceiling(size as f64) * (1.0 + 2.0 * share);
    assert!(assert_outcomes_hold(&under, bounds.leap_from, 1500, anywhere) > 50);

    let near = Limit::Ceiling.swings(&machine, &switches).unwrap();
    let near_ceiling = |size, share| ceiling(size as f64 + share * (2 * bounds.slack - 1) as f64);
    assert!(assert_outcomes_hold(&near, bounds.floor, 38, near_ceiling) > 5);

    let small = Limit::Floor.swings(&machine, &switches).unwrap();
    let far_below = |size, share: f64| (size * size * bounds.small) as f64 / (1.0 - 0.9 * share);
    assert_eq!(assert_outcomes_hold(&small, bounds.floor, 38, far_below), 0);
}

/// The counts are those of `caracole place`. The second is during the first near-tie.
#[test]
fn the_true_run_has_the_ranks_of_the_game() {
    let counts: [(i64, [i128; 3]); 4] = [
        (100_000_000, [12564101613097823, 12564101582406835, 12564101713097893]),
        (3_487_900_000, [15284791610182219450, 15284791609029585173, 15284791613670119518]),
        (3_488_100_000, [15286544553883047335, 15286544552628348876, 15286544557371147403]),
        (100_000_000_000, [12564102563161251982580, 12564102563088561843113, 12564102563261251982648]),
    ];
    let certificate = &*THREE_KNIGHTS;
    let follow = |swings: &Swings| {
        let mut state = State::start(certificate);
        for (ring, counts) in counts {
            // A node's ranks are those before its two rings.
            while state.ring < ring + 2 {
                let leapt = state.leap(swings)?.filter(|leapt| leapt.ring <= ring + 2);
                state = leapt.map_or_else(|| state.step(certificate), Ok)?;
            }
            let ranks = &certificate.nodes[state.node].ranks;
            for army in 1..3 {
                let ahead = Form(ranks[army].map(int)) - Form(ranks[0].map(int));
                let ahead = ahead.at(state.ring, state.offset, state.lead).div_whole(certificate.denominator)?;
                assert_eq!(ahead.map(i128::from), Some(counts[army] - counts[0]), "ring {ring}");
            }
        }
        Ok(())
    };
    with_swings(certificate, follow).unwrap();
}

#[test]
fn three_knights_have_their_theorem() {
    let last = true_run(&THREE_KNIGHTS).unwrap();
    let theorem = theorem::read(&THREE_KNIGHTS, last.ring).unwrap();
    assert_eq!((theorem.from_ring, theorem.share, theorem.followed_to), (8000, (1176, 3744), 289_999_393_148));
    let sectors: Vec<_> = theorem.sectors.iter().map(|it| (&it.letters[..], it.ray, it.most, it.margin)).collect();
    let expected: [(&[usize], _, _, _); 7] = [
        (&[1], (0, -468), 0, 85),
        (&[3], (156, -468), 0, 80),
        (&[0, 2, 3], (468, -132), 50, 314),
        (&[2], (468, 0), 0, 95),
        (&[2], (0, 468), 0, 120),
        (&[3], (-468, 240), 13, 132),
        (&[1], (-468, 0), 0, 69),
    ];
    assert_eq!(sectors, expected);
}

/// The size that each of many swings of a toy gains on average, a ring at a time.
fn growth_of(certificate: &Certificate) -> f64 {
    let mut state = State { node: 0, ring: 1 << 40, offset: 2000, lead: 4 * 2000 };
    let mut sizes = Vec::new();
    while sizes.len() < 41 {
        let next = state.step(certificate).unwrap();
        if state.node == 1 && next.node == 0 {
            sizes.push(next.offset);
        }
        state = next;
    }
    (sizes[40] - sizes[0]) as f64 / 40.0
}

/// A swing of size u takes 4u rings, in which the ceiling rises by 2 / `ceiling`.
#[test]
fn no_toy_is_kept_within_a_limit_that_it_outgrows() {
    let mut random = SmallRng::seed_from_u64(4);
    let mut verdicts = Vec::new();
    for _ in 0..60 {
        let mut certificate = toy();
        certificate.bounds.ceiling = (random.random_range(1..=8), 4);
        for (node, crossing) in [(0, 0), (1, 1)] {
            let edge = certificate.nodes[node].edges[crossing].as_mut().unwrap();
            edge.shift = random.random_range(-3..=3);
            edge.rate = random.random_range(0..=2);
            edge.gain = random.random_range(-5..=5);
        }
        let [is_under, is_over] = [Limit::Ceiling, Limit::Floor].map(|limit| check_drift(&certificate, limit).is_ok());
        let rise = 8.0 / certificate.bounds.ceiling.0 as f64;
        assert!(!is_under || growth_of(&certificate) < rise + 0.2, "{certificate:?}");
        assert!(!is_over || growth_of(&certificate) > -0.2, "{certificate:?}");
        verdicts.push([is_under, is_over]);
    }
    for verdict in [[true, true], [true, false], [false, true]] {
        assert!(verdicts.contains(&verdict), "{verdict:?}");
    }
}
