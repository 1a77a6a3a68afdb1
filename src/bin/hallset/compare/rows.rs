//! The CSV: one row for each puzzle and scheme.

use std::fs::File;
use std::io;

use hallset::Scheme;
use hallset::compare::Row;
use hallset::render::csv_safe;

use super::Measured;

pub const HEADER: &str = "index,name,file,line,cells,givens,scheme,status,candidates_left,seconds,calls,removals,largest_hall_set,\
                          search_status,search_limited,nodes,failures,search_calls,search_removals,search_seconds\n";

/// Whether the file is such rows, and nothing else.
pub fn are_in(file: File) -> io::Result<bool> {
    let mut table = csv::Reader::from_reader(file);
    let has_header = table.byte_headers()?.iter().eq(HEADER.trim_end().split(',').map(str::as_bytes));
    Ok(has_header && table.byte_records().all(|row| row.is_ok()))
}

pub fn of(schemes: &[Scheme], measured: &Measured, index: u64, file: &str, line: Option<usize>) -> String {
    let (puzzle, measurements) = measured;
    let name = csv_safe(puzzle.info().and_then(|info| info.name.as_deref()).unwrap_or(""));
    let mut rows = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    for (scheme, measurement) in schemes.iter().zip(measurements) {
        let row = (index, &name, csv_safe(file), line, Row::new(scheme, puzzle, measurement));
        rows.serialize(row).expect("memory takes any row");
    }
    String::from_utf8_lossy(&rows.into_inner().unwrap_or_default()).into_owned()
}
