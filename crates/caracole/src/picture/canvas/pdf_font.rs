//! Embeds the glyphs that a PDF uses, so that it looks the same everywhere and its words can be searched and copied.

use super::font::{FONT, Glyph, in_sizes, own_advance};
use crate::error::{Error, Result};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Chunk, Finish, Name, Rect, Ref, Str};
use std::collections::BTreeMap;
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

/// Six capitals before a font's name say that only part of it is there.
const NAME: Name = Name(b"CARACO+DejaVuSans");
const CODES: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A PDF measures glyphs in thousandths of the font's size.
pub const UNITS: f64 = 1000.0;

#[derive(Default)]
pub struct PdfFont {
    used: GlyphRemapper,
    /// By their codes.
    characters: BTreeMap<u16, char>,
}

impl PdfFont {
    /// What stands for a glyph in the PDF's text.
    pub fn code(&mut self, glyph: &Glyph) -> [u8; 2] {
        let code = self.used.remap(glyph.id.0);
        self.characters.entry(code).or_insert(glyph.character);
        code.to_be_bytes()
    }

    /// Writes it as the object `font`, with its parts as the objects from `next` on.
    pub fn write(&self, font: Ref, next: &mut Ref, file: &mut Chunk) -> Result<()> {
        let [metrics, descriptor, outlines, characters] = [(); 4].map(|()| next.bump());
        file.type0_font(font)
            .base_font(NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(metrics)
            .to_unicode(characters);

        let widths = self.used.remapped_gids().map(|glyph| (UNITS * own_advance(GlyphId(glyph))) as f32);
        let mut writer = file.cid_font(metrics);
        writer.subtype(CidFontType::Type2).base_font(NAME).system_info(CODES).font_descriptor(descriptor);
        writer.cid_to_gid_map_predefined(Name(b"Identity")).widths().consecutive(0, widths);
        writer.finish();

        let scaled = |units: i16| (UNITS * in_sizes(units)) as f32;
        let bounds = FONT.global_bounding_box();
        file.font_descriptor(descriptor)
            .name(NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(scaled(bounds.x_min), scaled(bounds.y_min), scaled(bounds.x_max), scaled(bounds.y_max)))
            .italic_angle(0.0)
            .ascent(scaled(FONT.ascender()))
            .descent(scaled(FONT.descender()))
            .cap_height(scaled(FONT.capital_height().unwrap_or(FONT.ascender())))
            .stem_v(90.0)
            .font_file2(outlines);

        let subset = subsetter::subset(dejavu::sans::regular(), 0, &self.used);
        file.stream(outlines, &subset.map_err(|error| Error::failed("cannot embed the font").because(error))?);

        let mut map = UnicodeCmap::new(Name(b"Characters"), CODES);
        self.characters.iter().for_each(|(&code, &character)| map.pair(code, character));
        file.cmap(characters, &map.finish());
        Ok(())
    }
}
