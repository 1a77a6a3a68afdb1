//! Grids that take several lines.

pub(super) mod block;
pub(super) mod list;
mod ragged;
pub(super) mod research;
mod row;
pub(super) mod samurai;
pub(super) mod square;
