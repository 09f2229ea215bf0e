//! Each army's pieces, as polynomials in the ring.
//!
//! In the endless stage, each period adds the same words to a leg. So along the rings r, r + p, r + 2p, ... an army's
//! pieces on a ring are linear, and those within it are quadratic. Three counts give that quadratic exactly.

use super::recurrence;
use crate::board::Board;
use crate::budget::Budget;
use crate::error::Result;
use crate::proof::read::checked::Proof;
use crate::rules::Game;
use crate::source::Source;
use crate::spelling::root;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::Ratio;

/// For one army and one ring of the period: its counts, its two formulas and their text in JSON.
const BYTES_PER_CASE: u64 = 1024;

/// The coefficients of 1, r and r², each times a denominator. The checker's limits keep them below 2^100.
type Numerators = [i128; 3];

/// A count that is a polynomial in the ring r, for each value of r modulo a period. Rings are those of a radius.
#[derive(Clone, Debug)]
pub struct Formula {
    from_ring: u64,
    degree: usize,
    /// For each remainder, from 0.
    pub(super) cases: Vec<Numerators>,
    pub(super) denominator: i128,
    signature: Vec<BigInt>,
}

/// The formulas that a [`Proof`] gives for the armies' pieces.
///
/// ```
/// use caracole::{Budget, proof::Proof};
///
/// let budget = Budget::default();
/// let formulas = Proof::find(&"knight".parse()?, &budget)?.expect("this game settles").formulas(&budget)?;
/// println!("{}", formulas.lines().join("\n"));
/// assert_eq!(formulas.within[0].signature().len(), formulas.ring[0].signature().len() + 1);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RingFormulas {
    /// The game, whose armies' names the lines use.
    pub game: Game,
    /// For each army, its pieces on ring r.
    pub ring: Vec<Formula>,
    /// For each army, its pieces on rings 0 to r.
    pub within: Vec<Formula>,
}

impl Proof {
    /// Works out the formulas for each army's pieces.
    pub fn formulas(&self, budget: &Budget) -> Result<RingFormulas> {
        let endless = &self.claim().endless().description;
        // A ring of a radius ends on the first leg of the checker's ring with the same number.
        let first = endless.start_ring as u64;
        let period = endless.period as u64;
        let armies = self.game().armies().len();
        let _memory = budget.reserve("working out those formulas", period * armies as u64 * BYTES_PER_CASE)?;
        let mut source = self.source(budget);
        let mut counts = Vec::new();
        for ring in first..first + 3 * period {
            counts.push(pieces_within(&mut source, ring)?);
        }
        let mut formulas = RingFormulas { game: self.game().clone(), ring: Vec::new(), within: Vec::new() };
        for army in 0..armies {
            let own: Vec<i128> = counts.iter().map(|pieces| pieces[army]).collect();
            let within = Formula::through(first, &own, budget)?.carried_back(&mut source, army)?;
            formulas.ring.push(within.differences(budget)?);
            formulas.within.push(within);
        }
        Ok(formulas)
    }
}

/// Each army's pieces on rings 0 to `ring`.
fn pieces_within(source: &mut Source, ring: u64) -> Result<Vec<i128>> {
    source.budget().check()?;
    let counts = source.ranks(&Board::Square.big_ring_start(&(ring + 1).into())?)?;
    Ok(counts.iter().map(|count| count.try_into().expect("no stage starts so far out")).collect())
}

impl RingFormulas {
    /// The least ring from which all of them hold.
    pub fn from_ring(&self) -> u64 {
        self.ring.iter().chain(&self.within).map(Formula::from_ring).fold(0, u64::max)
    }

    /// The least period that all of them have.
    pub fn period(&self) -> usize {
        self.ring.iter().fold(1, |period, formula| period.lcm(&formula.period()))
    }
}

