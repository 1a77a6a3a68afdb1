//! Files of puzzles that are made for one run, so that nothing can be tuned to them.

use std::path::PathBuf;

use hallset::format::Target;
use hallset::generate::{Generator, Request};
use hallset::{Extras, Grid, Puzzle, Rule, Solver};
use itertools::Itertools;

use crate::Result;

pub struct Samples {
    pub folder: tempfile::TempDir,
    pub seed: u64,
}

/// Puzzles that are written in one form, with the flags that they must be read with.
pub struct Sample {
    pub name: String,
    pub flags: String,
    pub head: &'static str,
    pub texts: Vec<String>,
}

impl Sample {
    pub fn of(name: &str, puzzles: &[Puzzle], target: Target) -> Result<Self> {
        let texts = puzzles.iter().map(|puzzle| target.write(puzzle)).try_collect()?;
        Ok(Sample { name: name.into(), flags: String::new(), head: "", texts })
    }

    /// One symbol a cell, with the rules left to a flag.
    fn lines(name: &str, puzzles: &[Puzzle]) -> Self {
        let symbol = |&digit: &u16| char::from_digit(digit.into(), 36).filter(|_| digit > 0).unwrap_or('.');
        let line = |puzzle: &Puzzle| puzzle.givens().iter().map(symbol).collect::<String>().to_uppercase();
        let rules = puzzles[0].layout().grid().map_or(&[][..], Grid::rules);
        let flags = rules.iter().map(|rule| format!("--rules {rule}")).join(" ");
        Sample { name: name.into(), flags, head: "", texts: puzzles.iter().map(line).collect() }
    }

    fn rewritten(&self, name: &str, head: &'static str, write: impl Fn(usize, &str) -> String) -> Self {
        let texts = self.texts.iter().enumerate().map(|(index, text)| write(index, text)).collect();
        Sample { name: name.into(), flags: String::new(), head, texts }
    }
}

impl Samples {
    pub fn make(&self, grid: Grid, request: Request, count: u64) -> Result<Vec<Puzzle>> {
        let generator = Generator::new(grid, request)?.seed(self.seed);
        let batches = (0..count).step_by(256).flat_map(|first| generator.generate_batch(first..count.min(first + 256)));
        Ok(batches.map_ok(|puzzle| puzzle.with_info(Default::default())).try_collect()?)
    }

    /// Saves the first `count` puzzles of a sample, in a file that the next call replaces.
    pub fn save(&self, sample: &Sample, count: usize) -> Result<PathBuf> {
        let path = self.folder.path().join(format!("{count}.txt"));
        std::fs::write(&path, format!("{}{}\n", sample.head, sample.texts[..count].join("\n")))?;
        Ok(path)
    }

    /// Minimal 9×9 puzzles: first one a line, and then in the other usual forms.
    pub fn forms(&self) -> Result<Vec<Sample>> {
        let puzzles = self.make(Grid::classic(9)?, Request::default(), 50_000)?;
        let lines = Sample::lines("9×9, one a line", &puzzles);
        let rows = |text: &str, between: &str| {
            let cells = text.replace('.', if between.is_empty() { "." } else { "0" }).chars().collect_vec();
            cells.chunks(9).map(|row| row.iter().join(between) + "\n").join("")
        };
        let others = [
            lines.rewritten("9×9 as rows", "", |_, text| rows(text, "")),
            lines.rewritten("9×9 as rows of numbers", "", |_, text| rows(text, " ")),
            lines.rewritten("9×9 as CSV grids", "", |_, text| rows(text, ",")),
            lines.rewritten("9×9 as one CSV line", "", |_, text| text.replace('.', "0").chars().join(",")),
            lines.rewritten("9×9 in a CSV table", "id,puzzle\n", |index, text| format!("{index},{text}")),
            Sample::of("9×9 as JSON Lines", &puzzles, Target::Json)?,
        ];
        Ok([lines].into_iter().chain(others).collect())
    }

