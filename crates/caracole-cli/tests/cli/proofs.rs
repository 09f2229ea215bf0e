//! Proving, verifying, and using a proof as a game.

use crate::support::{Folder, counts, digits};
use caracole::BigInt;
use serde_json::{Value, json};

#[test]
#[ignore = "slow"]
fn two_knights_split_the_plane() {
    let folder = Folder::new();
    let theorem = folder.json("prove knight knight -o proof.json");
    assert_eq!(json!([theorem["start_ring"], theorem["period"], theorem["central_radius"]]), json!([4110, 2, 396]));
    let bands: Vec<&str> =
        theorem["bands"].as_array().unwrap().iter().map(|band| band["condition"].as_str().unwrap()).collect();
    assert_eq!(bands, ["-231 ≤ y ≤ 247", "-206 ≤ x ≤ 254", "-227 ≤ y ≤ 211", "-235 ≤ x ≤ 231"]);
    let statement = theorem["statement"].to_string();
    assert!(statement.contains("Red holds every cell above the x-axis, and Black holds every cell below"));
    let formulas = &theorem["formulas"];
    assert_eq!(json!([formulas["from_ring"], formulas["period"]]), json!([4111, 2]));
    assert_eq!(formulas["ring"][0], json!([["-59", "4"], ["-51", "4"]]));
    // These counts come from playing 10^12 cells.
    assert_eq!(counts(&folder.json("place proof.json --radius 500000")), ["499973504615", "499973004937"]);
}

#[test]
#[ignore = "slow"]
fn two_antelopes_settle_after_165_000_rings() {
    let folder = Folder::new();
    let theorem = folder.json("prove antelope antelope -o proof.json");
    assert_eq!(json!([theorem["start_ring"], theorem["period"]]), json!([165_876, 24]));
    let change = theorem["stages"].as_array().unwrap().iter().rev().map(|it| &it["change"]).find(|it| !it.is_null());
    let expected = json!({"ring": 165_874, "x": 165_875, "y": 893, "lead": {"ahead": 2, "behind": 1, "loss": 22}});
    assert_eq!(change, Some(&expected));
    let far = |game: &str| counts(&folder.json(&format!("place {game} --radius 200000")));
    assert_eq!(far("proof.json"), far("antelope antelope"));

    // The pattern that holds for 158,000 rings is said to go on.
    let mut early: Value = serde_json::from_str(&folder.text("proof.json")).unwrap();
    let stages = early["stages"].as_array_mut().unwrap();
    stages.truncate(1 + stages.iter().rposition(|stage| stage["periods"].as_u64() > Some(1)).unwrap());
    stages.last_mut().unwrap().as_object_mut().unwrap().remove("periods");
    folder.write("early.json", early.to_string());
    folder.fails("verify early.json", 1, "the proof is refused: far out");
}

#[test]
fn a_proof_of_version_1_states_the_same_theorem_as_a_fresh_one() {
    let folder = Folder::new();
    folder.write("stored.json", include_str!("../data/v1/proof.json"));
    let mut stored = folder.json("verify stored.json");
    let mut fresh = folder.json("prove ferz knight -o fresh.json");
    assert_eq!(fresh["stages"], json!([]));
    assert!(folder.text("fresh.json").contains("\"version\": 2,"));
    // The two versions are replayed to different rings.
    for theorem in [&mut stored, &mut fresh] {
        assert!(theorem["replayed_rings"].take().is_u64());
    }
    assert_eq!(stored, fresh);
}

/// `cargo xtask test formal` has Coq check such files.
#[test]
fn a_proof_is_written_for_coq() {
    let folder = Folder::new();
    assert_eq!(folder.json("prove ferz knight -o Proof.v"), folder.json("prove ferz knight"));
    let text = folder.text("Proof.v");
    for statement in [
        "described board 14 stages.",
        "share_tends_to board 1 (1 # 2).",
        "15 <= x -> 3 <= 2 * y + x -> 2 * y - x <= -3 -> board (x, y) = Army 1.",
        "15 <= x -> -2 <= 2 * y - x -> 2 * y - x <= 6 -> board (x + 2, y + 1) = board (x, y).",
    ] {
        assert!(text.contains(statement), "{statement}");
    }
    for command in ["verify", "prove"] {
        folder.fails(&format!("{command} Proof.v"), 2, "a file for Coq, which `cargo xtask formal` checks");
    }
    folder.fails("prove ferz knight -o proof.coq", 2, "must end in .json, .v");
}

#[test]
#[ignore = "slow"]
fn a_proof_too_large_for_coq_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("Proof.v", "earlier");
    folder.fails(
        "prove knight knight knight knight -o Proof.v",
        2,
        "too large for Coq: its stages have 531,558 letters",
    );
    assert_eq!(folder.files(), [("Proof.v".to_owned(), b"earlier".to_vec())]);
}

