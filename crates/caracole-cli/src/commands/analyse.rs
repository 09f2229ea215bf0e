//! `caracole analyse`

use crate::args::{GameArgs, SizeArgs};
use crate::console::{say, say_lists};
use crate::files::{self, Outputs};
use crate::json;
use crate::style::PaletteArg;
use caracole::{Analysis, Budget, PictureFormat, Result};
use std::path::PathBuf;

/// Describe what a game is doing: its sectors, borders, leads and rhythms
#[derive(clap::Args)]
#[command(visible_alias = "analyze")]
#[command(mut_arg("radius", |arg| arg.help("Rings 0 to R [default: 10,000, or all of a saved or bounded board]")))]
#[command(mut_arg("cells", |arg| arg.help("The whole rings among the first N cells")))]
#[command(after_help = "It measures, and may offer conjectures. Only caracole prove proves anything.

Examples:
  caracole analyse three-knights --radius 100000 -o three.png
  caracole analyse alfil antelope --cells 1e11 -o table.csv --json")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    size: SizeArgs,
    /// Write charts (.png or .svg), or a table with a row for each ring measured (.csv); may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// The colours of the charts
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    palette: PaletteArg,
    /// Print the analysis as JSON
    #[arg(long)]
    json: bool,
}

/// Those within radius 10,000 of the square spiral, which most games play in under a second.
const DEFAULT_CELLS: u64 = 20_001 * 20_001;

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let subject = args.game.subject(budget)?;
    let (game, mut source) = (subject.game()?, subject.source(budget)?);
    let mut outputs = Outputs::new(args.game.path());
    let files = args.output.iter().map(|path| outputs.create(path, &["png", "svg", "csv"]));
    let files = files.collect::<Result<Vec<_>>>()?;
    let cells = args.size.cells_or(&mut source, DEFAULT_CELLS)?;
    drop(source);
    let analysis = Analysis::of(game, u64::try_from(cells).unwrap_or(u64::MAX), budget)?;
    for (kind, mut file) in files {
        match kind {
            "csv" => analysis.write_csv(&mut file)?,
            _ => analysis.write_chart(PictureFormat::of(file.path())?, args.palette.into(), &mut file)?,
        }
        files::commit(file)?;
    }
    if args.json {
        say!("{}", json::analysis(&analysis));
        return Ok(());
    }
    say!("Measured: {}\n  {}", game.arguments(), analysis.sentences().join("\n  "));
    say_lists([
        ("The rim, counterclockwise", analysis.region_lines()),
        ("Borders", analysis.border_lines()),
        ("Conjectures, which fit far better than chance and are not proved", analysis.conjecture_lines()),
    ])
}
