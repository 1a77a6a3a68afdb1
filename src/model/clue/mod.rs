//! What a setter draws on a grid. Each kind of clue is one file, which defines it and lowers it to primitives.

mod cage;
mod definition;
mod greater_than;
mod stroke;
mod thermometer;

pub use cage::Cage;
pub(crate) use definition::{Definition, Description};
pub(crate) use stroke::{Pen, Stroke};

/// Lists each kind with its file, and with its key if f-puzzles has it as lines.
macro_rules! clues {
    ($($file:ident::$kind:ident => $key:expr,)*) => {
        $(pub use $file::$kind;)*

        /// A clue other than a [`Cage`]. In JSON its `kind` is its name in lower case, with hyphens.
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, strum::VariantNames)]
        #[serde(tag = "kind", rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Clue {
            $(#[doc = concat!("A [`", stringify!($kind), "`].")] $kind($kind),)*
        }

        impl Clue {
            /// The kinds that f-puzzles has, each with its key there.
            pub(crate) fn fpuzzles_keys() -> impl Iterator<Item = (&'static str, &'static str)> {
                let kinds = <Self as strum::VariantNames>::VARIANTS.iter();
                kinds.zip([$($key),*]).filter_map(|(&kind, key)| Some((kind, key?)))
            }

            pub(crate) fn fpuzzles_key(&self) -> Option<&'static str> {
                match self {
                    $(Clue::$kind(_) => $key,)*
                }
            }

            pub(crate) fn description(&self) -> &dyn Description {
                match self {
                    $(Clue::$kind(clue) => clue,)*
                }
            }
        }
    };
}

clues! {
    greater_than::GreaterThan => None,
    thermometer::Thermometer => Some("thermometer"),
}
