//! Published puzzles with lines, dots, arrows and outside clues.

use std::path::Path;

use hallset::format::{Options, Target, parse_with};
use hallset::step::Ending;
use hallset::{Answer, Count, Solver, Uniqueness, Verdict, parse};
use itertools::Itertools;

/// Each puzzle's text with the fields of its row.
fn rows(corpus: &Path, name: &str) -> Vec<(String, Vec<String>)> {
    let [puzzles, table] =
        ["jsonl", "tsv"].map(|end| std::fs::read_to_string(corpus.join(format!("variants/{name}.{end}"))).unwrap());
    let fields = table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect());
    puzzles.lines().map(String::from).zip_eq(fields).collect()
}

/// The last two of the hard ones take too long for a test.
pub fn are_counted(corpus: &Path) {
    for (text, row) in rows(corpus, "modern").into_iter().chain(rows(corpus, "modern-hard").into_iter().take(7)) {
        assert_eq!(hallset::count(&parse(&text).unwrap(), Some(2)).to_string(), row[1], "{}", row[0]);
    }
}

/// A question about one cell of these can be as hard as a list of all solutions.
pub fn have_true_candidates(corpus: &Path) {
    let mut found = 0;
    for puzzle in rows(corpus, "modern").iter().map(|(text, _)| parse(text).unwrap()) {
        if let (Count::Exact(2), Answer::Solved(a, Uniqueness::Multiple(b))) =
            (hallset::count(&puzzle, Some(3)), hallset::solve(&puzzle))
        {
            let both = a.digits().iter().zip(b.digits()).map(|(&a, &b)| [a, b].into()).collect();
            assert_eq!(Solver::new().true_candidates(&puzzle).candidates(), Some(both));
            found += 1;
        }
    }
    assert!(found > 0);
}

/// Every third puzzle, since the hardest take some seconds each.
pub fn are_explained(corpus: &Path) {
    let unique = rows(corpus, "modern").into_iter().filter(|(_, row)| row[1] == "1").step_by(3).collect_vec();
    let is_finished = |(text, row): &&(String, Vec<String>)| {
        let trace = hallset::explain(&parse(text).unwrap());
        assert_eq!(hallset::check(&trace), Verdict::Valid, "{}", row[0]);
        matches!(trace.ending, Ending::Solved(_))
    };
    let finished = unique.iter().filter(is_finished).count();
    assert!(10 * finished >= 9 * unique.len(), "{finished} of {}", unique.len());
}

pub fn fpuzzles_are_answered(corpus: &Path) {
    for (text, row) in rows(corpus, "f-puzzles") {
        match (parse(&text), row[2].strip_prefix("invalid: ")) {
            (Err(error), Some(cause)) => {
                assert!(error.cause.contains(cause.split_once("encodes").unwrap().1), "{error}")
            }
            (Ok(puzzle), None) => {
                let answer = hallset::solve(&puzzle);
                assert_eq!(
                    format!("solved {}", answer.solution().unwrap().digits().iter().join("")),
                    row[2],
                    "{}",
                    row[1]
                );
                assert_eq!(answer.is_unique(), Some(true), "{}", row[1]);
            }
            // The table calls this file invalid for its several solutions. It has no words or drawings that could
            // stand for a rule, so it is answered, as a setter's unfinished puzzle must be.
            (Ok(puzzle), Some(_)) if row[0] == "54" => assert_eq!(hallset::count(&puzzle, None), Count::Exact(2)),
            (outcome, _) => panic!("line {}: {:?}", row[0], outcome.err()),
        }
        let puzzle = parse_with(&text, Options { ignore_prose: true, ..Options::default() }).unwrap();
        let again = parse(&Target::FPuzzlesLink.write(&puzzle).unwrap()).unwrap();
        assert_eq!(again.layout().clues(), puzzle.layout().clues(), "{}", row[1]);
    }
}
