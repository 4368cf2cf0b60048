//! Walks the functions, and replaces each instruction that looks into an integer of an odd width.

use super::integer::{Int, Sign};
use super::layout::{Layouts, Shape};
use super::memory::Access;
use super::operations::Operation;
use super::{int4, refusal};
use crate::builtins::Modifiers;
use crate::error::{Error, Result};
use crate::growth::Growth;
use crate::limits;
use crate::passes::code::Code;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{AddressingModel, Decorations, Id, Inst, Module, Op, Section, Stream, Type};
use foldhash::{HashMap, HashSet};

/// The instructions that pass a value on without looking into it.
const CARRIERS: [Op; 11] = [
    Op::Undef,
    Op::PoisonKHR,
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

/// The instructions whose integer operands are signed indices, each with its first operand that names a member.
const ACCESS_CHAINS: [(Op, usize); 8] = [
    (Op::AccessChain, 3),
    (Op::InBoundsAccessChain, 3),
    (Op::PtrAccessChain, 4),
    (Op::InBoundsPtrAccessChain, 4),
    (Op::UntypedAccessChainKHR, 4),
    (Op::UntypedInBoundsAccessChainKHR, 4),
    (Op::UntypedPtrAccessChainKHR, 5),
    (Op::UntypedInBoundsPtrAccessChainKHR, 5),
];

fn first_member_index(op: Op) -> Option<usize> {
    ACCESS_CHAINS.iter().find(|row| row.0 == op).map(|row| row.1)
}

pub(super) struct Rewriter<'a> {
    code: Code<'a>,
    layouts: &'a Layouts,
    decorations: &'a Decorations,
    /// Whether pointers can be cast, so that a part of a value can be addressed.
    has_addresses: bool,
    /// The function that does each long operation.
    helpers: HashMap<Operation, Id>,
    helper_code: Stream,
    /// The results that other instructions now define.
    pub(super) replaced: HashSet<Id>,
    pub(super) has_changed: bool,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(module: &'a mut Module, layouts: &'a Layouts, decorations: &'a Decorations) -> Self {
        let has_addresses = module.section(Section::MemoryModel).iter().any(|inst| {
            matches!(AddressingModel(inst.operand(0)), AddressingModel::Physical32 | AddressingModel::Physical64)
        });
        let (helpers, helper_code, replaced) = Default::default();
        Self {
            code: Code::new(module),
            layouts,
            decorations,
            has_addresses,
            helpers,
            helper_code,
            replaced,
            has_changed: false,
        }
    }

    /// Whether SPV_INTEL_int4 allows each use of `i4` as it is.
    pub(super) fn allows_every_int4(&self) -> bool {
        let module = &*self.code.module;
        let mut code = module.section(Section::Definitions).iter();
        code.all(|inst| !int4::may_forbid(module, inst) || self.odd_width(inst).is_none())
    }

    pub(super) fn functions(&mut self) -> Result<()> {
        let (growth, old) =
            (Growth::of_code(self.code.module.input_bytes), self.code.module.take(Section::Definitions));
        // A merge instruction must stay next to its branch, after any code that is added for that.
        let (mut merge, mut place) = (None, 0);
        for inst in old.iter() {
            place = if inst.result() == 0 { place } else { inst.result() };
            match (inst.op(), self.odd_width(inst)) {
                (Op::SelectionMerge, _) => merge = Some(inst),
                (Op::Switch, Some(_)) if self.is_odd_scalar(inst.operand(0)) => self.switch(inst, merge.take()),
                (_, Some(width)) => self.instruction(inst, width).map_err(|error| error.about(place))?,
                (_, None) => merge.take().into_iter().chain([inst]).for_each(|inst| self.code.copy(inst)),
            }
            growth.check(self.code.stream.len() + self.helper_code.len()).map_err(|error| error.about(place))?;
        }
        self.code.stream.append(&self.helper_code);
        self.code.module.put(Section::Definitions, std::mem::take(&mut self.code.stream));
        Ok(())
    }

    fn replace(&mut self, inst: Inst<'_>, value: Id) {
        self.code.bind(inst.result(), value);
        self.replaced.insert(inst.result());
        self.has_changed = true;
    }

    fn shape(&self, ty: Id) -> Shape {
        self.layouts.shape(self.code.module, ty)
    }

    /// The width of a type that has a stand-in, or of `i4` where that stays.
    fn odd_type(&self, ty: Id) -> Option<u32> {
        let module = &*self.code.module;
        let is_int4 = || {
            module.component_width(ty) == 4
                && matches!(module.ty(module.component_type(ty)), Type::Int { width: 4, .. })
        };
        self.layouts.stand_in(ty).map(|shape| shape.width).or_else(|| is_int4().then_some(4))
    }

    fn is_odd_scalar(&self, value: Id) -> bool {
        let ty = self.code.module.type_of(value);
        self.odd_type(ty).is_some() && !self.shape(ty).is_vector
    }

    /// The width of an odd result or operand of `inst`, if the instruction may need rewriting for that.
    fn odd_width(&self, inst: Inst<'_>) -> Option<u32> {
        let module = &*self.code.module;
        let (mut width, mut has_stand_in) = (None, false);
        let mut visit = |ty: Id| {
            width = width.or(self.odd_type(ty));
            has_stand_in |= self.layouts.stand_in(ty).is_some();
        };
        visit(inst.result_type());
        module.each_id(inst, |index| visit(module.type_of(inst.operand(index))));
        // An address of an odd type may be that of a lane, which is refused.
        if width.is_none()
            && first_member_index(inst.op()).is_some()
            && let Type::Pointer { pointee: Some(pointee), .. } = module.ty(inst.result_type())
        {
            return self.layouts.stand_in(pointee).map(|shape| shape.width);
        }
        width.filter(|_| match inst.op() {
            _ if has_stand_in => true,
            Op::Load | Op::Store => self.has_addresses && int4::shares_a_byte(module, inst),
            _ => !int4::allows(module, inst),
        })
    }

    fn instruction(&mut self, inst: Inst<'_>, width: u32) -> Result<()> {
        let (op, module) = (inst.op(), &*self.code.module);
        let builds_aggregate = op == Op::CompositeConstruct && self.odd_type(inst.result_type()).is_none();
        match op {
            _ if CARRIERS.contains(&op) || builds_aggregate => self.code.copy(inst),
            _ if first_member_index(op).is_some() => self.access_chain(inst, width)?,
            Op::ExtInst if module.instruction_set(inst.argument(0)) != InstructionSet::OpenCl => {
                self.foreign(inst, width)?
            }
            Op::Load | Op::Store => self.access(inst),
            Op::CompositeExtract | Op::CompositeInsert => self.member(inst, width)?,
            _ => {
                let arguments = inst.arguments();
                let (operands, literals) = match (op, arguments) {
                    (Op::ExtInst, [_, number, operands @ ..]) => (operands, std::slice::from_ref(number)),
                    (Op::VectorShuffle, [_, _, ..]) => arguments.split_at(2),
                    _ => (arguments, &[][..]),
                };
                let value = self.operation(inst, inst.result_type(), operands, literals, width)?;
                self.replace(inst, value);
            }
        }
        Ok(())
    }

    /// Debug information and its like may refer to a stand-in. An instruction with a meaning may not.
    fn foreign(&mut self, inst: Inst<'_>, width: u32) -> Result<()> {
        if self.code.module.ty(inst.result_type()) != Type::Void {
            return Err(refusal("an extended instruction", width));
        }
        self.code.copy(inst);
        Ok(())
    }

    /// Computes an operation in place if that is short, and else calls a function, so that the output stays small.
    fn operation(
        &mut self,
        inst: Inst<'_>,
        result_type: Id,
        operands: &[Id],
        literals: &[u32],
        width: u32,
    ) -> Result<Id> {
        let operation = Operation {
            op: inst.op(),
            result_type,
            operand_types: operands.iter().map(|&operand| self.code.module.type_of(operand)).collect(),
            literals: literals.to_vec(),
            modifiers: Modifiers::of(self.decorations, inst.result())?,
        };
        let refused = || refusal(&format!("{:?}", inst.op()), width);
        let shapes: Vec<Shape> =
            operation.operand_types.iter().chain([&result_type]).map(|&ty| self.shape(ty)).collect();
        let sizes = shapes.iter().flat_map(|shape| [shape.lanes as usize, shape.width as usize]);
        if sizes.chain([operands.len(), literals.len()]).any(|size| size > limits::INTEGER_BITS) {
            let what = "the size of an operand that is combined with an odd integer";
            return Err(Error::limit(what, limits::INTEGER_BITS));
        }
        if result_type == 0 || operation.operand_types.contains(&0) || shapes.iter().any(|shape| shape.lanes == 0) {
            return Err(refused());
        }
        let layouts = self.layouts;
        let compute =
            |code: &mut Code, operands: &[Id]| operation.compute(code, layouts, operands)?.ok_or_else(refused);
        let is_short = |shape: &Shape| shape.bits() <= 64 && (!shape.is_vector || inst.op() == Op::Bitcast);
        if shapes.iter().all(is_short) {
            return compute(&mut self.code, operands);
        }
        let helper = match self.helpers.get(&operation) {
            Some(&helper) => helper,
            None => {
                let helper = self.code.module.fresh_id();
                self.helper_code.append(&self.code.function(helper, result_type, &operation.operand_types, compute)?);
                *self.helpers.entry(operation).or_insert(helper)
            }
        };
        Ok(self.code.emit(Op::FunctionCall, result_type, &[&[helper], operands].concat()))
    }

    /// A load or a store stays whole if its value fills the stand-in, or if there is no way to address a part.
    fn access(&mut self, inst: Inst<'_>) {
        let is_store = inst.op() == Op::Store;
        let ty = if is_store { self.code.module.type_of(inst.argument(1)) } else { inst.result_type() };
        let access = Access { pointer: inst.argument(0), operands: inst.operands_from(if is_store { 2 } else { 3 }) };
        let is_whole =
            self.layouts.stand_in(ty).is_some_and(|shape| shape.bits().next_multiple_of(8) == shape.stored_bits());
        if is_whole
            || !self.has_addresses
            || self.odd_type(ty).is_none()
            || self.shape(ty).bits() as usize > limits::INTEGER_BITS
        {
            self.code.copy(inst);
        } else if is_store {
            access.store(&mut self.code, self.layouts, inst.argument(1));
            self.has_changed = true;
        } else {
            let value = access.load(&mut self.code, self.layouts, ty);
            self.replace(inst, value);
        }
    }

    /// The type of the member `index` of a struct or array.
    fn member_type(&self, ty: Id, index: Option<u64>) -> Option<Id> {
        match self.code.module.ty(ty) {
            Type::Struct { members } => members.get(usize::try_from(index?).ok()?).copied(),
            Type::Array { element, .. } => Some(element),
            _ => self
                .code
                .module
                .global(ty)
                .filter(|inst| inst.op() == Op::TypeRuntimeArray)
                .map(|inst| inst.argument(0)),
        }
    }

    /// An extraction or insertion changes only where its last index picks a lane of a packed vector.
    fn member(&mut self, inst: Inst<'_>, width: u32) -> Result<()> {
        let is_insertion = inst.op() == Op::CompositeInsert;
        let (whole, indices) =
            (inst.argument(is_insertion.into()), inst.operands_from(if is_insertion { 4 } else { 3 }));
        let (path, lane) = indices.split_at(indices.len().saturating_sub(1));
        let parent = path
            .iter()
            .try_fold(self.code.module.type_of(whole), |ty, &index| self.member_type(ty, Some(index.into())));
        let Some(vector_type) = parent.filter(|&ty| self.layouts.stand_in(ty).is_some()) else {
            self.code.copy(inst);
            return Ok(());
        };
        let is_nested = !path.is_empty();
        let vector = if is_nested {
            self.code.emit(Op::CompositeExtract, vector_type, &[&[whole], path].concat())
        } else {
            whole
        };
        let mut value = match is_insertion {
            true => self.operation(inst, vector_type, &[inst.argument(0), vector], lane, width)?,
            false => self.operation(inst, inst.result_type(), &[vector], lane, width)?,
        };
        if is_insertion && is_nested {
            value = self.code.emit(Op::CompositeInsert, inst.result_type(), &[&[value, whole], path].concat());
        }
        self.replace(inst, value);
        Ok(())
    }

    fn access_chain(&mut self, inst: Inst<'_>, width: u32) -> Result<()> {
        let (op, module) = (inst.op(), &*self.code.module);
        let base_type = match module.ty(module.type_of(inst.argument(0))) {
            Type::Pointer { pointee: Some(pointee), .. } => pointee,
            _ => inst.argument(0),
        };
        let mut ty = Some(base_type);
        for &index in inst.operands_from(first_member_index(op).unwrap_or(3)) {
            if ty.and_then(|ty| self.layouts.stand_in(ty)).is_some() {
                return Err(refusal("the address of a lane", width));
            }
            ty = ty.and_then(|ty| self.member_type(ty, module.constant_value(index)));
        }
        let mut operands = inst.operands().to_vec();
        for index in operands.iter_mut().skip(3) {
            if self.is_odd_scalar(*index) {
                *index = self.layouts.read_whole(&mut self.code, *index).low_as(&mut self.code, Sign::Signed);
                self.has_changed = true;
            }
        }
        self.code.push(op, &operands);
        Ok(())
    }

    fn switch(&mut self, inst: Inst<'_>, merge: Option<Inst<'_>>) {
        let code = &mut self.code;
        let selector = self.layouts.read_whole(code, inst.operand(0));
        let words = selector.width.div_ceil(32).max(1) as usize;
        let mut operands = vec![if words <= 2 { selector.low() } else { code.module.constant_u32(0) }, inst.operand(1)];
        for (number, case) in (1..).zip(inst.operands_from(2).chunks_exact(words + 1)) {
            let limbs =
                case[..words].chunks(2).map(|pair| pair.iter().rfold(0, |limb, &word| limb << 32 | u64::from(word)));
            let limbs: Vec<u64> = limbs.collect();
            if words <= 2 {
                let literal = limbs[0] & u64::MAX >> (64 - selector.width.max(1));
                operands.extend(&[literal as u32, (literal >> 32) as u32][..words]);
            } else {
                // No literal is that wide, so the switch is on the number of the case that matches.
                let matches = Int::constant(code, selector.width, &limbs).is_equal(code, &selector);
                let chosen = code.module.constant_u32(number);
                operands[0] = code.select(matches, chosen, operands[0]);
                operands.push(number);
            }
            operands.push(case[words]);
        }
        merge.into_iter().for_each(|merge| self.code.copy(merge));
        self.code.push(Op::Switch, &operands);
        self.has_changed = true;
    }
}
