//! The functions and variables that a module imports or exports.

use super::{
    Annotation, Decoration, Decorations, FunctionParameterAttribute, Id, LinkageType, Module, Section, TypeId, view,
};
use crate::error::{Error, Result};
use foldhash::HashSet;

/// A function or variable with linkage.
pub(crate) struct Symbol {
    pub(crate) name: Vec<u8>,
    pub(crate) ty: TypeId,
    /// The variable or the function itself, whose attributes are those of its result.
    pub(crate) own: Value,
    pub(crate) parameters: Vec<Value>,
}

pub(crate) struct Value {
    pub(crate) id: Id,
    /// Those of its `FuncParamAttr` decorations, sorted.
    pub(crate) attributes: Vec<FunctionParameterAttribute>,
}

impl Symbol {
    /// The symbol itself, and then its parameters.
    pub(crate) fn values(&self) -> impl Iterator<Item = &Value> {
        std::iter::once(&self.own).chain(&self.parameters)
    }
}

/// The error for a decoration group that gives its `LinkageAttributes` to a second id.
pub(crate) fn shared_name(id: Id) -> Error {
    Error::unsupported("a decoration group gives one name to several functions or variables")
        .with_help("give each its own LinkageAttributes")
        .about(id)
}

/// The variables and functions whose linkage is `wanted`.
pub(crate) fn with_linkage(module: &Module, wanted: impl Fn(LinkageType) -> bool) -> Result<Vec<Symbol>> {
    let decorations = Decorations::new(module)?;
    let value = |id: Id| {
        let own = decorations.of(id).filter(|found| found.decoration == Decoration::FuncParamAttr);
        let mut attributes: Vec<_> = own.map(|found| FunctionParameterAttribute(found.operand(0))).collect();
        attributes.sort_unstable();
        attributes.dedup();
        Value { id, attributes }
    };
    // The ids that hold a name, some of them groups. A group with many targets would have its name copied for each.
    let mut holders = HashSet::default();
    let mut name_of = |id: Id| {
        let found = decorations.find(id, Decoration::LinkageAttributes);
        if found.is_some_and(|found| !holders.insert(found.target())) {
            return Err(shared_name(id));
        }
        Ok(found.and_then(Annotation::linkage).filter(|&(_, linkage)| wanted(linkage)).map(|(name, _)| name))
    };
    let mut symbols = Vec::new();
    for inst in module.section(Section::Globals).iter().filter(|inst| inst.op().is_variable()) {
        let view::Variable { result_type: ty, result, .. } = view::Variable::of(inst);
        symbols.extend(name_of(result)?.map(|name| Symbol { name, ty, own: value(result), parameters: Vec::new() }));
    }
    for function in module.functions() {
        let view::Function { result, function_type: ty, .. } = function.header;
        if let Some(name) = name_of(result)? {
            let parameters = function.parameters().map(|parameter| value(parameter.result)).collect();
            symbols.push(Symbol { name, ty, own: value(result), parameters });
        }
    }
    Ok(symbols)
}
