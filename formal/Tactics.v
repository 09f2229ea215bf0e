(** All that the file of one game needs. Each tactic proves one kind of theorem, given that the plane is checked. *)
From Coq Require Export Lia.
From Caracole Require Export Description Polynomial Verdict Plane Guess.
From Caracole Require Import Spiral Regions Stages Shares.

(** The kernel runs the check, once. Only if it fails is it run again, to say where. *)
Ltac run_check :=
  lazymatch goal with |- ?check = Accepted =>
    tryif abstract (vm_cast_no_check (eq_refl Accepted)) then idtac
    else lazymatch eval vm_compute in check with Refused ?c => fail "The check fails at or near the cell" c end
  end.

Ltac by_arithmetic :=
  repeat apply Forall_cons; try apply Forall_nil; cbv [value ring_of move fst snd];
  lia || fail "The statement does not follow from what was checked".

Ltac by_stages checked := simple apply (check_stages_sound _ _ _ checked); run_check.

(** Ring m is in the last stage, after its first period of p rings. *)
Ltac by_count checked m p := simple apply (check_share_sound _ _ _ checked m p); run_check.

Ltac by_solid checked region :=
  intros board played x y; intros;
  simple apply (check_solid_sound _ _ _ checked region); [run_check | exact played | by_arithmetic].

Ltac by_repeat checked region shift :=
  intros board played x y; intros;
  transitivity (board (move (x, y) shift));
  [ do 2 (unfold move; f_equal); by_arithmetic
  | simple apply (check_repeat_sound _ _ _ checked region shift); [run_check | exact played | by_arithmetic ..] ].
