//! Errors in the page's own terms. Its reader has controls, and no flags or commands.

use caracole::Error;
use caracole::error::Mention;

/// Each setting that the page has a control for, and that control's label in `index.html`.
pub const LABELS: [(&str, &str); 16] = [
    ("attacks", "Who attacks whom"),
    ("blocking", "Pieces block riders"),
    ("board", "Board"),
    ("cells", "Board, in cells"),
    ("forbid", "Forbidden moves"),
    ("moves", "Stop after move"),
    ("opening", "Open on these cells"),
    ("prefer", "Choose the next cell by"),
    ("shared-cursor", "Each piece goes beyond the last"),
    ("spirals", "A spiral for each army"),
    ("start", "Start on"),
    ("step-back", "Step back when trapped"),
    ("turns", "Order of turns"),
    ("visits", "Visits to a cell"),
    ("within", "The last ring or row"),
    ("without", "Leave out these cells"),
];

pub fn message(error: &Error) -> String {
    error.worded(|mention| match mention {
        Mention::Setting(name) => {
            let (_, label) = LABELS.iter().find(|(setting, _)| *setting == name)?;
            Some(format!("“{label}”"))
        }
        Mention::Action("prove") => Some("“Prove”".into()),
        Mention::Action(_) => None,
    })
}
