(** Every game has exactly one outcome. So a theorem about "any outcome" is not empty, and is about the game. *)
From Coq Require Import ConstructiveEpsilon Lia.
From Caracole Require Import Description Spiral.
Local Open Scope nat_scope.

Definition point_dec (c d : point) : {c = d} + {c <> d}.
Proof. decide equality; apply Z.eq_dec. Defined.

Lemma search_below (P : nat -> Prop) t :
  (forall s, {P s} + {~ P s}) -> {s | s < t /\ P s} + {forall s, s < t -> ~ P s}.
Proof.
  intro decide. induction t as [|t [(s & below & found) | none]].
  - right. lia.
  - left. exists s. auto.
  - destruct (decide t) as [found | not_t]; [left; exists t; auto | right].
    intros s below. destruct (Nat.eq_dec s t) as [-> | other]; [assumption | apply none; lia].
Qed.

Section Play.
  Variable g : game.

  Definition guards_dec B d A c : {guards g B d A c} + {~ guards g B d A c}.
  Proof.
    unfold guards. destruct (nth A _ _); [|right; easy].
    destruct (in_dec point_dec (fst c - fst d, snd c - snd d)%Z (nth B (offsets g) [])); tauto.
  Defined.

  Lemma closed_dec play t n : {closed g play t n} + {~ closed g play t n}.
  Proof.
    set (closes s := play s = n \/ guards g (mover g s) (cell (play s)) (mover g t) (cell n)).
    destruct (search_below closes t) as [[s found] | none].
    - intro s. unfold closes. destruct (Nat.eq_dec (play s) n); [tauto|].
      destruct (guards_dec (mover g s) (cell (play s)) (mover g t) (cell n)); tauto.
    - left. exists s. exact found.
    - right. intros (s & below & found). exact (none s below found).
  Qed.

  (** Finitely many pieces close finitely many labels. *)
  Lemma some_label_is_open play t : exists n, ~ closed g play t n.
  Proof.
    set (attacked s := map (fun d => Z.to_nat (label (move (cell (play s)) d))) (nth (mover g s) (offsets g) [])).
    set (touched := flat_map (fun s => play s :: attacked s) (seq 0 t)).
    assert (is_touched : forall n, closed g play t n -> In n touched).
    { intros n (s & earlier & closes). apply in_flat_map. exists s. split; [apply in_seq; lia|].
      destruct closes as [stands | [_ attacks]]; [now left | right].
      apply in_map_iff. eexists. split; [|exact attacks].
      unfold move. cbn [fst snd]. rewrite !Zplus_minus, <- surjective_pairing, label_cell. lia. }
    exists (S (list_max touched)). intro is_closed.
    pose proof (proj1 (list_max_le touched _) (le_n _)) as bounded. rewrite Forall_forall in bounded.
    apply is_touched, bounded in is_closed. lia.
  Qed.

  Definition lowest_open play t : {n | ~ closed g play t n /\ forall k, ~ closed g play t k -> n <= k}.
  Proof.
    apply (epsilon_smallest (fun n => ~ closed g play t n)); [|apply some_label_is_open].
    intro n. destruct (closed_dec play t n); tauto.
  Qed.

  (** The first t moves. *)
  Fixpoint history (t s : nat) : nat :=
    match t with
    | 0 => 0
    | S t => if s <? t then history t s else proj1_sig (lowest_open (history t) t)
    end.

  Lemma closed_by_the_past one other t n :
    (forall s, s < t -> one s = other s) -> closed g one t n -> closed g other t n.
  Proof. intros same (s & earlier & closes). exists s. rewrite <- same; auto. Qed.

  Lemma a_legal_play_exists : exists play, legal g play.
  Proof.
    set (play t := proj1_sig (lowest_open (history t) t)). exists play.
    assert (same : forall t s, s < t -> history t s = play s).
    { induction t as [|t IH]; intros s earlier; [lia|]. cbn [history].
      destruct (Nat.ltb_spec s t); [auto|]. now replace s with t by lia. }
    intro t. destruct (proj2_sig (lowest_open (history t) t)) as [open lowest]. fold (play t) in open, lowest. split.
    - contradict open. revert open. apply closed_by_the_past. symmetry. auto.
    - intros n lower. apply (closed_by_the_past (history t)); [auto|].
      destruct (closed_dec (history t) t n) as [| n_open]; [assumption|]. apply lowest in n_open. lia.
  Qed.

  Lemma legal_plays_agree one other : legal g one -> legal g other -> forall t, one t = other t.
  Proof.
    intros one_legal other_legal. induction t as [t IH] using lt_wf_ind.
    destruct (one_legal t) as [one_open one_lowest], (other_legal t) as [other_open other_lowest].
    destruct (Nat.lt_trichotomy (one t) (other t)) as [less | [same | more]]; [|assumption|].
    - destruct one_open. apply (closed_by_the_past other); [symmetry|]; auto.
    - destruct other_open. apply (closed_by_the_past one); auto.
  Qed.

  Theorem outcomes_agree one other : outcome g one -> outcome g other -> forall c, one c = other c.
  Proof.
    intros (p & p_legal & p_leaves) (q & q_legal & q_leaves) c.
    assert (same : forall A, one c = Army A <-> other c = Army A).
    { intro A. rewrite p_leaves, q_leaves. now setoid_rewrite (legal_plays_agree p q p_legal q_legal). }
    destruct (one c) as [|A]; [|symmetry; now apply same].
    destruct (other c) as [|B]; [reflexivity | now apply same].
  Qed.

  Lemma no_label_twice play s t : legal g play -> play s = play t -> s = t.
  Proof.
    intros is_legal same. destruct (Nat.lt_trichotomy s t) as [| [|]]; [|assumption|].
    - destruct (proj1 (is_legal t)). exists s. auto.
    - destruct (proj1 (is_legal s)). exists t. auto.
  Qed.

  Hypothesis has_armies : 0 < armies g.

  (** An army never goes back, so label n is settled once each has made n + 1 moves. *)
  Lemma labels_run_out play : legal g play -> forall n t, n * armies g <= t -> n <= play t.
  Proof.
    intro is_legal. induction n as [|n IH]; intros t late; [lia|].
    set (s := t - armies g). specialize (IH s ltac:(lia)).
    assert (same_army : mover g t = mover g s).
    { unfold mover. replace t with (s + 1 * armies g) at 1 by lia. apply Nat.mod_add. lia. }
    destruct (Nat.lt_trichotomy (play t) (play s)) as [back | [same | on]]; [| |lia].
    - destruct (proj2 (is_legal s) _ back) as (r & earlier & closes).
      destruct (proj1 (is_legal t)). exists r. rewrite same_army. split; [lia | assumption].
    - apply no_label_twice in same; [lia | assumption].
  Qed.

  Theorem an_outcome_exists : exists board, outcome g board.
  Proof.
    destruct a_legal_play_exists as [play is_legal].
    set (taken c := search_below _ (S (Z.to_nat (label c)) * armies g) (fun t => point_dec (cell (play t)) c)).
    exists (fun c => match taken c with inleft (exist _ t _) => Army (mover g t) | inright _ => Empty end).
    exists play. split; [assumption|]. intros c A. destruct (taken c) as [(s & _ & at_c) | never]; split.
    - intros [= <-]. eauto.
    - intros (t & <- & <-). apply cell_injective, no_label_twice in at_c; [now subst | assumption].
    - discriminate.
    - intros (t & _ & <-). destruct (never t); [|reflexivity].
      rewrite label_cell, Nat2Z.id. pose proof (labels_run_out play is_legal (S (play t)) t). lia.
  Qed.
End Play.
