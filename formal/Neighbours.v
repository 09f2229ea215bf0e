(** The local rule at one cell, checked from what is seen on it and around it. *)
From Coq Require Import Lia.
From Caracole Require Import Description Spiral Play LocalRule Verdict.

(** What a cell holds, and how many pieces each army is said to have on lower labels. Those counts are only claims,
    until each is seen to step rightly from every cell to the next. So nothing need be proved of how they were found.
    A number is an integer for one cell, and a polynomial for a patch. *)
Record view (number : Type) := View { holds : content; count : nat -> number }.
Arguments View {number}.
Arguments holds {number}.
Arguments count {number}.

Definition taken (A : nat) (what : content) : Z := if is_army A what then 1 else 0.

(** With equal counts, the army with the lower number comes first. So B's piece is earlier than A's visit exactly when
    B's count + [lag B A] <= A's count. *)
Definition lag (B A : nat) : Z := if (B <? A)%nat then 0 else 1.

Section Neighbours.
  Variable g : game.
  Notation K := (armies g).

  (** Where a piece that closes a cell may stand. *)
  Definition neighbours : list point :=
    nodup point_dec ((0, 0) :: map (fun d => (- fst d, - snd d)) (concat (offsets g))).

  Definition closes (A : nat) (d : point) (B : nat) : bool :=
    if point_dec d (0, 0) then true else if guards_dec g B d A (0, 0) then true else false.

  Lemma closes_spec A B c d : closes A d B = true <-> move c d = c \/ guards g B (move c d) A c.
  Proof.
    assert (on_it : move c d = c <-> d = (0, 0)).
    { destruct c, d. unfold move. cbn [fst snd]. rewrite !pair_equal_spec. lia. }
    assert (guards_it : guards g B (move c d) A c <-> guards g B d A (0, 0)).
    { unfold guards, move. cbn [fst snd]. now rewrite !Z.sub_add_distr, !Z.sub_diag. }
    rewrite on_it, guards_it. unfold closes. destruct (guards_dec _ _ _ _ _), (point_dec _ _); intuition congruence.
  Qed.

  Lemma closer_is_a_neighbour A d B : closes A d B = true -> In d neighbours.
  Proof.
    unfold closes. intro does. apply nodup_In. destruct (point_dec _ _); [now left | right].
    destruct (guards_dec _ _ _ _ _) as [[_ attacks]|]; [|discriminate].
    apply in_map_iff. exists (- fst d, - snd d). split; [destruct d; cbn; f_equal; lia|].
    apply in_concat. eexists. split; [|exact attacks].
    now destruct (nth_in_or_default B (offsets g) []) as [| none]; [|rewrite none in attacks].
  Qed.

  (** The rule at c, in terms of the claimed counts. *)
  Definition obeys (at_ : point -> view Z) (c : point) :=
    let blocked A := exists d B,
      holds (at_ (move c d)) = Army B /\ (B < K)%nat /\ closes A d B = true /\
      count (at_ (move c d)) B + lag B A <= count (at_ c) A in
    (forall A, holds (at_ c) = Army A -> (A < K)%nat) /\
    forall A, (A < K)%nat ->
      count (at_ (next c)) A = count (at_ c) A + taken A (holds (at_ c)) /\
      if is_army A (holds (at_ c)) then ~ blocked A else blocked A.

  Theorem obeying_gives_the_outcome (at_ : point -> view Z) :
    (0 < K)%nat -> (forall A, (A < K)%nat -> count (at_ (0, 0)) A = 0) -> (forall c, obeys at_ c) ->
    let board c := holds (at_ c) in
    outcome g board /\ forall A n, (A < K)%nat -> count (at_ (cell n)) A = pieces board A n.
  Proof.
    intros has_armies starts rule board.
    assert (exist : forall c A, board c = Army A -> (A < K)%nat) by apply rule.
    assert (counts : forall A n, (A < K)%nat -> count (at_ (cell n)) A = pieces board A n).
    { intros A n real. induction n as [|n IH]; cbn [cell pieces]; [auto|]. rewrite <- IH. now apply rule. }
    assert (earlier : forall B m A n, (B < K)%nat -> (A < K)%nat ->
      (time g board B m < time g board A n)%nat <-> count (at_ (cell m)) B + lag B A <= count (at_ (cell n)) A).
    { intros B m A n real_B real_A. rewrite !counts by assumption. unfold time, lag.
      pose proof (pieces_nonneg board B m). pose proof (pieces_nonneg board A n).
      destruct (Nat.ltb_spec B A), (Z.lt_trichotomy (pieces board B m) (pieces board A n)) as [| [-> |]]; nia. }
    assert (decided : forall n A, (A < K)%nat ->
      if is_army A (board (cell n)) then ~ blocked g board A n else blocked g board A n).
    { intros n A real. destruct (proj2 (rule (cell n)) A real) as [_ here]. fold (board (cell n)) in here.
      destruct (is_army _ _).
      - intros (B & m & owns & first & on_or_guards). apply here.
        set (d := (fst (cell m) - fst (cell n), snd (cell m) - snd (cell n))). exists d, B.
        assert (there : move (cell n) d = cell m) by (unfold move, d; destruct (cell m); cbn; f_equal; lia).
        rewrite (closes_spec A B (cell n)), there, <- earlier by eauto. intuition (subst; eauto).
      - destruct here as (d & B & owns & real_B & does & first). rewrite (closes_spec A B (cell n)) in does.
        rewrite <- (cell_label (move (cell n) d)) in owns, first, does. exists B. eexists. split; [exact owns|].
        rewrite earlier by assumption. intuition auto using cell_injective. }
    split; [|assumption]. apply the_local_rule_decides; [assumption | eauto | |].
    - intros n A owns. specialize (decided n A (exist _ _ owns)). now destruct (is_army_spec A (board (cell n))).
    - intros n A real other. specialize (decided n A real). now destruct (is_army_spec A (board (cell n))).
  Qed.

  (** For each army, and each neighbour, which armies would close the cell to it from there. It is worked out once. *)
  Definition table : list (nat * list (list bool)) :=
    map (fun A => (A, map (fun d => map (closes A d) (seq 0 K)) neighbours)) (seq 0 K).

  Lemma table_entry A d B : nth B (map (closes A d) (seq 0 K)) false = true <-> (B < K)%nat /\ closes A d B = true.
  Proof.
    destruct (Nat.lt_ge_cases B K).
    - rewrite (nth_indep _ false (closes A d 0%nat)), map_nth, seq_nth by (now rewrite ?map_length, ?seq_length). tauto.
    - rewrite nth_overflow by (now rewrite map_length, seq_length). split; [discriminate | lia].
  Qed.
