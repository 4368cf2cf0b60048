//! Reading and adding decorations.

use super::grammar::Enumerant;
use super::{Decoration, Id, IdMap, Inst, LinkageType, Literal, Module, Op, Operands, Section, Stream, Text, view};
use crate::error::{Error, Result};
use crate::limits;

/// One decoration of an id or of a member.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Annotation<'a> {
    pub(crate) member: Option<u32>,
    pub(crate) decoration: Decoration,
    /// The instruction that holds it. Its target is a group, if the decoration came through one.
    pub(crate) inst: Inst<'a>,
    /// The index in `inst` of the first operand after the decoration.
    pub(crate) first_operand: usize,
}

impl<'a> Annotation<'a> {
    /// The decoration that `inst` applies to its first operand, if it is such an instruction.
    #[inline]
    pub(crate) fn of(inst: Inst<'a>) -> Option<Self> {
        let (member, first_operand) = match inst.op() {
            Op::Decorate | Op::DecorateId | Op::DecorateString => (None, 2),
            Op::MemberDecorate | Op::MemberDecorateIdEXT | Op::MemberDecorateString => {
                (Some(view::MemberDecorate::of(inst).member), 3)
            }
            _ => return None,
        };
        Some(Self { member, decoration: Decoration(inst.operand(first_operand - 1)), inst, first_operand })
    }

    /// What its instruction decorates, which is a group if the decoration came through one.
    #[inline]
    pub(crate) fn target(self) -> Id {
        view::Decorate::of(self.inst).target
    }

    /// The words after the decoration.
    pub(crate) fn operands(self) -> &'a [u32] {
        self.inst.operands_from(self.first_operand)
    }

    pub(crate) fn operand(self, index: usize) -> u32 {
        self.inst.operand(self.first_operand + index)
    }

    /// The name and type of a `LinkageAttributes` decoration.
    pub(crate) fn linkage(self) -> Option<(Vec<u8>, LinkageType)> {
        let kind = self.operands().last().filter(|_| self.decoration == Decoration::LinkageAttributes)?;
        Some((Text::first_of(self.operands()).bytes(), LinkageType(*kind)))
    }
}

/// The decoration group that `inst` applies to its targets or their members, if it is such an instruction.
pub(super) fn applied_group(inst: Inst<'_>) -> Option<Id> {
    matches!(inst.op(), Op::GroupDecorate | Op::GroupMemberDecorate).then(|| view::GroupDecorate::of(inst).group)
}

/// One link of the list of an id's decorations.
#[derive(Clone, Copy)]
struct Link {
    /// The offset of a decoration, or of an instruction that applies a group.
    offset: u32,
    /// For `OpGroupMemberDecorate`, the member.
    member: u32,
    next: u32,
}

/// The decorations of each id at the time that it was made, those from groups included. It does not borrow the module.
pub(crate) struct Decorations {
    annotations: Stream,
    /// For each id, 1 more than the index of its first link.
    first: IdMap<u32>,
    links: Vec<Link>,
}

impl Decorations {
    pub(crate) fn new(module: &Module) -> Result<Self> {
        let annotations = module.section(Section::Annotations).clone();
        let mut links = Vec::new();
        let mut link = |target: Id, offset: usize, member: u32| {
            links.push(Link { offset: offset as u32, member, next: target.word() });
        };
        for (offset, inst) in annotations.with_offsets() {
            match inst.op() {
                Op::GroupDecorate => {
                    view::GroupDecorate::of(inst).targets.iter().for_each(|&target| link(target, offset, 0));
                }
                Op::GroupMemberDecorate => {
                    let (pairs, _) = view::GroupMemberDecorate::of(inst).targets.as_chunks();
                    pairs.iter().for_each(|&[target, member]| link(Id::from_word(target), offset, member));
                }
                _ => Annotation::of(inst).into_iter().for_each(|found| link(found.target(), offset, 0)),
            }
        }
        // `next` holds the target until here. Chaining from the back keeps each list in the module's order.
        let mut first = IdMap::new(module.bound());
        for (index, link) in links.iter_mut().enumerate().rev() {
            link.next = first.set(Id::from_word(link.next), index as u32 + 1);
        }
        let index = Self { annotations, first, links };
        let is_too_large = |&group: &Id| index.links(group).nth(limits::GROUP_DECORATIONS).is_some();
        if let Some(group) = index.annotations.iter().filter_map(applied_group).find(is_too_large) {
            return Err(Error::limit("the number of decorations in a group", limits::GROUP_DECORATIONS).about(group));
        }
        Ok(index)
    }

    fn links(&self, id: Id) -> impl Iterator<Item = (Link, Inst<'_>)> {
        let link = |number: u32| self.links.get(number.checked_sub(1)? as usize).copied();
        std::iter::successors(link(self.first.get(id)), move |last| link(last.next))
            .filter_map(|link| Some((link, self.annotations.at(link.offset as usize)?)))
    }

    /// Whether `id` or one of its members has any decoration.
    #[inline]
    pub(crate) fn any(&self, id: impl Into<Id>) -> bool {
        self.first.get(id) != 0
    }

    /// The decorations of `id` and of its members.
    pub(crate) fn of(&self, id: Id) -> impl Iterator<Item = Annotation<'_>> {
        let mut own = self.links(id);
        // The decorations of the group that the last link applied, and the member that it applied them to.
        let mut group = None;
        let mut member = None;
        std::iter::from_fn(move || {
            loop {
                if let Some(found) = group.iter_mut().flatten().find_map(|(_, inst)| Annotation::of(inst)) {
                    return Some(Annotation { member, ..found });
                }
                let (link, inst) = own.next()?;
                if let Some(found) = Annotation::of(inst) {
                    return Some(found);
                }
                group = applied_group(inst).map(|group| self.links(group));
                member = (inst.op() == Op::GroupMemberDecorate).then_some(link.member);
            }
        })
    }

    /// The first such decoration of `id` itself.
    pub(crate) fn find(&self, id: Id, decoration: Decoration) -> Option<Annotation<'_>> {
        self.of(id).find(|found| found.decoration == decoration && found.member.is_none())
    }

    /// The name under which `id` is imported or exported.
    pub(crate) fn linkage(&self, id: Id) -> Option<(Vec<u8>, LinkageType)> {
        self.find(id, Decoration::LinkageAttributes)?.linkage()
    }
}

impl Module {
    /// Every decoration, in order. One that comes through a group has the group as its target.
    pub(crate) fn annotations(&self) -> impl Iterator<Item = Annotation<'_>> {
        self.section(Section::Annotations).iter().filter_map(Annotation::of)
    }

    /// Decorates `target`, with `OpDecorateId` where the decoration takes ids.
    pub(crate) fn decorate(&mut self, target: impl Into<Id>, decoration: Decoration, parameters: impl Operands) {
        let op = if decoration.info().is_some_and(Enumerant::takes_ids) { Op::DecorateId } else { Op::Decorate };
        self.section_mut(Section::Annotations).push(op, (target.into(), decoration, parameters));
    }

    /// Gives `target` a decoration of another id.
    pub(crate) fn copy_decoration(&mut self, found: Annotation<'_>, target: Id) {
        self.section_mut(Section::Annotations).push(found.inst.op(), (target, found.inst.operands_from(1)));
    }

    pub(crate) fn set_linkage(&mut self, target: Id, name: &[u8], linkage: LinkageType) {
        self.decorate(target, Decoration::LinkageAttributes, (Literal(name), linkage));
    }
}
