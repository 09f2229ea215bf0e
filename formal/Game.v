(** The game. A reader of any theorem must agree with this file. *)
From Coq Require Export ZArith List.
Export ListNotations.

Notation point := (Z * Z)%type.

(** The spiral starts at (0,0), goes east, and turns left on the diagonals. Its first labels are:
<<
      4 3 2
      5 0 1
      6 7 8 9
>> *)
Definition next (c : point) : point :=
  let (x, y) := c in
  (if 0 <? x + y
   then if y <? x then (x, y + 1) else (x - 1, y)
   else if x <? y then (x, y - 1) else (x + 1, y))%Z.

Fixpoint cell (label : nat) : point :=
  match label with 0 => (0, 0)%Z | S n => next (cell n) end.

(** Armies count from 0. Each has the offsets that its piece attacks.
    Row B, column A of the matrix says whether army B keeps army A out. *)
Record game := { offsets : list (list point); matrix : list (list bool) }.

Inductive content := Empty | Army (A : nat).

Section Rules.
  Variable g : game.

  Definition armies := length (offsets g).
  Definition mover (t : nat) := t mod armies.

  (** A piece of army B on d keeps army A off c. *)
  Definition guards (B : nat) (d : point) (A : nat) (c : point) :=
    nth A (nth B (matrix g) []) false = true /\
    In (fst c - fst d, snd c - snd d)%Z (nth B (offsets g) []).

  (** Move t takes label [play t]. A label is closed to it if an earlier piece is on it, or guards it. *)
  Definition closed (play : nat -> nat) (t n : nat) :=
    exists s, s < t /\ (play s = n \/ guards (mover s) (cell (play s)) (mover t) (cell n)).

  (** Every move takes the lowest label that is not closed. *)
  Definition legal (play : nat -> nat) :=
    forall t, ~ closed play t (play t) /\ forall n, n < play t -> closed play t n.

  (** The infinite board that legal play leaves. Play.v shows that there is exactly one. *)
  Definition outcome (board : point -> content) :=
    exists play, legal play /\
      forall c A, board c = Army A <-> exists t, mover t = A /\ cell (play t) = c.
End Rules.
