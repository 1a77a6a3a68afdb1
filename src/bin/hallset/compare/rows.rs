//! The CSV: one row for each puzzle and scheme.

use hallset::compare::{Comparer, Measurement, Totals};
use hallset::render::inert;
use hallset::{Answer, Fixpoint, Puzzle};

pub const HEADER: &str = "index,name,file,line,cells,givens,scheme,status,candidates_left,seconds,calls,removals,largest_hall_set,\
                          search_status,search_limited,nodes,failures,search_calls,search_removals,search_seconds\n";

pub fn of(
    comparer: &Comparer,
    puzzle: &Puzzle,
    measurements: &[Measurement],
    index: u64,
    (file, line): (&str, Option<usize>),
) -> String {
    let name = inert(puzzle.info().and_then(|info| info.name.as_deref()).unwrap_or(""));
    let givens = puzzle.givens().iter().filter(|&&digit| digit != 0).count();
    let mut rows = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    for (scheme, measurement) in comparer.schemes.iter().zip(measurements) {
        let mut totals = Totals::default();
        totals.add(puzzle, measurement);
        let status = match measurement.fixpoint {
            Fixpoint::Solved(_) => "solved",
            Fixpoint::Open(_) => "open",
            Fixpoint::Unsatisfiable(_) => "unsatisfiable",
            Fixpoint::Unknown(_) | Fixpoint::Refused(_) => "unknown",
        };
        let search_status = measurement.search.as_ref().map(|(searched, _)| match searched.answer {
            Answer::Solved(..) => "solved",
            Answer::Unsatisfiable(_) => "unsatisfiable",
            Answer::Unknown(_) => "unknown",
        });
        let (work, search) = (measurement.cost.total(), totals.search.as_ref());
        let counts = search.map_or([None; 5], |s| [s.limited, s.nodes, s.failures, s.calls, s.removals].map(Some));
        let row = (
            (index, &name, inert(file), line, puzzle.givens().len(), givens, scheme.to_string()),
            (
                status,
                totals.candidates_left,
                totals.seconds,
                work.calls,
                work.removals,
                measurement.cost.hall_sets.keys().last(),
            ),
            (search_status, counts, search.map(|search| search.seconds)),
        );
        rows.serialize(row).expect("memory takes any row");
    }
    String::from_utf8_lossy(&rows.into_inner().unwrap_or_default()).into_owned()
}
