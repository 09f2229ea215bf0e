//! Why a cell is as it is. An army's pieces are placed in label order, so ranks tell the whole history.

use super::{Point, Source, nth_piece, owner};
use crate::Game;
use crate::error::Result;
use crate::text::{grouped, listed};
use num_bigint::BigInt;
use num_traits::Zero;
use serde_json::{Value, json};

/// A piece on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placed {
    pub army: usize,
    pub label: BigInt,
    pub point: Point,
    /// Counting from 1.
    pub on_move: BigInt,
}

#[derive(Clone, Debug)]
pub struct CellStory {
    pub label: BigInt,
    pub point: Point,
    pub piece: Option<Placed>,
    /// For an empty cell, the first piece to keep each army out.
    pub blockers: Vec<Placed>,
}

/// One move, and the first few empty cells that the army passed over to make it.
#[derive(Clone, Debug)]
pub struct MoveStory {
    pub piece: Placed,
    /// The label, the cell, and the first piece to attack it.
    pub skipped: Vec<(BigInt, Point, Placed)>,
    pub skipped_more: bool,
}

/// An integer as a JSON number, however large.
pub fn number(value: &BigInt) -> Value {
    value.to_string().parse().expect("digits are JSON")
}

fn placed(source: &mut dyn Source, label: &BigInt) -> Result<Option<Placed>> {
    let ranks = source.ranks(label)?;
    let Some(army) = owner(source, label)? else { return Ok(None) };
    let point = Point::of_label(source.game().board(), label)?;
    Ok(Some(Placed { army, label: label.clone(), point, on_move: &ranks[army] * ranks.len() + army + 1 }))
}

/// Each army's first piece to attack a cell, among those placed before move `before`.
fn attackers(source: &mut dyn Source, point: &Point, before: &BigInt) -> Result<Vec<Placed>> {
    let game = source.game().clone();
    let (board, armies) = (game.board(), game.armies());
    let mut suspects = Vec::new();
    for (index, army) in armies.iter().enumerate() {
        suspects.extend(army.moves.leaps.iter().filter_map(|&leap| Some((point.offset(-leap).label(board)?, index))));
    }
    // A rider may stand anywhere, so look through its pieces in order.
    let mut riders: Vec<usize> = (0..armies.len()).filter(|&army| !armies[army].moves.rides.is_empty()).collect();
    let (mut from, cell) = (0u64, point.small().unwrap_or_default());
    while !riders.is_empty() {
        let len = from / 2 + 64;
        source.scan(&from.into(), len, &mut |span, _| {
            riders.retain(|&army| {
                let hit = span.pieces(army).find(|&label| armies[army].moves.attacks(cell - board.cell(label)));
                suspects.extend(hit.map(|label| (label.into(), army)));
                hit.is_none()
            })
        })?;
        from += len;
        let ranks = source.ranks(&from.into())?;
        riders.retain(|&army| &ranks[army] * armies.len() < *before);
    }
    suspects.sort();
    let mut found: Vec<Placed> = Vec::new();
    for (label, army) in suspects {
        if found.iter().all(|piece| piece.army != army) && owner(source, &label)? == Some(army) {
            found.extend(placed(source, &label)?);
        }
    }
    found.retain(|piece| piece.on_move < *before);
    found.sort_by(|a, b| a.on_move.cmp(&b.on_move));
    Ok(found)
}

pub fn cell(source: &mut dyn Source, label: &BigInt) -> Result<CellStory> {
    let point = Point::of_label(source.game().board(), label)?;
    let (ranks, piece) = (source.ranks(label)?, placed(source, label)?);
    let mut blockers = Vec::new();
    if piece.is_none() {
        let last_look = (ranks.iter().max().cloned().unwrap_or_default() + 1) * ranks.len() + 1;
        let attackers = attackers(source, &point, &last_look)?;
        let first = |victim| attackers.iter().find(|piece| source.game().keeps_out(piece.army, victim)).cloned();
        blockers = (0..ranks.len()).filter_map(first).collect();
    }
    Ok(CellStory { label: label.clone(), point, piece, blockers })
}

/// `on_move` counts from 1.
pub fn one_move(source: &mut dyn Source, on_move: &BigInt) -> Result<MoveStory> {
    const MOST_SKIPS: usize = 6;
    const MOST_LOOKS: usize = 40;
    let (board, armies) = (source.game().board(), source.game().armies().len());
    let (rank, army): (BigInt, usize) = ((on_move - 1) / armies, usize::try_from((on_move - 1) % armies).unwrap_or(0));
    let mut label = if rank.is_zero() { BigInt::zero() } else { nth_piece(source, army, &(&rank - 1))? + 1 };
    let taken = nth_piece(source, army, &rank)?;
    let mut skipped = Vec::new();
    for _ in 0..MOST_LOOKS {
        if label >= taken || skipped.len() == MOST_SKIPS {
            break;
        } else if placed(source, &label)?.is_none_or(|piece| piece.on_move > *on_move) {
            let point = Point::of_label(board, &label)?;
            let attackers = attackers(source, &point, on_move)?;
            let blocker = attackers.into_iter().find(|piece| source.game().keeps_out(piece.army, army));
            skipped.extend(blocker.map(|blocker| (label.clone(), point, blocker)));
        }
        label += 1;
    }
    let piece = Placed { army, point: Point::of_label(board, &taken)?, label: taken, on_move: on_move.clone() };
    Ok(MoveStory { skipped_more: label < piece.label, piece, skipped })
}

