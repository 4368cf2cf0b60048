//! The rules for entry points: their signatures, their modes, and the variables that they list.

use super::context::Context;
use super::fault::{Checked, Fault, advised, ensure, require};
use super::report::{Report, Site};
use crate::error::Result;
use crate::growth::Budget;
use crate::spirv::{
    Capability, ExecutionMode, ExecutionModel, Id, IdMap, Inst, Op, Scope, Section, StorageClass, Type, TypeId,
    Version, needs, view,
};
use foldhash::{HashMap, HashSet};
use std::ops::Range;

/// The functions and global variables that each function uses.
#[derive(Default)]
pub(super) struct Reach {
    /// Each function, and where its uses start.
    functions: Vec<(Id, usize)>,
    uses: Vec<Id>,
}

impl Reach {
    pub(super) fn start_function(&mut self, function: Id) {
        self.functions.push((function, self.uses.len()));
    }

    /// Notes a use of `id`, which `op` has defined outside any function.
    #[inline]
    pub(super) fn note_use(&mut self, id: Id, op: Op) {
        if op == Op::Function || op.is_variable() {
            self.uses.push(id);
        }
    }

    fn by_function(&self) -> HashMap<Id, Range<usize>> {
        let ends = self.functions.iter().skip(1).map(|&(_, start)| start).chain([self.uses.len()]);
        self.functions.iter().zip(ends).map(|(&(function, start), end)| (function, start..end)).collect()
    }
}

pub(super) fn check(context: &Context<'_>, reach: &Reach, report: &mut Report) -> Result<()> {
    let module = context.module;
    let models = module.section(Section::MemoryModel).iter().filter(|inst| inst.op() == Op::MemoryModel);
    report.note(ensure(models.count() == 1, || Fault::Module("the module has several memory models")), Site::Module)?;
    let functions: HashSet<Id> = module.entry_points().map(|entry| entry.function).collect();
    let mut modes = HashSet::default();
    for inst in
        module.section(Section::ExecutionModes).iter().filter(|&inst| view::ExecutionMode::matching(inst).is_some())
    {
        let view::ExecutionMode { function, mode } = view::ExecutionMode::of(inst);
        let is_entry = require(functions.contains(&function), inst.op(), "is of a function that is no entry point");
        report.note(is_entry.and_then(|()| check_mode(context, inst)), Site::Near(function))?;
        let float_type = mode.parameters.first().filter(|_| mode.value.is_for_one_float_type());
        let is_new = modes.insert((function, mode.value, float_type));
        report.note(require(is_new, inst.op(), "gives an entry point one mode twice"), Site::Near(function))?;
    }
    if functions.is_empty() {
        return Ok(());
    }
    if let Some(matrix) = work_group_matrix(context) {
        let sizes = [ExecutionMode::LocalSize, ExecutionMode::LocalSizeId];
        let is_sized = |&function: &Id| sizes.iter().any(|&size| modes.contains(&(function, size, None)));
        let problem = "has the scope of a work-group, which needs every kernel to require a work-group size";
        let checked = require(functions.iter().all(is_sized), Op::TypeCooperativeMatrixKHR, problem);
        report.note(checked, Site::Near(matrix.into()))?;
    }
    if let Some(&called) = reach.uses.iter().find(|id| functions.contains(id)) {
        let calls = |inst| view::FunctionCall::matching(inst).is_some_and(|call| call.function == called);
        let is_called = module.section(Section::Definitions).iter().any(calls);
        report.note(require(!is_called, Op::EntryPoint, "is of a function that is also called"), Site::Near(called))?;
    }
    let mut names = HashSet::default();
    let mut interfaces = Interfaces {
        uses: &reach.uses,
        by_function: reach.by_function(),
        marks: IdMap::new(module.bound()),
        budget: module.allowance.items(),
    };
    for (number, entry) in (1..).zip(module.entry_points()) {
        let site = Site::Near(entry.function);
        let is_new = names.insert((entry.model, entry.name.bytes()));
        report.note(ensure(is_new, || Fault::EntryPointTwice(entry.name.to_string())), site)?;
        report.note(check_signature(context, entry), site)?;
        report.note(interfaces.check(context, entry, number), site)?;
    }
    Ok(())
}

/// The first type of a matrix that a whole work-group shares.
fn work_group_matrix(context: &Context<'_>) -> Option<TypeId> {
    if !context.has(Capability::CooperativeMatrixKHR) {
        return None;
    }
    let mut matrices =
        context.module.section(Section::Globals).iter().filter_map(view::TypeCooperativeMatrix::matching);
    Some(matrices.find(|matrix| context.number(matrix.scope) == Some(Scope::Workgroup.0.into()))?.result)
}

