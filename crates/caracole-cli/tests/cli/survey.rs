//! Surveys: their records, shards, and resuming.

use crate::support::{Folder, counts};
use serde_json::Value;

const SURVEY: &str = "survey --pieces wazir knight @1,2+@3,0 --armies 2 --radius 200";

fn records(folder: &Folder, atlas: &str) -> Vec<Value> {
    folder.text(&format!("{atlas}/games.jsonl")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn expect_same(folder: &Folder, one: &str, other: &str) {
    let games = folder.names(&format!("{one}/games")).into_iter().map(|name| format!("games/{name}"));
    for name in games.chain(["games.csv", "games.jsonl", "index.html"].map(String::from)) {
        assert!(folder.read(&format!("{one}/{name}")) == folder.read(&format!("{other}/{name}")), "{name}");
    }
}

#[test]
fn records_agree_with_the_other_commands() {
    let folder = Folder::new();
    folder.ok(&format!("{SURVEY} -o atlas"));
    let records = records(&folder, "atlas");
    assert_eq!((records.len(), &records[0]["class"], &records[4]["class"]), (9, &"proved".into(), &"chaotic".into()));
    for record in &records {
        let picture = record["picture"].as_str().unwrap();
        assert_eq!(counts(record), counts(&folder.json(&format!("place atlas/{picture} --radius 200"))));
        assert_eq!(record["class"] == "proved", record["proof"].is_string());
        if let Some(proof) = record["proof"].as_str() {
            assert_eq!(folder.json(&format!("verify atlas/{proof}"))["game"], record["game"]);
        }
    }
    let table = folder.read("atlas/games.csv");
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(&table[..]).into_records().map(Result::unwrap).collect();
    assert!(rows.len() == 9 && rows.iter().flatten().all(|cell| !cell.starts_with(['@', '=', '+', '-'])));
    folder.fails("survey --pieces wazir --radius 200 -o atlas", 2, "a different survey");
}

#[test]
fn two_knights_look_settled_before_they_are_proved() {
    let folder = Folder::new();
    folder.ok("survey --pieces knight --radius 4000 -o atlas");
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
    folder.fails(&format!("{family} --sample 4 --seed 8 -o whole"), 2, "a different survey");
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
        folder.ok(&format!("survey {rules} --radius 700 --view shares --prove-cells 0 -o atlas"));
        records(&folder, "atlas")[0]["shades"].as_f64().unwrap()
    };
    let flat = shades("--pieces knight --armies 1 --attacks none");
    let halves = shades("--pieces knight --spirals east,west");
    let many = shades("--pieces knight --armies 5");
    assert!(flat == 1.0 && (2.0..2.6).contains(&halves) && many > 5.0, "{flat} {halves} {many}");
}
