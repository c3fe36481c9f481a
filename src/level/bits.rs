//! Numbers of a few bits each, end to end in 64-bit words.

/// How many bits a number up to this takes.
pub(super) fn width_of(most: u32) -> u32 {
    u32::BITS - most.leading_zeros()
}

/// Takes the lowest `width` bits off a number. They are fewer than 64.
#[inline(always)]
pub(super) fn take(bits: &mut u64, width: u32) -> u64 {
    let taken = *bits & ((1 << width) - 1);
    *bits >>= width;
    taken
}

/// One of some numbers that all have the same width. At least one more word follows the one in which it begins.
#[inline(always)]
pub(super) fn read(words: &[u64], width: u32, index: usize) -> u64 {
    let first = index * width as usize;
    let pair = &words[first / 64..first / 64 + 2];
    let both = u128::from(pair[1]) << 64 | u128::from(pair[0]);
    (both >> (first % 64)) as u64 & ((1 << width) - 1)
}

/// Adds numbers of one width, from the start of a new word. The list has room for them.
#[inline]
pub(super) fn append(words: &mut Vec<u64>, width: u32, numbers: impl IntoIterator<Item = u64>) {
    let mut word = 0;
    let mut filled = 0;
    for number in numbers {
        word |= number << filled;
        filled += width;
        if filled >= 64 {
            words.push(word);
            filled -= 64;
            word = number >> (width - filled);
        }
    }
    if filled > 0 {
        words.push(word);
    }
}
