//! Functions: their types, their parameters, and the dispatch of each instruction of a body.

use foldhash::HashMap;

use super::call::Callee;
use super::flow::Flow;
use super::globals::Uses;
use super::pointees::Wish;
use super::{Shape, Subject, Translator, Ty, Val};
use crate::calls::{attributes, right_of, types};
use crate::error::Result;
use crate::llvm::{self, ArgumentId, Attachment, Attribute, AttributeKind, AttributeSet, CallingConvention, Function};
use crate::llvm::{GlobalId, Handle, InstructionId, List, Location, SourceFile, Type, Value};
use crate::mangle;
use crate::options::Permission;
use crate::spirv::{AccessQualifier, FunctionControl, Id, Op, Section, Stream};

/// The state of the function or initialiser that is being translated. Its buffers serve one function after another.
#[derive(Default)]
pub(super) struct Body {
    pub(super) is_initializer: bool,
    /// How many initialisers, and aliases within this one, are being translated.
    pub(super) depth: usize,
    pub(super) aliases: usize,
    /// An instruction that an initialiser needed and cannot have.
    pub(super) not_constant: Option<Op>,
    pub(super) function: Function,
    pub(super) result_type: Option<Ty>,
    results: Vec<Val>,
    arguments: Vec<Val>,
    /// The constant expressions that are in the prologue.
    pub(super) computed: HashMap<Value, Val>,
    pub(super) variables: Stream,
    pub(super) prologue: Stream,
    pub(super) is_in_prologue: bool,
    pub(super) flow: Flow,
    pub(super) uses: Uses,
    pub(super) forbids_contraction: bool,
    /// What is known of the function's stack, once an intrinsic has asked.
    pub(super) stack: Option<super::call::Stack>,
    /// The metadata of the present instruction.
    pub(super) attachments: List<Attachment>,
    /// The source line that is in force.
    pub(super) line: Option<Location>,
    pub(super) scratch: Vec<u32>,
    pub(super) call_arguments: Vec<super::call::Argument>,
}

impl Body {
    #[inline]
    pub(super) fn result(&self, id: InstructionId) -> Val {
        self.results
            .get(id.index().wrapping_sub(self.function.instructions.start.index()))
            .copied()
            .unwrap_or(Val::NONE)
    }

    #[inline]
    pub(super) fn set_result(&mut self, id: InstructionId, value: Val) {
        self.results[id.index() - self.function.instructions.start.index()] = value;
    }

    #[inline]
    pub(super) fn argument(&self, id: ArgumentId) -> Val {
        self.arguments.get(id.index().wrapping_sub(self.function.arguments.start.index())).copied().unwrap_or(Val::NONE)
    }
}

