//! Prints terms as a list, a b-file or JSON, as they come.

use crate::failure::{Failure, Result};
use crate::output::{self, OutputFile};
use num_bigint::BigInt;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Separated by commas
    List,
    /// An index and a term on each line, as the OEIS takes them
    #[value(alias = "b-file")]
    Bfile,
    /// An array
    Json,
}

#[derive(clap::Args)]
pub struct FormatArgs {
    /// How to write the terms [default: list, or by the file's name]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Write a b-file (.txt) or .json in place of printing
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

pub type Emit<'a> = &'a mut dyn FnMut(BigInt) -> caracole::Result<()>;

impl FormatArgs {
    /// Writes what `produce` emits. If it fails, the terms so far are still printed, but no file is written.
    pub fn write(&self, mut index: BigInt, produce: impl FnOnce(Emit) -> Result<()>) -> Result<()> {
        let kind = self.output.as_deref().map(|path| output::kind_of(path, &["txt", "json"])).transpose()?;
        let format = self.format.unwrap_or(match kind {
            _ if self.json => Format::Json,
            Some("json") => Format::Json,
            Some(_) => Format::Bfile,
            None => Format::List,
        });
        let mut file = self.output.as_deref().map(OutputFile::create).transpose()?;
        let mut terminal = BufWriter::new(io::stdout());
        let out: &mut dyn Write = if let Some(file) = &mut file { file } else { &mut terminal };
        let (mut count, mut broken, mut flushed) = (0u64, None, std::time::Instant::now());
        let produced = produce(&mut |term| {
            let mut written = match (format, count) {
                (Format::Bfile, _) => writeln!(out, "{index} {term}"),
                (Format::Json, 0) => write!(out, "[{term}"),
                (Format::List, 0) => write!(out, "{term}"),
                _ => write!(out, ", {term}"),
            };
            index += 1;
            count += 1;
            // Terms that take minutes each should not wait in the buffer.
            if count < 100_000 && flushed.elapsed().as_millis() > 100 {
                (written, flushed) = (written.and_then(|()| out.flush()), std::time::Instant::now());
            }
            written
                .map_err(|error| broken.insert(Failure::from(error)).clone().into())
                .and_then(|()| crate::console::check_interrupt())
        });
        if let Some(failure) = broken {
            return Err(failure);
        }
        match (format, count) {
            (_, 0) if matches!(produced, Err(Failure::Input(_))) => {}
            (Format::Json, 0) => writeln!(out, "[]")?,
            (Format::Json, _) => writeln!(out, "]")?,
            (Format::List, 1..) => writeln!(out)?,
            _ => {}
        }
        out.flush()?;
        produced?;
        file.map_or(Ok(()), OutputFile::commit)
    }
}
