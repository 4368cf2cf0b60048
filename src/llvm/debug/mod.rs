//! Debug information: the nodes (`!DI…`), and the records that tie a variable to its value.
//!
//! A reader keeps all this only under [`Detail::Full`]. Otherwise it keeps the source line of each instruction, and takes
//! the nodes out of every list and attachment.

pub(crate) mod dwarf;
pub(crate) mod operations;
mod schema;

pub(crate) use schema::{Class, Field, FieldRow, NodeKind};

use super::{Function, GlobalId, Handle, Instruction, InstructionId, List, Location, Metadata, MetadataId, Module};
use super::{Name, Op, SourceFile, Value};

/// How much of the debug information a reader keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Lines,
    Full,
}

/// What the nodes are reached from, apart from the locations of instructions and functions.
#[derive(Debug, Clone, Default)]
pub(crate) struct DebugInfo {
    /// `!llvm.dbg.cu`.
    pub(crate) units: Vec<MetadataId>,
    /// Each `!dbg` of a variable.
    pub(crate) variables: Vec<(GlobalId, MetadataId)>,
    /// In the order of the code.
    pub(crate) records: Vec<Record>,
}

/// `#dbg_value(…)` and its kin, or the call of `llvm.dbg.value` that older releases have for it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Record {
    pub(crate) kind: RecordKind,
    /// The instruction that it stands before.
    pub(crate) before: InstructionId,
    /// A local variable, or a label.
    pub(crate) variable: MetadataId,
    pub(crate) expression: MetadataId,
    /// A `!DILocation`.
    pub(crate) location: MetadataId,
    /// What the expression starts from. A variable that is optimised out has none. They need not dominate the record.
    pub(crate) operands: List<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RecordKind {
    /// The variable lives at this address.
    Declare,
    /// The variable has this value from here on.
    Value,
    /// As [`RecordKind::Value`], with the address that the value is stored to if it is still known.
    Assign(Option<Value>),
    Label,
}

impl RecordKind {
    /// From what follows `#dbg_` or `llvm.dbg.`.
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "declare" | "addr" => Some(Self::Declare),
            "value" | "declare_value" => Some(Self::Value),
            "assign" => Some(Self::Assign(None)),
            "label" => Some(Self::Label),
            _ => None,
        }
    }
}

/// The fields of a node that is being made. A string is the index of its [`Name`], a reference is that of its
/// [`MetadataId`], and what is missing is zero. The node keeps those that its kind has.
#[derive(Debug, Clone)]
pub(crate) struct Fields([u64; Field::COUNT]);

impl Default for Fields {
    fn default() -> Self {
        Self([0; Field::COUNT])
    }
}

impl Fields {
    #[inline]
    pub(crate) fn number(&mut self, field: Field, value: impl Into<u64>) -> &mut Self {
        self.0[field as usize] = value.into();
        self
    }

    /// For a name, or a reference to other metadata.
    pub(crate) fn handle(&mut self, field: Field, handle: impl Handle) -> &mut Self {
        self.number(field, handle.index() as u64)
    }

    pub(crate) fn reference(&self, field: Field) -> MetadataId {
        MetadataId::new(self.get(field) as usize)
    }

    pub(crate) fn get(&self, field: Field) -> u64 {
        self.0[field as usize]
    }

    fn stored(&self, kind: NodeKind) -> impl Iterator<Item = u64> {
        kind.schema().stored().map(|field| self.get(field))
    }
}

/// A view of a debug node. Nothing says that a reference leads to the kind of node that it should.
#[derive(Clone, Copy)]
pub(crate) struct Node<'m> {
    module: &'m Module<'m>,
    pub(crate) id: MetadataId,
    pub(crate) kind: NodeKind,
    /// In the order of the schema.
    fields: &'m [u64],
}

impl<'m> Node<'m> {
    #[inline]
    pub(crate) fn number(self, field: Field) -> u64 {
        self.fields.get(self.kind.schema().place_of(field)).copied().unwrap_or(0)
    }

