//! The shortest linear recurrence of a polynomial whose coefficients repeat.
//!
//! Such a sequence is a sum of terms c rᵏ zʳ, where z is a root of unity. Its recurrence needs z as a root k + 1 times,
//! for the highest k that comes with that z. The coefficients are rational, so all the roots of one order d come
//! together, as the cyclotomic polynomial Φ_d. And 1 - xᵈ is the product of Φ_e for each e that divides d, so any
//! product of those is a product of powers of the 1 - xᵈ, some of them negative.

use crate::budget::Budget;
use crate::error::Result;
use num_bigint::BigInt;

/// The coefficients of a(r-1), a(r-2), ... `columns[k]` is one period of the coefficient of rᵏ.
pub fn shortest(columns: &[Vec<i128>], budget: &Budget) -> Result<Vec<BigInt>> {
    let period = columns[0].len();
    // Each d, with the power of 1 - xᵈ.
    let mut factors: Vec<(usize, i64)> = Vec::new();
    for order in (1..=period).rev().filter(|&order| period.is_multiple_of(order)) {
        let needed = columns.iter().rposition(|column| has_roots(column, order)).map_or(0, |power| power + 1);
        let supplied: i64 = factors.iter().filter(|it| it.0.is_multiple_of(order)).map(|it| it.1).sum();
        factors.push((order, needed as i64 - supplied));
        budget.check()?;
    }
    // The product is a polynomial, so its power series can stop at its degree.
    let degree = factors.iter().map(|&(order, power)| order as i64 * power).sum::<i64>() as usize;
    let mut product = vec![BigInt::ZERO; degree + 1];
    product[0] = 1.into();
    for (order, power) in factors {
        for _ in 0..power {
            for at in (order..=degree).rev() {
                product[at] = &product[at] - &product[at - order];
            }
        }
        for _ in power..0 {
            for at in order..=degree {
                product[at] = &product[at] + &product[at - order];
            }
        }
        budget.check()?;
    }
    debug_assert_eq!(product[degree].magnitude(), &1u8.into());
    Ok(product.into_iter().skip(1).map(|coefficient| -coefficient).collect())
}

/// Whether a sequence with this period has terms zʳ for the roots of unity z of exactly this order.
fn has_roots(period: &[i128], order: usize) -> bool {
    // Folding it leaves the roots whose order divides this one.
    let mut rest: Vec<i128> = (0..order).map(|start| period[start..].iter().step_by(order).sum()).collect();
    // Each lower order divides order / prime for some prime, and differences at that distance remove it.
    let mut unfactored = order;
    for prime in 2..=order {
        if unfactored.is_multiple_of(prime) {
            rest = (0..order).map(|at| rest[(at + order / prime) % order] - rest[at]).collect();
        }
        while unfactored.is_multiple_of(prime) {
            unfactored /= prime;
        }
    }
    rest.iter().any(|&value| value != 0)
}
