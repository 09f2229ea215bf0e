(** NOT TRUSTED, and nothing is proved of it: turns stages into a decision tree, with each army's count at its leaves.
    The formula is that of "Times" in docs/checker.md. A mistake here can only cause a refusal. *)
From Coq Require Import FMapPositive.
From Caracole Require Import Description Spiral Polynomial Verdict Tree Neighbours Plane Stages Centre.

Notation guess := (tree (view quadratic)).
Definition nothing : guess := Leaf (View Empty (fun _ => Quadratic 0 0 0 0 0 0)).

(** * Building trees *)

(** A balanced search for the last of some trees whose polynomial is at least 0, or else the first. *)
Fixpoint pair_up (choices : list (affine * guess)) :=
  match choices with (f, low) :: (h, high) :: rest => (f, If h high low) :: pair_up rest | _ => choices end.

Definition last_begun (choices : list (affine * guess)) : guess :=
  match Nat.iter 32 pair_up choices with [(_, t)] => t | _ => nothing end.

(** Goes round some trees, as f goes up by [unit] at a time. *)
Definition in_rotation (f : affine) (unit : Z) (trees : list guess) : guess :=
  let insert '(key, table) t := (Pos.succ key, PositiveMap.add key t table) in
  let table := snd (fold_left insert trees (xH, PositiveMap.empty guess)) in
  let branch r := match PositiveMap.find (Z.to_pos (r / unit + 1)) table with Some t => t | None => nothing end in
  match trees with [only] => only | _ => Cycle f (unit * size trees) branch end.

(** * Arithmetic *)

(** s*f + t*h + k *)
Definition mix (s : Z) (f : affine) (t : Z) (h : affine) (k : Z) : affine :=
  let (c, a, b) := f in let (c', a', b') := h in Affine (s*c + t*c' + k) (s*a + t*a') (s*b + t*b').

