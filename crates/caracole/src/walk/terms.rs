//! Integer sequences read off a walk.

use super::{Walk, WalkRules};
use crate::error::{Error, Result, refuse};
use crate::source::terms::Emit;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The start, and the label after each move.
    Path,
    /// Each label that the piece steps back from.
    Retreats,
}

impl std::str::FromStr for View {
    type Err = Error;

    fn from_str(name: &str) -> Result<View> {
        match &*name.trim().to_lowercase() {
            "path" | "turns" | "army:1" => Ok(View::Path),
            "retreats" => Ok(View::Retreats),
            _ => Err(text::unknown("view of a walk", name, ["path", "retreats"])),
        }
    }
}

pub struct Wanted {
    pub view: View,
    /// Terms to leave out at the start.
    pub skip: u64,
    pub count: u64,
    /// The label shown for the first cell.
    pub first: u8,
    pub max_steps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Complete,
    Trapped,
    StepLimit,
}

/// Hands `emit` the terms, and `progress` the moves made.
pub fn terms(
    rules: &WalkRules,
    wanted: &Wanted,
    emit: Emit,
    progress: &mut dyn FnMut(u64) -> Result<()>,
) -> Result<Ending> {
    if wanted.view == View::Retreats && !rules.step_back {
        refuse!("only a walk with --step-back has retreats");
    }
    let (mut walk, mut previous) = (Walk::new(rules)?, rules.start);
    let mut found: Vec<u64> = (wanted.view == View::Path).then_some(rules.start).into_iter().collect();
    let (mut skip, mut left) = (wanted.skip, wanted.count);
    loop {
        let skipped = skip.min(found.len() as u64);
        skip -= skipped;
        for label in found.drain(..).skip(skipped as usize).take(left.min(1 << 20) as usize) {
            emit((label - 1 + u64::from(wanted.first)).into())?;
            left -= 1;
        }
        match () {
            () if left == 0 => return Ok(Ending::Complete),
            () if walk.is_trapped() => return Ok(Ending::Trapped),
            () if walk.moves() >= wanted.max_steps => return Ok(Ending::StepLimit),
            () => progress(walk.moves())?,
        }
        walk.advance((wanted.max_steps - walk.moves()).min(1 << 14), |step| {
            found.extend(if wanted.view == View::Path { Some(step.label) } else { step.back.then_some(previous) });
            previous = step.label;
        })?;
    }
}
