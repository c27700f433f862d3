use std::cmp::Ordering;

/// Sorts stably. It is compiled once for all types, as the standard sort would add a tenth to the gzipped wasm.
#[inline]
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > 1 {
        sort_several(items.len(), &mut (items, compare));
    }
}

trait Sortable {
    fn compare(&self, a: usize, b: usize) -> Ordering;
    fn swap(&mut self, a: usize, b: usize);
}

impl<T, Compare: Fn(&T, &T) -> Ordering> Sortable for (&mut [T], Compare) {
    fn compare(&self, a: usize, b: usize) -> Ordering {
        self.1(&self.0[a], &self.0[b])
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

#[inline(never)]
fn sort_several(count: usize, items: &mut dyn Sortable) {
    const SHORT: usize = 16;
    if count <= SHORT {
        for end in 1..count {
            let mut at = end;
            while at > 0 && items.compare(at - 1, at).is_gt() {
                items.swap(at - 1, at);
                at -= 1;
            }
        }
        return;
    }
    let mut sources = sorted_indices(count, items);
    for start in 0..count {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start || source == at {
                break;
            }
            items.swap(at, source);
            at = source;
        }
    }
}

/// A bottom-up merge sort.
fn sorted_indices(count: usize, items: &dyn Sortable) -> Vec<usize> {
    let mut sorted: Vec<usize> = (0..count).collect();
    let mut left = Vec::new();
    for width in (0..=count.ilog2()).map(|level| 1 << level) {
        for run in sorted.chunks_mut(2 * width).filter(|run| run.len() > width) {
            if items.compare(run[width - 1], run[width]).is_le() {
                continue;
            }
            left.clear();
            left.extend_from_slice(&run[..width]);
            let (mut from_left, mut from_right) = (0, width);
            while let Some(&next_left) = left.get(from_left) {
                let place = from_left + from_right - width;
                if run.get(from_right).is_some_and(|&next_right| items.compare(next_left, next_right).is_gt())
                {
                    run[place] = run[from_right];
                    from_right += 1;
                } else {
                    run[place] = next_left;
                    from_left += 1;
                }
            }
        }
    }
    sorted
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_stable_sort() {
        for count in 0..200_u32 {
            let mut ours: Vec<_> = (0..count).map(|i| (i.wrapping_mul(2_654_435_761) % 23, i)).collect();
            let mut standard = ours.clone();
            super::sort_by(&mut ours, |a, b| a.0.cmp(&b.0));
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
