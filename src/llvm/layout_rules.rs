//! What a data layout string says. LLVM's LangRef has the syntax, under "Data Layout".

use crate::error::{Error, Result};
use crate::limits;

#[derive(Debug, Clone, Default)]
pub(crate) struct LayoutRules {
    pub(crate) is_big_endian: bool,
    /// The address spaces of `alloca`, of new global variables and of functions.
    pub(super) stack_space: u32,
    global_space: u32,
    pub(super) program_space: u32,
    named_spaces: Vec<(String, u32)>,
    /// In both lists, later entries override earlier ones.
    scalars: Vec<Scalar>,
    pointers: Vec<Pointer>,
    /// The least alignment in bytes of a struct that is not packed, or 0.
    pub(super) aggregate_align: u64,
    /// Whether a vector without an entry is aligned as its elements are.
    pub(super) aligns_by_element: bool,
}

/// An entry such as `i64:64`. Its alignment is in bytes.
#[derive(Debug, Clone, Copy)]
struct Scalar {
    letter: char,
    bits: u64,
    align: u64,
}

const DEFAULT_INTEGERS: [Scalar; 4] = [integer(8, 1), integer(16, 2), integer(32, 4), integer(64, 4)];

const fn integer(bits: u64, align: u64) -> Scalar {
    Scalar { letter: 'i', bits, align }
}

/// An entry such as `p3:32:32`. Its alignment is in bytes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pointer {
    space: u32,
    pub(crate) bits: u32,
    pub(super) align: u64,
    /// The width in which `getelementptr` computes.
    pub(crate) index_bits: u32,
    pub(crate) is_null_zero: bool,
}

impl Pointer {
    /// As large as it is aligned, as the SPIR targets have it.
    const fn plain(bits: u32) -> Self {
        Pointer { space: 0, bits, align: bits as u64 / 8, index_bits: bits, is_null_zero: true }
    }
}

impl LayoutRules {
    /// The greatest width of a type, and the greatest address space: LLVM has 24 bits for each.
    pub(crate) const LARGEST: u32 = (1 << 24) - 1;

    pub(super) fn parse(layout: &str) -> Result<Self> {
        let mut rules = LayoutRules::default();
        for (count, entry) in layout.split('-').enumerate().filter(|_| !layout.is_empty()) {
            if count == limits::DATA_LAYOUT_ENTRIES {
                return Err(Error::limit("the number of entries of the data layout", limits::DATA_LAYOUT_ENTRIES)
                    .with_help("remove the entries that a later one overrides"));
            }
            rules.add(entry).ok_or_else(|| {
                Error::malformed(format!(
                    "the data layout has the entry `{entry}`, which is not valid in LLVM 15 to 23"
                ))
                .with_help("correct the entry, or remove `target datalayout` so that the target's holds")
            })?;
        }
        Ok(rules)
    }

    /// Those of the SPIR target whose pointers are so wide. It aligns each type to its size, up to `i64`.
    pub(super) fn of_spir(pointer_bits: u32) -> Self {
        LayoutRules { scalars: vec![integer(64, 8)], pointers: vec![Pointer::plain(pointer_bits)], ..Self::default() }
    }

    /// It fails if the entry is malformed or unknown.
    fn add(&mut self, entry: &str) -> Option<()> {
        let letter = entry.chars().next()?;
        let mut fields = entry[letter.len_utf8()..].split([':']);
        let head = fields.next()?;
        match (letter, head) {
            ('e' | 'E', "") => self.is_big_endian = letter == 'E',
            ('v', "e") => self.aligns_by_element = true,
            ('A', _) => self.stack_space = number(head)?,
            ('G', _) => self.global_space = number(head)?,
            ('P', _) => self.program_space = number(head)?,
            ('i' | 'f' | 'v', _) => {
                let scalar = Scalar { letter, bits: width(head)?.into(), align: alignment(&mut fields)? };
                let is_valid = scalar.align > 0 && ((letter, scalar.bits) != ('i', 8) || scalar.align == 1);
                self.scalars.push(is_valid.then_some(scalar)?);
            }
            ('a', "" | "0") => self.aggregate_align = alignment(&mut fields)?,
            ('p', _) => self.add_pointer(head, &mut fields)?,
            // The stack, code, the names of symbols and a processor's own widths have no bearing on where data lies.
            ('S' | 's' | 'F' | 'm' | 'n', _) => return Some(()),
            _ => return None,
        }
        fields.next().is_none().then_some(())
    }

