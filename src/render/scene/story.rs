//! An explanation, with what each step marks and changes.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{graph, pairs};
use crate::bits::Wide;
use crate::model::Puzzle;
use crate::pattern::Position;
use crate::render::{Narrator, conclusion};
use crate::step::{Candidate, Mode, Set, Step, Trace, Witness};

/// The most inner steps that are listed for one argument.
const MOST_INNER: usize = 300;
/// A story ends once it has this many JSON values, and leaves out the graphs from half as many.
/// That bounds its memory, and the time that it takes after the steps are found.
const MOST_VALUES: usize = 1 << 22;

/// The steps of a trace and its ending.
pub fn story(trace: &Trace) -> Value {
    let (puzzle, mut position) = (&trace.puzzle, Position::<Wide>::new(&trace.puzzle));
    let (mut steps, mut values, mut ending) = (Vec::new(), 0, conclusion(trace));
    let mut narrator = Narrator::new(puzzle, trace.mode);
    for step in &trace.steps {
        if values >= MOST_VALUES {
            ending = format!("The page has room for {} of the {} steps. {ending}", steps.len(), trace.steps.len());
            break;
        }
        let (mut fields, before) = (marks(puzzle, &position, &mut narrator, step), position.checkpoint());
        fields["graph"] = json!((values < MOST_VALUES / 2).then(|| graph::of_step(puzzle, &position, step)));
        // With `All` the steps start from one position, so none of them moves it.
        let is_made = trace.mode != Mode::All;
        if is_made {
            position.apply(step);
        }
        fields["placed"] = json!(pairs(step.placements.iter().filter(|_| is_made)));
        fields["removed"] = json!(pairs(&position.removed(before.removals).collect_vec()));
        values += count(&fields);
        steps.push(fields);
    }
    let mut story = json!({"ending": ending, "is_whole": trace.mode != Mode::Next || trace.steps.is_empty()});
    story["steps"] = steps.into();
    story
}

fn count(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count).sum(),
        Value::Object(fields) => fields.values().map(count).sum(),
        _ => 0,
    }
}

fn marks(puzzle: &Puzzle, position: &Position<Wide>, narrator: &mut Narrator, step: &Step) -> Value {
    let cells_of = |set: &Set| match *set {
        Set::Cell(cell) => vec![cell],
        Set::Digit { unit, .. } => position.cells_of(unit).to_vec(),
    };
    let (mut sets, mut links, mut other_colour) = (step.witness.sets(), Vec::new(), Vec::new());
    let mut pattern = step.pattern_in(puzzle.layout(), &position.digit_sets());
    match &step.witness {
        Witness::Chain(chain) => {
            let end = |group: &[Candidate]| pairs(&group[..1])[0];
            links.extend(chain.iter().map(|link| (end(&link.from), end(&link.to), true)));
            links.extend(chain.iter().tuple_windows().map(|(link, next)| (end(&link.to), end(&next.from), false)));
            sets.retain(|set| matches!(set, Set::Cell(_)));
        }
        Witness::Colouring { colours: [one, other], .. } => {
            (sets, pattern, other_colour) = (Vec::new(), one.clone(), pairs(other))
        }
        Witness::Argument { contradiction, .. } => sets = contradiction.bases.clone(),
        Witness::Sum(_) | Witness::Clue { .. } => pattern.clear(),
        _ => {}
    }
    let mut inner = Vec::new();
    let text = narrator.tell(step, |words, narrator| (words, list_inner(narrator, step, 0, &mut inner)).0);
    let unlisted = step.size() - 1 - inner.len();
    inner.extend((unlisted > 0).then(|| (0, format!("… and {unlisted} more steps."))));
    json!({
        "technique": step.technique.words(),
        "text": text,
        "inner": inner,
        "pattern": pairs(&pattern),
        "other_colour": other_colour,
        "area": sets.iter().flat_map(cells_of).unique().collect_vec(),
        "links": links,
        "placements": pairs(&step.placements),
        "eliminations": pairs(&step.eliminations),
    })
}

fn list_inner(narrator: &mut Narrator, step: &Step, depth: usize, lines: &mut Vec<(usize, String)>) {
    let Witness::Argument { steps, .. } = &step.witness else { return };
    for step in steps {
        if lines.len() < MOST_INNER {
            narrator.tell(step, |words, narrator| {
                lines.push((depth, words));
                list_inner(narrator, step, depth + 1, lines);
            });
        }
    }
}
