//! `caracole render`

use crate::aim::{self, AimArgs};
use crate::args::PlayArgs;
use crate::files;
use crate::style::{StyleArgs, either};
use caracole::output::OutputFile;
use caracole::picture::{Aim, PictureFormat, PictureRequest, Style};
use caracole::request::{Export, Outputs};
use caracole::survey::ContactSheet;
use caracole::{BigInt, Budget, Picture, Result, number, refuse};
use std::path::{Path, PathBuf};

const CONTACT_SHEET: &str = "A contact sheet, if GAME is a survey's folder";

/// Draw any window of a game or a walk, a worksheet, or a survey's contact sheet
#[derive(clap::Args)]
#[command(after_help = "Examples:
  caracole render --center 4000,0 --radius 300 -o band.png
  caracole render cycle-knights --view grain --size 1920x1080 -o grain.png
  caracole render --move 5,9,14,23 --blank -o worksheet.pdf
  caracole render knight zebra --colours navy,gold --size 60x40cm -o print.pdf
  caracole render proof.json --window 1e100,-20,1e100+99,20 -o cells.npy
  caracole render --walk knight --center 10,23 --radius 6 -o trap.png")]
pub struct Args {
    /// The .png, .svg or .pdf to draw, or the .npy or .csv to write its cells to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    aim: AimArgs,
    /// The cells on each side of the middle [default: 500, or to fit the saved board, moves or walk]
    #[arg(long, value_name = "R", value_parser = aim::radius, allow_hyphen_values = true)]
    radius: Option<BigInt>,
    /// Draw the board just after move N, or a panel for each of 1..6 or 5,7,9
    #[arg(long = "move", value_name = "N")]
    on_moves: Option<String>,
    /// Ask the reader for those moves, and show none of them
    #[arg(long)]
    blank: bool,
    /// State the rule, and show how the pieces move [default: for the first moves, on paper]
    #[arg(long, overrides_with = "no_rule", help_heading = "Pictures")]
    rule: bool,
    /// Leave out the rule
    #[arg(long, help_heading = "Pictures")]
    no_rule: bool,
    /// Only the games of one class or shape, such as proved or half-planes
    #[arg(long, value_name = "KIND", help_heading = CONTACT_SHEET)]
    only: Option<String>,
    /// Only the N games with the most to see
    #[arg(long, value_name = "N", value_parser = number::count, help_heading = CONTACT_SHEET)]
    best: Option<u64>,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    play: PlayArgs,
}

fn draw_survey(args: &Args, folder: &Path, budget: &Budget) -> Result<()> {
    let is_aimed = args.aim.center.is_some() || args.aim.window.is_some() || args.radius.is_some();
    if is_aimed || args.on_moves.is_some() || args.blank || args.rule || !args.play.options().is_empty() {
        refuse!("a contact sheet shows the games as they were surveyed, so it takes no window, moves or rules");
    }
    let mut file = files::create(&mut Outputs::new(None), &args.output, &PictureFormat::KINDS)?;
    ContactSheet { only: args.only.clone(), best: args.best, style: args.style.style() }
        .fill(folder, &mut file, budget)?;
    files::commit(file)
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    if let Some(folder) = args.play.path().filter(|path| path.is_dir()) {
        return draw_survey(&args, folder, budget);
    } else if args.only.is_some() || args.best.is_some() {
        refuse!("--only and --best choose among the games of a folder that caracole survey wrote");
    }
    let subject = args.play.subject(budget)?;
    OutputFile::kind(&args.output, &Picture::KINDS)?;
    let AimArgs { center, window } = args.aim;
    let mut picture = PictureRequest {
        aim: Aim { centre: center, radius: args.radius, cells: None, window, moves: None },
        style: Style { blank: args.blank, rule: either(args.rule, args.no_rule), ..args.style.style() },
        ..PictureRequest::default()
    };
    if let Some(moves) = &args.on_moves {
        picture = picture.with_moves(moves).map_err(|error| error.in_setting("move"))?;
    }
    let export = Export { paths: vec![args.output], picture, force: false, input: args.play.path().map(PathBuf::from) };
    files::export(&export, |listen| export.write(&subject, budget, listen))
}
