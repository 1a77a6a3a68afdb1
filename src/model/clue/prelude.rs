//! What the file of each kind of clue imports.

pub(super) use itertools::Itertools;

pub(super) use super::definition::{Definition, Listed, clue};
pub(super) use super::drawing::Colour::{Grey, Ink, Paper, Solid, Tint};
pub(super) use super::drawing::{Drawing, Layer, ahead, centre, middle};
pub(super) use super::geometry::{Geometry, ORTHOGONAL, offset};
pub(super) use super::sketch::Sketch;
pub(super) use super::statement::{Stated, Statement, require};
pub(super) use crate::model::condition::Relation;
pub(super) use crate::model::{Place, place_name};
pub(super) use crate::names::list_in_words as list;
