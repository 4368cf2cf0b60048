//! Removes the integer widths that the target lacks: any but 8, 16, 32 and 64.
//!
//! [`layout`] declares each odd type anew as a stand-in of the same size, so whatever only carries a value stays as it
//! is. An instruction that looks into a value unpacks its lanes, computes on them and packs the result.

mod floats;
mod integer;
mod layout;
mod memory;
mod operations;
mod undefined;

use super::code::Code;
use crate::builtins::Family;
use crate::error::{Error, Result};
use crate::limits;
use crate::options::Options;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{
    AddressingModel, Annotation, Capability, Decoration, Decorations, Fate, FunctionParameterAttribute, Id, Inst,
    Module, Op, Section, StorageClass, Stream, Type,
};
use floats::Modifiers;
use integer::{Int, Sign};
use layout::{Layouts, Shape};
use memory::Access;
use operations::Operation;
use rustc_hash::{FxHashMap, FxHashSet};

const INT4: &str = "SPV_INTEL_int4";
const ARBITRARY_PRECISION: [&str; 2] =
    ["SPV_INTEL_arbitrary_precision_integers", "SPV_ALTERA_arbitrary_precision_integers"];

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

/// The instructions whose integer operands are signed indices.
const ACCESS_CHAINS: [Op; 8] = [
    Op::AccessChain,
    Op::InBoundsAccessChain,
    Op::PtrAccessChain,
    Op::InBoundsPtrAccessChain,
    Op::UntypedAccessChainKHR,
    Op::UntypedInBoundsAccessChainKHR,
    Op::UntypedPtrAccessChainKHR,
    Op::UntypedInBoundsPtrAccessChainKHR,
];

/// The instructions that SPV_INTEL_int4 allows on any value.
const INT4_ALLOWS: [Op; 23] = [
    Op::Undef,
    Op::Select,
    Op::Bitcast,
    Op::UConvert,
    Op::SConvert,
    Op::ConvertSToF,
    Op::ConvertUToF,
    Op::ConvertFToS,
    Op::ConvertFToU,
    Op::SatConvertSToU,
    Op::SatConvertUToS,
    Op::ConvertPtrToU,
    Op::ConvertUToPtr,
    Op::CompositeConstruct,
    Op::CompositeExtract,
    Op::CompositeInsert,
    Op::VectorShuffle,
    Op::VectorExtractDynamic,
    Op::VectorInsertDynamic,
    Op::ClampConvertFToSINTEL,
    Op::ClampStochasticRoundFToSINTEL,
    Op::CooperativeMatrixLengthKHR,
    Op::CooperativeMatrixStoreKHR,
];

/// Removes odd widths, and says whether the module changed.
pub(crate) fn remove(module: &mut Module, options: &Options) -> Result<bool> {
    let types = module.section(Section::Globals).iter().filter(|inst| inst.op() == Op::TypeInt);
    let odd: Vec<u32> = types.map(|inst| inst.argument(0)).filter(|&width| is_odd(width)).collect();
    if odd.is_empty() {
        return Ok(false);
    }
    let extensions = &options.extensions;
    let emulates_int4 = odd.contains(&4) && options.emulate.has(Family::Int4);
    let keeps_int4 = odd.contains(&4) && !emulates_int4 && keeps_int4(module, options)?;
    let is_declared = module.declares(Capability::ArbitraryPrecisionIntegersALTERA);
    let is_asked_for = |name: &&str| extensions.names(name) || is_declared && extensions.allows(name);
    let keeps_others = !emulates_int4 && ARBITRARY_PRECISION.iter().any(is_asked_for);
    if keeps_others && !keeps_int4 {
        return Ok(false);
    }
    let removed = |width: u32| is_odd(width) && !keeps_others && !(width == 4 && keeps_int4);
    let is_packed = |inst: Inst<'_>| {
        inst.op() == Op::TypeVector && matches!(module.ty(inst.argument(0)), Type::Int { width, .. } if removed(width))
    };
    if module.section(Section::Globals).iter().any(is_packed) {
        undefined::define_as_zero(module);
    }
    let decorations = Decorations::new(module)?;
    let layouts = Layouts::declare(module, removed)?;
    let mut rewriter = Rewriter::new(module, &layouts, &decorations);
    // Most modules with `i4` only convert it, and need no copy.
    let is_plain = |inst: Inst<'_>| {
        INT4_ALLOWS.contains(&inst.op()) || !rewriter.has_int4(inst) || rewriter.odd_width(inst).is_none()
    };
    let code = rewriter.code.module.section(Section::Definitions);
    if !odd.iter().copied().any(removed) && code.iter().all(|inst| is_plain(inst)) {
        return Ok(false);
    }
    rewriter.functions()?;
    let Rewriter { replaced, has_changed, .. } = rewriter;
    if !has_changed && !odd.into_iter().any(removed) {
        return Ok(false);
    }
    tidy_decorations(module, &layouts, &replaced);
    if !keeps_others {
        module.withdraw(Capability::ArbitraryPrecisionIntegersALTERA);
    }
    module.merge_duplicate_types()?;
    Ok(true)
}

