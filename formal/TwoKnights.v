(** Red and black knights, for ever. Proof.v is what `caracole prove knight knight -o Proof.v` writes. *)
From Coq Require Import Lia.
From Caracole Require Import Description.
From Caracole Require Proof.

Definition knight := [(-2,-1); (-2,1); (-1,-2); (-1,2); (1,-2); (1,2); (2,-1); (2,1)].

(** Each army keeps the other out, and not itself. Black moves first. *)
Definition two_knights := {| offsets := [knight; knight]; matrix := [[false; true]; [true; false]] |}.
Definition Black := 0%nat.
Definition Red := 1%nat.

Local Ltac by_ lemma := apply lemma; [assumption | lia ..].

Theorem two_knights_split_the_plane : forall board, outcome two_knights board ->
  forall x y, 396 <= Z.max (Z.abs x) (Z.abs y) ->
    (255 <= x /\ 248 <= y \/ x <= -207 /\ 212 <= y -> board (x, y) = Army Red) /\
    (232 <= x /\ y <= -232 \/ x <= -236 /\ y <= -228 -> board (x, y) = Army Black).
Proof.
  (* A diagonal cuts each quarter into two of the file's sectors. *)
  intros board played x y far. split; intros [east | west].
  - destruct (Z.lt_ge_cases y x); [by_ Proof.sector_4 | by_ Proof.sector_5].
  - destruct (Z.lt_ge_cases 0 (y + x)); [by_ Proof.sector_6 | by_ Proof.sector_7].
  - destruct (Z.lt_ge_cases 0 (y + x)); [by_ Proof.sector_3 | by_ Proof.sector_2].
  - destruct (Z.lt_ge_cases x y); [by_ Proof.sector_8 | by_ Proof.sector_1].
Qed.

Theorem the_bands_repeat : forall board, outcome two_knights board ->
  forall x y,
    (4111 <= x /\ -231 <= y <= 247 -> board (x + 2, y) = board (x, y)) /\
    (4111 <= y /\ -206 <= x <= 254 -> board (x, y + 2) = board (x, y)) /\
    (x <= -4111 /\ -227 <= y <= 211 -> board (x - 2, y) = board (x, y)) /\
    (y <= -4111 /\ -235 <= x <= 231 -> board (x, y - 2) = board (x, y)).
Proof.
  intros board played x y. repeat split; intro.
  - by_ Proof.band_2.
  - by_ Proof.band_3.
  - by_ Proof.band_4.
  - by_ Proof.band_1.
Qed.

Theorem each_has_half : forall board, outcome two_knights board ->
  share_tends_to board Black (1 # 2) /\ share_tends_to board Red (1 # 2).
Proof. split; [now apply Proof.share_0 | now apply Proof.share_1]. Qed.

(** Every cell from (-800,-800) on, the bands' included. The last stage starts at (-4110,-4110), and has period 2. *)
Theorem every_cell_is_described : forall board, outcome two_knights board ->
  described board 800 Proof.stages.
Proof. exact Proof.whole_board. Qed.

(** Only Coq's primitive integers and arrays. `cargo xtask formal` asks this of everything, and fails on any other. *)
Print Assumptions two_knights_split_the_plane.
