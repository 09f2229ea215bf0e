//! When to give up on a size that only leaps can reach. It goes by counted work, so the answer is the same on every machine.

use super::leaping::MAX_FAR_CELLS;
use super::placement::Placement;
use super::reach::MAX_CELLS;
use crate::budget::{Budget, Progress, megabytes};
use crate::error::{Error, ErrorKind, Result, setting};
use crate::text::grouped;

/// What a game is given to show that it leaps or settles: about a quarter of a minute...
const TRIAL_WORK: u64 = 15_000_000_000;
/// ...or less, while it is all noise.
const NOISY_TRIAL_WORK: u64 = 3_000_000_000;
/// Beyond [`MAX_CELLS`], nothing is begun that would take longer than about a day.
const MOST_WORK: u64 = 100_000_000_000_000;

/// A number as its power of ten, if it is that times a digit.
fn in_powers(number: u128) -> String {
    let power = number.ilog10();
    match number / 10u128.pow(power) {
        digit if digit * 10u128.pow(power) != number => grouped(number),
        1 => format!("10^{power}"),
        digit => format!("{digit}×10^{power}"),
    }
}

impl Placement {
    /// Whether it has had its chance to show that it leaps or settles.
    pub(crate) fn has_had_its_trial(&self) -> bool {
        self.work() >= self.trial()
    }

    fn trial(&self) -> u64 {
        if self.is_noisy() { NOISY_TRIAL_WORK } else { TRIAL_WORK }
    }

    /// How far it has got towards a goal, or towards the end of that chance if that comes first.
    pub(crate) fn progress_of_trial(&self, goal: u128) -> Progress {
        let progress = self.progress(goal);
        Progress { effort_total: progress.effort_total.min(self.trial()).max(self.work()), ..progress }
    }

    fn is_in_reach(&self, cells: u128) -> bool {
        cells <= MAX_CELLS.into() || self.progress(cells).effort_total <= MOST_WORK
    }

    /// How far it has got towards a goal, or towards being refused it.
    pub(crate) fn outlook(&self, goal: u128) -> Progress {
        if self.is_in_reach(goal) { self.progress(goal) } else { self.progress_of_trial(goal) }
    }

    /// Fails once it is known that it cannot come to a goal. That is `None` for more cells than a game can leap to, unless
    /// it settles.
    pub(crate) fn check_goal(&self, goal: Option<u128>, budget: &Budget) -> Result<()> {
        let is_undecided = !self.has_had_its_trial() && self.reached() < MAX_FAR_CELLS;
        if is_undecided || self.has_settled() || goal.is_some_and(|goal| self.is_in_reach(goal)) {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Input, self.refusal(budget.memory())))
    }

    fn refusal(&self, memory: u64) -> String {
        let sizes = (0..=MAX_FAR_CELLS.ilog10()).map(|power| 10u128.pow(power)).chain([MAX_FAR_CELLS]);
        let in_time: Vec<u128> = sizes.take_while(|&cells| self.is_in_reach(cells)).collect();
        let fits =
            |cells: u128| cells <= self.reached() || self.forecast.memory_for(cells).is_none_or(|it| it <= memory);
        let most = *in_time.iter().rfind(|&&cells| fits(cells)).expect("one cell is in reach");
        let lacks_rules = !self.is_noisy() && self.leaping().is_some_and(|leaping| leaping.is_cramped_in(memory));
        let advice = match lacks_rules || in_time.last() != Some(&most) {
            true => format!(
                " in {} of memory, and may go further if {} gives it more",
                megabytes(memory),
                setting("memory")
            ),
            false => String::new(),
        };
        let verdict = if self.is_leaping() { "has not settled" } else { "has not become steady" };
        format!(
            "that is too far for this game, which {verdict} in its first {} cells: it can go to {} cells{advice}",
            grouped(self.reached()),
            in_powers(most)
        )
    }
}
