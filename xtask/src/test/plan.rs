//! What is checked, and in which order.

use super::tools::Tool::{self, *};
use crate::{formal, page, python, rust};
use anyhow::Result;
use xshell::Shell;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Part {
    Rust,
    Python,
    Page,
    Formal,
}

pub struct Step {
    pub name: &'static str,
    pub part: Part,
    pub run: fn(&Shell) -> Result<()>,
    /// Without one of these, the step is skipped.
    pub needs: &'static [Tool],
    /// Without one of these, only the tests that use it are.
    pub may_lack: &'static [Tool],
}

/// Steps that run one after another.
pub type Lane = &'static [Step];
/// Lanes that run side by side, so that no core idles while a step waits for a download or a browser. Cargo locks its
/// folder while it compiles, so the long builds share a lane.
pub type Stage = &'static [Lane];

pub const USUAL: &[Stage] = &[
    &[
        &[
            step("imports", Part::Rust, rust::check_imports, &[]),
            step("rustfmt", Part::Rust, rust::check_format, &[Rustfmt]),
            step("clippy", Part::Rust, rust::lint, &[Clippy]),
            RUST_BUILD,
        ],
        &[
            PYTHON_TOOLS,
            step("python-lints", Part::Python, python::lint, &[Python]),
            PAGE_TOOLS,
            step("page-lints", Part::Page, page::lint, &[Node]),
            step("page-state", Part::Page, page::test_state, &[Node]),
        ],
    ],
    &[
        &[Step {
            may_lack: &[Ffmpeg, Librsvg, Poppler, Strace, Unshare, Bash],
            ..step("rust-tests", Part::Rust, rust::test, &[])
        }],
        &[
            WHEEL,
            step("chromium", Part::Page, page::test_in_chromium, &[Node, Chromium]),
            step("pytest", Part::Python, python::test, &[Python]),
            step("stubtest", Part::Python, python::check_stubs, &[Python]),
            step("coq", Part::Formal, formal::test, &[Coq]),
        ],
    ],
];

pub const RARE_IN_WORDS: &str =
    "the largest Rust tests, each set of features, rustdoc, Dask, JupyterLab, the static site and Firefox";

pub const RARE: &[Stage] = &[
    &[
        &[
            step("features", Part::Rust, rust::lint_each_set_of_features, &[Clippy]),
            step("rustdoc", Part::Rust, rust::check_documentation, &[]),
            RUST_BUILD,
        ],
        &[PYTHON_TOOLS, PAGE_TOOLS, step("site-build", Part::Page, page::build_site, &[WebAssembly])],
    ],
    &[
        &[step("rust-large-tests", Part::Rust, rust::test_large, &[])],
        &[
            WHEEL,
            step("dask", Part::Python, python::test_rare, &[Python]),
            step("jupyter", Part::Python, page::test_in_jupyter, &[Python, Node, Chromium]),
            step("site", Part::Page, page::test_site, &[Node, Chromium, WebAssembly]),
            step("firefox", Part::Page, page::test_in_firefox, &[Node, Firefox]),
        ],
    ],
];

const RUST_BUILD: Step = step("rust-build", Part::Rust, rust::build, &[]);
const PYTHON_TOOLS: Step = step("python-tools", Part::Python, python::prepare, &[Python]);
const WHEEL: Step = step("wheel", Part::Python, |shell| python::install_wheel(shell, "dev"), &[Python]);
const PAGE_TOOLS: Step = step("page-tools", Part::Page, page::install_packages, &[Node]);

const fn step(name: &'static str, part: Part, run: fn(&Shell) -> Result<()>, needs: &'static [Tool]) -> Step {
    Step { name, part, run, needs, may_lack: &[] }
}
