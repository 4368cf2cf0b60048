//! Replaces the bfloat type by 16-bit integers. Arithmetic is done on `float`, and each result is rounded back.

use super::convert::Conversion;
use super::move_modifiers;
use super::number::{Float, Number};
use super::routines::Routines;
use crate::builtins::{Action, Class, Format, Modifiers, moves_bits, sink_constants};
use crate::error::{Error, Result};
use crate::passes::code::Code;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{Capability, Decorations, Fate, Id, Inst, Module, Op, OpenCl, Section, Type};
use foldhash::{HashMap, HashSet};

/// The capabilities that exist for bfloat alone.
const CAPABILITIES: [Capability; 4] = [
    Capability::BFloat16TypeKHR,
    Capability::BFloat16DotProductKHR,
    Capability::BFloat16ArithmeticINTEL,
    Capability::BFloat16ConversionINTEL,
];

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

/// Opcodes from here on belong to extensions, which may give a bfloat operand a meaning that a `float` lacks.
const FIRST_EXTENSION_OPCODE: u16 = 4096;

/// Removes bfloat, and says whether the module changed.
pub(super) fn remove(module: &mut Module) -> Result<bool> {
    let is_bfloat = |module: &Module, ty: Id| Format::BF16.matches(module.ty(module.component_type(ty)));
    let globals = module.section(Section::Globals).iter().filter(|inst| inst.op().is_type());
    let types: HashSet<Id> = globals.map(Inst::result).filter(|&ty| is_bfloat(module, ty)).collect();
    if types.is_empty() && !module.section(Section::Definitions).iter().any(|inst| converts_bits(inst.op())) {
        return Ok(false);
    }
    module.refuse_unknown_holders(|ty| types.contains(&ty))?;
    sink_constants(module, is_bfloat)?;
    redeclare(module, &types)?;
    let (decorations, routines) = (Decorations::new(module)?, Routines::new(module));
    let old = module.take(Section::Definitions);
    let (code, fates) = (Code::new(module), HashMap::default());
    let mut rewriter = Rewriter { code, types: &types, decorations: &decorations, routines, fates };
    let mut place = 0;
    for inst in old.iter() {
        place = if inst.result() == 0 { place } else { inst.result() };
        rewriter.instruction(inst).map_err(|error| error.about(place))?;
    }
    let Rewriter { code, routines, fates, .. } = rewriter;
    routines.finish(code);
    move_modifiers(module, &fates);
    module.drop_float_controls(|ty| types.contains(&ty));
    CAPABILITIES.into_iter().for_each(|capability| module.withdraw(capability));
    module.request(Capability::Int16, "an emulated bfloat", 0);
    module.merge_duplicate_types()?;
    Ok(true)
}

/// Whether an instruction converts to or from a bfloat that an integer carries.
fn converts_bits(op: Op) -> bool {
    matches!(op, Op::ConvertFToBF16INTEL | Op::ConvertBF16ToFINTEL)
}

fn ignores_format(op: Op) -> bool {
    op == Op::Bitcast || moves_bits(op)
}

