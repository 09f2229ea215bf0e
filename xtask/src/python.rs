//! The Python package: an environment of its own, its wheel, and its checks.

use crate::paths;
use anyhow::{Context, Result};
use std::path::PathBuf;
use xshell::{Cmd, Shell, cmd};

const CAN_MAKE_ENVIRONMENT: &str = "import ensurepip, sys; sys.exit(sys.version_info < (3, 10))";
const REQUIREMENTS: &str = "tests/python/requirements.txt";

/// A Python that is new enough, if there is one. `PYTHON` names another than the usual.
pub fn interpreter(shell: &Shell) -> Option<String> {
    let works =
        |python: &String| cmd!(shell, "{python} -c {CAN_MAKE_ENVIRONMENT}").quiet().ignore_stderr().run().is_ok();
    shell.var("PYTHON").map_or(vec!["python3".into(), "python".into()], |named| vec![named]).into_iter().find(works)
}

fn folder() -> PathBuf {
    paths::target().join("python")
}

/// A program of the environment.
pub fn program(name: &str) -> PathBuf {
    folder().join("venv").join(if cfg!(windows) { "Scripts" } else { "bin" }).join(name)
}

/// Makes the environment, with the tools and without the package.
pub fn prepare(shell: &Shell) -> Result<()> {
    let (python, environment) = (program("python"), folder().join("venv"));
    if cmd!(shell, "{python} -m pip --version").quiet().ignore_stdout().run().is_err() {
        let system = interpreter(shell).context("this needs Python 3.10 or later, with its venv module")?;
        cmd!(shell, "{system} -m venv --clear {environment}").run()?;
    }
    // Most of what is installed is never imported, so it need not be compiled.
    Ok(cmd!(shell, "{python} -m pip install -q --disable-pip-version-check --no-compile -r {REQUIREMENTS}").run()?)
}

/// Builds a wheel with a Cargo profile, and installs it in the environment that [`prepare`] made.
pub fn install_wheel(shell: &Shell, profile: &str) -> Result<()> {
    let (python, maturin, wheels) = (program("python"), program("maturin"), folder().join("wheels"));
    shell.remove_path(&wheels)?;
    cmd!(shell, "{maturin} build --locked --profile {profile} --interpreter {python} --out {wheels}").run()?;
    let wheels = shell.read_dir(&wheels)?;
    Ok(cmd!(shell, "{python} -m pip install -q --disable-pip-version-check --force-reinstall --no-deps {wheels...}")
        .run()?)
}

pub fn lint(shell: &Shell) -> Result<()> {
    let ruff = program("ruff");
    cmd!(shell, "{ruff} format --check").run()?;
    cmd!(shell, "{ruff} check").run()?;
    Ok(module(shell, "mypy").run()?)
}

pub fn test(shell: &Shell) -> Result<()> {
    Ok(module(shell, "pytest").args(["-q", "-m", "not rare", "--numprocesses=auto", "--maxprocesses=4"]).run()?)
}

pub fn test_rare(shell: &Shell) -> Result<()> {
    Ok(module(shell, "pytest").args(["-q", "-m", "rare"]).run()?)
}

pub fn check_stubs(shell: &Shell) -> Result<()> {
    // From there it finds the stubs that the wheel installed.
    let _elsewhere = shell.push_dir(folder());
    Ok(module(shell, "mypy.stubtest").arg("caracole._native").run()?)
}

fn module<'a>(shell: &'a Shell, name: &str) -> Cmd<'a> {
    shell.cmd(program("python")).args(["-m", name])
}
