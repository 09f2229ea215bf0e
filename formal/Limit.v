(** An army has a limiting share if it keeps close enough to that share at the start of each period. *)
From Coq Require Import Lia.
From Caracole Require Import Description.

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

  Variable C : Z.
  Hypothesis close_at_starts : forall i, 0 <= i -> Z.abs (surplus (start i)) <= C * (i + 1).

  (** The surplus grows like the ring, and the cells like its square. *)
  Lemma close_everywhere : exists M, 0 <= M /\
    forall n, start 0 <= n -> exists i, 0 <= i /\ i * i <= n /\ Z.abs (surplus n) <= M * (i + 1).
  Proof.
    set (widest := 8*p*p + 8*p*m + 2*p). exists (C + speed * widest). split.
    { specialize (close_at_starts 0). assert (0 <= speed * widest) by (unfold speed, widest; nia). lia. }
    intros n (i & real & within)%in_some_period. exists i.
    assert (squared : i * i <= start i) by (assert (i <= m + p*i) by nia; unfold start; nia).
    assert (period_cells : start (i + 1) - start i <= widest * (i + 1)) by (unfold start, widest; nia).
    pose proof (surplus_is_slow (start i) ltac:(nia) (n - start i) ltac:(lia)) as slow. rewrite Zplus_minus in slow.
    assert (speed * (n - start i) <= speed * (widest * (i + 1))) by (apply Z.mul_le_mono_nonneg_l; unfold speed; lia).
    specialize (close_at_starts i real). lia.
  Qed.

  Lemma square_wins M i n : 0 <= M -> 0 <= i -> i * i <= n -> M * (2*M + 1) < n -> M * (i + 1) < n.
  Proof. clear. destruct (Z.le_gt_cases i (2*M)); nia. Qed.

  Theorem limit_from_periods : share_tends_to board A share.
  Proof.
    intros [error_num error_den] positive_error. destruct close_everywhere as (M & M_nonneg & close).
    assert (error_is_positive : 1 <= error_num) by (unfold Qlt in positive_error; cbn in positive_error; lia).
    set (E := M * Zpos error_den). assert (E_nonneg : 0 <= E) by (unfold E; nia).
    exists (Z.to_pos (Z.max (start 0) (E * (2*E + 1) + 1))). intros n large.
    destruct (close (Zpos n)) as (i & real & squared & small); [lia|].
    assert (tiny : Z.abs (surplus (Zpos n)) * Zpos error_den < Zpos n).
    { pose proof (square_wins E i (Zpos n) E_nonneg real squared ltac:(lia)).
      apply (Z.mul_le_mono_nonneg_r _ _ (Zpos error_den)) in small; unfold E in *; lia. }
    (* That is the claim, with its fractions cleared. *)
    clear - tiny error_is_positive. unfold surplus in tiny. destruct share as [num den].
    unfold Qlt, Qabs, Qminus, Qplus, Qopp. cbn [Qnum Qden Z.to_nat] in *.
    rewrite Z.mul_opp_l, Z.add_opp_r. apply (Z.lt_le_trans _ _ _ tiny).
    assert (Zpos n <= Zpos (n * den)) by nia. generalize dependent (n * den)%positive. intros. nia.
  Qed.
End Limit.
