//! Tests of each step alone, so that they take seconds. The command's tests check a whole proof.

mod arithmetic;
mod conditions;
mod damage;
mod graphs;
mod samples;
mod stages;
mod windows;
