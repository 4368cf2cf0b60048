//! Calls. Each callee is classified once, by its name and type; this file translates those of real functions.

mod arbitrary_fp;
mod avc;
mod check;
mod conversion;
mod enqueue;
mod extended;
mod floats;
mod images;
mod instruction;
mod integers;
mod intrinsics;
mod opencl;
mod specialization;
mod synchronization;

pub(super) use avc::avc_type;
pub(super) use instruction::Argument;
pub(super) use intrinsics::Stack;

use super::built_ins::built_in_named;
use super::{Shape, Subject, Translator, Ty, Val};
use crate::calls::spirv_names::{self, Suffixes};
use crate::error::{Error, Result};
use crate::llvm::{
    Access, AttributeKind, Call, ConstantKind, Function, GlobalId, Handle, Type, TypeId, Value, ValueKind,
};
use crate::mangle;
use crate::spirv::{BuiltIn, Decoration, FPRoundingMode, Id, Op, OpenCl, string_words};

/// What calling a function does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Callee {
    /// It is called: it is defined here or imported.
    Function,
    Intrinsic(intrinsics::Intrinsic),
    /// A core instruction whose operands are the arguments.
    Instruction(Op, Suffixes),
    /// An instruction of OpenCL.std, and the rounding mode that its name adds.
    Extended(OpenCl, Option<FPRoundingMode>),
    BuiltIn(BuiltIn),
    /// A builtin of OpenCL C that takes more than that.
    OpenCl(opencl::Builtin),
}

/// A call of a builtin. A result that is passed back through a pointer is presented as any other.
#[derive(Clone, Copy)]
struct Site<'a> {
    call: &'a Call,
    callee: GlobalId,
    arguments: &'a [Value],
    /// How many arguments of the call come before `arguments`.
    skipped: usize,
    result: TypeId,
}

const WRONG_SIGNATURE: &str = "the call has the wrong arguments or result";

#[cold]
pub(super) fn wrong_signature() -> Error {
    Error::malformed(WRONG_SIGNATURE)
}

impl<'a> Translator<'a> {
    pub(super) fn classify(&self, id: GlobalId, signature: &mangle::Signature) -> Result<Callee> {
        let (global, symbol) = (&self.ir[id], &self.ir[self.ir[id].name]);
        if !global.is_declaration() {
            return Ok(Callee::Function);
        }
        if let Some(name) = symbol.strip_prefix("llvm.") {
            return self.classify_intrinsic(symbol, name);
        }
        let Some((name, _)) = mangle::split(symbol) else { return Ok(Callee::Function) };
        // LLVM appends `.1` and the like to keep names apart.
        let name = name.split('.').next().unwrap_or(name);
        let callee = match name.strip_prefix(spirv_names::PREFIX) {
            Some(rest) => built_in_named(name).map(Callee::BuiltIn).or_else(|| {
                match name.strip_prefix(spirv_names::OPENCL_PREFIX) {
                    Some(rest) => extended::spirv_name(rest),
                    None => instruction::spirv_name(rest),
                }
            }),
            None => self.classify_opencl(name, symbol.starts_with("_Z"), global.value_type, signature),
        };
        Ok(callee.unwrap_or(Callee::Function))
    }

    pub(super) fn call(&mut self, call: &'a Call, result: TypeId) -> Result<Val> {
        let ir = self.ir;
        let target = if matches!(call.callee.kind(), ValueKind::Global(_)) || ir.op_of(call.callee).is_some() {
            self.ir.strip_casts(call.callee)
        } else {
            call.callee
        };
        let Some((id, function)) = ir.as_function(target) else { return self.call_indirectly(call, result) };
        if self.symbol(id).callee.is_none() {
            self.about(Subject::Global(id), |this| this.declare_function(id, &ir[call.arguments]))?;
        }
        let callee = self.symbol(id).callee.unwrap_or(Callee::Function);
        if callee == Callee::Function {
            return match call.function_type == ir[id].value_type {
                true => self.call_directly(id, call, result),
                false => self.call_indirectly(call, result),
            };
        }
        self.body.forbids_contraction |= self.symbol(id).forbids_contraction;
        let site = Site { call, callee: id, arguments: &ir[call.arguments], skipped: 0, result };
        self.builtin_result(callee, site, function).map_err(|error| {
            if error.message() != WRONG_SIGNATURE {
                return error;
            }
            let (name, ty) = (mangle::display(&ir[ir[id].name]), ir.show_type(call.function_type));
            Error::malformed(format!("{WRONG_SIGNATURE} for `{name}`: `{}`", ty.trim_matches('`')))
                .with_help("declare a builtin or intrinsic as its specification does, and give a function of your own another name")
        })
    }

