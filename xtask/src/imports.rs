//! Checks that no source files import each other in a circle.
//!
//! In Rust, the entries of each folder must be in some order in which each imports only earlier ones. A file may not
//! import from the `mod.rs`, `lib.rs` or `main.rs` above it, since that imports the file.

use anyhow::{Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

/// What each file or folder imports.
type Graph = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

pub fn check(project: &Path) -> Result<()> {
    let mut graph = Graph::new();
    let mut crates = vec![project.join("xtask")];
    for entry in fs::read_dir(project.join("crates"))? {
        crates.push(entry?.path());
    }
    for folder in crates {
        let root = folder.join("src");
        for file in files(&root, "rs")?.into_iter().filter(|file| !holds_tests(file)) {
            add_rust_file(&mut graph, &root, &file)?;
        }
        for file in files(&folder.join("web"), "js")? {
            graph.insert(file.clone(), scripts_imported(&file, &fs::read_to_string(&file)?));
        }
    }
    let tangled: Vec<String> = in_circles(graph).iter().map(|path| path.display().to_string()).collect();
    ensure!(tangled.is_empty(), "these import each other in a circle:\n  {}", tangled.join("\n  "));
    Ok(())
}

/// Nothing imports `tests.rs`, `some_tests.rs` or a file in `tests`, so it is in no circle.
fn holds_tests(file: &Path) -> bool {
    let is_named_so = file.file_stem().is_some_and(|stem| stem.to_string_lossy().rsplit('_').next() == Some("tests"));
    is_named_so || file.parent().is_some_and(|folder| folder.ends_with("tests"))
}

fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(files(&path, extension)?);
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    Ok(found)
}

fn add_rust_file(graph: &mut Graph, root: &Path, file: &Path) -> Result<()> {
    let is_index = ["mod.rs", "lib.rs", "main.rs"].iter().any(|name| file.ends_with(name));
    let module = if is_index { file.parent().expect("it is in a folder").into() } else { file.with_extension("") };
    for imported in modules_imported(root, &module, &fs::read_to_string(file)?) {
        let is_above = !is_module(&imported) || module.starts_with(&imported);
        ensure!(!is_above, "{} imports {}, which imports it", file.display(), imported.display());
        // The edge joins the two entries of the deepest folder that holds both.
        let shared = module.components().zip(imported.components()).take_while(|(one, other)| one == other).count();
        let entry = |path: &Path| path.components().take(shared + 1).collect::<PathBuf>();
        graph.entry(entry(&module)).or_default().insert(entry(&imported));
    }
    Ok(())
}

fn is_module(path: &Path) -> bool {
    path.is_dir() || path.with_extension("rs").is_file() || is_borrowed(path)
}

/// Whether `main.rs` takes this module from elsewhere, with `#[path]`.
fn is_borrowed(path: &Path) -> bool {
    let declaration = format!("]\nmod {};", path.file_name().unwrap_or_default().display());
    fs::read_to_string(path.with_file_name("main.rs")).is_ok_and(|text| text.contains(&declaration))
}

/// What each `crate::` and `super::` leads to, as a path without an extension.
fn modules_imported(root: &Path, module: &Path, text: &str) -> Vec<PathBuf> {
    let outside_tests = text.split("\nmod tests {").next().unwrap_or(text);
    let code: String = outside_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    // A macro's paths are for the files that use it.
    let code = code.replace("$crate::", "");
    let parent = module.parent().expect("it is in a folder");
    let mut found = Vec::new();
    for (prefix, folder) in [("crate::", root), ("super::", parent)] {
        // A prefix that ends a string, as those above do, is no path.
        for rest in code.split(prefix).skip(1).filter(|rest| !rest.starts_with('"')) {
            for name in first_names(rest) {
                let inner = rest.strip_prefix(name).and_then(|rest| rest.strip_prefix("::"));
                let inner = inner.map(|inner| folder.join(name).join(first_names(inner)[0]));
                found.push(inner.filter(|inner| is_module(inner)).unwrap_or(folder.join(name)));
            }
        }
    }
    found
}

/// `a` of `a::b`, or `a` and `c` of `{a::{b}, c}`.
fn first_names(path: &str) -> Vec<&str> {
    fn name(text: &str) -> &str {
        text.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
    }
    if !path.starts_with('{') {
        return vec![name(path)];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (at, mark) in path.match_indices(['{', '}', ',']) {
        depth += i32::from(mark == "{") - i32::from(mark == "}");
        match depth {
            0 => break,
            1 if mark != "}" => names.extend(Some(name(&path[at + 1..])).filter(|name| !name.is_empty())),
            _ => {}
        }
    }
    names
}

fn scripts_imported(file: &Path, text: &str) -> BTreeSet<PathBuf> {
    let resolved = |relative: &str| {
        let mut path = file.parent().expect("it is in a folder").to_owned();
        for step in Path::new(relative).components() {
            match step {
                Component::ParentDir => _ = path.pop(),
                Component::Normal(name) => path.push(name),
                _ => {}
            }
        }
        path
    };
    let statements = text.lines().filter(|line| line.starts_with("import ") || line.starts_with("} from "));
    statements.filter_map(|line| line.split('"').nth(1)).map(resolved).collect()
}

/// What is left once everything that imports nothing, or that nothing imports, has been taken away.
fn in_circles(mut graph: Graph) -> Vec<PathBuf> {
    loop {
        let before = graph.clone();
        graph.retain(|path, imports| {
            let is_imported = before.values().any(|imports| imports.contains(path));
            is_imported && imports.iter().any(|imported| before.contains_key(imported))
        });
        if graph.len() == before.len() {
            return graph.into_keys().collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(files: &[(&str, &str)]) -> Result<(), String> {
        let project = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = project.path().join("crates/one").join(name);
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
        }
        check(project.path()).map_err(|error| error.to_string())
    }

    #[test]
    fn circles_are_found_and_chains_are_not() {
        let chain = [("src/a.rs", "use crate::{b::{X, Y}, c};"), ("src/b/x.rs", "use crate::c::Z;"), ("src/c.rs", "")];
        assert_eq!(verdict(&chain), Ok(()));
        assert_eq!(verdict(&[&chain[..], &[("src/b/more_tests.rs", "use crate::a;")]].concat()), Ok(()));
        for (name, text) in [
            ("src/b/contests.rs", "use crate::a;"),
            ("src/c.rs", "fn f() { crate::a::g() }"),
            ("src/b/y.rs", "use crate::a;"),
            ("src/b/y.rs", "use super::Reexported;"),
            ("src/b/y.rs", "use crate::b::Reexported;"),
        ] {
            assert!(verdict(&[&chain[..], &[(name, text)]].concat()).is_err(), "{text}");
        }
        let scripts = [("web/a.js", r#"import { b } from "./in/b.js";"#), ("web/in/b.js", r#"import "../a.js";"#)];
        assert_eq!(verdict(&scripts[..1]), Ok(()));
        assert!(verdict(&scripts).unwrap_err().contains("b.js"));
    }

    #[test]
    fn xtask_is_checked_too() {
        let main = ("../../xtask/src/main.rs", "#[path = \"elsewhere.rs\"]\nmod borrowed;\nfn root() {}");
        assert_eq!(verdict(&[main, ("../../xtask/src/a.rs", "use crate::borrowed;")]), Ok(()));
        assert!(verdict(&[main, ("../../xtask/src/a.rs", "use crate::root;")]).unwrap_err().contains("a.rs"));
    }
}
