//! The placement game as anybody would first write it: the yardstick of `cargo xtask bench wide`. It shares no code
//! with Caracole.
//!
//! ```text
//! plain CELLS RING MATRIX ARMY... [--board NAME] [--turns LIST] [--opening LIST] [--spirals LIST] [--within R]
//!     [--shared-cursor] [--without LIST|prime]
//! plain 1002001 500 01,10 "r0,1 r1,0" "1,2 -2,1/0,3"
//! ```
//!
//! It prints each army's pieces among the first CELLS cells, the last of which is in RING. An army is its kinds of piece
//! with `/` between, and a kind is its offsets, if it has any. One with an `r` rides both ways, and one with an `o` rides
//! one way. The status is 1 if an army runs off the grid.

mod board;
mod cursor;
mod game;
mod grid;
mod play;
mod primes;
mod riders;
mod round;

use std::process::ExitCode;

fn main() -> ExitCode {
    let game = game::Game::read(std::env::args().skip(1));
    // Narrower masks make a smaller grid.
    let counts = if game.armies.len() <= 16 { play::counts::<u16>(&game) } else { play::counts::<u32>(&game) };
    let Some(counts) = counts else {
        eprintln!("an army ran off the grid");
        return ExitCode::FAILURE;
    };
    println!("{counts:?}");
    ExitCode::SUCCESS
}
