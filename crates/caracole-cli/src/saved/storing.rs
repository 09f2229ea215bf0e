//! Puts a board's changes in its file. Compression has a thread of its own, so it goes on while SQLite waits for the disk.

use super::codec::Encoder;
use super::database;
use caracole::__private::tiles::{Change, Header, NodeId};
use caracole::Game;
use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};

/// Messages in flight to each thread. Tiles come in bursts, which the queues have to absorb.
pub const QUEUE: usize = 128;

type Outcome = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// A [`Change`], compressed.
enum Packed {
    Node { id: NodeId, data: Vec<u8>, provisional: bool },
    Rings { chunk: u64, data: Vec<u8> },
    DropProvisional,
    Commit(Header),
}

fn pack(encoder: &mut Encoder, armies: usize, change: Change) -> io::Result<Packed> {
    Ok(match change {
        Change::Node { id, node, provisional } => Packed::Node { id, data: encoder.node(&node)?, provisional },
        Change::Rings { chunk, counts } => Packed::Rings { chunk, data: encoder.rings(&counts, armies)? },
        Change::DropProvisional => Packed::DropProvisional,
        Change::Commit(header) => Packed::Commit(header),
    })
}

/// Keeps `saved` at the cells of the last commit.
pub fn store(path: &Path, game: &Game, changes: Receiver<Vec<Change>>, saved: &mut u64) -> Outcome {
    let (mut encoder, (sender, packed)) = (Encoder::new()?, mpsc::sync_channel(QUEUE));
    std::thread::scope(|scope| {
        scope.spawn(move || {
            // A send fails only after the file has, and that is reported.
            changes.into_iter().try_for_each(|batch| {
                sender.send(batch.into_iter().map(|change| pack(&mut encoder, game.armies().len(), change)).collect())
            })
        });
        write(path, game, packed, saved)
    })
}

fn write(path: &Path, game: &Game, packed: Receiver<Vec<io::Result<Packed>>>, saved: &mut u64) -> Outcome {
    let connection = database::connect(path)?;
    connection.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000; BEGIN IMMEDIATE")?;
    let mut add_node = connection.prepare(
        "INSERT INTO nodes VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET provisional = 0 WHERE provisional > excluded.provisional",
    )?;
    for change in packed.into_iter().flatten() {
        match change? {
            Packed::Node { id, data, provisional } => _ = add_node.execute((id.0.to_le_bytes(), provisional, data))?,
            Packed::Rings { chunk, data } => {
                connection.execute("INSERT OR REPLACE INTO rings VALUES (?, ?)", (chunk, data))?;
            }
            Packed::DropProvisional => connection.execute_batch("DELETE FROM nodes WHERE provisional")?,
            Packed::Commit(header) => {
                database::write_header(&connection, game, header)?;
                connection.execute_batch("COMMIT")?;
                *saved = header.cells;
                connection.execute_batch("BEGIN IMMEDIATE")?;
            }
        }
    }
    Ok(connection.execute_batch("ROLLBACK")?)
}
