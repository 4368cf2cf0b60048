//! The sub-group multiplies of Intel's extensions: as plain code, or as multiplies of `half`.

use super::element::{Element, working_type};
use super::product::{Factor, add, product};
use super::routine::{Array, Routine};
use super::spread::Spread;
use super::types::{too_large, unfixed};
use crate::builtins::Format;
use crate::error::{Error, Result};
use crate::limits;
use crate::passes::emulate::convert_bits;
use crate::spirv::{Id, Inst, MatrixMultiplyAccumulateOperands as Flags, Module, Op, TypeId, view};

/// The sub-group sizes that a multiply may be meant for, the most common first.
const SIZES: [u32; 3] = [16, 8, 32];

const HALF_BITS: u32 = 16;

/// E8M0 is a biased exponent, or with all bits set NaN.
const SCALE_BITS: u32 = 8;
const SCALE_BIAS: u32 = 127;
const SCALE_NAN: u32 = 0xff;

/// The scales of a row or a column are shuffled as one word.
const MOST_BLOCKS: u32 = 32 / SCALE_BITS;

/// One reading of the operands A and B, with the flag that asks for it in each.
struct Reading {
    flags: [Flags; 2],
    element: Element,
}

#[rustfmt::skip]
const READINGS: [Reading; 8] = [
    Reading { flags: [Flags::MatrixAPackedInt8INTEL, Flags::MatrixBPackedInt8INTEL], element: Element::Integer { bits: 8, is_signed: false } },
    Reading { flags: [Flags::MatrixAPackedInt4INTEL, Flags::MatrixBPackedInt4INTEL], element: Element::Integer { bits: 4, is_signed: false } },
    Reading { flags: [Flags::MatrixATF32INTEL, Flags::MatrixBTF32INTEL], element: Element::Tf32 },
    Reading { flags: [Flags::MatrixAPackedFloat16INTEL, Flags::MatrixBPackedFloat16INTEL], element: Element::Coded(Format::FP16) },
    Reading { flags: [Flags::MatrixAPackedBFloat16INTEL, Flags::MatrixBPackedBFloat16INTEL], element: Element::Coded(Format::BF16) },
    Reading { flags: [Flags::MatrixAPackedFloat8E4M3INTEL, Flags::MatrixBPackedFloat8E4M3INTEL], element: Element::Coded(Format::E4M3) },
    Reading { flags: [Flags::MatrixAPackedFloat8E5M2INTEL, Flags::MatrixBPackedFloat8E5M2INTEL], element: Element::Coded(Format::E5M2) },
    Reading { flags: [Flags::MatrixAPackedFloat4E2M1INTEL, Flags::MatrixBPackedFloat4E2M1INTEL], element: Element::Coded(Format::E2M1) },
];

const SIGNED: [Flags; 2] = [Flags::MatrixASignedComponentsINTEL, Flags::MatrixBSignedComponentsINTEL];
const SCALES: u32 = Flags::ScaleAFloat8E8M0INTEL.0 | Flags::ScaleBFloat8E8M0INTEL.0;

/// The float formats that the flags of `inst` name.
pub(super) fn formats(inst: Inst<'_>) -> impl Iterator<Item = Format> {
    let flags = view::SubgroupMultiply::of(inst).flags;
    let named = READINGS.iter().filter(move |row| row.flags.iter().any(|flag| flags & flag.0 != 0));
    let coded = named.filter_map(|row| row.element.format());
    coded.chain((flags & SCALES != 0).then_some(Format::E8M0))
}

/// A multiply whose arguments are A, B and C, and then any scales of A and of B.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Multiply {
    /// K, the number of columns of A.
    depth: u32,
    /// Those of A, B, C and the result, and the types that hold them.
    elements: [Element; 4],
    types: [TypeId; 4],
    /// The number of scales for each row of A, if it has any.
    blocks: Option<u32>,
}

