(** Checks each cell of a square from the cells near it, and works each of those out only once.

    The window is a few rows of the plane. It slides east by dropping the first cell of each, and north by a row. *)
From Coq Require Import Lia.
From Caracole Require Import Description Spiral Verdict.

Lemma nth_range {A} (f : Z -> A) default n : forall first i,
  (i < n)%nat -> nth i (map f (range first n)) default = f (first + Z.of_nat i).
Proof.
  induction n as [|n IH]; intros first [|i] within; cbn [range map nth]; rewrite ?IH by lia; try lia; f_equal; lia.
Qed.

Lemma range_snoc n : forall first, range first (S n) = range first n ++ [first + Z.of_nat n].
Proof.
  induction n as [|n IH]; intro first; [cbn; f_equal; lia|].
  change (range first (S (S n))) with (first :: range (first + 1) (S n)).
  rewrite IH. cbn [range app]. do 3 f_equal. lia.
Qed.

Section Window.
  Context {V : Type} (look : point -> V) (default : V) (reach : nat).

  Definition is_near (d : point) := Z.abs (fst d) <= Z.of_nat reach /\ Z.abs (snd d) <= Z.of_nat reach.

  (** Where the cell at an offset is in the window. *)
  Definition slot (d : point) := (Z.to_nat (fst d + Z.of_nat reach), Z.to_nat (snd d + Z.of_nat reach)).
  Definition peek (window : list (list V)) (s : nat * nat) := nth (fst s) (nth (snd s) window []) default.

  (** Enough of row y for x and the n - 1 cells east of it. *)
  Definition strip (x : Z) (n : nat) (y : Z) :=
    map (fun x => look (x, y)) (range (x - Z.of_nat reach) (n + 2 * reach)).
  Definition window_at (x : Z) (n : nat) (y : Z) := map (strip x n) (range (y - Z.of_nat reach) (S (2 * reach))).

  Lemma peek_sees x n y d : is_near d -> peek (window_at x (S n) y) (slot d) = look (move (x, y) d).
  Proof.
    intros [near_x near_y]. unfold peek, window_at, strip, slot, move. cbn [fst snd].
    rewrite !nth_range by lia. do 2 f_equal; lia.
  Qed.

  Variable test : point -> list (list V) -> bool.

  Fixpoint go_east (n : nat) (x y : Z) (window : list (list V)) : verdict :=
    match n with
    | O => Accepted
    | S n => if test (x, y) window then go_east n (x + 1) y (map (@tl V) window) else Refused (x, y)
    end.

  Fixpoint go_north (rows : nat) (x : Z) (n : nat) (y : Z) (window : list (list V)) : verdict :=
    match rows with
    | O => Accepted
    | S rows => go_east n x y window ;; go_north rows x n (y + 1) (tl window ++ [strip x n (y + Z.of_nat reach + 1)])
    end.

  Definition each_in_square (radius : Z) : verdict :=
    let n := Z.to_nat (2 * radius + 1) in go_north n (- radius) n (- radius) (window_at (- radius) n (- radius)).

  Definition passes (c : point) :=
    exists window, test c window = true /\ forall d, is_near d -> peek window (slot d) = look (move c d).

  Lemma go_east_sound y x' n : forall x,
    go_east n x y (window_at x n y) = Accepted -> x <= x' < x + Z.of_nat n -> passes (x', y).
  Proof.
    induction n as [|n IH]; intros x accepted within; [lia|]. cbn [go_east] in accepted.
    destruct (test _ _) eqn:passed; [|discriminate].
    destruct (Z.eq_dec x' x) as [->|]; [eexists; split; [exact passed | apply peek_sees]|].
    apply (IH (x + 1)); [|lia]. rewrite <- accepted. f_equal. unfold window_at. rewrite map_map.
    apply map_ext. intro. unfold strip. cbn [Nat.add range map tl]. do 2 f_equal. lia.
  Qed.

  Lemma go_north_sound x n x' y' rows : forall y,
    go_north rows x n y (window_at x n y) = Accepted ->
    x <= x' < x + Z.of_nat n -> y <= y' < y + Z.of_nat rows -> passes (x', y').
  Proof.
    induction rows as [|rows IH]; intros y accepted in_row within; [lia|].
    cbn [go_north] in accepted. apply both_accepted in accepted as [this_row later].
    destruct (Z.eq_dec y' y) as [->|]; [now apply (go_east_sound y x' n x)|].
    apply (IH (y + 1)); [|lia|lia]. rewrite <- later. f_equal.
    unfold window_at at 1. rewrite range_snoc, map_app. unfold window_at. cbn [range map tl].
    do 3 f_equal; lia.
  Qed.

  Lemma each_in_square_sound radius c : each_in_square radius = Accepted -> ring_of c < radius -> passes c.
  Proof.
    destruct c as [x y]. unfold ring_of. intros accepted inside. apply (go_north_sound _ _ x y _ _ accepted); lia.
  Qed.
End Window.
