//! Cells and moves in plain words.

use super::types::{CellHistory, MoveHistory, Placed};
use crate::rules::{Army, Game, Piece};
use crate::text::{grouped, listed};

impl Placed {
    /// Its own piece, out of its army's sequence.
    pub fn piece(&self, game: &Game) -> Piece {
        game.armies()[self.army].piece().kinds().swap_remove(self.kind)
    }

    /// "Red's knight on 1".
    fn phrase(&self, game: &Game) -> String {
        let army = &game.armies()[self.army];
        let piece = self.piece(game).to_string();
        let piece = if piece.contains(',') { "piece" } else { &piece };
        format!("{}'s {piece} on {}", army.name(), grouped(&self.label + game.first_label()))
    }
}

impl CellHistory {
    /// A sentence on the cell, and for an empty one a sentence on each army. `game` has the names and the first label.
    pub fn sentences(&self, game: &Game) -> Vec<String> {
        let cell = format!("Cell {} at ({},{})", grouped(&self.label + game.first_label()), self.point.x, self.point.y);
        if let Some(piece) = &self.piece {
            let army = &game.armies()[piece.army];
            let on_move = grouped(&piece.on_move);
            return vec![format!("{cell} holds {}'s {}, placed on move {on_move}.", army.name(), piece.piece(game))];
        } else if u64::try_from(&self.label).is_ok_and(|label| game.left_out().holds(label)) {
            return vec![format!("{cell} is left out of the board.")];
        }
        let reason = |(army, blocker): (&Army, &Option<Placed>)| match blocker {
            Some(blocker) => {
                let on_move = grouped(&blocker.on_move);
                format!("{} is kept out by {} (move {on_move}).", army.name(), blocker.phrase(game))
            }
            None if game.rules().shared_cursor => {
                format!("{} is not kept out, but the shared cursor leaves it no turn there.", army.name())
            }
            None => format!("{} is not kept out, but play stops before it gets there.", army.name()),
        };
        let reasons = game.armies().iter().zip(&self.blockers).map(reason);
        let state =
            game.last_move().map_or("stays empty".into(), |last| format!("is empty after move {}", grouped(last)));
        std::iter::once(format!("{cell} {state}.")).chain(reasons).collect()
    }
}

impl MoveHistory {
    /// The move as a sentence. `game` has the names and the first label.
    pub fn sentence(&self, game: &Game) -> String {
        let name = game.armies()[self.piece.army].name();
        let taken = grouped(&self.piece.label + game.first_label());
        let mut labels: Vec<String> =
            self.skipped.iter().map(|skipped| grouped(&skipped.label + game.first_label())).collect();
        match &self.skipped[..] {
            [] if self.piece.on_move <= game.rules().opening.len().into() => format!("{name} opens on {taken}."),
            [] => format!("{name} takes {taken}."),
            [only] if !self.skipped_more => {
                let blocker = only.blocker.phrase(game);
                format!("{name} skips {}, attacked by {blocker}, and takes {taken}.", labels[0])
            }
            _ => {
                let both = if labels.len() == 2 && !self.skipped_more { "both" } else { "all" };
                labels.extend(self.skipped_more.then(|| "more".into()));
                format!("{name} skips {}, {both} under attack, and takes {taken}.", listed(labels))
            }
        }
    }
}
