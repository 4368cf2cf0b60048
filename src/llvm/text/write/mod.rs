//! Writes a module as text that LLVM 19 and later load.

mod constant;
mod debug;
mod instruction;
mod metadata;

use std::fmt::{self, Write};

use crate::error::Result;
use crate::growth::Allowance;
use crate::llvm::outline::Outline;
use crate::llvm::text::CONVENTIONS;
use crate::llvm::text::show::{Bounded, Identifier, Quoted};
use crate::llvm::*;

/// LLVM cuts the name of a local value at 1024 bytes, and then refuses it.
const LONGEST_LOCAL_NAME: usize = 1000;

/// How a value or block is named: by number, or by name with a suffix (0 for none) that makes it unique.
#[derive(Clone, Copy, Default)]
struct Label {
    name: Name,
    number: u32,
}

struct Writer<'m, 'a> {
    module: &'m Module<'a>,
    outline: Outline,
    out: Bounded,
    globals: Vec<Label>,
    arguments: Vec<Label>,
    blocks: Vec<Label>,
    instructions: Vec<Label>,
    /// For each name, the last function that had a local of that name.
    name_users: Vec<Option<GlobalId>>,
    /// The number of each node. Strings, values and expressions have none.
    node_numbers: Vec<u32>,
    groups: Interner<AttributeSet>,
}

impl Module<'_> {
    /// Interns the names of values and blocks, so that equal ones can be told and given a suffix.
    fn share_local_names(&mut self) {
        let arguments = self.arguments.iter_mut().map(|argument| &mut argument.name);
        let blocks = self.blocks.iter_mut().map(|block| &mut block.name);
        let instructions = self.instructions.iter_mut().map(|instruction| &mut instruction.name);
        self.names.reserve(self.names.len());
        arguments.chain(blocks).chain(instructions).for_each(|name| *name = self.names.shared(*name));
    }

    /// The text of a checked module. Text spells a constant out wherever it is
    /// used, so it may be vastly longer than the module, and is then refused.
    pub(crate) fn into_text(mut self, allowance: Allowance) -> Result<String> {
        self.hoist_static_variables();
        self.share_local_names();
        let outline = Outline::new(&mut self);
        let mut node_numbers = vec![0; self.metadata.len()];
        let nodes =
            outline.metadata.iter().filter(|&&id| matches!(self[id], Metadata::Node { .. } | Metadata::Debug { .. }));
        (0..).zip(nodes).for_each(|(number, id)| node_numbers[id.index()] = number);
        let growth = allowance.text();
        let labels = |count| vec![Label::default(); count];
        let mut writer = Writer {
            module: &self,
            outline,
            out: Bounded { text: String::new(), most: growth.most },
            globals: labels(self.globals.len()),
            arguments: labels(self.arguments.len()),
            blocks: labels(self.blocks.len()),
            instructions: labels(self.instructions.len()),
            name_users: vec![None; self.names.len()],
            node_numbers,
            groups: Interner::default(),
        };
        match writer.whole() {
            Ok(()) => Ok(writer.out.text),
            Err(_) => Err(growth.refusal().with_help("write bitcode, with `--emit bc`")),
        }
    }
}

impl Write for Writer<'_, '_> {
    #[inline]
    fn write_str(&mut self, part: &str) -> fmt::Result {
        self.out.write_str(part)
    }
}

impl Writer<'_, '_> {
    fn quoted(&mut self, before: &str, name: Name) -> fmt::Result {
        write!(self.out, "{before}{}", Quoted(self.module[name].as_bytes()))
    }

    fn ty(&mut self, ty: TypeId) -> fmt::Result {
        self.module.write_type(&mut self.out, ty)
    }