impl Formula {
    fn new(from_ring: u64, degree: usize, cases: &[Numerators], denominator: i128, budget: &Budget) -> Result<Formula> {
        let cases = root(cases).to_vec();
        let column = |power: usize| cases.iter().map(|case| case[power]).collect();
        let columns: Vec<Vec<i128>> = (0..=degree).map(column).collect();
        let signature = recurrence::shortest(&columns, budget)?;
        Ok(Formula { from_ring, degree, cases, denominator, signature })
    }

    /// The quadratics through three periods of counts, the first of which is for ring `first`.
    fn through(first: u64, counts: &[i128], budget: &Budget) -> Result<Formula> {
        let period = counts.len() / 3;
        let step = period as i128;
        let denominator = 2 * step * step;
        let mut cases = vec![[0; 3]; period];
        for (index, ring) in (0..period).zip(i128::from(first)..) {
            // Newton's form is near + rise (r - ring) / step + bend (r - ring) (r - ring - step) / (2 step²).
            let [near, middle, far] = [0, 1, 2].map(|periods| counts[index + periods * period]);
            let rise = middle - near;
            let bend = far - middle - rise;
            let constant = denominator * near - 2 * step * rise * ring + bend * ring * (ring + step);
            let linear = 2 * step * rise - bend * (2 * ring + step);
            cases[(ring % step) as usize] = [constant, linear, bend];
        }
        Formula::new(first, 2, &cases, denominator, budget)
    }

    /// The same, from the least ring on which it gives an army's pieces within. Counts may settle before the pattern.
    fn carried_back(mut self, source: &mut Source, army: usize) -> Result<Formula> {
        while let Some(ring) = self.from_ring.checked_sub(1)
            && self.numerator_at(ring.into()) == pieces_within(source, ring)?[army] * self.denominator
        {
            self.from_ring = ring;
        }
        Ok(self)
    }

    /// The formula for its value on a ring, less that on the ring before.
    fn differences(&self, budget: &Budget) -> Result<Formula> {
        let difference = |ring: i128| {
            let [constant, linear, square] = self.case(ring);
            let before = self.case(ring - 1);
            debug_assert_eq!(square, before[2], "a ring has only 8r cells");
            [constant - before[0] + before[1] - square, linear - before[1] + 2 * square, 0]
        };
        let cases: Vec<Numerators> = (0..self.period() as i128).map(difference).collect();
        // No pieces come before ring 0.
        let holds_on_0 = self.from_ring == 0 && self.numerator_at(-1) == 0;
        let from_ring = if holds_on_0 { 0 } else { self.from_ring + 1 };
        Formula::new(from_ring, 1, &cases, self.denominator, budget)
    }

    fn case(&self, ring: i128) -> Numerators {
        self.cases[ring.rem_euclid(self.period() as i128) as usize]
    }

    fn numerator_at(&self, ring: i128) -> i128 {
        let [constant, linear, square] = self.case(ring);
        (square * ring + linear) * ring + constant
    }

    /// The least ring from which it holds.
    pub fn from_ring(&self) -> u64 {
        self.from_ring
    }

    /// Its least period.
    pub fn period(&self) -> usize {
        self.cases.len()
    }

    /// The highest power of r.
    pub fn degree(&self) -> usize {
        self.degree
    }

    /// The polynomial for a ring, from the constant up.
    pub fn coefficients(&self, ring: u64) -> Vec<Ratio<i128>> {
        let numerators = &self.case(ring.into())[..=self.degree];
        numerators.iter().map(|&numerator| Ratio::new(numerator, self.denominator)).collect()
    }

    /// The coefficients of a(r-1), a(r-2), ... in its shortest linear recurrence.
    pub fn signature(&self) -> &[BigInt] {
        &self.signature
    }

    /// The least ring from which that recurrence holds. It is the first that reads only rings that the formula gives.
    pub fn recurs_from_ring(&self) -> u64 {
        self.from_ring + self.signature.len() as u64
    }
}
