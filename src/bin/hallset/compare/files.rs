//! The files that `compare` saves: the rows, the page and the witnesses.

use std::io;

use hallset::compare::{Comparer, Summary};
use hallset::render::report;

use super::witnesses::Witnesses;
use super::{Args, rows};
use crate::files::{Destination, Draft, Ending, has_title, keep_apart};
use crate::inputs::Input;

/// Those that are written when the work is over.
pub struct Files {
    page: Option<Draft>,
    witnesses: Option<Witnesses>,
}

impl Files {
    /// Makes sure before the work that its results can be saved. Also returns where the rows go.
    pub fn prepare(args: &Args, comparer: &Comparer, inputs: &[Input]) -> io::Result<(Self, Option<Draft>)> {
        // This makes a folder, which the other files may lie in.
        let witnesses = args.witnesses.as_ref().map(|folder| Witnesses::new(folder, &comparer.schemes)).transpose()?;
        let csv = args.csv.as_ref().map(|path| Destination::new(path, rows::are_in)).transpose()?;
        let page =
            args.html.as_ref().map(|path| Destination::new(path, |file| has_title(file, report::TITLE))).transpose()?;
        keep_apart(csv.iter().chain(&page).chain(witnesses.iter().flat_map(Witnesses::destinations)), inputs)?;
        let page = page.map(|page| page.start("")).transpose()?;
        Ok((Files { page, witnesses }, csv.map(|csv| csv.start(rows::HEADER)).transpose()?))
    }

    pub fn save(self, summary: &Summary, provenance: &[(&str, String)], ending: Ending) -> io::Result<()> {
        if let Some(mut page) = self.page {
            page.append(&report::page(summary, provenance))?;
            page.save(ending)?;
        }
        self.witnesses.map_or(Ok(()), |witnesses| witnesses.save(summary, ending))
    }
}
