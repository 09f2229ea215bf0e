//! The options of every picture and film.

use caracole::number;
use caracole::picture::{Colouring, Style};
use caracole::shading::PaletteName;

pub const PALETTE_HELP: &str = "The colours: classic, colourblind, dark or grey";

#[derive(Clone, Copy)]
struct PixelSize {
    width: u32,
    height: Option<u32>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct StyleArgs {
    /// The width, or a rectangle such as 1920x1080; from 16 to 50,000, or to 4,096 in a film [default: up to 2048, to
    /// suit the board; 600 in a film]
    #[arg(long, value_name = "PIXELS", value_parser = size)]
    size: Option<PixelSize>,
    /// Far out: shares mixes the armies under each pixel, grain gives each weave its own colour, and auto takes
    /// whichever shows more
    #[arg(long, default_value = "shares")]
    view: Colouring,
    #[arg(long, default_value = "classic", help = PALETTE_HELP)]
    palette: PaletteName,
    /// Draw pieces as circles
    #[arg(long)]
    circles: bool,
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
    spiral: bool,
    /// Cross each empty cell once for each army that is kept out of it; cells must be 12 pixels wide. In a
    /// walk, mark the cells in reach
    #[arg(long)]
    attacked: bool,
    /// Mix riders truly even where they fill under 8% of the board, and so would vanish
    #[arg(long)]
    true_shades: bool,
    /// Add a heading
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Write coordinates along the edges
    #[arg(long)]
    axes: bool,
    /// Add a scale bar
    #[arg(long)]
    scale_bar: bool,
    /// Add a key below the picture
    #[arg(long)]
    legend: bool,
}

fn pixels(text: &str) -> Result<u32, String> {
    let pixels = number::count(text).map_err(|error| error.to_string())?;
    // The library knows the limits.
    Ok(u32::try_from(pixels).unwrap_or(u32::MAX))
}

fn size(text: &str) -> Result<PixelSize, String> {
    match text.split_once(['x', 'X', '×']) {
        Some((width, height)) => Ok(PixelSize { width: pixels(width)?, height: Some(pixels(height)?) }),
        None => match pixels(text) {
            Ok(50_001..) | Err(_) if text.contains([',', ':', '*']) => Err("write a rectangle like 1920x1080".into()),
            width => Ok(PixelSize { width: width?, height: None }),
        },
    }
}

/// `None` if neither of a pair of flags is given.
fn either(yes: bool, no: bool) -> Option<bool> {
    (yes || no).then_some(yes)
}

impl StyleArgs {
    pub fn style(&self) -> Style {
        Style {
            width: self.size.map(|size| size.width),
            height: self.size.and_then(|size| size.height),
            colouring: self.view,
            palette: self.palette,
            circles: self.circles,
            grid: either(self.grid, self.no_grid),
            labels: either(self.labels, self.no_labels),
            spiral: self.spiral,
            attacked: self.attacked,
            blank: false,
            true_shades: self.true_shades,
            title: self.title.clone(),
            axes: self.axes,
            scale_bar: self.scale_bar,
            legend: self.legend,
        }
    }
}
