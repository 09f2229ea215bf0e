//! The static site as one page that loads nothing: every other file is inside it, as a `data:` address.

use crate::inlining::data_address;
use anyhow::Result;
use serde_json::{Map, Value};
use std::fs;
use std::path::Path;

/// What the page's own scripts load, other than by importing it.
const LOADED: [&str; 4] = ["start.json", "js/work/worker.js", "wasm/engine.js", "wasm/engine_bg.wasm"];

/// The element in which the page's scripts find those files.
pub fn embedded_files(site: &Path) -> Result<String> {
    let mut files = Map::new();
    for path in LOADED {
        let contents = fs::read(site.join(path))?;
        files.insert(path.into(), data_address(path, &contents).into());
    }
    Ok(format!("<script type=\"application/json\" id=\"embedded\">{}</script>", Value::Object(files)))
}
