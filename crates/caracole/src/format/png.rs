//! What a picture shows, in a form that can be given back as GAME.

use super::link::{Link, LinkView};
use super::play::Play;
use crate::error::{Error, Result, refuse};
use crate::rules::{Game, WalkRules};
use std::io;

const GAME_KEY: &str = "caracole:game";
const WALK_KEY: &str = "caracole:walk";
const VIEW_KEY: &str = "caracole:view";

#[cfg(feature = "picture")]
impl Play {
    pub(crate) fn text(&self) -> String {
        match self {
            Play::Game(game) => game.to_toml(),
            Play::Walk(rules) => rules.to_json(),
        }
    }

    /// Has a PNG carry it, and what it shows of it.
    pub(crate) fn add_to(&self, encoder: &mut png::Encoder<impl io::Write>, view: Option<LinkView>) -> io::Result<()> {
        let key = if let Play::Game(_) = self { GAME_KEY } else { WALK_KEY };
        encoder.add_itxt_chunk(key.into(), self.text())?;
        if let Some(view) = view {
            encoder.add_itxt_chunk(VIEW_KEY.into(), Link { play: None, view }.fields())?;
        }
        Ok(())
    }
}

impl Play {
    /// The start of the PNG is enough.
    pub(crate) fn of_png(png: &[u8]) -> Result<Play> {
        if let Some(text) = text_in(png, GAME_KEY)? {
            Game::from_toml(&text).map(Play::Game)
        } else if let Some(text) = text_in(png, WALK_KEY)? {
            WalkRules::from_json(&text).map(Play::Walk)
        } else {
            refuse!("this PNG carries no game; caracole did not write it, or an editor removed it")
        }
    }
}

impl LinkView {
    pub(crate) fn of_png(png: &[u8]) -> Option<LinkView> {
        Some(Link::from_fields(&text_in(png, VIEW_KEY).ok()??).ok()?.view)
    }
}

fn text_in(png: &[u8], key: &str) -> Result<Option<String>> {
    let broken = |error: png::DecodingError| Error::input("it is not a whole PNG").because(error);
    let reader = png::Decoder::new(io::Cursor::new(png)).read_info().map_err(broken)?;
    let found = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == key).cloned();
    found.map(|mut chunk| chunk.decompress_text().and_then(|()| chunk.get_text())).transpose().map_err(broken)
}
