(** What it means to describe a board, and to have a share of it. A reader of those theorems must agree with this file.
    Rings, stages and segments are those of docs/checker.md. *)
From Coq Require Export String QArith Qabs.
From Caracole Require Export Game.
(* Last, so that [length] and [concat] are those of lists. *)
From Coq Require Export List.
Open Scope Z_scope.

(** Ring m is four legs of the spiral, heading east, north, west and south from (-m,-m). *)
Definition leg_cell (side : nat) (m u : Z) : point :=
  match side with
  | 0%nat => (u - m, - m)
  | 1%nat => (m + 1, u - m)
  | 2%nat => (m + 1 - u, m + 1)
  | _ => (- m - 1, m + 1 - u)
  end.
Definition leg_length (side : nat) (m : Z) := 2 * m + if (side <? 2)%nat then 1 else 2.
Definition leg (side : nat) (m : Z) : list point :=
  map (fun u => leg_cell side m (Z.of_nat u)) (seq 0 (Z.to_nat (leg_length side m))).

(** "0" is an empty cell, "1" a piece of army 0, and so on. *)
Definition letter (a : Ascii.ascii) : content :=
  match index 0 (String a "") "123456789abcdefghijklmnopqrstuvw" with Some A => Army A | None => Empty end.
Definition letters (word : string) := map letter (list_ascii_of_string word).

(** In period k of its stage, a word is repeated a + b*k times. *)
Inductive segment := Run (word : string) (a b : Z).
Definition spell (k : Z) (s : segment) : list content :=
  let (word, a, b) := s in concat (repeat (letters word) (Z.to_nat (a + b * k))).

(** A stage has four legs for each ring of a period. If its [periods] are [None], it lasts for ever. *)
Record stage := { period : Z; periods : option Z; legs : list (list segment) }.

Definition follows (board : point -> content) (first_ring : Z) (s : stage) :=
  0 < period s /\
  forall k i side, 0 <= k -> (forall n, periods s = Some n -> k < n) -> 0 <= i < period s -> (side < 4)%nat ->
    map board (leg side (first_ring + i + period s * k))
    = flat_map (spell k) (nth (4 * Z.to_nat i + side) (legs s) []).

(** Every ring from the first on is as the stages say, one after another. *)
Fixpoint described (board : point -> content) (first_ring : Z) (stages : list stage) : Prop :=
  match stages with
  | [] => False
  | s :: later =>
      follows board first_ring s /\
      forall n, periods s = Some n -> described board (first_ring + period s * n) later
  end.

(** How many of the first n cells are army A's. *)
Definition is_army (A : nat) (what : content) := match what with Army B => (B =? A)%nat | Empty => false end.
Fixpoint pieces (board : point -> content) (A n : nat) : Z :=
  match n with
  | O => 0
  | S n => pieces board A n + if is_army A (board (cell n)) then 1 else 0
  end.

Definition share_tends_to (board : point -> content) (A : nat) (share : Q) :=
  forall error : Q, (0 < error)%Q ->
    exists N : positive, forall n, (N <= n)%positive ->
      (Qabs ((pieces board A (Pos.to_nat n) # n) - share) < error)%Q.
