//! Reads keyword arguments, and names the one that is wrong.

use crate::errors::{Outcome, refuse};
use caracole::board::{Point, Window};
use caracole::{BigInt, Error, Result, number};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyString};
use std::str::FromStr;

type Value<'py> = Bound<'py, PyAny>;

/// A float that was computed prints with this few digits about once in 10,000 times.
const TYPED_DIGITS: usize = 12;

/// Each is read once, and `None` counts as not given.
pub struct Keywords<'py>(Option<Bound<'py, PyDict>>);

impl<'py> Keywords<'py> {
    pub fn new(keywords: Option<Bound<'py, PyDict>>) -> Keywords<'py> {
        Keywords(keywords)
    }

    pub fn get<T>(&self, name: &str, read: impl FnOnce(&Value<'py>) -> Result<T>) -> Outcome<Option<T>> {
        let Some(keywords) = &self.0 else { return Ok(None) };
        let Some(value) = keywords.get_item(name)? else { return Ok(None) };
        keywords.del_item(name)?;
        Ok((!value.is_none()).then(|| named(name, read(&value))).transpose()?)
    }

    /// Fails if any is left unread.
    pub fn finish(self) -> Outcome<()> {
        match self.0.and_then(|keywords| keywords.keys().into_iter().next()) {
            Some(name) => Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")).into()),
            None => Ok(()),
        }
    }
}

pub fn named<T>(name: &str, outcome: Result<T>) -> Result<T> {
    outcome.map_err(|error| error.in_setting(name))
}

pub fn parsed<T: FromStr<Err = Error>>(value: &Value) -> Result<T> {
    text(value)?.parse()
}

pub fn text(value: &Value) -> Result<String> {
    let text = value.str().map_err(|error| Error::input(error.to_string()))?;
    Ok(text.to_string_lossy().into_owned())
}

pub fn switch(value: &Value) -> Result<bool> {
    let is_on = value.extract().ok().or_else(|| Some(value.extract::<u8>().ok().filter(|&it| it <= 1)? == 1));
    is_on.ok_or_else(|| Error::input("it is True or False"))
}

/// Any kind of integer, or else whatever reads as a typed number, as `1e12` and `"10^12"` do.
pub fn integer(value: &Value) -> Result<BigInt> {
    if let Ok(integer) = value.extract() {
        return Ok(integer);
    }
    let text = text(value)?;
    let as_written = number::integer(&text)?;
    let as_stored = value.call_method0("__int__").and_then(|whole| whole.extract::<BigInt>()).ok();
    // Beyond 2^53, a float is not the number that it prints as. Only a typed one, such as 1e100, prints with few digits.
    let is_typed =
        value.is_instance_of::<PyFloat>() && as_written.to_string().trim_matches(['-', '0']).len() <= TYPED_DIGITS;
    match as_stored {
        Some(as_stored) if as_stored != as_written && !is_typed => {
            refuse!("the float {text} could be {as_written} or {as_stored}; give an int")
        }
        _ => Ok(as_written),
    }
}

/// For the values that Python turns into text.
#[pyfunction]
pub fn digits(value: &Value) -> Outcome<String> {
    Ok(integer(value)?.to_string())
}

pub fn natural(value: &Value) -> Result<BigInt> {
    match integer(value)? {
        negative if negative < BigInt::ZERO => number::natural(&negative.to_string()),
        natural => Ok(natural),
    }
}

pub fn count(value: &Value) -> Result<u64> {
    let natural = natural(value)?;
    u64::try_from(&natural).or_else(|_| number::count(&natural.to_string()))
}

/// The items of a tuple, a list or an array, if it is one.
pub fn items<'py>(value: &Value<'py>) -> Option<Vec<Value<'py>>> {
    const MOST: usize = 5;
    let iterator = value.try_iter().ok().filter(|_| !value.is_instance_of::<PyString>())?;
    iterator.take(MOST).collect::<PyResult<_>>().ok()
}

pub fn pair(value: &Value) -> Result<(BigInt, BigInt)> {
    match items(value).as_deref() {
        Some([first, second]) => Ok((integer(first)?, integer(second)?)),
        _ => refuse!("it is a pair of numbers, such as (3, -5)"),
    }
}

pub fn point(value: &Value) -> Result<Point> {
    pair(value).map(|(x, y)| Point { x, y })
}

pub fn window(value: &Value) -> Result<Window> {
    let corner = |x, y| Ok::<_, Error>(Point { x: integer(x)?, y: integer(y)? });
    match items(value).as_deref() {
        Some([x0, y0, x1, y1]) => Ok(Window::between(corner(x0, y0)?, corner(x1, y1)?)),
        _ => refuse!("a window is four numbers, such as (-20, -10, 20, 10)"),
    }
}

/// One move, or the first and the last, as they would be typed. Any other list of them is text already.
pub fn moves(value: &Value) -> Result<String> {
    match items(value).as_deref() {
        None if value.is_instance_of::<PyString>() => text(value),
        None => Ok(natural(value)?.to_string()),
        Some([first, last]) => Ok(format!("{}..{}", natural(first)?, natural(last)?)),
        Some(_) => refuse!("it is one move, the first and the last, such as (1, 6), or a list, such as [5, 7, 9]"),
    }
}
