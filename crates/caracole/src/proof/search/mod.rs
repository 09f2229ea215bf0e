//! Finds a certificate. Nothing here is trusted.
//!
//! A proof is a leap without end. `steps` plays and leaps until it comes to one, `periods` gives a stage the period that
//! the checker needs, `gathering` collects the leaps before it, and `staging` chooses how many of them to state.

pub mod gathering;
mod periods;
mod staging;
pub mod steps;
