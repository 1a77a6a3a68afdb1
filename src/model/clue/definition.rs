//! What each kind of clue must say about itself.

use super::drawing::Drawing;
use super::geometry::Geometry;
use super::sketch::Sketch;
use super::statement::{Stated, Statement};
use crate::model::{DigitSet, Place, place_name};

/// What [`clue!`] writes for each kind.
pub(crate) trait Listed {
    /// Its field `cells`.
    fn cells(&self) -> &[Place];

    /// What it is called after "the".
    fn noun(&self) -> &'static str;

    /// The rule of its kind, as a sentence under a picture.
    fn legend(&self) -> &'static str;

    fn fewest_cells(&self) -> usize;
}

pub(crate) trait Definition: Listed {
    /// Says what it means. Its cells are on the board, and are not too few.
    fn state(&self, it: &mut Statement) -> Stated;

    /// What the condition on the cells with these names asks, as words that follow "needs". A sum
    /// is shown as its equation, and needs none.
    fn claim(&self, _cells: &[String], _board: &dyn Geometry) -> String {
        String::new()
    }

    /// Why a cell loses these digits whatever the other cells hold, if it does and there are words for that.
    fn at_sight(&self, _place: Place, _lost: DigitSet, _side: usize) -> Option<String> {
        None
    }

    /// Where it is, as words that follow its noun.
    fn location(&self) -> String {
        format!("at {}", place_name(self.cells()[0]))
    }

    fn draw(&self, on: &mut Drawing, board: &dyn Geometry);

    /// One of its kind in a random shape, which has a fair chance to hold.
    fn sketch(shapes: &mut Sketch) -> Option<Self>
    where
        Self: Sized;
}

/// Declares a kind's struct, which is also its JSON, with its noun, its fewest cells and its legend.
macro_rules! clue {
    ($(#[$doc:meta])* $kind:ident($noun:literal, $fewest:literal, $legend:literal) {
        $(#[$cells:meta])* cells, $($(#[$about:meta])* $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $kind {
            $(#[$cells])*
            #[serde(with = "crate::model::json::places")]
            pub cells: Vec<Place>,
            $($(#[$about])* pub $field: $type,)*
        }

        impl Listed for $kind {
            fn cells(&self) -> &[Place] {
                &self.cells
            }
            fn noun(&self) -> &'static str {
                $noun
            }
            fn legend(&self) -> &'static str {
                $legend
            }
            fn fewest_cells(&self) -> usize {
                $fewest
            }
        }
    };
}
pub(super) use clue;
