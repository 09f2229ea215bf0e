//! Gives each step of a game to its own engine or to [its stand-in](super::stand_in).

use super::engine::{Engine, Halt, Limits};
use super::placement::Placement;
use crate::budget::Budget;
use crate::error::Result;
use crate::stream::Sink;

/// The engines are first compared after this much.
const LEAST_WORK_PER_CHOICE: u64 = 20_000;

impl Placement {
    /// Plays on whichever engine is the quicker, until its work has reached `work`.
    pub(super) fn play(&mut self, cells: u128, work: u64, memory: u64, mut sink: Sink) -> Result<(), Halt> {
        while self.reached() < cells && self.work() < work {
            let reached = self.reached();
            let allowed = (work - self.work()).min(LEAST_WORK_PER_CHOICE.max(self.work() / 4));
            let Placement { player, allies, stand_in, .. } = self;
            // An engine that is behind only catches up, since those cells have been handed out.
            let goal_from = |finished: u128| if finished < reached { reached } else { cells };
            if let Some(stand_in) = stand_in {
                stand_in.aim_at(cells);
                if stand_in.is_quicker(player.finished(), player.engine_work()) {
                    let finished = stand_in.finished();
                    let engine = stand_in.engine();
                    let limits = Limits {
                        cells: goal_from(finished) as u64,
                        work: engine.work() + allowed,
                        memory: memory.saturating_sub(player.memory()),
                    };
                    engine.play(limits, sink.as_deref_mut().filter(|_| finished == reached))?;
                    continue;
                }
            }
            let finished = player.finished();
            let work = player.work() + allowed;
            let mut play = |sink: Sink| player.play(goal_from(finished), work, memory, sink);
            match (sink.as_deref_mut().filter(|_| finished == reached), allies) {
                (Some(sink), Some(allies)) => play(Some(&mut |span| sink(&allies.span(span)))),
                (sink, _) => play(sink),
            }?;
            if let Some(stand_in) = stand_in.as_mut().filter(|it| it.finished() <= player.finished()) {
                stand_in.let_go();
            }
        }
        Ok(())
    }

    /// The general engine, if it is standing in.
    pub(super) fn standing_in(&self) -> Option<&dyn Engine> {
        self.stand_in.as_ref().filter(|it| it.finished() > self.player.finished())?.engine.as_deref()
    }

    #[cfg(test)]
    pub(super) fn without_stand_in(mut self) -> Placement {
        self.stand_in = None;
        self
    }

    /// Has it choose for so many cells at least, however short its steps are.
    pub(crate) fn choose_engine_for(&mut self, cells: u128) {
        if let Some(stand_in) = &mut self.stand_in {
            stand_in.aim_at(cells);
        }
    }

    /// The general engine knows no stages, so from now on it is never chosen.
    pub(super) fn bar_stand_in(&mut self) {
        self.choose_engine_for(u128::MAX);
    }

    /// Has the leapers' engine take the game back, and keep it.
    pub(super) fn do_without_stand_in(&mut self, budget: &Budget) -> Result<()> {
        let reached = self.reached();
        self.bar_stand_in();
        while self.player.finished() < reached {
            self.step_by(reached, budget, |game, work, memory| {
                game.player.play(reached, game.player.work() + (work - game.work()), memory, None)
            })?;
            budget.check()?;
        }
        Ok(())
    }
}
