//! Walks the functions, and replaces each emulated operation by a call of the function that is generated for it.

use super::phis::Phis;
use super::pointers::Pointers;
use super::recipe::{Plan, Recipe, Step};
use super::routine::Routine;
use super::sizes::{self, User};
use crate::error::Result;
use crate::growth::Growth;
use crate::notes::Keep;
use crate::spirv::{
    Annotation, Builder, BuiltIn, Code, Decoration, FunctionControl, Id, Inst, Module, Op, StorageClass, Type, TypeId,
    view,
};
use foldhash::{HashMap, HashSet};

pub(super) struct Rewriter<'a> {
    plan: &'a Plan,
    sizes: &'a HashMap<Id, u32>,
    /// The number of multiplies in each function.
    multiplies: HashMap<Id, usize>,
    /// The sub-group size of the function that is being rewritten, and the number of its multiplies.
    caller_size: u32,
    caller_multiplies: usize,
    pointers: Pointers,
    phis: Phis,
    /// The functions that have been made, by their recipe, their type and what they depend on of the caller.
    functions: HashMap<(Recipe, TypeId, u32, usize), Id>,
    pub(super) definitions: Code,
    growth: Growth,
    pub(super) lane_variable: Option<Id>,
    /// The results that are now those of a call, and those that are no more.
    pub(super) replaced: HashSet<Id>,
    pub(super) dropped: HashSet<Id>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(
        module: &Module,
        plan: &'a Plan,
        users: &[User],
        sizes: &'a HashMap<Id, u32>,
        pointers: Pointers,
    ) -> Self {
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
            caller_size: sizes::USUAL_SIZE,
            caller_multiplies: 0,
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

    pub(super) fn instruction(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>) -> Result<()> {
        if let Some(header) = view::Function::matching(inst) {
            self.caller_size = self.sizes.get(&header.result).copied().unwrap_or(sizes::USUAL_SIZE);
            self.caller_multiplies = self.multiplies.get(&header.result).copied().unwrap_or(0);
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
        let size = self.caller_size;
        let multiplies = if recipe.is_product() { self.caller_multiplies.next_power_of_two() } else { 0 };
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
