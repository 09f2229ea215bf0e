//! The options of every picture and film.

use crate::console::tell;
use caracole::{Colouring, OutputFile, PaletteName, Picture, PictureFormat, Style, number};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum PaletteArg {
    #[default]
    Classic,
    #[value(alias = "colorblind", alias = "colour-blind")]
    Colourblind,
    Dark,
    #[value(alias = "gray")]
    Grey,
}

impl From<PaletteArg> for PaletteName {
    fn from(palette: PaletteArg) -> PaletteName {
        match palette {
            PaletteArg::Classic => PaletteName::Classic,
            PaletteArg::Colourblind => PaletteName::Colourblind,
            PaletteArg::Dark => PaletteName::Dark,
            PaletteArg::Grey => PaletteName::Grey,
        }
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum ViewArg {
    #[default]
    Shares,
    Grain,
    Auto,
}

impl From<ViewArg> for Colouring {
    fn from(view: ViewArg) -> Colouring {
        match view {
            ViewArg::Shares => Colouring::Shares,
            ViewArg::Grain => Colouring::Grain,
            ViewArg::Auto => Colouring::Auto,
        }
    }
}

#[derive(Clone, Copy)]
struct Size {
    width: u32,
    height: Option<u32>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct StyleArgs {
    /// The width, or a rectangle such as 1920x1080; from 16 to 50,000 [default: up to 2048, to suit the board]
    #[arg(long, value_name = "PIXELS", value_parser = size)]
    size: Option<Size>,
    /// Far out, mix the armies under each pixel, give each weave its own colour, or take whichever shows more
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    view: ViewArg,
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
    /// Cross each empty cell once for each army that is kept out of it; cells must be 12 pixels wide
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
    match number::count(text).map_err(|error| error.to_string())? {
        pixels @ 16..=50_000 => Ok(pixels as u32),
        _ => Err("a picture is 16 to 50,000 pixels wide and high".into()),
    }
}

fn size(text: &str) -> Result<Size, String> {
    match text.split_once(['x', 'X', '×']) {
        Some((width, height)) => Ok(Size { width: pixels(width)?, height: Some(pixels(height)?) }),
        None => match pixels(text) {
            Err(error) if text.contains([',', ':', '*']) => Err(format!("{error}; write a rectangle like 1920x1080")),
            width => Ok(Size { width: width?, height: None }),
        },
    }
}

/// `None` if neither of a pair of flags is given.
fn either(yes: bool, no: bool) -> Option<bool> {
    (yes || no).then_some(yes)
}

impl StyleArgs {
    pub fn style(&self) -> Style {
        let mut style = Style::default();
        style.width = self.size.map(|size| size.width);
        style.height = self.size.and_then(|size| size.height);
        style.colouring = self.view.into();
        style.palette = self.palette.into();
        style.circles = self.circles;
        style.grid = either(self.grid, self.no_grid);
        style.labels = either(self.labels, self.no_labels);
        style.spiral = self.spiral;
        style.attacked = self.attacked;
        style.true_shades = self.true_shades;
        style.title = self.title.clone();
        style.axes = self.axes;
        style.scale_bar = self.scale_bar;
        style.legend = self.legend;
        style
    }
}

/// Draws a picture in the format that its file asks for, and says why any of it is blank.
pub fn draw(picture: &mut Picture, file: &mut OutputFile) -> caracole::Result<()> {
    picture.write(PictureFormat::of(file.path())?, file)?;
    picture.notes()?.into_iter().for_each(tell);
    Ok(())
}
