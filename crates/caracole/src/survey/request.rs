//! A survey, as a caller asks for it.

use super::folder::{Folder, radius_in};
use super::plan::SurveyPlan;
use super::record::Verdict;
use super::sample::RandomSample;
use crate::analysis::Analysis;
use crate::board::{Board, BoardKind};
use crate::budget::{Budget, Unit};
use crate::error::{Result, refuse, setting};
use crate::picture::Colouring;
use crate::place::{can_leap, most_cells};
use crate::proof::ProofSearch;
use crate::rules::{Game, MAX_ARMIES, Piece, RuleOption};
use crate::text::grouped;
use std::ops::ControlFlow;
use std::path::PathBuf;

const DEFAULT_RADIUS: u64 = 2000;
/// Each of its rings has four times the cells of the last.
const DEFAULT_HILBERT_RADIUS: u64 = 11;
/// A record counts cells in 64 bits.
const LARGEST_RADIUS: u64 = 499_999_999;
const MOST_UNCONFIRMED: u64 = 100_000;
const MOST_GAMES: u64 = 1_000_000_000;

/// Plays every line-up of some pieces into a folder. Running it again resumes it.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The folder to fill.
    pub folder: PathBuf,
    /// The pieces to choose from, separated by spaces. Riders need the rule `blocking`.
    pub pieces: String,
    /// The armies in each game: 2 by default.
    pub armies: Option<u64>,
    /// The rules that all its games have.
    pub rules: Vec<RuleOption>,
    /// Whether each line-up is played with every attack matrix.
    pub every_matrix: bool,
    /// Each game is played to this ring: that of the survey in the folder, or else 2,000.
    pub radius: Option<u64>,
    /// Play only this many games of the family, picked at random.
    pub sample: Option<u64>,
    /// Which random sample: 1 by default.
    pub seed: Option<u64>,
    /// How many cells to look through for a proof: by default, those within the radius.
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

/// How a run of a [`Survey`] went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SurveyReport {
    /// The games that this run played.
    pub played: u64,
    /// Those of them that failed.
    pub failed: u64,
    /// The games of this shard that had been played before.
    pub skipped: u64,
    /// How many games in the folder have each verdict, for those that any has.
    pub verdicts: Vec<(Verdict, usize)>,
    /// The games of the whole survey.
    pub games: u64,
}

impl Survey {
    /// Plays the games that the folder lacks, and makes its tables and its gallery. `on_failure` gets the number of each
    /// game that fails, and why it did.
    pub fn run(&self, budget: &Budget, mut on_failure: impl FnMut(u64, &str)) -> Result<SurveyReport> {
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

        let folder = Folder::open(&self.folder, plan)?;
        // Equal parts make a game's result the same whatever is played beside it.
        let memory = budget.spare_memory() / own_count.clamp(1, budget.threads() as u64);
        let colouring = self.colouring.unwrap_or(Colouring::Auto);
        let index_of = |turn: u64| shard - 1 + turn * shards;
        let play = |turn, budget: &Budget| {
            let index = index_of(turn);
            (!folder.is_done(index)).then(|| folder.survey(index, colouring, &budget.part(memory)))
        };
        let mut played = 0;
        let mut failed = 0;
        let outcome = budget.in_parallel(own_count, play, |turn, result| {
            budget.report(Unit::Games, turn + 1, own_count)?;
            played += u64::from(result.is_some());
            let failure = result.and_then(|result| match result {
                Ok(record) => record.error.map(|error| format!("{}: {error}", record.game)),
                Err(error) => Some(error.to_string()),
            });
            if let Some(failure) = failure {
                failed += 1;
                on_failure(index_of(turn) + 1, &failure);
            }
            Ok(ControlFlow::Continue(()))
        });

        let records = folder.publish(self.explorer_url.as_deref(), budget)?;
        outcome.map_err(|error| error.reworded(|text| format!("{text}; run the same survey again to resume")))?;
        let with = |verdict| (verdict, records.iter().filter(|record| record.class == verdict).count());
        let verdicts = Verdict::ALL.into_iter().map(with).filter(|&(_, games)| games > 0).collect();
        let games = u64::try_from(folder.plan.count()).expect("a survey in a folder is within the limit");
        Ok(SurveyReport { played, failed, skipped: own_count - played, verdicts, games })
    }

    fn plan(&self) -> Result<SurveyPlan> {
        let mut pieces = Vec::new();
        let mut example = None;
        for piece in Piece::line_up(&self.pieces)? {
            example = Some(self.game_of(&piece)?);
            if !pieces.contains(&piece.to_string()) {
                pieces.push(piece.to_string());
            }
        }
        let Some(example) = example else { refuse!("{} names no piece", setting("pieces")) };
        if self.rules.iter().any(|(name, _)| *name == "first") {
            refuse!("a survey shows no labels, so it has no {}", setting("first"));
        } else if self.sample == Some(0) {
            refuse!("{} must be at least 1", setting("sample"));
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
        let usual = if board.kind() == BoardKind::Hilbert { DEFAULT_HILBERT_RADIUS } else { DEFAULT_RADIUS };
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
