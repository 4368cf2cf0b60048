//! Replaces the bfloat type by 16-bit integers. Arithmetic is done on `float`, and each result is rounded back.

use super::convert::Conversion;
use super::move_modifiers;
use super::number::{Float, Number};
use super::routines::Routines;
use crate::builtins::{Action, Class, Format, Modifiers, sink_constants};
use crate::error::{Error, Result};
use crate::notes::Keep;
use crate::options::Emulation;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{
    Builder, Capability, Decorations, Fate, Id, Inst, MatrixMultiplyAccumulateOperands, Module, Op, OpenCl, Operands,
    Section, Type, TypeId, rewrite_functions, view,
};
use foldhash::{HashMap, HashSet};

/// The capabilities that exist for the type bfloat alone.
const CAPABILITIES: [Capability; 3] =
    [Capability::BFloat16TypeKHR, Capability::BFloat16DotProductKHR, Capability::BFloat16ArithmeticINTEL];

/// The instructions of `OpenCL.std` that do the same with an integer.
const MOVERS: [OpenCl; 7] = [
    OpenCl::vloadn,
    OpenCl::vstoren,
    OpenCl::prefetch,
    OpenCl::shuffle,
    OpenCl::shuffle2,
    OpenCl::select,
    OpenCl::bitselect,
];

/// The instructions of `OpenCL.std` that take a pointer to something other than their floats.
const POINT_ELSEWHERE: [OpenCl; 4] = [OpenCl::frexp, OpenCl::lgamma_r, OpenCl::remquo, OpenCl::printf];

/// Removes bfloat, and says whether the module changed.
pub(super) fn remove(module: &mut Module, selected: Emulation) -> Result<bool> {
    let is_replaced = |op: Op| converts_bits(op) && selected.has_bfloat16_instructions();
    let is_bfloat = |module: &Module, ty: TypeId| Format::BF16.matches(module.ty(module.component_type(ty)));
    let types: HashSet<TypeId> = module.types().map(|(ty, _)| ty).filter(|&ty| is_bfloat(module, ty)).collect();
    let converts = || module.section(Section::Definitions).iter().any(|inst| converts_bits(inst.op()));
    if types.is_empty() && !(selected.has_bfloat16_instructions() && converts()) {
        return Ok(false);
    }
    module.refuse_unknown_holders(|ty| types.contains(&ty))?;
    sink_constants(module, is_bfloat)?;
    redeclare(module, &types)?;
    let decorations = Decorations::new(module)?;
    let routines = Routines::new(module);
    let mut rewriter = Rewriter { types: &types, decorations: &decorations, routines, fates: HashMap::default() };
    let old = module.take(Section::Definitions);
    let new =
        rewrite_functions(module, &old, |builder, inst| rewriter.instruction(builder, inst, is_replaced(inst.op())))?;
    let Rewriter { routines, fates, .. } = rewriter;
    routines.finish(module, new);
    move_modifiers(module, &fates);
    module.drop_float_controls(|ty| types.contains(&ty));
    CAPABILITIES.into_iter().for_each(|capability| module.withdraw(capability));
    if selected.has_bfloat16_instructions() {
        module.withdraw(Capability::BFloat16ConversionINTEL);
    }
    module.request(Capability::Int16, "an emulated bfloat", None);
    module.notes.rewrote("`bfloat`", "16-bit integers", Keep::Nothing);
    module.merge_duplicate_types()?;
    Ok(true)
}

/// Whether an instruction converts to or from a bfloat that an integer carries.
fn converts_bits(op: Op) -> bool {
    matches!(op, Op::ConvertFToBF16INTEL | Op::ConvertBF16ToFINTEL)
}

fn ignores_format(op: Op) -> bool {
    op == Op::Bitcast || op.is_bit_mover()
}

/// Declares the scalar type anew as an integer. Its constants have the same words.
fn redeclare(module: &mut Module, types: &HashSet<TypeId>) -> Result<()> {
    let globals = module.take(Section::Globals);
    for inst in globals.iter() {
        let op = inst.op();
        let is_matrix = matches!(op, Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV | Op::TypeMatrix);
        if is_matrix && types.contains(&view::TypeVector::of(inst).component) {
            return Err(refusal("a cooperative matrix").about(inst.result()));
        }
        if let Some(view::SpecConstantOp { result_type, opcode, result }) = view::SpecConstantOp::matching(inst) {
            let operand_type = opcode.parameters.first().map(|&operand| module.type_of(Id::from_word(operand)));
            if !ignores_format(opcode.value) && operand_type.iter().chain([&result_type]).any(|ty| types.contains(ty)) {
                return Err(refusal("a specialisation constant's operation").about(result));
            }
        }
        match inst.declared_type().filter(|ty| types.contains(ty)) {
            Some(ty) if op == Op::TypeFloat => module.add_global(Op::TypeInt, (ty, 16, 0)),
            Some(_) => module.add_global(op, inst.operands()),
            None => module.put_back(inst),
        }
    }
    Ok(())
}

