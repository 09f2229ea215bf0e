//! A picture of a walk: its path coloured by time, with the start and the trap marked.

use super::canvas::{Canvas, Ink, Shape, Spot};
use super::cells::{cell_shape, spiral_step, write_label};
use super::frame::{Frame, Window};
use super::palette::{GOLD, Palette, time_colour};
use super::{Scene, Style};
use crate::args::WalkPlan;
use crate::failure::Result;
use caracole::__private::game::colour::Colour;
use caracole::__private::piece::Moves;
use caracole::__private::source::Point;
use caracole::{Board, Cell};
use std::ops::Range;
use std::rc::Rc;

/// Longer walks are drawn as the pixels that they land on, since their lines would be finer than that.
pub const MOST_LINES: u64 = 300_000;
const START: Colour = Colour::hex(0x14a04a);
const TRAP: Colour = Colour::hex(0xe0162b);
const SHADES: usize = 255;

pub fn legend(style: &Style) -> Vec<(Colour, String)> {
    let time = |time| time_colour(style.palette, time);
    [(START, "start"), (time(0.0), "early"), (time(0.5), "midway"), (time(1.0), "late"), (TRAP, "trap")]
        .map(|(c, t)| (c, t.into()))
        .into()
}

/// What one run of a walk tells a picture.
pub struct Route {
    pub plan: WalkPlan,
    pub moves: u64,
    pub trapped: bool,
    /// Every square, if there are few enough.
    pub squares: Vec<Cell>,
    last: Cell,
    low: Cell,
    high: Cell,
}

impl Route {
    pub fn trace(plan: &WalkPlan, steps: u64) -> Result<Route> {
        let start = plan.rules.board.cell(plan.rules.start - 1);
        let (mut squares, mut low, mut high) = (vec![start], start, start);
        let walk = plan.run(steps, |step| {
            low = Cell::new(low.x.min(step.cell.x), low.y.min(step.cell.y));
            high = Cell::new(high.x.max(step.cell.x), high.y.max(step.cell.y));
            if squares.len() as u64 <= MOST_LINES {
                squares.push(step.cell);
            }
        })?;
        Ok(Route {
            plan: plan.clone(),
            moves: walk.moves(),
            trapped: walk.is_trapped(),
            squares,
            last: walk.cell(),
            low,
            high,
        })
    }

    /// A square window on the whole walk, with a margin.
    pub fn window(&self) -> Window {
        let (board, size) = (self.plan.rules.board, self.high - self.low);
        let half = size.x.max(size.y) / 2 + 1;
        let radius = half + half / if board == Board::Hex { 7 } else { 25 } + 1;
        Window::around(board, &Point::from(self.low + Cell::new(size.x / 2, size.y / 2)), &radius.into())
    }
}

pub struct PathScene {
    route: Rc<Route>,
    frame: Frame,
    style: Style,
    /// The moves to draw.
    moves: u64,
    /// For a long walk, the shade of each pixel, or 0.
    landings: Vec<u8>,
}

impl PathScene {
    pub fn new(route: Rc<Route>, frame: Frame, style: &Style, moves: u64) -> PathScene {
        PathScene { moves: moves.min(route.moves), route, frame, style: style.clone(), landings: Vec::new() }
    }

    fn spot(&self, cell: Cell) -> Spot {
        self.frame.middle_of(cell - self.frame.origin.small().unwrap_or_default())
    }

