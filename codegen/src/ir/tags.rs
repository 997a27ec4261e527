//! The source language's promise that accesses of unrelated types touch different bytes: LLVM's `!tbaa`.

use rustc_hash::FxHashMap;

use crate::entity::{Table, entity};

entity!(
    /// A type, by its name and members, so that files that declare it alike share it.
    TypeId, "type"
);
entity!(
    /// What a load or store takes the memory for.
    Tag, "tag"
);

/// A struct's members with their offsets, a scalar's one more general type, or nothing for a language's root.
pub(crate) type Members = Vec<(u32, TypeId)>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    types: Table<TypeId, Members>,
    type_ids: FxHashMap<(String, Members), TypeId>,
    /// From the outermost struct that an access goes through, by ever smaller members, to the root.
    paths: Table<Tag, Vec<(TypeId, u32)>>,
    tags: FxHashMap<(TypeId, u32), Tag>,
}

impl Tags {
    pub(crate) fn declare(&mut self, name: &str, members: Members) -> TypeId {
        *self.type_ids.entry((name.to_owned(), members.clone())).or_insert_with(|| self.types.push(members))
    }

    /// The tag of an access at this offset of this type.
    pub(crate) fn tag(&mut self, base: TypeId, offset: u32) -> Tag {
        let inward = |&(outer, offset): &(TypeId, u32)| {
            let &(start, member) = self.types[outer].iter().rfind(|member| member.0 <= offset)?;
            Some((member, offset - start))
        };
        let path = || std::iter::successors(Some((base, offset)), inward).collect();
        *self.tags.entry((base, offset)).or_insert_with(|| self.paths.push(path()))
    }

    pub(crate) fn may_alias(&self, a: Tag, b: Tag) -> bool {
        let (a, b) = (&self.paths[a], &self.paths[b]);
        let meets = |path: &[(TypeId, u32)], (base, offset): (TypeId, u32)| {
            path.iter().find(|step| step.0 == base).map(|step| step.1 == offset)
        };
        let root = |path: &[(TypeId, u32)]| path.last().map(|step| step.0);
        // Languages promise nothing about one another.
        meets(a, b[0]).or(meets(b, a[0])).unwrap_or(root(a) != root(b))
    }
}
