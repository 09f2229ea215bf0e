//! Affine forms in the three counters, and the regions on which edges hold.

use crate::certificate::{Certificate, Edge, Field};
use crate::int::{Int, int};
use crate::refusal::Checked;
use std::ops::{Add, Mul, Sub};

/// The coefficients of 1, m, d and l. Whatever it stands for has been multiplied by the certificate's denominator.
#[derive(Clone, Copy, Debug)]
pub struct Form(pub [Int; 4]);

impl Form {
    pub fn constant(value: impl Into<Int>) -> Form {
        Form([value.into(), int(0), int(0), int(0)])
    }

    pub fn cut([one, ring, offset]: [i64; 3]) -> Form {
        Form([one, ring, offset, 0].map(int))
    }

    /// The blocks that a field hides, given the constant that a node has for it.
    pub fn hidden(field: &Field, constant: i64) -> Form {
        Form::cut([constant, field.per_ring, field.per_offset])
    }

    pub fn at(self, ring: i64, offset: i64, lead: i64) -> Int {
        let Form([one, per_ring, per_offset, per_lead]) = self;
        one + per_ring * ring + per_offset * offset + per_lead * lead
    }

    /// Its value after an edge, in terms of the counters before.
    pub fn after(self, edge: &Edge) -> Form {
        let Form([_, per_ring, per_offset, per_lead]) = self;
        Form([self.at(1, edge.shift, edge.gain), per_ring, per_offset + per_lead * edge.rate, per_lead])
    }

    pub fn is_zero(self) -> Checked<bool> {
        Ok(self.0.into_iter().fold(int(0), |most, term| most.max(term.abs())).get()? == 0)
    }
}

impl Add for Form {
    type Output = Form;
    fn add(self, other: Form) -> Form {
        Form(std::array::from_fn(|term| self.0[term] + other.0[term]))
    }
}

impl Sub for Form {
    type Output = Form;
    fn sub(self, other: Form) -> Form {
        Form(std::array::from_fn(|term| self.0[term] - other.0[term]))
    }
}

impl Mul<i64> for Form {
    type Output = Form;
    fn mul(self, times: i64) -> Form {
        Form(self.0.map(|term| term * times))
    }
}

/// The counters for which an edge is claimed: m is at least the start ring, d is narrow, and l is between two cuts.
pub struct Region {
    denominator: i64,
    narrowness: i64,
    first_ring: i64,
    /// The least and the greatest value of l times the denominator.
    least_lead: Form,
    greatest_lead: Form,
}

impl Region {
    pub fn between(certificate: &Certificate, from: [i64; 3], below: [i64; 3]) -> Region {
        Region {
            denominator: certificate.denominator,
            narrowness: certificate.narrowness,
            first_ring: certificate.start.ring.into(),
            least_lead: Form::cut(from),
            greatest_lead: Form::cut(below) - Form::constant(1),
        }
    }

    /// True only if a number of this form is at least `least` all over the region, wherever it is a whole number.
    pub fn keeps(&self, form: Form, least: i64) -> Checked<bool> {
        // A whole number is at least `least` if it is more than one less.
        let excess = form - Form::constant((int(least) - 1) * self.denominator + 1);
        let per_lead = excess.0[3].get()?;
        let worst_lead = if per_lead > 0 { self.least_lead } else { self.greatest_lead };
        let Form([one, per_ring, per_offset, _]) = excess * self.denominator + worst_lead * per_lead;
        // Along the worse edge of the cone of m and d.
        let slope = per_ring * self.narrowness - per_offset.abs();
        let at_first_ring = slope * self.first_ring + one * self.narrowness;
        Ok(slope.min(at_first_ring).get()? >= 0)
    }
}
