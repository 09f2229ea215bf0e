//! *Stages*: rings of the square spiral that formulas describe, whether a game has leapt over them or a proof claims them.
//!
//! A stage cuts the spiral into [`legs`], and has a [`Description`] of each. [`formulas`] give its ranks and letters
//! at any distance, and a [`Claim`] those of several stages in a row. [`drawing`] measures blocks from them.

mod claim;
mod description;
pub mod drawing;
mod formulas;
mod holder;
pub mod legs;
mod word;

pub use claim::Claim;
pub use description::{Description, Run, push_wall};
pub use holder::Holder;
