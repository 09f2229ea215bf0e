(** Patches: sets of cells, perhaps infinite, on which one computation decides an inequality. *)
From Coq Require Import Lia.
From Caracole Require Import Description Spiral Polynomial Verdict.

(** A patch has the cell [origin + i * row_step + j * column_step] for each (i,j) of a trapezoid:

<<
      j
      ^           . .  j = span + growth * i
      |       . . . .
 span +   . . . . . .
      . . . . . . . .
      . . . . . . . .
      +-------------+--> i
      0          last_row, or None for no end
>>
    In use, a row lies along one leg of the spiral, and the next row on a ring further out. *)
Record patch := Patch {
  origin : point; row_step : point; column_step : point;
  last_row : option Z; span : Z; growth : Z
}.

Definition cell_at (P : patch) := combination (origin P) (row_step P) (column_step P).

Definition has_row (last : option Z) (i : Z) := 0 <= i /\ match last with Some n => i <= n | None => True end.

Definition contains (P : patch) (c : point) :=
  exists i j, has_row (last_row P) i /\ 0 <= j <= span P + growth P * i /\ c = cell_at P i j.

Definition translate (P : patch) (d : point) :=
  Patch (move (origin P) d) (row_step P) (column_step P) (last_row P) (span P) (growth P).

Lemma translate_contains P d c : contains P c -> contains (translate P d) (move c d).
Proof.
  intros (i & j & row & column & ->). exists i, j. repeat (split; [assumption|]).
  cbv [cell_at combination move translate origin row_step column_step]. cbn [fst snd]. f_equal; ring.
Qed.

(** * Inequalities on a whole patch *)

(** Whether c + b*i is at least 0 in every row. *)
Definition line_holds (last : option Z) (c b : Z) : bool :=
  (0 <=? c) &? (0 <=? match last with Some n => c + b*n | None => b end).

Lemma line_holds_sound last c b i : line_holds last c b = true -> has_row last i -> 0 <= c + b*i.
Proof.
  unfold line_holds, has_row. intros holds row. unjoin. rewrite Z.leb_le in *.
  destruct last; [destruct (Z.leb_spec 0 b)|]; nia.
Qed.

(** The same for c + b*i + a*i*i, by its Bernstein coefficients. It may say no wrongly, until the rows are split. *)
Definition curve_holds (last : option Z) (c b a : Z) : bool :=
  (0 <=? c) &?
  match last with
  | Some n => (0 <=? 2*c + b*n) &? (0 <=? c + (b + a*n)*n)
  | None => (0 <=? b) &? (0 <=? a)
  end.

Lemma curve_holds_sound last c b a i : curve_holds last c b a = true -> has_row last i -> 0 <= c + (b + a*i)*i.
Proof.
  unfold curve_holds, has_row. intros holds row. destruct last as [n|]; unjoin; rewrite Z.leb_le in *; [|nia].
  destruct (Z.eq_dec i 0) as [->|]; [lia|].
  apply (Z.mul_nonneg_cancel_l (n*n)); [nia|].
  replace (n*n*_) with (c*((n - i)*(n - i)) + (2*c + b*n)*(i*(n - i)) + (c + (b + a*n)*n)*(i*i)) by ring.
  repeat apply Z.add_nonneg_nonneg; apply Z.mul_nonneg_nonneg; auto; nia.
Qed.

(** Along a row, what is linear lies between its values at the two ends. *)
Lemma between_ends start slope j last : 0 <= j <= last -> 0 <= start -> 0 <= start + slope*last -> 0 <= start + slope*j.
Proof. destruct (Z.leb_spec 0 slope); nia. Qed.

(** f, as a polynomial in i and j. *)
Definition on (P : patch) (f : affine) := pull f (origin P) (row_step P) (column_step P).

Definition plane_holds (P : patch) (c ci cj : Z) : bool :=
  line_holds (last_row P) c ci &? line_holds (last_row P) (c + cj * span P) (ci + cj * growth P).

(** Whether 0 <= f, if that is the same on the whole patch. *)
Definition sign_on (P : patch) (f : affine) : option bool :=
  let (c, ci, cj) := on P f in
  if plane_holds P c ci cj then Some true
  else if plane_holds P (-1 - c) (- ci) (- cj) then Some false
  else None.

Lemma sign_on_sound P f sign c : sign_on P f = Some sign -> contains P c -> (0 <=? value f c) = sign.
Proof.
  intros decided (i & j & row & column & ->).
  assert (sound : forall c ci cj, plane_holds P c ci cj = true -> 0 <= c + ci*i + cj*j).
  { intros c ci cj [first last]%both_true.
    apply (line_holds_sound _ _ _ i) in first, last; try assumption. apply (between_ends _ _ _ _ column); lia. }
  unfold sign_on, on in decided. unfold cell_at. rewrite pull_value. destruct (pull _ _ _ _) as [c ci cj]. cbn [value].
  destruct (plane_holds P c ci cj) eqn:above; [apply sound in above|].
  - injection decided as <-. now apply Z.leb_le.
  - destruct (plane_holds P (-1 - c) _ _) eqn:under; [apply sound in under | discriminate].
    injection decided as <-. apply Z.leb_gt. lia.
