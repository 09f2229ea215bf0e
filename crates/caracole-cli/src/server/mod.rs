//! The explorer's local server. Routes under `/internal/` are between the page and its own binary, and may change.

mod files;
mod reply;
mod routes;
mod sessions;

pub use files::{Site, explorer_url};
pub use routes::{listen, serve};
