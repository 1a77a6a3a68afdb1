//! The public puzzle sets in the folder that `HALLSET_CORPUS` names. Without it, all are skipped.

mod ratings;
mod techniques;
mod variants;

use std::fs::File;
use std::path::{Path, PathBuf};

use hallset::format::{Options, Reader, read_traces, trace_json};
use hallset::solve::Simd;
use hallset::step::Ending;
use hallset::{Answer, Count, Engine, Fixpoint, Grid, Limits, Puzzle, Scheme, Solver, Verdict};
use itertools::Itertools;
use libtest_mimic::{Arguments, Trial};

/// Files with one solution for each puzzle, and their numbers of puzzles.
const UNIQUE: [(&str, usize); 12] = [
    ("9x9/17-clue.txt", 49_158),
    ("9x9/top1465.txt", 1_465),
    ("9x9/forum-hardest.txt", 48_766),
    ("9x9/forum-hardest-375.txt", 375),
    ("9x9/pencilmark-hard.txt", 100),
    ("9x9/easy-to-diabolical.txt", 2_000),
    ("9x9/rated.txt", 12_094),
    ("9x9/controlled-bias.csv", 21_375),
    ("large/16x16-published.txt", 55),
    ("large/forum-25x25.txt", 1),
    ("large/forum-36x36.txt", 1),
    ("large/forum-49x49.txt", 1),
];

/// Folders, the ends of their files' names, and the numbers of those files.
const LARGE: [(&str, &str, usize); 8] = [
    ("large/25x25-45", ".txt", 20),
    ("large/36x36-45", ".txt", 10),
    ("large/36x36-55", ".txt", 10),
    ("large/49x49-45", ".txt", 10),
    ("large/64x64-40", ".txt", 5),
    ("large/81x81-40", ".txt", 5),
    ("large", ".dzn", 2),
    ("latin", ".xml", 20),
];

const FIXPOINT_SETS: [&str; 5] = [
    "9x9/17-clue.txt",
    "9x9/top1465.txt",
    "9x9/controlled-bias.csv",
    "large/16x16-published.txt",
    "large/25x25-minimal.txt",
];

/// For each set, the puzzles solved and the candidates left, as brute-force enumeration found them.
const FIXPOINTS: [(&str, [(usize, usize); 5]); 9] = [
    ("singles+intersections", [(37_375, 1_393_924), (60, 284_084), (9_582, 1_405_004), (49, 2_447), (0, 29_586)]),
    ("singles+subsets", [(34_467, 1_725_139), (143, 250_768), (9_895, 1_347_749), (47, 2_380), (0, 29_879)]),
    ("matching+intersections", [(41_650, 599_136), (308, 203_118), (10_760, 1_169_582), (53, 401), (0, 28_929)]),
    (
        "singles+intersections+subsets+fish",
        [(41_669, 594_685), (310, 202_456), (10_806, 1_157_961), (53, 398), (0, 28_915)],
    ),
    (
        "matching+matching-bands+matching-digits+y-wing",
        [(42_788, 529_890), (320, 201_324), (11_742, 1_075_439), (53, 318), (0, 28_897)],
    ),
    ("singles", [(21_905, 4_179_037), (0, 320_782), (7_489, 1_802_334), (43, 5_334), (0, 30_431)]),
    ("matching", [(34_467, 1_725_139), (143, 250_768), (9_895, 1_347_749), (47, 2_376), (0, 29_879)]),
    ("matching+matching-bands", [(41_650, 599_136), (308, 203_118), (10_760, 1_169_582), (53, 401), (0, 28_903)]),
    (
        "matching+matching-bands+matching-digits",
        [(41_669, 594_685), (310, 202_456), (10_806, 1_157_961), (53, 398), (0, 28_897)],
    ),
];

