//! The work that one game of a survey still needs. It touches no file, so it can be done on another machine.

use super::plan::SurveyPlan;
use super::record::{GameRecord, PictureView, SectorRecord, TheoremHead, Verdict};
use crate::analysis::{Analyser, Analysis, Class, Territory};
use crate::budget::Budget;
use crate::error::{Error, Result, refuse};
use crate::picture::{Aim, Colouring, Picture, PictureFormat, PictureRequest, Style};
use crate::proof::{Proof, ProofSearch};
use crate::rules::Game;
use crate::source::Source;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub const THUMBNAIL_PIXELS: u32 = 320;
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// One game to measure, to prove, or both.
#[derive(Debug, Serialize, Deserialize)]
pub struct Task {
    pub(super) plan: SurveyPlan,
    /// What is known already, and is kept unless it is worked out again.
    pub(super) record: GameRecord,
    /// `None` is whichever shows more.
    pub(super) view: Option<PictureView>,
    pub(super) must_measure: bool,
    pub(super) must_prove: bool,
    /// The file of a proof that was found before records had shapes.
    pub(super) old_proof: Option<String>,
}

/// What came of a [`Task`]: the game's record, which says so if it failed, and its new files.
#[derive(Debug, Serialize, Deserialize)]
pub struct Findings {
    pub(super) record: GameRecord,
    pub(super) proof: Option<String>,
    #[serde(skip)]
    pub(super) png: Vec<u8>,
}

fn garbled(cause: serde_json::Error) -> Error {
    Error::failed("a message between a survey and its worker is garbled").because(cause)
}

impl Task {
    /// For another process of the same release.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(&(RELEASE, self)).expect("a task is plain data")
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Task> {
        let (release, task): (&str, &RawValue) = serde_json::from_slice(bytes).map_err(garbled)?;
        if release != RELEASE {
            refuse!("the survey has caracole {release}, and a worker has {RELEASE}; install the same on both");
        }
        serde_json::from_str(task.get()).map_err(garbled)
    }

    /// Does the work. It is an error only if it is cancelled.
    pub fn run(&self, budget: &Budget) -> Result<Findings> {
        let mut findings = Findings { record: self.record.clone(), proof: None, png: Vec::new() };
        if let Err(error) = self.fill(&mut findings, budget) {
            budget.check()?;
            findings.record.error = Some(error.to_string());
        }
        Ok(findings)
    }

    fn fill(&self, findings: &mut Findings, budget: &Budget) -> Result<()> {
        let Findings { record, proof, png } = findings;
        let game = self.plan.game(record.number - 1)?;
        if self.must_measure {
            let mut board = Source::live(&game, budget);
            record.cells =
                if game.has_blocking() { board.whole_game()?.expect("riders stop") } else { self.plan.cells() };
            record.radius = game.board().ring(record.cells - 1);
            *png = self.draw(record, &mut board)?;
            count(record, board)?;
            analyse(record, &game, budget)?;
        }
        if self.must_prove {
            *proof = self.prove(record, &game, budget)?;
        }
        if record.proof.is_some() {
            record.class = Verdict::Proved;
        }
        Ok(())
    }

    fn draw(&self, record: &mut GameRecord, board: &mut Source) -> Result<Vec<u8>> {
        let colouring = match self.view {
            Some(PictureView::Shares) => Colouring::Shares,
            Some(PictureView::Grain) => Colouring::Grain,
            None => Colouring::Auto,
        };
        let style = Style { width: Some(THUMBNAIL_PIXELS), colouring, ..Style::default() };
        let aim = Aim { cells: Some(record.cells.into()), ..Aim::default() };
        let mut request = PictureRequest { aim, style, ..PictureRequest::default() };
        request.style.colouring = Picture::of(board).with(&request).colouring()?;
        let mut picture = Picture::of(board).with(&request);
        let mut png = Vec::new();
        picture.write(PictureFormat::Png, &mut png)?;
        record.shades = Some((picture.shades()? * 1e2).round() / 1e2);
        record.picture = Some(self.plan.stem(record.number - 1) + ".png");
        record.view = PictureView::of(request.style.colouring).expect("the colouring is settled");
        record.command = self.plan.command(&record.game, record.view == PictureView::Grain);
        Ok(png)
    }

