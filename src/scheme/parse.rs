//! From names joined by `+` to a scheme.

use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::custom::{Custom, Strategy};
use super::shaving::Shaving;
use super::{Ladder, Rung, Scheme};
use crate::step::Technique;

/// The names that are not a single technique's.
const FAMILIES: &str = "singles intersections subsets naked-subsets hidden-subsets fish finned-fish sashimi-fish cages classic patterns \
                        unique-rectangles uniqueness matching matching-digits matching-bands value bounds range domain";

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
        let mut written = vec![Rung::Named(Technique::NakedSingle), Rung::Named(Technique::CageSum)];
        for &name in &names {
            let own = strategies.iter().position(|strategy| strategy.name().to_lowercase() == name);
            written.extend(
                own.map(|index| vec![Rung::Custom(index)])
                    .or_else(|| Rung::named(name))
                    .ok_or_else(|| unknown(name, strategies))?,
            );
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
        Ok(Scheme { name: names.join("+"), ladder, rounds })
    }
}

impl FromStr for Scheme {
    type Err = SchemeError;

    fn from_str(text: &str) -> Result<Self, SchemeError> {
        Scheme::with_strategies(text, &[])
    }
}

fn unknown(name: &str, strategies: &[Arc<dyn Strategy>]) -> SchemeError {
    let techniques =
        Technique::all(4).map(|technique| technique.to_string()).filter(|name| Rung::named(name).is_some());
    let known = FAMILIES
        .split(' ')
        .chain(strategies.iter().map(|strategy| strategy.name()))
        .map(String::from)
        .chain(techniques);
    let family = name.split(':').next().unwrap_or(name);
    let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(family, known)).unwrap_or_default();
    SchemeError(format!("unknown scheme {name:?}; did you mean {nearest:?}? --help lists the names"))
}
