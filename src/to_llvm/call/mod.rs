//! Calls: of the module's own functions, and of the builtins and intrinsics that stand for instructions.

mod intrinsics;
mod names;
mod opencl;
mod spirv_ir;

use foldhash::HashMap;

pub(super) use self::intrinsics::Intrinsics;
use self::names::Spelling;
use super::{Translator, name_of, wrong_operands};
use crate::calls::spirv_names::PREFIX;
use crate::error::Result;
use crate::limits;
use crate::llvm::{self, Attribute, AttributeKind, AttributesId, Call, CallingConvention, ConstantKind, Flags, Global};
use crate::llvm::{AttributeSet, GlobalId, GlobalKind, Name, TypeId, Value, ValueKind};
use crate::mangle;
use crate::options::CallNames;
use crate::spirv::{Id, Inst, Op};

/// An argument of a builtin, with what its mangled name says of it and the IR does not. With a type for its value, it
/// is a parameter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Argument<V = Value> {
    pub(super) value: V,
    /// Of an integer, or of those that a pointer points to.
    pub(super) is_unsigned: bool,
    pub(super) pointee: Option<TypeId>,
    pub(super) qualifier: Qualifier,
    /// The name of its type in OpenCL C, if that is an enum or a struct.
    pub(super) type_name: Option<&'static str>,
}

/// What a pointer's pointee is qualified with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Qualifier {
    None,
    Const,
    Volatile,
    /// `volatile _Atomic`.
    Atomic,
}

impl Argument {
    pub(super) fn of(value: Value) -> Self {
        Argument { value, is_unsigned: false, pointee: None, qualifier: Qualifier::None, type_name: None }
    }

    pub(super) fn unsigned(self) -> Self {
        Argument { is_unsigned: true, ..self }
    }
}

/// How a builtin is declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Style {
    /// Mangled, and without effects.
    Pure,
    Mangled,
    /// Mangled, and giving its result through a pointer before the arguments.
    Indirect,
    /// Not mangled.
    Plain,
    /// Not mangled, with any arguments after the first.
    Variadic,
    Intrinsic,
}

#[derive(Default, Clone, PartialEq, Eq, Hash)]
struct Signature {
    head: Option<(Name, Style, TypeId)>,
    parameters: Vec<Argument<TypeId>>,
}

/// The builtins that are declared so far.
#[derive(Default)]
pub(super) struct Declared {
    functions: HashMap<Signature, GlobalId>,
    /// A buffer, so that finding a function allocates nothing.
    scratch: Signature,
}

/// Whether the work items of a group must reach `op` together. The grammar says so only through its names.
fn is_collective(op: Op) -> bool {
    // Most calls are of extended instructions, which are spared the search.
    op != Op::ExtInst
        && ["Barrier", "Group", "Subgroup", "CooperativeMatrix"].iter().any(|word| name_of(op).contains(word))
}

