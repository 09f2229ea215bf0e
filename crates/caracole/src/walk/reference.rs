//! A walk with a hash map, which the fast walker is tested against.

use crate::error::Result;
use crate::rules::WalkRules;
use std::collections::HashMap;

/// The labels of a walk of at most `steps` moves, counting from 1.
pub fn reference_walk(rules: &WalkRules, steps: u64) -> Result<Vec<u64>> {
    let (board, leaps) = (rules.board, rules.leaps()?);
    let (mut path, mut trail) = (vec![rules.start], Vec::new());
    let mut visits = HashMap::from([(rules.start, 1)]);
    let mut here = (rules.start, board.cell(rules.start - 1));
    for _ in 0..steps {
        let targets = leaps.iter().filter_map(|&leap| Some((board.label(here.1 + leap)? + 1, here.1 + leap)));
        let open = targets.filter(|(label, _)| visits.get(label).is_none_or(|&count| count < rules.visits));
        if let Some(next) = open.min_by_key(|&(label, cell)| (rules.distance(cell), label)) {
            *visits.entry(next.0).or_default() += 1;
            trail.extend(rules.step_back.then_some(here));
            here = next;
        } else if let Some(previous) = trail.pop() {
            here = previous;
        } else {
            break;
        }
        path.push(here.0);
    }
    Ok(path)
}
