//! Whether a type still lies in memory as the IR has it, once it is a SPIR-V type.

use super::Analyses;
use super::target::{Target, standard_lanes};
use crate::error::{Error, Result};
use crate::llvm::{self, DataLayout, Handle, Type, TypeId};

/// How an LLVM type lies in memory once it is a SPIR-V type.
#[derive(Clone, Copy)]
struct Packing {
    /// It is displaced, or it holds an array of no elements or a vector that becomes an array.
    is_irregular: bool,
    /// A member lies elsewhere than the data layout says, or the size is another.
    is_displaced: bool,
    align: u64,
}

/// The layout that the IR asks for, unless no SPIR-V device can have it.
pub(super) fn obeyed_layout(ir: &llvm::Module, target: &Target) -> Result<DataLayout> {
    if ir[ir.data_layout].is_empty() {
        return Ok(DataLayout::of_spir(ir, target.pointer_bits));
    }
    let refusal = |cause: &str| Err(foreign_layout(cause).at(|| ir.place_of_data_layout()));
    if ir.layout_rules.is_big_endian {
        return refusal("is big-endian, and the SPIR targets are not");
    }
    for &ty in ir.types.iter() {
        let Type::Pointer(space) = ty else { continue };
        let pointer = ir.layout_rules.pointer(space);
        let (bits, width) = (pointer.bits, pointer.index_bits);
        if width != bits {
            return refusal(&format!(
                "has {width}-bit indices in address space {space}, whose pointers have {bits} bits"
            ));
        }
        if !pointer.is_null_zero {
            return refusal(&format!("has a null pointer that is not zero in address space {space}"));
        }
    }
    Ok(DataLayout::new(ir))
}

/// The address space and width of a pointer, or of a vector of them, if the target's pointers have another width.
pub(super) fn foreign_width(ir: &llvm::Module, target: &Target, ty: TypeId) -> Option<(u32, u32)> {
    let Type::Pointer(space) = ir[ir.scalar_type(ty)] else { return None };
    let bits = ir.layout_rules.pointer(space).bits;
    (bits != target.pointer_bits && !ir[ir.data_layout].is_empty()).then_some((space, bits))
}

fn foreign_layout(cause: &str) -> Error {
    Error::unsupported(format!("the data layout {cause}"))
        .with_help("compile the module for its triple, or remove `target datalayout` so that the target's holds")
}

/// Refuses a pointer, or a vector of them, to which the data layout gives another width than the target does. It is for
/// the uses that would show the difference.
#[inline]
pub(crate) fn check_pointer_width(analyses: &Analyses, ty: TypeId) -> Result<()> {
    let Some((space, bits)) = analyses.foreign_width(ty) else { return Ok(()) };
    let target = analyses.target.pointer_bits;
    Err(foreign_layout(&format!("has {bits}-bit pointers in address space {space}, and the target {target}-bit ones")))
}

/// The refusal of a displaced type in `what`.
pub(crate) fn displaced(what: &str) -> Error {
    Error::unsupported(format!("SPIR-V would lay this type out otherwise than the data layout does, in {what}"))
        .with_help("use the target's data layout, vectors of 2, 3, 4, 8 or 16 lanes, and a member for any padding")
}

pub(crate) struct Packings {
    by_type: Vec<Option<Packing>>,
}

impl Packings {
    pub(crate) fn new(ir: &llvm::Module, target: &Target, layout: &DataLayout) -> Self {
        let native = &DataLayout::of_spir(ir, target.pointer_bits);
        let mut packer = Packer { ir, target, layout, native, by_type: vec![None; ir.types.len()] };
        for index in 0..ir.types.len() {
            packer.packing(TypeId::new(index));
        }
        Packings { by_type: packer.by_type }
    }

    /// Whether addresses within `ty` must be computed in bytes.
    pub(crate) fn is_irregular(&self, ty: TypeId) -> bool {
        self.by_type[ty.index()].is_some_and(|packing| packing.is_irregular)
    }

    /// Whether a member of `ty` would lie elsewhere than the IR has it, or its size would be another.
    pub(crate) fn is_displaced(&self, ty: TypeId) -> bool {
        self.by_type[ty.index()].is_some_and(|packing| packing.is_displaced)
    }

    /// The alignment that a runtime gives the SPIR-V type of `ty`.
    pub(crate) fn native_align(&self, ty: TypeId) -> u64 {
        self.by_type[ty.index()].map_or(1, |packing| packing.align)
    }
}

/// Works out the packing of each type after those of its members.
struct Packer<'a> {
    ir: &'a llvm::Module<'a>,
    target: &'a Target<'a>,
    layout: &'a DataLayout,
    /// How a runtime lays out what is no aggregate.
    native: &'a DataLayout,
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
        let is_resized = self.native.size(ty) != self.layout.size(ty) || foreign_width(ir, self.target, ty).is_some();
        let regular = Packing { is_irregular: false, is_displaced: false, align: self.native.align(ty).unwrap_or(1) };
        match ir[ty] {
            Type::Array { length: 0, .. } => Packing { is_irregular: true, align: 1, ..regular },
            Type::Array { element, .. } => self.packing(element),
            Type::Vector { element, length }
                if self.target.is_spread(length, matches!(ir[element], Type::Pointer(_))) =>
            {
                // Such lanes are packed in memory, and as an array they would each take a byte or more.
                let is_packed = matches!(ir[element], Type::Int(bits) if bits < 8 || !bits.is_power_of_two());
                let align = self.packing(element).align * u64::from(standard_lanes(length, ir.width(element)));
                Packing { is_irregular: true, is_displaced: is_packed || is_resized, align }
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
                let is_displaced = self.layout.size(ty).is_some_and(|wanted| size != Some(wanted));
                Packing { is_irregular: whole.is_irregular || is_displaced, is_displaced, ..whole }
            }
            _ => Packing { is_irregular: is_resized, is_displaced: is_resized, ..regular },
        }
    }
}
