use super::*;
use rand::{Rng, SeedableRng, rngs::SmallRng};

#[test]
fn labels_cells_legs_and_rings_agree() {
    let with_widths = ["rows:1", "rows:70", "snake:1", "snake:21", "inward:1", "inward:2", "inward:21", "inward:70"];
    for board in Board::all().chain(with_widths.map(|name| name.parse().unwrap())) {
        let far = (board.last_label() - 100..=board.last_label()).filter(|_| board.width() == 0);
        for label in (0..board.cells().unwrap_or(5000)).chain(far) {
            let (cell, ring, leg) = (board.cell(label), board.ring(label), board.leg(label));
            assert_eq!((board.label(cell), board.ring_at(cell)), (Some(label), Some(ring)), "{board}");
            assert!(board.ring_start(ring) <= leg.start && leg.end() <= board.ring_start(ring + 1), "{board}");
            assert!((leg.start..leg.end()).contains(&label), "{board}");
        }
        for first in [0, 1, 70, 4093].into_iter().filter(|_| board.cells().is_none()) {
            assert_eq!(board.cells_from(first), std::array::from_fn(|at| board.cell(first + at as u64)), "{board}");
        }
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn each_board_turns_its_own_way() {
    let row = |name: &str, y| {
        let board: Board = name.parse().unwrap();
        (-2..=3).filter_map(|x| board.label(Cell::new(x, y))).take(5).collect::<Vec<_>>()
    };
    assert_eq!(row("square", 2), [16, 15, 14, 13, 12]);
    assert_eq!([row("rows:3", -1), row("snake:3", -1), row("inward:3", -1)], [[3, 4, 5], [5, 4, 3], [7, 8, 3]]);
    assert_eq!(Board::HalfPlane.bounds(3), (Cell::new(-3, 0), Cell::new(3, 3)));
}

#[test]
fn a_bounded_board_ends() {
    let board = Board::default().with_last_ring(Some(2)).unwrap();
    assert_eq!([board.label(Cell::new(2, -2)), board.label(Cell::new(3, 0))], [Some(24), None]);
    assert_eq!([1, 2, u64::MAX].map(|radius| board.cells_within(radius)), [Some(9), Some(25), Some(25)]);
}

#[test]
fn round_is_sorted_by_distance_and_then_by_the_spiral() {
    let round: Board = "round".parse().unwrap();
    let order = |label: u64| {
        let cell = round.cell(label);
        (cell.dot(cell), Board::Square.label(cell))
    };
    let last = round.last_label();
    // The first part has more rings than are kept.
    let first_part = (0..2500).flat_map(|ring| round.ring_start(ring)..round.ring_start(ring) + 40);
    for label in first_part.chain(0..100_000).chain(last - 100_000..last) {
        assert!(order(label) < order(label + 1), "{label}");
        assert_eq!(round.label(round.cell(label)), Some(label));
    }
    // Gauss's circle problem: A000328.
    assert_eq!([10, 100, 1000].map(|radius| round.cells_within(radius)), [317, 31_417, 3_141_549].map(Some));
    assert_eq!(round.cells_within(40_001), None);
}

#[test]
fn a_rectangle_has_its_first_ring_innermost_and_its_last_at_a_corner() {
    let mut random = SmallRng::seed_from_u64(1);
    for board in Board::all().chain(["rows:3", "inward:5"].map(|name| name.parse().unwrap())) {
        for _ in 0..300 {
            let [one, other] = [0; 2].map(|_| Cell::new(random.random_range(-9..10), random.random_range(-9..10)));
            let (low, high) = (one.lowest(other), one.highest(other));
            let cells: Vec<Cell> =
                (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| Cell::new(x, y))).collect();
            let rings = || cells.iter().filter_map(|&cell| board.ring_at(cell));
            assert_eq!(board.ring_at(board.innermost(low, high)), rings().min(), "{board} {low:?} {high:?}");
            assert_eq!(board.farthest_ring(low, high), rings().max().unwrap_or(0), "{board} {low:?} {high:?}");
            let count = random.random_range(0..200);
            let first = FirstCells::new(board, count);
            assert!(cells.iter().all(|&cell| first.holds(cell) == board.label(cell).is_some_and(|it| it < count)));
        }
        for radius in 0..6 {
            let cells = || (0..board.cells_within(radius).unwrap()).map(|label| board.cell(label));
            let corners = cells().reduce(Cell::lowest).zip(cells().reduce(Cell::highest));
            assert_eq!(Some(board.bounds(radius)), corners, "{board}");
        }
    }
}
