//! `hallset propagate`.

use hallset::api::PropagateRequest;
use hallset::render::{Cells, Look};
use hallset::{Fixpoint, Puzzle};

use crate::batch::{self, Print};

pub const EXAMPLES: &str = "\
Examples:
  hallset propagate --true-candidates draft.json
  hallset propagate --scheme singles puzzle.txt
  hallset propagate --scheme matching+matching-bands --json puzzles.txt";

impl Print for PropagateRequest {
    fn write(&self, fixpoint: &Fixpoint, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Some(candidates) = fixpoint.candidates() else { return false };
        let open = candidates.iter().filter(|set| set.len() > 1).count();
        let remark = (look == Look::Drawn).then(|| match open {
            0 if self.true_candidates => "solved: this is the only solution".to_owned(),
            0 => "solved without search".to_owned(),
            _ => format!("open: {} candidates are left in {open} cells", fixpoint.candidates_left()),
        });
        batch::write_cells(Cells::Candidates(&candidates), puzzle, look, remark.as_deref(), out);
        true
    }
}