/// Declares the scalar type anew as an integer. Its constants have the same words.
fn redeclare(module: &mut Module, types: &HashSet<Id>) -> Result<()> {
    let globals = module.take(Section::Globals);
    for inst in globals.iter() {
        let (op, id) = (inst.op(), inst.result());
        let computes = op == Op::SpecConstantOp
            && !ignores_format(Op(inst.argument(0) as u16))
            && [inst.result_type(), module.type_of(inst.argument(1))].iter().any(|ty| types.contains(ty));
        let is_matrix = matches!(op, Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV | Op::TypeMatrix);
        if is_matrix && types.contains(&inst.argument(0)) {
            return Err(refusal("a cooperative matrix").about(id));
        } else if computes {
            return Err(refusal("a specialisation constant's operation").about(id));
        } else if op == Op::TypeFloat && types.contains(&id) {
            module.add_global(Op::TypeInt, &[id, 16, 0]);
        } else if types.contains(&id) {
            module.add_global(op, inst.operands());
        } else {
            module.put_back(inst);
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

struct Rewriter<'a> {
    code: Code<'a>,
    /// The types that were bfloat or vectors of it.
    types: &'a HashSet<Id>,
    decorations: &'a Decorations,
    routines: Routines,
    /// For each result that is now that of a call, where the decorations of its operation go.
    fates: HashMap<Id, Fate>,
}

impl Rewriter<'_> {
    fn instruction(&mut self, inst: Inst<'_>) -> Result<()> {
        let (op, module) = (inst.op(), &*self.code.module);
        let mut operands = Vec::new();
        module.each_id(inst, |index| {
            operands.extend(self.types.contains(&module.type_of(inst.operand(index))).then_some(index))
        });
        let has_bfloat = self.types.contains(&inst.result_type()) || !operands.is_empty() || converts_bits(op);
        let set = (op == Op::ExtInst).then(|| module.instruction_set(inst.argument(0)));
        let library_call = (set == Some(InstructionSet::OpenCl)).then(|| OpenCl(inst.argument(1)));
        if !has_bfloat
            || ignores_format(op)
            || matches!(set, Some(InstructionSet::NonSemantic | InstructionSet::OpenClDebugInfo))
            || library_call.is_some_and(|call| MOVERS.contains(&call))
        {
            self.code.copy(inst);
            return Ok(());
        }
        if let Some(conversion) = self.conversion(inst)? {
            let value =
                self.routines.call_on_lanes(&mut self.code, conversion, inst.result_type(), inst.arguments())?;
            self.code.bind(inst.result(), value);
            self.fates.insert(inst.result(), Fate::Drop);
            return Ok(());
        }
        if self.differs_on_float(inst, library_call) {
            let name = library_call.and_then(OpenCl::info).map(|info| format!("`{}`", info.name));
            return Err(refusal(&name.unwrap_or_else(|| format!("{op:?}"))));
        }
        self.through_float(inst, &operands)
    }

    /// Whether `inst` would do something else if it were given floats, and its result were rounded.
    fn differs_on_float(&self, inst: Inst<'_>, library_call: Option<OpenCl>) -> bool {
        let (op, module) = (inst.op(), &*self.code.module);
        // It would read or write a `float` where the memory holds a bfloat.
        let mut accesses_bfloat = false;
        module.each_id(inst, |index| {
            accesses_bfloat |= match module.ty(module.type_of(inst.operand(index))) {
                Type::Pointer { pointee: Some(pointee), .. } => self.types.contains(&pointee),
                Type::Pointer { pointee: None, .. } => library_call.is_none_or(|call| !POINT_ELSEWHERE.contains(&call)),
                _ => false,
            }
        });
        let differs = match (library_call, Action::of(op)) {
            (Some(call), _) => [OpenCl::nextafter, OpenCl::nan].contains(&call),
            // A source that `float` does not hold would be rounded twice.
            (_, Some(_)) => {
                self.types.contains(&inst.result_type()) && module.component_width(module.type_of(inst.argument(0))) > 8
            }
            _ => op.0 >= FIRST_EXTENSION_OPCODE && op != Op::FmaKHR,
        };
        differs || accesses_bfloat || matches!(module.ty(inst.result_type()), Type::Struct { .. })
    }

    /// The conversion that `inst` is, unless the device can do it from or to `float` with the same result.
    fn conversion(&self, inst: Inst<'_>) -> Result<Option<Conversion>> {
        let module = &*self.code.module;
        let number = |ty: Id, class: Class| match module.component_width(ty) {
            _ if self.types.contains(&ty) => Some(bfloat()),
            ..16 if class == Class::Float => None,
            _ => Number::of_type(module.ty(module.component_type(ty)), class),
        };
        let (op, source_type, result_type) = (inst.op(), module.type_of(inst.argument(0)), inst.result_type());
        let action =
            Action::of(if converts_bits(op) { Op::FConvert } else { op }).filter(|action| action.to == Class::Float);
        let Some(action) = action else { return Ok(None) };
        let carried = |ty: Id| (module.component_width(ty) == 16).then(bfloat);
        let from = if op == Op::ConvertBF16ToFINTEL { carried(source_type) } else { number(source_type, action.from) };
        let to = if op == Op::ConvertFToBF16INTEL { carried(result_type) } else { number(result_type, action.to) };
        let Some((from, to)) = from.zip(to) else { return Ok(None) };
        Conversion::new(action, Modifiers::of(self.decorations, inst.result())?, from, to).map(Some)
    }

    /// Does `inst` on floats. `operands` are the indices of its bfloat operands.
    fn through_float(&mut self, inst: Inst<'_>, operands: &[usize]) -> Result<()> {
        let (single, float) = (Number::Float(Float::SINGLE), self.code.module.float_type(32, None));
        let plain = Action { from: Class::Float, to: Class::Float, clamp: false, stochastic: false };
        let widening = Conversion::new(plain, Modifiers::default(), bfloat(), single)?;
        let mut words = inst.operands().to_vec();
        for &index in operands {
            let ty = self.code.module.with_component(self.code.module.type_of(words[index]), float);
            words[index] = self.routines.call_on_lanes(&mut self.code, widening, ty, &[words[index]])?;
        }
        if !self.types.contains(&inst.result_type()) {
            self.code.push(inst.op(), &words);
            return Ok(());
        }
        let ty = self.code.module.with_component(inst.result_type(), float);
        let wide = self.code.emit(inst.op(), ty, words.get(2..).unwrap_or_default());
        // Both steps have the instruction's modifiers: two roundings in one direction give what one would.
        let action = Action { clamp: Action::of(inst.op()).is_some_and(|action| action.clamp), ..plain };
        let narrowing = Conversion::new(action, Modifiers::of(self.decorations, inst.result())?, single, bfloat())?;
        let rounded = self.routines.call_on_lanes(&mut self.code, narrowing, inst.result_type(), &[wide])?;
        self.code.bind(inst.result(), rounded);
        self.fates.insert(inst.result(), Fate::MoveTo(wide));
        Ok(())
    }
}
