//! Writes the JavaScript that loads a WebAssembly module. It is a program of its own since it is slow to compile, and
//! only the static site needs it.

use anyhow::Result;
use clap::Parser;
use std::path::PathBuf;

#[derive(Parser)]
struct Args {
    module: PathBuf,
    output_folder: PathBuf,
}

fn main() -> Result<()> {
    let args = Args::parse();
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(args.module)
        .out_name("engine")
        .web(true)?
        .remove_name_section(true)
        .generate(args.output_folder)
}
