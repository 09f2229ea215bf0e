//! Takes up a game from its stored board.

use super::tree::Tree;
use crate::cpu::Cpu;
use crate::error::Result;
use crate::place::{Engine, Leapers, Placement};
use crate::rules::Rotation;

impl Tree {
    /// The game, ready to go on after the last stored cell.
    pub fn placement(&mut self) -> Result<Placement> {
        let rules = self.game().rules().clone();
        let cells = self.cells();
        // No board's rings are so thin that a leap crosses more than twice its reach.
        let ring = rules.board.ring(cells).saturating_sub(2 * rules.reach());
        let mut placement = match Rotation::of(&rules).filter(|it| ring > 0 && it.rim_decides_the_rest()) {
            Some(rotation) => Placement::of_leapers(self.engine_at(&rotation, ring)?, Cpu::best(), &rotation, &rules),
            None => Placement::new(self.game()),
        };
        placement.play_within(cells, self.budget(), None)?;
        Ok(placement)
    }

    /// An engine at the start of a ring, which knows every whole ring that is stored from there on.
    fn engine_at(&mut self, rotation: &Rotation, ring: u64) -> Result<Leapers> {
        let board = rotation.board;
        let mut engine = Leapers::at_ring(rotation, Cpu::best(), ring, &rotation.share_out(&self.inside(ring)?));
        for leg in board.legs(board.ring_start(ring)..board.ring_start(board.ring(self.cells()))) {
            // Each leg is spelled out in full before its repeats are found.
            let bytes = engine.memory() + leg.len / 8 * (rotation.seats.len() as u64 + 3);
            let _memory = self.budget().reserve("going on with this game", bytes)?;
            engine.learn(&rotation.seats, |learn| {
                self.stream(leg.labels(), &mut |span| {
                    learn(span);
                    Ok(())
                })
            })?;
            self.budget().check()?;
        }
        Ok(engine)
    }
}
