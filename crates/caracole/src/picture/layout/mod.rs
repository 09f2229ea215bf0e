//! Where things go in a picture, and what pictures of boards and of walks share.
//!
//! ```text
//! +------------ Sheet ------------+
//! |             title             |    A Framing says which cells a panel shows. The Sheet gives
//! |  +----------+   +----------+  |    it some Room, and the two make a Viewport, which maps
//! |  | Viewport |   | Viewport |  |    blocks of cells to pixels. A Scene paints that.
//! |  +----------+   +----------+  |
//! |    caption        caption     |
//! |            Legend             |
//! +-------------------------------+
//! ```

mod cell_drawing;
pub mod filter;
mod framing;
mod legend;
pub mod magnitude;
mod page;
mod rulers;
mod sheet;
mod theme;
mod viewport;

pub use framing::{BlockSize, Camera, Framing, Room, natural_room};
pub use legend::{Legend, Symbol};
pub use page::{Page, PanelContents, PictureFormat};
pub use sheet::{Scene, Sheet, SheetContents};
pub use theme::Theme;
pub use viewport::Viewport;
