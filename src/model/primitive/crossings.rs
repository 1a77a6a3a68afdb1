//! How a primitive's cells lie in the full units.

use crate::bits::Wide;

/// The full units that have several of a primitive's cells, if it has at most 64: each with a bit for
/// those cells, and their positions in the unit.
pub(crate) type Crossings = Vec<(usize, u64, Wide)>;
