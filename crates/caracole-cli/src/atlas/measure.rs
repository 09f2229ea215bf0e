//! Measures the outermost rings of a board: how disorderly they are, and who holds which directions.
//! `docs/atlas.md` states both measures.

use caracole::{Arena, Board, Result, Source};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// A smaller board has too few cells in a ring to measure.
const LEAST_RADIUS: u64 = 16;
/// The cells of the square spiral within that radius.
pub const FEWEST_CELLS: u64 = (2 * LEAST_RADIUS + 1).pow(2);
/// The rings measured, unless that is more than a fifth of the board's.
const RINGS: u64 = 64;
/// Long enough that a chaotic stretch does not recur by chance.
const STRETCH: usize = 64;
/// An army is in a sector if it has this share of the cells there.
const PRESENCE: f64 = 0.05;
/// Anything narrower, in degrees, is a border between sectors.
const NARROWEST_SECTOR: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sector {
    /// Degrees counterclockwise from east.
    pub from: f64,
    pub to: f64,
    /// Counting from 1.
    pub armies: Vec<usize>,
}

/// Measures the first cells of a board.
pub fn disorder_and_sectors(board: &mut Source, cells: u64) -> Result<(f64, Vec<Sector>)> {
    let (arena, cells) = (board.game().arena(), cells.max(FEWEST_CELLS));
    let radius = arena.shell(cells - 1);
    if arena.is_strip() || arena.kind() == Board::Hilbert || radius < LEAST_RADIUS {
        // Its shells have no directions, so its labels are cut up as the square spiral's rings would be.
        let rings = Arena::default();
        return Ok((rounded(rim(board, rings, rings.shell(cells) - 1)?.novelty, 4), Vec::new()));
    }
    let outer = rim(board, arena, radius)?;
    Ok((outer.disorder(&rim(board, arena, radius * 3 / 4)?), outer.sectors()))
}

/// The outermost rings within some radius.
struct Rim {
    radius: u64,
    /// The share of the first ring's stretches that occur in none of the later rings.
    novelty: f64,
    /// For each direction, its cells of each letter.
    directions: Vec<Vec<u64>>,
}

fn first_ring(radius: u64) -> u64 {
    radius - RINGS.min(radius / 5)
}

impl Rim {
    /// A settled board repeats on the small scale, and on the large scale looks alike at every distance.
    fn disorder(&self, inner: &Rim) -> f64 {
        let slices = [(1500, 360), (200, 90)].iter().find(|it| self.radius >= it.0).map_or(12, |it| it.1);
        let (outer, inner) = (self.mixes(slices), inner.mixes(slices));
        // The shares of a slice add up to 1, or to 0 if it is off the board.
        let on_board = outer.iter().sum::<f64>().round();
        let drift = outer.iter().zip(inner).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0 / on_board;
        rounded(drift.max(self.novelty), 4)
    }

    /// Each letter's share of each slice.
    fn mixes(&self, slices: usize) -> Vec<f64> {
        let mix = |slice: &[Vec<u64>]| -> Vec<f64> {
            let cells = slice.iter().flatten().sum::<u64>().max(1) as f64;
            (0..slice[0].len()).map(|letter| slice.iter().map(|it| it[letter]).sum::<u64>() as f64 / cells).collect()
        };
        self.directions.chunks(self.directions.len() / slices).flat_map(mix).collect()
    }

    fn sectors(&self) -> Vec<Sector> {
        sectors(&self.directions)
    }
}

pub fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

/// The labels of a ring that is not the first.
fn labels_of(rings: Arena, ring: u64) -> (u64, u64) {
    [ring - 1, ring].map(|radius| rings.cells_within(radius).expect("a survey's radius is small")).into()
}

fn rim(board: &mut Source, rings: Arena, radius: u64) -> Result<Rim> {
    let armies = board.game().armies().len();
    // Small boards have too few cells for fine directions.
    let mut directions = vec![vec![0u64; armies + 1]; if radius < 4000 { 360 } else { 3600 }];
    let (mut unseen, mut stretches) = (HashMap::<u64, u64, rustc_hash::FxBuildHasher>::default(), 0);
    for ring in first_ring(radius)..=radius {
        let (start, end) = labels_of(rings, ring);
        let mut letters = vec![0; (end - start) as usize];
        board.scan(start..end, |span| {
            for army in 0..armies {
                span.pieces(army).for_each(|label| letters[(label - start) as usize] = army as u8 + 1);
            }
        })?;
        if ring == first_ring(radius) {
            fingerprints(&letters).step_by(STRETCH).for_each(|print| *unseen.entry(print).or_default() += 1);
            stretches = unseen.values().sum();
        } else if !unseen.is_empty() {
            fingerprints(&letters).for_each(|print| _ = unseen.remove(&print));
        }
        count_by_direction(&mut directions, rings, start, &letters, 1 + radius as usize / 4000);
    }
    let novelty = unseen.values().sum::<u64>() as f64 / u64::max(stretches, 1) as f64;
    Ok(Rim { radius, novelty, directions })
}

