//! Prints terms as a list, a b-file or JSON, as they come.

use crate::console::{clear_progress, tell};
use crate::files::{self, Outputs};
use caracole::text::grouped;
use caracole::{BigInt, Budget, Ending, Result};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    List,
    #[value(alias = "b-file")]
    Bfile,
    Json,
}

#[derive(clap::Args)]
pub struct FormatArgs {
    /// Separate the terms by commas, write an index and a term on each line, or write an array [default: list, or by the file's name]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Write a b-file (.txt) or .json in place of printing
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

pub type Emit<'a> = &'a mut dyn FnMut(BigInt) -> Result<()>;

/// Terms that take minutes each should not wait in the buffer for longer than this...
const LONGEST_WAIT: Duration = Duration::from_millis(100);
/// ...but after this many they evidently come fast.
const SLOW_TERMS: u64 = 100_000;
/// The most characters that the OEIS takes on a line of a b-file.
const LONGEST_LINE: usize = 1000;

struct Printer<'a> {
    output: &'a mut dyn Write,
    format: Format,
    /// That of the next term, in a b-file.
    index: BigInt,
    count: u64,
    flushed: Instant,
    longest_line: usize,
}

impl Printer<'_> {
    fn print(&mut self, term: &BigInt) -> io::Result<()> {
        match (self.format, self.count) {
            (Format::Bfile, _) => {
                let line = format!("{} {term}", self.index);
                self.longest_line = self.longest_line.max(line.len());
                writeln!(self.output, "{line}")?
            }
            (Format::Json, 0) => write!(self.output, "[{term}")?,
            (Format::List, 0) => write!(self.output, "{term}")?,
            _ => write!(self.output, ", {term}")?,
        }
        self.index += 1;
        self.count += 1;
        if self.count < SLOW_TERMS && self.flushed.elapsed() > LONGEST_WAIT {
            self.flushed = Instant::now();
            self.output.flush()?;
        }
        Ok(())
    }

    fn finish(self) -> io::Result<()> {
        clear_progress();
        match (self.format, self.count) {
            (Format::Json, 0) => writeln!(self.output, "[]")?,
            (Format::Json, _) => writeln!(self.output, "]")?,
            (Format::List, 1..) => writeln!(self.output)?,
            _ => {}
        }
        self.output.flush()?;
        if self.longest_line > LONGEST_LINE {
            let (longest, most) = (grouped(self.longest_line), grouped(LONGEST_LINE));
            tell(format!("Warning: a line has {longest} characters, and the OEIS takes at most {most} in a b-file."));
        }
        Ok(())
    }
}

impl FormatArgs {
    fn format(&self) -> Format {
        let is_json = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
        self.format.unwrap_or(match &self.output {
            _ if self.json || self.output.as_ref().is_some_and(is_json) => Format::Json,
            Some(_) => Format::Bfile,
            None => Format::List,
        })
    }

    /// Writes what `produce` emits, from the b-file index `index`, and spares the command's `input`. If it fails, the
    /// terms so far are still printed, but no file is written.
    pub fn write<T>(
        &self,
        index: BigInt,
        input: Option<&Path>,
        budget: &Budget,
        produce: impl FnOnce(Emit) -> Result<T>,
    ) -> Result<T> {
        let create = |path| Outputs::new(input).create(path, &["txt", "json"]);
        let mut file = self.output.as_deref().map(create).transpose()?.map(|(_, file)| file);
        let mut terminal = BufWriter::new(io::stdout());
        let output: &mut dyn Write = if let Some(file) = &mut file { file } else { &mut terminal };
        let mut printer =
            Printer { output, format: self.format(), index, count: 0, flushed: Instant::now(), longest_line: 0 };
        let produced = produce(&mut |term| {
            printer.print(&term)?;
            budget.check()
        });
        if printer.count > 0 || !produced.as_ref().is_err_and(|error| error.is_bad_input()) {
            printer.finish()?;
        }
        let produced = produced?;
        file.map_or(Ok(()), files::commit).map(|()| produced)
    }
}

/// Says why there are fewer terms than were asked for, if there are.
pub fn tell_ending(ending: Ending) {
    match ending {
        Ending::Trapped => tell("The piece is trapped there, so the sequence ends."),
        Ending::Over => tell("The sequence ends there."),
        _ => {}
    }
}
