//! Looks a choice up by its name, and lists names.

use itertools::Itertools;
use strum::{EnumMessage, VariantArray};

/// A name that is none of the choices. The message lists them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(pub(crate) String);

/// Letter case does not matter. The nouns are singular and plural.
pub(crate) fn find<T: Copy>([noun, nouns]: [&str; 2], text: &str, names: &[(T, &str)]) -> Result<T, UnknownName> {
    let found = names.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
    let choices = names.iter().map(|(_, name)| name).format(", ");
    let unknown = || UnknownName(format!("unknown {noun} {text:?}; the {nouns} are {choices}"));
    found.map(|&(choice, _)| choice).ok_or_else(unknown)
}

/// Each variant with each of its names.
fn table<T: Copy + VariantArray + EnumMessage>() -> Vec<(T, &'static str)> {
    T::VARIANTS.iter().flat_map(|&choice| choice.get_serializations().iter().map(move |&name| (choice, name))).collect()
}

/// As [`find`], among the names that `strum` derives.
pub(crate) fn parse<T: Copy + VariantArray + EnumMessage>(nouns: [&str; 2], text: &str) -> Result<T, UnknownName> {
    find(nouns, text, &table())
}

/// The names, for help.
#[cfg(feature = "cli")]
pub(crate) fn list<T: Copy + VariantArray + EnumMessage>() -> String {
    table::<T>().iter().map(|(_, name)| name).join(", ")
}

/// "a", "a and b", or "a, b and c".
pub(crate) fn list_in_words(items: &[String]) -> String {
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
