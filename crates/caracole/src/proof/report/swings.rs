//! The theorem of a proof of swings, in words and as JSON. Its keys are a promise: see `docs/proofs.md`.

use super::shape::{Shape, slope, slopes};
use super::theorem::degrees;
use super::wording::{between, line};
use crate::analysis::letters;
use crate::board::Cell;
use crate::json::fractions;
use crate::proof::swinging::checked::SwingProof;
use crate::text::{grouped, listed, with_lists};
use caracole_swing::Sector;
use num_integer::Integer;
use num_rational::BigRational;
use serde_json::{Value, json};

/// That of the border that ends a sector, in lowest terms.
fn ray(sector: &Sector) -> Cell {
    let (x, y) = sector.ray;
    Cell::new(x / x.gcd(&y), y / x.gcd(&y))
}

/// How far that border may be from its ray, such as "0.50√r + 400".
fn distance(sector: &Sector) -> String {
    let margin = grouped(sector.margin);
    match sector.most {
        0 => margin,
        most => format!("{}.{:02}√r + {margin}", most / 100, most % 100),
    }
}

/// The letter of every cell, if they are all alike.
fn solid(sector: &Sector) -> Option<usize> {
    if let [only] = sector.letters[..] { Some(only) } else { None }
}

impl SwingProof {
    /// The limiting share of empty cells, then of each army.
    pub fn shares(&self) -> Vec<BigRational> {
        let armies = self.game.armies().len();
        let (numerator, denominator) = self.theorem.share;
        let mut shares = vec![BigRational::new(numerator.into(), denominator.into()); armies + 1];
        shares[0] = BigRational::from_integer(1.into()) - shares[1..].iter().sum::<BigRational>();
        shares
    }

    /// Each sector, after the one before it. They go counterclockwise, from the first that starts at or after east.
    fn neighbours(&self) -> Vec<(&Sector, &Sector)> {
        let sectors = &self.theorem.sectors;
        let mut pairs: Vec<(&Sector, &Sector)> = sectors.iter().zip(sectors.iter().cycle().skip(1)).collect();
        pairs.sort_by(|one, other| degrees(ray(one.0)).total_cmp(&degrees(ray(other.0))));
        pairs
    }

    /// The rays on which the armies change, which leaves out the bands that only cross a territory.
    fn frontiers(&self) -> Vec<Cell> {
        let changes = self.neighbours().into_iter().filter(|(before, sector)| before.letters != sector.letters);
        changes.map(|(before, _)| ray(before)).collect()
    }

    fn contents(&self, sector: &Sector) -> String {
        let name = |letter: &usize| letters::name(&self.game, *letter);
        let armies = listed(sector.letters.iter().filter(|&&letter| letter > 0).map(name));
        match sector.letters[..] {
            [0] => "empty".into(),
            [_] => format!("solid {armies}"),
            [0, ..] => format!("only {armies}, and empty cells"),
            _ => format!("only {armies}"),
        }
    }

    /// The main statements.
    pub fn sentences(&self) -> Vec<String> {
        let first = grouped(self.theorem.from_ring);
        let sectors = self.theorem.sectors.len();
        let mut sentences = vec![
            format!(
                "From ring {first} on, every ring has the same {sectors} sectors, with a narrow border or band after each, for ever."
            ),
            format!("The limiting shares are {}.", letters::fractions(&self.game, &self.shares())),
        ];
        for (before, sector) in self.neighbours() {
            let [one, other] = [before, sector].map(|sector| self.territory(sector));
            let border = if before.letters == sector.letters {
                format!("the band that crosses {one}")
            } else {
                format!("the border between {one} and {other}")
            };
            sentences.push(format!(
                "On ring r, {border} is within {} cells of {}.",
                distance(before),
                line(ray(before))
            ));
        }
        sentences
    }

    fn territory(&self, sector: &Sector) -> &str {
        match solid(sector) {
            Some(0) => "an empty sector",
            Some(letter) => letters::name(&self.game, letter),
            None => "a mixture",
        }
    }

    /// All of it in words, starting with its game, and ending with how it was checked.
    pub fn text(&self) -> String {
        let sector = |(before, sector): (&Sector, &Sector)| {
            format!("{}: {}", between(ray(before), ray(sector)), self.contents(sector))
        };
        let lists = [("Sectors, counterclockwise", self.neighbours().into_iter().map(sector).collect())];
        format!(
            "{}\nThe checker replayed {} rings, followed each swing of the borders to ring {}, and bounded all later ones.",
            with_lists(format!("{}\n  {}", self.game.arguments(), self.sentences().join("\n  ")), lists),
            grouped(self.theorem.from_ring),
            grouped(self.theorem.followed_to)
        )
    }

    /// What `caracole prove --json` prints.
    pub fn theorem_json(&self) -> String {
        let edge = |sector: &Sector| {
            let ray = ray(sector);
            json!({"ray": [ray.x, ray.y], "slope": slope(ray).map(|slope| slope.to_string())})
        };
        let sector = |(before, sector): (&Sector, &Sector)| {
            let (from, to) = (edge(before), edge(sector));
            json!({"from": from, "to": to, "solid": solid(sector), "holds": sector.letters})
        };
        let border = |(before, _): (&Sector, &Sector)| {
            let mut border = edge(before);
            border["sway"] = (before.most as f64 / 100.0).into();
            border["margin"] = before.margin.into();
            border
        };
        let frontiers = self.frontiers();
        let is_solid = self.theorem.sectors.iter().all(|sector| solid(sector).is_some_and(|letter| letter > 0));
        let from_ring = self.theorem.from_ring;
        json!({
            "proved": true, "replayed_rings": from_ring,
            "game": self.game.arguments(), "start_ring": from_ring, "period": null,
            "shares": fractions(&self.shares()), "central_radius": from_ring,
            "shape": Shape::of(&frontiers, is_solid), "slopes": slopes(frontiers),
            "sectors": self.neighbours().into_iter().map(sector).collect::<Value>(),
            "borders": self.neighbours().into_iter().map(border).collect::<Value>(),
            "statement": self.sentences(), "formulas": null,
        })
        .to_string()
    }
}
