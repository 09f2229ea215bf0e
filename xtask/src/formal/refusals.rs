//! The test of `formal/`: Coq accepts what the command writes for small games, and refuses it once it is made false.

use super::coq::Coq;
use super::task::translated;
use crate::rust;
use anyhow::{Context, Result, ensure};
use xshell::Shell;

/// Between them they have a blank piece, lopsided offsets and a weave.
const ODD_GAMES: [&[&str]; 3] = [&["blank"], &["@1,0+@0,1", "ferz"], &["courteous-knights"]];

/// Three armies, with names that would end a comment.
const AWKWARD_NAMES: &str = r#"army = [
    { piece = "wazir", name = "a *) Goal False. (*" },
    { piece = "wazir", name = 'b" *)' },
    { piece = "wazir", name = "(* Röd" },
]"#;

/// A change to a true file: what it is called, each text and what replaces it, and what the refusal says.
struct Lie {
    name: &'static str,
    edits: &'static [(&'static str, &'static str)],
    refusal: &'static str,
}

/// About `antelope knight`, whose first pattern gives way on ring 1,376.
const ABOUT_STAGES: [Lie; 2] = [
    Lie {
        name: "a changed cell",
        edits: &[(r#"Run "1" 2023 0; Run "0" 1 0;"#, r#"Run "1" 2023 0; Run "2" 1 0;"#)],
        refusal: "The check fails at or near the cell (-137",
    },
    Lie {
        name: "a passing stage that is said to last",
        edits: &[("periods := Some 276", "periods := None"), ("[stage_1; stage_2; stage_3]", "[stage_1]")],
        refusal: "The check fails at or near the cell (-137",
    },
];

/// About `ferz knight`.
const ABOUT_THEOREMS: [Lie; 11] = [
    Lie {
        name: "a narrower band",
        edits: &[("2 <= y - 2 * x -> board", "1 <= y - 2 * x -> board"), ("Affine (-2) (-2) 1", "Affine (-1) (-2) 1")],
        refusal: "The check fails",
    },
    Lie {
        name: "a statement that says more than was checked",
        edits: &[("2 <= y - 2 * x -> board", "1 <= y - 2 * x -> board")],
        refusal: "does not follow from what was checked",
    },
    Lie {
        name: "a band that repeats sooner",
        edits: &[("board (x - 1, y - 2)", "board (x, y - 1)"), ("] (-1, -2).", "] (0, -1).")],
        refusal: "The check fails",
    },
    Lie { name: "another share", edits: &[("board 1 (1 # 2)", "board 1 (499 # 1000)")], refusal: "The check fails" },
    Lie {
        name: "stages that are a period early",
        edits: &[("described board 14", "described board 16")],
        refusal: "The check fails",
    },
    Lie { name: "another game", edits: &[("; (2,1)]", "]")], refusal: "The check fails" },
    Lie { name: "an admitted lemma", edits: &[("run_check. Qed.", "Admitted.")], refusal: "Proof.checked :" },
    Lie {
        name: "an admitted theorem with a name that searches skip",
        edits: &[("Definition stages", "Theorem its_subproof : False. Admitted. Definition stages")],
        refusal: "Proof.its_subproof : False",
    },
    Lie {
        name: "an axiom",
        edits: &[("Definition stages", "Axiom anything : False. Definition stages")],
        refusal: "Proof.anything : False",
    },
    Lie {
        name: "an axiom about the primitives",
        edits: &[("Definition stages", "Definition sum := Uint63.add_spec. Definition stages")],
        refusal: "Uint63.add_spec :",
    },
    Lie {
        name: "a recursion without end",
        edits: &[(
            "Definition stages",
            "Unset Guard Checking. Fixpoint loop (n : nat) : False := loop n. Definition stages",
        )],
        refusal: "is assumed to be guarded",
    },
];

pub fn test(shell: &Shell) -> Result<()> {
    let command = rust::command(shell)?;
    let coq = Coq::with_library(shell)?;
    let accepted = |game: &[&str]| -> Result<String> {
        let words: Vec<String> = game.iter().map(|&word| word.into()).collect();
        let proof = translated(shell, &command, &words)?;
        let theorems = coq.check("Proof", &proof, "the_game").with_context(|| game.join(" "))?;
        for name in ["whole_board:", "share_0:", "sector_1:"] {
            ensure!(theorems.contains(name), "{} has no theorem {name}\n{theorems}", game.join(" "));
        }
        println!("accepted: {}", game.join(" "));
        Ok(proof)
    };
    for game in ODD_GAMES {
        accepted(game)?;
    }
    let folder = shell.create_temp_dir()?;
    let named = folder.path().join("named.toml");
    shell.write_file(&named, AWKWARD_NAMES)?;
    accepted(&[&named.to_string_lossy()])?;
    for (game, lies) in [(["antelope", "knight"], &ABOUT_STAGES[..]), (["ferz", "knight"], &ABOUT_THEOREMS[..])] {
        let proof = accepted(&game)?;
        for lie in lies {
            lie.is_refused(&coq, &proof).context(lie.name)?;
            println!("refused: {}", lie.name);
        }
    }
    statements_are_printed_plainly(&coq, &translated(shell, &command, &["16 blanks".into()])?)?;
    let empty = coq.check("Proof", "", "the_game").err().context("an empty file was accepted")?;
    ensure!(empty.to_string().contains("proves nothing"), "{empty}");
    Ok(())
}

/// Neither in hexadecimal, nor as the file's own notation would have them.
fn statements_are_printed_plainly(coq: &Coq, sixteenths: &str) -> Result<()> {
    let disguise = r#"Notation "'all_of' b" := (share_tends_to b 0 (1 # 16)) (at level 10, only printing)."#;
    let printed = coq.check("Proof", format!("{sixteenths}{disguise}"), "the_game")?;
    ensure!(printed.contains("share_tends_to board 0 (1 # 16)") && printed.contains("matrix :="), "{printed}");
    ensure!(printed.find("share_9:") < printed.find("share_10:"), "{printed}");
    Ok(())
}

impl Lie {
    fn is_refused(&self, coq: &Coq, proof: &str) -> Result<()> {
        let mut text = proof.to_owned();
        for (truth, lie) in self.edits {
            ensure!(text.matches(truth).count() == 1, "the file should have `{truth}` once");
            text = text.replace(truth, lie);
        }
        let refusal = coq.check("Proof", text, "the_game").err().context("it was accepted")?.to_string();
        ensure!(refusal.contains(self.refusal), "it was refused for another reason: {refusal}");
        Ok(())
    }
}
