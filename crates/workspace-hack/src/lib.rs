//! It has no code. Each macro asks other features of `syn`, which would rebuild all that uses a derive macro.