    /// The grid, then the path, and the labels on top.
    fn paint_close(&self, palette: &Palette, rows: &Range<u32>, canvas: &mut dyn Canvas) {
        let (frame, style) = (&self.frame, &self.style);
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
                cell_shape(frame, cell, 0.0, Ink::Stroke(palette.lines, 1.0), canvas);
            }
            if style.spiral {
                spiral_step(frame, cell, palette.lines, canvas);
            }
        }
        self.paint_lines(rows, canvas);
        for (cell, label) in cells.into_iter().filter(|_| style.shows_labels(frame.scale)) {
            let ((x, y), label) = (frame.middle_of(cell), label + self.route.plan.first);
            let half = frame.scale * (0.075 * label.to_string().len() as f64 + 0.02).min(0.42);
            let plate = Shape::Rectangle((x - half, y + 0.19 * frame.scale), (x + half, y + 0.41 * frame.scale));
            canvas.shape(plate, Ink::Fill(palette.empty));
            write_label(frame, cell, &label, 0.3, palette.text, canvas);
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
                let colour = time_colour(self.style.palette, index as f64 / self.route.moves as f64);
                canvas.shape(Shape::Line(&ends), Ink::Stroke(colour, width));
            }
        }
    }

    fn paint_landings(&mut self, palette: &Palette, rows: &Range<u32>, canvas: &mut dyn Canvas) -> Result<()> {
        let Frame { left, top, width, height, .. } = self.frame;
        if self.landings.is_empty() {
            let (mut landings, mut time) = (vec![0; width as usize * height as usize], 0.0);
            let (tick, half) = ((SHADES - 1) as f64 / self.route.moves as f64, self.frame.scale / 2.0);
            let span = |at: f64, start: u32, len: u32| {
                (at - half - f64::from(start)) as usize
                    ..((at + half - f64::from(start)).ceil() as usize).min(len as usize)
            };
            self.route.plan.run(self.moves, |step| {
                let (x, y) = self.spot(step.cell);
                time += tick;
                for row in span(y, top, height) {
                    span(x, left, width).for_each(|column| landings[row * width as usize + column] = time as u8 + 1);
                }
            })?;
            self.landings = landings;
        }
        let shade = |shade: usize| {
            if shade == 0 { palette.empty } else { time_colour(self.style.palette, shade as f64 / SHADES as f64) }
        };
        let shades: Vec<Colour> = (0..=SHADES).map(shade).collect();
        let part =
            &self.landings[(rows.start - top) as usize * width as usize..(rows.end - top) as usize * width as usize];
        canvas.image(
            left,
            rows.start,
            width,
            &part.iter().flat_map(|&shade| shades[usize::from(shade)].0).collect::<Vec<_>>(),
        );
        Ok(())
    }

    fn paint_ends(&self, palette: &Palette, canvas: &mut dyn Canvas) -> Result<()> {
        let (route, origin) = (&self.route, self.frame.origin.small().unwrap_or_default());
        let size = (self.frame.scale * if self.style.shows_labels(self.frame.scale) { 0.09 } else { 0.2 })
            .max(f64::from(self.frame.width) / 150.0);
        let mut dot = |cell: Cell, colour: Colour, size: f64| {
            if self.frame.holds(cell - origin) {
                canvas.shape(Shape::Circle(self.spot(cell), 1.35 * size), Ink::Fill(palette.margin));
                canvas.shape(Shape::Circle(self.spot(cell), size), Ink::Fill(colour));
            }
        };
        dot(route.squares[0], START, size);
        let trapped = route.trapped && self.moves == route.moves;
        let last =
            route.squares.get(self.moves as usize).copied().or((self.moves == route.moves).then_some(route.last));
        let Some(last) = last.filter(|&last| self.frame.holds(last - origin)) else { return Ok(()) };
        if trapped && self.frame.is_close() {
            let blocked =
                Moves::of(&route.plan.rules.piece, self.frame.board)?.leaps.into_iter().map(|leap| last + leap);
            blocked
                .filter(|&cell| self.frame.board.label(cell).is_some())
                .for_each(|cell| dot(cell, palette.text, size / 2.0));
        }
        dot(last, if trapped { TRAP } else { GOLD }, if trapped { 1.4 * size } else { size });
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

impl Scene for PathScene {
    fn size(&self) -> (u32, u32) {
        (self.frame.width, self.frame.height)
    }

    fn paint(&mut self, canvas: &mut dyn Canvas, rows: Range<u32>) -> Result<()> {
        let Frame { left, top, width, height, .. } = self.frame;
        let (rows, palette) = (rows.start.max(top)..rows.end.min(top + height), Palette::new(self.style.palette, None));
        if rows.is_empty() {
            return Ok(());
        } else if self.moves > MOST_LINES {
            self.paint_landings(&palette, &rows, canvas)?;
        } else {
            let area = Shape::Rectangle((left.into(), top.into()), ((left + width).into(), (top + height).into()));
            canvas.shape(area, Ink::Fill(palette.empty));
            if self.frame.is_close() {
                self.paint_close(&palette, &rows, canvas);
            } else {
                self.paint_lines(&rows, canvas);
            }
        }
        self.paint_ends(&palette, canvas)
    }
}
