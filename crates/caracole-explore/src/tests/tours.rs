//! Every figure that a tour tells, and what its words claim, against the plain reference.

use super::asking::ask;
use crate::session::Session;
use caracole::board::{Cell, Point};
use caracole::place::reference_board;
use caracole::proof::ProofSearch;
use caracole::{BigInt, Board, Budget, Game};
use serde_json::{Value, json};

const BLACK: u8 = 1;
const RED: u8 = 2;
const BLUE: u8 = 3;
const CORNERS: [(i64, i64); 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
const LEAPS: [(i64, i64); 8] = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// Gives the cell of one side of a ring that is some way along it.
type Side = fn(i64, i64) -> (i64, i64);

fn tour(stop: &str) -> Vec<Value> {
    let reply = ask(&mut Session::new(&Budget::default(), None), json!({"tour": stop})).0;
    reply.as_array().unwrap_or_else(|| panic!("{reply}")).clone()
}

/// Requires the figures in each stop's sentences, and then in its captions, to be exactly these. A power is its base.
fn expect_figures(tour: &[Value], expected: &[(&str, Vec<i64>)]) {
    let figures_of = |stop: &Value| {
        let sentences = ["sentences", "onceProved"].into_iter().flat_map(|key| stop[key].as_array().unwrap());
        let captions = marks(stop, "caption").into_iter().map(|mark| &mark["text"]);
        let words: String = sentences.chain(captions).map(|text| text.to_string().replace(',', "")).collect();
        words.split(|letter: char| !letter.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
    };
    let told: Vec<(&str, Vec<i64>)> = tour.iter().map(|it| (it["name"].as_str().unwrap(), figures_of(it))).collect();
    assert_eq!(told, expected);
}

fn stop<'a>(tour: &'a [Value], name: &str) -> &'a Value {
    tour.iter().find(|stop| stop["name"] == name).unwrap()
}

fn marks<'a>(stop: &'a Value, kind: &str) -> Vec<&'a Value> {
    stop["marks"].as_array().unwrap().iter().map(|pair| &pair[1]).filter(|mark| mark["kind"] == kind).collect()
}

fn cell(place: &Value) -> (i64, i64) {
    [0, 1].map(|axis| place[axis].as_str().unwrap().parse().unwrap()).into()
}

fn label((x, y): (i64, i64)) -> usize {
    Board::Square.label(Cell::new(x, y)).unwrap() as usize
}

fn end_of(ring: i64) -> usize {
    (2 * ring as usize + 1).pow(2)
}

/// Each cell's army, from 1, by its label.
struct Reference(Vec<u8>);

impl Reference {
    fn owner(&self, cell: (i64, i64)) -> u8 {
        self.0[label(cell)]
    }

    fn count(&self, army: u8, labels: std::ops::Range<usize>) -> i64 {
        self.0[labels].iter().filter(|&&owner| owner == army).count() as i64
    }

    /// The move on which one of two armies comes to a cell, to take it or to pass it.
    fn arrival(&self, army: u8, cell: (i64, i64)) -> i64 {
        2 * self.count(army, 0..label(cell)) + i64::from(army)
    }

    /// The cells across a band on a ring and the next, between the solid corners.
    fn band_width(&self, ring: i64, at: Side) -> i64 {
        let is_unlike =
            |along, end| [ring, ring + 1].iter().any(|&it| self.owner(at(it, along)) != self.owner(at(ring, end)));
        let first = (-ring..ring).find(|&along| is_unlike(along, -ring)).unwrap();
        let last = (-ring..ring).rfind(|&along| is_unlike(along, ring)).unwrap();
        last - first + 1
    }
}