    /// The result of a call of a builtin. One that goes back through a pointer is stored there.
    fn builtin_result(&mut self, callee: Callee, site: Site<'a>, function: &Function) -> Result<Val> {
        let (ir, Site { call, result, .. }) = (self.ir, site);
        let returned = [call.attributes, function.attributes]
            .into_iter()
            .map(|attributes| ir.parameter_attributes(attributes, 0))
            .find(|&set| result == TypeId::VOID && ir.has_attribute(set, AttributeKind::StructRet));
        if let (Some(result), Some((&pointer, arguments))) =
            (returned.and_then(|set| self.indirect_type(set)), site.arguments.split_first())
        {
            let is_composite =
                matches!(callee, Callee::Instruction(Op::SpecConstantComposite | Op::CompositeConstruct, _));
            let result = self.wrapped_number(result).filter(|_| !is_composite).unwrap_or(result);
            let value = self.call_builtin(callee, Site { arguments, skipped: 1, result, ..site })?;
            let pointer = self.operand(pointer)?;
            self.expect_result(value, result)?;
            return self.store_to(pointer, value, Access::PLAIN).map(|()| Val::NONE);
        }
        let value = self.call_builtin(callee, site)?;
        self.expect_result(value, result)?;
        Ok(value)
    }

    /// The only member of a struct such as `sycl::half`, which a builtin takes and gives in place of that number.
    fn wrapped_number(&self, ty: TypeId) -> Option<TypeId> {
        let ir = self.ir;
        let member =
            ir.member_type(ty, 0).filter(|_| matches!(ir[ty], Type::Struct { fields, .. } if fields.len() == 1))?;
        matches!(ir[member], Type::Float(_) | Type::Int(16) | Type::Vector { .. }).then_some(member)
    }

    /// Checks that a builtin gives what it is declared to give.
    fn expect_result(&mut self, value: Val, declared: TypeId) -> Result<()> {
        let fits = declared == TypeId::VOID
            || match (self.ir[declared], self.shape(value.ty)) {
                (Type::Pointer(_), shape) => {
                    matches!(shape, Shape::Pointer(..) | Shape::Handle(..) | Shape::BuiltInAddress)
                }
                _ => value.ty == self.ty(declared)?,
            };
        if fits { Ok(()) } else { Err(wrong_signature()) }
    }

    fn call_builtin(&mut self, callee: Callee, site: Site<'a>) -> Result<Val> {
        match callee {
            Callee::Intrinsic(intrinsic) => self.intrinsic(intrinsic, site),
            Callee::Instruction(op, suffixes) => self.spirv_call(op, suffixes, site),
            Callee::Extended(instruction, rounding) => self.extended_call(instruction, rounding, site),
            Callee::BuiltIn(built_in) => {
                self.ty(site.result).and_then(|ty| self.read_built_in(built_in, site.arguments, ty))
            }
            Callee::OpenCl(builtin) => self.opencl_call(builtin, site),
            Callee::Function => self.call_directly(site.callee, site.call, site.result),
        }
    }

    /// The type that the name of the callee gives argument `index`, if it is a pointer.
    fn named_type(&self, site: Site<'_>, index: usize) -> Option<Ty> {
        self.parameter_types[self.symbols[site.callee.index()].parameters()].get(site.skipped + index).copied()?
    }

    fn call_directly(&mut self, id: GlobalId, call: &Call, result: TypeId) -> Result<Val> {
        let ir = self.ir;
        self.body.uses.note_global(id);
        self.symbol(id).is_called = true;
        let (function, slots) = (self.symbol(id).id, self.symbol(id).parameters());
        let types = slots.map(|slot| move |this: &Self| this.parameter_types[slot]);
        self.emit_call(Op::FunctionCall, &[function], &ir[call.arguments], types, result)
    }

