//! What clap has to say of a command line, on one line like every other error.

use crate::console::tell;
use clap::error::{ContextKind, ErrorKind};
use std::error::Error;

pub const BAD_INPUT_STATUS: u8 = 2;

/// Shows it, and returns the status to end with.
pub fn show(complaint: &clap::Error) -> u8 {
    // This is how clap hands over the help and the version too.
    let Some(problem) = complaint.kind().as_str() else {
        complaint.print().ok();
        return if complaint.use_stderr() { BAD_INPUT_STATUS } else { 0 };
    };
    let part = |kinds: &[ContextKind]| kinds.iter().find_map(|&kind| complaint.get(kind)).map(ToString::to_string);
    let culprit = part(&[ContextKind::InvalidArg, ContextKind::InvalidSubcommand]).unwrap_or_default();
    let mut line = match (complaint.source(), complaint.kind()) {
        (Some(cause), _) => format!("{}: {cause}", culprit.split(' ').next().unwrap_or_default()),
        (_, ErrorKind::ArgumentConflict) => match part(&[ContextKind::PriorArg]).filter(|other| *other != culprit) {
            Some(other) => format!("{culprit} cannot be used with {other}"),
            None => format!("{culprit} may be given only once"),
        },
        (_, ErrorKind::InvalidValue) => match part(&[ContextKind::ValidValue]).filter(|values| !values.is_empty()) {
            Some(values) => format!("{culprit} must be one of {values}"),
            None => format!("{culprit} needs a value"),
        },
        _ => format!("{problem}: {culprit}"),
    };
    if let Some(guess) = part(&[ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand]) {
        line += &format!("; did you mean {guess}?");
    }
    tell(format!("caracole: {}", line.replace(char::is_control, " ")));
    BAD_INPUT_STATUS
}
