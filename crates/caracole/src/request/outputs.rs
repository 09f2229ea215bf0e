//! The files that one request writes, none of which may be its input.

use crate::error::{Result, refuse};
use crate::output::OutputFile;
use std::path::{Path, PathBuf};

/// The files that one request writes. Each is opened before the work starts, so that a bad path costs nothing.
#[derive(Debug)]
pub struct Outputs<'a> {
    input: Option<&'a Path>,
    /// Where each output lands, and its kind.
    claimed: Vec<(PathBuf, &'static str)>,
}

impl<'a> Outputs<'a> {
    /// `input` is the file that the request reads, if any.
    pub fn new(input: Option<&'a Path>) -> Outputs<'a> {
        Outputs { input, claimed: Vec::new() }
    }

    /// Opens an output whose name must end in one of some `kinds`, and returns that ending too.
    pub fn create(&mut self, path: &Path, kinds: &[&'static str]) -> Result<(&'static str, OutputFile)> {
        let kind = OutputFile::kind(path, kinds)?;
        self.spare_the_input(path)?;
        self.claim(path, kind)?;
        Ok((kind, OutputFile::create(path)?))
    }

    /// Refuses a path that leads to the input, however it is spelled or linked.
    pub(super) fn spare_the_input(&self, path: &Path) -> Result<()> {
        // Comparing opens both, which would disturb a pipe.
        let is_same =
            |input: &Path| input.is_file() && path.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
        if self.input.is_some_and(is_same) {
            refuse!("cannot write {}: it is the input; choose another name", path.display());
        }
        Ok(())
    }

    /// Refuses a path that leads to an output of another kind.
    pub(super) fn claim(&mut self, path: &Path, kind: &'static str) -> Result<()> {
        // What is wrong with it is reported when it is opened.
        let Ok(destination) = OutputFile::destination(path) else { return Ok(()) };
        if self.claimed.iter().any(|(other, other_kind)| *other == destination && *other_kind != kind) {
            refuse!("cannot write {}: it leads to the same file as another output", path.display());
        }
        self.claimed.push((destination, kind));
        Ok(())
    }
}