impl<'a> Translator<'a> {
    /// Finds out what a function is, and gives a real one its id and type. `arguments` are those of a call of it.
    pub(super) fn declare_function(&mut self, id: GlobalId, arguments: &[Value]) -> Result<()> {
        let ir = self.ir;
        let (global, Some(function), None) = (&ir[id], ir[id].as_function(), self.symbol(id).callee) else {
            return Ok(());
        };
        self.pay_for_global(global.attachments)?;
        let (result, parameters) = ir.signature(global.value_type);
        let has_pointers = parameters.iter().any(|&ty| matches!(ir[ty], Type::Pointer(_)));
        let is_linked = !global.linkage.is_local() && function.convention != CallingConvention::SPIR_KERNEL;
        let signature = match global.is_declaration() || is_linked && has_pointers {
            true => mangle::signature(&ir[global.name]),
            false => mangle::Signature::default(),
        };
        let callee = self.classify(id, &signature)?;
        self.symbol(id).callee = Some(callee);
        self.symbol(id).forbids_contraction = self.is_unknown_code(global, callee);

        // A name leaves out the pointer to the result. Where it still does not fit the type, it tells nothing.
        let hidden =
            usize::from(ir.has_attribute(ir.parameter_attributes(function.attributes, 0), AttributeKind::StructRet));
        let fits = callee != Callee::Function || hidden + signature.parameters.len() == parameters.len();
        let start = self.parameter_types.len() as u32;
        for (index, &ty) in parameters.iter().enumerate() {
            let mut wish = Wish::None;
            // SPIR 1.2 passes a sampler as an integer.
            let may_be_sampler = ty == llvm::TypeId::I32;
            if matches!(ir[ty], Type::Pointer(_)) || may_be_sampler {
                let mangled = index.checked_sub(hidden).and_then(|index| signature.parameters.get(index));
                wish = self.parameter_wish(id, index, mangled.filter(|_| fits), arguments.get(index))?;
                if may_be_sampler && !matches!(wish, Wish::Handle(handle) if self.is_sampler(handle)) {
                    wish = Wish::None;
                }
            }
            let ty = match wish {
                Wish::Handle(handle) => Some(handle),
                Wish::None if callee != Callee::Function => None,
                _ => Some(self.wished_type(wish, ty)?),
            };
            self.parameter_types.push(ty);
        }
        self.symbol(id).parameters = start..self.parameter_types.len() as u32;
        if callee == Callee::Function {
            if matches!(ir[global.value_type], Type::Function { variadic: true, .. }) {
                self.ty(global.value_type)?;
            }
            let parameters: Vec<Ty> = self.parameter_types[start as usize..].iter().flatten().copied().collect();
            let result = self.ty(result)?;
            (self.symbol(id).ty, self.symbol(id).id) =
                (Some(self.function_type(result, parameters)), self.out.fresh_id());
        }
        Ok(())
    }

    /// Whether a function is declared, and nothing vouches for the arithmetic in it. As in llvm-spirv, a name of
    /// OpenCL C does so only in a module that says which language it is in.
    fn is_unknown_code(&self, global: &llvm::Global, callee: Callee) -> bool {
        let name = mangle::own_name(&self.ir[global.name]).unwrap_or_default();
        match callee {
            Callee::Function => global.is_declaration() && !name.starts_with(crate::builtins::PREFIX),
            Callee::Intrinsic(_) => false,
            _ => self.target.source.is_none() && !name.starts_with("__"),
        }
    }

    /// What a pointer parameter points to, from the surest source that tells.
    fn parameter_wish(
        &mut self,
        id: GlobalId,
        index: usize,
        mangled: Option<&mangle::Type>,
        argument: Option<&Value>,
    ) -> Result<Wish> {
        let ir = self.ir;
        let function = ir[id].as_function().copied().unwrap_or_default();
        if let Some(ty) = self.indirect_type(ir.parameter_attributes(function.attributes, index)) {
            self.check_layout(ty)?;
            return self.ty(ty).map(Wish::Pointee);
        }
        let used = function.arguments.get(index).map_or(Wish::None, |argument| self.wishes.of(argument.into()));
        if let Some(handle) = self.kernel_handle(id, index) {
            return Ok(Wish::Handle(handle));
        }
        Ok(match (used, mangled.map_or(Wish::None, |mangled| self.mangled_wish(mangled)), argument) {
            (Wish::None, Wish::None, Some(&argument)) => self.origin_wish(argument, id),
            (Wish::Handle(_), ..) | (_, Wish::None, _) => used,
            (_, named, _) => named,
        })
    }

    /// The type that `byval`, `byref` or `sret` passes through a pointer.
    pub(super) fn indirect_type(&self, attributes: AttributeSet) -> Option<llvm::TypeId> {
        self.ir[attributes].iter().find_map(|attribute| match *attribute {
            Attribute::Type(AttributeKind::ByVal | AttributeKind::ByRef | AttributeKind::StructRet, ty) => Some(ty),
            _ => None,
        })
    }

    /// The string that the metadata `kind` of a kernel has for a parameter.
    pub(super) fn argument_metadata(&self, id: GlobalId, kind: &str, index: usize) -> Option<&str> {
        let ir = self.ir;
        ir.metadata_string(*ir.node(ir.attached(ir[id].attachments, kind).next()?).get(index)?)
    }

