//! The explorer as a static site: the same page, with the engine as WebAssembly.

use crate::{inlining, one_file, paths};
use anyhow::{Result, anyhow, ensure};
use std::fs;
use std::path::Path;
use xshell::{Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";
const MISSING_TARGET: &str = "Rust's WebAssembly target is missing: rustup target add wasm32-unknown-unknown";

/// The compiler for WebAssembly, if there is one. `WASM_RUSTC` names another than the usual.
pub fn compiler(shell: &Shell) -> Option<String> {
    let rustc = std::env::var("WASM_RUSTC").unwrap_or("rustc".into());
    let libraries = cmd!(shell, "{rustc} --print target-libdir --target {TARGET}").read().ok()?;
    Path::new(&libraries).is_dir().then_some(rustc)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if path.is_dir() {
            copy_folder(&path, &to.join(name))?;
        } else if path.extension().is_none_or(|extension| extension != "ts") {
            fs::copy(path, to.join(name))?;
        }
    }
    Ok(())
}

/// The engine's files then arrive while the page's modules are being read.
fn with_engine_preloaded(page: &str) -> String {
    let link = |path| format!("<link rel=\"preload\" href=\"{path}\" as=\"fetch\" crossorigin>\n");
    let links = ["start.json", "js/work/worker.js", "wasm/engine_bg.wasm"].map(link).concat();
    page.replacen("<script", &format!("{links}<script"), 1)
}

pub fn build(shell: &Shell, output: &Path) -> Result<()> {
    let rustc = compiler(shell);
    ensure!(rustc.is_some(), MISSING_TARGET);
    // A folder of its own keeps another compiler from undoing the native build.
    let products = paths::target().join("web");
    cmd!(shell, "cargo build --profile web --locked --package caracole-wasm --target {TARGET} --target-dir {products}")
        .env("RUSTC", rustc.unwrap_or_default())
        // Every current browser has these vectors.
        .env("RUSTFLAGS", "-C target-feature=+simd128")
        .run()?;
    copy_folder(&paths::root().join("crates/caracole-explore/web"), output)?;
    let module = products.join(TARGET).join("web/caracole_wasm.wasm");
    cmd!(shell, "cargo run --locked --package xtask --features bindgen --bin bindgen -- {module} {output}/wasm")
        .run()?;
    let read = |path: &str| fs::read_to_string(output.join(path)).ok();
    let lacking = |missing| anyhow!("the page has no {missing}");
    let page = inlining::page_with_modules(&read).map_err(lacking)?;
    let sealed = inlining::sealed_page(&read, &one_file::embedded_files(output)?).map_err(lacking)?;
    fs::write(output.join("caracole.html"), sealed)?;
    fs::write(output.join("index.html"), with_engine_preloaded(&page))?;
    println!("The site is in {}. Any static host can serve it, and its caracole.html works alone.", output.display());
    Ok(())
}
