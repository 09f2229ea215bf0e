//! A survey, as a caller asks for it.

use super::folder::{Folder, radius_in};
use super::plan::SurveyPlan;
use super::record::PictureView;
use super::report::SurveyReport;
use super::run::SurveyRun;
use super::sample::RandomSample;
use crate::analysis::Analysis;
use crate::board::Board;
use crate::budget::Budget;
use crate::error::{Result, refuse, setting};
use crate::picture::Colouring;
use crate::place::{can_leap, most_cells};
use crate::proof::ProofSearch;
use crate::rules::{Game, MAX_ARMIES, Piece};
use crate::text::{grouped, quoted};
use std::path::PathBuf;

const DEFAULT_RADIUS: u64 = 2000;
/// Each of its rings has four times the cells of the last.
const DEFAULT_HILBERT_RADIUS: u64 = 11;
/// A record counts cells in 64 bits.
const LARGEST_RADIUS: u64 = 499_999_999;
const MOST_UNCONFIRMED: u64 = 100_000;
const MOST_GAMES: u64 = 1_000_000_000;
/// `leapers:100` is over 5,000 pieces.
const LONGEST_LISTED_LEAP: u32 = 100;

/// Plays every line-up of some pieces into a folder. Running it again resumes it, and with a larger `radius` or
/// `prove_cells` deepens it.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The folder to fill.
    pub folder: PathBuf,
    /// The pieces to choose from, separated by spaces. `leapers:4` is every (a,b)-leaper with a ≤ b ≤ 4. Riders need
    /// the rule `blocking`.
    pub pieces: String,
    /// The armies in each game: 2 by default.
    pub armies: Option<u64>,
    /// The rules that all its games have.
    pub rules: Vec<(String, String)>,
    /// Whether each line-up is played with every attack matrix.
    pub every_matrix: bool,
    /// Each game is played to this ring: that of the survey in the folder, or else 2,000.
    pub radius: Option<u64>,
    /// Play only this many games of the family, picked at random.
    pub sample: Option<u64>,
    /// Which random sample: 1 by default.
    pub seed: Option<u64>,
    /// How many cells to look through for a proof, if [a brief search](ProofSearch::brief) stops short of them: by
    /// default, those within the radius. With 0, none is sought.
    pub prove_cells: Option<u64>,
    /// With `(i, n)`, only every n-th game is played, starting with the i-th.
    pub shard: Option<(u64, u64)>,
    /// Whether to go ahead with more than 100,000 games in this shard.
    pub is_confirmed: bool,
    /// How the cells of each picture become colours: by default, whichever way shows more.
    pub colouring: Option<Colouring>,
    /// Where the explorer is hosted, for the gallery to link to.
    pub explorer_url: Option<String>,
}

/// Spells out each `leapers:N` in a list of pieces.
fn with_leapers(pieces: &str) -> Result<String> {
    let mut words = Vec::new();
    for word in pieces.split_whitespace() {
        match word.to_lowercase().strip_prefix("leapers:").map(|size| size.trim_end_matches(',').parse()) {
            // It would be read as the piece that is called a leaper.
            None if word.eq_ignore_ascii_case("leapers") => refuse!("'leapers' needs a longest leap, as in leapers:4"),
            None => words.push(word.to_owned()),
            Some(Ok(size @ 1..=LONGEST_LISTED_LEAP)) => {
                words.extend((1..=size).flat_map(|b| (0..=b).map(move |a| format!("{a},{b}"))));
            }
            Some(_) => {
                refuse!("{} needs a longest leap from 1 to {LONGEST_LISTED_LEAP}, as in leapers:4", quoted(word))
            }
        }
    }
    Ok(words.join(" "))
}

impl Survey {
    /// Does what the folder lacks, and makes its tables and its gallery. `on_failure` gets a sentence on each game that
    /// fails.
    pub fn run(&self, budget: &Budget, on_failure: impl FnMut(&str)) -> Result<SurveyReport> {
        let run = self.start()?;
        let outcome = run.play(budget, on_failure);
        let report = run.publish(budget)?;
        outcome.map(|()| report)
    }

