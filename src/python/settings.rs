//! The keyword arguments of every function, under the names of the command line's flags.

use std::fmt::Display;
use std::num::{NonZeroU16, NonZeroU64};
use std::str::FromStr;
use std::time::Duration;

use pyo3::PyResult;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::invalid;
use crate::format::{Format, Options, json_cause};
use crate::limit::{Cancel, Limits};
use crate::model::{Alphabet, BoxShape, Rule};
use crate::solve::{Branch, Engine, Search, Solver};

/// Something that parses from its name.
struct Named<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Named).map_err(D::Error::custom)
    }
}

pub(super) struct Settings {
    fields: Map<String, Value>,
    pub cancel: Cancel,
}

impl Settings {
    pub fn new(json: &str) -> PyResult<Self> {
        Ok(Settings { fields: serde_json::from_str(json).map_err(invalid)?, cancel: Cancel::new() })
    }

    /// `None` if it is absent or null. An error names the argument.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> PyResult<Option<T>> {
        Option::deserialize(self.fields.get(name).unwrap_or(&Value::Null))
            .map_err(|error| invalid(format!("{name}: {}", json_cause(&error))))
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    pub fn named<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        Ok(self.get::<Named<T>>(name)?.map(|named| named.0))
    }

    pub fn list<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Vec<T>> {
        Ok(self.get::<Vec<Named<T>>>(name)?.into_iter().flatten().map(|named| named.0).collect())
    }

    pub fn positive(&self, name: &str) -> PyResult<Option<u64>> {
        Ok(self.get(name)?.map(NonZeroU64::get))
    }

    pub fn options(&self) -> PyResult<Options> {
        Ok(Options {
            format: self.named::<Format>("format")?,
            boxes: self.named::<BoxShape>("box")?,
            alphabet: self.named::<Alphabet>("alphabet")?,
            rules: self.list::<Rule>("rules")?,
            ignore_prose: self.flag("ignore_prose")?,
            limits: self.limits()?,
        })
    }

    pub fn limits(&self) -> PyResult<Limits> {
        let time = self.get("time_limit")?.map(Duration::try_from_secs_f64).transpose();
        let time = time.map_err(|_| invalid("time_limit: expected a number of seconds, such as 0.5"))?;
        Ok(Limits { time, cancel: self.cancel.clone() })
    }

    pub fn threads(&self) -> PyResult<usize> {
        match self.get::<NonZeroU16>("threads")?.map(|threads| usize::from(threads.get())) {
            Some(1025..) => Err(invalid("threads: at most 1024")),
            threads => Ok(threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))),
        }
    }

    pub fn engine(&self) -> PyResult<Engine> {
        Ok(self.named("engine")?.unwrap_or_default())
    }

    pub fn solver(&self) -> PyResult<Solver> {
        let solver = Solver::new().engine(self.engine()?).limits(self.limits()?).threads(self.threads()?);
        Ok(solver.seed(self.get("seed")?.unwrap_or(0)).first(self.flag("first")?))
    }

    pub fn search(&self) -> PyResult<Search> {
        let branch = self.named::<Branch>("branch")?.unwrap_or_default();
        Ok(Search { branch, node_limit: self.positive("node_limit")?, first: self.flag("first")? })
    }
}
