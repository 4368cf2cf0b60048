//! Translates each body from its first instruction to its last.

use super::{Body, FunctionContext, Local, Locals};
use crate::error::{Error, Result};
use crate::llvm::{self, GlobalId, GlobalKind, Handle, Instruction, InstructionId, Run, Value, ValueKind};
use crate::spirv::{Op, Section};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::input::functions::Function;
use crate::to_llvm::input::instructions::result_of;
use crate::to_llvm::writer::Writer;

pub(crate) fn define_functions(writer: &mut Writer<'_>) -> Result<()> {
    /// An instruction takes about this many words.
    const WORDS: usize = 4;
    let input = writer.input;
    writer.ir.instructions.reserve(input.spirv.section(Section::Definitions).len() / WORDS);
    let functions = input.functions.iter().zip(&writer.symbols.functions).filter(|(function, _)| function.has_body());
    let bodies: Vec<_> = functions.filter_map(|(function, &global)| Some((function, global?))).collect();
    let mut locals = Locals::new(input.spirv.bound());
    for (position, &(function, global)) in bodies.iter().enumerate() {
        let mut context = FunctionContext::new(writer, Body::new(&mut locals));
        let is_last = position + 1 == bodies.len();
        context.define_function(function, global, is_last).map_err(|error| error.about(function.id()))?;
    }
    Ok(())
}

impl<'m> FunctionContext<'_, 'm> {
    fn define_function(&mut self, source: &Function<'m>, global: GlobalId, is_last: bool) -> Result<()> {
        let mut function = self.writer.ir[global].as_function().copied().unwrap_or_default();
        let first_block = self.writer.ir.blocks.len();
        let first_instruction = self.writer.ir.instructions.len();
        self.start_debugging(source, global);
        let mut code = source.code();
        let mut arguments = function.arguments.iter();
        while let Some(inst) = code.next().filter(|inst| inst.op() != Op::FunctionEnd) {
            self.scope.origin = inst.result().or(self.scope.origin);
            match inst.op() {
                Op::FunctionParameter => {
                    if let Some(argument) = arguments.next() {
                        self.set_local(result_of(inst), Local::Value(argument.into()));
                    }
                }
                _ => {
                    let before = self.writer.ir.instructions.len();
                    self.statement(inst, &mut code).map_err(|error| error.about(self.scope.origin))?;
                    self.writer.budget.spend(self.writer.ir.instructions.len().saturating_sub(before))?;
                }
            }
        }
        if is_last {
            self.keep_unused_constants()?;
        }
        function.blocks = Run::new(first_block, self.writer.ir.blocks.len());
        self.finish_flow(function.blocks)?;
        function.instructions = self.finish_values(function.blocks, first_instruction)?;
        if self.scope.has_blank_variable || self.writer.constants.has_undefined {
            let stores = self.define_conditions(&function);
            self.insert_instructions(function.blocks, &stores);
            function.instructions = Run::new(first_instruction, self.writer.ir.instructions.len());
            for id in function.instructions.iter().take_while(|_| !stores.is_empty()) {
                self.writer.ir.change_operands(id, |operand| *operand = moved_value(&stores, *operand));
            }
        }
        function.location = self.finish_debugging();
        self.writer.ir[global].kind = GlobalKind::Function(function);
        Ok(())
    }

    /// Puts the prologue in its place, and replaces the forward references.
    #[inline(never)]
    fn finish_values(&mut self, blocks: Run<llvm::BlockId>, first: usize) -> Result<Run<InstructionId>> {
        let mut references = Vec::with_capacity(self.scope.forward_references.len());
        for (reference, id) in std::mem::take(&mut self.scope.forward_references) {
            if !self.is_defined(id) {
                return Err(Error::malformed(format!("{id} is used outside the function that defines it")));
            }
            references.push((reference, self.value(id)?));
        }
        let prologue = std::mem::take(&mut self.scope.prologue);
        let shifted = |value: Value| match value.kind() {
            ValueKind::Instruction(id) => InstructionId::new(id.index() + prologue.len()).into(),
            _ => value,
        };
        let placed: Vec<_> = prologue.iter().map(|&(instruction, _)| (first, instruction)).collect();
        self.insert_instructions(blocks, &placed);
        for (index, &(_, reference)) in (first..).zip(&prologue) {
            self.writer.ir.resolve(reference, InstructionId::new(index).into())?;
        }
        for (reference, value) in references {
            self.writer.ir.resolve(reference, shifted(value))?;
        }
        let instructions = Run::new(first, self.writer.ir.instructions.len());
        self.writer
            .ir
            .finish_body(instructions.iter(), shifted)
            .map_err(|_| Error::malformed("a value is defined by itself"))?;
        Ok(instructions)
    }

    /// Inserts instructions into the first of the `blocks`. Each comes with the index of the instruction that it goes
    /// before, and they are sorted by that. The caller then gives each operand its [`moved_value`].
    fn insert_instructions(&mut self, blocks: Run<llvm::BlockId>, added: &[(usize, Instruction)]) {
        if added.is_empty() {
            return;
        }
        let ir = &mut self.writer.ir;
        let first = ir[blocks.start].instructions.start.index();
        let mut end = ir.instructions.len();
        ir.instructions.extend(added.iter().map(|&(_, new)| new));
        for (earlier, &(place, new)) in added.iter().enumerate().rev() {
            ir.instructions.copy_within(place..end, place + earlier + 1);
            ir.instructions[place + earlier] = new;
            end = place;
        }
        for record in &mut ir.debug.records[self.scope.debugging.first_record..] {
            record.before = moved(added, record.before);
            ir.value_lists.get_mut(record.operands).iter_mut().for_each(|value| *value = moved_value(added, *value));
        }
        for block in blocks.iter() {
            let old = ir[block].instructions.range();
            let start = if block == blocks.start { first } else { old.start + added.len() };
            ir[block].instructions = Run::new(start, old.end + added.len());
        }
    }
}

/// Where an instruction is, once those are `added`.
fn moved(added: &[(usize, Instruction)], old: InstructionId) -> InstructionId {
    InstructionId::new(old.index() + added.partition_point(|&(place, _)| place <= old.index()))
}

fn moved_value(added: &[(usize, Instruction)], value: Value) -> Value {
    match value.kind() {
        ValueKind::Instruction(old) => moved(added, old).into(),
        _ => value,
    }
}
