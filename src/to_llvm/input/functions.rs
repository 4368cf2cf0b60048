//! The functions of the input, and which of them are kernels.

use foldhash::{HashMap, HashSet};

use super::sets::Sets;
use crate::error::{Error, Result};
use crate::growth::Budget;
use crate::spirv::{self, Decorations, Id, IdMap, Inst, Op, Section, view};

pub(crate) struct Function<'m> {
    pub(crate) header: view::Function,
    source: spirv::Function<'m>,
    has_body: bool,
    /// The `OpLine` that is in force at its header.
    pub(crate) line: Option<view::Line>,
    /// Its name as a kernel, if it is one.
    pub(crate) kernel: Option<String>,
    /// The entry point that does nothing but call it, and is left out, by its place among the functions.
    pub(crate) wrapper: Option<usize>,
}

impl<'m> Function<'m> {
    pub(crate) fn id(&self) -> Id {
        self.header.result
    }

    pub(crate) fn has_body(&self) -> bool {
        self.has_body
    }

    /// The instructions after the header.
    pub(crate) fn code(&self) -> impl Iterator<Item = Inst<'m>> + Clone + use<'m> {
        self.source.instructions().skip(1)
    }

    pub(crate) fn parameters(&self) -> Vec<view::Nullary> {
        self.source.parameters().collect()
    }

    /// The function to which it passes its parameters, if that is all that it does.
    fn sole_callee(&self, sets: &Sets) -> Option<Id> {
        let parameters = self.parameters();
        let is_inert = |inst: Inst<'_>| {
            matches!(inst.op(), Op::FunctionParameter | Op::Label | Op::Line | Op::NoLine) || sets.of(inst).is_some()
        };
        let mut code = self.code().filter(|&inst| !is_inert(inst));
        let call = view::FunctionCall::matching(code.next()?)?;
        let passes_on = call.arguments.iter().copied().eq(parameters.iter().map(|parameter| parameter.result));
        (passes_on && code.take(2).map(Inst::op).eq([Op::Return, Op::FunctionEnd])).then_some(call.function)
    }
}

pub(crate) fn symbol_name(bytes: Vec<u8>, budget: &mut Budget) -> Result<String> {
    // A decoration group can give one long name to many symbols.
    budget.spend(bytes.len())?;
    String::from_utf8(bytes).map_err(|_| Error::malformed("the name of a symbol is not UTF-8"))
}

/// The declarations, and then the definitions.
pub(super) fn list_functions<'m>(
    spirv: &'m spirv::Module,
    decorations: &Decorations,
    sets: &Sets,
    budget: &mut Budget,
) -> Result<Vec<Function<'m>>> {
    let mut functions = Vec::new();
    for section in [Section::Declarations, Section::Definitions] {
        let has_body = section == Section::Definitions;
        let mut line = None;
        for part in spirv.section(section).parts() {
            match part {
                spirv::Part::Function(source) => functions.push(Function {
                    header: source.header,
                    source,
                    has_body,
                    line: line.take(),
                    kernel: None,
                    wrapper: None,
                }),
                spirv::Part::Between(inst) if matches!(inst.op(), Op::Line | Op::NoLine) => {
                    line = view::Line::matching(inst)
                }
                spirv::Part::Between(_) => {}
            }
        }
    }
    if !spirv.section(Section::EntryPoints).is_empty() {
        find_kernels(spirv, decorations, sets, &mut functions, budget)?;
    }
    Ok(functions)
}

/// How often each function is called.
fn count_calls(spirv: &spirv::Module) -> IdMap<u8> {
    let mut calls = IdMap::<u8>::new(spirv.bound());
    for call in spirv.section(Section::Definitions).iter().filter_map(view::FunctionCall::matching) {
        calls.set(call.function, calls.get(call.function).saturating_add(1));
    }
    calls
}

fn find_kernels(
    spirv: &spirv::Module,
    decorations: &Decorations,
    sets: &Sets,
    functions: &mut [Function<'_>],
    budget: &mut Budget,
) -> Result<()> {
    let calls = count_calls(spirv);
    let positions = definitions(functions);
    let entry_points = entry_points(spirv, &positions, &calls, budget)?;
    let entered: HashSet<usize> = entry_points.iter().map(|entry| entry.position).collect();
    let mut debug_names = None;
    for EntryPoint { position, name } in entry_points {
        // An entry point that only calls its namesake gives way to that.
        let mut kernel = position;
        if let Some(callee) = functions[position].sole_callee(sets)
            && let Some(&inner) = positions.get(&callee).filter(|inner| !entered.contains(inner))
            && calls.get(callee) == 1
            && functions[inner].header.function_type == functions[position].header.function_type
        {
            let callee_name = match decorations.linkage(callee) {
                Some((name, _)) => symbol_name(name, budget).map_err(|error| error.about(callee))?,
                None => {
                    let names = debug_names.get_or_insert_with(|| names_of(spirv, &positions));
                    names.remove(&callee).unwrap_or_default()
                }
            };
            if callee_name == name {
                functions[inner].wrapper = Some(position);
                kernel = inner;
            }
        }
        functions[kernel].kernel = Some(name);
    }
    Ok(())
}

/// The place of each function that has a body.
fn definitions(functions: &[Function<'_>]) -> HashMap<Id, usize> {
    let definitions = functions.iter().enumerate().filter(|(_, function)| function.has_body);
    definitions.map(|(position, function)| (function.id(), position)).collect()
}

/// What `OpName` calls each of these functions.
fn names_of(spirv: &spirv::Module, functions: &HashMap<Id, usize>) -> HashMap<Id, String> {
    let names = spirv.section(Section::Names).iter().filter_map(view::Name::matching);
    names.filter(|name| functions.contains_key(&name.target)).map(|name| (name.target, name.name.to_string())).collect()
}

struct EntryPoint {
    /// The place of its function among those of the module.
    position: usize,
    name: String,
}

/// `positions` has the place of each function with a body, and `calls` counts the calls of each.
fn entry_points(
    spirv: &spirv::Module,
    positions: &HashMap<Id, usize>,
    calls: &IdMap<u8>,
    budget: &mut Budget,
) -> Result<Vec<EntryPoint>> {
    let entries = spirv.section(Section::EntryPoints);
    let mut entered = HashSet::default();
    if let Some(id) = entries.iter().map(|inst| view::EntryPoint::of(inst).function).find(|&id| !entered.insert(id)) {
        let error = Error::unsupported("one function is two entry points");
        return Err(error.with_help("give each a function of its own").about(id));
    }
    let entry_point = |inst: Inst<'_>| {
        let view::EntryPoint { function: id, name, .. } = view::EntryPoint::of(inst);
        let Some(&position) = positions.get(&id).filter(|_| inst.op() == Op::EntryPoint) else {
            return Err(Error::malformed("an entry point is not a function with a body"));
        };
        if calls.get(id) > 0 {
            return Err(Error::malformed("an entry point is also called").about(id));
        }
        Ok(EntryPoint { position, name: symbol_name(name.bytes(), budget)? })
    };
    entries.iter().map(entry_point).collect()
}
