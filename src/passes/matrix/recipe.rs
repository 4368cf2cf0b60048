//! Tells what becomes of each instruction, and writes the functions that stand for the emulated ones.

use super::block::{Access, Block};
use super::cooperative::{self, Elementwise, MulAdd};
use super::element::{Element, round_to_tf32};
use super::multiply::{self, Multiply};
use super::names::Name;
use super::routine::Routine;
use super::transfer::Transfer;
use super::types::{Matrices, Matrix};
use crate::builtins::{Action, Family, Format};
use crate::error::{Error, Result};
use crate::options::Emulation;
use crate::spirv::{Decorations, Id, Inst, Module, Op, Type, TypeId, view};
use foldhash::HashMap;

/// All that decides the code of a function, beside its signature and the size of the sub-group.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Recipe {
    Multiply(Multiply),
    Halves(Multiply),
    Block(Block),
    Transfer(Transfer),
    MulAdd(MulAdd),
    Elementwise(Elementwise),
    Length(Matrix),
    Coordinate(Matrix),
    FillWithin(Matrix),
    Extract(Matrix),
    Insert(Matrix),
    RoundToTf32,
}

impl Recipe {
    pub(super) fn depends_on_size(&self) -> bool {
        match self {
            Self::Halves(multiply) => multiply.is_scaled(),
            recipe => *recipe != Self::RoundToTf32,
        }
    }

    /// Whether it shuffles the elements of a product.
    pub(super) fn is_product(&self) -> bool {
        matches!(self, Self::Multiply(_) | Self::MulAdd(_))
    }

    pub(super) fn natural_size(&self, module: &Module) -> Option<u32> {
        match self {
            Self::Multiply(multiply) | Self::Halves(multiply) => multiply.natural_size(module),
            _ => None,
        }
    }

    /// Writes the body, and gives any result.
    pub(super) fn write(
        &self,
        routine: &mut Routine<'_>,
        matrices: &Matrices,
        result_type: TypeId,
        parameters: &[Id],
    ) -> Result<Option<Id>> {
        Ok(Some(match (self, parameters) {
            (Self::Block(block), _) => return block.write(routine, parameters).map(|()| None),
            (Self::Transfer(transfer), _) => return Ok(transfer.write(routine, parameters)),
            (Self::Multiply(multiply), _) => multiply.plain(routine, parameters)?,
            (Self::Halves(multiply), _) => multiply.as_halves(routine, parameters)?,
            (Self::MulAdd(mul_add), _) => mul_add.write(routine, parameters)?,
            (Self::Elementwise(operation), _) => operation.write(routine, matrices, parameters),
            (&Self::Length(matrix), _) => cooperative::length(routine, matrix),
            (&Self::Coordinate(matrix), &[index]) => cooperative::coordinate(routine, matrix, index, result_type),
            (&Self::FillWithin(matrix), &[x, y, height, width, value]) => {
                cooperative::fill_within(routine, matrix, &[x, y, height, width], value)
            }
            (&Self::Extract(matrix), &[value, index]) => cooperative::access(routine, matrix, value, index, None),
            (&Self::Insert(matrix), &[value, new, index]) => {
                cooperative::access(routine, matrix, value, index, Some(new))
            }
            (Self::RoundToTf32, &[value]) => round_to_tf32(routine, value),
            _ => return Err(Error::malformed("an operation on a matrix has the wrong number of operands")),
        }))
    }
}

pub(super) enum Step {
    Keep,
    /// The instruction is a prefetch, which goes.
    Drop,
    Call(Recipe, Vec<Id>),
}

/// What is emulated in one module.
pub(super) struct Plan {
    pub(super) selected: Emulation,
    pub(super) matrices: Matrices,
    /// The imports of OpenCL C that go.
    pub(super) names: HashMap<Id, Name>,
    /// The builtins that convert emulated matrices.
    pub(super) builtins: HashMap<Id, Option<Action>>,
    pub(super) decorations: Decorations,
}

