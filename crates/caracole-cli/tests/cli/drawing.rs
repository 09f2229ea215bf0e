//! Pictures and films, read back as pixels and as words.

use crate::support::Folder;
use std::io::Cursor;

pub type Rgb = [u8; 3];

pub const PAPER: Rgb = [0xf7, 0xf3, 0xe8];
pub const BLACK: Rgb = [0x1b, 0x1b, 0x1f];
pub const RED: Rgb = [0xd7, 0x26, 0x3d];
pub const GOLD: Rgb = [0xf2, 0xb2, 0x00];
/// Of an empty cell, and then of each army.
pub const COLOURS: [Rgb; 4] = [PAPER, BLACK, RED, [0x1e, 0x74, 0xd8]];

pub struct Picture {
    pub width: usize,
    pub pixels: Vec<Rgb>,
}

impl Picture {
    pub fn of_png(png: &[u8]) -> Picture {
        frames_of_png(png).swap_remove(0)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    pub fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }

    pub fn count(&self, colour: Rgb) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }

    /// For each pixel, in the channel that differs most.
    pub fn differences(&self, other: &Picture) -> impl Iterator<Item = u8> {
        assert_eq!(self.size(), other.size());
        self.pixels
            .iter()
            .zip(&other.pixels)
            .map(|(one, other)| (0..3).map(|it| one[it].abs_diff(other[it])).fold(0, u8::max))
    }

    pub fn worst_difference(&self, other: &Picture) -> u8 {
        self.differences(other).fold(0, u8::max)
    }

    pub fn mean_difference(&self, other: &Picture) -> f64 {
        self.differences(other).map(f64::from).sum::<f64>() / self.pixels.len() as f64
    }
}

fn frames_of_png(png: &[u8]) -> Vec<Picture> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let count = reader.info().animation_control.map_or(1, |control| control.num_frames);
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame =
        |_| Picture { width: reader.next_frame(&mut bytes).unwrap().width as usize, pixels: without_alpha(&bytes) };
    (0..count).map(frame).collect()
}

fn without_alpha(bytes: &[u8]) -> Vec<Rgb> {
    bytes.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect()
}

pub fn draw(folder: &Folder, line: &str) -> Picture {
    folder.ok(&format!("{line} -o picture.png"));
    Picture::of_png(&folder.read("picture.png"))
}

/// The frames of an APNG.
pub fn film(folder: &Folder, line: &str) -> Vec<Picture> {
    folder.ok(&format!("animate {line} -o film.apng"));
    frames_of_png(&folder.read("film.apng"))
}

/// The frames of a GIF, each with its length in hundredths of a second.
pub fn gif(folder: &Folder, line: &str) -> Vec<(Picture, u16)> {
    folder.ok(&format!("animate {line} -o film.gif"));
    let mut decoder = gif::DecodeOptions::new();
    decoder.set_color_output(gif::ColorOutput::RGBA);
    let frames = decoder.read_info(Cursor::new(folder.read("film.gif"))).unwrap().into_iter().map(Result::unwrap);
    frames
        .map(|frame| (Picture { width: frame.width.into(), pixels: without_alpha(&frame.buffer) }, frame.delay))
        .collect()
}

/// Each piece of text in an SVG, with the x of its middle and the y of its baseline.
pub fn texts(folder: &Folder, line: &str) -> Vec<(String, f64, f64)> {
    folder.ok(&format!("{line} -o picture.svg"));
    let text = folder.text("picture.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let placed = |node: roxmltree::Node| {
        let [x, y] = ["x", "y"].map(|name| node.attribute(name).unwrap().parse().unwrap());
        (node.text().unwrap_or_default().into(), x, y)
    };
    svg.descendants().filter(|node| node.has_tag_name("text")).map(placed).collect()
}

/// All the text of an SVG, with a bar after each piece.
pub fn words(folder: &Folder, line: &str) -> String {
    texts(folder, line).into_iter().map(|(text, ..)| text + "|").collect()
}