impl Multiply {
    /// What `inst` does, and its arguments.
    pub(super) fn of<'a>(module: &Module, inst: Inst<'a>, result_type: TypeId) -> Result<(Self, &'a [Id])> {
        let view::SubgroupMultiply { depth, factors: arguments, mut flags } = view::SubgroupMultiply::of(inst);
        let (Some(depth), &[a, b, c, ref scales @ ..]) = (module.constant_value(depth), arguments) else {
            return Err(unfixed("a sub-group multiply whose K is not a fixed constant"));
        };
        let types = [module.type_of(a), module.type_of(b), module.type_of(c), result_type];
        let mut take = |flag: u32| {
            let is_set = flags & flag == flag;
            flags &= if is_set { !flag } else { u32::MAX };
            is_set
        };
        let mut factor = |side: usize| {
            let is_signed = take(SIGNED[side].0);
            match READINGS.iter().find(|row| take(row.flags[side].0)).map(|row| row.element) {
                Some(Element::Integer { bits, .. }) => Ok(Element::Integer { bits, is_signed }),
                Some(element) => Ok(element),
                None => Element::of(module, types[side], is_signed),
            }
        };
        let factors = [factor(0)?, factor(1)?];
        let mut sum = |flag: Flags, ty| match take(flag.0) {
            true => Ok(Element::Coded(Format::BF16)),
            false => Element::of(module, ty, true),
        };
        let sums = [sum(Flags::MatrixCBFloat16INTEL, types[2])?, sum(Flags::MatrixResultBFloat16INTEL, types[3])?];
        let blocks = match *scales {
            [of_a, of_b] => {
                let ty = module.type_of(of_a);
                let is_known = take(SCALES) && ty == module.type_of(of_b) && module.component_width(ty) == SCALE_BITS;
                if !is_known || !(1..=MOST_BLOCKS).contains(&module.lanes(ty)) {
                    return Err(Error::unsupported("a sub-group multiply with these scales cannot be emulated")
                        .with_help(format!(
                            "give A and B as many scales, up to {MOST_BLOCKS}, in bytes marked as E8M0"
                        )));
                }
                Some(module.lanes(ty))
            }
            _ => None,
        };
        if flags != 0 {
            return Err(Error::unsupported(format!(
                "the operands {flags:#x} of a sub-group multiply cannot be emulated"
            ))
            .with_help("they are unknown, or contradict the others; name one type for each matrix"));
        }
        let multiply = Self::new(module, depth, [factors[0], factors[1], sums[0], sums[1]], types)?;
        Ok((Self { blocks, ..multiply }, arguments))
    }

    pub(super) fn new(module: &Module, depth: u64, elements: [Element; 4], types: [TypeId; 4]) -> Result<Self> {
        let is_small = |count: u64| count <= limits::MATRIX_ELEMENTS as u64;
        if !is_small(depth) || !types.iter().all(|&ty| is_small(module.lanes(ty).into())) {
            return Err(too_large());
        }
        for ty in types {
            Element::of(module, ty, false)?;
        }
        let multiply = Self { depth: depth as u32, elements, types, blocks: None };
        let [a, b, c, result] = multiply.packings(module);
        let lanes = types.map(|ty| module.lanes(ty));
        if [depth as u32, a, b].contains(&0) || [c, result] != [1, 1] || lanes.contains(&0) || lanes[2] != lanes[3] {
            return Err(Error::unsupported(format!("{} do not fit each other", multiply.describe(module)))
                .with_help("use a row of the extension's table of types"));
        }
        Ok(multiply)
    }

    fn describe(self, module: &Module) -> String {
        let [a, b, c, _] = self.types.map(|ty| module.show_type(ty));
        format!("the operands of a sub-group multiply ({a}, {b} and {c}, with K = {})", self.depth)
    }

    /// How many elements each matrix has in one component.
    fn packings(self, module: &Module) -> [u32; 4] {
        std::array::from_fn(|index| module.component_width(self.types[index]) / self.elements[index].bits())
    }

    /// How A and B lie in a sub-group of `size`, if the types allow that size.
    ///
    /// A work item usually has a whole column of B. Where it has a part, several rows lie side by side in the sub-group.
    fn spreads(self, module: &Module, size: u32) -> Option<[Spread; 2]> {
        let [run, packing, ..] = self.packings(module);
        let [a_lanes, b_lanes, c_lanes, _] = self.types.map(|ty| module.lanes(ty));
        let exact = |whole: u32, part: u32| whole.checked_div(part).filter(|&count| count > 0 && count * part == whole);
        let sharers = exact(self.depth, b_lanes * packing)?;
        let columns = exact(size, sharers)?;
        let rows = c_lanes.checked_mul(sharers).filter(|&rows| rows as usize <= limits::MATRIX_ELEMENTS)?;
        let a = Spread { run, ..Spread::plain(rows, self.depth) };
        let b = Spread { rows: self.depth, columns, packing, run: packing };
        let fits = run == (self.depth / columns).max(1)
            && a.slots(size) == a_lanes * run
            && a.elements().max(b.elements()) as usize <= limits::MATRIX_ELEMENTS
            && self.blocks.is_none_or(|blocks| self.depth.is_multiple_of(blocks) && rows <= size);
        fits.then_some([a, b])
    }

    /// The sub-group size that the types suggest.
    pub(super) fn natural_size(self, module: &Module) -> Option<u32> {
        SIZES.into_iter().find(|&size| self.spreads(module, size).is_some())
    }

    fn fitted(self, routine: &Routine<'_>) -> Result<[Spread; 2]> {
        let module = &*routine.module;
        self.spreads(module, routine.size).ok_or_else(|| {
            let help = match self.natural_size(module) {
                Some(size) => format!("give the kernel a sub-group size of {size}"),
                None => "use a row of the extension's table of types".into(),
            };
            Error::unsupported(format!("{} do not fit a sub-group of {}", self.describe(module), routine.size))
                .with_help(help)
        })
    }

    pub(super) fn is_scaled(self) -> bool {
        self.blocks.is_some()
    }

    /// Writes it as plain code.
    pub(super) fn plain(self, routine: &mut Routine<'_>, parameters: &[Id]) -> Result<Id> {
        let spreads = self.fitted(routine)?;
        let ty = working_type(routine.module, self.elements)?;
        let [a, b] = [0, 1].map(|side| {
            let values = self.elements[side].read(routine, parameters[side], ty);
            let values = routine.array_of(ty, &values);
            Factor { spread: spreads[side], values, is_short: self.elements[side].is_short() }
        });
        let sums = product(routine, a, b, self.blocks.unwrap_or(1));
        self.add_to_c(routine, sums, parameters)
    }

    /// Scales the `sums` of the blocks, and adds them to C.
    fn add_to_c(self, routine: &mut Routine<'_>, sums: Array, parameters: &[Id]) -> Result<Id> {
        let mut totals = self.elements[2].read(routine, parameters[2], sums.element);
        let scales = match (self.blocks, parameters) {
            (Some(_), _) if matches!(self.elements[3], Element::Integer { .. }) => {
                return Err(Error::unsupported("a scaled multiply with an integer result cannot be emulated")
                    .with_help("give the result a float type"));
            }
            (Some(blocks), &[.., of_a, of_b]) => {
                Some(Scales::new(routine, self.fitted(routine)?, [of_a, of_b], blocks))
            }
            _ => None,
        };
        for (slot, total) in (0..).zip(&mut totals) {
            let terms = match &scales {
                Some(scales) => scales.apply(routine, sums, slot),
                None => vec![routine.get(sums, slot)],
            };
            *total = terms.into_iter().fold(*total, |total, term| add(routine, total, term));
        }
        Ok(self.result(routine, &totals))
    }

    fn result(self, routine: &mut Routine<'_>, totals: &[Id]) -> Id {
        let component = routine.module.component_type(self.types[3]);
        let parts: Vec<Id> = totals.iter().map(|&total| self.elements[3].write(routine, total, component)).collect();
        routine.assemble(self.types[3], &parts)
    }

    /// Whether [`Multiply::as_halves`] can write it.
    pub(super) fn fits_halves(self, module: &Module) -> bool {
        let [a, b, c, result] = self.elements;
        let is_narrow = |element| matches!(element, Element::Coded(_)) && element.bits() < HALF_BITS;
        let is_single = |element: Element| !matches!(element, Element::Integer { .. }) && element.bits() <= 32;
        // The other blocks are left out by zeros in B, which would turn an infinity of A into NaN.
        let separates = |blocks| {
            blocks == 1 || a == Element::Coded(Format::E2M1) && module.lanes(self.types[1]).is_multiple_of(blocks)
        };
        [a, b].into_iter().all(is_narrow)
            && a.bits() == b.bits()
            && [c, result].into_iter().all(is_single)
            && self.types[..2].iter().all(|&ty| [16, 32].contains(&module.component_width(ty)))
            && self.natural_size(module).is_some()
            && self.blocks.is_none_or(separates)
    }

    /// Writes a multiply of FP8 or FP4 as two or four of `half`, which holds each of their values.
    ///
    /// Each takes every second or fourth column of A and row of B. Those lie in the same components as before.
    pub(super) fn as_halves(self, routine: &mut Routine<'_>, parameters: &[Id]) -> Result<Id> {
        let parts = HALF_BITS / self.elements[0].bits();
        let [a, b] = [0, 1].map(|side| halves(routine, self.elements[side], parameters[side], parts));
        let float = routine.module.float_type(32, None);
        let ty = routine.module.with_component(self.types[2], float);
        let depth = routine.module.constant_u32(self.depth / parts);
        let flags = Flags::MatrixAPackedFloat16INTEL.0 | Flags::MatrixBPackedFloat16INTEL.0;
        let chain = |routine: &mut Routine<'_>, start: Id, is_kept: &dyn Fn(usize) -> bool| {
            let sum = a.iter().zip(&b).fold(start, |sum, (a, b)| {
                let zero = routine.like(b[0], 0_u32);
                let b: Vec<Id> = (0..b.len()).map(|word| if is_kept(word) { b[word] } else { zero }).collect();
                let [a, b] = [a, &b].map(|words| {
                    let ty = routine.module.type_of(words[0]);
                    let ty = routine.module.vector_type(ty, words.len() as u32);
                    routine.assemble(ty, words)
                });
                routine.emit(Op::SubgroupMatrixMultiplyAccumulateINTEL, ty, ([depth, a, b, sum], flags))
            });
            routine.components(sum)
        };
        let Some(blocks) = self.blocks else {
            let c = self.elements[2].read(routine, parameters[2], float);
            let c = routine.assemble(ty, &c);
            let totals = chain(routine, c, &|_| true);
            return Ok(self.result(routine, &totals));
        };
        let zeros = routine.module.null(ty);
        let sums = routine.array(float, routine.module.lanes(ty) * blocks);
        let words = b[0].len() / blocks as usize;
        for block in 0..blocks {
            for (slot, sum) in (0..).zip(chain(routine, zeros, &|word| word / words == block as usize)) {
                routine.set(sums, slot * blocks + block, sum);
            }
        }
        self.add_to_c(routine, sums, parameters)
    }
}

