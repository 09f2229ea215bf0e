//! The programs that some checks need, and that a machine may lack.

use crate::{formal, page, python, site};
use xshell::{Cmd, Shell, cmd};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Rustfmt,
    Clippy,
    Ffmpeg,
    Librsvg,
    Poppler,
    Strace,
    Unshare,
    Bash,
    Python,
    Node,
    Chromium,
    Firefox,
    WebAssembly,
    Coq,
}

impl Tool {
    /// One that no test uses on this system counts as found.
    pub fn is_found(self, shell: &Shell) -> bool {
        let is_linux = cfg!(target_os = "linux");
        match self {
            Tool::Rustfmt => works(cmd!(shell, "cargo fmt --version")),
            Tool::Clippy => works(cmd!(shell, "cargo clippy --version")),
            Tool::Ffmpeg => works(cmd!(shell, "ffmpeg -version")),
            Tool::Librsvg => works(cmd!(shell, "rsvg-convert --version")),
            Tool::Poppler => works(cmd!(shell, "pdftoppm -v")),
            Tool::Strace => !is_linux || works(cmd!(shell, "strace --version")),
            Tool::Unshare => {
                !is_linux || works(cmd!(shell, "unshare -rm sh -c 'mount --bind /dev/null /proc/$$/cgroup'"))
            }
            Tool::Bash => !cfg!(unix) || works(cmd!(shell, "bash -c '((BASH_VERSINFO >= 4))'")),
            Tool::Python => python::interpreter(shell).is_some(),
            Tool::Node => works(shell.cmd(page::NPM).arg("--version")),
            Tool::Chromium => page::chromium(shell).is_some(),
            Tool::Firefox => page::firefox(shell).is_some(),
            Tool::WebAssembly => site::compiler(shell).is_some(),
            Tool::Coq => formal::Coq::is_installed(shell),
        }
    }

    /// What is skipped without it, and how to get it.
    pub fn loss(self) -> &'static str {
        match self {
            Tool::Rustfmt => "the format check: rustup component add rustfmt",
            Tool::Clippy => "the Rust lints: rustup component add clippy",
            Tool::Ffmpeg => "the MP4 test: install ffmpeg",
            Tool::Librsvg => "the test of SVGs: install librsvg",
            Tool::Poppler => "the tests of PDFs: install poppler",
            Tool::Strace => "the tests of crashes and failing locks: install strace",
            Tool::Unshare => "the test of a job's memory limit: install unshare, and allow user namespaces",
            Tool::Bash => "the test of completions in a shell: install bash 4 or later",
            Tool::Python => "the Python package and the manual's examples: install Python 3.10 or later, with venv",
            Tool::Node => "the JavaScript lints and all tests of the page: install Node.js 20 or later",
            Tool::Chromium => "the tests in Chromium: install it, or set CHROMIUM to its path",
            Tool::Firefox => "the tests in Firefox: install it, or set FIREFOX to its path",
            Tool::WebAssembly => "the static site's tests: rustup target add wasm32-unknown-unknown",
            Tool::Coq => "the formal proofs: install Coq",
        }
    }
}

fn works(command: Cmd) -> bool {
    command.quiet().ignore_stdout().ignore_stderr().run().is_ok()
}
