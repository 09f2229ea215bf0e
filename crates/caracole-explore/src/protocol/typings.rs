//! Generates the page's typings. They are kept in the repository, so that the page can be checked without Rust.

use super::exchanges::{Replies, Requests};
use super::replies::Setup;
use super::specs::WalkSpec;
use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/js/protocol.d.ts");
const HEADING: &str = "// Generated from src/protocol by `cargo xtask typings`. Do not edit it.\n";

/// Each named type's declaration, by name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only derived types have a file of their own to be exported to.
        if T::output_path().is_none() || self.1.contains_key(&T::ident(&self.0)) {
            return;
        }
        let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0));
        self.1.insert(T::ident(&self.0), declaration.replace(" \n", "\n"));
        T::visit_dependencies(self);
    }
}

#[test]
fn the_page_has_the_typings_of_these_types() {
    let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    found.visit::<Requests>();
    found.visit::<Replies>();
    found.visit::<Setup>();
    found.visit::<WalkSpec>();
    let typings: String = [HEADING.to_owned()].into_iter().chain(found.1.into_values()).collect();
    if std::env::var_os("CARACOLE_WRITE_TYPINGS").is_some() {
        std::fs::write(PATH, &typings).unwrap();
    }
    assert!(std::fs::read_to_string(PATH).unwrap() == typings, "they are out of date: run cargo xtask typings");
}
