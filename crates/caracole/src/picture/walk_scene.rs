//! Paints a walk: its path coloured by time, with the start and the trap marked.

use super::canvas::{Canvas, Ink, Shape, Spot};
use super::cells::{cell_shape, spiral_step, write_label};
use super::frame::Frame;
use super::route::{MOST_LINES, Route};
use super::sheet::Scene;
use super::style::Style;
use crate::board::Cell;
use crate::budget::Reservation;
use crate::colour::Colour;
use crate::error::Result;
use crate::shading::Palette;
use crate::walk::Walk;
use std::ops::Range;
use std::rc::Rc;

const SHADES: usize = 255;

pub fn first_label(style: &Style) -> u8 {
    style.first_label.unwrap_or(1)
}

pub struct WalkScene {
    route: Rc<Route>,
    style: Style,
    palette: Palette,
    /// For each panel, the moves to draw.
    moves: Vec<u64>,
    /// For each panel of a long walk, once it is worked out, the shade of each pixel or 0.
    landings: Vec<Option<(Vec<u8>, Reservation)>>,
}

impl WalkScene {
    pub fn new(route: Rc<Route>, style: &Style, moves: Vec<u64>) -> WalkScene {
        let landings = moves.iter().map(|_| None).collect();
        WalkScene { route, style: style.clone(), palette: Palette::new(style.palette, None), moves, landings }
    }
}

impl Scene for WalkScene {
    fn paint(&mut self, panel: usize, frame: &Frame, rows: Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let moves = self.moves[panel].min(self.route.moves);
        let path = Path { route: &self.route, style: &self.style, palette: &self.palette, frame, moves };
        if moves > MOST_LINES {
            let (landings, _) = match &mut self.landings[panel] {
                Some(landings) => landings,
                unknown => unknown.insert(path.landings()?),
            };
            path.paint_landings(landings, &rows, canvas);
        } else {
            let (top_left, bottom_right) = frame.corners();
            canvas.shape(Shape::Rectangle(top_left, bottom_right), Ink::Fill(self.palette.empty));
            if frame.is_close() { path.paint_close(&rows, canvas) } else { path.paint_lines(&rows, canvas) }
        }
        path.paint_ends(canvas)
    }
}

/// The first moves of a route, in one frame.
struct Path<'a> {
    route: &'a Route,
    style: &'a Style,
    palette: &'a Palette,
    frame: &'a Frame,
    moves: u64,
}

