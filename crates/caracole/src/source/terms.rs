//! Integer sequences read off a board.

use super::{Source, find, nth_piece, out_of_reach, shell_start};
use crate::error::{Error, Result, refuse};
use crate::{Game, text};
use num_bigint::BigInt;
use num_traits::Zero;
use std::{fmt, str::FromStr};

/// Armies count from 0 here, and from 1 in a view's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The labels that an army holds.
    Army(usize),
    Empty,
    Occupied,
    /// Labels in order of play. With two armies, the second's are negated.
    Turns,
    /// For each ring, the army's pieces in it.
    Ring(usize),
    /// For each cell, its army from 1, or 0.
    Owner,
    /// For each cell, the move that fills it, or 0.
    Move,
    /// For each cell, its piece's number within its army, or 0. With two armies, the second's are negated.
    Rank,
    /// For each cell, its label if the first army holds it, minus that if the second does, or 0.
    Signed,
    /// For each cell, the first army's pieces up to it less the second's.
    Lead,
}

const PLAIN: [(View, &str); 8] = [
    (View::Empty, "empty"),
    (View::Occupied, "occupied"),
    (View::Turns, "turns"),
    (View::Owner, "owner"),
    (View::Move, "move"),
    (View::Rank, "rank"),
    (View::Signed, "signed"),
    (View::Lead, "lead"),
];

impl FromStr for View {
    type Err = Error;

    fn from_str(name: &str) -> Result<View> {
        let lower = name.trim().to_lowercase();
        let army = |number: &str| match number.trim().parse::<usize>() {
            Ok(number @ 1..) => Ok(number - 1),
            _ => refuse!("{} needs an army's number, counting from 1", text::quoted(name)),
        };
        match lower.split_once(':') {
            Some(("army", number)) => Ok(View::Army(army(number)?)),
            Some(("ring", number)) => Ok(View::Ring(army(number)?)),
            _ => PLAIN.iter().find(|it| it.1 == lower).map(|it| it.0).ok_or_else(|| {
                text::unknown("view", name, ["army:1", "ring:1"].into_iter().chain(PLAIN.map(|it| it.1)))
            }),
        }
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            View::Army(army) => write!(f, "army:{}", army + 1),
            View::Ring(army) => write!(f, "ring:{}", army + 1),
            _ => f.write_str(PLAIN.iter().find(|it| it.0 == *self).map_or("", |it| it.1)),
        }
    }
}

impl View {
    /// For a view that lists labels, how many of them are below a label with these ranks.
    fn below(self, label: &BigInt, ranks: &[BigInt]) -> BigInt {
        match self {
            View::Army(army) => ranks[army].clone(),
            View::Empty => label - ranks.iter().sum::<BigInt>(),
            _ => ranks.iter().sum(),
        }
    }

    pub fn check(self, game: &Game) -> Result<()> {
        match (self, game.armies().len()) {
            (View::Army(army) | View::Ring(army), armies) if army >= armies => {
                refuse!("there is no army {}; this game has {armies}", army + 1)
            }
            (View::Signed | View::Lead, armies) if armies != 2 => refuse!("the view '{self}' needs exactly two armies"),
            _ => Ok(()),
        }
    }
}

pub struct Wanted {
    pub view: View,
    /// Terms to leave out at the start.
    pub skip: BigInt,
    pub count: u64,
    /// The label shown for the first cell.
    pub first: u8,
    /// The most cells to look through one by one.
    pub most_cells: u64,
}

pub type Emit<'a> = &'a mut dyn FnMut(BigInt) -> Result<()>;

/// The most terms held at once.
const BATCH: u64 = 1 << 18;

/// Hands `emit` the terms, and fails if the source's limit comes first.
pub fn terms(source: &mut dyn Source, wanted: &Wanted, emit: Emit) -> Result<()> {
    wanted.view.check(source.game())?;
    let Wanted { view, skip, count, first, .. } = wanted;
    let from = match *view {
        _ if *count == 0 => return Ok(()),
        View::Turns => return turns(source, wanted, emit),
        View::Ring(army) => return rings(source, army, wanted, emit),
        View::Army(_) | View::Empty | View::Occupied if skip.is_zero() => BigInt::zero(),
        View::Army(_) | View::Empty | View::Occupied => find(source, skip, |label, ranks| view.below(label, ranks))?,
        _ => return each_cell(source, wanted, emit),
    };
    labels(source, *view, from, *count, wanted.most_cells, &mut |label| emit(label + *first))
}

