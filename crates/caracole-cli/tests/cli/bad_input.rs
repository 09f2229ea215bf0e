//! Mistakes get one clear line and status 2, and cost nothing.

use crate::support::Folder;

#[test]
fn each_mistake_is_named() {
    let folder = Folder::new();
    folder.write("broken.toml", "[[army]\npiece = 3");
    folder.write("newer.toml", "version = 9\nhorses = 2");
    folder.write("plain.png", "no picture");
    for (line, cause) in [
        ("place knigt knight", "did you mean 'knight'"),
        ("place two-knihgts", "two-knights"),
        ("place 0,0 knight", "goes nowhere"),
        ("place 1,65 knight", "64"),
        ("place R65 knight", "the limit is 64 steps"),
        ("place N33 knight", "placement allows 64 cells"),
        ("place rook N/B4 --blocking", "'knight/B4' has a range"),
        ("place A000045", "an entry of the OEIS"),
        ("place A392177", "an entry of the OEIS"),
        ("place 40 knights", "1 to 32"),
        ("survey --pieces 3 knights -o atlas", "not a leap"),
        ("place https://example.org/#army=knight+zebra", "not a Caracole link"),
        ("place example.org/#army=knight", "not a Caracole link"),
        ("walk https://example.org/?piece=knight", "not a Caracole link"),
        ("place knight knight --attacks 011,101", "2 by 2"),
        ("place --board hex --cells 1e40", "limit"),
        ("place --cells 1e40 -o board.caracole", "limit"),
        ("place --cells 0", "at least 1"),
        ("place --radius -4", "--radius: '-4' is negative"),
        ("place --cells 1e999999999", "digits"),
        ("place --cells 1e15 -o all.npy", "memory"),
        ("place --cells 1e15 -o nowhere/a.png", "folder does not exist"),
        ("place -o a.jpg", ".png"),
        ("place broken.toml", "line 1"),
        ("place newer.toml", "version 9"),
        ("place missing.toml", "cannot read missing.toml"),
        ("place plain.png", "PNG"),
        ("place 64,64 ferz --board hex", "m,n reaches m+n"),
        ("place --board hexx", "did you mean 'hex'"),
        ("walk 1,10001", "10,000"),
        ("terms --of army:3", "there is no army 3"),
        ("render --size 3 -o a.png", "16 to 50,000"),
        ("cell rook knight --label 1e100", "too far to play"),
        ("prove --board hilbert", "square spiral"),
        ("prove queen queen", "leapers"),
        ("oeis A000045", "not a sequence that caracole computes"),
        ("survey --pieces knight zebra --armies 22 -o atlas", "4,194,304 games; add --yes"),
        ("survey --pieces knight --shard 0/2 -o atlas", "I from 1 to N"),
        ("survey --pieces queen -o atlas", "rider"),
        ("explore .", "survey"),
        ("terms --walk knight --of army:1", "unknown view of a walk"),
        ("terms --walk knight --moves 5", "--max-steps stops a walk"),
        ("render --walk knight --moves 5 -o a.png", "--max-steps stops a walk"),
        ("render --blank -o a.png", "it needs --move"),
        ("render --move 1..600 -o a.png", "at most 100 moves"),
        ("render --within 2 --move 100 -o a.png", "ends after move 15"),
        ("place #tour=Solid", "names a tour and no game"),
        ("plac", "did you mean place?"),
        ("place --memory lots", "500M or 4G"),
        ("place --memory 1M", "at least 32M"),
    ] {
        assert!(!line.contains(cause), "an echo of the input would pass for '{cause}'");
        folder.fails(line, 2, cause);
    }
    folder.fails(&format!("place {}", ["knight"; 33].join(" ")), 2, "32");
    assert_eq!(folder.names(""), ["broken.toml", "newer.toml", "plain.png"]);
}

#[test]
fn json_that_is_no_proof_is_called_what_it_is() {
    let folder = Folder::new();
    folder.ok("survey --pieces wazir ferz --radius 60 -o atlas");
    folder.write("counts.json", folder.ok("place knight zebra --board hex --radius 5 --json"));
    folder.write("walk.json", folder.ok("walk zebra --json"));
    folder.write("other.json", r#"{"game": "chess", "format": "pgn", "version": 1}"#);
    folder.write("list.json", r#"["knight", "zebra"]"#);
    folder.write("broken.json", "{'army': 1}");
    let proof = folder.text("atlas/games/2-wazir-ferz-proof.json");
    folder.write("cut.json", &proof[..40]);
    folder.write("unmarked.json", proof.replace(r#""format": "caracole-proof","#, ""));
    for (file, cause) in [
        ("atlas/survey.json", "caracole explore opens the folder"),
        ("atlas/games/2-wazir-ferz.json", "a survey's record"),
        ("atlas/games.jsonl", "a survey's record"),
        ("counts.json", "the game itself, which is 'knight zebra --board hex'"),
        ("walk.json", "the walk itself, which is 'zebra'"),
        ("other.json", "JSON that is neither a game file nor a proof"),
        ("list.json", "JSON that is neither a game file nor a proof"),
        ("broken.json", "not valid JSON"),
        ("cut.json", "it is not a whole proof: EOF"),
        ("unmarked.json", "it is not a whole proof: missing field `format`"),
    ] {
        folder.fails(&format!("place {file}"), 2, cause);
        folder.fails(&format!("verify {file}"), 2, cause);
    }
}

#[test]
fn game_files_may_be_saved_any_way() {
    let (folder, clean) = (Folder::new(), include_str!("../data/v1/game.toml"));
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let untidy = clean.replace("piece = \"knight\"", "  Piece=\" KNIGHT \"  ").replace("[[army]]", "[[Army]]");
    folder.write("clean.toml", clean);
    for contents in [format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(), untidy.into_bytes(), utf16] {
        folder.write("GAME.TOML", contents);
        assert_eq!(folder.json("place GAME.TOML --radius 30"), folder.json("place clean.toml --radius 30"));
    }
}
