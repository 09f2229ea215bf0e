//! What the page and its engine say to each other. The page's `protocol.d.ts` is generated from these types.
//!
//! A request is JSON, and then any binary data. A reply is the length of its JSON as four bytes, the JSON, and then any binary data.

mod exchanges;
mod explanations;
mod numbers;
mod replies;
mod requests;
mod specs;
mod tours;
#[cfg(test)]
mod typings;

pub use exchanges::{Reply, Request};
pub use explanations::*;
pub use numbers::{Decimal, Place, Spot, pair};
pub use replies::*;
pub use requests::*;
pub use specs::{GameSpec, Spec, ViewSpec};
pub use tours::*;
