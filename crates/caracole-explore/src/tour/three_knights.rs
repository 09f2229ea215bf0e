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
    Ok(vec![sectors(guide)?, weave(guide, &land), shares(guide, &land), angles(guide, &land)?, staircase(guide)?])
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
        let mut blue_ends = |ring: i64| guide.last_held(BLUE, Cell::new(ring / 5, -ring), Cell::new(1, 0));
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

fn sectors(guide: &mut Guide) -> Result<TourStop> {
    let sentences = [
        "With three armies, as with two, solid patches copy themselves outwards and widen from the corners of the spiral.",
        "But three cannot share four corners equally. Each gets one, and the fourth goes to something lilac. The board is cut into sectors, like a pie.",
    ];
    let mut marks = vec![Mark::caption(IN_THE_WEAVE, Side::Middle, "Lilac")];
    for (army, cell) in IN_A_SECTOR.into_iter().enumerate() {
        expect(guide.is_solid(army, cell, PERIOD)?)?;
        marks.push(Mark::caption(cell, Side::Middle, guide.game.armies()[army].name()));
    }
    let until = guide.moves_within(RING)?;
    let stop = guide.stop("three-sectors", "Why slanting borders?", RING, &sentences).around(CENTRE, RING);
    Ok(stop.playing(0, &until, 6).marked_from(&until, marks))
}

fn weave(guide: &Guide, land: &Land) -> TourStop {
    let [_, red, blue] = land.woven.map(|cells| cells / PERIOD);
    let sentences = [
        "Close up, the lilac is a weave of Red and Blue, arranged so that neither attacks the other. It copies itself outwards, as a solid patch does.",
        &format!(
            "Of every {PERIOD} cells, {blue} are Blue’s, {red} is Red’s and {} stay empty. So it is poorer land than a solid sector, above all for Red.",
            PERIOD - red - blue
        ),
    ];
    let tile = Mark::outline(IN_THE_WEAVE, IN_THE_WEAVE + Cell::new(1, 2));
    guide.stop("three-weave", "The weave", RING, &sentences).around(IN_THE_WEAVE, 4).marked([tile])
}

/// Each army's name and share, in its largest sector.
fn share_captions(guide: &Guide, shares: &[String; 3], mood: &str) -> [Mark; 3] {
    [BLACK, RED, BLUE].map(|army| {
        let name = guide.game.armies()[army].name();
        Mark::caption(IN_A_SECTOR[army], Side::Middle, format!("{name} {mood} {}", shares[army]))
    })
}

fn percentage(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn shares(guide: &Guide, land: &Land) -> TourStop {
    let sentences = [
        "The armies take turns, so they must end up with equally many cells. Suppose that the left and right borders lay flat, on the dashed line. Blue would get far too many.",
        "Black and Red, with fewer to fill, would get round the spiral faster. They would reach those borders first, and push them back.",
    ];
    let captions = share_captions(guide, &land.shares(0.0, 0.0).map(percentage), "would get");
    let stop = guide.stop("three-shares", "Shares must be equal", RING, &sentences).around(CENTRE, RING);
    stop.marked([Mark::dashes([Cell::new(-RING, 0), Cell::new(RING, 0)])]).marked(captions)
}

fn angles(guide: &mut Guide, land: &Land) -> Result<TourStop> {
    let counts = guide.counts(RING)?;
    let shares = [BLACK, RED, BLUE].map(|army| percentage(counts[army] as f64 / cells_within(RING) as f64));
    expect(shares.iter().all(|share| *share == shares[0]))?;
    let (west, east) = land.balance();
    let [west_angle, east_angle] = [west, east].map(|slope| format!("{:.0}°", slope.atan().to_degrees()));
    let sentences: [&str; 2] = [
        &format!(
            "They push until each has {} of the cells, counting its part of the weave. Only one pair of angles does that: {west_angle} and {east_angle}. The dashed lines are worked out from equal shares, and the real borders match.",
            shares[0]
        ),
        &format!(
            "The third slant is no race. The weave’s left edge shifts one cell every {:.0} rings, whoever is ahead, and Blue fills that wedge.",
            1.0 / land.south_slope
        ),
    ];
    let on_ring = |ring: i64, x: f64, y: f64| Cell::new((ring as f64 * x) as i64, (ring as f64 * y) as i64);
    let caption_ring = RING * 4 / 5;
    let marks = [
        Mark::dashes([on_ring(RING, -1.0, west), CENTRE, on_ring(RING, 1.0, -east)]),
        Mark::caption(on_ring(caption_ring, -1.0, west / 3.0), Side::Middle, west_angle),
        Mark::caption(on_ring(RING * 7 / 8, 1.0, -east / 2.0), Side::Middle, east_angle),
        Mark::caption(on_ring(RING * 7 / 8, land.south_slope / 2.0, -1.0), Side::Middle, "Wedge"),
    ];
    let stop = guide.stop("three-angles", "Equal shares fix the angles", RING, &sentences).around(CENTRE, RING);
    Ok(stop.marked(marks).marked(share_captions(guide, &shares, "in all:")))
}

/// Three cells of the east border: where a level stretch begins, where it turns diagonal, and where that ends.
fn one_step(guide: &mut Guide) -> Result<[Cell; 3]> {
    const FIRST_RING: i64 = 2400;
    let mut edge = guide.last_held(RED, Cell::new(FIRST_RING, -FIRST_RING / 5), Cell::new(0, -1))?;
    let mut bends = Vec::new();
    let mut was_level = true;
    while edge.x + PERIOD < RING {
        let next = guide.last_held(RED, edge + Cell::new(PERIOD, PERIOD), Cell::new(0, -1))?;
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
        "Close up, Red’s border works like a thermostat. While it is flat, Red runs short of cells, and builds up a lead. Far enough ahead, Red pushes it back diagonally. The extra cells slow Red down, and the border is flat again.",
        "The steps average out to the angle. Caracole has proved that they always will: these sectors, their angles and their equal shares last for ever.",
    ];
    let middle = |one: Cell, other: Cell| Cell::new(one.x.midpoint(other.x), one.y.midpoint(other.y));
    let level = [Mark::line([begins, turns]), Mark::caption(middle(begins, turns), Side::Above, "Flat")];
    let diagonal = [Mark::line([turns, ends]), Mark::caption(middle(turns, ends), Side::Right, "Pushed back")];
    let from = guide.moves_within(turns.x - RADIUS)?;
    let until = guide.moves_within((turns.x + 2 * RADIUS).min(RING))?;
    let [level_by, diagonal_by] = [guide.moves_within(turns.x)?, guide.moves_within(ends.x)?];
    let stop = guide.stop("three-staircase", "The staircase", RING, &sentences).around(turns, RADIUS);
    let stop = stop.playing(from, until, 12);
    Ok(stop.marked_from(level_by, level).marked_from(diagonal_by, diagonal))
}
