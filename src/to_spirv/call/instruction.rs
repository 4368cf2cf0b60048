//! Calls that stand for one core instruction. The grammar says what each argument is.

use super::check::{Use, is_float_test};
use super::{Callee, Site, wrong_signature};
use crate::calls::operators::is_conversion;
use crate::calls::spirv_names::{self, Suffixes};
use crate::error::{Error, Result};
use crate::llvm::{self, Access, CastOp, Predicate, Type, TypeId, Value};
use crate::spirv::grammar::{Kind, Operand, Quantifier};
use crate::spirv::{ImageOperands, Op, StorageClass};
use crate::to_spirv::{Shape, Translator, Ty, Val};

/// What is given for an operand.
#[derive(Debug, Clone, Copy)]
pub(in crate::to_spirv) enum Argument {
    /// The argument of the call with this index.
    Given(usize),
    Val(Val),
    /// A literal, or a 32-bit constant where the operand is an id.
    Word(u32),
}

/// The callee for what follows `__spirv_`. The instructions that give a module its structure are no functions.
pub(super) fn spirv_name(name: &str) -> Option<Callee> {
    let (name, suffixes) = name.split_at(name.find('_').unwrap_or(name.len()));
    let op = Op::named(name)?;
    let is_structural = op.is_type()
        || op < Op::ConstantTrue && op != Op::Undef
        || op.is_within(Op::SpecConstantOp, Op::Variable)
        || op.is_within(Op::Decorate, Op::GroupMemberDecorate)
        || op.is_within(Op::Phi, Op::Unreachable)
        || matches!(name, "TerminateInvocation" | "AbortKHR");
    let is_plain = |operand: &Operand| {
        operand.kind.is_id()
            || operand.kind.is_enum()
            || matches!(operand.kind, Kind::IdResult | Kind::LiteralInteger | Kind::LiteralContextDependentNumber)
    };
    // A suffix that is not known could change only what a conversion does.
    let suffixes = Suffixes::parse(suffixes).or((!is_conversion(op)).then(Suffixes::default))?;
    (!is_structural && op.info()?.operands.iter().all(is_plain)).then_some(Callee::Instruction(op, suffixes))
}

/// The opaque type that `op` gives, where older releases have a plain pointer.
fn handle_result(op: Op) -> Option<Op> {
    Some(match op {
        Op::GetDefaultQueue => Op::TypeQueue,
        Op::CreateUserEvent => Op::TypeDeviceEvent,
        Op::GroupAsyncCopy => Op::TypeEvent,
        Op::ConstantSampler => Op::TypeSampler,
        Op::ReserveReadPipePackets
        | Op::ReserveWritePipePackets
        | Op::GroupReserveReadPipePackets
        | Op::GroupReserveWritePipePackets => Op::TypeReserveId,
        _ => return None,
    })
}

/// An instruction that is being put together.
struct Draft<'a, 'l> {
    op: Op,
    site: Site<'a>,
    arguments: &'l [Argument],
    /// How many of them have been used.
    used: usize,
    /// The type of the first.
    first: Ty,
    result: Ty,
    words: Vec<u32>,
}

