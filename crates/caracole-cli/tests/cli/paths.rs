//! No command destroys a file of the user's, and every legal name, link and pipe works.
#![cfg(unix)]

use crate::support::{Folder, succeeds};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;

#[test]
fn an_input_is_never_an_output_however_it_is_spelled() {
    let folder = Folder::new();
    let prepare = "caracole prove wazir ferz -o p.json; caracole place --radius 9 -o g.toml -o g.png; \
                   caracole walk -o w.png; ln -s p.json soft.json; ln p.json hard.json; ln -s g.toml g.caracole; \
                   ln -s g.png g.gif";
    succeeds(&mut folder.shell(prepare));
    let before = folder.files();
    let absolute = format!("terms p.json -o {}", folder.path("p.json").display());
    for line in [
        "terms p.json -n 5 -o p.json",
        "terms p.json -o ./p.json",
        "terms p.json -o soft.json",
        "terms soft.json -o hard.json",
        &absolute,
        "prove p.json -o p.json",
        "place g.toml -o g.toml",
        "place g.toml -o g.caracole --force",
        "place g.png -o other.csv -o g.png",
        "render g.png -o g.png",
        "animate g.png -o g.gif",
        "walk w.png -o w.png",
    ] {
        folder.fails(line, 2, "it is the input");
        assert!(folder.files() == before, "{line}");
    }
    folder.fails("place -o g.png -o g.gif", 2, "must end in");
    folder.fails("place -o g.toml -o g.caracole --force", 2, "the same file as another output");
    assert!(folder.files() == before);
}

#[test]
fn no_file_of_the_users_is_taken_for_a_temporary_one() {
    let folder = Folder::new();
    let small = folder.json("place knight zebra --radius 30 -o small.caracole");
    for suffix in ["-new", "-shm", "-lock", "-wal", "-journal"] {
        let name = format!("e.caracole{suffix}");
        folder.write(&name, folder.read("small.caracole"));
        let line = format!("place {name} -o e.caracole");
        if ["-new", "-shm"].contains(&suffix) {
            assert_eq!(folder.json(&line), small);
            folder.ok("place e.caracole --radius 60 -o e.caracole");
            std::fs::remove_file(folder.path("e.caracole")).unwrap();
        } else {
            folder.fails(&line, 2, "that is some other file");
        }
        assert!(folder.read(&name) == folder.read("small.caracole"), "{name}");
        std::fs::remove_file(folder.path(name)).unwrap();
        assert_eq!(folder.names(""), ["small.caracole"]);
    }
}

#[test]
fn any_legal_name_works() {
    let reference = Folder::new();
    let expected = reference.ok("place knight zebra --radius 40 --json -o a.png");
    let longest = "n".repeat(255 - ".caracole".len());
    let mut stems = vec![&b"file:y"[..], b"a?mode=ro#%41", b"Bob's \"b\"\n", "\u{9a6c}".as_bytes(), longest.as_bytes()];
    if cfg!(target_os = "linux") {
        stems.push(b"caf\xe9");
    }
    for stem in stems {
        let folder = Folder::new();
        let script = r#"caracole place --radius 9 -o "$0.caracole" >&2
            caracole place knight zebra --radius 20 -o "$0.caracole" --force >&2
            caracole place "$0.caracole" --radius 40 -o "$0.caracole" -o "$0.png" -o "$0.toml" >&2
            caracole verify "$0.caracole" >&2
            caracole place "$0.caracole" --json
            caracole place "$0.png" --radius 40 --json
            caracole place "$0.toml" --radius 40 --json"#;
        assert_eq!(succeeds(folder.shell(script).arg(OsStr::from_bytes(stem))), expected.repeat(3));
        assert_eq!(folder.names("").len(), 3, "{:?}", folder.names(""));
    }
}

#[test]
fn a_link_is_written_through_even_before_its_target_exists() {
    let folder = Folder::new();
    succeeds(&mut folder.shell("mkdir big; touch plain; ln -s big/d.png d.png; ln -s big/d.caracole d.caracole"));
    for radius in [20, 30] {
        let counts = folder.json(&format!("place --radius {radius} -o d.png -o d.caracole"));
        assert_eq!(folder.json("place big/d.caracole"), counts);
        assert_eq!(folder.names("big"), ["d.caracole", "d.png"]);
        let mode = |name: &str| folder.path(name).metadata().unwrap().permissions().mode();
        assert!(
            ["d.png", "d.caracole"].iter().all(|name| folder.path(name).is_symlink() && mode(name) == mode("plain"))
        );
    }
}

#[test]
fn pipes_work_as_inputs_and_outputs() {
    let folder = Folder::new();
    folder.ok("prove wazir ferz -o p.json");
    folder.ok("place wazir ferz --radius 20 -o b.caracole -o g.toml -o g.png -o g.csv");
    for (command, name) in
        [("verify", "p.json"), ("verify", "b.caracole"), ("place", "g.toml"), ("place", "g.png"), ("terms", "p.json")]
    {
        let expected = folder.ok(&format!("{command} {name} --json"));
        for script in [
            format!("cat {name} | caracole {command} /dev/stdin --json"),
            format!("mkfifo pipe; cat {name} > pipe & caracole {command} ./pipe --json; rm pipe"),
        ] {
            assert_eq!(succeeds(&mut folder.shell(&script)), expected, "{script}");
        }
    }
    let script = "mkfifo pipe.csv; caracole place wazir ferz --radius 20 -o pipe.csv >&2 & cat pipe.csv; wait $!";
    assert_eq!(succeeds(&mut folder.shell(script)), folder.text("g.csv"));
    assert!(folder.run("render wazir ferz --radius 20 -o /dev/stdout").stdout == folder.read("g.png"));
}

#[test]
fn a_file_on_standard_output_has_it_to_itself() {
    let folder = Folder::new();
    for (line, name) in [("prove wazir ferz", "a.json"), ("place --radius 2 --json", "a.png"), ("terms", "a.txt")] {
        let summary = folder.ok(&format!("{line} -o {name}"));
        let script = format!(
            "caracole {line} -o /dev/stdout 2> told | cat > piped
             echo old > appended; caracole {line} -o /dev/stdout >> appended"
        );
        succeeds(&mut folder.shell(&script));
        assert!(folder.read("piped") == folder.read(name) && folder.text("told").ends_with(&summary), "{line}");
        assert!(folder.read("appended") == [b"old\n".to_vec(), folder.read(name)].concat(), "{line}");
    }
}
