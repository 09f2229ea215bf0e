//! Why the knight is trapped.

use super::guide::ring_of;
use crate::describe;
use crate::protocol::{Mark, TourStop};
use caracole::Result;
use caracole::board::Cell;
use caracole::rules::WalkRules;
use caracole::text::grouped;
use caracole::walk::{Step, Walk};

/// A move by which the path has gone round many times.
const MIDWAY: usize = 200;
const GAPS_SHOWN: usize = 5;
/// The moves that are shown before the trap.
const LAST_MOVES: u64 = 4;

pub fn rules() -> Result<WalkRules> {
    Ok(WalkRules::new("knight".parse()?))
}

pub fn stops() -> Result<Vec<TourStop>> {
    let rules = rules()?;
    let (mut walk, mut steps) = (Walk::new(&rules)?, Vec::<Step>::new());
    let (start, start_label) = (walk.cell(), walk.label());
    walk.advance(u64::MAX, &Default::default(), |step| {
        steps.push(step);
        Ok(())
    })?;
    let stop = |name, title, sentences| TourStop {
        narrated: true,
        ..TourStop::new(name, title, sentences, describe::walk(&rules))
    };

    let choosing = vec![
        format!(
            "In this game the cells count from {start_label}. One knight starts there, and always leaps to the lowest cell that it has not visited."
        ),
        format!(
            "The gold circles are the cells in reach. The lowest is {}, so it goes there. From then on, a visited cell gets a cross.",
            steps[0].label
        ),
    ];
    let circling = vec![
        "Low cells are near the middle, so the knight keeps to the edge of what it has used up, and winds slowly outwards.".into(),
        "It leaves gaps behind, such as the gold squares at the end. Their numbers are low, so it jumps into any that it can reach, without asking whether there is a way out.".into(),
    ];
    let trap = vec![
        format!("On move {} it jumps into the gap at {}.", grouped(walk.moves()), grouped(walk.label())),
        format!(
            "Every gap before had a way out. But this time, by bad luck, it has already visited all {} cells in reach (the crosses). It is trapped.",
            walk.choices().len()
        ),
    ];
    let whole = vec![
        format!(
            "This is the whole walk of {} cells, from purple at the start to red at the end.",
            grouped(walk.moves() + 1)
        ),
        "Try another piece, or another start, under “Change the game”.".into(),
    ];

    let early = &steps[..MIDWAY];
    let is_gap = |&cell: &Cell| cell != start && early.iter().all(|step| step.cell != cell);
    let gaps = (0..).map(|label| rules.board().cell(label)).filter(is_gap).take(GAPS_SHOWN).map(Mark::cell);
    let last_ring = early.iter().map(|step| ring_of(step.cell)).fold(0, i64::max);
    Ok(vec![
        stop("trapped-choice", "Why is the knight trapped?", choosing).at_move(0),
        stop("trapped-laps", "Round and round", circling)
            .around(start, last_ring + 1)
            .playing(0, MIDWAY, 10)
            .marked_from(MIDWAY, gaps),
        stop("trapped-end", "The trap", trap)
            .around(walk.cell(), 4)
            .playing(walk.moves() - LAST_MOVES, walk.moves(), 6)
            .marked([Mark::cell(walk.cell())]),
        stop("trapped-path", "The whole path", whole),
    ])
}