impl Translator<'_> {
    /// The value of `id` as an argument.
    pub(super) fn argument(&mut self, id: Id) -> Result<Argument> {
        let value = self.value(id)?;
        let pointee = self.ir.address_space(self.ir.type_of(value)).and_then(|_| self.pointee_of(id));
        Ok(Argument { pointee: pointee.map(|pointee| self.ty(pointee)).transpose()?, ..Argument::of(value) })
    }

    pub(super) fn arguments(&mut self, ids: &[Id]) -> Result<Vec<Argument>> {
        ids.iter().map(|&id| self.argument(id)).collect()
    }

    /// Gives the arguments of `call` these attributes, and no others.
    pub(super) fn set_argument_attributes(&mut self, call: Value, sets: &[AttributeSet]) {
        let attributes = self.ir.intern_attributes(Default::default(), Default::default(), sets);
        if let ValueKind::Instruction(id) = call.kind()
            && let llvm::Op::Call(call) = &mut self.ir[id].op
        {
            call.attributes = attributes;
        }
    }

    pub(super) fn function_call(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        let callee = self.value(inst.argument(0))?;
        let mut arguments = std::mem::take(&mut self.body.operands);
        arguments.clear();
        for &id in inst.operands_from(3) {
            arguments.push(self.value(id)?);
        }
        let mut convention = CallingConvention::SPIR_FUNC;
        let mut attributes = AttributesId::NONE;
        let mut declared = None;
        match (callee.kind(), self.ir.constant(callee)) {
            (ValueKind::Global(id), _) if self.ir[id].as_function().is_some() => {
                declared = Some(self.ir[id].value_type);
                attributes = self.symbols.call_attributes.get(&id).copied().unwrap_or_default();
            }
            (_, Some(&ConstantKind::InlineAsm { function_type, .. })) => {
                convention = CallingConvention::C;
                declared = Some(function_type);
            }
            _ if inst.op() != Op::FunctionPointerCallINTEL => return Err(wrong_operands(inst.op())),
            _ => {}
        }
        // Two imports of one name share a declaration, and may differ in type.
        let types = || arguments.iter().map(|&argument| self.ir.type_of(argument));
        let fits = |&declared: &TypeId| {
            let (result, parameters) = self.ir.signature(declared);
            result == ty && types().eq(parameters.iter().copied())
        };
        let function_type = match declared.filter(fits) {
            Some(declared) => declared,
            None if self.spirv.type_of(inst.argument(0)) == inst.result_type()
                || inst.op() == Op::FunctionPointerCallINTEL =>
            {
                attributes = AttributesId::NONE;
                self.ir.function_type(ty, &types().collect::<Vec<_>>(), false)
            }
            None => return Err(wrong_operands(inst.op())),
        };
        let call = Call {
            callee,
            function_type,
            arguments: self.ir.value_lists.add(&arguments),
            attributes,
            convention,
            flags: Flags::NONE,
        };
        self.body.operands = arguments;
        let call = self.emit_as(llvm::Op::Call(call), ty);
        if declared.is_none() && self.decorations.any(inst.result()) {
            let sets = self.argument_attributes(inst, ty)?;
            self.set_argument_attributes(call, &sets);
        }
        Ok(call)
    }

    /// The call that stands for an instruction that LLVM has no operator for.
    pub(super) fn builtin(&mut self, inst: Inst<'_>, ty: TypeId) -> Result<Value> {
        self.symbols.has_collective |= is_collective(inst.op());
        if let Some(value) = self.intrinsic(inst, ty)? {
            return Ok(value);
        }
        if self.options.call_names != CallNames::Spirv
            && let Some(value) = self.opencl_call(inst, ty)?
        {
            return Ok(value);
        }
        self.spirv_call(inst, ty)
    }

    pub(super) fn call_pure(&mut self, name: &str, arguments: &[Argument], result: TypeId) -> Result<Value> {
        self.call_styled(name, Style::Pure, arguments, result)
    }

    fn call_mangled(&mut self, name: &str, arguments: &[Argument], result: TypeId) -> Result<Value> {
        self.call_styled(name, Style::Mangled, arguments, result)
    }

    pub(super) fn call_plain(&mut self, name: &str, arguments: &[Value], result: TypeId) -> Result<Value> {
        let arguments: Vec<_> = arguments.iter().copied().map(Argument::of).collect();
        self.call_styled(name, Style::Plain, &arguments, result)
    }

    /// Calls a builtin that gives a struct, as C does.
    fn call_indirect(&mut self, name: &str, arguments: &[Argument], result: TypeId) -> Result<Value> {
        let pointer = self.temporary(result)?;
        let arguments = [&[Argument { pointee: Some(result), ..Argument::of(pointer) }], arguments].concat();
        self.call_styled(name, Style::Indirect, &arguments, TypeId::VOID)?;
        Ok(self.reload(pointer, result))
    }

    /// Calls a builtin, and declares it if this is the first call.
    fn call_styled(&mut self, name: &str, style: Style, arguments: &[Argument], result: TypeId) -> Result<Value> {
        if self.is_at_module_scope() {
            return Ok(self.stand_in(result));
        }
        // One word can stand for many arguments, in a replicated composite.
        self.budget.spend(arguments.len())?;
        let callee = self.builtin_for(name, style, arguments, result)?;
        let function = self.ir[callee].as_function().copied().unwrap_or_default();
        let values: Vec<Value> = arguments.iter().map(|argument| argument.value).collect();
        let call = Call {
            callee: callee.into(),
            function_type: self.ir[callee].value_type,
            arguments: self.ir.value_lists.add(&values),
            attributes: function.attributes,
            convention: function.convention,
            flags: Flags::NONE,
        };
        Ok(self.emit_as(llvm::Op::Call(call), result))
    }

    fn builtin_for(&mut self, name: &str, style: Style, arguments: &[Argument], result: TypeId) -> Result<GlobalId> {
        let mut signature = std::mem::take(&mut self.declared.scratch);
        signature.head = Some((self.ir.names.intern(name), style, result));
        signature.parameters.clear();
        let fixed = if style == Style::Variadic { 1 } else { arguments.len() };
        for &Argument { value, is_unsigned, pointee, qualifier, type_name } in arguments.iter().take(fixed) {
            let value = self.ir.type_of(value);
            signature.parameters.push(Argument { value, is_unsigned, pointee, qualifier, type_name });
        }
        let callee = match self.declared.functions.get(&signature) {
            Some(&callee) => callee,
            None => {
                let callee = self.declare_builtin(name, style, &signature.parameters, result)?;
                *self.declared.functions.entry(signature.clone()).or_insert(callee)
            }
        };
        self.declared.scratch = signature;
        Ok(callee)
    }

    fn declare_builtin(
        &mut self,
        name: &str,
        style: Style,
        parameters: &[Argument<TypeId>],
        result: TypeId,
    ) -> Result<GlobalId> {
        let spelling = if name.starts_with(PREFIX) { Spelling::Spirv } else { Spelling::OpenCl };
        let symbol = match style {
            Style::Plain | Style::Variadic | Style::Intrinsic => name.to_owned(),
            _ => {
                let visible = parameters.iter().skip((style == Style::Indirect).into());
                let types: Vec<_> = visible
                    .take(limits::MANGLED_TYPES)
                    .map(|parameter| self.mangled_type(parameter, spelling))
                    .collect();
                mangle::mangle(name, &types)
            }
        };
        self.budget.spend(symbol.len())?;
        let types: Vec<_> = parameters.iter().map(|parameter| parameter.value).collect();
        let name = self.ir.names.intern(&symbol);
        let ty = self.ir.function_type(result, &types, style == Style::Variadic);
        // The module may import the same function. One that it defines might be written with this very instruction.
        if let Some(&known) = self.symbols.named.get(&name)
            && self.ir[known].value_type == ty
            && (style == Style::Intrinsic || !self.symbols.defined.contains(&known))
        {
            return Ok(known);
        }
        let attributes = self.builtin_attributes(style, parameters);
        let convention = if style == Style::Intrinsic { CallingConvention::C } else { CallingConvention::SPIR_FUNC };
        let function =
            llvm::Function { convention, attributes, arguments: self.ir.add_arguments(ty), ..Default::default() };
        let pointer_type = self.private_pointer();
        Ok(self.add_own_global(Global::new(name, ty, pointer_type, GlobalKind::Function(function))))
    }

    fn builtin_attributes(&mut self, style: Style, parameters: &[Argument<TypeId>]) -> AttributesId {
        let kinds: &[AttributeKind] = match style {
            // LLVM knows the attributes of its own functions.
            Style::Intrinsic => &[],
            Style::Pure => &[AttributeKind::NoUnwind, AttributeKind::WillReturn, AttributeKind::ReadNone],
            _ => &[AttributeKind::NoUnwind, AttributeKind::Convergent],
        };
        let function = self.ir.attribute_set(&mut kinds.iter().copied().map(Attribute::Flag).collect());
        let returned = parameters.first().and_then(|first| first.pointee).filter(|_| style == Style::Indirect);
        let first = self
            .ir
            .attribute_set(&mut Vec::from_iter(returned.map(|ty| Attribute::Type(AttributeKind::StructRet, ty))));
        self.ir.intern_attributes(function, Default::default(), &[first])
    }
}
