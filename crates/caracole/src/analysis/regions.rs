//! Cuts the rim into sectors, bands and noise, and describes the borders between them.

use super::conjecture::{Fraction, fraction_for};
use super::dial::Dial;
use super::patches::{DEPTH, Sample};
use super::report::{Border, BorderPoint, Conjecture, Region, RegionKind};
use super::tracking::{self, Track};
use super::trend::{self, Points, Trend};
use super::{wander, weave};
use crate::spelling::Repeat;
use num_rational::BigRational;

/// A gap that widens or narrows less than this, against the radius, is a band.
const BAND_WIDENING: f64 = 0.5;

/// The outermost rings, as they are kept.
pub struct Rim<'a> {
    pub dial: Dial,
    pub radius: u64,
    /// The long repeats of each, and everything on the last few.
    pub rings: &'a [Vec<Repeat<'static>>],
    pub letters: usize,
    /// Whether it is settled enough to conjecture about.
    pub is_settled: bool,
}

#[derive(Default)]
pub struct Layout {
    pub regions: Vec<Region>,
    pub borders: Vec<Border>,
    /// The shares that follow from the weaves, if they fill the board and every border has a conjecture.
    pub shares: Option<Conjecture<Vec<BigRational>>>,
}

impl Rim<'_> {
    pub fn layout(&self, samples: &[Sample]) -> Layout {
        let (tracks, len) = (tracking::sectors(self.dial, samples), self.dial.len(self.radius) as f64);
        let mut layout = Layout::default();
        let Some(last) = tracks.last() else {
            layout.regions.push(self.region(RegionKind::Noise, 0.0, len));
            return layout;
        };
        // The slope of each sector's clockwise edge, if it has a conjecture and no noise beside it.
        let mut slopes = Vec::new();
        let mut sectors = Vec::new();
        let mut before =
            if self.dial.is_closed() { self.lap(&last.to, -1.0) } else { self.board_edge(&tracks[0], 0.0) };
        for (index, track) in tracks.iter().enumerate() {
            let is_edge = !self.dial.is_closed() && index == 0;
            slopes.push(self.add_gap(&before, &track.from, [!is_edge, true], &mut layout));
            let fabric = weave::fabric(self.dial, self.radius, self.rings, track.patch, self.letters);
            sectors.push(fabric.shift.map(|_| fabric.shares.clone()));
            layout.regions.push(self.region(RegionKind::Sector(fabric), track.patch.from, track.patch.to));
            before = track.to.clone();
        }
        let growth = self.dial.growth();
        let a_lap_later =
            |it: Conjecture<Fraction>| Conjecture { value: (it.value.0 + growth * it.value.1, it.value.1), ..it };
        slopes.push(match self.dial.is_closed() {
            true => slopes[0].map(a_lap_later),
            false => self.add_gap(&before, &self.board_edge(last, 1.0), [true, false], &mut layout),
        });
        layout.shares = implied_shares(&slopes, &sectors, growth);
        if tracks.len() == 1 && layout.regions.len() == 1 {
            layout.borders.clear();
        }
        layout.regions.sort_by(|one, other| one.from.total_cmp(&other.from));
        let place = |border: &Border| if border.is_radial() { border.angle } else { border.rim_angle };
        layout.borders.sort_by(|one, other| place(one).total_cmp(&place(other)));
        layout
    }

    /// The same edge, some laps further round.
    fn lap(&self, edge: &Points, laps: f64) -> Points {
        edge.iter().map(|&(ring, position)| (ring, position + laps * self.dial.len(ring as u64) as f64)).collect()
    }

    /// The start or the end of each ring that a sector was seen on.
    fn board_edge(&self, track: &Track, laps: f64) -> Points {
        self.lap(&track.from.iter().map(|it| (it.0, 0.0)).collect(), laps)
    }

    /// Adds what lies between two edges, each of which is a sector's or else the board's. It returns the slope of the
    /// border there, if there is just one.
    fn add_gap(
        &self,
        from: &Points,
        to: &Points,
        of_sector: [bool; 2],
        layout: &mut Layout,
    ) -> Option<Conjecture<Fraction>> {
        let is_band = tracking::widening(from, to).abs() < BAND_WIDENING;
        let (start, end) = (from[from.len() - 1].1, to[to.len() - 1].1);
        if end - start >= 1.0 {
            layout.regions.push(self.region(if is_band { RegionKind::Band } else { RegionKind::Noise }, start, end));
        }
        if !is_band {
            let edges = [from, to].into_iter().zip(of_sector).filter(|it| it.1);
            layout.borders.extend(edges.map(|(edge, _)| self.border(edge, self.conjecture(edge))));
            return None;
        }
        let middle = tracking::paired(from, to, |from, to| (from + to) / 2.0);
        let slope = self.conjecture(&middle);
        layout.borders.extend((of_sector == [true; 2] && middle.len() > 1).then(|| self.border(&middle, slope)));
        slope
    }

    fn conjecture(&self, positions: &Points) -> Option<Conjecture<Fraction>> {
        let is_old = positions[0].0 <= self.radius as f64 / 2.0;
        if !self.is_settled || !is_old || wander::wanders(positions).is_none() {
            return None;
        }
        Trend::of(positions).and_then(fraction_for)
    }

    fn border(&self, positions: &Points, conjecture: Option<Conjecture<Fraction>>) -> Border {
        let outer =
            &positions[positions.partition_point(|it| it.0 < self.radius as f64 / 2.0).min(positions.len() - 2)..];
        let (spread, rings) = (wander::spread(outer), outer[outer.len() - 1].0 - outer[0].0);
        let rough = Trend { slope: trend::slope(outer), error: (spread + 1.0) / rings, rings };
        // Only a conjecture is worth looking past the present direction for.
        let Trend { slope, error, .. } =
            Trend::of(positions).filter(|it| conjecture.is_some() || it.error < rough.error).unwrap_or(rough);
        let level = trend::median(outer.iter().map(|&(ring, position)| position - slope * ring));
        let point = |&(ring, position): &(f64, f64)| BorderPoint {
            ring: ring as u64,
            cell: self.dial.cell(ring as u64, (position - 0.5).round() as i64),
            offset: position - slope * ring - level,
        };
        let wanders = wander::wanders(positions);
        let conjecture =
            conjecture.map(|it| Conjecture { value: self.dial.ray(it.value.0, it.value.1), chance: it.chance });
        let (angle, step) = (self.dial.angle(slope), 0.001);
        Border {
            // A fit that is a hair short of east would be listed last.
            angle: if angle > 359.995 { 0.0 } else { angle },
            error: error / step * (self.dial.angle(slope + step) - self.dial.angle(slope - step)).rem_euclid(360.0)
                / 2.0,
            rim_angle: self.dial.degrees(point(&positions[positions.len() - 1]).cell),
            wanders,
            spread,
            swing: wanders.and_then(|growth| wander::swing(positions, growth)),
            conjecture,
            points: positions.iter().map(point).collect(),
        }
    }

    fn region(&self, kind: RegionKind, from: f64, to: f64) -> Region {
        let (len, mut counts) = (self.dial.len(self.radius) as f64, vec![0; self.letters]);
        for ring in self.rings.iter().rev().take(DEPTH as usize) {
            let own_len = ring.last().map_or(0, |last| last.cells.end);
            let [from, to] = [from, to].map(|position| (position * own_len as f64 / len).round() as i64);
            for (repeat, lap) in ring.iter().flat_map(|repeat| [-own_len, 0, own_len].map(|lap| (repeat, lap))) {
                repeat.count(from + lap..to + lap, &mut counts);
            }
        }
        let (first, end) = (from.round() as i64, to.round() as i64);
        let degrees = |position: i64| self.dial.degrees(self.dial.cell(self.radius, position));
        let is_whole = self.dial.is_closed() && end - first >= len as i64;
        let (from, to) = if is_whole { (0.0, 360.0) } else { (degrees(first), degrees(end)) };
        let cells = counts.iter().sum::<u64>().max(1) as f64;
        let shares = counts.iter().map(|&count| count as f64 / cells).collect();
        Region { kind, from, to: if to == 0.0 && from > 0.0 { 360.0 } else { to }, cells: (end - first) as u64, shares }
    }
}

/// A sector has as many more cells with each ring as its edges' slopes differ, and a ring has `growth` more.
fn implied_shares(
    slopes: &[Option<Conjecture<Fraction>>],
    sectors: &[Option<Vec<BigRational>>],
    growth: i64,
) -> Option<Conjecture<Vec<BigRational>>> {
    let slopes: Vec<Conjecture<Fraction>> = slopes.iter().copied().collect::<Option<_>>()?;
    let share_of_ring = |it: &Conjecture<Fraction>| BigRational::new(it.value.0.into(), (it.value.1 * growth).into());
    let mut shares = vec![BigRational::default(); sectors[0].as_ref()?.len()];
    for (edges, own) in slopes.windows(2).zip(sectors) {
        let width = share_of_ring(&edges[1]) - share_of_ring(&edges[0]);
        shares.iter_mut().zip(own.as_ref()?).for_each(|(share, own)| *share += own * &width);
    }
    Some(Conjecture { value: shares, chance: slopes.iter().map(|it| it.chance).fold(0.0, f64::max) })
}
