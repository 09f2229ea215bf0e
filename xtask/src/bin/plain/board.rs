//! The shapes of the boards.

pub type Point = (i64, i64);

#[derive(Clone, Copy, PartialEq)]
pub enum Board {
    Square,
    Hex,
    Diamond,
    Quadrant,
    Antidiagonal,
    HalfPlane,
    Hilbert,
    Rows(i64),
    Snake(i64),
    /// Its rings here are its frames, from the outside in.
    Inward(i64),
    Round,
    HexCorner,
    Triangle,
    QuadrantOneway,
    AntidiagonalSnake,
    Pyramid,
    /// Its legs here are those of its first arm.
    Arms(u64),
}

/// Cells in a straight line: the first, the step, and how many.
type Leg = (Point, Point, i64);

impl Board {
    /// A leg of ring `k`, if it has that many.
    pub fn leg(self, k: i64, index: usize) -> Option<Leg> {
        let pick = |legs: &[Leg]| legs.get(index).copied();
        match self {
            Board::Square => polygon(&[(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)], 2, k, index),
            Board::Hex => polygon(&[(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)], 1, k, index),
            Board::Diamond => polygon(&[(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)], 1, k, index),
            Board::Quadrant if k % 2 == 1 => pick(&[((k, 0), (0, 1), k), ((k, k), (-1, 0), k + 1)]),
            Board::Quadrant => pick(&[((0, k), (1, 0), k), ((k, k), (0, -1), k + 1)]),
            Board::Antidiagonal => pick(&[((k, 0), (-1, 1), k + 1)]),
            Board::HalfPlane => pick(&[((k, 0), (0, 1), k), ((k, k), (-1, 0), 2 * k), ((-k, k), (0, -1), k + 1)]),
            // The cursor finds each later cell from the one before.
            Board::Hilbert => Some(((0, 0), (0, 0), 1)),
            Board::Snake(width) if k % 2 == 1 => pick(&[((width - 1, -k), (-1, 0), width)]),
            Board::Rows(width) | Board::Snake(width) => pick(&[((0, -k), (1, 0), width)]),
            Board::Inward(side) if side <= 2 * k + 1 => pick(&[((k, -k), (0, 0), 1)]),
            Board::Inward(side) => {
                let far = side - 1 - k;
                let starts = [((k, -k), (1, 0)), ((far, -k), (0, -1)), ((far, -far), (-1, 0)), ((k, -far), (0, 1))];
                starts.get(index).map(|&(first, step)| (first, step, far - k))
            }
            Board::Round => unreachable!("it has no legs"),
            Board::HexCorner => {
                let corners = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1), (1, 0)];
                let ((x, y), (dx, dy), cells) = polygon(&corners, 1, k, index)?;
                // A side starts on its corner.
                Some(((x - dx, y - dy), (dx, dy), cells))
            }
            Board::Triangle => polygon(&[(2, -1), (-1, 2), (-1, -1), (2, -1)], 3, k, index),
            Board::QuadrantOneway => pick(&[((k, 0), (0, 1), k), ((k, k), (-1, 0), k + 1)]),
            Board::AntidiagonalSnake if k % 2 == 1 => pick(&[((0, k), (1, -1), k + 1)]),
            Board::AntidiagonalSnake => pick(&[((k, 0), (-1, 1), k + 1)]),
            Board::Pyramid if k % 2 == 1 => pick(&[((k, 0), (-1, 1), k), ((0, k), (-1, -1), k + 1)]),
            Board::Pyramid => pick(&[((-k, 0), (1, 1), k), ((0, k), (1, -1), k + 1)]),
            Board::Arms(_) if k == 0 => Board::Square.leg(0, index),
            Board::Arms(arms) => {
                // An arm has its share of the ring's four sides, and goes on where it left the ring before.
                let sides = 4 / arms as usize;
                let first_side = (k as usize - 1) * sides % 4;
                if index < sides { Board::Square.leg(k, first_side + index) } else { None }
            }
        }
    }

    /// The least and the greatest coordinates in rings 0 to `k`.
    pub fn corners(self, k: i64) -> (Point, Point) {
        match self {
            Board::Square | Board::Diamond | Board::Round | Board::Arms(_) => ((-k, -k), (k, k)),
            Board::Hex | Board::HexCorner => ((-k, -k), (k, k)),
            Board::Triangle => ((-k, -k), (2 * k, 2 * k)),
            Board::Quadrant | Board::QuadrantOneway => ((0, 0), (k, k)),
            Board::Antidiagonal | Board::AntidiagonalSnake => ((0, 0), (k, k)),
            Board::HalfPlane | Board::Pyramid => ((-k, 0), (k, k)),
            Board::Hilbert => ((0, 0), (1 << k, 1 << k)),
            Board::Rows(width) | Board::Snake(width) => ((0, -k), (width - 1, 0)),
            Board::Inward(side) => ((0, 1 - side), (side - 1, 0)),
        }
    }
}

/// A side runs from just after one corner to the next. Those of ring 1 have `length` cells.
fn polygon(corners: &[Point], length: i64, k: i64, index: usize) -> Option<Leg> {
    if k == 0 {
        return (index == 0).then_some(((0, 0), (0, 0), 1));
    }
    let to = corners.get(index + 1)?;
    let from = corners[index];
    let step = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    Some(((k * from.0 + step.0, k * from.1 + step.1), step, k * length))
}

/// The step from a label to the next. In base 4, the lowest digit that is not 3 gives it. Each 0 above that digit mirrors
/// it in one diagonal, and each 3 in the other.
pub fn hilbert_step(label: u64) -> Point {
    const LOW_BITS: u64 = u64::MAX / 3;
    let shift = label.trailing_ones() & !1;
    let above = LOW_BITS << shift << 2;
    let zeros = (!(label | label >> 1) & above).count_ones();
    let threes = (label & label >> 1 & above).count_ones();
    let (x, y) = [(0, 1), (1, 0), (0, -1)][(label >> shift & 3) as usize];
    let sign = if threes % 2 == 1 { -1 } else { 1 };
    if (zeros + threes) % 2 == 1 { (sign * y, sign * x) } else { (sign * x, sign * y) }
}

/// A cell's label on the square spiral.
pub fn square_label((x, y): Point) -> u64 {
    let k = x.abs().max(y.abs());
    // The ring's top left corner has the label 4k².
    let from_corner = 2 * k + x - y;
    let label = if x + y > 0 { 4 * k * k - from_corner } else { 4 * k * k + from_corner };
    label as u64
}
