//! Access chains.

use super::{Context, Emit};
use crate::error::{Error, Result};
use crate::llvm::{self, Flags, Type, TypeId, Value};
use crate::spirv::{self, Id, Inst, Op};
use crate::to_llvm::input::instructions::chain_form;
use crate::to_llvm::refusals::wrong_operands;
use crate::to_llvm::writer::signature::Argument;

/// Where an access chain leads.
pub(crate) struct Address {
    pub(crate) value: Value,
    /// The struct and the field that the last index names.
    pub(crate) member: Option<(Id, u32)>,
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
        let form = chain_form(inst.op()).ok_or_else(|| wrong_operands(inst.op()))?;
        let (mut walked, base, ids) = self.input.chain_parts(inst, form)?;
        // Some producers step over `void` by bytes.
        let source = Some(self.writer.ty(walked)?).filter(|&source| source != TypeId::VOID).unwrap_or(TypeId::I8);
        let pointer = self.value(base)?;
        let mut indices = std::mem::take(&mut self.operands);
        indices.clear();
        let (element, ids) = ids.split_at(usize::from(form.has_element).min(ids.len()));
        indices.push(match element {
            &[element] => self.value(element)?,
            _ => self.writer.ir.int32(0),
        });
        // The struct and field that the last index names, and the index into a cooperative matrix, which takes a call.
        let mut member = None;
        let mut component = None;
        for &id in ids {
            let mut index = self.value(id)?;
            (walked, member) = match self.input.spirv.ty(walked) {
                spirv::Type::CooperativeMatrix { .. } if component.is_none() => {
                    component = Some(index);
                    continue;
                }
                spirv::Type::Struct { .. } => {
                    let field = self.writer.ir.as_unsigned(index).ok_or_else(|| wrong_operands(inst.op()))? as u32;
                    index = self.writer.ir.int32(field);
                    (
                        self.input.spirv.global(walked).map_or(0, |inst| inst.argument(field as usize)),
                        Some((walked, field)),
                    )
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
                _ => (self.input.spirv.global(walked).map_or(0, |inst| inst.argument(0)), None),
            };
            indices.push(index);
        }
        let flags = if form.is_in_bounds { Flags::IN_BOUNDS } else { Flags::NONE };
        let stays = !form.has_element && indices.len() == 1;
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

/// Whether lanes of this type lie closer than `getelementptr` steps: eight of `i1` share a byte.
fn is_packed_in_vectors(ir: &llvm::Module<'_>, lane: TypeId) -> bool {
    matches!(ir[lane], Type::Int(bits) if bits < 8 || !bits.is_power_of_two())
}
