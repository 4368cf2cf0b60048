//! Replaces matrix types and instructions by plain sub-group code, for devices that lack them or their formats.
//!
//! A cooperative matrix becomes an array, and each operation a call of a generated function. The call has the result id
//! of the operation, and the blocks and lines around it stay as they are. Conversions of narrow elements are left as
//! scalar ones, so this runs before those are emulated or lowered.

mod block;
mod cooperative;
mod element;
mod multiply;
mod names;
mod phis;
mod pointers;
mod product;
mod recipe;
mod routine;
mod sizes;
mod spread;
mod transfer;
mod types;

use crate::builtins::{self, Action, Family, Format, Import, Shape};
use crate::error::{Error, Result};
use crate::growth::Growth;
use crate::notes::Keep;
use crate::options::Emulation;
use crate::spirv::symbols::with_linkage;
use crate::spirv::{
    Annotation, Builder, BuiltIn, Capability, Code, Decoration, Decorations, Fate, FunctionControl, Id, Inst,
    LinkageType, Module, Op, Section, StorageClass, Type, TypeId, rewrite_functions, view,
};
use element::Element;
use foldhash::{HashMap, HashSet};
use names::Name;
use phis::Phis;
use pointers::Pointers;
use recipe::{Plan, Recipe, Step};
use routine::Routine;
use sizes::User;

/// The capabilities of cooperative matrices whose extensions bring nothing else.
const COOPERATIVE: [Capability; 9] = [
    Capability::CooperativeMatrixKHR,
    Capability::CooperativeMatrixCheckedInstructionsINTEL,
    Capability::CooperativeMatrixOffsetInstructionsINTEL,
    Capability::CooperativeMatrixPrefetchINTEL,
    Capability::CooperativeMatrixInvocationInstructionsINTEL,
    Capability::CooperativeMatrixTF32ComponentTypeINTEL,
    Capability::CooperativeMatrixBFloat16ComponentTypeINTEL,
    Capability::PackedCooperativeMatrixINTEL,
    Capability::CooperativeMatrixGetCoordinateEXT,
];

/// The capabilities of cooperative matrices whose extensions also bring a scalar type.
const OF_NARROW_TYPES: [Capability; 4] = [
    Capability::Float8CooperativeMatrixEXT,
    Capability::Float4E2M1CooperativeMatrixINTEL,
    Capability::Int4CooperativeMatrixINTEL,
    Capability::BFloat16CooperativeMatrixKHR,
];

/// The capabilities that only `--emulate=matrix` makes needless.
const OF_UNITS: [Capability; 5] = [
    Capability::SubgroupMatrixMultiplyAccumulateINTEL,
    Capability::Subgroup2DBlockIOINTEL,
    Capability::Subgroup2DBlockTransformINTEL,
    Capability::Subgroup2DBlockTransposeINTEL,
    Capability::TensorFloat32RoundingINTEL,
];

/// The extensions that only add flags to the sub-group multiply.
const OF_FORMATS: [(Family, &str); 2] = [
    (Family::Float8, "SPV_INTEL_subgroup_matrix_multiply_accumulate_float8"),
    (Family::Float4, "SPV_INTEL_subgroup_matrix_multiply_accumulate_float4"),
];

