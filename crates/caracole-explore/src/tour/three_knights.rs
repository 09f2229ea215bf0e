//! Why three armies of knights make sectors, and why their borders slant as they do.

use super::guide::{CENTRE, Guide, cells_within, expect, unexpected};
use crate::protocol::{Mark, Side, TourStop};
use caracole::board::Cell;
use caracole::{Budget, Game, Result};

const BLACK: usize = 0;
const RED: usize = 1;
const BLUE: usize = 2;
const RING: i64 = 3000;
/// The weave repeats within this many cells, across and down.
const PERIOD: i64 = 6;
const IN_THE_WEAVE: Cell = Cell::new(1800, -1800);
/// A cell in each army's largest sector.
const IN_A_SECTOR: [Cell; 3] = [Cell::new(-1600, -1400), Cell::new(1600, 1400), Cell::new(-1300, 1900)];

pub fn game() -> Result<Game> {
    "knight knight knight".parse()
}

pub fn stops(budget: &Budget) -> Result<Vec<TourStop>> {
    let guide = &mut Guide::new(game()?, RING, budget)?;
    let land = Land::measure(guide)?;
    Ok(vec![sectors(guide)?, weave(guide, &land), shares(guide)?, angles(guide, &land), staircase(guide)?])
}

/// What decides each army's share of a ring, apart from the two borders that can swing.
struct Land {
    /// Each army's cells in a square of the weave, whose side is its period.
    woven: [i64; 3],
    /// How far Blue's southern sector widens with each ring.
    south_slope: f64,
}

impl Land {
    fn measure(guide: &mut Guide) -> Result<Land> {
        const RINGS: i64 = 100 * PERIOD;
        let mut woven = [0; 3];
        for index in 0..PERIOD * PERIOD {
            if let Some(army) = guide.owner(IN_THE_WEAVE + Cell::new(index % PERIOD, index / PERIOD))? {
                woven[army] += 1;
            }
        }
        let mut blue_ends = |ring: i64| last_held(guide, BLUE, Cell::new(ring / 5, -ring), Cell::new(1, 0));
        let widening = blue_ends(RING)?.x - blue_ends(RING - RINGS)?.x;
        Ok(Land { woven, south_slope: widening as f64 / RINGS as f64 })
    }

    /// Each army's share of a ring, if the west border rises and the east one falls with these slopes.
    fn shares(&self, west: f64, east: f64) -> [f64; 3] {
        // Lengths are in half sides, of which a ring has eight.
        let solid = [2.0 + west, 2.0 + east, 2.0 - west + self.south_slope];
        let weave = 8.0 - solid.iter().sum::<f64>();
        [BLACK, RED, BLUE].map(|army| (solid[army] + weave * self.woven[army] as f64 / (PERIOD * PERIOD) as f64) / 8.0)
    }

    /// The slopes, west and east, that make the shares equal. Each share is linear in each slope.
    fn balance(&self) -> (f64, f64) {
        let root = |gap: &dyn Fn(f64) -> f64| gap(0.0) / (gap(0.0) - gap(1.0));
        let gap = |army: usize, west, east| self.shares(west, east)[army] - self.shares(west, east)[BLUE];
        let west_for = |east| root(&|west| gap(BLACK, west, east));
        let east = root(&|east| gap(RED, west_for(east), east));
        (west_for(east), east)
    }
}

/// Goes by steps from a cell for as long as an army holds the next.
fn last_held(guide: &mut Guide, army: usize, mut cell: Cell, step: Cell) -> Result<Cell> {
    while guide.owner(cell + step)? == Some(army) {
        cell = cell + step;
    }
    Ok(cell)
}

fn sectors(guide: &mut Guide) -> Result<TourStop> {
    let sentences = [
        "With three armies, as with two, solid patches copy themselves outwards and widen from the corners of the spiral.",
        "But three cannot share four corners equally. Each gets one, and the fourth goes to something paler. The board is cut into sectors, like a pie.",
    ];
    let mut marks = vec![Mark::caption(IN_THE_WEAVE, Side::Middle, "Pale")];
    for (army, cell) in IN_A_SECTOR.into_iter().enumerate() {
        expect(guide.is_solid(army, cell, PERIOD)?)?;
        marks.push(Mark::caption(cell, Side::Middle, guide.game.armies()[army].name()));
    }
    let until = guide.moves_within(RING)?;
    let stop = guide.stop("three-sectors", "Sectors", RING, &sentences).around(CENTRE, RING);
    Ok(stop.playing(0, &until, 6).marked_from(&until, marks))
}

fn weave(guide: &Guide, land: &Land) -> TourStop {
    let [_, red, blue] = land.woven.map(|cells| cells / PERIOD);
    let sentences = [
        "Close up, the pale sector is a weave of Red and Blue, who are never a knight’s move apart. It copies itself outwards, as a solid patch does.",
        &format!(
            "Of every {PERIOD} cells, {blue} are Blue’s, {red} is Red’s and {} stay empty. So it is poorer land than a solid sector, above all for Red.",
            PERIOD - red - blue
        ),
    ];
    let tile = Mark::outline(IN_THE_WEAVE, IN_THE_WEAVE + Cell::new(1, 2));
    guide.stop("three-weave", "The weave", RING, &sentences).around(IN_THE_WEAVE, 4).marked([tile])
}

