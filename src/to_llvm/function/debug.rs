//! The location of each instruction, and the records of variables.

use foldhash::HashMap;

use super::{FunctionContext, Local};
use crate::calls::debug::Instruction;
use crate::error::Result;
use crate::llvm::debug::operations::split_fragment;
use crate::llvm::debug::{Field, Record, RecordKind};
use crate::llvm::{self, GlobalId, Handle, InstructionId, Location, LocationId, MetadataId, Name, Value};
use crate::notes::Keep;
use crate::options::DebugInfo;
use crate::spirv::{Id, Inst, view};
use crate::to_llvm::input::functions::Function;
use crate::to_llvm::input::sets::Set;
use crate::to_llvm::writer::Entry;
use crate::to_llvm::writer::debug::{DebugInst, Description, Sort};

/// What the debug instructions have said so far in one function.
#[derive(Default)]
pub(super) struct Debugging {
    subprogram: Option<Description>,
    /// The name for a subprogram that is made up if a line is met. A function that names scopes gets none.
    name: Option<Name>,
    /// The present scope, and the call that it was inlined at.
    scope: Option<(Description, MetadataId)>,
    line: Option<Line>,
    /// The variable that stands for each argument of the function itself.
    arguments: HashMap<u64, MetadataId>,
    /// Where the records of the function start among those of the module.
    pub(super) first_record: usize,
}

#[derive(Clone, Copy)]
struct Line {
    path: Name,
    line: u32,
    column: u32,
}

