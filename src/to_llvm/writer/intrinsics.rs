//! The names of intrinsics.

use super::Writer;
use crate::calls::intrinsics::{Intrinsic, PREFIX};
use crate::error::Result;
use crate::llvm::{FloatKind, Type, TypeId};

impl Writer<'_> {
    /// The name of an intrinsic, which goes on with the types of `overloads`.
    pub(crate) fn intrinsic_name(&self, intrinsic: Intrinsic, overloads: &[TypeId]) -> Result<String> {
        Ok(self.overloaded_name(&[PREFIX, self.input.intrinsics.name(intrinsic)?].concat(), overloads))
    }

    /// `stem`, and then the types of `overloads` as LLVM spells them in the names of intrinsics.
    pub(crate) fn overloaded_name(&self, stem: &str, overloads: &[TypeId]) -> String {
        let mut name = stem.to_owned();
        for &ty in overloads {
            name.push('.');
            name.extend(self.ir.lanes(ty).map(|lanes| format!("v{lanes}")));
            name += &match self.ir[self.ir.scalar_type(ty)] {
                Type::Pointer(address_space) => format!("p{address_space}"),
                Type::Float(FloatKind::BFloat) => "bf16".into(),
                Type::Float(kind) => format!("f{}", kind.bits()),
                _ => format!("i{}", self.ir.width(ty)),
            };
        }
        name
    }
}
