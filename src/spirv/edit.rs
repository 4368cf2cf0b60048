//! Tidying after a pass: names and decorations follow their values, and what is no longer used goes.

use super::{Annotation, Decoration, Id, Inst, Module, Op, Section, Stream};
use crate::error::{Error, Result};
use foldhash::{HashMap, HashSet};
use std::collections::hash_map::Entry;

/// What becomes of a name or decoration.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Keep,
    Drop,
    MoveTo(Id),
}

/// How often each id is used. A count that reaches the greatest byte stays there, and equals no number.
pub(crate) struct Uses(Vec<u8>);

impl Uses {
    #[inline]
    pub(crate) fn are(&self, id: Id, times: u32) -> bool {
        self.0.get(id as usize).is_some_and(|&count| count != u8::MAX && u32::from(count) == times)
    }

    #[inline]
    pub(crate) fn add(&mut self, id: Id) {
        if let Some(count) = self.0.get_mut(id as usize) {
            *count = count.saturating_add(1);
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: Id) {
        if let Some(count) = self.0.get_mut(id as usize).filter(|count| ![0, u8::MAX].contains(count)) {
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
                moved.copy(inst)[0] = target;
            }
            fate == Fate::Keep
        };
        self.section_mut(Section::Names).retain(|inst| {
            !matches!(inst.op(), Op::Name | Op::MemberName) || survives(inst, fate(inst.operand(0), None))
        });
        let mut has_groups = false;
        self.section_mut(Section::Annotations).retain(|inst| {
            has_groups |= inst.op() == Op::DecorationGroup;
            Annotation::of(inst).is_none_or(|found| survives(inst, fate(inst.operand(0), Some(found.decoration))))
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
        let mut members: HashMap<Id, Vec<Annotation<'_>>> = HashMap::default();
        members
            .extend(old.iter().filter(|inst| inst.op() == Op::DecorationGroup).map(|inst| (inst.result(), Vec::new())));
        for found in old.iter().filter_map(Annotation::of) {
            members.entry(found.inst.operand(0)).and_modify(|list| list.push(found));
        }
        let (mut new, mut emptied) = (Stream::with_capacity(old.len()), HashSet::default());
        for inst in old.iter() {
            let Some(group) = members.get(&inst.operand(0)).filter(|_| inst.op() == Op::GroupDecorate) else {
                new.copy(inst);
                continue;
            };
            let mut operands = vec![inst.operand(0)];
            for &target in inst.operands_from(1) {
                let fates = || group.iter().map(|found| (found.inst, fate(target, Some(found.decoration))));
                if fate(target, None) == Fate::Keep && fates().all(|(_, fate)| fate == Fate::Keep) {
                    operands.push(target);
                    continue;
                }
                for (decoration, fate) in fates() {
                    match fate {
                        Fate::Keep => moved.copy(decoration)[0] = target,
                        Fate::MoveTo(target) => moved.copy(decoration)[0] = target,
                        Fate::Drop => {}
                    }
                }
            }
            if operands.len() > 1 {
                new.push(Op::GroupDecorate, &operands);
            } else {
                emptied.insert(inst.operand(0));
            }
        }
        // A group that has lost its last target goes, since its decorations would still need their capabilities.
        for inst in new.iter().filter(|inst| matches!(inst.op(), Op::GroupDecorate | Op::GroupMemberDecorate)) {
            emptied.remove(&inst.operand(0));
        }
        new.retain(|inst| !emptied.contains(&inst.operand(0)));
        self.section_mut(Section::Names).retain(|inst| !emptied.contains(&inst.operand(0)));
        self.put(Section::Annotations, new);
    }

    fn add_unless_present(&mut self, moved: &Stream) {
        let targets: HashSet<Id> = moved.iter().map(|inst| inst.operand(0)).collect();
        let present =
            [Section::Names, Section::Annotations].into_iter().flat_map(|section| self.section(section).iter());
        let mut slots: HashSet<_> =
            present.filter(|inst| targets.contains(&inst.operand(0))).filter_map(slot).collect();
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
        let mut counts = vec![0u8; self.bound()];
        let annotations = self.section(Section::Annotations);
        for inst in annotations.iter() {
            if let Some(count) = counts.get_mut(inst.operand(0) as usize) {
                *count = count.saturating_add(1);
            }
        }
        let (mut slots, mut repeats) = (HashMap::default(), Vec::new());
        for (index, inst) in annotations.iter().enumerate() {
            let shared = counts.get(inst.operand(0) as usize).is_some_and(|&count| count > 1);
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
                    .about(inst.operand(0)));
                }
            }
        }
        let (mut repeats, mut index) = (repeats.into_iter().peekable(), 0..);
        self.section_mut(Section::Annotations).retain(|_| repeats.next_if_eq(&index.next().unwrap_or(0)).is_none());
        Ok(())
    }

    /// Removes each of the types and constants `candidates` that nothing uses, and then those that only they used,
    /// with their names and decorations.
    pub(crate) fn prune(&mut self, candidates: impl IntoIterator<Item = Id>) {
        let pending: Vec<Id> = candidates.into_iter().collect();
        if !pending.is_empty() {
            self.prune_counted(pending, self.count_uses());
        }
    }

    /// As [`Module::prune`], for a caller that has the result of [`Module::count_uses`].
    pub(crate) fn prune_counted(&mut self, mut pending: Vec<Id>, mut uses: Uses) {
        let mut removed = vec![false; self.bound()];
        while let Some(id) = pending.pop() {
            let Some(inst) = self.global(id).filter(|inst| inst.op().is_type() || inst.op().is_fixed_constant()) else {
                continue;
            };
            if uses.are(id, 0) && !std::mem::replace(&mut removed[id as usize], true) {
                self.each_id(inst, |index| {
                    uses.remove(inst.operand(index));
                    pending.push(inst.operand(index));
                });
            }
        }
        let is_removed = |id: Id| removed.get(id as usize) == Some(&true);
        let mut globals = self.take(Section::Globals);
        globals.retain(|inst| !is_removed(inst.result()));
        self.put(Section::Globals, globals);
        self.retarget(|id, _| if is_removed(id) { Fate::Drop } else { Fate::Keep });
    }

    /// How often each id is used, or might be. Being named or decorated is no use.
    pub(crate) fn count_uses(&self) -> Uses {
        let mut uses = Uses(vec![0; self.bound()]);
        let mut count = |id: Id| uses.add(id);
        for section in Section::ALL {
            for inst in self.section(section).iter() {
                match inst.op() {
                    Op::Name | Op::MemberName | Op::Decorate | Op::DecorateString | Op::GroupDecorate => {}
                    Op::MemberDecorate | Op::MemberDecorateString => {}
                    Op::DecorateId => inst.operands_from(2).iter().copied().for_each(&mut count),
                    _ => self.each_possible_use(inst, &mut count),
                }
            }
        }
        uses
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
    let name = Slot { target: inst.operand(0), member: None, decoration: None, value: &[] };
    match inst.op() {
        Op::Name => Some(name),
        Op::MemberName => Some(Slot { member: Some(inst.operand(1)), ..name }),
        _ => Annotation::of(inst).map(|found| {
            let once = found.decoration.info().is_some_and(|info| !info.repeatable);
            let value = if once { &[] } else { found.operands() };
            Slot { member: found.member, decoration: Some(found.decoration), value, ..name }
        }),
    }
}
