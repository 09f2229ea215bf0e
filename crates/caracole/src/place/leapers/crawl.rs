//! Single moves in order of time: slow, but good for any number of armies and any leaps.

use super::army::{NEVER, ROUND};
use super::cluster::Cluster;
use crate::bits::{self, members as each};
use std::ops::Range;

/// Makes some cells final.
pub fn play(cluster: &mut Cluster, armies: u32, range: usize, cells: Range<usize>) {
    let Cluster { members, links } = cluster;
    let false_end = cells.end + (armies.count_ones() as usize - 1) * range;
    let doubtful = cells.end / 64..(false_end + range) / 64 + 1;
    let saved: Vec<u64> = each(armies).flat_map(|army| &members[army].row[doubtful.clone()]).copied().collect();

    let (mut positions, mut clocks) = ([cells.start; ROUND as usize], [NEVER; ROUND as usize]);
    each(armies).for_each(|army| clocks[army] = members[army].clock);
    let mut playing = armies;
    while let Some(now) = each(playing).map(|army| clocks[army]).min() {
        for army in each(playing) {
            if clocks[army] / ROUND > now / ROUND {
                continue;
            }
            let piece = bits::next::<true>(&members[army].row[..doubtful.end], positions[army]);
            if piece >= false_end {
                playing &= !(1 << army);
                continue;
            }
            (positions[army], clocks[army]) = (piece + 1, clocks[army] + ROUND);
            let occupied = each(members[army].rivals & playing).map(|rival| (rival, piece));
            let own_links = &links[links.partition_point(|link| link.from < army)..];
            let attacked = own_links.iter().take_while(|link| link.from == army).filter(|it| playing >> it.to & 1 == 1);
            for (victim, cell) in
                occupied.chain(attacked.map(|it| (it.to, piece.wrapping_add_signed(it.shift as isize))))
            {
                if cell >= positions[victim] {
                    members[victim].row[cell / 64] &= !(1 << (cell % 64));
                }
            }
        }
    }

    for (army, saved) in each(armies).zip(saved.chunks(doubtful.len())) {
        let row = &mut members[army].row[doubtful.clone()];
        let last_sure = row[0] | bits::mask_from(cells.end);
        row.copy_from_slice(saved);
        row[0] &= last_sure;
    }
}
