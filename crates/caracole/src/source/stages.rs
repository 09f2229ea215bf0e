//! Cells that formulas describe. Labels and armies count from 0.

use super::holder::Holder;
use crate::error::Result;
use crate::measure::{Grid, Shares};
use crate::stream::Span;
use num_bigint::BigInt;

/// Takes spans, each with the label that, in the span's own terms, stands for the first cell that was asked for. Beyond
/// 64 bits, a span cannot have its true labels.
pub type LabelledSink<'a> = &'a mut dyn FnMut(&Span, u64) -> Result<()>;

/// A description of every cell from some label on.
pub trait Stages: Send {
    /// The first label that it describes.
    fn start(&self) -> u64;

    /// Each army's pieces on all labels below one that it describes.
    fn ranks(&self, label: &BigInt) -> Vec<BigInt>;

    /// Streams `len` cells that it describes. They have their true labels if those fit, and otherwise count from 0.
    fn scan(&self, from: &BigInt, len: u64, sink: &mut dyn FnMut(&Span) -> Result<()>) -> Result<()>;

    /// The label of the `n`-th cell of a kind, counting from 0. `None` if that has to be searched for.
    fn nth(&self, holder: Holder, n: &BigInt) -> Result<Option<BigInt>>;

    /// Completes what was measured of the stored cells.
    fn complete(&self, grid: &Grid, stored: Shares) -> Shares;
}
