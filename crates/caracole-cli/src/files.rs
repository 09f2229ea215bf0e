//! The files that a command writes, none of which may be its input, and their names in commands that it prints.

use crate::console::{leave_stdout_to_a_file, refuse, tell};
use caracole::{Game, OutputFile, Result};
use os_display::Quotable;
use std::path::{Path, PathBuf};

/// One command's outputs.
pub struct Outputs<'a> {
    input: Option<&'a Path>,
    /// Where each output lands, and its kind.
    claimed: Vec<(PathBuf, &'static str)>,
}

impl<'a> Outputs<'a> {
    pub fn new(input: Option<&'a Path>) -> Outputs<'a> {
        Outputs { input, claimed: Vec::new() }
    }

    /// Opens an output before the work starts, so that a bad path costs nothing. It returns its kind too.
    pub fn create(&mut self, path: &Path, kinds: &[&'static str]) -> Result<(&'static str, OutputFile)> {
        let kind = OutputFile::kind(path, kinds)?;
        self.spare_the_input(path)?;
        self.claim(path, kind)?;
        if is_stdout(path) {
            leave_stdout_to_a_file();
        }
        Ok((kind, OutputFile::create(path)?))
    }

    /// Refuses a path that leads to the input, however it is spelled or linked.
    pub fn spare_the_input(&self, path: &Path) -> Result<()> {
        // Comparing opens both, which would disturb a pipe.
        let is_same =
            |input: &Path| input.is_file() && path.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
        if self.input.is_some_and(is_same) {
            refuse!("cannot write {}: it is this command's input; choose another name", path.display());
        }
        Ok(())
    }

    /// Refuses a path that leads to an output of another kind.
    pub fn claim(&mut self, path: &Path, kind: &'static str) -> Result<()> {
        // What is wrong with it is reported when it is opened.
        let Ok(destination) = OutputFile::destination(path) else { return Ok(()) };
        if self.claimed.iter().any(|(other, other_kind)| *other == destination && *other_kind != kind) {
            refuse!("cannot write {}: it leads to the same file as another output", path.display());
        }
        self.claimed.push((destination, kind));
        Ok(())
    }
}

/// Whether a path leads where standard output does, unless that is a terminal or nowhere.
#[cfg(unix)]
fn is_stdout(path: &Path) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    let identity = |path: &Path| {
        let found = path.metadata().ok().filter(|found| !found.file_type().is_char_device())?;
        Some((found.dev(), found.ino()))
    };
    identity(path).is_some_and(|own| identity(Path::new("/dev/stdout")) == Some(own))
}

#[cfg(not(unix))]
fn is_stdout(_: &Path) -> bool {
    false
}

/// Puts a file in its place, and says so.
pub fn commit(file: OutputFile) -> Result<()> {
    let path = file.path().to_owned();
    file.commit().map(|()| tell(format!("Wrote {}", path.display())))
}

/// A path as one word of a command that can be pasted into a shell.
pub fn pasteable(path: &Path) -> String {
    let text = path.to_string_lossy();
    let reads_as_something_else = text.starts_with('-') || text.parse::<Game>().is_ok();
    let path = if reads_as_something_else { &Path::new(".").join(path) } else { path };
    path.maybe_quote().to_string()
}