    fn to_fields(self) -> Fields {
        let mut fields = Fields::default();
        self.kind.schema().stored().zip(self.fields).for_each(|(field, &value)| _ = fields.number(field, value));
        fields
    }

    pub(crate) fn name(self, field: Field) -> Name {
        Name::new(self.number(field) as usize)
    }

    pub(crate) fn text(self, field: Field) -> &'m str {
        &self.module[self.name(field)]
    }

    pub(crate) fn reference(self, field: Field) -> MetadataId {
        MetadataId::new(self.number(field) as usize)
    }

    pub(crate) fn node(self, field: Field) -> Option<Node<'m>> {
        self.module.debug_node(self.reference(field))
    }

    pub(crate) fn list(self, field: Field) -> &'m [MetadataId] {
        self.module.node(self.reference(field))
    }

    pub(crate) fn tag(self) -> u64 {
        self.number(Field::Tag)
    }

    /// Whether it has any of these [`dwarf::flag`]s.
    pub(crate) fn has_flag(self, flags: u64) -> bool {
        self.number(Field::Flags) & flags != 0
    }

    /// The references and the strings.
    pub(super) fn operands(self) -> impl Iterator<Item = (Class, u64)> {
        let rows = self.kind.schema().fields.iter().filter(|row| row.class.is_reference() || row.class == Class::Text);
        rows.map(move |row| (row.class, self.number(row.field))).filter(|&(_, value)| value != 0)
    }
}

