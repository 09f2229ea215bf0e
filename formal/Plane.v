(** Checks the local rule on the whole plane: cell by cell in the centre, and patch by patch outside it. *)
From Coq Require Import Lia.
From Caracole Require Import Description Spiral Play Polynomial Verdict Patch Tree Neighbours Window.

(** A guess at the board and its counts. Nothing is assumed of it. The tree is for the rings from [first] on, and
    its polynomials are [scale] times the counts. *)
Record witness := { centre : point -> view Z; outside : tree (view quadratic); scale : positive }.

Section Plane.
  Variables (g : game) (first : Z) (w : witness).

  (** Rounding down keeps every inequality, so the division need not be shown to be exact. *)
  Definition worth (c : point) (f : quadratic) : Z := value2 f c / Zpos (scale w).

  Definition look_outside (c : point) : view Z :=
    let leaf := find (outside w) c in View (holds leaf) (fun A => worth c (count leaf A)).

  (** The rings before [first] are a square, less its bottom row. *)
  Definition look (c : point) : view Z :=
    let (x, y) := c in
    if (Z.abs x <=? first) &? (y <=? first) &? (- first <? y) then centre w c else look_outside c.

  Lemma look_is_outside c : first <= ring_of c -> look c = look_outside c.
  Proof. destruct c. unfold ring_of, look. intro. compare_all; reflexivity. Qed.

  Definition reach : nat :=
    list_max (1%nat :: map (fun d => Z.to_nat (Z.max (Z.abs (fst d)) (Z.abs (snd d)))) (neighbours g)).

  Lemma neighbour_is_near d : In d (neighbours g) -> is_near reach d.
  Proof.
    intro listed. pose proof (proj1 (list_max_le _ reach) (le_n _)) as bounded. rewrite Forall_forall in bounded.
    specialize (bounded _ (in_cons _ _ _ (in_map _ _ _ listed))). cbn beta in bounded. unfold is_near. lia.
  Qed.

  Lemma heading_is_near side : is_near reach (heading side).
  Proof.
    assert (1 <= reach)%nat by apply Nat.le_max_l.
    unfold is_near. destruct side as [|[|[|]]]; cbn [heading fst snd]; lia.
  Qed.

  (** * The centre, and the rings that have a neighbour in it *)

  Definition at_most (a k b : Z) := k + a <=? b.

  Lemma at_most_sound a k b : at_most a k b = true -> a + k <= b.
  Proof. intros ?%Z.leb_le. lia. Qed.

  Definition check_centre : verdict :=
    let rows := table g in
    let peek := peek (View Empty (fun _ => 0)) in
    let own := slot reach (0, 0) in
    let headings := map (fun side => slot reach (heading side)) (seq 0 4) in
    let around := map (slot reach) (neighbours g) in
    let test c window :=
      let ahead := nth (side_of c) headings own in
      check_cell at_most rows (peek window own) (peek window ahead) (map (peek window) around) in
    each_in_square look reach test (first + Z.of_nat reach).

  Lemma check_centre_sound c : check_centre = Accepted -> ring_of c < first + Z.of_nat reach -> obeys g look c.
  Proof.
    intros accepted inside.
    destruct (each_in_square_sound _ (View Empty (fun _ => 0)) _ _ _ c accepted inside) as (window & passed & sees).
    replace (nth (side_of c) _ _) with (slot reach (heading (side_of c))) in passed
      by (pose proof (side_below_4 c); destruct (side_of c) as [|[|[|[|]]]]; reflexivity || lia).
    rewrite map_map in passed. apply (check_cell_sound at_most (fun n => n) at_most_sound g look c _ _ _ passed).
    - rewrite sees, move_nowhere by (unfold is_near; cbn [fst snd]; lia). easy.
    - rewrite sees, next_heading by apply heading_is_near. easy.
    - intros d listed. rewrite sees by now apply neighbour_is_near. easy.
  Qed.

  (** * All the other rings *)

  Definition at_most_on (P : patch) (a : quadratic) (k : Z) (b : quadratic) : bool :=
    surely_nonneg P (excess b a (k * Zpos (scale w))).

  Lemma at_most_on_sound P c : contains P c -> forall a k b, at_most_on P a k b = true -> worth c a + k <= worth c b.
  Proof.
    intros inside a k b sure. apply (surely_nonneg_sound _ _ c) in sure; [|assumption]. rewrite excess_value in sure.
    unfold worth. rewrite <- Z.div_add by lia. apply Z.div_le_mono; lia.
  Qed.

  (** The leaf of the cell at offset d, with its counts as polynomials in the cell that is being checked. *)
  Definition seen_from (d : point) (leaf : view quadratic) := View (holds leaf) (fun A => shifted (count leaf A) d).

  Definition check_side (side : nat) : patch -> verdict :=
    let rows := table g in
    let around := neighbours g in
    let accept P leaves :=
      match leaves with
      | here :: ahead :: others =>
          let here := seen_from (0, 0) here in
          let ahead := seen_from (heading side) ahead in
          let others := map (fun '(d, leaf) => seen_from d leaf) (combine around others) in
          by_halves 200 (fun P => check_cell (at_most_on P) rows here ahead others) P
      | _ => Refused (origin P)
      end in
    for_each_answer accept (map (fun d => (d, outside w)) ((0, 0) :: heading side :: around)).

  Lemma check_side_sound P c :
    check_side (side_of c) P = Accepted -> contains P c -> first + Z.of_nat reach <= ring_of c -> obeys g look c.
  Proof.
    intros accepted inside far.
    set (see d := seen_from d (find (outside w) (move c d))).
    assert (sees : forall d, is_near reach d -> shows (worth c) (see d) (look (move c d))).
    { intros d near. rewrite look_is_outside by (destruct c; unfold is_near, ring_of, move in *; cbn [fst snd]; lia).
      split; [reflexivity|]. intro A. unfold see, worth.
      cbn [seen_from look_outside count]. now rewrite shifted_value. }
    destruct (for_each_answer_sound _ _ P c accepted inside) as (Q & halved & in_part).
    unfold answers in halved. rewrite map_map in halved. cbn [map fst snd] in halved.
    destruct (by_halves_sound _ c _ Q halved in_part) as (R & passed & in_half).
    replace (map _ (combine _ _)) with (map see (neighbours g)) in passed
      by (clear; induction (neighbours g) as [|d rest IH]; cbn [map combine]; now rewrite ?IH).
    apply (check_cell_sound _ _ (at_most_on_sound R c in_half) g look c _ _ see passed).
    - rewrite <- (move_nowhere c) at 3. apply sees. unfold is_near. cbn [fst snd]. lia.
    - rewrite next_heading. apply sees, heading_is_near.
    - intros d listed. now apply sees, neighbour_is_near.
  Qed.

  (** * The whole plane *)

  Definition check_plane : verdict :=
    require (0 <? armies g)%nat (0, 0) ;;
    every (fun A => require (count (look (0, 0)) A =? 0) (0, 0)) (seq 0 (armies g)) ;;
    each_wedge (first + Z.of_nat reach) None check_side ;;
    check_centre.

  (** If the check accepts, the guess is the game's board, and has its counts. *)
  Theorem check_plane_sound board : check_plane = Accepted -> outcome g board ->
    (forall c, board c = holds (look c)) /\
    (forall A n, (A < armies g)%nat -> pieces board A n = count (look (cell n)) A).
  Proof.
    intros [has_armies%required%Nat.ltb_lt [starts [far near]%both_accepted]%both_accepted]%both_accepted played.
    destruct (obeying_gives_the_outcome g look has_armies) as [guess_is_played counts].
    - intros A real. apply (every_accepted _ _ A) in starts; [|apply in_seq; lia].
      now apply required, Z.eqb_eq in starts.
    - intro c. destruct (Z.lt_ge_cases (ring_of c) (first + Z.of_nat reach)); [now apply check_centre_sound|].
      destruct (each_wedge_sound _ _ _ c far) as (P & accepted & inside); [unfold has_row; lia|].
      now apply (check_side_sound P).
    - pose proof (outcomes_agree g _ _ played guess_is_played) as same. cbn beta in same. split; [assumption|].
      intros A n real. rewrite counts by assumption. induction n as [|n IH]; cbn [pieces]; now rewrite ?IH, ?same.
  Qed.

  Lemma board_outside board c : check_plane = Accepted -> outcome g board ->
    first <= ring_of c -> board c = holds (find (outside w) c).
  Proof.
    intros accepted played far. destruct (check_plane_sound board accepted played) as [-> _].
    now rewrite look_is_outside.
  Qed.
End Plane.
