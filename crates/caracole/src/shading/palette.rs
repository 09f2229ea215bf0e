//! The palettes.

use super::light::{blend, luminance, mix};
use super::weaves::{Spectrum, WeaveSwatch};
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::rules::Game;
use crate::text;
use std::str::FromStr;

/// In the order that keeps the first five to their default names.
pub const OKABE_ITO: [(&str, u32); 8] = [
    ("Black", 0x000000),
    ("Red", 0xd55e00),
    ("Blue", 0x0072b2),
    ("Green", 0x009e73),
    ("Orange", 0xe69f00),
    ("Pink", 0xcc79a7),
    ("Sky", 0x56b4e9),
    ("Yellow", 0xf0e442),
];

/// A way to colour a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PaletteName {
    /// The armies' own colours on paper.
    #[default]
    Classic,
    /// Okabe and Ito's eight colours, which colour-blind readers can tell apart.
    Colourblind,
    /// The armies' own colours on a dark board, with black as white.
    Dark,
    /// Shades of grey, for print.
    Grey,
}

impl FromStr for PaletteName {
    type Err = Error;

    fn from_str(name: &str) -> Result<PaletteName> {
        use PaletteName::*;
        let british = name.to_lowercase().replace("color", "colour").replace("gray", "grey");
        text::choose(
            "palette",
            &british,
            &[("classic", Classic), ("colourblind", Colourblind), ("dark", Dark), ("grey", Grey)],
        )
    }
}

/// Every colour in a picture of one game or walk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Palette {
    /// Each army's pieces.
    pub armies: Vec<Colour>,
    /// Empty cells.
    pub empty: Colour,
    /// Around the board, and cells that were not played.
    pub margin: Colour,
    /// Lines between cells.
    pub lines: Colour,
    /// Captions and labels.
    pub text: Colour,
    /// The newest move.
    pub highlight: Colour,
    /// Where a walk starts.
    pub start: Colour,
    /// Where a walk is trapped.
    pub trap: Colour,
    /// The cells that a move passed over.
    pub skipped: Colour,
    /// The line that numbers the cells.
    pub spiral: Colour,
    pub(crate) name: PaletteName,
    /// Colours that somebody chose. Grain, or a walk's path, is made of them if there are any.
    chosen: Vec<Colour>,
    /// Whether pieces that are too few to be seen are drawn more strongly. Only riders are ever that few.
    pub(crate) strengthens: bool,
}

impl Palette {
    /// The colours for a game, or with `None` for a walk.
    pub fn new(name: PaletteName, game: Option<&Game>) -> Palette {
        let own: Vec<Colour> = game.map_or(&[][..], Game::armies).iter().map(|army| army.colour()).collect();
        let colour = |(index, &own_colour): (usize, &Colour)| match name {
            PaletteName::Colourblind => {
                mix(Colour::hex(OKABE_ITO[index % 8].1), Colour::hex(0xffffff), (index / 8) as f32 * 0.2)
            }
            PaletteName::Dark if luminance(own_colour) < 0.02 => Colour::hex(0xe8e6df),
            PaletteName::Grey => {
                Colour([(20 + 180 * index / own.len().saturating_sub(1).max(1)).min(150 + 12 * own.len()) as u8; 3])
            }
            _ => own_colour,
        };
        let [empty, margin, lines, text] = match name {
            PaletteName::Dark => [0x1d1f26, 0x101116, 0x454955, 0xd5d3cb],
            PaletteName::Classic => [0xf7f3e8, 0xffffff, 0xc9c3b4, 0x3d3a35],
            _ => [0xf8f8f8, 0xffffff, 0xc4c4c4, 0x333333],
        }
        .map(Colour::hex);
        let [highlight, start, trap, skipped, spiral] = match name {
            PaletteName::Grey => [0x3c3c3c, 0x8c8c8c, 0x000000, 0x646464, 0xa0a0a0],
            PaletteName::Colourblind => [0xf2b200, 0x0072b2, 0xd55e00, 0x3fa0ff, 0x8fa3b8],
            PaletteName::Classic | PaletteName::Dark => [0xf2b200, 0x14a04a, 0xe0162b, 0x3fa0ff, 0x8fa3b8],
        }
        .map(Colour::hex);
        let armies: Vec<Colour> = own.iter().enumerate().map(colour).collect();
        let keeps_colours = matches!(name, PaletteName::Classic | PaletteName::Dark);
        let is_recoloured = game.is_some_and(|game| (0..own.len()).any(|army| !game.has_default_colour(army)));
        Palette {
            chosen: if keeps_colours && is_recoloured { armies.clone() } else { Vec::new() },
            armies,
            empty,
            margin,
            lines,
            text,
            highlight,
            start,
            trap,
            skipped,
            spiral,
            name,
            strengthens: game.is_some_and(Game::has_riders),
        }
    }

    /// The same, with these colours for the first armies, or along a walk's path.
    pub fn with_colours(mut self, colours: &[Colour]) -> Palette {
        self.armies.iter_mut().zip(colours).for_each(|(own, &colour)| *own = colour);
        if !colours.is_empty() {
            self.chosen = if self.armies.is_empty() { colours.into() } else { self.armies.clone() };
        }
        self
    }

    /// The same, with one colour for the empty cells and around the board, and lines and words that show on it.
    pub fn with_background(self, background: Colour) -> Palette {
        let text = self.ink_on(background);
        Palette { empty: background, margin: background, lines: blend(background, text, 0.25), text, ..self }
    }

    /// The colour of a walk's path, from 0 at its start to 1 at its end.
    pub fn path(&self, time: f64) -> Colour {
        if let Some(last) = self.chosen.len().checked_sub(1) {
            let place = time * last as f64;
            let [from, to] = [place as usize, place as usize + 1].map(|index| self.chosen[index.min(last)]);
            return blend(from, to, place.fract() as f32);
        }
        let colour = match self.name {
            PaletteName::Colourblind => colorous::VIRIDIS.eval_continuous(0.92 * time),
            PaletteName::Grey => colorous::GREYS.eval_continuous(0.35 + 0.65 * time),
            PaletteName::Classic | PaletteName::Dark => colorous::TURBO.eval_continuous(0.08 + 0.87 * time),
        };
        Colour(colour.into_array())
    }

    /// A key to the grain: some simple weaves, with their colours.
    pub fn weaves(&self) -> Vec<WeaveSwatch> {
        self.spectrum().key()
    }

    pub(super) fn spectrum(&self) -> Spectrum {
        match self.name {
            _ if !self.chosen.is_empty() => Spectrum::through(&self.chosen, self.empty),
            PaletteName::Colourblind => Spectrum::COLOURBLIND,
            PaletteName::Grey => Spectrum::GREY,
            PaletteName::Classic | PaletteName::Dark => Spectrum::FULL,
        }
    }

    /// The colour to write in on another.
    pub(crate) fn ink_on(&self, colour: Colour) -> Colour {
        let ink = colour.legible_ink();
        if self.name == PaletteName::Grey { Colour([ink.0[0]; 3]) } else { ink }
    }
}
