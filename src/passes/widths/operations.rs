//! The instructions that compute a value from their operands alone, rewritten lane by lane.

use super::floats;
use super::integer::Sign::{Signed, Unsigned};
use super::integer::{Int, Sign};
use super::layout::Layouts;
use crate::builtins::Modifiers;
use crate::error::{Error, Result};
use crate::passes::code::Code;
use crate::spirv::{Id, Op, OpenCl, Type};

/// An instruction without its values. Equal ones share their code.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Operation {
    pub(super) op: Op,
    pub(super) result_type: Id,
    pub(super) operand_types: Vec<Id>,
    /// Indices of lanes, or the number of an `OpenCL.std` instruction.
    pub(super) literals: Vec<u32>,
    pub(super) modifiers: Modifiers,
}

/// Each ordering as "less than": its sign, whether the operands swap, and whether the result is inverted.
const ORDERINGS: [(Op, Sign, bool, bool); 8] = [
    (Op::ULessThan, Unsigned, false, false),
    (Op::SLessThan, Signed, false, false),
    (Op::UGreaterThan, Unsigned, true, false),
    (Op::SGreaterThan, Signed, true, false),
    (Op::UGreaterThanEqual, Unsigned, false, true),
    (Op::SGreaterThanEqual, Signed, false, true),
    (Op::ULessThanEqual, Unsigned, true, true),
    (Op::SLessThanEqual, Signed, true, true),
];

impl Operation {
    /// Writes the code. The result is `None` for an instruction that cannot be rewritten.
    pub(super) fn compute(&self, code: &mut Code, layouts: &Layouts, operands: &[Id]) -> Result<Option<Id>> {
        let (op, ty) = (self.op, self.result_type);
        let shape = layouts.shape(code.module, ty);
        let lanes = match (op, operands) {
            (Op::Bitcast, &[value]) => return bitcast(code, layouts, ty, value).map(Some),
            (Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended | Op::SMulExtended, &[a, b]) => {
                return Ok(self.in_two_halves(code, layouts, a, b));
            }
            (Op::ConvertSToF | Op::ConvertUToF, &[value]) => {
                let (sign, component) = (sign_if(op == Op::ConvertSToF), code.module.component_type(ty));
                let lanes = layouts.read(code, value);
                let lanes = lanes.iter().map(|lane| floats::from_integer(code, lane, sign, component, self.modifiers));
                let lanes = lanes.collect::<Result<Vec<Id>>>()?;
                return Ok(Some(code.assemble(ty, &lanes)));
            }
            (Op::ConvertUToPtr, &[value]) if !shape.is_vector => {
                let address = layouts.read_whole(code, value).low();
                return Ok(Some(code.emit(op, ty, &[address])));
            }
            (Op::ConvertPtrToU, &[pointer]) if !shape.is_vector => {
                let long = code.module.int_type(64);
                let address = code.emit(op, long, &[pointer]);
                Some(vec![Int::of(code, address).resize(code, shape.width, Unsigned)])
            }
            (Op::ConvertFToS | Op::ConvertFToU, &[value]) => {
                let (sign, lanes) = (sign_if(op == Op::ConvertFToS), code.components(value));
                let lanes = lanes.iter().map(|&lane| floats::to_integer(code, lane, shape.width, sign, self.modifiers));
                Some(lanes.collect::<Result<_>>()?)
            }
            (Op::Select, &[condition, a, b]) => {
                let (conditions, a, b) = (code.components(condition), layouts.read(code, a), layouts.read(code, b));
                let lanes = conditions.iter().cycle().zip(a.iter().zip(&b));
                Some(lanes.map(|(&condition, (a, b))| Int::select(code, condition, a, b)).collect())
            }
            _ => {
                let operands: Vec<Vec<Int>> = operands.iter().map(|&operand| layouts.read(code, operand)).collect();
                let of_lane = |lane: usize| operands.iter().map(|lanes| lanes.get(lane)).collect::<Option<Vec<&Int>>>();
                let each = (0..shape.lanes as usize).map(of_lane);
                if code.module.ty(code.module.component_type(ty)) == Type::Bool {
                    let lanes: Option<Vec<Id>> = each.map(|lane| comparison(code, op, &lane?)).collect();
                    return Ok(lanes.map(|lanes| code.assemble(ty, &lanes)));
                }
                self.move_lanes(code, &operands)
                    .or_else(|| each.map(|lane| self.arithmetic(code, &lane?, shape.width)).collect())
            }
        };
        let fits = |lanes: &Vec<Int>| {
            lanes.len() == shape.lanes as usize && lanes.iter().all(|lane| lane.width == shape.width)
        };
        match lanes {
            Some(lanes) if !fits(&lanes) => {
                Err(Error::malformed(format!("the types of an {op:?} do not fit together")))
            }
            lanes => Ok(lanes.map(|lanes| layouts.write(code, ty, &lanes))),
        }
    }