/// Emulates the matrices that `selected` leaves the device without, and says whether the module changed.
pub(crate) fn emulate(module: &mut Module, selected: Emulation) -> Result<bool> {
    if selected == Emulation::default() || !is_in_reach(module, selected)? {
        return Ok(false);
    }
    let builtins = builtins::imports(module)?;
    let matrices = types::choose(module, selected, &builtins)?;
    let named = named_imports(module, selected)?;
    let replaces = |inst| recipe::is_replaced(selected, inst);
    if matrices.is_empty() && named.is_empty() && !module.section(Section::Definitions).iter().any(replaces) {
        return Ok(false);
    }
    let names = named.iter().map(|(import, name)| (import.function, *name)).collect();
    let builtins = converters(module, &matrices, &builtins)?;
    let plan = Plan { selected, matrices, names, builtins, decorations: Decorations::new(module)? };
    let users = users(module, &plan);
    let sizes = sizes::settle(module, &users)?;
    let smallest = sizes.values().copied().min().unwrap_or(sizes::USUAL_SIZE);
    let pointers = Pointers::new(module, &plan.matrices, smallest);
    declare_for_scalars(module, &plan, &pointers)?;
    types::redeclare(module, &plan.matrices, smallest)?;

    let mut rewriter = Rewriter::new(module, &plan, &users, &sizes, pointers);
    let old = module.take(Section::Definitions);
    let mut new = rewrite_functions(module, &old, |builder, inst| rewriter.instruction(builder, inst))?;
    let Rewriter { definitions, lane_variable, replaced, dropped, .. } = rewriter;
    new.append(&definitions.finish());
    module.put(Section::Definitions, new);
    if let Some(variable) = lane_variable {
        sizes::expose(module, &sizes, variable);
    }
    let imports: Vec<Import> = named.into_iter().map(|(import, _)| import).collect();
    let gone = builtins::remove_declarations(module, &imports)?;
    module.retarget(|id, decoration| {
        let is_stale = replaced.contains(&id) && decoration.is_some_and(builtins::describes_operation);
        if is_stale || gone.contains(&id) || dropped.contains(&id) { Fate::Drop } else { Fate::Keep }
    });
    withdraw(module, &plan);
    Ok(true)
}

/// Whether the module is one that this pass can work on. Others are refused if they must lose their matrices.
fn is_in_reach(module: &Module, selected: Emulation) -> Result<bool> {
    let is_foreign =
        |op| op == Op::TypeCooperativeMatrixNV || op == Op::TypeCooperativeMatrixKHR && !module.is_kernel();
    match module.types().find(|(_, inst)| is_foreign(inst.op())) {
        Some((ty, _)) if selected.has(Family::Matrix) => Err(Error::unsupported(
            "only the matrices of SPV_KHR_cooperative_matrix in an OpenCL kernel can be emulated",
        )
        .with_help("leave `matrix` out of `--emulate=LIST`")
        .about(ty)),
        _ => Ok(module.is_kernel()),
    }
}

/// The imported functions of OpenCL C that cannot stay.
fn named_imports(module: &Module, selected: Emulation) -> Result<Vec<(Import, Name)>> {
    let declared: HashSet<Id> = module.section(Section::Declarations).functions().map(|it| it.header.result).collect();
    if declared.is_empty() {
        return Ok(Vec::new());
    }
    let symbols = with_linkage(module, |linkage| linkage == LinkageType::Import)?;
    let named = symbols.into_iter().filter(|symbol| declared.contains(&symbol.own.id)).filter_map(|import| {
        let symbol = String::from_utf8(import.name).ok()?;
        let name = Name::of(&symbol)?;
        let factors = if let Name::Multiply { factors, .. } = &name { &factors[..] } else { &[] };
        let goes = recipe::lacks_any(selected, factors.iter().copied().filter_map(Element::format));
        goes.then_some((Import { function: import.own.id, function_type: import.ty, symbol, known: None }, name))
    });
    Ok(named.collect())
}

/// Those of the `builtins` that convert one of `matrices`.
fn converters(module: &Module, matrices: &types::Matrices, builtins: &[Import]) -> Result<HashMap<Id, Option<Action>>> {
    let mut found = HashMap::default();
    for import in builtins {
        let Type::Function { result, parameters } = module.ty(import.function_type) else { continue };
        if parameters.iter().chain([&result]).any(|ty| matrices.contains_key(ty)) {
            let variant = import.variant().and_then(|it| Shape::of(module, it, import.function_type).map(|_| it));
            found
                .insert(import.function, Action::of(variant.map_err(|error| error.about(import.function))?.builtin.op));
        }
    }
    Ok(found)
}

/// The functions whose code will depend on the size of the sub-group. A fault is left for the rewriting, which places it.
fn users(module: &Module, plan: &Plan) -> Vec<User> {
    let functions = module.section(Section::Definitions).functions().filter_map(|function| {
        let mut found = None;
        for inst in function.instructions() {
            if let Ok(Step::Call(recipe, _)) = plan.step(module, inst)
                && recipe.depends_on_size()
            {
                let user = found.get_or_insert(User {
                    function: function.header.result,
                    products: Vec::new(),
                    suggested: None,
                    has_blocks: false,
                });
                user.products.extend(inst.result().filter(|_| recipe.is_product()));
                user.suggested = user.suggested.or_else(|| recipe.natural_size(module));
                user.has_blocks |= matches!(recipe, Recipe::Block(_));
            }
        }
        found
    });
    functions.collect()
}