Qed.

(** The remainder of f, if that is the same on the whole patch. *)
Definition remainder_on (P : patch) (f : affine) (m : Z) : option Z :=
  let (c, ci, cj) := on P f in
  if (0 <? m) &? (ci mod m =? 0) &? (cj mod m =? 0) then Some (c mod m) else None.

Lemma remainder_on_sound P f m r c : remainder_on P f m = Some r -> contains P c -> value f c mod m = r.
Proof.
  intros decided (i & j & _ & _ & ->).
  unfold remainder_on, on in decided. unfold cell_at. rewrite pull_value. destruct (pull _ _ _ _) as [c ci cj].
  destruct ((0 <? m) &? (ci mod m =? 0) &? (cj mod m =? 0)) eqn:divides;
    [injection decided as <- | discriminate].
  apply both_true in divides as [positive%Z.ltb_lt [by_row%Z.eqb_eq by_column%Z.eqb_eq]%both_true].
  apply Z.mod_divide in by_row as [u ->]; [|lia]. apply Z.mod_divide in by_column as [v ->]; [|lia].
  rewrite <- (Z.mod_add c (u*i + v*j)) by lia. cbn [value]. f_equal. ring.
Qed.

(** Whether 0 <= f is sure on the whole patch. f must be linear along each row, as a count along a leg is. *)
Definition surely_nonneg (P : patch) (f : quadratic) : bool :=
  let (c, ci, cj, ii, ij, jj) := pull2 f (origin P) (row_step P) (column_step P) in
  (jj =? 0) &?
  curve_holds (last_row P) c ci ii &?
  curve_holds (last_row P) (c + span P * cj) (ci + growth P * cj + span P * ij) (ii + growth P * ij).

Lemma surely_nonneg_sound P f c : surely_nonneg P f = true -> contains P c -> 0 <= value2 f c.
Proof.
  intros sure (i & j & row & column & ->).
  unfold surely_nonneg in sure. unfold cell_at. rewrite pull2_value.
  destruct (pull2 _ _ _ _) as [c ci cj ii ij jj]. cbn [value2].
  apply both_true in sure as [->%Z.eqb_eq [first last]%both_true].
  apply (curve_holds_sound _ _ _ _ i) in first, last; try assumption.
  pose proof (between_ends _ (cj + ij*i) _ _ column first). lia.
Qed.

(** * Cell by cell *)

Definition each_cell (test : point -> bool) (P : patch) : verdict :=
  match last_row P with
  | None => Refused (origin P)
  | Some n =>
      every (fun i => every (fun j => let c := cell_at P i j in require (test c) c) (below (span P + growth P * i + 1)))
        (below (n + 1))
  end.

Lemma each_cell_sound test P c : each_cell test P = Accepted -> contains P c -> test c = true.
Proof.
  unfold each_cell. intros accepted (i & j & row & column & ->). unfold has_row in row.
  destruct (last_row P); [|discriminate].
  apply (every_accepted _ _ i) in accepted; [|apply in_below; lia].
  apply (every_accepted _ _ j) in accepted; [|apply in_below; lia].
  exact (required _ _ accepted).
Qed.

(** * Legs *)

(** One side of the rings from [first] on, to the ring [first + last] if there is a last. *)
Definition outward (side : nat) : point :=
  match side with 0%nat => (-1, -1) | 1%nat => (1, -1) | 2%nat => (1, 1) | _ => (-1, 1) end.
Definition wedge (first : Z) (last : option Z) (side : nat) : patch :=
  Patch (leg_cell side first 0) (outward side) (heading side) last (leg_length side first - 1) 2.

Lemma wedge_contains first last c : has_row last (ring_of c - first) -> contains (wedge first last (side_of c)) c.
Proof.
  intro row. destruct (on_a_leg c) as (u & along & E). pose proof (side_below_4 c).
  exists (ring_of c - first), u. split; [assumption|].
  set (side := side_of c) in *. set (m := ring_of c) in *. clearbody side m. subst c.
  each_side side; cbv [wedge cell_at combination origin row_step column_step span growth];
    unfold leg_length; cbn [leg_cell outward heading fst snd Nat.ltb Nat.leb]; (split; [|f_equal]); lia.
Qed.

Definition each_wedge (first : Z) (last : option Z) (check : nat -> patch -> verdict) : verdict :=
  every (fun side => check side (wedge first last side)) (seq 0 4).

Lemma each_wedge_sound first last check c :
  each_wedge first last check = Accepted -> has_row last (ring_of c - first) ->
  exists P, check (side_of c) P = Accepted /\ contains P c.
Proof.
  intros accepted row. exists (wedge first last (side_of c)). split; [|now apply wedge_contains].
  apply (every_accepted _ _ (side_of c) accepted), in_seq. pose proof (side_below_4 c). lia.
Qed.
