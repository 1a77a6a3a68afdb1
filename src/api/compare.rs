//! Comparing schemes.

use serde::Deserialize;

use super::options::{BranchOptions, RunContext};
use crate::compare::Comparer;
use crate::scheme::Scheme;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct CompareRequest {
    /// A scheme to compare; give it once for each [default: a ladder from singles to shaving]
    #[cfg_attr(feature = "cli", arg(long = "scheme", value_name = "S"))]
    pub schemes: Vec<Scheme>,

    /// Also solve under each scheme, and count the nodes
    #[cfg_attr(feature = "cli", arg(long = "search", id = "searching"))]
    pub search: bool,

    /// Stop each search at its first solution
    #[cfg_attr(feature = "cli", arg(long, requires = "searching"))]
    pub first: bool,

    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub branching: BranchOptions,
}

impl CompareRequest {
    pub fn comparer(&self, context: &RunContext) -> Result<Comparer, String> {
        if let Some(name) = self.branching.given().or(self.first.then_some("first")).filter(|_| !self.search) {
            return Err(format!("{name} needs search=True"));
        }
        Ok(Comparer {
            schemes: if self.schemes.is_empty() { Comparer::ladder() } else { self.schemes.clone() },
            search: self.search.then(|| self.branching.search(self.first)),
            limits: context.limits.clone(),
        })
    }
}