    /// It returns the file of a new proof.
    fn prove(&self, record: &mut GameRecord, game: &Game, budget: &Budget) -> Result<Option<String>> {
        let stored = self.old_proof.as_ref().and_then(|json| Proof::from_json(json.as_bytes(), budget).ok());
        if let Some(proof) = stored.filter(|proof| proof.game().rules() == game.rules()) {
            self.take_theorem(record, &proof, budget)?;
            return Ok(None);
        }
        let Some(proof) = search(record, game, self.plan.prove_cells, budget)? else { return Ok(None) };
        self.take_theorem(record, &proof, budget)?;
        Ok(Some(proof.to_json()))
    }

    fn take_theorem(&self, record: &mut GameRecord, proof: &Proof, budget: &Budget) -> Result<()> {
        let theorem = proof.theorem(budget)?;
        let shares = theorem.shares[1..].iter().map(ToString::to_string).collect();
        record.theorem = Some(TheoremHead { start_ring: theorem.start_ring, period: theorem.period, shares });
        record.shape = Some(theorem.shape());
        record.slopes = Some(theorem.slopes());
        record.proof = Some(self.plan.stem(record.number - 1) + "-proof.json");
        record.periodic_counts = Some(true);
        record.prove_cells = None;
        Ok(())
    }
}

/// Looks for a proof, and notes how far it got. The brief search comes first however many cells are asked for, so that more
/// effort finds all that less would, in the same words.
fn search(record: &mut GameRecord, game: &Game, cells: u64, budget: &Budget) -> Result<Option<Proof>> {
    if cells > 0 && record.prove_cells.unwrap_or(0) == 0 {
        let mut brief = ProofSearch::brief(game, budget)?;
        let proof = brief.finish()?;
        record.periodic_counts = Some(brief.counts_repeat());
        record.prove_cells = Some(brief.cells());
        if proof.is_some() || brief.cells() >= cells {
            return Ok(proof);
        }
    }
    let mut search = ProofSearch::new(game, cells, budget)?;
    let proof = search.finish()?;
    record.periodic_counts = Some(search.counts_repeat());
    record.prove_cells = Some(cells);
    Ok(proof)
}

fn count(record: &mut GameRecord, mut board: Source) -> Result<()> {
    let mut empty = record.cells;
    for (army, count) in record.armies.iter_mut().zip(board.counts(record.cells)?) {
        let count = u64::try_from(count).expect("an army has no more pieces than there are cells");
        army.count = Some(count);
        army.share = Some((count as f64 / record.cells as f64 * 1e6).round() / 1e6);
        empty -= count;
    }
    record.empty = Some(empty);
    Ok(())
}

fn analyse(record: &mut GameRecord, game: &Game, budget: &Budget) -> Result<()> {
    let analysis = Analyser::new(game, record.cells.max(Analysis::FEWEST_CELLS), budget)?.without_charts().run()?;
    let sector = |it: &Territory| SectorRecord {
        from: it.from,
        to: it.to,
        armies: it.armies.iter().map(|army| army + 1).collect(),
    };
    record.sectors = analysis.territories.iter().map(sector).collect();
    record.disorder = analysis.disorder;
    record.analysis = Some(RawValue::from_string(analysis.to_json()).expect("it is JSON"));
    record.class = match analysis.class() {
        Class::Chaotic => Verdict::Chaotic,
        Class::NotJudged => Verdict::NotJudged,
        Class::StillChanging => Verdict::StillChanging,
        _ => Verdict::LooksSettled,
    };
    Ok(())
}

impl Findings {
    /// JSON, and then the picture as it is.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&serde_json::to_vec(self).expect("findings are plain data")[..], &self.png].concat()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Findings> {
        let mut values = serde_json::Deserializer::from_slice(bytes).into_iter();
        let Some(first) = values.next() else { return Err(Error::failed("a survey's worker sent nothing")) };
        let findings: Findings = first.map_err(garbled)?;
        Ok(Findings { png: bytes[values.byte_offset()..].to_vec(), ..findings })
    }
}
