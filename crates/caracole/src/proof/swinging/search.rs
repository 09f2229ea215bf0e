//! Chooses the constants of a certificate, and has it checked.

use super::chart::{Chart, Point};
use super::closing::Closing;
use super::coordinates::{self, Obstacle, WATCHED_RINGS};
use super::writing::write_nodes;
use crate::budget::Budget;
use crate::error::Result;
use crate::place::{LastRings, Learner, MAX_FAR_CELLS, Placement, Position};
use crate::proof::scope::blank_certificate;
use crate::rules::{Game, Rotation};
use crate::source::Replay;
use crate::stage::legs;
use caracole_swing::{Barrier, Bounds, Certificate, Cycle, FARTHEST, FORMAT, Start};
use num_integer::Integer;

/// The game is watched from here.
const WATCHED_RING: i64 = 4_000_000;

fn env(name: &str, usual: i64) -> i64 {
    std::env::var(name).map_or(usual, |it| it.parse().unwrap())
}

fn position(replay: &mut Replay, learner: &mut Learner, ring: i64) -> Result<Option<Position>> {
    let rings = ring - learner.margins.depth() as i64..ring;
    let cells = replay.spell(legs::start(rings.start, 0)..legs::start(ring, 0))?;
    let ranks = replay.counts(legs::start(ring, 0))?;
    Ok(learner.fold(&LastRings { rings, cells, ranks }))
}

/// Takes the machine a ring at a time to another ring, and returns where it was on each.
fn run(chart: &mut Chart, (mut node, mut point): (usize, Point), last: i64, mut visit: impl FnMut(Point)) -> Result<bool> {
    while point.ring < last {
        visit(point);
        let Some(edge) = chart.edge(node, point)? else { return Ok(false) };
        node = edge.effect.next;
        point = point.after(edge.effect);
    }
    Ok(true)
}

///x
pub fn find(game: &Game, budget: &Budget) -> Result<Result<String, Obstacle>> {
    let t0 = std::time::Instant::now();
    let rules = blank_certificate(game.rules())?;
    let mut learner = Learner::new(&Rotation::of(game.rules()).unwrap());
    let mut start = Placement::new(game);
    start.aim_at(MAX_FAR_CELLS);
    let mut replay = Replay::new(start, game, budget)?;
    let watched = position(&mut replay, &mut learner, WATCHED_RING)?.unwrap();
    let trace = match coordinates::watch(&mut learner, watched) { Ok(it) => it, Err(e) => return Ok(Err(e)) };
    let (denominator, forms, sample) = match coordinates::find(&trace) { Ok(it) => it, Err(e) => return Ok(Err(e)) };
    eprintln!("{:?} {denominator} {:?} {:?} {sample:?}", t0.elapsed(), forms.hidden, forms.ranks);
    let mut chart = Chart::new(learner, denominator, forms, sample, budget);
    let mut size = 0;
    assert!(run(&mut chart, (0, sample), sample.ring + WATCHED_RINGS as i64, |point| size = point.offset.abs().max(size))?);
    let true_ratio = sample.ring as f64 / (size * size) as f64;
    eprintln!("{:?} ratio {true_ratio} nodes {}", t0.elapsed(), chart.nodes.len());
    let closing = Closing::close(&mut chart, true_ratio)?.unwrap();
    eprintln!("{:?} {:?} {:?}", t0.elapsed(), closing.event, closing.cycles);
    let modulus = closing.cycles.iter().fold(1, |all: i64, cycle| all.lcm(&(cycle.shift / cycle.shift.gcd(&2))));
    let slack = (FARTHEST + 2) * closing.cycles.iter().map(|cycle| cycle.shift.abs()).max().unwrap();
    let ((top, bottom), cycle): (_, Cycle) = closing.event.unwrap();
    eprintln!("nodes {}", chart.nodes.len());
    let shift = cycle.shift.abs();
    let mut chosen = None;
    for pace in 1..=modulus / shift {
        let left = modulus - pace * shift;
        let ratio = (top * (modulus * modulus - left * left), bottom * modulus * modulus);
        let common = ratio.0.gcd(&ratio.1);
        let ratio = (ratio.0 / common, ratio.1 / common);
        let value = ratio.0 as f64 / ratio.1 as f64;
        if value > true_ratio / 2.0 && let Some(closing) = Closing::close(&mut chart, value * 0.97)? {
            let early = FARTHEST * modulus / left + 2;
            let late = 2 * slack * (modulus * modulus - left * left) / (modulus * left * shift) + 3;
            chosen = Some((closing.cycles, ratio, vec![(pace, -early), (pace, late), (pace, late + 1)]));
            break;
        }
    }
    let (cycles, ratio, pauses) = chosen.unwrap();
    eprintln!("{:?} {ratio:?} {pauses:?} nodes {} cycles {}", t0.elapsed(), chart.nodes.len(), cycles.len());
    let lower = (1.25 * true_ratio).max(1.1 * top as f64 / bottom as f64);
    let mut at = position(&mut replay, &mut chart.learner, env("START", 8000))?.unwrap();
    let (first, point) = loop {
        if let Some(found) = chart.locate(&at) {
            break found;
        }
        at = chart.learner.step(&at).unwrap().1;
    };
    let mut narrowness = i64::MAX;
    assert!(run(&mut chart, (first, point), WATCHED_RING, |point| narrowness = narrowness.min(point.ring / point.offset.abs().max(1)))?);
    eprintln!("{:?} {point:?} narrowness {narrowness} nodes {}", t0.elapsed(), chart.nodes.len());
    let ranks = replay.counts(legs::start(point.ring - chart.learner.margins.reach as i64, 0))?;
    let grid = env("GRID", 11);
    let patience = env("PAT", 100) as u32;
    let mut certificate = Certificate {
        format: FORMAT.into(),
        version: 1,
        game: Default::default(),
        offsets: rules.offsets,
        keeps_out: rules.keeps_out,
        start: Start { ring: point.ring as u32, offset: point.offset, lead: point.lead, ranks: ranks.iter().map(|&rank| rank as u64).collect() },
        denominator,
        narrowness,
        small_ring: 0,
        fields: Vec::new(),
        bounds: Bounds {
            modulus,
            slack,
            leap_from: env("LEAP", 5000),
            floor: env("FLOOR", 300_000),
            upper: Barrier { ratio, pauses, grid, patience },
            lower: Barrier { ratio: ((lower * 16.0).ceil() as i64, 16), pauses: Vec::new(), grid, patience },
        },
        cycles,
        legs: Vec::new(),
        nodes: Vec::new(),
    };
    write_nodes(&chart, first, &mut certificate).unwrap();
    Ok(Ok(serde_json::to_string(&certificate).unwrap()))
}
