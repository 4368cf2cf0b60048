//! Declares the restored builtins: one import for each name and signature.

use super::super::import::{PREFIX, Variant, imports};
use super::super::table::{Class, Format};
use super::plan::Plan;
use crate::calls::types::space::{GENERIC, GLOBAL, PRIVATE};
use crate::error::Result;
use crate::mangle::{self, Scalar};
use crate::spirv::{
    Builder, Capability, Code, Decoration, FunctionControl, FunctionParameterAttribute, Id, LinkageType, Module, Op,
    StorageClass, Stream, Type, TypeId,
};
use foldhash::HashMap;

/// The types of a builtin's result and parameters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    pub(super) result: TypeId,
    pub(super) source: TypeId,
    pub(super) seed: Option<TypeId>,
    pub(super) next_seed: Option<TypeId>,
}

pub(super) struct Declarations {
    code: Code,
    /// By the index in [`Plan::variants`], which saves mangling the name for each call.
    by_call: HashMap<(u32, Signature), Id>,
    /// For each mangled name, the functions that have it, by their types. An export has none that a call can use.
    by_name: HashMap<String, HashMap<Option<TypeId>, Id>>,
}

impl Declarations {
    pub(super) fn new(module: &Module) -> Result<Self> {
        let mut by_name: HashMap<_, HashMap<_, _>> = HashMap::default();
        // An export may implement a builtin with the real instruction. Under the same name it would call itself, so
        // the name is taken, by a function of no type.
        for found in module.annotations() {
            if let Some((name, _)) = found.linkage().filter(|&(_, linkage)| linkage != LinkageType::Import)
                && let Ok(name) = String::from_utf8(name)
                && name.contains(PREFIX)
            {
                by_name.entry(name).or_default().insert(None, found.target());
            }
        }
        for import in imports(module)? {
            by_name.entry(import.symbol).or_default().insert(Some(import.function_type), import.function);
        }
        Ok(Self { code: Code::default(), by_call: HashMap::default(), by_name })
    }

    pub(super) fn finish(self) -> Stream {
        self.code.finish()
    }

    #[inline]
    pub(super) fn get(&mut self, module: &mut Module, variant: u32, plan: &Plan, signature: Signature) -> Id {
        if let Some(&function) = self.by_call.get(&(variant, signature)) {
            return function;
        }
        let function = self.find_or_declare(module, plan.variants[variant as usize], signature);
        *self.by_call.entry((variant, signature)).or_insert(function)
    }

    fn find_or_declare(&mut self, module: &mut Module, variant: Variant, signature: Signature) -> Id {
        let Signature { result, source, seed, next_seed } = signature;
        let parameters: Vec<TypeId> = [Some(source), seed, next_seed].into_iter().flatten().collect();
        let function_type = module.function_type(result, &parameters);
        // Only the first parameter is of the source format. A seed is an `int`.
        let formats = || [variant.builtin.from].into_iter().chain(std::iter::repeat(Format::Int));
        let mangled: Vec<_> =
            parameters.iter().zip(formats()).map(|(&ty, format)| mangled_type(module, ty, format)).collect();
        let stem = mangle::mangle(&variant.to_string(), &mangled);
        let overloads = self.by_name.entry(stem.clone()).or_default();
        if let Some(&function) = overloads.get(&Some(function_type)) {
            return function;
        }
        // A mangled name does not tell the result, so overloads are numbered, as LLVM numbers equal names.
        let symbol = match overloads.len() {
            0 => stem.clone(),
            count => {
                let mut names = (count..).map(|number| format!("{stem}.{number}"));
                names.find(|name| !self.by_name.contains_key(name)).unwrap_or_default()
            }
        };
        let mut builder = Builder::new(module, &mut self.code);
        let function = builder.emit(Op::Function, result, (FunctionControl(0), function_type));
        builder.module.set_name(function, symbol.as_bytes());
        builder.module.set_linkage(function, symbol.as_bytes(), LinkageType::Import);
        describe_integer(builder.module, function, variant.builtin.to);
        for (&ty, format) in parameters.iter().zip(formats()) {
            let parameter = builder.emit(Op::FunctionParameter, ty, ());
            describe_integer(builder.module, parameter, format);
        }
        builder.end_function();
        for name in [stem, symbol] {
            self.by_name.entry(name).or_default().insert(Some(function_type), function);
        }
        function
    }
}

/// Says how a result or parameter of 8 or 16 bits is extended, as clang does for a kernel.
fn describe_integer(module: &mut Module, value: Id, format: Format) {
    let ty = module.type_of(value);
    let Type::Int { width: width @ (8 | 16), .. } = module.ty(module.component_type(ty)) else { return };
    if !module.is_kernel() {
        // A shader may have declared the type for storage only.
        module.request(if width == 8 { Capability::Int8 } else { Capability::Int16 }, "a builtin's operand", value);
    } else if module.component_type(ty) == ty {
        let is_signed = format.info().class == Class::Signed && format.narrow_bits().is_none();
        let attribute = if is_signed { FunctionParameterAttribute::Sext } else { FunctionParameterAttribute::Zext };
        module.decorate(value, Decoration::FuncParamAttr, attribute);
    }
}

fn mangled_type(module: &Module, ty: TypeId, format: Format) -> mangle::Type {
    // `word` is how the Khronos translator spells the component in the name of a matrix type.
    let (scalar, word) = match module.ty(module.component_type(ty)) {
        Type::Float { encoding: Some(_), .. } => (Scalar::BFloat16, "bfloat16"),
        Type::Float { width: 16, .. } => (Scalar::Half, "half"),
        Type::Float { width: 32, .. } => (Scalar::Float, "float"),
        Type::Float { .. } => (Scalar::Double, "double"),
        Type::Int { width, .. } => {
            let words = [(4, "i4"), (8, "char"), (16, "short"), (64, "long")];
            let word = words.into_iter().find(|&(bits, _)| bits == width).map_or("int", |(_, word)| word);
            (Scalar::integer(width, format.info().class != Class::Unsigned).unwrap_or(Scalar::Int), word)
        }
        _ => (Scalar::Int, "int"),
    };
    match module.ty(ty) {
        Type::Pointer { storage_class: StorageClass::Generic, .. } => mangle::Type::from(scalar).pointer_in(GENERIC),
        Type::Pointer { .. } => mangle::Type::from(scalar).pointer_in(PRIVATE),
        Type::CooperativeMatrix { shape, .. } => {
            let sizes = shape.map(|id| module.constant_value(id).unwrap_or(0).to_string()).join("_");
            mangle::Type::Named(format!("__spirv_CooperativeMatrixKHR__{word}_{sizes}")).pointer_in(GLOBAL)
        }
        _ => mangle::Type::from(scalar).with_lanes(module.lanes(ty)),
    }
}
