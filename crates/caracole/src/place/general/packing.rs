//! Keeps the cells between a leading army and the others in little memory.

use super::army::Army;
use super::cells::PAGE;
use super::mask::Mask;
use super::player::Player;
use std::ops::Range;

/// So many dense pages are not worth packing.
const FEW_PAGES: usize = if cfg!(test) { 4 } else { 128 };

impl<M: Mask> Player<M> {
    /// Packs the pages that no army is near, if there may be many.
    pub(super) fn pack_idle_pages(&mut self) {
        let Player { rules, armies, cells, depth, work, crowded_at, .. } = self;
        // Blocked riders look back at every cell.
        if cells.dense_pages() < FEW_PAGES + *crowded_at || rules.blocking {
            return;
        }
        let board = rules.board;
        let labels_near = |army: &Army| {
            let ring = board.ring(army.cursor);
            let ring_len = board.ring_start(ring + 1) - board.ring_start(ring);
            // The rings further out are a little longer.
            let reach =
                if board.has_doubling_rings() { 16 * PAGE as u64 } else { (*depth + 1) * (ring_len + *depth * 9) };
            army.cursor.saturating_sub(reach)..army.cursor + reach
        };
        let in_use: Vec<Range<u64>> = armies.iter().map(labels_near).collect();
        let packed = cells.pack(|page| in_use.iter().all(|near| page.end <= near.start || near.end <= page.start));
        *work += (packed * PAGE * size_of::<M>() / 4) as u64;
        *crowded_at = cells.dense_pages() * 5 / 4;
    }
}
