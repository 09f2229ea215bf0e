//! Output files, which appear whole or not at all, and the memory that they need.

use crate::console::tell;
use crate::failure::{Failure, Result, refuse};
use atomic_write_file::AtomicWriteFile;
use caracole::__private::text::grouped;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// The extension of `path`, in lower case, if it is one of those allowed.
pub fn kind_of(path: &Path, allowed: &[&'static str]) -> Result<&'static str> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match allowed.iter().find(|&&known| known == extension) {
        Some(kind) => Ok(kind),
        None => refuse!("cannot write {}: its name must end in .{}", path.display(), allowed.join(", .")),
    }
}

pub fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Input(format!("cannot write {}: {cause}", path.display()))
}

/// Where writing to `path` should land, which is through a symbolic link, after checking what is there.
pub fn destination(path: &Path) -> Result<PathBuf> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    match target.metadata() {
        Ok(found) if !found.is_file() => Err(unwritable(path, "it is not an ordinary file")),
        Ok(found) if found.permissions().readonly() => Err(unwritable(path, "it is read-only")),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(unwritable(path, error)),
        _ if !folder_of(&target).is_dir() => Err(unwritable(path, "its folder does not exist")),
        _ => Ok(target),
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Open it before the work starts, so that a bad path costs nothing. Dropping it leaves no trace.
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<AtomicWriteFile>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<OutputFile> {
        let file = AtomicWriteFile::open(destination(path)?).map_err(|error| unwritable(path, error))?;
        Ok(OutputFile { path: path.into(), writer: BufWriter::with_capacity(1 << 16, file) })
    }

    pub fn commit_quietly(self) -> Result<()> {
        let file = self.writer.into_inner().map_err(io::IntoInnerError::into_error);
        let committed = file.and_then(AtomicWriteFile::commit);
        committed.map_err(|error| Failure::Failed(format!("cannot write {}: {error}", self.path.display())))
    }

    pub fn commit(self) -> Result<()> {
        let path = self.path.clone();
        self.commit_quietly().map(|()| tell(format!("Wrote {}", path.display())))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| io::Error::other(format!("{}: {error}", self.path.display())))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// The bytes that one job may take: most of what the machine or container has.
pub fn memory_budget() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let total = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory).min(system.total_memory());
    if total == 0 { 4 << 30 } else { total / 4 * 3 }
}

pub fn check_memory(what: &str, bytes: u64) -> Result<()> {
    if bytes > 1 << 26 && bytes > memory_budget() {
        let (needed, budget) = (grouped(bytes >> 20), grouped(memory_budget() >> 20));
        refuse!("{what} needs {needed} MB of memory, and this machine can spare {budget} MB");
    }
    Ok(())
}