/// Adds a ring's letters, from the label `start` on. Each `step` cells in a row count for the direction of the first.
fn count_by_direction(directions: &mut [Vec<u64>], rings: Arena, start: u64, letters: &[u8], step: usize) {
    let count = directions.len();
    let direction_of = |&index: &usize| {
        let cell = rings.cell(start + index as u64);
        let (x, y) = (cell.x as f64, cell.y as f64);
        let (x, y) = if rings.is_hex() { (x + y / 2.0, y * 0.75f64.sqrt()) } else { (x, y) };
        let turn = (y.atan2(x) / std::f64::consts::TAU).rem_euclid(1.0);
        // The nudge settles cells that lie exactly on a boundary alike on every machine.
        (turn * count as f64 + 1e-6) as usize % count
    };
    let samples: Vec<usize> = (0..letters.len()).step_by(step).collect();
    // Angles are slow to work out, so it searches for the end of each direction, which is never farther than this.
    let widest = 2 * samples.len() / count + 1;
    let mut rest = &samples[..];
    while let [first, later @ ..] = rest {
        let direction = direction_of(first);
        let alike = later[..widest.min(later.len())].partition_point(|sample| direction_of(sample) == direction);
        rest = &later[alike..];
        let end = rest.first().copied().unwrap_or(letters.len());
        letters[*first..end].iter().for_each(|&letter| directions[direction][usize::from(letter)] += 1);
    }
}

/// A rolling hash of every stretch.
fn fingerprints(letters: &[u8]) -> impl Iterator<Item = u64> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let leaving = std::iter::repeat_n(&0, STRETCH).chain(letters);
    let rolled = letters.iter().zip(leaving).scan(0u64, |hash, (&new, &old)| {
        let oldest = u64::from(old).wrapping_mul(BASE.wrapping_pow(STRETCH as u32));
        *hash = hash.wrapping_mul(BASE).wrapping_add(new.into()).wrapping_sub(oldest);
        Some(*hash)
    });
    rolled.skip(STRETCH - 1)
}

fn sectors(directions: &[Vec<u64>]) -> Vec<Sector> {
    let (count, present) = (directions.len(), |cells: &Vec<u64>| -> Vec<usize> {
        let least = PRESENCE * cells.iter().sum::<u64>() as f64;
        (1..cells.len()).filter(|&army| cells[army] as f64 > least).collect()
    });
    let holders: Vec<Vec<usize>> = directions.iter().map(present).collect();
    // Start at a change, so that no run wraps round.
    let start = (0..count).find(|&at| holders[at] != holders[(at + count - 1) % count]).unwrap_or(0);
    let (order, mut runs) = ((start..start + count).collect::<Vec<_>>(), Vec::new());
    for run in order.chunk_by(|a, b| holders[a % count] == holders[b % count]) {
        runs.extend(
            (run.len() * 360 >= NARROWEST_SECTOR * count)
                .then(|| (run[0], run[0] + run.len(), &holders[run[0] % count])),
        );
    }
    // A boundary is the middle of the border between unlike sectors.
    let boundary = |index: usize| {
        let (before, after) = (runs[(index + runs.len() - 1) % runs.len()], runs[index]);
        let gap = (after.0 + count - before.1 % count) % count;
        let degrees = (360.0 * (after.0 as f64 - gap as f64 / 2.0) / count as f64).rem_euclid(360.0);
        (before.2 != after.2).then(|| (rounded(degrees, 1) % 360.0, after.2.clone()))
    };
    let mut boundaries: Vec<(f64, Vec<usize>)> = (0..runs.len()).filter_map(boundary).collect();
    boundaries.sort_by(|a, b| a.0.total_cmp(&b.0));
    if boundaries.is_empty() {
        return runs.iter().take(1).map(|run| Sector { from: 0.0, to: 360.0, armies: run.2.clone() }).collect();
    }
    let ends = boundaries.iter().cycle().skip(1).map(|&(to, _)| if to == 0.0 { 360.0 } else { to });
    boundaries.iter().zip(ends).map(|((from, armies), to)| Sector { from: *from, to, armies: armies.clone() }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_border_is_split_between_its_sectors() {
        let cells = |degree| match degree {
            10..=99 | 101..=199 => vec![0, 9, 0],
            100 | 200 | 201 => vec![1, 4, 4],
            _ => vec![4, 0, 5],
        };
        let sector = |from, to, army| Sector { from, to, armies: vec![army] };
        assert_eq!(sectors(&(0..360).map(cells).collect::<Vec<_>>()), [sector(10.0, 201.0, 1), sector(201.0, 10.0, 2)]);
    }

    #[test]
    fn east_is_0_at_a_start_and_360_at_an_end() {
        let cells = |tenth| match tenth {
            0..1800 => vec![0, 1, 0],
            3599 => vec![1, 0, 0],
            _ => vec![0, 0, 1],
        };
        let found = sectors(&(0..3600).map(cells).collect::<Vec<_>>());
        assert_eq!(found.iter().map(|it| (it.from, it.to)).collect::<Vec<_>>(), [(0.0, 180.0), (180.0, 360.0)]);
    }

    #[test]
    fn searching_for_directions_agrees_with_taking_each_cell_alone() {
        for (ring, count) in [(13, 360), (700, 360), (4001, 3600)] {
            let (start, end) = labels_of(Arena::default(), ring);
            let letters: Vec<u8> = (start..end).map(|label| (label * label % 101 % 3) as u8).collect();
            let (mut together, mut alone) = (vec![vec![0; 3]; count], vec![vec![0; 3]; count]);
            count_by_direction(&mut together, Arena::default(), start, &letters, 2);
            for (label, pair) in (start..).step_by(2).zip(letters.chunks(2)) {
                count_by_direction(&mut alone, Arena::default(), label, pair, 2);
            }
            assert_eq!(together, alone);
        }
    }

    #[test]
    fn a_fingerprint_depends_on_its_stretch_alone() {
        let letters: Vec<u8> = (0..300u32).map(|at| (at * at % 101 % 3) as u8).collect();
        let alone = letters.windows(STRETCH).flat_map(fingerprints);
        assert!(fingerprints(&letters).eq(alone));
    }
}