fn refusal(what: &str) -> Error {
    Error::unsupported(format!("{what} of bfloat cannot be emulated"))
        .with_help("use float there, or leave bfloat16 out of `--emulate=LIST`")
}

fn bfloat() -> Number {
    Number::of_format(Format::BF16, 16)
}

/// The result of an operation that changes only the sign bit, and so keeps the payload of a NaN.
fn change_of_sign(builder: &mut Builder<'_>, op: Op, library_call: Option<OpenCl>, operands: &[Id]) -> Option<Id> {
    const SIGN: u32 = 1 << 15;
    Some(match (op, library_call, operands) {
        (Op::FNegate, _, &[value]) => builder.with(Op::BitwiseXor, value, SIGN),
        (_, Some(OpenCl::fabs), &[value]) => builder.with(Op::BitwiseAnd, value, SIGN - 1),
        (_, Some(OpenCl::copysign), &[value, sign]) => {
            let magnitude = builder.with(Op::BitwiseAnd, value, SIGN - 1);
            let sign = builder.with(Op::BitwiseAnd, sign, SIGN);
            builder.binary(Op::BitwiseOr, magnitude, sign)
        }
        _ => return None,
    })
}

/// The operands of a sub-group multiply whose bfloat sums have become integers, with the flags that say what those hold.
/// `bfloats` has the indices of its bfloat operands, of which only C has such a flag.
fn multiply_on_bits(inst: Inst<'_>, bfloats: &[usize], gives_bfloat: bool) -> Option<impl Operands> {
    /// After the result type, the result, K, A and B.
    const C: usize = 5;
    let is_multiply = matches!(
        inst.op(),
        Op::SubgroupMatrixMultiplyAccumulateINTEL | Op::SubgroupScaledMatrixMultiplyAccumulateINTEL
    );
    let view::Nullary { result_type, result } = view::Nullary::of(inst);
    let view::SubgroupMultiply { depth, factors, flags } = view::SubgroupMultiply::of(inst);
    if !is_multiply || factors.is_empty() || !matches!(bfloats, [] | [C]) {
        return None;
    }
    let of_sum = if bfloats.is_empty() { 0 } else { MatrixMultiplyAccumulateOperands::MatrixCBFloat16INTEL.0 };
    let of_result = if gives_bfloat { MatrixMultiplyAccumulateOperands::MatrixResultBFloat16INTEL.0 } else { 0 };
    Some((result_type, result, depth, factors, flags | of_sum | of_result))
}

struct Rewriter<'a> {
    /// The types that were bfloat or vectors of it.
    types: &'a HashSet<TypeId>,
    decorations: &'a Decorations,
    routines: Routines,
    /// For each result that is now that of a call, where the decorations of its operation go.
    fates: HashMap<Id, Fate>,
}

