//! Files that the page is given. They come in parts, since a proof may be larger than a request.

use crate::describe;
use crate::protocol::{Opened, ViewSpec};
use caracole::open::{FileKind, InputFile, Subject};
use caracole::proof::Proof;
use caracole::{Budget, Error, Result};

/// The page sends no more. It is a part more than the largest proof, so that a larger one is refused for its size.
const MOST_BYTES: usize = 129 << 20;
const WHAT_OPENS: &str =
    " (the page opens a game file, a proof, a link, a command line, a .uls save, or a PNG that Caracole made)";

#[derive(Default)]
pub struct Upload(Vec<u8>);

impl Upload {
    pub fn add(&mut self, offset: u32, part: &[u8]) -> Result<()> {
        if offset as usize > self.0.len() || offset as usize + part.len() > MOST_BYTES {
            return Err(Error::input("that part of the file is out of place"));
        }
        self.0.truncate(offset as usize);
        self.0.extend_from_slice(part);
        Ok(())
    }

    /// What the file holds, and its proof if it is one that the checker accepts.
    pub fn read(self, name: &str, budget: &Budget) -> Result<(Opened, Option<Proof>)> {
        let file = InputFile::of_bytes(name, self.0);
        if file.kind() == FileKind::Board {
            let cause = "it is a saved board, which the command caracole explore opens";
            return Err(Error::input(format!("cannot read {name}: {cause}")));
        }
        // Whatever is not recognised is read as a game file, and a complaint about its syntax alone would puzzle.
        let hint = if matches!(file.kind(), FileKind::Text | FileKind::Foreign(_)) { WHAT_OPENS } else { "" };
        let view = file.view();
        // The page gives a message a capital letter, which must not fall on the file's name.
        let opening = |cause: &str| if cause.starts_with(name) { "cannot read " } else { "" };
        let reworded = |error: Error| error.reworded(|cause| format!("{}{cause}{hint}", opening(cause)));
        let subject = file.read(budget).map_err(reworded)?;
        let view = match (view, subject.game()) {
            (Some(view), Ok(game)) => Some(view.keeping_far_frame(game.board())?),
            (view, _) => view,
        };
        let (description, proof) = match subject {
            Subject::Walk(plan) => (describe::walk(&plan.rules), None),
            Subject::Proof(proof) => (describe::game(proof.game()), proof.board(budget).map_err(reworded)?),
            subject => (describe::game(subject.game()?), None),
        };
        Ok((Opened { description, view: view.map(ViewSpec::of), proved: proof.is_some() }, proof))
    }
}
