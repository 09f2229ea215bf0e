(** Ways to split a patch. However one is chosen, its parts cover the patch. *)
From Coq Require Import Lia.
From Caracole Require Import Description Polynomial Verdict Patch.

Inductive split :=
| BeforeRow (i : Z)           (* the rows before i, and the rest *)
| AfterColumn (c ci : Z)      (* the cells with j <= c + ci*i, and the rest *)
| RowsModulo (m : positive)
| ColumnsModulo (m : positive).

Definition scaled (k : Z) (d : point) : point := (k * fst d, k * snd d).

(** Every [step]-th row from [first]. *)
Definition rows (P : patch) (first step : Z) (last : option Z) : patch :=
  Patch (cell_at P first 0) (scaled step (row_step P)) (column_step P)
    last (span P + growth P * first) (growth P * step).

(** Every [step]-th cell of row i, from j = c + ci*i. *)
Definition columns (P : patch) (c ci step span growth : Z) : patch :=
  Patch (cell_at P 0 c) (combination (0, 0) (row_step P) (column_step P) 1 ci) (scaled step (column_step P))
    (last_row P) span growth.

Definition pieces_of (P : patch) (s : split) : list patch :=
  match s with
  | BeforeRow i => [rows P 0 1 (Some (i - 1)); rows P i 1 (option_map (fun n => n - i) (last_row P))]
  | AfterColumn c ci => [columns P 0 0 1 c ci; columns P (c + 1) ci 1 (span P - c - 1) (growth P - ci)]
  | RowsModulo m =>
      let m := Zpos m in
      map (fun r => rows P r m (option_map (fun n => (n - r) / m) (last_row P))) (below m)
  | ColumnsModulo m =>
      let m := Zpos m in
      if growth P mod m =? 0 then map (fun r => columns P r 0 m ((span P - r) / m) (growth P / m)) (below m) else [P]
  end.

(** Shows that a part has the cell, as its (i,j). *)
Local Ltac is_at i j :=
  exists i, j; unfold has_row in *;
  cbv [rows columns cell_at combination scaled]; cbn [origin row_step column_step last_row span growth fst snd];
  split; [destruct (last_row _); cbn [option_map] in * | split; [|f_equal]]; try nia.

Lemma pieces_cover P s c : contains P c -> exists Q, In Q (pieces_of P s) /\ contains Q c.
Proof.
  intro inside. pose proof inside as (i & j & row & column & E). destruct s as [a | a b | m | m]; cbn [pieces_of].
  - subst c. destruct (Z.ltb_spec i a); eexists.
    + split; [now left | is_at i j].
    + split; [right; now left | is_at (i - a) j].
  - subst c. destruct (Z.leb_spec j (a + b*i)); eexists.
    + split; [now left | is_at i j].
    + split; [right; now left | is_at i (j - (a + b*i) - 1)].
  - pose proof (Z.mod_pos_bound i (Zpos m) eq_refl) as bound.
    pose proof (Z.div_mod i (Zpos m) ltac:(lia)) as division.
    set (q := i / _) in *. set (r := i mod _) in *. clearbody q r. subst c i.
    eexists. split; [apply in_map, in_below, bound|].
    is_at q j. split; [nia | apply Z.div_le_lower_bound; lia].
  - destruct (Z.eqb_spec (growth P mod Zpos m) 0) as [divides|]; [|exists P; split; [now left | assumption]].
    pose proof (Z.mod_pos_bound j (Zpos m) eq_refl) as bound.
    pose proof (Z.div_mod j (Zpos m) ltac:(lia)) as division.
    set (q := j / _) in *. set (r := j mod _) in *. clearbody q r. subst c j.
    eexists. split; [apply in_map, in_below, bound|].
    apply Z.div_exact in divides; [|lia]. set (t := growth P / _) in *. clearbody t.
    assert (q - t*i <= (span P - r) / Zpos m) by (apply Z.div_le_lower_bound; nia).
    set (w := (span P - r) / _) in *. clearbody w. is_at i q.
Qed.

Definition is_empty (P : patch) : bool :=
  match last_row P with Some n => n <? 0 | None => false end
  || line_holds (last_row P) (-1 - span P) (- growth P).

Lemma not_empty P c : contains P c -> is_empty P = false.
Proof.
  intros (i & j & row & column & _). apply Bool.orb_false_iff. split.
  - unfold has_row in row. destruct (last_row P); [apply Z.ltb_ge; lia | reflexivity].
  - destruct (line_holds _ _ _) eqn:no_cells; [|reflexivity].
    apply (line_holds_sound _ _ _ i) in no_cells; [lia | assumption].
Qed.

(** A step that is never taken is set to nothing, so that no answer seems to depend on it. *)
Definition tidy_rows (P : patch) := match last_row P with Some 0 => rows P 0 0 (Some 0) | _ => P end.
Definition tidy_columns (P : patch) := match span P, growth P with 0, 0 => columns P 0 0 0 0 0 | _, _ => P end.

Lemma tidy_rows_contains P c : contains P c -> contains (tidy_rows P) c.
Proof.
  intro inside. unfold tidy_rows. destruct (last_row P) as [[| |]|] eqn:last; try assumption.
  destruct inside as (i & j & row & column & ->). rewrite last in row.
  assert (i = 0) as -> by (unfold has_row in row; lia). is_at 0 j.
Qed.

Lemma tidy_columns_contains P c : contains P c -> contains (tidy_columns P) c.
Proof.
  intro inside. unfold tidy_columns. destruct (span P) eqn:no_span, (growth P) eqn:no_growth; try assumption.
  destruct inside as (i & j & row & column & ->). assert (j = 0) as -> by nia. is_at i 0.
Qed.

Definition tidily (check : patch -> verdict) (P : patch) : verdict :=
  if is_empty P then Accepted else check (tidy_columns (tidy_rows P)).

Lemma tidily_sound check P c :
  tidily check P = Accepted -> contains P c -> exists Q, check Q = Accepted /\ contains Q c.
Proof.
  unfold tidily. intros accepted inside. rewrite (not_empty P c inside) in accepted.
  eexists. split; [exact accepted|]. now apply tidy_columns_contains, tidy_rows_contains.
Qed.

Definition each_part (check : patch -> verdict) (P : patch) (s : split) : verdict :=
  every (tidily check) (pieces_of P s).

Lemma each_part_sound check P s c :
  each_part check P s = Accepted -> contains P c -> exists Q, check Q = Accepted /\ contains Q c.
Proof.
  intros accepted (Q & listed & inside)%(pieces_cover P s).
  apply (tidily_sound check Q); [exact (every_accepted _ _ Q accepted listed) | assumption].
Qed.
