//! The static site as one page that loads nothing: every other file is inside it, as a `data:` address.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};
use std::fs;
use std::path::Path;

/// It names no host, so the page can reach none.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; style-src data:; \
                      img-src data:; connect-src data:; worker-src blob:; base-uri 'none'";
/// What the page's own scripts load, other than by importing it.
const LOADED: [&str; 4] = ["start.json", "js/work/worker.js", "wasm/engine.js", "wasm/engine_bg.wasm"];
const MAIN: &str = "js/main.js";

pub fn of_site(site: &Path) -> Result<String> {
    let embedded = |path: &str| Ok::<_, anyhow::Error>(data_address(path, &fs::read(site.join(path))?));
    let mut page = fs::read_to_string(site.join("index.html"))?;

    let policy = page.split('"').find(|value| value.starts_with("default-src")).context("the page has no policy")?;
    let mut pieces: Vec<String> = page.replace(policy, POLICY).split('"').map(Into::into).collect();
    for value in pieces.iter_mut().filter(|value| value.ends_with(".css") || value.ends_with(".svg")) {
        *value = embedded(value)?;
    }
    page = pieces.join("\"");

    let mut modules = Map::new();
    add_module(site, MAIN, &mut modules)?;
    let loaded = LOADED.iter().map(|&path| Ok((path.into(), embedded(path)?.into()))).collect::<Result<Map<_, _>>>()?;
    let scripts = format!(
        "<script type=\"importmap\">{}</script>\n<script type=\"application/json\" id=\"embedded\">{}</script>\n\
         <script type=\"module\">import \"{MAIN}\";</script>",
        json!({ "imports": modules }),
        Value::Object(loaded),
    );
    let tag = format!("<script type=\"module\" src=\"{MAIN}\"></script>");
    ensure!(page.contains(&tag), "the page does not load {MAIN}");
    Ok(page.replace(&tag, &scripts))
}

fn data_address(path: &str, contents: &[u8]) -> String {
    let media_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    format!("data:{media_type};charset=utf-8;base64,{}", BASE64_STANDARD.encode(contents))
}

/// Adds a module and all that it imports. Nothing can be relative to a `data:` address, so each import is rewritten as
/// a path from the site's root, which the import map then finds.
fn add_module(site: &Path, path: &str, modules: &mut Map<String, Value>) -> Result<()> {
    if modules.contains_key(path) {
        return Ok(());
    }
    let mut text = String::new();
    for line in fs::read_to_string(site.join(path)).with_context(|| path.to_owned())?.lines() {
        match line.strip_suffix("\";").and_then(|line| line.rsplit_once(" from \"")) {
            Some((names, relative)) => {
                let imported = resolved(path, relative);
                add_module(site, &imported, modules)?;
                text += &format!("{names} from \"{imported}\";\n");
            }
            None => text += &format!("{line}\n"),
        }
    }
    modules.insert(path.into(), data_address(path, text.as_bytes()).into());
    Ok(())
}

fn resolved(importer: &str, relative: &str) -> String {
    let mut steps: Vec<&str> = importer.split('/').collect();
    steps.pop();
    for step in relative.split('/') {
        match step {
            "." => {}
            ".." => _ = steps.pop(),
            name => steps.push(name),
        }
    }
    steps.join("/")
}
