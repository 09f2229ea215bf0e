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
        audit::assumptions(&coq, &modules)?;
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

    /// Compiles a module, and refuses it if it assumes anything. Returns Coq's own statement of its theorems about a game.
    pub fn check(&self, module: &str, text: impl AsRef<[u8]>) -> Result<String> {
        self.compile(module, text)?;
        audit::assumptions(self, &[module])?;
        // The definitions come last, so that a word of theirs is printed only where it has their meaning.
        let imports = format!("From Caracole Require Import {module} Game Description.");
        let search = format!("{imports} Set Printing Width 110. Search outcome inside Caracole.{module}.");
        let theorems = self.compile("Theorems", search)?;
        ensure!(!theorems.trim().is_empty(), "it proves nothing about the outcome of a game");
        Ok(theorems)
    }
}