    /// Other sizes and rules. The puzzles are minimal unless their name says otherwise.
    pub fn kinds(&self) -> Result<Vec<Sample>> {
        let plain = Request::default;
        let shared = [
            ("4×4", 4, None, plain(), 50_000),
            ("6×6", 6, None, plain(), 30_000),
            ("16×16, half given", 16, None, Request { holes: Some(128), ..plain() }, 2_000),
            (
                "16×16, minimal for `singles`",
                16,
                None,
                Request { solved_by: Some("singles".parse()?), ..plain() },
                2_000,
            ),
            (
                "16×16, minimal for `matching`",
                16,
                None,
                Request { solved_by: Some("matching".parse()?), ..plain() },
                2_000,
            ),
            ("16×16", 16, None, plain(), 500),
            ("Diagonal", 9, Some(Rule::Diagonal), plain(), 3_000),
            ("Windoku", 9, Some(Rule::Windoku), plain(), 3_000),
            ("Anti-knight", 9, Some(Rule::AntiKnight), plain(), 1_000),
            ("Latin 7×7", 7, Some(Rule::Latin), plain(), 10_000),
        ];
        let mut samples = Vec::new();
        for (name, side, rule, request, count) in shared {
            samples.push(Sample::lines(name, &self.make(Grid::new(side, None, rule.as_slice())?, request, count)?));
        }
        for (name, jigsaw) in [("Jigsaw", true), ("Killer", false)] {
            let puzzles = self.make(Grid::classic(9)?, Request { jigsaw, killer: !jigsaw, ..plain() }, 500)?;
            samples.push(Sample::of(&format!("{name}, each with its own layout"), &puzzles, Target::Json)?);
        }
        samples.push(Sample::of("Overlapping grids, each with its own layout", &self.overlapping()?, Target::Json)?);
        samples.push(Sample::lines("Unsatisfiable 9×9, with its conflict", &self.spoilt()?));
        let variables = (0..65_000).map(|index| format!("\"v{index}\": [1, 2, 3]")).join(", ");
        let texts = vec![format!("{{\"variables\": {{{variables}}}}}")];
        samples.push(Sample { name: "65,000 loose variables".into(), flags: String::new(), head: "", texts });
        Ok(samples)
    }

    /// Several shapes take turns.
    fn overlapping(&self) -> Result<Vec<Puzzle>> {
        let shapes: [&[_]; 3] =
            [&[(0, 0), (6, 6)], &[(0, 0), (0, 3), (3, 0), (3, 3)], &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]];
        let of_shape = |corners: &[_]| {
            let grid = Grid::with_extras(9, None, &[], Extras { subgrids: corners.into(), ..Extras::default() })?;
            self.make(grid, Request::default(), 100)
        };
        let each: Vec<_> = shapes.into_iter().map(of_shape).try_collect()?;
        Ok((0..100).flat_map(|index| each.iter().map(move |puzzles| puzzles[index].clone())).collect())
    }

    /// Each has one wrong given more, which clashes with no other.
    fn spoilt(&self) -> Result<Vec<Puzzle>> {
        let grid = Grid::classic(9)?;
        let spoil = |puzzle: &Puzzle| {
            let (layout, answer) = (puzzle.layout(), Solver::new().solve(puzzle));
            let (mut givens, solution) = (puzzle.givens().to_vec(), answer.solution()?.digits());
            let is_free = |cell: usize, digit| (0..81).all(|peer| givens[peer] != digit || !layout.sees(cell, peer));
            let mut tries = (0..81).filter(|&cell| givens[cell] == 0).cartesian_product(1..=9);
            let (cell, digit) = tries.find(|&(cell, digit)| digit != solution[cell] && is_free(cell, digit))?;
            givens[cell] = digit;
            Puzzle::new(&grid, givens).ok()
        };
        Ok(self.make(grid.clone(), Request::default(), 500)?.iter().filter_map(spoil).collect())
    }
}
