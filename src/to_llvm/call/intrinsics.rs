//! The instructions that are intrinsics of LLVM, in the spellings that LLVM 19 has and later releases upgrade.

use super::{Argument, Style};
use crate::error::Result;
use crate::llvm::{FloatKind, Type, TypeId, Value};
use crate::spirv::{Inst, Op};
use crate::to_llvm::{Translator, wrong_operands};

impl Translator<'_> {
    /// Calls `llvm.NAME`, whose name goes on with the types of `overloads`.
    pub(in crate::to_llvm) fn call_intrinsic(
        &mut self,
        name: &str,
        overloads: &[TypeId],
        values: &[Value],
        result: TypeId,
    ) -> Result<Value> {
        let mut name = format!("llvm.{name}");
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
        // The name, the one type that it is overloaded on, and that of each operand.
        let (name, overload, operands) = match inst.op() {
            Op::BitReverse if self.is_integer(ty) => ("bitreverse", Some(ty), ty),
            Op::ExpectKHR if self.is_integer(ty) => ("expect", Some(ty), ty),
            Op::FmaKHR if self.is_float(ty) => ("fma", Some(ty), ty),
            Op::ArithmeticFenceEXT if self.is_float(ty) => ("arithmetic.fence", Some(ty), ty),
            Op::AssumeTrueKHR => ("assume", None, TypeId::I1),
            Op::SaveMemoryINTEL if ty == self.private_pointer() => ("stacksave", Some(ty), ty),
            Op::RestoreMemoryINTEL => ("stackrestore", Some(self.private_pointer()), self.private_pointer()),
            Op::MaskedGatherINTEL | Op::MaskedScatterINTEL => return self.masked_access(inst, ty).map(Some),
            _ => return Ok(None),
        };
        let values = inst.arguments().iter().map(|&id| self.value(id)).collect::<Result<Vec<_>>>()?;
        values.iter().try_for_each(|&value| self.ir.expect_type(value, operands))?;
        self.call_intrinsic(name, overload.as_slice(), &values, ty).map(Some)
    }

    fn masked_access(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let (pointers, alignment, mask, data) = match (inst.op(), inst.arguments()) {
            (Op::MaskedGatherINTEL, &[pointers, alignment, mask, data]) | (_, &[data, pointers, alignment, mask]) => {
                (pointers, alignment, mask, data)
            }
            (op, _) => return Err(wrong_operands(op)),
        };
        let (pointers, mask, mut data) = (self.value(pointers)?, self.value(mask)?, self.value(data)?);
        if ty != TypeId::VOID && self.ir.type_of(data) != ty {
            data = self.broadcast(data, ty)?;
        }
        let [data_type, pointer_type] = [data, pointers].map(|value| self.ir.type_of(value));
        let fits = self.ir.lanes(data_type).is_some() && self.ir.lanes(data_type) == self.ir.lanes(pointer_type);
        if !fits || self.ir.address_space(pointer_type).is_none() || !alignment.max(1).is_power_of_two() {
            return Err(wrong_operands(inst.op()));
        }
        let (truths, alignment) = (self.ir.shaped_like(TypeId::I1, data_type), self.int32(alignment.max(1)));
        self.ir.expect_type(mask, truths)?;
        let (name, values) = match ty {
            TypeId::VOID => ("masked.scatter", [data, pointers, alignment, mask]),
            _ => ("masked.gather", [pointers, alignment, mask, data]),
        };
        self.call_intrinsic(name, &[data_type, pointer_type], &values, ty)
    }
}
