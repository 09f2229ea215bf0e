//! A walk as a picture or a film shows it.

use super::route::Route;
use crate::budget::Reservation;
use crate::picture::layout::{Legend, Symbol, Theme};
use crate::picture::style::Style;
use crate::text::grouped;
use rustc_hash::FxHashMap;

/// What is marked of the cells in reach. Those of a trap always are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChoiceMarks {
    Hidden,
    /// Which are open.
    Open,
    /// That, and which it will take.
    Next,
}

pub struct WalkScene {
    pub route: Route,
    pub theme: Theme,
    /// The moves that each panel shows.
    pub panels: Vec<u64>,
    pub choices: ChoiceMarks,
    /// For each panel of a long walk, once it is worked out, the shade of each pixel or 0.
    pub(super) landings: FxHashMap<usize, (Vec<u8>, Reservation)>,
}

impl WalkScene {
    /// It has one panel, of the whole route.
    pub fn new(route: Route, style: &Style, is_moving: bool) -> WalkScene {
        let theme = Theme::of_walk(&route.walker.plan.rules, style, is_moving);
        WalkScene {
            panels: vec![route.moves],
            route,
            theme,
            choices: ChoiceMarks::Hidden,
            landings: Default::default(),
        }
    }

    pub fn legend(&self, has_choices: bool) -> Legend {
        let palette = &self.theme.palette;
        let mut discs = vec![(palette.start, "start")];
        discs.extend([(0.0, "early"), (0.5, "midway"), (1.0, "late")].map(|(time, name)| (palette.path(time), name)));
        if self.route.trapped {
            discs.push((palette.trap, if self.route.is_whole_tour { "end of the tour" } else { "trap" }));
        }
        let mut legend = Legend::default();
        legend.add(discs.into_iter().map(|(colour, name)| (Symbol::Disc(colour), name)));
        if has_choices {
            let mut marks = vec![(Symbol::Circle(palette.highlight), "open"), (Symbol::Cross(palette.trap), "visited")];
            if !self.route.walker.plan.rules.forbidden.is_empty() {
                marks.push((Symbol::BarredCircle(palette.skipped), "forbidden"));
            }
            legend.add(marks);
        }
        legend
    }

    /// The label of the cell after a move, as it is written, if that cell is kept.
    fn label_after(&self, moves: u64) -> Option<String> {
        Some(grouped(self.route.board().label(self.route.cell_after(moves)?)? + self.theme.first_label))
    }

    /// It asks for the move, if that is left blank.
    pub fn caption(&self, on_move: u64) -> String {
        if self.theme.style.blank {
            let from = self.label_after(on_move - 1).map(|label| format!(" from {label}"));
            return format!("Move {}: where does it go{}?", grouped(on_move), from.unwrap_or_default());
        }
        let state = match self.route.is_trapped_after(on_move) {
            true if self.route.is_whole_tour => "its tour of every cell ends on",
            true => "trapped on",
            false => "on",
        };
        let place = self.label_after(on_move).map(|label| format!(": {state} {label}"));
        format!("Move {}{}", grouped(on_move), place.unwrap_or_default())
    }
}
