//! Where a primitive comes from, which is what a witness cites.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// This one of the layout's conditions.
    Condition(usize),
    /// The total of a cage, or what follows from several.
    Sum(Sum),
    /// A sum that only a search has.
    Presolve,
}

/// That the digits of `inside` add up to `total` more than those of `outside`.
///
/// With no `units`, it is the sum of its one cage. Otherwise it is what is left when the cages
/// are taken from the units: the innies are `inside`, and the outies `outside`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum {
    /// Full units, each of which adds up to the sum of all digits.
    pub units: Vec<usize>,
    /// Cages, as units.
    pub cages: Vec<usize>,
    /// The cells that are added.
    pub inside: Vec<usize>,
    /// The cells that are taken away.
    pub outside: Vec<usize>,
    /// The result.
    pub total: i64,
}

impl Sum {
    pub(in crate::model) fn of_cage(cage: usize, inside: Vec<usize>, total: i64) -> Self {
        Sum { units: Vec::new(), cages: vec![cage], inside, outside: Vec::new(), total }
    }

    /// The cells inside, and then those outside.
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.inside.iter().chain(&self.outside).copied()
    }

    /// The same, each with its sign.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (usize, i64)> {
        self.inside.iter().map(|&cell| (cell, 1)).chain(self.outside.iter().map(|&cell| (cell, -1)))
    }

    /// Whether it is a cage's own.
    pub fn is_cage(&self) -> bool {
        self.units.is_empty()
    }
}
