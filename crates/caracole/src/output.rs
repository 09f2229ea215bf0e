//! Output files, which appear whole or not at all.

use crate::error::{Error, Result, refuse};
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// The bytes in a file's name that file systems allow.
pub(crate) const LONGEST_NAME: usize = 255;
/// What `AtomicWriteFile` adds to a name for its draft.
const DRAFT_SUFFIX: usize = 8;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

type Cause = Box<dyn std::error::Error + Send + Sync>;

pub(crate) fn unwritable(path: &Path, cause: impl Into<Cause>) -> Error {
    Error::input(format!("cannot write {}", path.display())).because(cause)
}

pub(crate) fn failed_to_write(path: &Path, cause: impl Into<Cause>) -> Error {
    Error::failed(format!("cannot write {}", path.display())).because(cause)
}

/// Whether a path names a pipe, a device, or whatever a shell has opened for this process.
fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|it| path.starts_with(it));
    path.metadata().is_ok_and(|found| !found.is_dir() && (is_descriptor || !found.is_file()))
}

/// A short, hidden name beside a file. It is the same each time, so whatever a crash leaves under it is found again.
pub(crate) fn hidden_beside(path: &Path) -> PathBuf {
    let name = path.file_name().expect("a destination is a file");
    path.with_file_name(format!(".caracole-{:016x}", xxhash_rust::xxh3::xxh3_64(name.as_encoded_bytes())))
}

/// A new, empty file at `draft`, with the mode and the owner of the file that it is to replace, if there is one. It is
/// removed unless it is persisted.
pub(crate) fn new_draft(draft: PathBuf, replaced: &Path) -> io::Result<TempPath> {
    fs::remove_file(&draft).ok();
    let file = File::create_new(&draft)?;
    let draft = TempPath::try_from_path(draft)?;
    if let Ok(old) = replaced.metadata() {
        // Only root may give a file away, but anyone may give it to a group of their own.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(&file, None, Some(old.gid())).and(fchown(&file, Some(old.uid()), None)).ok();
        }
        file.set_permissions(old.permissions())?;
    }
    Ok(draft)
}

/// A file that takes its place only when it is committed. Until then an old file stays as it was, and dropping this
/// leaves no trace. A symbolic link is written through, and a pipe or a device is written to directly.
///
/// Create it before the work starts, so that a bad path costs nothing.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<Target>,
}

#[derive(Debug)]
enum Target {
    Whole(AtomicWriteFile),
    /// For a name too long to make a draft's name from.
    Renamed {
        file: AtomicWriteFile,
        draft: TempPath,
        destination: PathBuf,
    },
    Stream(File),
}

impl OutputFile {
    /// Which of the `allowed` extensions a path has, in any letter case. A pipe or a device with no extension, such as
    /// `/dev/stdout`, gets the first.
    pub fn kind(path: &Path, allowed: &[&'static str]) -> Result<&'static str> {
        let found = match path.extension() {
            Some(extension) => allowed.iter().find(|known| extension.eq_ignore_ascii_case(known)),
            None => allowed.first().filter(|_| is_stream(path)),
        };
        match found {
            Some(kind) => Ok(kind),
            None => refuse!("cannot write {}: its name must end in .{}", path.display(), allowed.join(", .")),
        }
    }

    /// The absolute path of the ordinary file that writing to `path` would make or replace, if that can be done.
    pub fn destination(path: &Path) -> Result<PathBuf> {
        match path.metadata() {
            Ok(found) if !found.is_file() => return Err(unwritable(path, "it is not an ordinary file")),
            Ok(found) if found.permissions().readonly() => return Err(unwritable(path, "it is read-only")),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(unwritable(path, error)),
            _ => {}
        }
        // `canonicalize` cannot follow a link whose target has yet to be made.
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let absolute = std::path::absolute(path).map_err(|error| unwritable(path, error))?;
        let target = std::iter::successors(Some(absolute), follow).take(MOST_LINKS + 1).last();
        let in_real_folder = |target: PathBuf| Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?));
        target.and_then(in_real_folder).ok_or_else(|| unwritable(path, "its folder does not exist"))
    }

    /// Gets ready to write to `path`.
    pub fn create(path: impl AsRef<Path>) -> Result<OutputFile> {
        let path = path.as_ref();
        let target = match is_stream(path) {
            true => File::options().append(true).open(path).map(Target::Stream),
            false => Target::file(OutputFile::destination(path)?),
        };
        let target = target.map_err(|error| unwritable(path, error))?;
        Ok(OutputFile { path: path.into(), writer: BufWriter::with_capacity(1 << 16, target) })
    }

    /// Writes a whole file at once.
    pub fn write_whole(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
        let mut file = OutputFile::create(path)?;
        file.write_all(contents.as_ref())?;
        file.commit()
    }

    /// The path that it was created with.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the file in its place.
    pub fn commit(self) -> Result<()> {
        let target = self.writer.into_inner().map_err(io::IntoInnerError::into_error);
        target.and_then(Target::commit).map_err(|error| failed_to_write(&self.path, error))
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::other(format!("{}: {error}", self.path.display()))
    }
}

impl Target {
    fn file(destination: PathBuf) -> io::Result<Target> {
        if destination.file_name().is_some_and(|name| name.len() + DRAFT_SUFFIX <= LONGEST_NAME) {
            return AtomicWriteFile::open(destination).map(Target::Whole);
        }
        let draft = new_draft(hidden_beside(&destination), &destination)?;
        Ok(Target::Renamed { file: AtomicWriteFile::open(&draft)?, draft, destination })
    }

    fn commit(self) -> io::Result<()> {
        match self {
            Target::Whole(file) => file.commit(),
            Target::Renamed { file, draft, destination } => {
                file.commit()?;
                Ok(draft.persist(destination)?)
            }
            Target::Stream(_) => Ok(()),
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Target::Whole(file) | Target::Renamed { file, .. } => file.write(bytes),
            Target::Stream(file) => file.write(bytes),
        }
    }

    /// Files have no buffer of their own.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}
