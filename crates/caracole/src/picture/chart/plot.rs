//! One panel of a chart: its axes, and lines on them.

use crate::colour::Colour;
use crate::picture::canvas::{Area, Canvas, Coords, Ink, Shape, text_width, write_from};
use crate::shading::{Palette, mix};
use crate::text::grouped;

/// Of all text but the chart's title, in pixels.
pub const TEXT: f64 = 15.0;
const LEAST_TEXT: f64 = 10.0;
const CURVE_OPACITY: f64 = 0.75;
/// In pixels, to each side.
const ENVELOPE_REACH: f64 = 1.0;
/// About how many ticks an axis has.
const TICKS: f64 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Linear,
    Logarithmic,
    Degrees,
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    pub scale: Scale,
}

pub struct Curve {
    pub name: String,
    pub colour: Colour,
    pub points: Vec<(f64, f64)>,
}

pub struct Plot<'a> {
    pub area: Area,
    pub x: Axis,
    pub y: Axis,
    pub palette: &'a Palette,
}

impl Axis {
    /// It holds every value, with a share of its length to spare at each end.
    pub fn holding(values: impl Iterator<Item = f64>, scale: Scale, spare: f64) -> Axis {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let spare = if high > low { spare * (high - low) } else { 0.5 };
        Axis { low: low - spare, high: high + spare, scale }
    }

    /// How far along it a value is, from 0 to 1.
    pub fn share(self, value: f64) -> f64 {
        let scaled = |value: f64| if self.scale == Scale::Logarithmic { value.ln() } else { value };
        (scaled(value) - scaled(self.low)) / (scaled(self.high) - scaled(self.low))
    }

    /// Round values, each with its text.
    fn ticks(self) -> Vec<(f64, String)> {
        let round = |digits: &'static [f64]| {
            (-9..18).flat_map(move |power| digits.iter().map(move |it| it * 10f64.powi(power)))
        };
        let is_on = |value: &f64| (self.low..=self.high).contains(value);
        if self.scale == Scale::Logarithmic && self.high > 5.0 * self.low {
            let digits: &[f64] = if self.high > 500.0 * self.low { &[1.0] } else { &[1.0, 3.0] };
            return round(digits).filter(is_on).map(|value| (value, number(value, value))).collect();
        }
        let least = (self.high - self.low) / (TICKS + 1.0);
        let step = if self.scale == Scale::Degrees {
            45.0
        } else {
            round(&[1.0, 2.0, 5.0]).find(|&it| it >= least).unwrap_or(least)
        };
        let values =
            ((self.low / step).ceil() as i64..=(self.high / step).floor() as i64).map(|index| index as f64 * step);
        values.map(|value| (value, number(value, step) + if self.scale == Scale::Degrees { "°" } else { "" })).collect()
    }
}

/// With as many decimals as the step between ticks has.
fn number(value: f64, step: f64) -> String {
    let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
    let text = match decimals {
        0 if step >= 1e6 && value != 0.0 => format!("{value:e}"),
        0 => grouped(value as i64),
        _ => format!("{value:.decimals$}"),
    };
    text.replace('-', "−")
}

/// Text that starts at a point, and ends by `right`. It returns where it ends.
pub fn write_between(
    text: &str,
    (x, y): Coords,
    right: f64,
    size: f64,
    colour: Colour,
    canvas: &mut dyn Canvas,
) -> f64 {
    let size = size.min((right - x) / text_width(text));
    write_from(text, (x, y), size, colour, canvas);
    x + size * text_width(text)
}

/// The outline of all that a curve passes through, given its points from left to right. A swing that is too fast for the
/// pixels becomes a level band, where a line through some of its points would show a slower one that is not there.
fn envelope(pixels: &[Coords]) -> Vec<Coords> {
    let (mut top, mut bottom) = (Vec::new(), Vec::new());
    for column in pixels[0].0.round() as i64..=pixels[pixels.len() - 1].0.round() as i64 {
        let x = column as f64;
        let [first, end] =
            [x - ENVELOPE_REACH, x + ENVELOPE_REACH].map(|edge| pixels.partition_point(|it| it.0 < edge));
        if first < end {
            let heights = || pixels[first..end].iter().map(|pixel| pixel.1);
            top.push((x, heights().fold(f64::INFINITY, f64::min)));
            bottom.push((x, heights().fold(f64::NEG_INFINITY, f64::max)));
        }
    }
    top.into_iter().chain(bottom.into_iter().rev()).collect()
}

