//! Reading and adding decorations.

use super::grammar::Enumerant;
use super::{Decoration, Id, Inst, LinkageType, Module, Op, Section, Stream, string_words};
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
            Op::MemberDecorate | Op::MemberDecorateIdEXT | Op::MemberDecorateString => (Some(inst.operand(1)), 3),
            _ => return None,
        };
        Some(Self { member, decoration: Decoration(inst.operand(first_operand - 1)), inst, first_operand })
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
        Some((self.inst.string_bytes(self.first_operand), LinkageType(*kind)))
    }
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
    first: Vec<u32>,
    links: Vec<Link>,
}

impl Decorations {
    pub(crate) fn new(module: &Module) -> Result<Self> {
        let annotations = module.section(Section::Annotations).clone();
        let (mut first, mut links) = (vec![0; module.bound()], Vec::new());
        let mut link =
            |target: Id, offset: usize, member: u32| links.push(Link { offset: offset as u32, member, next: target });
        for (offset, inst) in annotations.with_offsets() {
            match inst.op() {
                Op::GroupDecorate => inst.operands_from(1).iter().for_each(|&target| link(target, offset, 0)),
                Op::GroupMemberDecorate => {
                    inst.operands_from(1)
                        .as_chunks()
                        .0
                        .iter()
                        .for_each(|&[target, member]| link(target, offset, member));
                }
                _ if Annotation::of(inst).is_some() => link(inst.operand(0), offset, 0),
                _ => {}
            }
        }
        // `next` holds the target until here. Chaining from the back keeps each list in the module's order.
        for (index, link) in links.iter_mut().enumerate().rev() {
            link.next = first.get_mut(link.next as usize).map_or(0, |first| std::mem::replace(first, index as u32 + 1));
        }
        let index = Self { annotations, first, links };
        let applied =
            index.annotations.iter().filter(|inst| matches!(inst.op(), Op::GroupDecorate | Op::GroupMemberDecorate));
        if let Some(inst) =
            applied.into_iter().find(|inst| index.links(inst.operand(0)).nth(limits::GROUP_DECORATIONS).is_some())
        {
            return Err(
                Error::limit("the number of decorations in a group", limits::GROUP_DECORATIONS).about(inst.operand(0))
            );
        }
        Ok(index)
    }

    fn links(&self, id: Id) -> impl Iterator<Item = (Link, Inst<'_>)> {
        let link = |number: u32| self.links.get(number.checked_sub(1)? as usize).copied();
        std::iter::successors(self.first.get(id as usize).and_then(|&first| link(first)), move |last| link(last.next))
            .filter_map(|link| Some((link, self.annotations.at(link.offset as usize)?)))
    }

    /// Whether `id` or one of its members has any decoration.
    #[inline]
    pub(crate) fn any(&self, id: Id) -> bool {
        self.first.get(id as usize).is_some_and(|&first| first != 0)
    }

    /// The decorations of `id` and of its members.
    pub(crate) fn of(&self, id: Id) -> impl Iterator<Item = Annotation<'_>> {
        let mut own = self.links(id);
        // The decorations of the group that the last link applied, and the member that it applied them to.
        let (mut group, mut member) = (self.links(0), None);
        std::iter::from_fn(move || {
            loop {
                if let Some(found) = group.find_map(|(_, inst)| Annotation::of(inst)) {
                    return Some(Annotation { member, ..found });
                }
                let (link, inst) = own.next()?;
                if let Some(found) = Annotation::of(inst) {
                    return Some(found);
                }
                (group, member) =
                    (self.links(inst.operand(0)), (inst.op() == Op::GroupMemberDecorate).then_some(link.member));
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
    /// Decorates `target`, with `OpDecorateId` where the decoration takes ids. `operands` are words, strings included.
    pub(crate) fn decorate(&mut self, target: Id, decoration: Decoration, operands: &[u32]) {
        let op = if decoration.info().is_some_and(Enumerant::takes_ids) { Op::DecorateId } else { Op::Decorate };
        self.section_mut(Section::Annotations).push_parts(op, &[target, decoration.0], operands);
    }

    pub(crate) fn set_linkage(&mut self, target: Id, name: &[u8], linkage: LinkageType) {
        let operands: Vec<u32> = string_words(name).chain([linkage.0]).collect();
        self.decorate(target, Decoration::LinkageAttributes, &operands);
    }
}
