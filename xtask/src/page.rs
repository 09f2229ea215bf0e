//! The page's lints and tests, in Node and in browsers.

use crate::{paths, python, rust, site};
use anyhow::Result;
use std::path::PathBuf;
use xshell::{Cmd, Shell, cmd};

/// On Windows it is a batch file, which is found only by its whole name.
pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

const SITE_TESTS: &str = "tests/browser/static.test.js";
const FIREFOX_TESTS: &str = "tests/browser/firefox.test.js";
const NOTEBOOK_TESTS: &str = "tests/browser/notebook.test.js";
/// These test the static site as well, if there is one.
const CACHE_TESTS: &str = "tests/browser/cache.test.js";

/// A variable may name a browser that is not on the path.
fn browser(shell: &Shell, variable: &str, names: &[&str]) -> Option<String> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let on_path = |name| folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
    let found = || names.iter().find_map(on_path);
    shell.var(variable).ok().or_else(|| Some(found()?.display().to_string()))
}

pub fn chromium(shell: &Shell) -> Option<String> {
    browser(shell, "CHROMIUM", &["chromium", "chromium-browser", "google-chrome"])
}

pub fn firefox(shell: &Shell) -> Option<String> {
    browser(shell, "FIREFOX", &["firefox-esr", "firefox"])
}

pub fn install_packages(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "{NPM} ci --no-audit --no-fund").run()?)
}

pub fn lint(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "{NPM} run --silent lint").run()?)
}

pub fn test_state(shell: &Shell) -> Result<()> {
    let files = tests_in(shell, "tests/state")?;
    Ok(cmd!(shell, "{NPM} test --silent -- {files...}").run()?)
}

pub fn test_in_chromium(shell: &Shell) -> Result<()> {
    let mut files = tests_in(shell, "tests/browser")?;
    files.retain(|path| ![SITE_TESTS, FIREFOX_TESTS, NOTEBOOK_TESTS].iter().any(|rare| path.ends_with(rare)));
    Ok(browser_tests(shell)?.args(files).run()?)
}

pub fn build_site(shell: &Shell) -> Result<()> {
    site::build(shell, &paths::site())
}

pub fn test_site(shell: &Shell) -> Result<()> {
    Ok(browser_tests(shell)?.args([SITE_TESTS, CACHE_TESTS]).env("SITE", paths::site()).run()?)
}

pub fn test_in_firefox(shell: &Shell) -> Result<()> {
    let mut tests = browser_tests(shell)?.arg(FIREFOX_TESTS);
    if site::compiler(shell).is_some() {
        tests = tests.env("SITE", paths::site());
    }
    Ok(tests.run()?)
}

/// It needs the wheel to be installed.
pub fn test_in_jupyter(shell: &Shell) -> Result<()> {
    Ok(browser_tests(shell)?.arg(NOTEBOOK_TESTS).env("JUPYTER_LAB", python::program("jupyter-lab")).run()?)
}

/// The command that runs the files that are added to it.
fn browser_tests(shell: &Shell) -> Result<Cmd<'_>> {
    Ok(cmd!(shell, "{NPM} test --silent --")
        .env("CARACOLE", rust::command(shell)?)
        .env("CHROMIUM", chromium(shell).unwrap_or_default())
        .env("FIREFOX", firefox(shell).unwrap_or_default()))
}

fn tests_in(shell: &Shell, folder: &str) -> Result<Vec<PathBuf>> {
    Ok(shell.read_dir(folder)?.into_iter().filter(|path| path.to_string_lossy().ends_with(".test.js")).collect())
}
