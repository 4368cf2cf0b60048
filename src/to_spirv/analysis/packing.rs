//! Whether a type still lies in memory as the IR has it, once it is a SPIR-V type.

use super::target::Target;
use crate::error::{Error, Result};
use crate::llvm::{self, DataLayout, Handle, Type, TypeId};

/// How an LLVM type lies in memory once it is a SPIR-V type.
#[derive(Clone, Copy)]
struct Packing {
    /// It holds an array of no elements or a vector that becomes an array, which have less alignment than in LLVM.
    is_irregular: bool,
    /// That has moved a member, or changed its size.
    is_displaced: bool,
    align: u64,
}

pub(crate) struct Packings {
    by_type: Vec<Option<Packing>>,
}

impl Packings {
    pub(crate) fn new(ir: &llvm::Module, target: &Target, layout: &DataLayout) -> Self {
        let mut packer = Packer { ir, target, layout, by_type: vec![None; ir.types.len()] };
        for index in 0..ir.types.len() {
            packer.packing(TypeId::new(index));
        }
        Packings { by_type: packer.by_type }
    }

    /// Whether addresses within `ty` must be computed in bytes.
    pub(crate) fn is_irregular(&self, ty: TypeId) -> bool {
        self.by_type[ty.index()].is_some_and(|packing| packing.is_irregular)
    }

    /// Refuses to keep a type in memory if a member of it would lie elsewhere than the IR has it.
    pub(crate) fn check_layout(&self, ty: TypeId) -> Result<()> {
        if !self.by_type[ty.index()].is_some_and(|packing| packing.is_displaced) {
            return Ok(());
        }
        Err(Error::unsupported(
            "the layout of this type depends on an array of no elements or a vector of an odd length",
        )
        .with_help("write any padding as a member, or for a vector allow `--ext=+SPV_EXT_long_vector`"))
    }
}

/// Works out the packing of each type after those of its members.
struct Packer<'a> {
    ir: &'a llvm::Module<'a>,
    target: &'a Target<'a>,
    layout: &'a DataLayout,
    by_type: Vec<Option<Packing>>,
}

impl Packer<'_> {
    fn packing(&mut self, ty: TypeId) -> Packing {
        self.by_type[ty.index()].unwrap_or_else(|| {
            let packing = self.find_packing(ty);
            *self.by_type[ty.index()].insert(packing)
        })
    }

    fn find_packing(&mut self, ty: TypeId) -> Packing {
        let ir = self.ir;
        let regular = Packing { is_irregular: false, is_displaced: false, align: self.layout.align(ty).unwrap_or(1) };
        match ir[ty] {
            Type::Array { length: 0, .. } => Packing { is_irregular: true, align: 1, ..regular },
            Type::Array { element, .. } => self.packing(element),
            Type::Vector { element, length }
                if self.target.is_spread(length, matches!(ir[element], Type::Pointer(_))) =>
            {
                // Such lanes are packed in memory, and as an array they would each take a byte or more.
                let is_displaced = matches!(ir[element], Type::Int(bits) if bits < 8 || !bits.is_power_of_two());
                Packing { is_irregular: true, is_displaced, ..self.packing(element) }
            }
            Type::Struct { fields, packed, .. } => {
                // `end` is lost once a member is out of place.
                let mut whole = Packing { align: 1, ..regular };
                let mut end = Some(0u64);
                for (index, &field) in ir[fields].iter().enumerate() {
                    let part = self.packing(field);
                    let size = self.layout.size(field).unwrap_or(0);
                    let align = if packed { 1 } else { part.align };
                    let offset = end.and_then(|end| end.checked_next_multiple_of(align)).filter(|_| !part.is_displaced);
                    let is_in_place = size == 0 || offset == self.layout.field_offsets(ir, ty).get(index).copied();
                    end = offset.filter(|_| is_in_place).and_then(|offset| offset.checked_add(size));
                    whole.is_irregular |= part.is_irregular;
                    whole.align = whole.align.max(align);
                }
                let size = end.and_then(|end| end.checked_next_multiple_of(whole.align));
                Packing { is_displaced: whole.is_irregular && size != self.layout.size(ty), ..whole }
            }
            _ => regular,
        }
    }
}
