//! What a module offers, imports and needs.

mod constants;
mod requirements;
#[cfg(feature = "serde")]
mod serialize;

use crate::builtins::{self, NativeConversion, Shape, Variant};
use crate::calls::spirv_names::imported_instructions;
use crate::error::{Error, Result};
use crate::mangle;
use crate::spirv::grammar::Kind;
use crate::spirv::symbols;
use crate::spirv::{Decorations, Id, LinkageType, Module, Section, Version, view};
pub use constants::{NarrowConstant, SpecConstant};
use foldhash::HashMap;
pub use requirements::Requirement;
use std::collections::BTreeMap;

/// What [`inspect`](crate::inspect()) finds. Enumerants have the names of the specification, and types are written as
/// LLVM writes them. Names are as the module has them: escape them before they reach a terminal.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Report {
    /// The module's version.
    pub version: Version,
    /// Such as `Physical64`.
    pub addressing_model: String,
    /// Such as `OpenCL`.
    pub memory_model: String,
    /// The kernels or shaders.
    pub entry_points: Vec<EntryPoint>,
    /// What a linker or the runtime must supply.
    pub imports: Vec<Symbol>,
    /// What other modules can link to.
    pub exports: Vec<Symbol>,
    /// The builtins in use, sorted by name.
    pub builtins: Vec<BuiltinUse>,
    /// The scalar constants of narrow types.
    pub narrow_constants: Vec<NarrowConstant>,
    /// The constants that a runtime can specialise.
    pub spec_constants: Vec<SpecConstant>,
    /// The capabilities that are declared.
    pub capabilities: Vec<Requirement>,
    /// The extensions that are declared.
    pub extensions: Vec<Requirement>,
    /// The extended instruction sets that are imported.
    pub instruction_sets: Vec<String>,
    /// Reasons why a runtime will not load the module. This is no validation: [`check`](crate::check()) does that.
    pub problems: Vec<String>,
}

/// A kernel or shader.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name by which a runtime finds it.
    pub name: String,
    /// The name as people read it.
    pub demangled: String,
    /// Such as `Kernel`.
    pub execution_model: String,
    /// Each with its operands, such as `LocalSize 8 1 1`.
    pub execution_modes: Vec<String>,
}

/// A function or variable with linkage.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Symbol {
    /// The name by which it is linked.
    pub name: String,
    /// The name as people read it.
    pub demangled: String,
    /// Its type. A long list of members or parameters, or a deep one, ends in `…`.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub signature: String,
    /// The `FuncParamAttr` decorations of a function's result.
    pub result_attributes: Vec<String>,
    /// Those of each parameter.
    pub parameter_attributes: Vec<Vec<String>>,
}

/// How often a module uses a builtin.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct BuiltinUse {
    /// Its main name.
    pub name: String,
    /// As a call of an import.
    pub calls: usize,
    /// As the real instruction.
    pub instructions: usize,
}

pub(crate) fn report(module: &Module) -> Result<Report> {
    let decorations = Decorations::new(module)?;
    let model = module.memory_model();
    let mut problems = Vec::new();
    let builtins = builtin_uses(module, &decorations, &mut problems)?;
    problems.extend(imported_instructions(module)?.into_iter().map(|name| {
        format!("`{name}` is an import and no instruction: check its spelling, or link a library that defines it")
    }));
    let (capabilities, extensions) = requirements::list(module, &mut problems);
    let sets = module.section(Section::Imports).iter().filter_map(view::ExtInstImport::matching);
    Ok(Report {
        version: module.version,
        addressing_model: model.map(|model| format!("{:?}", model.addressing)).unwrap_or_default(),
        memory_model: model.map(|model| format!("{:?}", model.memory)).unwrap_or_default(),
        entry_points: entry_points(module),
        imports: symbols(module, |linkage| linkage == LinkageType::Import)?,
        exports: symbols(module, |linkage| linkage != LinkageType::Import)?,
        builtins,
        narrow_constants: constants::narrow(module),
        spec_constants: constants::specialisable(module, &decorations),
        capabilities,
        extensions,
        instruction_sets: sets.map(|set| set.name.to_string()).collect(),
        problems,
    })
}

