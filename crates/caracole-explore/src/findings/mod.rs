//! An analysis in words for someone who has only seen the video. The command's own words are for those with the manual.

mod directions;
mod lists;
mod statement;

pub use lists::{border_lines, border_name, conjecture_lines, proved_contents, region_lines};
pub use statement::statement;
