//! An entry is found from any spelling of its sequence, and from no sequence with other terms.

use super::entry::{Entry, Recipe};
use crate::budget::Budget;
use crate::error::Result;
use crate::sequence::selection::Ending;
use num_bigint::BigInt;

/// The arguments of `terms`, read as the catalogue's are.
fn sequence(arguments: &str) -> Option<Entry> {
    Entry::parse(format!("new 1 | {arguments} | any").leak())
}

fn found(sequence: &Entry) -> Vec<&'static Entry> {
    Entry::of_sequence(&sequence.recipe, &sequence.selection)
}

fn ids(arguments: &str) -> String {
    let entries = found(&sequence(arguments).expect(arguments));
    entries.iter().map(|entry| entry.id()).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_entry_is_found_from_its_own_arguments_alone() {
    for entry in Entry::all() {
        assert_eq!(found(entry).iter().map(|it| it.id()).collect::<Vec<_>>(), [entry.id()]);
        let alike = Entry::all().iter().filter(|it| it.description() == entry.description());
        assert_eq!(alike.count(), 1, "{}", entry.description());
    }
}

#[test]
fn an_entry_is_found_by_meaning() {
    for (arguments, id) in [
        ("--walk knight+camel", "A323763"),
        ("--walk CN --visits 1 --start 1 --board square --prefer label", "A323763"),
        ("--walk 3,1+2,1+knight --of key", "A323763"),
        ("--walk queen+king+dabbabarider --board antidiagonal", "A316669"),
        ("--walk knight --prefer euclidean --of key --first 0", "A326922"),
        ("--walk N --start {n-1} --first 0 --of squares", "A309918"),
        ("--walk {n},1 --never -1 --of moves", "A323470"),
        ("--walk {column},{row+1} --never 0 --of last", "A323750"),
        ("N 2,1 --attacks next --turns 1,2,1,2 --of army:2", "A392178"),
        ("rook+bishop+wazir --of occupied", "A273059"),
        ("WF --of labels", "A307188"),
        ("knight knight --first 1 --of ring:1", "A395358"),
        ("knight knight --first 1 --of army:1 --then differences", "A393452"),
        ("--mex 2,1 --of value", "A308884"),
        ("--mex rook+bishop+king --first 1 --along 1,0", "A274924"),
        ("--mex knight --of value:0", "A308885"),
        ("--mex knight --first 1 --of value:1", "A308891"),
        ("--mex knight --first 1 --of value:2", "A308892"),
        ("--mex queen --first 1 --of value:1 --then differences", "A275915"),
        ("--mex knight --within 9", ""),
        ("--mex queen --of value:1 --board hex", ""),
        ("knight knight --first 1 --of army:1", ""),
        ("knight knight --of ring:1 --then sums", ""),
        ("knight knight --of signed --along 0,1", ""),
        ("knight knight --of turns --then differences", ""),
        ("--walk knight --prefer prime --first 0", ""),
        ("--walk knight --start {n} --first 0 --of squares", ""),
        ("--walk 1,{n} --never 0 --of squares", ""),
        ("--walk knight --of x", ""),
    ] {
        assert_eq!(ids(arguments), id, "{arguments}");
    }
}

fn first_terms(entry: &Entry, skip: u64, count: u64) -> Result<(Vec<BigInt>, Ending)> {
    let mut terms = Vec::new();
    let ending = entry.each_batch(&skip.into(), count, Default::default(), &Budget::default(), &mut |batch| {
        terms.extend(batch.iter().map(|term| term.to_bigint()));
        Ok(())
    })?;
    Ok((terms, ending))
}

/// Enough terms to tell it from its neighbours, and few enough to be quick.
fn telling_count(entry: &Entry) -> u64 {
    if matches!(entry.recipe, Recipe::Table(..)) { 3 } else { 60 }
}

#[test]
fn a_changed_sequence_is_named_only_if_it_has_the_entrys_terms() {
    let changes = "--first 0;--first 1;--then differences;--then sums;--then abs;--board diamond;--within 3;--start 2;\
        --visits 2;--step-back;--prefer digit-sum;--forbid straight;--attacks all;--opening 5;--shared-cursor;--along 1,1";
    let views = "army:1 army:2 occupied empty turns labels ring:0 ring:1 move rank path key unvisited x squares moves last \
        value value:0 value:1 value:2";
    let views = views.split(' ').map(|view| format!("--of {view}"));
    let changes: Vec<String> = changes.split(';').map(String::from).chain(views).collect();
    let mut renamed = 0;
    for entry in Entry::all() {
        for change in &changes {
            let flag = change[2..].split(' ').next().unwrap();
            let command = entry.command().replace("caracole terms", "");
            let kept = command.split(" --").filter(|part| !part.starts_with(flag) && !part.starts_with("offset"));
            let arguments = format!("{} {change}", kept.collect::<Vec<_>>().join(" --"));
            let Some(changed) = sequence(&arguments) else { continue };
            for named in found(&changed) {
                let count = telling_count(named);
                let [ours, theirs] = [&changed, named].map(|it| first_terms(it, 0, count).unwrap());
                assert_eq!(ours, theirs, "{arguments} is not {}", named.id());
                renamed += usize::from(named.id() != entry.id());
            }
        }
    }
    assert!(renamed > 50, "{renamed}");
}

#[test]
fn an_entry_starts_anywhere_and_ends_where_it_ends() {
    for entry in Entry::all() {
        let count = telling_count(entry);
        let (all, _) = first_terms(entry, 0, count).unwrap();
        assert_eq!(first_terms(entry, 2, count - 2).unwrap().0, all[2..], "{}", entry.id());
    }
    let short = Entry::find("A329520").unwrap();
    for (skip, left) in [(7, 1), (8, 0), (100, 0)] {
        let (terms, ending) = first_terms(short, skip, 5).unwrap();
        assert_eq!((terms.len(), ending), (left, Ending::Over));
    }
}
