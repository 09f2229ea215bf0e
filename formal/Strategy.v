(** NOT TRUSTED, and nothing is proved of it: how to split a patch on which something is in doubt.
    A poor choice can only cause a refusal. *)
From Caracole Require Import Description Spiral Polynomial Patch Split.

(** The row at which c + b*i changes sign, if it does. *)
Definition crossing (P : patch) (c b : Z) : option split :=
  if line_holds (last_row P) c b then None
  else if line_holds (last_row P) (-1 - c) (- b) then None
  else Some (BeforeRow (1 + if 0 <=? c then c / - b else (-1 - c) / b)).

Local Notation "a 'or' b" := (match a with Some s => s | None => b end) (at level 61, right associativity).

(** Rows with no cell would make a true inequality look doubtful. *)
Definition drop_empty_rows (P : patch) := crossing P (span P) (growth P).

(** Into classes of rows, in each of which [step * i] keeps its remainder. *)
Definition rows_in_phase (P : patch) (step m : Z) : split :=
  let classes := m / Z.gcd step m in
  RowsModulo (Z.to_pos (match last_row P with Some n => Z.min classes (n + 1) | None => classes end)).

(** First so that the line f = 0 crosses no edge of the patch, then so that it passes through cells, then along it. *)
Definition for_sign (P : patch) (f : affine) : split :=
  let (c, ci, cj) := on P f in
  drop_empty_rows P or
  crossing P c ci or
  crossing P (c + cj * span P) (ci + cj * growth P) or
  if negb (ci mod cj =? 0) then rows_in_phase P ci (Z.abs cj)
  else if cj <? 0 then AfterColumn (c / - cj) (ci / - cj)
  else AfterColumn ((-1 - c) / cj) (- ci / cj).

Definition for_remainder (P : patch) (f : affine) (m : Z) : split :=
  let (_, ci, cj) := on P f in
  let classes := m / Z.gcd cj m in
  if classes =? 1 then rows_in_phase P ci m
  else if growth P =? 0 then ColumnsModulo (Z.to_pos (Z.min classes (span P + 1)))
  else if growth P mod classes =? 0 then ColumnsModulo (Z.to_pos classes)
  else rows_in_phase P (growth P) classes.

(** For a comparison of counts. Rows without end are cut about twice as far out. A single cell cannot be split. *)
Definition halve (P : patch) : option split :=
  if (growth P =? 0) && (0 <? span P) then Some (AfterColumn ((span P - 1) / 2) 0)
  else match last_row P with
  | Some 0 => None
  | Some n => Some (drop_empty_rows P or BeforeRow ((n + 1) / 2))
  | None =>
      let ring := ring_of (origin P) in
      let step := ring_of (cell_at P 1 0) - ring in
      Some (drop_empty_rows P or BeforeRow (1 + ring / step))
  end.
