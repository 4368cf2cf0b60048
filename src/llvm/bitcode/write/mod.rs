//! Writes a module as bitcode that LLVM 19 and later load.

mod debug;
mod function;
mod metadata;
mod stream;

use std::iter::repeat_n;

use super::codes::{self, attribute, block, constant, field, module as code, record, ty};
use super::flags_field;
use crate::llvm::outline::Outline;
use crate::llvm::value_table::ValueTable;
use crate::llvm::*;
use stream::Stream;

struct Writer<'m, 'a> {
    module: &'m Module<'a>,
    outline: Outline,
    stream: Stream,
    /// The fields of the record that is being put together.
    fields: Vec<u64>,
    string_table: Vec<u8>,
    type_numbers: Vec<u32>,
    /// Values are numbered: globals, constants, and then those of the current function.
    numbers: ValueTable<u32>,
    locals: function::Locals,
    scopes: Interner<Name>,
    kinds: Interner<Name>,
}

/// Moves the sign to the lowest bit.
fn signed(value: u64) -> u64 {
    if (value as i64) < 0 { value.wrapping_neg() << 1 | 1 } else { value << 1 }
}

impl Module<'_> {
    /// The bitcode of a checked module.
    pub(crate) fn into_bitcode(mut self) -> Vec<u8> {
        /// About what an instruction with a name takes.
        const BYTES_PER_INSTRUCTION: usize = 24;
        let mut outline = Outline::new(&mut self);
        outline.put_strings_first(&mut self);
        // LLVM knows these by number.
        let mut scopes = Interner::default();
        let mut kinds = Interner::default();
        scopes.intern(self.names.intern("singlethread"));
        scopes.intern(Name::EMPTY);
        kinds.intern(self.names.intern("dbg"));
        let mut type_numbers = vec![0; self.types.len()];
        (0..).zip(&outline.types).for_each(|(number, ty)| type_numbers[ty.index()] = number);
        let mut numbers = ValueTable::new(
            repeat_n(0, self.instructions.len()),
            repeat_n(0, self.arguments.len()),
            (0..self.constants.len()).map(|index| (self.order.len() + index) as u32),
            repeat_n(0, self.globals.len()),
            (0..self.metadata.len()).map(|index| outline.metadata_number(MetadataId::new(index))),
        );
        (0..).zip(&self.order).for_each(|(number, &global)| numbers.set(global, number));
        let mut writer = Writer {
            module: &self,
            outline,
            stream: Stream::with_capacity(self.instructions.len() * BYTES_PER_INSTRUCTION),
            fields: Vec::new(),
            string_table: Vec::new(),
            type_numbers,
            numbers,
            locals: function::Locals::default(),
            scopes,
            kinds,
        };
        writer.whole();
        writer.stream.finish()
    }
}

impl Writer<'_, '_> {
    /// Writes the fields so far as a record.
    #[inline]
    fn flush(&mut self, code: u64) {
        self.stream.record(code, &self.fields);
        self.fields.clear();
    }

    #[inline]
    fn ty(&self, ty: TypeId) -> u64 {
        self.type_numbers[ty.index()].into()
    }

    #[inline]
    fn number(&self, value: Value) -> u64 {
        self.numbers.get(value).into()
    }

    fn whole(&mut self) {
        let module = self.module;
        self.stream.enter(block::IDENTIFICATION);
        self.stream.text_record(record::PRODUCER, &[], env!("CARGO_PKG_NAME"));
        self.stream.record(record::EPOCH, &[0]);
        self.stream.leave();
        self.stream.enter(block::MODULE);
        self.stream.record(code::VERSION, &[codes::MODULE_VERSION]);
        self.stream.block_info();
        self.types();
        self.attributes();
        let properties = [
            (code::TRIPLE, module.triple),
            (code::DATA_LAYOUT, module.data_layout),
            (code::ASSEMBLY, module.assembly),
            (code::SOURCE_FILENAME, module.source_filename),
        ];
        for (code, text) in properties.into_iter().filter(|row| !row.1.is_empty()) {
            self.stream.text_record(code, &[], &module[text]);
        }
        self.globals();
        self.constants();
        self.kinds_and_scopes();
        self.metadata();
        for (id, _, function) in module.functions().filter(|(_, global, _)| !global.is_declaration()) {
            self.function(id, function);
        }
        self.stream.leave();
        self.stream.string_table(&self.string_table);
    }

