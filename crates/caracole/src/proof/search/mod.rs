//! Finds a certificate. Nothing here is trusted.
//!
//! `steps` plays until the counts per ring repeat, `guess` and `fit` describe that pattern, and `staging` works inwards
//! through the patterns before it.

mod fit;
pub mod guess;
pub mod rewinder;
pub mod staging;
pub mod steps;
