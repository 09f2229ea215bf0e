use super::path::WalkPath;
use super::reference::reference_walk;
use super::walker::{Step, Walk};
use crate::board::{Board, Cell};
use crate::budget::Budget;
use crate::rules::WalkRules;
use crate::rules::random::{random_board, random_piece, random_without};
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use std::collections::HashSet;

fn check(rules: &WalkRules, steps: u64, random: &mut SmallRng) {
    let (mut walk, mut path) = (Walk::new(rules).unwrap(), vec![rules.start]);
    let mut kept = WalkPath::of(&walk);
    let mut choices = vec![(0, walk.choices())];
    let pause = random.random_range(0..steps);
    for moves in [pause, steps - pause] {
        let keep = |step: Step| {
            path.push(step.label);
            kept.push(step);
            Ok(())
        };
        walk.advance(moves, &Budget::default(), keep).unwrap();
        choices.push((walk.moves() as usize, walk.choices()));
    }
    for (moves, choices) in choices {
        assert_eq!(kept.choices(moves), choices, "{rules}, after {moves} moves");
    }
    let visited: HashSet<&u64> = path.iter().collect();
    let is_done = |label: u64| visited.contains(&(label + 1)) || rules.left_out.holds(label);
    let has_every_cell = rules.board().cells().is_some_and(|cells| (0..cells).all(is_done));
    assert_eq!(walk.is_whole_tour(), has_every_cell && walk.is_trapped(), "{rules}");
    let expected = reference_walk(rules, steps + 1);
    assert_eq!(path, expected[..expected.len().min(steps as usize + 1)], "{rules}");
    assert_eq!(walk.is_trapped(), expected.len() as u64 <= steps + 1, "{rules}");
    assert_eq!(Some(&walk.highest()), path.iter().max());
    assert_eq!(&WalkRules::from_json(&rules.to_json()).unwrap(), rules);
    assert_eq!(&WalkRules::new(rules.piece.clone()).with_options(rules.options()).unwrap(), rules);
}

#[test]
fn agrees_with_the_reference() {
    let mut random = SmallRng::seed_from_u64(1);
    for board in Board::all().flat_map(|board| [board; 60]) {
        // A board that numbers few cells has no room for the longest leaps.
        let is_small = board.last_label() < 1 << 40;
        let reach = if is_small { 2 } else { *[2, 4, 30, 10_000].choose(&mut random).unwrap() };
        let mut rules = WalkRules::new(random_piece(&mut random, board, reach).parse().unwrap());
        rules.board = board;
        rules.start = *[1, 1, 77, if is_small { 1 << 20 } else { 1 << 40 }].choose(&mut random).unwrap();
        rules.visits = *[1, 1, 1, 2, 3, 9, 200].choose(&mut random).unwrap();
        rules.step_back = random.random_bool(0.2);
        if random.random_bool(0.3) {
            rules.keys = vec![["euclidean", "taxicab", "sup"].choose(&mut random).unwrap().parse().unwrap()];
        }
        let rules = rules.with_options([("board", board.to_string())]).unwrap();
        check(&rules, 6000, &mut random);
    }
}

#[test]
fn variants_agree_with_the_reference_however_they_are_mixed() {
    let keys = "label gap euclidean taxicab sup prime divisors distinct-primes largest-prime digit-sum digit-product \
        written:digits written:factors written:divisors crowd:0 crowd:3";
    let keys: Vec<&str> = keys.split(' ').collect();
    let (mut random, mut checked) = (SmallRng::seed_from_u64(2), 0);
    for _ in 0..1000 {
        let (board, within) = random_board(&mut random);
        let piece = match random.random_bool(0.25) {
            true => ["rook", "bishop", "queen", "nightrider", "rook+@1,2"].choose(&mut random).unwrap().to_string(),
            false => random_piece(&mut random, board, 3),
        };
        let count = *[0, 1, 1, 2, 3].choose(&mut random).unwrap();
        let prefer: Vec<String> = (0..count)
            .map(|_| format!("{}{}", ["", "", "max:"].choose(&mut random).unwrap(), keys.choose(&mut random).unwrap()))
            .collect();
        let forbid: Vec<_> = ["straight", "crossing", "lame", "common-factor", "gap:2", "gap:9"]
            .into_iter()
            .filter(|_| random.random_bool(0.13))
            .collect();
        let without = if random.random_bool(0.3) { random_without(&mut random) } else { String::new() };
        let options = [
            ("board", board.to_string()),
            ("within", within),
            ("without", without),
            ("start", random.random_range(1..12).to_string()),
            ("visits", [1, 1, 1, 2, 5].choose(&mut random).unwrap().to_string()),
            ("step-back", random.random_bool(0.3).to_string()),
            ("prefer", prefer.join(",")),
            ("forbid", forbid.join(",")),
            ("first", random.random_range(0..2).to_string()),
        ];
        if let Ok(rules) = WalkRules::new(piece.parse().unwrap()).with_options(options) {
            // Trial division is slow where a walk that makes for the edge soon gets to.
            let is_slow = prefer.iter().any(|key| key.contains("written")) || rules.moves().unwrap().is_rider();
            check(&rules, if is_slow { 60 } else { 250 }, &mut random);
            checked += 1;
        }
    }
    assert!(checked > 450, "{checked}");
}

