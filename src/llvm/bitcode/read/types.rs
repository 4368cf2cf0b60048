//! Reads the table of types.

use foldhash::HashMap;

use super::{Fields, Reader, undefined, unknown};
use crate::error::Result;
use crate::llvm::bitcode::codes::{block, ty as code};
use crate::llvm::build::no_equivalent;
use crate::llvm::*;

#[derive(Default)]
struct Pending {
    /// The name of the next struct or target type.
    name: Name,
    /// Structs that are used before their records, as typed pointers need.
    structs: HashMap<u64, TypeId>,
}

impl Reader<'_> {
    pub(super) fn types_block(&mut self) -> Result<()> {
        let mut pending = Pending::default();
        self.records(block::TYPES, |reader, record| {
            match record.code {
                code::COUNT => {}
                code::NAME => pending.name = reader.name(record.fields()),
                code => {
                    reader.type_record(code, Fields(record.fields()), &mut pending).map(|ty| reader.types.push(ty))?
                }
            }
            Ok(())
        })?;
        if pending.structs.is_empty() { Ok(()) } else { Err(undefined("a type")) }
    }

    fn part(&mut self, index: u64, pending: &mut Pending) -> TypeId {
        let known = self.types.get(index as usize).copied();
        known
            .unwrap_or_else(|| *pending.structs.entry(index).or_insert_with(|| self.module.declare_struct(Name::EMPTY)))
    }

    fn parts(&mut self, indices: &[u64], pending: &mut Pending) -> Vec<TypeId> {
        indices.iter().map(|&index| self.part(index, pending)).collect()
    }

    fn type_record(&mut self, code: u64, mut fields: Fields, pending: &mut Pending) -> Result<TypeId> {
        let first = fields.next_or_zero();
        Ok(match code {
            code::VOID => TypeId::VOID,
            code::HALF => TypeId::HALF,
            code::BFLOAT => TypeId::BFLOAT,
            code::FLOAT => TypeId::FLOAT,
            code::DOUBLE => TypeId::DOUBLE,
            code::LABEL => TypeId::LABEL,
            code::METADATA => TypeId::METADATA,
            code::FP128 => self.module.intern_type(Type::Float(FloatKind::Fp128)),
            code::TOKEN => self.module.intern_type(Type::Token),
            code::INTEGER | code::BYTE => self.module.int_type(first)?,
            code::POINTER => self.module.pointer_type(first as u32),
            code::TYPED_POINTER => {
                let pointee = self.part(first, pending);
                self.module.typed_pointer(pointee, fields.next_or_zero() as u32)
            }
            code::ARRAY => {
                let element = self.part(fields.next()?, pending);
                self.module.intern_type(Type::Array { element, length: first })
            }
            code::VECTOR => match (self.ty(fields.next()?)?, fields.next_or_zero()) {
                (element, 0) => self.module.vector_type(element, first)?,
                _ => return Err(no_equivalent("scalable vectors")),
            },
            code::FUNCTION => {
                let result = self.part(fields.next()?, pending);
                let parameters = self.parts(fields.0, pending);
                self.module.function_type(result, &parameters, first != 0)
            }
            code::LITERAL_STRUCT => {
                let members = self.parts(fields.0, pending);
                self.module.literal_struct(&members, first != 0)
            }
            code::STRUCT | code::OPAQUE => {
                let name = std::mem::take(&mut pending.name);
                let members = self.parts(fields.0, pending);
                let ty = pending.structs.remove(&(self.types.len() as u64));
                let ty = ty.unwrap_or_else(|| self.module.declare_struct(name));
                if code == code::STRUCT {
                    self.module.define_struct(ty, name, &members, first != 0);
                }
                ty
            }
            code::TARGET => {
                let types = self.parts(fields.take(first)?, pending);
                let integers: Vec<_> = fields.0.iter().map(|&integer| integer as u32).collect();
                self.module.target_type_named(std::mem::take(&mut pending.name), &types, &integers)
            }
            _ => return Err(unknown("a type", code)),
        })
    }
}
