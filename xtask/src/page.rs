//! The programs that test the page.

use anyhow::Result;
use xshell::{Shell, cmd};

/// On Windows it is a batch file, which is found only by its whole name.
pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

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
