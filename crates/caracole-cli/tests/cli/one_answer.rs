//! The command and the explorer's engine give one answer to one request.

use crate::support::{Folder, counts};
use caracole::Budget;
use caracole_explore::Session;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng, rngs::SmallRng};
use serde_json::{Value, json};

const PIECES: [&str; 5] = ["knight", "zebra", "wazir", "camel", "king"];
/// As the fields of a link.
const GAME_VARIANTS: [&str; 8] = [
    "attacks=others",
    "attacks=all&first=1",
    "board=hex",
    "board=snake:20&shared-cursor=true",
    "turns=1,2,2&opening=5,0",
    "spirals=east,west-cw",
    "within=6",
    "piece=bishop&blocking=true&moves=90",
];
const WALK_VARIANTS: [&str; 4] = ["start=5", "visits=2&first=0", "step-back=true", "prefer=prime&forbid=straight"];

/// An engine that has a link's game open, as a page's has.
struct Page {
    session: Session,
    /// The link, as the page would share it.
    link: String,
    progress: Value,
}

impl Page {
    fn open(link: &str) -> Page {
        let session = Session::new(&Budget::default(), None);
        let mut page = Page { session, link: String::new(), progress: Value::Null };
        let contents = page.ask(json!({"read_link": link}));
        let spec = &contents["description"]["spec"];
        let written = page.ask(json!({"write_link": {"spec": spec, "view": contents["view"]}}));
        page.link = written.as_str().unwrap().into();
        page.ask(json!({"open": spec}));
        let mut cells = json!("1");
        if spec.get("game").is_some() {
            cells = page.ask(json!({"size": {"cells": "2000", "exact": true}}))["cells"].take();
        }
        page.progress = page.ask(json!({"grow": {"cells": cells, "steps": 32}}));
        page
    }

    fn ask_for_data(&mut self, request: Value) -> (Value, Vec<u8>) {
        let bytes = self.session.handle(request.to_string().as_bytes());
        let (length, rest) = bytes.split_first_chunk().unwrap();
        let (json, data) = rest.split_at(u32::from_le_bytes(*length) as usize);
        let reply: Value = serde_json::from_slice(json).unwrap();
        assert!(reply.get("error").is_none(), "{}: {request} gave {reply}", self.link);
        (reply, data.into())
    }

    fn ask(&mut self, request: Value) -> Value {
        self.ask_for_data(request).0
    }

    fn b_file(&mut self, order: Value) -> String {
        String::from_utf8(self.ask_for_data(json!({"terms": order})).1).unwrap()
    }
}

/// The engine sends a number as a string, since it may be large.
fn as_sent(number: &Value) -> Value {
    if number.is_null() { Value::Null } else { number.to_string().into() }
}

/// The arguments that say what some fields of a link do.
fn arguments(fields: &str) -> String {
    let word = |field: &str| match field.split_once('=').unwrap() {
        ("piece" | "walk", piece) => piece.to_owned(),
        (name, "true") => format!("--{name}"),
        (name, value) => format!("--{name} {value}"),
    };
    fields.split('&').map(word).collect::<Vec<_>>().join(" ")
}

fn compare_cell(folder: &Folder, page: &mut Page, game: &str, label: u64) {
    let report = folder.json(&format!("cell {game} --label {label}"));
    let place = |cell: &Value| json!([as_sent(&cell["x"]), as_sent(&cell["y"])]);
    let story = page.ask(json!({"cell": place(&report)}));
    let army = story["army"].as_u64().map_or(0, |index| index + 1);
    let blockers: Value = report["kept_out"].as_array().unwrap().iter().map(|it| place(&it["by"])).collect();
    assert_eq!(story["label"], label.to_string(), "{game}");
    assert_eq!(report["army"], army, "{game}, cell {label}");
    assert_eq!(story["move"], as_sent(&report["move"]), "{game}, cell {label}");
    assert_eq!(story["blockers"], blockers, "{game}, cell {label}");
}

#[test]
fn games_have_the_same_counts_cells_terms_and_links() {
    let folder = Folder::new();
    let mut random = SmallRng::seed_from_u64(1);
    for variant in GAME_VARIANTS {
        let [first, second] = [(); 2].map(|()| PIECES.choose(&mut random).unwrap());
        let fields = format!("piece={first}&piece={second}&{variant}");
        let game = arguments(&fields);
        let mut page = Page::open(&format!("#{fields}"));

        let is_blocked = variant.contains("blocking");
        let cells = page.progress["cells"].as_str().unwrap();
        let size = if is_blocked { String::new() } else { format!(" --cells {cells}") };
        let tally = folder.json(&format!("place {game}{size}"));
        assert_eq!(page.progress["cells"], as_sent(&tally["cells"]), "{game}");
        assert_eq!(page.progress["counts"], json!(counts(&tally)), "{game}");
        assert_eq!(folder.json(&format!("place {}{size}", page.link)), tally);

        for _ in 0..4 {
            compare_cell(&folder, &mut page, &game, random.random_range(1..80));
        }
        for view in ["army:2", "turns"] {
            let terms = folder.ok(&format!("terms {game} --of {view} -n 15 --format bfile"));
            assert_eq!(page.b_file(json!({"view": view, "count": 15})), terms, "{game}");
        }
        let terms = folder.ok(&format!("terms {} --of empty --moves 20 --format bfile", page.link));
        assert_eq!(page.b_file(json!({"view": "empty", "count": 50, "moves": "20"})), terms, "{game}");
    }
}

#[test]
fn walks_have_the_same_ends_terms_and_links() {
    let folder = Folder::new();
    let mut random = SmallRng::seed_from_u64(1);
    for variant in WALK_VARIANTS {
        let fields = format!("walk={}&within=12&{variant}", PIECES.choose(&mut random).unwrap());
        let walk = arguments(&fields);
        let mut page = Page::open(&format!("#{fields}"));

        let report = folder.json(&format!("walk {walk}"));
        assert_eq!(page.progress["moves"], as_sent(&report["moves"]), "{walk}");
        assert_eq!(page.progress["walk"]["last"], as_sent(&report["last"]), "{walk}");
        assert_eq!(page.progress["walk"]["highest"], as_sent(&report["highest"]), "{walk}");
        assert_eq!(folder.json(&format!("walk {}", page.link)), report);

        let terms = folder.ok(&format!("terms --walk {walk} -n 300 --format bfile"));
        assert_eq!(page.b_file(json!({"view": "path", "count": 300})), terms, "{walk}");
    }
}
