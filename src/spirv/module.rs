//! The module: its sections, its ids, and the interning of types and constants.

use super::grammar::InstructionSet;
use super::interned::{Interned, Key};
use super::request::Request;
use super::{
    AddressingModel, ByteOrder, Capability, Function, Id, Inst, Label, Literal, Op, OpenCl, Operands, Stream, TypeId,
    Version, view,
};
use crate::growth::Allowance;
use crate::notes::Notes;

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
    result_type: TypeId,
    lanes: Lanes,
}

/// What passes ask of a type for nearly every instruction, worked out once.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lanes {
    pub(super) component: TypeId,
    pub(super) count: u32,
    pub(super) width: u32,
}

impl Lanes {
    pub(super) fn scalar(ty: TypeId, width: u32) -> Self {
        Self { component: ty, count: 1, width }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Module {
    pub(crate) version: Version,
    pub(crate) generator: u32,
    pub(crate) byte_order: ByteOrder,
    /// What passes may make of the file that the module came from.
    pub(crate) allowance: Allowance,
    /// What the translation and the passes have dropped or rewritten on the way to this module.
    pub(crate) notes: Notes,
    pub(super) schema: u32,
    pub(super) sections: [Stream; Section::ALL.len()],
    /// For each id, the type of its value or 0; for a global, [`GLOBAL`] and its index in `globals`. The length is the
    /// id bound.
    pub(super) ids: Vec<u32>,
    globals: Vec<Global>,
    /// The bound that the module was decoded with, unless it was built here. Later ids are our own work.
    pub(super) decoded_bound: Option<usize>,
    /// The first instruction of the input that stood after those of a later section. Decoding has moved it.
    pub(super) disorder: Option<Op>,
    /// The globals that [`Module::intern`] may give again.
    interned: Interned,
    /// The globals below this offset are yet to be put in `interned`. Most decoded modules never need that.
    unoffered: usize,
    /// Where the operands of what is being interned are put together.
    scratch: Vec<u32>,
    pub(super) instruction_sets: Vec<(Id, InstructionSet)>,
    pub(super) requests: Vec<Request>,
}

impl Default for Module {
    fn default() -> Self {
        Self {
            version: Version::V1_0,
            generator: 0,
            byte_order: ByteOrder::Little,
            allowance: Allowance::default(),
            notes: Notes::default(),
            schema: 0,
            sections: Default::default(),
            ids: vec![0],
            globals: Vec::new(),
            decoded_bound: None,
            disorder: None,
            interned: Interned::default(),
            unoffered: 0,
            scratch: Vec::new(),
            instruction_sets: Vec::new(),
            requests: Vec::new(),
        }
    }
}

/// The entry in [`Module::ids`] of a value in a function. A damaged module may give it any word as its type.
#[inline]
fn local_entry(ty: TypeId) -> u32 {
    if ty.word() < GLOBAL { ty.word() } else { TypeId::INVALID.word() }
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
        self.decoded_bound.is_some()
    }

    #[inline]
    pub(crate) fn fresh_id(&mut self) -> Id {
        self.fresh_value(TypeId::INVALID)
    }

    #[inline]
    pub(crate) fn fresh_label(&mut self) -> Label {
        self.fresh_id().as_label()
    }

    /// An id for a value of this type, which is yet to be defined.
    #[inline]
    pub(crate) fn fresh_value(&mut self, ty: TypeId) -> Id {
        self.ids.push(local_entry(ty));
        Id::from_word(self.ids.len() as u32 - 1)
    }

    #[inline]
    fn global_entry(&self, id: Id) -> Option<&Global> {
        self.globals.get(self.ids.get(id.index())?.checked_sub(GLOBAL)? as usize)
    }

    /// The type of a value. That of a function is its result type, and that of any other id is declared nowhere.
    #[inline]
    pub(crate) fn type_of(&self, value: Id) -> TypeId {
        match self.ids.get(value.index()) {
            Some(&ty) if ty < GLOBAL => TypeId::from_word(ty),
            _ => self.global_entry(value).map_or(TypeId::INVALID, |global| global.result_type),
        }
    }

    /// As [`Module::type_of`], for an id that may be no value.
    #[inline]
    pub(crate) fn value_type(&self, id: Id) -> Option<TypeId> {
        Some(self.type_of(id)).filter(|&ty| ty != TypeId::INVALID)
    }

    #[inline]
    pub(crate) fn set_type_of(&mut self, value: Id, ty: TypeId) {
        match self.ids.get_mut(value.index()) {
            Some(slot) if *slot < GLOBAL => *slot = local_entry(ty),
            Some(&mut slot) => self.globals[(slot - GLOBAL) as usize].result_type = ty,
            None => {}
        }
    }

    /// Gives every value the type that `new_type` makes of its present one.
    pub(super) fn map_types(&mut self, new_type: impl Fn(TypeId) -> TypeId) {
        for slot in self.ids.iter_mut().filter(|slot| **slot < GLOBAL) {
            *slot = new_type(TypeId::from_word(*slot)).word();
        }
        for global in &mut self.globals {
            global.result_type = new_type(global.result_type);
        }
    }

    #[inline]
    pub(super) fn lanes_of(&self, ty: TypeId) -> Lanes {
        self.global_entry(ty.id()).map_or(Lanes::scalar(ty, 0), |global| global.lanes)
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

    /// The declarations, and then the definitions.
    pub(crate) fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.section(Section::Declarations).functions().chain(self.section(Section::Definitions).functions())
    }

    /// The declaration of a type, constant or global variable.
    #[inline]
    pub(crate) fn global(&self, id: impl Into<Id>) -> Option<Inst<'_>> {
        self.section(Section::Globals).at(self.global_entry(id.into())?.offset as usize)
    }

