//! `pieces`, `presets` and `completions`.

use crate::support::{Folder, can_run, succeeds};
use serde_json::{Value, json};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn each_listed_piece_plays_as_its_leaps() {
    let folder = Folder::new();
    let (pieces, table) = (folder.json("pieces"), folder.ok("pieces"));
    let pieces = pieces.as_array().unwrap();
    assert!(pieces.contains(&json!({"name": "queen", "leaps": [[0, 1], [1, 1]], "rider": true, "aliases": []})));
    assert!(pieces.len() >= 18);
    for (piece, line) in pieces.iter().zip(table.lines()) {
        let name = text(&piece["name"]);
        let leaps = piece["leaps"].as_array().unwrap().iter().map(|leap| format!("{},{}", leap[0], leap[1]));
        let offsets = piece["offsets"].as_array().into_iter().flatten().map(|step| format!("@{},{}", step[0], step[1]));
        let leaps: Vec<String> = leaps.chain(offsets).collect();
        assert!(line.starts_with(name) && line.contains(&leaps.join(" + ")), "{line}");
        let board = |piece: &str| folder.cells(&format!("{piece} --radius 12"));
        let own = board(name);
        let spelled = if leaps.is_empty() { "knight --attacks none".into() } else { leaps.join("+") };
        assert_eq!(own != board(&spelled), piece["rider"] == true, "{name}");
        assert!(piece["aliases"].as_array().unwrap().iter().all(|alias| board(text(alias)) == own), "{name}");
    }
}

#[test]
fn each_listed_preset_plays_as_its_armies() {
    let folder = Folder::new();
    let (presets, table) = (folder.json("presets"), folder.ok("presets"));
    let presets = presets.as_array().unwrap();
    assert!(presets.len() > 12 && presets[0]["name"] == "two-knights");
    for preset in presets {
        let name = text(&preset["name"]);
        let armies: Vec<&str> = preset["armies"].as_array().unwrap().iter().map(text).collect();
        let from_json = format!("{} --attacks {}", armies.join(" "), text(&preset["attacks"]));
        let from_json = if preset["group"] == "Variants" { text(&preset["game"]).into() } else { from_json };
        let from_table = table.lines().find_map(|line| line.strip_prefix(&format!("  {name} "))).unwrap().trim();
        let size = if from_table.contains("--moves") { "" } else { " --radius 20" };
        let [own, others @ ..] = [name, &from_json, from_table].map(|game| folder.json(&format!("place {game}{size}")));
        assert!(others.iter().all(|other| *other == own), "{name}");
        assert!(table.lines().any(|line| line == preset["group"]));
    }
}

#[test]
fn completions_offer_the_commands_and_their_options() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.ok(&format!("completions {shell}"));
        assert!(["survey", "step-back", "memory"].iter().all(|word| script.contains(word)), "{shell}");
    }
    if can_run("bash -c '((BASH_VERSINFO >= 4))'") {
        let script = "source <(caracole completions bash); COMP_WORDS=(caracole place --rad); COMP_CWORD=2; \
                      _caracole caracole --rad place; echo $COMPREPLY";
        assert_eq!(succeeds(folder.shell(r#"bash -c "$0""#).arg(script)), "--radius\n");
    }
}

#[test]
fn each_help_starts_with_a_screenful_of_examples_and_of_options_that_it_has() {
    let folder = Folder::new();
    for name in ["explore", "place", "walk", "terms", "render", "animate", "cell", "analyse", "prove", "oeis", "survey"]
    {
        let help = succeeds(folder.command(&format!("{name} --help")).env("COLUMNS", "80"));
        let (_, from_options) = help.split_once("Most used:\n").unwrap();
        let (options, rest) = from_options.split_once("\n\n").unwrap();
        let screen = &help[..help.len() - rest.len()];
        assert!(screen.contains("Examples:") && screen.lines().count() <= 24, "{screen}");
        assert!(name != "terms" || help.matches("{n}").count() == 2, "{help}");
        assert!(options.lines().all(|line| line.starts_with("  ")), "a line is wrapped: {options}");
        for flag in options.split([' ', ',', ';', '\n']).filter(|word| word.starts_with('-')) {
            assert!(rest.split([' ', ',', '\n']).any(|word| word == flag), "{name} has no {flag}");
        }
    }
}