End Neighbours.

Section Check.
  (** [at_most a k b] is true only if surely a + k <= b. *)
  Context {number : Type} (at_most : number -> Z -> number -> bool).

  (** Whether some neighbour has a piece that closes the cell, and passes a test. *)
  Fixpoint some_closer (test : nat -> number -> bool) (closers : list (list bool)) (around : list (view number)) :=
    match closers, around with
    | closer :: closers, there :: around =>
        if match holds there with Army B => nth B closer false &? test B (count there B) | Empty => false end
        then true else some_closer test closers around
    | _, _ => false
    end.

  Definition army_obeys (here ahead : view number) (around : list (view number)) (row : nat * list (list bool)) :=
    let (A, closers) := row in
    let now := count here A in
    let after := count ahead A in
    let gain := taken A (holds here) in
    at_most now gain after &? at_most after (- gain) now &?
    if is_army A (holds here)
    then negb (some_closer (fun B theirs => negb (at_most now (1 - lag B A) theirs)) closers around)
    else some_closer (fun B theirs => at_most theirs (lag B A) now) closers around.

  (** [ahead] is the next cell of the spiral, and [around] has each of the [neighbours]. *)
  Definition check_cell (rows : list (nat * list (list bool))) (here ahead : view number) around : bool :=
    match holds here with Army A => (A <? length rows)%nat | Empty => true end &?
    negb (any (fun row => negb (army_obeys here ahead around row)) rows).

  Lemma some_closer_exists test (closer : point -> list bool) (see : point -> view number) places :
    some_closer test (map closer places) (map see places) = true <->
    exists d B, In d places /\ holds (see d) = Army B /\
      nth B (closer d) false = true /\ test B (count (see d) B) = true.
  Proof.
    set (passes d :=
      match holds (see d) with Army B => nth B (closer d) false &? test B (count (see d) B) | _ => false end).
    replace (some_closer _ _ _) with (any passes places) by (induction places as [|d rest IH]; cbn; now rewrite ?IH).
    rewrite any_exists. unfold passes. split.
    - intros (d & listed & passed). destruct (holds (see d)) as [|B] eqn:owns; [discriminate|]. unjoin. eauto 6.
    - intros (d & B & listed & owns & closer_there & passed). exists d. now rewrite owns, closer_there.
  Qed.

  Variable worth : number -> Z.
  Hypothesis at_most_sound : forall a k b, at_most a k b = true -> worth a + k <= worth b.

  Definition shows (seen : view number) (real : view Z) :=
    holds seen = holds real /\ forall A, worth (count seen A) = count real A.

  Theorem check_cell_sound g (at_ : point -> view Z) c here ahead (see : point -> view number) :
    check_cell (table g) here ahead (map see (neighbours g)) = true ->
    shows here (at_ c) -> shows ahead (at_ (next c)) ->
    (forall d, In d (neighbours g) -> shows (see d) (at_ (move c d))) ->
    obeys g at_ c.
  Proof.
    intros [exists_here each_army]%both_true [same_holds same_count] [_ same_ahead] same_around. split.
    { intros A owns. rewrite same_holds, owns in exists_here.
      unfold table in exists_here. rewrite map_length, seq_length in exists_here. now apply Nat.ltb_lt. }
    intros A real.
    assert (passed : army_obeys here ahead (map see (neighbours g))
                       (A, map (fun d => map (closes g A d) (seq 0 (armies g))) (neighbours g)) = true).
    { apply Bool.not_false_is_true. intro failed.
      apply Bool.negb_true_iff, Bool.not_true_iff_false in each_army. apply each_army, any_exists.
      eexists. split; [apply in_map, (in_seq _ _ A); lia | now rewrite failed]. }
    apply both_true in passed as [up%at_most_sound [down%at_most_sound rule]%both_true].
    rewrite same_holds, same_count, same_ahead in *. split; [lia|]. destruct (is_army A _).
    - intros (d & B & owns & real_B & does & first).
      pose proof (closer_is_a_neighbour g A d B does) as listed.
      destruct (same_around d listed) as [same_there counts_there].
      apply Bool.negb_true_iff, Bool.not_true_iff_false in rule. apply rule, some_closer_exists.
      exists d, B. rewrite table_entry, same_there. repeat split; try assumption.
      destruct (at_most _ _ _) eqn:later; [apply at_most_sound in later | reflexivity].
      rewrite same_count, counts_there in later. lia.
    - apply some_closer_exists in rule as (d & B & listed & owns & [real_B does]%table_entry & first%at_most_sound).
      destruct (same_around d listed) as [same_there counts_there].
      rewrite same_there, counts_there, same_count in *. eauto 7.
  Qed.
End Check.
