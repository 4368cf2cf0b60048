//! Calls: of the module's own functions, and of the builtins and intrinsics that stand for instructions.

use smallvec::SmallVec;

use super::FunctionContext;
use crate::calls::intrinsics::Intrinsic;
use crate::error::Result;
use crate::llvm::{self, Flags, TypeId, Value, ValueKind};
use crate::llvm::{AttributeSet, AttributesId, Call, CallingConvention, ConstantKind};
use crate::spirv::{Inst, Op, view};
use crate::to_llvm::expression::Emit;
use crate::to_llvm::refusals::wrong_operands;
use crate::to_llvm::writer::signature::{Argument, Style};

impl FunctionContext<'_, '_> {
    #[inline(never)]
    pub(super) fn function_call(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        // The three kinds of call have the callee and then its arguments.
        let source = view::FunctionCall::of(inst);
        let callee = self.value(source.function)?;
        let mut arguments = std::mem::take(&mut self.operands);
        arguments.clear();
        for &id in source.arguments {
            arguments.push(self.value(id)?);
        }
        let mut convention = CallingConvention::SPIR_FUNC;
        let mut attributes = AttributesId::NONE;
        let mut declared = None;
        match (callee.kind(), self.writer.ir.constant(callee)) {
            (ValueKind::Global(id), _) if self.writer.ir[id].as_function().is_some() => {
                declared = Some(self.writer.ir[id].value_type);
                attributes = self.writer.symbols.call_attributes.get(&id).copied().unwrap_or_default();
            }
            (_, Some(&ConstantKind::InlineAsm { function_type, .. })) => {
                convention = CallingConvention::C;
                declared = Some(function_type);
            }
            _ if inst.op() != Op::FunctionPointerCallINTEL => return Err(wrong_operands(inst.op())),
            _ => {}
        }
        // Two imports of one name share a declaration, and may differ in type.
        let types = || arguments.iter().map(|&argument| self.writer.ir.type_of(argument));
        let fits = |&declared: &TypeId| {
            let (result, parameters) = self.writer.ir.signature(declared);
            result == ty && types().eq(parameters.iter().copied())
        };
        let function_type = match declared.filter(fits) {
            Some(declared) => declared,
            None if self.input.spirv.type_of(source.function) == source.result_type
                || inst.op() == Op::FunctionPointerCallINTEL =>
            {
                attributes = AttributesId::NONE;
                self.writer.ir.function_type(ty, &types().collect::<Vec<_>>(), false)
            }
            None => return Err(wrong_operands(inst.op())),
        };
        let call = Call {
            callee,
            function_type,
            arguments: self.writer.ir.value_lists.add(&arguments),
            attributes,
            convention,
            flags: Flags::NONE,
        };
        self.operands = arguments;
        let call = self.emit_as(llvm::Op::Call(call), ty);
        if declared.is_none() && self.input.decorations.any(source.result) {
            let sets = self.writer.argument_attributes(inst, ty)?;
            self.set_argument_attributes(call, &sets);
        }
        Ok(call)
    }

    /// Gives the arguments of `call` these attributes, and no others.
    pub(super) fn set_argument_attributes(&mut self, call: Value, sets: &[AttributeSet]) {
        let attributes = self.writer.ir.intern_attributes(Default::default(), Default::default(), sets);
        if let ValueKind::Instruction(id) = call.kind()
            && let llvm::Op::Call(call) = &mut self.writer.ir[id].op
        {
            call.attributes = attributes;
        }
    }

    pub(super) fn call_pure(&mut self, name: &str, arguments: &[Argument], result: TypeId) -> Result<Value> {
        self.call_styled(name, Style::Pure, arguments, result)
    }

    pub(super) fn call_mangled(&mut self, name: &str, arguments: &[Argument], result: TypeId) -> Result<Value> {
        self.call_styled(name, Style::Mangled, arguments, result)
    }

    pub(super) fn call_plain(&mut self, name: &str, arguments: &[Value], result: TypeId) -> Result<Value> {
        let arguments: SmallVec<[_; 4]> = arguments.iter().copied().map(Argument::of).collect();
        self.call_styled(name, Style::Plain, &arguments, result)
    }

    /// Calls a builtin that gives a struct, as C does.
    pub(super) fn call_indirect(&mut self, name: &str, arguments: &[Argument], result: TypeId) -> Result<Value> {
        let pointer = self.temporary(result)?;
        let arguments = [&[Argument { pointee: Some(result), ..Argument::of(pointer) }], arguments].concat();
        self.call_styled(name, Style::Indirect, &arguments, TypeId::VOID)?;
        Ok(self.reload(pointer, result))
    }

    /// Calls the overload of an intrinsic for these types.
    pub(super) fn call_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        overloads: &[TypeId],
        values: &[Value],
        result: TypeId,
    ) -> Result<Value> {
        let name = self.writer.intrinsic_name(intrinsic, overloads)?;
        let arguments: SmallVec<[_; 4]> = values.iter().copied().map(Argument::of).collect();
        self.call_styled(&name, Style::Intrinsic, &arguments, result)
    }

    /// Calls a builtin, and declares it if this is the first call.
    pub(super) fn call_styled(
        &mut self,
        name: &str,
        style: Style,
        arguments: &[Argument],
        result: TypeId,
    ) -> Result<Value> {
        // One word can stand for many arguments, in a replicated composite.
        self.writer.budget.spend(arguments.len())?;
        let callee = self.writer.builtin_for(name, style, arguments, result)?;
        let function = self.writer.ir[callee].as_function().copied().unwrap_or_default();
        let values: SmallVec<[Value; 8]> = arguments.iter().map(|argument| argument.value).collect();
        let call = Call {
            callee: callee.into(),
            function_type: self.writer.ir[callee].value_type,
            arguments: self.writer.ir.value_lists.add(&values),
            attributes: function.attributes,
            convention: function.convention,
            flags: Flags::NONE,
        };
        Ok(self.emit_as(llvm::Op::Call(call), result))
    }
}
