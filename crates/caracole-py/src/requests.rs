//! Fills in the library's requests from keywords.

use crate::errors::{Outcome, refuse};
use crate::keywords::{self, Keywords, count, items, natural, parsed, switch, text};
use caracole::picture::{Aim, FilmRequest, PictureRequest, PictureSize, Style};
use caracole::request::Terms;
use caracole::sequence::Transform;
use caracole::shading::Colour;
use caracole::source::Size;
use caracole::survey::ContactSheet;
use caracole::{Error, Result};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

/// The keywords of a call, which are used up as they are read.
pub type Options<'py> = Option<Bound<'py, PyDict>>;

/// From `radius`, `cells` or `moves`.
pub fn size(size: Options) -> Outcome<Size> {
    let keywords = Keywords::new(size.map(|size| size.copy()).transpose()?);
    Ok(Size::one_of(
        keywords.get("radius", natural)?,
        keywords.get("cells", natural)?,
        keywords.get("moves", natural)?,
    )?)
}

/// The library knows the limits.
fn pixels(value: &Bound<PyAny>) -> Result<u32> {
    count(value).map(|pixels| u32::try_from(pixels).unwrap_or(u32::MAX))
}

/// A width, a width and a height, or any size as it is typed.
fn picture_size(value: &Bound<PyAny>) -> Result<PictureSize> {
    match items(value).as_deref() {
        None if value.is_instance_of::<PyString>() => parsed(value),
        None => Ok(PictureSize::Pixels(pixels(value)?, None)),
        Some([width, height]) => Ok(PictureSize::Pixels(pixels(width)?, Some(pixels(height)?))),
        Some(_) => refuse!("it is a width, a pair such as (1920, 1080), or paper such as \"A4\""),
    }
}

fn read_picture(board_size: Options, keywords: &Keywords) -> Outcome<PictureRequest> {
    let is_on = |name| keywords.get(name, switch).map(Option::unwrap_or_default);
    let aim = Aim {
        centre: keywords.get("center", keywords::point)?,
        radius: keywords.get("radius", natural)?,
        cells: keywords.get("cells", natural)?,
        window: keywords.get("window", keywords::window)?,
        moves: None,
    };
    let style = Style {
        dpi: keywords.get("dpi", pixels)?,
        cell_size: keywords.get("cell_size", pixels)?,
        colours: keywords.get("colours", |list| Colour::list(&text(list)?))?.unwrap_or_default(),
        background: keywords.get("background", |colour| Colour::opaque(&text(colour)?))?,
        rule: keywords.get("rule", switch)?,
        colouring: keywords.get("view", parsed)?.unwrap_or_default(),
        palette: keywords.get("palette", parsed)?.unwrap_or_default(),
        grid: keywords.get("grid", switch)?,
        labels: keywords.get("labels", switch)?,
        title: keywords.get("title", text)?,
        flat: is_on("flat")?,
        circles: is_on("circles")?,
        spiral: is_on("spiral")?,
        attacked: is_on("attacked")?,
        blank: is_on("blank")?,
        true_shades: is_on("true_shades")?,
        axes: is_on("axes")?,
        scale_bar: is_on("scale_bar")?,
        legend: is_on("legend")?,
        ..Style::default()
    };
    let style = style.with_size(keywords.get("size", picture_size)?);
    let request = PictureRequest { size: size(board_size)?, aim, style, ..PictureRequest::default() };
    let at_moves = keywords.get("move", |moves| request.clone().with_moves(&keywords::moves(moves)?))?;
    Ok(at_moves.unwrap_or(request))
}

pub fn picture(board_size: Options, options: Options) -> Outcome<PictureRequest> {
    let keywords = Keywords::new(options);
    let request = read_picture(board_size, &keywords)?;
    keywords.finish()?;
    request.check()?;
    Ok(request)
}

pub fn contact_sheet(options: Options) -> Outcome<ContactSheet> {
    let keywords = Keywords::new(options);
    let style = read_picture(None, &keywords)?.style;
    Ok(ContactSheet { only: keywords.get("only", text)?, best: keywords.get("best", count)?, style })
}

pub fn film(board_size: Options, options: Options) -> Outcome<FilmRequest> {
    let keywords = Keywords::new(options);
    let real = |value: &Bound<PyAny>| text(value)?.parse().map_err(|_| Error::input("it is a number"));
    let request = FilmRequest {
        picture: read_picture(board_size, &keywords)?,
        zoom: keywords.get("zoom", keywords::pair)?,
        start_centre: keywords.get("start_center", keywords::point)?,
        slow_moves: keywords.get("slow_moves", count)?,
        seconds: keywords.get("seconds", real)?,
        rate: keywords.get("fps", real)?,
        loops: keywords.get("loop", switch)?.unwrap_or_default(),
        omits_captions: keywords.get("captions", switch)? == Some(false),
    };
    keywords.finish()?;
    request.check()?;
    Ok(request)
}

pub fn terms(options: Options) -> Outcome<Terms> {
    let keywords = Keywords::new(options);
    let small =
        |term: &Bound<PyAny>| i64::try_from(keywords::integer(term)?).map_err(|_| Error::input("it must fit 64 bits"));
    Ok(Terms {
        of: keywords.get("of", text)?,
        count: keywords.get("count", count)?,
        skip: keywords.get("skip", natural)?.unwrap_or_default(),
        along: keywords.get("along", keywords::point)?,
        then: keywords.get("then", |steps| Transform::list(&text(steps)?))?.unwrap_or_default(),
        moves: keywords.get("moves", natural)?,
        is_of_own_board: true,
        max_cells: keywords.get("max_cells", count)?,
        never: keywords.get("never", small)?,
    })
}
