//! Runs Coq in a folder of its own, so that nothing from an earlier run is believed.

use super::audit;
use crate::paths;
use anyhow::{Result, ensure};
use xshell::{Shell, TempDir, cmd};

pub struct Coq<'a> {
    shell: &'a Shell,
    folder: TempDir,
}

impl<'a> Coq<'a> {
    pub fn is_installed(shell: &Shell) -> bool {
        cmd!(shell, "coqc --version").quiet().ignore_stdout().ignore_stderr().run().is_ok()
    }

    /// Compiles the library, and refuses it if it assumes anything.
    pub fn with_library(shell: &'a Shell) -> Result<Coq<'a>> {
        let coq = Coq { shell, folder: shell.create_temp_dir()? };
        let project = coq.source("_CoqProject")?;
        let modules: Vec<&str> = project.lines().filter_map(|line| line.strip_suffix(".v")).collect();
        for module in &modules {
            coq.compile(module, coq.source(&format!("{module}.v"))?)?;
        }
        coq.audit(&modules)?;
        Ok(coq)
    }

    /// A file of `formal/`.
    pub fn source(&self, name: &str) -> Result<String> {
        Ok(self.shell.read_file(paths::root().join("formal").join(name))?)
    }

    /// Compiles a text as a module of the library, and returns what Coq printed. A failure has Coq's own words.
    pub fn compile(&self, module: &str, text: impl AsRef<[u8]>) -> Result<String> {
        let _inside = self.shell.push_dir(self.folder.path());
        self.shell.write_file(format!("{module}.v"), text)?;
        let coqc = cmd!(self.shell, "coqc -q -Q . Caracole {module}.v").quiet().ignore_status();
        let output = coqc.output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "Coq did not accept it ({}):\n{}", output.status, complaint.trim());
        Ok(String::from_utf8_lossy(&output.stdout).into())
    }

    fn audit(&self, modules: &[&str]) -> Result<()> {
        audit::assumptions(&|module, text| self.compile(module, text), modules)
    }

    /// Compiles a module, and refuses it if it assumes anything. Returns Coq's own statement of the `game` that it
    /// defines, and of its theorems.
    pub fn check(&self, module: &str, text: impl AsRef<[u8]>, game: &str) -> Result<String> {
        self.compile(module, text)?;
        self.audit(&[module])?;
        // The module is not imported, so each word has the library's meaning. And 1 # 16 is not printed as 0x0.1.
        let preamble = format!(
            "Require Caracole.{module}. From Caracole Require Import Description. Undelimit Scope hex_Q_scope.
            Set Printing Width 110. Set Printing Depth 1000000."
        );
        let theorems = self.compile("Theorems", format!("{preamble} Search outcome inside Caracole.{module}."))?;
        ensure!(!theorems.trim().is_empty(), "it proves nothing about the outcome of a game");
        let rules = self.compile("Rules", format!("{preamble} Eval cbv in {module}.{game}."))?;
        Ok(format!("{module}.{game}\n{rules}\n{}", in_order(&theorems)))
    }
}

/// Coq lists theorems in no useful order. Each starts on a line that is not indented.
fn in_order(listing: &str) -> String {
    let mut theorems: Vec<String> = Vec::new();
    for line in listing.split_inclusive('\n') {
        match theorems.last_mut() {
            Some(theorem) if line.starts_with(' ') => *theorem += line,
            _ => theorems.push(line.into()),
        }
    }
    theorems.sort_by_cached_key(|theorem| {
        let name = theorem.split(':').next().unwrap_or_default();
        (name.trim_end_matches(|it: char| it.is_ascii_digit()).to_owned(), name.len(), name.to_owned())
    });
    theorems.concat()
}
