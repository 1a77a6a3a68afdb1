//! `compare --witnesses`: a file for each scheme that beats another.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use hallset::Scheme;
use hallset::compare::Summary;
use hallset::format::puzzle_json;
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::hex;
use crate::files::{Completion, Destination, named};

/// Two such names fit in a file's name.
const LONGEST_NAME: usize = 110;

/// By the names of the stronger scheme and the stuck one.
pub struct Witnesses(BTreeMap<[String; 2], Destination>);

impl Witnesses {
    /// Claims every name that the run might write.
    pub fn new(folder: &Path, schemes: &[Scheme]) -> io::Result<Self> {
        fs::create_dir_all(folder).map_err(named(folder))?;
        let claim = |[stronger, stuck]: [String; 2]| {
            let path = folder.join(format!("{}.beats.{}.json", in_file_name(&stronger), in_file_name(&stuck)));
            let destination = Destination::new(&path, |file| Ok(is_witness(file, &stronger, &stuck)))?;
            Ok(([stronger, stuck], destination))
        };
        let pairs = schemes.iter().map(ToString::to_string).unique().array_combinations();
        pairs.flat_map(|[a, b]| [[a.clone(), b.clone()], [b, a]]).map(claim).try_collect().map(Witnesses)
    }

    pub fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.0.values()
    }

    pub fn save(mut self, summary: &Summary, ending: Completion) -> io::Result<()> {
        for pair in &summary.pairs {
            for (separator, [stronger, stuck]) in pair.separators.iter().zip([[&pair.a, &pair.b], [&pair.b, &pair.a]]) {
                let Some(separator) = separator else { continue };
                let Some(destination) = self.0.remove(&[stronger.clone(), stuck.clone()]) else { continue };
                let mut position = puzzle_json(&separator.position);
                position["name"] = format!("puzzle {}, {}", separator.rank.1, remark(stronger, stuck)).into();
                destination.start(&format!("{position}\n"))?.save(ending)?;
            }
        }
        Ok(())
    }
}

/// A long name ends in a hash, so that two which start alike get two files.
fn in_file_name(scheme: &str) -> String {
    let name = scheme.replace(':', "_");
    if name.len() <= LONGEST_NAME {
        return name;
    }
    let hash = hex(&Sha256::digest(scheme)[..4]);
    format!("{name:.kept$}{hash}", kept = LONGEST_NAME - hash.len())
}

fn remark(stronger: &str, stuck: &str) -> String {
    format!("where {stuck} is stuck and {stronger} is not")
}

fn is_witness(file: File, stronger: &str, stuck: &str) -> bool {
    #[derive(serde::Deserialize)]
    struct NameJson {
        name: String,
    }
    serde_json::from_reader(BufReader::new(file))
        .is_ok_and(|NameJson { name }| name.ends_with(&remark(stronger, stuck)))
}
