//! One set of 256 colours for a whole GIF, so that nothing changes colour from frame to frame.

use crate::cpu::Cpu;
use crate::shading::Palette;
use color_quant::NeuQuant;
use std::collections::BTreeMap;

const COLOURS: usize = 256;
/// The answers that are remembered.
const CACHE_BITS: u32 = 18;

type Rgb = [u8; 3];

/// How many pixels of some frames have each colour, to 6 bits a channel, with one of those pixels.
#[derive(Default)]
pub struct ColourCounts(BTreeMap<Rgb, (Rgb, u32)>);

impl ColourCounts {
    pub fn add(&mut self, pixels: &[u8]) {
        for run in pixels.as_chunks::<3>().0.chunk_by(|one, other| one == other) {
            self.0.entry(run[0].map(|channel| channel >> 2)).or_insert((run[0], 0)).1 += run.len() as u32;
        }
    }
}

pub struct GifColours {
    colours: Vec<Rgb>,
    /// Their reds, greens and blues, apart, to be searched with vector instructions.
    channels: [Vec<i16>; 3],
    /// A colour that has been looked up, and its index.
    cache: Vec<Option<(Rgb, u8)>>,
}

impl GifColours {
    /// The palette's own colours are exact, however few pixels have them. The rest suit the counts.
    pub fn new(palette: &Palette, counts: &ColourCounts) -> GifColours {
        let Palette { empty, margin, lines, text, highlight, start, trap, skipped, spiral, .. } = *palette;
        let own = [empty, margin, lines, text, highlight, start, trap, skipped, spiral];
        let mut colours: Vec<Rgb> = own.iter().chain(&palette.armies).map(|colour| colour.0).collect();
        if counts.0.len() + colours.len() <= COLOURS {
            colours.extend(counts.0.values().map(|found| found.0));
        } else {
            // By their true numbers, the flat areas would take nearly every colour.
            let weighted = counts.0.values().flat_map(|&([red, green, blue], count)| {
                std::iter::repeat_n([red, green, blue, 255], count.isqrt() as usize)
            });
            let samples: Vec<u8> = weighted.flatten().collect();
            colours.extend(NeuQuant::new(1, COLOURS - colours.len(), &samples).color_map_rgb().as_chunks::<3>().0);
        }
        GifColours::of(colours)
    }

    fn of(colours: Vec<Rgb>) -> GifColours {
        assert!(colours.len() <= COLOURS);
        let channels = [0, 1, 2].map(|channel| colours.iter().map(|colour| colour[channel].into()).collect());
        GifColours { colours, channels, cache: vec![None; 1 << CACHE_BITS] }
    }

    pub fn table(&self) -> &[u8] {
        self.colours.as_flattened()
    }

    /// The index of the nearest colour to each pixel.
    pub fn indices(&mut self, pixels: &[u8]) -> Vec<u8> {
        pixels.as_chunks().0.iter().map(|&pixel| self.index(pixel)).collect()
    }

    fn index(&mut self, pixel @ [red, green, blue]: Rgb) -> u8 {
        let slot = (u32::from_le_bytes([red, green, blue, 0]).wrapping_mul(0x9e37_79b1) >> (32 - CACHE_BITS)) as usize;
        if let Some((_, index)) = self.cache[slot].filter(|known| known.0 == pixel) {
            return index;
        }
        let index = self.nearest(pixel);
        self.cache[slot] = Some((pixel, index));
        index
    }

    /// The first of the colours that are nearest. Noise has more colours than any cache holds, and spends its time here.
    #[inline(never)]
    fn nearest(&self, [red, green, blue]: Rgb) -> u8 {
        let [reds, greens, blues] = &self.channels;
        let square = |own: i16, wanted: u8| i32::from(own - i16::from(wanted)).pow(2);
        let least = Cpu::best().run(
            #[inline(always)]
            || {
                let mut least = i32::MAX;
                for (index, ((&own_red, &own_green), &own_blue)) in reds.iter().zip(greens).zip(blues).enumerate() {
                    let distance = square(own_red, red) + square(own_green, green) + square(own_blue, blue);
                    least = least.min(distance << 8 | index as i32);
                }
                least
            },
        );
        least as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    #[test]
    fn each_pixel_takes_the_first_of_the_nearest_colours() {
        let mut random = SmallRng::seed_from_u64(3);
        for count in [1, 13, COLOURS] {
            // Coarse colours make many ties.
            let colours: Vec<Rgb> = (0..count).map(|_| random.random::<Rgb>().map(|it| it & 0xe0)).collect();
            let mut table = GifColours::of(colours.clone());
            for pixel in (0..2000).map(|_| random.random::<Rgb>()) {
                let distance =
                    |colour: Rgb| (0..3).map(|it| u32::from(colour[it].abs_diff(pixel[it])).pow(2)).sum::<u32>();
                let expected = (0..count).min_by_key(|&index| distance(colours[index])).unwrap();
                assert_eq!(table.indices(&pixel), [expected as u8]);
            }
        }
    }
}
