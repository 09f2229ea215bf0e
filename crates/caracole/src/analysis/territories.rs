//! Which armies are in which directions, whatever their pattern.

use super::report::Territory;

/// An army is in a direction if it has this share of the cells there.
const PRESENCE: f64 = 0.05;
/// Anything narrower, in degrees, is split between its neighbours.
const NARROWEST: usize = 3;
/// The cells of the smallest rim are never this many degrees apart.
const WIDEST_CELL: usize = 10;

/// Each direction has its cells of each letter.
pub fn territories(directions: &[Vec<u64>]) -> Vec<Territory> {
    let (count, present) = (directions.len(), |cells: &Vec<u64>| -> Vec<usize> {
        let least = PRESENCE * cells.iter().sum::<u64>() as f64;
        (0..cells.len() - 1).filter(|&army| cells[army + 1] as f64 > least).collect()
    });
    // A direction that falls between two cells goes with the one before. One that is off the board has nobody.
    let with_cells = |at: usize, step: usize| {
        let mut nearby = (0..WIDEST_CELL * count / 360).map(|steps| &directions[(at + steps * step) % count]);
        nearby.find(|cells| cells.iter().any(|&it| it > 0))
    };
    let holders_of = |at: usize| with_cells(at, 1).and(with_cells(at, count - 1)).map_or(Vec::new(), present);
    let holders: Vec<Vec<usize>> = (0..count).map(holders_of).collect();
    // Start at a change, so that no run wraps round.
    let start = (0..count).find(|&at| holders[at] != holders[(at + count - 1) % count]).unwrap_or(0);
    let (order, mut runs) = ((start..start + count).collect::<Vec<_>>(), Vec::new());
    for run in order.chunk_by(|a, b| holders[a % count] == holders[b % count]) {
        runs.extend(
            (run.len() * 360 >= NARROWEST * count).then(|| (run[0], run[0] + run.len(), &holders[run[0] % count])),
        );
    }
    // A boundary is the middle of the border between unlike territories.
    let boundary = |index: usize| {
        let (before, after) = (runs[(index + runs.len() - 1) % runs.len()], runs[index]);
        let gap = (after.0 + count - before.1 % count) % count;
        let degrees = (360.0 * (after.0 as f64 - gap as f64 / 2.0) / count as f64).rem_euclid(360.0);
        (before.2 != after.2).then(|| ((10.0 * degrees).round() / 10.0 % 360.0, after.2.clone()))
    };
    let mut boundaries: Vec<(f64, Vec<usize>)> = (0..runs.len()).filter_map(boundary).collect();
    boundaries.sort_by(|a, b| a.0.total_cmp(&b.0));
    if boundaries.is_empty() {
        return runs.iter().take(1).map(|run| Territory { from: 0.0, to: 360.0, armies: run.2.clone() }).collect();
    }
    let ends = boundaries.iter().cycle().skip(1).map(|&(to, _)| if to == 0.0 { 360.0 } else { to });
    boundaries
        .iter()
        .zip(ends)
        .map(|((from, armies), to)| Territory { from: *from, to, armies: armies.clone() })
        .collect()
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
