//! The functions of the input, and which of them are kernels.

use foldhash::{HashMap, HashSet};

use super::sets::Sets;
use crate::error::{Error, Result};
use crate::growth::Budget;
use crate::spirv::{self, Decorations, Id, Inst, Op, Section, Stream};

pub(crate) struct Function<'m> {
    pub(crate) header: Inst<'m>,
    /// Where its header is.
    stream: &'m Stream,
    offset: usize,
    has_body: bool,
    /// The `OpLine` that is in force at its header.
    pub(crate) line: Option<Inst<'m>>,
    /// Its name as a kernel, if it is one.
    pub(crate) kernel: Option<String>,
    /// The entry point that does nothing but call it, and is left out, by its place among the functions.
    pub(crate) wrapper: Option<usize>,
}

impl<'m> Function<'m> {
    pub(crate) fn id(&self) -> Id {
        self.header.result()
    }

    pub(crate) fn has_body(&self) -> bool {
        self.has_body
    }

    /// The instructions after the header, to the end of its section.
    pub(crate) fn code(&self) -> impl Iterator<Item = Inst<'m>> + Clone + use<'m> {
        let stream = self.stream;
        let mut offset = self.offset;
        std::iter::from_fn(move || {
            let inst = stream.at(offset)?;
            offset += inst.words().len();
            Some(inst)
        })
        .skip(1)
    }

    pub(crate) fn parameters(&self) -> Vec<Inst<'m>> {
        let head = self.code().take_while(|inst| !matches!(inst.op(), Op::Label | Op::FunctionEnd));
        head.filter(|inst| inst.op() == Op::FunctionParameter).collect()
    }

    /// The function to which it passes its parameters, if that is all that it does.
    fn sole_callee(&self, sets: &Sets) -> Option<Id> {
        let parameters = self.parameters();
        let is_inert = |inst: Inst<'_>| {
            matches!(inst.op(), Op::FunctionParameter | Op::Label | Op::Line | Op::NoLine) || sets.of(inst).is_some()
        };
        let mut code = self.code().filter(|&inst| !is_inert(inst));
        let call = code.next().filter(|call| call.op() == Op::FunctionCall)?;
        let (&callee, arguments) = call.arguments().split_first()?;
        let passes_on = arguments.iter().copied().eq(parameters.iter().map(|parameter| parameter.result()));
        (passes_on && code.take(2).map(Inst::op).eq([Op::Return, Op::FunctionEnd])).then_some(callee)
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
    let mut calls = vec![0u8; spirv.bound()];
    for section in [Section::Declarations, Section::Definitions] {
        let stream = spirv.section(section);
        let has_body = section == Section::Definitions;
        let mut line = None;
        for (offset, inst) in stream.with_offsets() {
            match inst.op() {
                Op::Function => functions.push(Function {
                    header: inst,
                    stream,
                    offset,
                    has_body,
                    line,
                    kernel: None,
                    wrapper: None,
                }),
                Op::FunctionCall => {
                    if let Some(count) = calls.get_mut(inst.argument(0) as usize) {
                        *count = count.saturating_add(1);
                    }
                }
                Op::Line => line = Some(inst),
                Op::NoLine | Op::FunctionEnd => line = None,
                _ => {}
            }
        }
    }
    let entry_points = entry_points(spirv, &functions, &calls, budget)?;
    let entered: HashSet<usize> = entry_points.iter().map(|entry| entry.position).collect();
    let positions = definitions(&functions);
    let mut debug_names = None;
    for EntryPoint { position, name } in entry_points {
        // An entry point that only calls its namesake gives way to that.
        let mut kernel = position;
        if let Some(callee) = functions[position].sole_callee(sets)
            && let Some(&inner) = positions.get(&callee).filter(|inner| !entered.contains(inner))
            && calls[callee as usize] == 1
            && functions[inner].header.argument(1) == functions[position].header.argument(1)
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
    Ok(functions)
}

/// The place of each function that has a body.
fn definitions(functions: &[Function<'_>]) -> HashMap<Id, usize> {
    let definitions = functions.iter().enumerate().filter(|(_, function)| function.has_body);
    definitions.map(|(position, function)| (function.id(), position)).collect()
}

/// What `OpName` calls each of these functions.
fn names_of(spirv: &spirv::Module, functions: &HashMap<Id, usize>) -> HashMap<Id, String> {
    let names = spirv.section(Section::Names).iter().filter(|inst| inst.op() == Op::Name);
    names
        .filter(|inst| functions.contains_key(&inst.operand(0)))
        .map(|inst| (inst.operand(0), inst.string(1).to_string()))
        .collect()
}

struct EntryPoint {
    /// Of its function.
    position: usize,
    name: String,
}

/// `calls` counts the calls of each function.
fn entry_points(
    spirv: &spirv::Module,
    functions: &[Function<'_>],
    calls: &[u8],
    budget: &mut Budget,
) -> Result<Vec<EntryPoint>> {
    let positions = definitions(functions);
    let entries = spirv.section(Section::EntryPoints);
    let mut entered = HashSet::default();
    if let Some(id) = entries.iter().map(|inst| inst.operand(1)).find(|&id| !entered.insert(id)) {
        let error = Error::unsupported("one function is two entry points");
        return Err(error.with_help("give each a function of its own").about(id));
    }
    let entry_point = |inst: Inst<'_>| {
        let id = inst.operand(1);
        let Some(&position) = positions.get(&id).filter(|_| inst.op() == Op::EntryPoint) else {
            return Err(Error::malformed("an entry point is not a function with a body"));
        };
        if calls[id as usize] > 0 {
            return Err(Error::malformed("an entry point is also called").about(id));
        }
        Ok(EntryPoint { position, name: symbol_name(inst.string_bytes(2), budget)? })
    };
    entries.iter().map(entry_point).collect()
}
