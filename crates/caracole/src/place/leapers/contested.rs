//! Finds the cells at which the order of moves matters.

use super::cluster::{AttackLink, Cluster, ROW_PADDING};
use crate::bits::{self, ArmySet, LANES};
use std::ops::Range;

/// With more links than this, looking for a link's reverse takes longer than marking its cells twice.
const MOST_LINKS_TO_SEARCH: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct ContestedCells {
    /// A bit for each bit of the rows. Of each two open cells of which one can close the other, the earlier is marked.
    marks: Vec<u64>,
    /// Scratch for the cells that some armies of one leg want.
    wanted: Vec<u64>,
}

impl ContestedCells {
    /// Marks afresh the first `words` words of some armies' rows, after their padding.
    #[inline(always)]
    pub fn mark(&mut self, cluster: &Cluster, armies: ArmySet, words: usize) {
        let words = words.next_multiple_of(LANES);
        let marks = &mut bits::scratch(&mut self.marks, ROW_PADDING + words)[ROW_PADDING..];
        marks.fill(0);
        let row = |army: usize| &cluster.members[army].row[ROW_PADDING..];

        // Cells that two armies of one leg want.
        let mut waiting = armies;
        while !waiting.is_empty() {
            let first = waiting.first();
            let rivals = cluster.members[first].rivals & armies;
            waiting -= rivals;
            // Each row is compared with the union of those before it. For two rivals that is the first row itself.
            let mut wanted = row(first);
            if rivals.len() > 2 {
                bits::scratch(&mut self.wanted, words).copy_from_slice(&wanted[..words]);
            }
            let mut others = rivals - ArmySet::only(first);
            while !others.is_empty() {
                let other = others.first();
                others.remove(other);
                bits::or_overlap(marks, wanted, row(other), 0);
                if !others.is_empty() {
                    bits::combine(&mut self.wanted[..words], row(other), |wanted, open| wanted | open);
                    wanted = &self.wanted;
                }
            }
        }

        // Cells that are a leap apart. Armies that attack each other alike have each pair twice, and one will do.
        let links = &cluster.links;
        for link in cluster.links_between(armies, armies) {
            let reverse = AttackLink { from: link.to, to: link.from, shift: -link.shift };
            if link.shift < 0 && links.len() <= MOST_LINKS_TO_SEARCH && links.contains(&reverse) {
                continue;
            }
            let (behind, ahead) = link.armies_by_place();
            bits::or_overlap(marks, row(behind), row(ahead), link.shift.unsigned_abs());
        }
    }

    /// Whether some words have a mark.
    #[inline(always)]
    pub fn any(&self, words: Range<usize>) -> bool {
        self.marks[words].iter().any(|&marks| marks != 0)
    }

    /// Among some words, the first run that all have marks, as the bits from its first mark to its last.
    #[inline(always)]
    pub fn first_run(&self, words: Range<usize>) -> Option<Range<usize>> {
        let first = words.start + self.marks[words.clone()].iter().position(|&marks| marks != 0)?;
        let end = first + self.marks[first..words.end].iter().take_while(|&&marks| marks != 0).count();
        let first_bit = 64 * first + self.marks[first].trailing_zeros() as usize;
        let end_bit = 64 * end - self.marks[end - 1].leading_zeros() as usize;
        Some(first_bit..end_bit)
    }
}
