//! What explains a walk: its start, its piece, the cells that it chooses among, and its trap.

use super::route::{Choice, Route};
use crate::board::Cell;
use crate::colour::Colour;
use crate::error::Result;
use crate::picture::canvas::drawing::{Canvas, Ink, Shape, Spot};
use crate::picture::layout::frame::Frame;
use crate::picture::layout::look::Look;
use crate::picture::layout::pen::Pen;
use crate::picture::style::{CLOSE, ROOMY};

/// What one panel shows of a walk.
#[derive(Clone, Copy)]
pub struct WalkPanel {
    pub moves: u64,
    pub choices: Choices,
}

/// What is marked of the cells in reach. Those of a trap always are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choices {
    Hidden,
    /// Which are open.
    Shown,
    /// That, and which it will take.
    Made,
}

pub struct Marks<'a> {
    pub route: &'a Route,
    pub look: &'a Look,
    pub frame: &'a Frame,
    pub panel: WalkPanel,
}

impl Marks<'_> {
    fn is_trapped(&self) -> bool {
        self.route.trapped && self.panel.moves == self.route.moves
    }

    /// What goes under the labels: the start, and the cells in reach.
    pub fn paint_choices(&self, canvas: &mut dyn Canvas) -> Result<()> {
        let Marks { route, look, frame, panel } = *self;
        self.dot(route.squares[0], look.palette.start, self.dot_size(), canvas);
        let is_wanted = self.is_trapped() || panel.choices != Choices::Hidden;
        let Some(piece) = route.square_after(panel.moves).filter(|_| is_wanted) else { return Ok(()) };
        look.detail(frame, CLOSE, canvas, &mut |canvas| {
            route.choices(panel.moves)?.into_iter().for_each(|choice| self.choice(piece, choice, canvas));
            Ok(())
        })
    }

    pub fn paint_piece(&self, canvas: &mut dyn Canvas) -> Result<()> {
        let Marks { route, look, frame, panel } = *self;
        let is_trapped = self.is_trapped();
        let Some(piece) = route.square_after(panel.moves) else { return Ok(()) };
        if is_trapped {
            self.dot(piece, look.palette.trap, 1.4 * self.dot_size(), canvas);
            let pen = Pen { colour: Colour([255; 3]), width: self.dot_size() / 3.0, edge: None };
            self.spot(piece).into_iter().for_each(|spot| pen.cross(spot, 0.6 * self.dot_size(), canvas));
        } else {
            self.dot(piece, look.palette.highlight, self.dot_size(), canvas);
        }
        look.detail(frame, ROOMY, canvas, &mut |canvas| {
            self.piece(piece, if is_trapped { look.palette.trap } else { look.palette.text }, canvas);
            Ok(())
        })
    }

    fn has_labels(&self) -> bool {
        self.frame.scale >= self.look.style.labels_from()
    }

    fn dot_size(&self) -> f64 {
        let area = self.frame.area;
        (0.2 * self.frame.scale).min(4.0 + 0.06 * self.frame.scale).max(f64::from(area.width.min(area.height)) / 150.0)
    }

    fn spot(&self, cell: Cell) -> Option<Spot> {
        self.frame.block_of(&cell.into()).filter(|&block| self.frame.holds(block)).map(|it| self.frame.middle_of(it))
    }

    fn dot(&self, cell: Cell, colour: Colour, size: f64, canvas: &mut dyn Canvas) {
        let Some(spot) = self.spot(cell) else { return };
        canvas.shape(Shape::Circle(spot, 1.35 * size), Ink::Fill(self.look.palette.margin));
        canvas.shape(Shape::Circle(spot, size), Ink::Fill(colour));
    }

    /// A disc with its glyph, which leaves room for the label below.
    fn piece(&self, cell: Cell, colour: Colour, canvas: &mut dyn Canvas) {
        let (Some((x, y)), scale) = (self.spot(cell), self.frame.scale) else { return };
        let (rise, radius) = if self.has_labels() { (0.15, 0.3) } else { (0.0, 0.42) };
        let (spot, glyph) = ((x, y - rise * scale), self.route.walker.plan.rules.piece.glyph());
        canvas.shape(Shape::Circle(spot, (radius + 0.035) * scale), Ink::Fill(self.look.palette.margin));
        canvas.shape(Shape::Circle(spot, radius * scale), Ink::Fill(colour));
        let size = radius * scale * if glyph.is_ascii() { 1.1 } else { 1.6 };
        canvas.text(&glyph, spot, size, self.look.palette.ink_on(colour));
    }

    /// An open cell has a ring, the next an arrow too, and a used one is crossed out.
    fn choice(&self, piece: Cell, choice: Choice, canvas: &mut dyn Canvas) {
        let (Some(spot), palette, scale) = (self.spot(choice.cell), &self.look.palette, self.frame.scale) else {
            return;
        };
        let edged = |colour: Colour, width: f64| Pen { colour, width, edge: Some(palette.margin) };
        if !choice.is_open {
            if self.is_trapped() {
                edged(palette.text, (0.06 * scale).max(1.0)).draw(&[Shape::Circle(spot, 0.47 * scale)], canvas);
            }
            return edged(palette.trap, (0.075 * scale).max(1.5)).cross(spot, 0.15 * scale, canvas);
        }
        let is_next = choice.is_next && self.panel.choices == Choices::Made;
        let pen =
            Pen { colour: palette.highlight, width: (scale * if is_next { 0.075 } else { 0.04 }).max(1.0), edge: None };
        pen.draw(&[Shape::Circle(spot, 0.47 * scale)], canvas);
        if let Some(from) = self.spot(piece).filter(|_| is_next) {
            pen.arrow(from, spot, (0.4 * scale, 0.2 * scale), canvas);
        }
    }
}
