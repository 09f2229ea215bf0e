(** An army's limiting share, from its count at the start of each period: a quadratic, like the label there. *)
From Coq Require Import Lia.
From Caracole Require Import Description Spiral Polynomial Verdict Patch Tree Neighbours Plane.

Section Limit.
  Variables (board : point -> content) (A : nat) (share : Q) (m p : Z).
  Hypothesis real_ring : 0 <= m.
  Hypothesis has_rings : 0 < p.

  (** The first label of period i. *)
  Definition start (i : Z) := 2 * (m + p*i) * (2 * (m + p*i) + 1).

  (** How far the army is from its share of the first n cells, times the share's denominator. *)
  Definition surplus (n : Z) := pieces board A (Z.to_nat n) * Zpos (Qden share) - Qnum share * n.

  Let speed := Zpos (Qden share) + Z.abs (Qnum share).

  Lemma surplus_is_slow n : 0 <= n -> forall k, 0 <= k -> Z.abs (surplus (n + k) - surplus n) <= speed * k.
  Proof.
    intro real. apply natlike_ind; [rewrite Z.add_0_r; lia|]. intros k nonneg. unfold surplus, speed.
    replace (Z.to_nat (n + Z.succ k)) with (S (Z.to_nat (n + k))) by lia.
    cbn [pieces]. destruct (is_army _ _); lia.
  Qed.

  Lemma in_some_period n : start 0 <= n -> exists i, 0 <= i /\ start i <= n < start (i + 1).
  Proof.
    assert (grows : forall i, 0 <= i -> start i < start (i + 1)) by (unfold start; nia).
    revert n. apply Z.le_ind.
    - now intros ? ? ->.
    - exists 0. pose proof (grows 0). lia.
    - intros n _ (i & real & within). destruct (Z.eq_dec (Z.succ n) (start (i + 1))); [exists (i + 1) | exists i].
      + pose proof (grows (i + 1)). lia.
      + lia.
  Qed.

  (** A surplus that grows like the ring is nothing beside the cells, which grow like its square. *)
  Lemma limit_from_periods C : (forall i, 0 <= i -> Z.abs (surplus (start i)) <= C * (i + 1)) -> share_tends_to board A share.
  Proof.
    intros at_starts [error_num error_den] positive_error.
    assert (error_is_positive : 1 <= error_num) by (unfold Qlt in positive_error; cbn in positive_error; lia).
    assert (0 <= C) by (specialize (at_starts 0); lia).
    set (widest := 8*p*p + 8*p*m + 2*p).
    assert (period_cells : forall i, 0 <= i -> start (i + 1) - start i <= widest * (i + 1)) by (unfold start, widest; nia).
    assert (0 <= speed * widest) by (unfold speed, widest; nia).
    set (M := (C + speed * widest) * Zpos error_den). assert (0 <= M) by (unfold M; nia).
    assert (0 <= start 0) by (unfold start; nia). assert (0 <= M * (2*M + 1)) by nia.
    exists (Z.to_pos (start 0 + M * (2*M + 1) + 1)). intros n large.
    destruct (in_some_period (Zpos n)) as (i & real & within); [lia|].
    assert (squared : i * i <= start i) by (assert (i <= m + p*i) by nia; unfold start; nia).
    assert (small : Z.abs (surplus (Zpos n)) <= (C + speed * widest) * (i + 1)).
    { pose proof (surplus_is_slow (start i) ltac:(nia) (Zpos n - start i) ltac:(lia)) as slow. rewrite Zplus_minus in slow.
      specialize (at_starts i real). specialize (period_cells i real).
      assert (speed * (Zpos n - start i) <= speed * (widest * (i + 1))) by (apply Z.mul_le_mono_nonneg_l; unfold speed; lia).
      lia. }
    assert (M * (i + 1) < Zpos n) by (clearbody M; clear - large within squared real H1 H2; destruct (Z.le_gt_cases i (2*M)); nia).
    assert (Z.abs (surplus (Zpos n)) * Zpos error_den < Zpos n) as enough.
    { apply (Z.mul_le_mono_nonneg_r _ _ (Zpos error_den)) in small; unfold M in *; lia. }
    clear - enough error_is_positive. unfold surplus in enough. destruct share as [num den].
    unfold Qlt, Qabs, Qminus, Qplus, Qopp. cbn [Qnum Qden Z.to_nat] in *.
    rewrite Z.mul_opp_l, Z.add_opp_r. apply (Z.lt_le_trans _ _ _ enough).
    assert (Zpos n <= Zpos (n * den)) by nia. generalize dependent (n * den)%positive. intros. nia.
  Qed.
End Limit.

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
    change (follow P (S steps) t) with (match step P (follow P steps t) with inl next => next | inr _ => follow P steps t end).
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
    intros played real real_ring far. destruct (check_plane_sound g first w board checked played) as [_ ->]; [|assumption].
    replace (2*m*(2*m + 1)) with (label (- m, - m)) by (unfold label; compare_all).
    rewrite cell_label, look_is_outside by (unfold ring_of; lia). reflexivity.
  Qed.

  Theorem check_share_sound m p A share : check_share m p A share = Accepted ->
    forall board, outcome g board -> share_tends_to board A share.
  Proof.
    intros [sensible%required accepted]%both_accepted board played.
    apply both_true in sensible as [real_ring%Z.leb_le [far%Z.leb_le [has_rings%Z.ltb_lt real%Nat.ltb_lt]%both_true]%both_true].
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
    assert (exact : D * error = constant + slope * i - scaled mod D * den).
    { unfold error, constant, slope. transitivity ((D * (scaled / D)) * den - num * D * (2*(m + p*i)*(2*(m + p*i) + 1))); [ring|].
      replace (D * (scaled / D)) with (scaled - scaled mod D) by lia. unfold scaled at 1. cbn [value2].
      apply (f_equal (fun z => z * i * i)) in accepted. lia. }
    assert (0 < D /\ 0 < den) as [D_positive den_positive] by (unfold D, den; lia).
    clearbody error constant slope D den. set (rest := scaled mod D) in *. clearbody rest.
    clear - exact dropped started D_positive den_positive.
    assert (Z.abs error <= Z.abs (D * error)) by nia. assert (0 <= rest * den <= D * den) by nia.
    assert (Z.abs (slope * i) = Z.abs slope * i) by nia. nia.
  Qed.
End Shares.
