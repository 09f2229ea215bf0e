//! Terms, against the OEIS.

use crate::support::{Folder, digits};
use serde_json::Value;
use sha2::{Digest, Sha256};

fn published(id: &str) -> Value {
    let mut entries =
        include_str!("../../data/published.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    entries.find(|entry| entry["id"] == id).unwrap()
}

#[test]
fn the_general_commands_give_whole_published_b_files() {
    let (folder, mut whole) = (Folder::new(), 0);
    for (id, view) in [
        ("A392177", "--of army:1"),
        ("A392178", "--of army:2"),
        ("A392179", "--of empty"),
        ("A395355", "--of turns"),
        ("A308885", "knight --of army:1"),
        ("A316667", "--walk knight"),
        ("A308884", "--mex knight"),
        ("A308885", "--mex knight --of value:0"),
        ("A308886", "--mex knight --of value:1"),
        ("A308890", "--mex knight --first 1"),
        ("A274640", "--mex queen --first 1"),
        ("A274641", "--mex queen"),
        ("A269526", "--mex queen --first 1 --board antidiagonal"),
        ("A274924", "--mex queen --first 1 --along 1,0"),
    ] {
        let entry = published(id);
        let count = entry["terms"].as_array().unwrap().len();
        assert_eq!(folder.json(&format!("terms {view} -n {count}")), entry["terms"], "{id}");
        if let Some(file) = entry.get("bfile") {
            let text =
                folder.ok(&format!("terms {view} -n {} --offset {} --format bfile", file["count"], file["first"]));
            assert_eq!(format!("{:x}", Sha256::digest(text)), file["sha256"], "{id}");
            whole += 1;
        }
    }
    assert!(whole >= 4, "{whole}");
}

#[test]
#[ignore = "slow"]
fn every_sequence_in_the_catalogue_agrees_with_the_oeis() {
    let report = Folder::new().ok("oeis --check");
    for line in include_str!("../../data/published.jsonl").lines() {
        assert!(report.contains(&line[7..14]), "{}", &line[7..14]);
    }
}

#[test]
fn terms_start_anywhere_and_stop_at_their_limit() {
    let folder = Folder::new();
    let all = folder.json("terms knight zebra --of empty -n 500");
    assert_eq!(
        folder.json("terms knight zebra --of empty --from 491 -n 10").as_array().unwrap()[..],
        all.as_array().unwrap()[490..]
    );
    folder.fails("terms king knight --attacks none --of empty --max-cells 1e6", 1, "1,000,000 cells");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = Folder::new().command("terms -n 1e9 --format bfile").current_dir(".").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

fn terms(folder: &Folder, line: &str) -> Vec<i64> {
    serde_json::from_value(folder.json(&format!("terms {line}"))).unwrap()
}

#[test]
fn a_sweep_has_each_walks_outcome_in_order() {
    let folder = Folder::new();
    for walk in ["knight --start {n}", "{n},{n+1}", "zebra --within {n}"] {
        let outcome = |n: usize| {
            folder.json(&format!("walk {}", walk.replace("{n}", &n.to_string()).replace("{n+1}", &(n + 1).to_string())))
        };
        let outcomes: Vec<Value> = (3..8).map(outcome).collect();
        for view in ["squares", "moves", "last", "highest"] {
            let expected: Value = outcomes.iter().map(|outcome| outcome[view].clone()).collect();
            assert_eq!(folder.json(&format!("terms --walk {walk} --of {view} --from 3 -n 5")), expected, "{walk}");
        }
    }
    assert!(folder.ok("terms --help").contains("--start \"{n}\""));
}

#[test]
fn a_walk_that_is_not_trapped_is_never_a_term() {
    let folder = Folder::new();
    let output = folder.run("terms --walk 1,{n+1} --of squares --max-steps 3000 --format bfile");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"1 2016\n"[..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("for n = 2, camel is not trapped within 3,000 moves"));
    folder.fails("terms --walk 1,{n} --of squares", 2, "known never to be trapped");
    assert_eq!(terms(&folder, "--walk 1,{n} --of squares -n 2 --never -1"), [-1, 2016]);
    assert!(folder.ok("walk ferz --max-steps 10").contains("known never to be trapped"));
}

#[test]
fn sequences_are_read_along_spokes_and_reshaped() {
    let folder = Folder::new();
    let owner = |n: i64| folder.json(&format!("cell --at {},{}", -2 * n, n))["army"].as_i64().unwrap();
    assert_eq!(terms(&folder, "--of owner --along -2,1 -n 8"), (0..8).map(owner).collect::<Vec<_>>());
    let signed = terms(&folder, "--of signed -n 400");
    let sizes: Vec<i64> = signed.iter().map(|term| term.abs()).filter(|&term| term != 0).collect();
    let gaps: Vec<i64> = sizes.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let runs: Vec<i64> = gaps.chunk_by(PartialEq::eq).map(|run| run.len() as i64).collect();
    assert_eq!(terms(&folder, "--of signed --then abs,nonzero,differences,runs --from 3 -n 20"), runs[2..22]);
}

#[test]
fn a_walk_lists_the_cells_that_it_misses_and_its_keys() {
    let folder = Folder::new();
    let path = terms(&folder, "--walk knight --prefer digit-sum -n 1e6");
    let missed: Vec<i64> = (1..).filter(|label| !path.contains(label)).take(30).collect();
    assert_eq!(terms(&folder, "--walk knight --prefer digit-sum --of unvisited -n 30"), missed);
    let digit_sum = |label: &i64| label.to_string().bytes().map(|digit| i64::from(digit - b'0')).sum::<i64>();
    let sums: Vec<i64> = path.iter().map(digit_sum).collect();
    assert_eq!(terms(&folder, "--walk knight --prefer digit-sum --of key -n 1e6"), sums);
}

#[test]
fn only_entries_with_the_same_terms_are_cited() {
    let folder = Folder::new();
    assert_eq!(folder.json("walk camel")["oeis"], serde_json::json!(["A317106"]));
    assert_eq!(folder.json("walk camel --first 0")["oeis"], serde_json::json!(["A317105"]));
    assert!(!folder.ok("place --first 1 --radius 3").contains("A392177"));
}

#[test]
fn a_b_file_comes_with_what_its_reader_should_know() {
    let folder = Folder::new();
    let remarks = |line: &str| remarks(&folder, &format!("{line} --format bfile -n 2"));
    folder.ok("prove ferz knight -o p.json");
    assert!(remarks("terms p.json --from 10^600").contains("1,000"));
    assert_eq!(remarks("terms p.json --from 10^400"), "");
}

/// What it says on standard error, if it succeeds.
fn remarks(folder: &Folder, line: &str) -> String {
    let output = folder.run(line);
    assert!(output.status.success(), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn every_listed_command_says_which_entry_it_is() {
    let folder = Folder::new();
    let listed = folder.ok("oeis --list");
    for (entry, line) in folder.json("oeis --list").as_array().unwrap().iter().zip(listed.lines()) {
        let [id, command, description] = ["id", "command", "description"].map(|key| entry[key].as_str().unwrap());
        assert!(line.starts_with(&format!("{id}  {command} ")) && line.ends_with(description), "{line}");
        let said = remarks(&folder, &format!("{} -n 1", command.replace("caracole ", "").replace('"', "")));
        assert!(said.contains(id) && said.lines().count() == 1, "{command}: {said}");
        assert!(remarks(&folder, &format!("oeis {id} -n 1")).contains(description), "{id}");
    }
}

#[test]
fn a_known_sequence_is_named_wherever_its_game_comes_from() {
    let folder = Folder::new();
    folder.ok("walk camel+knight --max-steps 10 -o walk.png");
    folder.ok("place knight --radius 3 -o board.caracole");
    folder.ok("prove knight -o proof.json");
    for (line, id) in [
        ("--walk knight+camel", "A323763"),
        ("walk.png --max-steps 1000", "A323763"),
        ("--walk #v=1&walk=zebra", "A317471"),
        ("two-knights --of army:Red --from 100", "A392178"),
        ("board.caracole", "A308885"),
        ("proof.json", "A308885"),
    ] {
        assert!(remarks(&folder, &format!("terms {line} -n 5")).contains(id), "{line}");
    }
    assert_eq!(folder.ok("terms -n 3"), "0, 2, 5\n");
    for line in ["--moves 40", "--first 1", "--then sums", "--walk knight --prefer crowd:{n} --of moves --from 9"] {
        assert_eq!(remarks(&folder, &format!("terms {line} -n 1")), "", "{line}");
    }
}

#[test]
fn an_entry_starts_anywhere_with_its_own_indices() {
    let folder = Folder::new();
    for (id, view, index) in [("A392177", "army:1", "1000000000000 "), ("A395355", "turns --offset 0", "999999999999 ")]
    {
        let far = folder.ok(&format!("oeis {id} --from 1e12 -n 3 --format bfile"));
        assert!(far.starts_with(index), "{far}");
        assert_eq!(far, folder.ok(&format!("terms --of {view} --from 1e12 -n 3 --format bfile")));
    }
    folder.fails("oeis A392177 --from 0", 2, "counts terms from 1");
    folder.fails("oeis A392177 --from 5 --check", 2, "cannot be used with");
}

#[test]
fn a_walks_coordinates_are_those_of_its_labels() {
    let folder = Folder::new();
    for (rules, board) in [("--start 1", "--first 1"), ("--first 0 --board hex --start 7", "--board hex")] {
        let [path, x, y] =
            ["path", "x", "y"].map(|of| terms(&folder, &format!("--walk knight {rules} --of {of} -n 9")));
        for (step, label) in path.iter().enumerate() {
            let cell = folder.json(&format!("cell {board} --label {label}"));
            assert_eq!((&cell["x"], &cell["y"]), (&x[step].into(), &y[step].into()), "{rules}");
        }
    }
    assert_eq!(folder.ok("terms --walk knight --of y --from 2 -n 1 --format bfile"), "2 -1\n");
}

#[test]
fn sums_of_rings_are_the_counts_within_any_radius() {
    let folder = Folder::new();
    for (game, radius) in [("ferz knight", 10u64.pow(18)), ("king zebra --board hex", 30), ("knight --within 6", 6)] {
        let tally = folder.json(&format!("place {game} --radius {radius}"));
        for (army, count) in [(0, &tally["empty"]), (1, &tally["armies"][0]["count"])] {
            let line = format!("terms {game} --of ring:{army} --then sums --from {} -n 1 --format bfile", radius + 1);
            assert_eq!(folder.ok(&line), format!("{radius} {}\n", digits(count)), "{line}");
        }
    }
}

#[test]
fn a_colouring_is_indexed_and_reshaped_like_any_sequence() {
    let folder = Folder::new();
    let values = terms(&folder, "--mex knight --first 1 -n 5000");
    let cells: Vec<i64> = (1..).zip(&values).filter(|cell| *cell.1 == 3).map(|cell| cell.0).collect();
    let gaps: Vec<i64> = cells.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let runs: Vec<i64> = gaps.chunk_by(PartialEq::eq).map(|run| run.len() as i64).collect();
    let reshaped = terms(&folder, "--mex knight --first 1 --of value:3 --then differences,runs --from 101 -n 200");
    assert_eq!(reshaped, runs[100..300]);
    for (line, b_file) in [("--first 0", "4 1\n"), ("--first 1", "5 2\n"), ("--of value:1", "5 10\n")] {
        assert_eq!(folder.ok(&format!("terms --mex knight {line} --from 5 -n 1 --format bfile")), b_file, "{line}");
    }
}

#[test]
fn a_colouring_says_why_it_has_no_such_terms() {
    let folder = Folder::new();
    for (line, status, cause) in [
        ("--mex knight --of value:9", 2, "no cell has a value above 8"),
        ("--mex knight --of value:0 --first 1", 2, "values start at 1"),
        ("--mex knight --of value:5 --max-cells 1e4", 1, "10,000 cells before finding every term; --max-cells"),
        ("--mex knight --from 1e30", 1, "the limit of any colouring"),
        ("--mex knight --max-cells 1e10", 2, "at most 1,000,000,000"),
        ("--mex knight --from 9e8 --memory 100M", 1, "--memory sets the budget"),
        ("--mex knight --of army:1", 2, "unknown view of a colouring"),
        ("--mex knight --of value:1 --along 1,0", 2, "not a list of cells"),
        ("--mex knight --along 0,0", 2, "goes nowhere"),
        ("--mex knight/zebra", 2, "has one piece"),
        ("--mex rook --blocking", 2, "--blocking has no meaning for a colouring"),
        ("--mex knight --start 5", 2, "only rules are --board, --within and --first"),
        ("--mex knight --moves 5", 2, "--moves has no meaning"),
        ("--mex knight --never 0", 2, "is for a sweep"),
        ("zebra --mex knight", 2, "cannot be used with"),
        ("knight --of value:1", 2, "give its piece as --mex"),
    ] {
        folder.fails(&format!("terms {line}"), status, cause);
    }
    assert!(remarks(&folder, "terms --mex knight --of value:5 --within 9").contains("ends there"));
}

#[test]
fn the_citation_is_of_this_version() {
    let citation = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../CITATION.cff")).unwrap();
    let version = citation.lines().find_map(|line| line.strip_prefix("version: "));
    assert_eq!(version, Some(env!("CARGO_PKG_VERSION")));
}
