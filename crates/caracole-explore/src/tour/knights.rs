//! Why two armies of knights split the plane: from the first move until each has two corners.

use super::guide::{CENTRE, CORNERS, Guide, cells_within, expect, ring_of, unexpected};
use crate::protocol::{Mark, Place, Side, TourStop};
use caracole::Result;
use caracole::board::Cell;
use caracole::source::Placed;
use caracole::text::grouped;

pub const BLACK: usize = 0;
pub const RED: usize = 1;
/// These stops share one board, which fills any screen at each of their zooms.
pub const BOARD_RING: i64 = 1500;
/// Where the last stop of these leaves off.
pub const SETTLED_RING: i64 = 320;

const NOISE_RING: i64 = 18;
/// The first black patch is measured on these rings.
const SPREAD_RINGS: [i64; 2] = [20, 50];
/// A cell that is well inside the first black patch.
const IN_THE_PATCH: Cell = Cell::new(18, 28);
/// Red starts behind on the first of these rings, and steals a corner on the last.
const RACE_RINGS: [i64; 2] = [70, 77];
/// The border that gives way at the end of that race is near this cell.
const NEAR_THE_BORDER: Cell = Cell::new(78, -4);

pub fn stops(guide: &mut Guide) -> Result<Vec<TourStop>> {
    Ok(vec![
        spiral(guide),
        first_moves(guide)?,
        noise(guide)?,
        solid(guide)?,
        spreading(guide)?,
        race(guide)?,
        corner(guide)?,
        border(guide)?,
        see_saw(guide)?,
    ])
}

fn spiral(guide: &Guide) -> TourStop {
    const RING: i64 = 2;
    let first = cells_within(RING - 1);
    let last = cells_within(RING) - 1;
    let sentences = [
        "To see why, start in the middle. The cells are numbered along a spiral, from 0.",
        &format!(
            "Each time round the spiral is a ring. Ring {RING} lies between the gold lines, and runs from {first} to {last}."
        ),
        "So a ring’s number says how far it is from the middle.",
    ];
    let edges = [Mark::square(CENTRE, RING - 1), Mark::square(CENTRE, RING)];
    guide.stop("spiral", "Why two halves?", BOARD_RING, &sentences).around(CENTRE, 3).at_move(0).marked(edges)
}

fn first_moves(guide: &mut Guide) -> Result<TourStop> {
    let mut history = guide.source().one_move(1)?;
    while history.skipped.is_empty() {
        history = guide.source().one_move(history.piece.on_move + 1)?;
    }
    let Placed { on_move, army, .. } = history.piece;
    let skipped = &history.skipped[0];
    expect(army == BLACK && history.skipped.len() == 1)?;
    let sentences = [
        "Black and Red take turns. Each puts a knight on the lowest empty cell that no enemy knight attacks.",
        &format!(
            "So a knight guards the cells a knight’s move away. Red’s knight on {} guards {} (the arrow), so Black must skip it.",
            skipped.blocker.label, skipped.label,
        ),
    ];
    let stop = guide.stop("first-moves", "Knights guard cells", BOARD_RING, &sentences).around(CENTRE, 2);
    let guarding = Mark::arrow(skipped.blocker.point.clone(), skipped.point.clone());
    Ok(TourStop { narrated: true, ..stop.playing(0, &on_move, 6).marked_from(&on_move - 1, [guarding]) })
}

fn noise(guide: &mut Guide) -> Result<TourStop> {
    const PATCH_RADIUS: i64 = 2;
    let black_patch = Cell::new(1, 1) * (NOISE_RING - PATCH_RADIUS - 1);
    let red_patch = Cell::new(black_patch.x, -black_patch.y);
    expect(guide.is_solid(BLACK, black_patch, PATCH_RADIUS)? && guide.is_solid(RED, red_patch, PATCH_RADIUS)?)?;
    let sentences = [
        "At first the armies keep getting in each other’s way, and end up mixed together in specks and stripes. Call that noise. The white cells are guarded by both armies, so they stay empty.",
        "But by luck, two patches come out solid: all one colour.",
    ];
    let until = guide.moves_within(NOISE_RING)?;
    let patches = [black_patch, red_patch]
        .into_iter()
        .flat_map(|patch| [Mark::square(patch, PATCH_RADIUS), Mark::caption(patch, Side::Middle, "Solid")]);
    let stop = guide.stop("noise", "Noise", BOARD_RING, &sentences).around(CENTRE, NOISE_RING);
    Ok(stop.playing(5, &until, 7).marked_from(&until, patches.chain([Mark::caption(CENTRE, Side::Middle, "Noise")])))
}

