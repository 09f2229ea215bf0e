//! `caracole analyse`

use crate::args::{GameArgs, SizeArgs};
use crate::console::{say, say_lists};
use crate::files::{self, Outputs};
use crate::style::PaletteArg;
use caracole::{Analyser, Analysis, Budget, PaletteName, PictureFormat, Result, Subject};
use std::io::Write;
use std::path::PathBuf;

/// Describe what a game is doing: its sectors, borders, leads and rhythms
#[derive(clap::Args)]
#[command(visible_alias = "analyze")]
#[command(mut_arg("radius", |arg| arg.help(RADIUS_HELP)))]
#[command(mut_arg("cells", |arg| arg.help("The whole rings among the first N cells")))]
#[command(after_help = "It measures, and may offer conjectures. Only caracole prove proves anything.

Examples:
  caracole analyse three-knights --radius 100000 -o three.png
  caracole analyse alfil antelope --cells 1e11 -o table.csv --json")]
pub struct Args {
    #[command(flatten)]
    size: SizeArgs,
    /// Write charts (.png or .svg), a row for each ring measured (.csv) or the analysis (.json); may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// The colours of the charts
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    palette: PaletteArg,
    /// Print the analysis as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

const RADIUS_HELP: &str = "Rings 0 to R [default: 10,000; less for slow rules; all of a saved or bounded board]";

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let subject = args.game.subject(budget)?;
    let (game, mut source) = (subject.game()?, subject.source(budget)?);
    let mut outputs = Outputs::new(args.game.path());
    let files = args.output.iter().map(|path| outputs.create(path, &["png", "svg", "csv", "json"]));
    let files = files.collect::<Result<Vec<_>>>()?;
    let cells = args.size.size().cells_to_analyse(&mut source)?;
    drop(source);
    let palette = PaletteName::from(args.palette);
    let charts: Vec<_> = files.iter().filter_map(|(_, file)| PictureFormat::of(file.path()).ok()).collect();
    charts.iter().try_for_each(|&format| Analysis::check_chart(game, format))?;
    let has_charts = !charts.is_empty();
    let analyser = Analyser::new(game, cells, budget)?;
    let mut analysis = if has_charts { analyser } else { analyser.without_charts() }.run()?;
    if let Subject::Proof(proof) = &subject {
        analysis = analysis.with_proven_shares(&proof.theorem(budget)?.shares);
    }
    for (kind, mut file) in files {
        match kind {
            "csv" => analysis.write_csv(&mut file)?,
            "json" => writeln!(file, "{}", analysis.to_json())?,
            _ => analysis.write_chart(PictureFormat::of(file.path())?, palette, &mut file)?,
        }
        files::commit(file)?;
    }
    if args.json {
        say!("{}", analysis.to_json());
        return Ok(());
    }
    if has_charts {
        analysis.game = palette.rename(game);
    }
    say!("Measured: {}\n  {}", game.arguments(), analysis.sentences().join("\n  "));
    say_lists([
        ("The rim, counterclockwise", analysis.region_lines()),
        ("Borders", analysis.border_lines()),
        ("Conjectures, which fit far better than chance and are not proved", analysis.conjecture_lines()),
    ])
}
