//! A game in progress, as stages. It has to be one that [can leap](super::reach::can_leap).

use super::leaping::Leaping;
use super::placement::Placement;
use super::player::Player;
use crate::budget::Budget;
use crate::error::Result;
use crate::spelling::part_of;
use crate::stage::{Claim, Description, legs};

impl Placement {
    /// Plays on to a ring, and describes it and as many more as are steady with it. It may stop anywhere in that ring.
    pub(crate) fn stage_from(&mut self, ring: i64, budget: &Budget) -> Result<Description> {
        self.do_without_stand_in(budget)?;
        self.play_within(legs::start(ring, 0), budget, None)?;
        debug_assert_eq!(self.reached(), legs::start(ring, 0));
        let Player::Leaping(leaping) = &mut self.player else { unreachable!("the game can leap") };
        let stage = leaping.next_stage(budget.room_for(&self.reservation));
        let Some(mut stage) = stage.map_err(|halt| self.explain(halt, budget))? else { return self.ring(ring, budget) };
        if let Some(allies) = &self.allies {
            allies.redescribe(&mut stage);
        }
        Ok(stage)
    }

    /// Plays on through a ring, and writes it out.
    pub(crate) fn ring(&mut self, ring: i64, budget: &Budget) -> Result<Description> {
        let first = legs::start(ring, 0);
        let cells = self.spell(first..legs::start(ring + 1, 0), budget)?;
        let cell = |side| (legs::start(ring, side) - first) as i64;
        Ok(Description::of_ring(ring, (0..4).map(|side| part_of(&cells, cell(side)..cell(side + 1)))))
    }

    /// Whether its last ring was derived and not played. It is then cheap to copy and to spell.
    pub(crate) fn is_derived(&self) -> bool {
        self.leaping().and_then(Leaping::machine).is_some()
    }

    /// How often the rulebook had been cleared when its last ring was derived.
    pub(crate) fn edition(&self) -> u64 {
        self.leaping().and_then(Leaping::machine).map_or(0, |machine| machine.state.edition)
    }

    /// What a copy of it takes once the rulebook has forgotten its rules.
    pub(crate) fn memory_with_rules(&self) -> u64 {
        self.memory() + self.leaping().and_then(Leaping::machine).map_or(0, |machine| machine.borrowed_bytes())
    }

    /// Whether it is in a stage that has no end.
    pub(crate) fn has_settled(&self) -> bool {
        self.leaping().and_then(Leaping::machine).is_some_and(|machine| machine.is_steady_at(i64::MAX))
    }

    /// That stage.
    pub(crate) fn endless_stage(&self) -> Option<Claim> {
        let (mut stage, mut ranks) = self.leaping()?.machine()?.endless_stage()?;
        if let Some(allies) = &self.allies {
            allies.redescribe(&mut stage);
            ranks = allies.counts(&ranks);
        }
        Some(Claim::new([stage], &ranks))
    }

    /// Has it spend up to this much more work on each cell, so that more of them are in stages.
    pub(crate) fn value_stages(&mut self, work_per_cell: u64) {
        if let Player::Leaping(leaping) = &mut self.player {
            leaping.allowance.worth_of_a_cell = work_per_cell;
        }
        self.bar_stand_in();
    }

    /// The least work that it would take to come as far as it is [aimed](Self::aim_at) without a leap. It is `None` until
    /// a ring has been timed, and 0 if the way is so short that the general engine has the game.
    pub(crate) fn work_without_leaps(&self) -> Option<u64> {
        if self.standing_in().is_some() {
            return Some(0);
        }
        let allowance = &self.leaping()?.allowance;
        let others = allowance.saved.saturating_add(allowance.work_to_play(legs::ring_of(self.reached())));
        (allowance.ring_work > 0).then(|| self.work().saturating_add(others))
    }

    /// Whether its last ring had few repeats, and so many cells that it would take long to go much further.
    pub(crate) fn is_noisy(&self) -> bool {
        self.leaping().is_some_and(|it| it.machine().is_none() && it.allowance.ring_work > 100_000)
    }
}
