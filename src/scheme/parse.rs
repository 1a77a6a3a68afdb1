//! From names joined by `+` to a scheme.

use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::custom::{Custom, Strategy};
use super::ladder::Ladder;
use super::primitives::STATED;
use super::rules::Scheme;
use super::rung::{PLAIN_SUMS, Rung};
use super::shaving::Shaving;
use crate::step::Technique;

/// Text that is no scheme. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SchemeError(String);

impl Scheme {
    /// Parses a scheme that may also name these rules of your own. They run after the built-in
    /// patterns and before shaving, in the order given here.
    pub fn with_strategies(text: &str, strategies: &[Arc<dyn Strategy>]) -> Result<Self, SchemeError> {
        let text = text.to_lowercase().replace("bug+1", "bug-plus-one");
        let names = text.split('+').map(str::trim).collect_vec();
        let mut written = [Technique::NakedSingle].into_iter().chain(STATED).map(Rung::Named).collect_vec();
        for &name in &names {
            let own = strategies.iter().position(|strategy| strategy.name().to_lowercase() == name);
            let rungs = own.map(|index| vec![Rung::Custom(index)]).or_else(|| Rung::named(name));
            written.extend(rungs.ok_or_else(|| unknown(name, strategies))?);
        }
        let shavings = names.iter().filter_map(|name| Rung::split(name)).filter(|&(family, _)| family == "shaving");
        let depth = shavings.map(|(_, depth)| depth.unwrap_or(1)).at_most_one().map_err(|_| {
            SchemeError("shaving is named more than once; write shaving:K to nest it K deep, as in shaving:2".into())
        })?;
        let custom = strategies.iter().cloned().map(Custom).collect_vec();
        let ladder = |rungs: Vec<Rung>| {
            let is_plain = |rung: &Rung| !rung.is(Technique::is_trial) && !rung.is(Technique::assumes_uniqueness);
            let rules = Ladder::new(rungs.iter().copied().filter(is_plain).collect(), None, custom.clone());
            Ladder::new(rungs, depth.map(|depth| Shaving { rules, depth }), custom.clone())
        };
        let rounds = ladder(written.iter().copied().unique().sorted_by_key(|rung| rung.difficulty()).collect());
        // The classic ladder has an order of its own. Trials still come last.
        let as_written =
            written.into_iter().unique().sorted_by_key(|rung| rung.is(Technique::is_trial).then(|| rung.difficulty()));
        let ladder = if names.contains(&"classic") { ladder(as_written.collect()) } else { rounds.clone() };
        Ok(Scheme { name: names.join("+"), ladder, rounds, has_plain_sums: names.contains(&PLAIN_SUMS) })
    }

    /// The patterns that `explain` tries before `technique`, and the same with it.
    pub(crate) fn around(technique: Technique) -> Option<[Scheme; 2]> {
        let own = technique.listing().is_rule.then_some(Rung::Named(technique))?;
        let is_easier = |other: &Technique| {
            let is_pattern = other.listing().is_rule && !other.is_trial();
            let is_allowed = technique.assumes_uniqueness() || !other.assumes_uniqueness();
            is_pattern && is_allowed && Rung::Named(*other).difficulty() < own.difficulty()
        };
        let largest =
            if let Technique::NakedSet(k) | Technique::HiddenSet(k) | Technique::Fish(k) = technique { k } else { 4 };
        let easier = Technique::all(largest).filter(is_easier).join("+");
        let named = |rules: &str, name: String| rules.parse().ok().map(|scheme| Scheme { name, ..scheme });
        // Shaving over every pattern would be very slow, and over singles it nearly always does.
        let with_it = format!("{}+{technique}", if technique.is_trial() { "singles" } else { &easier });
        let before = named(&easier, format!("the rules before {technique}"))?;
        Some([before, named(&with_it, format!("the rules up to {technique}"))?])
    }

    /// The rules of `explain` when none are named: every pattern, the matcher, shaving over a
    /// few plain rules, and the contradiction argument.
    pub(crate) fn for_explaining(uniqueness: bool) -> Self {
        let parse = |text: &str| text.parse::<Scheme>().expect("the names are known");
        let rules = "patterns+matching+matching-bands+matching-digits+shaving+contradiction";
        let mut scheme = parse(&format!("{rules}{}", if uniqueness { "+uniqueness" } else { "" }));
        scheme.ladder.shaving = parse("singles+intersections+subsets:2+cages+shaving").ladder.shaving;
        scheme
    }
}

impl FromStr for Scheme {
    type Err = SchemeError;

    fn from_str(text: &str) -> Result<Self, SchemeError> {
        Scheme::with_strategies(text, &[])
    }
}

fn unknown(name: &str, strategies: &[Arc<dyn Strategy>]) -> SchemeError {
    let techniques = Technique::all(4).filter(|own| own.listing().is_rule).map(|own| own.to_string());
    let own = strategies.iter().map(|strategy| strategy.name());
    let known = Rung::groups().map(String::from).chain(own.map(String::from)).chain(techniques);
    let family = name.split(':').next().unwrap_or(name);
    let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(family, known)).unwrap_or_default();
    SchemeError(format!("unknown scheme {name:?}; did you mean {nearest:?}? --help lists the names"))
}