fn main() {
    let corpus = std::env::var_os("HALLSET_CORPUS").map(PathBuf::from);
    let mut trials = Vec::new();
    let mut add = |name: String, test: Box<dyn FnOnce(&Path) + Send>| {
        let (skipped, corpus) = (corpus.is_none(), corpus.clone());
        let run = move || corpus.map(|corpus| test(&corpus)).ok_or("HALLSET_CORPUS is not set".into());
        trials.push(Trial::test(name, run).with_ignored_flag(skipped));
    };
    for (file, size) in UNIQUE {
        add(format!("solves {file}"), Box::new(move |corpus| solves(&corpus.join(file), size, true)));
    }
    add(
        "solves many-solutions".into(),
        Box::new(|corpus| solves(&corpus.join("9x9/many-solutions.txt"), 10_000, false)),
    );
    for (scheme, figures) in FIXPOINTS {
        add(format!("propagates {scheme}"), Box::new(move |corpus| propagates(corpus, scheme, figures)));
    }
    for file in ["9x9/top1465.txt", "9x9/forum-hardest-375.txt", "large/16x16-published.txt"] {
        add(format!("explains {file}"), Box::new(move |corpus| explains(&corpus.join(file), 1)));
    }
    add("shaves with naked singles alone".into(), Box::new(shaves_with_naked_singles));
    add("finds the HoDoKu techniques".into(), Box::new(techniques::finds_the_cases));
    for (folder, end, size) in LARGE {
        add(
            format!("finds a solution in {folder}/*{end}"),
            Box::new(move |corpus| finds(&corpus.join(folder), end, size)),
        );
    }
    add("proves minimal 25×25 puzzles unique".into(), Box::new(proves_unique));
    for (name, size) in [("boxes", 188), ("diagonal", 73), ("jigsaw", 488), ("killer", 790), ("multigrid", 610)] {
        let file = move |corpus: &Path| corpus.join(format!("variants/{name}.jsonl"));
        add(format!("solves the variants {name}"), Box::new(move |corpus| solves_variants(&file(corpus), size)));
        add(format!("explains the variants {name}"), Box::new(move |corpus| explains(&file(corpus), 8)));
    }
    for (file, column, least) in [("9x9/controlled-bias.csv", 1, 0.95), ("9x9/rated.txt", 2, 0.9)] {
        add(format!("rates {file}"), Box::new(move |corpus| ratings::agree(&corpus.join(file), column, least)));
    }
    add("rates a hardest puzzle".into(), Box::new(ratings::reach_the_top));
    add("solves killer-hard".into(), Box::new(solves_hard_killers));
    add("counts the modern variants".into(), Box::new(variants::are_counted));
    add("finds the true candidates of modern variants".into(), Box::new(variants::have_true_candidates));
    add("explains the modern variants".into(), Box::new(variants::are_explained));
    add("answers the f-puzzles files".into(), Box::new(variants::fpuzzles_are_answered));
    add("counts the 6×6 grids".into(), Box::new(|_| counts_six_by_six()));
    add("counts exactly".into(), Box::new(counts_exactly));
    add("finds the published solutions".into(), Box::new(finds_the_published_solutions));
    add("reads the research formats".into(), Box::new(reads_the_research_formats));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn read(file: &Path) -> Vec<Puzzle> {
    Reader::new(File::open(file).unwrap(), Options::default()).map(|entry| entry.unwrap().puzzle).collect()
}

fn solvers() -> impl Iterator<Item = Solver> {
    Simd::available()
        .map(Engine::Kernel)
        .chain([Engine::Matching, Engine::Portfolio])
        .map(|engine| Solver::new().engine(engine))
}

/// The default engine solves all, and the others agree on a sample.
fn solves(file: &Path, size: usize, unique: bool) {
    let puzzles = read(file);
    let answers = Solver::new().solve_batch(&puzzles);
    assert_eq!(answers.iter().filter(|answer| answer.is_unique() == Some(unique)).count(), size);
    for solver in solvers() {
        let sample = solver.solve_batch(puzzles.iter().step_by(25));
        let agrees = |(a, b): (&Answer, &Answer)| if unique { a == b } else { a.is_unique() == b.is_unique() };
        assert!(sample.iter().zip(answers.iter().step_by(25)).all(agrees), "{solver:?}");
    }
}

/// If a digit with no place were a contradiction too, it would solve 299.
fn shaves_with_naked_singles(corpus: &Path) {
    let (puzzles, scheme) = (read(&corpus.join("9x9/17-clue.txt")), "value+shaving".parse::<Scheme>().unwrap());
    assert_eq!(
        puzzles[..300].iter().filter(|puzzle| matches!(scheme.fixpoint(puzzle), Fixpoint::Solved(_))).count(),
        68
    );
}

fn files(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path())
}

