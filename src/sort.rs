//! Sorting for lists that are short or seldom sorted. The standard sort adds 7 kB to the library for each use, and so does
//! collecting into a `BTreeMap`.

/// Up to this length, moving each item back to its place is quickest.
const SHORT: usize = 12;

/// In place, and not stable.
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if items.len() > SHORT {
        return heapsort(items, key);
    }
    for mut place in 1..items.len() {
        while place > 0 && key(&items[place]) < key(&items[place - 1]) {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

#[inline(never)]
fn heapsort<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let length = items.len();
    // The first rounds build the heap, and each of the others takes its top.
    for round in (0..length + length / 2).rev() {
        let (mut parent, end) = (round.saturating_sub(length), round.min(length));
        if round < length {
            items.swap(0, round);
        }
        while let Some(child) = (2 * parent + 1..end.min(2 * parent + 3)).max_by_key(|&child| key(&items[child])) {
            if key(&items[parent]) >= key(&items[child]) {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        let mut dice = crate::dice::dice(0, 0, 0);
        for length in 0..100 {
            let mut items: Vec<u8> = (0..length).map(|_| dice.random_range(0..40)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            super::by_key(&mut items, |&item| item);
            assert_eq!(items, expected);
        }
    }
}
