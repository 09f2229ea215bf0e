//! Cuts the rim into sectors, bands and noise, and describes the borders between them.
//!
//! Each sector has two edges, which `tracking` has followed inwards. With the rings unrolled:
//!
//! ```text
//!   the rim    |  sector  |band|    sector    |   noise   |  sector  |
//!   inwards     |  sector |band|   sector   |   noise  |  sector |
//!                           ^               ^          ^
//!   borders           a band's middle      each edge of the noise
//! ```
//!
//! Every border's error is 180° if any of them is younger than three quarters of the radius. Nothing is
//! conjectured about a board that ends or does not look settled, or about a border that is younger than half the radius
//! or has lately bent.

use super::conjecture::{Fraction, fraction_for};
use super::patches::{DEPTH, RingPatch, Sample};
use super::patchwork::patches_and_noise;
use super::report::{Border, BorderPoint, Conjecture, Region, RegionKind, RimStretch, Weave};
use super::ring_shape::RingShape;
use super::schedule::close_from;
use super::tracking::{self, Track};
use super::trend::{self, Points, Trend};
use super::{wander, weave};
use crate::spelling::Repeat;
use num_rational::BigRational;

/// A gap that widens or narrows less than this, against the radius, is a band.
const BAND_WIDENING: f64 = 0.5;
/// One that takes more than this share of the ring must also have kept its width, to this share, on the last rings.
const WIDE_BAND: (f64, f64) = (0.02, 0.03);
/// On a vast board, a slope is no surer than the spread of its border over this many times its rings.
const SPARSE_POINTS_WORTH: f64 = 200.0;

/// The outermost rings, as they are kept.
pub struct Rim<'a> {
    pub shape: RingShape,
    pub radius: u64,
    /// The long repeats of each, and everything on the last few.
    pub rings: &'a [Vec<Repeat<'static>>],
    /// The patches of many rings, innermost first.
    pub samples: &'a [Sample],
    pub letters: usize,
}

#[derive(Default)]
pub struct RimLayout {
    pub regions: Vec<Region>,
    pub borders: Vec<Border>,
    /// The shares that follow from the weaves, if they fill the board and every border has a conjecture.
    pub shares: Option<Conjecture<Vec<BigRational>>>,
}

impl RimLayout {
    /// Takes back what it says of the rings beyond: its conjectures, or the errors of its borders, or both. Noise or a
    /// young border anywhere on the rim may come to move all the others.
    pub fn restrain(&mut self, has_conjectures: bool, has_errors: bool) {
        for border in &mut self.borders {
            border.conjecture = border.conjecture.filter(|_| has_conjectures);
            border.error = if has_errors { border.error } else { Border::ANYWHERE };
        }
    }

    /// Whether every border has been there since a quarter of the radius.
    pub fn has_lasted(&self, radius: u64) -> bool {
        self.borders.iter().all(|border| border.points[0].ring <= radius / 4)
    }
}

/// What lies between two sectors.
struct Gap {
    /// There are none if they touch.
    stretches: Vec<RimStretch>,
    borders: Vec<Border>,
    /// That of its border, if it has just one.
    slope: Option<Conjecture<Fraction>>,
}

