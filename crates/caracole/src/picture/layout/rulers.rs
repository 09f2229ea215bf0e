//! Axes and the scale bar, for windows of any size at any distance.

use super::magnitude::{scaled, shifted};
use super::viewport::{Viewport, slant};
use crate::board::Point;
use crate::picture::canvas::{Canvas, Coords, Ink, Shape, text_width};
use crate::shading::Palette;
use crate::text::grouped;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

/// The characters that a tick may have.
const LONGEST_TICK: usize = 8;

/// The room that axes take around a viewport, in units of their text's size.
pub struct Margins {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

pub const MARGINS: Margins = Margins { left: 6.0, right: 3.0, top: 2.2, bottom: 3.6 };

/// In the same units.
pub const SCALE_BAR_HEIGHT: f64 = 2.7;

/// Such as 2.5e9. It is exact, so it is short only for a round number.
fn as_power(number: &BigInt) -> String {
    let sign = if number.is_negative() { "−" } else { "" };
    let digits = number.magnitude().to_string();
    let (first, rest) = digits.split_at(1);
    let fraction = rest.trim_end_matches('0');
    format!("{sign}{first}{}{fraction}e{}", if fraction.is_empty() { "" } else { "." }, rest.len())
}

/// A number in full, or else as a power of ten, if either takes at most `longest` characters.
fn short(number: &BigInt, longest: usize) -> Option<String> {
    [grouped(number).replace('-', "−"), as_power(number)].into_iter().find(|text| text.chars().count() <= longest)
}

/// Any number that is not negative, in a few characters.
fn abridged(number: &BigInt) -> String {
    short(number, 23).unwrap_or_else(|| {
        let digits = number.to_string();
        format!("{}…{} ({} digits)", &digits[..6], &digits[digits.len() - 9..], grouped(digits.len()))
    })
}

/// Far out, a label or a move has too many digits to read.
pub fn with_short_numbers(caption: &str) -> String {
    let shortened = |word: &str| {
        let number = word.trim_end_matches([',', '.', ':']);
        match number.replace(',', "").parse() {
            Ok(value) if number.len() >= 27 => abridged(&value) + &word[number.len()..],
            _ => word.into(),
        }
    };
    caption.split(' ').map(shortened).collect::<Vec<_>>().join(" ")
}

/// The largest of 1, 2, 5, 10, 20 and so on whose cells take at most this many pixels, or else 1.
fn round_length(viewport: &Viewport, pixels: f64) -> BigInt {
    let most =
        scaled(&BigInt::one(), (pixels / viewport.scale).log2() + f64::from(viewport.grid.level)).max(BigInt::one());
    let power = BigInt::from(10).pow(most.to_string().len() as u32 - 1);
    [5, 2].into_iter().map(|times| &power * times).find(|length| *length <= most).unwrap_or(power)
}

/// The round coordinates along one edge.
struct Ruler {
    ticks: Vec<(BigInt, String)>,
    /// Such as "x", or "x − 1e100" if the ticks count from there.
    name: String,
}

impl Ruler {
    fn new(name: &str, low: &BigInt, high: &BigInt, step: &BigInt) -> Ruler {
        let values = std::iter::successors(Some(low.next_multiple_of(step)), |value| Some(value + step));
        let values: Vec<BigInt> = values.take_while(|value| value <= high).collect();
        let fits = values.iter().all(|value| short(value, LONGEST_TICK).is_some());
        let roundness = |value: &&BigInt| value.to_string().bytes().rev().take_while(|&digit| digit == b'0').count();
        let needs_base = !fits && !values.contains(&BigInt::ZERO);
        let base = values.iter().filter(|_| needs_base).max_by_key(roundness).cloned().unwrap_or_default();
        let text = |offset: BigInt| short(&offset, LONGEST_TICK).unwrap_or_else(|| as_power(&offset));
        let ticks = values.iter().map(|value| (value.clone(), text(value - &base))).collect();
        let sign = if base.is_negative() { '+' } else { '−' };
        let name = if base.is_zero() { name.into() } else { format!("{name} {sign} {}", abridged(&base.abs())) };
        Ruler { ticks, name }
    }
}

/// Along the bottom and the left of a viewport. On `hex`, the ticks lean as the columns do.
pub fn paint_axes(viewport: &Viewport, size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
    let ((left, top), (right, bottom)) = (viewport.area.top_left(), viewport.area.bottom_right());
    let window = viewport.grid.window();
    let ink = Ink::Stroke(palette.text, (size / 16.0).max(1.0));
    // A round length may be as little as two fifths of these, and must still hold a tick's text.
    let apart = (14.0 * size).max((right - left) / 5.0);
    let step = round_length(viewport, apart);
    let rise = round_length(viewport, apart.min((bottom - top) / 3.0).max((bottom - top) / 6.0).max(5.0 * size));
    let half = (size / 32.0).max(0.5);
    canvas.shape(Shape::Rectangle((left - half, top - half), (right + half, bottom + half)), ink);

    let across = Ruler::new("x", &window.low().x, &window.high().x, &step);
    let lowest = viewport.block_space((left, bottom)).1;
    let lean = slant(viewport.board).0 / slant(viewport.board).1;
    for (value, text) in &across.ticks {
        let x = viewport.pixel((viewport.place_of(&Point::new(value.clone(), window.low().y.clone())).0, lowest)).0;
        if (left..=right).contains(&x) {
            canvas.shape(Shape::Line(&[(x, bottom + half), (x - 0.45 * size * lean, bottom + 0.45 * size)]), ink);
            canvas.text(text, (x - size * lean, bottom + 1.25 * size), tick_size(text, size), palette.text);
        }
    }
    let name = if lean == 0.0 { across.name } else { format!("{}, along the bottom row", across.name) };
    canvas.text(&name, ((left + right) / 2.0, bottom + 2.7 * size), size, palette.text);

    let up = Ruler::new("y", &window.low().y, &window.high().y, &rise);
    for (value, text) in &up.ticks {
        let y = viewport.pixel((0.0, viewport.place_of(&Point::new(window.low().x.clone(), value.clone())).1)).1;
        if (top..=bottom).contains(&y) {
            let tick_size = tick_size(text, size);
            canvas.shape(Shape::Line(&[(left - half, y), (left - 0.45 * size, y)]), ink);
            canvas.text(text, (left - 0.75 * size - tick_size * text_width(text) / 2.0, y), tick_size, palette.text);
        }
    }
    let middle = left - 1.35 * size + size * text_width(&up.name) / 2.0;
    canvas.text(&up.name, (middle, top - 1.2 * size), size, palette.text);
}

/// Powers of ten with long exponents are made smaller, to fit the margin.
fn tick_size(text: &str, size: f64) -> f64 {
    size * ((MARGINS.left - 0.9) / text_width(text)).min(1.0)
}

/// On a plate whose lower left corner is at a point.
pub fn paint_scale_bar(
    viewport: &Viewport,
    (left, bottom): Coords,
    size: f64,
    palette: &Palette,
    canvas: &mut dyn Canvas,
) {
    let cells = round_length(viewport, f64::from(viewport.area.width) / 5.0);
    let length = viewport.scale * shifted(&cells, viewport.grid.level);
    let text = format!("{} cell{}", short(&cells, 13).expect("it is round"), if cells.is_one() { "" } else { "s" });
    let inner = length.max(size * text_width(&text));
    let middle = left + 0.6 * size + inner / 2.0;
    let plate = Shape::Rectangle((left, bottom - SCALE_BAR_HEIGHT * size), (left + inner + 1.2 * size, bottom));
    canvas.fill(plate, palette.margin);
    canvas.text(&text, (middle, bottom - 1.8 * size), size, palette.text);
    let (from, to) = (middle - length / 2.0, middle + length / 2.0);
    let bar = bottom - 0.7 * size;
    let rise = bar - 0.35 * size;
    let line = [(from, rise), (from, bar), (to, bar), (to, rise)];
    canvas.shape(Shape::Line(&line), Ink::Stroke(palette.text, (size / 9.0).max(1.0)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::integer;

    #[test]
    fn ticks_are_exact_at_any_distance() {
        for (low, high, step, name, texts) in [
            ("-25", "25", "20", "x", "−20 0 20"),
            ("399950", "400050", "50", "x", "399,950 400,000 400,050"),
            ("-1e100", "1e100", "5e99", "x", "−1e100 −5e99 0 5e99 1e100"),
            ("1e100-12", "1e100+12", "10", "x − 1e100", "−10 0 10"),
            ("-123456805", "-123456785", "10", "x + 123,456,800", "0 10"),
        ] {
            let [low, high, step] = [low, high, step].map(|text| integer(text).unwrap());
            let axis = Ruler::new("x", &low, &high, &step);
            let found: Vec<&str> = axis.ticks.iter().map(|tick| &*tick.1).collect();
            assert_eq!((&*axis.name, &*found.join(" ")), (name, texts));
        }
    }
}
