//! Each command's help starts with a screenful of what most people need: its examples, and a few options in a few words.

use clap::Command;
use clap::builder::{Resettable, StyledStr};

const TEMPLATE: &str = "{about}\n\n{usage-heading} {usage}\n\n{before-help}{all-args}{after-help}";
const GAME: (&str, &str) = ("GAME", "A piece for each army (knight zebra), a preset or a file");
const ATTACKS: (&str, &str) = ("--attacks RULE", "Who keeps out whom: others, previous, next, all or none");
const JSON: (&str, &str) = ("--json", "Print the result as JSON");

/// Each as it is typed, and what it does.
fn most_used(command: &str) -> &'static [(&'static str, &'static str)] {
    match command {
        "explore" => &[GAME, ("--walk PIECE", "A trapped piece in place of a game")],
        "place" => &[
            GAME,
            ("--radius R", "Play rings 0 to R"),
            ("--cells N", "Or the first N cells"),
            ATTACKS,
            ("-o FILE", "Write a .png, .pdf, .svg, .csv, .npy or .caracole"),
            JSON,
        ],
        "walk" => &[
            ("PIECE", "Such as knight, 2,5 or knight+camel"),
            ("--start LABEL", "The cell to start on"),
            ("--max-steps N", "Stop after this many moves"),
            ("-o FILE", "Write a .png, .pdf, .svg, .csv, .npy or b-file (.txt)"),
            JSON,
        ],
        "terms" => &[
            GAME,
            ("--walk PIECE", "A trapped piece in place of a game"),
            ("--mex PIECE", "Or a colouring: the least value not a move away"),
            ("--of VIEW", "Such as army:1, empty, ring:1 or path; all are listed last"),
            ("--then STEPS", "Such as differences or sums"),
            ("-n COUNT", "How many terms; --from N starts further on"),
            ("-o FILE", "Write a b-file (.txt)"),
        ],
        "render" => &[
            GAME,
            ("FOLDER", "Or a survey, for a contact sheet; see --only and --best"),
            ("-o FILE", "The .png, .pdf or .svg to draw"),
            ("--radius R", "The cells on each side of the middle, or of --center X,Y"),
            ("--size SIZE", "Such as 1920x1080, A4 or 60x40cm"),
            ("--colours LIST", "Such as navy,gold; see --background too"),
            ("--view grain", "Give each weave a colour of its own"),
            ("--move LIST", "Explain moves such as 5,7,9, or with --blank ask for them"),
        ],
        "animate" => &[
            GAME,
            ("-o FILE", "The .gif, .mp4 or .apng to write"),
            ("--seconds S", "The length of the whole film"),
            ("--size SIZE", "Such as 1920x1080"),
            ("--move A..B", "Film only these moves"),
            ("--zoom R1..R2", "Fly from one radius to another"),
            ("--loop", "End where it starts"),
        ],
        "cell" => &[GAME, ("--label N", "The cell with this label"), ("--at X,Y", "Or at this place"), JSON],
        "analyse" => &[GAME, ("--radius R", "Measure rings 0 to R"), ("-o FILE", "Draw charts, or write a .csv"), JSON],
        "prove" => &[
            GAME,
            ("-o FILE", "Keep the proof, as .json, or .v for Coq"),
            ATTACKS,
            ("--max-cells N", "Look this far for it"),
            JSON,
        ],
        "oeis" => &[
            ("-n COUNT", "How many terms"),
            ("--from N", "Start further on"),
            ("-o FILE", "Write a b-file (.txt)"),
            ("--list", "Say what each sequence is"),
        ],
        "survey" => &[
            ("--pieces LIST", "Such as knight zebra alfil, or leapers:4"),
            ("-o DIR", "The folder for the results"),
            ("--armies K", "The armies in each game"),
            ("--sample N", "Play only this many games, picked at random"),
            ("--prove-cells N", "Look further for proofs, in the same folder"),
        ],
        _ => &[],
    }
}

/// Moves the examples of a command, and of each of its own, from the end of its help to the start.
pub fn arranged(command: Command) -> Command {
    let ending = command.get_after_help().map(|text| text.ansi().to_string()).unwrap_or_default();
    let (mut opening, rest): (Vec<String>, _) =
        ending.split("\n\n").map(String::from).partition(|paragraph| paragraph.starts_with("Examples:"));
    let lines = most_used(command.get_name()).iter().map(|(typed, effect)| format!("\n  {typed:<16} {effect}"));
    let lines: String = lines.collect();
    if !lines.is_empty() {
        opening.push(format!("Most used:{lines}"));
    }
    let text =
        |paragraphs: Vec<String>| Some(paragraphs.join("\n\n")).filter(|text| !text.is_empty()).map(StyledStr::from);
    let command = command.before_help(Resettable::from(text(opening))).after_help(Resettable::from(text(rest)));
    command.help_template(TEMPLATE).mut_subcommands(arranged)
}
