//! The font, and fitting text to a width.

use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId};

/// It is built in, so that a picture is the same on every machine, and it has the chess pieces.
pub static FONT: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the font is built in"));
/// From the middle of a digit down to the baseline, as a share of the font's size.
pub const BASELINE: f64 = 0.36;
/// From one line to the next.
pub const LINE: f64 = 1.35;

/// Each with its advance, in units of the font's size.
pub fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f64)> {
    let glyphs = text.chars().map(|character| FONT.glyph_index(character).unwrap_or_default());
    glyphs.map(|glyph| (glyph, f64::from(FONT.glyph_hor_advance(glyph).unwrap_or(0)) / f64::from(FONT.units_per_em())))
}

/// The width of text whose size is 1.
pub fn text_width(text: &str) -> f64 {
    glyphs(text).map(|(_, advance)| advance).sum()
}

/// Text in lines, and its size.
pub struct Paragraph {
    pub lines: Vec<String>,
    pub size: f64,
}

impl Paragraph {
    /// As near `size` as lets it fit a width, and the height of two lines of that size.
    pub fn fit(text: &str, width: f64, size: f64) -> Paragraph {
        let at = |size: f64| Paragraph { lines: wrapped(text, width / size - 1.0), size };
        let fits = |it: &Paragraph| {
            it.lines.len() as f64 * it.size <= 2.0 * size
                && it.lines.iter().all(|line| text_width(line) * it.size <= width)
        };
        (0..40).map(|step| at(size * 0.9f64.powi(step))).find(fits).unwrap_or(Paragraph { lines: Vec::new(), size })
    }
}

/// Breaks text into lines of at most `width`, in units of the font's size.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| text_width(&format!("{line} {word}")) <= width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}
