//! No size is special: every command works on every board, at every small radius and at sizes that end inside a ring.

use crate::support::{Folder, counts};
use caracole::place::reference_board;
use caracole::{Board, Game};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng, rngs::SmallRng};

const LARGEST_RADIUS: u64 = 70;
const GAMES: [&str; 6] =
    ["knight knight", "wazir ferz", "knight", "king zebra ferz", "knight/zebra camel", "bishop knight"];
const SMALL: &str = "--size 32";

/// A command may refuse a size in its own words, but it never crashes or fails.
fn works_or_refuses(folder: &Folder, line: &str, cause: &str) {
    let output = folder.run(line);
    let message = String::from_utf8_lossy(&output.stderr);
    let is_refused = output.status.code() == Some(2) && message.contains(cause);
    assert!(output.status.success() || is_refused, "{line}: {message}");
    assert!(!String::from_utf8_lossy(&output.stdout).contains("NaN"), "{line}");
}

fn try_every_command(pieces: &str, board: &str, cells: u64, random: &mut SmallRng) {
    let (folder, game) = (Folder::new(), format!("{pieces} --board {board}"));
    let rules = pieces.parse::<Game>().unwrap().with_options([("board", board)]).unwrap();
    let (radius, owners) = (rules.board().ring(cells - 1), reference_board(&rules, cells as usize));
    let count = |army: usize| owners.iter().filter(|&&owner| usize::from(owner) == army).count().to_string();

    let placed = folder.json(&format!("place {game} --cells {cells} {SMALL} -o a.png -o a.npy -o a.caracole"));
    assert_eq!(counts(&placed), (1..=rules.armies().len()).map(count).collect::<Vec<_>>(), "{game}, {cells} cells");
    assert_eq!(folder.saved_cells("a.caracole"), cells);
    assert_eq!(folder.json(&format!("cell a.caracole --label {}", cells - 1))["army"], owners[cells as usize - 1]);
    works_or_refuses(&folder, &format!("analyse {game} --cells {cells} -o c.svg -o t.csv"), " too ");
    folder.ok(&format!("render a.caracole {SMALL} --view {} -o a.svg", ["grain", "auto"].choose(random).unwrap()));
    let terms = folder.json(&format!("terms {game} --of owner --from {cells} -n 1"));
    assert_eq!(terms[0], owners[cells as usize - 1]);
    folder.ok(&format!("animate {game} --cells {cells} {SMALL} --seconds 1 --fps 2 --slow-moves 0 -o a.apng"));

    let bound = if board.starts_with("inward") { String::new() } else { format!(" --within {radius}") };
    folder.ok(&format!("walk knight --board {board}{bound} --max-steps 500 {SMALL} -o w.png -o w.npy"));
    let survey = format!("survey --pieces knight --board {board} --radius {radius} --prove-cells {cells} -o s");
    works_or_refuses(&folder, &survey, "survey");
}

fn sweep(name: &str) {
    let mut random = SmallRng::seed_from_u64(name.bytes().map(u64::from).sum());
    for radius in 0..=LARGEST_RADIUS {
        let board = name.replace("W", &random.random_range(1..60).to_string()).replace("N", &(radius + 1).to_string());
        // A shell of the Hilbert curve has three times the cells of all the others, so it takes the spiral's sizes.
        let rings = if name == "hilbert" { Board::default() } else { board.parse().unwrap() };
        let whole = rings.cells_within(radius).unwrap();
        let inner = radius.checked_sub(1).and_then(|it| rings.cells_within(it)).filter(|&it| it < whole);
        let inside = random.random_range(inner.unwrap_or(0) + 1..=whole);
        for cells in [whole, inside].into_iter().take(if radius % 4 == 0 { 2 } else { 1 }) {
            try_every_command(GAMES.choose(&mut random).unwrap(), &board, cells, &mut random);
        }
    }
}

macro_rules! sweeps {
    ($($test:ident $board:literal)*) => {$(
        #[test]
        #[ignore = "slow"]
        fn $test() {
            sweep($board);
        }
    )*};
}

sweeps! {
    square "square" hex "hex" diamond "diamond" quadrant "quadrant" antidiagonal "antidiagonal" half_plane "half-plane"
    round "round" triangle "triangle"
    hilbert "hilbert" rows "rows:W" snake "snake:W" inward "inward:N"
}

#[test]
fn a_proof_is_sought_and_used_at_any_size() {
    let folder = Folder::new();
    folder.ok("prove ferz knight -o p.json");
    for radius in 0..=LARGEST_RADIUS {
        let cells = 4 * radius * radius + radius + 1;
        assert!(matches!(folder.run(&format!("prove ferz knight --max-cells {cells}")).status.code(), Some(0 | 1)));
        let [proved, played] = ["p.json", "ferz knight"].map(|it| folder.json(&format!("place {it} --cells {cells}")));
        assert_eq!(proved, played);
    }
}
