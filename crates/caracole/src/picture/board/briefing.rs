//! The rule of a placement game, for a worksheet.

use super::scene::BoardScene;
use crate::picture::layout::{Briefing, PieceDiagram};
use crate::text::listed;

impl BoardScene<'_> {
    pub(super) fn briefing(&self) -> Briefing {
        let BoardScene { game, theme, panels, .. } = self;
        let names = listed(game.armies().iter().map(|army| army.name()));
        let mut sentences = vec![match game.armies().len() {
            1 => format!("{names} places one piece after another."),
            _ if game.rules().turns.is_rotation() => format!("{names} take turns, in that order, to place a piece."),
            _ => format!("{names} take turns to place a piece."),
        }];
        sentences.push("Each goes on the empty cell with the lowest number that is allowed, and stays there.".into());
        sentences.extend((0..game.armies().len()).map(|army| game.avoids(army)));
        sentences.extend(game.variant_sentences().into_iter().filter(|it| Some(it) != game.caveat().as_ref()));
        let onwards = match (game.has_riders(), game.has_blocking()) {
            (false, _) => "",
            (true, true) => ", and so on along any line of them",
            (true, false) => ", and so on along any line of them, even past other pieces",
        };
        sentences.push(format!("A piece attacks the cells that are dotted in its diagram{onwards}."));

        let mut pieces: Vec<PieceDiagram> = Vec::new();
        for (army, &colour) in game.armies().iter().zip(&theme.palette.armies) {
            for piece in army.piece().kinds() {
                if pieces.iter().all(|shown| shown.piece != piece) {
                    pieces.push(PieceDiagram { piece, colour });
                }
            }
        }
        Briefing {
            title: "Where does each piece go?".into(),
            board: game.board(),
            rule: sentences.join(" "),
            pieces,
            has_questions: theme.style.blank,
            has_answers: panels[0].moment.is_some(),
        }
    }
}