(** f*h + rest *)
Definition product (f h rest : affine) : quadratic :=
  let (c, a, b) := f in let (c', a', b') := h in let (c0, a0, b0) := rest in
  Quadratic (c*c' + c0) (c*a' + a*c' + a0) (c*b' + b*c' + b0) (a*a') (a*b' + b*a') (b*b').

Definition plus (f : quadratic) (k : Z) := let (c, a, b, aa, ab, bb) := f in Quadratic (c + k) a b aa ab bb.

(** On each side, a cell's ring less m, and its position along the leg. *)
Definition rings_past (side : nat) (m : Z) : affine :=
  nth side [Affine (- m) 0 (-1); Affine (-1 - m) 1 0; Affine (-1 - m) 0 1] (Affine (-1 - m) (-1) 0).
Definition along (side : nat) : affine :=
  nth side [Affine 0 1 (-1); Affine (-1) 1 1; Affine 0 (-1) 1] (Affine 0 (-1) (-1)).

(** * Counting *)

(** A number for each army, and such numbers that grow with the period: [fst + snd * k]. *)
Notation tally := (list Z).
Notation growing := (tally * tally)%type.

Definition add (sum : tally) (times : Z) (more : tally) : tally :=
  map (fun '(a, b) => a + times * b) (combine sum more).

Section Guess.
  (** The scale is such that every division below is exact. *)
  Variables (K : nat) (D : Z).

  Definition zeros : tally := repeat 0 K.
  Definition with_letter (sum : tally) (what : content) := add sum 1 (map (fun A => taken A what) (seq 0 K)).
  Definition tally_of (word : list content) : tally := fold_left with_letter word zeros.

  Definition with_segment (sum : growing) (s : segment) : growing :=
    let (word, a, b) := s in let each := tally_of (letters word) in (add (fst sum) a each, add (snd sum) b each).

  (** A stage of one period has k = 0 whatever the period is taken to be, and 1 keeps the scale small. *)
  Definition stride (s : stage) := match periods s with Some 1 => 1 | _ => period s end.
  Definition is_once (a b : Z) := (a =? 1) && (b =? 0).

  Section Leg.
    (** Ring m + p*k is in period k. [earlier] is what came before the stage, and [whole] what one period holds. *)
    Variables (side : nat) (m p : Z) (earlier : tally) (whole : growing).

    (** [into] is p times the position within the segment, and [sum] what the period holds before it. *)
    Definition segment_tree (into : affine) (sum : growing) (s : segment) : guess :=
      let (word, a, b) := s in
      let word := letters word in
      let n := size word in
      let pk := rings_past side m in
      (* The count as if the word's pieces were spread evenly along it. Each letter corrects that by a constant. *)
      let rates := if is_once a b then zeros else add zeros (D / n) (tally_of word) in
      let smooth A :=
        let at_ numbers := nth A numbers 0 in
        let curve := D / (2*p*p) * at_ (snd whole) in
        let slope := D / p * (at_ (fst whole) + at_ (snd sum)) in
        let constant := D * (at_ earlier + at_ (fst sum)) in
        product pk (mix curve pk 0 pk (- p * curve)) (mix slope pk (at_ rates / p) into constant) in
      let smooth := map smooth (seq 0 K) in
      let add_leaf '(errors, leaves) what :=
        let count A := plus (nth A smooth (Quadratic 0 0 0 0 0 0)) (nth A errors 0) in
        (add (add errors D (with_letter zeros what)) (-1) rates, Leaf (View what count) :: leaves) in
      in_rotation into p (rev' (snd (fold_left add_leaf word (zeros, [])))).

    (** The next segment starts at position u + slope*k. *)
    Fixpoint segment_trees (u slope : Z) (sum : growing) (segments : list segment) : list (affine * guess) :=
      match segments with
      | [] => []
      | (Run word a b as s) :: rest =>
          let into := mix p (along side) (- slope) (rings_past side m) (- p * u) in
          let n := Z.of_nat (String.length word) in
          (into, segment_tree into sum s) :: segment_trees (u + a*n) (slope + b*n) (with_segment sum s) rest
      end.
  End Leg.

  (** Each leg's side and tree. The next leg is number [index] of the spiral. *)
  Fixpoint leg_trees (index p : Z) (earlier : tally) (whole sum : growing) (legs : list (list segment)) :=
    match legs with
    | [] => []
    | segments :: rest =>
        let side := Z.to_nat (index mod 4) in
        (side, last_begun (segment_trees side (index / 4) p earlier whole 0 0 sum segments))
          :: leg_trees (index + 1) p earlier whole (fold_left with_segment segments sum) rest
    end.

  (** Each stage's first ring and legs. *)
  Fixpoint stage_trees (ring : Z) (earlier : tally) (stages : list stage) :=
    match stages with
    | [] => []
    | s :: later =>
        let whole := fold_left with_segment (concat (legs s)) (zeros, zeros) in
        let n := match periods s with Some n => n | None => 0 end in
        (ring, leg_trees (4 * ring) (stride s) earlier whole (zeros, zeros) (legs s))
          :: stage_trees (ring + period s * n) (add (add earlier n (fst whole)) (n * (n - 1) / 2) (snd whole)) later
    end.
End Guess.

Definition common_scale (stages : list stage) : Z :=
  let with_word p D '(Run word a b) := if is_once a b then D else Z.lcm D (p * Z.of_nat (String.length word)) in
  let with_stage D s := fold_left (with_word (stride s)) (concat (legs s)) (Z.lcm D (2 * stride s * stride s)) in
  fold_left with_stage stages 1.

Definition guess_board (g : game) (first : Z) (stages : list stage) : witness :=
  let centre := played_centre g first (Z.of_nat (reach g)) in
  let D := common_scale stages in
  (* The counts where the stages take over are those at the centre's last cell, and its piece. *)
  let last := centre (- first, 1 - first) in
  let earlier := map (fun A => if first =? 0 then 0 else count last A + taken A (holds last)) (seq 0 (armies g)) in
  let trees := stage_trees (armies g) D first earlier stages in
  let on_side side :=
    let in_stage '(ring, legs) :=
      let f := rings_past side ring in
      (f, in_rotation f 1 (map snd (filter (fun leg => (fst leg =? side)%nat) legs))) in
    last_begun (map in_stage trees) in
  let outside :=
    If (Affine (-1) 1 1)
      (If (Affine (-1) 1 (-1)) (on_side 1%nat) (on_side 2%nat))
      (If (Affine (-1) (-1) 1) (on_side 3%nat) (on_side 0%nat)) in
  {| centre := centre; outside := outside; scale := Z.to_pos D |}.
