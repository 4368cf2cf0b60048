//! The instructions that compute a value from their operands alone, rewritten lane by lane.

use super::floats;
use super::integer::Sign::{Signed, Unsigned};
use super::integer::{Int, Sign};
use super::stand_in::StandIns;
use crate::builtins::Modifiers;
use crate::error::{Error, Result};
use crate::spirv::{Builder, Id, Op, OpenCl, Type, TypeId};

/// An instruction without its values. Equal ones share their code.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Operation {
    pub(super) op: Op,
    pub(super) result_type: TypeId,
    pub(super) operand_types: Vec<TypeId>,
    /// Indices of lanes, or the number of an `OpenCL.std` instruction.
    pub(super) literals: Vec<u32>,
    pub(super) modifiers: Modifiers,
}

/// An ordering, as "less than".
struct Ordering {
    op: Op,
    sign: Sign,
    swaps_operands: bool,
    inverts_result: bool,
}

const ORDERINGS: [Ordering; 8] = [
    Ordering { op: Op::ULessThan, sign: Unsigned, swaps_operands: false, inverts_result: false },
    Ordering { op: Op::SLessThan, sign: Signed, swaps_operands: false, inverts_result: false },
    Ordering { op: Op::UGreaterThan, sign: Unsigned, swaps_operands: true, inverts_result: false },
    Ordering { op: Op::SGreaterThan, sign: Signed, swaps_operands: true, inverts_result: false },
    Ordering { op: Op::UGreaterThanEqual, sign: Unsigned, swaps_operands: false, inverts_result: true },
    Ordering { op: Op::SGreaterThanEqual, sign: Signed, swaps_operands: false, inverts_result: true },
    Ordering { op: Op::ULessThanEqual, sign: Unsigned, swaps_operands: true, inverts_result: true },
    Ordering { op: Op::SLessThanEqual, sign: Signed, swaps_operands: true, inverts_result: true },
];

impl Operation {
    /// Writes the code. The result is `None` for an instruction that cannot be rewritten.
    pub(super) fn compute(&self, builder: &mut Builder, stand_ins: &StandIns, operands: &[Id]) -> Result<Option<Id>> {
        let Self { op, result_type: ty, .. } = *self;
        let extent = stand_ins.extent(builder.module, ty);
        let lanes = match (op, operands) {
            (Op::Bitcast, &[value]) => return bitcast(builder, stand_ins, ty, value).map(Some),
            (Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended | Op::SMulExtended, &[a, b]) => {
                return Ok(self.in_two_halves(builder, stand_ins, a, b));
            }
            (Op::ConvertSToF | Op::ConvertUToF, &[value]) => {
                let sign = sign_if(op == Op::ConvertSToF);
                let component = builder.module.component_type(ty);
                let lanes = stand_ins.read(builder, value);
                let lanes =
                    lanes.iter().map(|lane| floats::from_integer(builder, lane, sign, component, self.modifiers));
                let lanes = lanes.collect::<Result<Vec<Id>>>()?;
                return Ok(Some(builder.assemble(ty, &lanes)));
            }
            (Op::ConvertUToPtr, &[value]) if !extent.is_vector => {
                let address = stand_ins.read_whole(builder, value).low();
                return Ok(Some(builder.emit(op, ty, address)));
            }
            (Op::ConvertPtrToU, &[pointer]) if !extent.is_vector => {
                let long = builder.module.int_type(64);
                let address = builder.emit(op, long, pointer);
                Some(vec![Int::of(builder, address).resize(builder, extent.width, Unsigned)])
            }
            (Op::ConvertFToS | Op::ConvertFToU, &[value]) => {
                let sign = sign_if(op == Op::ConvertFToS);
                let lanes = builder.components(value);
                let lanes =
                    lanes.iter().map(|&lane| floats::to_integer(builder, lane, extent.width, sign, self.modifiers));
                Some(lanes.collect::<Result<_>>()?)
            }
            (Op::Select, &[condition, a, b]) => {
                let conditions = builder.components(condition);
                let a = stand_ins.read(builder, a);
                let b = stand_ins.read(builder, b);
                let lanes = conditions.iter().cycle().zip(a.iter().zip(&b));
                Some(lanes.map(|(&condition, (a, b))| Int::select(builder, condition, a, b)).collect())
            }
            _ => {
                let operands: Vec<Vec<Int>> =
                    operands.iter().map(|&operand| stand_ins.read(builder, operand)).collect();
                let of_lane = |lane: usize| operands.iter().map(|lanes| lanes.get(lane)).collect::<Option<Vec<&Int>>>();
                let each = (0..extent.lanes as usize).map(of_lane);
                if builder.module.ty(builder.module.component_type(ty)) == Type::Bool {
                    let lanes: Option<Vec<Id>> = each.map(|lane| comparison(builder, op, &lane?)).collect();
                    return Ok(lanes.map(|lanes| builder.assemble(ty, &lanes)));
                }
                self.move_lanes(builder, &operands)
                    .or_else(|| each.map(|lane| self.arithmetic(builder, &lane?, extent.width)).collect())
            }
        };
        let fits = |lanes: &Vec<Int>| {
            lanes.len() == extent.lanes as usize && lanes.iter().all(|lane| lane.width == extent.width)
        };
        match lanes {
            Some(lanes) if !fits(&lanes) => {
                Err(Error::malformed(format!("the types of an {op:?} do not fit together")))
            }
            lanes => Ok(lanes.map(|lanes| stand_ins.write(builder, ty, &lanes))),
        }
    }

