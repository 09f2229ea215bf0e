//! A proof as a file for the Coq library in `formal/`. Nothing here is trusted: Coq refuses a false statement.

mod file;
mod limits;
mod regions;
#[cfg(test)]
mod tests;
