//! The shape that a theorem gives the plane, seen from far away.
//!
//! From there, the central square and the bands vanish, since neither grows. What is left is *regions*: runs of
//! neighbouring sectors in which each army has the same share, however it is woven. Regions meet along *borders*.

use super::theorem::{Sector, Theorem, degrees};
use crate::board::Cell;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

/// How a proved game divides the plane. A region is *solid* if one army holds every cell of it outside the bands and the
/// central square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// Two solid regions of different armies, whose borders make one straight line.
    HalfPlanes,
    /// Two regions whose borders make one straight line, of which at least one is woven or empty.
    MixedHalfPlanes,
    /// Any other solid regions.
    SolidSectors,
    /// Any other regions, of which at least one is woven or empty.
    MixedSectors,
    /// One region, and so no border.
    Uniform,
}

impl Shape {
    /// In the order in which they are reported.
    pub const ALL: [Shape; 5] =
        [Shape::HalfPlanes, Shape::MixedHalfPlanes, Shape::SolidSectors, Shape::MixedSectors, Shape::Uniform];

    /// That of regions which meet along some rays, and are all solid or not.
    pub(super) fn of(borders: &[Cell], is_solid: bool) -> Shape {
        match (borders, is_solid) {
            ([], _) => Shape::Uniform,
            (&[one, other], true) if one == -other => Shape::HalfPlanes,
            (&[one, other], false) if one == -other => Shape::MixedHalfPlanes,
            (_, true) => Shape::SolidSectors,
            (_, false) => Shape::MixedSectors,
        }
    }

    /// As JSON and tables have it.
    pub fn name(self) -> &'static str {
        ["half-planes", "mixed-half-planes", "solid-sectors", "mixed-sectors", "uniform"][self as usize]
    }
}

/// Of the two rays of a line, the one from east up to just before west.
fn upwards(ray: Cell) -> Cell {
    if degrees(ray) < 180.0 { ray } else { -ray }
}

/// That of a ray, unless it is vertical.
pub(super) fn slope(ray: Cell) -> Option<BigRational> {
    (ray.x != 0).then(|| BigRational::new(ray.y.into(), ray.x.into()))
}

/// That of each line that has one of some rays, counterclockwise from the x-axis: a fraction, or `vertical`.
pub(super) fn slopes(mut rays: Vec<Cell>) -> Vec<String> {
    rays.sort_by(|&a, &b| 0.cmp(&upwards(a).across(upwards(b))));
    rays.dedup_by_key(|ray| upwards(*ray));
    rays.into_iter().map(|ray| slope(ray).map_or("vertical".into(), |slope| slope.to_string())).collect()
}

impl Theorem {
    /// The first sector of each region, counterclockwise, so that it starts on a border. One region alone has none.
    fn after_borders(&self) -> Vec<&Sector> {
        let previous = self.sectors.iter().cycle().skip(self.sectors.len() - 1);
        let pairs = self.sectors.iter().zip(previous);
        pairs.filter(|(sector, previous)| sector.shares != previous.shares).map(|(sector, _)| sector).collect()
    }

    fn borders(&self) -> Vec<Cell> {
        self.after_borders().into_iter().map(|sector| sector.from.ray).collect()
    }

    /// The first sector of each half, if there are just two regions and their borders make one line.
    pub(super) fn halves(&self) -> Option<[&Sector; 2]> {
        let [one, other] = self.after_borders()[..] else { return None };
        (one.from.ray == -other.from.ray).then_some([one, other])
    }

    /// How it divides the plane.
    pub fn shape(&self) -> Shape {
        let is_solid = self.sectors.iter().all(|sector| sector.solid().is_some_and(|letter| letter > 0));
        Shape::of(&self.borders(), is_solid)
    }

