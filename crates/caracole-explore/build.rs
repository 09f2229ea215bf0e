//! The explorer's files are embedded in the binary, so a change to them has to rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