impl<'m> FunctionContext<'_, 'm> {
    pub(super) fn start_debugging(&mut self, source: &Function<'m>, global: GlobalId) {
        let own_name = self.writer.name(source.id());
        let writer = &*self.writer;
        let subprogram =
            writer.debug.subprograms.get(&source.id()).and_then(|&id| writer.debug.of(id, Sort::LocalScope));
        let name = Some(writer.ir[global].name).filter(|name| !name.is_empty()).unwrap_or(own_name);
        self.scope.debugging = Debugging {
            subprogram: subprogram.filter(|subprogram| subprogram.node == subprogram.function),
            name: (!writer.debug.scoped.contains(&source.id())).then_some(name),
            first_record: writer.ir.debug.records.len(),
            ..Debugging::default()
        };
        self.set_line(source.line);
    }

    /// Gives the location of the function, and moves each record past the phis that it stands among.
    pub(super) fn finish_debugging(&mut self) -> LocationId {
        let ir = &mut self.writer.ir;
        let mut past_phis = 0;
        for record in &mut ir.debug.records[self.scope.debugging.first_record..] {
            past_phis = past_phis.max(record.before.index());
            while ir.instructions.get(past_phis).is_some_and(|next| matches!(next.op, llvm::Op::Phi { .. })) {
                past_phis += 1;
            }
            record.before = InstructionId::new(past_phis);
        }
        let start = self.scope.debugging.subprogram.and_then(|subprogram| ir.location_of(subprogram.node));
        start.map_or(LocationId::NONE, |start| ir.add_location(start))
    }

    /// A scope and a line end with their block.
    #[inline]
    pub(super) fn forget_location(&mut self) {
        self.scope.debugging.scope = None;
        self.scope.debugging.line = None;
        self.scope.location = LocationId::NONE;
    }

    pub(super) fn set_line(&mut self, line: Option<view::Line>) {
        if self.input.options.debug_info == DebugInfo::None {
            return;
        }
        self.scope.debugging.line = line.and_then(|view::Line { file, line, column }| {
            // The Khronos translator has a string even in `DebugLine`.
            let path = match self.writer.entry(file) {
                Entry::String(path) => path,
                _ => self.writer.debug.of(file, Sort::File)?.path,
            };
            Some(Line { path, line, column: column.min(u16::MAX.into()) })
        });
        self.update_location();
    }

    fn update_location(&mut self) {
        let location = self.present_location();
        self.scope.location = location.map_or(LocationId::NONE, |location| self.writer.ir.add_location(location));
    }

    fn present_location(&mut self) -> Option<Location> {
        let state = &mut self.scope.debugging;
        let stated = state.line.filter(|line| line.line != 0);
        if let (None, Some(name), Some(line)) = (state.subprogram, state.name, stated) {
            state.subprogram = Some(self.writer.subprogram_for_lines(name, line.path, line.line));
        }
        let (scope, inlined_at) = state.scope.or(stated.and(state.subprogram).map(|own| (own, MetadataId::NULL)))?;
        let Line { path, line, column } = state.line.unwrap_or(Line { path: scope.path, line: 0, column: 0 });
        let scope = if path == scope.path || path.is_empty() {
            scope.node
        } else {
            self.writer.in_other_file(scope.node, path)
        };
        Some(Location { line, column, scope, inlined_at, ..Location::default() })
    }

    /// Says whether `inst` is of a [`Set`], and so has no code. A line, a scope or a record that it gives is applied.
    pub(super) fn follow_non_semantic(&mut self, inst: Inst<'m>) -> Result<bool> {
        let Some(set) = self.input.sets.of(inst) else { return Ok(false) };
        let Set::Debug(format) = set else { return Ok(true) };
        let Some(inst) = DebugInst::new(self.input.spirv, inst, format) else { return Ok(true) };
        match (inst.instruction, inst.rest()) {
            (Instruction::Line, &[file, line, _, column, ..]) => {
                self.set_line(Some(view::Line { file, line: inst.number(line), column: inst.number(column) }));
            }
            (Instruction::Line | Instruction::NoLine, _) => self.set_line(None),
            (Instruction::Scope | Instruction::NoScope, operands) => {
                self.scope.debugging.scope = self.stated_scope(operands);
                self.update_location();
            }
            (Instruction::Declare, &[variable, value, expression]) => {
                self.record(RecordKind::Declare, variable, value, expression)?;
            }
            (Instruction::Value, &[variable, value, expression]) => {
                self.record(RecordKind::Value, variable, value, expression)?
            }
            (Instruction::Declare | Instruction::Value, _) => {
                self.writer.notes.dropped("the value of a part of a variable in debug information", Keep::Nothing);
            }
            _ => {}
        }
        Ok(true)
    }

    /// LLVM wants each scope of a function to lead up to its own subprogram.
    fn stated_scope(&self, operands: &[Id]) -> Option<(Description, MetadataId)> {
        let descriptions = &self.writer.debug;
        let scope = descriptions.of(*operands.first()?, Sort::LocalScope)?;
        let call = match operands.get(1) {
            Some(&call) => Some(descriptions.of(call, Sort::InlinedAt)?),
            None => None,
        };
        self.is_own(call.unwrap_or(scope)).then_some((scope, call.unwrap_or_default().node))
    }

    fn is_own(&self, description: Description) -> bool {
        self.scope.debugging.subprogram.is_none_or(|own| own.node == description.function)
    }

    fn record(&mut self, kind: RecordKind, variable: Id, value: Id, expression: Id) -> Result<()> {
        let Some(variable) = self.writer.debug.of(variable, Sort::Local).filter(|_| self.scope.flow.is_open()) else {
            return Ok(());
        };
        let Some(location) = self.location_of_record(variable) else { return Ok(()) };
        let ir = &self.writer.ir;
        let position = ir.debug_node(variable.node).map_or(0, |variable| variable.number(Field::Argument));
        let is_argument = position != 0 && location.inlined_at == MetadataId::NULL;
        if is_argument && *self.scope.debugging.arguments.entry(position).or_insert(variable.node) != variable.node {
            return Ok(());
        }
        let stated = self.writer.debug.of(expression, Sort::Expression).and_then(|stated| ir.expression(stated.node));
        let (steps, fragment) = split_fragment(stated.unwrap_or_default());
        self.writer.budget.spend(steps.len())?;
        let mut words = steps.to_vec();
        // LLVM takes no fragment that is all of the variable, or that reaches past it.
        match fragment {
            Some(part) if part.offset == 0 && part.size == variable.size => {}
            Some(part) if variable.size != 0 && part.offset + part.size > variable.size => return Ok(()),
            _ => words.extend(fragment.into_iter().flat_map(|part| part.words())),
        }
        let value = stated.is_some().then(|| self.known_value(value)).flatten();
        let ir = &mut self.writer.ir;
        let value = value.filter(|&value| kind != RecordKind::Declare || ir.is_pointer(ir.type_of(value)));
        let value = value.unwrap_or_else(|| {
            let ty = if kind == RecordKind::Declare { ir.pointer_type(0) } else { llvm::TypeId::I32 };
            ir.poison(ty)
        });
        let record = Record {
            kind,
            before: InstructionId::new(ir.instructions.len()),
            variable: variable.node,
            expression: ir.intern_expression(&words),
            location: ir.intern_location(location),
            operands: ir.value_lists.add(&[value]),
        };
        ir.debug.records.push(record);
        Ok(())
    }

    /// LLVM wants a record to be in the function of its variable.
    fn location_of_record(&mut self, variable: Description) -> Option<Location> {
        if self.scope.debugging.scope.is_some_and(|(scope, _)| scope.function == variable.function) {
            return self.present_location();
        }
        let is_own = self.scope.debugging.subprogram.is_some_and(|own| own.node == variable.function);
        let node = self.writer.ir.debug_node(variable.node).filter(|_| is_own)?;
        Some(Location {
            line: node.number(Field::Line) as u32,
            scope: node.reference(Field::Scope),
            ..Location::default()
        })
    }

    /// The value of `id`, unless instructions would have to be made for it: debug information adds no code.
    fn known_value(&mut self, id: Id) -> Option<Value> {
        match self.local(id) {
            Local::Value(value) => Some(value),
            _ => self.writer.declared_value(id),
        }
        .filter(|value| value.as_pending().is_none())
    }
}
