(** The answer of a check, and ways to join checks.

    Coq's machine works out every argument of a function, even of [&&] and [existsb]. These stop at the first answer. *)
From Coq Require Import Lia.
From Caracole Require Import Description.

(** A refusal names a cell at or near which the check gave up. It shows nothing about the game. *)
Inductive verdict := Accepted | Refused (near : point).

Definition require (holds : bool) (near : point) := if holds then Accepted else Refused near.

Notation "a ;; b" := (match a with Accepted => b | Refused near => Refused near end)
  (at level 61, right associativity).
Notation "a &? b" := (if a then b else false) (at level 41, right associativity).

Lemma required holds near : require holds near = Accepted -> holds = true.
Proof. now destruct holds. Qed.

Lemma both_accepted (a b : verdict) : a ;; b = Accepted -> a = Accepted /\ b = Accepted.
Proof. now destruct a. Qed.

Lemma both_true (a b : bool) : a &? b = true -> a = true /\ b = true.
Proof. now destruct a. Qed.

(** Takes apart every hypothesis that joins two checks. *)
Ltac unjoin :=
  repeat match goal with
  | H : _ ;; _ = Accepted |- _ => apply both_accepted in H as [? H]
  | H : _ &? _ = true |- _ => apply both_true in H as [? H]
  | H : require _ _ = Accepted |- _ => apply required in H
  end.

Fixpoint any {A} (test : A -> bool) (items : list A) : bool :=
  match items with [] => false | a :: rest => if test a then true else any test rest end.

Lemma any_exists {A} (test : A -> bool) items : any test items = true <-> exists a, In a items /\ test a = true.
Proof.
  rewrite <- existsb_exists. replace (any test items) with (existsb test items); [reflexivity|].
  induction items as [|a rest IH]; cbn; [|rewrite IH]; reflexivity.
Qed.

Fixpoint every {A} (check : A -> verdict) (items : list A) : verdict :=
  match items with [] => Accepted | a :: rest => check a ;; every check rest end.

Lemma every_accepted {A} (check : A -> verdict) items a :
  every check items = Accepted -> In a items -> check a = Accepted.
Proof. induction items; cbn; intros accepted listed; unjoin; intuition congruence. Qed.

(** n whole numbers, counting up. *)
Fixpoint range (first : Z) (n : nat) : list Z :=
  match n with O => [] | S n => first :: range (first + 1) n end.

Lemma in_range n : forall first k, In k (range first n) <-> first <= k < first + Z.of_nat n.
Proof. induction n as [|n IH]; intros; cbn [range In]; rewrite ?IH; lia. Qed.

Definition below (n : Z) := range 0 (Z.to_nat n).

Lemma in_below n k : In k (below n) <-> 0 <= k < n.
Proof. unfold below. rewrite in_range. lia. Qed.
