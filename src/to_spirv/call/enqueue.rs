//! Enqueuing kernels from the device, and the queries about blocks.

use super::{Argument, Site, wrong_signature};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{self, Access, Value, ValueKind};
use crate::spirv::{Op, StorageClass};
use crate::to_spirv::{Shape, Translator, Val};

impl<'a> Translator<'a> {
    /// `ndrange_1D` and its kin: `([offset,] global size [, local size])`, each one number or a pointer to several.
    pub(super) fn nd_range(&mut self, dimensions: u32, site: Site<'a>) -> Result<Val> {
        let size = self.size_type();
        let ty = if dimensions == 1 { size } else { self.array_type(size, dimensions.into()) };
        let mut given = Vec::new();
        for &argument in site.arguments {
            let argument = self.operand(argument)?;
            given.push(match self.shape(argument.ty) {
                Shape::Int(_) if dimensions == 1 => self.resize(argument, ty).id,
                _ => self.load_from(argument, ty, Access::PLAIN)?.id,
            });
        }
        let zero = self.null(ty).id;
        let operands = match given[..] {
            [global] => [global, zero, zero],
            [global, local] => [global, local, zero],
            [offset, global, local] => [global, local, offset],
            _ => return Err(wrong_signature()),
        };
        let result = self.ty(site.result)?;
        Ok(self.emit(Op::BuildNDRange, result, &operands))
    }

    pub(super) fn block_call(&mut self, op: Op, site: Site<'a>) -> Result<Val> {
        let ir = self.ir;
        let is_kernel = |&argument: &Value| ir.as_function(self.ir.strip_casts(argument)).is_some();
        let kernel = site.arguments.iter().position(is_kernel).ok_or_else(|| {
            Error::unsupported("the block is not known at compile time").with_help("write the block in the call")
        })?;
        let (&literal, sizes) = site.arguments[kernel + 1..].split_first().ok_or_else(wrong_signature)?;
        let mut arguments: Vec<Argument> = (0..kernel).map(Argument::Given).collect();
        if op == Op::EnqueueKernel && kernel == 3 {
            let event = self.handle_type(Op::TypeDeviceEvent, &[]);
            let events = self.pointer_type(StorageClass::Generic, event);
            let none = Argument::Val(self.null(events));
            arguments.extend([Argument::Word(0), none, none]);
        }
        let (byte, [size, align]) = (self.int_type(8), self.block_layout(literal)?);
        let literal = Argument::Val(self.pointer_to(literal, byte)?);
        arguments.extend([Argument::Given(kernel), literal, Argument::Word(size), Argument::Word(align)]);
        if let &[_, array] = sizes {
            let count = self.literal(site, Argument::Given(kernel + 2))?;
            if count as usize > limits::UNROLLED_LANES {
                return Err(Error::limit("the number of local sizes of a block", limits::UNROLLED_LANES));
            }
            let (size, word) = (self.size_type(), self.int_type(32));
            let array = self.pointer_to(array, size)?;
            for index in 0..count {
                let index = self.word(index);
                let address = self.emit(Op::InBoundsPtrAccessChain, array.ty, &[array.id, index.id]);
                let size = self.load_from(address, size, Access::PLAIN)?;
                arguments.push(Argument::Val(self.resize(size, word)));
            }
        }
        self.instruction_with(op, site, &arguments)
    }

    /// The size and alignment of a block literal, from the variable that it is.
    fn block_layout(&self, literal: Value) -> Result<[u32; 2]> {
        let (ir, origin) = (self.ir, self.ir.strip_casts(literal));
        let (ty, align) = match (origin.kind(), ir.op_of(origin)) {
            (ValueKind::Global(id), _) => (ir[id].value_type, ir[id].align),
            (_, Some(&llvm::Op::Alloca { allocated, align, .. })) => (allocated, align),
            _ => {
                return Err(
                    Error::unsupported("the size of the block is not known").with_help("write the block in the call")
                );
            }
        };
        Ok([self.layout.size(ty), align.bytes().or(self.layout.align(ty))].map(|bytes| bytes.unwrap_or(1) as u32))
    }
}
