//! The files that a command writes, and their names in commands that it prints.

use crate::console::{leave_stdout_to_a_file, tell, worded};
use crate::signals;
use caracole::output::OutputFile;
use caracole::request::{Event, Export, Outputs};
use caracole::text::grouped;
use caracole::{Error, Game, Result};
use os_display::Quotable;
use std::path::Path;

/// Opens an output before the work starts, so that a bad path costs nothing.
pub fn create(outputs: &mut Outputs, path: &Path, kinds: &[&'static str]) -> Result<OutputFile> {
    mind_stdout(path);
    Ok(outputs.create(path, kinds)?.1)
}

/// Runs an export, and tells what it does. If saving a board stops part of the way, the error says how to resume.
pub fn export<T>(export: &Export, run: impl FnOnce(&mut dyn FnMut(Event)) -> Result<T>) -> Result<T> {
    export.paths.iter().for_each(|path| mind_stdout(path));
    let mut resumption = None;
    let outcome = run(&mut |event| {
        signals::set_saving(event == Event::Saving);
        match event {
            Event::Wrote(path) => tell(format!("Wrote {}", path.display())),
            Event::Note(note) => tell(note),
            Event::Saved { path, before, after } => {
                let verb = if before == after { "already holds" } else { "now holds" };
                tell(format!("{} {verb} {} cells", path.display(), grouped(after)));
            }
            Event::PartlySaved { path, cells, wanted } => {
                let path = pasteable(path);
                let command = match export.paths.len() {
                    1 => format!("caracole place {path} --cells {wanted} -o {path}"),
                    _ => "run the same command again".into(),
                };
                resumption = Some(format!("{} cells are saved. To resume: {command}", grouped(cells)));
            }
            _ => {}
        }
    });
    outcome.map_err(|error| match resumption {
        Some(resumption) => Error::failed(format!("{}; {resumption}", worded(&error))),
        None => error,
    })
}

fn mind_stdout(path: &Path) {
    if is_stdout(path) {
        leave_stdout_to_a_file();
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
