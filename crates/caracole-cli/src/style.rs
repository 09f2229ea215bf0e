//! The options of every picture and film.

use caracole::number;
use caracole::picture::{Colouring, PictureSize, Style};
use caracole::shading::{Colour, PaletteName};

pub const PALETTE_HELP: &str = "The colours: classic, colourblind, dark or grey";

/// Under this name, clap takes it as one value.
type ColourList = Vec<Colour>;

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct StyleArgs {
    /// Pixels (1920, 1920x1080) or paper (A4, letter-landscape, 60x40cm) [default: up to 2048 pixels; 600 in a film]
    #[arg(long)]
    size: Option<PictureSize>,
    /// Pixels to an inch [default on paper: 300, or more if that makes cells crisp]
    #[arg(long, value_name = "N", value_parser = pixels)]
    dpi: Option<u32>,
    /// Exactly this many pixels to a cell; with --size, cells fill the picture
    #[arg(long, value_name = "PIXELS", value_parser = pixels)]
    cell_size: Option<u32>,
    /// A CSS colour for each army, or along a walk's path, such as navy,gold
    #[arg(long, alias = "colors", value_name = "LIST", value_parser = Colour::list)]
    colours: Option<ColourList>,
    /// A CSS colour for empty cells, and around the board
    #[arg(long, value_name = "COLOUR", value_parser = Colour::opaque)]
    background: Option<Colour>,
    /// Far out: shares mixes the armies under each pixel, grain gives each weave its own colour, and auto takes
    /// whichever shows more
    #[arg(long, default_value = "shares")]
    view: Colouring,
    #[arg(long, default_value = "classic", help = PALETTE_HELP)]
    palette: PaletteName,
    /// Draw cells as flat colour however large they are, with no pieces, lines or labels
    #[arg(long)]
    flat: bool,
    /// Draw pieces as circles
    #[arg(long)]
    circles: bool,
    /// Draw lines between cells, if they are 6 pixels wide [default: from 24, and in print 5 mm]
    #[arg(long, overrides_with = "no_grid")]
    grid: bool,
    /// Draw no lines between cells
    #[arg(long)]
    no_grid: bool,
    /// Write each cell's label, if it is 12 pixels wide [default: from 24, and in print 5 mm]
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

/// `None` if neither of a pair of flags is given.
pub fn either(yes: bool, no: bool) -> Option<bool> {
    (yes || no).then_some(yes)
}

impl StyleArgs {
    pub fn style(&self) -> Style {
        let style = Style {
            dpi: self.dpi,
            cell_size: self.cell_size,
            colours: self.colours.clone().unwrap_or_default(),
            background: self.background,
            colouring: self.view,
            palette: self.palette,
            flat: self.flat,
            circles: self.circles,
            grid: either(self.grid, self.no_grid),
            labels: either(self.labels, self.no_labels),
            spiral: self.spiral,
            attacked: self.attacked,
            true_shades: self.true_shades,
            title: self.title.clone(),
            axes: self.axes,
            scale_bar: self.scale_bar,
            legend: self.legend,
            ..Style::default()
        };
        style.with_size(self.size)
    }
}