fn finds(folder: &Path, end: &str, size: usize) {
    let puzzles =
        files(folder.into()).filter(|file| file.to_string_lossy().ends_with(end)).flat_map(|file| read(&file));
    assert_eq!(puzzles.filter(|puzzle| Solver::new().first(true).solve(puzzle).solution().is_some()).count(), size);
}

/// The three that take least.
fn proves_unique(corpus: &Path) {
    let puzzles = read(&corpus.join("large/25x25-minimal.txt"));
    assert_eq!([1, 2, 13].map(|index| hallset::solve(&puzzles[index]).is_unique()), [Some(true); 3]);
}

fn propagates(corpus: &Path, scheme: &str, figures: [(usize, usize); 5]) {
    let scheme: Scheme = scheme.parse().unwrap();
    let measure = |file: &str| {
        read(&corpus.join(file)).iter().map(|puzzle| scheme.fixpoint(puzzle)).fold(
            (0, 0),
            |(solved, left), fixpoint| {
                (solved + usize::from(matches!(fixpoint, Fixpoint::Solved(_))), left + fixpoint.candidates_left())
            },
        )
    };
    assert_eq!(FIXPOINT_SETS.map(measure), figures);
}

/// Each trace reaches the solution, and the checker accepts it after a trip through JSON.
fn explains(file: &Path, step: usize) {
    for puzzle in read(file).into_iter().step_by(step) {
        let trace = hallset::explain(&puzzle);
        assert!(matches!(trace.ending, Ending::Solved(_)), "{:?}", trace.ending);
        let json = serde_json::to_vec(&trace_json(&trace)).unwrap();
        let claim = read_traces(&json[..]).next().unwrap().unwrap();
        assert_eq!((claim.check(&Limits::default()), claim.trace), (Verdict::Valid, trace));
    }
}

fn second_fields(file: &Path) -> Vec<String> {
    std::fs::read_to_string(file).unwrap().lines().map(|line| line.split([':', ' ']).nth(1).unwrap().into()).collect()
}

fn counts_exactly(corpus: &Path) {
    let file = corpus.join("9x9/counts.txt");
    let expected = second_fields(&file).iter().map(|count| Count::Exact(count.parse().unwrap())).collect_vec();
    assert_eq!(expected.len(), 43);
    for solver in solvers() {
        assert_eq!(solver.count_batch(&read(&file), None), expected, "{solver:?}");
    }
}

fn finds_the_published_solutions(corpus: &Path) {
    let file = corpus.join("9x9/easy-to-diabolical.txt");
    let answers = Solver::new().solve_batch(&read(&file));
    assert_eq!(answers.iter().map(|answer| answer.solution().unwrap().to_string()).collect_vec(), second_fields(&file));
}

/// Each puzzle has its published solution, and no other.
fn solves_variants(file: &Path, size: usize) {
    let puzzles = read(file);
    assert_eq!(puzzles.len(), size);
    for puzzle in puzzles {
        let info = puzzle.info().unwrap();
        let answer = hallset::solve(&puzzle);
        assert_eq!(answer.is_unique(), Some(true), "{:?}", info.name);
        assert_eq!(answer.solution().map(|found| found.digits()), info.solution.as_deref(), "{:?}", info.name);
    }
}

fn solves_hard_killers(corpus: &Path) {
    let answers = Solver::new().solve_batch(&read(&corpus.join("variants/killer-hard.txt")));
    // The third has several solutions.
    assert!(answers.iter().map(|answer| answer.is_unique()).eq((1..=70).map(|number| Some(number != 3))));
}

fn counts_six_by_six() {
    assert_eq!(hallset::count(&Puzzle::empty(&Grid::classic(6).unwrap()), None), Count::Exact(28_200_960));
}

/// Every Lloyd–Amos and `.pls` file is one puzzle, which propagation does not refute.
fn reads_the_research_formats(corpus: &Path) {
    let squares = files(corpus.join("latin")).filter(|file| file.extension().is_some_and(|end| end == "pls"));
    let files = files(corpus.join("large")).flat_map(files).chain(squares).collect_vec();
    assert!(files.len() > 100);
    let matching: Scheme = "matching".parse().unwrap();
    for file in files {
        let [puzzle] = &read(&file)[..] else { panic!("{file:?} is not one puzzle") };
        assert!(matching.fixpoint(puzzle).candidates().is_some(), "{file:?}");
    }
}
