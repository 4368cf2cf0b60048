//! The OpenCL C functions of cl_intel_subgroup_matrix_multiply_accumulate and cl_intel_subgroup_2d_block_io.
//!
//! A translation leaves them as imports, which Intel's drivers define. Their names spell out their operands.

use super::block::Access;
use super::element::Element;
use crate::builtins::Format;
use crate::mangle;

const PREFIX: &str = "intel_sub_group_";
const MULTIPLY: &str = "_matrix_mad_k";
const BLOCK: &str = "2d_block_";

const ELEMENTS: [(&str, Element); 12] = [
    ("i8", Element::Integer { bits: 8, is_signed: true }),
    ("u8", Element::Integer { bits: 8, is_signed: false }),
    ("i4", Element::Integer { bits: 4, is_signed: true }),
    ("u4", Element::Integer { bits: 4, is_signed: false }),
    ("tf32", Element::Tf32),
    ("f16", Element::Coded(Format::FP16)),
    ("bf16", Element::Coded(Format::BF16)),
    ("e4m3", Element::Coded(Format::E4M3)),
    ("hf8", Element::Coded(Format::E4M3)),
    ("e5m2", Element::Coded(Format::E5M2)),
    ("bf8", Element::Coded(Format::E5M2)),
    ("e2m1", Element::Coded(Format::E2M1)),
];

const ACCESSES: [(&str, Access); 4] = [
    ("read_transform_", Access::Transform),
    ("read_transpose_", Access::Transpose),
    ("read_", Access::Load),
    ("write_", Access::Store),
];

#[derive(Clone, Copy)]
pub(super) enum Name {
    /// Such as `intel_sub_group_u8_i8_matrix_mad_k32`.
    Multiply {
        factors: [Element; 2],
        depth: u64,
    },
    /// Such as `intel_sub_group_2d_block_read_16b_32r16x2c`. The sizes are those of [`super::block::Block::new`].
    Block {
        access: Access,
        sizes: [u64; 4],
    },
    Prefetch,
    /// Another function of these families, such as a multiply that two sub-groups share.
    Unknown,
}

impl Name {
    pub(super) fn of(symbol: &str) -> Option<Self> {
        let name = mangle::own_name(symbol)?.strip_prefix(PREFIX)?;
        let known = match name.strip_prefix(BLOCK) {
            Some(rest) if rest.starts_with("prefetch_") => Some(Self::Prefetch),
            Some(rest) => block(rest),
            None => name.split_once(MULTIPLY).map(|(types, depth)| multiply(types, depth))?,
        };
        Some(known.unwrap_or(Self::Unknown))
    }
}

fn multiply(types: &str, depth: &str) -> Option<Name> {
    let element = |name: &str| ELEMENTS.iter().find(|row| row.0 == name).map(|row| row.1);
    let (a, b) = types.split_once('_')?;
    Some(Name::Multiply { factors: [element(a)?, element(b)?], depth: depth.parse().ok()? })
}

fn block(name: &str) -> Option<Name> {
    let (access, mut rest) = ACCESSES.iter().find_map(|&(word, access)| Some((access, name.strip_prefix(word)?)))?;
    let mut number = |end: &str| {
        let digits;
        (digits, rest) = rest.split_once(end)?;
        digits.parse::<u64>().ok()
    };
    let [bits, height, width, count] = [number("b_")?, number("r")?, number("x")?, number("c")?];
    (rest.is_empty() && bits % 8 == 0).then_some(Name::Block { access, sizes: [bits / 8, width, height, count] })
}