impl<'a> Translator<'a> {
    /// A `__spirv_` function.
    pub(super) fn spirv_call(&mut self, op: Op, suffixes: Suffixes, site: Site<'a>) -> Result<Val> {
        match op {
            Op::SpecConstant => self.specialization_constant(site),
            Op::SpecConstantComposite | Op::ConstantComposite => self.specialization_composite(site),
            Op::GenericCastToPtrExplicit => self.explicit_cast(site),
            // `_ToGlobal` and its kin add the storage class, which the result type tells too.
            Op::GenericCastToPtr if site.arguments.len() == 2 => {
                self.instruction_after(op, Site { arguments: &site.arguments[..1], ..site }, &[])
            }
            // Version 1.6 has only this twin of it.
            Op::LessOrGreater => self.instruction_after(Op::FOrdNotEqual, site, &[]),
            Op::CooperativeMatrixLengthKHR => {
                let ([matrix], ty) = (self.operands(site.arguments)?, self.ty(site.result)?);
                Ok(self.emit(op, ty, &[self.type_id(matrix.ty)]))
            }
            _ if is_conversion(op) => {
                let ([value], ty) = (self.operands(site.arguments)?, self.ty(site.result)?);
                self.decorated_conversion(op, value, ty, suffixes)
            }
            Op::ImageRead | Op::ImageSampleExplicitLod if suffixes.unsigned_result.is_some() => {
                let mut arguments: Vec<Argument> = (0..site.arguments.len()).map(Argument::Given).collect();
                let texel = self.ty(site.result)?;
                if let extension @ 1.. = self.texel_extension(texel, suffixes.unsigned_result == Some(true)) {
                    let mask = if arguments.len() > 2 { self.literal(site, arguments.remove(2))? } else { 0 };
                    let is_told = mask & (ImageOperands::SignExtend.0 | ImageOperands::ZeroExtend.0) != 0;
                    arguments
                        .insert(arguments.len().min(2), Argument::Word(if is_told { mask } else { mask | extension }));
                }
                self.instruction_with(op, site, &arguments)
            }
            _ => self.instruction_after(op, site, &[]),
        }
    }

    /// The instruction whose operands are `head` and then all the arguments of the call.
    pub(super) fn instruction_after(&mut self, op: Op, site: Site<'a>, head: &[Argument]) -> Result<Val> {
        let mut arguments = std::mem::take(&mut self.body.call_arguments);
        arguments.clear();
        arguments.extend(head.iter().copied().chain((0..site.arguments.len()).map(Argument::Given)));
        let result = self.instruction_with(op, site, &arguments);
        self.body.call_arguments = arguments;
        result
    }

    /// The instruction with these operands, and its result as the call is declared to give it.
    pub(super) fn instruction_with(&mut self, op: Op, site: Site<'a>, arguments: &[Argument]) -> Result<Val> {
        if !op.layout().typed {
            let value = self.instruction_of_type(op, site, arguments, Ty::NOTHING)?;
            // The blocking pipe functions are declared with the status that their siblings give.
            return if site.result == TypeId::I32 { Ok(self.word(0)) } else { Ok(value) };
        }
        let declared = match (self.ir[site.result], handle_result(op)) {
            (Type::Void, _) => return Err(wrong_signature()),
            (Type::Pointer(_), Some(handle)) => self.handle_type(handle, &[]),
            (Type::Pointer(_), None) => self.pointer_result(op, site)?,
            _ => self.ty(site.result)?,
        };
        if spirv_names::gives_bool(op) && !self.is_bool(declared) {
            if !self.is_integer(declared) {
                return Err(wrong_signature());
            }
            let ty = self.with_scalar(declared, Shape::Bool);
            let truth = self.instruction_of_type(op, site, arguments, ty)?;
            return Ok(self.convert(if self.lanes(ty).1 > 1 { CastOp::SExt } else { CastOp::ZExt }, truth, declared));
        }
        self.instruction_of_type(op, site, arguments, declared)
    }

    /// The type of a result that the IR has as a pointer.
    fn pointer_result(&mut self, op: Op, site: Site<'a>) -> Result<Ty> {
        match (op, site.arguments) {
            (Op::SampledImage | Op::VmeImageINTEL, [_, ..]) => {
                let image = self.argument(site, Argument::Given(0))?;
                let wrapper = if op == Op::SampledImage { Op::TypeSampledImage } else { Op::TypeVmeImageINTEL };
                Ok(self.handle_type(wrapper, &[self.type_id(image.ty)]))
            }
            (Op::AccessChain | Op::InBoundsAccessChain, &[base, _]) => {
                let base = self.operand(base)?;
                let ((class, _), matrix) = (self.pointer_parts(base)?, self.matrix_behind(base)?);
                let component = self.ty(self.ir.type_parts(matrix).next().ok_or_else(wrong_signature)?)?;
                Ok(self.pointer_type(class, component))
            }
            (Op::GenericCastToPtr | Op::PtrCastToGeneric, &[pointer]) => self.recast_type(pointer, site.result),
            _ => self.ty(site.result),
        }
    }

