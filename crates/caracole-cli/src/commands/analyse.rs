//! `caracole analyse`

use crate::args::{GameArgs, SizeArgs};
use crate::console::say;
use crate::files;
use crate::style::PALETTE_HELP;
use caracole::analysis::Analysis;
use caracole::picture::PictureFormat;
use caracole::request::{self, Outputs};
use caracole::shading::PaletteName;
use caracole::{Budget, Result};
use std::path::PathBuf;

/// Describe what a game is doing: its sectors, borders, head starts and rhythms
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
    /// Write charts (.png, .svg or .pdf), a row for each ring measured (.csv) or the analysis (.json); may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    #[arg(long, default_value = "classic", help = PALETTE_HELP)]
    palette: PaletteName,
    /// Print the analysis as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

const RADIUS_HELP: &str = "Rings 0 to R [default: 10,000; less for slow rules; all of a saved or bounded board]";

pub fn run(mut args: Args, budget: &Budget) -> Result<()> {
    let size = args.size.size(&mut args.game.rules)?;
    let subject = args.game.subject(budget)?;
    let mut outputs = Outputs::new(args.game.path());
    let files = args.output.iter().map(|path| files::create(&mut outputs, path, &Analysis::KINDS));
    let files = files.collect::<Result<Vec<_>>>()?;
    let charts: Vec<_> = args.output.iter().filter_map(|path| PictureFormat::of(path).ok()).collect();
    charts.iter().try_for_each(|&format| Analysis::check_chart(subject.game()?, format))?;
    let mut analysis = request::analyse(&subject, &size, !charts.is_empty(), budget)?;
    for mut file in files {
        analysis.fill(&mut file, args.palette)?;
        files::commit(file)?;
    }
    if !charts.is_empty() && !args.json {
        analysis.game = args.palette.rename(&analysis.game);
    }
    say!("{}", if args.json { analysis.to_json() } else { analysis.text() });
    Ok(())
}