fn is_odd(width: u32) -> bool {
    ![8, 16, 32, 64].contains(&width)
}

/// Whether `i4` stays a type: the input or a builtin has asked for it, or the user has and its variables allow it.
fn keeps_int4(module: &Module, options: &Options) -> Result<bool> {
    // The types that hold 4 bits which do not share a byte with 4 others.
    let mut loose = FxHashSet::default();
    let (mut misplaced, mut is_needed) = (None, module.declares(Capability::Int4TypeINTEL));
    for inst in module.section(Section::Globals).iter() {
        let is_loose = match module.ty(inst.result()) {
            Type::Int { width, .. } => width == 4,
            Type::Vector { component, count } => count % 2 == 1 && loose.contains(&component),
            Type::Array { element, .. } => loose.contains(&element),
            Type::Struct { members } => members.iter().any(|member| loose.contains(member)),
            // The builtins of FP4 take `i4`, and should come back with it.
            Type::Float { width: 4, .. } => {
                is_needed |= !module.is_decoded() && options.extensions.allows(INT4);
                false
            }
            Type::CooperativeMatrix { component, .. } => {
                is_needed |= loose.contains(&component);
                false
            }
            _ => false,
        };
        loose.extend(is_loose.then_some(inst.result()));
        if let (Op::Variable, Type::Pointer { storage_class, pointee: Some(pointee) }) =
            (inst.op(), module.ty(inst.result_type()))
            && !is_private(storage_class)
            && loose.contains(&pointee)
        {
            misplaced = Some(inst.result());
        }
    }
    match misplaced {
        Some(variable) if is_needed && !module.is_decoded() => {
            Err(Error::unsupported(format!("{INT4} allows a lone 4-bit integer only in a private variable"))
                .with_help("use a vector with an even number of lanes, or `--emulate=int4`")
                .about(variable))
        }
        _ => Ok(is_needed || options.extensions.wants(INT4) && misplaced.is_none()),
    }
}

fn is_private(storage_class: StorageClass) -> bool {
    matches!(storage_class, StorageClass::Function | StorageClass::Private)
}

fn refusal(what: &str, width: u32) -> Error {
    let help = match width {
        4 => "convert the value to a wider integer first".to_owned(),
        _ => format!("use 8, 16, 32 or 64 bits or, if the device has it, `--ext=+{}`", ARBITRARY_PRECISION[0]),
    };
    Error::unsupported(format!("{what} on a {width}-bit integer cannot be rewritten to other widths")).with_help(help)
}

/// Drops the decorations that were about a replaced instruction, or that only an integer may have.
fn tidy_decorations(module: &mut Module, layouts: &Layouts, replaced: &FxHashSet<Id>) {
    module.retarget(
        |id, decoration| if decoration.is_some() && replaced.contains(&id) { Fate::Drop } else { Fate::Keep },
    );
    let mut annotations = module.take(Section::Annotations);
    let extensions = [FunctionParameterAttribute::Zext.0, FunctionParameterAttribute::Sext.0];
    annotations.retain(|inst| {
        let extends =
            |found: Annotation| found.decoration == Decoration::FuncParamAttr && extensions.contains(&found.operand(0));
        !(Annotation::of(inst).is_some_and(extends) && layouts.stand_in(module.type_of(inst.operand(0))).is_some())
    });
    module.put(Section::Annotations, annotations);
}

struct Rewriter<'a> {
    code: Code<'a>,
    layouts: &'a Layouts,
    decorations: &'a Decorations,
    /// Whether pointers can be cast, so that a part of a value can be addressed.
    has_addresses: bool,
    /// The function that does each long operation.
    helpers: FxHashMap<Operation, Id>,
    helper_code: Stream,
    /// The results that other instructions now define.
    replaced: FxHashSet<Id>,
    has_changed: bool,
}

