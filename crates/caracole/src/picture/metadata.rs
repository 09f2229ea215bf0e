//! What a picture shows, in a form that can be given back as GAME.

use crate::error::{Error, Result, refuse};
use crate::rules::{Game, WalkRules};
use std::io::{self, Write};

const GAME_KEY: &str = "caracole:game";
const WALK_KEY: &str = "caracole:walk";

pub enum Metadata {
    Game(Game),
    Walk(WalkRules),
}

impl Metadata {
    pub fn text(&self) -> String {
        match self {
            Metadata::Game(game) => game.to_toml(),
            Metadata::Walk(rules) => rules.to_json(),
        }
    }

    pub fn png_encoder<W: Write>(
        &self,
        output: W,
        (width, height): (u32, u32),
    ) -> io::Result<png::Encoder<'static, W>> {
        let mut encoder = png::Encoder::new(output, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(if width > 4096 { 2 } else { 6 }));
        let key = if let Metadata::Game(_) = self { GAME_KEY } else { WALK_KEY };
        encoder.add_itxt_chunk(key.into(), self.text())?;
        Ok(encoder)
    }

    /// The start of the PNG is enough.
    pub fn of_png(png: &[u8]) -> Result<Metadata> {
        let broken = |error: png::DecodingError| Error::Input(format!("it is not a whole PNG: {error}"));
        let reader = png::Decoder::new(io::Cursor::new(png)).read_info().map_err(broken)?;
        let found = reader.info().utf8_text.iter().find(|chunk| [GAME_KEY, WALK_KEY].contains(&&*chunk.keyword));
        let Some(mut chunk) = found.cloned() else {
            refuse!("this PNG carries no game; caracole did not write it, or an editor removed it");
        };
        let text = chunk.decompress_text().and_then(|()| chunk.get_text()).map_err(broken)?;
        match &*chunk.keyword {
            GAME_KEY => Game::from_toml(&text).map(Metadata::Game),
            _ => WalkRules::from_json(&text).map(Metadata::Walk),
        }
    }
}
