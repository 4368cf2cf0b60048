//! Walks the functions, and replaces each instruction that looks into an integer of an odd width.

use super::integer::{Int, Sign};
use super::memory::Access;
use super::operations::Operation;
use super::stand_in::{Extent, StandIns};
use super::{int4, refusal};
use crate::builtins::Modifiers;
use crate::error::{Error, Result};
use crate::limits;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{
    Builder, Code, Decorations, Id, IdSet, Inst, Module, Op, Section, Sieve, Type, TypeId, rewrite_chosen, view,
};
use foldhash::{HashMap, HashSet};

/// The instructions that pass a value on without looking into it.
const CARRIERS: [Op; 12] = [
    Op::Undef,
    Op::PoisonKHR,
    Op::FreezeKHR,
    Op::Function,
    Op::FunctionParameter,
    Op::FunctionCall,
    Op::FunctionPointerCallINTEL,
    Op::ReturnValue,
    Op::Phi,
    Op::CopyObject,
    Op::Variable,
    Op::UntypedVariableKHR,
];

pub(super) struct Rewriter<'a> {
    stand_ins: &'a StandIns,
    decorations: &'a Decorations,
    /// Whether pointers can be cast, so that a part of a value can be addressed.
    has_addresses: bool,
    /// The function that does each long operation.
    routines: HashMap<Operation, Id>,
    routine_code: Code,
    /// The results that other instructions now define.
    pub(super) replaced: HashSet<Id>,
    pub(super) has_changed: bool,
}

