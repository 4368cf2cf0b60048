//! SPV-IR: `OpName` is a call of `__spirv_Name`, whose arguments are its operands in the grammar's order.

use super::{Argument, Qualifier};
use crate::calls::dots::Dot;
use crate::calls::opencl::is_vector_load;
use crate::calls::operators::Conversion;
use crate::calls::spirv_names::{CAST_TARGETS, OPENCL_PREFIX, PREFIX, ROUNDING, Suffixes};
use crate::calls::{Class, Mapping};
use crate::error::{Error, Result};
use crate::llvm::{CastOp, Predicate, Type, TypeId, Value};
use crate::options::CallNames;
use crate::spirv::grammar::{InstructionSet, Kind};
use crate::spirv::{ImageOperands, Inst, Op, OpenCl, StorageClass};
use crate::to_llvm::{Entry, Translator, name_of, wrong_operands};

/// The instructions whose result type does not follow from their arguments, and so ends their names.
fn names_its_result(op: Op) -> bool {
    name_of(op).starts_with("Clamp")
        || name_of(op).starts_with("Stochastic")
        || matches!(
            op,
            Op::ImageQuerySize
                | Op::ImageQuerySizeLod
                | Op::SubgroupBlockReadINTEL
                | Op::SubgroupImageBlockReadINTEL
                | Op::SubgroupImageMediaBlockReadINTEL
                | Op::ReadClockKHR
        )
}

/// Whether argument `position` of `op` is an unsigned integer, or points to one, in the declarations of SPV-IR.
fn is_unsigned(op: Op, position: usize) -> bool {
    match op {
        Op::AtomicUMin | Op::AtomicUMax => matches!(position, 0 | 3),
        Op::GroupUMin | Op::GroupUMax | Op::GroupNonUniformUMin | Op::GroupNonUniformUMax => position >= 2,
        Op::GroupNonUniformBroadcast | Op::GroupNonUniformBroadcastFirst | Op::GroupBroadcast => position >= 1,
        Op::GroupNonUniformRotateKHR => position >= 2,
        Op::GroupAsyncCopy => position >= 1,
        Op::SubgroupShuffleINTEL | Op::SubgroupShuffleXorINTEL => position == 1,
        Op::SubgroupShuffleDownINTEL | Op::SubgroupShuffleUpINTEL => position == 2,
        Op::SubgroupBlockReadINTEL | Op::SubgroupBlockWriteINTEL => true,
        Op::SubgroupImageBlockWriteINTEL => position == 2,
        _ if (Op::GroupNonUniformInverseBallot..=Op::GroupNonUniformBallotFindMSB).contains(&op) => {
            position > usize::from(op == Op::GroupNonUniformBallotBitCount)
        }
        _ if (Op::GroupNonUniformShuffle..=Op::GroupNonUniformShuffleDown).contains(&op) => position == 2,
        _ => (Op::GroupNonUniformIAdd..=Op::GroupNonUniformLogicalXor).contains(&op) && position == 3,
    }
}

fn no_form(what: &str) -> Error {
    Error::unsupported(format!("LLVM IR has no form for {what}")).with_help("use `--emit spv`, which stays in SPIR-V")
}

