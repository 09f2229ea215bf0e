//! Prints terms as they come.

use crate::console::{clear_progress, tell};
use crate::files;
use caracole::request::Outputs;
use caracole::sequence::{Emit, Ending, TermFormat, TermWriter};
use caracole::{BigInt, Result, number, refuse};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Terms that take minutes each should not wait in the buffer for longer than this...
const LONGEST_WAIT: Duration = Duration::from_millis(100);
/// ...but after this many they evidently come fast.
const SLOW_TERMS: u64 = 100_000;
/// As much as a pipe holds.
const BUFFER_BYTES: usize = 1 << 16;

/// Reads `--from`, as the terms before it.
pub fn terms_before(from: &str) -> Result<BigInt> {
    let from = number::natural(from)?;
    if from == BigInt::ZERO {
        refuse!("it counts terms from 1");
    }
    Ok(from - 1)
}

#[derive(clap::Args)]
pub struct FormatArgs {
    /// list separates the terms by commas, bfile has an index and a term on each line, and json is an array
    /// [default: list, or by the file's name]
    #[arg(long)]
    format: Option<TermFormat>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Write a b-file (.txt) or .json in place of printing
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl FormatArgs {
    fn format(&self) -> TermFormat {
        let is_json = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
        self.format.unwrap_or(match &self.output {
            _ if self.json || self.output.as_ref().is_some_and(is_json) => TermFormat::Json,
            Some(_) => TermFormat::BFile,
            None => TermFormat::List,
        })
    }

    /// Writes what `list` emits, from the b-file index `index`, and spares the command's `input`. If it fails, the
    /// terms so far are still printed, but no file is written.
    pub fn write(&self, index: BigInt, input: Option<&Path>, list: impl FnOnce(Emit) -> Result<Ending>) -> Result<()> {
        let create = |path| files::create(&mut Outputs::new(input), path, &["txt", "json"]);
        let mut file = self.output.as_deref().map(create).transpose()?;
        let mut terminal = BufWriter::with_capacity(BUFFER_BYTES, io::stdout());
        let output: &mut dyn Write = if let Some(file) = &mut file { file } else { &mut terminal };
        let mut writer = TermWriter::new(output, self.format(), index);
        let mut flushed = Instant::now();
        let listed = list(&mut |terms| {
            writer.write(terms)?;
            if writer.count() < SLOW_TERMS && flushed.elapsed() > LONGEST_WAIT {
                flushed = Instant::now();
                writer.flush()?;
            }
            Ok(())
        });
        clear_progress();
        if writer.count() > 0 || !listed.as_ref().is_err_and(|error| error.is_bad_input()) {
            writer.finish()?.into_iter().for_each(tell);
        }
        let ending = listed?;
        file.map_or(Ok(()), files::commit)?;
        match ending {
            Ending::Trapped => tell("The piece is trapped, so the sequence ends."),
            Ending::Over => tell("The sequence ends there."),
            _ => {}
        }
        Ok(())
    }
}
