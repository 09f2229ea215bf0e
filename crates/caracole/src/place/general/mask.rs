//! The armies that a cell is closed to, as a bit for each in the narrowest integer that has enough.

use bytemuck::{Pod, cast};
use std::fmt::Debug;
use std::ops::{BitAnd, BitOrAssign};
use std::panic::{RefUnwindSafe, UnwindSafe};
use wide::{i8x16, i16x8, i16x16, i32x4, i32x8};

/// Cells that are looked at together.
const PROBE: usize = 16;

pub trait Mask:
    Pod + Debug + Eq + BitAnd<Output = Self> + BitOrAssign + Send + Sync + UnwindSafe + RefUnwindSafe
{
    const NONE: Self;
    const ALL: Self;

    fn of(armies: u32) -> Self;

    /// A bit for each cell that is not closed to an army.
    fn open_among(cells: [Self; PROBE], army: Self) -> u32;
}

impl Mask for u8 {
    const NONE: u8 = 0;
    const ALL: u8 = !0;

    #[inline(always)]
    fn of(armies: u32) -> u8 {
        armies as u8
    }

    #[inline(always)]
    fn open_among(cells: [u8; PROBE], army: u8) -> u32 {
        let cells: i8x16 = cast(cells);
        (cells & i8x16::splat(army as i8)).simd_eq(i8x16::ZERO).to_bitmask()
    }
}

impl Mask for u16 {
    const NONE: u16 = 0;
    const ALL: u16 = !0;

    #[inline(always)]
    fn of(armies: u32) -> u16 {
        armies as u16
    }

    #[inline(always)]
    fn open_among(cells: [u16; PROBE], army: u16) -> u32 {
        let halves: [i16x8; 2] = cast(cells);
        let is_open = |half: usize| (halves[half] & i16x8::splat(army as i16)).simd_eq(i16x8::ZERO);
        let are_open: i16x16 = cast([is_open(0), is_open(1)]);
        i8x16::from_i16x16_saturate(are_open).to_bitmask()
    }
}

impl Mask for u32 {
    const NONE: u32 = 0;
    const ALL: u32 = !0;

    #[inline(always)]
    fn of(armies: u32) -> u32 {
        armies
    }

    #[inline(always)]
    fn open_among(cells: [u32; PROBE], army: u32) -> u32 {
        let quarters: [i32x4; 4] = cast(cells);
        let is_open = |quarter: usize| (quarters[quarter] & i32x4::splat(army as i32)).simd_eq(i32x4::ZERO);
        let halves: [i32x8; 2] = cast([is_open(0), is_open(1), is_open(2), is_open(3)]);
        let are_open: i16x16 = cast([i16x8::from_i32x8_saturate(halves[0]), i16x8::from_i32x8_saturate(halves[1])]);
        i8x16::from_i16x16_saturate(are_open).to_bitmask()
    }
}

/// The first of some indices that is not closed to an army, or else their end. The cells go on for a probe beyond.
#[inline(always)]
pub fn first_open<M: Mask>(cells: &[M], indices: std::ops::Range<usize>, army: M) -> usize {
    let mut index = indices.start;
    while index < indices.end {
        let probes = cells[index..index + 2 * PROBE].as_chunks().0;
        let open = M::open_among(probes[0], army) | M::open_among(probes[1], army) << PROBE;
        if open != 0 {
            index += open.trailing_zeros() as usize;
            break;
        }
        index += 2 * PROBE;
    }
    index.min(indices.end)
}

/// A bit for each of the 64 cells from an index that is not closed to an army.
#[inline(always)]
pub fn open_at<M: Mask>(cells: &[M], index: usize, army: M) -> u64 {
    let mut open = 0;
    for (probe, &cells) in cells[index..][..64].as_chunks().0.iter().enumerate() {
        open |= u64::from(M::open_among(cells, army)) << (PROBE * probe);
    }
    open
}

/// Closes those of eight cells whose `hits` are full. The compiler would take them one at a time.
#[inline(always)]
pub fn close_eight<M: Mask>(cells: &mut [M; 8], hits: &[M; 8], victims: &[M; 8]) {
    let words = bytemuck::bytes_of_mut(cells).as_chunks_mut().0;
    let [hits, victims] = [hits, victims].map(|masks| bytemuck::bytes_of(masks).as_chunks().0);
    for ((word, &hits), &victims) in words.iter_mut().zip(hits).zip(victims) {
        *word = (u64::from_ne_bytes(*word) | u64::from_ne_bytes(hits) & u64::from_ne_bytes(victims)).to_ne_bytes();
    }
}
