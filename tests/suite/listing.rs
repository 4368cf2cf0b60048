//! A whole SPIR-V module as text that does not depend on the numbers of its ids or the order of its declarations.
//!
//! An id is called by its `OpName` or linkage name, a type or constant by what it is, and any other by a count within
//! its function. What names or decorates an id follows its definition. So a small change gives a small difference.

use std::collections::HashMap;

use rspirv::binary::Disassemble;
use rspirv::dr::{Function, Instruction, Module, Operand};
use rspirv::spirv::{Decoration, Op, OpenclStd100Op, Word};
use spirv_translate::Spirv;

/// A type or constant whose description is longer than this is called by its kind and a count.
const LONGEST_DESCRIPTION: usize = 48;

pub fn listing(module: &Spirv) -> String {
    let module = module.to_rspirv().unwrap();
    let (major, minor) = module.header.as_ref().unwrap().version();
    let mut lister = Lister::new(&module);
    let (definitions, imports): (Vec<&Function>, Vec<_>) =
        module.functions.iter().partition(|function| !function.blocks.is_empty());

    // Code comes first, so that declarations with equal names are counted in the order of their first use.
    let code: Vec<String> = definitions.into_iter().map(|function| lister.function(function)).collect();
    let mut imports: Vec<String> = imports.into_iter().map(|function| lister.function(function)).collect();
    imports.sort();
    let mut text = format!("; SPIR-V {major}.{minor}\n");
    text += &lister.sorted(&module.capabilities);
    text += &lister.sorted(&module.extensions);
    text += &lister.sorted(&module.ext_inst_imports);
    text += &lister.sorted(&module.memory_model);
    text.extend(module.entry_points.iter().map(|entry_point| lister.line(entry_point)));
    text += &lister.sorted(&module.execution_modes);
    text += &lister.sorted(&module.debug_string_source);
    text += &lister.sorted(&module.debug_module_processed);
    text += &lister.sorted(module.annotations.iter().filter(|inst| inst.result_id.is_some()));
    text += "\n";
    text += &lister.sorted(&module.types_global_values);
    text.extend(imports.into_iter().chain(code));
    assert!(lister.notes.is_empty(), "ids are named or decorated, but not defined: {:?}", lister.notes);
    text
}

struct Lister<'a> {
    /// What defines each id that is not local to a function.
    globals: HashMap<Word, &'a Instruction>,
    /// The names and decorations of each id that has not been listed yet.
    notes: HashMap<Word, Vec<&'a Instruction>>,
    names: HashMap<Word, String>,
    /// How many globals have asked for each name.
    claims: HashMap<String, usize>,
}

impl<'a> Lister<'a> {
    fn new(module: &'a Module) -> Self {
        let functions = module.functions.iter().flat_map(|function| &function.def);
        let globals = module.global_inst_iter().chain(functions).filter_map(|inst| Some((inst.result_id?, inst)));
        let mut notes = HashMap::<_, Vec<_>>::new();
        for note in module.debug_names.iter().chain(&module.annotations).filter(|inst| inst.result_id.is_none()) {
            notes.entry(note.operands[0].unwrap_id_ref()).or_default().push(note);
        }
        Lister { globals: globals.collect(), notes, names: HashMap::new(), claims: HashMap::new() }
    }

    /// The name that the module gives to `id`.
    fn given_name(&self, id: Word) -> Option<String> {
        self.notes.get(&id)?.iter().find_map(|note| match &note.operands[1..] {
            [Operand::LiteralString(name)]
            | [Operand::Decoration(Decoration::LinkageAttributes), Operand::LiteralString(name), _] => {
                Some(name.clone())
            }
            _ => None,
        })
    }

    fn name(&mut self, id: Word) -> String {
        if let Some(name) = self.names.get(&id) {
            return name.clone();
        }
        let definition = self.globals[&id];
        // A type may lead back to itself.
        self.names.insert(id, "...".into());
        let name = self.given_name(id).map_or_else(|| self.description(definition), |name| format!("%{name}"));
        let name = claim(&mut self.claims, name);
        self.names.insert(id, name.clone());
        name
    }