    /// `head` is what follows the `p`: any flags, the address space, and its name in parentheses.
    fn add_pointer<'a>(&mut self, head: &str, fields: &mut impl Iterator<Item = &'a str>) -> Option<()> {
        let (flags, rest) = head.split_at(head.len() - head.trim_start_matches(['u', 'e', 'z', 'o']).len());
        let (space, name) = rest.split_once(['(']).map_or((rest, None), |(space, name)| (space, Some(name)));
        let space = if space.is_empty() { 0 } else { number(space)? };
        if let Some(name) = name {
            self.named_spaces.push((name.strip_suffix(')')?.into(), space));
        }
        let bits = width(fields.next()?)?;
        let align = alignment(fields).filter(|&align| align > 0)?;
        let index_bits = fields.next().map_or(Some(bits), width).filter(|&index_bits| index_bits <= bits)?;
        self.pointers.push(Pointer { space, bits, align, index_bits, is_null_zero: !flags.contains('o') });
        Some(())
    }

    /// The address space that `addrspace("name")` stands for.
    pub(super) fn named_space(&self, name: &[u8]) -> Option<u32> {
        match name {
            b"A" => Some(self.stack_space),
            b"G" => Some(self.global_space),
            b"P" => Some(self.program_space),
            _ => self.named_spaces.iter().find(|(own, _)| own.as_bytes() == name).map(|&(_, space)| space),
        }
    }

    /// An address space without an entry is like the default one.
    pub(crate) fn pointer(&self, space: u32) -> Pointer {
        let find = |space| self.pointers.iter().rfind(|pointer| pointer.space == space);
        find(space).or_else(|| find(0)).copied().unwrap_or(Pointer::plain(64))
    }

    /// An integer with no entry is aligned as the next wider one, or else as the widest.
    pub(super) fn integer_align(&self, bits: u64) -> u64 {
        let entries = self.scalars.iter().rev().filter(|entry| entry.letter == 'i').chain(&DEFAULT_INTEGERS);
        entries.min_by_key(|entry| (entry.bits < bits, entry.bits.abs_diff(bits))).map_or(1, |entry| entry.align)
    }

    /// The alignment that an entry gives to floats (`f`) or vectors (`v`) of just this width.
    pub(super) fn stated_align(&self, letter: char, bits: u64) -> Option<u64> {
        self.scalars.iter().rfind(|entry| (entry.letter, entry.bits) == (letter, bits)).map(|entry| entry.align)
    }
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number <= LayoutRules::LARGEST)
}

fn width(text: &str) -> Option<u32> {
    number(text).filter(|&bits| bits > 0)
}

/// The alignment in bytes of `ABI[:PREFERRED]`, which may be 0.
fn alignment<'a>(fields: &mut impl Iterator<Item = &'a str>) -> Option<u64> {
    let bytes = |text: &str| {
        let bits = text.parse::<u16>().ok().filter(|&bits| bits == 0 || bits >= 8 && bits.is_power_of_two())?;
        Some(u64::from(bits / 8))
    };
    let abi = bytes(fields.next()?)?;
    (fields.next().map_or(Some(abi), bytes)? >= abi).then_some(abi)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdicts are those of clang 23.
    #[test]
    fn an_entry_is_valid_if_it_is_in_llvm() {
        let valid = "ve p0:32:32 pu1:64:64 pe1:64:64:64:32 p1(foo):64:64 pz1:64:64 po1:64:64 a0:0:64 a:0 s0:64:64 Fi8 \
                     ni:1:2 m:e p3:32:64 p:12:8";
        let malformed = "p:0:64 i64:0 i64:24 i64:63 i64:sixty i64 p1:64 p:64:64:32 p:64:64:64:128 e- i8:16 ee A Ax x é \
                         f64:64:64:64 v0:8 i32:32:0 a8:64 p1(foo:64:64";
        for (entries, is_valid) in [(valid, true), (malformed, false)] {
            entries.split(' ').for_each(|entry| assert_eq!(LayoutRules::parse(entry).is_ok(), is_valid, "{entry}"));
        }
    }
}
