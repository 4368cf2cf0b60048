//! Reads debug instructions, of any format and producer, into debug nodes.
//!
//! LLVM drops all debug information of a module if one node breaks a rule. So each operand is checked here to be what
//! its place needs, and one that is not is left out. Nothing of this is a reason to refuse a module.
//!
//! The instructions are taken so that each follows those that it is made of. Composites and functions may lie on cycles:
//! they are declared in that order, and defined at the end.

mod expressions;
mod operands;
mod scopes;
mod sources;
mod types;

use foldhash::{HashMap, HashSet};

use super::{Entry, Writer};
use crate::calls::debug::{Instruction, Slot, slot};
use crate::error::Result;
use crate::llvm::debug::{Field, Fields, NodeKind};
use crate::llvm::{GlobalId, MetadataId, Name, ValueKind};
use crate::notes::Keep;
use crate::spirv::{Id, IdMap, IdSet, Op};
use crate::to_llvm::input::sets::Set;
pub(crate) use operands::DebugInst;

/// What the bodies of functions need to know of the debug information.
#[derive(Default)]
pub(crate) struct Descriptions {
    /// By id, one more than the place of its description.
    places: IdMap<u32>,
    descriptions: Vec<Description>,
    /// The subprogram of each function that has one.
    pub(crate) subprograms: HashMap<Id, Id>,
    /// The functions whose code names a scope.
    pub(crate) scoped: HashSet<Id>,
    /// The compile unit that is made up for functions that have only lines.
    unit_for_lines: Option<MetadataId>,
    /// The first file of each path.
    files: HashMap<Name, MetadataId>,
}

impl Descriptions {
    pub(crate) fn get(&self, id: Id) -> Option<Description> {
        self.descriptions.get((self.places.get(id) as usize).checked_sub(1)?).copied()
    }

    fn insert(&mut self, id: Id, description: Description) {
        self.descriptions.push(description);
        self.places.set(id, self.descriptions.len() as u32);
    }

    /// The description of `id`, if that is of the `wanted` sort.
    pub(crate) fn of(&self, id: Id, wanted: Sort) -> Option<Description> {
        self.get(id).filter(|description| description.sort == wanted)
    }
}

/// What a debug instruction has become.
#[derive(Clone, Copy, Default)]
pub(crate) struct Description {
    pub(crate) node: MetadataId,
    pub(crate) sort: Sort,
    /// The size of a type, or of the type of a variable, in bits. It is 0 if it is not known.
    pub(crate) size: u64,
    /// The subprogram that it lies in, if any. For an inlined call, that is the outermost one.
    pub(crate) function: MetadataId,
    unit: MetadataId,
    /// The path of its file.
    pub(crate) path: Name,
}

/// The places where a node may stand.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    #[default]
    Other,
    File,
    Unit,
    Type,
    FunctionType,
    Composite,
    Member,
    Subrange,
    TemplateParameter,
    Declaration,
    /// A function, or a block of one.
    LocalScope,
    Namespace,
    InlinedAt,
    Import,
    Global,
    Local,
    Expression,
}

impl Sort {
    fn is_type(self) -> bool {
        matches!(self, Sort::Type | Sort::FunctionType | Sort::Composite)
    }
}

struct Reader<'w, 'm> {
    writer: &'w mut Writer<'m>,
    /// In the order of the module, without those that stand among code and are about it.
    instructions: Vec<DebugInst<'m>>,
    positions: IdMap<Option<u32>>,
    /// The composite that lists each member.
    owners: HashMap<Id, Id>,
    /// The `DebugTypeTemplate` of each composite or function that has one.
    templates: HashMap<Id, DebugInst<'m>>,
    /// For a forward declaration of a composite, the definition if the module has it.
    definitions: HashMap<Id, Id>,
    /// The scope that each composite and function was declared in. Its parent may have been left out, to break a cycle.
    parents: HashMap<Id, MetadataId>,
    /// The ids that some instruction is made of.
    used: IdSet,
    /// What each unit or function lists, by its node and the field.
    lists: HashMap<(MetadataId, Field), Vec<MetadataId>>,
    /// The unit that a node lies in if it names no scope.
    first_unit: MetadataId,
    dwarf_version: u32,
    /// Whether the first unit is in C or C++.
    is_c: bool,
    /// Whether the number of an argument is a literal even in a non-semantic set, as the Khronos translator writes it.
    has_literal_arguments: bool,
}

