//! The examples in the READMEs. `tests/python/test_manual.py` checks that they are the same.

use caracole::saved::SavedBoard;
use caracole::{Budget, Game, Result};

#[test]
fn a_game_is_counted() -> Result<()> {
    let budget = caracole::Budget::default();
    let mut board = caracole::open("knight zebra", &budget)?.source(&budget)?;
    println!("{:?}", board.counts(1_000_000)?);

    assert_eq!(board.counts(25)?, [12.into(), 5.into()]);
    Ok(())
}

#[test]
fn a_saved_board_is_read_and_drawn() -> Result<()> {
    let folder = tempfile::tempdir()?;
    // The other test uses no file.
    std::env::set_current_dir(&folder)?;
    SavedBoard::save("board.caracole", &Game::default(), 4001 * 4001, &Budget::default())?;

    let budget = caracole::Budget::default();
    let mut board = caracole::open("board.caracole", &budget)?.source(&budget)?; // or a game, or a proof
    println!("{:?}", board.ring_counts(0, 100)?);
    caracole::Picture::of(&mut board).radius(2000).save("board.png")?;

    assert_eq!(caracole::open("board.png", &budget)?.game()?, &Game::default());
    Ok(())
}