    fn description(&mut self, definition: &Instruction) -> String {
        let kind = definition.class.opname.trim_start_matches("Type");
        if !definition.class.opname.starts_with("Type") && !kind.starts_with("Constant") && kind != "Undef" {
            return format!("%{kind}");
        }
        let ty = definition.result_type.map(|ty| self.name(ty)).unwrap_or_default();
        let operands = self.operands(definition);
        let text = match (definition.class.opcode, &operands[..]) {
            (Op::TypeInt, [width, _]) => format!("i{width}"),
            (Op::TypeFloat, [width]) => format!("f{width}"),
            (Op::TypeFloat, [_, encoding]) => encoding.clone(),
            (Op::TypeVector, [component, lanes]) => format!("{component}x{lanes}"),
            (Op::TypePointer, [storage_class, pointee]) => format!("{storage_class}*{pointee}"),
            (Op::Constant | Op::ConstantComposite, _) => format!("{ty}({})", operands.join(",")),
            _ if definition.result_type.is_some() => format!("{ty}({})", kind.trim_start_matches("Constant")),
            (_, []) => kind.to_owned(),
            _ => format!("{kind}<{}>", operands.join(",")),
        };
        if text.len() <= LONGEST_DESCRIPTION { text } else { format!("%{kind}") }
    }

    fn operands(&mut self, inst: &Instruction) -> Vec<String> {
        let set = inst.operands.first().and_then(Operand::id_ref_any).and_then(|set| self.globals.get(&set));
        let is_opencl = set.is_some_and(|set| set.operands == [Operand::from("OpenCL.std")]);
        let show = |operand: &Operand| match (operand.id_ref_any(), operand) {
            (Some(id), _) => self.name(id),
            (_, &Operand::LiteralExtInstInteger(number)) if is_opencl => {
                format!("{:?}", OpenclStd100Op::from_u32(number).unwrap())
            }
            _ => operand.disassemble(),
        };
        inst.operands.iter().map(show).collect()
    }

    fn line(&mut self, inst: &Instruction) -> String {
        let mut words = Vec::from_iter(inst.result_id.map(|id| self.name(id) + " ="));
        words.push(format!("Op{}", inst.class.opname));
        words.extend(inst.result_type.map(|ty| self.name(ty)));
        words.extend(self.operands(inst));
        let notes = inst.result_id.and_then(|id| self.notes.remove(&id)).unwrap_or_default();
        let mut notes: Vec<String> = notes.into_iter().map(|note| self.note(note)).collect();
        notes.sort();
        words.join(" ") + &notes.concat() + "\n"
    }

    fn note(&mut self, note: &Instruction) -> String {
        let operands = self.operands(note);
        match note.class.opcode {
            // The name that the id is called by needs no repeating.
            Op::Name if operands[0].strip_prefix('%') == Some(operands[1].trim_matches('"')) => String::new(),
            Op::Decorate => format!(" [{}]", operands[1..].join(" ")),
            _ => format!(" [Op{} {}]", note.class.opname, operands[1..].join(" ")),
        }
    }

    fn sorted(&mut self, section: impl IntoIterator<Item = &'a Instruction>) -> String {
        let mut lines: Vec<String> = section.into_iter().map(|inst| self.line(inst)).collect();
        lines.sort();
        lines.concat()
    }

    fn function(&mut self, function: &Function) -> String {
        let mut claims = HashMap::new();
        let mut unnamed = 0..;
        for id in function.all_inst_iter().skip(1).filter_map(|inst| inst.result_id) {
            let name = self.given_name(id).unwrap_or_else(|| unnamed.next().unwrap().to_string());
            self.names.insert(id, claim(&mut claims, format!("%{name}")));
        }
        let mut text = String::from("\n");
        for inst in function.all_inst_iter() {
            let is_outer = matches!(inst.class.opcode, Op::Function | Op::FunctionEnd | Op::Label);
            text += if is_outer { "" } else { "  " };
            text += &self.line(inst);
        }
        text
    }
}

/// `name`, with a count if it has been claimed before.
fn claim(claims: &mut HashMap<String, usize>, name: String) -> String {
    let count = claims.entry(name.clone()).or_default();
    *count += 1;
    if *count == 1 { name } else { format!("{name}#{count}") }
}
