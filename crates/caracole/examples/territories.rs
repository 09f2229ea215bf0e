//! Prints the middle of a board, and then counts a billion cells.
//!
//!     cargo run --release --example territories -- knight zebra

use caracole::{Board, Game, Placement};

const RADIUS: i64 = 20;

fn main() -> Result<(), caracole::Error> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let game: Game = if words.is_empty() { Game::default() } else { words.join(" ").parse()? };
    let side = 2 * RADIUS as usize + 1;
    let mut rows = vec![vec!['.'; side]; side];

    let mut placement = Placement::new(&game);
    placement.play_to((side * side) as u64, |span| {
        for (index, army) in game.armies().iter().enumerate() {
            for cell in span.pieces(index).map(|label| Board::Square.cell(label)) {
                rows[(RADIUS - cell.y) as usize][(RADIUS + cell.x) as usize] =
                    army.name().chars().next().unwrap_or('?');
            }
        }
    })?;
    rows.iter().for_each(|row| println!("{}", row.iter().flat_map(|&letter| [letter, ' ']).collect::<String>()));

    placement.play_to(1_000_000_000, |_| {})?;
    for (army, count) in game.armies().iter().zip(placement.counts()) {
        println!("{} holds {count} of the first billion cells", army.name());
    }
    Ok(())
}
