//! Access chains.

use super::{Context, Emit};
use crate::error::{Error, Result};
use crate::llvm::{self, Flags, Type, TypeId, Value};
use crate::spirv::{self, Inst, Op, view};
use crate::to_llvm::refusals::wrong_operands;
use crate::to_llvm::writer::signature::Argument;

/// Where an access chain leads.
pub(crate) struct Address {
    pub(crate) value: Value,
    /// The struct and the field that the last index names.
    pub(crate) member: Option<(spirv::TypeId, u32)>,
}

impl<S> Context<'_, '_, S>
where
    Self: Emit,
{
    #[inline]
    pub(crate) fn element_pointer(
        &mut self,
        source: TypeId,
        pointer: Value,
        indices: &[Value],
        flags: Flags,
    ) -> Result<Value> {
        let indices = self.writer.ir.value_lists.add(indices);
        self.emit(llvm::Op::GetElementPtr { flags, source, pointer, indices })
    }

    pub(crate) fn access_chain(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Address> {
        let chain = view::Chain::of(inst);
        let mut walked = self.input.walked_type(inst.op(), chain)?;
        // Some producers step over `void` by bytes.
        let source = Some(self.writer.ty(walked)?).filter(|&source| source != TypeId::VOID).unwrap_or(TypeId::I8);
        let pointer = self.value(chain.base)?;
        let mut indices = std::mem::take(&mut self.operands);
        indices.clear();
        indices.push(match chain.element {
            Some(element) => self.value(element)?,
            None => self.writer.ir.int32(0),
        });
        // The struct and field that the last index names, and the index into a cooperative matrix, which takes a call.
        let mut member = None;
        let mut component = None;
        for &id in chain.indices {
            let mut index = self.value(id)?;
            let mut field = None;
            match self.input.spirv.ty(walked) {
                spirv::Type::CooperativeMatrix { .. } if component.is_none() => {
                    component = Some(index);
                    continue;
                }
                spirv::Type::Struct { .. } => {
                    let number = self.writer.ir.as_unsigned(index).ok_or_else(|| wrong_operands(inst.op()))? as u32;
                    index = self.writer.ir.int32(number);
                    field = Some(number);
                }
                spirv::Type::Vector { component, .. }
                    if is_packed_in_vectors(&self.writer.ir, self.writer.ty(component)?) =>
                {
                    let error =
                        Error::unsupported("LLVM IR packs the lanes of this vector, so one of them has no address");
                    return Err(
                        error.with_help("load the whole vector, and use OpCompositeExtract or OpCompositeInsert")
                    );
                }
                _ => {}
            }
            member = field.map(|field| (walked, field));
            // An index that names no member is refused by the check of the IR.
            walked = self
                .input
                .spirv
                .member_type(walked, field.map(u64::from))
                .unwrap_or_else(|| self.input.spirv.component_type(walked));
            indices.push(index);
        }
        let flags = if is_in_bounds(inst.op()) { Flags::IN_BOUNDS } else { Flags::NONE };
        let stays = chain.element.is_none() && indices.len() == 1;
        let address = if stays { pointer } else { self.element_pointer(source, pointer, &indices, flags)? };
        self.operands = indices;
        let value = match component {
            None => self.reinterpret(address, ty)?,
            Some(component) => {
                let matrix = Argument { pointee: Some(self.writer.ty(walked)?), ..Argument::of(address) };
                self.call_instruction(Op::AccessChain, &[matrix, Argument::of(component)], ty)?
            }
        };
        Ok(Address { value, member })
    }
}

fn is_in_bounds(op: Op) -> bool {
    matches!(
        op,
        Op::InBoundsAccessChain
            | Op::InBoundsPtrAccessChain
            | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedInBoundsPtrAccessChainKHR
    )
}

/// Whether lanes of this type lie closer than `getelementptr` steps: eight of `i1` share a byte.
fn is_packed_in_vectors(ir: &llvm::Module<'_>, lane: TypeId) -> bool {
    matches!(ir[lane], Type::Int(bits) if bits < 8 || !bits.is_power_of_two())
}
