//! Surveys: their records, shards, resuming and deepening.

use crate::support::{Folder, counts};
use serde_json::Value;

const SURVEY: &str = "survey --pieces wazir knight @1,2+@3,0 --armies 2 --radius 200";

fn records(folder: &Folder, atlas: &str) -> Vec<Value> {
    folder.text(&format!("{atlas}/games.jsonl")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn expect_same(folder: &Folder, one: &str, other: &str) {
    let games = folder.names(&format!("{one}/games")).into_iter().map(|name| format!("games/{name}"));
    for name in games.chain(["survey.json", "games.csv", "games.jsonl", "index.html"].map(String::from)) {
        assert!(folder.read(&format!("{one}/{name}")) == folder.read(&format!("{other}/{name}")), "{name}");
    }
}

#[test]
fn records_agree_with_the_other_commands() {
    let folder = Folder::new();
    folder.ok(&format!("{SURVEY} -o atlas"));
    let records = records(&folder, "atlas");
    assert_eq!((records.len(), &records[0]["class"]), (9, &"proved".into()));
    assert!(records.iter().any(|record| record["class"] == "chaotic"));
    for record in &records {
        let picture = record["picture"].as_str().unwrap();
        assert_eq!(counts(record), counts(&folder.json(&format!("place atlas/{picture} --radius 200"))));
        assert_eq!(record["class"] == "proved", record["proof"].is_string());
        assert_eq!(record["class"] == "proved", record["shape"].is_string());
        if let Some(proof) = record["proof"].as_str() {
            assert_eq!(folder.json(&format!("verify atlas/{proof}"))["game"], record["game"]);
        }
    }
    let table = folder.read("atlas/games.csv");
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(&table[..]).into_records().map(Result::unwrap).collect();
    assert!(rows.len() == 9 && rows.iter().flatten().all(|cell| !cell.starts_with(['@', '=', '+', '-'])));
}

#[test]
fn a_different_survey_is_told_only_what_differs() {
    let folder = Folder::new();
    folder.ok("survey --pieces wazir ferz --radius 20 -o atlas");
    for (options, difference) in [
        ("--pieces wazir --radius 30", "--pieces wazir ferz (not wazir)"),
        ("--pieces W F --armies 3 --attacks all", "--armies 2 (not 3) and --attacks others (not all)"),
        ("--pieces W F --board hex", "no --board"),
        ("--pieces W F --sample 2", "no --sample"),
    ] {
        folder.fails(&format!("survey {options} -o atlas"), 2, &format!("a different survey, with {difference};"));
    }
}

#[test]
fn leapers_are_all_those_up_to_a_size() {
    let folder = Folder::new();
    folder.ok("survey --pieces leapers:3 knight 1,4 --armies 1 --radius 16 --prove-cells 0 -o atlas");
    let games: Vec<Value> = records(&folder, "atlas").iter().map(|it| it["game"].clone()).collect();
    let pieces: Vec<&str> = games.iter().map(|game| game.as_str().unwrap().split(' ').next().unwrap()).collect();
    assert_eq!(pieces.join(" "), "wazir ferz dabbaba knight alfil threeleaper camel zebra tripper giraffe");
    for word in ["leapers:0", "leapers:", "leapers:x", "leapers:101"] {
        folder.fails(&format!("survey --pieces {word} -o other"), 2, "as in leapers:4");
    }
}

#[test]
fn a_survey_proves_beyond_its_radius_and_names_the_half_planes() {
    let folder = Folder::new();
    let summary = folder.ok("survey --pieces wazir ferz knight --radius 30 -o atlas");
    let records = records(&folder, "atlas");
    for record in &records {
        let theorem = folder.json(&format!("verify atlas/{}", record["proof"].as_str().unwrap()));
        assert_eq!([&record["shape"], &record["slopes"]], [&theorem["shape"], &theorem["slopes"]]);
    }
    assert_eq!(records[8]["theorem"]["start_ring"], 4110);
    let words = summary.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("half-planes 2 solid-sectors 5 uniform 2"), "{summary}");
    assert!(words.ends_with("ferz wazir -3/7 knight knight 0"), "{summary}");
    assert!(folder.text("atlas/games.csv").lines().nth(4).unwrap().ends_with(",half-planes,-3/7"));
}

/// Two ferzes are proved at once, and the other three games are chaotic.
const DEEP: &str = "survey --pieces ferz threeleaper";

#[test]
fn a_deepened_survey_is_a_fresh_one_and_asking_for_less_loses_nothing() {
    let folder = Folder::new();
    let deepest = format!("{DEEP} --radius 90 --prove-cells 1e8");
    folder.ok(&format!("{deepest} -o fresh"));
    folder.ok(&format!("{DEEP} --radius 40 --prove-cells 0 -o atlas"));
    assert!(records(&folder, "atlas").iter().all(|it| it["shape"].is_null() && it["slopes"].is_null()));
    assert!(folder.ok(&format!("{DEEP} -o atlas")).contains("proved         1"));
    assert!(folder.ok(&format!("{DEEP} --prove-cells 1e8 -o atlas")).starts_with("Played 3 now"));

    // A proof that was sought again would be written again.
    let proof = "atlas/games/1-ferz-ferz-proof.json";
    let original = folder.text(proof);
    folder.write(proof, "untouched");
    assert!(folder.ok(&format!("{DEEP} --radius 90 -o atlas")).starts_with("Played 4 now"));
    assert_eq!(folder.text(proof), "untouched");
    folder.write(proof, original);
    expect_same(&folder, "fresh", "atlas");

    for less in ["", "--radius 20", "--prove-cells 0", "--radius 50 --prove-cells 1e5"] {
        assert!(folder.ok(&format!("{DEEP} {less} -o atlas")).starts_with("Played 0 now"), "{less}");
        expect_same(&folder, "fresh", "atlas");
    }
    std::fs::remove_file(folder.path(proof)).unwrap();
    assert!(folder.ok(&format!("{DEEP} -o atlas")).starts_with("Played 1 now"));
    expect_same(&folder, "fresh", "atlas");
}

#[test]
fn more_effort_proves_what_the_brief_search_misses_and_the_proof_does_not_depend_on_it() {
    let folder = Folder::new();
    let survey = "survey --pieces wazir 0,4 --radius 20 --shard 2/4";
    folder.ok(&format!("{survey} -o atlas"));
    assert!(records(&folder, "atlas")[0]["shape"].is_null());
    assert!(folder.ok(&format!("{survey} --prove-cells 3e9 -o atlas")).contains("uniform"));
    assert!(folder.ok(&format!("{survey} --prove-cells 1e11 -o atlas")).starts_with("Played 0 now"));
    folder.ok(&format!("{survey} --prove-cells 1e11 -o fresh"));
    expect_same(&folder, "fresh", "atlas");
}

#[test]
fn a_deepening_that_is_killed_or_fails_loses_nothing_and_binds_no_later_run() {
    let folder = Folder::new();
    let survey = format!("{DEEP} --prove-cells 1 --jobs 1");
    folder.ok(&format!("{survey} --radius 30 -o atlas"));
    let before = records(&folder, "atlas");
    let picture = folder.path("atlas/games/2-ferz-threeleaper.png");
    let aside = folder.path("aside.png");
    std::fs::rename(&picture, &aside).and_then(|()| std::fs::create_dir(&picture)).unwrap();
    let output = folder.run(&format!("{survey} --radius 50 --shard 2/4 -o atlas"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Game 2 failed"));
    std::fs::remove_dir(&picture).and_then(|()| std::fs::rename(&aside, &picture)).unwrap();
    assert_eq!(records(&folder, "atlas"), before);

    // The second game is chaotic, which takes hours to go this far.
    let mut running = folder.start(&format!("{survey} --radius 1e6 -o atlas"));
    running.wait_for("a game", || folder.text("atlas/games/1-ferz-ferz.json").contains(r#""radius":1000000"#));
    running.kill();
    assert!(folder.ok(&format!("{survey} -o atlas")).starts_with("Played 0 now"));
    let after = records(&folder, "atlas");
    assert_eq!((&after[0]["radius"], &after[0]["shape"]), (&1_000_000.into(), &before[0]["shape"]));
    assert_eq!(after[1..], before[1..]);
}

#[test]
fn another_view_draws_the_pictures_again() {
    let folder = Folder::new();
    folder.ok("survey --pieces wazir --radius 40 --view grain -o fresh");
    folder.ok("survey --pieces wazir --radius 40 --view shares -o atlas");
    folder.ok("survey --pieces wazir --view grain -o atlas");
    expect_same(&folder, "fresh", "atlas");
}

#[test]
fn two_knights_look_settled_before_they_are_proved() {
    let folder = Folder::new();
    folder.ok("survey --pieces knight --radius 4000 --prove-cells 0 -o atlas");
    let record = &records(&folder, "atlas")[0];
    assert_eq!((&record["class"], &record["proof"]), (&"looks settled".into(), &Value::Null));
    let holder = |degrees: f64| {
        let mut sectors = record["sectors"].as_array().unwrap().iter();
        let past_start = |it: &Value, angle: f64| (angle - it["from"].as_f64().unwrap()).rem_euclid(360.0);
        let holds = |it: &&Value| past_start(it, degrees) < past_start(it, it["to"].as_f64().unwrap());
        sectors.find(holds).unwrap()["armies"].to_string()
    };
    assert_eq!([45.0, 135.0, 225.0].map(holder), ["[2]", "[2]", "[1]"]);
}

#[test]
fn every_matrix_is_played_once() {
    let folder = Folder::new();
    folder.ok("survey --pieces ferz --every-matrix --radius 30 -o atlas");
    let matrices: Vec<String> =
        records(&folder, "atlas").iter().map(|it| it["attacks"].as_str().unwrap().into()).collect();
    assert_eq!(matrices, (0..16).map(|bits| format!("{:02b},{:02b}", bits / 4, bits % 4)).collect::<Vec<_>>());
}

#[test]
fn shards_and_killed_runs_come_to_the_same_atlas() {
    let folder = Folder::new();
    folder.ok(&format!("{SURVEY} -o whole"));
    for mut shard in [1, 2, 3, 4].map(|shard| folder.start(&format!("{SURVEY} --shard {shard}/4 -o shards"))) {
        assert!(shard.0.wait().unwrap().success());
    }
    expect_same(&folder, "whole", "shards");
    let mut running = folder.start(&format!("{SURVEY} --jobs 1 -o killed"));
    running.wait_for("a game", || folder.path("killed/games/1-wazir-wazir.json").exists());
    running.kill();
    assert!(!folder.ok(&format!("{SURVEY} -o killed")).starts_with("Played 9"));
    expect_same(&folder, "whole", "killed");
}

#[test]
fn a_failing_game_does_not_stop_the_rest() {
    let (folder, blocked) = (Folder::new(), "atlas/games/2-wazir-knight.png");
    std::fs::create_dir_all(folder.path(blocked)).unwrap();
    let output = folder.run(&format!("{SURVEY} -o atlas"));
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("Game 2 failed"));
    assert_eq!(records(&folder, "atlas").iter().map(|it| it["class"] == "failed").position(|it| it), Some(1));
    std::fs::remove_dir(folder.path(blocked)).unwrap();
    assert!(folder.ok(&format!("{SURVEY} -o atlas")).starts_with("Played 1 now"));
}

#[test]
fn only_a_shards_own_games_count_towards_yes() {
    let folder = Folder::new();
    let survey = "survey --pieces wazir ferz knight zebra alfil camel --armies 4 --every-matrix --radius 16 -o atlas";
    folder.fails(&format!("{survey} --shard 1/2"), 2, "42,467,328 games; add --yes");
    let report = folder.ok(&format!("{survey} --shard 1/10000000"));
    assert!(report.starts_with("Played 9 now. atlas holds 9 of 84,934,656 games."), "{report}");
}

#[test]
#[cfg(unix)]
fn the_hint_to_browse_can_be_pasted() {
    for name in ["my atlas", "Bob's $HOME", "-atlas", "knight"] {
        let folder = Folder::new();
        let output =
            folder.command("survey --pieces wazir --radius 16").arg(format!("--output={name}")).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        let (_, hint) = message.split_once("To browse them: ").unwrap();
        let script = format!("caracole() {{ cat \"$2/survey.json\"; printf '\\n%s %s' $# \"$2\"; }}; {hint}");
        let told = crate::support::succeeds(&mut folder.shell(&script));
        let word = told.lines().last().unwrap().strip_prefix("2 ").unwrap();
        assert!(word.ends_with(name) && word.parse::<caracole::Game>().is_err(), "{hint}");
    }
}

#[test]
fn a_folder_with_the_users_own_files_is_not_taken_over() {
    for name in ["index.html", "games.csv", "games/1-wazir-wazir.png"] {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("games")).unwrap();
        folder.write(name, "precious");
        folder.fails(&format!("{SURVEY} -o ."), 2, "which no survey wrote");
        assert!(folder.text(name) == "precious" && !folder.path("survey.json").exists());
    }
}

#[test]
fn a_sample_is_the_same_each_time_and_can_grow() {
    let (folder, family) = (Folder::new(), "survey --pieces W F N C Z --armies 6 --every-matrix --radius 16");
    let games = |atlas: &str| records(&folder, atlas).iter().map(|it| it["game"].to_string()).collect::<Vec<_>>();
    folder.ok(&format!("{family} --sample 4 --seed 7 -o whole"));
    folder.ok(&format!("{family} --sample 2 --seed 7 -o grown"));
    assert!(folder.ok(&format!("{family} --sample 4 --seed 7 -o grown")).starts_with("Played 2 now"));
    expect_same(&folder, "whole", "grown");
    folder.ok(&format!("{family} --sample 4 --seed 8 -o other"));
    assert!(games("other").iter().all(|game| !games("whole").contains(game)));
    folder.fails(&format!("{family} --sample 4 --seed 8 -o whole"), 2, "--sample with seed 7 (not with seed 8)");
}

#[test]
fn surveys_take_other_boards_and_variants() {
    for rules in [
        "--pieces wazir knight --board hex --turns 1,2,2 --radius 30",
        "--pieces knight/zebra --board snake:40 --radius 50",
        "--pieces knight --board inward:50 --shared-cursor",
        "--pieces knight --board hilbert --radius 6",
        "--pieces queen --blocking --moves 300",
    ] {
        let folder = Folder::new();
        folder.ok(&format!("survey {rules} -o atlas"));
        for record in records(&folder, "atlas") {
            let command = record["command"].as_str().unwrap().strip_prefix("caracole ").unwrap();
            assert_eq!(counts(&record), counts(&folder.json(command)), "{command}");
            assert!(record["proof"].is_null() && record["shades"].as_f64().unwrap() >= 1.0, "{command}");
        }
    }
}

#[test]
fn shades_count_what_there_is_to_see() {
    let shades = |rules: &str| {
        let folder = Folder::new();
        folder.ok(&format!("survey {rules} --radius 700 --prove-cells 0 -o atlas"));
        records(&folder, "atlas")[0]["shades"].as_f64().unwrap()
    };
    let flat = shades("--pieces knight --armies 1 --attacks none");
    let halves = shades("--pieces knight --spirals east,west --view shares");
    let many = shades("--pieces ferz alfil wazir --armies 3 --shard 6/27");
    assert!(flat == 1.0 && (1.9..2.6).contains(&halves) && many > 4.0, "{flat} {halves} {many}");
}

#[test]
fn even_noise_has_one_shade() {
    for view in ["shares", "grain"] {
        let folder = Folder::new();
        folder.ok(&format!("{DEEP} --armies 3 --radius 700 --view {view} --prove-cells 0 --shard 4/8 -o atlas"));
        let noise = &records(&folder, "atlas")[0];
        assert!(noise["disorder"].as_f64() > Some(0.9), "{}", noise["disorder"]);
        assert!(noise["shades"].as_f64().unwrap() < 1.1, "{} in {view}", noise["shades"]);
    }
}

#[test]
fn a_hunt_names_its_best_games() {
    let folder = Folder::new();
    let summary = folder.ok("survey --pieces W F N C Z --armies 3 --sample 7 --radius 100 --prove-cells 0 -o hunt");
    let mut records = records(&folder, "hunt");
    records.sort_by(|a, b| b["shades"].as_f64().partial_cmp(&a["shades"].as_f64()).unwrap());
    let named: Vec<&str> = summary.split_once("Most to see:\n").unwrap().1.lines().collect();
    assert_eq!(named.len(), 5);
    assert!(named.iter().zip(&records).all(|(line, it)| line.ends_with(it["picture"].as_str().unwrap())), "{summary}");
}
