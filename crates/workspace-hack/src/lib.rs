//! It has no code. ts-rs and PyO3 each ask more of `syn`, which would rebuild all that uses a derive macro.
