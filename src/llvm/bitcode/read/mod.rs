//! Reads a module from bitcode: the top level and the globals here, each kind of block in a file of its own.

mod attribute;
mod constant;
mod debug;
mod function;
mod instruction;
mod metadata;
mod symbols;
mod types;

use foldhash::HashMap;

use super::codes::{self, block, module as code, record};
use super::cursor::{Cursor, Entry, Record, damaged};
use crate::error::{Error, Place, Result};
use crate::growth::Budget;
use crate::llvm::build::{is_debug_intrinsic, no_equivalent};
use crate::llvm::debug::Detail;
use crate::llvm::*;

/// The fields of a record that are not read yet.
#[derive(Clone, Copy)]
struct Fields<'r>(&'r [u64]);

impl<'r> Fields<'r> {
    #[inline]
    fn next(&mut self) -> Result<u64> {
        self.0.split_off_first().copied().ok_or_else(too_short)
    }

    /// A field that older releases leave out.
    #[inline]
    fn next_or_zero(&mut self) -> u64 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn take(&mut self, count: u64) -> Result<&'r [u64]> {
        self.0.split_off(..count as usize).ok_or_else(too_short)
    }

    /// The first `N` fields, with zeros for those that are left out.
    fn padded<const N: usize>(self) -> [u64; N] {
        std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0))
    }

    fn is_empty(self) -> bool {
        self.0.is_empty()
    }
}

#[cold]
fn too_short() -> Error {
    damaged("a record is too short")
}

/// Item `index` of a table that earlier records have filled.
#[inline]
fn lookup<T: Copy>(table: &[T], index: u64, what: &str) -> Result<T> {
    table.get(index as usize).copied().ok_or_else(|| undefined(what))
}

/// The same, where 0 stands for none and the items count from 1.
fn lookup_optional<T: Copy + Default>(table: &[T], index: u64, what: &str) -> Result<T> {
    index.checked_sub(1).map_or(Ok(T::default()), |index| lookup(table, index, what))
}

#[cold]
fn undefined(what: &str) -> Error {
    damaged(&format!("a record names {what} that is not defined"))
}

/// A number that is damage, or else comes from a release that is newer than this reader.
#[cold]
fn unknown(what: &str, number: u64) -> Error {
    Error::unsupported(format!("the bitcode has {what} with the unknown number {number}"))
        .with_help("write the module for a SPIR-V target, with one of LLVM 15 to 23")
}

fn alignment(code: u64) -> Result<Align> {
    Align::from_code(code).ok_or_else(|| damaged("an alignment is too large"))
}

/// Undoes the moving of the sign to the lowest bit.
fn signed(field: u64) -> u64 {
    match field {
        1 => 1 << 63,
        _ if field & 1 == 0 => field >> 1,
        _ => (field >> 1).wrapping_neg(),
    }
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    module: Module<'a>,
    detail: Detail,
    string_table: &'a [u8],
    scratch: Vec<u8>,
    types: Vec<TypeId>,
    /// Globals, then constants, then the values of the current function.
    values: Vec<Value>,
    attribute_groups: HashMap<u64, (u64, AttributeSet)>,
    attributes: Vec<AttributesId>,
    sections: Vec<Name>,
    comdats: Vec<Name>,
    scopes: Vec<Name>,
    bundle_tags: Vec<Name>,
    /// Each variable or alias, with the number of the value that it holds.
    contents: Vec<(GlobalId, u64)>,
    /// The functions whose bodies are still to come.
    bodies: std::collections::VecDeque<GlobalId>,
    metadata: metadata::Table<'a>,
    body: function::Body,
    symbols: symbols::Symbols,
}

