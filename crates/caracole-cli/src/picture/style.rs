//! The options of every picture.

use super::palette::PaletteName;
use caracole::__private::number;
use clap::Args;

const LARGEST: u64 = 50_000;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Pictures")]
pub struct Style {
    /// The picture's width, from 16 to 50,000 [default: up to 2048, to suit the board]
    #[arg(long, value_name = "PIXELS", value_parser = pixels)]
    pub size: Option<u32>,
    /// The colours to use
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub palette: PaletteName,
    /// Draw pieces as discs
    #[arg(long)]
    pub circles: bool,
    /// Draw lines between cells, if they are 6 pixels wide [default: from 24]
    #[arg(long, overrides_with = "no_grid")]
    grid: bool,
    /// Draw no lines between cells
    #[arg(long)]
    no_grid: bool,
    /// Write each cell's label, if it is 12 pixels wide [default: from 24]
    #[arg(long, overrides_with = "no_labels")]
    labels: bool,
    /// Write no labels
    #[arg(long)]
    no_labels: bool,
    /// Draw the line that numbers the cells, if they are 6 pixels wide
    #[arg(long)]
    pub spiral: bool,
    /// Add a key below the picture
    #[arg(long)]
    pub legend: bool,
}

fn pixels(text: &str) -> Result<u32, String> {
    match number::count(text).map_err(|error| error.to_string())? {
        pixels @ 16..=LARGEST => Ok(pixels as u32),
        _ => Err("a picture is 16 to 50,000 pixels wide".into()),
    }
}

/// From this many pixels to a cell, cells are shapes and not shades.
pub const CLOSE: f64 = 6.0;
/// From this many, there is room for a piece and a label.
pub const ROOMY: f64 = 24.0;

impl Style {
    pub fn shows_grid(&self, scale: f64) -> bool {
        !self.no_grid && (self.grid || scale >= ROOMY)
    }

    pub fn shows_labels(&self, scale: f64) -> bool {
        !self.no_labels && scale >= if self.labels { 12.0 } else { ROOMY }
    }

    pub fn wants_detail(&self) -> bool {
        self.grid || self.labels || self.spiral || self.circles
    }
}
