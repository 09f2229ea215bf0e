(** Claims about a convex region: that it is solid, or that it repeats. *)
From Coq Require Import Lia.
From Caracole Require Import Description Spiral Polynomial Verdict Patch Split Tree Neighbours Plane.

Definition same (a b : content) : bool :=
  match a, b with Empty, Empty => true | Army A, Army B => (A =? B)%nat | _, _ => false end.

Lemma same_eq a b : same a b = true -> a = b.
Proof. destruct a, b; cbn; try easy. now intros ->%Nat.eqb_eq. Qed.

(** A region is where each of some polynomials is at least 0. *)
Definition in_region (region : list affine) (c : point) := Forall (fun f => 0 <= value f c) region.

(** Checks the parts of a patch that are in a region. *)
Definition within (region : list affine) (check : patch -> verdict) : patch -> verdict :=
  let is_inside := fold_right (fun f rest => If f rest (Leaf false)) (Leaf true) region in
  tidily (for_each_answer (fun P found => if hd true found then check P else Accepted) [((0, 0), is_inside)]).

Lemma within_sound region check P c :
  within region check P = Accepted -> contains P c -> in_region region c ->
  exists Q, check Q = Accepted /\ contains Q c.
Proof.
  intros accepted inside in_it.
  destruct (tidily_sound _ P c accepted inside) as (Q & tidied & in_tidied).
  destruct (for_each_answer_sound _ _ Q c tidied in_tidied) as (R & checked & in_part).
  cbn [answers map hd fst snd] in checked. rewrite move_nowhere in checked.
  replace (find _ c) with true in checked; [eauto|].
  clear - in_it. induction in_it as [|f rest holds%Z.leb_le]; cbn [fold_right find]; now rewrite ?holds.
Qed.

Section Regions.
  Variables (g : game) (first : Z) (w : witness).

  (** The tree gives one content to the whole patch. *)
  Definition check_content (what : content) : patch -> verdict :=
    let accept P found := every (fun leaf => require (same (holds leaf) what) (origin P)) found in
    tidily (for_each_answer accept [((0, 0), outside w)]).

  Lemma check_content_sound what P c :
    check_content what P = Accepted -> contains P c -> holds (find (outside w) c) = what.
  Proof.
    intros accepted inside.
    destruct (tidily_sound _ P c accepted inside) as (Q & tidied & in_tidied).
    destruct (for_each_answer_sound _ _ Q c tidied in_tidied) as (R & checked & _).
    cbn [answers map every fst snd] in checked. rewrite move_nowhere in checked. unjoin. now apply same_eq.
  Qed.

  Definition check_solid (region : list affine) (what : content) : verdict :=
    each_wedge first None (fun _ => within region (check_content what)) ;;
    each_wedge 0 (Some (first - 1)) (fun _ => within region (each_cell (fun c => same (holds (look first w c)) what))).

  Definition check_repeat (region : list affine) (shift : point) : verdict :=
    let are_alike (found : list (view quadratic)) :=
      match found with [here; there] => same (holds there) (holds here) | _ => false end in
    let accept P found := require (are_alike found) (origin P) in
    each_wedge first None (fun _ => within region (for_each_answer accept [((0, 0), outside w); (shift, outside w)])).

  Hypothesis checked : check_plane g first w = Accepted.

  Theorem check_solid_sound region what : check_solid region what = Accepted ->
    forall board, outcome g board -> forall c, in_region region c -> board c = what.
  Proof.
    intros [far near]%both_accepted board played c in_it. pose proof (ring_nonneg c).
    destruct (Z.lt_ge_cases (ring_of c) first).
    - destruct (each_wedge_sound _ _ _ c near) as (P & accepted & inside); [unfold has_row; lia|].
      destruct (within_sound _ _ P c accepted inside in_it) as (Q & each & in_part).
      destruct (check_plane_sound g first w board checked played) as [-> _].
      exact (same_eq _ _ (each_cell_sound _ Q c each in_part)).
    - destruct (each_wedge_sound _ _ _ c far) as (P & accepted & inside); [unfold has_row; lia|].
      destruct (within_sound _ _ P c accepted inside in_it) as (Q & whole & in_part).
      rewrite (board_outside g first w board c) by assumption. now apply (check_content_sound what Q).
  Qed.

  Theorem check_repeat_sound region shift : check_repeat region shift = Accepted ->
    forall board, outcome g board -> forall c, in_region region c ->
    first <= ring_of c -> first <= ring_of (move c shift) -> board (move c shift) = board c.
  Proof.
    intros far board played c in_it outside_here outside_there.
    destruct (each_wedge_sound _ _ _ c far) as (P & accepted & inside); [unfold has_row; lia|].
    destruct (within_sound _ _ P c accepted inside in_it) as (Q & whole & in_part).
    destruct (for_each_answer_sound _ _ Q c whole in_part) as (R & alike & _).
    cbn [answers map fst snd] in alike. rewrite move_nowhere in alike. unjoin.
    rewrite !(board_outside g first w board) by assumption. now apply same_eq.
  Qed.
End Regions.
