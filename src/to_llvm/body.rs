//! The bodies of functions: where instructions go, and how ids become values.

use foldhash::HashMap;

use super::symbols::Function;
use super::{Entry, Translator, flow};
use crate::error::{Error, Result};
use crate::llvm::{self, GlobalId, GlobalKind, Handle, Instruction, InstructionId, Location, LocationId};
use crate::llvm::{MetadataId, Run, SourceFile, TypeId, Value, ValueKind};
use crate::spirv::{Annotation, Id, Inst, Op, Section};

/// Where [`Translator::emit`] puts an instruction.
#[derive(Clone, Copy, Default, PartialEq)]
enum Position {
    /// Nowhere: it is folded into a constant if it can be.
    #[default]
    ModuleScope,
    /// At the start of the function.
    Prologue,
    /// After the instructions so far.
    End,
}

/// The state of the function that is being translated. Its buffers serve one function after another.
#[derive(Default)]
pub(super) struct Body<'m> {
    position: Position,
    /// Whether something at module scope has needed an instruction.
    needs_instruction: bool,
    /// The instructions of the prologue, each with the forward reference that stands for it.
    prologue: Vec<(Instruction, Value)>,
    /// The ids that were used before their definitions.
    forward_references: Vec<(Value, Id)>,
    /// What the ids that the function has defined stood for before.
    shadowed: Vec<(Id, Entry)>,
    pub(super) location: LocationId,
    pub(super) flow: flow::Flow,
    /// The decorations of the member that the present access chain leads to.
    pub(super) member_decorations: Vec<Annotation<'m>>,
    /// For the builtins of OpenCL C, the image and the sampler of each sampled image, which is not made.
    pub(super) sampled_images: HashMap<Id, [Id; 2]>,
    /// A buffer for the operands of one instruction.
    pub(super) operands: Vec<Value>,
}

impl<'m> Translator<'m> {
    /// Adds an instruction with a result of type `ty`.
    #[inline]
    pub(super) fn emit_as(&mut self, op: llvm::Op, ty: TypeId) -> Value {
        match self.body.position {
            Position::End => {
                self.ir.push(Instruction { location: self.body.location, ..Instruction::new(op, ty) }).into()
            }
            _ => self.emit_elsewhere(op, ty),
        }
    }

    fn emit_elsewhere(&mut self, op: llvm::Op, ty: TypeId) -> Value {
        if self.body.position == Position::Prologue {
            let reference = self.ir.forward_reference(ty);
            self.body.prologue.push((Instruction::new(op, ty), reference));
            return reference;
        }
        self.fold(op, ty).unwrap_or_else(|| self.stand_in(ty))
    }

    /// A value for what cannot be had at module scope. It is never used.
    pub(super) fn stand_in(&mut self, ty: TypeId) -> Value {
        self.body.needs_instruction = true;
        self.poison(if ty == TypeId::VOID { TypeId::I1 } else { ty })
    }

    /// Adds an instruction whose type follows from its operands.
    #[inline]
    pub(super) fn emit(&mut self, op: llvm::Op) -> Result<Value> {
        let ty = self.ir.result_type(&op)?;
        Ok(self.emit_as(op, ty))
    }

    pub(super) fn is_at_module_scope(&self) -> bool {
        self.body.position == Position::ModuleScope
    }

    /// Whether an instruction of the function itself is being translated, and not a constant.
    pub(super) fn is_in_block(&self) -> bool {
        self.body.position == Position::End
    }

