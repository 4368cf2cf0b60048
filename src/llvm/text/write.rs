//! Writes a module as text that LLVM 19 and later load.

use std::fmt::{self, Write};

use super::literal::widen;
use super::show::{Bounded, Identifier, Quoted};
use super::{CONVENTIONS, FLAG_KEYWORDS};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::outline::{self, DebugNode, Outline};
use crate::llvm::*;

/// LLVM cuts the name of a local value at 1024 bytes, and then refuses it.
const LONGEST_LOCAL_NAME: usize = 1000;

/// How a value or block is named: by number, or by name with a suffix (0 for none) that makes it unique.
#[derive(Clone, Copy, Default)]
struct Label {
    name: Name,
    number: u32,
}

pub(super) struct Writer<'m, 'a> {
    pub(super) module: &'m Module<'a>,
    pub(super) outline: Outline,
    pub(super) out: Bounded,
    globals: Vec<Label>,
    arguments: Vec<Label>,
    blocks: Vec<Label>,
    instructions: Vec<Label>,
    /// For each name, the last function that had a local of that name.
    name_users: Vec<Option<GlobalId>>,
    /// The number of each node. Strings and values have none.
    node_numbers: Vec<u32>,
    pub(super) first_debug_number: u32,
    groups: Interner<AttributeSet>,
}

