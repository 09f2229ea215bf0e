//! Fails if anything is admitted or assumed. Coq itself says what the modules define, and what that rests on.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;

/// The operations that `formal/Centre.v` uses. Coq lists them as assumptions, but they are part of its kernel. No axiom about
/// them is allowed.
const INTEGER_OPERATIONS: [&str; 9] = ["add", "sub", "mul", "land", "lor", "lsl", "lsr", "eqb", "ltb"];
const ARRAY_OPERATIONS: [&str; 3] = ["make", "get", "set"];
const IN_FULL: &str = "Set Printing Width 1000000. Set Printing Depth 1000000.";

/// Compiles a module of this name and text beside the others, and returns what Coq printed.
type Compile<'a> = &'a dyn Fn(&str, String) -> Result<String>;

pub fn assumptions(compile: Compile, modules: &[&str]) -> Result<()> {
    let modules: Vec<String> = modules.iter().map(|module| format!("Caracole.{module}")).collect();
    // Nothing is imported, so no notation of theirs can change what Coq prints.
    let preamble = format!("Require Coq.Array.PArray {}. {IN_FULL}", modules.join(" "));
    let defined = constants(compile, &preamble, &modules)?;

    let integers = INTEGER_OPERATIONS.map(|name| format!("Coq.Numbers.Cyclic.Int63.PrimInt63.{name}"));
    let arrays = ARRAY_OPERATIONS.map(|name| format!("Coq.Array.PArray.{name}"));
    let primitives = mentioning(integers.iter().chain(&arrays).map(String::as_str));
    let everything = mentioning(defined.iter().map(String::as_str));
    // Both lists come from one run, in which Coq prints each thing under one name.
    let printed = compile(
        "Audit",
        format!(
            "{preamble}
            Definition primitives := {primitives}.
            Definition everything := let allowed := primitives in {everything}.
            Print Assumptions primitives. Print Assumptions everything."
        ),
    )?;
    let (allowed, used) = printed.rsplit_once("Axioms:").context("Coq did not list the assumptions")?;
    let allowed: BTreeSet<&str> = allowed.lines().collect();
    let others: Vec<&str> = used.lines().filter(|line| !line.is_empty() && !allowed.contains(line)).collect();
    ensure!(others.is_empty(), "it assumes more than Coq's primitives:\n{}", others.join("\n"));
    Ok(())
}

/// The full name of everything in some modules. `Search` would leave out some, by their names.
fn constants(compile: Compile, preamble: &str, modules: &[String]) -> Result<Vec<String>> {
    let requests: String = modules.iter().map(|module| format!(" Print Namespace {module}.")).collect();
    let printed = compile("Names", format!("{preamble}{requests}"))?;
    let mut module = "";
    let mut constants = Vec::new();
    // Each module's name is on a line of its own, and then come its constants, each with its type.
    for line in printed.lines().filter(|line| !line.is_empty() && !line.starts_with(' ')) {
        match line.split_once(':').context("Coq listed something that has no name")? {
            (name, "") if modules.iter().any(|it| it == name) => module = name,
            (name, _) => constants.push(format!("{module}.{name}")),
        }
    }
    Ok(constants)
}

/// A term that depends on each of some things, whatever their types.
fn mentioning<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("let it := @{name} in ")).chain(["tt".into()]).collect()
}
