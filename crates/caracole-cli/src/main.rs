//! The `caracole` command.

fn main() -> std::process::ExitCode {
    caracole_cli::run(std::env::args_os()).into()
}
