//! The operations on cooperative matrices, other than loads and stores.

use super::element::{Element, round_to_tf32, working_type};
use super::product::{Factor, add, product};
use super::routine::{Index, Routine};
use super::transfer::Window;
use super::types::{Matrices, Matrix};
use crate::builtins::{Action, Format, describes_operation};
use crate::error::{Error, Result};
use crate::spirv::{
    CooperativeMatrixOperands as Flags, Decoration, Decorations, Id, Inst, Module, Op, OpenCl, Type, TypeId,
};

/// The instructions that work element by element, beside the conversions that are an [`Action`].
const ELEMENTWISE: [Op; 19] = [
    Op::SNegate,
    Op::FNegate,
    Op::IAdd,
    Op::FAdd,
    Op::ISub,
    Op::FSub,
    Op::IMul,
    Op::FMul,
    Op::FDiv,
    Op::SDiv,
    Op::UDiv,
    Op::MatrixTimesScalar,
    Op::UConvert,
    Op::Bitcast,
    Op::ConvertFToBF16INTEL,
    Op::ConvertBF16ToFINTEL,
    Op::RoundFToTF32INTEL,
    Op::Select,
    Op::CompositeConstruct,
];

/// The step between the seeds of two elements: 2^32 over the golden ratio, whose multiples lie far apart.
const SEED_STEP: u32 = 0x9e37_79b9;

/// The flags that make an element signed, and that make it a bfloat, for A, B, C and the result.
const READINGS: [(Flags, Flags); 4] = [
    (Flags::MatrixASignedComponentsKHR, Flags::MatrixAAndBBFloat16ComponentsINTEL),
    (Flags::MatrixBSignedComponentsKHR, Flags::MatrixAAndBBFloat16ComponentsINTEL),
    (Flags::MatrixCSignedComponentsKHR, Flags::MatrixCBFloat16ComponentsINTEL),
    (Flags::MatrixResultSignedComponentsKHR, Flags::MatrixResultBFloat16ComponentsINTEL),
];

fn misfit(op: Op) -> Error {
    Error::malformed(format!("the operands of {op:?} do not fit each other"))
        .with_help("compare their rows, columns and component types")
}

/// An operation on each element. An argument that is no matrix is the same for all.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Elementwise {
    result: Matrix,
    op: Op,
    /// The builtin, if `op` is a call.
    callee: Option<Id>,
    is_stochastic: bool,
    decorations: Vec<(Decoration, Vec<u32>)>,
}

impl Elementwise {
    pub(super) fn covers(op: Op) -> bool {
        ELEMENTWISE.contains(&op) || Action::of(op).is_some()
    }

    /// `action` is that of the instruction, or of the builtin that it calls.
    pub(super) fn of(
        module: &Module,
        matrices: &Matrices,
        decorations: &Decorations,
        inst: Inst<'_>,
        action: Option<Action>,
    ) -> Result<(Self, Vec<Id>)> {
        let op = inst.op();
        let mut arguments = inst.argument_ids();
        let callee = if op == Op::FunctionCall { arguments.split_off_first().copied() } else { None };
        let &result = inst.result_type().and_then(|ty| matrices.get(&ty)).ok_or_else(|| misfit(op))?;
        let width = |matrix: &Matrix| module.component_width(matrix.component);
        let fits = |matrix: &Matrix| {
            (matrix.rows, matrix.columns) == (result.rows, result.columns)
                && (op != Op::Bitcast || width(matrix) == width(&result))
        };
        let mut operands = arguments.iter().filter_map(|&id| matrices.get(&module.type_of(id)));
        if !(1..=3).contains(&arguments.len()) || !operands.all(fits) {
            return Err(misfit(op));
        }
        let found = inst.result().into_iter().flat_map(|id| decorations.of(id));
        let mut kept = Vec::new();
        for found in found {
            if found.decoration == Decoration::CooperativeMatrixTransposeEXT {
                return Err(Error::unsupported("a conversion that transposes a matrix cannot be emulated")
                    .with_help("store the matrix, and load it in the other layout"));
            }
            kept.extend(describes_operation(found.decoration).then(|| (found.decoration, found.operands().to_vec())));
        }
        let is_stochastic = action.is_some_and(|action| action.stochastic);
        Ok((Self { result, op, callee, is_stochastic, decorations: kept }, arguments.to_vec()))
    }

