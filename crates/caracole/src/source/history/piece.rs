//! When a piece was placed, and which pieces attack a cell.

use super::types::Placed;
use crate::board::Point;
use crate::error::Result;
use crate::source::reading::Source;
use num_bigint::BigInt;

/// A label on which a piece of this army would attack some cell.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Suspect {
    label: BigInt,
    army: usize,
    kind: usize,
}

impl Source {
    pub(super) fn piece_on(&mut self, label: &BigInt) -> Result<Option<Placed>> {
        let ranks = self.ranks(label)?;
        let Some(army) = self.owner_of(label)? else { return Ok(None) };
        let point = Point::of_label(self.game().board(), label)?;
        let on_move = self.game().rules().turns.move_of(army, ranks[army].clone());
        Ok(Some(Placed {
            army,
            label: label.clone(),
            point,
            on_move,
            kind: self.game().rules().armies[army].kind_of(&ranks[army]),
        }))
    }

    /// Each army's first piece to attack a cell, among those placed before move `before`, earliest first.
    pub(super) fn attackers(&mut self, point: &Point, before: &BigInt) -> Result<Vec<Placed>> {
        let mut suspects = self.riders_attacking(point, before)?;
        for (army, rules) in self.game().rules().armies.iter().enumerate() {
            for (kind, moves) in rules.kinds.iter().enumerate() {
                let labels = moves.leaps.iter().filter_map(|&leap| point.offset(-leap).label(self.game().board()));
                suspects.extend(labels.map(|label| Suspect { label, army, kind }));
            }
        }
        suspects.sort_unstable();
        let mut found: Vec<Placed> = Vec::new();
        for Suspect { label, army, kind } in suspects {
            if found.iter().all(|piece| piece.army != army) && self.owner_of(&label)? == Some(army) {
                found.extend(self.piece_on(&label)?.filter(|piece| piece.kind == kind));
            }
        }
        found.retain(|piece| piece.on_move < *before);
        found.sort_unstable_by(|a, b| a.on_move.cmp(&b.on_move));
        Ok(found)
    }

    /// A rider may stand anywhere, so this looks through its pieces in order.
    fn riders_attacking(&mut self, point: &Point, before: &BigInt) -> Result<Vec<Suspect>> {
        let mut found = Vec::new();
        // Games with riders have no proofs, and so no far cells.
        let Some(cell) = point.to_cell().filter(|_| self.game().has_riders()) else { return Ok(found) };
        let rules = self.game().rules().clone();
        let mut riders: Vec<usize> = (0..rules.armies.len()).filter(|&it| rules.armies[it].has_riders()).collect();
        let mut kinds: Vec<_> = rules.armies.iter().map(|army| army.kinds.iter().enumerate().cycle()).collect();
        let mut from = 0u64;
        while !riders.is_empty() {
            let len = from / 2 + 64;
            self.scan_from(&from.into(), len, &mut |span, _| {
                riders.retain(|&army| {
                    let mut pieces = span.pieces(army).zip(&mut kinds[army]);
                    let hit = pieces.find(|(label, (_, moves))| moves.attacks(cell - rules.board.cell(*label)));
                    found.extend(hit.map(|(label, (kind, _))| Suspect { label: label.into(), army, kind }));
                    hit.is_none()
                });
                Ok(())
            })?;
            from += len;
            let ranks = self.ranks(&from.into())?;
            riders.retain(|&army| rules.turns.move_of(army, ranks[army].clone()) < *before);
        }
        Ok(found)
    }
}
