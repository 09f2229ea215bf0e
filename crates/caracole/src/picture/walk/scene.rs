//! A walk as a picture or a film shows it.

use super::route::Route;
use crate::budget::Reservation;
use crate::colour::Colour;
use crate::picture::layout::{Legend, Symbol, Theme};
use crate::picture::style::Style;
use crate::shading::mix;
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
    /// The same, for the move that it has just made.
    Last,
}

pub struct WalkScene {
    pub route: Route,
    pub theme: Theme,
    /// The moves that each panel shows.
    pub panels: Vec<u64>,
    pub choices: ChoiceMarks,
    /// Moves that are not shown, since the reader is asked for them.
    pub left_out: Vec<u64>,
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
            left_out: Vec::new(),
            landings: Default::default(),
        }
    }

    /// Of the cells that it has been on, in a question.
    pub(super) fn visited_shade(&self) -> Colour {
        mix(self.theme.palette.empty, self.theme.palette.lines, 0.75)
    }

    pub fn legend(&self, choices: ChoiceMarks) -> Legend {
        let palette = &self.theme.palette;
        let mut discs = vec![(palette.start, "start")];
        discs.extend([(0.0, "early"), (0.5, "midway"), (1.0, "late")].map(|(time, name)| (palette.path(time), name)));
        if self.route.trapped && !self.theme.style.blank {
            discs.push((palette.trap, if self.route.is_whole_tour { "end of the tour" } else { "trap" }));
        }
        let mut legend = Legend::default();
        let is_ever_free = self.theme.is_moving || self.panels.iter().any(|&it| !self.route.is_trapped_after(it));
        let now = is_ever_free.then_some((Symbol::Disc(palette.highlight), "where it stands"));
        let shaded = self.theme.style.blank.then(|| (Symbol::Disc(self.visited_shade()), "visited"));
        legend.add(discs.into_iter().map(|(colour, name)| (Symbol::Disc(colour), name)).chain(now).chain(shaded));
        if choices != ChoiceMarks::Hidden {
            let mut marks = vec![(Symbol::Circle(palette.highlight), "open"), (Symbol::Cross(palette.trap), "visited")];
            if choices != ChoiceMarks::Open {
                marks.push((Symbol::Arrow(palette.highlight), "its choice"));
            }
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

    /// A move as it is listed. A question says where the piece starts from, unless that would answer another.
    pub fn line(&self, on_move: u64, is_terse: bool) -> String {
        if is_terse {
            let answer = self.label_after(on_move).filter(|_| !self.theme.style.blank);
            return format!("Move {}: it goes to {}", grouped(on_move), answer.unwrap_or_default()).trim_end().into();
        }
        let from = self.label_after(on_move - 1).filter(|_| !self.left_out.contains(&(on_move - 1)));
        let from = from.map_or(" next".into(), |label| format!(" from {label}"));
        format!("Move {}: where does it go{from}?", grouped(on_move))
    }

    /// A move from end to end, if both are kept.
    pub fn answer(&self, on_move: u64) -> String {
        let from = on_move.checked_sub(1).and_then(|before| self.label_after(before));
        match from.zip(self.label_after(on_move)).filter(|_| !self.route.is_trapped_after(on_move)) {
            Some((from, to)) => format!("Move {}: from {from} it goes to {to}.", grouped(on_move)),
            None => self.caption(on_move),
        }
    }

    pub fn caption(&self, on_move: u64) -> String {
        let state = match self.route.is_trapped_after(on_move) {
            true if self.route.is_whole_tour => "its tour of every cell ends on",
            true => "trapped on",
            false => "on",
        };
        let place = self.label_after(on_move).map(|label| format!(": {state} {label}"));
        format!("Move {}{}", grouped(on_move), place.unwrap_or_default())
    }
}
