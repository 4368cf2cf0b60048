//! Chooses the cooperative matrix types to emulate, and declares each anew as the array of one work item's elements.
//!
//! The array has the id of the matrix type. So variables, phis, calls and the access to an element stay as they are.

use super::element::Element;
use super::routine::{Array, Routine};
use super::spread::Spread;
use crate::builtins::{Action, Family, Format, Import};
use crate::error::{Error, Result};
use crate::limits;
use crate::options::Emulation;
use crate::spirv::{CooperativeMatrixUse, Each, Id, Inst, Module, Op, Scope, Section, Type, TypeId, view};
use foldhash::{HashMap, HashSet};

/// An array is padded to a multiple of the size that LLVM gives a matrix, so that offsets in bytes can be scaled.
const GRAIN_BITS: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Matrix {
    pub(super) ty: TypeId,
    pub(super) component: TypeId,
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) is_b: bool,
}

pub(super) type Matrices = HashMap<TypeId, Matrix>;

pub(super) fn too_large() -> Error {
    Error::limit("the number of elements of an emulated matrix", limits::MATRIX_ELEMENTS)
        .with_help("use several smaller matrices")
}

/// The refusal of `what`, which depends on a specialisation constant.
pub(super) fn unfixed(what: &str) -> Error {
    Error::unsupported(format!("{what} cannot be emulated"))
        .with_help("fix it first, with `spirv-opt --freeze-spec-const`")
}

impl Matrix {
    fn of(module: &Module, declared: view::TypeCooperativeMatrix) -> Result<Self> {
        let shape = [declared.scope, declared.rows, declared.columns, declared.usage];
        let [Some(scope), Some(rows), Some(columns), Some(usage)] = shape.map(|id| module.constant_value(id)) else {
            return Err(unfixed("a cooperative matrix whose shape is not yet known"));
        };
        if scope != u64::from(Scope::Subgroup.0) {
            return Err(Error::unsupported(
                "a cooperative matrix of another scope than a sub-group cannot be emulated",
            )
            .with_help("give each sub-group a matrix of its own, with the scope 3"));
        }
        if rows == 0 || columns == 0 {
            return Err(Error::malformed("a cooperative matrix has no elements"));
        }
        if rows.saturating_mul(columns) > limits::MATRIX_ELEMENTS as u64 {
            return Err(too_large());
        }
        if module.component_type(declared.component) != declared.component {
            return Err(Error::malformed("the components of a cooperative matrix are not scalars"));
        }
        Element::of(module, declared.component, false)?;
        let is_b = usage == u64::from(CooperativeMatrixUse::MatrixBKHR.0);
        Ok(Self {
            ty: declared.result,
            component: declared.component,
            rows: rows as u32,
            columns: columns as u32,
            is_b,
        })
    }

    pub(super) fn spread(self) -> Spread {
        Spread::plain(self.rows, self.columns)
    }

    /// The length of its array, in a module whose smallest sub-group has `size`.
    pub(super) fn capacity(self, module: &Module, size: u32) -> u32 {
        self.spread().slots(size).next_multiple_of(GRAIN_BITS / module.component_width(self.component).max(8))
    }

    /// A variable that starts as the matrix `value`, or as zeros.
    pub(super) fn variable(self, routine: &mut Routine<'_>, value: Option<Id>) -> Array {
        let variable = routine.variable(self.ty);
        let value = value.unwrap_or_else(|| routine.module.null(self.ty));
        routine.push(Op::Store, [variable, value]);
        Array { variable, element: self.component }
    }

    /// The matrix that `fill` makes of zeros.
    pub(super) fn build(self, routine: &mut Routine<'_>, fill: impl FnOnce(&mut Routine<'_>, Array)) -> Id {
        let array = self.variable(routine, None);
        fill(routine, array);
        routine.emit(Op::Load, self.ty, array.variable)
    }
}

/// The matrix types that cannot stay. `builtins` are those that the module imports.
pub(super) fn choose(module: &Module, selected: Emulation, builtins: &[Import]) -> Result<Matrices> {
    let declared = || module.section(Section::Globals).iter().filter_map(view::TypeCooperativeMatrix::matching);
    let mut chosen: HashSet<TypeId> = declared().map(|matrix| matrix.result).collect();
    if !selected.has(Family::Matrix) && !chosen.is_empty() {
        chosen = narrow(module, selected, builtins, &chosen);
    }
    let matrices = declared().filter(|matrix| chosen.contains(&matrix.result)).map(|matrix| {
        Ok((matrix.result, Matrix::of(module, matrix).map_err(|error| error.about(first_user(module, matrix.result)))?))
    });
    matrices.collect()
}

