//! Groups of lifetimes that never overlap, and so can share one place.

use std::ops::Range;

pub(super) type Span = Range<u32>;

pub(super) struct Webs {
    parents: Vec<usize>,
    /// For a root, its members' spans in order.
    spans: Vec<Vec<Span>>,
}

impl Webs {
    /// One web for each list of spans, which must be in order.
    pub(super) fn new(spans: Vec<Vec<Span>>) -> Self {
        Self { parents: (0..spans.len()).collect(), spans }
    }

    pub(super) fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(super) fn spans(&self, root: usize) -> &[Span] {
        &self.spans[root]
    }

    /// Joins two members' webs unless they overlap, and says whether they are now one.
    pub(super) fn unite(&mut self, a: usize, b: usize) -> bool {
        let (mut large, mut small) = (self.root(a), self.root(b));
        if large == small {
            return true;
        }
        if self.spans[large].len() < self.spans[small].len() {
            (large, small) = (small, large);
        }
        let place = |spans: &[Span], new: &Span| spans.partition_point(|span| span.end <= new.start);
        let overlaps =
            |new: &Span| self.spans[large].get(place(&self.spans[large], new)).is_some_and(|next| next.start < new.end);
        if self.spans[small].iter().any(overlaps) {
            return false;
        }
        for mut new in std::mem::take(&mut self.spans[small]) {
            let spans = &mut self.spans[large];
            let at = place(spans, &new);
            if spans.get(at).is_some_and(|next| next.start == new.end) {
                new.end = spans.remove(at).end;
            }
            match spans[..at].last_mut() {
                Some(previous) if previous.end == new.start => previous.end = new.end,
                _ => spans.insert(at, new),
            }
        }
        self.parents[small] = large;
        true
    }
}
