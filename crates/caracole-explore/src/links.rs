//! Reads and writes links for the page, which does neither itself.

use crate::protocol::{LinkContents, LinkOrder, Spec, ViewSpec};
use crate::{command_line, describe};
use caracole::Result;
use caracole::format::Link;

/// `None` if the text has no link, and is not a command line.
pub fn read(text: &str) -> Result<Option<LinkContents>> {
    let Some(link) = Link::find(text).or_else(|| command_line::read(text)).transpose()? else { return Ok(None) };
    let description = link.play.as_ref().map(describe::play).transpose()?;
    Ok(Some(LinkContents { description, view: ViewSpec::of(link.view) }))
}

pub fn write(order: LinkOrder) -> Result<String> {
    let play = order.spec.as_ref().map(Spec::play).transpose()?;
    Ok(Link { play, view: order.view.link_view() }.to_string())
}
