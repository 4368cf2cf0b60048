//! The debug instructions of module scope, and their order: each follows those that it names.
//!
//! A type may hold a pointer to itself, and then no such order exists. The OpenCL set lets a composite name its members
//! before they are defined. The non-semantic sets do not, so there the pointer gets a forward declaration of the type,
//! which a debugger resolves by name.

use super::Describer;
use crate::calls::debug::{Instruction, Slot, numbers};
use crate::error::Result;
use crate::graph::Dominators;
use crate::spirv::{Id, Op};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct EntryId(u32);

impl EntryId {
    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operand {
    Id(Id),
    /// A literal, or in a non-semantic set a constant.
    Number(u32),
    /// `DebugInfoNone`.
    None,
    Entry(EntryId, Link),
}

/// Why one entry names another, which says what may stand in for that in a cycle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Link {
    /// From a composite to a member.
    Member,
    /// From a member to its type, where that takes room in the composite.
    Content,
    Scope,
    FunctionType,
    Other,
}

struct Entry {
    id: Id,
    instruction: Instruction,
    operands: Vec<Operand>,
    /// The strings of the `DebugSourceContinued` that follow it.
    sequel: Vec<Id>,
}

pub(super) struct Graph {
    entries: Vec<Entry>,
}

impl Graph {
    pub(super) fn with_capacity(entries: usize) -> Self {
        Self { entries: Vec::with_capacity(entries) }
    }

    pub(super) fn add(&mut self, id: Id, instruction: Instruction, operands: Vec<Operand>) -> EntryId {
        self.entries.push(Entry { id, instruction, operands, sequel: Vec::new() });
        EntryId(self.entries.len() as u32 - 1)
    }

    pub(super) fn define(&mut self, entry: EntryId, instruction: Instruction, operands: Vec<Operand>) {
        let entry = &mut self.entries[entry.index()];
        entry.instruction = instruction;
        entry.operands = operands;
    }

    pub(super) fn continue_source(&mut self, source: EntryId, parts: Vec<Id>) {
        self.entries[source.index()].sequel = parts;
    }

    pub(super) fn id(&self, entry: EntryId) -> Id {
        self.entries[entry.index()].id
    }

    /// A number for each entry, which is the same for those that lie on one cycle.
    fn components(&self) -> Vec<u32> {
        let count = self.entries.len() as u32;
        let mut analysis = Dominators::default();
        // The first vertex leads to all the others, which are the entries.
        analysis.connect(self.entries.len() + 1, |vertex, successors| match vertex.checked_sub(1) {
            None => successors.extend(1..=count),
            Some(entry) => {
                successors.extend(self.entries[entry as usize].operands.iter().filter_map(|operand| match operand {
                    Operand::Entry(target, _) => Some(target.0 + 1),
                    _ => None,
                }));
            }
        });
        analysis.components().into_iter().skip(1).map(|found| found.map_or(0, |component| component.number)).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Waiting,
    Open,
    Written,
}

impl Describer<'_> {
    pub(super) fn write_graph(&mut self) -> Result<()> {
        let unit = self.parent_unit();
        let function_type = self.plain_function_type();
        let mut components = self.graph.components();
        let may_look_ahead = !self.format.is_non_semantic() || self.has_extras;
        if !may_look_ahead {
            self.declare_forward(&mut components);
        }
        let none = self.nothing();
        let count = components.len();
        let mut progress = vec![Progress::Waiting; count];
        let entries = &self.graph.entries;
        let with = |instruction| (0..count).filter(move |&index| entries[index].instruction == instruction);
        // The Khronos translator wants a unit before all else, and a composite before a global that names its member.
        let roots: Vec<usize> = with(Instruction::Unit).chain(with(Instruction::Composite)).chain(0..count).collect();
        let mut path: Vec<(usize, usize)> = Vec::new();
        self.write_entry(none.index());
        progress.resize(self.graph.entries.len(), Progress::Waiting);
        progress[none.index()] = Progress::Written;
        let prelude = [unit, function_type].into_iter().filter_map(|operand| match operand {
            Operand::Entry(entry, _) => Some(entry.index()),
            _ => None,
        });
        for root in prelude.chain(roots) {
            path.extend((progress[root] == Progress::Waiting).then_some((root, 0)));
            while let Some((index, position)) = path.pop() {
                progress[index] = Progress::Open;
                let Some(operand) = self.graph.entries[index].operands.get_mut(position) else {
                    progress[index] = Progress::Written;
                    self.write_entry(index);
                    self.growth.check(self.out.words())?;
                    continue;
                };
                path.push((index, position + 1));
                let Operand::Entry(target, link) = *operand else { continue };
                match (progress[target.index()], link) {
                    (_, Link::Member) if may_look_ahead && components[target.index()] == components[index] => {}
                    (Progress::Waiting, _) => path.push((target.index(), 0)),
                    (Progress::Written, _) => {}
                    // A function may return a type of its own scope. No other cycle is left in sound IR.
                    (Progress::Open, Link::Scope) => *operand = unit,
                    (Progress::Open, Link::FunctionType) => *operand = function_type,
                    (Progress::Open, _) => *operand = Operand::None,
                }
            }
        }
        Ok(())
    }

    /// Leads each link that closes a cycle through a composite to a forward declaration of that.
    fn declare_forward(&mut self, components: &mut Vec<u32>) {
        let slots = Instruction::Composite.slots(self.format);
        let mut declarations = vec![None; components.len()];
        let mut index = 0;
        while index < self.graph.entries.len() {
            for position in 0..self.graph.entries[index].operands.len() {
                let Operand::Entry(target, link) = self.graph.entries[index].operands[position] else { continue };
                let whole = &self.graph.entries[target.index()];
                let is_cycle = components[target.index()] == components[index];
                if !is_cycle || link == Link::Content || whole.instruction != Instruction::Composite {
                    continue;
                }
                let as_forward = |(&slot, &operand)| match (slot, operand) {
                    (Slot::Flags, Operand::Number(flags)) => Operand::Number(flags | numbers::FORWARD),
                    _ => operand,
                };
                let operands = slots.iter().zip(&whole.operands).map(as_forward).collect();
                // A declaration may have taken over a link to another, which stays as it is.
                let Some(declaration) = declarations.get_mut(target.index()) else { continue };
                let declaration = *declaration.get_or_insert_with(|| {
                    components.push(components[index]);
                    self.graph.add(self.out.fresh_value(self.void), Instruction::Composite, operands)
                });
                self.graph.entries[index].operands[position] = Operand::Entry(declaration, link);
            }
            index += 1;
        }
    }

    fn write_entry(&mut self, index: usize) {
        /// What an instruction holds besides its opcode, type, result, set and number.
        const MOST_OPERANDS: usize = u16::MAX as usize - 5;
        let entry = &mut self.graph.entries[index];
        let Entry { id, instruction, .. } = *entry;
        let mut operands = std::mem::take(&mut entry.operands);
        let sequel = std::mem::take(&mut entry.sequel);
        if operands.len() > MOST_OPERANDS {
            self.note_dropped("the end of a very long list");
            operands.truncate(MOST_OPERANDS);
        }
        let words = self.words(&operands);
        self.out.add_global(Op::ExtInst, (self.void, id, self.set, instruction as u32, &words[..]));
        for text in sequel {
            let id = self.out.fresh_id();
            self.out.add_global(Op::ExtInst, (self.void, id, self.set, Instruction::SourceContinued as u32, text));
        }
    }
}
