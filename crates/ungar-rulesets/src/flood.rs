//! Walking a Hasse diagram.

/// Returns all that can be reached from `start` by steps to `neighbours`, through elements that
/// `admit` lets in. It is asked about `start` too, and must let in no element twice.
pub(crate) fn flood<I: Iterator<Item = usize>>(
    start: usize,
    neighbours: impl Fn(usize) -> I,
    mut admit: impl FnMut(usize) -> bool,
) -> Vec<usize> {
    let (mut found, mut done) = (Vec::from_iter(admit(start).then_some(start)), 0);
    while let Some(&x) = found.get(done) {
        found.extend(neighbours(x).filter(|&y| admit(y)));
        done += 1;
    }
    found
}