    /// Whether both are globals, and stand in this order.
    pub(super) fn is_declared_after(&self, later: Id, earlier: Id) -> bool {
        let both = self.global_entry(later).zip(self.global_entry(earlier));
        both.is_some_and(|(later, earlier)| later.offset > earlier.offset)
    }

    /// Appends a global as it is, with the result type and result among its `operands`. It is not interned.
    pub(crate) fn add_global(&mut self, op: Op, operands: impl Operands) {
        let offset = self.section(Section::Globals).len();
        self.sections[Section::Globals as usize].push(op, operands);
        self.index_global(offset);
    }

    /// Makes room for so many scalar constants, so that the tables need not grow step by step.
    pub(crate) fn reserve_constants(&mut self, count: usize) {
        /// Those of an `OpConstant` of 64 bits, and one for a use of it in a table.
        const WORDS: usize = 6;
        /// A count is an estimate, and the members of a long string are few constants.
        const MOST: usize = 1 << 18;
        let count = count.min(MOST);
        self.sections[Section::Globals as usize].words.reserve(count * WORDS);
        self.globals.reserve(count);
        // Tables repeat many of their numbers, and slots that stay empty only spread the others over more memory.
        self.interned.reserve(count / 3);
    }

    /// Makes room for so many ids besides those of the globals.
    pub(crate) fn reserve_ids(&mut self, count: usize) {
        self.ids.reserve(count + self.globals.capacity());
    }

    /// The number of words in all sections.
    pub(crate) fn words(&self) -> usize {
        self.sections.iter().map(Stream::len).sum()
    }

    /// The type `op arguments`, declared now if there is none.
    #[inline]
    pub(crate) fn intern_type(&mut self, op: Op, arguments: impl Operands) -> TypeId {
        self.scratch.clear();
        arguments.write(&mut self.scratch);
        self.intern_scratch(op, None).as_type()
    }

    /// The constant `op result_type arguments`, declared now if there is none.
    #[inline]
    pub(crate) fn intern(&mut self, op: Op, result_type: TypeId, arguments: impl Operands) -> Id {
        self.scratch.clear();
        arguments.write(&mut self.scratch);
        self.intern_scratch(op, Some(result_type))
    }

