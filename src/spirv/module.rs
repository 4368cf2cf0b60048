//! The module: its sections, its ids, and the interning of types and constants.

use super::grammar::InstructionSet;
use super::interned::{Interned, Key};
use super::needs::Request;
use super::types::Lanes;
use super::{ByteOrder, Capability, Id, Inst, Op, Stream, Version};

/// The sections of the logical layout, in their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    /// `OpString`, `OpSource` and their like.
    Sources,
    Names,
    Processes,
    Annotations,
    /// Types, constants and global variables.
    Globals,
    /// Functions without a body.
    Declarations,
    Definitions,
}

impl Section {
    pub(crate) const ALL: [Self; 13] = [
        Self::Capabilities,
        Self::Extensions,
        Self::Imports,
        Self::MemoryModel,
        Self::EntryPoints,
        Self::ExecutionModes,
        Self::Sources,
        Self::Names,
        Self::Processes,
        Self::Annotations,
        Self::Globals,
        Self::Declarations,
        Self::Definitions,
    ];
}

/// No id has this bit.
const GLOBAL: u32 = 1 << 31;

/// An instruction of the global section.
#[derive(Debug, Clone, Copy)]
struct Global {
    id: Id,
    offset: u32,
    result_type: Id,
    lanes: Lanes,
}

#[derive(Debug, Clone)]
pub(crate) struct Module {
    pub(crate) version: Version,
    pub(crate) generator: u32,
    pub(crate) byte_order: ByteOrder,
    /// The size of the file that the module came from, which bounds what passes may make of it.
    pub(crate) input_bytes: usize,
    pub(super) schema: u32,
    pub(super) sections: [Stream; Section::ALL.len()],
    /// For each id, the type of its value or 0; for a global, [`GLOBAL`] and its index in `globals`. The length is the
    /// id bound.
    pub(super) ids: Vec<u32>,
    globals: Vec<Global>,
    /// The bound that the module was decoded with, or 0 if it was built here. Later ids are our own work.
    pub(super) decoded_bound: Id,
    /// The globals that [`Module::intern`] may give again.
    interned: Interned,
    /// The globals below this offset are yet to be put in `interned`. Most decoded modules never need that.
    unoffered: usize,
    pub(super) instruction_sets: Vec<(Id, InstructionSet)>,
    pub(super) requests: Vec<Request>,
}

impl Default for Module {
    fn default() -> Self {
        Self {
            version: Version::V1_0,
            generator: 0,
            byte_order: ByteOrder::Little,
            input_bytes: 0,
            schema: 0,
            sections: Default::default(),
            ids: vec![0],
            globals: Vec::new(),
            decoded_bound: 0,
            interned: Interned::default(),
            unoffered: 0,
            instruction_sets: Vec::new(),
            requests: Vec::new(),
        }
    }
}

/// Whether a global of the input can stand in for any equal one. Aggregates are told apart by their decorations.
fn is_interchangeable(op: Op) -> bool {
    op.is_fixed_constant() || op.is_type() && !op.is_aggregate()
}

impl Module {
    /// One more than the greatest id: the length of a side table.
    #[inline]
    pub(crate) fn bound(&self) -> usize {
        self.ids.len()
    }

    /// Whether the module was read as SPIR-V, and not built here.
    pub(crate) fn is_decoded(&self) -> bool {
        self.decoded_bound != 0
    }

    #[inline]
    pub(crate) fn fresh_id(&mut self) -> Id {
        self.ids.push(0);
        (self.ids.len() - 1) as Id
    }

    #[inline]
    fn global_entry(&self, id: Id) -> Option<&Global> {
        self.globals.get(self.ids.get(id as usize)?.checked_sub(GLOBAL)? as usize)
    }

    /// The type of a value, or 0. That of a function is its result type.
    #[inline]
    pub(crate) fn type_of(&self, value: Id) -> Id {
        match self.ids.get(value as usize) {
            Some(&ty) if ty < GLOBAL => ty,
            _ => self.global_entry(value).map_or(0, |global| global.result_type),
        }
    }

    /// Records the type of a value that is written other than through [`Module::define`].
    #[inline]
    pub(crate) fn set_type_of(&mut self, value: Id, result_type: Id) {
        let result_type = if result_type < GLOBAL { result_type } else { 0 };
        match self.ids.get_mut(value as usize) {
            Some(slot) if *slot < GLOBAL => *slot = result_type,
            Some(&mut slot) => self.globals[(slot - GLOBAL) as usize].result_type = result_type,
            None => {}
        }
    }

    /// Gives every value the type that `new_type` makes of its present one.
    pub(crate) fn map_types(&mut self, new_type: impl Fn(Id) -> Id) {
        let locals = self.ids.iter_mut().filter(|slot| **slot < GLOBAL);
        locals.chain(self.globals.iter_mut().map(|global| &mut global.result_type)).for_each(|ty| *ty = new_type(*ty));
    }

