//! The race between the armies' runners. An army that has n pieces on lower cells passes a cell on its turn n + 1, so
//! the army with the least land is in front.

use crate::page_board::PageBoard;
use crate::places;
use crate::protocol::{Place, Race, RaceOrder, Ring};
use caracole::board::Point;
use caracole::source::Source;
use caracole::{BigInt, Board, Error, Result};

/// About as many as a chart has room for.
const MOST_RINGS: u64 = 250;
/// The range of a head start is taken over this many rings, which is more than most weaves' periods.
const RANGE_RINGS: u64 = 16;
/// The bends of a square, a diamond and a hexagon are all at whole twelfths of a ring.
const OUTLINE_PARTS: u64 = 12;

/// For each army, the turns by which its runner passes a label before the other runners do, on average.
pub fn head_starts_at(source: &mut Source, label: impl Into<BigInt>) -> Result<Vec<f64>> {
    let counts = source.counts(label)?.into_iter().map(|count| i128::try_from(count).expect("no page has so many"));
    let counts: Vec<i128> = counts.collect();
    let (armies, all) = (counts.len() as i128, counts.iter().sum::<i128>());
    Ok(counts.iter().map(|own| (all - armies * own) as f64 / (armies - 1).max(1) as f64).collect())
}

/// The head starts at the end of each ring, or where the rings cross a column north of the centre.
pub fn chart(page_board: &mut PageBoard, &RaceOrder { column, rings }: &RaceOrder) -> Result<Race> {
    let (board, size) = (page_board.game().board(), page_board.size().clone());
    let finish = |ring: u64| match column {
        Some(x) => Point::new(x, ring).label(board),
        None => cells_within(board, ring),
    };
    let (from, to) = rings.map_or((0, u64::MAX), |(from, to)| (from.into(), to.into()));
    let first = u64::from(column.map_or(0, i32::unsigned_abs)).max(from);
    let last = u64::try_from(board.big_ring(&size)?).expect("no page has so many").min(to);
    // A stride of 1, 2 or 5 times a power of ten gives rings with round numbers.
    let mut strides = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let stride =
        strides.find(|stride| last.saturating_sub(from) / stride <= MOST_RINGS).expect("some stride is long enough");
    // A column is dear to read, since its counts are not stored.
    let range_rings = if column.is_some() { 1 } else { stride.min(RANGE_RINGS) };
    let armies = page_board.game().armies().len();
    let mut race = Race { rings: Vec::new(), head_starts: vec![Vec::new(); armies], ranges: vec![Vec::new(); armies] };
    let is_played = |ring: &u64| finish(*ring).is_some_and(|label| label <= size);
    for ring in (first.div_ceil(stride)..=last / stride).map(|strides| strides * stride).filter(is_played) {
        let labels = ((ring + 1).saturating_sub(range_rings)..=ring).filter_map(finish);
        let recent = labels.map(|label| head_starts_at(page_board.source(), label)).collect::<Result<Vec<_>>>()?;
        race.rings.push(ring as f64);
        for army in 0..armies {
            let own = || recent.iter().map(|head_starts| head_starts[army]);
            race.head_starts[army].push(recent[recent.len() - 1][army]);
            race.ranges[army].push([own().fold(f64::MAX, f64::min), own().fold(f64::MIN, f64::max)]);
        }
    }
    Ok(race)
}

fn cells_within(board: Board, ring: u64) -> Option<BigInt> {
    match board {
        Board::Square => board.big_ring_start(&(BigInt::from(ring) + 1)).ok(),
        _ => board.cells_within(ring).map(BigInt::from),
    }
}

pub fn ring(board: Board, ring: f64) -> Result<Ring> {
    let ring = ring as u64;
    let end = cells_within(board, ring).filter(|_| ring < 1 << f64::MANTISSA_DIGITS);
    let end = end.ok_or_else(|| Error::input("that ring is too far out"))?;
    let start = ring.checked_sub(1).and_then(|inner| cells_within(board, inner)).unwrap_or_default();
    let bend = |part: u64| &start + ((&end - &start) * part + OUTLINE_PARTS - 1u32) / OUTLINE_PARTS - 1u32;
    // Without long legs, the labels of a ring do not trace it.
    let labels = std::iter::once(start.clone()).chain((1..=OUTLINE_PARTS).map(bend)).filter(|_| board.has_long_legs());
    let outline = labels.map(|label| Point::of_label(board, &label).map(Place::of)).collect::<Result<_>>()?;
    Ok(Ring { corners: places::corners(board, end)?, outline })
}
