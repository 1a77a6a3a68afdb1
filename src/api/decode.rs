//! Options from JSON, which is how Python and the page send them.

use std::num::NonZeroU64;
use std::time::Duration;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::format::{Format, json_cause};
use crate::generate::Symmetry;
use crate::model::{Alphabet, BoxShape, ClueKind, Rule};
use crate::rate::RatingTier;
use crate::scheme::Scheme;
use crate::solve::{Branch, Engine};

#[derive(Debug, thiserror::Error)]
#[error("{name}: {}", json_cause(cause))]
pub struct OptionError {
    pub name: String,
    pub cause: serde_json::Error,
}

/// The options that `T` knows. Null stands for the default.
pub fn decode<T: DeserializeOwned>(fields: &Map<String, Value>) -> Result<T, OptionError> {
    let given = || fields.iter().filter(|(_, value)| !value.is_null());
    T::deserialize(Value::from_iter(given().map(|(name, value)| (name, value.clone())))).map_err(|whole| {
        // Serde cannot name a field of a flattened group, so each is tried alone.
        let mut errors = given().filter_map(|(name, value)| {
            Some((name.clone(), T::deserialize(Value::from_iter([(name, value.clone())])).err()?))
        });
        let (name, cause) = errors.next().unwrap_or(("options".into(), whole));
        OptionError { name, cause }
    })
}

macro_rules! deserialize_by_parsing {
    ($($name:ty),*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

deserialize_by_parsing!(Alphabet, BoxShape, Branch, ClueKind, Engine, Format, Rule, Scheme, Symmetry, RatingTier);

pub(super) fn positive<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
    Ok(Some(NonZeroU64::deserialize(from)?.get()))
}

const NOT_SECONDS: &str = "expected a number of seconds, such as 0.5";

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or(NOT_SECONDS)
}

pub(super) fn duration<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    Duration::try_from_secs_f64(f64::deserialize(from)?).map(Some).map_err(|_| D::Error::custom(NOT_SECONDS))
}
