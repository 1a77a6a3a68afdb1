//! The one way up a ladder, for fixpoints and for ratings.
//!
//! Each round finds all steps of the lowest rung that has any, on a frozen position, and applies them
//! together. So no order among them matters.

use crate::bits::Mask;
use crate::limit::Stop;
use crate::pattern::{Checkpoint, Position};
use crate::step::Candidate;

/// What a rung finds in one sweep of the board. An empty list is no step.
pub(crate) enum Swept {
    Removals(Vec<Candidate>),
    Placements(Vec<Candidate>),
    Contradiction,
}

/// Rungs from easy to hard, with what is noted on the way up.
pub(crate) trait Rungs<M: Mask> {
    fn count(&self) -> usize;

    /// Starts a round, in which the removals `since` a checkpoint are new. `Some` ends the climb, and
    /// says whether the position holds.
    fn start(&mut self, position: &mut Position<M>, since: Option<Checkpoint>) -> Result<Option<bool>, Stop>;

    /// The steps of a rung that last swept the board at the checkpoint `since`.
    fn sweep(&mut self, rung: usize, position: &mut Position<M>, since: Option<Checkpoint>) -> Result<Swept, Stop>;

    /// Is told that a rung's steps have removed so many candidates.
    fn note(&mut self, rung: usize, removals: usize);

    /// Climbs until no rung has a step, and returns false on a contradiction.
    #[inline]
    fn climb(&mut self, position: &mut Position<M>, mut since: Option<Checkpoint>) -> Result<bool, Stop> {
        let mut swept = vec![since; self.count()];
        'round: loop {
            if let Some(holds) = self.start(position, since)? {
                return Ok(holds);
            }
            let start = *since.insert(position.checkpoint());
            for (rung, swept) in swept.iter_mut().enumerate() {
                match self.sweep(rung, position, swept.replace(start))? {
                    Swept::Contradiction => return Ok(false),
                    Swept::Removals(found) | Swept::Placements(found) if found.is_empty() => continue,
                    Swept::Removals(found) => _ = position.remove_all(found),
                    Swept::Placements(found) => found.into_iter().for_each(|single| position.place(single)),
                }
                self.note(rung, position.checkpoint().removals - start.removals);
                continue 'round;
            }
            return Ok(true);
        }
    }
}