#[test]
fn the_tour_of_two_knights_tells_what_the_reference_does() {
    const RINGS: i64 = 4200;
    let board = Reference(reference_board(&Game::default(), end_of(RINGS)));
    let tour = tour("spiral");

    let on_ring_73 = |army| board.count(army, end_of(72)..end_of(73));
    let patch_width = |ring: i64| (0..ring).take_while(|back| board.owner((ring - back, ring)) == BLACK).count() as i64;
    let changes_hands = |ring: &i64| {
        CORNERS.iter().any(|(x, y)| board.owner((x * ring, y * ring)) != board.owner((x * (ring - 1), y * (ring - 1))))
    };
    let last_theft = (1..=RINGS).rfind(changes_hands).unwrap();
    let sides: [Side; 4] = [|r, a| (r, a), |r, a| (a, r), |r, a| (-r, a), |r, a| (a, -r)];
    let widths = sides.map(|side| board.band_width(RINGS - 1, side));
    let changes = |ring: &i64| {
        sides
            .iter()
            .any(|at| (-500..500).any(|along| board.owner(at(*ring, along)) != board.owner(at(ring - 2, along))))
    };
    let last_change = (600..=RINGS).rfind(changes).unwrap();
    expect_figures(
        &tour,
        &[
            ("spiral", vec![0, 2, end_of(1) as i64, end_of(2) as i64 - 1]),
            ("first-moves", vec![1, 4]),
            ("noise", vec![]),
            ("solid", vec![4]),
            ("spreading", vec![20, patch_width(20), 50, patch_width(50)]),
            ("race", vec![73, on_ring_73(BLACK), on_ring_73(RED)]),
            ("corner", vec![]),
            ("border", vec![]),
            ("see-saw", vec![last_theft]),
            ("bands", widths.into()),
            ("last-change", vec![last_change, last_change]),
            ("proof", vec![last_change, 10]),
            ("far", vec![10, 10]),
        ],
    );
    assert_eq!([board.0[1], board.0[5]], [RED, BLACK]);
    assert_eq!([(-1, 1), (-1, 0)].map(|cell| (label(cell), board.arrival(BLACK, cell))), [(4, 5), (5, 5)]);
    assert_eq!(CORNERS.map(|(x, y)| board.owner((x * RINGS, y * RINGS))), [RED, RED, BLACK, BLACK]);

    // What is outlined as solid is.
    for outline in ["noise", "spreading"].into_iter().flat_map(|name| marks(stop(&tour, name), "outline")) {
        let [low, high] = ["low", "high"].map(|corner| cell(&outline[corner]));
        let mut cells = (low.0..=high.0).flat_map(|x| (low.1..=high.1).map(move |y| (x, y)));
        assert!(board.owner(low) != 0 && cells.all(|it| board.owner(it) == board.owner(low)), "{outline}");
    }

    // Each arrow is from a knight that is there before its enemy comes to the cell that it points at.
    for (name, army, count) in [("first-moves", RED, 1), ("solid", BLACK, 4)] {
        let arrows = marks(stop(&tour, name), "arrow");
        assert_eq!(arrows.len(), count, "{name}");
        for [from, to] in arrows.into_iter().map(|arrow| ["from", "to"].map(|end| cell(&arrow[end]))) {
            assert!(LEAPS.contains(&(to.0 - from.0, to.1 - from.1)) && board.owner(from) == army, "{name}");
            assert!(board.arrival(army, from) < board.arrival(BLACK + RED - army, to), "{name}");
        }
    }

    // Black comes to each grey knight's cell just after Red has taken the gold one, which is a ring further out.
    for (name, count) in [("corner", 2), ("border", 1)] {
        let gold = cell(&marks(stop(&tour, name), "outline")[0]["low"]);
        let ghosts = marks(stop(&tour, name), "ghost");
        assert_eq!((ghosts.len(), board.owner(gold)), (count, RED), "{name}");
        assert_eq!(stop(&tour, name)["clip"]["climax"], board.arrival(RED, gold).to_string());
        for ghost in ghosts.into_iter().map(|ghost| cell(&ghost["cell"])) {
            assert!(LEAPS.contains(&(gold.0 - ghost.0, gold.1 - ghost.1)) && ghost.0.max(ghost.1) == gold.0 - 1);
            let guards =
                LEAPS.map(|(x, y)| (ghost.0 + x, ghost.1 + y)).into_iter().filter(|&it| board.owner(it) == RED);
            assert_eq!(guards.min_by_key(|&it| label(it)), Some(gold), "{name}: nothing else had kept Black out");
            assert!(board.owner(ghost) == 0 && board.arrival(RED, gold) < board.arrival(BLACK, ghost), "{name}");
        }
    }

    // Red starts the race behind, and is ahead at the end of each ring once it has overtaken.
    let lead = |ring: i64| board.count(BLACK, 0..end_of(ring)) - board.count(RED, 0..end_of(ring));
    assert!(lead(70) < 0 && (70..77).all(|ring| lead(ring + 1) > lead(ring)));
    assert!(board.arrival(RED, (77, 77)) < board.arrival(BLACK, (76, 76)));

    // Nobody guards the column's cells, and Red's lead there falls by one turn a ring until it is gone.
    let mut lead = board.count(BLACK, 0..label((146, 1500))) - board.count(RED, 0..label((146, 1500)));
    for ring in (1500..last_change).step_by(2) {
        assert_eq!((lead, board.owner((146, ring))), (last_change - 1 - ring, RED));
        assert!(LEAPS.iter().all(|(x, y)| board.owner((146 + x, ring + y)) == 0));
        let between = label((146, ring))..label((146, ring + 2));
        lead += board.count(BLACK, between.clone()) - board.count(RED, between);
    }
    assert!((last_change..RINGS).step_by(2).all(|ring| board.owner((146, ring)) == BLACK));
    let afterwards = label((146, last_change))..label((146, RINGS));
    assert_eq!(board.count(BLACK, afterwards.clone()), board.count(RED, afterwards));

    // The proof agrees, and has the same cells at 10^100.
    let budget = Budget::default();
    let mut search = ProofSearch::usual(&Game::default(), &budget).unwrap();
    let proof = std::iter::repeat_with(|| search.step().unwrap()).flatten().next().unwrap();
    assert!(proof.theorem(&budget).unwrap().sentences().concat().contains("last changes on ring 4,112"));
    let mut source = proof.source(&budget);
    let far: BigInt = stop(&tour, "far")["frame"]["centre"][1].as_str().unwrap().parse().unwrap();
    assert_eq!(
        [&far.to_string(); 2],
        [&format!("1{:0>100}", ""), &stop(&tour, "proof")["flight"]["radius"].as_str().unwrap().to_owned()]
    );
    for (x, y) in (136..156).flat_map(|x| (0..4).map(move |y| (x, y))) {
        let army = source.cell_at(Point::new(x, &far + y)).unwrap().piece.map_or(0, |piece| piece.army as u8 + 1);
        assert_eq!(army, board.owner((x, 4150 + y)));
    }
}

