(** NOT TRUSTED, and nothing is proved of it: plays the game on machine integers, to guess the centre.
    This is the only use of Coq's primitive integers and arrays, and none of their axioms is needed. *)
From Coq Require Import PrimInt63 PArray Uint63.
From Caracole Require Import Description Neighbours.
Local Open Scope uint63_scope.

(** Rows, since one array holds only four million. Coordinates are shifted to be positive. *)
Definition grid := array (array int).
Definition read (cells : grid) (x y : int) := cells.[y].[x].
Definition write (cells : grid) (x y n : int) : grid := cells.[y <- cells.[y].[x <- n]].

Definition blank (side : Z) : grid :=
  let add_row '(cells, y) := (cells.[y <- make (of_Z side) 0], y + 1) in
  fst (Z.iter side add_row (make (of_Z side) (make 0 0), 0)).

(** An army on its way round the spiral. A threat is an offset, with bit 1 + B set if army B closes from there. *)
Record runner := { army : int; threats : list (int * int * int); x : int; y : int; placed : int; counts : grid }.

(** [owners] has 0 for an empty cell, and otherwise 1 + the army. The first of [running] is to move. *)
Record state := { owners : grid; running : list runner; finished : list runner }.

Fixpoint is_guarded (owners : grid) (x y : int) (threats : list (int * int * int)) : bool :=
  match threats with
  | [] => false
  | (dx, dy, guards) :: rest =>
      if (guards >> read owners (x + dx) (y + dy)) land 1 =? 0 then is_guarded owners x y rest else true
  end.

Definition advance (middle : int) (r : runner) (gain : int) : runner :=
  let '(Build_runner army threats x y placed counts) := r in
  let at_ x' y' := Build_runner army threats x' y' (placed + gain) (write counts x y placed) in
  if middle + middle <? x + y
  then if y <? x then at_ x (y + 1) else at_ (x - 1) y
  else if x <? y then at_ x (y - 1) else at_ (x + 1) y.

(** One army looks at one cell. It stops for good on reaching row [edge], at the start of a ring. *)
Definition look_once (middle edge : int) (s : state) : state :=
  let '(Build_state owners running finished) := s in
  match running with
  | [] => s
  | r :: others =>
      if y r =? edge then Build_state owners others (r :: finished)
      else if is_guarded owners (x r) (y r) (threats r) then Build_state owners (advance middle r 0 :: others) finished
      else Build_state (write owners (x r) (y r) (army r + 1)) (others ++ [advance middle r 1]) finished
  end.

(** It must be a tail call: whoever holds an old array keeps every change to it since. *)
Fixpoint run (fuel : nat) (step : state -> state) (s : state) : state :=
  match fuel, running s with S fuel, _ :: _ => run fuel step (step s) | _, _ => s end.

Definition threats_to (g : game) (A : nat) :=
  let with_army d B bits := 2 * (bits + if closes g A d B then 1 else 0) in
  map (fun d => (of_Z (fst d), of_Z (snd d), fold_right (with_army d) 0 (seq 0 (armies g)))) (neighbours g).

Fixpoint to_positive (fuel : nat) (n : int) : positive :=
  match fuel with
  | O => xH
  | S fuel =>
      if n =? 1 then xH
      else let high := to_positive fuel (n >> 1) in if n land 1 =? 0 then xO high else xI high
  end.

(** The library's own conversion goes through all 63 bits. *)
Definition to_number (n : int) : Z := if n =? 0 then Z0 else Zpos (to_positive 63 n).

(** The rings before [first]. An army that stops leaves out pieces, which misleads the others a leap further in, and so
    on for each army. So all play on that much further. *)
Definition played_centre (g : game) (first reach : Z) : point -> view Z :=
  let last := (first + reach * Z.of_nat (armies g - 1))%Z in
  let middle := of_Z (last + reach) in
  let side := (2 * (last + reach) + 1)%Z in
  let enter A := Build_runner (of_Z (Z.of_nat A)) (threats_to g A) middle middle 0 (blank side) in
  let fuel := Z.to_nat 50000 in
  let many_looks := run fuel (look_once middle (of_Z reach)) in
  let final := run fuel many_looks (Build_state (blank side) (map enter (seq 0 (armies g))) []) in
  let counts_of A := map counts (filter (fun r => army r =? of_Z (Z.of_nat A)) (finished final)) in
  let grids := flat_map counts_of (seq 0 (armies g)) in
  fun c =>
    let x := middle + of_Z (fst c) in
    let y := middle + of_Z (snd c) in
    let what := match Z.to_nat (to_number (read (owners final) x y)) with O => Empty | S A => Army A end in
    let numbers := map (fun cells => to_number (read cells x y)) grids in
    View what (fun A => nth A numbers Z0).