    /// Checks the request and takes up its folder, for a caller that has the tasks done elsewhere.
    pub fn start(&self) -> Result<SurveyRun> {
        let plan = self.plan()?;
        let Ok(count @ ..=MOST_GAMES) = u64::try_from(plan.count()) else {
            refuse!(
                "that is {} games, and the limit is 10^9; {} plays some of them",
                grouped(plan.count()),
                setting("sample")
            );
        };
        let (shard, shards) = self.shard.unwrap_or((1, 1));
        if !(1..=shards).contains(&shard) {
            refuse!("{} is I of N, with I from 1 to N", setting("shard"));
        }
        let own_count = count.saturating_sub(shard - 1).div_ceil(shards);
        if own_count > MOST_UNCONFIRMED && !self.is_confirmed {
            refuse!(
                "that is {} games; add {} to play them all, or {}",
                grouped(own_count),
                setting("yes"),
                setting("sample")
            );
        }

        Ok(SurveyRun {
            folder: Folder::open(&self.folder, plan)?,
            first: shard - 1,
            step: shards,
            turns: own_count,
            view: self.colouring.and_then(PictureView::of),
            explorer_url: self.explorer_url.clone(),
            played: 0.into(),
            failed: 0.into(),
        })
    }

    fn plan(&self) -> Result<SurveyPlan> {
        let mut pieces = Vec::new();
        let mut example = None;
        for piece in Piece::line_up(&with_leapers(&self.pieces)?)? {
            example = Some(self.game_of(&piece)?);
            if !pieces.contains(&piece.to_string()) {
                pieces.push(piece.to_string());
            }
        }
        let Some(example) = example else { refuse!("{} names no piece", setting("pieces")) };
        if self.rules.iter().any(|(name, _)| name == "first") {
            refuse!("a survey shows no labels, so it has no {}", setting("first"));
        } else if self.sample == Some(0) {
            refuse!("{} must be at least 1", setting("sample"));
        } else if self.seed.is_some() && self.sample.is_none() {
            refuse!("{} chooses a sample, so it needs {}", setting("seed"), setting("sample"));
        } else if self.every_matrix && self.rules.iter().any(|(name, _)| name == "attacks") {
            refuse!("give either {} or {}", setting("attacks"), setting("every-matrix"));
        } else if self.prove_cells.is_some_and(|cells| cells > ProofSearch::MAX_CELLS) {
            refuse!("{} may be at most 10^15, which is as far as the search goes", setting("prove-cells"));
        }
        let rules = example.options().into_iter().filter(|(name, _)| *name != "attacks");
        let plan = SurveyPlan {
            pieces,
            armies: example.armies().len() as u32,
            attacks: (!self.every_matrix).then(|| example.attack_rule()),
            radius: self.radius_for(&example)?,
            prove_cells: 0,
            rules: rules.map(|(name, value)| (name.into(), value)).collect(),
            sample: self.sample.map(|games| RandomSample { games, seed: self.seed.unwrap_or(1) }),
        };
        Ok(SurveyPlan { prove_cells: self.prove_cells.unwrap_or(plan.cells()), ..plan })
    }

    /// A game of the family, in which every army has this piece.
    fn game_of(&self, piece: &Piece) -> Result<Game> {
        let armies = self.armies.unwrap_or(2);
        if !(1..=MAX_ARMIES as u64).contains(&armies) {
            refuse!("{} must be from 1 to {MAX_ARMIES}", setting("armies"));
        }
        let game = Game::new(Board::Square, vec![piece.clone(); armies as usize])?.with_options(self.rules.clone())?;
        if game.has_riders() && !game.has_blocking() {
            refuse!("surveys are of leapers, or of riders with {}, and '{piece}' is a rider", setting("blocking"));
        }
        Ok(game)
    }

    fn radius_for(&self, game: &Game) -> Result<u64> {
        let board = game.board();
        let usual = if board.has_doubling_rings() { DEFAULT_HILBERT_RADIUS } else { DEFAULT_RADIUS };
        let radius = self.radius.or_else(|| radius_in(&self.folder)).unwrap_or(usual);
        let fewest = Analysis::FEWEST_CELLS;
        let least = (0..=fewest).find(|&radius| board.cells_within(radius).is_some_and(|cells| cells >= fewest));
        let Some(least) = least else { refuse!("a survey needs a board of at least {} cells", grouped(fewest)) };
        // A board that ends is played whole at any larger radius.
        let has_limit = board.cells().is_none() && !can_leap(game.rules());
        let largest = LARGEST_RADIUS.min(if has_limit { board.ring(most_cells(game.rules())) - 1 } else { u64::MAX });
        if game.has_blocking() && self.radius.is_some() {
            refuse!(
                "blocked riders can reopen any cell, so no region is final; give {} in place of a size",
                setting("moves")
            );
        } else if !(least..=largest).contains(&radius) {
            refuse!("{} must be from {least} to {} for a survey of these games", setting("radius"), grouped(largest));
        }
        Ok(radius)
    }
}