    /// The constant that `make` gives, unless it takes instructions.
    pub(super) fn at_module_scope(&mut self, make: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Option<Value>> {
        self.body.needs_instruction = false;
        let value = make(self)?;
        Ok((!self.body.needs_instruction).then_some(value))
    }

    /// Runs `make` with its instructions going to the start of the function.
    pub(super) fn in_prologue(&mut self, make: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        let position = self.body.position;
        if position == Position::End {
            self.body.position = Position::Prologue;
        }
        let value = make(self);
        self.body.position = position;
        value
    }

    /// Gives `id` a meaning until the function ends.
    #[inline]
    pub(super) fn set_local(&mut self, id: Id, entry: Entry) {
        self.body.shadowed.push((id, self.entry(id)));
        self.set(id, entry);
    }

    #[inline]
    pub(super) fn value(&mut self, id: Id) -> Result<Value> {
        match self.entry(id) {
            Entry::Value(value) => Ok(value),
            _ => self.other_value(id),
        }
    }

    fn other_value(&mut self, id: Id) -> Result<Value> {
        let not_a_value = || Error::malformed(format!("%{id} is used as a value, but is none here"));
        let ty = self.ty(self.spirv.type_of(id)).map_err(|_| not_a_value())?;
        match (self.entry(id), self.body.position) {
            (Entry::Computed, Position::ModuleScope) => Ok(self.stand_in(ty)),
            (Entry::Computed, Position::End) => self.in_prologue(|this| this.compute(id)),
            (Entry::Computed, Position::Prologue) => Err(not_a_value()),
            (Entry::BuiltIn(index), _) => self.in_prologue(|this| this.built_in_value(id, index, ty)),
            // Something other than a function of OpenCL C uses the sampled image, so it is made after all.
            (Entry::None, Position::End) if self.body.sampled_images.contains_key(&id) => {
                let parts = self.body.sampled_images[&id];
                let arguments = self.arguments(&parts)?;
                self.call_instruction(Op::SampledImage, &arguments, ty)
            }
            (Entry::None, Position::End) => {
                let reference = self.ir.forward_reference(ty);
                self.body.forward_references.push((reference, id));
                Ok(reference)
            }
            _ => Err(not_a_value()),
        }
    }

    /// The first `N` arguments of an instruction as values.
    #[inline]
    pub(super) fn values<const N: usize>(&mut self, inst: Inst<'_>) -> Result<[Value; N]> {
        let placeholder = MetadataId::NULL.into();
        let mut values = [placeholder; N];
        for (index, value) in values.iter_mut().enumerate() {
            *value = self.value(inst.argument(index))?;
        }
        Ok(values)
    }

    pub(super) fn set_line(&mut self, file: Id, line: u32, column: u32) {
        self.body.location = match self.entry(file) {
            Entry::String(name) => {
                self.ir.add_location(Location { file: SourceFile { name, ..Default::default() }, line, column })
            }
            _ => LocationId::NONE,
        };
    }

    pub(super) fn define_functions(&mut self) -> Result<()> {
        /// An instruction takes about this many words.
        const WORDS: usize = 4;
        self.ir.instructions.reserve(self.spirv.section(Section::Definitions).len() / WORDS);
        let functions = std::mem::take(&mut self.symbols.functions);
        let bodies = functions.iter().filter(|function| function.has_body());
        let mut bodies = bodies.filter_map(|function| Some((function, function.global?))).peekable();
        self.body.position = Position::End;
        while let Some((function, global)) = bodies.next() {
            self.define_function(function, global, bodies.peek().is_none())
                .map_err(|error| error.about(function.id()))?;
        }
        self.body.position = Position::ModuleScope;
        Ok(())
    }

    fn define_function(&mut self, source: &Function<'m>, global: GlobalId, is_last: bool) -> Result<()> {
        let mut function = self.ir[global].as_function().copied().unwrap_or_default();
        let first_block = self.ir.blocks.len();
        let first_instruction = self.ir.instructions.len();
        let line = source.line.map_or([0; 3], |line| [0, 1, 2].map(|index| line.operand(index)));
        self.set_line(line[0], line[1], line[2]);
        function.location = self.body.location;
        let mut code = self.code_of(source);
        let mut arguments = function.arguments.iter();
        // An instruction without a result is blamed on the last one that has one.
        let mut nearest = 0;
        while let Some(inst) = code.next().filter(|inst| inst.op() != Op::FunctionEnd) {
            nearest = if inst.result() == 0 { nearest } else { inst.result() };
            match inst.op() {
                Op::FunctionParameter => {
                    if let Some(argument) = arguments.next() {
                        self.set_local(inst.result(), Entry::Value(argument.into()));
                    }
                }
                _ => self.statement(inst, &mut code).map_err(|error| error.about(nearest))?,
            }
        }
        if is_last {
            self.keep_unused_constants()?;
        }
        function.blocks = Run::new(first_block, self.ir.blocks.len());
        self.finish_flow(function.blocks, first_instruction)?;
        function.instructions = self.finish_values(function.blocks, first_instruction)?;
        self.ir[global].kind = GlobalKind::Function(function);
        self.body.sampled_images = HashMap::default();
        while let Some((id, entry)) = self.body.shadowed.pop() {
            self.set(id, entry);
        }
        Ok(())
    }

    /// Puts the prologue in its place, and replaces the forward references.
    fn finish_values(&mut self, blocks: Run<llvm::BlockId>, first: usize) -> Result<Run<InstructionId>> {
        let mut references = Vec::with_capacity(self.body.forward_references.len());
        for (reference, id) in std::mem::take(&mut self.body.forward_references) {
            if self.entry(id) == Entry::None {
                return Err(Error::malformed(format!("%{id} is used outside the function that defines it")));
            }
            references.push((reference, self.value(id)?));
        }
        let prologue = std::mem::take(&mut self.body.prologue);
        let shifted = |value: Value| match value.kind() {
            ValueKind::Instruction(id) => InstructionId::new(id.index() + prologue.len()).into(),
            _ => value,
        };
        if !prologue.is_empty() {
            for id in (first..self.ir.instructions.len()).map(InstructionId::new) {
                self.ir.change_operands(id, |operand| *operand = shifted(*operand));
            }
            self.ir.instructions.splice(first..first, prologue.iter().map(|&(instruction, _)| instruction));
            for block in blocks.iter() {
                let old = self.ir[block].instructions.range();
                let start = if block == blocks.start { first } else { old.start + prologue.len() };
                self.ir[block].instructions = Run::new(start, old.end + prologue.len());
            }
        }
        for (index, &(_, reference)) in (first..).zip(&prologue) {
            self.ir.resolve(reference, InstructionId::new(index).into())?;
        }
        for (reference, value) in references {
            self.ir.resolve(reference, shifted(value))?;
        }
        let instructions = Run::new(first, self.ir.instructions.len());
        self.ir.finish_body(instructions).map_err(|_| Error::malformed("a value is defined by itself"))?;
        Ok(instructions)
    }
}
