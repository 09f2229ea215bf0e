//! `caracole analyse`. The library's tests compare its findings with theorems.

use crate::support::{Folder, counts};
use serde_json::{Value, json};

fn each<'a>(list: &'a Value, key: &'a str) -> impl Iterator<Item = &'a Value> {
    list.as_array().unwrap().iter().map(move |item| &item[key])
}

#[test]
fn it_gives_words_json_a_table_and_charts_that_agree() {
    let folder = Folder::new();
    let found = folder.json("analyse three-knights --radius 50000 -o t.csv -o c.png -o c.svg");
    let slopes: Vec<_> = each(&found["borders"], "conjecture").map(|it| it["slope"].as_str().unwrap()).collect();
    assert!(["1/3", "20/39", "11/39"].iter().all(|slope| slopes.contains(slope)), "{slopes:?}");
    assert!(each(&found["limits"]["armies"], "conjecture").all(|it| it["share"] == "49/156"));
    assert_eq!(each(&found["borders"], "wanders").filter(|it| *it == "sqrt").count(), 2);
    let mixed = json!({"armies": ["0", "1/6", "1/2"], "empty": "1/3"});
    assert_eq!(each(&found["sectors"], "shares").filter(|it| **it == mixed).count(), 1);
    assert_eq!(found["proved"], false);

    let table = folder.text("t.csv");
    let last: Vec<&str> = table.lines().last().unwrap().split(',').collect();
    assert!(table.starts_with("ring,cells,count_1,share_1,lead_1,count_2") && last[0] == "50000");
    assert_eq!([last[2], last[5], last[8]].to_vec(), counts(&folder.json("place three-knights --radius 50000")));
    assert!(table.lines().all(|line| line.split(',').count() == last.len()));

    assert!(folder.text("c.svg").contains("Measured within radius 50,000, and not proved"));
    let words = folder.ok("analyze c.png --radius 3000");
    assert!(words.starts_with("Measured: knight knight knight") && words.contains("are not proved:"), "{words}");
}

#[test]
fn it_takes_every_kind_of_game() {
    let folder = Folder::new();
    folder.ok("place wazir ferz --radius 300 -o board.caracole");
    folder.ok("prove wazir ferz -o proof.json");
    let [saved, proved] = ["board.caracole", "proof.json --radius 300"].map(|it| folder.json(&format!("analyse {it}")));
    assert!(["counts", "sectors", "bands", "noise"].iter().all(|key| saved[key] == proved[key]));
    assert_eq!((&saved["class"], &proved["class"]), (&"looks settled".into(), &"proved".into()));
    assert_eq!((&proved["proved"], &proved["limits"]["armies"][0]["share"]), (&true.into(), &0.5.into()));
    for game in [
        "queen queen --radius 2000",
        "knight knight --board hex --radius 19",
        "knight knight --board hilbert --radius 8",
        "knight zebra --board rows:1 --cells 5000",
        "knight zebra --board snake:900 --cells 2000",
        "knight knight --board quadrant --radius 900",
        "knight knight --within 60",
        "knight knight --turns 1,2,2 --radius 400",
        "knight knight --spirals east,west-cw --radius 100",
        "rook bishop --blocking --moves 3000",
        "king --radius 16",
    ] {
        let found = folder.json(&format!("analyse {game} -o c.svg -o c.png -o t.csv"));
        // Any letters may come about in a bitmap's base64.
        let has_nan = folder.text("c.svg").split('"').any(|part| part.contains("NaN") && !part.starts_with("data:"));
        assert!(!has_nan && !found["statement"].to_string().contains("NaN"), "{game}");
        let size = format!("--cells {}", found["cells"]);
        let rules = game.split(" --radius").next().unwrap().split(" --cells").next().unwrap();
        let played = folder.json(&format!("place {rules} {}", if game.contains("blocking") { "" } else { &size }));
        assert_eq!(found["counts"].to_string(), format!("[{}]", counts(&played).join(",")), "{game}");
    }
}

#[test]
fn the_default_is_a_radius_and_the_words_use_the_charts_names() {
    let folder = Folder::new();
    assert_eq!(folder.json("analyse --board rows:2")["radius"], 10_000);
    let (inward, played) = (folder.json("analyse --board inward:101"), folder.json("place --board inward:101"));
    assert_eq!(inward["cells"], 101 * 101);
    assert_eq!(inward["counts"].to_string(), format!("[{}]", counts(&played).join(",")));
    assert!(!inward["statement"].to_string().contains("NaN"));
    let words = folder.ok("analyse --radius 100 --palette dark -o c.svg -o a.json");
    assert!(words.contains("The shares are White") && folder.text("c.svg").contains("White"), "{words}");
    assert_eq!(folder.text("a.json").parse::<Value>().unwrap(), folder.json("analyse --radius 100"));
}

#[test]
fn the_numbers_of_far_rings_do_not_run_together_on_a_chart() {
    let folder = Folder::new();
    folder.ok("analyse wazir dabbaba --radius 499999999999 -o c.svg");
    let chart = folder.text("c.svg");
    let x_of = |line: &str| line.split('"').nth(1).unwrap().parse::<f64>().unwrap();
    let places: Vec<f64> = chart.lines().filter(|line| line.contains(">499,999,999,9")).map(x_of).collect();
    assert!(places.len() >= 2 && places.windows(2).all(|pair| pair[1] - pair[0] > 120.0), "{places:?}");
}

#[test]
fn names_stay_text_and_bad_input_is_named() {
    let folder = Folder::new();
    folder.write("game.toml", "[[army]]\npiece = 'wazir'\nname = '<b>&'\n[[army]]\npiece = 'ferz'\n");
    folder.ok("analyse game.toml --radius 200 -o c.svg");
    assert!(folder.text("c.svg").contains("&lt;b&gt;&amp;") && !folder.text("c.svg").contains("<b>"));
    folder.fails("analyse --radius 15", 2, "so radius 16 on this board");
    folder.fails("analyse --board hex --radius 18", 2, "so radius 19 on this board");
    folder.fails("analyse --board inward:101 -o one-ring.png", 2, "nothing to chart");
    folder.fails("analyse --radius 1e30", 2, "too far to analyse");
    folder.fails("analyse -o chart.gif", 2, "png");
    assert_eq!(folder.names(""), ["c.svg", "game.toml"]);
}

#[test]
fn a_survey_has_the_same_analysis() {
    let folder = Folder::new();
    folder.ok("survey --pieces knight --armies 3 --radius 1500 -o atlas");
    let record: Value = serde_json::from_str(&folder.text("atlas/games.jsonl")).unwrap();
    let found = folder.json("analyse three-knights --radius 1500");
    assert_eq!(
        [&record["analysis"], &record["sectors"], &record["class"]],
        [&found, &found["territories"], &found["class"]]
    );
    assert!(folder.text("atlas/index.html").contains("Conjecture: the border"));
}