#[test]
fn the_tour_of_three_knights_tells_what_the_reference_does() {
    const RING: i64 = 3000;
    let board = Reference(reference_board(&"knight knight knight".parse().unwrap(), end_of(RING)));
    let tour = tour("three-sectors");
    let armies = [BLACK, RED, BLUE];

    let tile = marks(stop(&tour, "three-weave"), "outline")[0];
    let [low, high] = ["low", "high"].map(|corner| cell(&tile[corner]));
    let woven_at = |shift: i64| {
        let owners: Vec<u8> = (low.0..=high.0)
            .flat_map(|x| (low.1..=high.1).map(move |y| (x + shift, y - 2 * shift / 3)))
            .map(|it| board.owner(it))
            .collect();
        let count = |army| owners.iter().filter(|&&owner| owner == army).count() as i64;
        vec![owners.len() as i64, count(BLUE), count(RED), count(0)]
    };
    assert!((0..300).all(|shift| woven_at(shift) == woven_at(0)));

    let percent = |cells: i64, of: usize| (100.0 * cells as f64 / of as f64).round() as i64;
    let [share, red, blue] = armies.map(|army| percent(board.count(army, 0..end_of(RING)), end_of(RING)));

    // With flat borders, Black's wedge above the axis would be Blue's, and Red's below it would be woven.
    let west = (0..RING).rfind(|&y| board.owner((-RING, y)) == BLACK).unwrap();
    let east = (RING / 5..RING).find(|&y| board.owner((RING, -y)) != RED).unwrap();
    let south = (RING / 5..RING).find(|&x| board.owner((x, -RING)) != BLUE).unwrap();
    let weave = 2 * RING - south;
    let flat = [2 * RING, 2 * RING + weave / 6, 2 * RING + south + weave / 2].map(|it| percent(it, 8 * RING as usize));
    let angles = [west, east].map(|cells| (cells as f64 / RING as f64).atan().to_degrees().round() as i64);
    expect_figures(
        &tour,
        &[
            ("three-sectors", vec![]),
            ("three-weave", woven_at(0)),
            ("three-shares", flat.into()),
            (
                "three-angles",
                [&[share][..], &angles, &[(RING as f64 / south as f64).round() as i64], &angles, &[share, red, blue]]
                    .concat(),
            ),
            ("three-staircase", vec![]),
        ],
    );
    let corners = CORNERS.map(|(x, y)| board.owner((x * RING, y * RING)));
    assert_eq!(corners[..3], [RED, BLUE, BLACK]);

    // The border follows the marked step, and Red gains on the others along the flat part and loses on the diagonal.
    let [flat, diagonal] = [0, 1].map(|part| {
        let points = &marks(stop(&tour, "three-staircase"), "line")[part]["points"];
        [cell(&points[0]), cell(&points[1])]
    });
    assert!(
        (flat[0].1 - flat[1].1).abs() <= 6
            && (diagonal[1].0 - diagonal[0].0 + diagonal[1].1 - diagonal[0].1).abs() <= 12
    );
    assert!(
        [flat, diagonal]
            .as_flattened()
            .iter()
            .all(|&(x, y)| board.owner((x, y)) == RED && board.owner((x, y - 1)) != RED)
    );
    let red_spare = |ring: i64| {
        let [black, red, _] = armies.map(|army| board.count(army, end_of(ring - 3)..end_of(ring + 3)));
        red - black
    };
    assert!(red_spare(flat[1].0) < 0 && red_spare(diagonal[1].0) > 0);
}

