//! Plays a game into a database. Playing, compressing and writing each have a thread, so that the first two go on
//! while SQLite waits for the disk. If only one thread may be busy, the first two share it.

use super::codec::Encoder;
use super::{schema, serial};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::rules::Game;
use crate::tiles::{Header, NodeId, Recorder, StoreChange};
use rusqlite::Connection;
use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

/// The first checkpoint comes this soon, and the gaps double...
const FIRST_GAP: Duration = Duration::from_millis(500);
/// ...up to this, or to twenty times what a checkpoint takes.
const LONGEST_GAP: Duration = Duration::from_secs(8);
/// Changes to a message.
const BATCH: usize = 4;
/// Messages in flight to each thread. Tiles come in bursts, which the queues have to absorb.
const QUEUE: u64 = 128;
const PAGE_CACHE_BYTES: u64 = 16 << 20;

/// How a run ended.
pub struct RunOutcome {
    /// The cells of the last checkpoint that was committed, if any was.
    pub cells: Option<u64>,
    pub played: Result<()>,
    /// An error is the cause, without the file's name.
    pub written: Result<(), String>,
}

/// A [`StoreChange`], compressed.
enum CompressedChange {
    Node { id: NodeId, data: Vec<u8>, provisional: bool },
    Rings { chunk: u64, data: Vec<u8> },
    DropProvisional,
    Commit(Header),
}

fn pack(encoder: &mut Encoder, armies: usize, change: StoreChange) -> io::Result<CompressedChange> {
    Ok(match change {
        StoreChange::Node { id, node, tiles, provisional } => {
            CompressedChange::Node { id, data: encoder.node(&node, &tiles)?, provisional }
        }
        StoreChange::Rings { chunk, counts } => {
            CompressedChange::Rings { chunk, data: encoder.rings(&counts, armies)? }
        }
        StoreChange::DropProvisional => CompressedChange::DropProvisional,
        StoreChange::Commit(header) => CompressedChange::Commit(header),
    })
}

pub fn play_into(
    connection: &mut Connection,
    game: &Game,
    recorder: Recorder,
    cells: u64,
    budget: &Budget,
) -> RunOutcome {
    // A quad has 32 KB for each bit of a cell, and a branch 4 KB for each army. There are two queues.
    let bytes_per_message = 2 * BATCH as u64 * 16_384 * (game.armies().len() as u64 + 2);
    let queue_memory = budget.reserve_cache(QUEUE * bytes_per_message);
    let queue = (queue_memory.bytes() / bytes_per_message) as usize;
    let page_cache = budget.reserve_cache(PAGE_CACHE_BYTES);
    let (packed_sender, packed) = mpsc::sync_channel(queue);
    let mut committed = None;
    let (played, written) = std::thread::scope(|scope| {
        let writing = scope.spawn(|| write_all(connection, game, page_cache.bytes(), packed, &mut committed));
        let mut packer = Packer { encoder: Encoder::new(), armies: game.armies().len(), sender: packed_sender };
        let played;
        if budget.threads() == 1 {
            played = play(recorder, cells, |batch| packer.send(batch));
        } else {
            let (sender, changes) = mpsc::sync_channel(queue);
            let packing = scope.spawn(move || {
                changes.into_iter().all(|batch| packer.send(batch));
                packer
            });
            played = play(recorder, cells, move |batch| sender.send(batch).is_ok());
            packer = packing.join().expect("packing does not panic");
        }
        drop(packer.sender);
        let packed = packer.encoder.map(drop).map_err(|error| error.to_string());
        let written = writing.join().expect("writing does not panic").map_err(|error| schema::cause(&error));
        (played, packed.and(written))
    });
    RunOutcome { cells: committed, played, written }
}

/// `send` returns false once the file has failed.
fn play(mut recorder: Recorder, cells: u64, mut send: impl FnMut(Vec<StoreChange>) -> bool) -> Result<()> {
    let mut batch = Vec::new();
    let mut write = |change: StoreChange| {
        let is_urgent = matches!(change, StoreChange::Commit(_));
        batch.push(change);
        if (is_urgent || batch.len() >= BATCH) && !send(std::mem::take(&mut batch)) {
            return Err(Error::failed("the file was closed"));
        }
        Ok(())
    };
    let mut gap = FIRST_GAP;
    let mut last_checkpoint = Instant::now();
    let mut outcome = Ok(());
    while outcome.is_ok() && recorder.cells() < cells {
        if last_checkpoint.elapsed() > gap {
            let start = Instant::now();
            recorder.checkpoint(&mut write)?;
            gap = (2 * gap).min(LONGEST_GAP).max(20 * start.elapsed());
            last_checkpoint = Instant::now();
        }
        outcome = recorder.step(cells, &mut write);
    }
    recorder.checkpoint(&mut write).and(outcome)
}

/// Compresses changes, and sends them to be written.
struct Packer {
    /// Or why compressing has failed.
    encoder: io::Result<Encoder>,
    armies: usize,
    sender: SyncSender<Vec<CompressedChange>>,
}

impl Packer {
    /// Returns false if it has failed, or the file has.
    fn send(&mut self, batch: Vec<StoreChange>) -> bool {
        let Ok(encoder) = &mut self.encoder else { return false };
        match batch.into_iter().map(|change| pack(encoder, self.armies, change)).collect() {
            Ok(packed) => self.sender.send(packed).is_ok(),
            Err(error) => {
                self.encoder = Err(error);
                false
            }
        }
    }
}

fn write_all(
    connection: &mut Connection,
    game: &Game,
    cache_bytes: u64,
    packed: Receiver<Vec<CompressedChange>>,
    committed: &mut Option<u64>,
) -> rusqlite::Result<()> {
    connection.pragma_update(None, "cache_size", -((cache_bytes >> 10) as i64))?;
    let mut changes = packed.into_iter().flatten();
    loop {
        // Dropping it undoes whatever came after the last checkpoint.
        let transaction = connection.transaction()?;
        let Some(header) = write_checkpoint(&transaction, &mut changes)? else { return Ok(()) };
        schema::write_header(&transaction, game, header)?;
        serial::write(&transaction, serial::read(&transaction)? + 1)?;
        transaction.commit()?;
        *committed = Some(header.cells);
        // If this fails the run has to stop, since a log is believed only if it is at most one checkpoint ahead.
        connection.pragma_update(None, "wal_checkpoint", "restart")?;
    }
}

/// Writes changes up to the next commit, and returns its header. `None` if they end first.
fn write_checkpoint(
    connection: &Connection,
    changes: impl Iterator<Item = CompressedChange>,
) -> rusqlite::Result<Option<Header>> {
    // A provisional quad of version 1 lacks its tiles, which are about to be dropped. So its data is replaced too.
    let mut add_node = connection.prepare(
        "INSERT INTO nodes VALUES (?, ?, ?) \
         ON CONFLICT DO UPDATE SET provisional = 0, data = excluded.data WHERE provisional > excluded.provisional",
    )?;
    for change in changes {
        match change {
            CompressedChange::Node { id, data, provisional } => {
                _ = add_node.execute((id.0.to_le_bytes(), provisional, data))?
            }
            CompressedChange::Rings { chunk, data } => {
                connection.execute("INSERT OR REPLACE INTO rings VALUES (?, ?)", (chunk as i64, data))?;
            }
            CompressedChange::DropProvisional => connection.execute_batch("DELETE FROM nodes WHERE provisional")?,
            CompressedChange::Commit(header) => return Ok(Some(header)),
        }
    }
    Ok(None)
}
