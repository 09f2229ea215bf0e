//! Chooses the constants of a certificate, and has it checked.

use super::chart::{Chart, Point};
use super::checked::SwingProof;
use super::closing::Closing;
use super::coordinates::{self, WATCHED_RINGS};
use super::obstacle::{Found, Stop};
use super::writing::write_nodes;
use crate::budget::Budget;
use crate::error::Result;
use crate::place::{LastRings, Learner, Position};
use crate::proof::scope::blank_certificate;
use crate::rules::{Game, Rotation};
use crate::source::Replay;
use crate::stage::legs;
use caracole_swing::{Bounds, Certificate, Cycle, FARTHEST, FORMAT, Start};
use num_integer::Integer;

/// On earlier rings a stage is too short for its rounds to be told from its switch.
pub const LEAST_WATCHED_RING: i64 = 4_000_000;
/// The checker plays every cell before the start, so the earliest that will do is best.
const START_RINGS: [i64; 4] = [2000, 4000, 8000, 16_000];
/// A longer one takes more memory, and a shorter one lets near-ties come more often than they can.
const PATIENCE: u32 = 40;

/// Looks for a proof that a game swings for ever, by watching it from a ring that its replay has come to.
pub fn find(game: &Game, replay: &mut Replay, ring: i64, budget: &Budget) -> Found<SwingProof> {
    propose(game, replay, ring, budget, |certificate| Ok(SwingProof::check(game, certificate, budget)?.ok()))
}

/// Offers certificates with ever later starts, until `check` makes something of one.
pub fn propose<T>(
    game: &Game,
    replay: &mut Replay,
    ring: i64,
    budget: &Budget,
    mut check: impl FnMut(Certificate) -> Result<Option<T>>,
) -> Found<T> {
    let mut learner = Learner::new(&Rotation::of(game.rules()).expect("proofs cover the game"));
    let watched = position(replay, &mut learner, ring)?;
    let trace = coordinates::watch(&mut learner, watched, budget)?;
    let (denominator, forms, sample) = coordinates::find(&trace)?;
    let mut chart = Chart::new(learner, denominator, forms, sample, budget);
    let (bounds, cycles) = close(&mut chart, sample)?;

    let rules = blank_certificate(game.rules())?;
    let blank = Certificate {
        format: FORMAT.into(),
        version: 1,
        game: Default::default(),
        offsets: rules.offsets,
        keeps_out: rules.keeps_out,
        start: Start::default(),
        denominator,
        narrowness: i64::MAX,
        small_ring: 0,
        fields: Vec::new(),
        bounds,
        cycles,
        legs: Vec::new(),
        nodes: Vec::new(),
    };
    for start_ring in START_RINGS {
        // The edges of an early start may not hold, and must not stay for a later one.
        let closed = chart.nodes.clone();
        match write_from(start_ring, &mut chart, replay, blank.clone()) {
            Ok(certificate) => {
                if let Some(proof) = check(certificate)? {
                    return Ok(proof);
                }
            }
            Err(Stop::Obstacle(_)) => {}
            Err(error) => return Err(error),
        }
        chart.go_back_to(closed);
    }
    Err("the checker cannot bound its swings".into())
}

fn position(replay: &mut Replay, learner: &mut Learner, ring: i64) -> Found<Position> {
    let rings = ring - learner.margins.depth() as i64..ring;
    let cells = replay.spell(legs::start(rings.start, 0)..legs::start(ring, 0))?;
    let ranks = replay.counts(legs::start(ring, 0))?;
    Ok(learner.fold(&LastRings { rings, cells, ranks }).ok_or("too little of a ring repeats")?)
}

/// Takes the machine a ring at a time to another ring, and visits its counters on each.
fn run(chart: &mut Chart, mut node: usize, mut point: Point, last: i64, mut visit: impl FnMut(Point)) -> Found<()> {
    while point.ring < last {
        visit(point);
        let effect = chart.edge(node, point)?.effect;
        node = effect.next;
        point = point.after(effect);
    }
    Ok(())
}

/// Adds the edges for all swings under a ceiling, and chooses that and the other bounds.
fn close(chart: &mut Chart, sample: Point) -> Found<(Bounds, Vec<Cycle>)> {
    let mut size = 0;
    run(chart, 0, sample, sample.ring + WATCHED_RINGS as i64, |point| size = point.offset.abs().max(size))?;
    let true_ratio = sample.ring as f64 / (size * size) as f64;
    let Closing { cycles, event, .. } = Closing::close(chart, true_ratio)?;
    let modulus = cycles.iter().fold(1, |all: i64, cycle| all.lcm(&(cycle.shift / cycle.shift.gcd(&2))));
    // Twice what d can move in the rounds of a switch.
    let slack = 2 * FARTHEST * cycles.iter().map(|cycle| cycle.shift.abs()).fold(0, i64::max);

    // Where the ring is over top / bottom times the size squared, nothing happens in the middle of a stage.
    let ((top, bottom), cycle) = event.ok_or("its near-ties never heal")?;
    let shift = cycle.shift.abs();
    // On the ceiling, the event comes after `pace` rounds for each modulus of size. That has to be a whole number.
    for pace in 1..=modulus / shift {
        let left = modulus - pace * shift;
        let squares = modulus * modulus - left * left;
        let common = (top * squares).gcd(&(bottom * modulus * modulus));
        let ceiling = (top * squares / common, bottom * modulus * modulus / common);
        let ratio = ceiling.0 as f64 / ceiling.1 as f64;
        if left > 0 && ratio > true_ratio / 2.0 {
            // The rounds by which the event may come sooner, for the lead at the start, or later, for the width of the zone.
            let early = FARTHEST * modulus / left + 2;
            let late = 2 * slack * squares / (modulus * left * shift) + 3;
            // These multiples only have to be large enough. The checker says if they are not.
            let bounds = Bounds {
                modulus,
                slack,
                leap_from: 24 * slack,
                floor: 18 * slack * modulus,
                ceiling,
                pauses: vec![(pace, -early), (pace, late), (pace, late + 1)],
                small: top * 11 / (bottom * 10) + 1,
                patience: PATIENCE,
            };
            // A swing may pass the ceiling by twice the slack, so the edges are closed for a little more.
            return Ok((bounds, Closing::close(chart, ratio * 0.97)?.cycles));
        }
    }
    Err("no ceiling fits its swings".into())
}

/// Starts the machine on some ring, adds the edges that it takes while its swings are small, and writes them all.
fn write_from(ring: i64, chart: &mut Chart, replay: &mut Replay, mut certificate: Certificate) -> Found<Certificate> {
    let position = position(replay, &mut chart.learner, ring)?;
    let (node, point) = chart.locate(&position).ok_or("it has not yet begun to swing")?;
    let narrowness = &mut certificate.narrowness;
    run(chart, node, point, LEAST_WATCHED_RING, |point| {
        *narrowness = (point.ring / point.offset.abs().max(1)).min(*narrowness);
    })?;
    let ranks = replay.counts(legs::start(ring - chart.learner.margins.reach as i64, 0))?;
    let ranks = ranks.iter().map(|&rank| rank as u64).collect();
    certificate.start = Start { ring: ring as u32, offset: point.offset, lead: point.lead, ranks };
    write_nodes(chart, node, &mut certificate).ok_or("its fields are not always the same")?;
    Ok(certificate)
}
