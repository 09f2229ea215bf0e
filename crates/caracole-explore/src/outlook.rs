//! What a walk's piece can do next, in words.

use caracole::rules::Forbidden;
use caracole::text::{grouped, listed};
use caracole::walk::Choice;

/// More cells than this are counted, and not named.
const MOST_NAMED: usize = 5;

/// What follows a move.
#[derive(Clone, Copy)]
pub enum Next {
    /// A move to the cell with this label.
    Takes(u64),
    Trapped,
    /// It has no move, and has been on every one of this many cells.
    Toured(u64),
    /// The walk has been played no further, or it steps back.
    Other,
}

/// `label` gives the label that people see on a choice's cell.
pub fn sentences(choices: &[Choice], next: Next, is_rider: bool, label: impl Fn(&Choice) -> u64) -> Vec<String> {
    let allowed = choices.iter().filter(|choice| choice.is_open && choice.forbidden.is_none()).count();
    let mut sentences = vec![match next {
        Next::Toured(1) => "It has visited the only cell of the board.".into(),
        Next::Toured(cells) => format!("It has visited all {} cells of the board.", grouped(cells)),
        Next::Trapped => trap(choices),
        Next::Takes(next) if is_rider => format!("Of the open cells on its lines, it will take {}.", grouped(next)),
        Next::Takes(next) if allowed == 1 => format!("Only {} is open.", grouped(next)),
        Next::Takes(next) => format!("Of the {allowed} open cells in reach, it will take {}.", grouped(next)),
        Next::Other if allowed == 0 => "No cell in reach is open.".into(),
        Next::Other => "The walk has been played no further.".into(),
    }];
    let mut bans: Vec<Forbidden> = choices.iter().filter_map(|choice| choice.forbidden).collect();
    bans.sort_unstable();
    bans.dedup();
    for ban in bans {
        let labels = choices.iter().filter(|choice| choice.forbidden == Some(ban)).map(&label);
        let moves = forbidden_moves(labels.collect());
        // While it goes on, the sentences have to fit under the board.
        let reason = if matches!(next, Next::Trapped) { reason(ban) } else { "" };
        sentences.push(format!("{moves}{reason}."));
    }
    sentences
}

fn trap(choices: &[Choice]) -> String {
    let visited = choices.iter().filter(|choice| !choice.is_open).count();
    match choices.len() {
        0 => "It is trapped: every move leaves the board.".into(),
        all if all == visited => "It is trapped: it has visited every cell in reach.".into(),
        _ if visited == 0 => "It is trapped.".into(),
        all => format!("It is trapped: it has visited {visited} of the {all} cells in reach."),
    }
}

fn forbidden_moves(mut labels: Vec<u64>) -> String {
    labels.sort_unstable();
    match labels[..] {
        [only] => format!("The move to {} is forbidden", grouped(only)),
        _ if labels.len() > MOST_NAMED => format!("{} moves are forbidden", grouped(labels.len())),
        _ => format!("Moves to {} are forbidden", listed(labels.iter().map(grouped))),
    }
}

fn reason(ban: Forbidden) -> &'static str {
    match ban {
        Forbidden::Straight => ", as it may not repeat a move",
        Forbidden::Crossing => ", as it may not cross its path",
        Forbidden::Lame => ", for lack of a free L-shaped route",
        Forbidden::CommonFactor => ", for a common factor",
        Forbidden::Gap(_) => ", as the labels are too close",
        _ => "",
    }
}
