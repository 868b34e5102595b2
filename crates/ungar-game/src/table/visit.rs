//! Going through the Eeta wins of a table, or through the pieces of their words.

use ungar_limits::Meter;
use ungar_symbolic::Diagram;

use super::{Table, Tabulate};
use crate::{Error, LimitError, Progress};

/// About how many shares the Eeta wins are cut into, and the most letters that may be used to do so.
const SHARES: usize = 1 << 10;
const PREFIX_LETTERS: usize = 1 << 9;

impl<L: Tabulate> Table<L> {
    /// Folds all the Eeta wins on all cores, for a statistic that fits no [`Automaton`](crate::Automaton).
    ///
    /// They are cut into about a thousand runs, in the order of [`eeta_wins`](Self::eeta_wins). Each
    /// run is folded into a value from `start`, and the values are merged from left to right. The
    /// runs do not depend on the number of threads, so neither does the result.
    ///
    /// # Errors
    /// [`Error::Limit`].
    ///
    /// # Examples
    /// ```
    /// use ungar_game::{Limits, Table};
    /// use ungar_lattice::{ExplicitPoset, Ideals, MeetSemilattice};
    ///
    /// let chain = Ideals::new(ExplicitPoset::from_order(0..9, |a, b| a <= b)?);
    /// let table = Table::new(&chain, &Limits::new())?;
    /// let slowest = table.fold(|| 0, |most, x| chain.pop_iterations(&x).max(most), u64::max)?;
    /// assert_eq!(slowest, 8);
    /// # Ok::<(), ungar_game::Error>(())
    /// ```
    #[doc(alias = "parallel", alias = "reduce")]
    pub fn fold<T: Send>(
        &self,
        start: impl Fn() -> T + Sync,
        fold: impl Fn(T, L::Element) -> T + Sync,
        merge: impl FnMut(T, T) -> T,
    ) -> Result<T, Error>
    where
        L: Sync,
    {
        let shares = prefixes(&self.solved.eeta);
        let values = self.limits.share_out(shares.len(), |index| {
            let (prefix, node) = &shares[index];
            let (mut value, mut meter) = (Some(start()), Meter::new(&self.limits));
            for_each_word(&self.solved.eeta, prefix, *node, &mut |word| {
                value = value.take().map(|value| fold(value, self.element_of(word)));
                meter.work(64 + word.len() as u64)
            })?;
            let (done, total) = (index as u64, Some(shares.len() as u64));
            (self.limits).report(Progress::new("shares of the Eeta wins", done, total));
            Ok::<_, LimitError>(value)
        })?;
        Ok((values.into_iter().flatten().reduce(merge)).unwrap_or_else(start))
    }

    /// Visits each run of `len` consecutive letters that the word of some Eeta win has, once for each
    /// layer at which it can start. Words are read as an [`Automaton`](crate::Automaton) reads them.
    ///
    /// # Errors
    /// [`Error::Limit`].
    pub fn for_each_factor(&self, len: usize, mut visit: impl FnMut(&[u32])) -> Result<(), Error> {
        let mut meter = Meter::holding(&self.limits, self.solved.eeta.memory());
        Ok(for_each_factor(
            &self.solved.eeta,
            len,
            &mut visit,
            &mut meter,
        )?)
    }
}

/// Returns prefixes of one length that between them start every word, in order, with their nodes.
fn prefixes(words: &Diagram) -> Vec<(Vec<u32>, u32)> {
    let mut prefixes = Vec::from_iter((!words.is_empty()).then_some((Vec::new(), 0)));
    for (layer, alphabet) in words.alphabets().enumerate().take(PREFIX_LETTERS) {
        if prefixes.len() >= SHARES {
            break;
        }
        let longer = prefixes.iter().flat_map(|(prefix, node)| {
            let step = move |a| Some(([prefix, &[a][..]].concat(), words.child(layer, *node, a)?));
            (0..alphabet).filter_map(step)
        });
        prefixes = longer.collect();
    }
    prefixes
}

/// Visits in order the words that start with `prefix`, which leads to `node`.
fn for_each_word(
    words: &Diagram,
    prefix: &[u32],
    node: u32,
    visit: &mut dyn FnMut(&[u32]) -> Result<(), LimitError>,
) -> Result<(), LimitError> {
    let alphabets: Vec<u32> = words.alphabets().collect();
    let (mut word, mut path, mut least) = (prefix.to_vec(), vec![node], 0);
    while let Some(&node) = path.last() {
        let layer = word.len();
        if layer == alphabets.len() {
            visit(&word)?;
        }
        let mut letters = least..alphabets.get(layer).copied().unwrap_or(0);
        if let Some((letter, child)) = letters.find_map(|a| Some((a, words.child(layer, node, a)?)))
        {
            word.push(letter);
            path.push(child);
            least = 0;
        } else {
            path.pop();
            least = word.pop().map_or(0, |letter| letter + 1);
        }
    }
    Ok(())
}

/// Follows each factor from all the nodes of its first layer at once.
fn for_each_factor(
    words: &Diagram,
    len: usize,
    visit: &mut dyn FnMut(&[u32]),
    meter: &mut Meter,
) -> Result<(), LimitError> {
    let alphabets: Vec<u32> = words.alphabets().collect();
    let widths: Vec<usize> = words
        .widths()
        .chain([usize::from(!words.is_empty())])
        .collect();
    let widest = widths.iter().copied().max().unwrap_or(0);
    meter.hold((4 * widest * len.min(alphabets.len()) + widest) as u64)?;
    let mut is_reached = vec![false; widest];
    for (first, &width) in widths[..widths.len().saturating_sub(len)]
        .iter()
        .enumerate()
    {
        // The nodes that each prefix of the factor leads to.
        let mut reached = vec![Vec::from_iter(0..width as u32)];
        let (mut factor, mut letter) = (Vec::new(), 0);
        while let Some(nodes) = reached.last() {
            let layer = first + factor.len();
            if factor.len() == len && !nodes.is_empty() {
                visit(&factor);
            }
            if factor.len() == len || nodes.is_empty() || letter == alphabets[layer] {
                reached.pop();
                letter = factor.pop().map_or(0, |last| last + 1);
                continue;
            }
            meter.work(16 + nodes.len() as u64)?;
            let children = nodes
                .iter()
                .filter_map(|&node| words.child(layer, node, letter));
            let is_new = |&child: &u32| !std::mem::replace(&mut is_reached[child as usize], true);
            let children: Vec<u32> = children.filter(is_new).collect();
            children
                .iter()
                .for_each(|&child| is_reached[child as usize] = false);
            reached.push(children);
            factor.push(std::mem::take(&mut letter));
        }
    }
    Ok(())
}
