//! A pair of lattices, of any two types, as their product.

use std::ops::ControlFlow;

use crate::{Finite, Joins, MeetSemilattice, Poset};

impl<P: Poset, Q: Poset> Poset for (P, Q) {
    type Element = (P::Element, Q::Element);

    fn contains(&self, x: &Self::Element) -> bool {
        self.0.contains(&x.0) && self.1.contains(&x.1)
    }

    fn leq(&self, x: &Self::Element, y: &Self::Element) -> bool {
        self.0.leq(&x.0, &y.0) && self.1.leq(&x.1, &y.1)
    }

    fn for_each_lower_cover<B>(
        &self,
        (p, q): &Self::Element,
        mut visit: impl FnMut(&Self::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.0
            .for_each_lower_cover(p, |p| visit(&(p.clone(), q.clone())))?;
        self.1
            .for_each_lower_cover(q, |q| visit(&(p.clone(), q.clone())))
    }

    fn label(&self, x: &Self::Element) -> String {
        format!("({} × {})", self.0.label(&x.0), self.1.label(&x.1))
    }
}

impl<P: MeetSemilattice, Q: MeetSemilattice> MeetSemilattice for (P, Q) {
    fn bottom(&self) -> Self::Element {
        (self.0.bottom(), self.1.bottom())
    }

    fn meet(&self, x: &Self::Element, y: &Self::Element) -> Self::Element {
        (self.0.meet(&x.0, &y.0), self.1.meet(&x.1, &y.1))
    }

    fn for_each_ungar_move<B>(
        &self,
        (p, q): &Self::Element,
        mut visit: impl FnMut(&Self::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.0
            .for_each_ungar_move(p, |p| visit(&(p.clone(), q.clone())))?;
        self.1.for_each_ungar_move(q, |q| {
            visit(&(p.clone(), q.clone()))?;
            self.0
                .for_each_ungar_move(p, |p| visit(&(p.clone(), q.clone())))
        })
    }

    fn pop(&self, x: &Self::Element) -> Self::Element {
        (self.0.pop(&x.0), self.1.pop(&x.1))
    }
}

impl<P: Joins, Q: Joins> Joins for (P, Q) {
    fn join(&self, x: &Self::Element, y: &Self::Element) -> Option<Self::Element> {
        self.0.join(&x.0, &y.0).zip(self.1.join(&x.1, &y.1))
    }

    fn for_each_upper_cover<B>(
        &self,
        (p, q): &Self::Element,
        mut visit: impl FnMut(&Self::Element) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.0
            .for_each_upper_cover(p, |p| visit(&(p.clone(), q.clone())))?;
        self.1
            .for_each_upper_cover(q, |q| visit(&(p.clone(), q.clone())))
    }
}

impl<P: Finite, Q: Finite> Finite for (P, Q) {
    fn maximal_elements(&self) -> Vec<Self::Element> {
        let seconds = self.1.maximal_elements();
        (self.0.maximal_elements().iter())
            .flat_map(|p| seconds.iter().map(|q| (p.clone(), q.clone())))
            .collect()
    }

    fn top(&self) -> Option<Self::Element> {
        self.0.top().zip(self.1.top())
    }

    fn size_at_least(&self) -> u64 {
        self.0
            .size_at_least()
            .saturating_mul(self.1.size_at_least())
    }
}
