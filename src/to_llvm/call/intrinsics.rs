//! The instructions that are intrinsics of LLVM.

use super::{Argument, Style};
use crate::calls::intrinsics::{INTRINSICS, Instruction, Intrinsic, Operands, PREFIX};
use crate::calls::{Mapping, Pair};
use crate::error::{Error, Result};
use crate::llvm::{FloatKind, Type, TypeId, Value};
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Inst, Op, OpenCl};
use crate::to_llvm::{Translator, wrong_operands};

/// The rows of the table that go to LLVM IR. They are few, and every call of a builtin searches them.
pub(in crate::to_llvm) struct Intrinsics(Vec<Pair<&'static str, Intrinsic>>);

impl Intrinsics {
    pub(in crate::to_llvm) fn new() -> Self {
        Self(INTRINSICS.iter().filter(|row| row.direction.reaches_llvm()).copied().collect())
    }

    fn of(&self, instruction: Instruction) -> Option<Intrinsic> {
        self.0.iter().map(|row| row.spirv).find(|intrinsic| intrinsic.instruction() == Some(instruction))
    }

    fn name(&self, intrinsic: Intrinsic) -> Result<&'static str> {
        self.0
            .to_llvm(intrinsic)
            .ok_or_else(|| Error::unsupported(format!("LLVM IR has no intrinsic for {intrinsic:?}")))
    }
}

impl Translator<'_> {
    /// Calls an intrinsic, whose name goes on with the types of `overloads`.
    pub(in crate::to_llvm) fn call_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        overloads: &[TypeId],
        values: &[Value],
        result: TypeId,
    ) -> Result<Value> {
        let mut name = [PREFIX, self.intrinsics.name(intrinsic)?].concat();
        for &ty in overloads {
            name.push('.');
            name.extend(self.ir.lanes(ty).map(|lanes| format!("v{lanes}")));
            name += &match self.ir[self.ir.scalar_type(ty)] {
                Type::Pointer(address_space) => format!("p{address_space}"),
                Type::Float(FloatKind::BFloat) => "bf16".into(),
                Type::Float(kind) => format!("f{}", kind.bits()),
                _ => format!("i{}", self.width(ty)),
            };
        }
        let arguments: Vec<_> = values.iter().copied().map(Argument::of).collect();
        self.call_styled(&name, Style::Intrinsic, &arguments, result)
    }

    /// The call of the intrinsic for `inst`, if there is one.
    pub(super) fn intrinsic(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Option<Value>> {
        let (instruction, ids) = match (inst.op(), inst.arguments()) {
            (Op::ExtInst, &[set, number, ref ids @ ..])
                if self.spirv.instruction_set(set) == InstructionSet::OpenCl =>
            {
                (Instruction::Extended(OpenCl(number)), ids)
            }
            (op, ids) => (Instruction::Core(op), ids),
        };
        let Some(intrinsic) = self.intrinsics.of(instruction) else { return Ok(None) };
        // The type of each operand, and whether the intrinsic is overloaded on it.
        let (operands, is_overloaded) = match intrinsic {
            Intrinsic::Plain(_, operands) | Intrinsic::Hint(_, operands) => match operands {
                Operands::Integers if self.is_integer(ty) => (ty, true),
                Operands::Floats if self.is_float(ty) => (ty, true),
                Operands::Truth => (TypeId::I1, false),
                _ => return Ok(None),
            },
            Intrinsic::Stack(op) if op == Op::RestoreMemoryINTEL || ty == self.private_pointer() => {
                (self.private_pointer(), true)
            }
            Intrinsic::Masked(_) => return self.masked_access(inst, ty).map(Some),
            _ => return Ok(None),
        };
        let values = ids.iter().map(|&id| self.value(id)).collect::<Result<Vec<_>>>()?;
        values.iter().try_for_each(|&value| self.ir.expect_type(value, operands))?;
        self.call_intrinsic(intrinsic, is_overloaded.then_some(operands).as_slice(), &values, ty).map(Some)
    }

    fn masked_access(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let (pointers, alignment, mask, data) = match (inst.op(), inst.arguments()) {
            (Op::MaskedGatherINTEL, &[pointers, alignment, mask, data]) | (_, &[data, pointers, alignment, mask]) => {
                (pointers, alignment, mask, data)
            }
            (op, _) => return Err(wrong_operands(op)),
        };
        let pointers = self.value(pointers)?;
        let mask = self.value(mask)?;
        let mut data = self.value(data)?;
        if ty != TypeId::VOID && self.ir.type_of(data) != ty {
            data = self.broadcast(data, ty)?;
        }
        let [data_type, pointer_type] = [data, pointers].map(|value| self.ir.type_of(value));
        let fits = self.ir.lanes(data_type).is_some() && self.ir.lanes(data_type) == self.ir.lanes(pointer_type);
        if !fits || self.ir.address_space(pointer_type).is_none() || !alignment.max(1).is_power_of_two() {
            return Err(wrong_operands(inst.op()));
        }
        let truths = self.ir.shaped_like(TypeId::I1, data_type);
        let alignment = self.int32(alignment.max(1));
        self.ir.expect_type(mask, truths)?;
        let (op, values) = match ty {
            TypeId::VOID => (Op::MaskedScatterINTEL, [data, pointers, alignment, mask]),
            _ => (Op::MaskedGatherINTEL, [pointers, alignment, mask, data]),
        };
        self.call_intrinsic(Intrinsic::Masked(op), &[data_type, pointer_type], &values, ty)
    }
}
