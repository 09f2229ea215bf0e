//! The options of every picture and film.

use caracole::{PaletteName, Style, number};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum PaletteArg {
    /// The armies' own colours on paper
    #[default]
    Classic,
    /// Okabe and Ito's eight colours, which colour-blind readers can tell apart
    #[value(alias = "colorblind", alias = "colour-blind")]
    Colourblind,
    /// The armies' own colours on a dark board, with black as white
    Dark,
    /// Shades of grey, for print
    #[value(alias = "gray")]
    Grey,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct StyleArgs {
    /// The picture's width, from 16 to 50,000 [default: up to 2048, to suit the board]
    #[arg(long, value_name = "PIXELS", value_parser = pixels)]
    size: Option<u32>,
    /// The colours to use
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    palette: PaletteArg,
    /// Draw pieces as discs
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
    /// Add a key below the picture
    #[arg(long)]
    legend: bool,
}

fn pixels(text: &str) -> Result<u32, String> {
    match number::count(text).map_err(|error| error.to_string())? {
        pixels @ 16..=50_000 => Ok(pixels as u32),
        _ => Err("a picture is 16 to 50,000 pixels wide".into()),
    }
}

/// `None` if neither of a pair of flags is given.
fn either(yes: bool, no: bool) -> Option<bool> {
    (yes || no).then_some(yes)
}

impl StyleArgs {
    /// `first` is the label shown for the first cell.
    pub fn style(&self, first: u8) -> Style {
        let mut style = Style::default();
        style.width = self.size;
        style.palette = match self.palette {
            PaletteArg::Classic => PaletteName::Classic,
            PaletteArg::Colourblind => PaletteName::Colourblind,
            PaletteArg::Dark => PaletteName::Dark,
            PaletteArg::Grey => PaletteName::Grey,
        };
        style.circles = self.circles;
        style.grid = either(self.grid, self.no_grid);
        style.labels = either(self.labels, self.no_labels);
        style.spiral = self.spiral;
        style.legend = self.legend;
        style.first_label = Some(first);
        style
    }
}
