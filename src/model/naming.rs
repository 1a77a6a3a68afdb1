//! What a layout's clues are called.

use itertools::Itertools;

use super::{Layout, Rule};

impl Layout {
    /// The rule that has this number among the clues, if one does.
    pub(crate) fn rule_of_clue(&self, clue: usize) -> Option<Rule> {
        self.grid()?.rules().get(clue.checked_sub(self.clues().len())?).copied()
    }

    /// What one of the [clues](Self::clues) is called: "the thermometer at r1c1", with its number if another would
    /// have that name too. The grid's rules follow its clues, as in "the rule all-xv".
    pub fn clue_name(&self, clue: usize) -> String {
        let name = |clue: &super::Clue| format!("the {} {}", clue.definition().noun(), clue.definition().location());
        let Some(own) = self.clues().get(clue).map(name) else {
            return self.rule_of_clue(clue).map_or("a cage".into(), |rule| format!("the rule {rule}"));
        };
        let shared = self.shared_names.get_or_init(|| self.clues().iter().map(name).duplicates().collect());
        if shared.contains(&own) { format!("{own} (constraint {})", clue + 1) } else { own }
    }
}
