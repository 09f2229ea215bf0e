//! The sequences of the [OEIS](https://oeis.org) that these games make. They are computed, never looked up.
//!
//! ```
//! let black = caracole::sequence::oeis::Entry::find("A392177")?;
//! assert_eq!(black.terms(5, &Default::default())?, [0, 2, 5, 9, 11].map(Into::into));
//! # Ok::<(), caracole::Error>(())
//! ```

mod computing;
mod entry;
mod matching;
#[cfg(test)]
mod tests;

pub use computing::Effort;
pub use entry::Entry;
pub(crate) use entry::Recipe;
