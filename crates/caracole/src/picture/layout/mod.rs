//! Where things go in a picture, and what pictures of boards and of walks share.

pub mod encoding;
pub mod filter;
pub mod frame;
pub mod framing;
pub mod legend;
pub mod look;
pub mod magnitude;
pub mod pen;
pub mod rulers;
pub mod sheet;
