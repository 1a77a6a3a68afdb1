//! `compare --json`. A large puzzle has millions of candidates, so they are written as they are listed.

use hallset::Puzzle;
use hallset::compare::{Difference, Measurement, SchemeTotals, Summary};
use hallset::format::{ByCell, cell_json_with};
use hallset::step::Candidate;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Measured;

/// The summary's fields, with the details of a puzzle that is compared alone.
#[derive(Serialize)]
pub struct Detailed<'a> {
    #[serde(flatten)]
    fields: Value,
    schemes: Vec<SchemeJson<'a>>,
    differences: Vec<DifferenceJson<'a>>,
}

impl<'a> Detailed<'a> {
    pub fn new(mut fields: Value, summary: &'a Summary, lone: &'a Measured, differences: &'a [Difference]) -> Self {
        let (puzzle, measurements) = lone;
        fields.as_object_mut().and_then(|fields| fields.remove("schemes"));
        let scheme = |(totals, measurement)| SchemeJson { totals, candidates: (puzzle, measurement) };
        let schemes = summary.schemes.iter().zip(measurements).map(scheme).collect();
        let differences = differences.iter().map(|Difference { scheme, candidates, step, .. }| DifferenceJson {
            scheme: &summary.schemes[*scheme].name,
            candidates: (puzzle, candidates),
            technique: step.as_ref().map(|step| step.technique.to_string()),
            text: step.as_ref().map(|step| step.describe(puzzle)),
        });
        Detailed { fields, schemes, differences: differences.collect() }
    }
}

#[derive(Serialize)]
struct SchemeJson<'a> {
    #[serde(flatten)]
    totals: &'a SchemeTotals,
    #[serde(serialize_with = "left")]
    candidates: (&'a Puzzle, &'a Measurement),
}

#[derive(Serialize)]
struct DifferenceJson<'a> {
    scheme: &'a str,
    #[serde(serialize_with = "removed")]
    candidates: (&'a Puzzle, &'a [Candidate]),
    technique: Option<String>,
    text: Option<String>,
}

fn left<S: Serializer>((puzzle, measurement): &(&Puzzle, &Measurement), to: S) -> Result<S::Ok, S::Error> {
    measurement.fixpoint.candidates().map(|left| ByCell::candidates(puzzle.layout(), &left)).serialize(to)
}

fn removed<S: Serializer>((puzzle, candidates): &(&Puzzle, &[Candidate]), to: S) -> Result<S::Ok, S::Error> {
    let layout = puzzle.layout();
    let field = if layout.grid().is_some() { "digit" } else { "value" };
    let json = |&Candidate { cell, digit }: &Candidate| cell_json_with(layout, cell, field, layout.value(cell, digit));
    to.collect_seq(candidates.iter().map(json))
}
