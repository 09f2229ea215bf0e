//! Terms, against the OEIS.

use crate::support::Folder;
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
