//! Sizes that only leaps can reach, with no proof file.

use crate::support::{Folder, counts, digits};

#[test]
fn a_game_that_settles_answers_every_command_as_its_proof_does() {
    let folder = Folder::new();
    folder.ok("prove ferz knight -o proof.json");
    for line in [
        "place GAME --cells 1e100",
        "cell GAME --at 1e100,7",
        "cell GAME --label 1e999",
        "terms GAME --of army:2 --from 1e50 -n 5",
        "terms GAME --of ring:1 --from 1e30 -n 5",
        "terms GAME --of owner --from 1e19 -n 50",
    ] {
        let [live, proved] = ["ferz knight", "proof.json"].map(|game| folder.json(&line.replace("GAME", game)));
        assert_eq!(live, proved, "{line}");
    }
    for name in ["far.csv", "far.npy"] {
        let [live, proved] = ["ferz knight", "proof.json"].map(|game| {
            folder.ok(&format!("render {game} --center 1e40,-1e40 --radius 9 -o {name}"));
            folder.read(name)
        });
        assert!(live == proved, "{name}");
    }
}

#[test]
fn counting_drawing_and_analysing_agree_on_a_game_that_never_settles() {
    let folder = Folder::new();
    // These come from another engine, which plays every ring.
    let expected = ["31410213880346", "31410208367301", "31410217213677"];
    for output in ["", "--size 300 -o shares.png", "--size 300 --view grain -o grain.png"] {
        assert_eq!(counts(&folder.json(&format!("place three-knights --radius 5000000 {output}"))), expected);
    }
    let analysis = folder.json("analyse three-knights --radius 5000000");
    assert_eq!(analysis["counts"].as_array().unwrap().iter().map(digits).collect::<Vec<_>>(), expected);
    assert_eq!(analysis["class"], "looks settled");
}

#[test]
fn terms_leap_after_a_near_one_and_when_none_is_near() {
    let folder = Folder::new();
    folder.ok("prove knight knight -o proof.json");
    for step in ["1e7,1", "2e9,-300"] {
        let [live, proved] =
            ["two-knights", "proof.json"].map(|it| folder.ok(&format!("terms {it} --of move --along {step} -n 3")));
        assert!(live == proved && live.split(',').count() == 3, "{live}");
    }
    folder.fails("terms knight knight --attacks none --of empty", 1, "has settled, and has no more such cells");
}

#[test]
fn far_numbers_are_told_exactly() {
    let folder = Folder::new();
    let game = "zebra knight --attacks 10,10 --radius 49999999999";
    let pieces: Vec<i128> =
        counts(&folder.json(&format!("place {game}"))).iter().map(|it| it.parse().unwrap()).collect();
    let words = folder.ok(&format!("analyse {game}")).replace(',', "");
    assert!(words.contains(&format!(" {} turns ahead", (pieces[0] - pieces[1]).abs())), "{words}");
    folder.ok("render --move 1e40 --size 600 -o move.svg");
    assert!(folder.text("move.svg").contains("Move 1e40: "));
}

#[test]
#[ignore = "slow"]
fn a_refusal_allows_for_memory_and_names_it() {
    let folder = Folder::new();
    folder.fails("place king knight --attacks 10,00 --cells 1e40 --memory 4G", 2, "10^9 cells in 4,096 MB of memory");
}

#[test]
fn a_size_that_no_leap_can_reach_is_refused_at_once() {
    let folder = Folder::new();
    folder.fails("place hex-pinwheel --cells 1e20", 2, "only leapers on the square spiral can leap");
    folder.fails("place three-knights --cells 1e20 -o board.caracole", 2, "the limit is 10^16 cells");
    assert!(folder.names("").is_empty());
}

#[test]
#[ignore = "slow"]
fn a_game_that_has_not_settled_says_how_far_it_can_go() {
    Folder::new().fails("cell three-knights --at 1e100,7", 2, "it can go to 10^25 cells");
}

#[test]
#[ignore = "slow"]
fn antelope_and_dabbaba_are_proved() {
    let folder = Folder::new();
    let theorem = folder.json("prove antelope dabbaba");
    assert_eq!((&theorem["start_ring"], &theorem["period"]), (&153_955.into(), &12.into()));
}