/// The first value of the type `ty`, for an error to point at. A type that comes from IR has no place of its own.
fn first_user(module: &Module, ty: TypeId) -> Id {
    let mut values = module.section(Section::Definitions).iter().filter(|inst| inst.result_type() == Some(ty));
    values.find_map(Inst::result).unwrap_or(ty.id())
}

/// Those of `all` that have a `selected` format or conversion, and those that an operation ties to them.
fn narrow(module: &Module, selected: Emulation, builtins: &[Import], all: &HashSet<TypeId>) -> HashSet<TypeId> {
    let is_selected = |ty: &TypeId| {
        let component = module.ty(module.component_type(*ty));
        Format::all().any(|format| format.matches(component) && format.info().family.is_some_and(|it| selected.has(it)))
    };
    let mut pending: Vec<TypeId> = all.iter().copied().filter(is_selected).collect();
    let mut ties = HashMap::<TypeId, Vec<TypeId>>::default();
    let mut tie = |result: TypeId, operand: TypeId, is_emulated: bool| {
        if all.contains(&result) && all.contains(&operand) {
            ties.entry(result).or_default().push(operand);
            ties.entry(operand).or_default().push(result);
            pending.extend(is_emulated.then_some(result));
        }
    };
    for import in builtins {
        if let (Some(known), Type::Function { result, parameters: &[source, ..] }) =
            (import.known, module.ty(import.function_type))
        {
            tie(result, source, known.builtin.families().any(|family| selected.has(family)));
        }
    }
    for inst in module.section(Section::Definitions).iter().filter(|inst| inst.op() != Op::FunctionCall) {
        let Some(result) = inst.result_type().filter(|ty| all.contains(ty)) else { continue };
        let is_emulated = match inst.op() {
            Op::ConvertFToBF16INTEL | Op::ConvertBF16ToFINTEL => selected.has(Family::BFloat16),
            op => selected.has(Family::FpConversions) && Action::is_of_fp_conversions(op),
        };
        module.each_use(inst, |id| tie(result, module.type_of(id), is_emulated));
    }
    let mut chosen = HashSet::default();
    while let Some(ty) = pending.pop() {
        chosen.insert(ty);
        pending.extend(ties.remove(&ty).into_iter().flatten());
    }
    chosen
}

/// Declares the `matrices` as arrays that are long enough for sub-groups of `size` or more.
pub(super) fn redeclare(module: &mut Module, matrices: &Matrices, size: u32) -> Result<()> {
    let capacities: HashMap<TypeId, u32> = matrices.values().map(|it| (it.ty, it.capacity(module, size))).collect();
    let growth = module.allowance.words();
    let globals = module.take(Section::Globals);
    for inst in globals.iter() {
        let capacity = inst.result_type().or(inst.declared_type()).and_then(|ty| capacities.get(&ty));
        match (inst.op(), capacity) {
            (Op::TypeCooperativeMatrixKHR, Some(&capacity)) => {
                let matrix = view::TypeCooperativeMatrix::of(inst);
                let length = module.constant(module.type_of(matrix.rows), capacity.into());
                module.add_global(Op::TypeArray, (matrix.result, matrix.component, length));
            }
            (Op::ConstantComposite | Op::SpecConstantComposite, Some(&capacity)) => {
                let view::Composite { result_type, result, constituents } = view::Composite::of(inst);
                let elements = constituents.iter().copied().cycle().take(capacity as usize);
                module.add_global(inst.op(), (result_type, result, Each(elements)));
                growth.check(module.section(Section::Globals).len().saturating_sub(globals.len()))?;
            }
            (Op::SpecConstantOp, _) if module.uses_any(inst, |id| matrices.contains_key(&id.as_type())) => {
                return Err(Error::unsupported("a specialisation constant's operation on a matrix cannot be emulated")
                    .with_help("do it in a function")
                    .about(inst.result()));
            }
            _ => module.put_back(inst),
        }
    }
    // Putting a section has all its types interned, and not only the numbers.
    let globals = module.take(Section::Globals);
    module.put(Section::Globals, globals);
    Ok(())
}