impl<'a> Rewriter<'a> {
    fn new(module: &'a mut Module, layouts: &'a Layouts, decorations: &'a Decorations) -> Self {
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

    fn functions(&mut self) -> Result<()> {
        let old = self.code.module.take(Section::Definitions);
        // A merge instruction must stay next to its branch, after any code that is added for that.
        let (mut merge, mut place) = (None, 0);
        for inst in old.iter() {
            place = if inst.result() == 0 { place } else { inst.result() };
            match (inst.op(), self.odd_width(inst)) {
                (Op::SelectionMerge, _) => merge = Some(inst),
                (Op::Switch, Some(_)) if self.is_odd_scalar(inst.operand(0)) => self.switch(inst, merge.take()),
                (_, Some(width)) => self.instruction(inst, width).map_err(|error| error.about(place))?,
                (_, None) => merge.take().into_iter().chain([inst]).for_each(|inst| self.keep(inst)),
            }
        }
        self.code.stream.append(&self.helper_code);
        self.code.module.put(Section::Definitions, std::mem::take(&mut self.code.stream));
        Ok(())
    }

    fn keep(&mut self, inst: Inst<'_>) {
        self.code.push(inst.op(), inst.operands());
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
        if let (None, true) = (width, ACCESS_CHAINS.contains(&inst.op()))
            && let Type::Pointer { pointee: Some(pointee), .. } = module.ty(inst.result_type())
        {
            return self.layouts.stand_in(pointee).map(|shape| shape.width);
        }
        width.filter(|_| has_stand_in || !self.int4_allows(inst))
    }

    /// Whether `inst` has a 4-bit result or operand.
    #[inline]
    fn has_int4(&self, inst: Inst<'_>) -> bool {
        let module = &*self.code.module;
        let mut found = module.component_width(inst.result_type()) == 4;
        module.each_id(inst, |index| found |= module.component_width(module.type_of(inst.operand(index))) == 4);
        found
    }

    /// Whether SPV_INTEL_int4 allows `inst` as it is.
    fn int4_allows(&self, inst: Inst<'_>) -> bool {
        let module = &*self.code.module;
        let accessed = match inst.op() {
            Op::Load => inst.result_type(),
            Op::Store => module.type_of(inst.argument(1)),
            op => {
                let is_matrix = |ty| matches!(module.ty(ty), Type::CooperativeMatrix { .. });
                return INT4_ALLOWS.contains(&op)
                    || is_matrix(inst.result_type())
                    || is_matrix(module.type_of(inst.argument(0)));
            }
        };
        let pointer = module.ty(module.type_of(inst.argument(0)));
        let is_shared = matches!(pointer, Type::Pointer { storage_class, .. } if !is_private(storage_class));
        let is_loose =
            module.lanes(accessed) % 2 == 1 && !matches!(module.ty(accessed), Type::CooperativeMatrix { .. });
        !(is_shared && is_loose && self.has_addresses)
    }

    fn instruction(&mut self, inst: Inst<'_>, width: u32) -> Result<()> {
        let (op, module) = (inst.op(), &*self.code.module);
        let builds_aggregate = op == Op::CompositeConstruct && self.odd_type(inst.result_type()).is_none();
        match op {
            _ if CARRIERS.contains(&op) || builds_aggregate => self.keep(inst),
            _ if ACCESS_CHAINS.contains(&op) => self.access_chain(inst, width)?,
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
        self.keep(inst);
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
        let find = |decoration| self.decorations.find(inst.result(), decoration);
        let saturations = [Decoration::SaturatedConversion, Decoration::SaturatedToLargestFloat8NormalConversionEXT];
        let operation = Operation {
            op: inst.op(),
            result_type,
            operand_types: operands.iter().map(|&operand| self.code.module.type_of(operand)).collect(),
            literals: literals.to_vec(),
            modifiers: Modifiers {
                rounding: find(Decoration::FPRoundingMode).map(|mode| mode.operand(0)),
                saturation: saturations.into_iter().find(|&decoration| find(decoration).is_some()),
            },
        };
        let refused = || refusal(&format!("{:?}", inst.op()), width);
        let shapes: Vec<Shape> =
            operation.operand_types.iter().chain([&result_type]).map(|&ty| self.shape(ty)).collect();
        if shapes
            .iter()
            .any(|shape| shape.lanes as usize > limits::INTEGER_BITS || shape.width as usize > limits::INTEGER_BITS)
            || operands.len().max(literals.len()) > limits::INTEGER_BITS
        {
            return Err(Error::limit(
                "the size of an operand that is combined with an odd integer",
                limits::INTEGER_BITS,
            ));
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
            self.keep(inst);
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
            self.keep(inst);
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
        let row = ACCESS_CHAINS.iter().position(|&chain| chain == op).unwrap_or(0);
        let (is_untyped, has_element) = (row >= 4, row % 4 >= 2);
        let base_type = match module.ty(module.type_of(inst.argument(0))) {
            Type::Pointer { pointee: Some(pointee), .. } => pointee,
            _ => inst.argument(0),
        };
        let mut ty = Some(base_type);
        for &index in inst.operands_from(3 + usize::from(is_untyped) + usize::from(has_element)) {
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
        merge.into_iter().for_each(|merge| self.keep(merge));
        self.code.push(Op::Switch, &operands);
        self.has_changed = true;
    }
}
