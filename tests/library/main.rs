//! The library against brute force, against its plain twins, and against known answers.

mod checker;
mod clues;
mod comparing;
mod converting;
mod documents;
mod explaining;
mod formats;
mod fpuzzles;
mod generating;
mod laws;
mod layers;
mod levels;
mod lines;
mod meanings;
mod models;
mod oracle;
mod pictures;
mod portfolio;
mod rating;
mod schemes;
mod search;
mod units;
mod variants;
mod wording;
