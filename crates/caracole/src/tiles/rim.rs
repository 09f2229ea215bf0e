//! Takes up a game from its stored board.

use super::tree::Tree;
use crate::bits::{self, LabelBits};
use crate::error::Result;
use crate::place::{Placement, Rim};

/// The rim's bits as they are read, and the engine's own two sets of them.
const COPIES_OF_THE_RIM: u64 = 3;

impl Tree {
    /// The game, ready to go on after the last stored cell.
    pub fn placement(&mut self) -> Result<Placement> {
        let (rules, cells) = (self.game().rules().clone(), self.header().cells);
        if cells == 0 || !rules.rim_decides_the_rest() {
            let mut placement = Placement::new(self.game());
            placement.play_within(cells, self.budget(), &mut |_| {})?;
            return Ok(placement);
        }
        // The last ring inside which every piece was placed before any army passed the end of the board.
        let rounds = self.counts(cells)?.into_iter().min().expect("a game has an army");
        let mut ring = rules.board.shell(cells);
        while ring > 0 && self.inside(ring)?.iter().any(|&count| count > rounds) {
            ring -= 1;
        }
        // No board's rings are so thin that a leap crosses more than twice its reach.
        let first_ring = ring.saturating_sub(2 * rules.reach());
        let labels = rules.board.shell_start(first_ring)..cells;
        let bytes = (cells - labels.start) / 8 * rules.armies.len() as u64;
        let _memory = self.budget().reserve("going on with this game", COPIES_OF_THE_RIM * bytes)?;
        let mut pieces = vec![LabelBits::starting_at(labels.start); rules.armies.len()];
        pieces.iter_mut().for_each(|held| held.cover(cells));
        self.stream(labels.clone(), &mut |span| {
            for (army, held) in pieces.iter_mut().enumerate() {
                let (words, run) = span.bits(army);
                let at = held.index(span.leg.start);
                bits::or_run(&mut held.words, at, words, run);
            }
        })?;
        let ranks = self.inside(first_ring)?;
        Ok(Placement::resume(&rules, Rim { pieces, labels, restart: rules.board.shell_start(ring), ranks }))
    }
}
