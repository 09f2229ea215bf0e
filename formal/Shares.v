(** An army's limiting share, from its count at the start of each period: a quadratic, like the label there. *)
From Coq Require Import Lia.
From Caracole Require Import Description Spiral Polynomial Verdict Patch Tree Neighbours Plane Limit.

Section Shares.
  Variables (g : game) (first : Z) (w : witness).

  (** The cell that starts ring m, and those of every p-th ring after it. *)
  Definition corners (m p : Z) := Patch (- m, - m) (- p, - p) (0, 0) None 0 0.

  (** Follows a tree for as long as the whole patch goes one way. *)
  Definition follow {A} (P : patch) (steps : nat) : tree A -> tree A :=
    Nat.iter steps (fun t => match step P t with inl next => next | inr _ => t end).

  Lemma follow_sound {A} P steps (t : tree A) c : contains P c -> find (follow P steps t) c = find t c.
  Proof.
    intro inside. induction steps as [|steps IH]; [reflexivity|]. rewrite <- IH.
    set (so_far := follow P steps t).
    change (follow P (S steps) t) with (match step P so_far with inl next => next | inr _ => so_far end).
    destruct (step P _) eqn:taken; [now apply (step_sound P) | reflexivity].
  Qed.

  (** The count at those corners has the share of the label's leading coefficient. *)
  Definition check_share (m p : Z) (A : nat) (share : Q) : verdict :=
    require ((0 <=? m) &? (first <=? m) &? (0 <? p) &? (A <? armies g)%nat) (- m, - m) ;;
    match follow (corners m p) 200 (outside w) with
    | Leaf leaf =>
        let (_, _, _, ii, _, _) := pull2 (count leaf A) (- m, - m) (- p, - p) (0, 0) in
        require (ii * Zpos (Qden share) =? Qnum share * 4*p*p * Zpos (scale w)) (- m, - m)
    | _ => Refused (- m, - m)
    end.

  Hypothesis checked : check_plane g first w = Accepted.

  Lemma pieces_before_ring board A m : outcome g board -> (A < armies g)%nat -> 0 <= m -> first <= m ->
    pieces board A (Z.to_nat (2*m*(2*m + 1))) = worth w (- m, - m) (count (find (outside w) (- m, - m)) A).
  Proof.
    intros played real real_ring far.
    destruct (check_plane_sound g first w board checked played) as [_ ->]; [|assumption].
    replace (2*m*(2*m + 1)) with (label (- m, - m)) by (unfold label; compare_all).
    rewrite cell_label, look_is_outside by (unfold ring_of; lia). reflexivity.
  Qed.

  Theorem check_share_sound m p A share : check_share m p A share = Accepted ->
    forall board, outcome g board -> share_tends_to board A share.
  Proof.
    intros [sensible%required accepted]%both_accepted board played.
    apply both_true in sensible as [real_ring%Z.leb_le [far%Z.leb_le sensible]%both_true].
    apply both_true in sensible as [has_rings%Z.ltb_lt real%Nat.ltb_lt].
    pose proof (follow_sound (corners m p) 200 (outside w)) as followed.
    destruct (follow _ _ _) as [leaf| |]; try discriminate.
    pose proof (pull2_value (count leaf A) (- m, - m) (- p, - p) (0, 0)) as pulled.
    destruct (pull2 _ _ _ _) as [c ci cj ii ij jj]. apply required, Z.eqb_eq in accepted.
    set (D := Zpos (scale w)) in *. set (den := Zpos (Qden share)) in *. set (num := Qnum share) in *.
    (* The squares cancel, and leave D * surplus = constant + slope * i, less what the division by D drops. *)
    set (constant := c * den - num * D * 2*m*(2*m + 1)). set (slope := ci * den - num * D * (8*m*p + 2*p)).
    apply (limit_from_periods board A share m p real_ring has_rings (Z.abs constant + Z.abs slope + D * den)).
    intros i started. unfold surplus, start. fold den num. rewrite pieces_before_ring by (assumption || nia).
    replace (- (m + p*i), - (m + p*i)) with (combination (- m, - m) (- p, - p) (0, 0) i 0)
      by (unfold combination; cbn [fst snd]; f_equal; ring).
    rewrite <- followed by (exists i, 0; unfold has_row; cbn [corners last_row span growth]; repeat split; lia).
    cbn [find]. unfold worth. rewrite pulled. fold D. set (scaled := value2 _ (i, 0)).
    pose proof (Z.div_mod scaled D ltac:(lia)) as division. pose proof (Z.mod_pos_bound scaled D eq_refl) as dropped.
    set (error := _ * den - _).
    assert (balance : D * error = constant + slope * i - scaled mod D * den).
    { unfold error, constant, slope.
      transitivity ((D * (scaled / D)) * den - num * D * (2*(m + p*i)*(2*(m + p*i) + 1))); [ring|].
      replace (D * (scaled / D)) with (scaled - scaled mod D) by lia. unfold scaled at 1. cbn [value2].
      apply (f_equal (fun z => z * i * i)) in accepted. lia. }
    assert (0 < D /\ 0 < den) as [D_positive den_positive] by (unfold D, den; lia).
    clearbody error constant slope D den. set (rest := scaled mod D) in *. clearbody rest.
    clear - balance dropped started D_positive den_positive.
    assert (Z.abs error <= Z.abs (D * error)) by nia. assert (0 <= rest * den <= D * den) by nia.
    assert (Z.abs (slope * i) = Z.abs slope * i) by nia. nia.
  Qed.
End Shares.
