(** Polynomials in two variables, of degree one and two. *)
From Caracole Require Import Description Spiral.

Inductive affine := Affine (c x y : Z).
Inductive quadratic := Quadratic (c x y xx xy yy : Z).

Definition value (f : affine) (p : point) : Z :=
  let (c, a, b) := f in let (x, y) := p in c + a*x + b*y.

Definition value2 (f : quadratic) (p : point) : Z :=
  let (c, a, b, aa, ab, bb) := f in let (x, y) := p in c + (a + aa*x + ab*y)*x + (b + bb*y)*y.

(** The point i steps of u, and j steps of v, from o. *)
Definition combination (o u v : point) (i j : Z) : point :=
  (fst o + fst u * i + fst v * j, snd o + snd u * i + snd v * j).

(** f at that point, as a polynomial in i and j. *)
Definition pull (f : affine) (o u v : point) : affine :=
  let (_, a, b) := f in Affine (value f o) (a * fst u + b * snd u) (a * fst v + b * snd v).

Definition pull2 (f : quadratic) (o u v : point) : quadratic :=
  let (_, a, b, aa, ab, bb) := f in
  let '((x, y), (ux, uy), (vx, vy)) := (o, u, v) in
  let by_x := a + 2*aa*x + ab*y in
  let by_y := b + ab*x + 2*bb*y in
  Quadratic (value2 f o) (ux*by_x + uy*by_y) (vx*by_x + vy*by_y)
    (ux*ux*aa + ux*uy*ab + uy*uy*bb)
    (2*ux*vx*aa + (ux*vy + vx*uy)*ab + 2*uy*vy*bb)
    (vx*vx*aa + vx*vy*ab + vy*vy*bb).

(** f, at the point that is d further on. *)
Definition shifted (f : quadratic) (d : point) : quadratic :=
  let (_, a, b, aa, ab, bb) := f in let (x, y) := d in
  Quadratic (value2 f d) (a + 2*x*aa + y*ab) (b + x*ab + 2*y*bb) aa ab bb.

(** f - g - k *)
Definition excess (f g : quadratic) (k : Z) : quadratic :=
  let (c, a, b, aa, ab, bb) := f in
  let (c', a', b', aa', ab', bb') := g in
  Quadratic (c - c' - k) (a - a') (b - b') (aa - aa') (ab - ab') (bb - bb').

Local Ltac algebra :=
  intros;
  repeat match goal with
  | f : affine |- _ => destruct f
  | f : quadratic |- _ => destruct f
  | p : point |- _ => destruct p
  end;
  cbv [value value2 combination pull pull2 shifted excess move fst snd]; ring.

Lemma pull_value f o u v i j : value f (combination o u v i j) = value (pull f o u v) (i, j).
Proof. algebra. Qed.

Lemma pull2_value f o u v i j : value2 f (combination o u v i j) = value2 (pull2 f o u v) (i, j).
Proof. algebra. Qed.

Lemma shifted_value f d p : value2 (shifted f d) p = value2 f (move p d).
Proof. algebra. Qed.

Lemma excess_value f g k p : value2 (excess f g k) p = value2 f p - value2 g p - k.
Proof. algebra. Qed.
