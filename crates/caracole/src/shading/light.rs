//! Colours as amounts of light, in which they mix truly.

use crate::colour::Colour;
use std::sync::LazyLock;

/// Red, green and blue, each from 0 to 1.
pub type Light = [f32; 3];

pub fn linear(colour: Colour) -> Light {
    let decode = |v: f32| if v <= 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) };
    colour.0.map(|channel| decode(f32::from(channel) / 255.0))
}

/// Linear light in 65,536 steps, to sRGB.
static ENCODE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let encode = |v: f32| if v <= 0.0031308 { 12.92 * v } else { 1.055 * v.powf(1.0 / 2.4) - 0.055 };
    (0..=u16::MAX).map(|step| (255.0 * encode(f32::from(step) / 65535.0)).round() as u8).collect()
});

/// The way back from light to sRGB, for a loop to hold on to.
pub fn encode() -> impl Fn(Light) -> [u8; 3] {
    let table = &**ENCODE;
    move |light| light.map(|channel| table[usize::from((channel * 65535.0 + 0.5) as u16)])
}

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let (from, to) = (linear(from), linear(to));
    Colour(encode()([0, 1, 2].map(|channel| from[channel] + share * (to[channel] - from[channel]))))
}

/// Like [`mix`], in steps that look equal.
pub fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    let [from, to] = [from, to].map(|colour| csscolorparser::Color::from(colour.0));
    let [red, green, blue, _] = from.interpolate_oklab(&to, share).to_rgba8();
    Colour([red, green, blue])
}

pub fn luminance(colour: Colour) -> f32 {
    let [red, green, blue] = linear(colour);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

impl Colour {
    /// Whether light things show better on it than dark ones.
    pub(crate) fn is_dark(self) -> bool {
        luminance(self) <= 0.3
    }

    /// Near-black or white, whichever can be read on this colour.
    pub fn legible_ink(self) -> Colour {
        Colour::hex(if self.is_dark() { 0xffffff } else { 0x1b1b1f })
    }
}
