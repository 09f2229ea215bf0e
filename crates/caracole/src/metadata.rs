//! What a picture shows, in a form that can be given back as GAME.

use crate::error::{Error, Result, refuse};
use crate::rules::{Game, WalkRules};
use std::io;

const GAME_KEY: &str = "caracole:game";
const WALK_KEY: &str = "caracole:walk";
const VIEW_KEY: &str = "caracole:view";

pub enum Metadata {
    Game(Game),
    Walk(WalkRules),
}

#[cfg(feature = "picture")]
impl Metadata {
    pub fn text(&self) -> String {
        match self {
            Metadata::Game(game) => game.to_toml(),
            Metadata::Walk(rules) => rules.to_json(),
        }
    }

    /// `view` is the size and the window, as fields of an explorer's link.
    pub fn png_encoder<W: io::Write>(
        &self,
        output: W,
        (width, height): (u32, u32),
        view: Option<String>,
    ) -> io::Result<png::Encoder<'static, W>> {
        let mut encoder = png::Encoder::new(output, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(if width > 4096 { 2 } else { 6 }));
        let key = if let Metadata::Game(_) = self { GAME_KEY } else { WALK_KEY };
        encoder.add_itxt_chunk(key.into(), self.text())?;
        view.map(|view| encoder.add_itxt_chunk(VIEW_KEY.into(), view)).transpose()?;
        Ok(encoder)
    }
}

impl Metadata {
    /// The start of the PNG is enough.
    pub fn of_png(png: &[u8]) -> Result<Metadata> {
        if let Some(text) = text_in(png, GAME_KEY)? {
            Game::from_toml(&text).map(Metadata::Game)
        } else if let Some(text) = text_in(png, WALK_KEY)? {
            WalkRules::from_json(&text).map(Metadata::Walk)
        } else {
            refuse!("this PNG carries no game; caracole did not write it, or an editor removed it")
        }
    }
}

pub fn view_of_png(png: &[u8]) -> Result<Option<String>> {
    text_in(png, VIEW_KEY)
}

fn text_in(png: &[u8], key: &str) -> Result<Option<String>> {
    let broken = |error: png::DecodingError| Error::Input(format!("it is not a whole PNG: {error}"));
    let reader = png::Decoder::new(io::Cursor::new(png)).read_info().map_err(broken)?;
    let found = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == key).cloned();
    found.map(|mut chunk| chunk.decompress_text().and_then(|()| chunk.get_text())).transpose().map_err(broken)
}
