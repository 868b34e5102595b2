//! Evaluating a recursive definition of a form, without recursion.

use std::fmt::Debug;
use std::hash::Hash;
use std::mem;

use ungar_internal::abridged;
use ungar_limits::heap_bytes;

use super::caches::{Built, Caches};
use super::outcome::Sides;
use crate::form::Id;
use crate::sizes::{CHECK_INTERVAL, map_bytes, vec_bytes};
use crate::{Error, Store};

/// What a definition says of one key.
pub(crate) enum Plan<K> {
    /// The key stands for this form.
    Known(Id),
    /// The key stands for a form whose options these keys stand for.
    Options(Sides<Vec<K>>),
}

/// A family of forms, each named by a key and defined through the others.
pub(crate) trait Definition {
    type Key: Clone + Eq + Hash + Debug;

    fn plan(&mut self, store: &mut Store, key: &Self::Key) -> Result<Plan<Self::Key>, Error>;

    /// Makes the form of `key` from the forms of the keys in its plan.
    fn assemble(store: &mut Store, _: &Self::Key, options: Sides<Vec<Id>>) -> Result<Id, Error> {
        store.intern(options)
    }
}

enum Step<K> {
    /// Push the form of this key.
    Visit(K),
    /// Replace the forms of this many Left and Right options with the form of this key.
    Assemble(K, Sides<usize>),
}

impl Store {
    /// Returns the form of `goal`. Each key that it depends on is planned once.
    pub(crate) fn evaluate<D: Definition>(
        &mut self,
        definition: D,
        goal: D::Key,
    ) -> Result<Id, Error> {
        self.run(definition, &mut Built::new(), goal)
    }

    /// As [`evaluate`](Self::evaluate), remembering the forms of all keys in the chosen cache.
    pub(crate) fn evaluate_cached<D: Definition>(
        &mut self,
        definition: D,
        cache: fn(&mut Caches) -> &mut Built<D::Key>,
        goal: D::Key,
    ) -> Result<Id, Error> {
        if let Some(&Some(known)) = cache(&mut self.caches).get(&goal) {
            return Ok(known);
        }
        let mut built = mem::take(cache(&mut self.caches));
        let result = self.run(definition, &mut built, goal);
        if result.is_err() {
            built.retain(|_, form| form.is_some());
        }
        *cache(&mut self.caches) = built;
        result
    }

    fn run<D: Definition>(
        &mut self,
        mut definition: D,
        built: &mut Built<D::Key>,
        goal: D::Key,
    ) -> Result<Id, Error> {
        let mut steps = vec![Step::Visit(goal)];
        let mut forms = Vec::new();
        // The heap memory owned by the keys in `built` and `steps`.
        let mut key_bytes: u64 = 0;
        let mut work = 0;
        while let Some(step) = steps.pop() {
            // The store's periodic check falls due inside other calls, which cannot see these
            // tables, so they are checked on a count of their own.
            if work >= CHECK_INTERVAL {
                work = 0;
                self.afford(map_bytes(built) + vec_bytes(&steps) + vec_bytes(&forms) + key_bytes)?;
            }
            work += 1;
            let (key, form) = match step {
                Step::Visit(key) => match built.get(&key) {
                    Some(&Some(form)) => {
                        key_bytes = key_bytes.saturating_sub(heap_bytes(&key));
                        forms.push(form);
                        continue;
                    }
                    Some(None) => {
                        let position = abridged(&format!("{key:?}"));
                        return Err(Error::Cycle { position });
                    }
                    None => match definition.plan(self, &key)? {
                        Plan::Known(form) => (key, form),
                        Plan::Options(options) => {
                            let counts = Sides::from_fn(|player| options[player].len());
                            built.insert(key.clone(), None);
                            steps.push(Step::Assemble(key, counts));
                            for option in options.0.into_iter().flatten().rev() {
                                key_bytes += heap_bytes(&option);
                                work += 1;
                                steps.push(Step::Visit(option));
                            }
                            continue;
                        }
                    },
                },
                Step::Assemble(key, Sides([left, right])) => {
                    let right = forms.drain(forms.len() - right..).collect();
                    let left = forms.drain(forms.len() - left..).collect();
                    let form = D::assemble(self, &key, Sides([left, right]))?;
                    (key, form)
                }
            };
            built.insert(key, Some(form));
            forms.push(form);
        }
        Ok(forms[0])
    }
}