/// For each of `parts`, the components that hold its share of the elements of `value` as `half`.
fn halves(routine: &mut Routine<'_>, element: Element, value: Id, parts: u32) -> Vec<Vec<Id>> {
    let width = routine.module.component_width(routine.module.type_of(value));
    let mut fields = element.unpack(routine, value);
    if let Element::Coded(format) = element {
        fields.iter_mut().for_each(|field| *field = convert_bits(routine, (format, 16), (Format::FP16, 16), *field));
    }
    let mut component = |fields: &[Id], part: usize| {
        let word = fields.get(part + parts as usize).map_or(fields[part], |&high| {
            let high = routine.with(Op::ShiftLeftLogical, high, HALF_BITS);
            routine.binary(Op::BitwiseOr, fields[part], high)
        });
        routine.resize(Op::UConvert, word, width)
    };
    let components = || fields.chunks((width / element.bits()) as usize);
    (0..parts as usize).map(|part| components().map(|fields| component(fields, part)).collect()).collect()
}

/// The scales of a multiply. Work item `n` brings those of row `n` of A and of column `n` of B.
struct Scales {
    result: Spread,
    blocks: u32,
    /// Those that this work item brings for A, and those that it needs of B, each in one word.
    of_a: Id,
    of_b: Id,
}

impl Scales {
    fn new(routine: &mut Routine<'_>, [a, b]: [Spread; 2], values: [Id; 2], blocks: u32) -> Self {
        let [of_a, of_b] = values.map(|value| {
            let bytes = Element::Coded(Format::E8M0).unpack(routine, value);
            let shifted =
                (0..).zip(bytes).map(|(index, byte)| routine.with(Op::ShiftLeftLogical, byte, index * SCALE_BITS));
            let shifted: Vec<Id> = shifted.collect();
            routine.reduce(Op::BitwiseOr, shifted[0], &shifted[1..])
        });
        let lane = routine.lane();
        let (_, column) = routine.split(lane, b.columns);
        Self { result: Spread::plain(a.rows, b.columns), blocks, of_a, of_b: routine.shuffle(of_b, column) }
    }