    #[inline]
    pub(super) fn lanes_of(&self, ty: Id) -> Lanes {
        self.global_entry(ty).map_or(Lanes::scalar(ty, 0), |global| global.lanes)
    }

    /// Writes `id = op result_type arguments` to `code`.
    #[inline]
    pub(crate) fn define(&mut self, code: &mut Stream, id: Id, op: Op, result_type: Id, arguments: &[u32]) -> Id {
        self.set_type_of(id, result_type);
        code.push_value(op, result_type, id, arguments);
        id
    }

    /// As [`Module::define`], with a fresh id.
    #[inline]
    pub(crate) fn emit(&mut self, code: &mut Stream, op: Op, result_type: Id, arguments: &[u32]) -> Id {
        let id = self.bound() as Id;
        self.ids.push(if result_type < GLOBAL { result_type } else { 0 });
        code.push_value(op, result_type, id, arguments);
        id
    }

    #[inline]
    pub(crate) fn section(&self, section: Section) -> &Stream {
        &self.sections[section as usize]
    }

    /// A section to edit. The global one is indexed: add to it with [`Module::add_global`] or [`Module::intern`],
    /// or replace it with [`Module::put`].
    #[inline]
    pub(crate) fn section_mut(&mut self, section: Section) -> &mut Stream {
        debug_assert_ne!(section, Section::Globals);
        &mut self.sections[section as usize]
    }

    /// Takes a section out, so that it can be read while the module changes.
    pub(crate) fn take(&mut self, section: Section) -> Stream {
        self.replace(section, Stream::default())
    }

    pub(crate) fn put(&mut self, section: Section, stream: Stream) {
        self.replace(section, stream);
    }

    fn replace(&mut self, section: Section, mut stream: Stream) -> Stream {
        let place = &mut self.sections[section as usize];
        // What a pass makes of a section that lacks an instruction lacks it too.
        stream.overlong = place.overlong.or(stream.overlong);
        let old = std::mem::replace(place, stream);
        if section == Section::Globals {
            self.index_globals();
        }
        old
    }