    pub(super) fn write(&self, routine: &mut Routine<'_>, matrices: &Matrices, parameters: &[Id]) -> Id {
        let spread = self.result.spread();
        let variable = |&value: &Id| Some(matrices.get(&routine.module.type_of(value))?.variable(routine, Some(value)));
        let arrays: Vec<_> = parameters.iter().map(variable).collect();
        let divides_padding = matches!(self.op, Op::SDiv | Op::UDiv) && spread.is_padded(routine.size);
        let lane = (self.is_stochastic || divides_padding).then(|| routine.lane());
        self.result.build(routine, |routine, result| {
            routine.repeat(spread.slots(routine.size), |routine, slot| {
                let operands = arrays.iter().zip(parameters);
                let mut operands: Vec<Id> =
                    operands.map(|(array, &value)| array.map_or(value, |array| routine.get(array, slot))).collect();
                if let (Some(lane), Some(second)) = (lane, operands.get_mut(1)) {
                    let position = spread.position(routine, slot, lane);
                    *second = self.second_operand(routine, *second, position);
                }
                let value = self.element(routine, &operands);
                routine.set(result, slot, value);
            });
        })
    }

    /// Each element needs a seed of its own, and the padding must not divide by zero.
    fn second_operand(&self, routine: &mut Routine<'_>, given: Id, position: Index) -> Id {
        if self.is_stochastic {
            let position = routine.value(position);
            let step = routine.with(Op::IMul, position, SEED_STEP);
            return routine.binary(Op::IAdd, given, step);
        }
        let one = routine.like(given, 1_u32);
        let is_element = routine.is_below(position, self.result.spread().elements());
        is_element.map_or(given, |is_element| routine.select(is_element, given, one))
    }

    fn element(&self, routine: &mut Routine<'_>, operands: &[Id]) -> Id {
        let ty = self.result.component;
        let op = match self.op {
            Op::CompositeConstruct => return operands[0],
            Op::Bitcast => return routine.bitcast(operands[0], ty),
            Op::RoundFToTF32INTEL => return round_to_tf32(routine, operands[0]),
            Op::MatrixTimesScalar if matches!(routine.module.ty(ty), Type::Int { .. }) => Op::IMul,
            Op::MatrixTimesScalar => Op::FMul,
            op => op,
        };
        let value = routine.emit(op, ty, (self.callee, operands));
        for (decoration, parameters) in &self.decorations {
            routine.decorate(value, *decoration, parameters);
        }
        value
    }
}

/// `OpCooperativeMatrixMulAddKHR`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MulAdd {
    /// A, B, C and the result.
    matrices: [Matrix; 4],
    elements: [Element; 4],
    saturates: bool,
}

impl MulAdd {
    pub(super) fn of(module: &Module, matrices: &Matrices, inst: Inst<'_>) -> Result<(Self, Vec<Id>)> {
        let misfit = || misfit(inst.op());
        let (arguments, rest) = inst.argument_ids().split_first_chunk::<3>().ok_or_else(misfit)?;
        let matrix = |ty: Option<TypeId>| ty.and_then(|ty| matrices.get(&ty)).copied().ok_or_else(misfit);
        let [a, b, c] = arguments.map(|id| matrix(module.value_type(id)));
        let all @ [a, b, c, result] = [a?, b?, c?, matrix(inst.result_type())?];
        if a.columns != b.rows || [c, result].iter().any(|sum| (sum.rows, sum.columns) != (a.rows, b.columns)) {
            return Err(misfit());
        }
        let flags = rest.first().map_or(0, |flags| flags.word());
        let has = |flag: Flags| flags & flag.0 != 0;
        let others = Flags::SaturatingAccumulationKHR.0 | Flags::MatrixAAndBTF32ComponentsINTEL.0;
        let unknown = READINGS.iter().fold(flags & !others, |rest, (signed, bfloat)| rest & !signed.0 & !bfloat.0);
        if unknown != 0 {
            return Err(Error::unsupported(format!(
                "the operands {unknown:#x} of a matrix multiply cannot be emulated"
            ))
            .with_help("use those of SPV_KHR_cooperative_matrix and SPV_INTEL_joint_matrix"));
        }
        let element = |index: usize| {
            let (signed, bfloat) = READINGS[index];
            let element = match Element::of(module, all[index].component, has(signed))? {
                _ if has(bfloat) => Element::Coded(Format::BF16),
                _ if index < 2 && has(Flags::MatrixAAndBTF32ComponentsINTEL) => Element::Tf32,
                element => element,
            };
            if element.bits() == module.component_width(all[index].component) { Ok(element) } else { Err(misfit()) }
        };
        let elements = [element(0)?, element(1)?, element(2)?, element(3)?];
        let saturates = has(Flags::SaturatingAccumulationKHR) && matches!(elements[3], Element::Integer { .. });
        Ok((Self { matrices: all, elements, saturates }, arguments.to_vec()))
    }

