//! Finds the entries that a sequence is, by what its rules mean and not by how they are written.

use super::entry::{Entry, Recipe};
use crate::board::Cell;
use crate::rules::{FirstLabel, Game, Moves, Quantity, Rules, WalkRules};
use crate::sequence::mex::ColouringView;
use crate::sequence::selection::{Selection, Transform};
use crate::sequence::sweep::{Sweep, SweepView};
use crate::sequence::view::{View, WalkView};

/// Sweeps are compared on seven rows of their triangle. What they fill in is only a shifted n, row or column, so two that
/// agree so far always do.
const COMPARED_WALKS: u64 = 28;

impl Entry {
    /// The entries for the cells of each army in a game, and for its empty cells, with labels as it has them.
    pub fn of_game(game: &Game) -> Vec<&'static Entry> {
        let views = (0..game.armies().len()).map(View::Army).chain([View::Empty]);
        let of_view = |view| Entry::of_sequence(&Recipe::Place(game.clone(), view), &Selection::first(0));
        let mut entries: Vec<&Entry> = views.flat_map(of_view).collect();
        entries.sort_by_key(|entry| entry.id());
        entries
    }

    /// The entries for a walk's path, with labels as it has them.
    pub fn of_walk(rules: &WalkRules) -> Vec<&'static Entry> {
        Entry::of_sequence(&Recipe::Walk(rules.clone(), WalkView::Path), &Selection::first(0))
    }

    /// The entries that have the same terms as a sequence, and reach the first that is selected.
    pub(crate) fn of_sequence(recipe: &Recipe, selection: &Selection) -> Vec<&'static Entry> {
        let fits = |entry: &&Entry| {
            let known = &entry.selection;
            selection.last_move.is_none()
                && selection.along == known.along
                && selection.then == known.then
                && entry.length().is_none_or(|length| selection.skip < length.into())
                && are_alike(recipe, &entry.recipe, known.then.first() == Some(&Transform::Differences))
        };
        Entry::all().iter().filter(fits).collect()
    }
}

/// Whether two recipes give the same terms, or with `is_differenced`, terms that have the same differences.
fn are_alike(one: &Recipe, other: &Recipe, is_differenced: bool) -> bool {
    match (one, other) {
        (Recipe::Place(game, view), Recipe::Place(known, known_view)) => {
            let view = plain_view(*view, game);
            let ignores_first_label = match view {
                View::Army(_) | View::Empty | View::Occupied | View::Labels => is_differenced,
                View::Turns | View::Signed => false,
                View::Ring(_) | View::EmptyInRing | View::Owner | View::Move | View::Rank | View::Lead => true,
            };
            view == plain_view(*known_view, known)
                && (ignores_first_label || game.first_label() == known.first_label())
                && plain_rules(game) == plain_rules(known)
        }
        (Recipe::Walk(rules, view), Recipe::Walk(known, known_view)) => {
            let view = plain_walk_view(*view, rules);
            let shows_labels = matches!(view, WalkView::Path | WalkView::Retreats | WalkView::Unvisited);
            view == plain_walk_view(*known_view, known) && walk_alike(rules, known, shows_labels && !is_differenced)
        }
        (Recipe::Table(sweep, view), Recipe::Table(known, known_view)) => {
            let shows_labels = matches!(view, SweepView::Last | SweepView::Highest);
            view == known_view && (1..=COMPARED_WALKS).all(|n| term_alike(sweep, known, n, shows_labels))
        }
        // The catalogue has the cells of the least value as a placement game, which is quicker.
        (Recipe::Colouring(colouring, ColouringView::CellsOf(0)), Recipe::Place(..)) => {
            colouring.game().is_ok_and(|game| are_alike(&Recipe::Place(game, View::Army(0)), other, is_differenced))
        }
        (Recipe::Colouring(colouring, view), Recipe::Colouring(known, known_view)) => {
            view == known_view
                && (is_differenced || colouring.first == known.first)
                && colouring.board == known.board
                && plain_moves(&colouring.moves) == plain_moves(&known.moves)
        }
        _ => false,
    }
}

fn term_alike(sweep: &Sweep, known: &Sweep, n: u64, shows_labels: bool) -> bool {
    let (Ok(one), Ok(other)) = (sweep.rules(n), known.rules(n)) else { return false };
    walk_alike(&one, &other, shows_labels) && (sweep.never == known.never || !other.is_never_trapped())
}

/// Whether two walks visit the same cells, and give them the same labels if those are shown.
fn walk_alike(one: &WalkRules, other: &WalkRules, shows_labels: bool) -> bool {
    let meaning = |rules: &WalkRules| {
        let ignores_labels = |quantity| {
            matches!(quantity, Quantity::Gap | Quantity::Norm(_) | Quantity::Written(_) | Quantity::Crowd(_))
        };
        let needs_labels = shows_labels || !rules.keys.iter().all(|key| ignores_labels(key.quantity));
        let first = if needs_labels { rules.first_label() } else { FirstLabel::One };
        // Its options have every rule but the piece, and they give the start as a label.
        let mut options = rules.options();
        options.retain(|option| !["first", "start"].contains(&option.0));
        (plain_moves(&rules.piece.moves(rules.board)), rules.start, first, options)
    };
    meaning(one) == meaning(other)
}

/// One name for the views that have the same terms in this game.
fn plain_view(view: View, game: &Game) -> View {
    let armies = game.armies().len();
    match view {
        View::Occupied if armies == 1 => View::Army(0),
        // An army that nothing disturbs takes its cells in order.
        View::Turns | View::Labels if armies == 1 && game.variant_sentences().is_empty() => View::Army(0),
        View::Turns if armies != 2 => View::Labels,
        _ => view,
    }
}

fn plain_walk_view(view: WalkView, rules: &WalkRules) -> WalkView {
    if view == WalkView::Key && rules.first_key().quantity == Quantity::Label { WalkView::Path } else { view }
}

fn plain_rules(game: &Game) -> Rules {
    let mut rules = game.rules().clone();
    if !rules.blocking {
        rules.armies.iter_mut().flat_map(|army| &mut army.kinds).for_each(|moves| *moves = plain_moves(moves));
    }
    rules
}

/// Without the steps that a ride already covers, as a queen's cover a king's.
fn plain_moves(moves: &Moves) -> Moves {
    let covers = |ride: Cell, step: Cell| step.rides_of(ride).is_some();
    let mut plain = moves.clone();
    plain.leaps.retain(|&leap| !moves.rides.iter().any(|&ride| covers(ride, leap)));
    plain.rides.retain(|&step| !moves.rides.iter().any(|&ride| ride.reach() < step.reach() && covers(ride, step)));
    plain
}
