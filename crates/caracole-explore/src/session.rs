//! One page's engine. Each request does a bounded amount of work.

use crate::placing::{Known, Placing};
use crate::protocol::{Description, Reply, Request, Spec};
use crate::walking::Walking;
use crate::{describe, places, tiles};
use caracole::{Budget, Error, Game, Result};
use std::sync::Arc;

/// The longest request: enough for a screen of tiles whose coordinates have 10,000 digits.
pub const MAX_REQUEST_BYTES: usize = 1 << 21;

/// Finds the cells that are already known for a game, if any are.
pub type Supplier = Arc<dyn Fn(&Game, &Budget) -> Result<Option<Known>> + Send + Sync>;

enum Open {
    Game(Box<Placing>),
    Walk(Box<Walking>),
}

/// The game or walk that one page has open.
pub struct Session {
    open: Option<Open>,
    budget: Budget,
    supplier: Option<Supplier>,
}

impl Session {
    /// Its board stops growing at the budget's memory. Cancelling the budget ends whatever it is doing, for good.
    pub fn new(budget: &Budget, supplier: Option<Supplier>) -> Session {
        Session { open: None, budget: budget.clone(), supplier }
    }

    /// Answers one request of the page's.
    pub fn handle(&mut self, request: &[u8]) -> Vec<u8> {
        let mut data = Vec::new();
        let reply = read(request).and_then(|request| self.answer(request, &mut data));
        let reply = reply.unwrap_or_else(|error| Reply::Error { error: error.to_string() });
        let json = serde_json::to_vec(&reply).expect("a reply is plain data");
        [&(json.len() as u32).to_le_bytes(), &json[..], &data].concat()
    }

    fn answer(&mut self, request: Request, data: &mut Vec<u8>) -> Result<Reply> {
        match (request, &mut self.open) {
            (Request::Catalogue(_), _) => Ok(Reply::Catalogue(describe::catalogue())),
            (Request::Describe(Spec::Game(spec)), _) => Ok(Reply::Describe(describe::game(&spec.game()?))),
            (Request::Describe(Spec::Walk(spec)), _) => describe::walk(&spec.rules()?).map(Reply::Describe),
            (Request::Thumbnail(spec), _) => tiles::thumbnail(&spec.game()?, &self.budget, data).map(Reply::Thumbnail),
            (Request::Open(spec), _) => self.open(spec).map(Reply::Open),
            (Request::Labels(area), Some(open)) => places::labels(open.numbering(), &area).map(Reply::Labels),
            (Request::Locate(text), Some(open)) => places::locate(open.numbering(), &text).map(Reply::Locate),
            (request, Some(Open::Game(placing))) => placing.answer(request, data),
            (request, Some(Open::Walk(walking))) => walking.answer(request, data),
            (_, None) => Err(Error::Failed("this board was closed to make room; press Generate".into())),
        }
    }

    fn open(&mut self, spec: Spec) -> Result<Description> {
        let game = match spec {
            Spec::Game(spec) => spec.game()?,
            Spec::Walk(spec) => {
                let rules = spec.rules()?;
                self.open = Some(Open::Walk(Box::new(Walking::new(&rules, &self.budget)?)));
                return describe::walk(&rules);
            }
        };
        match &mut self.open {
            Some(Open::Game(placing)) if placing.game.rules() == game.rules() => placing.game = game.clone(),
            open => {
                // The old board's memory is for the new one.
                *open = None;
                let known = self.supplier.as_ref().map_or(Ok(None), |supplier| supplier(&game, &self.budget))?;
                *open = Some(Open::Game(Box::new(Placing::new(&game, known, &self.budget)?)));
            }
        }
        Ok(describe::game(&game))
    }
}

impl Open {
    fn numbering(&self) -> places::Numbering {
        match self {
            Open::Game(placing) => places::Numbering { board: placing.game.board(), first: 0 },
            Open::Walk(walking) => places::Numbering { board: walking.rules.board, first: 1 },
        }
    }
}

fn read(json: &[u8]) -> Result<Request> {
    if json.len() > MAX_REQUEST_BYTES {
        return Err(Error::Input("the request is too large".into()));
    }
    serde_json::from_slice(json).map_err(|error| Error::Input(error.to_string().chars().take(200).collect()))
}