    /// Writes a call whose arguments follow `head`. Each of `types` gives the type of a parameter.
    #[inline]
    fn emit_call(
        &mut self,
        op: Op,
        head: &[Id],
        arguments: &[Value],
        mut types: impl Iterator<Item = impl Fn(&Self) -> Option<Ty>>,
        result: TypeId,
    ) -> Result<Val> {
        let mut operands = self.take_scratch();
        operands.extend(head);
        for (position, &argument) in arguments.iter().enumerate() {
            let mut argument = match types.next().and_then(|ty| ty(self)) {
                Some(ty) => self.operand_as(argument, ty)?,
                None => self.plain_operand(argument)?,
            };
            if !self.body.attachments.is_empty() {
                argument = self.with_cache_controls(argument, position)?;
            }
            operands.push(argument.id);
        }
        let result = self.ty(result)?;
        Ok(self.emit_scratch(op, result, operands))
    }

    fn call_indirectly(&mut self, call: &Call, result: TypeId) -> Result<Val> {
        let ir = self.ir;
        self.body.forbids_contraction = true;
        let (ty, arguments) = (self.ty(call.function_type)?, &ir[call.arguments]);
        let plain = std::iter::empty::<fn(&Self) -> Option<Ty>>();
        if let Some(assembly) = self.assembly(call.callee, ty, result)? {
            return self.emit_call(Op::AsmCallINTEL, &[assembly], arguments, plain, result);
        }
        if (0..arguments.len())
            .any(|index| ir.has_attribute(ir.parameter_attributes(call.attributes, index), AttributeKind::ByVal))
        {
            return Err(Error::unsupported("SPIR-V cannot mark an argument of an indirect call as `byval`")
                .with_help("pass the struct by pointer, or call the function directly"));
        }
        let pointer = self.pointer_to(call.callee, ty)?;
        self.emit_call(Op::FunctionPointerCallINTEL, &[pointer.id], arguments, plain, result)
    }

    /// The declaration of `callee`, if it is inline assembly of the function type `ty`.
    fn assembly(&mut self, callee: Value, ty: Ty, result: TypeId) -> Result<Option<Id>> {
        let ir = self.ir;
        let Some(&ConstantKind::InlineAsm { text, constraints, side_effects, .. }) = ir.constant(callee) else {
            return Ok(None);
        };
        if let Some(&known) = self.constants.assemblies.get(&callee) {
            return Ok(Some(known));
        }
        let words = |name| super::globals::symbol_bytes(&ir[name]).map(|bytes| string_words(bytes).collect::<Vec<_>>());
        let target = self.out.intern(Op::AsmTargetINTEL, 0, &words(ir.triple)?);
        let (result, id) = (self.ty(result)?, self.out.fresh_id());
        let head = vec![self.type_id(result), id, self.type_id(ty), target];
        self.out.add_global(Op::AsmINTEL, &[head, words(text)?, words(constraints)?].concat());
        if side_effects {
            self.out.decorate(id, Decoration::SideEffectsINTEL, &[]);
        }
        self.constants.assemblies.insert(callee, id);
        Ok(Some(id))
    }

    /// The translations of exactly `N` arguments.
    fn operands<const N: usize>(&mut self, arguments: &[Value]) -> Result<[Val; N]> {
        let arguments: &[Value; N] = arguments.try_into().map_err(|_| wrong_signature())?;
        let mut operands = [Val::NONE; N];
        for (operand, &argument) in operands.iter_mut().zip(arguments) {
            *operand = self.operand(argument)?;
        }
        Ok(operands)
    }

    /// As [`Self::operands`], where all have one type, which `accepts` takes.
    fn alike<const N: usize>(&mut self, arguments: &[Value], accepts: fn(&Self, Ty) -> bool) -> Result<[Val; N]> {
        let operands = self.operands(arguments)?;
        let fits = operands.iter().all(|operand| operand.ty == operands[0].ty && accepts(self, operand.ty));
        if fits { Ok(operands) } else { Err(wrong_signature()) }
    }
}
