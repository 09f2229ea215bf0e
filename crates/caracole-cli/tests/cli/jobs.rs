//! `--jobs` limits the threads of any command, and changes no result.

use crate::support::Folder;

#[test]
fn noise_is_the_same_for_any_number_of_jobs() {
    let folder = Folder::new();
    // Its rows are long enough to share from the start.
    let game = "cycle-knight-zebra-antelope --board rows:100000 --cells 3e7";
    let alone = folder.json(&format!("place {game} --jobs 1 -o alone.npy"));
    for jobs in ["", "--jobs 2", "-j 8"] {
        let shared = folder.json(&format!("place {game} {jobs} -o shared.npy"));
        assert_eq!(shared["armies"], alone["armies"]);
        assert!(folder.read("shared.npy") == folder.read("alone.npy"), "{jobs}");
    }
}

#[test]
fn a_board_is_saved_whole_by_one_job() {
    let folder = Folder::new();
    folder.ok("--jobs 1 place knight zebra --radius 700 -o board.caracole");
    folder.ok("verify board.caracole --jobs 1");
    assert!(folder.cells("board.caracole") == folder.cells("knight zebra --radius 700"));
}

#[test]
fn there_is_at_least_one_job() {
    for line in ["place --jobs 0", "place --jobs -1", "walk knight --jobs 1e30", "survey --pieces knight -j 0 -o atlas"]
    {
        Folder::new().fails(line, 2, "--jobs must be from 1 to 4096");
    }
}

#[test]
fn an_analysis_of_noise_is_the_same_for_any_number_of_jobs() {
    let folder = Folder::new();
    let [alone, shared] = [1, 8].map(|jobs| folder.json(&format!("analyse cycle-wazir-knight-ferz --jobs {jobs}")));
    assert_eq!(alone, shared);
}