    /// The opaque type that the metadata of a kernel gives a parameter.
    fn kernel_handle(&mut self, id: GlobalId, index: usize) -> Option<Ty> {
        let name = self.argument_metadata(id, "kernel_arg_base_type", index)?;
        let access = self.argument_metadata(id, "kernel_arg_access_qual", index);
        let access = access.and_then(|access| right_of(types::ACCESS_QUALIFIERS, access));
        if self.argument_metadata(id, "kernel_arg_type_qual", index).is_some_and(|words| words.contains("pipe")) {
            return Some(self.handle_type(Op::TypePipe, &[access.unwrap_or(AccessQualifier::ReadOnly).0]));
        }
        let name = name.ends_with("_t").then(|| name.to_owned())?;
        self.handle_named(&name, access)
    }

    /// Writes a declaration or a definition.
    pub(super) fn function(&mut self, id: GlobalId) -> Result<()> {
        let ir = self.ir;
        let (global, Some(&function)) = (&ir[id], ir[id].as_function()) else { return Ok(()) };
        // A builtin has no type, and nor has an import that nothing uses.
        if self.symbol(id).ty.is_none() {
            return Ok(());
        }
        let result = self.symbol(id).id;
        self.open_function(id, result)?;
        self.name(result, global.name);
        if global.is_declaration() || function.convention != CallingConvention::SPIR_KERNEL {
            self.link(result, global, global.is_declaration())?;
        }
        if global.is_declaration() {
            self.code.push(Op::FunctionEnd, &[]);
            self.out.section_mut(Section::Declarations).append(&self.code);
            self.code.clear();
            return Ok(());
        }
        self.out.section_mut(Section::Definitions).append(&self.code);
        self.code.clear();
        self.body.results.clear();
        self.body.results.resize(function.instructions.len(), Val::NONE);
        // Clearing a map takes time by its capacity, which one large function must not impose on all later ones.
        if !self.body.computed.is_empty() {
            self.body.computed = HashMap::default();
        }
        (self.body.forbids_contraction, self.body.stack) = (false, None);
        self.body.uses.take();
        let entry = self.blocks()?;

        let definitions = self.out.section_mut(Section::Definitions);
        definitions.push(Op::Label, &[entry]);
        for part in [&mut self.body.variables, &mut self.body.prologue, &mut self.code] {
            definitions.append(part);
            part.clear();
        }
        definitions.push(Op::FunctionEnd, &[]);
        (self.symbol(id).uses, self.symbol(id).forbids_contraction) =
            (self.body.uses.take(), self.body.forbids_contraction);
        Ok(())
    }

    /// Writes the `OpFunction` named `result` and its parameters, with the decorations that the function `id` has.
    pub(super) fn open_function(&mut self, id: GlobalId, result: Id) -> Result<()> {
        let ir = self.ir;
        let (global, function) = (&ir[id], ir[id].as_function().copied().unwrap_or_default());
        let attributes = ir[function.attributes];
        let (result_type, ty) =
            (self.ty(ir.signature(global.value_type).0)?, self.symbol(id).ty.unwrap_or(Ty::NOTHING));
        let operands = [self.function_control(attributes.function), self.type_id(ty)];
        let result_type_id = self.type_id(result_type);
        self.out.define(&mut self.code, result, Op::Function, result_type_id, &operands);
        self.parameter_attributes(Val { id: result, ty: result_type }, attributes.result);
        self.decorate_global(result, global, attributes.function)?;
        (self.body.function, self.body.result_type) = (function, Some(result_type));
        self.body.arguments.clear();
        for (index, (argument, slot)) in function.arguments.iter().zip(self.symbol(id).parameters()).enumerate() {
            let parameter = self.emit(Op::FunctionParameter, self.parameter_types[slot].unwrap_or(Ty::NOTHING), &[]);
            self.name(parameter.id, ir[argument].name);
            self.decorate_parameter(id, index, parameter)?;
            self.body.arguments.push(parameter);
        }
        Ok(())
    }

    /// The ids of the parameters of the function that was opened last.
    pub(super) fn parameter_ids(&self) -> impl Iterator<Item = Id> {
        self.body.arguments.iter().map(|argument| argument.id)
    }

