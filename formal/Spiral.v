(** The spiral's geometry: every cell has one label, and lies on a leg. *)
From Coq Require Import Lia.
From Caracole Require Import Description.

Definition move (c d : point) : point := (fst c + fst d, snd c + snd d).

Lemma move_nowhere c : move c (0, 0) = c.
Proof. destruct c. unfold move. cbn. f_equal; lia. Qed.

(** Splits a goal on each comparison in it, and drops the cases that cannot happen. *)
Ltac compare_all :=
  repeat match goal with
  | |- context [?a <? ?b] => destruct (Z.ltb_spec a b); try lia
  | |- context [?a <=? ?b] => destruct (Z.leb_spec a b); try lia
  end.

(** Splits a goal on the four sides, and works out what depends on them. *)
Ltac each_side side :=
  destruct side as [|[|[|[|]]]]; try lia;
  unfold leg_length in *; cbn [leg_cell Nat.ltb Nat.leb] in *.

Definition side_of (c : point) : nat :=
  let (x, y) := c in
  if 0 <? x + y
  then if y <? x then 1%nat else 2%nat
  else if x <? y then 3%nat else 0%nat.

Definition ring_of (c : point) : Z :=
  let (x, y) := c in Z.max (Z.max (x - 1) (y - 1)) (Z.max (- x - 1) (- y)).

Definition heading (side : nat) : point :=
  match side with 0%nat => (1, 0) | 1%nat => (0, 1) | 2%nat => (-1, 0) | _ => (0, -1) end.

Lemma next_heading c : next c = move c (heading (side_of c)).
Proof. destruct c. unfold next, side_of, move. compare_all; cbn [heading fst snd]; f_equal; lia. Qed.

Lemma ring_nonneg c : 0 <= ring_of c.
Proof. destruct c. unfold ring_of. lia. Qed.

Lemma side_below_4 c : (side_of c < 4)%nat.
Proof. destruct c. unfold side_of. compare_all. Qed.

Lemma on_a_leg c :
  exists u, 0 <= u < leg_length (side_of c) (ring_of c) /\ c = leg_cell (side_of c) (ring_of c) u.
Proof.
  destruct c as [x y]. unfold side_of, ring_of, leg_length.
  compare_all; cbn [leg_cell Nat.ltb Nat.leb].
  - exists (x + y - 1). split; [|f_equal]; lia.
  - exists (y - x). split; [|f_equal]; lia.
  - exists (- x - y). split; [|f_equal]; lia.
  - exists (x - y). split; [|f_equal]; lia.
Qed.

Lemma ring_of_leg side m u : (side < 4)%nat -> 0 <= u < leg_length side m -> ring_of (leg_cell side m u) = m.
Proof. intros. each_side side; unfold ring_of; lia. Qed.

(** A cell's label, by a formula. *)
Definition label (c : point) : Z :=
  let (x, y) := c in
  if 0 <? x + y
  then if y <? x then 4*x*x - 3*x + y else 4*y*y - y - x
  else if x <? y then 4*x*x - x - y else 4*y*y - 3*y + x.

Lemma label_of_leg side m u : (side < 4)%nat -> 0 <= u < leg_length side m ->
  label (leg_cell side m u) = 2*m*(2*m + 1) + u + nth side [0; 2*m + 1; 4*m + 2; 6*m + 4] 0.
Proof. intros. each_side side; unfold label; cbn [nth]; compare_all. Qed.

Lemma label_next c : label (next c) = label c + 1.
Proof.
  destruct c as [x y]. unfold next. compare_all; unfold label; compare_all.
  (* What is left are the four corners, where the formula changes. *)
  all: assert (y = x - 1 \/ y = 1 - x \/ y = x + 1 \/ y = - x) as [| [| [|]]] by lia; subst y; lia.
Qed.

Lemma label_cell n : label (cell n) = Z.of_nat n.
Proof. induction n as [|n IH]; [reflexivity|]. cbn [cell]. rewrite label_next. lia. Qed.

(** Each ring has its own labels, and each of its legs does. *)
Lemma label_in_ring c : let m := ring_of c in 2*m*(2*m + 1) <= label c < 2*(m + 1)*(2*m + 3).
Proof.
  destruct (on_a_leg c) as (u & along & E). pose proof (side_below_4 c) as real_side.
  intro m. fold m in along, E. clearbody m. revert along E real_side. generalize (side_of c).
  intros side along -> real_side. rewrite label_of_leg by assumption. each_side side; cbn [nth]; lia.
Qed.

Lemma label_injective c d : label c = label d -> c = d.
Proof.
  intro same.
  assert (same_ring : ring_of c = ring_of d).
  { pose proof (label_in_ring c). pose proof (label_in_ring d).
    pose proof (ring_nonneg c). pose proof (ring_nonneg d). cbv zeta in *. nia. }
  destruct (on_a_leg c) as (u & u_on & Ec), (on_a_leg d) as (v & v_on & Ed).
  pose proof (side_below_4 c) as s_real. pose proof (side_below_4 d) as t_real.
  rewrite same_ring in *. set (s := side_of c) in *. set (t := side_of d) in *. set (m := ring_of d) in *.
  clearbody s t m. subst c d. rewrite !label_of_leg in same by assumption.
  each_side s; each_side t; cbn [nth] in same; f_equal; lia.
Qed.

Lemma cell_label c : cell (Z.to_nat (label c)) = c.
Proof.
  apply label_injective. rewrite label_cell.
  pose proof (label_in_ring c). pose proof (ring_nonneg c). cbv zeta in *. nia.
Qed.

Lemma cell_injective m n : cell m = cell n -> m = n.
Proof. intro same. apply Nat2Z.inj. rewrite <- !label_cell, same. reflexivity. Qed.
