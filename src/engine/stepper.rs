//! What every engine can do.

use super::Interrupt;
use crate::life::{Limit, Memory, World};

/// A world loaded into an engine, ready to be advanced.
#[allow(dead_code)] // PENDING
pub trait Stepper: Send {
    fn generation(&self) -> u128;

    /// Advances towards `target` until interrupted. Each call does some work, even if `interrupt` is
    /// already due. After an error, the cells are still those of [`Self::generation`].
    fn run(&mut self, target: u128, interrupt: Interrupt, budget: Memory) -> Result<(), Limit>;

    /// The present world.
    fn world(&mut self) -> Result<World, Limit>;

    /// As [`World::population`]. An engine that can count without making the world should.
    fn population(&mut self) -> Result<u128, Limit> {
        Ok(self.world()?.population())
    }

    /// The memory that it holds.
    fn bytes(&self) -> u64;
}
