//! The quarter plane along the Hilbert curve. Ring k completes the square of side 2^k.
//!
//! A square is four quarters, each a turned copy of the curve. So a label's digits in base 4 follow from the bits of x and y, from the
//! top down, given how the square that holds them is turned. Tables do that for six levels at a time.

use super::cell::{Cell, Leg};
use super::numbering::{Numbering, RingForm};

#[derive(Clone, Copy)]
pub struct Hilbert;

/// It is even, since each level mirrors the first quarter. So leading zeros change nothing.
const LEVELS: u32 = 6;
const CELLS: usize = 1 << (2 * LEVELS);
/// The bits of a *turn*: x and y change places, and both run backwards.
const SWAPPED: usize = 1;
const FLIPPED: usize = 2;

/// It is indexed by a turn above one name for a small square, and gives that square's own turn above its other name.
type Steps = [u16; 4 * CELLS];

/// From the bits of x above those of y to a label's digits, and back again.
static STEPS: (Steps, Steps) = {
    let mut to_digits = [0; 4 * CELLS];
    let mut to_bits = [0; 4 * CELLS];
    let mut entry = 0;
    while entry < 4 * CELLS {
        let outer_turn = entry / CELLS;
        let bits = entry % CELLS;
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
        to_digits[entry] = (turn * CELLS + digits) as u16;
        to_bits[outer_turn * CELLS + digits] = (turn * CELLS + bits) as u16;
        entry += 1;
    }
    (to_digits, to_bits)
};

/// Looks up a name under a turn, which it updates, and returns the other name.
#[inline(always)]
fn step(steps: &Steps, turn: &mut usize, name: u64) -> u64 {
    let entry = usize::from(steps[(*turn + name as usize % CELLS) % steps.len()]);
    *turn = entry - entry % CELLS;
    (entry % CELLS) as u64
}

/// The steps that a ring's cells take, from the top down. There are at least two, which most boards need and which then unroll.
#[inline(always)]
fn for_each_step(ring: u64, mut take: impl FnMut(u32)) {
    if ring > u64::from(2 * LEVELS) {
        (2..(ring as u32).div_ceil(LEVELS)).rev().for_each(&mut take);
    }
    take(1);
    take(0);
}

impl Numbering for Hilbert {
    fn ring_form(self) -> RingForm {
        RingForm::Doubling
    }

    fn ring_at(self, Cell { x, y }: Cell) -> Option<u64> {
        (x >= 0 && y >= 0).then(|| u64::from(64 - (x | y).leading_zeros()))
    }

    fn ring_start(self, ring: u64) -> u64 {
        (1 << (2 * ring)) / 4
    }

    #[inline(always)]
    fn label(self, cell: Cell) -> Option<u64> {
        let mut label = 0;
        let mut turn = 0;
        for_each_step(
            self.ring_at(cell)?,
            #[inline(always)]
            |index| {
                let bits = |coordinate: i64| (coordinate >> (LEVELS * index)) as u64 % (1 << LEVELS);
                label = label << (2 * LEVELS) | step(&STEPS.0, &mut turn, bits(cell.x) << LEVELS | bits(cell.y));
            },
        );
        Some(label)
    }

    fn ring(self, label: u64) -> u64 {
        u64::from(64 - label.leading_zeros()).div_ceil(2)
    }

    #[inline(always)]
    fn leg(self, ring: u64, label: u64) -> Leg {
        let mut cell = Cell::default();
        let mut turn = 0;
        for_each_step(
            ring,
            #[inline(always)]
            |index| {
                let bits = step(&STEPS.1, &mut turn, label >> (2 * LEVELS * index)) as i64;
                cell = cell * (1 << LEVELS) + Cell::new(bits >> LEVELS, bits % (1 << LEVELS));
            },
        );
        Leg::of_cell(label, cell)
    }
}
