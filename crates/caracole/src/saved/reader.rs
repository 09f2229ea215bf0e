//! Fetches nodes and ring counts from a board's file, which a writer may be changing.

use super::codec::Decoder;
use super::schema::explain;
use super::snapshot::{MOST_ATTEMPTS, Snapshot};
use crate::budget::Budget;
use crate::error::{Error, Result, damaged};
use crate::tiles::{Header, Node, NodeCache, NodeId, Store, Tree};
use rusqlite::{OptionalExtension, ToSql};
use std::sync::Arc;

/// Enough for a ring of chaotic quads at 10^10 cells.
const CACHE_BYTES: u64 = 64 << 20;

pub struct BoardReader {
    snapshot: Snapshot,
    decoder: Decoder,
    cache: NodeCache<Arc<Node>>,
}

impl BoardReader {
    pub fn new(snapshot: Snapshot, budget: &Budget) -> BoardReader {
        BoardReader { snapshot, decoder: Decoder::default(), cache: NodeCache::new(CACHE_BYTES, budget) }
    }

    /// The board at the snapshot's checkpoint.
    pub fn tree(snapshot: Snapshot, budget: &Budget) -> Result<Tree> {
        Tree::new(&snapshot.game.clone(), snapshot.header, BoardReader::new(snapshot, budget), budget)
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
        if let Some(node) = self.cache.get(id) {
            return Ok(Some(node));
        }
        let decode = |decoder: &mut Decoder, blob: &[u8], armies| decoder.node(id, blob, armies);
        let Some((node, tiles)) = self.fetch("SELECT data FROM nodes WHERE id = ?", id.0.to_le_bytes(), decode)? else {
            return Ok(None);
        };
        let node = Arc::new(node);
        let nodes = tiles.into_iter().flatten().chain([(id, node.clone())]);
        self.cache.keep(nodes.map(|(id, node)| (id, node.bytes(), node)));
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