/// The cells that are a knight's move from one, on rings further in.
fn inner_neighbours(guide: &Guide, cell: Cell) -> Vec<Cell> {
    let neighbours = guide.game.moves(BLACK, 0).leaps().iter().map(|&leap| cell + leap);
    neighbours.filter(|neighbour| ring_of(*neighbour) < ring_of(cell)).collect()
}

fn solid(guide: &mut Guide) -> Result<TourStop> {
    const RADIUS: i64 = 4;
    let cell = IN_THE_PATCH;
    expect(guide.is_solid(BLACK, cell, RADIUS)?)?;
    let guards = inner_neighbours(guide, cell);
    let sentences = [
        &format!(
            "Here is the growing edge of the black patch. The gold cell is guarded by {} black knights on the rings just inside. So Red must skip it, and Black gets it.",
            guards.len()
        ),
        "The same goes for the next cell, and for the whole next ring. A solid patch copies itself outwards.",
    ];
    let from = guide.piece_on(cell)?.on_move - 7;
    let until = guide.piece_on(cell + Cell::new(-RADIUS, 3))?.on_move;
    let arrows = guards.iter().map(|&guard| Mark::arrow(guard, cell));
    let stop = guide.stop("solid", "Solid copies itself", BOARD_RING, &sentences).around(cell, RADIUS);
    Ok(stop.playing(from, until, 12).marked(arrows.chain([Mark::cell(cell)])))
}

fn spreading(guide: &mut Guide) -> Result<TourStop> {
    let [inner, outer] = SPREAD_RINGS;
    let sentences = [
        "Each ring is longer than the last, and its extra cells come at its corners. This patch holds a corner, so it gets wider with every ring.",
        "The noise beside it holds no corner, so it gets no wider. Solid patches soon take the other corners too, and with them nearly everything.",
    ];
    let from = guide.moves_within(inner - 2)?;
    let until = guide.moves_within(outer + 4)?;
    let stop = guide.stop("spreading", "Corners win land", BOARD_RING, &sentences);
    let mut stop = stop.around(Cell::new(outer / 2, outer / 2 + 4), outer / 2 + 2).playing(from, until, 7);
    for ring in SPREAD_RINGS {
        let corner = CORNERS[0] * ring;
        let end = guide.last_held(BLACK, corner, Cell::new(-1, 0))?;
        let width = format!("Ring {ring}: {} wide", corner.x - end.x + 1);
        let middle = Cell::new(corner.x.midpoint(end.x), ring);
        let marks = [Mark::outline(end, corner), Mark::caption(middle, Side::Above, width)];
        stop = stop.marked_from(guide.piece_on(end)?.on_move, marks);
    }
    Ok(stop)
}

fn race(guide: &mut Guide) -> Result<TourStop> {
    let [first_ring, last_ring] = RACE_RINGS;
    let ring = first_ring.midpoint(last_ring);
    let before = guide.counts(ring - 1)?;
    let after = guide.counts(ring)?;
    let [black, red] = [BLACK, RED].map(|army| after[army] - before[army]);
    let sentences = [
        "Corners can change hands, because of a race. Each army runs round the spiral, fills one cell a turn, and skips the enemy’s for free.",
        &format!(
            "On ring {ring}, Black has {black} cells to fill, and Red only {red}. So Red is faster. It catches up, overtakes, and ends a whole ring ahead."
        ),
    ];
    let from = guide.moves_within(first_ring)?;
    let until = guide.piece_on(CORNERS[0] * last_ring)?.on_move;
    let stop = guide.stop("race", "Two runners", BOARD_RING, &sentences).around(CENTRE, last_ring + 3);
    Ok(TourStop { runners: true, ..stop.playing(from, until, 22).charting([first_ring, last_ring - 1], None) })
}

/// The cells on rings further in that a red knight is the first to keep Black out of.
fn forestalled(guide: &mut Guide, piece: &Placed) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for neighbour in inner_neighbours(guide, piece.point.to_cell().ok_or_else(unexpected)?) {
        let blockers = guide.source().cell_at(neighbour)?.blockers;
        if blockers.get(BLACK).is_some_and(|blocker| blocker.as_ref() == Some(piece)) {
            cells.push(neighbour);
        }
    }
    Ok(cells)
}

