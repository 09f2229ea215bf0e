//! Numbers in long texts, for which `fmt` would take most of the time.

use crate::error::Result;
use lexical_write_integer::ToLexical;
use num_bigint::BigInt;
use std::io::Write;

/// A whole number that can be written in decimal.
pub trait Decimal {
    fn append_to(&self, text: &mut Vec<u8>);
}

#[inline(always)]
fn append_primitive<N: ToLexical>(number: N, text: &mut Vec<u8>) {
    // Digits that are written in place need no copy, which would take as long again.
    let start = text.len();
    text.resize(start + N::FORMATTED_SIZE_DECIMAL, 0);
    let len = number.to_lexical(&mut text[start..]).len();
    text.truncate(start + len);
}

impl Decimal for u64 {
    #[inline(always)]
    fn append_to(&self, text: &mut Vec<u8>) {
        append_primitive(*self, text);
    }
}

impl Decimal for i64 {
    #[inline(always)]
    fn append_to(&self, text: &mut Vec<u8>) {
        append_primitive(*self, text);
    }
}

impl Decimal for BigInt {
    fn append_to(&self, text: &mut Vec<u8>) {
        match i128::try_from(self) {
            Ok(number) => append_primitive(number, text),
            Err(_) => text.extend_from_slice(self.to_str_radix(10).as_bytes()),
        }
    }
}

/// `None` is written as nothing.
impl<N: Decimal> Decimal for Option<N> {
    #[inline(always)]
    fn append_to(&self, text: &mut Vec<u8>) {
        if let Some(number) = self {
            number.append_to(text);
        }
    }
}

/// Writes a CSV of numbers.
pub struct CsvWriter<'a> {
    output: &'a mut dyn Write,
    row: Vec<u8>,
}

impl<'a> CsvWriter<'a> {
    pub fn new(output: &'a mut dyn Write, header: &str) -> Result<CsvWriter<'a>> {
        writeln!(output, "{header}")?;
        Ok(CsvWriter { output, row: Vec::new() })
    }

    #[inline(always)]
    pub fn field(&mut self, number: &impl Decimal) {
        number.append_to(&mut self.row);
        self.row.push(b',');
    }

    #[inline(always)]
    pub fn last_field(&mut self, number: &impl Decimal) -> Result<()> {
        number.append_to(&mut self.row);
        self.row.push(b'\n');
        self.output.write_all(&self.row)?;
        self.row.clear();
        Ok(())
    }
}
