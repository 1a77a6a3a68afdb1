//! The library against brute force, against its plain twins, and against known answers.

mod checker;
mod comparing;
mod explaining;
mod formats;
mod laws;
mod models;
mod oracle;
mod pictures;
mod schemes;
mod search;
mod units;
