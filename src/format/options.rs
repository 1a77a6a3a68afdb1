//! What the caller tells a reader.

use std::str::FromStr;

use super::{Parsed, ReadError};
use crate::limit::Limits;
use crate::model::{Alphabet, BoxShape, Extras, Grid, ModelError, Rule};
use crate::names;

/// What the text itself does not say.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The format, if it is not to be recognised.
    pub format: Option<Format>,
    /// The boxes, if not the default ones.
    pub boxes: Option<BoxShape>,
    /// The symbols for the digits.
    pub alphabet: Option<Alphabet>,
    /// Rules for every puzzle, besides any that it states.
    pub rules: Vec<Rule>,
    /// Whether to read just the rules that a file encodes, whatever its words, drawings or solution say.
    pub ignore_prose: bool,
    /// The limits on the search that shows whether such words and drawings matter.
    pub limits: Limits,
}

impl Options {
    pub(super) fn grid(&self, side: usize) -> Result<Grid, ModelError> {
        Grid::new(side, self.boxes, &self.rules)
    }

    /// A grid with the rules that a text states, besides those asked for.
    pub(super) fn variant(&self, side: usize, rules: &[Rule], extras: Extras) -> Result<Grid, ModelError> {
        Grid::with_extras(side, self.boxes, &[&self.rules[..], rules].concat(), extras)
    }

    /// A grid with the regions that stand beside its givens, if any do.
    pub(super) fn jigsaw(&self, side: usize, regions: Option<Vec<Vec<Option<u32>>>>) -> Result<Grid, ModelError> {
        self.variant(side, &[], Extras { regions: regions.unwrap_or_default(), ..Extras::default() })
    }

    /// The same with the boxes that a text states, which must not contradict those asked for.
    pub(super) fn with_boxes(&self, own: Option<BoxShape>) -> Parsed<Options> {
        if let Some((own, asked)) = own.zip(self.boxes).filter(|(own, asked)| own != asked) {
            return Err(format!("the puzzle has {own} boxes, but --box says {asked}").into());
        }
        Ok(Options { boxes: own.or(self.boxes), ..self.clone() })
    }

    /// A stray `1` is no 1×1 puzzle: tiny grids have to be asked for.
    pub(super) fn smallest_side(&self) -> usize {
        if self.boxes.is_some() || self.rules.contains(&Rule::Latin) { 2 } else { 4 }
    }
}

macro_rules! readable {
    ($($variant:ident $name:tt $(, read $looks:literal)? $(, write $_:expr)?;)*) => {
        /// A format by name, for text that would be recognised as another.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumMessage, strum::VariantArray)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[doc = concat!("`", $name, "`: ", $looks, ".")] #[strum(serialize = $name)] $variant,)?)*
        }
    };
}

super::list::formats!(readable);

impl FromStr for Format {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        names::parse(["format", "formats"], text).map_err(|error| ReadError::new(error.0))
    }
}
