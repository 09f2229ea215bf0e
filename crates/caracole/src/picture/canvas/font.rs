//! The font, and fitting text to a width.

use super::drawing::{Canvas, Coords};
use crate::colour::Colour;
use crate::error::{Result, refuse};
use crate::text::quoted;
use harfrust::{Buffer, Direction, GlyphInfo, GlyphPosition, ShaperFont};
use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId};
use unicode_bidi::ParagraphBidiInfo;

/// It is built in, so that a picture is the same on every machine, and it has the chess pieces.
pub static FONT: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the font is built in"));
/// From the middle of a digit down to the baseline, as a share of the font's size.
pub const BASELINE: f64 = 0.36;
/// From one line to the next.
pub const LINE: f64 = 1.35;

/// Its lengths are in units of the font's size.
pub struct Glyph {
    pub id: GlyphId,
    /// What it stands for, or the first of those.
    pub character: char,
    /// From the pen, rightwards and upwards.
    pub offset: (f64, f64),
    pub advance: f64,
}

pub fn in_sizes(units: impl Into<f64>) -> f64 {
    units.into() / f64::from(FONT.units_per_em())
}

/// How far a glyph moves the pen when it stands alone.
pub fn own_advance(glyph: GlyphId) -> f64 {
    in_sizes(FONT.glyph_hor_advance(glyph).unwrap_or(0))
}

/// Those of one line, from left to right.
pub fn glyphs(text: &str) -> Vec<Glyph> {
    // Latin letters, punctuation and symbols each stand alone. A picture may have a million labels.
    let stands_alone = |it| matches!(it, ' '..='\u{ac}' | '\u{ae}'..='\u{2ff}' | '…' | '\u{2190}'..='\u{2bff}');
    if text.chars().all(stands_alone) {
        let alone = |character| {
            let id = FONT.glyph_index(character).unwrap_or_default();
            Glyph { id, character, offset: (0.0, 0.0), advance: own_advance(id) }
        };
        return text.chars().map(alone).collect();
    }
    let line = ParagraphBidiInfo::new(text, None);
    let (levels, runs) = line.visual_runs(0..text.len());
    runs.into_iter().flat_map(|run| shaped(&text[run.clone()], levels[run.start].is_rtl())).collect()
}

/// The glyphs of some text that runs one way, joined and placed as its script has them.
fn shaped(run: &str, is_right_to_left: bool) -> Vec<Glyph> {
    let font = harfrust::Font::new(dejavu::sans::regular(), 0).expect("the font is built in");
    let mut buffer = Buffer::new();
    buffer.push_str(run);
    buffer.set_direction(if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
    buffer.guess_segment_properties();
    harfrust::shape(&ShaperFont::new(&font), &mut buffer, Default::default()).expect("the buffer has its direction");
    let glyph = |(info, place): (&GlyphInfo, &GlyphPosition)| Glyph {
        id: GlyphId(info.glyph_id as u16),
        character: run[info.cluster as usize..].chars().next().expect("a cluster starts at a character"),
        offset: (in_sizes(place.x_offset), in_sizes(place.y_offset)),
        advance: in_sizes(place.x_advance),
    };
    buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(glyph).collect()
}

/// Refuses text that would be drawn as boxes.
pub fn check_glyphs(text: &str) -> Result<()> {
    let is_missing = |character: &char| glyphs(&character.to_string()).iter().any(|glyph| glyph.id == GlyphId(0));
    match text.chars().filter(|character| !character.is_whitespace()).find(is_missing) {
        Some(character) => refuse!(
            "the built-in font has no '{character}', so it cannot draw {}; an SVG uses the fonts of whatever shows it",
            quoted(text)
        ),
        None => Ok(()),
    }
}

/// The width of text whose size is 1.
pub fn text_width(text: &str) -> f64 {
    // What the font lacks is left to an SVG's viewer, and is most often a square character.
    glyphs(text).iter().map(|glyph| if glyph.id == GlyphId(0) { 1.0 } else { glyph.advance }).sum()
}

/// One line that starts at a point.
pub fn write_from(text: &str, (left, y): Coords, size: f64, colour: Colour, canvas: &mut dyn Canvas) {
    canvas.text(text, (left + size * text_width(text) / 2.0, y), size, colour);
}

/// Text in lines, and its size.
pub struct Paragraph {
    pub lines: Vec<String>,
    pub size: f64,
}

impl Paragraph {
    /// As near `size` as lets it fit a width, and the height of some lines of that size.
    pub fn fit(text: &str, width: f64, size: f64, lines: f64) -> Paragraph {
        let at = |size: f64| Paragraph {
            lines: text.lines().flat_map(|line| wrapped(line, width / size - 1.0)).collect(),
            size,
        };
        let fits = |it: &Paragraph| {
            it.lines.len() as f64 * it.size <= lines * size
                && it.lines.iter().all(|line| text_width(line) * it.size <= width)
        };
        (0..40).map(|step| at(size * 0.9f64.powi(step))).find(fits).unwrap_or(Paragraph { lines: Vec::new(), size })
    }

    pub fn height(&self) -> f64 {
        LINE * self.size * self.lines.len() as f64
    }

    /// Each line is centred under a point.
    pub fn write_centred(&self, (x, top): Coords, colour: Colour, canvas: &mut dyn Canvas) {
        for (index, line) in self.lines.iter().enumerate() {
            canvas.text(line, (x, top + self.size * (1.1 + LINE * index as f64)), self.size, colour);
        }
    }

    pub fn write_from(&self, (left, top): Coords, colour: Colour, canvas: &mut dyn Canvas) {
        for (index, line) in self.lines.iter().enumerate() {
            write_from(line, (left, top + self.size * LINE * (0.5 + index as f64)), self.size, colour, canvas);
        }
    }
}

/// Breaks one line into several of at most `width`, in units of the font's size.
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