fn check_mode(context: &Context<'_>, inst: Inst<'_>) -> Checked {
    let op = inst.op();
    let mode = view::ExecutionMode::of(inst).mode;
    let Some(info) = mode.value.info() else { return Ok(()) };
    require(info.takes_ids() == (op == Op::ExecutionModeId), op, "is the wrong instruction for its mode")?;
    let ids = || mode.parameters.iter().copied().map(Id::from_word);
    // spirv-val multiplies literals in 32 bits, and constants in 64.
    let has_no_items = match mode.value {
        ExecutionMode::LocalSize => mode.parameters.iter().copied().fold(1, u32::wrapping_mul) == 0,
        ExecutionMode::LocalSizeId => ids().filter_map(|id| context.number(id)).fold(1, u64::wrapping_mul) == 0,
        _ => false,
    };
    require(!has_no_items, op, "gives a work-group no items, or so many that their count overflows")?;
    let is_float = |ty: Id| context.kind(ty.as_type()) == Op::TypeFloat;
    let has_type = mode.value != ExecutionMode::FPFastMathDefault || ids().next().is_some_and(is_float);
    require(has_type, op, "gives default flags to what is no float type")?;
    let is_word =
        |flags: Id| context.number(flags).is_some() && context.module.component_width(context.type_of(flags)) == 32;
    let has_flags = mode.value != ExecutionMode::FPFastMathDefault || ids().nth(1).is_some_and(is_word);
    require(has_flags, op, "has default flags that are no constant of 32 bits")?;
    let is_graphic = |&capability| needs::implied_by(capability).into_iter().any(Capability::is_for_graphics);
    let capabilities = info.requires.capabilities();
    let is_misplaced = !capabilities.is_empty() && context.module.is_kernel() && capabilities.iter().all(is_graphic);
    let fits = require(!is_misplaced, op, "gives a kernel a mode of shaders");
    let is_enforced = info.requires.extensions().is_empty() && mode.value != ExecutionMode::Xfb;
    if is_enforced { fits } else { advised(fits) }
}

fn check_signature(context: &Context<'_>, entry: view::EntryPoint<'_>) -> Checked {
    let Type::Function { result, parameters } = context.ty(context.definition(entry.function).ty) else {
        return Ok(());
    };
    require(context.kind(result) == Op::TypeVoid, Op::EntryPoint, "is of a function that returns a value")?;
    let may_have_parameters = entry.model == ExecutionModel::Kernel;
    require(may_have_parameters || parameters.is_empty(), Op::EntryPoint, "is of a shader that has parameters")
}

struct Interfaces<'a> {
    uses: &'a [Id],
    by_function: HashMap<Id, Range<usize>>,
    /// The number of the last entry point that has listed a variable, or reached a function.
    marks: IdMap<u32>,
    /// Many entry points may share a large call graph. Past the budget, only what they list is checked.
    budget: Budget,
}

impl Interfaces<'_> {
    fn check(&mut self, context: &Context<'_>, entry: view::EntryPoint<'_>, number: u32) -> Checked {
        let op = Op::EntryPoint;
        let lists_all = context.is_at_least(Version::V1_4);
        let belongs = |variable: Id| match context.storage_class(context.type_of(variable)) {
            Some(StorageClass::Function) => false,
            class => lists_all || matches!(class, Some(StorageClass::Input | StorageClass::Output)),
        };
        let mut is_repeated = false;
        for &variable in entry.interface {
            let is_listable = context.definition(variable).op.is_variable() && belongs(variable);
            require(is_listable, op, "lists what is no variable of its interface")?;
            is_repeated |= self.marks.set(variable, number) == number;
        }
        let mut pending = vec![entry.function];
        while let Some(function) = pending.pop() {
            let uses = self.by_function.get(&function).map_or(&[][..], |range| &self.uses[range.clone()]);
            if self.budget.spend(uses.len()).is_err() {
                break;
            }
            for &id in uses.iter().filter(|&&id| self.marks.set(id, number) != number) {
                if context.definition(id).op == Op::Function {
                    pending.push(id);
                } else {
                    ensure(!belongs(id), || Fault::Use { op, id, problem: "it does not list" })?;
                }
            }
        }
        let is_single = require(!is_repeated, op, "lists a variable twice");
        if lists_all { is_single } else { advised(is_single) }
    }
}
