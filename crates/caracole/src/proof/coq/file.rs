//! The game, its stages and its theorems, in Coq's syntax.

use super::limits;
use super::regions::{HalfPlane, Property, Region, regions};
use crate::board::Cell;
use crate::budget::Budget;
use crate::error::Result;
use crate::proof::read::checked::Proof;
use crate::proof::report::theorem::Theorem;
use caracole_check::{Certificate, Segment, Stage};

const ABOUT_REGIONS: &str = "(** * Sectors and bands

    They run counterclockwise from south-west, and the diagonals cut a sector into parts. In a proof,
    [Affine c a b] restates one condition as 0 <= c + a*x + b*y. *)";

impl Proof {
    /// The text of a `.v` file, with which the proof assistant Coq proves the theorem from the rules of the game.
    /// It is an error if the proof is too large for that.
    pub fn to_coq(&self, budget: &Budget) -> Result<String> {
        let certificate = self.certificate();
        limits::check(certificate, self.game().rules().reach())?;
        let theorem = self.theorem(budget)?;
        let mut parts = vec![heading(&theorem), game(certificate), whole_board(certificate)];
        parts.push("(** * Shares *)".into());
        parts.extend((0..certificate.offsets.len()).map(|army| share(&theorem, army)));
        parts.push(ABOUT_REGIONS.into());
        parts.extend(regions(&theorem, &self.claim().endless().description).iter().map(region));
        Ok(parts.join("\n\n") + "\n")
    }
}

/// Coq reads strings even inside a comment, so no name in one can end the comment.
fn as_string(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn heading(theorem: &Theorem) -> String {
    let armies = theorem.game.armies().iter().enumerate();
    let names: String =
        armies.map(|(index, army)| format!("    Army {index} is {}.\n", as_string(army.name()))).collect();
    format!(
        "(** What the game {game} does on the whole infinite board.
{names}
    Written by Caracole {version}. To check it, run `cargo xtask formal THIS_FILE.v` in Caracole's folder.
    Read [the_game] and each [Theorem]. Their words are defined in formal/Game.v and formal/Description.v. *)
From Caracole Require Import Tactics.",
        game = as_string(&theorem.game.arguments()),
        version = env!("CARGO_PKG_VERSION"),
    )
}

fn list(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(separator))
}

/// A number as an argument, where a minus sign would be a subtraction.
fn argument(number: i64) -> String {
    if number < 0 { format!("({number})") } else { number.to_string() }
}

fn game(certificate: &Certificate) -> String {
    let piece = |offsets: &Vec<(i32, i32)>| list(offsets.iter().map(|(dx, dy)| format!("({dx},{dy})")), "; ");
    let row = |row: &Vec<u8>| list(row.iter().map(|&entry| (entry == 1).to_string()), "; ");
    let offsets = list(certificate.offsets.iter().map(piece), ";\n     ");
    let matrix = list(certificate.keeps_out.iter().map(row), ";\n     ");
    format!("Definition the_game := {{|\n  offsets :=\n    {offsets};\n  matrix :=\n    {matrix} |}}.")
}

fn stage(name: &str, first_ring: u64, stage: &Stage) -> String {
    let run = |Segment { word, a, b }: &Segment| format!("Run \"{}\" {a} {}", word.to_ascii_lowercase(), argument(*b));
    let legs = list(stage.legs.iter().map(|leg| list(leg.iter().map(run), "; ")), ";\n   ");
    let period = stage.period;
    let periods = stage.periods.map_or("None".into(), |periods| format!("Some {periods}"));
    format!(
        "(** From ring {first_ring}. *)
Definition {name} := {{| period := {period}; periods := {periods}; legs :=
  {legs} |}}."
    )
}

fn whole_board(certificate: &Certificate) -> String {
    let first = certificate.start_ring;
    let names: Vec<String> = (1..=certificate.stages.len()).map(|number| format!("stage_{number}")).collect();
    let mut definitions = String::new();
    let mut ring = u64::from(first);
    for (name, it) in names.iter().zip(&certificate.stages) {
        definitions += &format!("{}\n\n", stage(name, ring, it));
        ring += u64::from(it.period) * u64::from(it.periods.unwrap_or(0));
    }
    let names = list(names, "; ");
    format!(
        "(** * The whole board

    Ring m starts at (-m,-m). A stage has a line for each leg of each ring of its period. In period k,
    [Run word a b] is the word a + b*k times. The letter 0 is an empty cell, 1 is Army 0, and so on. *)

{definitions}Definition stages := {names}.

Definition guess := guess_board the_game {first} stages.

Lemma checked : check_plane the_game {first} guess = Accepted.
Proof. run_check. Qed.

Theorem whole_board : forall board, outcome the_game board ->
  described board {first} stages.
Proof. by_stages checked. Qed."
    )
}

fn share(theorem: &Theorem, army: usize) -> String {
    let share = &theorem.shares[army + 1];
    let fraction = format!("{} # {}", share.numer(), share.denom());
    let period = theorem.period;
    let second_period = theorem.start_ring + period;
    format!(
        "Theorem share_{army} : forall board, outcome the_game board ->
  share_tends_to board {army} ({fraction}).
Proof. by_count checked {second_period} {period}. Qed."
    )
}

fn region(Region { name, bounds, property }: &Region) -> String {
    let polynomial = |&HalfPlane { normal, least }: &HalfPlane| {
        format!("Affine {} {} {}", argument(-least), argument(normal.x), argument(normal.y))
    };
    let polynomials = list(bounds.iter().map(polynomial), "; ");
    let conditions: String = bounds.iter().map(|bound| format!("{bound} -> ")).collect();
    let moved = |name: &str, by: i64| match by {
        0 => name.to_owned(),
        1.. => format!("{name} + {by}"),
        _ => format!("{name} - {}", -by),
    };
    let (conclusion, proof) = match *property {
        Property::Solid(letter) => {
            let content = letter.checked_sub(1).map_or("Empty".into(), |army| format!("Army {army}"));
            (format!("board (x, y) = {content}"), format!("by_solid checked {polynomials}"))
        }
        Property::Repeats(Cell { x, y }) => (
            format!("board ({}, {}) = board (x, y)", moved("x", x), moved("y", y)),
            format!("by_repeat checked {polynomials} ({x}, {y})"),
        ),
    };
    format!(
        "Theorem {name} : forall board, outcome the_game board ->
  forall x y, {conditions}{conclusion}.
Proof. {proof}. Qed."
    )
}
