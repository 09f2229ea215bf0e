//! Paints a walk: its path coloured by time, over its cells.

use super::marks::{Marks, WalkPanel};
use super::route::{MOST_LINES, Route};
use crate::board::Cell;
use crate::budget::Reservation;
use crate::colour::Colour;
use crate::error::Result;
use crate::picture::canvas::drawing::{Area, Canvas, Ink, Shape, Spot};
use crate::picture::layout::frame::Frame;
use crate::picture::layout::look::Look;
use crate::picture::layout::pen::{spiral_step, with_cell_shape, write_label};
use crate::picture::layout::sheet::Scene;
use crate::picture::style::CLOSE;
use crate::walk::Walk;
use num_bigint::BigInt;
use std::ops::Range;
use std::rc::Rc;

const SHADES: usize = 255;

type CellPainter<'a> = &'a dyn Fn(Cell, BigInt, &mut dyn Canvas);

pub struct WalkScene {
    route: Rc<Route>,
    look: Look,
    panels: Vec<WalkPanel>,
    /// For each panel of a long walk, once it is worked out, the shade of each pixel or 0.
    landings: Vec<Option<(Vec<u8>, Reservation)>>,
}

impl WalkScene {
    pub fn new(route: Rc<Route>, look: &Look, panels: Vec<WalkPanel>) -> WalkScene {
        let landings = panels.iter().map(|_| None).collect();
        WalkScene { route, look: look.clone(), panels, landings }
    }
}

impl Scene for WalkScene {
    fn paint(&mut self, index: usize, frame: &Frame, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let (route, look, panel) = (&*self.route, &self.look, self.panels[index]);
        let origin = frame.grid.origin.to_cell().expect("a walk's window is near");
        let path = Path { route, look, frame, origin, moves: panel.moves };
        if panel.moves > MOST_LINES {
            let (landings, _) = match &mut self.landings[index] {
                Some(landings) => landings,
                unknown => unknown.insert(path.landings()?),
            };
            path.paint_landings(landings, &rows, canvas);
        } else {
            canvas.shape(frame.area.shape(), Ink::Fill(look.palette.empty));
            path.paint_grid(&rows, canvas)?;
            path.paint_lines(&rows, canvas);
        }
        let marks = Marks { route, look, frame, panel };
        marks.paint_choices(canvas)?;
        path.paint_labels(&rows, canvas)?;
        marks.paint_piece(canvas)
    }
}

/// The first moves of a route, in one frame.
struct Path<'a> {
    route: &'a Route,
    look: &'a Look,
    frame: &'a Frame,
    /// The cell that is the frame's first block.
    origin: Cell,
    moves: u64,
}

impl Path<'_> {
    fn spot(&self, cell: Cell) -> Spot {
        self.frame.middle_of(cell - self.origin)
    }

    /// Walks again, and notes when each pixel is last landed on.
    fn landings(&self) -> Result<(Vec<u8>, Reservation)> {
        let Frame { area: Area { left, top, width, height }, scale, .. } = *self.frame;
        let walker = &self.route.walker;
        let memory = walker.budget.reserve("a picture that large", u64::from(width) * u64::from(height))?;
        let mut landings = vec![0; width as usize * height as usize];
        let pixels_under = |middle: f64, start: u32, len: u32| {
            let (from, to) = (middle - scale / 2.0 - f64::from(start), middle + scale / 2.0 - f64::from(start));
            from as usize..(to.ceil() as usize).min(len as usize)
        };
        let (origin, tick) = (self.origin, (SHADES - 1) as f64 / self.route.moves as f64);
        let mut time = 0.0;
        Walk::new(&walker.plan.rules)?.advance(self.moves, &walker.budget, |step| {
            let (x, y) = self.frame.middle_of(step.cell - origin);
            time += tick;
            for row in pixels_under(y, top, height) {
                pixels_under(x, left, width)
                    .for_each(|column| landings[row * width as usize + column] = time as u8 + 1);
            }
            Ok(())
        })?;
        Ok((landings, memory))
    }

    fn paint_landings(&self, landings: &[u8], rows: &Range<u32>, canvas: &mut dyn Canvas) {
        let Area { left, top, width, .. } = self.frame.area;
        let shades = (1..=SHADES).map(|shade| self.look.palette.path(shade as f64 / SHADES as f64));
        let colours: Vec<Colour> = std::iter::once(self.look.palette.empty).chain(shades).collect();
        let part = &landings[(rows.start - top) as usize * width as usize..][..rows.len() * width as usize];
        let pixels: Vec<u8> = part.iter().flat_map(|&shade| colours[usize::from(shade)].0).collect();
        canvas.image(left, rows.start, width, &pixels);
    }

    /// Paints something on each cell, given its label, if cells have `from` pixels.
    fn on_cells(&self, rows: &Range<u32>, from: f64, canvas: &mut dyn Canvas, paint: CellPainter) -> Result<()> {
        self.look.detail(self.frame, from, canvas, &mut |canvas| {
            for cell in self.frame.blocks_behind(rows) {
                self.frame.cell(cell).label(self.frame.board).into_iter().for_each(|label| paint(cell, label, canvas));
            }
            Ok(())
        })
    }

    fn paint_grid(&self, rows: &Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let (frame, Look { style, palette, .. }) = (self.frame, self.look);
        self.on_cells(rows, style.grid_from(), canvas, &|cell, _, canvas| {
            with_cell_shape(frame, cell, 0.0, |shape| canvas.shape(shape, Ink::Stroke(palette.lines, 1.0)))
        })?;
        let spiral_from = if style.spiral { CLOSE } else { f64::INFINITY };
        self.on_cells(rows, spiral_from, canvas, &|cell, _, canvas| spiral_step(frame, cell, palette.lines, canvas))
    }

    fn paint_labels(&self, rows: &Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let (frame, Look { style, palette, first_label, .. }) = (self.frame, self.look);
        self.on_cells(rows, style.labels_from(), canvas, &|cell, label, canvas| {
            let ((x, y), label) = (frame.middle_of(cell), label + *first_label);
            let half = frame.scale * (0.075 * label.to_string().len() as f64 + 0.02).min(0.42);
            let plate = Shape::Rectangle((x - half, y + 0.19 * frame.scale), (x + half, y + 0.41 * frame.scale));
            canvas.shape(plate, Ink::Fill(palette.empty));
            write_label(frame, cell, &label, 0.3, palette.text, canvas);
        })
    }

    fn paint_lines(&self, rows: &Range<u32>, canvas: &mut dyn Canvas) {
        let width = (self.frame.scale * 0.2).clamp(0.6, 3.0).max(self.frame.scale * 0.06);
        let crosses = |one: f64, other: f64, pixels: &Range<u32>| {
            one.max(other) + width >= pixels.start.into() && one.min(other) - width <= pixels.end.into()
        };
        for (index, pair) in self.route.squares[..=self.moves as usize].windows(2).enumerate() {
            let ends @ [from, to] = [self.spot(pair[0]), self.spot(pair[1])];
            if crosses(from.1, to.1, rows) && crosses(from.0, to.0, &self.frame.area.columns()) {
                let colour = self.look.palette.path(index as f64 / self.route.moves as f64);
                canvas.shape(Shape::Line(&ends), Ink::Stroke(colour, width));
            }
        }
    }
}