    fn intern_scratch(&mut self, op: Op, result_type: Option<TypeId>) -> Id {
        self.catch_up();
        let arguments = std::mem::take(&mut self.scratch);
        let key = Key { op, result_type, arguments: &arguments };
        let id = self.intern_key(self.interned.hash(key), key);
        self.scratch = arguments;
        id
    }

    /// The `OpConstant` of `ty` for each of `numbers`, of which the low `WORDS` words count.
    pub(crate) fn intern_numbers<const WORDS: usize>(&mut self, ty: TypeId, numbers: &[u64]) -> Vec<Id> {
        /// More than a processor fetches at once, and far less than its cache holds.
        const BATCH: usize = 64;
        let words = |bits: u64| std::array::from_fn::<_, WORDS, _>(|word| (bits >> (32 * word)) as u32);
        let key = Key { op: Op::Constant, result_type: Some(ty), arguments: &[] };
        let mut ids = Vec::with_capacity(numbers.len());
        self.catch_up();
        for batch in numbers.chunks(BATCH) {
            let mut hashes = [0; BATCH];
            for (hash, &bits) in hashes.iter_mut().zip(batch) {
                *hash = self.interned.hash(Key { arguments: &words(bits), ..key });
            }
            self.interned.fetch(&hashes[..batch.len()]);
            for (&hash, &bits) in hashes.iter().zip(batch) {
                ids.push(self.intern_key(hash, Key { arguments: &words(bits), ..key }));
            }
        }
        ids
    }

    #[inline(always)]
    fn intern_key(&mut self, hash: u32, key: Key<'_>) -> Id {
        self.interned.find(self.section(Section::Globals), hash, key).unwrap_or_else(|vacancy| {
            let id = self.fresh_id();
            let offset = self.declare(id, key);
            self.interned.insert(vacancy, offset);
            id
        })
    }

    /// As [`Module::add_global`], for a type or constant that interning gives from now on, unless it has an equal one.
    pub(crate) fn add_interned(&mut self, op: Op, operands: impl Operands) {
        self.catch_up();
        let offset = self.section(Section::Globals).len();
        self.add_global(op, operands);
        self.offer(offset as u32);
    }

    /// Appends a type or constant, and gives its offset.
    #[inline(always)]
    fn declare(&mut self, id: Id, Key { op, result_type, arguments }: Key<'_>) -> u32 {
        let globals = &mut self.sections[Section::Globals as usize];
        let offset = globals.len() as u32;
        match result_type {
            None => globals.push(op, (id, arguments)),
            Some(ty) => globals.push_value(op, ty, id, arguments),
        }
        if globals.len() > offset as usize {
            self.record_global(id, result_type, offset);
        }
        offset
    }

    #[inline]
    fn record_global(&mut self, id: Id, result_type: Option<TypeId>, offset: u32) {
        let index = self.globals.len();
        let Some(slot) = self.ids.get_mut(id.index()) else { return };
        *slot = GLOBAL | index as u32;
        let lanes = Lanes::scalar(id.as_type(), 0);
        self.globals.push(Global { id, offset, result_type: result_type.unwrap_or(TypeId::INVALID), lanes });
        if result_type.is_none() {
            self.globals[index].lanes = self.work_out_lanes(id.as_type());
        }
    }

    /// Records the global at `offset`, and gives the offset after it.
    #[inline]
    fn index_global(&mut self, offset: usize) -> Option<usize> {
        let inst = self.section(Section::Globals).at(offset)?;
        let next = offset + inst.words().len();
        if let Some(id) = inst.result() {
            self.record_global(id, inst.result_type(), offset as u32);
        }
        Some(next)
    }

