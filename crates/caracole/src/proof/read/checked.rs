//! A certificate that the checker has accepted.

use super::file;
use crate::budget::{Budget, Reservation, Unit};
use crate::error::Result;
use crate::proof::certificates::claim_of;
use crate::proof::scope::{blank_certificate, refused};
use crate::rules::Game;
use crate::source::{MemoryBoard, Source, core_rings};
use crate::stage::{Claim, legs};
use crate::tiles::{Header, MemoryStore, Tree};
use caracole_check::{Certificate, Refusal, Stage};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

/// A description of a game's whole infinite board, which the checker has accepted. Clones are cheap.
///
/// ```
/// use caracole::{BigInt, Budget, Game};
/// use caracole::proof::Proof;
///
/// let (game, budget): (Game, _) = ("wazir ferz".parse()?, Budget::default());
/// let found = Proof::find(&game, &budget)?.expect("this game settles");
/// let proof = Proof::from_json(found.to_json().as_bytes(), &budget)?; // checked again, from nothing
/// println!("{}", proof.theorem(&budget)?.sentences().join(" "));
///
/// let far = proof.source(&budget).cell(BigInt::from(10).pow(100))?;
/// assert!(far.piece.is_some() || far.blockers.len() == 2);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone)]
pub struct Proof {
    game: Arc<Game>,
    accepted: Arc<Accepted>,
}

struct Accepted {
    certificate: Certificate,
    claim: Arc<Claim>,
    /// The cells before the first stage, and a few rings more.
    core: (MemoryStore, Header),
    replayed_rings: u64,
    _memory: Reservation,
}

/// What a proof file says, which may be false.
pub struct UncheckedProof {
    pub game: Game,
    certificate: Certificate,
}

impl UncheckedProof {
    pub fn from_json(json: &[u8], budget: &Budget) -> Result<UncheckedProof> {
        let _parsing = budget.reserve("reading that proof", file::bytes_to_read(json))?;
        let (game, certificate) = file::read(json)?;
        Ok(UncheckedProof { game, certificate })
    }

    pub fn check(&self, budget: &Budget) -> Result<Proof> {
        Proof::check(&self.game, self.certificate.clone(), budget)?.map_err(refused)
    }
}

/// The memory for a certificate and its formulas, and that for the checker's tables and cuts besides.
fn bytes_for(certificate: &Certificate) -> (u64, u64) {
    let legs = || certificate.stages.iter().flat_map(|stage| &stage.legs);
    let armies = certificate.ranks.len() as u64;
    let bytes_of = |stage: &Stage, per_segment: u64, per_letter: u64| -> u64 {
        stage.legs.iter().flatten().map(|segment| per_segment + per_letter * segment.word.len() as u64).sum()
    };
    let kept = certificate.stages.iter().map(|stage| bytes_of(stage, 120, 2)).sum::<u64>();
    // It has tables for a stage and for those within a leap of it, each of which has a ring or more.
    let tables: Vec<u64> =
        certificate.stages.iter().map(|stage| bytes_of(stage, 256 + 64 * armies, 1 + 4 * armies)).collect();
    let reach =
        certificate.offsets.iter().flatten().map(|&(x, y)| x.unsigned_abs().max(y.unsigned_abs())).fold(1, u32::max);
    let at_once = tables
        .windows((2 * reach as usize + 1).min(tables.len()).max(1))
        .map(|near| near.iter().sum())
        .fold(0, u64::max);
    let neighbours = 1 + certificate.offsets.iter().flatten().collect::<BTreeSet<_>>().len() as u64;
    let cuts = (neighbours * legs().map(|leg| leg.len() as u64).max().unwrap_or(0)).min(1 << 20);
    (kept + 16 * (armies + 8) * legs().count() as u64, at_once + 256 * cuts)
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof").field("game", &self.game().arguments()).finish_non_exhaustive()
    }
}

impl Proof {
    /// Fails, with the reason, if the checker does not cover this kind of game.
    pub fn check_scope(game: &Game) -> Result<()> {
        blank_certificate(game.rules()).map(drop)
    }

    /// Reads a proof file, and checks it. A false proof is [`Failed`](crate::error::ErrorKind::Failed), and a file that is no
    /// proof is [`Input`](crate::error::ErrorKind::Input).
    pub fn from_json(json: &[u8], budget: &Budget) -> Result<Proof> {
        UncheckedProof::from_json(json, budget)?.check(budget)
    }

    /// The outer error is for work that could not be finished, and the inner one is the checker's verdict.
    pub(crate) fn check(game: &Game, certificate: Certificate, budget: &Budget) -> Result<Result<Proof, Refusal>> {
        let (kept_bytes, checker_bytes) = bytes_for(&certificate);
        let memory = budget.reserve("checking that proof", kept_bytes)?;
        let checking = budget.reserve("checking that proof", checker_bytes)?;
        let mut go_on = |done, total| budget.report(Unit::Cells, done, total).is_ok();
        let verdict = caracole_check::check(&certificate, budget.spare_memory(), &mut go_on);
        drop(checking);
        budget.check()?;
        let replayed_rings = match verdict {
            Ok(rings) => rings,
            Err(Refusal::Memory) => return Err(budget.exceeded("this proof", "to be checked")),
            Err(refusal) => return Ok(Err(refusal)),
        };
        let claim = Arc::new(claim_of(&certificate));
        let mut core = MemoryBoard::new(game, budget);
        core.grow(legs::start(core_rings(&claim), 0) as u64)?;
        let accepted = Accepted { certificate, claim, core: core.into_parts(), replayed_rings, _memory: memory };
        Ok(Ok(Proof { game: Arc::new(game.clone()), accepted: Arc::new(accepted) }))
    }

    /// The same proof, with the names, the colours and the first label of `game`. It is an error if that game has other
    /// rules.
    pub fn for_game(&self, game: &Game) -> Result<Proof> {
        self.game.check_same_rules("proof", game)?;
        Ok(Proof { game: Arc::new(game.clone()), accepted: self.accepted.clone() })
    }

    /// The proof file.
    pub fn to_json(&self) -> String {
        file::write(self.game(), self.certificate())
    }

    /// The game that it is about.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The rings that the checker played. It showed the game's local rule for all the rest.
    pub fn replayed_rings(&self) -> u64 {
        self.accepted.replayed_rings
    }

    /// The whole board, on which a far cell costs about as much as a near one.
    pub fn source(&self, budget: &Budget) -> Source {
        let (store, header) = self.accepted.core.clone();
        let core = Tree::new(self.game(), header, store, budget).expect("the core was just played");
        Source::over(core, Some(self.accepted.claim.clone()))
    }

    pub(crate) fn claim(&self) -> &Claim {
        &self.accepted.claim
    }

    pub(crate) fn certificate(&self) -> &Certificate {
        &self.accepted.certificate
    }
}