    /// The instructions that give a struct of the low half and the high half of an exact result.
    fn in_two_halves(&self, builder: &mut Builder, stand_ins: &StandIns, a: Id, b: Id) -> Option<Id> {
        let Type::Struct { members: &[half_type, _] } = builder.module.ty(self.result_type) else { return None };
        let mut halves = [Vec::new(), Vec::new()];
        for (a, b) in stand_ins.read(builder, a).iter().zip(&stand_ins.read(builder, b)) {
            let width = a.width;
            let sign = sign_if(self.op == Op::SMulExtended);
            let exact = match self.op {
                Op::IAddCarry => a.resize(builder, width + 1, sign).add(builder, b),
                Op::ISubBorrow => a.resize(builder, width + 1, sign).subtract(builder, b),
                _ => exact_product(builder, a, b, sign),
            };
            halves[0].push(exact.field(builder, 0, width));
            halves[1].push(exact.field(builder, width.into(), width));
        }
        let halves = halves.map(|lanes| stand_ins.write(builder, half_type, &lanes));
        Some(builder.assemble(self.result_type, &halves))
    }

    /// The lanes of an instruction that only picks among those of its operands.
    fn move_lanes(&self, builder: &mut Builder, operands: &[Vec<Int>]) -> Option<Vec<Int>> {
        let is_lane = |builder: &mut Builder, index: &[Int], lane: u64| {
            let index = index.first()?.resize(builder, 32, Unsigned);
            Some(builder.compare_with(Op::IEqual, index.low(), lane))
        };
        match (self.op, operands, self.literals.as_slice()) {
            (Op::CompositeConstruct, ..) => Some(operands.concat()),
            (Op::CompositeExtract, [vector], &[lane]) => Some(vec![vector.get(lane as usize)?.clone()]),
            (Op::CompositeInsert, [part, vector], &[lane]) => {
                let mut lanes = vector.clone();
                *lanes.get_mut(lane as usize)? = part.first()?.clone();
                Some(lanes)
            }
            (Op::VectorShuffle, [_, _], chosen) => {
                // A lane that is left undefined may have any value.
                let all = operands.concat();
                chosen.iter().map(|&lane| all.get(lane as usize).or(all.first()).cloned()).collect()
            }
            (Op::VectorExtractDynamic, [vector, index], _) => {
                let (first, rest) = vector.split_first()?;
                let found = (1..).zip(rest).try_fold(first.clone(), |found, (lane, value)| {
                    is_lane(builder, index, lane).map(|here| Int::select(builder, here, value, &found))
                });
                Some(vec![found?])
            }
            (Op::VectorInsertDynamic, [vector, part, index], _) => (0..)
                .zip(vector)
                .map(|(lane, old)| {
                    is_lane(builder, index, lane)
                        .zip(part.first())
                        .map(|(here, new)| Int::select(builder, here, new, old))
                })
                .collect(),
            _ => None,
        }
    }