    fn offer(&mut self, offset: u32) {
        let globals = &self.sections[Section::Globals as usize];
        let Some(key) = globals.at(offset as usize).map(Key::of) else { return };
        if let Err(vacancy) = self.interned.find(globals, self.interned.hash(key), key) {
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
        let end = std::mem::take(&mut self.unoffered);
        let mut offset = 0;
        while let Some(inst) = self.section(Section::Globals).at(offset).filter(|_| offset < end) {
            let length = inst.words().len();
            if is_interchangeable(inst.op()) {
                self.offer(offset as u32);
            }
            offset += length;
        }
    }

    pub(super) fn index_globals(&mut self) {
        self.globals.drain(..).for_each(|global| self.ids[global.id.index()] = local_entry(global.result_type));
        self.interned = Interned::default();
        self.unoffered = self.section(Section::Globals).len();
        let mut offset = 0;
        while let Some(next) = self.index_global(offset) {
            offset = next;
        }
    }

    /// The id of an extended instruction set, imported now if it is not yet.
    pub(crate) fn import_set(&mut self, name: &str) -> Id {
        let mut imports = self.section(Section::Imports).iter().filter_map(view::ExtInstImport::matching);
        if let Some(import) = imports.find(|import| import.name.bytes() == name.as_bytes()) {
            return import.result;
        }
        let id = self.fresh_id();
        self.section_mut(Section::Imports).push(Op::ExtInstImport, (id, Literal(name.as_bytes())));
        self.instruction_sets.push((id, InstructionSet::named(name)));
        id
    }

    /// The id of `OpenCL.std`, imported now if it is not yet.
    pub(crate) fn opencl_std(&mut self) -> Id {
        let known = self.instruction_sets.iter().find(|&&(_, set)| set == InstructionSet::OpenCl);
        known.map(|&(id, _)| id).unwrap_or_else(|| self.import_set(OpenCl::SET))
    }

    /// The set of `inst`, if it is an extended instruction.
    #[inline]
    pub(crate) fn set_of(&self, inst: Inst<'_>) -> Option<InstructionSet> {
        (inst.op() == Op::ExtInst).then(|| self.instruction_set(view::ExtInst::of(inst).set))
    }

    /// Whether `inst` is debug information or the like, on which no meaning depends.
    #[inline]
    pub(crate) fn is_note(&self, inst: Inst<'_>) -> bool {
        self.set_of(inst).is_some_and(|set| set == InstructionSet::OpenClDebugInfo || set.is_non_semantic())
    }

    /// The set that an `OpExtInstImport` names.
    pub(crate) fn instruction_set(&self, import: Id) -> InstructionSet {
        let row = self.instruction_sets.binary_search_by_key(&import, |&(id, _)| id);
        row.map_or(InstructionSet::Unknown, |row| self.instruction_sets[row].1)
    }

    pub(crate) fn set_name(&mut self, id: impl Into<Id>, name: &[u8]) {
        self.section_mut(Section::Names).push(Op::Name, (id.into(), Literal(name)));
    }

    /// The capabilities that the module declares explicitly.
    pub(crate) fn capabilities(&self) -> impl Iterator<Item = Capability> {
        let declarations = self.section(Section::Capabilities).iter().filter_map(view::Capability::matching);
        declarations.map(|declared| declared.capability)
    }

    pub(crate) fn extensions(&self) -> impl Iterator<Item = String> {
        let declarations = self.section(Section::Extensions).iter().filter_map(view::Extension::matching);
        declarations.map(|declared| declared.name.to_string())
    }

    pub(crate) fn memory_model(&self) -> Option<view::MemoryModel> {
        self.section(Section::MemoryModel).iter().find_map(view::MemoryModel::matching)
    }

    /// The width of a pointer, where addresses are physical.
    pub(crate) fn pointer_width(&self) -> Option<u32> {
        match self.memory_model()?.addressing {
            AddressingModel::Physical32 => Some(32),
            AddressingModel::Physical64 => Some(64),
            _ => None,
        }
    }

    pub(crate) fn entry_points(&self) -> impl Iterator<Item = view::EntryPoint<'_>> {
        self.section(Section::EntryPoints).iter().filter_map(view::EntryPoint::matching)
    }

    /// Whether the module is for OpenCL and its kin, and not for a graphics API.
    pub(crate) fn is_kernel(&self) -> bool {
        self.memory_model().is_none_or(|model| model.memory == super::MemoryModel::OpenCL)
    }
}
