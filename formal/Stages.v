(** Checks that the board is as some stages describe it.
    One letter of a word, in all its repeats and periods, is a patch. *)
From Coq Require Import Lia.
From Caracole Require Import Description Spiral Polynomial Verdict Patch Tree Neighbours Plane Regions.

(** From position u on, f gives these letters. *)
Fixpoint reads (f : Z -> content) (u : Z) (word : list content) : Prop :=
  match word with [] => True | what :: rest => f u = what /\ reads f (u + 1) rest end.

Definition size {A} (items : list A) := Z.of_nat (length items).

Lemma reads_app f one other : forall u, reads f u one -> reads f (u + size one) other -> reads f u (one ++ other).
Proof.
  unfold size. induction one as [|what rest IH]; intro u; cbn [reads app length]; [now rewrite Z.add_0_r|].
  intros [here later] after. split; [assumption|]. apply IH; [assumption|].
  now replace (u + 1 + _) with (u + Z.of_nat (S (length rest))) by lia.
Qed.

Lemma size_repeated {A} (word : list A) n : size (concat (repeat word n)) = Z.of_nat n * size word.
Proof. unfold size. induction n; cbn [repeat concat]; rewrite ?app_length; cbn [length]; lia. Qed.

Lemma reads_repeated f word u n :
  (forall j, 0 <= j < Z.of_nat n -> reads f (u + size word * j) word) -> reads f u (concat (repeat word n)).
Proof.
  revert u. induction n as [|n IH]; intros u each; cbn [repeat concat]; [exact I|]. apply reads_app.
  - replace u with (u + size word * 0) by lia. apply each. lia.
  - apply IH. intros j within. replace (u + _ + _) with (u + size word * (j + 1)) by lia. apply each. lia.
Qed.

Lemma reads_map f word : forall u,
  reads f (Z.of_nat u) word -> map (fun u => f (Z.of_nat u)) (seq u (length word)) = word.
Proof.
  induction word as [|what rest IH]; intro u; [reflexivity|]. intros [here later].
  cbn [length seq map]. rewrite here, IH; [reflexivity|]. now rewrite Nat2Z.inj_succ.
Qed.

