//! The static site as one page that loads nothing: every other file is inside it, as a `data:` address.

use crate::inlining::data_address;
use anyhow::{Context, Result};
use serde_json::{Map, Value};
use std::fs;
use std::path::Path;

/// It names no host, so the page can reach none.
const POLICY: &str = "default-src 'none'; script-src 'wasm-unsafe-eval'; script-src-elem 'unsafe-inline' data:; \
                      style-src data:; img-src data:; connect-src data:; worker-src blob:; base-uri 'none'";
/// What the page's own scripts load, other than by importing it.
const LOADED: [&str; 4] = ["start.json", "js/work/worker.js", "wasm/engine.js", "wasm/engine_bg.wasm"];

/// `page` has its modules inside it already.
pub fn of_site(site: &Path, page: &str) -> Result<String> {
    let embedded = |path: &str| Ok::<_, anyhow::Error>(data_address(path, &fs::read(site.join(path))?));
    let policy = page.split('"').find(|value| value.starts_with("default-src")).context("the page has no policy")?;
    let mut pieces: Vec<String> = page.replace(policy, POLICY).split('"').map(Into::into).collect();
    for value in pieces.iter_mut().filter(|value| value.ends_with(".css") || value.ends_with(".svg")) {
        *value = embedded(value)?;
    }
    let loaded = LOADED.iter().map(|&path| Ok((path.into(), embedded(path)?.into()))).collect::<Result<Map<_, _>>>()?;
    let files = format!("<script type=\"application/json\" id=\"embedded\">{}</script>\n", Value::Object(loaded));
    Ok(pieces.join("\"").replace("</head>", &format!("{files}</head>")))
}
