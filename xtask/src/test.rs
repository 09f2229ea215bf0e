//! Every check: lints, Rust tests, and the explorer in a real browser.

use crate::site;
use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

fn works(shell: &Shell, program: &str, argument: &str) -> bool {
    cmd!(shell, "{program} {argument} --version").quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

/// `CHROMIUM` names a browser that is not on the path.
pub fn chromium(shell: &Shell) -> Option<String> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let on_path = |name| folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
    let found = || ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(on_path);
    shell.var("CHROMIUM").ok().or_else(|| Some(found()?.display().to_string()))
}

pub fn install_packages(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "npm ci --no-audit --no-fund").run()?)
}

pub fn run(shell: &Shell) -> Result<()> {
    let mut skipped = Vec::new();
    let mut have = |found: bool, otherwise: &str| {
        ensure!(found || std::env::var_os("CI").is_none(), "CI may skip nothing, but would skip {otherwise}");
        skipped.extend((!found).then(|| otherwise.to_owned()));
        Ok(found)
    };
    if have(works(shell, "cargo", "fmt"), "the format check: rustup component add rustfmt")? {
        cmd!(shell, "cargo fmt --all --check").run()?;
    }
    if have(works(shell, "cargo", "clippy"), "the Rust lints: rustup component add clippy")? {
        // Linted as they are tested, the main crates share the compiled C libraries with the tests.
        for packages in [&[][..], &["--workspace", "--exclude=caracole-cli", "--all-features"]] {
            cmd!(shell, "cargo clippy {packages...} --all-targets --locked -- -D warnings").run()?;
        }
    }
    have(cmd!(shell, "ffmpeg -version").read().is_ok(), "the MP4 test: install ffmpeg")?;
    cmd!(shell, "cargo test --locked").run()?;

    if have(works(shell, "npm", "--silent"), "the JavaScript lints and all browser tests: install Node.js 20 or later")?
    {
        install_packages(shell)?;
        cmd!(shell, "npm run --silent lint").run()?;
        let browser = chromium(shell);
        if have(browser.is_some(), "all browser tests: install Chromium, or set CHROMIUM to its path")? {
            let _browser = shell.push_env("CHROMIUM", browser.unwrap_or_default());
            let _binary = shell.push_env("CARACOLE", crate::target().join("debug/caracole"));
            let output = crate::target().join("site");
            let wasm =
                have(site::compiler(shell).is_some(), &format!("the static site's tests. {}", site::MISSING_TARGET))?;
            let _site =
                wasm.then(|| site::build(shell, &output).map(|()| shell.push_env("SITE", &output))).transpose()?;
            cmd!(shell, "npm test --silent").run()?;
        }
    }
    skipped.iter().for_each(|what| println!("SKIPPED {what}"));
    println!("{}", if skipped.is_empty() { "All checks passed." } else { "All other checks passed." });
    Ok(())
}