impl Path<'_> {
    fn origin(&self) -> Cell {
        self.frame.origin.to_cell().expect("a walk's window is near")
    }

    fn spot(&self, cell: Cell) -> Spot {
        self.frame.middle_of(cell - self.origin())
    }

    /// Walks again, and notes when each pixel is last landed on.
    fn landings(&self) -> Result<(Vec<u8>, Reservation)> {
        let Frame { left, top, width, height, scale, .. } = *self.frame;
        let walker = &self.route.walker;
        let memory = walker.budget.reserve("a picture that large", u64::from(width) * u64::from(height))?;
        let mut landings = vec![0; width as usize * height as usize];
        let pixels_under = |middle: f64, start: u32, len: u32| {
            let (from, to) = (middle - scale / 2.0 - f64::from(start), middle + scale / 2.0 - f64::from(start));
            from as usize..(to.ceil() as usize).min(len as usize)
        };
        let (origin, tick) = (self.origin(), (SHADES - 1) as f64 / self.route.moves as f64);
        let mut time = 0.0;
        Walk::new(&walker.rules)?.advance_within(self.moves, &walker.budget, |step| {
            let (x, y) = self.frame.middle_of(step.cell - origin);
            time += tick;
            for row in pixels_under(y, top, height) {
                pixels_under(x, left, width)
                    .for_each(|column| landings[row * width as usize + column] = time as u8 + 1);
            }
        })?;
        Ok((landings, memory))
    }

    fn paint_landings(&self, landings: &[u8], rows: &Range<u32>, canvas: &mut dyn Canvas) {
        let Frame { left, top, width, .. } = *self.frame;
        let shades = (1..=SHADES).map(|shade| self.palette.path(shade as f64 / SHADES as f64));
        let colours: Vec<Colour> = std::iter::once(self.palette.empty).chain(shades).collect();
        let part = &landings[(rows.start - top) as usize * width as usize..][..rows.len() * width as usize];
        let pixels: Vec<u8> = part.iter().flat_map(|&shade| colours[usize::from(shade)].0).collect();
        canvas.image(left, rows.start, width, &pixels);
    }

    /// The grid, then the path, and the labels on top.
    fn paint_close(&self, rows: &Range<u32>, canvas: &mut dyn Canvas) {
        let (frame, style) = (self.frame, self.style);
        let cells = frame.rows_behind(rows).flat_map(|row| {
            let column = |x: u32| frame.block_space((x.into(), frame.middle_of(Cell::new(0, row as i64)).1)).0 as i64;
            (column(frame.left) - 1..=column(frame.left + frame.width) + 1)
                .map(move |column| Cell::new(column, row as i64))
        });
        let cells: Vec<_> = cells
            .filter(|&cell| frame.holds(cell))
            .filter_map(|cell| Some((cell, frame.origin.offset(cell).label(frame.board)?)))
            .collect();
        for &(cell, _) in &cells {
            if style.shows_grid(frame.scale) {
                cell_shape(frame, cell, 0.0, Ink::Stroke(self.palette.lines, 1.0), canvas);
            }
            if style.spiral {
                spiral_step(frame, cell, self.palette.lines, canvas);
            }
        }
        self.paint_lines(rows, canvas);
        for (cell, label) in cells.into_iter().filter(|_| style.shows_labels(frame.scale)) {
            let ((x, y), label) = (frame.middle_of(cell), label + first_label(style));
            let half = frame.scale * (0.075 * label.to_string().len() as f64 + 0.02).min(0.42);
            let plate = Shape::Rectangle((x - half, y + 0.19 * frame.scale), (x + half, y + 0.41 * frame.scale));
            canvas.shape(plate, Ink::Fill(self.palette.empty));
            write_label(frame, cell, &label, 0.3, self.palette.text, canvas);
        }
    }

    fn paint_lines(&self, rows: &Range<u32>, canvas: &mut dyn Canvas) {
        let width = (self.frame.scale * 0.2).clamp(0.6, 3.0).max(self.frame.scale * 0.06);
        let area = (f64::from(self.frame.left), f64::from(self.frame.top));
        let inside = |(x, y): Spot| {
            (0.0..=self.frame.width.into()).contains(&(x - area.0))
                && (0.0..=self.frame.height.into()).contains(&(y - area.1))
        };
        for (index, pair) in self.route.squares[..=self.moves as usize].windows(2).enumerate() {
            let ends = [self.spot(pair[0]), self.spot(pair[1])];
            let in_strip = ends[0].1.max(ends[1].1) + width >= rows.start.into()
                && ends[0].1.min(ends[1].1) - width <= rows.end.into();
            // Among panels a line must not stray into its neighbour.
            if in_strip && (self.frame.left == 0 || ends.into_iter().all(inside)) {
                let colour = self.palette.path(index as f64 / self.route.moves as f64);
                canvas.shape(Shape::Line(&ends), Ink::Stroke(colour, width));
            }
        }
    }

    fn paint_ends(&self, canvas: &mut dyn Canvas) -> Result<()> {
        let (route, origin) = (self.route, self.origin());
        let size = (self.frame.scale * if self.style.shows_labels(self.frame.scale) { 0.09 } else { 0.2 })
            .max(f64::from(self.frame.width) / 150.0);
        let mut dot = |cell: Cell, colour: Colour, size: f64| {
            if self.frame.holds(cell - origin) {
                canvas.shape(Shape::Circle(self.spot(cell), 1.35 * size), Ink::Fill(self.palette.margin));
                canvas.shape(Shape::Circle(self.spot(cell), size), Ink::Fill(colour));
            }
        };
        dot(route.squares[0], self.palette.start, size);
        let trapped = route.trapped && self.moves == route.moves;
        let last =
            route.squares.get(self.moves as usize).copied().or((self.moves == route.moves).then_some(route.last));
        let Some(last) = last.filter(|&last| self.frame.holds(last - origin)) else { return Ok(()) };
        if trapped && self.frame.is_close() {
            let blocked = route.walker.rules.leaps()?.into_iter().map(|leap| last + leap);
            blocked
                .filter(|&cell| self.frame.board.label(cell).is_some())
                .for_each(|cell| dot(cell, self.palette.text, size / 2.0));
        }
        dot(
            last,
            if trapped { self.palette.trap } else { self.palette.highlight },
            if trapped { 1.4 * size } else { size },
        );
        for slope in [-1.0, 1.0].into_iter().filter(|_| trapped) {
            let ((x, y), arm) = (self.spot(last), 0.6 * size);
            canvas.shape(
                Shape::Line(&[(x - arm, y - slope * arm), (x + arm, y + slope * arm)]),
                Ink::Stroke(Colour([255; 3]), size / 3.0),
            );
        }
        Ok(())
    }
}