    /// The cooperative matrix that `pointer` points to, which may be the first member of a struct.
    fn matrix_behind(&mut self, pointer: Val) -> Result<TypeId> {
        let pointee = self.pointer_parts(pointer)?.1;
        let outermost = self.types.source_of(pointee);
        let mut nest = std::iter::successors(outermost, |&ty| self.ir.member_type(ty, 0));
        nest.find(|&ty| matches!(self.ir[ty], Type::Target { .. })).ok_or_else(|| {
            Error::unsupported("the type of the matrix behind this `__spirv_AccessChain` cannot be told")
                .with_help("compile with optimisation, so that the call is next to the variable")
        })
    }

    /// The type of `pointer` in the address space of the LLVM type `result`.
    fn recast_type(&mut self, pointer: Value, result: TypeId) -> Result<Ty> {
        let pointer = self.operand(pointer)?;
        let class = self.storage_class(self.ir.address_space(result).ok_or_else(wrong_signature)?)?;
        Ok(self.pointer_type(class, self.pointer_parts(pointer)?.1))
    }

    /// `GenericCastToPtrExplicit` and `to_global` with its kin. The result type tells the storage class.
    fn explicit_cast(&mut self, site: Site<'a>) -> Result<Val> {
        let &[pointer, ..] = site.arguments else { return Err(wrong_signature()) };
        let (ty, pointer) = (self.recast_type(pointer, site.result)?, self.operand(pointer)?);
        match (self.pointer_parts(pointer)?.0, self.shape(ty)) {
            (StorageClass::Generic, Shape::Pointer(class, _)) => {
                Ok(self.emit(Op::GenericCastToPtrExplicit, ty, &[pointer.id, class.0]))
            }
            _ => Ok(if pointer.ty == ty { pointer } else { self.null(ty) }),
        }
    }

    /// The instruction with these operands and this result type.
    pub(super) fn instruction_of_type(
        &mut self,
        op: Op,
        site: Site<'a>,
        arguments: &[Argument],
        result: Ty,
    ) -> Result<Val> {
        let mut draft = Draft { op, site, arguments, used: 0, first: Ty::NOTHING, result, words: self.take_scratch() };
        let operands = op.info().map_or(&[][..], |info| info.operands);
        self.draft_operands(&mut draft, &operands[usize::from(op.layout().typed) + usize::from(op.layout().result)..])?;
        if draft.used < arguments.len() || !self.can_give(op, result) {
            return Err(wrong_signature());
        }
        if (Op::ConstantTrue..=Op::SpecConstantFalse).contains(&op) || op == Op::ConstantPipeStorage {
            return Ok(Val { id: self.out.intern(op, self.type_id(result), &draft.words), ty: result });
        }
        Ok(self.emit_scratch(op, result, draft.words))
    }