/// Declares each builtin that converted matrices for one element. Any other import that takes a matrix is refused.
fn declare_for_scalars(module: &mut Module, plan: &Plan, pointers: &Pointers) -> Result<()> {
    let scalar = |ty: TypeId| plan.matrices.get(&ty).map_or(ty, |matrix| matrix.component);
    let old = module.take(Section::Declarations);
    let new = rewrite_functions(module, &old, |builder, inst| {
        let Some((ty, result)) = inst.result_type().zip(inst.result()) else {
            builder.copy(inst);
            return Ok(());
        };
        let header = view::Function::matching(inst);
        match header.map(|header| (header, builder.module.ty(header.function_type))) {
            Some((header, Type::Function { parameters, .. })) if plan.builtins.contains_key(&result) => {
                let parameters: Vec<TypeId> = parameters.iter().copied().map(scalar).collect();
                let function_type = builder.module.function_type(scalar(ty), &parameters);
                builder.define(result, Op::Function, scalar(ty), (header.control, function_type));
            }
            Some((_, Type::Function { parameters, .. }))
                if parameters.iter().chain([&ty]).any(|&ty| pointers.holds_matrix(builder.module, ty)) =>
            {
                return Err(Error::unsupported("a matrix that an imported function takes or gives cannot be emulated")
                    .with_help("link that function into the module first"));
            }
            _ => _ = builder.define(result, inst.op(), scalar(ty), inst.arguments()),
        }
        Ok(())
    })?;
    module.put(Section::Declarations, new);
    Ok(())
}

/// Takes back what the module declared for the constructs that have gone.
fn withdraw(module: &mut Module, plan: &Plan) {
    let has = |module: &Module, section, op| module.section(section).iter().any(|inst| inst.op() == op);
    let is_whole = plan.selected.has(Family::Matrix);
    if (is_whole || !plan.matrices.is_empty()) && !has(module, Section::Globals, Op::TypeCooperativeMatrixKHR) {
        COOPERATIVE.into_iter().for_each(|capability| module.withdraw(capability));
        let stays = |inst: Inst<'_>| !OF_NARROW_TYPES.contains(&view::Capability::of(inst).capability);
        module.section_mut(Section::Capabilities).retain(stays);
    }
    if !has(module, Section::Definitions, Op::SubgroupScaledMatrixMultiplyAccumulateINTEL) {
        module.withdraw(Capability::SubgroupScaledMatrixMultiplyAccumulateINTEL);
    }
    OF_UNITS.into_iter().filter(|_| is_whole).for_each(|capability| module.withdraw(capability));
    for (_, name) in OF_FORMATS.into_iter().filter(|&(family, _)| is_whole || plan.selected.has(family)) {
        module
            .section_mut(Section::Extensions)
            .retain(|inst| view::Extension::of(inst).name.bytes() != name.as_bytes());
    }
    // The bits of an FP4 value that stays native are reached through `i4`.
    let is_fp4 = |matrix: &types::Matrix| {
        Format::of_narrow(module.ty(matrix.component)).is_some_and(|it| it.name() == Format::E2M1.name())
    };
    if !plan.selected.has(Family::Float4) && plan.matrices.values().any(is_fp4) {
        module.request(Capability::Int4TypeINTEL, "an emulated matrix of FP4", None);
    }
}

struct Rewriter<'a> {
    plan: &'a Plan,
    sizes: &'a HashMap<Id, u32>,
    multiplies: HashMap<Id, usize>,
    /// The sub-group size of the function that is being rewritten, and the number of its multiplies.
    caller: (u32, usize),
    pointers: Pointers,
    phis: Phis,
    /// The functions that have been made, by their recipe, their type and what they depend on of the caller.
    functions: HashMap<(Recipe, TypeId, u32, usize), Id>,
    definitions: Code,
    growth: Growth,
    lane_variable: Option<Id>,
    /// The results that are now those of a call, and those that are no more.
    replaced: HashSet<Id>,
    dropped: HashSet<Id>,
}