    /// The slope of each line that has a border, counterclockwise from the x-axis: a fraction, or `vertical`.
    pub fn slopes(&self) -> Vec<String> {
        slopes(self.borders())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::budget::Budget;
    use crate::proof::Proof;
    use crate::source::Source;
    use crate::stream::Span;

    const RADIUS: i64 = 1500;
    /// Shares are counted in squares of this side, which whole periods of these games' weaves fill.
    const SIDE: i64 = 36;

    fn theorem(game: &str) -> Theorem {
        let budget = Budget::default();
        Proof::find(&game.parse().unwrap(), &budget).unwrap().unwrap().theorem(&budget).unwrap()
    }

    /// The letter of each label, by play.
    fn played(theorem: &Theorem) -> Vec<u8> {
        let cells = Board::Square.cells_within(RADIUS as u64).unwrap();
        let mut letters = vec![0; cells as usize];
        let keep = |span: &Span| {
            (0..2).for_each(|army| span.pieces(army).for_each(|label| letters[label as usize] = army as u8 + 1));
            Ok(())
        };
        Source::live(&theorem.game, &Budget::default()).scan(0..cells, keep).unwrap();
        letters
    }

    /// The cells of each letter in a square near the rim, in a direction.
    fn counts_towards(letters: &[u8], angle: f64) -> [i64; 3] {
        let distance = (RADIUS - SIDE) as f64;
        let middle = Cell::new((distance * angle.cos()) as i64, (distance * angle.sin()) as i64);
        let mut counts = [0; 3];
        for index in 0..SIDE * SIDE {
            let cell = middle + Cell::new(index % SIDE - SIDE / 2, index / SIDE - SIDE / 2);
            counts[usize::from(letters[Board::Square.label(cell).unwrap() as usize])] += 1;
        }
        counts
    }

    #[test]
    fn played_cells_have_the_shape_and_change_on_just_its_slopes() {
        for (game, shape, borders) in [
            ("ferz wazir", Shape::HalfPlanes, 2),
            ("0,4 1,4", Shape::HalfPlanes, 2),
            ("antelope 1,4", Shape::HalfPlanes, 2),
            ("zebra threeleaper", Shape::HalfPlanes, 2),
            ("tripper threeleaper", Shape::MixedHalfPlanes, 2),
            ("wazir ferz", Shape::SolidSectors, 4),
            ("camel knight", Shape::SolidSectors, 4),
            ("ferz zebra", Shape::MixedSectors, 8),
            ("wazir wazir", Shape::Uniform, 0),
            ("ferz ferz", Shape::Uniform, 0),
        ] {
            let theorem = theorem(game);
            let letters = played(&theorem);
            let angle_of = |slope: &String| match slope.split_once('/').unwrap_or((slope, "1")) {
                ("vertical", _) => 1f64.atan2(0.0),
                (rise, run) => f64::atan2(rise.parse().unwrap(), run.parse().unwrap()),
            };
            let lines: Vec<f64> = theorem.slopes().iter().map(angle_of).collect();
            let mut samples = Vec::new();
            // These directions miss the bands along the axes and the diagonals.
            for step in 0..40 {
                let angle = (4.5 + 9.0 * f64::from(step)).to_radians();
                if lines.iter().all(|line| (angle - line).sin().abs() > 0.04) {
                    samples.push((angle, counts_towards(&letters, angle)));
                }
            }
            let neighbours = samples.iter().zip(samples.iter().cycle().skip(1));
            let changes: Vec<(f64, f64)> = neighbours.filter(|(a, b)| a.1 != b.1).map(|(a, b)| (a.0, b.0)).collect();
            let crosses = |(from, to): (f64, f64), line: f64| (from - line).sin() * (to - line).sin() < 0.0;
            assert_eq!((theorem.shape(), changes.len()), (shape, borders), "{game}");
            assert!(changes.iter().all(|&change| lines.iter().any(|&line| crosses(change, line))), "{game}");
            assert!(lines.iter().all(|&line| changes.iter().any(|&change| crosses(change, line))), "{game}");
            let is_solid = samples.iter().all(|(_, counts)| counts[1..].contains(&(SIDE * SIDE)));
            assert_eq!(is_solid, matches!(shape, Shape::HalfPlanes | Shape::SolidSectors), "{game}");
            assert_eq!(serde_json::json!(shape), shape.name());
        }
    }

    #[test]
    fn the_words_put_each_army_on_the_side_where_it_was_played() {
        for (game, line, side, degrees) in [
            ("ferz wazir", "the line y = -3x/7", "above", 90.0),
            ("tripper knight", "the line y = 4x", "above", 180.0),
            ("0,4 1,4", "the line y = 11x/6", "above", 180.0),
            ("zebra threeleaper", "the x-axis", "above", 90.0),
            ("antelope 1,4", "the y-axis", "left", 180.0),
        ] {
            let theorem = theorem(game);
            let counts = counts_towards(&played(&theorem), f64::to_radians(degrees));
            let army = theorem.game.armies()[usize::from(counts[2] > counts[1])].name();
            let words = &theorem.sentences()[2];
            let claims = [format!("{army} holds every cell {side}"), format!("solid {army} {side}")];
            assert!(words.contains("two half-planes") && words.contains(line), "{words}");
            assert!(claims.iter().any(|claim| words.contains(claim)), "{words}");
        }
    }
}