    /// The instructions that give a struct of the low half and the high half of an exact result.
    fn in_two_halves(&self, code: &mut Code, layouts: &Layouts, a: Id, b: Id) -> Option<Id> {
        let Type::Struct { members: &[half_type, _] } = code.module.ty(self.result_type) else { return None };
        let mut halves = [Vec::new(), Vec::new()];
        for (a, b) in layouts.read(code, a).iter().zip(&layouts.read(code, b)) {
            let (width, sign) = (a.width, sign_if(self.op == Op::SMulExtended));
            let exact = match self.op {
                Op::IAddCarry => a.resize(code, width + 1, sign).add(code, b),
                Op::ISubBorrow => a.resize(code, width + 1, sign).subtract(code, b),
                _ => exact_product(code, a, b, sign),
            };
            halves[0].push(exact.field(code, 0, width));
            halves[1].push(exact.field(code, width.into(), width));
        }
        let halves = halves.map(|lanes| layouts.write(code, half_type, &lanes));
        Some(code.assemble(self.result_type, &halves))
    }

    /// The lanes of an instruction that only picks among those of its operands.
    fn move_lanes(&self, code: &mut Code, operands: &[Vec<Int>]) -> Option<Vec<Int>> {
        let is_lane = |code: &mut Code, index: &[Int], lane: u64| {
            let index = index.first()?.resize(code, 32, Unsigned);
            Some(code.compare_with(Op::IEqual, index.low(), lane))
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
                    is_lane(code, index, lane).map(|here| Int::select(code, here, value, &found))
                });
                Some(vec![found?])
            }
            (Op::VectorInsertDynamic, [vector, part, index], _) => (0..)
                .zip(vector)
                .map(|(lane, old)| {
                    is_lane(code, index, lane).zip(part.first()).map(|(here, new)| Int::select(code, here, new, old))
                })
                .collect(),
            _ => None,
        }
    }

    /// One lane of an instruction from integers to an integer of `width` bits.
    fn arithmetic(&self, code: &mut Code, operands: &[&Int], width: u32) -> Option<Int> {
        let op = self.op;
        Some(match (op, operands) {
            (Op::ExtInst, _) => return library(code, OpenCl(*self.literals.first()?), operands),
            (Op::UConvert | Op::SConvert, [a]) => match (sign_if(op == Op::SConvert), self.modifiers.clamp) {
                (sign, Some(_)) => a.saturate(code, sign, width, sign),
                (sign, None) => a.resize(code, width, sign),
            },
            (Op::SatConvertSToU, [a]) => a.saturate(code, Signed, width, Unsigned),
            (Op::SatConvertUToS, [a]) => a.saturate(code, Unsigned, width, Signed),
            (Op::SNegate, [a]) => a.negate(code),
            (Op::Not, [a]) => a.not(code),
            (Op::BitCount, [a]) => a.count_ones(code).resize(code, width, Unsigned),
            (Op::BitReverse, [a]) => a.reverse_bits(code),
            (Op::FreezeKHR | Op::ExpectKHR, [a, ..]) => Int::clone(a),
            (Op::IAdd, [a, b]) => a.add(code, b),
            (Op::ISub, [a, b]) => a.subtract(code, b),
            (Op::IMul, [a, b]) => a.multiply(code, b),
            (Op::BitwiseAnd | Op::BitwiseOr | Op::BitwiseXor, [a, b]) => a.bitwise(code, op, b),
            (Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic, [a, b]) => a.shift(code, op, b),
            (Op::UDiv | Op::SDiv, [a, b]) => a.divide(code, b, sign_if(op == Op::SDiv))[0].clone(),
            (Op::UMod | Op::SRem, [a, b]) => a.divide(code, b, sign_if(op == Op::SRem))[1].clone(),
            (Op::SMod, [a, b]) => {
                // The result has the sign of the divisor.
                let ([_, rest], zero) = (a.divide(code, b, Signed), Int::ones(code, width, 0));
                let (is_zero, signs_differ) =
                    (rest.is_equal(code, &zero), rest.bitwise(code, Op::BitwiseXor, b).is_negative(code));
                let step = Int::select(code, signs_differ, b, &zero);
                Int::select(code, is_zero, &zero, &step).add(code, &rest)
            }
            _ => return None,
        })
    }
}

fn sign_if(is_signed: bool) -> Sign {
    if is_signed { Signed } else { Unsigned }
}