    /// One lane of an instruction from integers to an integer of `width` bits.
    fn arithmetic(&self, builder: &mut Builder, operands: &[&Int], width: u32) -> Option<Int> {
        let op = self.op;
        Some(match (op, operands) {
            (Op::ExtInst, _) => return library(builder, OpenCl(*self.literals.first()?), operands),
            (Op::UConvert | Op::SConvert, [a]) => match (sign_if(op == Op::SConvert), self.modifiers.clamp) {
                (sign, Some(_)) => a.saturate(builder, sign, width, sign),
                (sign, None) => a.resize(builder, width, sign),
            },
            (Op::SatConvertSToU, [a]) => a.saturate(builder, Signed, width, Unsigned),
            (Op::SatConvertUToS, [a]) => a.saturate(builder, Unsigned, width, Signed),
            (Op::SNegate, [a]) => a.negate(builder),
            (Op::Not, [a]) => a.not(builder),
            (Op::BitCount, [a]) => a.count_ones(builder).resize(builder, width, Unsigned),
            (Op::BitReverse, [a]) => a.reverse_bits(builder),
            (Op::ExpectKHR, [a, ..]) => Int::clone(a),
            (Op::IAdd, [a, b]) => a.add(builder, b),
            (Op::ISub, [a, b]) => a.subtract(builder, b),
            (Op::IMul, [a, b]) => a.multiply(builder, b),
            (Op::BitwiseAnd | Op::BitwiseOr | Op::BitwiseXor, [a, b]) => a.bitwise(builder, op, b),
            (Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic, [a, b]) => {
                a.shift(builder, op, b)
            }
            (Op::UDiv | Op::SDiv, [a, b]) => a.divide(builder, b, sign_if(op == Op::SDiv))[0].clone(),
            (Op::UMod | Op::SRem, [a, b]) => a.divide(builder, b, sign_if(op == Op::SRem))[1].clone(),
            (Op::SMod, [a, b]) => {
                // The result has the sign of the divisor.
                let [_, rest] = a.divide(builder, b, Signed);
                let zero = Int::ones(builder, width, 0);
                let is_zero = rest.is_equal(builder, &zero);
                let signs_differ = rest.bitwise(builder, Op::BitwiseXor, b).is_negative(builder);
                let step = Int::select(builder, signs_differ, b, &zero);
                Int::select(builder, is_zero, &zero, &step).add(builder, &rest)
            }
            _ => return None,
        })
    }
}

fn sign_if(is_signed: bool) -> Sign {
    if is_signed { Signed } else { Unsigned }
}

fn bitcast(builder: &mut Builder, stand_ins: &StandIns, ty: TypeId, value: Id) -> Result<Id> {
    let types = [builder.module.type_of(value), ty];
    let [from, to] = types.map(|ty| stand_ins.extent(builder.module, ty));
    if from.bits() != to.bits() {
        return Err(Error::malformed("the two types of an OpBitcast differ in size"));
    }
    // Where each type is filled by its bits and is no array, the instruction is right as it stands.
    let is_plain =
        |ty| stand_ins.get(ty).is_none_or(|odd| odd.bits() == odd.stored_bits() && (odd.is_vector || odd.width <= 64));
    if types.into_iter().all(is_plain) {
        return Ok(builder.emit(Op::Bitcast, ty, value));
    }
    if types
        .iter()
        .any(|&ty| matches!(builder.module.ty(builder.module.component_type(ty)), Type::Float { width: 6, .. }))
    {
        return Err(super::refusal("a bitcast of 6-bit floats", from.bits()));
    }
    let bits = stand_ins.read_whole(builder, value);
    Ok(stand_ins.write_whole(builder, ty, &bits))
}

