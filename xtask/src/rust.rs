//! The lints and tests of the Rust code.

use crate::{imports, paths};
use anyhow::Result;
use std::path::PathBuf;
use xshell::{Shell, cmd};

/// Every build names the same crates, so that their dependencies get the same features and are compiled once. The two
/// that are left out have no tests, and are linted with the rarer checks.
const CRATES: [&str; 4] = ["--locked", "--workspace", "--exclude=caracole-wasm", "--exclude=caracole-fuzz"];

/// The tests that are left to the rarer checks: the longest games, and the sweep of sizes on all boards but the square.
/// One list both skips them and picks them, so a test whose name changes still runs.
const LARGE_TESTS: &[&str] = &[
    "two_antelopes_settle_after_165_000_rings",
    "antelope_and_dabbaba_are_proved",
    "three_knights_in_whole",
    "a_game_that_has_not_settled_says_how_far_it_can_go",
    "repeats_are_skipped_exactly_on_larger_boards",
    "far_out_it_agrees_with_another_engine",
    "an_error_covers_four_times_the_radius",
    "sizes::antidiagonal",
    "sizes::diamond",
    "sizes::half_plane",
    "sizes::hex",
    "sizes::hilbert",
    "sizes::inward",
    "sizes::quadrant",
    "sizes::rows",
    "sizes::snake",
];
/// The one test that is too slow even for those.
const LARGEST_BOARDS: &str = "the_two_largest_boards_hold";

pub fn check_imports(_: &Shell) -> Result<()> {
    imports::check(paths::root())
}

pub fn check_format(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "cargo fmt --all --check").run()?)
}

pub fn lint(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "cargo clippy {CRATES...} --all-targets -- -D warnings").run()?)
}

pub fn lint_each_set_of_features(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo clippy --locked --workspace --all-features --all-targets -- -D warnings").run()?;
    for feature in ["", "picture", "saved", "survey"] {
        cmd!(shell, "cargo clippy --locked --package caracole --features={feature} -- -D warnings").run()?;
    }
    Ok(())
}

pub fn check_documentation(shell: &Shell) -> Result<()> {
    let documentation = cmd!(shell, "cargo doc --locked --workspace --all-features --lib --no-deps");
    Ok(documentation.env("RUSTDOCFLAGS", "-D warnings").run()?)
}

pub fn build(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "cargo test {CRATES...} --no-run").run()?)
}

/// Builds the command as the Rust tests do, and returns its path.
pub fn command(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo test {CRATES...} --no-run --quiet --test cli").run()?;
    Ok(paths::target().join("debug/caracole"))
}

pub fn test(shell: &Shell) -> Result<()> {
    let skips = LARGE_TESTS.iter().map(|name| format!("--skip={name}"));
    Ok(cmd!(shell, "cargo test {CRATES...} -- --include-ignored --skip={LARGEST_BOARDS} {skips...}").run()?)
}

pub fn test_large(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "cargo test {CRATES...} --tests -- --include-ignored {LARGE_TESTS...}").run()?)
}
