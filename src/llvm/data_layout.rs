//! Sizes, alignments and field offsets, by the module's data layout string.

use super::{Handle, LayoutRules, Module, Name, Type, TypeId};
use crate::error::Result;

/// The size and alignment of each type that a module had when this was made. Sizes saturate.
pub(crate) struct DataLayout {
    /// Size and alignment in bytes by type, or `None` for a type without a size.
    types: Vec<Option<(u64, u64)>>,
    /// For each struct, where its fields start in `offsets`.
    first_offset: Vec<u32>,
    offsets: Vec<u64>,
}

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

impl Module<'_> {
    pub(crate) fn set_data_layout(&mut self, layout: Name) -> Result<()> {
        self.layout_rules = LayoutRules::parse(&self[layout])?;
        self.data_layout = layout;
        Ok(())
    }
}

impl DataLayout {
    /// Lays out every type of a module whose types have been checked. Without a string, its triple's layout holds.
    pub(crate) fn new(module: &Module) -> DataLayout {
        match (&module[module.data_layout], module[module.triple].split('-').next().unwrap_or_default()) {
            ("", architecture) if architecture.starts_with("spir") => {
                DataLayout::of_spir(module, if architecture.contains("64") { 64 } else { 32 })
            }
            _ => DataLayout::by(module, &module.layout_rules),
        }
    }

    /// The layout of the SPIR target whose pointers are so wide.
    pub(crate) fn of_spir(module: &Module, pointer_bits: u32) -> DataLayout {
        DataLayout::by(module, &LayoutRules::of_spir(pointer_bits))
    }

    fn by(module: &Module, rules: &LayoutRules) -> DataLayout {
        let count = module.types.len();
        let mut layout = DataLayout { types: vec![None; count], first_offset: vec![0; count], offsets: Vec::new() };
        let mut visited = vec![false; count];
        (0..count).for_each(|index| layout.visit(module, rules, TypeId::new(index), &mut visited));
        layout
    }

    fn visit(&mut self, module: &Module, rules: &LayoutRules, ty: TypeId, visited: &mut [bool]) {
        if !std::mem::replace(&mut visited[ty.index()], true) {
            module.type_parts(ty).for_each(|part| self.visit(module, rules, part, visited));
            self.types[ty.index()] = self.measure(module, rules, ty);
        }
    }

    fn measure(&mut self, module: &Module, rules: &LayoutRules, ty: TypeId) -> Option<(u64, u64)> {
        let padded = |bits: u64, align: u64| (round_up(bits.div_ceil(8), align), align);
        let natural = |bits: u64| bits.div_ceil(8).checked_next_power_of_two().unwrap_or(1);
        let pointer = |space| padded(rules.pointer(space).bits.into(), rules.pointer(space).align);
        Some(match module[ty] {
            Type::Int(bits) => padded(bits.into(), rules.integer_align(bits.into())),
            Type::Float(kind) => {
                let bits = kind.bits().into();
                padded(bits, rules.stated_align('f', bits).unwrap_or(natural(bits)))
            }
            Type::Pointer(space) => pointer(space),
            Type::Target { .. } => pointer(0),
            // Lanes have no padding between them.
            Type::Vector { element, length } => {
                let lane_align = self.align(element)?;
                let lane_bits = match module[element] {
                    Type::Pointer(space) => rules.pointer(space).bits,
                    Type::Int(bits) => bits,
                    Type::Float(kind) => kind.bits(),
                    _ => rules.pointer(0).bits,
                };
                let bits = u64::from(lane_bits) * u64::from(length);
                let default = if rules.aligns_by_element { lane_align } else { natural(bits) };
                padded(bits, rules.stated_align('v', bits).unwrap_or(default))
            }
            Type::Array { element, length } => (self.size(element)?.saturating_mul(length), self.align(element)?),
            Type::Struct { fields, packed, .. } => {
                self.first_offset[ty.index()] = self.offsets.len() as u32;
                let mut size = 0;
                let mut align = if packed { 1 } else { rules.aggregate_align.max(1) };
                for &field in &module[fields] {
                    let field_align = if packed { 1 } else { self.align(field)? };
                    let offset = round_up(size, field_align);
                    self.offsets.push(offset);
                    size = offset.saturating_add(self.size(field)?);
                    align = field_align.max(align);
                }
                (round_up(size, align), align)
            }
            _ => return None,
        })
    }

    /// The distance between two elements of an array of `ty`, in bytes.
    pub(crate) fn size(&self, ty: TypeId) -> Option<u64> {
        Some((*self.types.get(ty.index())?)?.0)
    }

    /// The alignment that the ABI gives `ty`, in bytes.
    pub(crate) fn align(&self, ty: TypeId) -> Option<u64> {
        Some((*self.types.get(ty.index())?)?.1)
    }

    /// The offsets of the fields of a struct with a size. Any other type has none.
    pub(crate) fn field_offsets(&self, module: &Module, ty: TypeId) -> &[u64] {
        match (module[ty], self.size(ty)) {
            (Type::Struct { fields, .. }, Some(_)) => {
                &self.offsets[self.first_offset[ty.index()] as usize..][..fields.len()]
            }
            _ => &[],
        }
    }
}
