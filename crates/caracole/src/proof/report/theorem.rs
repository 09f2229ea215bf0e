//! What a certificate says about the plane: shares, sectors and the bands between them.

use super::changes::{self, Stage};
use crate::analysis::letters::{shares_of, solid};
use crate::analysis::{RingShape, shortest};
use crate::board::{Board, Cell};
use crate::budget::{Budget, Unit};
use crate::error::Result;
use crate::place::Placement;
use crate::proof::read::checked::Proof;
use crate::rules::Game;
use crate::spelling::{Repeat, first_difference, root};
use crate::stage::{Claim, Description, Run, legs};
use num_integer::Integer;
use num_rational::BigRational;
use std::collections::BTreeMap;

/// Where two sectors meet: the cells along a ray with `low <= offset <= high`. It is empty if they meet sharply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Band {
    /// Its direction from the centre.
    pub ray: Cell,
    /// The least [`offset`](Self::offset) of its cells.
    pub low: i64,
    /// The greatest.
    pub high: i64,
}

impl Band {
    /// How far a cell is counterclockwise of the ray: `ray.x * y - ray.y * x`.
    pub fn offset(&self, cell: Cell) -> i64 {
        self.ray.across(cell)
    }

    /// The most cells that a leg has in it.
    pub fn width(&self) -> i64 {
        Integer::div_ceil(&(self.high - self.low + 1), &(self.ray.reach() as i64))
    }
}

/// The cells past one band and before the next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sector {
    /// The band on its clockwise side.
    pub from: Band,
    /// The band on its counterclockwise side.
    pub to: Band,
    /// Of empty cells, then of each army.
    pub shares: Vec<BigRational>,
    /// The word that repeats along each of some consecutive rings, which then repeat in turn. A letter is 0 for
    /// empty and k for the k-th army.
    pub words: Vec<Vec<u8>>,
}

impl Sector {
    /// The letter of every cell, if they are all alike.
    pub fn solid(&self) -> Option<usize> {
        solid(&self.shares)
    }
}

/// What a [`Proof`](crate::proof::Proof) says about the plane.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Theorem {
    /// The game, whose armies' names the sentences use.
    pub game: Game,
    /// The ring from which the pattern repeats.
    pub start_ring: i64,
    /// The rings after which it repeats.
    pub period: i64,
    /// The limiting share of empty cells, then of each army.
    pub shares: Vec<BigRational>,
    /// Counterclockwise, from the first that starts at or after east.
    pub sectors: Vec<Sector>,
    /// The sectors hold wherever max(|x|,|y|) is at least this.
    pub central_radius: i64,
    /// The stretches of rings that the proof describes before the start ring, in order. A game that settles early
    /// needs none.
    pub stages: Vec<Stage>,
    pub(super) replayed_rings: u64,
}

/// A field, and where it starts in period k: at `start + slope * k`.
#[derive(Clone, Copy)]
struct Field<'a> {
    run: &'a Run,
    start: i64,
    slope: i64,
}

/// A sector that lies on one side of the spiral, with its field in each ring of the period.
pub struct Slice<'a> {
    pub side: usize,
    /// How far its first band moves along the leg in a period.
    slope: i64,
    from: Band,
    to: Band,
    fields: Vec<Field<'a>>,
}

impl Proof {
    /// What it says about the plane.
    pub fn theorem(&self, budget: &Budget) -> Result<Theorem> {
        let game = self.game();
        let claim = self.claim();
        let description = &claim.endless().description;
        let slices = slices(description);
        let letters = game.armies().len() + 1;
        let total = |letter| {
            let cells: i64 = description.runs().map(|run| run.b * run.count(letter, run.word.len())).sum();
            BigRational::new(cells.into(), (8 * description.period.pow(2)).into())
        };
        Ok(Theorem {
            game: game.clone(),
            start_ring: description.start_ring,
            period: description.period,
            shares: (0..letters).map(total).collect(),
            sectors: joined(slices.iter().map(|slice| slice.sector(letters)).collect()),
            central_radius: central_radius(game, claim, &slices, budget)?,
            stages: changes::stages(game, claim),
            replayed_rings: self.replayed_rings(),
        })
    }
}