/// Reads bitcode, bare or in a wrapper. The module is not checked yet.
pub(in crate::llvm) fn read(input: &[u8], budget: Budget, detail: Detail) -> Result<Module<'_>> {
    /// An instruction seldom takes less, with all else that a module has.
    const BYTES_PER_INSTRUCTION: usize = 8;
    let bytes = unwrap(input).filter(|bytes| bytes.starts_with(codes::MAGIC));
    let bytes = bytes.ok_or_else(|| damaged("its wrapper holds no bitcode"))?;
    let mut reader = Reader {
        cursor: Cursor::new(bytes, budget.clone()),
        module: Module::new(),
        detail,
        string_table: string_table(bytes, budget)?,
        scratch: Vec::new(),
        types: Vec::new(),
        values: Vec::new(),
        attribute_groups: HashMap::default(),
        attributes: Vec::new(),
        sections: Vec::new(),
        comdats: Vec::new(),
        scopes: Vec::new(),
        bundle_tags: Vec::new(),
        contents: Vec::new(),
        bodies: Default::default(),
        metadata: Default::default(),
        body: Default::default(),
        symbols: Default::default(),
    };
    // Memory that is reserved and not used costs nothing.
    reader.module.instructions.reserve(bytes.len() / BYTES_PER_INSTRUCTION);
    match reader.top_level() {
        Ok(()) => Ok(reader.module),
        Err(error) => Err(error.at(|| Place::in_binary(format!("byte {}", reader.cursor.byte_offset())))),
    }
}

/// The wrapper is a magic number, a version, the offset and the size of the bitcode, and a CPU type.
fn unwrap(input: &[u8]) -> Option<&[u8]> {
    if !input.starts_with(codes::WRAPPER_MAGIC) {
        return Some(input);
    }
    let word = |index: usize| Some(u32::from_le_bytes(*input.get(4 * index..)?.first_chunk()?) as usize);
    input.get(word(2)?..)?.get(..word(3)?)
}

/// The names of globals, which come after the module.
fn string_table(bytes: &[u8], budget: Budget) -> Result<&[u8]> {
    let mut cursor = Cursor::new(bytes, budget);
    let mut record = Record::default();
    let mut modules = 0;
    while let Some(id) = cursor.next_top_block() {
        modules += usize::from(id == block::MODULE);
        if id == block::STRINGS {
            let scope = cursor.enter(id)?;
            while cursor.next_record(scope, &mut record)? {}
        } else {
            cursor.skip_block()?;
        }
    }
    match modules {
        0 => Err(damaged("it holds no module")),
        1 => Ok(record.blob),
        _ => Err(Error::unsupported("the bitcode holds several modules").with_help("join them with `llvm-link`")),
    }
}

impl<'a> Reader<'a> {
    fn top_level(&mut self) -> Result<()> {
        while let Some(id) = self.cursor.next_top_block() {
            match id {
                block::IDENTIFICATION => self.records(id, |_, record| match (record.code, record.fields()) {
                    (record::EPOCH, &[epoch]) if epoch != 0 => Err(unknown("an epoch", epoch)),
                    _ => Ok(()),
                })?,
                block::MODULE => return self.module_block(),
                _ => self.cursor.skip_block()?,
            }
        }
        Ok(())
    }

