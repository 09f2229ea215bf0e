//! Each rounded or one-sided operation, against plain numbers.

use super::samples::toy;
use crate::form::{Form, Region};
use crate::int::int;
use crate::poly::{Poly, Range};
use crate::refusal::Refusal;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

pub fn at(poly: Poly, t: i64) -> i64 {
    poly.of(t.into()).unwrap().as_line().unwrap().0
}

pub fn holds(range: Range, t: i64, value: i64) -> bool {
    (at(range.low, t)..=at(range.high, t)).contains(&value)
}

#[test]
fn an_overflow_spreads_to_a_refusal() {
    let most = int(i64::MAX);
    for broken in [most + 1, -most - 2, most * 2, (-most - 1).abs(), int(1).div_down(0), int(-1).root()] {
        for spread in [broken, broken * int(0), broken.min(0), int(0).max(broken), int(0) - broken] {
            assert!(matches!(spread.get(), Err(Refusal::TooLarge(_))));
        }
    }
}

#[test]
fn ranges_hold_all_that_they_should() {
    let mut random = SmallRng::seed_from_u64(1);
    let mut poly = || {
        let [start, slope, curve] = [9, 4, 2].map(|most| random.random_range(-most..=most));
        Poly::line(0, 1).times(Poly::line(slope, curve)).unwrap() + start
    };
    for trial in 0..3000 {
        let [one, other] = [(); 2].map(|_| Range::new(poly(), poly()));
        let factor = trial % 7 - 3;
        let divisor = trial % 5 + 1;
        let meet = one.meet(other).unwrap();
        for t in [0, 1, 2, 5] {
            for value in (at(one.low, t)..=at(one.high, t)).chain(at(other.low, t)..=at(other.high, t)) {
                let [in_one, in_other] = [one, other].map(|range| holds(range, t, value));
                assert!(holds(one.hull(other), t, value));
                assert!(!(in_one && in_other) || meet.is_some_and(|meet| holds(meet, t, value)));
                assert!(!in_one || holds(one * factor, t, value * factor));
                assert!(!in_one || value % divisor != 0 || holds(one.over(divisor), t, value / divisor));
                assert!(!in_other || in_one || !one.surely_holds(other).unwrap());
            }
        }
    }
}

#[test]
fn a_bound_on_a_region_holds_at_each_of_its_points() {
    let mut random = SmallRng::seed_from_u64(2);
    let mut certificate = toy();
    certificate.start.ring = 6;
    certificate.denominator = 3;
    let mut kept = 0;
    for _ in 0..4000 {
        let mut number = |most: i64| random.random_range(-most..=most);
        let [from, below] = [-1, 1].map(|slope| [number(6), slope + number(1), number(2)]);
        let form = Form([number(30), number(4), number(3), number(3)].map(int));
        let least = number(3);
        if !Region::between(&certificate, from, below).keeps(form, least).unwrap() {
            continue;
        }
        kept += 1;
        for ring in [6, 7, 8, 9, 10, 11, 40] {
            for offset in -ring / 2..=ring / 2 {
                let [from, below] = [from, below].map(|cut| Form::cut(cut).at(ring, offset, 0).get().unwrap());
                for lead in (from..below).filter(|scaled| scaled % 3 == 0).map(|scaled| scaled / 3) {
                    assert!(form.at(ring, offset, lead).div_whole(3).unwrap().is_none_or(|value| value >= least));
                }
            }
        }
    }
    assert!(kept > 500);
}
