(** Lemma 2 of docs/checker.md: a board that obeys the local rule at every cell is the game's outcome. *)
From Coq Require Import Lia.
From Caracole Require Import Description Spiral Play.
Local Open Scope nat_scope.

Lemma is_army_spec A what : Bool.reflect (what = Army A) (is_army A what).
Proof. destruct what as [|B]; cbn; [|destruct (Nat.eqb_spec B A)]; constructor; congruence. Qed.

Lemma pieces_nonneg board A n : (0 <= pieces board A n)%Z.
Proof. induction n; cbn [pieces]; [|destruct (is_army _ _)]; lia. Qed.

Section LocalRule.
  Variables (g : game) (board : point -> content).
  Notation K := (armies g).

  (** The move on which army A takes label n or passes it, if the board is the game's. *)
  Definition time (A n : nat) := A + Z.to_nat (pieces board A n) * K.

  (** Before A gets to label n, some piece is on it or guards it. *)
  Definition blocked (A n : nat) :=
    exists B m, board (cell m) = Army B /\ time B m < time A n /\ (m = n \/ guards g B (cell m) A (cell n)).

  Hypothesis has_armies : 0 < K.
  Hypothesis armies_exist : forall n A, board (cell n) = Army A -> A < K.
  Hypothesis own_is_open : forall n A, board (cell n) = Army A -> ~ blocked A n.
  Hypothesis other_is_blocked : forall n A, A < K -> board (cell n) <> Army A -> blocked A n.

  Lemma time_step A n : time A (S n) = time A n + if is_army A (board (cell n)) then K else 0.
  Proof. unfold time. cbn [pieces]. pose proof (pieces_nonneg board A n). destruct (is_army _ _); nia. Qed.

  Lemma mover_at_time A n : A < K -> mover g (time A n) = A.
  Proof. intro. unfold mover, time. rewrite Nat.mod_add, Nat.mod_small; lia. Qed.

  Lemma time_grows A n m : board (cell n) = Army A -> n < m -> time A n < time A m.
  Proof.
    intros owns later. induction later; rewrite time_step; [|lia].
    destruct (is_army_spec A (board (cell n))); [lia | contradiction].
  Qed.

  Section Induction.
    Variables (play : nat -> nat) (t : nat).
    Notation A := (mover g t).

    (** The game's move s is the board's piece whose time is s. *)
    Definition matches s := board (cell (play s)) = Army (mover g s) /\ time (mover g s) (play s) = s.

    Hypothesis is_legal : legal g play.
    Hypothesis so_far : forall s, s < t -> matches s.

    Lemma played_on_time B m : board (cell m) = Army B -> matches (time B m) -> play (time B m) = m.
    Proof.
      intros owns [owns' same]. rewrite mover_at_time in owns', same by eauto.
      pose proof (time_grows B m (play (time B m)) owns).
      pose proof (time_grows B (play (time B m)) m owns'). lia.
    Qed.

    Lemma blocked_is_closed n : time A n <= t -> blocked A n -> closed g play t n.
    Proof.
      intros in_time (B & m & owns & earlier & closes). exists (time B m). split; [lia|].
      rewrite mover_at_time, played_on_time; eauto. apply so_far. lia.
    Qed.

    Lemma closed_is_blocked n : time A n = t -> closed g play t n -> blocked A n.
    Proof.
      intros on_time (s & earlier & closes). destruct (so_far s earlier) as [owns at_s].
      exists (mover g s), (play s). repeat split; [assumption | lia | assumption].
    Qed.

    (** The board's time cannot pass t before the label that the game takes. It would pass at a piece with time t, whose
        label is then both open and closed. This is why no army need be assumed to have infinitely many pieces. *)
    Lemma not_yet_late n : n <= play t -> time A n <= t.
    Proof.
      pose proof (Nat.div_mod t K ltac:(lia)) as turns. fold A in turns.
      induction n as [|n IH]; intro below; [unfold time; cbn [pieces]; lia|].
      specialize (IH ltac:(lia)). rewrite time_step.
      destruct (is_army_spec A (board (cell n))) as [owns|]; [|lia].
      assert (time A n <> t).
      { intro on_time. apply (own_is_open n A owns), closed_is_blocked, is_legal; assumption. }
      unfold time in *. assert (Z.to_nat (pieces board A n) < t / K) by nia. nia.
    Qed.

    Lemma next_move_matches : matches t.
    Proof.
      pose proof (not_yet_late (play t) (le_n _)) as in_time. destruct (is_legal t) as [open _].
      assert (owns : board (cell (play t)) = Army A).
      { destruct (is_army_spec A (board (cell (play t)))) as [| other]; [assumption|].
        destruct open. apply blocked_is_closed, other_is_blocked; auto. apply Nat.mod_upper_bound. lia. }
      split; [assumption|]. destruct (Nat.eq_dec (time A (play t)) t); [assumption|].
      (* With an earlier time, the piece would have been played already. *)
      destruct open. exists (time A (play t)). split; [lia | left].
      apply played_on_time, so_far; [assumption | lia].
    Qed.
  End Induction.

  Theorem the_local_rule_decides : outcome g board.
  Proof.
    destruct (a_legal_play_exists g) as [play is_legal]. exists play. split; [assumption|].
    assert (all_match : forall t, matches play t).
    { induction t using lt_wf_ind. now apply next_move_matches. }
    intros c A. split.
    - rewrite <- (cell_label c). intro owns. exists (time A (Z.to_nat (label c))).
      rewrite mover_at_time, played_on_time; eauto.
    - intros (t & <- & <-). apply all_match.
  Qed.
End LocalRule.
