//! Which armies are in which directions, whatever their pattern.

use super::report::Territory;
use std::ops::Range;

/// An army is in a direction if it has this share of the cells there.
const PRESENCE: f64 = 0.05;
/// Anything narrower, in degrees, is split between its neighbours.
const NARROWEST: usize = 3;
/// The cells of the smallest rim are never this many degrees apart.
const WIDEST_CELL: usize = 10;

/// Consecutive directions with the same armies. It may run past east, and on round.
struct Wedge<'a> {
    directions: Range<usize>,
    armies: &'a [usize],
}

/// Each direction has its cells of each letter.
pub fn territories(directions: &[Vec<u64>]) -> Vec<Territory> {
    let count = directions.len();
    let holders: Vec<Vec<usize>> = (0..count).map(|at| holders_of(directions, at)).collect();
    // Start at a change, so that no wedge is cut in two.
    let start = (0..count).find(|&at| holders[at] != holders[(at + count - 1) % count]).unwrap_or(0);
    let order: Vec<usize> = (start..start + count).collect();
    let wedges: Vec<Wedge> = order
        .chunk_by(|a, b| holders[a % count] == holders[b % count])
        .filter(|run| run.len() * 360 >= NARROWEST * count)
        .map(|run| Wedge { directions: run[0]..run[0] + run.len(), armies: &holders[run[0] % count] })
        .collect();
    // A territory starts in the middle of the gap between unlike wedges, and ends where the next one starts.
    let mut found = Vec::new();
    for (index, after) in wedges.iter().enumerate() {
        let before = &wedges[(index + wedges.len() - 1) % wedges.len()];
        if before.armies != after.armies {
            let gap = (after.directions.start + count - before.directions.end % count) % count;
            let middle = after.directions.start as f64 - gap as f64 / 2.0;
            let degrees = (360.0 * middle / count as f64).rem_euclid(360.0);
            let from = (10.0 * degrees).round() / 10.0 % 360.0;
            found.push(Territory { from, to: 360.0, armies: after.armies.to_vec() });
        }
    }
    if found.is_empty() {
        return wedges
            .iter()
            .take(1)
            .map(|wedge| Territory { from: 0.0, to: 360.0, armies: wedge.armies.to_vec() })
            .collect();
    }
    found.sort_by(|a, b| a.from.total_cmp(&b.from));
    for index in 0..found.len() {
        let next = found[(index + 1) % found.len()].from;
        found[index].to = if next == 0.0 { 360.0 } else { next };
    }
    found
}

/// A direction that falls between two cells goes with the one before. One that is off the board has nobody.
fn holders_of(directions: &[Vec<u64>], at: usize) -> Vec<usize> {
    let count = directions.len();
    let with_cells = |step: usize| {
        let mut nearby = (0..WIDEST_CELL * count / 360).map(|steps| &directions[(at + steps * step) % count]);
        nearby.find(|cells| cells.iter().any(|&it| it > 0))
    };
    let Some(cells) = with_cells(1).and(with_cells(count - 1)) else { return Vec::new() };
    let least = PRESENCE * cells.iter().sum::<u64>() as f64;
    (0..cells.len() - 1).filter(|&army| cells[army + 1] as f64 > least).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_border_is_split_between_its_territories() {
        let cells = |degree| match degree {
            10..=99 | 101..=199 => vec![0, 9, 0],
            100 | 200 | 201 => vec![1, 4, 4],
            _ => vec![4, 0, 5],
        };
        let territory = |from, to, army| Territory { from, to, armies: vec![army] };
        assert_eq!(
            territories(&(0..360).map(cells).collect::<Vec<_>>()),
            [territory(10.0, 201.0, 0), territory(201.0, 10.0, 1)]
        );
    }

    #[test]
    fn gaps_between_cells_are_no_territory_but_the_rest_of_the_plane_is() {
        let cells = |degree| vec![0, u64::from(degree <= 180 && degree % 4 == 0)];
        let found = territories(&(0..360).map(cells).collect::<Vec<_>>());
        let territory = |from, to, armies| Territory { from, to, armies };
        assert_eq!(found, [territory(0.0, 181.0, vec![0]), territory(181.0, 360.0, vec![])]);
    }

    #[test]
    fn east_is_0_at_a_start_and_360_at_an_end() {
        let cells = |tenth| match tenth {
            0..1800 => vec![0, 1, 0],
            3599 => vec![1, 0, 0],
            _ => vec![0, 0, 1],
        };
        let found = territories(&(0..3600).map(cells).collect::<Vec<_>>());
        assert_eq!(found.iter().map(|it| (it.from, it.to)).collect::<Vec<_>>(), [(0.0, 180.0), (180.0, 360.0)]);
    }
}