impl Module<'_> {
    pub(crate) fn debug_node(&self, id: MetadataId) -> Option<Node<'_>> {
        match self[id] {
            Metadata::Debug { kind, fields, .. } => {
                Some(Node { module: self, id, kind, fields: self.field_lists.get(fields) })
            }
            _ => None,
        }
    }

    pub(crate) fn debug_node_of(&self, kind: NodeKind, id: MetadataId) -> Option<Node<'_>> {
        self.debug_node(id).filter(|node| node.kind == kind)
    }

    /// The words of a `!DIExpression`.
    pub(crate) fn expression(&self, id: MetadataId) -> Option<&[u64]> {
        match self[id] {
            Metadata::Expression(words) => Some(self.expression_lists.get(words)),
            _ => None,
        }
    }

    pub(super) fn is_debug(&self, id: MetadataId) -> bool {
        matches!(self[id], Metadata::Debug { .. } | Metadata::Expression(_))
    }

    /// Fills in a node from [`Module::declare_node`].
    pub(crate) fn define_debug(&mut self, id: MetadataId, kind: NodeKind, fields: &Fields, distinct: bool) {
        let fields = self.field_lists.add_each(fields.stored(kind));
        self.metadata.replace_distinct(id.0, Metadata::Debug { kind, fields, distinct });
    }

    pub(super) fn define_expression(&mut self, id: MetadataId, words: &[u64]) {
        let words = self.expression_lists.add(words);
        self.metadata.replace_distinct(id.0, Metadata::Expression(words));
    }

    /// Adds a `distinct` node.
    pub(crate) fn add_distinct_debug(&mut self, kind: NodeKind, fields: &Fields) -> MetadataId {
        let node = self.declare_node();
        self.define_debug(node, kind, fields, true);
        node
    }

    /// Interns a node that is not `distinct`.
    pub(crate) fn intern_debug(&mut self, kind: NodeKind, fields: &Fields) -> MetadataId {
        let fields = self.field_lists.intern_each(fields.stored(kind));
        self.intern_metadata(Metadata::Debug { kind, fields, distinct: false })
    }

    pub(crate) fn intern_expression(&mut self, words: &[u64]) -> MetadataId {
        let words = self.expression_lists.intern(words);
        self.intern_metadata(Metadata::Expression(words))
    }

    /// The file that a scope is in.
    pub(crate) fn file_of(&self, scope: MetadataId) -> Option<SourceFile> {
        let file = self.debug_node(scope)?.node(Field::File)?;
        Some(SourceFile { name: file.name(Field::Filename), directory: file.name(Field::Directory) })
    }

    /// What a `!DILocation` says, or where a subprogram starts.
    pub(crate) fn location_of(&self, id: MetadataId) -> Option<Location> {
        let node = self.debug_node(id)?;
        let scope = if node.kind == NodeKind::Location { node.reference(Field::Scope) } else { id };
        Some(Location {
            file: self.file_of(scope).unwrap_or_default(),
            line: node.number(Field::Line) as u32,
            column: node.number(Field::Column) as u32,
            scope,
            inlined_at: node.reference(Field::InlinedAt),
        })
    }

    pub(crate) fn intern_location(&mut self, location: Location) -> MetadataId {
        let mut fields = Fields::default();
        fields.number(Field::Line, location.line).number(Field::Column, location.column);
        fields.handle(Field::Scope, location.scope).handle(Field::InlinedAt, location.inlined_at);
        self.intern_debug(NodeKind::Location, &fields)
    }

    /// Gives each static variable of a function the unit that lists it as its scope. LLVM 23 takes no unit that lists a
    /// variable of a function, and earlier releases no function that lists a static one. Only bitcode is upgraded.
    pub(super) fn hoist_static_variables(&mut self) {
        use NodeKind::{LexicalBlock, LexicalBlockFile, Subprogram};
        let mut hoisted = Vec::new();
        for unit in self.debug.units.iter().filter_map(|&unit| self.debug_node(unit)) {
            let variables =
                unit.list(Field::Globals).iter().filter_map(|&id| self.debug_node(id)?.node(Field::Variable));
            for variable in variables {
                if matches!(
                    variable.node(Field::Scope).map(|scope| scope.kind),
                    Some(Subprogram | LexicalBlock | LexicalBlockFile)
                ) {
                    hoisted.push((variable.id, variable.to_fields(), unit.id));
                }
            }
        }
        for (variable, mut fields, unit) in hoisted {
            self.define_debug(variable, NodeKind::GlobalVariable, fields.handle(Field::Scope, unit), true);
        }
    }

    /// The location to write for an instruction of `function`. Where that has a subprogram, LLVM wants one on each call.
    pub(super) fn written_location(&self, function: &Function, instruction: &Instruction) -> Option<Location> {
        match self.location(instruction.location).filter(|at| at.scope != MetadataId::NULL) {
            Some(&at) => Some(Location { column: at.column.min(u16::MAX.into()), ..at }),
            None if matches!(instruction.op, Op::Call(_)) => {
                Some(Location { scope: self.subprogram_of(function)?, ..Location::default() })
            }
            None => None,
        }
    }

    pub(crate) fn subprogram_of(&self, function: &Function) -> Option<MetadataId> {
        Some(self.location(function.location)?.scope).filter(|&scope| scope != MetadataId::NULL)
    }

    /// The descriptions of a variable. The writers need [`DebugInfo::variables`] sorted for this.
    pub(super) fn descriptions_of(&self, id: GlobalId) -> impl Iterator<Item = MetadataId> {
        let variables = &self.debug.variables[self.debug.variables.partition_point(|row| row.0 < id)..];
        variables.iter().take_while(move |row| row.0 == id).map(|row| row.1)
    }

    /// Whether the values of a record are written as a list, which an expression that names them by number needs.
    pub(super) fn has_argument_list(&self, record: &Record) -> bool {
        let mut operations = operations::operations(self.expression(record.expression).unwrap_or_default());
        !record.operands.is_empty() && operations.any(|operation| operation.code == dwarf::op::ARGUMENT)
    }

    /// The records that stand before an instruction.
    pub(crate) fn records_before(&self, id: InstructionId) -> std::ops::Range<usize> {
        self.records_from(0, id)
    }

    /// The same, for a caller that has a `guess` of where they start.
    #[inline]
    pub(crate) fn records_from(&self, guess: usize, id: InstructionId) -> std::ops::Range<usize> {
        let records = &self.debug.records;
        let is_earlier = |record: &Record| record.before < id;
        let is_right = records[..guess].last().is_none_or(is_earlier) && !records.get(guess).is_some_and(is_earlier);
        let start = if is_right { guess } else { records.partition_point(is_earlier) };
        start..start + records[start..].iter().take_while(|record| record.before == id).count()
    }
}