/// Reads the debug information of the module, whose globals and functions are declared.
pub(crate) fn read_debug_information(writer: &mut Writer<'_>) -> Result<()> {
    if !writer.input.sets.has_debug_information() {
        return Ok(());
    }
    let bound = writer.input.spirv.bound();
    writer.debug.places = IdMap::new(bound);
    let mut reader = Reader {
        writer,
        instructions: Vec::new(),
        positions: IdMap::new(bound),
        owners: HashMap::default(),
        templates: HashMap::default(),
        definitions: HashMap::default(),
        parents: HashMap::default(),
        used: IdSet::new(bound),
        lists: HashMap::default(),
        first_unit: MetadataId::NULL,
        dwarf_version: 0,
        is_c: false,
        has_literal_arguments: false,
    };
    reader.collect();
    reader.declare_all()?;
    for position in 0..reader.instructions.len() {
        reader.define(reader.instructions[position]);
    }
    let macros = reader.macros()?;
    reader.finish_units(macros);
    Ok(())
}

impl<'m> Reader<'_, 'm> {
    fn collect(&mut self) {
        let input = self.writer.input;
        let mut function = None;
        for inst in input.spirv.instructions() {
            if inst.op() == Op::Function {
                function = inst.result();
            }
            let Some(Set::Debug(format)) = input.sets.of(inst) else { continue };
            let Some(found) = DebugInst::new(input.spirv, inst, format) else {
                self.writer.notes.dropped("a debug instruction that is not known", Keep::Nothing);
                continue;
            };
            match (found.instruction, found.rest()) {
                (Instruction::Scope, _) => self.writer.debug.scoped.extend(function),
                (Instruction::NoScope | Instruction::Line | Instruction::NoLine, _) => {}
                (Instruction::Declare | Instruction::Value, _) => {}
                (Instruction::FunctionDefinition, &[subprogram, function]) => {
                    self.writer.debug.subprograms.insert(function, subprogram);
                }
                _ => {
                    self.positions.set(found.id, Some(self.instructions.len() as u32));
                    self.instructions.push(found);
                }
            }
        }
        for &inst in &self.instructions {
            inst.id_at(Slot::Type).into_iter().for_each(|ty| _ = self.used.insert(ty));
            match inst.instruction {
                Instruction::Composite => self.owners.extend(inst.rest().iter().map(|&member| (member, inst.id))),
                Instruction::Template => self.templates.extend(inst.id_at(slot::ENTITY).map(|target| (target, inst))),
                Instruction::Function => {
                    self.writer
                        .debug
                        .subprograms
                        .extend(inst.id_at(slot::FUNCTION).map(|function| (function, inst.id)));
                }
                _ => {}
            }
        }
        // One subprogram describes one function, and the first of the module gets it.
        let mut taken = HashSet::default();
        let named = std::mem::take(&mut self.writer.debug.subprograms);
        let bodies = input.functions.iter().filter(|function| function.has_body()).map(|function| function.id());
        let pairs = bodies.filter_map(|function| Some((function, *named.get(&function)?)));
        self.writer.debug.subprograms = pairs.filter(|&(_, subprogram)| taken.insert(subprogram)).collect();
        self.find_definitions();
        self.has_literal_arguments = self.are_arguments_literal();
    }

    fn inst(&self, id: Id) -> Option<DebugInst<'m>> {
        self.positions.get(id).map(|position| self.instructions[position as usize])
    }

    /// The ids that must be declared before `inst` is.
    fn parts(&self, inst: DebugInst<'m>) -> Vec<Id> {
        match inst.instruction {
            _ if self.definitions.contains_key(&inst.id) => vec![self.definitions[&inst.id]],
            Instruction::Template => Vec::from_iter(inst.id_at(slot::ENTITY)),
            Instruction::Composite | Instruction::Function | Instruction::Declaration => {
                [Slot::Source, Slot::Parent].into_iter().filter_map(|slot| inst.id_at(slot)).collect()
            }
            Instruction::Operation | Instruction::EntryPoint => Vec::new(),
            Instruction::LocalVariable => inst.fixed_ids().collect(),
            Instruction::Member | Instruction::Inheritance => {
                inst.fixed_ids().chain(self.owners.get(&inst.id).copied()).collect()
            }
            _ => inst.fixed_ids().chain(inst.rest().iter().copied()).collect(),
        }
    }

    /// Declares each instruction after its parts. A part that closes a cycle is not there yet, and so is left out.
    fn declare_all(&mut self) -> Result<()> {
        let count = self.instructions.len();
        let instructions = &self.instructions;
        let positions =
            |is_wanted: fn(&DebugInst<'_>) -> bool| (0..count).filter(move |&at| is_wanted(&instructions[at]));
        // A source without text or checksum stands for the one of its path that has them.
        let sources = positions(|inst| inst.instruction == Instruction::Source && !inst.rest().is_empty());
        let units = positions(|inst| inst.instruction == Instruction::Unit);
        let roots: Vec<usize> = sources.chain(units).chain(0..count).collect();
        self.writer.debug.descriptions.reserve(count);
        self.writer.ir.metadata.reserve(2 * count);
        let mut is_seen = vec![false; count];
        let mut path: Vec<(DebugInst<'m>, Vec<Id>)> = Vec::new();
        for root in roots {
            let mut next = Some(root);
            loop {
                if let Some(position) = next.filter(|&position| !std::mem::replace(&mut is_seen[position], true)) {
                    let inst = self.instructions[position];
                    let parts = self.parts(inst);
                    parts.iter().for_each(|&part| _ = self.used.insert(part));
                    path.push((inst, parts));
                }
                let Some((inst, parts)) = path.last_mut() else { break };
                // A part that is no debug instruction is taken for the root, which is seen already.
                next = parts.pop().map(|part| self.positions.get(part).map_or(root, |position| position as usize));
                if next.is_none() {
                    let inst = *inst;
                    path.pop();
                    if let Some(description) = self.declare(inst)? {
                        self.writer.debug.insert(inst.id, description);
                    }
                }
            }
        }
        Ok(())
    }

    fn declare(&mut self, inst: DebugInst<'m>) -> Result<Option<Description>> {
        use Instruction as I;
        if let Some(&definition) = self.definitions.get(&inst.id) {
            return Ok(self.writer.debug.get(definition));
        }
        Ok(match inst.instruction {
            I::Source => Some(self.file(inst)?),
            I::Unit => Some(self.declare_unit(inst)),
            // Without a unit, LLVM takes no other node. Files still serve the lines.
            _ if self.first_unit == MetadataId::NULL => None,
            I::Template => inst.id_at(slot::ENTITY).and_then(|target| self.writer.debug.get(target)),
            I::Function | I::Declaration => Some(self.declare_function(inst)),
            I::Block | I::Discriminator => Some(self.block(inst)),
            I::Module | I::IntelModule => self.module(inst),
            I::InlinedAt => self.inlined_at(inst),
            I::Import => self.import(inst),
            I::GlobalVariable => Some(self.global_variable(inst)),
            I::LocalVariable => self.local_variable(inst),
            I::Expression => self.expression(inst),
            I::Composite => Some(self.declare_composite(inst)),
            _ => self.ty(inst),
        })
    }

    fn define(&mut self, inst: DebugInst<'m>) {
        let Some(description) = self.writer.debug.get(inst.id) else { return };
        match inst.instruction {
            Instruction::Composite if !self.definitions.contains_key(&inst.id) => {
                self.define_composite(inst, description)
            }
            Instruction::Function | Instruction::Declaration => self.define_function(inst, description),
            _ => {}
        }
    }

    /// Adds a node that is not `distinct`, with what it takes over from the place where it stands.
    fn add(&mut self, kind: NodeKind, fields: &Fields, sort: Sort, place: Description) -> Description {
        Description { node: self.writer.ir.intern_debug(kind, fields), sort, size: 0, ..place }
    }

    fn add_distinct(&mut self, kind: NodeKind, fields: &Fields, sort: Sort, place: Description) -> Description {
        Description { node: self.writer.ir.add_distinct_debug(kind, fields), sort, size: 0, ..place }
    }

    /// The variable of the IR that `id` stands for.
    fn variable(&self, id: Id) -> Option<GlobalId> {
        let Entry::Value(value) = self.writer.entry(id) else { return None };
        match value.kind() {
            ValueKind::Global(global) => self.writer.ir[global].as_variable().map(|_| global),
            _ => None,
        }
    }
}
