//! What a module offers, imports and needs.

mod constants;
mod requirements;

use crate::builtins::{self, NativeConversion, Shape, Variant};
use crate::error::{Error, Result};
use crate::growth::Growth;
use crate::mangle;
use crate::passes::link;
use crate::spirv::grammar::Kind;
use crate::spirv::{
    AddressingModel, Decorations, ExecutionMode, ExecutionModel, FunctionParameterAttribute, Id, LinkageType,
    MemoryModel, Module, Op, Section, Version,
};
pub use constants::{NarrowConstant, SpecConstant};
use foldhash::HashMap;
pub use requirements::Requirement;
use std::collections::BTreeMap;

/// What [`inspect`](crate::inspect()) finds. Enumerants have the names of the specification, and types are written as
/// LLVM writes them. Names are as the module has them: escape them before they reach a terminal.
#[derive(Debug, Clone)]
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
    /// Reasons why a runtime will not load the module. This is no validation: `spirv-val` does that.
    pub problems: Vec<String>,
}

/// A kernel or shader.
#[derive(Debug, Clone)]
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
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Symbol {
    /// The name by which it is linked.
    pub name: String,
    /// The name as people read it.
    pub demangled: String,
    /// Its type. A long list of members or parameters, or a deep one, ends in `…`.
    pub signature: String,
    /// The `FuncParamAttr` decorations of a function's result.
    pub result_attributes: Vec<String>,
    /// Those of each parameter.
    pub parameter_attributes: Vec<Vec<String>>,
}

/// How often a module uses a builtin.
#[derive(Debug, Clone)]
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
    let model = module.section(Section::MemoryModel).iter().find(|inst| inst.op() == Op::MemoryModel);
    let [addressing, memory] = [0, 1].map(|index| model.map_or(0, |inst| inst.operand(index)));
    let mut problems = Vec::new();
    let builtins = builtin_uses(module, &decorations, &mut problems)?;
    let (capabilities, extensions) = requirements::list(module, &mut problems);
    Ok(Report {
        version: module.version,
        addressing_model: format!("{:?}", AddressingModel(addressing)),
        memory_model: format!("{:?}", MemoryModel(memory)),
        entry_points: entry_points(module),
        imports: symbols(module, |linkage| linkage == LinkageType::Import)?,
        exports: symbols(module, |linkage| linkage != LinkageType::Import)?,
        builtins,
        narrow_constants: constants::narrow(module),
        spec_constants: constants::specialisable(module, &decorations),
        capabilities,
        extensions,
        problems,
    })
}

fn entry_points(module: &Module) -> Vec<EntryPoint> {
    let mut modes: HashMap<Id, Vec<String>> = HashMap::default();
    for inst in module.section(Section::ExecutionModes).iter().filter(|inst| inst.op().info().is_some()) {
        let mut text = format!("{:?}", ExecutionMode(inst.operand(1)));
        module.walk(inst, |kind: Kind, range| {
            // The first two operands are the function and the mode itself.
            for &word in inst.operands()[range.clone()].iter().filter(|_| range.start > 1) {
                text += &match (kind.enumerant(word), module.constant_value(word)) {
                    (Some(enumerant), _) => format!(" {}", enumerant.name),
                    (_, Some(value)) if kind.is_id() => format!(" {value}"),
                    _ => format!(" {}{word}", if kind.is_id() { "%" } else { "" }),
                };
            }
        });
        modes.entry(inst.operand(0)).or_default().push(text);
    }
    let entries = module.section(Section::EntryPoints).iter().filter(|inst| inst.op() == Op::EntryPoint);
    // A function with several entry points has its modes listed once, so that the report is in step with the input.
    entries
        .map(|inst| EntryPoint {
            name: inst.string(2),
            demangled: mangle::display(&inst.string(2)).into_owned(),
            execution_model: format!("{:?}", ExecutionModel(inst.operand(0))),
            execution_modes: modes.remove(&inst.operand(1)).unwrap_or_default(),
        })
        .collect()
}

fn symbols(module: &Module, wanted: impl Fn(LinkageType) -> bool) -> Result<Vec<Symbol>> {
    let (growth, mut written) = (Growth::of_text(module.input_bytes), 0);
    let describe = |(name, symbol): (Vec<u8>, link::Symbol)| {
        let (name, signature) = (String::from_utf8_lossy(&name).into_owned(), module.show_type(symbol.ty));
        // Many symbols may share a type whose text is long.
        written += signature.len();
        growth.check(written)?;
        let show = |&attribute: &u32| format!("{:?}", FunctionParameterAttribute(attribute));
        let mut attributes = symbol.values.iter().map(|value| value.attributes.iter().map(show).collect());
        Ok(Symbol {
            demangled: mangle::display(&name).into_owned(),
            name,
            signature,
            result_attributes: attributes.next().unwrap_or_default(),
            parameter_attributes: attributes.collect(),
        })
    };
    link::symbols(module, wanted)?.into_iter().map(describe).collect()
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
        if inst.op() == Op::FunctionCall {
            calls.entry(inst.argument(0)).and_modify(|count| *count += 1);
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
            self.problems.extend(error().map(|error| format!("{}: {}", error.message(), error.help())));
        }
    }

    fn finish(self) {
        if self.count > Self::LISTED {
            self.problems.push(format!("{} more builtins or conversions are wrong", self.count - Self::LISTED));
        }
    }
}