impl Theorem {
    /// The bands that have cells.
    pub fn bands(&self) -> impl Iterator<Item = Band> {
        self.sectors.iter().map(|sector| sector.from).filter(|band| band.low <= band.high)
    }
}

/// Cuts the plane at every wall of every leg.
///
/// The fields of a leg grow in proportion to the ring, and its walls do not. So each wall runs along a ray, in a band:
///
/// ```text
///         \          | |          /
///          \ 111111  |w|  222222 /      a leg in a later period
///           \  1111  |w|  2222  /       the same leg in an earlier one
///     corner   slice band slice   corner
/// ```
pub fn slices(description: &Description) -> Vec<Slice<'_>> {
    // By position round the ring. A side gains this many cells in a period.
    let side_growth = 2 * description.period;
    let mut bands = BTreeMap::new();
    let legs = 0..description.legs.len();
    let fields: Vec<Vec<Field>> = legs.map(|leg| fields_between_bands(description, leg, &mut bands)).collect();
    for band in bands.values_mut() {
        band.high = band.high.max(band.low - 1);
    }
    let slice = |((&position, &from), &to): ((&i64, &Band), &Band)| {
        let side = (position / side_growth) as usize;
        let slope = position % side_growth;
        let fields = fields[side..].iter().step_by(4).map(|leg| leg[leg.partition_point(|it| it.slope <= slope) - 1]);
        Slice { side, slope, from, to, fields: fields.collect() }
    };
    bands.iter().zip(bands.values().cycle().skip(1)).map(slice).collect()
}

/// The fields of one leg. It widens the band before each, and the one at the leg's end, to hold the wall there.
fn fields_between_bands<'a>(
    description: &'a Description,
    leg: usize,
    bands: &mut BTreeMap<i64, Band>,
) -> Vec<Field<'a>> {
    let period = description.period;
    let side = leg % 4;
    let ring = description.start_ring + leg as i64 / 4;
    let mut fields: Vec<Field> = Vec::new();
    // The wall since the last field, which starts at `start + slope * k`.
    let mut wall = Vec::new();
    let mut start = 0;
    let mut slope = 0;
    for run in description.legs[leg].iter().map(Some).chain([None]) {
        if let Some(run) = run.filter(|run| run.b == 0) {
            wall.extend(run.word.repeat(run.a as usize));
            continue;
        }
        // The band needs only the part of the wall that continues neither field.
        let before = fields.last().map_or(&[][..], |it| &it.run.word[..]);
        let after = run.map_or(&[][..], |it| &it.word[..]);
        let head = wall.iter().zip(before.iter().cycle()).take_while(|(a, b)| a == b).count() as i64;
        let tail = wall.iter().rev().zip(after.iter().rev().cycle()).take_while(|(a, b)| a == b).count() as i64;
        let end = start + wall.len() as i64;
        wall.clear();

        let ray = shortest(legs::cell(side, period, slope) - legs::cell(side, 0, 0));
        let position = (2 * period * side as i64 + slope) % (8 * period);
        let band = bands.entry(position).or_insert(Band { ray, low: i64::MAX, high: i64::MIN });
        band.low = band.low.min(band.offset(legs::cell(side, ring, start + head)));
        band.high = band.high.max(band.offset(legs::cell(side, ring, end - 1 - tail)));
        if let Some(run) = run {
            fields.push(Field { run, start: end, slope });
            start = end + run.a * run.len();
            slope += run.b * run.len();
        }
    }
    debug_assert_eq!(slope, 2 * period);
    fields
}

