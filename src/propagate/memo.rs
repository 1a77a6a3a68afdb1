//! A small cache from words to words, in which a new entry replaces an old one.

const BITS: u32 = 14;
/// A short search never pays for the table.
const PUTS_BEFORE_TABLE: usize = 1 << 9;

/// No key may be 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Memo {
    entries: Vec<(u64, u64)>,
    puts: usize,
}

impl Memo {
    #[inline]
    pub fn get(&self, key: u64) -> Option<u64> {
        self.entries.get(slot(key)).filter(|entry| entry.0 == key).map(|entry| entry.1)
    }

    #[inline]
    pub fn put(&mut self, key: u64, value: u64) {
        self.puts += 1;
        if self.puts >= PUTS_BEFORE_TABLE {
            self.entries.resize(1 << BITS, (0, 0));
            self.entries[slot(key)] = (key, value);
        }
    }
}

/// Fibonacci hashing.
#[inline]
fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS)) as usize
}