#[test]
#[ignore = "slow"]
fn thirty_pairs_are_proved() {
    let (folder, names) = (Folder::new(), ["wazir", "ferz", "dabbaba", "knight", "alfil", "zebra"]);
    let name = |letter: u8| "WFDNAZ".bytes().position(|it| it == letter).map_or("antelope", |index| names[index]);
    let pairs = "WW WF WD WN FW FF FD FN FA FZ DF DD DN DA DZ NW NF NA AW AF AD AN AA AZ ZF ZD ZZ TF TN";
    // The thirtieth is two knights.
    for pair in pairs.split(' ').map(str::as_bytes) {
        let game = format!("{} {}", name(pair[0]), name(pair[1]));
        assert_eq!(folder.json(&format!("prove {game}"))["proved"], true, "{game}");
    }
}

#[test]
fn a_proof_answers_for_a_thousand_digits() {
    let folder = Folder::new();
    assert_eq!(folder.json("prove courteous-knights -o proof.json")["period"], 6);
    assert_eq!(folder.json("terms proof.json --from 1e6 -n 20"), folder.json("terms knight --from 1e6 -n 20"));
    let far = BigInt::from(10).pow(999);
    for (term, later) in folder.json("terms proof.json --from 10^999 -n 3").as_array().unwrap().iter().zip(0..) {
        let cell = folder.json(&format!("cell proof.json --label {}", digits(term)));
        assert_eq!((&cell["army"], digits(&cell["move"])), (&1.into(), (&far + later as u8).to_string()));
        assert_eq!(folder.json(&format!("cell proof.json --at {},{}", digits(&cell["x"]), digits(&cell["y"]))), cell);
    }
    let count: BigInt = counts(&folder.json("place proof.json --radius 1e30"))[0].parse().unwrap();
    assert_eq!(count / BigInt::from(10).pow(50), 13_333_333_333u64.into());
    for (source, name) in [("proof.json", "proved.png"), ("knight", "played.png")] {
        folder.ok(&format!("render {source} --center 900,-880 --radius 60 -o {name}"));
    }
    assert!(folder.read("proved.png") == folder.read("played.png"));
}

#[test]
fn formulas_and_recurrences_give_the_terms_of_play() {
    let folder = Folder::new();
    let text = folder.ok("prove wazir dabbaba -o proof.json");
    let formulas = &folder.json("verify proof.json")["formulas"];
    assert!(formulas["statement"].as_array().unwrap().iter().all(|line| text.contains(line.as_str().unwrap())));
    let whole = |number: &Value| number.as_u64().unwrap() as usize;
    let fractions = |list: &Value| -> Vec<(i64, i64)> {
        let parts = list.as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        let parts = parts.map(|it| it.split_once('/').unwrap_or((it, "1")));
        parts.map(|(top, bottom)| (top.parse().unwrap(), bottom.parse().unwrap())).collect()
    };
    for (army, (kind, then)) in [0, 1].into_iter().flat_map(|it| [(it, ("ring", "abs")), (it, ("within", "sums"))]) {
        let terms = folder.json(&format!("terms wazir dabbaba --of ring:{} --then {then} -n 400", army + 1));
        let terms: Vec<i64> = serde_json::from_value(terms).unwrap();
        for (ring, term) in terms.iter().enumerate().skip(whole(&formulas["from_ring"])) {
            let coefficients = fractions(&formulas[kind][army][ring % whole(&formulas["period"])]);
            let common: i64 = coefficients.iter().map(|it| it.1).product();
            let value = coefficients.iter().rev().fold(0, |sum, it| sum * ring as i64 + it.0 * (common / it.1));
            assert_eq!(value, term * common, "{kind} {ring}");
        }
        let recurrence = &formulas["recurrences"][kind][army];
        let signature = fractions(&recurrence["signature"]);
        let misses = |&ring: &usize| {
            signature.iter().zip(terms[..ring].iter().rev()).map(|(it, term)| it.0 * term).sum::<i64>() != terms[ring]
        };
        assert_eq!((0..terms.len()).rfind(misses), Some(whole(&recurrence["from_ring"]) - 1), "{kind}");
    }
}

#[test]
fn finding_no_proof_shows_nothing() {
    let folder = Folder::new();
    folder.fails("prove three-knights --max-cells 1e7 -o proof.json", 1, "shows nothing either way; --max-cells");
    assert!(folder.names("").is_empty());
}