/// The first red knight near the border to get there before a black guard, and where that guard would have stood.
fn first_raid(guide: &mut Guide) -> Result<(Placed, Vec<Cell>)> {
    const REACH: i64 = 4;
    for x in -REACH..=REACH {
        for y in -REACH..=REACH {
            let piece = guide.source().cell_at(NEAR_THE_BORDER + Cell::new(x, y))?.piece;
            let Some(piece) = piece.filter(|piece| piece.army == RED) else { continue };
            let cells = forestalled(guide, &piece)?;
            if !cells.is_empty() {
                return Ok((piece, cells));
            }
        }
    }
    Err(unexpected())
}

/// Outlines a red knight's cell, and shows the black ones that would have guarded it.
fn with_raid(stop: TourStop, piece: &Placed, guards: &[Cell]) -> TourStop {
    let ghosts = guards.iter().map(|&cell| Mark::Ghost { cell: Place::of(cell), army: BLACK });
    let arrows = guards.iter().map(|&cell| Mark::arrow(cell, piece.point.clone()));
    stop.marked(ghosts.chain(arrows).chain([Mark::cell(piece.point.clone())])).lingering_on(piece)
}

fn corner(guide: &mut Guide) -> Result<TourStop> {
    const RADIUS: i64 = 5;
    let cell = CORNERS[0] * RACE_RINGS[1];
    let piece = guide.piece_on(cell)?;
    let guards = forestalled(guide, &piece)?;
    expect(piece.army == RED && guards == inner_neighbours(guide, cell))?;
    let sentences = [
        "Black was about to place the two grey knights, which would have guarded the gold corner. But Red is a whole ring ahead, and gets there first.",
        "Now it is Black who must skip. Red holds the corner, so that one knight grows into a new patch.",
    ];
    let centre = cell + Cell::new(2, 2);
    let from = guide.moves_within(cell.x - 1)?;
    let until = guide.last_move_near(centre, RADIUS)?;
    let stop = guide.stop("corner", "A corner is stolen", BOARD_RING, &sentences);
    Ok(with_raid(stop.around(centre, RADIUS).playing(from, until, 8), &piece, &guards))
}

fn border(guide: &mut Guide) -> Result<TourStop> {
    const RADIUS: i64 = 5;
    let (piece, guards) = first_raid(guide)?;
    let cell = piece.point.to_cell().ok_or_else(unexpected)?;
    let sentences = [
        "The same happens at a border. Red takes the gold cell before Black can place the grey guard, and the border gives way.",
        "So the army with less land gains some. That slows it down, and the border runs straight again.",
    ];
    let until = guide.last_move_near(cell, RADIUS + 1)?;
    let from = guide.moves_within(cell.x - 1)?;
    let stop = guide.stop("border", "A border gives way", BOARD_RING, &sentences);
    Ok(with_raid(stop.around(cell + Cell::new(1, 1), RADIUS).playing(from, until, 9), &piece, &guards))
}

/// The outermost corner cell that is not held as the one just inside it is.
fn last_theft(guide: &mut Guide) -> Result<Cell> {
    for ring in (1..=SETTLED_RING).rev() {
        for corner in CORNERS {
            if guide.owner(corner * ring)? != guide.owner(corner * (ring - 1))? {
                return Ok(corner * ring);
            }
        }
    }
    Err(unexpected())
}

fn see_saw(guide: &mut Guide) -> Result<TourStop> {
    let theft = last_theft(guide)?;
    let sentences = [
        "Now Red has more land, so Black is faster, and steals back. The corners keep changing hands, which leaves stripes, and only two each is a fair share.",
        &format!(
            "The lead still swings. But a theft needs a whole ring’s lead, and rings keep getting longer. The last is on ring {}.",
            grouped(ring_of(theft))
        ),
    ];
    let from = guide.moves_within(RACE_RINGS[1] + 10)?;
    let until = guide.moves_within(SETTLED_RING)?;
    let stolen_on = guide.piece_on(theft)?.on_move;
    let marks = [Mark::cell(theft), Mark::caption(theft, Side::Left, "The last theft")];
    let stop = guide.stop("see-saw", "A see-saw", BOARD_RING, &sentences).around(CENTRE, SETTLED_RING);
    Ok(stop.playing(from, until, 16).marked_from(stolen_on, marks).charting([RACE_RINGS[1], SETTLED_RING], None))
}
