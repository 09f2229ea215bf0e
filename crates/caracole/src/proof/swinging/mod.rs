//! Proofs about games whose borders swing for ever. Only `caracole-swing` is trusted to accept one. `docs/swings.md` has
//! the argument, and the search follows it:
//!
//! | Module | Job |
//! |---|---|
//! | `coordinates` | Watches the game, and finds three counters that all the others are forms in |
//! | `chart` | Turns the rules that leaping learns into nodes and edges in those counters |
//! | `closing` | Adds all the edges that swings of any size can take |
//! | `writing`, `search` | Writes the certificate, and chooses its constants |
//! | `checked` | Has it checked, and reads and writes its file |

mod chart;
pub mod checked;
mod closing;
mod coordinates;
pub mod obstacle;
pub mod search;
#[cfg(test)]
mod tests;
mod writing;
