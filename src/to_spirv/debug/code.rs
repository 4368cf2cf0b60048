//! Replaces the marks in each function by scopes, lines and the values of variables.

use foldhash::HashSet;

use super::graph::{EntryId, Link, Operand};
use super::{Describer, EXTRAS};
use crate::calls::debug::{Format, Instruction};
use crate::error::Result;
use crate::graph::Dominators;
use crate::llvm::debug::dwarf::op;
use crate::llvm::debug::operations::{operations, split_fragment};
use crate::llvm::debug::{Field, Record, RecordKind};
use crate::llvm::{Location, LocationId, MetadataId, Value};
use crate::notes::Keep;
use crate::spirv::{Function, Id, IdMap, Inst, Op, Part, Section, Stream, view};
use crate::to_spirv::marks::{Mark, Marks, RecordIds};

/// Where a value of a function is defined.
#[derive(Clone, Copy, Default)]
struct Definition {
    /// Blocks are counted from 1 through the whole module.
    block: u32,
    /// Whether it is a variable or a parameter, which is all that spirv-val lets a `DebugDeclare` name.
    is_storage: bool,
}

/// What follows from the scope of a location.
#[derive(Clone, Copy)]
struct Site {
    scope: Option<(EntryId, Option<EntryId>)>,
    file: MetadataId,
}

/// What holds across the functions.
struct Walk {
    code: Stream,
    definitions: IdMap<Definition>,
    /// The number of each label's block in its function.
    labels: IdMap<u32>,
    dominators: Dominators,
    first_block: u32,
    block: u32,
    /// The scope, with the call that it was inlined at, and the line that are in force. A block starts with neither.
    scope: Option<(EntryId, Option<EntryId>)>,
    line: Option<(MetadataId, u32, u32)>,
    /// The location that those are from, if it is an instruction's.
    located: Option<LocationId>,
    /// What the latest scope of the IR, with its call, has become. Most locations have that of the one before.
    latest: Option<((MetadataId, MetadataId), Site)>,
    /// The latest file of a line, and its path.
    path: Option<(MetadataId, Id)>,
    /// The variables of the function that have been given an address, by the calls that they were inlined at.
    declared: HashSet<(MetadataId, MetadataId)>,
    /// The variables of module scope that the function uses, once that has been asked.
    used_globals: Option<HashSet<Id>>,
}

impl Walk {
    /// Whether `id` has a value at the present place.
    fn reaches(&self, id: Id) -> bool {
        let block = self.definitions.get(id).block.checked_sub(self.first_block);
        block.is_some_and(|block| self.dominators.dominates(block, self.block - self.first_block))
    }
}

#[inline]
fn mark_of<'m>(marks: &'m Marks, inst: Inst<'_>) -> Option<&'m Mark> {
    view::Line::matching(inst).map(|line| &marks.marks[line.line as usize])
}

/// What must be known of a function before its marks are replaced.
struct Survey<'a> {
    subprogram: Option<MetadataId>,
    has_records: bool,
    /// The last instruction of each block.
    terminators: Vec<Inst<'a>>,
}

impl<'a> Survey<'a> {
    /// It also numbers the `labels` of the function, from 1.
    fn of(function: Function<'a>, marks: &Marks, labels: &mut IdMap<u32>) -> Self {
        let first_mark = function.instructions().find_map(|inst| mark_of(marks, inst));
        let subprogram = first_mark.and_then(|mark| mark.subprogram);
        let mut survey = Survey { subprogram, has_records: false, terminators: Vec::new() };
        for inst in function.instructions() {
            if let Some(mark) = mark_of(marks, inst) {
                survey.has_records |= !mark.records.is_empty();
            } else if let Some(label) = view::Label::matching(inst) {
                survey.terminators.push(inst);
                labels.set(label.result, survey.terminators.len() as u32);
            } else if let Some(last) = survey.terminators.last_mut().filter(|_| inst.op() != Op::FunctionEnd) {
                *last = inst;
            }
        }
        survey
    }
}