fn bitcast(code: &mut Code, layouts: &Layouts, ty: Id, value: Id) -> Result<Id> {
    let types = [code.module.type_of(value), ty];
    let [from, to] = types.map(|ty| layouts.shape(code.module, ty));
    if from.bits() != to.bits() {
        return Err(Error::malformed("the two types of an OpBitcast differ in size"));
    }
    // Where each type is filled by its bits and is no array, the instruction is right as it stands.
    let is_plain = |ty| {
        layouts.stand_in(ty).is_none_or(|odd| odd.bits() == odd.stored_bits() && (odd.is_vector || odd.width <= 64))
    };
    if types.into_iter().all(is_plain) {
        return Ok(code.emit(Op::Bitcast, ty, &[value]));
    }
    if types.iter().any(|&ty| matches!(code.module.ty(code.module.component_type(ty)), Type::Float { width: 6, .. })) {
        return Err(super::refusal("a bitcast of 6-bit floats", from.bits()));
    }
    let bits = layouts.read_whole(code, value);
    Ok(layouts.write_whole(code, ty, &bits))
}

fn comparison(code: &mut Code, op: Op, operands: &[&Int]) -> Option<Id> {
    let [a, b] = *operands else { return None };
    let (holds, inverted) = match ORDERINGS.iter().find(|row| row.0 == op) {
        Some(&(_, sign, true, inverted)) => (b.is_less(code, a, sign), inverted),
        Some(&(_, sign, false, inverted)) => (a.is_less(code, b, sign), inverted),
        None if op == Op::IEqual || op == Op::INotEqual => (a.is_equal(code, b), op == Op::INotEqual),
        None => return None,
    };
    Some(if inverted { code.unary(Op::LogicalNot, holds) } else { holds })
}

fn exact_product(code: &mut Code, a: &Int, b: &Int, sign: Sign) -> Int {
    let [a, b] = [a, b].map(|int| int.resize(code, 2 * a.width, sign));
    a.multiply(code, &b)
}

/// One lane of an integer instruction of `OpenCL.std`.
fn library(code: &mut Code, instruction: OpenCl, operands: &[&Int]) -> Option<Int> {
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
    let (sign, width) = (sign_if(SIGNED.contains(&instruction)), operands.first()?.width);
    // Two more bits hold any sum or difference, as a signed number.
    let widened = |code: &mut Code, a: &Int, b: &Int| [a, b].map(|int| int.resize(code, width + 2, sign));
    Some(match (instruction, operands) {
        (Cl::u_abs, [a]) => Int::clone(a),
        (Cl::s_abs, [a]) => {
            let negative = a.is_negative(code);
            a.negate_if(code, negative)
        }
        (Cl::popcount, [a]) => a.count_ones(code).resize(code, width, Unsigned),
        (Cl::clz, [a]) => a.leading_zeros(code).resize(code, width, Unsigned),
        (Cl::ctz, [a]) => {
            let from_lowest_one = a.negate(code).bitwise(code, Op::BitwiseOr, a);
            from_lowest_one.not(code).count_ones(code).resize(code, width, Unsigned)
        }
        (Cl::s_min | Cl::u_min, [a, b]) => a.sorted(code, b, sign)[0].clone(),
        (Cl::s_max | Cl::u_max, [a, b]) => a.sorted(code, b, sign)[1].clone(),
        (Cl::s_clamp | Cl::u_clamp, [a, least, greatest]) => a.clamp(code, [least, greatest], sign),
        (Cl::s_abs_diff | Cl::u_abs_diff, [a, b]) => {
            let [lesser, greater] = a.sorted(code, b, sign);
            greater.subtract(code, &lesser)
        }
        (Cl::s_add_sat | Cl::u_add_sat | Cl::s_sub_sat | Cl::u_sub_sat, [a, b]) => {
            let [a, b] = widened(code, a, b);
            let exact = if matches!(instruction, Cl::s_add_sat | Cl::u_add_sat) {
                a.add(code, &b)
            } else {
                a.subtract(code, &b)
            };
            exact.saturate(code, Signed, width, sign)
        }
        (Cl::s_hadd | Cl::u_hadd | Cl::s_rhadd | Cl::u_rhadd, [a, b]) => {
            let [a, b] = widened(code, a, b);
            let rounding = Int::ones(code, 1, matches!(instruction, Cl::s_rhadd | Cl::u_rhadd).into());
            a.add(code, &b).add(code, &rounding).field(code, 1, width)
        }
        (Cl::s_mul_hi | Cl::u_mul_hi, [a, b]) => exact_product(code, a, b, sign).field(code, width.into(), width),
        (Cl::rotate, [a, amount]) => {
            let modulus = Int::constant(code, width, &[width.into()]);
            let [_, amount] = amount.divide(code, &modulus, Unsigned);
            let twice = Int::concatenate(code, &[Int::clone(a), Int::clone(a)]);
            twice.shift(code, Op::ShiftLeftLogical, &amount).field(code, width.into(), width)
        }
        _ => return None,
    })
}
