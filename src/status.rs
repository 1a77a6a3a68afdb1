//! How the work on one puzzle ended, and the exit status that follows.

use crate::scheme::Fixpoint;
use crate::solve::{Answer, Improper};
use crate::step::Ending;

/// The `status` of the JSON. It displays and serialises as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Status {
    Solved,
    Counted,
    Compared,
    Converted,
    Rated,
    Generated,
    Minimal,
    Redundant,
    Minimized,
    Valid,
    Open,
    Stalled,
    Multiple,
    Unsatisfiable,
    Rejected,
    Unknown,
    Invalid,
}

/// The command's exit status, with its code. A run ends with the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[allow(missing_docs)]
pub enum ExitStatus {
    #[strum(to_string = "wrong usage, or some input could not be read")]
    Invalid = 2,
    #[strum(to_string = "a time limit or Ctrl-C ended some puzzle")]
    Limited = 3,
    #[strum(to_string = "some puzzle has no solution, or a check failed")]
    Failed = 1,
    #[strum(to_string = "everything was answered")]
    Answered = 0,
}

impl From<Status> for ExitStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Invalid => ExitStatus::Invalid,
            Status::Unknown => ExitStatus::Limited,
            Status::Unsatisfiable | Status::Rejected => ExitStatus::Failed,
            _ => ExitStatus::Answered,
        }
    }
}

impl From<&Answer> for Status {
    fn from(answer: &Answer) -> Self {
        match answer {
            Answer::Solved(..) => Status::Solved,
            Answer::Unsatisfiable(_) => Status::Unsatisfiable,
            Answer::Unknown(_) => Status::Unknown,
        }
    }
}

impl From<&Fixpoint> for Status {
    fn from(fixpoint: &Fixpoint) -> Self {
        match fixpoint {
            Fixpoint::Solved(_) => Status::Solved,
            Fixpoint::Open(_) => Status::Open,
            Fixpoint::Unsatisfiable(_) => Status::Unsatisfiable,
            Fixpoint::Refused(_) => Status::Invalid,
            Fixpoint::Unknown(_) => Status::Unknown,
        }
    }
}

impl From<&Ending> for Status {
    fn from(ending: &Ending) -> Self {
        match ending {
            Ending::Solved(_) => Status::Solved,
            Ending::Open => Status::Open,
            Ending::Stalled(_) => Status::Stalled,
            Ending::Multiple(_) => Status::Multiple,
            Ending::Unsatisfiable(_) => Status::Unsatisfiable,
            Ending::Unknown(_) => Status::Unknown,
        }
    }
}

impl From<&Improper> for Status {
    fn from(improper: &Improper) -> Self {
        match improper {
            Improper::Multiple(_) => Status::Multiple,
            Improper::Unsatisfiable(_) => Status::Unsatisfiable,
            Improper::Unknown(_) => Status::Unknown,
        }
    }
}
