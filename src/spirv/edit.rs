//! Tidying after a pass: names and decorations follow their values, and what is no longer used goes.

use super::decorations::applied_group;
use super::{Annotation, Decoration, Id, IdMap, IdSet, Inst, Module, Op, Section, Sieve, Stream, view};
use crate::error::{Error, Result};
use crate::presized;
use foldhash::{HashMap, HashSet};
use std::collections::hash_map::Entry;

/// Names and decorations all have their target as their first operand.
const TARGET: usize = 0;

/// What becomes of a name or decoration.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Keep,
    Drop,
    MoveTo(Id),
}

/// How often each id is used. A count that reaches the greatest byte stays there, and equals no number.
pub(crate) struct Uses(IdMap<u8>);

impl Uses {
    #[inline]
    pub(crate) fn are(&self, id: Id, times: u32) -> bool {
        let count = self.0.get(id);
        count != u8::MAX && u32::from(count) == times
    }

    #[inline]
    pub(crate) fn add(&mut self, id: Id) {
        if let Some(count) = self.0.get_mut(id) {
            *count = count.saturating_add(1);
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: Id) {
        if let Some(count) = self.0.get_mut(id).filter(|count| ![0, u8::MAX].contains(count)) {
            *count -= 1;
        }
    }
}

impl Module {
    /// Asks `fate` about each name (with `None`) and each decoration, by its target.
    ///
    /// What moves gives way to a name, or to the same decoration, that its new target has already. A group is kept
    /// where all its decorations are; otherwise the target leaves it, and gets those that survive one by one.
    pub(crate) fn retarget(&mut self, fate: impl Fn(Id, Option<Decoration>) -> Fate) {
        let mut moved = Stream::default();
        let mut survives = |inst: Inst<'_>, fate: Fate| {
            if let Fate::MoveTo(target) = fate {
                moved.copy(inst)[TARGET] = target.word();
            }
            fate == Fate::Keep
        };
        self.section_mut(Section::Names).retain(|inst| {
            !matches!(inst.op(), Op::Name | Op::MemberName) || survives(inst, fate(inst.id(TARGET), None))
        });
        let mut has_groups = false;
        self.section_mut(Section::Annotations).retain(|inst| {
            has_groups |= inst.op() == Op::DecorationGroup;
            Annotation::of(inst).is_none_or(|found| survives(inst, fate(inst.id(TARGET), Some(found.decoration))))
        });
        if has_groups {
            self.retarget_groups(&fate, &mut moved);
        }
        if !moved.is_empty() {
            self.add_unless_present(&moved);
        }
    }

    fn retarget_groups(&mut self, fate: &impl Fn(Id, Option<Decoration>) -> Fate, moved: &mut Stream) {
        let old = self.take(Section::Annotations);
        let groups = old.iter().filter(|inst| inst.op() == Op::DecorationGroup).filter_map(Inst::result);
        let mut members: HashMap<Id, Vec<Annotation<'_>>> = groups.map(|group| (group, Vec::new())).collect();
        for found in old.iter().filter_map(Annotation::of) {
            members.entry(found.target()).and_modify(|list| list.push(found));
        }
        let mut new = Stream::with_capacity(old.len());
        let mut emptied = HashSet::default();
        for inst in old.iter() {
            let applied = view::GroupDecorate::matching(inst);
            let Some((applied, group)) = applied.and_then(|applied| Some((applied, members.get(&applied.group)?)))
            else {
                new.copy(inst);
                continue;
            };
            let mut staying = Vec::new();
            for &target in applied.targets {
                let fates = || group.iter().map(|found| (found.inst, fate(target, Some(found.decoration))));
                if fate(target, None) == Fate::Keep && fates().all(|(_, fate)| fate == Fate::Keep) {
                    staying.push(target);
                    continue;
                }
                for (decoration, fate) in fates() {
                    match fate {
                        Fate::Keep => moved.copy(decoration)[TARGET] = target.word(),
                        Fate::MoveTo(target) => moved.copy(decoration)[TARGET] = target.word(),
                        Fate::Drop => {}
                    }
                }
            }
            if staying.is_empty() {
                emptied.insert(applied.group);
            } else {
                new.push(Op::GroupDecorate, (applied.group, &staying));
            }
        }
        // A group that has lost its last target goes, since its decorations would still need their capabilities.
        for group in new.iter().filter_map(applied_group) {
            emptied.remove(&group);
        }
        new.retain(|inst| !emptied.contains(&inst.id(TARGET)));
        self.section_mut(Section::Names).retain(|inst| !emptied.contains(&inst.id(TARGET)));
        self.put(Section::Annotations, new);
    }

    fn add_unless_present(&mut self, moved: &Stream) {
        let targets: HashSet<Id> = moved.iter().map(|inst| inst.id(TARGET)).collect();
        let present =
            [Section::Names, Section::Annotations].into_iter().flat_map(|section| self.section(section).iter());
        let mut slots: HashSet<_> =
            present.filter(|inst| targets.contains(&inst.id(TARGET))).filter_map(slot).collect();
        let new: Vec<Inst<'_>> =
            moved.iter().filter(|&inst| slot(inst).is_some_and(|slot| slots.insert(slot))).collect();
        for inst in new {
            let section = if Annotation::of(inst).is_some() { Section::Annotations } else { Section::Names };
            self.section_mut(section).copy(inst);
        }
    }

