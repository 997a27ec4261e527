//! Which call each inlined instruction belongs to, so that the call can still be timed where it lies.
//!
//! Passes carry this along in every [`Location`], and never read it. Only those that copy code have a duty: the inliner
//! to [`adopt`](InlinedCalls::adopt) its callee's locations, and whatever copies a loop's body to take a [`NextTrip`].

use rustc_hash::FxHashMap;

use super::{Block, Function, Location};

/// A call that has been inlined into a function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InlinedCall {
    /// Where the callee is defined.
    pub(crate) callee: Location,
    /// Where the call stood, which may be within another inlined call.
    pub(crate) site: Location,
    /// Whether it stands for only some trips of a loop round it.
    pub(crate) is_unrolled: bool,
    /// Whether it has been copied for another trip, and so may be left without code when the copies replace the loop.
    pub(crate) has_copies: bool,
}

/// A function's inlined calls. [`Location::inlined`] numbers them from 1; each comes after the one that it lies in.
#[derive(Clone, Debug, Default)]
pub(crate) struct InlinedCalls(Vec<InlinedCall>);

impl InlinedCalls {
    /// Notes that the call at `site` is inlined. Gives what each location of the callee becomes in this function.
    pub(crate) fn adopt(&mut self, site: Location, callee: &Function) -> impl Fn(Location) -> Location + use<> {
        let number = self.add(InlinedCall { callee: callee.location, site, is_unrolled: false, has_copies: false });
        let adopted = move |location: Location| Location { inlined: number + location.inlined, ..location };
        self.0.extend(callee.inlined.0.iter().map(|&call| InlinedCall { site: adopted(call.site), ..call }));
        adopted
    }

    fn add(&mut self, call: InlinedCall) -> u32 {
        self.0.push(call);
        self.0.len() as u32
    }

    /// Each call with its number.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &InlinedCall)> {
        (1..).zip(&self.0)
    }

    /// The calls that a location lies in, with their numbers, from the inside out.
    pub(crate) fn around(&self, location: Location) -> impl Iterator<Item = (u32, &InlinedCall)> {
        let numbered =
            |location: Location| Some((location.inlined, self.0.get(location.inlined.checked_sub(1)? as usize)?));
        std::iter::successors(numbered(location), move |(_, call)| numbered(call.site))
    }
}

/// The locations for one more copy of a loop's body. A call that was inlined in the body is another call in the copy,
/// whereas the call that the whole loop lies in is still the same.
pub(crate) struct NextTrip {
    /// The number of the call that the loop lies in.
    owner: u32,
    renumbered: FxHashMap<u32, u32>,
}

impl NextTrip {
    /// `test` is the location of the branch that leaves or repeats the loop.
    pub(crate) fn new(test: Location) -> Self {
        Self { owner: test.inlined, renumbered: FxHashMap::default() }
    }

    /// Makes a block that has just been copied part of this trip.
    pub(crate) fn relocate(&mut self, function: &mut Function, copy: Block) {
        let Function { blocks, insts, inlined, .. } = function;
        for &value in &blocks[copy].insts {
            insts[value].location = self.of(inlined, insts[value].location);
        }
        blocks[copy].location = self.of(inlined, blocks[copy].location);
    }

    /// The location for the copy of something at `location`.
    pub(crate) fn of(&mut self, calls: &mut InlinedCalls, location: Location) -> Location {
        let inner: Vec<_> =
            calls.around(location).take_while(|it| it.0 != self.owner).map(|it| (it.0, *it.1)).collect();
        if inner.last().is_none_or(|(_, outermost)| outermost.site.inlined != self.owner) {
            return location;
        }
        let inlined = inner.into_iter().rev().fold(self.owner, |inlined, (number, call)| {
            calls.0[number as usize - 1] = InlinedCall { is_unrolled: true, has_copies: true, ..call };
            let copy =
                InlinedCall { site: Location { inlined, ..call.site }, is_unrolled: true, has_copies: false, ..call };
            *self.renumbered.entry(number).or_insert_with(|| calls.add(copy))
        });
        Location { inlined, ..location }
    }
}