    fn function_control(&self, set: AttributeSet) -> u32 {
        let controls = self.ir[set].iter().filter_map(|attribute| right_of(attributes::FUNCTION, attribute.kind()?));
        let is_welcome = |control: &FunctionControl| self.permission_of(control.info()) == Permission::Always;
        let mask = controls.filter(is_welcome).fold(0, |mask, control| mask | control.0);
        if mask & FunctionControl::DontInline.0 != 0 { mask & !FunctionControl::Inline.0 } else { mask }
    }

    /// Translates an instruction other than a phi or a terminator.
    #[inline]
    pub(super) fn instruction(&mut self, id: InstructionId) -> Result<()> {
        self.about(Subject::Instruction(id), |this| {
            let ir = this.ir;
            let (instruction, first_id) = (&ir[id], this.out.bound() as Id);
            this.begin(instruction)?;
            let result = match instruction.op {
                llvm::Op::Load { pointer, access } => this.load(id, pointer, access)?,
                llvm::Op::Store { pointer, value, access } => return this.store(pointer, value, access),
                llvm::Op::Call(ref call) => this.call(call, instruction.ty)?,
                llvm::Op::Alloca { allocated, count, align } => this.alloca(id, allocated, count, align)?,
                llvm::Op::AtomicRmw { op, pointer, value, access } => {
                    this.read_modify_write(op, pointer, value, access)?
                }
                llvm::Op::CmpXchg { pointer, expected, replacement, access, failure, .. } => {
                    this.compare_exchange([pointer, expected, replacement], access, failure, instruction.ty)?
                }
                llvm::Op::Fence { ordering, scope } => {
                    this.fence(ordering, scope);
                    Val::NONE
                }
                ref op => this.expression(op, instruction.ty)?,
            };
            this.finish(id, result, first_id)
        })
    }

    #[inline(always)]
    pub(super) fn begin(&mut self, instruction: &llvm::Instruction) -> Result<()> {
        self.body.attachments = instruction.attachments;
        if !instruction.attachments.is_empty() {
            self.pay_for_instruction(instruction)?;
        }
        let line = self.ir.location(instruction.location);
        if line != self.body.line.as_ref() && !matches!(instruction.op, llvm::Op::Alloca { .. }) {
            self.source_line(line.copied())?;
        }
        Ok(())
    }

    /// Records the result of an instruction. It is the instruction's own if its id is `first_id` or later.
    #[inline(always)]
    pub(super) fn finish(&mut self, id: InstructionId, mut result: Val, first_id: Id) -> Result<()> {
        let instruction = &self.ir[id];
        if (!instruction.name.is_empty() || !instruction.attachments.is_empty()) && self.type_id(result.ty) != 0 {
            let is_shared =
                |inst: crate::spirv::Inst<'_>| !matches!(inst.op(), Op::SpecConstant | Op::SpecConstantComposite);
            let is_own = result.id >= first_id && !self.out.global(result.id).is_some_and(is_shared);
            if is_own && self.shape(result.ty) != Shape::Void {
                self.name(result.id, instruction.name);
            }
            if !instruction.attachments.is_empty() {
                result = self.decorate_result(result, is_own)?;
            }
        }
        self.body.set_result(id, result);
        Ok(())
    }

    #[inline(never)]
    fn source_line(&mut self, line: Option<Location>) -> Result<()> {
        self.body.line = line;
        match line {
            Some(Location { file, line, column }) => {
                let file = self.file_string(file)?;
                self.code.push(Op::Line, &[file, line, column]);
            }
            None => self.code.push(Op::NoLine, &[]),
        }
        Ok(())
    }

    fn file_string(&mut self, file: SourceFile) -> Result<Id> {
        if let Some(&known) = self.files.get(&file) {
            return Ok(known);
        }
        let (name, directory) = (&self.ir[file.name], &self.ir[file.directory]);
        let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
        let separator = if directory.ends_with(['/', '\\']) { "" } else { "/" };
        let string = match is_absolute || directory.is_empty() {
            true => self.string(name)?,
            false => self.string(&format!("{directory}{separator}{name}"))?,
        };
        self.files.insert(file, string);
        Ok(string)
    }
}
