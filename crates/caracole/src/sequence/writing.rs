//! Writes terms as a list, a b-file or JSON, as they come.

use super::term::Term;
use crate::decimal::Decimal;
use crate::error::{Error, Result};
use crate::text::{self, grouped};
use num_bigint::BigInt;
use std::io::Write;
use std::str::FromStr;

/// The most characters that the OEIS takes on a line of a b-file.
const LONGEST_LINE: usize = 1000;

/// A way to write terms. It parses from `list`, `bfile` or `json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermFormat {
    /// Separated by commas.
    List,
    /// An index and a term on each line, as the OEIS takes them.
    BFile,
    /// An array.
    Json,
}

impl FromStr for TermFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<TermFormat> {
        text::choose(
            "format",
            name,
            &[("list", TermFormat::List), ("bfile", TermFormat::BFile), ("json", TermFormat::Json)],
        )
    }
}

/// Writes terms as they come.
pub struct TermWriter<'a> {
    output: &'a mut dyn Write,
    format: TermFormat,
    /// That of the next term, in a b-file.
    index: Term,
    count: u64,
    longest_line: usize,
    /// Scratch, for the text of one batch.
    text: Vec<u8>,
}

impl<'a> TermWriter<'a> {
    /// `first_index` is for a b-file.
    pub fn new(output: &'a mut dyn Write, format: TermFormat, first_index: BigInt) -> TermWriter<'a> {
        TermWriter { output, format, index: first_index.into(), count: 0, longest_line: 0, text: Vec::new() }
    }

    /// How many terms it has written.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Writes the next terms.
    pub fn write(&mut self, terms: &[Term]) -> Result<()> {
        self.text.clear();
        match self.format {
            TermFormat::BFile => self.add_lines(terms),
            TermFormat::List | TermFormat::Json => self.add_items(terms),
        }
        self.output.write_all(&self.text)?;
        self.count += terms.len() as u64;
        Ok(())
    }

    fn add_lines(&mut self, terms: &[Term]) {
        for term in terms {
            let start = self.text.len();
            self.index.append_to(&mut self.text);
            self.text.push(b' ');
            term.append_to(&mut self.text);
            self.longest_line = self.longest_line.max(self.text.len() - start);
            self.text.push(b'\n');
            self.index = &self.index + &Term::ONE;
        }
    }

    fn add_items(&mut self, terms: &[Term]) {
        for (written, term) in (self.count..).zip(terms) {
            if written > 0 {
                self.text.extend_from_slice(b", ");
            } else if self.format == TermFormat::Json {
                self.text.push(b'[');
            }
            term.append_to(&mut self.text);
        }
    }

    /// Lets the reader have the terms so far.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.output.flush()?)
    }

    /// Ends the text, and returns a warning if the OEIS would not take it.
    pub fn finish(self) -> Result<Option<String>> {
        match (self.format, self.count) {
            (TermFormat::Json, 0) => writeln!(self.output, "[]")?,
            (TermFormat::Json, _) => writeln!(self.output, "]")?,
            (TermFormat::List, 1..) => writeln!(self.output)?,
            _ => {}
        }
        self.output.flush()?;
        let longest = grouped(self.longest_line);
        let warning = format!(
            "A line has {longest} characters, and the OEIS takes at most {} in a b-file.",
            grouped(LONGEST_LINE)
        );
        Ok(Some(warning).filter(|_| self.longest_line > LONGEST_LINE))
    }
}
