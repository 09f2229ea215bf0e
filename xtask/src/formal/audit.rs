//! Fails if anything is admitted or assumed. Coq itself says what the modules define, and what that rests on.

use super::coq::Coq;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;

/// The operations that `formal/Centre.v` uses. Coq lists them as assumptions, but they are part of its kernel. No axiom about
/// them is allowed.
const INTEGER_OPERATIONS: [&str; 9] = ["add", "sub", "mul", "land", "lor", "lsl", "lsr", "eqb", "ltb"];
const ARRAY_OPERATIONS: [&str; 3] = ["make", "get", "set"];

pub fn assumptions(coq: &Coq, modules: &[&str]) -> Result<()> {
    let modules: Vec<String> = modules.iter().map(|module| format!("Caracole.{module}")).collect();
    let modules = modules.join(" ");
    let require = format!("Require Coq.Array.PArray {modules}.");
    let defined = coq.compile("Names", format!("{require} Set Search Output Name Only. Search _ inside {modules}."))?;

    let integers = INTEGER_OPERATIONS.map(|name| format!("Coq.Numbers.Cyclic.Int63.PrimInt63.{name}"));
    let arrays = ARRAY_OPERATIONS.map(|name| format!("Coq.Array.PArray.{name}"));
    let primitives = mentioning(integers.iter().chain(&arrays).map(String::as_str));
    let everything = mentioning(defined.split_whitespace());
    // Both lists come from one run, in which Coq prints each thing under one name.
    let printed = coq.compile(
        "Audit",
        format!(
            "{require} Set Printing Width 100000.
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

/// A term that depends on each of some things, whatever their types.
fn mentioning<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("let it := @{name} in ")).chain(["tt".into()]).collect()
}