impl Plot<'_> {
    fn pixel(&self, (x, y): (f64, f64)) -> Coords {
        let ((left, top), (right, bottom)) = (self.area.top_left(), self.area.bottom_right());
        (left + self.x.share(x) * (right - left), bottom - self.y.share(y) * (bottom - top))
    }

    /// It stands some times the size of the text above the plot.
    pub fn title(&self, title: &str, rise: f64, canvas: &mut dyn Canvas) {
        let ((left, top), right) = (self.area.top_left(), self.area.bottom_right().0);
        write_between(title, (left, top - rise * TEXT), right, 1.15 * TEXT, self.palette.text, canvas);
    }

    /// Its edge, its ticks, and the name of its x axis.
    pub fn axes(&self, x_name: &str, canvas: &mut dyn Canvas) {
        let (left, (right, bottom)) = (self.area.top_left().0, self.area.bottom_right());
        let text = self.palette.text;
        let ink = Ink::Stroke(text, 1.0);
        // Far rings have long numbers, so a tick is left without one that would run into the last.
        let mut free_from = f64::NEG_INFINITY;
        for (value, label) in self.x.ticks() {
            let x = self.pixel((value, self.y.low)).0;
            canvas.shape(Shape::Line(&[(x, bottom), (x, bottom + 0.4 * TEXT)]), ink);
            let half_width = 0.9 * TEXT * text_width(&label) / 2.0;
            if x - half_width >= free_from {
                canvas.text(&label, (x, bottom + 1.2 * TEXT), 0.9 * TEXT, text);
                free_from = x + half_width + 0.5 * TEXT;
            }
        }
        for (value, label) in self.y.ticks() {
            let y = self.pixel((self.x.low, value)).1;
            let size = (0.9 * TEXT).min(5.8 * TEXT / text_width(&label));
            canvas.shape(Shape::Line(&[(left - 0.4 * TEXT, y), (left, y)]), ink);
            canvas.text(&label, (left - 0.7 * TEXT - size * text_width(&label) / 2.0, y), size, text);
        }
        canvas.text(x_name, ((left + right) / 2.0, bottom + 2.6 * TEXT), TEXT, text);
        canvas.shape(self.area.shape(), ink);
    }

    /// Draws curves over faint level lines, and names them above.
    pub fn curves(&self, curves: &[Curve], canvas: &mut dyn Canvas) {
        let (left, right) = (self.area.top_left().0, self.area.bottom_right().0);
        let faint = mix(self.palette.margin, self.palette.text, 0.2);
        for (value, _) in self.y.ticks() {
            let y = self.pixel((self.x.low, value)).1;
            canvas.shape(Shape::Line(&[(left, y), (right, y)]), Ink::Stroke(faint, 1.0));
        }
        for curve in curves {
            let pixels: Vec<Coords> = curve.points.iter().map(|&point| self.pixel(point)).collect();
            // A curve that lies on another lets it show through.
            canvas.faded(self.area, CURVE_OPACITY, &|canvas| {
                if pixels.len() > self.area.width as usize {
                    let outline = envelope(&pixels);
                    canvas.fill(Shape::Polygon(&outline), curve.colour);
                    canvas.shape(Shape::Polygon(&outline), Ink::Stroke(curve.colour, 1.5));
                } else {
                    canvas.shape(Shape::Line(&pixels), Ink::Stroke(curve.colour, 1.5));
                }
            });
        }
        self.legend(curves, canvas);
    }

    /// It names as many curves as can be read.
    fn legend(&self, curves: &[Curve], canvas: &mut dyn Canvas) {
        let ((left, top), right) = (self.area.top_left(), self.area.bottom_right().0);
        let size_for = |named: usize| {
            let widths = curves[..named].iter().map(|curve| text_width(&curve.name) + 2.5);
            let rest = if named < curves.len() { text_width("and 30 more") } else { 0.0 };
            (0.9 * TEXT).min((right - left) / (widths.sum::<f64>() + rest))
        };
        let named = (1..=curves.len()).rfind(|&named| size_for(named) >= LEAST_TEXT).unwrap_or(1);
        let size = size_for(named);
        let (mut x, y) = (left, top - TEXT);
        for curve in &curves[..named] {
            canvas.shape(Shape::Line(&[(x, y), (x + size, y)]), Ink::Stroke(curve.colour, 3.0));
            x = write_between(&curve.name, (x + 1.5 * size, y), f64::MAX, size, self.palette.text, canvas) + size;
        }
        if named < curves.len() {
            let rest = format!("and {} more", curves.len() - named);
            write_between(&rest, (x, y), f64::MAX, size, self.palette.text, canvas);
        }
    }
}