    fn types(&mut self) {
        let module = self.module;
        self.stream.enter(block::TYPES);
        self.stream.record(ty::COUNT, &[self.outline.types.len() as u64]);
        for id in std::mem::take(&mut self.outline.types) {
            if let Type::Struct { name, .. } | Type::Opaque { name } | Type::Target { name, .. } = module[id]
                && !name.is_empty()
            {
                self.stream.text_record(ty::NAME, &[], &module[name]);
            }
            let (code, first) = match module[id] {
                Type::Void => (ty::VOID, None),
                Type::Label => (ty::LABEL, None),
                Type::Metadata => (ty::METADATA, None),
                Type::Token => (ty::TOKEN, None),
                Type::Float(FloatKind::Half) => (ty::HALF, None),
                Type::Float(FloatKind::BFloat) => (ty::BFLOAT, None),
                Type::Float(FloatKind::Float) => (ty::FLOAT, None),
                Type::Float(FloatKind::Double) => (ty::DOUBLE, None),
                Type::Float(FloatKind::Fp128) => (ty::FP128, None),
                Type::Int(width) => (ty::INTEGER, Some(width.into())),
                Type::Pointer(address_space) => (ty::POINTER, Some(address_space.into())),
                Type::Vector { length, .. } => (ty::VECTOR, Some(length.into())),
                Type::Array { length, .. } => (ty::ARRAY, Some(length)),
                Type::Struct { packed, identified: true, .. } => (ty::STRUCT, Some(packed.into())),
                Type::Struct { packed, .. } => (ty::LITERAL_STRUCT, Some(packed.into())),
                Type::Opaque { .. } => (ty::OPAQUE, Some(0)),
                Type::Function { variadic, .. } => (ty::FUNCTION, Some(variadic.into())),
                Type::Target { types, .. } => (ty::TARGET, Some(types.len() as u64)),
            };
            self.fields.extend(first);
            module.type_parts(id).for_each(|part| self.fields.push(self.ty(part)));
            if let Type::Target { integers, .. } = module[id] {
                self.fields.extend(module[integers].iter().map(|&integer| u64::from(integer)));
            }
            self.flush(code);
        }
        self.stream.leave();
    }

    /// A list of attributes has the number of its handle. Those of variables follow, in their order.
    fn attributes(&mut self) {
        let module = self.module;
        let of_variables = module.variables().map(|(.., variable)| variable.attributes).filter(|set| !set.is_empty());
        let of_variables = of_variables.map(|function| Attributes { function, ..Attributes::default() });
        let mut groups = Interner::default();
        let mut lists = Vec::new();
        for list in module.attributes.iter().skip(1).copied().chain(of_variables) {
            let sets = [(attribute::FUNCTION_POSITION, list.function), (0, list.result)].into_iter();
            let sets =
                sets.chain((1..).zip(module[list.parameters].iter().copied())).filter(|(_, set)| !set.is_empty());
            lists.push(sets.map(|group| u64::from(groups.intern(group)) + 1).collect::<Vec<_>>());
        }
        self.stream.enter(block::ATTRIBUTE_GROUPS);
        for (number, &(position, set)) in (1..).zip(groups.iter()) {
            self.fields.extend([number, position]);
            module[set].iter().for_each(|&attribute| self.attribute(attribute));
            self.flush(record::ATTRIBUTE_GROUP);
        }
        self.stream.leave();
        self.stream.enter(block::ATTRIBUTES);
        lists.iter().for_each(|list| self.stream.record(record::ATTRIBUTE_LIST, list));
        self.stream.leave();
    }

    fn attribute(&mut self, attribute: Attribute) {
        let terminated = |name: Name| self.module[name].bytes().map(u64::from).chain([0]);
        match attribute {
            Attribute::Flag(kind) => self.fields.extend([attribute::FLAG, kind as u64]),
            Attribute::Int(kind, value) => self.fields.extend([attribute::INTEGER, kind as u64, value]),
            Attribute::Type(kind, ty) => self.fields.extend([attribute::TYPE, kind as u64, self.ty(ty)]),
            Attribute::String { key, value } => {
                self.fields
                    .extend([attribute::KEY_AND_VALUE].into_iter().chain(terminated(key)).chain(terminated(value)));
            }
        }
    }

    /// Starts a record with a name in the string table.
    fn table_name(&mut self, name: Name) {
        let name = &self.module[name];
        self.fields.extend([self.string_table.len() as u64, name.len() as u64]);
        self.string_table.extend(name.bytes());
    }

