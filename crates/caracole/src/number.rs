//! Whole numbers as people type them.

use crate::error::{Result, refuse};
use crate::text::{grouped, quoted};
use num_bigint::BigInt;
use num_traits::Zero;
use std::ops::RangeInclusive;

/// The most digits a number may have. It keeps `9^9^9` and its like from taking for ever.
pub const MAX_DIGITS: u32 = 10_000;

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5e6`, `10^6`, `2^20` or `1M`, exactly, with an optional sign.
/// Terms may be added and subtracted, as in `10^100+7`.
///
/// ```
/// assert_eq!(caracole::number::integer("2.5e6-1")?, 2_499_999.into());
/// # Ok::<(), caracole::Error>(())
/// ```
pub fn integer(text: &str) -> Result<BigInt> {
    let compact: String = text.split_whitespace().collect::<Vec<_>>().join("_");
    let compact = compact.replace("e+", "e").replace("E+", "e").replace('−', "-");
    if compact.len() > 2 * MAX_DIGITS as usize {
        refuse!("{} has more than {} digits", quoted(text), grouped(MAX_DIGITS));
    }
    let mut cuts: Vec<usize> = compact.match_indices(['+', '-']).map(|(at, _)| at).filter(|&at| at > 0).collect();
    cuts.push(compact.len());
    let (mut sum, mut from) = (BigInt::zero(), 0);
    for to in cuts {
        let term = &compact[from..to];
        let value = unsigned(term.strip_prefix(['+', '-']).unwrap_or(term).trim_matches('_'));
        match value {
            Ok(value) if term.starts_with('-') => sum -= value,
            Ok(value) => sum += value,
            Err(Flaw::Shape) => refuse!("{} is not a number; write it like 1000000, 1e6, 10^6 or 1M", quoted(text)),
            Err(Flaw::Point) => {
                let thousands = term.trim_matches('_').replace('.', "");
                let decimal = term.trim_matches('_').trim_end_matches('0').trim_end_matches('.');
                refuse!("{} could be {decimal} or {thousands}; write it without the point", quoted(text))
            }
            Err(Flaw::Fraction) => refuse!("{} is not a whole number", quoted(text)),
            Err(Flaw::Size) => refuse!("{} has more than {} digits", quoted(text), grouped(MAX_DIGITS)),
        }
        from = to;
    }
    Ok(sum)
}

/// Like [`integer`], for a number that is not negative.
pub fn natural(text: &str) -> Result<BigInt> {
    let value = integer(text)?;
    if value < BigInt::zero() {
        refuse!("{} is negative", quoted(text));
    }
    Ok(value)
}

/// `A..B`, in either order, or one number for both.
pub fn range(text: &str) -> Result<RangeInclusive<BigInt>> {
    if let Some((first, last)) = text.split_once("..") {
        return Ok(natural(first)?..=natural(last.trim_start_matches('='))?);
    }
    match (natural(text), text.split_once(['-', '–', ',']).zip(text.rsplit_once(['-', '–', ',']))) {
        (Ok(only), _) => Ok(only.clone()..=only),
        (Err(_), Some(((first, _), (_, last)))) if natural(first).and(natural(last)).is_ok() => {
            refuse!("{} is not a number or a range; write a range like {first}..{last}", quoted(text))
        }
        (Err(error), _) => Err(error),
    }
}

/// Like [`natural`], for a number that fits 64 bits.
pub fn count(text: &str) -> Result<u64> {
    match u64::try_from(natural(text)?) {
        Ok(value) => Ok(value),
        Err(_) => refuse!("{} is too large; the limit is {}", quoted(text), grouped(u64::MAX)),
    }
}

/// Reads `X,Y` or `(X,Y)`. Here the comma only separates.
pub fn pair(text: &str) -> Result<(BigInt, BigInt)> {
    let inner = text.trim().trim_start_matches('(').trim_end_matches(')');
    match inner.split(',').collect::<Vec<_>>()[..] {
        [x, y] => Ok((integer(x)?, integer(y)?)),
        _ => refuse!("{} is not a pair of coordinates; write it like 3,-5", quoted(text)),
    }
}

enum Flaw {
    Shape,
    /// Its point may mark thousands, as it does in much of the world.
    Point,
    Fraction,
    Size,
}

fn unsigned(text: &str) -> Result<BigInt, Flaw> {
    let exponent = |text: &str| u32::try_from(digits(text)?).ok().filter(|&e| e <= 4 * MAX_DIGITS).ok_or(Flaw::Size);
    let text = text.to_ascii_lowercase();
    if let Some((base, power)) = text.split_once('^') {
        let (base, power) = (digits(base)?, exponent(power)?);
        let length = base.to_string().len() as f64;
        let log = base.to_string().parse::<f64>().map_or(length, |base| base.log10().min(length));
        return if log * f64::from(power) > f64::from(MAX_DIGITS) { Err(Flaw::Size) } else { Ok(base.pow(power)) };
    }
    let suffix = ['k', 'm', 'g', 't'].iter().position(|&unit| text.ends_with(unit));
    let (mantissa, power) = match (suffix, text.split_once('e')) {
        (Some(unit), _) => (text[..text.len() - 1].trim_end_matches('_'), 3 * (unit as u32 + 1)),
        (None, Some((mantissa, power))) => (mantissa, exponent(power)?),
        (None, None) => (&text[..], 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let is_group = |digits: &str| (1..=3).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    if mantissa == text && is_group(whole) && !whole.starts_with('0') && is_group(fraction) && fraction.len() == 3 {
        return Err(Flaw::Point);
    }
    let fraction = fraction.trim_end_matches('0');
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Flaw::Shape);
    }
    let all = digits(&format!("{}{fraction}", digits(whole)?))?;
    let power = power.checked_sub(fraction.len() as u32).ok_or(Flaw::Fraction)?;
    if all.to_string().len() as u32 + power > MAX_DIGITS + 1 {
        return Err(Flaw::Size);
    }
    Ok(all * BigInt::from(10).pow(power))
}

fn digits(text: &str) -> Result<BigInt, Flaw> {
    // "1,5" is more likely a decimal comma than fifteen.
    let groups_of_three = text.split(',').skip(1).all(|group| group.len() == 3);
    let plain = text.replace([',', '_'], "");
    if !groups_of_three || text.starts_with(',') || !plain.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Flaw::Shape);
    }
    plain.parse().map_err(|_| Flaw::Shape)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_exact() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "10^6", "1M", "1000k", "0.001G", " 1 000 000"]
        {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(count("2^20"), Ok(1 << 20));
        assert_eq!(count("9.007199254740993e15"), Ok(9_007_199_254_740_993));
        assert_eq!(integer("-10^100+7"), Ok(7 - BigInt::from(10).pow(100)));
        assert_eq!(pair("(-1,1e3)"), Ok(((-1).into(), 1000.into())));
    }

    #[test]
    fn a_point_that_may_mark_thousands_gets_both_readings() {
        for (text, readings) in [("2.000", "2 or 2000"), ("-120.500", "-120.5 or -120500"), ("10.000", "10 or 10000")] {
            assert!(integer(text).unwrap_err().to_string().contains(readings), "{text}");
        }
        assert_eq!(["2.0", "2.0000", "2000.000", "0.000", "2.000e3"].map(count), [2, 2, 2000, 0, 2000].map(Ok));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "-", "1.5", "1,5", "abc", "1e-3", "-4", "1e999999999999", "9^99999", "2^64", "1e", "é", "1..2"]
        {
            assert!(count(text).is_err(), "{text}");
        }
        assert!(pair("1,000,2").is_err());
    }
}