impl Module<'_> {
    /// The text of a checked module that came from `input_bytes` of input. Text spells a constant out wherever it is
    /// used, so it may be vastly longer than the module, and is then refused.
    pub(crate) fn into_text(mut self, input_bytes: usize) -> Result<String> {
        let outline = Outline::new(&mut self);
        let (mut node_numbers, mut first_debug_number) = (vec![0; self.metadata.len()], 0);
        for &id in outline.metadata.iter().filter(|&&id| matches!(self[id], Metadata::Node { .. })) {
            node_numbers[id.index()] = first_debug_number;
            first_debug_number += 1;
        }
        let most = input_bytes.saturating_mul(limits::TEXT_EXPANSION).saturating_add(limits::EXPANSION_ALLOWANCE);
        let labels = |count| vec![Label::default(); count];
        let mut writer = Writer {
            module: &self,
            outline,
            out: Bounded { text: String::new(), most },
            globals: labels(self.globals.len()),
            arguments: labels(self.arguments.len()),
            blocks: labels(self.blocks.len()),
            instructions: labels(self.instructions.len()),
            name_users: vec![None; self.names.len()],
            node_numbers,
            first_debug_number,
            groups: Interner::default(),
        };
        match writer.whole() {
            Ok(()) => Ok(writer.out.text),
            Err(_) => Err(Error::limit("the length of the text for each byte of input", limits::TEXT_EXPANSION)
                .with_help("write bitcode, with `--emit bc`")),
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
    pub(super) fn quoted(&mut self, before: &str, name: Name) -> fmt::Result {
        write!(self.out, "{before}{}", Quoted(self.module[name].as_bytes()))
    }

    pub(super) fn ty(&mut self, ty: TypeId) -> fmt::Result {
        self.module.write_type(&mut self.out, ty)
    }

    /// Items with commas between them.
    pub(super) fn list<T>(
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
    pub(super) fn words<const N: usize>(&mut self, words: [&str; N]) -> fmt::Result {
        words.into_iter().filter(|word| !word.is_empty()).try_for_each(|word| write!(self, " {word}"))
    }

    fn linkage(&mut self, global: &Global) -> fmt::Result {
        let is_implied =
            global.linkage == Linkage::External && !(global.is_declaration() && global.as_variable().is_some());
        let visibility = if global.visibility == Visibility::Default { "" } else { global.visibility.keyword() };
        self.words([if is_implied { "" } else { global.linkage.keyword() }, visibility])
    }

    pub(super) fn address_space(&mut self, before: &str, pointer: TypeId, default: u32) -> fmt::Result {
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
        self.attachments(global.attachments, ",")?;
        self.group(variable.attributes)?;
        self.write_char('\n')
    }

    fn function(&mut self, id: GlobalId, function: &Function) -> fmt::Result {
        let (module, global) = (self.module, &self.module[id]);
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
        self.address_space("", global.pointer_type, module.layout_address_space('P'))?;
        self.group(module[function.attributes].function)?;
        self.placement(global, "")?;
        if global.is_declaration() {
            return self.write_char('\n');
        }
        if let Some(subprogram) = self.outline.subprogram(id) {
            write!(self.out, " !dbg !{}", self.first_debug_number + subprogram)?;
        }
        self.attachments(global.attachments, "")?;
        self.write_str(" {")?;
        for block in function.blocks.iter() {
            self.label("\n", self.blocks[block.index()])?;
            self.write_str(":\n")?;
            module[block].instructions.iter().try_for_each(|instruction| self.instruction(id, instruction))?;
        }
        self.write_str("}\n")
    }

    fn label_locals(&mut self, id: GlobalId, function: &Function) {
        let (module, mut numbers, mut suffixes) = (self.module, 0.., 1..);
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

    pub(super) fn block(&mut self, before: &str, block: BlockId) -> fmt::Result {
        self.write_str(before)?;
        self.label("%", self.blocks[block.index()])
    }

    pub(super) fn convention(&mut self, CallingConvention(number): CallingConvention) -> fmt::Result {
        match CONVENTIONS.iter().find(|row| row.1 == number) {
            _ if number == 0 => Ok(()),
            Some(row) => self.words([row.0]),
            None => write!(self, " cc {number}"),
        }
    }

    pub(super) fn flags(&mut self, op: &Op) -> fmt::Result {
        let mut left = op.flags();
        for (keyword, flags) in FLAG_KEYWORDS {
            if left.contains(flags) && (keyword, matches!(op, Op::GetElementPtr { .. })) != ("nsw", true) {
                left = left.without(flags);
                self.words([keyword])?;
            }
        }
        Ok(())
    }

    pub(super) fn attributes(&mut self, set: AttributeSet) -> fmt::Result {
        self.module[set].iter().try_for_each(|&attribute| match attribute {
            Attribute::Flag(kind) => self.words([kind.keyword()]),
            Attribute::Int(AttributeKind::Align, bytes) => write!(self, " align {bytes}"),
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

    pub(super) fn group(&mut self, set: AttributeSet) -> fmt::Result {
        if set.is_empty() { Ok(()) } else { write!(self.out, " #{}", self.groups.intern(set)) }
    }

    pub(super) fn typed(&mut self, value: Value) -> fmt::Result {
        self.ty(self.module.type_of(value))?;
        self.write_char(' ')?;
        self.value(value)
    }

    pub(super) fn value(&mut self, value: Value) -> fmt::Result {
        match value.kind() {
            ValueKind::Instruction(id) => self.label("%", self.instructions[id.index()]),
            ValueKind::Argument(id) => self.label("%", self.arguments[id.index()]),
            ValueKind::Global(id) => self.label("@", self.globals[id.index()]),
            ValueKind::Metadata(id) => self.metadata(id),
            ValueKind::Constant(id) => self.constant(value, self.module[id]),
        }
    }

    fn constant(&mut self, value: Value, Constant { ty, kind }: Constant) -> fmt::Result {
        let module = self.module;
        match (kind, module[ty]) {
            (ConstantKind::Undef, _) => self.write_str("undef"),
            (ConstantKind::Poison, _) => self.write_str("poison"),
            (ConstantKind::Zero, Type::Pointer(_)) => self.write_str("null"),
            (ConstantKind::Zero, Type::Token) => self.write_str("none"),
            (ConstantKind::Zero, _) => self.write_str("zeroinitializer"),
            (ConstantKind::Int(bit), Type::Int(1)) => write!(self, "{}", bit != 0),
            (ConstantKind::Int(_), _) => write!(self, "{}", module.as_signed(value).unwrap_or(0)),
            (ConstantKind::Float(bits), Type::Float(FloatKind::Half)) => write!(self, "0xH{bits:04X}"),
            (ConstantKind::Float(bits), Type::Float(FloatKind::BFloat)) => write!(self, "0xR{bits:04X}"),
            (ConstantKind::Float(bits), Type::Float(FloatKind::Float)) => self.double(widen(bits as u32)),
            (ConstantKind::Float(bits), _) => self.double(bits),
            (ConstantKind::Wide(words), Type::Float(_)) => {
                self.write_str("0xL")?;
                module[words].iter().try_for_each(|word| write!(self, "{word:016X}"))
            }
            (ConstantKind::Wide(words), _) => {
                self.write_str("u0x0")?;
                module[words]
                    .iter()
                    .rev()
                    .skip_while(|&&word| word == 0)
                    .try_for_each(|word| write!(self, "{word:016X}"))
            }
            (ConstantKind::Aggregate(members), shape) => self.aggregate(&module[members], shape),
            (ConstantKind::Expression(op), _) => self.expression(&op, ty),
            (ConstantKind::InlineAsm { text, constraints, side_effects, .. }, _) => {
                self.quoted(if side_effects { "asm sideeffect " } else { "asm " }, text)?;
                self.quoted(", ", constraints)
            }
        }
    }

    /// In decimal where a few digits are exact, and else as bits.
    fn double(&mut self, bits: u64) -> fmt::Result {
        let value = f64::from_bits(bits);
        let is_short = value.abs() < 1e9 && (value * 256.0).fract() == 0.0;
        if is_short { write!(self, "{value:?}") } else { write!(self, "0x{bits:016X}") }
    }

    fn aggregate(&mut self, members: &[Value], shape: Type) -> fmt::Result {
        let byte = |&member: &Value| self.module.as_unsigned(member).map(|byte| byte as u8);
        if let Type::Array { element: TypeId::I8, .. } = shape
            && let Some(bytes) = members.iter().map(byte).collect::<Option<Vec<u8>>>()
        {
            return write!(self, "c{}", Quoted(&bytes));
        }
        let (open, close) = match shape {
            Type::Array { .. } => ("[", "]"),
            Type::Vector { .. } => ("<", ">"),
            Type::Struct { packed: true, .. } => ("<{ ", " }>"),
            _ => ("{ ", " }"),
        };
        self.write_str(open)?;
        self.list(members.iter().copied(), Self::typed)?;
        self.write_str(close)
    }

    fn metadata(&mut self, id: MetadataId) -> fmt::Result {
        match self.module[id] {
            Metadata::Null => self.write_str("null"),
            Metadata::String(text) => self.quoted("!", text),
            Metadata::Value(value) => self.typed(value),
            Metadata::Node { .. } => write!(self.out, "!{}", self.node_numbers[id.index()]),
        }
    }

    /// The name of a kind or a list of metadata, which has escapes and no quotes.
    fn metadata_name(&mut self, name: Name) -> fmt::Result {
        self.write_char('!')?;
        self.module[name].bytes().enumerate().try_for_each(|(position, byte)| {
            let is_plain = super::lexer::is_name_byte(byte) && !(position == 0 && byte.is_ascii_digit());
            if is_plain { self.write_char(byte.into()) } else { write!(self, "\\{byte:02X}") }
        })
    }

    pub(super) fn attachments(&mut self, attachments: List<Attachment>, separator: &str) -> fmt::Result {
        self.module[attachments].iter().try_for_each(|attachment| {
            write!(self, "{separator} ")?;
            self.metadata_name(attachment.kind)?;
            self.write_char(' ')?;
            self.metadata(attachment.node)
        })
    }

    fn tuple(&mut self, before: &str, operands: List<MetadataId>) -> fmt::Result {
        write!(self, " = {before}!{{")?;
        self.list(self.module[operands].iter().copied(), Self::metadata)?;
        self.write_str("}\n")
    }

    fn all_metadata(&mut self) -> fmt::Result {
        let module = self.module;
        if !self.outline.debug.is_empty() {
            writeln!(self.out, "!llvm.dbg.cu = !{{!{}}}", self.first_debug_number + outline::UNIT)?;
        }
        for named in &module.named_metadata {
            self.metadata_name(named.name)?;
            self.tuple("", named.operands)?;
        }
        for id in std::mem::take(&mut self.outline.metadata) {
            if let Metadata::Node { operands, distinct } = module[id] {
                self.metadata(id)?;
                self.tuple(if distinct { "distinct " } else { "" }, operands)?;
            }
        }
        let nodes = std::mem::take(&mut self.outline.debug);
        (self.first_debug_number..).zip(nodes.iter()).try_for_each(|(number, &node)| self.debug_node(number, node))
    }

    fn debug_node(&mut self, number: u32, node: DebugNode) -> fmt::Result {
        let first = self.first_debug_number;
        write!(self, "!{number} = ")?;
        match node {
            DebugNode::File(file) => {
                self.quoted("!DIFile(filename: ", file.name)?;
                self.quoted(", directory: ", file.directory)?;
            }
            DebugNode::Unit => {
                let file = first + outline::FIRST_FILE;
                write!(
                    self,
                    "distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !{file}, emissionKind: LineTablesOnly"
                )?;
            }
            DebugNode::Signature => self.write_str("!DISubroutineType(types: !{}")?,
            DebugNode::Subprogram { function, file, line } => {
                let (file, ty, unit) = (first + file, first + outline::SIGNATURE, first + outline::UNIT);
                self.quoted("distinct !DISubprogram(name: ", self.module[function].name)?;
                write!(
                    self,
                    ", scope: !{file}, file: !{file}, line: {line}, type: !{ty}, spFlags: DISPFlagDefinition, unit: !{unit}"
                )?;
            }
            DebugNode::OtherFile { subprogram, file } => {
                write!(
                    self,
                    "!DILexicalBlockFile(scope: !{}, file: !{}, discriminator: 0",
                    first + subprogram,
                    first + file
                )?;
            }
        }
        self.write_str(")\n")
    }
}