    fn globals(&mut self) {
        /// The kind of comdat that keeps any one of its copies.
        const ANY: u64 = 1;
        let module = self.module;
        let mut sections = Interner::default();
        let mut comdats = Interner::default();
        sections.intern(Name::EMPTY);
        comdats.intern(Name::EMPTY);
        let mut variable_attributes = module.attributes.len() as u64..;
        for (_, global) in module.globals_in_order() {
            if sections.find(&global.section).is_none() {
                self.stream.text_record(code::SECTION, &[], &module[global.section]);
            }
            if comdats.find(&global.comdat).is_none() {
                self.table_name(global.comdat);
                self.fields.push(ANY);
                self.flush(code::COMDAT);
            }
            let section = sections.intern(global.section).into();
            let comdat = comdats.intern(global.comdat).into();
            let linkage = global.linkage as u64;
            let visibility = global.visibility as u64;
            let align = global.align.0.into();
            let unnamed = global.unnamed_address as u64;
            let space = module.address_space(global.pointer_type).unwrap_or(0).into();
            self.table_name(global.name);
            self.fields.push(self.ty(global.value_type));
            match global.kind {
                GlobalKind::Variable(variable) => {
                    let flags = space << 2 | field::VARIABLE_EXPLICIT_TYPE | u64::from(variable.constant);
                    let content = variable.initializer.map_or(0, |value| self.number(value) + 1);
                    let attributes =
                        if variable.attributes.is_empty() { 0 } else { variable_attributes.next().unwrap_or(0) };
                    self.fields.extend([
                        flags,
                        content,
                        linkage,
                        align,
                        section,
                        visibility,
                        variable.thread_local.into(),
                    ]);
                    self.fields.extend([unnamed, variable.externally_initialized.into(), 0, comdat, attributes]);
                    self.flush(code::VARIABLE);
                }
                GlobalKind::Function(function) => {
                    let convention = function.convention.0.into();
                    let attributes = function.attributes.0.into();
                    self.fields.extend([
                        convention,
                        global.is_declaration().into(),
                        linkage,
                        attributes,
                        align,
                        section,
                    ]);
                    self.fields.extend([visibility, 0, unnamed, 0, 0, comdat, 0, 0, 0, space]);
                    self.flush(code::FUNCTION);
                }
                GlobalKind::Alias(target) => {
                    self.fields.extend([space, self.number(target), linkage, visibility, 0, 0, unnamed]);
                    self.flush(code::ALIAS);
                }
            }
        }
    }

    fn constants(&mut self) {
        self.stream.enter(block::CONSTANTS);
        let mut current = TypeId::VOID;
        for (index, &Constant { ty, kind }) in self.module.constants.iter().enumerate() {
            if std::mem::replace(&mut current, ty) != ty {
                self.stream.record(constant::SET_TYPE, &[self.ty(ty)]);
            }
            let code = self.constant(ConstantId::new(index).into(), ty, kind);
            self.flush(code);
        }
        self.stream.leave();
    }

    /// Puts the fields of a constant together, and gives the code of its record.
    fn constant(&mut self, value: Value, ty: TypeId, kind: ConstantKind) -> u64 {
        let module = self.module;
        match kind {
            ConstantKind::Undef => constant::UNDEF,
            ConstantKind::Poison => constant::POISON,
            ConstantKind::Zero => constant::NULL,
            ConstantKind::Int(_) => self.with([signed(module.as_signed(value).unwrap_or(0) as u64)], constant::INTEGER),
            ConstantKind::Float(bits) => self.with([bits], constant::FLOAT),
            ConstantKind::Wide(words) if matches!(module[ty], Type::Float(_)) => {
                self.with(module[words].to_vec(), constant::FLOAT)
            }
            ConstantKind::Wide(words) => {
                self.with(module[words].iter().map(|&word| signed(word)), constant::WIDE_INTEGER)
            }
            ConstantKind::Aggregate(members) => {
                module[members].iter().for_each(|&member| self.fields.push(self.number(member)));
                constant::AGGREGATE
            }
            ConstantKind::Numbers(numbers) => self.with(module[numbers].iter().copied(), constant::DATA),
            ConstantKind::InlineAsm { function_type, text, constraints, side_effects } => {
                self.fields.extend([self.ty(function_type), side_effects.into()]);
                let counted =
                    |name: Name| [module[name].len() as u64].into_iter().chain(module[name].bytes().map(u64::from));
                self.with(counted(text).chain(counted(constraints)), constant::INLINE_ASM)
            }
            ConstantKind::Expression(op) => self.expression(&module[op]),
        }
    }

    /// Adds fields, and passes the code of their record on.
    #[inline]
    fn with(&mut self, fields: impl IntoIterator<Item = u64>, code: u64) -> u64 {
        self.fields.extend(fields);
        code
    }

    fn expression(&mut self, op: &Op) -> u64 {
        let mut operands = Vec::new();
        self.module
            .for_each_operand(op, |value| operands.extend([self.ty(self.module.type_of(value)), self.number(value)]));
        let [ta, a, tb, b, tc, c] = std::array::from_fn(|index| operands.get(index).copied().unwrap_or(0));
        match *op {
            Op::Cast { op, .. } => self.with([op as u64, ta, a], constant::CAST),
            Op::Binary { op: kind, .. } => {
                self.with([kind as u64 % field::FLOAT_OPERATOR, a, b, flags_field(op)], constant::BINARY)
            }
            Op::Compare { predicate, .. } => self.with([ta, a, b, predicate as u64], constant::COMPARE),
            Op::Select { .. } => self.with([a, b, c], constant::SELECT),
            Op::ExtractElement { .. } => self.with([ta, a, tb, b], constant::EXTRACT_ELEMENT),
            Op::InsertElement { .. } => self.with([a, b, tc, c], constant::INSERT_ELEMENT),
            Op::ShuffleVector { .. } => self.with([ta, a, b, c], constant::RESIZING_SHUFFLE),
            Op::GetElementPtr { source, .. } => {
                self.with([self.ty(source), flags_field(op)].into_iter().chain(operands), constant::GEP)
            }
            // No other operation is ever a constant.
            _ => self.with([0, a], constant::UNARY),
        }
    }
}
