//! Puts the page's modules inside it, since sixty requests would hold up the first picture.
//!
//! xtask compiles this file too, for the static site, so it uses nothing else of this crate's.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

const MAIN: &str = "js/main.js";

/// Gives the text of one of the page's files, by its path.
type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

/// `index.html`, with its modules as `data:` addresses in an import map. The error names what is missing.
pub fn page_with_modules(read: Read) -> Result<String, String> {
    let mut modules = Map::new();
    add_module(read, MAIN, &mut modules)?;
    let scripts = format!(
        "<script type=\"importmap\">{}</script>\n<script type=\"module\">import \"{MAIN}\";</script>",
        json!({ "imports": modules }),
    );
    let page = read("index.html").ok_or("index.html")?;
    let tag = format!("<script type=\"module\" src=\"{MAIN}\"></script>");
    if page.contains(&tag) { Ok(page.replace(&tag, &scripts)) } else { Err(tag) }
}

pub fn data_address(path: &str, contents: &[u8]) -> String {
    let media_type = match path.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    format!("data:{media_type};charset=utf-8;base64,{}", BASE64_STANDARD.encode(contents))
}

/// Adds a module and all that it imports. Nothing can be relative to a `data:` address, so each import is rewritten as
/// a path from the page, which the import map then finds.
fn add_module(read: Read, path: &str, modules: &mut Map<String, Value>) -> Result<(), String> {
    if modules.contains_key(path) {
        return Ok(());
    }
    let mut text = String::new();
    for line in read(path).ok_or(path)?.lines() {
        match line.strip_suffix("\";").and_then(|line| line.rsplit_once(" from \"")) {
            Some((names, relative)) => {
                let imported = resolved(path, relative);
                add_module(read, &imported, modules)?;
                text += &format!("{names} from \"{imported}\";\n");
            }
            None => text += &format!("{line}\n"),
        }
    }
    // A debugger then shows it by its own name.
    text += &format!("//# sourceURL={path}\n");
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
