//! Where things go in a picture, and what pictures of boards and of walks share.
//!
//! ```text
//! +------------ Sheet ------------+
//! |             title             |
//! |           Briefing            |    A Framing says which cells a panel shows. The Sheet gives
//! |  +----------+   +----------+  |    it some Room, and the two make a Viewport, which maps
//! |  | Viewport |   | Viewport |  |    blocks of cells to pixels. A Scene paints that.
//! |  +----------+   +----------+  |
//! |    caption        caption     |
//! |            Legend             |
//! +-------------------------------+
//! ```

mod briefing;
mod cell_drawing;
mod cell_size;
mod document;
pub mod filter;
mod framing;
mod legend;
pub mod magnitude;
mod page;
mod questions;
mod rulers;
mod sheet;
mod slots;
mod theme;
mod viewport;

pub use briefing::{Briefing, PieceDiagram};
pub use cell_size::{Fitting, has_frame, natural_room};
pub use document::{Document, PictureFormat};
pub use framing::{BlockSize, Camera, Framing, Room};
pub use legend::{Legend, Symbol};
pub use page::{Admission, Page, PanelContents};
pub use sheet::{Scene, Sheet};
pub use slots::SheetContents;
pub use theme::Theme;
pub use viewport::Viewport;