#[test]
fn the_tour_of_the_trapped_knight_tells_what_a_plain_walk_does() {
    let mut path = vec![(0, 0)];
    let in_reach = |(x, y): (i64, i64)| LEAPS.map(|(right, up)| (x + right, y + up));
    while let Some(next) =
        in_reach(path[path.len() - 1]).into_iter().filter(|it| !path.contains(it)).min_by_key(|&it| label(it))
    {
        path.push(next);
    }
    let shown = |cell: &(i64, i64)| label(*cell) as i64 + 1;
    let labels: Vec<i64> = path.iter().map(shown).collect();
    let moves = path.len() - 1;
    let tour = tour("trapped-end");
    expect_figures(
        &tour,
        &[
            ("trapped-choice", vec![labels[0], labels[1]]),
            ("trapped-laps", vec![]),
            ("trapped-end", vec![moves as i64, labels[moves], LEAPS.len() as i64]),
            ("trapped-path", vec![path.len() as i64]),
        ],
    );
    let laps = stop(&tour, "trapped-laps");
    let until: usize = laps["clip"]["until"].as_str().unwrap().parse().unwrap();
    for gap in marks(laps, "outline").into_iter().map(|outline| cell(&outline["low"])) {
        assert!(!path[..=until].contains(&gap) && labels[..until].iter().any(|&visited| visited > shown(&gap)));
    }
}

#[test]
fn each_tour_on_offer_starts_where_it_says_with_its_own_game() {
    let entries = ask(&mut Session::new(&Budget::default(), None), json!({"tours": {}})).0;
    assert_eq!(entries.as_array().unwrap().len(), 3);
    for entry in entries.as_array().unwrap() {
        let first = &tour(entry["firstStop"].as_str().unwrap())[0];
        assert_eq!((&first["name"], &first["description"]), (&entry["firstStop"], &entry["description"]));
    }
}