/// In what follows, `first` is the label shown for the first cell.
impl Placed {
    /// "Red's knight on 1".
    pub fn phrase(&self, game: &Game, first: u8) -> String {
        let army = &game.armies()[self.army];
        let piece = army.piece().to_string();
        let piece = if piece.contains(',') { "piece" } else { &piece };
        format!("{}'s {piece} on {}", army.name(), grouped(&self.label + first))
    }

    pub fn json(&self, first: u8) -> Value {
        json!({
            "label": number(&(&self.label + first)), "x": number(&self.point.x), "y": number(&self.point.y),
            "army": self.army + 1, "move": number(&self.on_move),
        })
    }
}

impl CellStory {
    pub fn sentences(&self, game: &Game, first: u8) -> Vec<String> {
        let cell = format!("Cell {} at ({},{})", grouped(&self.label + first), self.point.x, self.point.y);
        if let Some(piece) = &self.piece {
            let army = &game.armies()[piece.army];
            return vec![format!(
                "{cell} holds {}'s {}, placed on move {}.",
                army.name(),
                army.piece(),
                grouped(&piece.on_move)
            )];
        }
        let reason = |(army, blocker): (&crate::Army, &Placed)| {
            format!(
                "{} is kept out by {} (move {}).",
                army.name(),
                blocker.phrase(game, first),
                grouped(&blocker.on_move)
            )
        };
        [format!("{cell} stays empty.")]
            .into_iter()
            .chain(game.armies().iter().zip(&self.blockers).map(reason))
            .collect()
    }

    pub fn json(&self, first: u8) -> Value {
        let blocker = |(victim, piece): (usize, &Placed)| json!({"army": victim + 1, "by": piece.json(first)});
        json!({
            "label": number(&(&self.label + first)), "x": number(&self.point.x), "y": number(&self.point.y),
            "army": self.piece.as_ref().map_or(0, |piece| piece.army + 1),
            "move": self.piece.as_ref().map(|piece| number(&piece.on_move)),
            "kept_out": self.blockers.iter().enumerate().map(blocker).collect::<Vec<_>>(),
        })
    }
}

impl MoveStory {
    /// "Black skips 4, attacked by Red's knight on 1, and takes 5."
    pub fn sentence(&self, game: &Game, first: u8) -> String {
        let (name, taken) = (game.armies()[self.piece.army].name(), grouped(&self.piece.label + first));
        let mut labels: Vec<String> = self.skipped.iter().map(|(label, ..)| grouped(label + first)).collect();
        match &self.skipped[..] {
            [] => format!("{name} takes {taken}."),
            [(_, _, blocker)] if !self.skipped_more => {
                format!("{name} skips {}, attacked by {}, and takes {taken}.", labels[0], blocker.phrase(game, first))
            }
            _ => {
                let both = if labels.len() == 2 && !self.skipped_more { "both" } else { "all" };
                labels.extend(self.skipped_more.then(|| "more".into()));
                format!("{name} skips {}, {both} under attack, and takes {taken}.", listed(labels))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::place::tests::{random_game, random_riders};
    use crate::{Board, source::Replay};
    use rand::{SeedableRng, rngs::SmallRng};

    fn replay(game: &Game) -> Replay {
        Replay::new(game, 1 << 40, Box::new(|_, _| Ok(())))
    }

    #[test]
    fn the_opening_of_two_knights() {
        let game = Game::default();
        let told = one_move(&mut replay(&game), &5.into()).unwrap().sentence(&game, 0);
        assert_eq!(told, "Black skips 4, attacked by Red's knight on 1, and takes 5.");
        assert_eq!(cell(&mut replay(&game), &4.into()).unwrap().piece.unwrap().on_move, 6.into());
    }

    #[test]
    fn every_army_was_kept_out_of_an_empty_cell_before_it_looked() {
        let mut random = SmallRng::seed_from_u64(3);
        for board in Board::all().flat_map(|board| [board; 2]) {
            for game in [random_game(&mut random, board, 4, 3), random_riders(&mut random, board)] {
                let mut source = replay(&game);
                for label in (0..60).map(BigInt::from) {
                    let (story, ranks) = (cell(&mut source, &label).unwrap(), source.ranks(&label).unwrap());
                    assert_eq!(story.blockers.len(), if story.piece.is_some() { 0 } else { ranks.len() });
                    for (victim, blocker) in story.blockers.iter().enumerate() {
                        let leap = story.point.small().unwrap() - blocker.point.small().unwrap();
                        assert!(
                            game.keeps_out(blocker.army, victim) && game.armies()[blocker.army].moves.attacks(leap)
                        );
                        assert!(blocker.on_move <= &ranks[victim] * ranks.len() + victim);
                    }
                }
            }
        }
    }
}
