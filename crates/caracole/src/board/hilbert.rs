//! The quarter plane along the Hilbert curve. Ring k completes the square of side 2^k.
//!
//! A square is four quarters, each a turned copy of the curve. So a label's digits in base 4 follow from the bits of x and y, from the
//! top down, given how the square that holds them is turned. Tables do that for four levels at a time.

use super::cell::{Cell, Leg};
use super::numbering::Numbering;

#[derive(Clone, Copy)]
pub struct Hilbert;

/// It is even, since each level mirrors the first quarter. So leading zeros change nothing.
const LEVELS: u32 = 4;
/// The bits of a *turn*: x and y change places, and both run backwards.
const SWAPPED: usize = 1;
const FLIPPED: usize = 2;

/// For each turn and each byte: another byte, and the turn of the small square that they both name.
type Steps = [[(u8, u8); 256]; 4];

/// From four bits of x above four of y to a label's digits, and back again.
static STEPS: (Steps, Steps) = {
    let mut to_digits = [[(0, 0); 256]; 4];
    let mut to_bits = [[(0, 0); 256]; 4];
    let mut entry = 0;
    while entry < 4 * 256 {
        let (outer_turn, bits) = (entry / 256, entry % 256);
        let mut turn = outer_turn;
        let mut digits = 0;
        let mut level = LEVELS;
        while level > 0 {
            level -= 1;
            let flip = turn / FLIPPED;
            let x = (bits >> (LEVELS + level) & 1) ^ flip;
            let y = (bits >> level & 1) ^ flip;
            // The quarters go up, right and down.
            let quarter = if turn & SWAPPED == 0 { (3 * x) ^ y } else { (3 * y) ^ x };
            digits = 4 * digits + quarter;
            turn ^= [SWAPPED, 0, 0, SWAPPED | FLIPPED][quarter];
        }
        to_digits[outer_turn][bits] = (digits as u8, turn as u8);
        to_bits[outer_turn][digits] = (bits as u8, turn as u8);
        entry += 1;
    }
    (to_digits, to_bits)
};

impl Numbering for Hilbert {
    fn ring_at(self, Cell { x, y }: Cell) -> Option<u64> {
        (x >= 0 && y >= 0).then(|| u64::from(64 - (x | y).leading_zeros()))
    }

    fn ring_start(self, ring: u64) -> u64 {
        (1 << (2 * ring)) / 4
    }

    #[inline]
    fn label(self, cell: Cell) -> Option<u64> {
        let mut label = 0;
        let mut turn = 0;
        for step in (0..(self.ring_at(cell)? as u32).div_ceil(LEVELS)).rev() {
            let bits = |coordinate: i64| (coordinate >> (LEVELS * step)) as usize % (1 << LEVELS);
            let (digits, next_turn) = STEPS.0[turn % 4][bits(cell.x) << LEVELS | bits(cell.y)];
            label = label << (2 * LEVELS) | u64::from(digits);
            turn = next_turn.into();
        }
        Some(label)
    }

    fn ring(self, label: u64) -> u64 {
        u64::from(64 - label.leading_zeros()).div_ceil(2)
    }

    #[inline]
    fn leg(self, ring: u64, label: u64) -> Leg {
        let mut cell = Cell::default();
        let mut turn = 0;
        for step in (0..(ring as u32).div_ceil(LEVELS)).rev() {
            let (bits, next_turn) = STEPS.1[turn % 4][usize::from((label >> (2 * LEVELS * step)) as u8)];
            cell = cell * (1 << LEVELS) + Cell::new((bits >> LEVELS).into(), (bits % (1 << LEVELS)).into());
            turn = next_turn.into();
        }
        Leg::new(label, 1, (cell.x, cell.y), (1, 0))
    }
}