fn comparison(builder: &mut Builder, op: Op, operands: &[&Int]) -> Option<Id> {
    let [a, b] = *operands else { return None };
    let (holds, inverted) = match ORDERINGS.iter().find(|row| row.op == op) {
        Some(row) if row.swaps_operands => (b.is_less(builder, a, row.sign), row.inverts_result),
        Some(row) => (a.is_less(builder, b, row.sign), row.inverts_result),
        None if op == Op::IEqual || op == Op::INotEqual => (a.is_equal(builder, b), op == Op::INotEqual),
        None => return None,
    };
    Some(if inverted { builder.unary(Op::LogicalNot, holds) } else { holds })
}

fn exact_product(builder: &mut Builder, a: &Int, b: &Int, sign: Sign) -> Int {
    let [a, b] = [a, b].map(|int| int.resize(builder, 2 * a.width, sign));
    a.multiply(builder, &b)
}

/// One lane of an integer instruction of `OpenCL.std`.
fn library(builder: &mut Builder, instruction: OpenCl, operands: &[&Int]) -> Option<Int> {
    use OpenCl as Cl;
    const SIGNED: [OpenCl; 9] = [
        Cl::s_abs_diff,
        Cl::s_add_sat,
        Cl::s_sub_sat,
        Cl::s_hadd,
        Cl::s_rhadd,
        Cl::s_clamp,
        Cl::s_min,
        Cl::s_max,
        Cl::s_mul_hi,
    ];
    let sign = sign_if(SIGNED.contains(&instruction));
    let width = operands.first()?.width;
    // Two more bits hold any sum or difference, as a signed number.
    let widened = |builder: &mut Builder, a: &Int, b: &Int| [a, b].map(|int| int.resize(builder, width + 2, sign));
    Some(match (instruction, operands) {
        (Cl::u_abs, [a]) => Int::clone(a),
        (Cl::s_abs, [a]) => {
            let negative = a.is_negative(builder);
            a.negate_if(builder, negative)
        }
        (Cl::popcount, [a]) => a.count_ones(builder).resize(builder, width, Unsigned),
        (Cl::clz, [a]) => a.leading_zeros(builder).resize(builder, width, Unsigned),
        (Cl::ctz, [a]) => {
            let from_lowest_one = a.negate(builder).bitwise(builder, Op::BitwiseOr, a);
            from_lowest_one.not(builder).count_ones(builder).resize(builder, width, Unsigned)
        }
        (Cl::s_min | Cl::u_min, [a, b]) => a.sorted(builder, b, sign)[0].clone(),
        (Cl::s_max | Cl::u_max, [a, b]) => a.sorted(builder, b, sign)[1].clone(),
        (Cl::s_clamp | Cl::u_clamp, [a, least, greatest]) => a.clamp(builder, [least, greatest], sign),
        (Cl::s_abs_diff | Cl::u_abs_diff, [a, b]) => {
            let [lesser, greater] = a.sorted(builder, b, sign);
            greater.subtract(builder, &lesser)
        }
        (Cl::s_add_sat | Cl::u_add_sat | Cl::s_sub_sat | Cl::u_sub_sat, [a, b]) => {
            let [a, b] = widened(builder, a, b);
            let exact = if matches!(instruction, Cl::s_add_sat | Cl::u_add_sat) {
                a.add(builder, &b)
            } else {
                a.subtract(builder, &b)
            };
            exact.saturate(builder, Signed, width, sign)
        }
        (Cl::s_hadd | Cl::u_hadd | Cl::s_rhadd | Cl::u_rhadd, [a, b]) => {
            let [a, b] = widened(builder, a, b);
            let rounding = Int::ones(builder, 1, matches!(instruction, Cl::s_rhadd | Cl::u_rhadd).into());
            a.add(builder, &b).add(builder, &rounding).field(builder, 1, width)
        }
        (Cl::s_mul_hi | Cl::u_mul_hi, [a, b]) => exact_product(builder, a, b, sign).field(builder, width.into(), width),
        (Cl::rotate, [a, amount]) => {
            let modulus = Int::constant(builder, width, &[width.into()]);
            let [_, amount] = amount.divide(builder, &modulus, Unsigned);
            let twice = Int::concatenate(builder, &[Int::clone(a), Int::clone(a)]);
            twice.shift(builder, Op::ShiftLeftLogical, &amount).field(builder, width.into(), width)
        }
        _ => return None,
    })
}