impl Translator<'_> {
    /// Calls `__spirv_Name`.
    pub(in crate::to_llvm) fn call_instruction(&mut self, op: Op, arguments: &[Argument], ty: TypeId) -> Result<Value> {
        self.call_mangled(&[PREFIX, name_of(op)].concat(), arguments, ty)
    }

    /// The operands of `inst` from `first` on. A literal becomes an `i32`, and a type a poison value of it.
    fn operands_as_arguments(&mut self, inst: Inst<'_>, first: usize) -> Result<Vec<Argument>> {
        let mut operands = Vec::new();
        self.spirv.walk(inst, |kind, range| {
            operands.extend(range.filter(|&index| index >= first).map(|index| (kind, inst.operand(index))))
        });
        let argument = |(kind, word): (Kind, u32)| match (kind, self.entry(word)) {
            (Kind::Unknown | Kind::LiteralString, _) => Err(no_form(&format!("an operand of {:?}", inst.op()))),
            (_, Entry::Type(ty)) if kind.is_id() => Ok(Argument::of(self.poison(ty))),
            _ if kind.is_id() => self.argument(word),
            _ => Ok(Argument::of(self.int32(word))),
        };
        operands.into_iter().map(argument).collect()
    }

    /// The arguments for an instruction of the core, with the pointees that untyped pointers leave unsaid.
    pub(super) fn core_arguments(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<(Op, Vec<Argument>)> {
        let mut op = inst.op();
        let first = inst.operands().len() - inst.arguments().len();
        let mut arguments = self.operands_as_arguments(inst, first)?;
        // Runtimes have only the typed copy, which lacks the size of an element and the memory operands.
        if op == Op::UntypedGroupAsyncCopyKHR
            && let [scope, target, source, _, count, stride, event, ..] = arguments[..]
        {
            let element = self.fixed_number(inst.argument(3)).and_then(|bytes| self.type_of_size(bytes))?;
            let [target, source] = [target, source].map(|pointer| Argument { pointee: Some(element), ..pointer });
            op = Op::GroupAsyncCopy;
            arguments = vec![scope, target, source, count, stride, event];
        }
        let type_at = |index: usize| arguments.get(index).map(|argument| self.ir.type_of(argument.value));
        let implied = match op {
            Op::AtomicStore => type_at(3),
            Op::AtomicFlagTestAndSet | Op::AtomicFlagClear => Some(TypeId::I32),
            Op::SubgroupBlockWriteINTEL => type_at(1).map(|data| self.ir.scalar_type(data)),
            Op::SubgroupBlockReadINTEL => Some(self.ir.scalar_type(ty)),
            Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR => {
                self.ir.type_parts(if ty == TypeId::VOID { type_at(1).unwrap_or(ty) } else { ty }).next()
            }
            Op::GroupAsyncCopy => Some(self.copied_type(&arguments)?),
            Op::GroupWaitEvents => Some(self.ir.target_type("spirv.Event", &[], &[])),
            Op::EnqueueMarker => Some(self.ir.target_type("spirv.DeviceEvent", &[], &[])),
            _ => op.is_atomic().then_some(ty),
        };
        for (position, argument) in arguments.iter_mut().enumerate() {
            argument.is_unsigned = is_unsigned(op, position);
            if self.ir.address_space(self.ir.type_of(argument.value)).is_some() {
                argument.pointee = argument.pointee.or(implied);
                if matches!((op, position), (Op::GroupAsyncCopy, 2) | (Op::SubgroupBlockReadINTEL, 0)) {
                    argument.qualifier = Qualifier::Const;
                }
            }
        }
        Ok((op, arguments))
    }

    /// The unit of an asynchronous copy. Some producers give it untyped pointers, and then only their origins tell.
    fn copied_type(&self, arguments: &[Argument]) -> Result<TypeId> {
        let pointers = arguments.iter().skip(1).take(2);
        let mut origins = pointers.clone().filter_map(|pointer| self.element_behind(pointer.value));
        let agreed = origins.next().filter(|&first| origins.all(|other| other == first));
        pointers.clone().find_map(|pointer| pointer.pointee).or(agreed).ok_or_else(|| {
            Error::unsupported("OpGroupAsyncCopy has untyped pointers, so the size of its elements is unknown")
                .with_help("use typed pointers there, or OpUntypedGroupAsyncCopyKHR")
        })
    }

    /// A type of OpenCL C that is so many bytes long.
    fn type_of_size(&mut self, bytes: u64) -> Result<TypeId> {
        match bytes {
            1 | 2 | 4 | 8 => self.ir.int_type(8 * bytes),
            16 | 32 | 64 | 128 => self.ir.vector_type(TypeId::I64, bytes / 8),
            _ => Err(no_form(&format!("an asynchronous copy of elements of {bytes} bytes"))),
        }
    }

    /// The instruction of OpenCL.std that `inst` is, its name, and its arguments.
    pub(super) fn extended_arguments(
        &mut self,
        inst: Inst<'_>,
        ty: TypeId,
    ) -> Result<(OpenCl, &'static str, Vec<Argument>)> {
        let (instruction, first) = match inst.op() {
            Op::UntypedPrefetchKHR => (OpenCl::prefetch, 0),
            _ if self.spirv.instruction_set(inst.argument(0)) == InstructionSet::OpenCl => {
                (OpenCl(inst.argument(1)), 4)
            }
            _ => return Err(no_form("this set of extended instructions")),
        };
        let name =
            instruction.info().ok_or_else(|| no_form(&format!("instruction {} of OpenCL.std", instruction.0)))?.name;
        let mut arguments = self.operands_as_arguments(inst, first)?;
        if instruction == OpenCl::prefetch {
            // The further operands of `OpUntypedPrefetchKHR` are hints.
            arguments.truncate(2);
        }
        let is_store = name.starts_with("vstore");
        let data = arguments.first().filter(|_| is_store).map_or(ty, |data| self.ir.type_of(data.value));
        let implied = match instruction {
            OpenCl::vloadn | OpenCl::vstoren => self.ir.scalar_type(data),
            OpenCl::frexp | OpenCl::lgamma_r | OpenCl::remquo => self.ir.shaped_like(TypeId::I32, ty),
            OpenCl::printf | OpenCl::prefetch => TypeId::I8,
            _ if is_store || is_vector_load(instruction) => TypeId::HALF,
            _ => ty,
        };
        for (position, argument) in arguments.iter_mut().enumerate() {
            argument.is_unsigned = match instruction {
                OpenCl::s_upsample | OpenCl::prefetch => position == 1,
                OpenCl::shuffle | OpenCl::shuffle2 => true,
                _ if is_store || is_vector_load(instruction) => position == usize::from(is_store),
                _ => name.starts_with("u_") || instruction == OpenCl::nan,
            };
            if self.ir.address_space(self.ir.type_of(argument.value)).is_some() {
                argument.pointee =
                    Some(argument.pointee.filter(|_| instruction == OpenCl::prefetch).unwrap_or(implied));
                if is_vector_load(instruction) || instruction == OpenCl::prefetch {
                    argument.qualifier = Qualifier::Const;
                }
            }
        }
        Ok((instruction, name, arguments))
    }

    /// Calls a function of OpenCL.std, which has no effects unless it takes a pointer.
    pub(super) fn call_extended(&mut self, name: &str, arguments: &[Argument], ty: TypeId) -> Result<Value> {
        match arguments.iter().any(|argument| argument.pointee.is_some()) {
            true => self.call_mangled(name, arguments, ty),
            false => self.call_pure(name, arguments, ty),
        }
    }

    pub(in crate::to_llvm) fn spirv_call(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        if matches!(inst.op(), Op::ExtInst | Op::UntypedPrefetchKHR) {
            let (instruction, name, arguments) = self.extended_arguments(inst, ty)?;
            let result =
                if is_vector_load(instruction) { format!("_R{}", self.number_name(ty, false)) } else { String::new() };
            return self.call_extended(&[OPENCL_PREFIX, name, &result].concat(), &arguments, ty);
        }
        // No call can stand for a type, a label, a part of a function or control flow.
        let is_structural = inst.op().layout().result != inst.op().layout().typed
            || (Op::Function..=Op::FunctionEnd).contains(&inst.op())
            || (Op::Phi..=Op::Unreachable).contains(&inst.op());
        inst.op().info().filter(|_| !is_structural).ok_or_else(|| no_form(&format!("{:?}", inst.op())))?;
        let (op, mut arguments) = self.core_arguments(inst, ty)?;
        let name = [PREFIX, name_of(op), &self.name_suffix(inst, ty)].concat();
        if let (Op::Any | Op::All, [argument]) = (op, &mut arguments[..]) {
            argument.value = self.truths_as_bytes(argument.value);
        }
        let gives_truths = self.ir.lanes(ty).is_some() && self.ir.scalar_type(ty) == TypeId::I1;
        match op {
            Op::BuildNDRange => self.nd_range(&arguments, ty),
            Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended | Op::SMulExtended => {
                self.call_indirect(&name, &arguments, ty)
            }
            _ if gives_truths && (Op::IsNan..=Op::SignBitSet).contains(&op) => {
                let bytes = self.ir.shaped_like(TypeId::I8, ty);
                let truths = self.call_pure(&name, &arguments, bytes)?;
                Ok(self.compare_with_zero(Predicate::Ne, truths))
            }
            _ if (Op::Dot..=Op::BitCount).contains(&op) => self.call_pure(&name, &arguments, ty),
            _ => self.call_mangled(&name, &arguments, ty),
        }
    }

    /// C has no vectors of `bool`, so they are passed as bytes, with all bits set for true.
    pub(super) fn truths_as_bytes(&mut self, truths: Value) -> Value {
        let bytes = self.ir.shaped_like(TypeId::I8, self.ir.type_of(truths));
        self.resize(CastOp::SExt, truths, bytes)
    }

    fn name_suffix(&self, inst: Inst<'_>, ty: TypeId) -> String {
        let result = |is_unsigned| format!("_R{}", self.number_name(ty, is_unsigned));
        match inst.op() {
            Op::GenericCastToPtrExplicit => {
                CAST_TARGETS.to_llvm(StorageClass(inst.argument(1))).map_or(String::new(), |to| format!("_{to}"))
            }
            // The name would claim a sign that an image without these operands leaves to its format.
            Op::ImageRead | Op::ImageSampleExplicitLod => match inst.argument(2) {
                mask if mask & ImageOperands::ZeroExtend.0 != 0 => result(true),
                mask if mask & ImageOperands::SignExtend.0 != 0 || self.is_float(ty) => result(false),
                _ => String::new(),
            },
            // Runtimes know these by the names that they had in their extension.
            op if Dot::of(op).is_some() => format!("KHR{}", result(Dot::of(op).is_some_and(Dot::is_unsigned))),
            op if names_its_result(op) && self.width(ty) > 0 => result(op == Op::ReadClockKHR),
            _ => String::new(),
        }
    }

    /// `ndrange_1D` and its kin, in every form of names. They take the offset first, and arrays by pointer.
    fn nd_range(&mut self, arguments: &[Argument], ty: TypeId) -> Result<Value> {
        let &[global, local, offset] = arguments else { return Err(wrong_operands(Op::BuildNDRange)) };
        let mut arguments = [offset, global, local].map(Argument::unsigned);
        let mut dimensions = 1;
        for argument in &mut arguments {
            if let Type::Array { element, length } = self.ir[self.ir.type_of(argument.value)] {
                let value = self.spill(argument.value)?;
                *argument = Argument { value, pointee: Some(element), qualifier: Qualifier::Const, ..*argument };
                dimensions = length;
            }
        }
        self.call_indirect(&format!("ndrange_{dimensions}D"), &arguments, ty)
    }

    /// A conversion that rounds in its own way, saturates, or is on cooperative matrices.
    pub(in crate::to_llvm) fn conversion_call(
        &mut self,
        op: Op,
        value: Value,
        ty: TypeId,
        suffixes: Suffixes,
    ) -> Result<Value> {
        // Without saturation, the sign of an integer result makes no difference, nor that of what is narrowed.
        let is_plain = suffixes == Suffixes::default();
        let widens = self.width(self.ir.type_of(value)) < self.width(ty);
        let conversion = Conversion::of(op).ok_or_else(|| wrong_operands(op))?;
        let is_sign_moot = op == Op::UConvert && is_plain;
        let from_unsigned = conversion.from == Class::Unsigned && (widens || !is_sign_moot);
        let to_unsigned = conversion.to == Class::Unsigned && !is_sign_moot;
        let stem = name_of(op);
        let result = self.number_name(ty, to_unsigned);
        let is_opencl = self.options.call_names != CallNames::Spirv && !self.is_opaque(ty);
        let mut name = match (is_opencl, self.is_opaque(ty)) {
            (true, _) => format!("convert_{result}"),
            (_, true) => format!("{PREFIX}{stem}"),
            _ => format!("{PREFIX}{stem}_R{result}"),
        };
        if suffixes.saturated || is_opencl && conversion.saturates {
            name += "_sat";
        }
        if let Some(mode) = suffixes.rounding {
            name = format!("{name}_{}", ROUNDING.to_llvm(mode).ok_or_else(|| wrong_operands(op))?);
        }
        self.call_pure(&name, &[Argument { is_unsigned: from_unsigned, ..Argument::of(value) }], ty)
    }
}
