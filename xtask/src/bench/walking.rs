//! Walks, against a walker that keeps its labels in a hash set.

use super::figures::timed;
use anyhow::{Result, ensure};
use caracole::board::Cell;
use caracole::rules::WalkRules;
use caracole::walk::{Step, Walk};
use caracole::{Board, Budget, Game};
use std::collections::HashSet;

const STEPS: u64 = 20_000_000;

/// The sum of its labels. The library's reference walker also serves the variants, and would be too easy to beat.
fn hash_set_walk(leaps: &[Cell]) -> u64 {
    let label = |Cell { x, y }| {
        let ring = x.abs().max(y.abs());
        4 * ring * ring + 1 + if x + y > 0 { y - x - 2 * ring } else { x - y + 2 * ring }
    };
    let (mut here, mut visited, mut sum) = (Cell::default(), HashSet::from([1]), 1);
    for _ in 0..STEPS {
        let mut best = (i64::MAX, here);
        for target in leaps.iter().map(|&leap| (label(here + leap), here + leap)) {
            if target.0 < best.0 && !visited.contains(&target.0) {
                best = target;
            }
        }
        visited.insert(best.0);
        (here, sum) = (best.1, sum + best.0 as u64);
    }
    sum
}

pub fn run() -> Result<()> {
    println!("{:<28} {:>9} {:>10}", "Walking, ns a step", "caracole", "hash set");
    for piece in ["gnu", "ferz", "king"] {
        let rules = WalkRules::new(piece.parse()?);
        let leaps = Game::new(Board::Square, [rules.piece().clone()])?.moves(0, 0).leaps().to_vec();
        let (mut walk, mut sum) = (Walk::new(&rules)?, 1);
        let add = |step: Step| {
            sum += step.label;
            Ok(())
        };
        let (seconds, outcome) = timed(|| walk.advance(STEPS, &Budget::default(), add));
        outcome?;
        let (plain, plain_sum) = timed(|| hash_set_walk(&leaps));
        ensure!(walk.moves() == STEPS && plain_sum == sum, "the {piece} takes another path");
        let per_step = 1e9 / STEPS as f64;
        println!("{piece:<28} {:>9.1} {:>10.1} {:>6.0}x", seconds * per_step, plain * per_step, plain / seconds);
    }
    Ok(())
}
