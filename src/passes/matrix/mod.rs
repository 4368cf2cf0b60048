//! Replaces matrix types and instructions by plain sub-group code, for devices that lack them or their formats.
//!
//! A cooperative matrix becomes an array, and each operation a call of a generated function. The call has the result id
//! of the operation, and the blocks and lines around it stay as they are. Conversions of narrow elements are left as
//! scalar ones, so this runs before those are emulated or lowered.

mod block;
mod capabilities;
mod cooperative;
mod element;
mod multiply;
mod names;
mod phis;
mod pointers;
mod product;
mod recipe;
mod rewrite;
mod routine;
mod sizes;
mod spread;
mod transfer;
mod types;

use crate::builtins::{self, Action, Family, Import, Shape};
use crate::error::{Error, Result};
use crate::options::Emulation;
use crate::spirv::symbols::with_linkage;
use crate::spirv::{Decorations, Fate, Id, LinkageType, Module, Op, Section, Type, TypeId, rewrite_functions, view};
use element::Element;
use foldhash::{HashMap, HashSet};
use names::Name;
use pointers::Pointers;
use recipe::{Plan, Recipe, Step};
use rewrite::Rewriter;
use sizes::User;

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
        if is_stale || gone.contains(id) || dropped.contains(&id) { Fate::Drop } else { Fate::Keep }
    });
    capabilities::withdraw(module, &plan);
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
