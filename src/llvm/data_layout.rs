//! Sizes, alignments and field offsets, by the module's data layout string.

use super::{Handle, Module, Type, TypeId};

/// The size and alignment of each type that a module had when this was made. Sizes saturate.
pub(crate) struct DataLayout {
    rules: Rules,
    /// Size and alignment in bytes by type, or `None` for a type without a size.
    types: Vec<Option<(u64, u64)>>,
    /// For each struct, where its fields start in `offsets`.
    first_offset: Vec<u32>,
    offsets: Vec<u64>,
}

/// The entries of a data layout string that bear on layout. Widths are in bits, alignments in bytes.
struct Rules {
    /// Letter, width and alignment. Later entries override earlier ones.
    scalars: Vec<(u8, u64, u64)>,
    pointers: Vec<PointerRule>,
    /// The least alignment of a struct that is not packed.
    aggregates: u64,
    is_big_endian: bool,
}

#[derive(Clone, Copy)]
struct PointerRule {
    address_space: u64,
    size: u64,
    align: u64,
    index_width: Option<u64>,
}

const DEFAULT_POINTER: PointerRule = PointerRule { address_space: 0, size: 8, align: 8, index_width: None };

/// The entries of a data layout string. They are so short that a pattern of one `char` takes longer to find.
pub(super) fn entries(layout: &str) -> impl Iterator<Item = &str> {
    layout.split(['-'])
}

impl Rules {
    fn parse(layout: &str) -> Rules {
        let scalars = vec![(b'i', 1, 1), (b'i', 8, 1), (b'i', 16, 2), (b'i', 32, 4), (b'i', 64, 4)];
        let mut rules = Rules { scalars, pointers: Vec::new(), aggregates: 1, is_big_endian: false };
        for entry in entries(layout) {
            let Some((letter, rest)) = entry.split_at_checked(1) else { continue };
            let mut numbers = rest.split([':']).map(|number| number.parse::<u64>().ok());
            let mut next = || numbers.next().flatten().unwrap_or(0);
            match letter.as_bytes() {
                b"p" => rules.pointers.push(PointerRule {
                    address_space: next(),
                    size: next().div_ceil(8),
                    align: (next() / 8).max(1),
                    // It follows the preferred alignment.
                    index_width: numbers.nth(1).flatten(),
                }),
                &[letter @ (b'i' | b'f' | b'v')] => rules.scalars.push((letter, next(), (next() / 8).max(1))),
                b"a" => rules.aggregates = (numbers.nth(1).flatten().unwrap_or(0) / 8).max(1),
                b"e" | b"E" if rest.is_empty() => rules.is_big_endian = letter == "E",
                _ => {}
            }
        }
        rules
    }

    fn pointer(&self, address_space: u32) -> PointerRule {
        let find = |space| self.pointers.iter().rfind(|rule| rule.address_space == space);
        *find(address_space.into()).or_else(|| find(0)).unwrap_or(&DEFAULT_POINTER)
    }

    fn scalar(&self, letter: u8, bits: u64) -> (u64, u64) {
        let entries = || self.scalars.iter().rev().filter(|entry| entry.0 == letter);
        let entry = match letter {
            // An integer with no entry takes the next wider one, or else the widest.
            b'i' => entries().min_by_key(|entry| (entry.1 < bits, entry.1.abs_diff(bits))),
            _ => entries().find(|entry| entry.1 == bits),
        };
        let bytes = bits.div_ceil(8);
        let align = entry.map_or(bytes.checked_next_power_of_two().unwrap_or(1), |entry| entry.2);
        (round_up(bytes, align), align)
    }
}

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

impl Module<'_> {
    /// The address space that the data layout gives to functions (`P`) or to `alloca` (`A`).
    pub(super) fn layout_address_space(&self, letter: char) -> u32 {
        entries(&self[self.data_layout]).find_map(|entry| entry.strip_prefix(letter)?.parse().ok()).unwrap_or(0)
    }
}

impl DataLayout {
    /// Lays out every type of a module whose types have been checked. Without a string, its triple's layout holds.
    pub(crate) fn new(module: &Module) -> DataLayout {
        match (&module[module.data_layout], module[module.triple].split('-').next().unwrap_or_default()) {
            ("", architecture) if architecture.starts_with("spir") => {
                DataLayout::of_spir(module, if architecture.contains("64") { 64 } else { 32 })
            }
            (layout, _) => DataLayout::by(module, layout),
        }
    }

    /// The layout of the SPIR target whose pointers are so wide. It aligns each type to its size, up to `i64`.
    pub(crate) fn of_spir(module: &Module, pointer_bits: u32) -> DataLayout {
        DataLayout::by(module, if pointer_bits == 32 { "p:32:32-i64:64" } else { "i64:64" })
    }

    fn by(module: &Module, layout: &str) -> DataLayout {
        let rules = Rules::parse(layout);
        let count = module.types.len();
        let mut layout =
            DataLayout { rules, types: vec![None; count], first_offset: vec![0; count], offsets: Vec::new() };
        let mut visited = vec![false; count];
        (0..count).for_each(|index| layout.visit(module, TypeId::new(index), &mut visited));
        layout
    }

    fn visit(&mut self, module: &Module, ty: TypeId, visited: &mut [bool]) {
        if !std::mem::replace(&mut visited[ty.index()], true) {
            module.type_parts(ty).for_each(|part| self.visit(module, part, visited));
            self.types[ty.index()] = self.measure(module, ty);
        }
    }

    fn measure(&mut self, module: &Module, ty: TypeId) -> Option<(u64, u64)> {
        let rules = &self.rules;
        let pointer = |rule: PointerRule| (rule.size, rule.align);
        Some(match module[ty] {
            Type::Int(bits) => rules.scalar(b'i', bits.into()),
            Type::Float(kind) => rules.scalar(b'f', kind.bits().into()),
            Type::Pointer(address_space) => pointer(rules.pointer(address_space)),
            Type::Target { .. } => pointer(rules.pointer(0)),
            Type::Vector { element, length } => {
                let bits = match module[element] {
                    Type::Int(bits) => bits.into(),
                    _ => self.size(element)?.saturating_mul(8),
                };
                rules.scalar(b'v', bits.saturating_mul(length.into()))
            }
            Type::Array { element, length } => (self.size(element)?.saturating_mul(length), self.align(element)?),
            Type::Struct { fields, packed, .. } => {
                self.first_offset[ty.index()] = self.offsets.len() as u32;
                let mut size = 0;
                let mut align = if packed { 1 } else { rules.aggregates };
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

    pub(crate) fn is_big_endian(&self) -> bool {
        self.rules.is_big_endian
    }

    /// The width in which `getelementptr` computes in an address space, if the data layout states one.
    pub(crate) fn index_width(&self, address_space: u32) -> Option<u64> {
        self.rules.pointer(address_space).index_width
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
