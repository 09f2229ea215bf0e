//! A store in memory, for the explorer and for tests.

use super::{Change, Header, Node, NodeId, Recorder, Store, Tiled, damaged};
use crate::{Game, Result};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Clones share their contents, so that one can be written while another is read.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    nodes: FxHashMap<NodeId, Arc<Node>>,
    provisional: FxHashMap<NodeId, Arc<Node>>,
    rings: FxHashMap<u64, Vec<u64>>,
    bytes: usize,
    below: Option<Box<dyn Store>>,
}

impl MemoryStore {
    /// A store that goes on from another, which it only reads.
    pub fn over(below: Box<dyn Store>) -> MemoryStore {
        MemoryStore(Arc::new(Mutex::new(Contents { below: Some(below), ..Contents::default() })))
    }

    /// Plays a game's first cells into an empty store.
    pub fn record(&self, game: &Game, cells: u64, watch: &mut dyn FnMut(u64, u64) -> Result<()>) -> Result<Tiled> {
        let mut recorder = Recorder::new(game);
        while recorder.cells() < cells {
            recorder.step(cells, &mut |_| {}, &mut self.writer())?;
            watch(recorder.cells(), cells)?;
        }
        self.board(game, recorder.checkpoint(&mut self.writer())?)
    }

    pub fn board(&self, game: &Game, header: Header) -> Result<Tiled> {
        Tiled::new(game, header, Box::new(self.clone()))
    }

    pub fn writer(&self) -> impl FnMut(Change) -> Result<()> {
        |change| {
            self.apply(change);
            Ok(())
        }
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn bytes(&self) -> u64 {
        self.contents().bytes as u64
    }

    pub fn apply(&self, change: Change) {
        let contents = &mut *self.contents();
        match change {
            Change::Node { id, node, provisional } => {
                let (bytes, nodes) =
                    (node.bytes(), if provisional { &mut contents.provisional } else { &mut contents.nodes });
                contents.bytes += if nodes.insert(id, node).is_none() { bytes } else { 0 };
            }
            Change::Rings { chunk, counts } => {
                contents.bytes += 8 * counts.len();
                contents.bytes -= contents.rings.insert(chunk, counts).map_or(0, |old| 8 * old.len());
            }
            Change::DropProvisional => {
                contents.bytes -= contents.provisional.drain().map(|it| it.1.bytes()).sum::<usize>()
            }
            Change::Commit(_) => {}
        }
    }
}

impl Store for MemoryStore {
    fn node(&mut self, id: NodeId) -> Result<Arc<Node>> {
        let contents = &mut *self.contents();
        match (contents.nodes.get(&id).or(contents.provisional.get(&id)), &mut contents.below) {
            (Some(node), _) => Ok(node.clone()),
            (None, Some(below)) => below.node(id),
            (None, None) => Err(damaged("a node is missing")),
        }
    }

    fn rings(&mut self, chunk: u64) -> Result<Vec<u64>> {
        let contents = &mut *self.contents();
        match (contents.rings.get(&chunk), &mut contents.below) {
            (Some(counts), _) => Ok(counts.clone()),
            (None, Some(below)) => below.rings(chunk),
            (None, None) => Err(damaged("ring counts are missing")),
        }
    }
}
