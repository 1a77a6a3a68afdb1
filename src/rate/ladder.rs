//! The rungs, on the scale of Sukaku Explainer. `docs/rating.md` lists them.

use std::sync::LazyLock;

use itertools::Itertools;

use super::trials::Depth;
use crate::model::ViewKind;
use crate::pattern::{ANY_LENGTH as ANY, Links, TECHNIQUES};
use crate::scheme::Rung::{self, Matching, Named};
use crate::step::Technique::{self, *};

/// How a rung finds its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    LastCell,
    HiddenSingle {
        in_block: bool,
    },
    NakedSingle,
    /// A pattern that leaves a hidden single, which is placed. Its removals are not made.
    Direct(Technique),
    /// As a scheme does.
    Steps(Rung),
    Primitives(Technique),
    Chains(Links),
    Forcing,
    Dynamic(Links),
    Trials(Depth),
}

/// One rule, as a rung for each class of its steps' lengths.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct RatedRule {
    /// The rating of its first rung, in tenths. Each further one adds a tenth.
    pub tenths: u8,
    pub method: Method,
    /// The longest step of each rung.
    pub lengths: &'static [u32],
    /// It is climbed only in a position with at most this many open candidates. A bound on the
    /// work would depend on the labels.
    pub most_open: usize,
    pub technique: String,
    pub words: &'static str,
}

fn rung(tenths: u8, method: Method, technique: &str, words: &'static str) -> RatedRule {
    RatedRule { tenths, method, lengths: &[ANY], most_open: usize::MAX, technique: technique.into(), words }
}

impl RatedRule {
    fn by(self, lengths: &'static [u32]) -> Self {
        RatedRule { lengths, ..self }
    }

    fn within(self, most_open: usize) -> Self {
        RatedRule { most_open, ..self }
    }
}

use Method::{Chains, Direct, Dynamic, Forcing, Primitives, Steps, Trials};

/// The patterns that the registry rates and the rating's own rules, lowest first.
pub(super) static LADDER: LazyLock<Vec<RatedRule>> = LazyLock::new(|| {
    let patterns = TECHNIQUES.iter().map(|&technique| {
        let (tenths, words) = technique.listing().rating;
        rung(tenths, Steps(Named(technique)), &technique.to_string(), words).by(technique.listing().lengths)
    });
    patterns.filter(|rule| rule.tenths > 0).chain(own_rules()).sorted_by_key(|rule| rule.tenths).collect()
});

#[rustfmt::skip]
fn own_rules() -> Vec<RatedRule> { vec![
    rung(10, Method::LastCell, "last-cell", "the last cell of a unit"),
    rung(12, Method::HiddenSingle { in_block: true }, "hidden-single", "a hidden single in a box"),
    rung(15, Method::HiddenSingle { in_block: false }, "hidden-single", "a hidden single in a line"),
    rung(17, Direct(Pointing), "pointing", "pointing that leaves a single"),
    rung(20, Direct(HiddenSet(2)), "hidden-pair", "a hidden pair that leaves a single"),
    rung(23, Method::NakedSingle, "naked-single", "a naked single"),
    rung(24, Primitives(CageSum), "cage-sum", "a cage's sum"),
    rung(24, Primitives(Clue), "clue", "a clue"),
    rung(25, Direct(HiddenSet(3)), "hidden-triple", "a hidden triple that leaves a single"),
    rung(29, Primitives(CagePointing), "cage-pointing", "cage pointing"),
    rung(29, Primitives(CluePointing), "clue-pointing", "clue pointing"),
    rung(31, Primitives(InniesOuties), "innies-outies", "one innie or outie").by(&[1]),
    rung(35, Primitives(InniesOuties), "innies-outies", "two innies or outies").by(&[2]),
    rung(39, Primitives(InniesOuties), "innies-outies", "three or more innies or outies"),
    rung(58, Steps(Matching(Some(ViewKind::Band))), "matching-bands", "several boxes locked into as many lines"),
    rung(60, Steps(Matching(None)), "matching", "a naked or hidden set of five or more"),
    rung(62, Steps(Matching(Some(ViewKind::Digit))), "matching-digits", "a fish of five or more lines"),
    rung(65, Chains(Links::OneDigit), "x-chain", "an X-chain").by(&[2, 3, 4, 6, ANY]).within(20_000),
    rung(70, Chains(Links::All), "aic", "an alternating inference chain").by(&[2, 3, 4, 6, 8, ANY]).within(20_000),
    rung(76, Dynamic(Links::OneDigit), "nishio", "Nishio").by(&[8, 11, 15, 21, 30, ANY]).within(5_000),
    rung(82, Forcing, "forcing-chains", "forcing chains").by(&[10, 14, 18, 25, 32, ANY]).within(5_000),
    rung(88, Dynamic(Links::All), "dynamic-chains", "dynamic forcing chains").by(&[16, 22, 38, 72, 160, ANY]).within(5_000),
    rung(94, Trials(Depth::Patterns), "dynamic-chains-plus", "a trial with sums, pairs and intersections").by(&[0, 1, 2, 3, 5, ANY]).within(2_500),
    rung(101, Trials(Depth::Chains), "nested-chains", "a trial with chains inside").by(&[1, 2, 3, 4, 6, ANY]).within(1_000),
    rung(110, Trials(Depth::Trials), "nested-dynamic-chains", "a trial with trials inside").by(&[1, 2, 3, 4, 5, 7, ANY]).within(729),
    rung(119, Trials(Depth::Nested), "nested-dynamic-chains", "trials nested three deep").within(400),
]}
