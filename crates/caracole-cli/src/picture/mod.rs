//! Pictures. A [`Scene`] paints itself a strip at a time on a [`Canvas`], which is a PNG or an SVG.

mod bitmap;
pub mod board;
mod canvas;
mod cells;
pub mod frame;
pub mod movie;
mod palette;
pub mod path;
mod shading;
pub mod sheet;
mod style;
mod svg;

pub use canvas::Canvas;
pub use style::Style;
pub use svg::escaped;

use crate::console::Meter;
use crate::failure::{Failure, Result, refuse};
use crate::subject::{Loaded, Origin};
use caracole::__private::walk::file::WalkFile;
use caracole::{Game, WalkRules};
use std::io::Write;
use std::ops::Range;

const GAME_KEY: &str = "caracole:game";
const WALK_KEY: &str = "caracole:walk";
/// Pixels to a strip, which is all of a PNG that is ever in memory.
const STRIP_PIXELS: u32 = 1 << 21;

pub trait Scene {
    fn size(&self) -> (u32, u32);

    /// Paints at least these rows of pixels.
    fn paint(&mut self, canvas: &mut dyn Canvas, rows: Range<u32>) -> Result<()>;
}

/// What a picture shows, in a form that can be given back as GAME.
pub struct Metadata {
    key: &'static str,
    text: String,
}

impl Metadata {
    pub fn game(game: &Game) -> Metadata {
        Metadata { key: GAME_KEY, text: game.to_toml() }
    }

    pub fn walk(rules: &WalkRules) -> Metadata {
        Metadata { key: WALK_KEY, text: serde_json::json!(WalkFile::of(rules)).to_string() }
    }

    fn png_encoder<W: Write>(&self, output: W, (width, height): (u32, u32)) -> Result<png::Encoder<'static, W>> {
        let mut encoder = png::Encoder::new(output, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(if width > 4096 { 2 } else { 6 }));
        encoder.add_itxt_chunk(self.key.into(), self.text.clone())?;
        Ok(encoder)
    }
}

pub fn read_metadata(png: &[u8]) -> Result<Loaded> {
    let broken = |error: &dyn std::fmt::Display| Failure::Input(format!("it is not a whole PNG: {error}"));
    let reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().map_err(|error| broken(&error))?;
    let Some(chunk) = reader.info().utf8_text.iter().find(|chunk| [GAME_KEY, WALK_KEY].contains(&&*chunk.keyword))
    else {
        refuse!("this PNG carries no game; caracole did not write it, or an editor removed it");
    };
    let mut chunk = chunk.clone();
    let text = chunk.decompress_text().and_then(|()| chunk.get_text()).map_err(|error| broken(&error))?;
    Ok(match &*chunk.keyword {
        GAME_KEY => Loaded::Game(Game::from_toml(&text)?, Origin::Live),
        _ => Loaded::Walk(serde_json::from_str::<WalkFile>(&text).map_err(|error| broken(&error))?.rules()?),
    })
}

/// `kind` is "png" or "svg".
pub fn write(scene: &mut dyn Scene, metadata: &Metadata, kind: &str, output: &mut dyn Write) -> Result<()> {
    let (width, height) = scene.size();
    if kind == "svg" {
        let mut svg = svg::Svg::new(width, height, &metadata.text);
        scene.paint(&mut svg, 0..height)?;
        return Ok(output.write_all(svg.finish().as_bytes())?);
    }
    let mut writer = metadata.png_encoder(output, (width, height))?.write_header()?;
    let (mut stream, mut meter) = (writer.stream_writer_with_size(1 << 18)?, Meter::new("rows"));
    let strip = (STRIP_PIXELS / width).max(1);
    for top in (0..height).step_by(strip as usize) {
        stream.write_all(&bitmap::rgb(scene, top..height.min(top + strip))?)?;
        meter.update(top.into(), height.into())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