    /// Merges equal decorations of one id, and refuses differing ones where the decoration may stand only once.
    pub(crate) fn merge_decorations(&mut self) -> Result<()> {
        // Most ids have one decoration, and need no entry in the map.
        let mut counts = IdMap::<u8>::new(self.bound());
        let annotations = self.section(Section::Annotations);
        for inst in annotations.iter() {
            if let Some(count) = counts.get_mut(inst.id(TARGET)) {
                *count = count.saturating_add(1);
            }
        }
        let mut slots = presized::map();
        let mut repeats = Vec::new();
        for (index, inst) in annotations.iter().enumerate() {
            let shared = counts.get(inst.id(TARGET)) > 1;
            let Some(found) = Annotation::of(inst).filter(|_| shared) else { continue };
            match slots.entry(slot(inst)) {
                Entry::Vacant(entry) => drop(entry.insert(found.operands())),
                Entry::Occupied(entry) if *entry.get() == found.operands() => repeats.push(index),
                Entry::Occupied(_) => {
                    return Err(Error::malformed(format!(
                        "one id has two differing {:?} decorations",
                        found.decoration
                    ))
                    .with_help("keep the one that is meant")
                    .about(inst.id(TARGET)));
                }
            }
        }
        let mut repeats = repeats.into_iter().peekable();
        let mut index = 0..;
        self.section_mut(Section::Annotations).retain(|_| repeats.next_if_eq(&index.next().unwrap_or(0)).is_none());
        Ok(())
    }

    /// Removes each of the types and constants `candidates` that nothing uses, and then those that only they used,
    /// with their names and decorations.
    pub(crate) fn prune(&mut self, candidates: impl IntoIterator<Item = Id>) {
        let pending: Vec<Id> = candidates.into_iter().collect();
        if !pending.is_empty() {
            let uses = self.count_uses_of(&pending);
            self.prune_counted(pending, uses);
        }
    }

    /// As [`Module::prune`], for a caller that has the result of [`Module::count_uses_of`] them.
    pub(crate) fn prune_counted(&mut self, mut pending: Vec<Id>, mut uses: Uses) {
        let mut removed = IdSet::new(self.bound());
        while let Some(id) = pending.pop() {
            let Some(inst) = self.global(id).filter(|inst| inst.op().is_type() || inst.op().is_fixed_constant()) else {
                continue;
            };
            if uses.are(id, 0) && removed.insert(id) {
                self.each_use(inst, |used| {
                    uses.remove(used);
                    pending.push(used);
                });
            }
        }
        let mut globals = self.take(Section::Globals);
        globals.retain(|inst| inst.result().is_none_or(|id| !removed.contains(id)));
        self.put(Section::Globals, globals);
        self.retarget(|id, _| if removed.contains(id) { Fate::Drop } else { Fate::Keep });
    }

    /// As [`Module::count_uses`], but only for the `roots` and the globals that they are made of. Of the uses that one
    /// has in functions, some may not be counted, but never all.
    pub(crate) fn count_uses_of(&self, roots: &[Id]) -> Uses {
        let mut is_open = IdSet::new(self.bound());
        let mut pending = roots.to_vec();
        while let Some(id) = pending.pop() {
            if let Some(inst) = is_open.insert(id).then(|| self.global(id)).flatten() {
                self.each_use(inst, |part| pending.push(part));
            }
        }
        let mut uses = self.count_uses_in(Section::ALL.into_iter().filter(|&section| section != Section::Definitions));
        let code = self.section(Section::Definitions);
        let mut sieve = Sieve::new(code);
        for (offset, inst) in code.with_offsets() {
            if sieve.may_name(offset, inst, &is_open) {
                self.each_counted_use(inst, |id| {
                    uses.add(id);
                    is_open.remove(id);
                });
            }
        }
        uses
    }

    /// How often each id is used, or might be. Being named or decorated is no use.
    pub(crate) fn count_uses(&self) -> Uses {
        self.count_uses_in(Section::ALL)
    }

    fn count_uses_in(&self, sections: impl IntoIterator<Item = Section>) -> Uses {
        let mut uses = Uses(IdMap::new(self.bound()));
        for section in sections {
            self.section(section).iter().for_each(|inst| self.each_counted_use(inst, |id| uses.add(id)));
        }
        uses
    }

    #[inline]
    fn each_counted_use(&self, inst: Inst<'_>, count: impl FnMut(Id)) {
        match inst.op() {
            Op::Name | Op::MemberName | Op::Decorate | Op::DecorateString | Op::GroupDecorate => {}
            Op::MemberDecorate | Op::MemberDecorateString => {}
            Op::DecorateId => {
                view::Decorate::of(inst).decoration.parameters.iter().copied().map(Id::from_word).for_each(count);
            }
            _ => self.each_possible_use(inst, count),
        }
    }
}

/// What an id may have only one of: its name, a decoration, or one value of a decoration that may repeat.
#[derive(PartialEq, Eq, Hash)]
struct Slot<'a> {
    target: Id,
    member: Option<u32>,
    decoration: Option<Decoration>,
    value: &'a [u32],
}

fn slot(inst: Inst<'_>) -> Option<Slot<'_>> {
    let name = Slot { target: inst.id(TARGET), member: None, decoration: None, value: &[] };
    match inst.op() {
        Op::Name => Some(name),
        Op::MemberName => Some(Slot { member: Some(view::MemberName::of(inst).member), ..name }),
        _ => Annotation::of(inst).map(|found| {
            let once = found.decoration.info().is_some_and(|info| !info.repeatable);
            let value = if once { &[] } else { found.operands() };
            Slot { member: found.member, decoration: Some(found.decoration), value, ..name }
        }),
    }
}
