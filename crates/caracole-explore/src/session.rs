//! One page's engine. Each request does a bounded amount of work.

use crate::files::Upload;
use crate::page_board::Known;
use crate::placing::Placing;
use crate::protocol::{Description, Opened, Reply, Request, Spec};
use crate::walking::Walking;
use crate::{describe, links, places, tiles, tour, wording};
use caracole::format::Play;
use caracole::{Budget, Error, Game, Result};
use std::sync::Arc;

/// The longest request: enough for a screen of tiles whose coordinates have 10,000 digits.
pub const MAX_REQUEST_BYTES: usize = 1 << 21;

/// A session that is asked about a board before it has one has taken the place of the one that had it.
const LOST: &str = "The server no longer has this board: it was restarted, or needed the room for other pages.";

/// Finds the cells that are already known for a game, if any are.
pub type Supplier = Arc<dyn Fn(&Game, &Budget) -> Result<Option<Known>> + Send + Sync>;

enum Open {
    Game(Box<Placing>),
    Walk(Box<Walking>),
}

/// The game or walk that one page has open.
pub struct Session {
    open: Option<Open>,
    upload: Upload,
    budget: Budget,
    supplier: Option<Supplier>,
}

impl Session {
    /// Its board stops growing at the budget's memory. Cancelling the budget ends whatever it is doing, for good.
    pub fn new(budget: &Budget, supplier: Option<Supplier>) -> Session {
        Session { open: None, upload: Upload::default(), budget: budget.clone(), supplier }
    }

    /// Answers one request of the page's.
    pub fn handle(&mut self, request: &[u8]) -> Vec<u8> {
        let mut data = Vec::new();
        let reply = read(request).and_then(|(request, attached)| self.answer(request, attached, &mut data));
        let reply = reply.unwrap_or_else(|error| Reply::Error { error: wording::message(&error), lost: false });
        let json = serde_json::to_vec(&reply).expect("a reply is plain data");
        [&(json.len() as u32).to_le_bytes(), &json[..], &data].concat()
    }

    fn answer(&mut self, request: Request, attached: &[u8], data: &mut Vec<u8>) -> Result<Reply> {
        match (request, &mut self.open) {
            (Request::Catalogue(_), _) => Ok(Reply::Catalogue(describe::catalogue())),
            (Request::Describe(spec), _) => describe::play(&spec.play()?).map(Reply::Describe),
            (Request::Thumbnail(spec), _) => tiles::thumbnail(&spec.game()?, &self.budget, data).map(Reply::Thumbnail),
            (Request::Open(spec), _) => self.open(spec).map(Reply::Open),
            (Request::Upload(offset), _) => self.upload.add(offset, attached).map(Reply::Upload),
            (Request::Read(name), _) => self.read_upload(&name).map(Reply::Read),
            (Request::ReadLink(text), _) => links::read(&text).map(Reply::ReadLink),
            (Request::WriteLink(order), _) => links::write(order).map(Reply::WriteLink),
            (Request::Tours(_), _) => tour::entries().map(Reply::Tours),
            (Request::Tour(stop), _) => tour::with_stop(&stop, &self.budget).map(Reply::Tour),
            (Request::Labels(area), Some(open)) => places::labels(open.numbering(), &area).map(Reply::Labels),
            (Request::Locate(text), Some(open)) => places::locate(open.numbering(), &text).map(Reply::Locate),
            (request, Some(Open::Game(placing))) => placing.answer(request, data),
            (request, Some(Open::Walk(walking))) => walking.answer(request, data),
            (_, None) => Ok(Reply::Error { error: LOST.into(), lost: true }),
        }
    }

    fn read_upload(&mut self, name: &str) -> Result<Opened> {
        let (opened, proof) = std::mem::take(&mut self.upload).read(name, &self.budget)?;
        if let Some(proof) = proof {
            let placing = Placing::new(&proof.game().clone(), Some(Known::Proof(proof)), &self.budget)?;
            self.open = Some(Open::Game(Box::new(placing)));
        }
        Ok(opened)
    }

    fn open(&mut self, spec: Spec) -> Result<Description> {
        let game = match spec.play()? {
            Play::Game(game) => game,
            Play::Walk(rules) => {
                self.open = Some(Open::Walk(Box::new(Walking::new(&rules, &self.budget)?)));
                return Ok(describe::walk(&rules));
            }
        };
        let is_kept = if let Some(Open::Game(placing)) = &mut self.open { placing.board.restyle(&game) } else { false };
        if !is_kept {
            // The old board's memory is for the new one.
            self.open = None;
            let known = self.supplier.as_ref().map_or(Ok(None), |supplier| supplier(&game, &self.budget))?;
            self.open = Some(Open::Game(Box::new(Placing::new(&game, known, &self.budget)?)));
        }
        Ok(describe::game(&game))
    }
}

impl Open {
    fn numbering(&self) -> places::ShownLabels<'_> {
        match self {
            Open::Game(placing) => {
                let game = placing.board.game();
                places::ShownLabels { board: game.board(), first: game.first_label(), left_out: game.left_out() }
            }
            Open::Walk(walking) => {
                let rules = &walking.rules;
                places::ShownLabels { board: rules.board(), first: rules.first_label(), left_out: rules.left_out() }
            }
        }
    }
}

/// A request, and the data that follows it.
fn read(bytes: &[u8]) -> Result<(Request, &[u8])> {
    if bytes.len() > MAX_REQUEST_BYTES {
        return Err(Error::input("the request is too large"));
    }
    let mut values = serde_json::Deserializer::from_slice(bytes).into_iter();
    let request = values.next().ok_or_else(|| Error::input("the request is empty"))?;
    let request = request.map_err(|error| Error::input(error.to_string().chars().take(200).collect::<String>()))?;
    Ok((request, &bytes[values.byte_offset()..]))
}
