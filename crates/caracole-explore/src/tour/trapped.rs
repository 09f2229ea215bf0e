//! Why the knight is trapped.

use super::guide::ring_of;
use crate::describe;
use crate::protocol::{Mark, Side, TourStop};
use caracole::Result;
use caracole::board::Cell;
use caracole::rules::WalkRules;
use caracole::text::{grouped, listed};
use caracole::walk::{Step, Walk};

/// A move by which the path has gone round many times.
const MIDWAY: usize = 600;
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
    let leaps = rules.piece().moves(rules.board()).leaps().to_vec();
    let in_reach = |from: Cell| {
        let mut labels: Vec<u64> =
            leaps.iter().filter_map(|&leap| Some(rules.board().label(from + leap)? + 1)).collect();
        labels.sort_unstable();
        labels
    };
    let stop = |name, title, sentences| TourStop {
        narrated: true,
        ..TourStop::new(name, title, sentences, describe::walk(&rules))
    };

    let choosing = vec![
        format!("The knight starts on {start_label}, and always leaps to the lowest cell that it has not visited."),
        format!(
            "From here it can reach {}, so it takes {}.",
            listed(in_reach(start).iter().map(grouped)),
            steps[0].label
        ),
    ];
    let midway = &steps[MIDWAY - 1];
    let circling = vec![
        "Low cells are near the centre, so the knight keeps to the edge of what it has used up, and winds slowly outward.".into(),
        format!("After {MIDWAY} moves it is on {}, and has never been beyond {}.", grouped(midway.label), grouped(steps[..MIDWAY].iter().map(|step| step.label).fold(0, u64::max))),
        "It dives into any gap that it left behind, without asking whether there is a way out.".into(),
    ];
    let around = in_reach(walk.cell());
    let visits = (1..).zip(&steps).filter(|(_, step)| around.contains(&step.label)).map(|(on_move, _)| on_move);
    let first_visit = visits.fold(walk.moves(), u64::min);
    let trap = vec![
        format!("On move {} it dives into the gap at {}.", grouped(walk.moves()), grouped(walk.label())),
        format!(
            "It has already been to all {} cells in reach, the first of them on move {}, so it is trapped.",
            around.len(),
            grouped(first_visit)
        ),
    ];
    let whole = vec![
        format!(
            "This is the whole walk: {} cells, of which the highest is {}.",
            grouped(walk.moves() + 1),
            grouped(walk.highest())
        ),
        "The colours run from the first move to the last, and the trap is a gap just inside the rim.".into(),
        "Try another piece, or another start, under “Change the game”.".into(),
    ];
    let trap_marks = vec![Mark::cell(walk.cell()), Mark::caption(walk.cell(), Side::Right, grouped(walk.label()))];
    let rings = steps[..MIDWAY].iter().map(|step| ring_of(step.cell));
    Ok(vec![
        stop("trapped-choice", "The choice", choosing).at_move(0),
        stop("trapped-laps", "Round and round", circling)
            .around(start, rings.fold(0, i64::max) + 1)
            .playing(0, MIDWAY, 12),
        stop("trapped-end", "The trap", trap)
            .around(walk.cell(), 4)
            .playing(walk.moves() - LAST_MOVES, walk.moves(), 6)
            .marked_from(walk.moves(), trap_marks),
        stop("trapped-path", "The whole path", whole),
    ])
}
