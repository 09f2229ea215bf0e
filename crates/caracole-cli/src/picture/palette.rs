//! Colours, and mixing them as light mixes.

use caracole::__private::game::colour::Colour;
use caracole::Game;
use clap::ValueEnum;
use std::sync::LazyLock;

pub const GOLD: Colour = Colour::hex(0xf2b200);

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum PaletteName {
    /// The armies' own colours on paper
    #[default]
    Classic,
    /// Okabe and Ito's eight colours, which colour-blind readers can tell apart
    #[value(alias = "colorblind", alias = "colour-blind")]
    Colourblind,
    /// The armies' own colours on a dark board, with black as white
    Dark,
    /// Shades of grey, for print
    #[value(alias = "gray")]
    Grey,
}

#[derive(Clone)]
pub struct Palette {
    pub armies: Vec<Colour>,
    pub empty: Colour,
    /// Around the board, and cells that were not played.
    pub margin: Colour,
    pub lines: Colour,
    pub text: Colour,
}

/// In the order that keeps Black and Red nearest to their names.
const OKABE_ITO: [u32; 8] = [0x000000, 0xd55e00, 0x0072b2, 0x009e73, 0xe69f00, 0xcc79a7, 0x56b4e9, 0xf0e442];

impl Palette {
    pub fn new(name: PaletteName, game: Option<&Game>) -> Palette {
        let own: Vec<Colour> = game.map_or(&[][..], Game::armies).iter().map(|army| Colour(army.colour())).collect();
        let colour = |(index, &own_colour): (usize, &Colour)| match name {
            PaletteName::Colourblind => {
                mix(Colour::hex(OKABE_ITO[index % 8]), Colour::hex(0xffffff), (index / 8) as f32 * 0.2)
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
        Palette { armies: own.iter().enumerate().map(colour).collect(), empty, margin, lines, text }
    }
}

pub fn linear(colour: Colour) -> [f32; 3] {
    colour
        .0
        .map(|channel| f32::from(channel) / 255.0)
        .map(|v| if v <= 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) })
}

/// Linear light in 65,536 steps, to sRGB.
pub static ENCODE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let encode = |v: f32| if v <= 0.0031308 { 12.92 * v } else { 1.055 * v.powf(1.0 / 2.4) - 0.055 };
    (0..=u16::MAX).map(|step| (255.0 * encode(f32::from(step) / 65535.0)).round() as u8).collect()
});

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let (from, to) = (linear(from), linear(to));
    Colour(
        [0, 1, 2].map(|channel| {
            ENCODE[usize::from((65535.0 * (from[channel] + share * (to[channel] - from[channel]))) as u16)]
        }),
    )
}

fn luminance(colour: Colour) -> f32 {
    let [red, green, blue] = linear(colour);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// A colour that can be read on `background`.
pub fn legible_on(background: Colour) -> Colour {
    Colour::hex(if luminance(background) > 0.3 { 0x1b1b1f } else { 0xffffff })
}

/// The colour of a walk's path, from 0 at its start to 1 at its end.
pub fn time_colour(name: PaletteName, time: f64) -> Colour {
    Colour(
        match name {
            PaletteName::Colourblind => colorous::VIRIDIS.eval_continuous(0.92 * time),
            PaletteName::Grey => colorous::GREYS.eval_continuous(0.35 + 0.65 * time),
            _ => colorous::TURBO.eval_continuous(0.08 + 0.87 * time),
        }
        .into_array(),
    )
}