    /// Every instruction, in order.
    pub(crate) fn instructions(&self) -> impl Iterator<Item = Inst<'_>> {
        self.sections.iter().flat_map(Stream::iter)
    }

    /// The declaration of a type, constant or global variable.
    #[inline]
    pub(crate) fn global(&self, id: Id) -> Option<Inst<'_>> {
        self.section(Section::Globals).at(self.global_entry(id)?.offset as usize)
    }

    /// Appends a global as it is, with the result type and result among its `operands`. It is not interned.
    pub(crate) fn add_global(&mut self, op: Op, operands: &[u32]) {
        let offset = self.section(Section::Globals).len();
        self.sections[Section::Globals as usize].push(op, operands);
        if let Some(inst) = self.section(Section::Globals).at(offset) {
            self.record_global(inst.result(), inst.result_type(), offset as u32);
        }
    }

    /// Makes room for so many scalar constants, so that the tables need not grow step by step.
    pub(crate) fn reserve_constants(&mut self, count: usize) {
        /// Those of an `OpConstant` of 64 bits, and one for a use of it in a table.
        const WORDS: usize = 6;
        /// A count is an estimate, and the members of a long string are few constants.
        const MOST: usize = 1 << 18;
        let (count, globals) = (count.min(MOST), &mut self.sections[Section::Globals as usize]);
        globals.words.reserve(count * WORDS);
        self.globals.reserve(count);
    }

    /// The number of words in all sections.
    pub(crate) fn words(&self) -> usize {
        self.sections.iter().map(Stream::len).sum()
    }

    /// The type or constant `op result_type arguments`, declared now if there is none. A type has 0 as `result_type`.
    pub(crate) fn intern(&mut self, op: Op, result_type: Id, arguments: &[u32]) -> Id {
        self.catch_up();
        self.intern_key(Key { op, result_type, arguments })
    }

    /// The `OpConstant` of `ty` for each of `numbers`, of which the low `WORDS` words count.
    pub(crate) fn intern_numbers<const WORDS: usize>(&mut self, ty: Id, numbers: &[u64]) -> Vec<Id> {
        /// More than a processor fetches at once, and far less than its cache holds.
        const BATCH: usize = 64;
        let words = |bits: u64| std::array::from_fn::<_, WORDS, _>(|word| (bits >> (32 * word)) as u32);
        let key = Key { op: Op::Constant, result_type: ty, arguments: &[] };
        let mut ids = Vec::with_capacity(numbers.len());
        self.catch_up();
        for batch in numbers.chunks(BATCH) {
            self.interned.fetch(batch.iter().map(|&bits| self.interned.hash(Key { arguments: &words(bits), ..key })));
            for &bits in batch {
                ids.push(self.intern_key(Key { arguments: &words(bits), ..key }));
            }
        }
        ids
    }

    #[inline(always)]
    fn intern_key(&mut self, key: Key<'_>) -> Id {
        self.interned.find(self.section(Section::Globals), key).unwrap_or_else(|vacancy| {
            let id = self.fresh_id();
            let offset = self.declare(id, key);
            self.interned.insert(vacancy, offset);
            id
        })
    }

    /// Declares `id` as a type or constant that [`Module::intern`] gives from now on, unless it has an equal one.
    pub(crate) fn intern_as(&mut self, id: Id, op: Op, result_type: Id, arguments: &[u32]) {
        self.catch_up();
        let offset = self.declare(id, Key { op, result_type, arguments });
        self.offer(offset);
    }

    /// Appends a type or constant, and gives its offset.
    #[inline(always)]
    fn declare(&mut self, id: Id, Key { op, result_type, arguments }: Key<'_>) -> u32 {
        let globals = &mut self.sections[Section::Globals as usize];
        let offset = globals.len() as u32;
        match result_type {
            0 => globals.push_parts(op, &[id], arguments),
            _ => globals.push_value(op, result_type, id, arguments),
        }
        if globals.len() > offset as usize {
            self.record_global(id, result_type, offset);
        }
        offset
    }

    #[inline]
    fn record_global(&mut self, id: Id, result_type: Id, offset: u32) {
        let index = self.globals.len();
        if let Some(slot) = self.ids.get_mut(id as usize).filter(|_| id != 0) {
            *slot = GLOBAL | index as u32;
            self.globals.push(Global { id, offset, result_type, lanes: Lanes::scalar(id, 0) });
            if result_type == 0 {
                self.globals[index].lanes = self.work_out_lanes(id);
            }
        }
    }

    fn offer(&mut self, offset: u32) {
        let globals = &self.sections[Section::Globals as usize];
        if let Some(Err(vacancy)) = globals.at(offset as usize).map(|inst| self.interned.find(globals, Key::of(inst))) {
            self.interned.insert(vacancy, offset);
        }
    }

    #[inline(always)]
    fn catch_up(&mut self) {
        if self.unoffered != 0 {
            self.offer_indexed();
        }
    }

    #[cold]
    fn offer_indexed(&mut self) {
        let (mut offset, end) = (0, std::mem::take(&mut self.unoffered));
        while let Some(inst) = self.section(Section::Globals).at(offset).filter(|_| offset < end) {
            let length = inst.words().len();
            if is_interchangeable(inst.op()) {
                self.offer(offset as u32);
            }
            offset += length;
        }
    }

    pub(super) fn index_globals(&mut self) {
        self.globals.drain(..).for_each(|global| self.ids[global.id as usize] = global.result_type);
        (self.interned, self.unoffered) = (Interned::default(), self.section(Section::Globals).len());
        let mut offset = 0;
        while let Some(inst) = self.section(Section::Globals).at(offset) {
            let length = inst.words().len();
            self.record_global(inst.result(), inst.result_type(), offset as u32);
            offset += length;
        }
    }

    /// The id of an extended instruction set, imported now if it is not yet.
    pub(crate) fn import_set(&mut self, name: &str) -> Id {
        let imports = self.section(Section::Imports);
        if let Some(import) = imports.iter().find(|inst| inst.op() == Op::ExtInstImport && inst.string(1) == name) {
            return import.result();
        }
        let id = self.fresh_id();
        self.section_mut(Section::Imports).push_string(Op::ExtInstImport, &[id], name.as_bytes(), &[]);
        self.instruction_sets.push((id, InstructionSet::named(name)));
        id
    }

    /// The set that an `OpExtInstImport` names.
    pub(crate) fn instruction_set(&self, import: Id) -> InstructionSet {
        let row = self.instruction_sets.binary_search_by_key(&import, |&(id, _)| id);
        row.map_or(InstructionSet::Unknown, |row| self.instruction_sets[row].1)
    }

    pub(crate) fn set_name(&mut self, id: Id, name: &[u8]) {
        self.section_mut(Section::Names).push_string(Op::Name, &[id], name, &[]);
    }

    /// The capabilities that the module declares explicitly.
    pub(crate) fn capabilities(&self) -> impl Iterator<Item = Capability> {
        let declarations = self.section(Section::Capabilities).iter().filter(|inst| inst.op() == Op::Capability);
        declarations.map(|inst| Capability(inst.operand(0)))
    }

    pub(crate) fn extensions(&self) -> impl Iterator<Item = String> {
        self.section(Section::Extensions).iter().filter(|inst| inst.op() == Op::Extension).map(|inst| inst.string(0))
    }

    /// Whether the module is for OpenCL and its kin, and not for a graphics API.
    pub(crate) fn is_kernel(&self) -> bool {
        let model = self.section(Section::MemoryModel).iter().find(|inst| inst.op() == Op::MemoryModel);
        model.is_none_or(|inst| inst.operand(1) == super::MemoryModel::OpenCL.0)
    }
}
