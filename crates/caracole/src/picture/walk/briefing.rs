//! The rule of a walk, for a worksheet.

use super::scene::WalkScene;
use crate::picture::layout::{Briefing, PieceDiagram};
use crate::text::grouped;

impl WalkScene {
    pub(super) fn briefing(&self, has_moves: bool) -> Briefing {
        let rules = &self.route.walker.plan.rules;
        let name = rules.piece.to_string();
        let name = if name.chars().all(char::is_alphabetic) { &name } else { "piece" };
        let onwards = if rules.piece.moves(rules.board).is_rider() { ", and so on along any line of them" } else { "" };
        let open = match rules.visits {
            1 => "it has not yet visited".into(),
            visits => format!("it has visited fewer than {visits} times"),
        };
        let mut sentences = vec![
            format!("The {name} starts on {}.", grouped(rules.shown(rules.start))),
            format!("In one move it can reach the cells that are dotted in its diagram{onwards}."),
            format!("Those that {open} are open."),
        ];
        if rules.keys.is_empty() {
            sentences.push("It always goes to the open cell with the lowest number.".into());
        }
        sentences.extend(rules.variant_sentences());
        let stuck = if rules.step_back { "it goes back along its path until one is" } else { "it is trapped" };
        sentences.push(format!("If none is open, {stuck}."));
        Briefing {
            title: format!("Where does the {name} go?"),
            board: rules.board,
            rule: sentences.join(" "),
            pieces: vec![PieceDiagram { piece: rules.piece.clone(), colour: self.theme.palette.highlight }],
            has_questions: self.theme.style.blank,
            has_answers: has_moves,
        }
    }
}
