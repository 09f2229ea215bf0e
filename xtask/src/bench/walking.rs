//! Walks, against a walker that keeps a hash table of its cells.

use super::timed;
use anyhow::{Result, ensure};
use caracole::__private::walk::reference::reference_walk;
use caracole::{Walk, WalkRules};

const STEPS: u64 = 20_000_000;

pub fn run() -> Result<()> {
    println!("{:<28} {:>9} {:>10}", "Walking, ns a step", "caracole", "hash table");
    for piece in ["gnu", "ferz", "king"] {
        let rules = WalkRules::new(piece.parse()?);
        let (mut walk, mut sum) = (Walk::new(&rules)?, rules.start);
        let (seconds, outcome) = timed(|| walk.advance(STEPS, |step| sum += step.label));
        outcome?;
        let (plain, path) = timed(|| reference_walk(&rules, STEPS));
        let path = path?;
        ensure!(walk.moves() == STEPS && path.last() == Some(&walk.label()), "the {piece} ends elsewhere");
        ensure!(path.iter().sum::<u64>() == sum, "the {piece} takes another path");
        let per_step = 1e9 / STEPS as f64;
        println!("{piece:<28} {:>9.1} {:>10.1} {:>6.0}x", seconds * per_step, plain * per_step, plain / seconds);
    }
    Ok(())
}
