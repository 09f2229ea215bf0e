//! The files that are served: the page, from inside the binary, and a survey's own files.

use super::reply::{self, PLAIN_TEXT, Reply};
use caracole::survey;
use caracole_explore::{Home, page_file};
use hyper::header::{HeaderValue, LOCATION};
use hyper::{StatusCode, Uri};
use std::path::PathBuf;

pub struct Site {
    pub opening: Home,
    /// A survey's folder.
    pub atlas: Option<PathBuf>,
    pub explorer_url: Option<String>,
}

/// Checks the address of a hosted explorer.
pub fn explorer_url(text: &str) -> Result<String, &'static str> {
    let web = text.starts_with("https://") || text.starts_with("http://");
    if web && text.parse::<Uri>().is_ok() && !text.contains('#') {
        return Ok(text.into());
    }
    Err("give a whole address with no #, such as https://example.org/caracole/")
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => PLAIN_TEXT,
    }
}

pub fn answer(site: &Site, path: &str) -> Reply {
    let path = path.trim_start_matches('/');
    let path = if path.is_empty() || path.ends_with('/') { format!("{path}index.html") } else { path.into() };
    let contents = match (path.strip_prefix("atlas/"), &site.atlas) {
        (Some(name), Some(folder)) => survey::served(folder, name, site.explorer_url.as_deref().unwrap_or("../")),
        (_, Some(_)) if path == "atlas" => {
            let mut redirect = reply::status(StatusCode::TEMPORARY_REDIRECT, "");
            redirect.headers_mut().insert(LOCATION, HeaderValue::from_static("/atlas/"));
            return redirect;
        }
        _ if path == "start.json" => Some(site.opening.to_json().into()),
        _ => page_file(&path).map(Vec::from),
    };
    match contents {
        Some(contents) => reply::contents(media_type(&path), contents),
        None => reply::status(StatusCode::NOT_FOUND, "There is no such file."),
    }
}