#[test]
fn a_kept_path_knows_the_choices_at_every_move() {
    for (piece, flags) in [
        ("knight", " --visits 2"),
        ("knight", " --step-back --forbid crossing"),
        ("knight", " --step-back --forbid lame,straight"),
        ("knight", " --step-back --forbid lame,common-factor --without 9,12"),
        ("bishop", " --forbid straight,gap:3 --without prime"),
    ] {
        let options = crate::rules::options::split_flags(flags).1;
        let rules = WalkRules::new(piece.parse().unwrap()).with_options(options).unwrap();
        let mut walk = Walk::new(&rules).unwrap();
        let mut path = WalkPath::of(&walk);
        let mut expected = Vec::new();
        for _ in 0..1100 {
            expected.push(walk.choices());
            let keep = |step: Step| {
                path.push(step);
                Ok(())
            };
            walk.advance(1, &Budget::default(), keep).unwrap();
        }
        assert_eq!(walk.moves(), 1100, "{rules}");
        for (moves, expected) in expected.into_iter().enumerate() {
            assert_eq!(path.choices(moves), expected, "{rules}, after {moves} moves");
        }
    }
}

#[test]
fn rules_without_a_meaning_are_refused() {
    for (piece, options, cause) in [
        ("knight/zebra", "", "sequence"),
        ("queen", " --prefer prime", "needs within"),
        ("queen", " --forbid crossing", "rider"),
        ("queen", " --within 5 --prefer crowd:2", "rider"),
        ("queen", " --start 1e17", "rider"),
        ("knight", " --board hex --forbid lame", "hex"),
        ("knight", " --within 1 --start 10", "9 cells"),
        ("knight", " --prefer crowd", "crowd:7"),
        ("knight", " --prefer primes", "did you mean 'prime'"),
        ("knight", " --forbid turning", "straight"),
        ("knight", " --forbid gap", "gap:2"),
        ("knight", " --forbid gap:0,gap:1e7", "from 1 to 1,000,000"),
        ("bishop", " --forbid common-factor", "needs within"),
        ("knight", " --board round --start 1e10", "5,026,"),
    ] {
        let rules = WalkRules::new(piece.parse().unwrap()).with_options(crate::rules::options::split_flags(options).1);
        assert!(rules.unwrap_err().to_string().contains(cause), "{piece}{options}");
    }
}

#[test]
fn a_runaway_piece_is_stopped() {
    for board in ["square", "round"] {
        let rules = WalkRules::new("@10000,0".parse().unwrap()).with_options([("board", board)]).unwrap();
        let outcome = Walk::new(&rules).unwrap().skip(u64::MAX, &Budget::default());
        assert!(outcome.unwrap_err().to_string().contains("too far out"), "{board}");
    }
}

#[test]
fn an_uncrossed_path_never_passes_over_its_own_corners() {
    let mut moves = 0;
    for start in 1..=20 {
        let options = [("forbid", "crossing".into()), ("start", start.to_string())];
        let rules = WalkRules::new("knight+dabbaba".parse().unwrap()).with_options(options).unwrap();
        let mut walk = Walk::new(&rules).unwrap();
        let mut path = vec![walk.cell()];
        walk.advance(1000, &Budget::default(), |step| {
            path.push(step.cell);
            Ok(())
        })
        .unwrap();
        let passes_over = |ends: &[Cell]| path.iter().any(|&corner| corner * 2 == ends[0] + ends[1]);
        assert!(!path.windows(2).any(passes_over), "from {start}");
        moves += walk.moves();
    }
    assert!(moves > 100, "{moves}");
}