pub(super) fn is_multiply(op: Op) -> bool {
    matches!(op, Op::SubgroupMatrixMultiplyAccumulateINTEL | Op::SubgroupScaledMatrixMultiplyAccumulateINTEL)
}

/// Whether a multiply that has these formats cannot stay. Matrix units read bfloat without its type.
pub(super) fn lacks_any(selected: Emulation, mut formats: impl Iterator<Item = Format>) -> bool {
    let lacks = |format: Format| format.narrow_bits().and(format.info().family).is_some_and(|it| selected.has(it));
    selected.has(Family::Matrix) || formats.any(lacks)
}

/// Whether `inst` goes, whatever the cooperative matrices of the module.
pub(super) fn is_replaced(selected: Emulation, inst: Inst<'_>) -> bool {
    match inst.op() {
        op if is_multiply(op) => lacks_any(selected, multiply::formats(inst)),
        Op::Subgroup2DBlockPrefetchINTEL | Op::CooperativeMatrixPrefetchINTEL | Op::RoundFToTF32INTEL => {
            selected.has(Family::Matrix)
        }
        op => Access::of(op).is_some() && selected.has(Family::Matrix),
    }
}

impl Plan {
    pub(super) fn step(&self, module: &Module, inst: Inst<'_>) -> Result<Step> {
        if let Some(call) = view::FunctionCall::matching(inst) {
            if let Some(&name) = self.names.get(&call.function) {
                return self.call(module, name, call);
            }
            return self
                .builtins
                .get(&call.function)
                .map_or(Ok(Step::Keep), |&action| self.elementwise(module, inst, action));
        }
        let step = if self.matrices.is_empty() { Step::Keep } else { self.cooperative(module, inst)? };
        if !matches!(step, Step::Keep) || !is_replaced(self.selected, inst) {
            return Ok(step);
        }
        Ok(match Access::of(inst.op()) {
            Some(access) => {
                Block::of(module, access, inst).map(|(block, all)| Step::Call(Recipe::Block(block), all))?
            }
            None if is_multiply(inst.op()) => {
                let (multiply, arguments) = Multiply::of(module, inst, view::Nullary::of(inst).result_type)?;
                self.multiply(module, multiply, arguments)
            }
            None if inst.op() == Op::RoundFToTF32INTEL => Step::Call(Recipe::RoundToTf32, inst.argument_ids().to_vec()),
            None => Step::Drop,
        })
    }

    fn multiply(&self, module: &Module, multiply: Multiply, arguments: &[Id]) -> Step {
        let keeps_units = !self.selected.has(Family::Matrix) && multiply.fits_halves(module);
        Step::Call(if keeps_units { Recipe::Halves(multiply) } else { Recipe::Multiply(multiply) }, arguments.to_vec())
    }

    fn call(&self, module: &Module, name: Name, call: view::FunctionCall<'_>) -> Result<Step> {
        let gives_nothing = module.ty(call.result_type) == Type::Void;
        match (name, call.arguments) {
            (Name::Prefetch, _) if gives_nothing => Ok(Step::Drop),
            (Name::Block { access, sizes }, arguments) if gives_nothing => {
                Ok(Step::Call(Recipe::Block(Block::new(module, access, sizes, arguments)?), arguments.to_vec()))
            }
            (Name::Multiply { factors: [left, right], depth }, &[a, b, c]) => {
                // OpenCL C has no type for bfloat. A sum of `half` has its own.
                let has_bfloat_sums = matches!(left, Element::Coded(format) if format != Format::FP16);
                let sum = |ty| match Element::of(module, ty, true) {
                    Ok(Element::Integer { bits: 16, .. }) if has_bfloat_sums => Ok(Element::Coded(Format::BF16)),
                    element => element,
                };
                let types = [module.type_of(a), module.type_of(b), module.type_of(c), call.result_type];
                let multiply = Multiply::new(module, depth, [left, right, sum(types[2])?, sum(types[3])?], types)?;
                Ok(self.multiply(module, multiply, call.arguments))
            }
            _ => Err(Error::unsupported("a matrix function with this name and signature cannot be emulated")
                .with_help(
                    "call one of cl_intel_subgroup_matrix_multiply_accumulate or cl_intel_subgroup_2d_block_io",
                )),
        }
    }

