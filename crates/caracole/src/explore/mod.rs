//! The explorer's engine. The local server and the WebAssembly worker both hand it the page's requests, so the page
//! holds no rule of the games. Each request does a bounded amount of work.
//!
//! Integers that may pass 2^53 travel as strings. A reply is the length of its JSON as four bytes, the JSON, and then
//! any binary data.

mod describe;
mod placing;
mod request;
mod view;
mod walking;

pub use placing::Stock;
pub use request::MAX_BYTES as MAX_REQUEST_BYTES;

use crate::error::{Error, Result, refuse};
use crate::{Board, Game, game::same_rules};
use placing::Placing;
use request::{Request, Spec};
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use walking::Walking;

/// Finds cells that are already known for a game: a saved board or a proof.
pub type Supplier = Arc<dyn Fn(&Game) -> Result<Option<Stock>> + Send + Sync>;

enum Subject {
    None,
    Game(Box<Placing>),
    Walk(Box<Walking>),
}

pub struct Session {
    subject: Subject,
    memory_budget: u64,
    supplier: Option<Supplier>,
    /// Setting it ends a search for a proof, which is the only long request.
    pub cancelled: Arc<AtomicBool>,
}

impl Session {
    pub fn new(memory_budget: u64, supplier: Option<Supplier>) -> Session {
        Session { subject: Subject::None, memory_budget, supplier, cancelled: Arc::default() }
    }

    pub fn handle(&mut self, request: &[u8]) -> Vec<u8> {
        let mut data = Vec::new();
        let reply = Request::read(request).and_then(|request| self.answer(request, &mut data));
        let json = reply.unwrap_or_else(|error| json!({"error": error.to_string()})).to_string();
        [&(json.len() as u32).to_le_bytes(), json.as_bytes(), &data].concat()
    }

    fn board(&self) -> Result<Board> {
        match &self.subject {
            Subject::Game(placing) => Ok(placing.game.board()),
            Subject::Walk(walking) => Ok(walking.rules.board),
            Subject::None => Err(Error::Failed("this board was closed to make room; press Generate".into())),
        }
    }

    fn answer(&mut self, request: Request, data: &mut Vec<u8>) -> Result<Value> {
        let first = u8::from(matches!(self.subject, Subject::Walk(_)));
        match request {
            Request::Catalogue {} => Ok(describe::catalogue()),
            Request::Describe(Spec::Game(file)) => Ok(describe::game(&file.game()?)),
            Request::Describe(Spec::Walk(file)) => describe::walk(&file.rules()?),
            Request::Thumbnail(file) => view::thumbnail(&file.game()?, data),
            Request::Open(spec) => self.open(spec),
            Request::Labels(window) => view::labels(self.board()?, &window, first),
            Request::Locate(text) => view::locate(self.board()?, &text, first),
            request => match self.board().map(|_| &mut self.subject)? {
                Subject::Game(placing) => placing.answer(request, &self.cancelled, data),
                Subject::Walk(walking) => walking.answer(request, data),
                Subject::None => refuse!("no game is open"),
            },
        }
    }

    /// A game that differs only in names and colours keeps its board.
    fn open(&mut self, spec: Spec) -> Result<Value> {
        let game = match spec {
            Spec::Game(file) => file.game()?,
            Spec::Walk(file) => {
                let rules = file.rules()?;
                self.subject = Subject::Walk(Box::new(Walking::new(&rules)?));
                return describe::walk(&rules);
            }
        };
        match &mut self.subject {
            Subject::Game(placing) if same_rules(&placing.game, &game) => placing.game = game.clone(),
            _ => {
                let stock = self.supplier.as_ref().map_or(Ok(None), |supplier| supplier(&game))?;
                self.subject = Subject::Game(Box::new(Placing::new(&game, stock, self.memory_budget)?));
            }
        }
        Ok(describe::game(&game))
    }
}

#[cfg(test)]
mod tests;
