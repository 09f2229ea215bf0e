//! Every check: lints, Rust tests, the Python package, and the explorer in a real browser.

use crate::page::NPM;
use crate::{imports, page, paths, python, site};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use xshell::{Shell, cmd};

/// The one ignored test that is too slow even for this.
const LARGEST_BOARDS: &str = "the_two_largest_boards_hold";

fn works(shell: &Shell, program: &str, argument: &str) -> bool {
    cmd!(shell, "{program} {argument} --version").quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

/// The checks that lack a tool, each with how to get it.
#[derive(Default)]
struct Skipped(Vec<String>);

impl Skipped {
    /// Returns `found`, and notes what is skipped without it.
    fn unless(&mut self, found: bool, what: &str) -> Result<bool> {
        ensure!(found || std::env::var_os("CI").is_none(), "CI may skip nothing, but would skip {what}");
        self.0.extend((!found).then(|| what.to_owned()));
        Ok(found)
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Part {
    Rust,
    Python,
    Page,
}

pub fn run(shell: &Shell, parts: &[Part]) -> Result<()> {
    let (mut skipped, is_wanted) = (Skipped::default(), |part| parts.is_empty() || parts.contains(&part));
    if is_wanted(Part::Rust) {
        lint_rust(shell, &mut skipped)?;
        test_rust(shell, &mut skipped)?;
    }
    let no_python = "the Python package and the manual's examples: install Python 3.10 or later, with venv";
    if is_wanted(Part::Python) && skipped.unless(python::interpreter(shell).is_some(), no_python)? {
        python::check(shell)?;
    }
    let no_node = "the JavaScript lints and all tests of the page: install Node.js 20 or later";
    if is_wanted(Part::Page) && skipped.unless(works(shell, NPM, "--silent"), no_node)? {
        page::install_packages(shell)?;
        cmd!(shell, "{NPM} run --silent lint").run()?;
        let state_tests = tests_in(shell, "tests/state")?;
        cmd!(shell, "{NPM} test --silent -- {state_tests...}").run()?;
        test_in_browser(shell, &mut skipped)?;
    }
    skipped.0.iter().for_each(|what| println!("SKIPPED {what}"));
    println!("{}", if skipped.0.is_empty() { "All checks passed." } else { "All other checks passed." });
    Ok(())
}

fn lint_rust(shell: &Shell, skipped: &mut Skipped) -> Result<()> {
    imports::check(paths::root())?;
    if skipped.unless(works(shell, "cargo", "fmt"), "the format check: rustup component add rustfmt")? {
        cmd!(shell, "cargo fmt --all --check").run()?;
    }
    if skipped.unless(works(shell, "cargo", "clippy"), "the Rust lints: rustup component add clippy")? {
        cmd!(shell, "cargo clippy --workspace --all-features --all-targets --locked -- -D warnings").run()?;
        for feature in ["", "picture", "saved"] {
            cmd!(shell, "cargo clippy --package caracole --features={feature} --locked -- -D warnings").run()?;
        }
    }
    let docs = cmd!(shell, "cargo doc --workspace --all-features --lib --no-deps --locked");
    Ok(docs.env("RUSTDOCFLAGS", "-D warnings").run()?)
}

fn test_rust(shell: &Shell, skipped: &mut Skipped) -> Result<()> {
    skipped.unless(cmd!(shell, "ffmpeg -version").read().is_ok(), "the MP4 test: install ffmpeg")?;
    skipped.unless(cmd!(shell, "rsvg-convert --version").read().is_ok(), "the test of SVGs: install librsvg")?;
    if cfg!(target_os = "linux") {
        skipped.unless(works(shell, "strace", "-q"), "the tests of crashes and failing locks: install strace")?;
        let mount = "mount --bind /dev/null /proc/$$/cgroup";
        let can_mount = cmd!(shell, "unshare -rm sh -c {mount}").quiet().ignore_stderr().run().is_ok();
        skipped.unless(can_mount, "the test of a job's memory limit: install unshare, and allow user namespaces")?;
    }
    if cfg!(unix) {
        let is_new = "((BASH_VERSINFO >= 4))";
        let has_bash = cmd!(shell, "bash -c {is_new}").quiet().run().is_ok();
        skipped.unless(has_bash, "the test of completions in a shell: install bash 4 or later")?;
    }
    cmd!(shell, "cargo test --locked -- --include-ignored --skip {LARGEST_BOARDS}").run()?;
    Ok(cmd!(shell, "cargo test --locked --package xtask").run()?)
}

fn tests_in(shell: &Shell, folder: &str) -> Result<Vec<PathBuf>> {
    Ok(shell.read_dir(folder)?.into_iter().filter(|path| path.to_string_lossy().ends_with(".test.js")).collect())
}

fn test_in_browser(shell: &Shell, skipped: &mut Skipped) -> Result<()> {
    let (chromium, firefox) = (page::chromium(shell), page::firefox(shell));
    if !skipped.unless(chromium.is_some(), "all browser tests: install Chromium, or set CHROMIUM to its path")? {
        return Ok(());
    }
    // With these flags it is the binary that the Rust tests built.
    cmd!(shell, "cargo test --locked --quiet --no-run --test cli").run()?;
    let mut files = tests_in(shell, "tests/browser")?;
    if !skipped.unless(firefox.is_some(), "the tests in Firefox: install it, or set FIREFOX to its path")? {
        files.retain(|path| !path.ends_with("firefox.test.js"));
    }
    let mut tests = cmd!(shell, "{NPM} test --silent --")
        .env("CHROMIUM", chromium.unwrap_or_default())
        .env("FIREFOX", firefox.unwrap_or_default())
        .env("CARACOLE", paths::target().join("debug/caracole"));
    let has_wasm = site::compiler(shell).is_some();
    if skipped.unless(has_wasm, &format!("the static site's tests. {}", site::MISSING_TARGET))? {
        let output = paths::target().join("site");
        site::build(shell, &output)?;
        tests = tests.env("SITE", output);
    } else {
        files.retain(|path| !path.ends_with("static.test.js"));
    }
    Ok(tests.args(files).run()?)
}
