//! HoDoKu's regression library: for each position, the removals that one technique must make.

use std::collections::BTreeMap;
use std::path::Path;

use hallset::step::{Candidate, Mode, Step};
use hallset::{Explainer, Verdict};
use itertools::Itertools;

/// The family of a code, and the technique that must find it.
fn technique(code: &str) -> Option<(&'static str, &'static str)> {
    let (family, variant) = (&code[..4], &code[4..]);
    Some(match (family, variant) {
        ("0000" | "0003", _) => ("Singles", "naked-single"),
        ("0002", _) => ("Singles", "hidden-single"),
        ("0100", _) => ("Intersections", "pointing"),
        ("0101", _) => ("Intersections", "claiming"),
        ("0110" | "0200", _) => ("Subsets", "naked-pair"),
        ("0111" | "0201", _) => ("Subsets", "naked-triple"),
        ("0202", _) => ("Subsets", "naked-quad"),
        ("0210", _) => ("Subsets", "hidden-pair"),
        ("0211", _) => ("Subsets", "hidden-triple"),
        ("0212", _) => ("Subsets", "hidden-quad"),
        ("0300", _) => ("Fish", "x-wing"),
        ("0301", _) => ("Fish", "swordfish"),
        ("0302", _) => ("Fish", "jellyfish"),
        ("0310", _) => ("Finned and sashimi fish", "finned-x-wing"),
        ("0320", _) => ("Finned and sashimi fish", "sashimi-x-wing"),
        ("0311", "") => ("Finned and sashimi fish", "finned-swordfish"),
        ("0321", "") => ("Finned and sashimi fish", "sashimi-swordfish"),
        ("0312", "") => ("Finned and sashimi fish", "finned-jellyfish"),
        ("0322", "") => ("Finned and sashimi fish", "sashimi-jellyfish"),
        ("0311" | "0321", _) => ("Siamese fish", "finned-swordfish+sashimi-swordfish"),
        ("0312" | "0322", _) => ("Siamese fish", "finned-jellyfish+sashimi-jellyfish"),
        ("0400", _) => ("Short single-digit chains", "skyscraper"),
        ("0401" | "0404", _) => ("Short single-digit chains", "two-string-kite"),
        ("0402" | "0405", _) => ("Short single-digit chains", "empty-rectangle"),
        ("0403", _) => ("Short single-digit chains", "turbot-fish"),
        ("0500" | "0501", _) => ("Simple colouring", "simple-colouring"),
        ("0600", _) => ("Uniqueness", "unique-rectangle-1"),
        ("0601", _) => ("Uniqueness", "unique-rectangle-2"),
        ("0602", _) => ("Uniqueness", "unique-rectangle-3"),
        ("0603", _) => ("Uniqueness", "unique-rectangle-4"),
        ("0604", _) => ("Uniqueness", "unique-rectangle-5"),
        ("0605", _) => ("Uniqueness", "unique-rectangle-6"),
        ("0610", _) => ("Uniqueness", "bug-plus-one"),
        ("0701", _) => ("Chains and loops", "x-chain"),
        ("0702", _) => ("Chains and loops", "xy-chain"),
        ("0703", _) => ("Chains and loops", "remote-pairs"),
        ("0709", "-2") | ("0710" | "0711", "-3" | "-4") => ("Chains and loops", "als-chain"),
        ("0706" | "0707" | "0708" | "0709" | "0710" | "0711", _) => ("Chains and loops", "aic"),
        ("0800", _) => ("Wings", "y-wing"),
        ("0801", _) => ("Wings", "xyz-wing"),
        ("0803", _) => ("Wings", "w-wing"),
        ("0901", _) => ("ALS-XZ", "als-xz"),
        ("1101", _) => ("Sue de Coq", "sue-de-coq"),
        _ => return None,
    })
}

fn candidates(field: &str) -> Vec<Candidate> {
    let number = |word: &str, at: usize| usize::from(word.as_bytes()[at] - b'1');
    field
        .split_whitespace()
        .map(|word| Candidate { cell: number(word, 1) * 9 + number(word, 2), digit: number(word, 0) as u16 + 1 })
        .collect()
}

/// Prints, by family, the cases, those that one step finds, and the fail cases.
pub fn finds_the_cases(corpus: &Path) {
    let text = std::fs::read_to_string(corpus.join("9x9/techniques.txt")).unwrap();
    let (mut tally, mut missed) = (BTreeMap::<_, [usize; 3]>::new(), Vec::new());
    for line in text.lines().filter(|line| line.starts_with(':')) {
        let fields = line.split(':').collect_vec();
        let Some((family, scheme)) = technique(fields[1]) else { continue };
        let explainer = Explainer::new().scheme(scheme.parse().unwrap()).mode(Mode::All);
        let trace =
            explainer.explain(&hallset::parse(line).unwrap()).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
        assert_eq!(hallset::check(&trace), Verdict::Valid, "{line}");
        let steps = trace
            .steps
            .iter()
            .filter(|step| scheme.split('+').any(|name| step.technique.to_string() == name))
            .collect_vec();
        let expected = [candidates(fields[5]), candidates(fields[6])].concat();
        let makes =
            |step: &Step, change: &Candidate| step.eliminations.contains(change) || step.placements.contains(change);
        let is_fail_case = fields[1].ends_with('x');
        let right = if is_fail_case {
            steps.is_empty()
        } else {
            expected.iter().all(|change| steps.iter().any(|step| makes(step, change)))
        };
        let at_once = !is_fail_case && steps.iter().any(|step| expected.iter().all(|change| makes(step, change)));
        let counts = tally.entry(family).or_default();
        counts
            .iter_mut()
            .zip([!is_fail_case, at_once, is_fail_case])
            .for_each(|(count, holds)| *count += usize::from(holds));
        missed.extend((!right).then_some(line));
    }
    for (family, [cases, at_once, fail_cases]) in &tally {
        println!("| {family} | {cases} | {at_once} | {fail_cases} |");
    }
    // One loop through almost locked sets has a removal that no chain of ours makes.
    assert!(
        matches!(missed[..], [line] if line.starts_with(":0709-2:236:")) && tally.len() == 13,
        "{}",
        missed.join("\n")
    );
}
