//! The game in a save of ulam-leapers, by Sopel97, whose repository documents the format. Its cells are not read.

use crate::board::{Board, Cell};
use crate::error::{Error, Result, refuse};
use crate::rules::{Game, Piece};

/// The version follows it.
pub const MAGIC: &[u8] = b"ULS_v";

/// Numbers are little-endian.
struct Unread<'a>(&'a [u8]);

impl Unread<'_> {
    fn take<const LEN: usize>(&mut self) -> Result<[u8; LEN]> {
        let (taken, rest) = self.0.split_first_chunk().ok_or_else(|| Error::input("it has been cut short"))?;
        self.0 = rest;
        Ok(*taken)
    }
}

pub fn game(bytes: &[u8]) -> Result<Game> {
    let Some(mut reader) = bytes.strip_prefix(MAGIC).map(Unread) else { refuse!("it is not a save of ulam-leapers") };
    if &reader.take()? != b"1.0" {
        refuse!("it is a save of ulam-leapers in a format other than 1.0, which is the one that caracole reads");
    }
    let _turns: [u8; 8] = reader.take()?;
    let [players] = reader.take()?;
    let (mut pieces, mut rows) = (Vec::new(), Vec::new());
    for _ in 1..=players {
        let _cursor: [u8; 8] = reader.take()?;
        // Players count from 1.
        let victims = u128::from(u64::from_le_bytes(reader.take()?));
        let row = (1..=players).map(|victim| if victims >> victim.min(64) & 1 == 1 { '1' } else { '0' });
        rows.push(row.collect::<String>());
        let [count] = reader.take()?;
        let mut offsets = Vec::new();
        for _ in 0..count {
            let [x, y] = reader.take()?.map(|byte| i64::from(byte as i8));
            offsets.extend(((x, y) != (0, 0)).then_some(Cell::new(x, y)));
        }
        pieces.push(Piece::of_offsets(&offsets));
    }
    Game::new(Board::Square, pieces)?.with_attacks(&rows.join(","))
}