impl Describer<'_> {
    pub(super) fn replace_marks(&mut self) -> Result<()> {
        let old = self.out.take(Section::Definitions);
        let mut walk = Walk {
            code: Stream::with_capacity(2 * old.len()),
            definitions: IdMap::new(self.out.bound()),
            labels: IdMap::new(self.out.bound()),
            dominators: Dominators::default(),
            first_block: 1,
            block: 0,
            scope: None,
            line: None,
            located: None,
            latest: None,
            path: None,
            declared: HashSet::default(),
            used_globals: None,
        };
        for part in old.parts() {
            match part {
                Part::Function(function) => self.function(&mut walk, function)?,
                Part::Between(inst) => _ = walk.code.copy(inst),
            }
        }
        self.out.put(Section::Definitions, walk.code);
        Ok(())
    }

    fn function(&mut self, walk: &mut Walk, function: Function<'_>) -> Result<()> {
        let marks = self.marks;
        let survey = Survey::of(function, marks, &mut walk.labels);
        let has_records = survey.has_records;
        let mut definition = survey.subprogram.and_then(|subprogram| self.adopt(subprogram, function.header.result));
        if has_records {
            self.find_dominators(walk, &survey.terminators);
        }
        walk.first_block = walk.block + 1;
        walk.declared = HashSet::default();
        walk.used_globals = None;
        // spirv-val lets no non-semantic instruction stand among the variables or the phis of a block.
        let may_lead = !self.format.is_non_semantic() || self.has_extras;
        let mut location = LocationId::NONE;
        let mut records = Vec::new();
        let mut latest = None;
        for inst in function.instructions() {
            let op = inst.op();
            if let Some(mark) = mark_of(marks, inst) {
                location = mark.location;
                // A pass that splits a block repeats the latest mark.
                if latest.replace(inst) != Some(inst) {
                    records.extend(mark.records.clone());
                }
                continue;
            }
            match op {
                Op::Function | Op::FunctionParameter | Op::FunctionEnd => {}
                Op::Label => {
                    walk.block += 1;
                    walk.scope = None;
                    walk.line = None;
                    walk.located = Some(LocationId::NONE);
                    location = LocationId::NONE;
                }
                Op::Variable | Op::UntypedVariableKHR | Op::Phi if !may_lead => {}
                Op::Variable | Op::UntypedVariableKHR => {
                    let own = inst.result().and_then(|id| marks.variables.get(&id));
                    self.locate(walk, own.and_then(|&id| self.ir.location(id).copied()))?;
                }
                Op::Phi => _ = self.locate(walk, self.ir.location(location).copied())?,
                _ => {
                    if let Some(entry) = definition.take().filter(|_| self.format.is_non_semantic()) {
                        let operands = [Operand::Entry(entry, Link::Other), Operand::Id(function.header.result)];
                        self.emit(walk, Instruction::FunctionDefinition, &operands);
                    }
                    records.drain(..).try_for_each(|index| self.record(walk, function, index as usize))?;
                    if walk.located != Some(location) {
                        self.locate(walk, self.ir.location(location).copied())?;
                        walk.located = Some(location);
                    }
                }
            }
            walk.code.copy(inst);
            if let Some(id) = inst.result().filter(|_| has_records) {
                let is_storage = matches!(op, Op::Variable | Op::FunctionParameter);
                walk.definitions.set(id, Definition { block: walk.block.max(walk.first_block), is_storage });
            }
        }
        Ok(())
    }

    /// Makes `subprogram` that of a function, unless it has one.
    fn adopt(&mut self, subprogram: MetadataId, function: Id) -> Option<EntryId> {
        let is_free = self.chains.function_of(self.ir, subprogram) == Some(subprogram)
            && !self.functions.contains_key(&subprogram);
        let node = self.ir.debug_node(subprogram).filter(|_| is_free)?;
        self.functions.insert(subprogram, function);
        Some(self.entry(node))
    }

    fn find_dominators(&self, walk: &mut Walk, terminators: &[Inst<'_>]) {
        walk.dominators.analyse(terminators.len(), |block, successors| {
            let terminator = terminators[block as usize];
            self.out.each_use(terminator, |id| successors.extend(walk.labels.get(id).checked_sub(1)));
        });
    }

    fn emit(&mut self, walk: &mut Walk, instruction: Instruction, operands: &[Operand]) {
        let words = self.words(operands);
        let result = self.out.fresh_value(self.void);
        walk.code.push(Op::ExtInst, (self.void, result, self.set, instruction as u32, &words[..]));
    }

    /// In version 200, runtimes read a column in `DebugInlinedAt` that spirv-val does not know of.
    fn keeps_inlining(&mut self) -> bool {
        let is_kept = self.format != Format::Shader200 || self.has_extras;
        if !is_kept {
            self.out.notes.rewrote("inlined code in debug information", "a part of the line of its call", EXTRAS);
        }
        is_kept
    }

    fn site(&mut self, walk: &mut Walk, at: Location) -> Site {
        let key = (at.scope, at.inlined_at);
        if let Some((_, site)) = walk.latest.filter(|&(latest, _)| latest == key) {
            return site;
        }
        let scope = self.local_scope(at.scope).map(|scope| (scope, self.call_site(at.inlined_at)));
        let file = self.ir.debug_node(at.scope).map_or(MetadataId::NULL, |scope| scope.reference(Field::File));
        walk.latest.insert((key, Site { scope, file })).1
    }

    /// Puts a location in force, and says whether it has a scope.
    fn locate(&mut self, walk: &mut Walk, mut location: Option<Location>) -> Result<bool> {
        let ir = self.ir;
        walk.located = None;
        if let Some(at) = location.filter(|at| at.inlined_at != MetadataId::NULL)
            && !self.keeps_inlining()
        {
            location = self.chains.calls.of(ir, at.inlined_at).and_then(|call| ir.location_of(call.id));
        }
        let Site { scope, file } = self.site(walk, location.unwrap_or_default());
        if std::mem::replace(&mut walk.scope, scope) != scope {
            match scope {
                Some((scope, call)) => {
                    let operands = [scope, call.unwrap_or(scope)].map(|entry| Operand::Entry(entry, Link::Other));
                    self.emit(walk, Instruction::Scope, &operands[..1 + usize::from(call.is_some())]);
                }
                None => self.emit(walk, Instruction::NoScope, &[]),
            }
        }
        let location = location.filter(|at| at.line != 0 || at.column != 0 && !self.format.is_non_semantic());
        let line = location.map(|at| (file, at.line, at.column));
        if std::mem::replace(&mut walk.line, line) != line {
            match (location, self.format.is_non_semantic()) {
                (Some(at), true) => {
                    let source = self.source_at(file, at.line.into(), at.column.into());
                    let [line, column] = [at.line, at.column].map(Operand::Number);
                    self.emit(walk, Instruction::Line, &[source, line, line, column, column]);
                }
                (Some(at), false) => {
                    let latest = walk.path.filter(|&(latest, _)| latest == file);
                    let (_, path) = *walk.path.insert(latest.unwrap_or_else(|| (file, self.path(file))));
                    walk.code.push(Op::Line, [path.word(), at.line, at.column]);
                }
                (None, true) => self.emit(walk, Instruction::NoLine, &[]),
                (None, false) => walk.code.push(Op::NoLine, ()),
            }
            self.growth.check(self.out.words() + walk.code.len())?;
        }
        Ok(scope.is_some())
    }

    fn record(&mut self, walk: &mut Walk, function: Function<'_>, index: usize) -> Result<()> {
        let ir = self.ir;
        let record = ir.debug.records[index];
        if record.kind == RecordKind::Label {
            self.note_dropped("a label");
            return Ok(());
        }
        let Some((variable, at)) = self.described_local(record.variable).zip(ir.location_of(record.location)) else {
            return Ok(());
        };
        let variable_entry = self.link(variable);
        let is_in_scope =
            self.chains.function_of(ir, at.scope) == self.chains.function_of(ir, variable.reference(Field::Scope));
        let is_inlined = at.inlined_at != MetadataId::NULL;
        let instance = (variable.id, at.inlined_at);
        let is_at_its_address = record.kind != RecordKind::Declare && walk.declared.contains(&instance);
        if !is_in_scope || is_at_its_address || is_inlined && !self.keeps_inlining() || !self.locate(walk, Some(at))? {
            return Ok(());
        }
        let words = ir.expression(record.expression).unwrap_or_default();
        self.budget.spend(words.len())?;
        let RecordIds { value, address } = self.marks.values[index];
        // Assignment tracking names the slot at each store, but not at what a callee writes there. So the slot is the
        // truth, as it is without that tracking.
        if let Some(slot) = address.filter(|&slot| walk.reaches(slot) && words.is_empty())
            && let Some(empty) = self.expression(&[])
            && walk.definitions.get(slot).is_storage
        {
            walk.declared.insert(instance);
            self.emit(
                walk,
                Instruction::Declare,
                &[variable_entry, Operand::Id(slot), Operand::Entry(empty, Link::Other)],
            );
            return Ok(());
        }
        let value = value.filter(|&id| walk.reaches(id)).or_else(|| self.constant_of(walk, function, &record));
        let described = value.and_then(|value| self.description(walk, record.kind, value, words));
        let (instruction, value, expression) = described.unwrap_or_else(|| {
            let is_lost = ir[record.operands].iter().any(|&operand| !ir.is_undefined(operand));
            if is_lost {
                let keep = if value.is_some() && !self.has_extras { EXTRAS } else { Keep::Nothing };
                self.out.notes.rewrote("the value of a variable in debug information", "\"optimised out\"", keep);
            }
            self.optimised_out(words)
        });
        self.emit(walk, instruction, &[variable_entry, Operand::Id(value), Operand::Entry(expression, Link::Other)]);
        self.growth.check(self.out.words() + walk.code.len())
    }

    /// The id for a record whose one operand is a constant or a global.
    fn constant_of(&mut self, walk: &mut Walk, function: Function<'_>, record: &Record) -> Option<Id> {
        let &[operand]: &[Value] = &self.ir[record.operands] else { return None };
        let Some(global) = self.global_id(operand) else {
            return self.scalar(operand).filter(|_| record.kind != RecordKind::Declare);
        };
        // To name a variable is to use it, and an entry point lists those that it uses.
        let used = walk.used_globals.get_or_insert_with(|| {
            let mut used = HashSet::default();
            function.instructions().for_each(|inst| self.out.each_use(inst, |id| _ = used.insert(id)));
            used
        });
        (self.kernels.is_empty() || used.contains(&global)).then_some(global)
    }

    /// The instruction, the value and the expression that say what a record does.
    fn description(
        &mut self,
        walk: &Walk,
        kind: RecordKind,
        value: Id,
        mut words: &[u64],
    ) -> Option<(Instruction, Id, EntryId)> {
        // A list of one argument starts where a plain value does.
        if let [op::ARGUMENT, 0, rest @ ..] = words
            && !self.has_extras
        {
            words = rest;
        }
        if operations(words).any(|operation| operation.code == op::ARGUMENT && operation.operands != [0]) {
            return None;
        }
        let is_storage = walk.definitions.get(value).is_storage || self.out.global(value).is_some();
        match kind {
            RecordKind::Declare if is_storage || self.has_extras => {
                Some((Instruction::Declare, value, self.expression(words)?))
            }
            RecordKind::Declare => {
                let (address, fragment) = split_fragment(words);
                let fragment = fragment.into_iter().flat_map(|fragment| fragment.words());
                let words: Vec<u64> = address.iter().copied().chain([op::DEREF]).chain(fragment).collect();
                Some((Instruction::Value, value, self.expression(&words)?))
            }
            _ => Some((Instruction::Value, value, self.expression(words)?)),
        }
    }

    /// Says that the part of the variable that an expression is about has no value.
    fn optimised_out(&mut self, words: &[u64]) -> (Instruction, Id, EntryId) {
        let word = self.out.int_type(32);
        let part = split_fragment(words).1.and_then(|fragment| self.expression(&fragment.words()));
        let expression = part.unwrap_or_else(|| self.plain_entry(Instruction::Expression, Vec::new()));
        (Instruction::Value, self.out.undef(word), expression)
    }
}