    pub(super) fn write(self, routine: &mut Routine<'_>, parameters: &[Id]) -> Result<Id> {
        let ty = working_type(routine.module, self.elements)?;
        let [a, b, c] = [0, 1, 2].map(|index| self.matrices[index].variable(routine, Some(parameters[index])));
        let [a, b] = [(0, a), (1, b)].map(|(side, own)| {
            let spread = self.matrices[side].spread();
            let values = routine.array(ty, spread.slots(routine.size));
            routine.repeat(spread.slots(routine.size), |routine, slot| {
                let element = routine.get(own, slot);
                let value = self.elements[side].read(routine, element, ty)[0];
                routine.set(values, slot, value);
            });
            Factor { spread, values, is_short: self.elements[side].is_short() }
        });
        let sums = product(routine, a, b, 1);
        let result = self.matrices[3];
        Ok(result.build(routine, |routine, totals| {
            routine.repeat(result.spread().slots(routine.size), |routine, slot| {
                let [sum, addend] = [sums, c].map(|array| routine.get(array, slot));
                let total = if self.saturates {
                    self.add_saturating(routine, sum, addend)
                } else {
                    let addend = self.elements[2].read(routine, addend, ty)[0];
                    add(routine, sum, addend)
                };
                let element = self.elements[3].write(routine, total, result.component);
                routine.set(totals, slot, element);
            });
        }))
    }

    /// The sum is exact in 64 bits, whichever of the matrices are signed, unless the result is as wide.
    fn add_saturating(self, routine: &mut Routine<'_>, sum: Id, addend: Id) -> Id {
        let [a, b, c, result] = self.elements;
        let long = routine.module.int_type(64);
        let addend = c.read(routine, addend, long)[0];
        let sum = routine.resize(if a.is_signed() || b.is_signed() { Op::SConvert } else { Op::UConvert }, sum, 64);
        if result.bits() == 64 {
            let op = if result.is_signed() { OpenCl::s_add_sat } else { OpenCl::u_add_sat };
            return routine.extended(op, long, [sum, addend]);
        }
        let most = u64::MAX >> (64 - result.bits() + u32::from(result.is_signed()));
        let least = if result.is_signed() { !most } else { 0 };
        let range = [least, most].map(|bits| routine.module.constant(long, bits));
        let total = routine.binary(Op::IAdd, sum, addend);
        routine.extended(OpenCl::s_clamp, long, (total, range))
    }
}

/// The number of elements that this work item has. The padding does not count.
pub(super) fn length(routine: &mut Routine<'_>, matrix: Matrix) -> Id {
    let spread = matrix.spread();
    let slots = routine.value(spread.slots(routine.size).into());
    if !spread.is_padded(routine.size) {
        return slots;
    }
    let lane = routine.lane();
    let fewer = routine.with(Op::ISub, slots, 1_u32);
    let has_last = routine.is_below(lane, spread.elements() % routine.size);
    has_last.map_or(slots, |has_last| routine.select(has_last, slots, fewer))
}

/// The row and the column of this work item's element `index`, as the vector `ty`.
pub(super) fn coordinate(routine: &mut Routine<'_>, matrix: Matrix, index: Id, ty: TypeId) -> Id {
    let spread = matrix.spread();
    let slot = Index::below(routine.resize(Op::UConvert, index, 32), spread.slots(routine.size));
    let lane = routine.lane();
    let width = routine.module.component_width(ty);
    let parts = <[Index; 2]>::from(spread.place(routine, slot, lane)).map(|part| {
        let part = routine.value(part);
        routine.resize(Op::UConvert, part, width)
    });
    routine.assemble(ty, &parts)
}

/// `OpCooperativeMatrixConstructCheckedINTEL`: `value` within the `window`, and zero outside it.
pub(super) fn fill_within(routine: &mut Routine<'_>, matrix: Matrix, window: &[Id], value: Id) -> Id {
    let spread = matrix.spread();
    let window: Vec<Id> = window.iter().map(|&number| routine.offset(number)).collect();
    let lane = routine.lane();
    matrix.build(routine, |routine, result| {
        routine.repeat(spread.slots(routine.size), |routine, slot| {
            let (row, column) = spread.place(routine, slot, lane);
            let (_, is_inside) = Window(&window).locate(routine, row, column);
            routine.when(is_inside, |routine| routine.set(result, slot, value));
        });
    })
}

/// `OpVectorExtractDynamic`, or with a `replacement` `OpVectorInsertDynamic`, which older front ends use on a matrix.
pub(super) fn access(routine: &mut Routine<'_>, matrix: Matrix, value: Id, index: Id, replacement: Option<Id>) -> Id {
    let array = matrix.variable(routine, Some(value));
    let slot = Index::below(routine.resize(Op::UConvert, index, 32), matrix.spread().slots(routine.size));
    let Some(replacement) = replacement else { return routine.get(array, slot) };
    routine.set(array, slot, replacement);
    routine.emit(Op::Load, matrix.ty, array.variable)
}
