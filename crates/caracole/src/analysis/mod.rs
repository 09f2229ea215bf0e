//! Describes what a game does on a finite board. All of it is measured, and none of it is proved.
//!
//! The `analyser` plays the game once, and looks at a few rings now and then. The `patches` of weave in those are
//! followed inwards from the rim by `tracking`, and become the `regions` and their borders. `docs/analysis.md` says
//! what each measure means, and each module's constants are its thresholds.

mod analyser;
mod charting;
mod conjecture;
mod islands;
mod json;
pub(crate) mod letters;
mod novelty;
mod patches;
mod patchwork;
mod regions;
mod report;
mod rhythm;
mod ring_shape;
mod schedule;
mod standings;
mod table;
mod territories;
#[cfg(test)]
mod tests;
mod tracking;
mod trend;
#[cfg(test)]
mod verdict_tests;
mod wander;
mod weave;
mod wording;

pub use analyser::Analyser;
pub use report::{
    Analysis, Border, BorderPoint, Class, Conjecture, Growth, Limit, Region, RegionKind, Rhythm, Standing, Swing,
    Territory, Weave,
};
pub(crate) use rhythm::exact_period;
pub(crate) use ring_shape::{RingShape, shortest};
#[cfg(feature = "picture")]
pub(crate) use {charting::MapRow, trend::less_trend};