#[test]
fn a_false_or_malformed_proof_is_never_used() {
    let (folder, good) = (Folder::new(), include_str!("../data/v1/proof.json"));
    let mut false_ranks: Value = serde_json::from_str(good).unwrap();
    false_ranks["ranks"][0] = 123_456.into();
    for (contents, status, cause) in [
        (false_ranks.to_string(), 1, "refused"),
        (good.replacen("\"version\": 1", "\"version\": 3", 1), 2, "version 3"),
        (good.replacen("\"version\": 1", "\"version\": 2", 1), 2, "not a whole proof"),
        (good[..good.len() / 2].into(), 2, "not a whole proof"),
        (format!("{{\"game\": {}", "[".repeat(1 << 20)), 2, "not a whole proof"),
        (good.replace("\"keeps_out\": [[0,1],[1,0]]", "\"keeps_out\": []"), 2, "keeps_out is not a square"),
        (format!("{good}{}", " ".repeat(129 << 20)), 1, "128 MB"),
    ] {
        folder.write("bad.json", contents);
        folder.fails("verify bad.json", status, cause);
        folder.fails("cell bad.json --label 10^50", status, cause);
    }
}

/// Searching for each term's label by counting would take minutes here, where reading off the proof takes none.
#[test]
fn terms_start_ten_thousand_digits_out() {
    let folder = Folder::new();
    folder.ok("prove wazir ferz -o proof.json");
    for (view, army) in [("army:1", 1), ("army:2", 2), ("empty", 0)] {
        let from = if army == 0 { "1e4000" } else { "1e9999" };
        let term = digits(&folder.json(&format!("terms proof.json --of {view} --from {from} -n 1"))[0]);
        let reply = folder.json(&format!("place proof.json --cells {term}"));
        let before = if army == 0 { digits(&reply["empty"]) } else { counts(&reply)[army - 1].clone() };
        assert_eq!(before.parse::<BigInt>().unwrap() + 1, caracole::number::natural(from).unwrap(), "{view}");
        assert_eq!(folder.json(&format!("cell proof.json --label {term}"))["army"], army);
    }
}

const SWINGS: &str = include_str!("../data/v1/swings.json");

fn assert_is_the_theorem_of_three_knights(theorem: &Value) {
    assert_eq!(json!([theorem["proved"], theorem["period"], theorem["start_ring"]]), json!([true, null, 8000]));
    assert_eq!(theorem["shares"]["armies"], json!(["49/156", "49/156", "49/156"]));
    let borders = theorem["borders"].as_array().unwrap().iter().filter(|border| border["sway"] != 0.0);
    let swinging: Vec<Value> = borders.map(|border| json!([border["slope"], border["sway"]])).collect();
    assert_eq!(swinging, [json!(["-20/39", 0.13]), json!(["-11/39", 0.5])]);
}

#[test]
#[ignore = "slow"]
fn three_knights_in_whole_are_proved() {
    let folder = Folder::new();
    assert_is_the_theorem_of_three_knights(&folder.json("prove three-knights --memory 1G -o three.json"));
    assert_eq!(
        counts(&folder.json("place three.json --radius 9")),
        counts(&folder.json("place three-knights --radius 9"))
    );
}

#[test]
#[ignore = "slow"]
fn three_knights_in_whole_are_verified_from_version_1() {
    let folder = Folder::new();
    folder.write("stored.json", SWINGS);
    assert_is_the_theorem_of_three_knights(&folder.json("verify stored.json --memory 1G"));
}

#[test]
fn a_proof_of_swings_is_a_game_and_is_refused_if_it_is_false() {
    let folder = Folder::new();
    folder.write("stored.json", SWINGS);
    assert_eq!(folder.cells("stored.json --radius 40"), folder.cells("three-knights --radius 40"));
    for (from, to, status, cause) in [
        ("\"gain\":-24}", "\"gain\":-25}", 1, "the proof is refused: on edge 0 of node 0"),
        ("\"piece\":\"knight\"", "\"piece\":\"zebra\"", 2, "its game is not the one"),
        ("\"version\": 1", "\"version\": 2", 2, "version 2 proof of swings"),
        ("\"slack\":224", "\"slack\":0", 2, "its slack must be positive"),
    ] {
        folder.write("false.json", SWINGS.replacen(from, to, 1));
        folder.fails("verify false.json", status, cause);
    }
    // Nothing that it measures is passed off as proved.
    assert_eq!(folder.ok("analyse stored.json --radius 300"), folder.ok("analyse three-knights --radius 300"));
    folder.write("cut.json", &SWINGS[..100_000]);
    folder.fails("verify cut.json", 2, "not a whole proof");
}

#[test]
#[ignore = "slow"]
fn a_search_for_swings_says_what_stopped_it() {
    let folder = Folder::new();
    folder.fails("prove zebra alfil --max-cells 7e13", 1, "swing stopped, because a border jumps");
    folder.fails("prove three-knights -o Proof.v", 1, "can be proved to a .json");
}
