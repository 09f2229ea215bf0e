//! Fetches nodes and ring counts from a board's file, which a writer may be changing.

use super::codec::Decoder;
use super::schema::explain;
use super::snapshot::{MOST_ATTEMPTS, Snapshot};
use crate::budget::{Budget, Reservation};
use crate::error::{Error, Result, damaged};
use crate::tiles::{Header, Node, NodeId, Store, Tree};
use rusqlite::{OptionalExtension, ToSql};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Enough for a ring of chaotic quads at 10^10 cells.
const CACHE_BYTES: u64 = 64 << 20;

pub struct BoardReader {
    snapshot: Snapshot,
    decoder: Decoder,
    cache: FxHashMap<NodeId, Arc<Node>>,
    cached_bytes: u64,
    /// The most that `cache` may hold.
    memory: Reservation,
}

impl BoardReader {
    pub fn new(snapshot: Snapshot, budget: &Budget) -> BoardReader {
        let memory = budget.reserve_cache(CACHE_BYTES);
        BoardReader { snapshot, decoder: Decoder::default(), cache: FxHashMap::default(), cached_bytes: 0, memory }
    }

    /// The board at the snapshot's checkpoint.
    pub fn tree(snapshot: Snapshot, budget: &Budget) -> Result<Tree> {
        let (game, header) = (snapshot.game.clone(), snapshot.header);
        Tree::new(&game, header, BoardReader::new(snapshot, budget), budget)
    }

    /// Looks up a blob and decodes it. A failure, or a miss, is believed only if the file has not changed meanwhile.
    fn fetch<T>(
        &mut self,
        query: &str,
        key: impl ToSql,
        decode: impl Fn(&mut Decoder, &[u8], usize) -> Result<T>,
    ) -> Result<Option<T>> {
        for _ in 0..MOST_ATTEMPTS {
            let Snapshot { connection, game, .. } = &self.snapshot;
            let row = connection.prepare_cached(query).and_then(|mut query| query.query_row([&key], |row| row.get(0)));
            let blob: Result<Option<Vec<u8>>> = row.optional().map_err(explain);
            let armies = game.armies().len();
            let found = blob.and_then(|blob| blob.map(|blob| decode(&mut self.decoder, &blob, armies)).transpose());
            if let Ok(Some(_)) = found {
                return found;
            }
            let Some(path) = self.snapshot.outdated() else { return found.map_err(|error| self.snapshot.blame(error)) };
            let newer = Snapshot::open(path)?;
            if newer.game.rules() != game.rules() {
                return Err(Error::failed("the saved board was replaced while it was being read"));
            }
            self.snapshot = newer;
        }
        Err(Error::failed("the saved board is changing too fast to read"))
    }
}

impl Store for BoardReader {
    fn node(&mut self, id: NodeId) -> Result<Option<Arc<Node>>> {
        if let Some(node) = self.cache.get(&id) {
            return Ok(Some(node.clone()));
        }
        let decode = |decoder: &mut Decoder, blob: &[u8], armies| decoder.node(id, blob, armies);
        let Some((node, tiles)) = self.fetch("SELECT data FROM nodes WHERE id = ?", id.0.to_le_bytes(), decode)? else {
            return Ok(None);
        };
        if self.cached_bytes > self.memory.bytes() {
            (self.cache, self.cached_bytes) = Default::default();
        }
        let node = Arc::new(node);
        for (id, node) in tiles.into_iter().flatten().chain([(id, node.clone())]) {
            let bytes = node.bytes() as u64;
            self.cached_bytes += if self.cache.insert(id, node).is_none() { bytes } else { 0 };
        }
        Ok(Some(node))
    }

    fn rings(&mut self, chunk: u64) -> Result<Vec<u64>> {
        let counts = self.fetch("SELECT data FROM rings WHERE chunk = ?", chunk as i64, Decoder::rings)?;
        counts.ok_or_else(|| self.missing())
    }

    fn newest(&self) -> Option<Header> {
        Some(self.snapshot.header)
    }

    fn missing(&self) -> Error {
        self.snapshot.blame(damaged("part of it is missing"))
    }
}
