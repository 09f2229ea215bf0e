//! Caracole's explorer: its page, and the engine behind it. The local server and the WebAssembly worker both hand the
//! page's requests to a [`Session`], so the page holds no rule of the games and no colour of a cell.
//!
//! What passes between the page and a session is private to the two, which are always released together.
//!
//! ```
//! let mut session = caracole_explore::Session::new(&caracole::Budget::default(), None);
//! assert!(!session.handle(br#"{"catalogue": {}}"#).is_empty());
//! assert!(caracole_explore::page_file("index.html").is_some());
//! ```

#![deny(missing_docs)]

mod analysing;
mod closures;
mod command_line;
mod describe;
mod far_board;
mod files;
mod findings;
mod inlining;
mod links;
mod outlook;
mod page;
mod page_board;
mod places;
mod placing;
mod protocol;
mod race;
mod schedule;
mod session;
#[cfg(test)]
mod tests;
mod tiles;
mod tour;
mod walking;
mod wording;

pub use page::{Home, page_file};
pub use page_board::Known;
pub use session::{MAX_REQUEST_BYTES, Session, Supplier};
