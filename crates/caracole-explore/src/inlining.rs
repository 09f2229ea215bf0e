//! Puts the page's files inside it: its modules, since sixty requests would hold up the first picture, and the rest
//! where it has no host to ask.
//!
//! xtask compiles this file too, for the static site, so it uses nothing else of this crate's.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

const MAIN: &str = "js/main.js";
/// It names no host, so the page can reach none.
const SEALED_POLICY: &str = "default-src 'none'; script-src 'wasm-unsafe-eval'; script-src-elem 'unsafe-inline' data:; \
                             style-src data:; img-src data:; connect-src data:; worker-src blob:; base-uri 'none'";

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

/// A page that loads nothing: it has its modules, styles and icon inside it, and `head` at the end of its head. The
/// error names what is missing.
pub fn sealed_page(read: Read, head: &str) -> Result<String, String> {
    let page = page_with_modules(read)?;
    // Each attribute's value is then a piece of its own.
    let mut pieces: Vec<String> = page.split('"').map(Into::into).collect();
    let policy = pieces.iter_mut().find(|piece| piece.starts_with("default-src")).ok_or("policy")?;
    *policy = SEALED_POLICY.into();
    for path in pieces.iter_mut().filter(|piece| piece.ends_with(".css") || piece.ends_with(".svg")) {
        let text = read(path).ok_or(path.as_str())?;
        *path = data_address(path, text.as_bytes());
    }
    Ok(pieces.join("\"").replace("</head>", &format!("{head}\n</head>")))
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
