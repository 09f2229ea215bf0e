//! How two armies of knights settle: the bands, the last change, and the proof that there is no other.

use super::bands::{self, PERIOD};
use super::guide::{CENTRE, Guide, expect, unexpected};
use super::knights::{BLACK, BOARD_RING, SETTLED_RING};
use crate::protocol::{Decimal, Flight, Mark, Side, TourStop};
use caracole::board::{Cell, Point};
use caracole::text::grouped;
use caracole::{BigInt, Result};

/// The last stops show the board out to this ring.
pub const FAR_RING: i64 = 5000;
/// The bands are measured here, where they have their last widths.
const BAND_RING: i64 = 1300;
/// The flight passes the rings with these powers of ten, and ends on the last.
const MILESTONES: [(u32, &str); 10] = [
    (4, "10,000"),
    (5, "100,000"),
    (6, "1 million"),
    (9, "1 billion"),
    (12, "10¹²"),
    (20, "10²⁰"),
    (30, "10³⁰"),
    (50, "10⁵⁰"),
    (75, "10⁷⁵"),
    (100, "10¹⁰⁰"),
];

pub fn stops(guide: &mut Guide) -> Result<Vec<TourStop>> {
    let ends = bands::ends(guide.source(), BAND_RING)?;
    let widest = ends.iter().copied().map(bands::width).fold(0, i64::max);
    let change = bands::last_change(guide.source(), FAR_RING, widest)?;
    let change = change.filter(|cell| cell.y > cell.x.abs()).ok_or_else(unexpected)?;
    Ok(vec![quarters(guide, &ends)?, last_change(guide, change)?, proof(guide, change), far(guide, change)])
}

fn ring_at(power: u32) -> BigInt {
    BigInt::from(10).pow(power)
}

fn quarters(guide: &mut Guide, ends: &[[Cell; 2]]) -> Result<TourStop> {
    let sentences = [
        "No corner changes hands again, so each widens until it is nearly a quarter of the board. By luck, Red’s two are side by side. Opposite corners would have made a chequered flag.",
        "The stripes hold no corner. After a few last nudges they run straight out, as four bands.",
    ];
    let sides = [Side::Left, Side::Below, Side::Right, Side::Above];
    let marks = ends.iter().zip(sides).flat_map(|(&ends, side)| {
        let middle = Cell::new(ends[0].x.midpoint(ends[1].x), ends[0].y.midpoint(ends[1].y));
        [Mark::line(ends), Mark::caption(middle, side, format!("{} cells", bands::width(ends)))]
    });
    let from = guide.moves_within(SETTLED_RING)?;
    let measured_on = guide.moves_within(BAND_RING)?;
    let until = guide.moves_within(BOARD_RING)?;
    let stop = guide.stop("bands", "Four quarters, four bands", BOARD_RING, &sentences).around(CENTRE, BOARD_RING);
    Ok(stop.playing(from, until, 6).marked_from(measured_on, marks))
}

fn last_change(guide: &mut Guide, cell: Cell) -> Result<TourStop> {
    const RADIUS: i64 = 5;
    const CHARTED_RINGS: i64 = 200;
    let piece = guide.piece_on(cell)?;
    expect(piece.army == BLACK)?;
    let sentences = [
        "Much further up the top band, one race is still on. Nobody guards the gold cells, so the first runner to come gets them.",
        &format!(
            "Red does, but it fills two more cells than Black every two rings, so its lead shrinks. On ring {} Black comes first. That one cell in two rings makes them level.",
            grouped(cell.y),
        ),
    ];
    let from = guide.piece_on(cell - Cell::new(0, 2 * PERIOD))?.on_move - 40;
    let until = guide.last_move_near(cell, RADIUS)?;
    let contested = (-2..=2).map(|periods| Mark::cell(cell + Cell::new(0, periods * PERIOD)));
    let caption = Mark::caption(cell, Side::Right, format!("Ring {}", grouped(cell.y)));
    let stop = guide.stop("last-change", "The last change", FAR_RING, &sentences).around(cell, RADIUS);
    let stop =
        stop.playing(from, until, 12).lingering_on(&piece).marked(contested).marked_from(&piece.on_move, [caption]);
    Ok(stop.charting([-1, 1].map(|side| cell.y + side * CHARTED_RINGS), Some(cell.x)))
}

fn proof(guide: &Guide, change: Cell) -> TourStop {
    let sentences = [
        "Could another change be waiting further out? No picture can rule that out. But now the pattern repeats every two rings, with longer solid stretches, and each race ends as it did before. So the same moves follow again and again, which algebra can check for all rings at once.",
    ];
    let (last_power, last_name) = MILESTONES[MILESTONES.len() - 1];
    let once_proved = vec![format!(
        "This page has just done that: nothing changes after ring {}. So fly out to ring {last_name}. The bands stay as they are, but are soon too thin to see.",
        grouped(change.y),
    )];
    let milestones = MILESTONES
        .map(|(power, name)| Mark::Ring { radius: Decimal::of(ring_at(power)), text: format!("Ring {name}") });
    let stop = guide.stop("proof", "For ever", FAR_RING, &sentences).around(CENTRE, FAR_RING).marked(milestones);
    TourStop { once_proved, flight: Some(Flight { radius: Decimal::of(ring_at(last_power)), seconds: 11 }), ..stop }
}

fn far(guide: &Guide, change: Cell) -> TourStop {
    let (power, name) = MILESTONES[MILESTONES.len() - 1];
    let cell = Point::new(change.x, ring_at(power));
    let once_proved = vec![
        format!("Here is the column that Black won, all the way out on ring {name}. It is just as we left it."),
        "So that is why the board splits in half. Solid patches copy themselves, the corners widen them, and the race shares out the corners two and two.".into(),
    ];
    let marks = [Mark::cell(cell.clone()), Mark::caption(cell.clone(), Side::Right, format!("Ring {name}"))];
    let stop = guide.stop("far", "Still the same", FAR_RING, &[]).around(cell, 5).marked(marks);
    TourStop { once_proved, ..stop }
}