impl Rewriter<'_> {
    fn gives_bfloat(&self, inst: Inst<'_>) -> bool {
        inst.result_type().is_some_and(|ty| self.types.contains(&ty))
    }

    /// `carries_bfloat` says that `inst` is to be replaced although its bfloat is in an integer.
    fn instruction(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>, carries_bfloat: bool) -> Result<()> {
        self.routines.follow(inst);
        let op = inst.op();
        let module = &*builder.module;
        let mut operands = Vec::new();
        module.each_id(inst, |index| {
            operands.extend(self.types.contains(&module.type_of(inst.id(index))).then_some(index))
        });
        let has_bfloat = self.gives_bfloat(inst) || !operands.is_empty() || carries_bfloat;
        let is_library_call = module.set_of(inst) == Some(InstructionSet::OpenCl);
        let library_call = is_library_call.then(|| OpenCl(view::ExtInst::of(inst).instruction));
        if !has_bfloat
            || ignores_format(op)
            || module.is_note(inst)
            || library_call.is_some_and(|call| MOVERS.contains(&call))
        {
            builder.copy(inst);
            return Ok(());
        }
        if let Some(conversion) = self.conversion(module, inst)? {
            let view::Unary { result_type, result, .. } = view::Unary::of(inst);
            let value = self.routines.call_on_lanes(builder, conversion, result_type, inst.argument_ids())?;
            builder.bind(result, value);
            self.fates.insert(result, Fate::Drop);
            return Ok(());
        }
        if let Some(flagged) = multiply_on_bits(inst, &operands, self.gives_bfloat(inst)) {
            builder.push(op, flagged);
            return Ok(());
        }
        if self.differs_on_float(module, inst, library_call) {
            let name = library_call.and_then(OpenCl::info).map(|info| format!("`{}`", info.name()));
            return Err(refusal(&name.unwrap_or_else(|| format!("{op:?}"))));
        }
        let values: Vec<Id> = operands.iter().map(|&index| inst.id(index)).collect();
        if let Some(result) = inst.result().filter(|_| self.gives_bfloat(inst))
            && let Some(value) = change_of_sign(builder, op, library_call, &values)
        {
            builder.bind(result, value);
            self.fates.insert(result, Fate::Drop);
            return Ok(());
        }
        let is_fused = op == Op::FmaKHR || library_call == Some(OpenCl::fma);
        self.through_float(builder, inst, &operands, is_fused)
    }

    /// Whether `inst` would do something else if it were given floats, and its result were rounded.
    fn differs_on_float(&self, module: &Module, inst: Inst<'_>, library_call: Option<OpenCl>) -> bool {
        let op = inst.op();
        // It would read or write a `float` where the memory holds a bfloat.
        let accesses_bfloat = module.uses_any(inst, |id| match module.ty(module.type_of(id)) {
            Type::Pointer { pointee: Some(pointee), .. } => self.types.contains(&pointee),
            Type::Pointer { pointee: None, .. } => library_call.is_none_or(|call| !POINT_ELSEWHERE.contains(&call)),
            _ => false,
        });
        let differs = match (library_call, Action::of(op)) {
            (Some(call), _) => [OpenCl::nextafter, OpenCl::nan].contains(&call),
            // A source that `float` does not hold would be rounded twice.
            (_, Some(_)) => {
                self.gives_bfloat(inst) && module.component_width(module.type_of(view::Unary::of(inst).operand)) > 8
            }
            // An extension may give a bfloat operand a meaning that a `float` lacks.
            _ => op.is_from_extension() && op != Op::FmaKHR,
        };
        differs || accesses_bfloat || inst.result_type().is_some_and(|ty| matches!(module.ty(ty), Type::Struct { .. }))
    }

    /// The conversion that `inst` is, unless the device can do it from or to `float` with the same result.
    fn conversion(&self, module: &Module, inst: Inst<'_>) -> Result<Option<Conversion>> {
        let number = |ty: TypeId, class: Class| match module.component_width(ty) {
            _ if self.types.contains(&ty) => Some(bfloat()),
            ..16 if class == Class::Float => None,
            _ => Number::of_type(module.ty(module.component_type(ty)), class),
        };
        let op = inst.op();
        let action =
            Action::of(if converts_bits(op) { Op::FConvert } else { op }).filter(|action| action.to == Class::Float);
        let Some(action) = action else { return Ok(None) };
        let view::Unary { result_type, result, operand } = view::Unary::of(inst);
        let source_type = module.type_of(operand);
        let carried = |ty: TypeId| (module.component_width(ty) == 16).then(bfloat);
        let from = if op == Op::ConvertBF16ToFINTEL { carried(source_type) } else { number(source_type, action.from) };
        let to = if op == Op::ConvertFToBF16INTEL { carried(result_type) } else { number(result_type, action.to) };
        let Some((from, to)) = from.zip(to) else { return Ok(None) };
        Conversion::new(action, Modifiers::of(self.decorations, result)?, from, to).map(Some)
    }

    /// Does `inst` on floats. `operands` are the indices of its bfloat operands.
    fn through_float(
        &mut self,
        builder: &mut Builder<'_>,
        inst: Inst<'_>,
        operands: &[usize],
        is_fused: bool,
    ) -> Result<()> {
        let single = Number::Float(Float::SINGLE);
        let float = builder.module.float_type(32, None);
        let plain = Action { from: Class::Float, to: Class::Float, clamp: false, stochastic: false };
        let widening = Conversion::new(plain, Modifiers::default(), bfloat(), single)?;
        let mut words = inst.operands().to_vec();
        for &index in operands {
            let operand = inst.id(index);
            let ty = builder.module.with_component(builder.module.type_of(operand), float);
            words[index] = self.routines.call_on_lanes(builder, widening, ty, &[operand])?.word();
        }
        if !self.gives_bfloat(inst) {
            builder.push(inst.op(), &words);
            return Ok(());
        }
        let view::Nullary { result_type, result } = view::Nullary::of(inst);
        let ty = builder.module.with_component(result_type, float);
        let wide = builder.emit(inst.op(), ty, words.get(inst.op().form().first_argument()..).unwrap_or_default());
        // Both steps have the instruction's modifiers: two roundings in one direction give what one would.
        let action = Action { clamp: Action::of(inst.op()).is_some_and(|action| action.clamp), ..plain };
        let narrowing = Conversion::new(action, Modifiers::of(self.decorations, result)?, single, bfloat())?;
        let unrounded = match *operands {
            [left, right, addend] if is_fused => {
                builder.break_false_tie(wide, [left, right, addend].map(|index| Id::from_word(words[index])))
            }
            _ => wide,
        };
        let rounded = self.routines.call_on_lanes(builder, narrowing, result_type, &[unrounded])?;
        builder.bind(result, rounded);
        self.fates.insert(result, Fate::MoveTo(wide));
        Ok(())
    }
}