    /// Enters a block and shows `visit` each of its records.
    #[inline]
    fn records(&mut self, id: u64, mut visit: impl FnMut(&mut Self, &Record<'a>) -> Result<()>) -> Result<()> {
        let scope = self.cursor.enter(id)?;
        let mut record = Record::default();
        while self.cursor.next_record(scope, &mut record)? {
            visit(self, &record)?;
        }
        Ok(())
    }

    /// Reads a block in which each record is a name.
    fn names(&mut self, id: u64) -> Result<Vec<Name>> {
        let mut names = Vec::new();
        self.records(id, |reader, record| {
            names.push(reader.name(record.fields()));
            Ok(())
        })?;
        Ok(names)
    }

    /// The string that has one byte in each field.
    fn name(&mut self, fields: &[u64]) -> Name {
        self.scratch.clear();
        self.scratch.extend(fields.iter().map(|&field| field as u8));
        self.module.names.intern_bytes(&self.scratch)
    }

    fn table_name(&mut self, fields: &mut Fields) -> Result<Name> {
        let offset = fields.next()? as usize;
        let length = fields.next()? as usize;
        let bytes =
            self.string_table.get(offset..).and_then(|rest| rest.get(..length)).ok_or_else(|| undefined("a name"))?;
        self.cursor.budget.spend(length)?;
        Ok(self.module.names.intern_bytes(bytes))
    }

    #[inline]
    fn ty(&self, index: u64) -> Result<TypeId> {
        lookup(&self.types, index, "a type")
    }

    fn module_block(&mut self) -> Result<()> {
        let scope = self.cursor.enter(block::MODULE)?;
        let mut record = Record::default();
        loop {
            match self.cursor.next(scope, &mut record)? {
                Entry::Record => self.module_record(&record)?,
                Entry::Block(block::INFO) => self.cursor.block_info()?,
                Entry::Block(block::TYPES) => self.types_block()?,
                Entry::Block(id @ block::ATTRIBUTE_GROUPS) => self.records(id, Self::attribute_group)?,
                Entry::Block(id @ block::ATTRIBUTES) => self.records(id, Self::attribute_list)?,
                Entry::Block(block::CONSTANTS) => self.constants_block()?,
                Entry::Block(block::METADATA) => self.metadata_block()?,
                Entry::Block(id @ block::METADATA_KINDS) => self.records(id, Self::metadata_kind)?,
                Entry::Block(id @ block::SYNC_SCOPES) => self.scopes = self.names(id)?,
                Entry::Block(id @ block::BUNDLE_TAGS) => self.bundle_tags = self.names(id)?,
                Entry::Block(block::FUNCTION) => self.function_block()?,
                Entry::Block(_) => self.cursor.skip_block()?,
                Entry::End => return self.finish(),
            }
        }
    }

    fn module_record(&mut self, record: &Record) -> Result<()> {
        let mut fields = Fields(record.fields());
        match record.code {
            code::VERSION if record.fields() != [codes::MODULE_VERSION] => {
                return Err(unknown("a version", fields.next()?));
            }
            code::TRIPLE => self.module.triple = self.name(fields.0),
            code::DATA_LAYOUT => {
                let layout = self.name(fields.0);
                self.module.set_data_layout(layout).map_err(|error| error.at(|| self.module.place_of_data_layout()))?;
            }
            code::ASSEMBLY => self.module.assembly = self.name(fields.0),
            code::SOURCE_FILENAME => self.module.source_filename = self.name(fields.0),
            code::SECTION => {
                let name = self.name(fields.0);
                self.sections.push(name);
            }
            code::COMDAT => self.table_name(&mut fields).map(|name| self.comdats.push(name))?,
            code::VARIABLE | code::FUNCTION | code::ALIAS => {
                let name = self.table_name(&mut fields)?;
                let ty = self.ty(fields.next()?)?;
                let global = Global::new(name, ty, TypeId::VOID, GlobalKind::Variable(Variable::default()));
                let id = self.module.add_global(global);
                self.module[id] = match record.code {
                    code::VARIABLE => self.variable(id, fields)?,
                    code::FUNCTION => self.function(id, fields)?,
                    _ => self.alias(id, fields)?,
                };
                self.values.push(id.into());
            }
            code::IFUNC => return Err(no_equivalent("`ifunc`")),
            _ => {}
        }
        Ok(())
    }

    /// The global `id` with the fields that all kinds have.
    fn global(&mut self, id: GlobalId, address_space: u64, [linkage, visibility, unnamed]: [u64; 3]) -> Result<Global> {
        Ok(Global {
            pointer_type: self.module.pointer_type(address_space as u32),
            linkage: Linkage::from_code(linkage).ok_or_else(|| unknown("a linkage", linkage))?,
            visibility: Visibility::from_code(visibility).unwrap_or(Visibility::Default),
            unnamed_address: UnnamedAddress::from_code(unnamed).unwrap_or(UnnamedAddress::No),
            ..self.module[id]
        })
    }

    fn placed(&self, global: Global, kind: GlobalKind, [align, section, comdat]: [u64; 3]) -> Result<Global> {
        let section = lookup_optional(&self.sections, section, "a section")?;
        let comdat = lookup_optional(&self.comdats, comdat, "a comdat")?;
        Ok(Global { align: alignment(align)?, section, comdat, kind, ..global })
    }

    fn attributes(&self, index: u64) -> Result<AttributesId> {
        lookup_optional(&self.attributes, index, "a list of attributes")
    }

    fn variable(&mut self, id: GlobalId, fields: Fields) -> Result<Global> {
        let [flags, content, linkage, align, section, visibility, thread, unnamed, external, _, comdat, attributes] =
            fields.padded();
        self.contents.extend(content.checked_sub(1).map(|value| (id, value)));
        let variable = Variable {
            initializer: None,
            constant: flags & 1 != 0,
            externally_initialized: external != 0,
            thread_local: thread != 0,
            attributes: self.module[self.attributes(attributes)?].function,
        };
        let global = self.global(id, flags >> 2, [linkage, visibility, unnamed])?;
        self.placed(global, GlobalKind::Variable(variable), [align, section, comdat])
    }

    fn function(&mut self, id: GlobalId, mut fields: Fields) -> Result<Global> {
        let [convention, is_declaration, linkage, attributes, align, section, visibility, _] =
            Fields(fields.take(8)?).padded();
        let [unnamed, prologue, _, comdat, prefix, _personality, _, address_space] = fields.padded();
        if prologue | prefix != 0 {
            return Err(no_equivalent("the `prefix` or `prologue` of a function"));
        }
        let Global { name, value_type, .. } = self.module[id];
        self.cursor.budget.spend(self.module.signature(value_type).1.len())?;
        let convention = calling_convention(convention)?;
        let attributes = self.attributes(attributes)?;
        let function = Function {
            convention,
            attributes,
            arguments: self.module.add_arguments(value_type),
            ..Function::default()
        };
        if is_declaration == 0 {
            self.bodies.push_back(id);
        }
        if is_debug_intrinsic(&self.module[name]) {
            self.module.order.pop();
        }
        let global = self.global(id, address_space, [linkage, visibility, unnamed])?;
        self.placed(global, GlobalKind::Function(function), [align, section, comdat])
    }

    fn alias(&mut self, id: GlobalId, fields: Fields) -> Result<Global> {
        let [address_space, target, linkage, visibility, _, _, unnamed] = fields.padded();
        self.contents.push((id, target));
        Ok(Global {
            kind: GlobalKind::Alias(id.into()),
            ..self.global(id, address_space, [linkage, visibility, unnamed])?
        })
    }

    fn finish(&mut self) -> Result<()> {
        if !self.bodies.is_empty() {
            return Err(damaged("the body of a function is missing"));
        }
        for &(id, value) in &self.contents {
            let value = lookup(&self.values, value, "a constant")?;
            match &mut self.module[id].kind {
                GlobalKind::Variable(variable) => variable.initializer = Some(value),
                kind => *kind = GlobalKind::Alias(value),
            }
        }
        let mut is_taken = vec![false; self.module.names.len()];
        let mut names = self.module.globals.iter().map(|global| global.name).filter(|name| !name.is_empty());
        match names.find(|name| std::mem::replace(&mut is_taken[name.index()], true)) {
            Some(name) => Err(Error::malformed(format!("`@{}` is defined twice", &self.module[name]))),
            None => Ok(()),
        }
    }
}

fn calling_convention(number: u64) -> Result<CallingConvention> {
    u8::try_from(number).map(CallingConvention).map_err(|_| unknown("a calling convention", number))
}