    fn draft_operands(&mut self, draft: &mut Draft<'a, '_>, operands: &[Operand]) -> Result<()> {
        for operand in operands {
            let left = draft.arguments.len() - draft.used;
            let count = match operand.quantifier {
                Quantifier::One if left == 0 => return Err(wrong_signature()),
                Quantifier::One | Quantifier::Optional => left.min(1),
                Quantifier::Any => left,
            };
            for _ in 0..count {
                let Some(&argument) = draft.arguments.get(draft.used) else { break };
                draft.used += 1;
                if operand.kind.is_id() {
                    let id = self.id_operand(draft, operand.kind, argument)?;
                    draft.words.push(id);
                    continue;
                }
                let word = self.literal(draft.site, argument)?;
                draft.words.push(word);
                for value in operand.kind.values_in(word).filter(|_| operand.kind.is_enum()) {
                    let unknown = || Error::unsupported(format!("{value} is no known {:?}", operand.kind));
                    self.draft_operands(draft, operand.kind.enumerant(value).ok_or_else(unknown)?.parameters)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn literal(&self, site: Site<'_>, argument: Argument) -> Result<u32> {
        match argument {
            Argument::Word(word) => Some(word),
            Argument::Given(index) => {
                site.arguments.get(index).and_then(|&value| self.ir.as_unsigned(value)).map(|n| n as u32)
            }
            Argument::Val(_) => None,
        }
        .ok_or_else(|| {
            Error::unsupported("an argument of this builtin must be a constant, since SPIR-V has it as a literal")
                .with_help("pass a constant, or compile with optimisation so that it becomes one")
        })
    }

    /// The value of an argument. A pointer that the callee's name has as an opaque type becomes that.
    pub(super) fn argument(&mut self, site: Site<'a>, argument: Argument) -> Result<Val> {
        let (ir, index) = match argument {
            Argument::Val(value) => return Ok(value),
            Argument::Word(word) => return Ok(self.word(word)),
            Argument::Given(index) => (self.ir, index),
        };
        let given = *site.arguments.get(index).ok_or_else(wrong_signature)?;
        if !matches!(ir[ir.type_of(given)], Type::Pointer(_)) {
            return self.operand(given);
        }
        // Integers of over 64 bits, and numbers that are wrapped in a class, are passed in memory.
        if let Some(ty) = self.indirect_type(ir.parameter_attributes(site.call.attributes, site.skipped + index))
            && let Some(ty) = self.wrapped_number(ty).or(Some(ty).filter(|&ty| matches!(ir[ty], Type::Int(_))))
        {
            let (pointer, ty) = (self.operand(given)?, self.ty(ty)?);
            return self.load_from(pointer, ty, Access::PLAIN);
        }
        match self.named_type(site, index) {
            Some(ty) if matches!(self.shape(ty), Shape::Handle(..)) && ir.constant(given).is_some() => {
                self.operand_as(given, ty)
            }
            _ => self.operand(given),
        }
    }

    fn id_operand(&mut self, draft: &mut Draft<'a, '_>, kind: Kind, argument: Argument) -> Result<u32> {
        let (site, position) = (draft.site, draft.used - 1);
        if let Argument::Given(index) = argument
            && let Some(&given) = site.arguments.get(index)
            && given.is_constant()
            && let Some((function, _)) = self.ir.as_function(self.ir.strip_casts(given))
        {
            return self.function_operand(function);
        }
        let mut value = self.argument(site, argument)?;
        let is_last = draft.used == draft.arguments.len();
        let is_truth = match draft.op {
            Op::Select => position == 0,
            Op::GroupNonUniformLogicalAnd | Op::GroupNonUniformLogicalOr | Op::GroupNonUniformLogicalXor => {
                position == 2
            }
            op => spirv_names::takes_bool(op) && is_last,
        };
        if is_truth || kind != Kind::IdRef {
            if !self.is_integer(value.ty) {
                return Err(wrong_signature());
            }
            if !is_truth {
                // Scopes and semantics have 32 bits.
                let word = self.with_width(value.ty, 32);
                value = self.resize(value, word);
            } else if !self.is_bool(value.ty) {
                value = self.compare_with(Predicate::Ne, value, 0);
            }
        } else if is_float_test(draft.op) {
            value = self.widen_bfloat(value);
        }
        if matches!(self.shape(value.ty), Shape::Pointer(..)) {
            let named = if let Argument::Given(index) = argument { self.named_type(site, index) } else { None };
            if let Some(pointee) = self.required_pointee(draft, value, named)? {
                value = match argument {
                    Argument::Given(index) => self.pointer_to(site.arguments[index], pointee)?,
                    _ => self.point_at(value, pointee)?,
                };
            }
            if let (Argument::Given(index), false) = (argument, self.body.attachments.is_empty()) {
                value = self.with_cache_controls(value, site.skipped + index)?;
            }
        }
        if position == 0 {
            draft.first = value.ty;
        }
        let operand = Use { op: draft.op, position, ty: value.ty, first: draft.first, result: draft.result };
        if self.accepts(operand) { Ok(value.id) } else { Err(wrong_signature()) }
    }

    /// The id of a function that an instruction names, as `OpEnqueueKernel` does.
    pub(super) fn function_operand(&mut self, function: llvm::GlobalId) -> Result<u32> {
        self.declare_function(function, &[])?;
        self.body.uses.note_global(function);
        Some(self.symbol(function).id).filter(|&id| id != 0).ok_or_else(wrong_signature)
    }

    /// What the pointer that is the latest operand must point to. `named` is its type by the callee's name.
    fn required_pointee(&mut self, draft: &Draft<'a, '_>, pointer: Val, named: Option<Ty>) -> Result<Option<Ty>> {
        let named =
            named.and_then(|ty| if let Shape::Pointer(_, pointee) = self.shape(ty) { Some(pointee) } else { None });
        let type_of = |this: &mut Self, index: usize| {
            this.argument(draft.site, *draft.arguments.get(index).ok_or_else(wrong_signature)?).map(|value| value.ty)
        };
        Ok(Some(match (draft.op, draft.used - 1) {
            (Op::AtomicStore, 0) => type_of(self, 3)?,
            (Op::Store | Op::PredicatedStoreINTEL, 0) => type_of(self, 1)?,
            (Op::SubgroupBlockWriteINTEL, 0) => type_of(self, 1).map(|data| self.lanes(data).0)?,
            (Op::SubgroupBlockReadINTEL, 0) => self.lanes(draft.result).0,
            (Op::AtomicFlagTestAndSet | Op::AtomicFlagClear, 0) => self.int_type(32),
            (op, 0) if op.is_atomic() || matches!(op, Op::Load | Op::PredicatedLoadINTEL) => draft.result,
            (Op::GroupWaitEvents, 2) => self.handle_type(Op::TypeEvent, &[]),
            (Op::EnqueueMarker, 2 | 3) | (Op::EnqueueKernel, 4 | 5) => self.handle_type(Op::TypeDeviceEvent, &[]),
            (Op::AccessChain | Op::InBoundsAccessChain, 0) => self.matrix_behind(pointer).and_then(|ty| self.ty(ty))?,
            (Op::GenericCastToPtr | Op::PtrCastToGeneric, 0) => return Ok(None),
            // Both pointers have one type, and it is the unit of the count.
            (Op::GroupAsyncCopy, 1 | 2) | (Op::PtrDiff, 0 | 1) => {
                named.or_else(|| self.allocated_type(draft.site)).ok_or_else(|| {
                    Error::unsupported("the name of this builtin does not tell what its pointers point to")
                        .with_help("declare it with its mangled name")
                })?
            }
            (Op::PtrEqual | Op::PtrNotEqual, _) => self.int_type(8),
            (Op::CooperativeMatrixLoadKHR, 0) if named.is_none() => return Ok(self.matrix_component(draft.result)),
            (Op::CooperativeMatrixStoreKHR, 0) if named.is_none() => {
                return type_of(self, 1).map(|ty| self.matrix_component(ty));
            }
            // A pointer that is passed on has the type of the result.
            _ if matches!(self.shape(draft.result), Shape::Pointer(..)) => self.int_type(8),
            _ => return Ok(named),
        }))
    }

    /// The type of the first stack variable among the arguments.
    fn allocated_type(&mut self, site: Site<'a>) -> Option<Ty> {
        let allocated = site.arguments.iter().find_map(|&argument| match self.ir.op_of(argument)? {
            &llvm::Op::Alloca { allocated, .. } => Some(allocated),
            _ => None,
        })?;
        self.ty(allocated).ok()
    }

    fn matrix_component(&mut self, matrix: Ty) -> Option<Ty> {
        let component = self.ir.type_parts(self.types.source_of(matrix)?).next()?;
        self.ty(component).ok()
    }
}