fn entry_points(module: &Module) -> Vec<EntryPoint> {
    let mut modes: HashMap<Id, Vec<String>> = HashMap::default();
    for inst in module.section(Section::ExecutionModes).iter().filter(|inst| inst.op().info().is_some()) {
        let view::ExecutionMode { function, mode } = view::ExecutionMode::of(inst);
        let mut text = format!("{:?}", mode.value);
        module.walk(inst, |kind: Kind, range| {
            // The first two operands are the function and the mode itself.
            for &word in inst.operands()[range.clone()].iter().filter(|_| range.start > 1) {
                text += &match (kind.enumerant(word), module.constant_value(Id::from_word(word))) {
                    (Some(enumerant), _) => format!(" {}", enumerant.name()),
                    (_, Some(value)) if kind.is_id() => format!(" {value}"),
                    _ => format!(" {}{word}", if kind.is_id() { "%" } else { "" }),
                };
            }
        });
        modes.entry(function).or_default().push(text);
    }
    // A function with several entry points has its modes listed once, so that the report is in step with the input.
    module
        .entry_points()
        .map(|entry| EntryPoint {
            name: entry.name.to_string(),
            demangled: mangle::display(&entry.name.to_string()).into_owned(),
            execution_model: format!("{:?}", entry.model),
            execution_modes: modes.remove(&entry.function).unwrap_or_default(),
        })
        .collect()
}

fn symbols(module: &Module, wanted: impl Fn(LinkageType) -> bool) -> Result<Vec<Symbol>> {
    let growth = module.allowance.text();
    let mut written = 0;
    let describe = |symbol: symbols::Symbol| {
        let name = String::from_utf8_lossy(&symbol.name).into_owned();
        let signature = module.show_type(symbol.ty);
        // Many symbols may share a type whose text is long.
        written += signature.len();
        growth.check(written)?;
        let show = |value: &symbols::Value| value.attributes.iter().map(|attribute| format!("{attribute:?}")).collect();
        Ok(Symbol {
            demangled: mangle::display(&name).into_owned(),
            name,
            signature,
            result_attributes: show(&symbol.own),
            parameter_attributes: symbol.parameters.iter().map(show).collect(),
        })
    };
    symbols::with_linkage(module, wanted)?.into_iter().map(describe).collect()
}

fn builtin_uses(module: &Module, decorations: &Decorations, problems: &mut Vec<String>) -> Result<Vec<BuiltinUse>> {
    let imports = builtins::imports(module)?;
    if !imports.is_empty() {
        problems.push("builtins are imports, which no runtime resolves: run `spirv-translate to-spv`".into());
    }
    let mut faults = Faults { problems, count: 0 };
    let mut calls: HashMap<Id, usize> = imports.iter().map(|import| (import.function, 0)).collect();
    let mut conversions: HashMap<NativeConversion, usize> = HashMap::default();
    for inst in module.section(Section::Definitions).iter() {
        if let Some(call) = view::FunctionCall::matching(inst) {
            calls.entry(call.function).and_modify(|count| *count += 1);
        }
        match NativeConversion::of(module, decorations, inst) {
            Ok(Some(conversion)) => *conversions.entry(conversion).or_default() += 1,
            Ok(None) => {}
            Err(error) => faults.add(|| Some(error)),
        }
    }
    let mut uses = BTreeMap::new();
    let mut count = |variant: Variant, calls: usize, instructions: usize| {
        let unused = |name: &String| BuiltinUse { name: name.clone(), calls: 0, instructions: 0 };
        let total = uses.entry(variant.to_string()).or_insert_with_key(unused);
        total.calls += calls;
        total.instructions += instructions;
    };
    for import in &imports {
        match import.known.filter(|&variant| Shape::is_accepted(module, variant, import.function_type)) {
            Some(variant) => count(variant, calls[&import.function], 0),
            None => {
                faults.add(|| import.variant().and_then(|known| Shape::of(module, known, import.function_type)).err())
            }
        }
    }
    for (conversion, instructions) in conversions {
        if let Some(variant) = conversion.builtin(module) {
            count(variant, 0, instructions);
        }
    }
    faults.finish();
    Ok(uses.into_values().collect())
}

/// Lists the first wrong builtins and conversions among the problems, and counts the rest. To word one is slow.
struct Faults<'a> {
    problems: &'a mut Vec<String>,
    count: usize,
}

impl Faults<'_> {
    const LISTED: usize = 20;

    fn add(&mut self, error: impl FnOnce() -> Option<Error>) {
        self.count += 1;
        if self.count <= Self::LISTED {
            self.problems.extend(
                error().map(Error::for_command_line).map(|error| format!("{}: {}", error.message(), error.help())),
            );
        }
    }

    fn finish(self) {
        if self.count > Self::LISTED {
            self.problems.push(format!("{} more builtins or conversions are wrong", self.count - Self::LISTED));
        }
    }
}