Section Stages.
  Variables (g : game) (first : Z) (w : witness).

  Section Leg.
    (** In period k, up to the [last], the leg is this side of ring m + p*k. A position on it is u + slope*k. *)
    Variables (side : nat) (m p : Z) (last : option Z).

    Definition letter_patch (u slope word_size a b : Z) : patch :=
      let towards i j := combination (0, 0) (outward side) (heading side) i j in
      Patch (leg_cell side m u) (towards p slope) (towards 0 word_size) last (a - 1) b.

    Fixpoint check_word (patch_at : Z -> patch) (u : Z) (word : list content) : verdict :=
      match word with
      | [] => Accepted
      | what :: rest => check_content w what (patch_at u) ;; check_word patch_at (u + 1) rest
      end.

    Fixpoint check_leg (u slope : Z) (segments : list segment) : verdict :=
      let near := leg_cell side m u in
      match segments with
      | [] =>
          require (line_holds last (u - leg_length side m) (slope - 2*p)) near ;;
          require (line_holds last (leg_length side m - u) (2*p - slope)) near
      | Run word a b :: rest =>
          let word := letters word in
          let n := size word in
          require (line_holds last a b) near ;;
          check_word (fun u => letter_patch u slope n a b) u word ;;
          check_leg (u + a*n) (slope + b*n) rest
      end.

    Variable k : Z.
    Hypothesis real_side : (side < 4)%nat.
    Hypothesis in_stage : has_row last k.

    Definition guessed (u : Z) := holds (find (outside w) (leg_cell side (m + p*k) u)).

    Lemma check_word_sound slope n a b j word : 0 <= j < a + b*k -> forall u,
      check_word (fun u => letter_patch u slope n a b) u word = Accepted -> reads guessed (u + slope*k + n*j) word.
    Proof.
      intro repeated. induction word as [|what rest IH]; intro u; [easy|].
      cbn [check_word reads]. intros [here later]%both_accepted. split.
      - apply (check_content_sound w what _ _ here). exists k, j.
        cbv [letter_patch cell_at combination last_row span growth origin row_step column_step].
        split; [assumption|]. split; [lia|]. each_side side; cbn [outward heading fst snd]; f_equal; ring.
      - replace (_ + 1) with (u + 1 + slope*k + n*j) by ring. now apply IH.
    Qed.

    Lemma check_leg_sound segments : forall u slope, check_leg u slope segments = Accepted ->
      let spelled := flat_map (spell k) segments in
      reads guessed (u + slope*k) spelled /\ u + slope*k + size spelled = leg_length side (m + p*k).
    Proof.
      induction segments as [|[word a b] rest IH]; intros u slope; cbn [check_leg flat_map spell].
      - intros [long_enough%required short_enough%required]%both_accepted.
        apply (line_holds_sound _ _ _ k) in long_enough, short_enough; try assumption.
        split; [exact I|]. unfold size, leg_length in *. cbn [length]. lia.
      - intros [repeats%required [this later]%both_accepted]%both_accepted.
        apply (line_holds_sound _ _ _ k) in repeats; [|assumption].
        apply IH in later as [rest_reads rest_size].
        pose proof (size_repeated (letters word) (Z.to_nat (a + b*k))) as run_size.
        rewrite Z2Nat.id in run_size by assumption.
        split.
        + apply reads_app.
          * apply reads_repeated. intros j repeated. apply (check_word_sound slope _ a b); [lia | assumption].
          * rewrite run_size. match type of rest_reads with reads _ ?v _ => now replace (_ + _) with v by ring end.
        + unfold size in *. rewrite app_length. lia.
    Qed.
  End Leg.

  Definition last_period (s : stage) := option_map Z.pred (periods s).

  Definition check_stage (ring : Z) (s : stage) : verdict :=
    require ((first <=? ring) &? (0 <? period s)) (- ring, - ring) ;;
    let check i side :=
      check_leg side (ring + i) (period s) (last_period s) 0 0 (nth (4 * Z.to_nat i + side) (legs s) []) in
    every (fun i => every (check i) (seq 0 4)) (below (period s)).

  Fixpoint check_stages (ring : Z) (stages : list stage) : verdict :=
    match stages with
    | [] => Refused (- ring, - ring)
    | s :: later =>
        check_stage ring s ;;
        match periods s with Some n => check_stages (ring + period s * n) later | None => Accepted end
    end.

  Hypothesis checked : check_plane g first w = Accepted.

  Lemma check_stage_sound board ring s : outcome g board -> check_stage ring s = Accepted -> follows board ring s.
  Proof.
    intros played [[far%Z.leb_le has_rings%Z.ltb_lt]%required%both_true accepted]%both_accepted.
    split; [assumption|]. intros k i side started not_over in_period real_side.
    apply (every_accepted _ _ i) in accepted; [|now apply in_below].
    apply (every_accepted _ _ side) in accepted; [|apply in_seq; lia].
    assert (in_stage : has_row (last_period s) k).
    { unfold has_row, last_period. destruct (periods s) as [n|]; [specialize (not_over n eq_refl)|]; cbn; lia. }
    apply (check_leg_sound _ _ _ _ k real_side in_stage) in accepted. destruct accepted as [spelled fits].
    apply (reads_map _ _ 0%nat) in spelled. rewrite <- spelled.
    unfold leg. rewrite map_map, <- fits. unfold size. cbn [Z.add Z.mul]. rewrite Nat2Z.id.
    apply map_ext_in. intros u on_leg%in_seq. apply (board_outside g first w); try assumption.
    unfold size in fits. rewrite ring_of_leg; nia.
  Qed.

  Theorem check_stages_sound stages : forall ring, check_stages ring stages = Accepted ->
    forall board, outcome g board -> described board ring stages.
  Proof.
    induction stages as [|s later IH]; [discriminate|]. cbn [check_stages described].
    intros ring [this rest]%both_accepted board played. split; [now apply check_stage_sound|].
    intros n ends. rewrite ends in rest. now apply IH.
  Qed.
End Stages.
