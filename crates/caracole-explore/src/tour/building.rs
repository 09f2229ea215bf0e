//! Builds stops and their marks.

use crate::protocol::{Clip, Decimal, Description, Frame, Mark, Place, RaceOrder, Side, TourStop};
use caracole::board::{Cell, Point, Window};
use caracole::source::Placed;

impl TourStop {
    /// A stop that shows the whole board, with nothing marked.
    pub fn new(name: &'static str, title: &'static str, sentences: Vec<String>, description: Description) -> TourStop {
        TourStop {
            name,
            title,
            sentences,
            once_proved: Vec::new(),
            description,
            cells: None,
            frame: None,
            moves: None,
            clip: None,
            flight: None,
            marks: Vec::new(),
            runners: false,
            narrated: false,
            chart: None,
        }
    }

    pub fn around(self, centre: impl Into<Point>, radius: i64) -> TourStop {
        TourStop { frame: Some(Frame { centre: Place::of(centre), radius: Decimal::of(radius) }), ..self }
    }

    pub fn at_move(self, moves: impl ToString) -> TourStop {
        TourStop { moves: Some(Decimal::of(moves)), ..self }
    }

    pub fn playing(self, from: impl ToString, until: impl ToString, seconds: u32) -> TourStop {
        TourStop { clip: Some(Clip { until: Decimal::of(until), climax: None, seconds }), ..self.at_move(from) }
    }

    pub fn lingering_on(self, climax: &Placed) -> TourStop {
        let climax = Some(Decimal::of(&climax.on_move));
        TourStop { clip: self.clip.map(|clip| Clip { climax, ..clip }), ..self }
    }

    /// Charts the race between two rings, at the end of each or where it crosses a column.
    pub fn charting(self, [from, to]: [i64; 2], column: Option<i64>) -> TourStop {
        let order = RaceOrder { column: column.map(|x| x as i32), rings: Some((from as u32, to as u32)) };
        TourStop { chart: Some(order), ..self }
    }

    pub fn marked(self, marks: impl IntoIterator<Item = Mark>) -> TourStop {
        self.marked_from(0, marks)
    }

    pub fn marked_from(mut self, on_move: impl ToString, marks: impl IntoIterator<Item = Mark>) -> TourStop {
        let on_move = Decimal::of(on_move);
        self.marks.extend(marks.into_iter().map(|mark| (on_move.clone(), mark)));
        self
    }
}

impl Mark {
    pub fn line(cells: impl IntoIterator<Item = Cell>) -> Mark {
        Mark::Line { points: cells.into_iter().map(Place::of).collect(), dashed: false }
    }

    pub fn dashes(cells: impl IntoIterator<Item = Cell>) -> Mark {
        Mark::Line { points: cells.into_iter().map(Place::of).collect(), dashed: true }
    }

    pub fn cell(cell: impl Into<Point>) -> Mark {
        Mark::square(cell, 0)
    }

    /// The outline of the cells that are within a radius of one.
    pub fn square(centre: impl Into<Point>, radius: i64) -> Mark {
        let window = Window::around(centre, radius);
        Mark::outline(window.low().clone(), window.high().clone())
    }

    pub fn outline(low: impl Into<Point>, high: impl Into<Point>) -> Mark {
        Mark::Outline { low: Place::of(low), high: Place::of(high) }
    }

    pub fn arrow(from: impl Into<Point>, to: impl Into<Point>) -> Mark {
        Mark::Arrow { from: Place::of(from), to: Place::of(to) }
    }

    pub fn caption(cell: impl Into<Point>, side: Side, text: impl Into<String>) -> Mark {
        Mark::Caption { cell: Place::of(cell), side, text: text.into() }
    }
}