/// An operation on the values of one instruction.
#[derive(Clone, Copy)]
struct Application<'a> {
    inst: Inst<'a>,
    result_type: TypeId,
    operands: &'a [Id],
    literals: &'a [u32],
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(module: &Module, stand_ins: &'a StandIns, decorations: &'a Decorations) -> Self {
        Self {
            stand_ins,
            decorations,
            has_addresses: module.pointer_width().is_some(),
            routines: HashMap::default(),
            routine_code: Code::default(),
            replaced: HashSet::default(),
            has_changed: false,
        }
    }

    /// Whether SPV_INTEL_int4 allows each use of `i4` as it is.
    pub(super) fn allows_every_int4(&self, module: &Module) -> bool {
        let mut code = module.section(Section::Definitions).iter();
        code.all(|inst| !int4::may_forbid(module, inst) || self.odd_width(module, inst).is_none())
    }

    pub(super) fn functions(&mut self, module: &mut Module) -> Result<()> {
        let growth = module.allowance.words();
        let old = module.take(Section::Definitions);
        // A merge instruction must stay next to its branch, after any code that is added for that.
        let mut merge = None;
        let suspects = self.suspects(module);
        let mut sieve = Sieve::new(&old);
        let mut follows_merge = false;
        let choose = |offset, inst: Inst<'_>| {
            let is_merge = inst.op() == Op::SelectionMerge;
            std::mem::replace(&mut follows_merge, is_merge) || is_merge || sieve.may_name(offset, inst, &suspects)
        };
        let mut new = rewrite_chosen(module, &old, choose, |builder, inst| {
            match (inst.op(), self.odd_width(builder.module, inst)) {
                (Op::SelectionMerge, _) => merge = Some(inst),
                (Op::Switch, Some(_)) if self.is_odd_scalar(builder.module, view::Switch::of(inst).selector) => {
                    self.switch(builder, view::Switch::of(inst), merge.take());
                }
                (_, Some(width)) => self.instruction(builder, inst, width)?,
                (_, None) => merge.take().into_iter().chain([inst]).for_each(|inst| _ = builder.copy(inst)),
            }
            growth.check(builder.code.words() + self.routine_code.words())
        })?;
        new.append(&std::mem::take(&mut self.routine_code).finish());
        module.put(Section::Definitions, new);
        Ok(())
    }

    /// The odd types, the pointers to them, and the values of all these. An instruction without such a word among its
    /// operands stays as it is. Those are most of a module, so they are looked at no closer.
    fn suspects(&self, module: &Module) -> IdSet {
        let mut suspects = IdSet::new(module.bound());
        for (ty, _) in module.types() {
            if [Some(ty), module.pointee(ty)].into_iter().flatten().any(|ty| self.odd_type(module, ty).is_some()) {
                suspects.insert(ty);
            }
        }
        for id in (0..module.bound() as u32).map(Id::from_word) {
            if suspects.contains(module.type_of(id)) {
                suspects.insert(id);
            }
        }
        suspects
    }

    fn replace(&mut self, builder: &mut Builder<'_>, result: Id, value: Id) {
        builder.bind(result, value);
        self.replaced.insert(result);
        self.has_changed = true;
    }

    /// The width of a type that has a stand-in, or of `i4` where that stays.
    fn odd_type(&self, module: &Module, ty: TypeId) -> Option<u32> {
        let is_int4 = || {
            module.component_width(ty) == 4
                && matches!(module.ty(module.component_type(ty)), Type::Int { width: 4, .. })
        };
        self.stand_ins.get(ty).map(|extent| extent.width).or_else(|| is_int4().then_some(4))
    }

    fn is_odd_scalar(&self, module: &Module, value: Id) -> bool {
        let ty = module.type_of(value);
        self.odd_type(module, ty).is_some() && !self.stand_ins.extent(module, ty).is_vector
    }

    /// The width of an odd result or operand of `inst`, if the instruction may need rewriting for that.
    fn odd_width(&self, module: &Module, inst: Inst<'_>) -> Option<u32> {
        let mut width = None;
        let mut has_stand_in = false;
        let mut visit = |ty: TypeId| {
            width = width.or(self.odd_type(module, ty));
            has_stand_in |= self.stand_ins.get(ty).is_some();
        };
        inst.result_type().into_iter().for_each(&mut visit);
        module.each_use(inst, |id| visit(module.type_of(id)));
        // An address of an odd type may be that of a lane, which is refused.
        if width.is_none()
            && inst.op().is_access_chain()
            && let Some(pointee) = inst.result_type().and_then(|ty| module.pointee(ty))
        {
            return self.stand_ins.get(pointee).map(|extent| extent.width);
        }
        width.filter(|_| match inst.op() {
            _ if has_stand_in => true,
            Op::Load | Op::Store => self.has_addresses && int4::shares_a_byte(module, Access::of(module, inst)),
            _ => !int4::allows(module, inst),
        })
    }

    fn instruction(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>, width: u32) -> Result<()> {
        let op = inst.op();
        let module = &*builder.module;
        let view::Nullary { result_type, result } = view::Nullary::of(inst);
        let builds_aggregate = op == Op::CompositeConstruct && self.odd_type(module, result_type).is_none();
        match op {
            _ if CARRIERS.contains(&op) || builds_aggregate => _ = builder.copy(inst),
            _ if op.is_access_chain() => self.access_chain(builder, inst, width)?,
            // Debug information and its like may refer to a stand-in. An instruction with a meaning may not.
            Op::ExtInst if module.set_of(inst) != Some(InstructionSet::OpenCl) => {
                if module.ty(result_type) != Type::Void {
                    return Err(refusal("an extended instruction", width));
                }
                builder.copy(inst);
            }
            Op::Load | Op::Store => self.access(builder, inst),
            Op::CompositeExtract | Op::CompositeInsert => self.member(builder, inst, width)?,
            _ if !op.form().typed => return Err(refusal(&format!("{op:?}"), width)),
            _ => {
                let extended = view::ExtInst::of(inst);
                let shuffle = view::VectorShuffle::of(inst);
                let (operands, literals): (&[Id], &[u32]) = match op {
                    Op::ExtInst => (extended.operands, &[extended.instruction]),
                    Op::VectorShuffle => (&[shuffle.first, shuffle.second], shuffle.lanes),
                    _ => (inst.argument_ids(), &[]),
                };
                let value = self.apply(builder, Application { inst, result_type, operands, literals }, width)?;
                self.replace(builder, result, value);
            }
        }
        Ok(())
    }

    /// Computes an operation in place if that is short, and else calls a function, so that the output stays small.
    fn apply(&mut self, builder: &mut Builder<'_>, application: Application<'_>, width: u32) -> Result<Id> {
        let Application { inst, result_type, operands, literals } = application;
        let stand_ins = self.stand_ins;
        let refused = || refusal(&format!("{:?}", inst.op()), width);
        let operand_types: Option<Vec<TypeId>> = operands.iter().map(|&id| builder.module.value_type(id)).collect();
        let operation = Operation {
            op: inst.op(),
            result_type,
            operand_types: operand_types.ok_or_else(refused)?,
            literals: literals.to_vec(),
            modifiers: Modifiers::of(self.decorations, view::Nullary::of(inst).result)?,
        };
        let types = operation.operand_types.iter().chain([&result_type]);
        let extents: Vec<Extent> = types.map(|&ty| stand_ins.extent(builder.module, ty)).collect();
        let sizes = extents.iter().flat_map(|extent| [extent.lanes as usize, extent.width as usize]);
        if sizes.chain([operands.len(), literals.len()]).any(|size| size > limits::INTEGER_BITS) {
            let what = "the size of an operand that is combined with an odd integer";
            return Err(Error::limit(what, limits::INTEGER_BITS));
        }
        if extents.iter().any(|extent| extent.lanes == 0) {
            return Err(refused());
        }
        let compute = |builder: &mut Builder<'_>, operands: &[Id]| {
            operation.compute(builder, stand_ins, operands)?.ok_or_else(refused)
        };
        let is_short = |extent: &Extent| extent.bits() <= 64 && (!extent.is_vector || inst.op() == Op::Bitcast);
        if extents.iter().all(is_short) {
            return compute(builder, operands);
        }
        let function = match self.routines.get(&operation) {
            Some(&function) => function,
            None => {
                let mut routine = Builder::new(builder.module, &mut self.routine_code);
                let function = routine.inline_function(result_type, &operation.operand_types, compute)?;
                *self.routines.entry(operation).or_insert(function)
            }
        };
        Ok(builder.emit(Op::FunctionCall, result_type, (function, operands)))
    }

    /// A load or a store stays whole if its value fills the stand-in, or if there is no way to address a part.
    fn access(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>) {
        let module = &*builder.module;
        let access = Access::of(module, inst);
        let fills = |extent: Extent| extent.bits().next_multiple_of(8) == extent.stored_bits();
        if self.stand_ins.get(access.ty).is_some_and(fills)
            || !self.has_addresses
            || self.odd_type(module, access.ty).is_none()
            || self.stand_ins.extent(module, access.ty).bits() as usize > limits::INTEGER_BITS
        {
            builder.copy(inst);
        } else if let Some(store) = view::Store::matching(inst) {
            access.store(builder, self.stand_ins, store.object);
            self.has_changed = true;
        } else {
            let value = access.load(builder, self.stand_ins);
            self.replace(builder, view::Load::of(inst).result, value);
        }
    }

    /// An extraction or insertion changes only where its last index picks a lane of a packed vector.
    fn member(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>, width: u32) -> Result<()> {
        let module = &*builder.module;
        let view::CompositeExtract { result_type, result, composite, indices } = view::CompositeExtract::of(inst);
        let insertion = view::CompositeInsert::matching(inst);
        let whole = insertion.map_or(composite, |insertion| insertion.composite);
        let indices = insertion.map_or(indices, |insertion| insertion.indices);
        let (path, literals) = indices.split_at(indices.len().saturating_sub(1));
        let parent =
            path.iter().try_fold(module.type_of(whole), |ty, &index| module.member_type(ty, Some(index.into())));
        let Some(vector_type) = parent.filter(|&ty| self.stand_ins.get(ty).is_some()) else {
            builder.copy(inst);
            return Ok(());
        };
        let is_nested = !path.is_empty();
        let vector = if is_nested { builder.emit(Op::CompositeExtract, vector_type, (whole, path)) } else { whole };
        let value = match insertion {
            None => self.apply(builder, Application { inst, result_type, operands: &[vector], literals }, width)?,
            Some(insertion) => {
                let operands = &[insertion.object, vector];
                let new =
                    self.apply(builder, Application { inst, result_type: vector_type, operands, literals }, width)?;
                if is_nested { builder.emit(Op::CompositeInsert, result_type, (new, whole, path)) } else { new }
            }
        };
        self.replace(builder, result, value);
        Ok(())
    }

    /// The indices of an access chain are signed.
    fn access_chain(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>, width: u32) -> Result<()> {
        let module = &*builder.module;
        let chain = view::Chain::of(inst);
        let mut ty = chain.base_type.or(module.pointee(module.type_of(chain.base)));
        for &index in chain.indices {
            if ty.and_then(|ty| self.stand_ins.get(ty)).is_some() {
                return Err(refusal("the address of a lane", width));
            }
            ty = ty.and_then(|ty| module.member_type(ty, module.constant_value(index)));
        }
        let mut indices: Vec<Id> = chain.element.iter().chain(chain.indices).copied().collect();
        for index in &mut indices {
            if self.is_odd_scalar(builder.module, *index) {
                *index = self.stand_ins.read_whole(builder, *index).low_as(builder, Sign::Signed);
                self.has_changed = true;
            }
        }
        builder.define(chain.result, inst.op(), chain.result_type, (chain.base_type, chain.base, &indices));
        Ok(())
    }

    fn switch(&mut self, builder: &mut Builder<'_>, switch: view::Switch<'_>, merge: Option<Inst<'_>>) {
        let value = self.stand_ins.read_whole(builder, switch.selector);
        let words = value.width.div_ceil(32).max(1) as usize;
        let mut selector = if words <= 2 { value.low() } else { builder.module.constant_u32(0) };
        let mut cases = Vec::new();
        for (number, case) in (1..).zip(switch.cases.chunks_exact(words + 1)) {
            let limbs =
                case[..words].chunks(2).map(|pair| pair.iter().rfold(0, |limb, &word| limb << 32 | u64::from(word)));
            let limbs: Vec<u64> = limbs.collect();
            if words <= 2 {
                let literal = limbs[0] & u64::MAX >> (64 - value.width.max(1));
                cases.extend(&[literal as u32, (literal >> 32) as u32][..words]);
            } else {
                // No literal is that wide, so the switch is on the number of the case that matches.
                let matches = Int::constant(builder, value.width, &limbs).is_equal(builder, &value);
                let chosen = builder.module.constant_u32(number);
                selector = builder.select(matches, chosen, selector);
                cases.push(number);
            }
            cases.push(case[words]);
        }
        merge.into_iter().for_each(|merge| _ = builder.copy(merge));
        builder.push(Op::Switch, (selector, switch.default, &cases));
        self.has_changed = true;
    }
}