/// The first `count` labels of a kind from `from` on.
fn labels(
    source: &mut dyn Source,
    view: View,
    mut from: BigInt,
    mut count: u64,
    most_cells: u64,
    emit: Emit,
) -> Result<()> {
    let end = if source.is_endless() { source.limit() } else { source.limit().min(&from + most_cells) };
    let mut len = count.clamp(64, BATCH);
    while count > 0 {
        len = u64::try_from((&end - &from).min(len.into())).unwrap_or(0);
        if len == 0 {
            return Err(out_of_reach(source.limit().min(most_cells.into())));
        }
        let (mut found, mut next) = (Vec::new(), 0);
        let most = count.min(BATCH) as usize;
        source.scan(&from, len, &mut |span, base| {
            if view == View::Empty {
                found.extend((next..span.leg.start - base).take(most - found.len()));
                next = span.leg.end() - base;
            }
            let room = most - found.len();
            match view {
                _ if room == 0 => {}
                View::Army(army) => found.extend(span.pieces(army).map(|label| label - base).take(room)),
                _ => found.extend(span.cells(view == View::Occupied).map(|label| label - base).take(room)),
            }
        })?;
        if view == View::Empty {
            found.extend((next..len).take(most - found.len()));
        }
        found.iter().try_for_each(|&offset| emit(&from + offset))?;
        count -= found.len() as u64;
        from += if found.len() == most { found[most - 1] + 1 } else { len };
        if found.is_empty() && source.is_endless() {
            // The next may be 10^100 cells away.
            let passed = view.below(&from, &source.ranks(&from)?);
            from = find(source, &passed, |label, ranks| view.below(label, ranks))?;
        } else if found.len() <= most / 4 && (len < BATCH || !source.is_endless()) {
            len *= 2;
        }
    }
    Ok(())
}

fn turns(source: &mut dyn Source, wanted: &Wanted, emit: Emit) -> Result<()> {
    let armies = source.game().armies().len();
    let opener = usize::try_from(&wanted.skip % armies).unwrap_or(0);
    let mut cursors = Vec::new();
    for army in 0..armies {
        cursors.push(nth_piece(source, army, &(&wanted.skip / armies + usize::from(army < opener)))?);
    }
    let mut left = wanted.count;
    while left > 0 {
        let moves = left.min(BATCH * armies as u64) as usize;
        let mut pieces = vec![Vec::new(); armies];
        for (place, list) in pieces.iter_mut().enumerate().take(moves) {
            let (army, count) = ((opener + place) % armies, (moves - place).div_ceil(armies));
            let mut keep = |label: BigInt| {
                list.push(label);
                Ok(())
            };
            labels(source, View::Army(army), cursors[army].clone(), count as u64, wanted.most_cells, &mut keep)?;
            cursors[army] = &list[count - 1] + 1;
        }
        for turn in 0..moves {
            let label = &pieces[turn % armies][turn / armies] + wanted.first;
            emit(if armies == 2 && (opener + turn) % 2 == 1 { -label } else { label })?;
        }
        left -= moves as u64;
    }
    Ok(())
}

fn rings(source: &mut dyn Source, army: usize, wanted: &Wanted, emit: Emit) -> Result<()> {
    let board = source.game().board();
    let mut inside = |ring: BigInt| Ok::<_, Error>(source.ranks(&shell_start(board, &ring)?)?.swap_remove(army));
    let mut before = inside(wanted.skip.clone())?;
    for ring in 1..=wanted.count {
        let after = inside(&wanted.skip + ring)?;
        emit(&after - before)?;
        before = after;
    }
    Ok(())
}

fn each_cell(source: &mut dyn Source, wanted: &Wanted, emit: Emit) -> Result<()> {
    let (mut label, mut left) = (wanted.skip.clone(), wanted.count);
    let mut ranks = source.ranks(&label)?;
    let armies = ranks.len();
    while left > 0 {
        let room = u64::try_from(source.limit() - &label).unwrap_or(u64::MAX);
        let mut owners = vec![None; left.min(BATCH).min(room.max(1)) as usize];
        source.scan(&label, owners.len() as u64, &mut |span, base| {
            for army in 0..armies {
                span.pieces(army).for_each(|label| owners[(label - base) as usize] = Some(army));
            }
        })?;
        left -= owners.len() as u64;
        for owner in owners {
            owner.inspect(|&army| ranks[army] += 1);
            let signed = |value: BigInt| if armies == 2 && owner == Some(1) { -value } else { value };
            emit(match (wanted.view, owner) {
                (View::Lead, _) => &ranks[0] - &ranks[1],
                (_, None) => BigInt::zero(),
                (View::Move, Some(army)) => (&ranks[army] - 1) * armies + army + 1,
                (View::Rank, Some(army)) => signed(ranks[army].clone()),
                (View::Signed, _) => signed(&label + wanted.first),
                (_, Some(army)) => (army + 1).into(),
            })?;
            label += 1;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Replay;

    fn read(game: &Game, view: &str, skip: u64, count: u64) -> Result<Vec<BigInt>> {
        let wanted = Wanted { view: view.parse()?, skip: skip.into(), count, first: 0, most_cells: 1 << 30 };
        let mut found = Vec::new();
        let mut keep = |term| {
            found.push(term);
            Ok(())
        };
        terms(&mut Replay::new(game, 1 << 30, Box::new(|_, _| Ok(()))), &wanted, &mut keep).map(|()| found)
    }

    #[test]
    fn starting_later_gives_the_same_terms() {
        for game in ["knight zebra", "queen knight"].map(|game| game.parse::<Game>().unwrap()) {
            for view in PLAIN.map(|it| it.1).into_iter().chain(["army:2", "ring:1"]) {
                let all = read(&game, view, 0, 400).unwrap();
                for skip in [1, 2, 133, 399] {
                    assert_eq!(read(&game, view, skip, 400 - skip).unwrap(), all[skip as usize..], "{view}");
                }
            }
        }
    }

    #[test]
    fn a_view_without_terms_stops_at_the_limit() {
        let full = Game::default().with_attacks("none").unwrap();
        assert!(read(&full, "empty", 0, 1).unwrap_err().to_string().contains("1,073,741,824 cells"));
    }
}