impl<'a> Rewriter<'a> {
    fn new(module: &Module, plan: &'a Plan, users: &[User], sizes: &'a HashMap<Id, u32>, pointers: Pointers) -> Self {
        let is_lane = |found: &Annotation<'_>| {
            let ty = module.type_of(found.target());
            found.decoration == Decoration::BuiltIn
                && found.operand(0) == BuiltIn::SubgroupLocalInvocationId.0
                && module.storage_class(ty) == Some(StorageClass::Input)
                && module.pointee(ty).is_none_or(|ty| module.ty(ty) == Type::Int { width: 32, signed: false })
        };
        let products = users.iter().flat_map(|user| &user.products).copied().collect();
        let lane = module.annotations().find(is_lane);
        Self {
            plan,
            sizes,
            multiplies: users.iter().map(|user| (user.function, user.products.len())).collect(),
            caller: (sizes::USUAL_SIZE, 0),
            pointers,
            phis: Phis::new(module, &plan.matrices, &products),
            functions: HashMap::default(),
            definitions: Code::default(),
            growth: module.allowance.words(),
            lane_variable: lane.map(Annotation::target),
            replaced: HashSet::default(),
            dropped: HashSet::default(),
        }
    }

    fn instruction(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>) -> Result<()> {
        if let Some(header) = view::Function::matching(inst) {
            let size = self.sizes.get(&header.result).copied().unwrap_or(sizes::USUAL_SIZE);
            self.caller = (size, self.multiplies.get(&header.result).copied().unwrap_or(0));
        }
        if self.phis.absorb(builder, inst) {
            return Ok(());
        }
        match self.plan.step(builder.module, inst)? {
            Step::Keep => return self.pointers.copy(builder, inst),
            Step::Drop => {
                builder.module.notes.dropped("the prefetch of a matrix", Keep::Nothing);
                self.dropped.extend(inst.result());
            }
            Step::Call(recipe, arguments) => {
                let module = &mut *builder.module;
                let replacement =
                    if let Recipe::Halves(_) = recipe { "multiplies of `half`" } else { "sub-group code" };
                match inst.op() {
                    Op::FunctionCall => {
                        module.notes.rewrote("the call of a matrix function", replacement, Keep::Nothing)
                    }
                    op => module.notes.rewrote(format_args!("{op:?}"), replacement, Keep::Nothing),
                }
                let result_type = inst.result_type().unwrap_or_else(|| module.void_type());
                let function = self.function(module, recipe, result_type, &arguments)?;
                let result = inst.result().unwrap_or_else(|| module.fresh_id());
                builder.define(result, Op::FunctionCall, result_type, (function, &arguments));
                self.replaced.extend(self.plan.decorations.any(result).then_some(result));
            }
        }
        Ok(())
    }

    /// The function that follows `recipe`, made now if there is none.
    fn function(&mut self, module: &mut Module, recipe: Recipe, result_type: TypeId, arguments: &[Id]) -> Result<Id> {
        let types: Vec<TypeId> = arguments.iter().map(|&argument| module.type_of(argument)).collect();
        let function_type = module.function_type(result_type, &types);
        let size = self.caller.0;
        let multiplies = if recipe.is_product() { self.caller.1.next_power_of_two() } else { 0 };
        let key = (recipe, function_type, size, multiplies);
        if let Some(&function) = self.functions.get(&key) {
            return Ok(function);
        }
        let function = module.fresh_id();
        let entry = module.fresh_label();
        let builder = Builder::new(module, &mut self.definitions);
        let mut routine = Routine { builder, size, multiplies, lane_variable: &mut self.lane_variable };
        routine.define(function, Op::Function, result_type, (FunctionControl::Inline, function_type));
        let parameters: Vec<Id> = types.iter().map(|&ty| routine.emit(Op::FunctionParameter, ty, ())).collect();
        routine.start_block(entry);
        match key.0.write(&mut routine, &self.plan.matrices, result_type, &parameters)? {
            Some(result) => routine.push(Op::ReturnValue, result),
            None => routine.push(Op::Return, ()),
        }
        routine.end_function();
        self.growth.check(self.definitions.words())?;
        self.functions.insert(key, function);
        Ok(function)
    }
}