    /// The scaled sums of `slot`. The exponents are added first, since one scale alone may leave the range of `float`.
    fn apply(&self, routine: &mut Routine<'_>, sums: Array, slot: u32) -> Vec<Id> {
        let lane = routine.lane();
        let (row, _) = self.result.place(routine, slot.into(), lane);
        let words = [routine.shuffle(self.of_a, row), self.of_b];
        let all_bits = routine.module.constant(sums.element, u64::MAX);
        let terms = (0..self.blocks).map(|block| {
            let scales = words.map(|word| {
                let scale = routine.with(Op::ShiftRightLogical, word, block * SCALE_BITS);
                routine.with(Op::BitwiseAnd, scale, SCALE_NAN)
            });
            let [first, second] = scales.map(|scale| routine.compare_with(Op::IEqual, scale, SCALE_NAN));
            let is_nan = routine.binary(Op::LogicalOr, first, second);
            let biased = routine.binary(Op::IAdd, scales[0], scales[1]);
            let sum = routine.get(sums, slot * self.blocks + block);
            let factors = powers_of_two(routine, biased).map(|bits| routine.bitcast(bits, sums.element));
            let scaled = routine.reduce(Op::FMul, sum, &factors);
            routine.select(is_nan, all_bits, scaled)
        });
        terms.collect()
    }
}

/// The bits of three normal floats whose product is that of two scales, given the sum of their biased exponents.
///
/// Multiplying by them in order rounds as `ldexp` does, since the others differ from 1 only where the last is at an end
/// of its range. Intel's CPU runtime cannot link `ldexp` itself where it runs 32 work items at once.
fn powers_of_two(routine: &mut Routine<'_>, biased: Id) -> [Id; 3] {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    let [least, most] = [SCALE_BIAS + 1, 3 * SCALE_BIAS].map(|bound| routine.like(biased, bound));
    let is_low = routine.compare(Op::ULessThan, biased, least);
    let capped = routine.unsigned_min(biased, most);
    let clamped = routine.select(is_low, least, capped);
    let last = routine.with(Op::ISub, clamped, SCALE_BIAS);
    let excess = routine.binary(Op::ISub, biased, clamped);
    let rest = routine.with(Op::IAdd, excess, 2 * SCALE_BIAS);
    let first = routine.with(Op::ShiftRightLogical, rest, 1u32);
    let second = routine.binary(Op::ISub, rest, first);
    [first, second, last].map(|exponent| routine.with(Op::ShiftLeftLogical, exponent, FRACTION_BITS))
}
