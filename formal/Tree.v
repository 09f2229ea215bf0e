(** Decision trees, and how to follow them for all the cells of a patch at once. *)
From Caracole Require Import Description Spiral Polynomial Verdict Patch Split Strategy.

(** A function on the plane, which asks for signs and remainders until it has its answer. *)
Inductive tree (A : Type) :=
| Leaf (answer : A)
| If (f : affine) (nonnegative negative : tree A)
| Cycle (f : affine) (m : Z) (branch : Z -> tree A).
Arguments Leaf {A}.
Arguments If {A}.
Arguments Cycle {A}.

Fixpoint find {A} (t : tree A) (c : point) : A :=
  match t with
  | Leaf answer => answer
  | If f nonnegative negative => if 0 <=? value f c then find nonnegative c else find negative c
  | Cycle f m branch => find (branch (value f c mod m)) c
  end.

(** The branch that the whole patch takes, or else a way to split it. *)
Definition step {A} (P : patch) (t : tree A) : tree A + split :=
  match t with
  | Leaf _ => inl t
  | If f nonnegative negative =>
      match sign_on P f with
      | Some sign => inl (if sign then nonnegative else negative)
      | None => inr (for_sign P f)
      end
  | Cycle f m branch =>
      match remainder_on P f m with
      | Some r => inl (branch r)
      | None => inr (for_remainder P f m)
      end
  end.

Lemma step_sound {A} P (t next : tree A) c : step P t = inl next -> contains P c -> find next c = find t c.
Proof.
  intros stepped inside. destruct t as [| f | f m]; cbn [step find] in *.
  - now injection stepped as <-.
  - destruct (sign_on P f) as [sign|] eqn:decided; [injection stepped as <- | discriminate].
    rewrite (sign_on_sound P f sign c decided inside). now destruct sign.
  - destruct (remainder_on P f m) as [r|] eqn:decided; [injection stepped as <- | discriminate].
    now rewrite (remainder_on_sound P f m r c decided inside).
Qed.

Section Descend.
  Context {A : Type}.

  (** A probe asks a tree about the cell that is a fixed offset away. *)
  Notation probe := (point * tree A)%type.
  Definition answers (probes : list probe) (c : point) := map (fun p => find (snd p) (move c (fst p))) probes.

  Fixpoint leaves (probes : list probe) : option (list A) :=
    match probes with
    | [] => Some []
    | (_, Leaf answer) :: rest => option_map (cons answer) (leaves rest)
    | _ => None
    end.

  Lemma leaves_are_answers probes c : forall found, leaves probes = Some found -> answers probes c = found.
  Proof.
    induction probes as [|[d []] rest IH]; cbn; try congruence.
    destruct (leaves rest) as [later|]; [intros found [= <-] | discriminate]. f_equal. now apply IH.
  Qed.

  Variable accept : patch -> list A -> verdict.

  (** Splits a patch until every probe has one answer on each part. The probes take a step each in turn, so that the
      coarse questions are settled for all of them before the patch is in small pieces. *)
  Fixpoint descend (fuel : nat) (stepped waiting : list probe) (P : patch) : verdict :=
    match fuel, waiting with
    | O, _ => Refused (origin P)
    | S fuel, [] =>
        let probes := rev_append stepped [] in
        match leaves probes with Some found => accept P found | None => descend fuel [] probes P end
    | S fuel, (d, Leaf _ as t) :: rest => descend fuel ((d, t) :: stepped) rest P
    | S fuel, (d, t) :: rest =>
        match step (translate P d) t with
        | inl next => descend fuel ((d, next) :: stepped) rest P
        | inr split => each_part (descend fuel stepped waiting) P split
        end
    end.

  Lemma descend_sound c fuel : forall stepped waiting P,
    descend fuel stepped waiting P = Accepted -> contains P c ->
    exists Q, accept Q (answers (rev stepped ++ waiting) c) = Accepted /\ contains Q c.
  Proof.
    induction fuel as [|fuel IH]; [discriminate|].
    intros stepped [|[d t] rest] P accepted inside.
    - cbn [descend] in accepted. rewrite rev_append_rev in accepted.
      destruct (leaves _) eqn:done; [|exact (IH [] _ P accepted inside)].
      rewrite (leaves_are_answers _ c _ done). eauto.
    - assert (goes_on : match step (translate P d) t with
                        | inl next => descend fuel ((d, next) :: stepped) rest P
                        | inr split => each_part (descend fuel stepped ((d, t) :: rest)) P split
                        end = Accepted) by (destruct t; exact accepted).
      destruct (step _ t) as [next | split] eqn:taken.
      + apply IH in goes_on; [|assumption]. cbn [rev] in goes_on. rewrite <- app_assoc in goes_on.
        unfold answers in *. rewrite map_app in *. cbn [app map fst snd] in *.
        now rewrite <- (step_sound _ t next _ taken (translate_contains P d c inside)).
      + destruct (each_part_sound _ _ _ c goes_on inside) as (Q & accepted_there & inside_there). eauto.
  Qed.

  (** The fuel is ample for a balanced tree of any size. *)
  Definition for_each_answer (probes : list probe) : patch -> verdict := descend (length probes * 500) [] probes.

  Lemma for_each_answer_sound probes P c :
    for_each_answer probes P = Accepted -> contains P c ->
    exists Q, accept Q (answers probes c) = Accepted /\ contains Q c.
  Proof. apply descend_sound. Qed.
End Descend.

(** Halves a patch until a test passes on each part. *)
Fixpoint by_halves (fuel : nat) (test : patch -> bool) (P : patch) : verdict :=
  if test P then Accepted
  else match fuel, halve P with
  | S fuel, Some split => each_part (by_halves fuel test) P split
  | _, _ => Refused (origin P)
  end.

Lemma by_halves_sound test c fuel : forall P,
  by_halves fuel test P = Accepted -> contains P c -> exists Q, test Q = true /\ contains Q c.
Proof.
  induction fuel as [|fuel IH]; intros P accepted inside; cbn [by_halves] in accepted;
    destruct (test P) eqn:passes; eauto; [discriminate|].
  destruct (halve P); [|discriminate].
  destruct (each_part_sound _ _ _ c accepted inside) as (Q & accepted_there & inside_there). eauto.
Qed.

(** Or else a proof that mentions these may try to run them on unknown data. The checks still do run them. *)
Global Opaque descend by_halves.