impl Rim<'_> {
    pub fn layout(&self) -> RimLayout {
        let tracks = tracking::sectors(self.shape, self.samples);
        let len = self.shape.len(self.radius) as f64;
        let mut layout = RimLayout::default();
        let Some(last) = tracks.last() else {
            layout.regions = self.without_sectors().into_iter().map(|it| self.region(it)).collect();
            return layout;
        };
        let weave_of = |track: &Track| weave::read(self.shape, self.radius, self.rings, track.patch, self.letters);
        let weaves: Vec<Weave> = tracks.iter().map(weave_of).collect();
        // The slope of each sector's clockwise edge, if it has a conjecture and no noise beside it.
        let mut slopes = Vec::new();
        let mut stretches: Vec<RimStretch> = Vec::new();
        let mut before =
            if self.shape.is_closed() { self.lap(&last.to, -1.0) } else { self.board_edge(&tracks[0], 0.0) };
        let mut first_goes_on_from_last = false;
        for (index, (track, weave)) in tracks.iter().zip(&weaves).enumerate() {
            let is_edge = !self.shape.is_closed() && index == 0;
            let gap = self.gap(&before, &track.from, [!is_edge, true]);
            slopes.push(gap.slope);
            // Patches end at each corner, but a weave that runs on round it has no border there.
            let last_patch = tracks[(index + tracks.len() - 1) % tracks.len()].patch;
            let lap = if index == 0 { len } else { 0.0 };
            let patches =
                [RingPatch { from: last_patch.from - lap, to: last_patch.to - lap, ..last_patch }, track.patch];
            let goes_on = !is_edge && weave::covers(self.shape, self.radius, self.rings, weave, patches);
            let sector =
                RimStretch { kind: RegionKind::Sector(weave.clone()), from: track.patch.from, to: track.patch.to };
            match stretches.last_mut() {
                Some(last_sector) if goes_on => last_sector.to = sector.to,
                None if goes_on => {
                    first_goes_on_from_last = true;
                    stretches.push(sector);
                }
                _ => {
                    layout.borders.extend(gap.borders);
                    stretches.extend(gap.stretches.into_iter().chain([sector]));
                }
            }
            before = track.to.clone();
        }
        let growth = self.shape.growth();
        if self.shape.is_closed() {
            let a_lap_later =
                |it: Conjecture<Fraction>| Conjecture { value: (it.value.0 + growth * it.value.1, it.value.1), ..it };
            slopes.push(slopes[0].map(a_lap_later));
        } else {
            let gap = self.gap(&before, &self.board_edge(last, 1.0), [true, false]);
            slopes.push(gap.slope);
            layout.borders.extend(gap.borders);
            stretches.extend(gap.stretches);
        }
        match &mut stretches[..] {
            [only] if first_goes_on_from_last => only.to = only.from + len,
            [first, .., last] if first_goes_on_from_last => {
                last.to = first.to + len;
                stretches.remove(0);
            }
            _ => {}
        }
        layout.shares = implied_shares(&slopes, &weaves, growth);
        layout.regions = stretches.into_iter().map(|it| self.region(it)).collect();
        if layout.regions.len() == 1 {
            layout.borders.clear();
        }
        layout.regions.sort_by(|one, other| one.from.total_cmp(&other.from));
        let place = |border: &Border| if border.is_radial() { border.angle } else { border.rim_angle };
        layout.borders.sort_by(|one, other| place(one).total_cmp(&place(other)));
        layout
    }

    /// The whole ring, as changing patches and noise.
    fn without_sectors(&self) -> Vec<RimStretch> {
        let inner = self.samples.iter().map(|sample| sample.ring).filter(|&ring| ring < self.radius);
        let starts: Points = inner.chain([self.radius]).map(|ring| (ring as f64, 0.0)).collect();
        let mut stretches = patches_and_noise(self.shape, &starts, &self.lap(&starts, 1.0), self.samples);
        // The start of a closed ring is no edge.
        if let [first, .., last] = &mut stretches[..]
            && self.shape.is_closed()
            && first.kind == last.kind
        {
            last.to += first.to;
            stretches.remove(0);
        }
        stretches
    }

    /// The same edge, some laps further round.
    fn lap(&self, edge: &Points, laps: f64) -> Points {
        edge.iter().map(|&(ring, position)| (ring, position + laps * self.shape.len(ring as u64) as f64)).collect()
    }

    /// The start or the end of each ring that a sector was seen on.
    fn board_edge(&self, track: &Track, laps: f64) -> Points {
        self.lap(&track.from.iter().map(|it| (it.0, 0.0)).collect(), laps)
    }

    /// What lies between two edges, each of which is a sector's or else the board's.
    fn gap(&self, from: &Points, to: &Points, of_sector: [bool; 2]) -> Gap {
        debug_assert_eq!(from[from.len() - 1].0, to[to.len() - 1].0, "both edges reach the same ring");
        let start = from[from.len() - 1].1;
        let end = to[to.len() - 1].1;
        let is_wide = end - start > WIDE_BAND.0 * self.shape.len(self.radius) as f64;
        let is_steady = !is_wide || tracking::unsteadiness(from, to) <= WIDE_BAND.1;
        let is_band = is_steady && tracking::widening(from, to).abs() < BAND_WIDENING;
        let stretches = if end - start < 1.0 {
            Vec::new()
        } else if is_band {
            vec![RimStretch { kind: RegionKind::Band, from: start, to: end }]
        } else {
            patches_and_noise(self.shape, from, to, self.samples)
        };
        if !is_band {
            let edges = [from, to].into_iter().zip(of_sector).filter(|it| it.1);
            let borders = edges.map(|(edge, _)| self.border(edge, self.conjecture(edge))).collect();
            return Gap { stretches, borders, slope: None };
        }
        let middle = tracking::paired(from, to, |from, to| (from + to) / 2.0);
        let slope = self.conjecture(&middle);
        let border = (of_sector == [true; 2] && middle.len() > 1).then(|| self.border(&middle, slope));
        Gap { stretches, borders: border.into_iter().collect(), slope }
    }

    fn conjecture(&self, positions: &Points) -> Option<Conjecture<Fraction>> {
        let is_old = positions[0].0 <= self.radius as f64 / 2.0;
        if !is_old || wander::wanders(positions).is_none() {
            return None;
        }
        let mut trend = Trend::of(positions)?;
        if close_from(self.radius) > 0 {
            // Its swings were caught at chance points, so its fits may agree by chance too.
            let outer = &positions[positions.partition_point(|it| it.0 < self.radius as f64 / 2.0)..];
            trend.error += wander::spread(outer) / trend.rings / SPARSE_POINTS_WORTH;
        }
        fraction_for(trend)
    }

    fn border(&self, positions: &Points, conjecture: Option<Conjecture<Fraction>>) -> Border {
        let outer =
            &positions[positions.partition_point(|it| it.0 < self.radius as f64 / 2.0).min(positions.len() - 2)..];
        let spread = wander::spread(outer);
        let rings = outer[outer.len() - 1].0 - outer[0].0;
        let rough = Trend { slope: trend::slope(outer), error: (spread + 1.0) / rings, rings };
        // Only a conjecture is worth looking past the present direction for.
        let slope =
            Trend::of(positions).filter(|it| conjecture.is_some() || it.error < rough.error).unwrap_or(rough).slope;
        let level = trend::median(outer.iter().map(|&(ring, position)| position - slope * ring));
        let point = |&(ring, position): &(f64, f64)| BorderPoint {
            ring: ring as u64,
            cell: self.shape.cell(ring as u64, (position - 0.5).round() as i64),
            offset: position - slope * ring - level,
        };
        let wanders = wander::wanders(positions);
        let conjecture =
            conjecture.map(|it| Conjecture { value: self.shape.ray(it.value.0, it.value.1), chance: it.chance });
        let angle = self.shape.angle(slope);
        let step = 0.001;
        let degrees_per_slope =
            (self.shape.angle(slope + step) - self.shape.angle(slope - step)).rem_euclid(360.0) / (2.0 * step);
        // A line that misses the centre is likely to be one step of a staircase.
        let aside = (level / self.radius as f64).abs();
        let error = Trend::foresight(positions, slope).map(|error| error + rough.error + 4.0 * aside);
        Border {
            // A fit that is a hair short of east would be listed last.
            angle: if angle > 359.995 { 0.0 } else { angle },
            error: error.map_or(Border::ANYWHERE, |error| (error * degrees_per_slope).min(Border::ANYWHERE)),
            rim_angle: self.shape.degrees(point(&positions[positions.len() - 1]).cell),
            wanders,
            spread,
            swing: wanders.and_then(|growth| wander::swing(positions, growth)),
            conjecture,
            points: positions.iter().map(point).collect(),
        }
    }

    fn region(&self, RimStretch { kind, from, to }: RimStretch) -> Region {
        let (len, mut counts) = (self.shape.len(self.radius) as f64, vec![0; self.letters]);
        for ring in self.rings.iter().rev().take(DEPTH as usize) {
            let own_len = ring.last().map_or(0, |last| last.cells.end);
            let [from, to] = [from, to].map(|position| (position * own_len as f64 / len).round() as i64);
            for (repeat, lap) in ring.iter().flat_map(|repeat| [-own_len, 0, own_len].map(|lap| (repeat, lap))) {
                repeat.count(from + lap..to + lap, &mut counts);
            }
        }
        let first = from.round() as i64;
        let end = to.round() as i64;
        let degrees = |position: i64| self.shape.degrees(self.shape.cell(self.radius, position));
        let is_whole = self.shape.is_closed() && end - first >= len as i64;
        let (from, to) = if is_whole { (0.0, 360.0) } else { (degrees(first), degrees(end)) };
        let cells = counts.iter().sum::<u64>().max(1) as f64;
        let shares = counts.iter().map(|&count| count as f64 / cells).collect();
        Region { kind, from, to: if to == 0.0 && from > 0.0 { 360.0 } else { to }, cells: (end - first) as u64, shares }
    }
}

/// A sector has as many more cells with each ring as its edges' slopes differ, and a ring has `growth` more.
fn implied_shares(
    slopes: &[Option<Conjecture<Fraction>>],
    weaves: &[Weave],
    growth: i64,
) -> Option<Conjecture<Vec<BigRational>>> {
    // A weave's shares are exact only if it has been seen to come round.
    if weaves.iter().any(|weave| weave.shift.is_none()) {
        return None;
    }
    let slopes: Vec<Conjecture<Fraction>> = slopes.iter().copied().collect::<Option<_>>()?;
    let share_of_ring = |it: &Conjecture<Fraction>| BigRational::new(it.value.0.into(), (it.value.1 * growth).into());
    let mut shares = vec![BigRational::default(); weaves[0].shares.len()];
    for (edges, weave) in slopes.windows(2).zip(weaves) {
        let width = share_of_ring(&edges[1]) - share_of_ring(&edges[0]);
        shares.iter_mut().zip(&weave.shares).for_each(|(share, own)| *share += own * &width);
    }
    Some(Conjecture { value: shares, chance: slopes.iter().map(|it| it.chance).fold(0.0, f64::max) })
}