impl Slice<'_> {
    /// After so many periods, it and its first band are as they were, further along that band's ray. That takes
    /// more than one if a field runs through the band on some leg, and slides past it.
    pub fn periods_to_repeat(&self) -> i64 {
        let periods = |field: &Field| field.run.len() / field.run.len().gcd(&(self.slope - field.slope));
        self.fields.iter().map(periods).fold(1, num_integer::lcm)
    }

    pub fn sector(&self, letters: usize) -> Sector {
        let words: Vec<Vec<u8>> = self.fields.iter().map(|field| field.run.word.to_vec()).collect();
        Sector { from: self.from, to: self.to, shares: shares_of(&words, letters), words: root(&words).to_vec() }
    }

    /// Whether a ring's leg has the sector's letters between its bands.
    fn agrees_with(&self, endless: &Description, ring: i64, leg: &[Repeat]) -> bool {
        let [from, to] = self.edges_on(ring);
        let cells = (from.0.div_euclid(from.1) + 1).max(0)..Integer::div_ceil(&to.0, &to.1);
        let (index, k) = endless.place(ring, self.side);
        let Field { run, start, slope } = self.fields[index / 4];
        let texture = Repeat::new((start + slope * k).rem_euclid(run.len()) - run.len()..cells.end, &*run.word);
        first_difference(leg, &[texture], cells, |a, b| a != b).is_none()
    }

    /// Where the near edges of its two bands cross a ring's leg, each as a numerator and a denominator.
    fn edges_on(&self, ring: i64) -> [(i64, i64); 2] {
        let corner = legs::cell(self.side, ring, 0);
        [(self.from, self.from.high), (self.to, self.to.low)]
            .map(|(band, edge)| (edge - band.offset(corner), band.ray.reach() as i64))
    }

    /// The first ring from which its two bands have come apart for good.
    fn opens_at(&self) -> i64 {
        let gap = |ring| {
            let [from, to] = self.edges_on(ring);
            i128::from(to.0) * i128::from(from.1) - i128::from(from.0) * i128::from(to.1)
        };
        ((-gap(0)).div_euclid(gap(1) - gap(0)) + 1).max(0) as i64
    }
}

/// Looks for the farthest cell that is in a sector but unlike it: inwards through the stages, and then in the core.
fn central_radius(game: &Game, claim: &Claim, slices: &[Slice], budget: &Budget) -> Result<i64> {
    let endless = &claim.endless().description;
    let radius_for = |ring: i64, side: usize, cells: &[Repeat]| {
        let is_unlike = slices.iter().any(|slice| slice.side == side && !slice.agrees_with(endless, ring, cells));
        if is_unlike { legs::cell(side, ring, 0).reach() as i64 + 1 } else { 0 }
    };
    let mut radius = slices.iter().map(Slice::opens_at).max().filter(|&ring| ring > 0).map_or(0, |ring| ring + 1);
    for ring in (claim.start_ring()..endless.start_ring).rev() {
        if radius > ring + 1 {
            return Ok(radius);
        }
        let description = claim.description_of(&ring.into());
        radius = (0..4).map(|side| radius_for(ring, side, &description.leg(ring, side))).fold(radius, i64::max);
        budget.check()?;
    }
    let mut placement = Placement::new(game);
    for ring in (radius - 1).max(0)..claim.start_ring() {
        for side in 0..4 {
            let cells = placement.spell(legs::start(ring, side)..legs::start(ring, side + 1), budget)?;
            radius = radius.max(radius_for(ring, side, &cells));
        }
        budget.report(Unit::Cells, placement.cells(), claim.start() as u64)?;
    }
    Ok(radius)
}

/// Joins solid sectors that only a corner of the spiral divides, and starts the list at east.
fn joined(mut sectors: Vec<Sector>) -> Vec<Sector> {
    let mut index = 0;
    while index < sectors.len() && sectors.len() > 1 {
        let next = (index + 1) % sectors.len();
        let one = &sectors[index];
        let other = &sectors[next];
        if one.to.low > one.to.high && one.solid().is_some() && one.solid() == other.solid() {
            sectors[next].from = one.from;
            sectors.remove(index);
        } else {
            index += 1;
        }
    }
    sectors.sort_by(|a, b| degrees(a.from.ray).total_cmp(&degrees(b.from.ray)));
    sectors
}

/// Counterclockwise from east, from 0 up to 360.
pub fn degrees(ray: Cell) -> f64 {
    RingShape(Board::Square).degrees(ray)
}
