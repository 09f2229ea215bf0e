//! A survey under way. It hands out tasks and keeps their findings, wherever the work is done.

use super::folder::Folder;
use super::record::PictureView;
use super::report::SurveyReport;
use super::task::{Findings, Task};
use crate::budget::{Budget, Unit};
use crate::error::Result;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A [`Survey`](super::Survey) that has its folder. Each game of its shard has a *turn*, counting from 0.
#[derive(Debug)]
pub struct SurveyRun {
    pub(super) folder: Folder,
    /// The index of the shard's first game, and the step to its next.
    pub(super) first: u64,
    pub(super) step: u64,
    pub(super) turns: u64,
    pub(super) view: Option<PictureView>,
    pub(super) explorer_url: Option<String>,
    pub(super) played: AtomicU64,
    pub(super) failed: AtomicU64,
}

impl SurveyRun {
    /// The games of its shard.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// What a game still needs, if anything.
    pub fn task(&self, turn: u64) -> Result<Option<Task>> {
        assert!(turn < self.turns);
        self.folder.task(self.first + turn * self.step, self.view)
    }

    /// Saves what came of a task, in any order. If the game failed, it returns a sentence that says why.
    pub fn keep(&self, findings: Findings) -> Option<String> {
        let number = findings.record.number;
        let game = findings.record.game.clone();
        self.played.fetch_add(1, Relaxed);
        let cause = self.folder.keep(findings).err()?;
        self.failed.fetch_add(1, Relaxed);
        Some(format!("Game {number} failed: {game}: {cause}"))
    }

    /// Does every task on the budget's threads. `on_failure` gets the sentence of each game that fails.
    pub fn play(&self, budget: &Budget, mut on_failure: impl FnMut(&str)) -> Result<()> {
        // Equal parts make a game's result the same whatever is played beside it.
        let memory = budget.spare_memory() / self.turns.clamp(1, budget.threads() as u64);
        let play = |turn, budget: &Budget| -> Result<Option<String>> {
            let Some(task) = self.task(turn)? else { return Ok(None) };
            Ok(self.keep(task.run(&budget.part(memory))?))
        };
        let outcome = budget.in_parallel(self.turns, play, |turn, failure| {
            budget.report(Unit::Games, turn + 1, self.turns)?;
            if let Some(failure) = failure? {
                on_failure(&failure);
            }
            Ok(ControlFlow::Continue(()))
        });
        outcome.map_err(|error| error.reworded(|text| format!("{text}; run the same survey again to resume")))
    }

    /// Makes the tables and the gallery, of the games so far. An interrupted run needs it too.
    pub fn publish(&self, budget: &Budget) -> Result<SurveyReport> {
        let plan = &self.folder.plan;
        Ok(SurveyReport {
            played: self.played.load(Relaxed),
            failed: self.failed.load(Relaxed),
            games: u64::try_from(plan.count()).expect("a survey in a folder is within the limit"),
            records: self.folder.publish(self.explorer_url.as_deref(), budget)?,
            folder: self.folder.path.clone(),
            is_sample: plan.sample.is_some(),
            radius: (!plan.has_blocking()).then_some(plan.radius),
        })
    }
}