    /// Items with commas between them.
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> fmt::Result,
    ) -> fmt::Result {
        items.into_iter().enumerate().try_for_each(|(position, item)| {
            self.write_str(if position == 0 { "" } else { ", " })?;
            write(self, item)
        })
    }

    fn whole(&mut self) -> fmt::Result {
        let module = self.module;
        let properties = [
            ("source_filename = ", module.source_filename),
            ("target datalayout = ", module.data_layout),
            ("target triple = ", module.triple),
        ];
        for (keyword, value) in properties.into_iter().filter(|row| !row.1.is_empty()) {
            self.quoted(keyword, value)?;
            self.write_char('\n')?;
        }
        module[module.assembly]
            .lines()
            .try_for_each(|line| writeln!(self, "module asm {}", Quoted(line.as_bytes())))?;
        self.definitions_of_types()?;
        let mut comdats = Interner::default();
        for (_, global) in module.globals_in_order().filter(|(_, global)| !global.comdat.is_empty()) {
            comdats.intern(global.comdat);
        }
        comdats.iter().try_for_each(|&name| writeln!(self, "${} = comdat any", Identifier(&module[name])))?;
        let mut numbers = 0..;
        for (id, global) in module.globals_in_order() {
            let number = if global.name.is_empty() { numbers.next().unwrap_or(0) } else { 0 };
            self.globals[id.index()] = Label { name: global.name, number };
        }
        self.write_char('\n')?;
        for (id, global) in module.globals_in_order() {
            match &global.kind {
                GlobalKind::Function(function) => self.function(id, function)?,
                _ => self.variable_or_alias(id)?,
            }
        }
        self.write_char('\n')?;
        for (number, &set) in std::mem::take(&mut self.groups).iter().enumerate() {
            write!(self, "attributes #{number} = {{")?;
            self.attributes(set)?;
            self.write_str(" }\n")?;
        }
        self.all_metadata()
    }

    fn definitions_of_types(&mut self) -> fmt::Result {
        for ty in std::mem::take(&mut self.outline.types) {
            if let Type::Struct { identified: true, .. } | Type::Opaque { .. } = self.module[ty] {
                self.ty(ty)?;
                self.write_str(" = type ")?;
                match self.module[ty] {
                    Type::Struct { fields, packed, .. } => self.module.write_fields(&mut self.out, fields, packed)?,
                    _ => self.write_str("opaque")?,
                }
                self.write_char('\n')?;
            }
        }
        Ok(())
    }

    /// Each of the words that is not empty, after a space.
    fn words<const N: usize>(&mut self, words: [&str; N]) -> fmt::Result {
        words.into_iter().filter(|word| !word.is_empty()).try_for_each(|word| write!(self, " {word}"))
    }

    fn linkage(&mut self, global: &Global) -> fmt::Result {
        let is_implied =
            global.linkage == Linkage::External && !(global.is_declaration() && global.as_variable().is_some());
        let visibility = if global.visibility == Visibility::Default { "" } else { global.visibility.keyword() };
        self.words([if is_implied { "" } else { global.linkage.keyword() }, visibility])
    }

    fn address_space(&mut self, before: &str, pointer: TypeId, default: u32) -> fmt::Result {
        match self.module.address_space(pointer) {
            Some(space) if space != default || default != 0 => write!(self, "{before} addrspace({space})"),
            _ => Ok(()),
        }
    }

    /// The section, comdat and alignment of a global, each after `separator`.
    fn placement(&mut self, global: &Global, separator: &str) -> fmt::Result {
        if !global.section.is_empty() {
            self.quoted(&format!("{separator} section "), global.section)?;
        }
        if !global.comdat.is_empty() {
            write!(self.out, "{separator} comdat(${})", Identifier(&self.module[global.comdat]))?;
        }
        global.align.bytes().map_or(Ok(()), |bytes| write!(self, "{separator} align {bytes}"))
    }

    fn variable_or_alias(&mut self, id: GlobalId) -> fmt::Result {
        let global = &self.module[id];
        self.value(id.into())?;
        self.write_str(" =")?;
        self.linkage(global)?;
        let variable = global.as_variable().copied().unwrap_or_default();
        self.words([if variable.thread_local { "thread_local" } else { "" }, global.unnamed_address.keyword()])?;
        if let GlobalKind::Alias(target) = global.kind {
            self.write_str(" alias ")?;
            self.ty(global.value_type)?;
            self.write_str(", ")?;
            if self.module.op_of(target).is_some() { self.value(target) } else { self.typed(target) }?;
            return self.write_char('\n');
        }
        self.address_space("", global.pointer_type, 0)?;
        let initialized = if variable.externally_initialized { "externally_initialized" } else { "" };
        self.words([initialized, if variable.constant { "constant " } else { "global " }])?;
        match variable.initializer {
            Some(initializer) => self.typed(initializer)?,
            None => self.ty(global.value_type)?,
        }
        self.placement(global, ",")?;
        for description in self.module.descriptions_of(id) {
            self.write_str(", !dbg ")?;
            self.metadata(description)?;
        }
        self.attachments(global.attachments, ",")?;
        self.group(variable.attributes)?;
        self.write_char('\n')
    }

    fn function(&mut self, id: GlobalId, function: &Function) -> fmt::Result {
        let module = self.module;
        let global = &self.module[id];
        self.label_locals(id, function);
        self.write_str(if global.is_declaration() { "\ndeclare" } else { "\ndefine" })?;
        self.attachments(if global.is_declaration() { global.attachments } else { List::EMPTY }, "")?;
        self.linkage(global)?;
        self.convention(function.convention)?;
        self.attributes(module[function.attributes].result)?;
        self.write_char(' ')?;
        self.ty(module.signature(global.value_type).0)?;
        self.write_char(' ')?;
        self.value(id.into())?;
        self.write_char('(')?;
        self.list(function.arguments.iter().enumerate(), |this, (position, argument)| {
            this.ty(module[argument].ty)?;
            this.attributes(module.parameter_attributes(function.attributes, position))?;
            if global.is_declaration() {
                Ok(())
            } else {
                this.write_char(' ').and_then(|()| this.value(argument.into()))
            }
        })?;
        if let Type::Function { variadic: true, .. } = module[global.value_type] {
            self.write_str(if function.arguments.is_empty() { "..." } else { ", ..." })?;
        }
        self.write_char(')')?;
        self.words([global.unnamed_address.keyword()])?;
        self.address_space("", global.pointer_type, module.layout_rules.program_space)?;
        self.group(module[function.attributes].function)?;
        self.placement(global, "")?;
        if global.is_declaration() {
            return self.write_char('\n');
        }
        if let Some(subprogram) = module.subprogram_of(function) {
            self.write_str(" !dbg ")?;
            self.metadata(subprogram)?;
        }
        self.attachments(global.attachments, "")?;
        self.write_str(" {")?;
        for block in function.blocks.iter() {
            self.label("\n", self.blocks[block.index()])?;
            self.write_str(":\n")?;
            module[block].instructions.iter().try_for_each(|instruction| self.instruction(function, instruction))?;
        }
        self.write_str("}\n")
    }

    fn label_locals(&mut self, id: GlobalId, function: &Function) {
        let module = self.module;
        let mut numbers = 0..;
        let mut suffixes = 1..;
        let mut label = |name: Name| {
            if name.is_empty() || module[name].len() > LONGEST_LOCAL_NAME {
                return Label { name: Name::EMPTY, number: numbers.next().unwrap_or(0) };
            }
            let is_taken = self.name_users[name.index()].replace(id) == Some(id);
            let is_free = |suffix: &u32| module.names.find(&format!("{}.{suffix}", &module[name])).is_none();
            Label { name, number: if is_taken { suffixes.find(is_free).unwrap_or(0) } else { 0 } }
        };
        function.arguments.iter().for_each(|argument| self.arguments[argument.index()] = label(module[argument].name));
        for block in function.blocks.iter() {
            self.blocks[block.index()] = label(module[block].name);
            for instruction in module[block].instructions.iter().filter(|&id| module[id].ty != TypeId::VOID) {
                self.instructions[instruction.index()] = label(module[instruction].name);
            }
        }
    }

    fn label(&mut self, sigil: &str, Label { name, number }: Label) -> fmt::Result {
        match (&self.module[name], number) {
            ("", _) => write!(self.out, "{sigil}{number}"),
            (name, 0) => write!(self.out, "{sigil}{}", Identifier(name)),
            (name, _) => write!(self.out, "{sigil}{}", Identifier(&format!("{name}.{number}"))),
        }
    }

    fn block(&mut self, before: &str, block: BlockId) -> fmt::Result {
        self.write_str(before)?;
        self.label("%", self.blocks[block.index()])
    }

    fn convention(&mut self, CallingConvention(number): CallingConvention) -> fmt::Result {
        match CONVENTIONS.iter().find(|row| row.1 == number) {
            _ if number == 0 => Ok(()),
            Some(row) => self.words([row.0]),
            None => write!(self, " cc {number}"),
        }
    }

    fn flags(&mut self, op: &Op) -> fmt::Result {
        op.flags().keywords().try_for_each(|(keyword, flags)| match (op, flags) {
            (Op::GetElementPtr { .. }, Flags::NO_SIGNED_WRAP) => self.words(["nusw"]),
            _ => self.words([keyword]),
        })
    }

    fn attributes(&mut self, set: AttributeSet) -> fmt::Result {
        self.module[set].iter().try_for_each(|&attribute| match attribute {
            Attribute::Flag(kind) => self.words([kind.keyword()]),
            Attribute::Int(AttributeKind::Align, bytes) => write!(self, " align {bytes}"),
            Attribute::Int(AttributeKind::Memory, bits) => write!(self, " {}", MemoryEffects::from_bits(bits)),
            Attribute::Int(kind, value) => write!(self, " {}({value})", kind.keyword()),
            Attribute::Type(kind, ty) => {
                write!(self, " {}(", kind.keyword())?;
                self.ty(ty)?;
                self.write_char(')')
            }
            Attribute::String { key, value: Name::EMPTY } => self.quoted(" ", key),
            Attribute::String { key, value } => self.quoted(" ", key).and_then(|()| self.quoted("=", value)),
        })
    }

    fn group(&mut self, set: AttributeSet) -> fmt::Result {
        if set.is_empty() { Ok(()) } else { write!(self.out, " #{}", self.groups.intern(set)) }
    }

    fn typed(&mut self, value: Value) -> fmt::Result {
        self.ty(self.module.type_of(value))?;
        self.write_char(' ')?;
        self.value(value)
    }

    fn value(&mut self, value: Value) -> fmt::Result {
        match value.kind() {
            ValueKind::Instruction(id) => self.label("%", self.instructions[id.index()]),
            ValueKind::Argument(id) => self.label("%", self.arguments[id.index()]),
            ValueKind::Global(id) => self.label("@", self.globals[id.index()]),
            ValueKind::Metadata(id) => self.metadata(id),
            ValueKind::Constant(id) => self.constant(self.module[id]),
        }
    }
}
