//! Leaps over the rings that bring nothing new. `docs/algorithm.md` gives the ideas. It covers leapers on the
//! square spiral, and its armies are the seats of a [`Rotation`](crate::rules::Rotation). Its rings are those of
//! [`legs`](crate::stage::legs).
//!
//! The last few rings, with each long field folded to a fixed length, are a [`rim`]. What the folds hide, and each
//! army's rank, are the *counters*. So the game is a counter [`machine`]:
//!
//! ```text
//!              a rule, while its guards hold for the counters
//!     rim A  ------------------------------------------------->  rim B
//!       ^                                                          |
//!       +------------------------ rim C <--------------------------+
//!
//!     Round a cycle the counters are quadratic in the rounds, so the first guard to fail can be solved for.
//! ```
//!
//! | Job | Modules |
//! |---|---|
//! | Folding rings into a rim, and reading them back | [`rim`], [`refolding`] |
//! | Deriving the rule for one ring from the game's local rule | [`window`], [`guessing`], [`deriving`] |
//! | Following rules, and going round their cycles | [`rule`], [`rulebook`], [`trail`], [`leap`], [`machine`] |
//! | Handing the game between the machine and the engine | [`player`], [`played`], [`allowance`] |
//! | Lending the rules to the search for a proof | [`learner`] |

mod allowance;
mod deriving;
mod guessing;
mod leap;
mod learner;
mod machine;
mod played;
mod player;
mod refolding;
mod rim;
mod rule;
mod rulebook;
#[cfg(test)]
mod tests;
mod trail;
mod window;

pub use learner::{Learner, Position};
pub use played::{LastRings, Output};
pub use player::{Leaping, MAX_FAR_CELLS};
pub use rule::{Counters, Rule, State};