fn shares(guide: &mut Guide) -> Result<TourStop> {
    let counts = guide.counts(RING)?;
    let percentages: Vec<String> =
        counts.iter().map(|&count| format!("{:.0}%", 100.0 * count as f64 / cells_within(RING) as f64)).collect();
    expect(percentages.iter().all(|percentage| *percentage == percentages[0]))?;
    let sentences = [
        &format!(
            "The armies take turns, so they place equally many knights. Their lands have different shapes, yet each has {} of these cells, counting its part of the weave.",
            percentages[0]
        ),
        "An army with less land gets round the spiral faster, reaches the borders first, and pushes them back until it has its share.",
    ];
    let caption = |(army, cell): (usize, Cell)| {
        Mark::caption(cell, Side::Middle, format!("{} {}", guide.game.armies()[army].name(), percentages[army]))
    };
    let marks: Vec<Mark> = IN_A_SECTOR.into_iter().enumerate().map(caption).collect();
    Ok(guide.stop("three-shares", "Equal shares", RING, &sentences).around(CENTRE, RING).marked(marks))
}

fn angles(guide: &Guide, land: &Land) -> TourStop {
    let (west, east) = land.balance();
    let [west_angle, east_angle] = [west, east].map(|slope| format!("{:.0}°", slope.atan().to_degrees()));
    let [black, red, blue] = land.shares(0.0, 0.0).map(|share| format!("{:.0}%", 100.0 * share));
    let sentences: [&str; 2] = [
        &format!(
            "The race moves only the two gold borders. If they lay flat, on the dashed line, Blue would get {blue} of the cells, Red {red} and Black {black}."
        ),
        &format!(
            "So Black pushes one up, and Red pushes the other down. Just one pair of angles makes all three shares equal: {west_angle} and {east_angle}. The gold lines are drawn from that sum, and the real borders lie along them."
        ),
    ];
    let on_ring = |ring: i64, x: f64, y: f64| Cell::new((ring as f64 * x) as i64, (ring as f64 * y) as i64);
    let caption_ring = RING * 4 / 5;
    let marks = [
        Mark::dashes([Cell::new(-RING, 0), Cell::new(RING, 0)]),
        Mark::line([on_ring(RING, -1.0, west), CENTRE, on_ring(RING, 1.0, -east)]),
        Mark::caption(on_ring(caption_ring, -1.0, west / 2.0), Side::Middle, west_angle),
        Mark::caption(on_ring(caption_ring, 1.0, -east / 2.0), Side::Middle, east_angle),
    ];
    guide.stop("three-angles", "Equal shares fix the angles", RING, &sentences).around(CENTRE, RING).marked(marks)
}

/// Three cells of the east border: where a level stretch begins, where it turns diagonal, and where that ends.
fn one_step(guide: &mut Guide) -> Result<[Cell; 3]> {
    const FIRST_RING: i64 = 2400;
    let mut edge = last_held(guide, RED, Cell::new(FIRST_RING, -FIRST_RING / 5), Cell::new(0, -1))?;
    let mut bends = Vec::new();
    let mut was_level = true;
    while edge.x + PERIOD < RING {
        let next = last_held(guide, RED, edge + Cell::new(PERIOD, PERIOD), Cell::new(0, -1))?;
        let is_level = next.y == edge.y;
        if is_level != was_level && (is_level || !bends.is_empty()) {
            bends.push(edge);
        }
        if let [begins, turns, ends] = bends[..] {
            return Ok([begins, turns, ends]);
        }
        was_level = is_level;
        edge = next;
    }
    Err(unexpected())
}

fn staircase(guide: &mut Guide) -> Result<TourStop> {
    const RADIUS: i64 = 200;
    let [begins, turns, ends] = one_step(guide)?;
    let sentences = [
        "Close up, Red’s border can only run flat or diagonally, so it makes its angle by doing each in turn.",
        "Running flat leaves Red short of land, until its runner is so far ahead that the border gives way. That gives Red too much, until its runner has fallen back.",
        "All this is measured, not proved.",
    ];
    let middle = |one: Cell, other: Cell| Cell::new(one.x.midpoint(other.x), one.y.midpoint(other.y));
    let level = [Mark::line([begins, turns]), Mark::caption(middle(begins, turns), Side::Above, "Red waits")];
    let diagonal = [Mark::line([turns, ends]), Mark::caption(middle(turns, ends), Side::Left, "Red pushes")];
    let from = guide.moves_within(turns.x - RADIUS)?;
    let until = guide.moves_within((turns.x + 2 * RADIUS).min(RING))?;
    let [level_by, diagonal_by] = [guide.moves_within(turns.x)?, guide.moves_within(ends.x)?];
    let stop = guide.stop("three-staircase", "The staircase", RING, &sentences).around(turns, RADIUS);
    Ok(stop.playing(from, until, 10).marked_from(level_by, level).marked_from(diagonal_by, diagonal))
}