    fn elementwise(&self, module: &Module, inst: Inst<'_>, action: Option<Action>) -> Result<Step> {
        let (operation, arguments) = Elementwise::of(module, &self.matrices, &self.decorations, inst, action)?;
        Ok(Step::Call(Recipe::Elementwise(operation), arguments))
    }

    fn cooperative(&self, module: &Module, inst: Inst<'_>) -> Result<Step> {
        let op = inst.op();
        if op == Op::CooperativeMatrixPrefetchINTEL {
            return Ok(Step::Drop);
        }
        let matrix_of = |id: Id| self.matrices.get(&id.as_type()).or_else(|| self.matrices.get(&module.type_of(id)));
        let mut first = None;
        module.each_use(inst, |id| first = first.or_else(|| matrix_of(id).copied()));
        let Some(matrix) = first else { return Ok(Step::Keep) };
        if let Some((transfer, arguments)) = Transfer::of(module, &self.matrices, inst)? {
            return Ok(Step::Call(Recipe::Transfer(transfer), arguments));
        }
        let gives_matrix = inst.result_type() == Some(matrix.ty);
        let arguments = inst.argument_ids();
        let call = |recipe, arguments: &[Id]| Ok(Step::Call(recipe, arguments.to_vec()));
        match op {
            Op::CooperativeMatrixMulAddKHR => {
                MulAdd::of(module, &self.matrices, inst).map(|(mul_add, all)| Step::Call(Recipe::MulAdd(mul_add), all))
            }
            Op::CooperativeMatrixLengthKHR => call(Recipe::Length(matrix), &[]),
            Op::CooperativeMatrixGetElementCoordINTEL | Op::CooperativeMatrixGetCoordinateEXT => {
                call(Recipe::Coordinate(matrix), arguments.get(1..).unwrap_or_default())
            }
            Op::CooperativeMatrixConstructCheckedINTEL => call(Recipe::FillWithin(matrix), arguments),
            Op::VectorExtractDynamic => call(Recipe::Extract(matrix), arguments),
            Op::VectorInsertDynamic => call(Recipe::Insert(matrix), arguments),
            _ if gives_matrix && Elementwise::covers(op) => self.elementwise(module, inst, Action::of(op)),
            Op::CompositeExtract | Op::CompositeInsert => check_index(module, inst, matrix).map(|()| Step::Keep),
            _ if op.is_bit_mover() && !op.is_collective() || module.is_note(inst) => Ok(Step::Keep),
            Op::CooperativeMatrixApplyFunctionINTEL => Err(Error::unsupported(format!("{op:?} cannot be emulated"))
                .with_help(
                    "it does not name the function to call; loop over the elements, as `joint_matrix_apply` does",
                )),
            _ => Err(Error::unsupported(format!("{op:?} on a cooperative matrix cannot be emulated"))
                .with_help("store the matrix, and do this on its elements")),
        }
    }
}

/// Refuses a literal index past the array that a matrix has become.
fn check_index(module: &Module, inst: Inst<'_>, matrix: Matrix) -> Result<()> {
    let (composite, indices) = match view::CompositeInsert::matching(inst) {
        Some(insert) => (insert.composite, insert.indices),
        None => (view::CompositeExtract::of(inst).composite, view::CompositeExtract::of(inst).indices),
    };
    match (module.ty(matrix.ty), indices) {
        (Type::Array { length, .. }, &[index])
            if module.type_of(composite) == matrix.ty && module.constant_value(length) <= Some(index.into()) =>
        {
            Err(Error::unsupported(format!("a work item has no element {index} of this emulated matrix"))
                .with_help("keep the index below what OpCooperativeMatrixLengthKHR gives"))
        }
        _ => Ok(()),
    }
}
