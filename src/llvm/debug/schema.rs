//! The fields of each kind of debug node, in the order of its record in bitcode. Both readers and both writers follow it.
//!
//! A row ends with the last field that LLVM 19 has, since that release must load what we write. The later fields have no
//! form in SPIR-V either, and the readers pass over them.

use super::dwarf::{self, Words};
use crate::llvm::keywords::keywords;

keywords! {
    /// What kind of node it is. An expression and a list of arguments have no named fields, and so no kind.
    NodeKind {
        Location = 7, "DILocation";
        /// Also any node that could not be read.
        Generic = 12, "GenericDINode";
        Subrange = 13, "DISubrange";
        Enumerator = 14, "DIEnumerator";
        BasicType = 15, "DIBasicType";
        File = 16, "DIFile";
        DerivedType = 17, "DIDerivedType";
        CompositeType = 18, "DICompositeType";
        SubroutineType = 19, "DISubroutineType";
        CompileUnit = 20, "DICompileUnit";
        Subprogram = 21, "DISubprogram";
        LexicalBlock = 22, "DILexicalBlock";
        LexicalBlockFile = 23, "DILexicalBlockFile";
        Namespace = 24, "DINamespace";
        TemplateType = 25, "DITemplateTypeParameter";
        TemplateValue = 26, "DITemplateValueParameter";
        GlobalVariable = 27, "DIGlobalVariable";
        LocalVariable = 28, "DILocalVariable";
        ObjCProperty = 30, "DIObjCProperty";
        ImportedEntity = 31, "DIImportedEntity";
        Module = 32, "DIModule";
        Macro = 33, "DIMacro";
        MacroFile = 34, "DIMacroFile";
        GlobalVariableExpression = 37, "DIGlobalVariableExpression";
        Label = 40, "DILabel";
        StringType = 41, "DIStringType";
        CommonBlock = 44, "DICommonBlock";
        GenericSubrange = 45, "DIGenericSubrange";
        AssignId = 47, "DIAssignID";
        SubrangeType = 48, "DISubrangeType";
        FixedPointType = 49, "DIFixedPointType";
    }
}

/// What a field means. Its name in text depends on the node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub(crate) enum Field {
    /// A place in a record that is no longer used, or that only a host's debugger has use for.
    Unused,
    Tag, Name, LinkageName, Scope, File, Line, Column, InlinedAt, Type, Size, Align, Offset, Flags, Elements, Value,
    Encoding, AddressSpace, IsUnsigned, IsDefault, TemplateParameters, Declaration,
    Count, LowerBound, UpperBound, Stride, DataLocation, Associated, Allocated, Rank, Length, LengthExpression,
    Filename, Directory, ChecksumKind, Checksum, Source,
    Language, Producer, CommandLine, EmissionKind, Enumerations, Globals, Imports, Macros, SplitInlining,
    ScopeLine, SubprogramFlags, Unit, Retained, TargetName, Discriminator, IsInline,
    IsLocal, IsDefinition, IsOptimized, IsDeclaration, Argument, Variable, Expression, Entity, IncludePath,
    /// The last one, by which they are counted.
    ApiNotes,
}

/// How a field is spelt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Number,
    Boolean,
    /// A number that may have a name.
    Word(&'static Words),
    /// Such names, joined by `|`.
    Flags(&'static Words),
    /// A number of bits. From LLVM 21 on, bitcode has a reference to a constant for it.
    Bits,
    /// A number that may be missing. It is kept as one more than it is.
    OptionalNumber,
    /// The value of an enumerator, which may be negative.
    Integer,
    Text,
    Reference,
    /// A reference that is never null, so bitcode counts it from 0 and not from 1.
    CertainReference,
    /// A reference, for which text may have a bare integer.
    Bound,
}

impl Class {
    pub(crate) fn is_reference(self) -> bool {
        matches!(self, Class::Reference | Class::CertainReference | Class::Bound)
    }
}

pub(crate) struct FieldRow {
    pub(crate) field: Field,
    pub(crate) name: &'static str,
    pub(crate) class: Class,
    /// What the field is if text leaves it out. `None` where text must have it.
    pub(crate) default: Option<u64>,
}

pub(crate) struct Schema {
    /// The bits of the record's first word that name its layout. Bit 0 of that word says `distinct`.
    pub(crate) layout: u64,
    /// The bit of that word that says that each [`Class::Bits`] is a reference.
    pub(crate) has_sizes_by_reference: u64,
    /// The boolean that bit 1 of that word holds.
    pub(crate) flag: Option<FieldRow>,
    pub(crate) fields: &'static [FieldRow],
    /// What older text has in place of one of the fields. It is only read.
    pub(crate) former: &'static [FieldRow],
    /// For each [`Field`], its place in [`Schema::stored`], or one past any.
    places: [u8; Field::COUNT],
}

impl Field {
    pub(super) const COUNT: usize = Field::ApiNotes as usize + 1;
}

impl Schema {
    /// The fields that a node keeps, in the order in which it does.
    pub(super) fn stored(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().chain(&self.flag).map(|row| row.field)
    }

    #[inline]
    pub(super) fn place_of(&self, field: Field) -> usize {
        self.places[field as usize].into()
    }

    const fn with_flag(mut self, flag: FieldRow) -> Self {
        self.places[flag.field as usize] = self.fields.len() as u8;
        Self { flag: Some(flag), ..self }
    }

    pub(in crate::llvm) fn row_named(&self, name: &str) -> Option<&FieldRow> {
        self.fields.iter().chain(&self.flag).chain(self.former).find(|row| row.name == name)
    }
}

const fn optional(field: Field, name: &'static str, class: Class) -> FieldRow {
    FieldRow { field, name, class, default: Some(0) }
}

const fn required(field: Field, name: &'static str, class: Class) -> FieldRow {
    FieldRow { field, name, class, default: None }
}

const fn unless_stated(field: Field, name: &'static str, class: Class, default: u64) -> FieldRow {
    FieldRow { field, name, class, default: Some(default) }
}

const fn plain(fields: &'static [FieldRow]) -> Schema {
    let mut places = [u8::MAX; Field::COUNT];
    let mut place = 0;
    while place < fields.len() {
        places[fields[place].field as usize] = place as u8;
        place += 1;
    }
    Schema { layout: 0, has_sizes_by_reference: 0, flag: None, fields, former: &[], places }
}

const fn of_type(fields: &'static [FieldRow]) -> Schema {
    Schema { has_sizes_by_reference: 2, ..plain(fields) }
}

use Class::{Bits, Boolean, Bound, Number, Reference, Text, Word};

const UNUSED: FieldRow = optional(Field::Unused, "", Number);
const TAG: FieldRow = required(Field::Tag, "tag", Word(&dwarf::tag::WORDS));
const NAME: FieldRow = optional(Field::Name, "name", Text);
const LINKAGE_NAME: FieldRow = optional(Field::LinkageName, "linkageName", Text);
const SCOPE: FieldRow = optional(Field::Scope, "scope", Reference);
const STATED_SCOPE: FieldRow = required(Field::Scope, "scope", Reference);
const FILE: FieldRow = optional(Field::File, "file", Reference);
const LINE: FieldRow = optional(Field::Line, "line", Number);
const COLUMN: FieldRow = optional(Field::Column, "column", Number);
const TYPE: FieldRow = optional(Field::Type, "type", Reference);
const SIZE: FieldRow = optional(Field::Size, "size", Bits);
const ALIGN: FieldRow = optional(Field::Align, "align", Number);
const OFFSET: FieldRow = optional(Field::Offset, "offset", Bits);
const FLAGS: FieldRow = optional(Field::Flags, "flags", Class::Flags(&dwarf::flag::WORDS));
const ENCODING: FieldRow = optional(Field::Encoding, "encoding", Word(&dwarf::encoding::WORDS));
const ELEMENTS: FieldRow = optional(Field::Elements, "elements", Reference);
const TEMPLATE_PARAMETERS: FieldRow = optional(Field::TemplateParameters, "templateParams", Reference);
const DECLARATION: FieldRow = optional(Field::Declaration, "declaration", Reference);
const IS_DEFAULT: FieldRow = optional(Field::IsDefault, "defaulted", Boolean);
const IS_LOCAL: FieldRow = optional(Field::IsLocal, "isLocal", Boolean);
const IS_DEFINITION: FieldRow = unless_stated(Field::IsDefinition, "isDefinition", Boolean, 1);
const IS_OPTIMIZED: FieldRow = optional(Field::IsOptimized, "isOptimized", Boolean);

const BOUNDS: &[FieldRow] = &[
    optional(Field::Count, "count", Bound),
    optional(Field::LowerBound, "lowerBound", Bound),
    optional(Field::UpperBound, "upperBound", Bound),
    optional(Field::Stride, "stride", Bound),
];

const LOCATION: Schema = plain(&[
    LINE,
    COLUMN,
    required(Field::Scope, "scope", Class::CertainReference),
    optional(Field::InlinedAt, "inlinedAt", Reference),
    UNUSED,
]);

const ENUMERATOR: Schema = Schema {
    layout: 4,
    // The first field is the width of the value, which text does not state.
    ..plain(&[
        unless_stated(Field::Size, "", Number, 64),
        required(Field::Name, "name", Text),
        required(Field::Value, "value", Class::Integer),
    ])
    .with_flag(optional(Field::IsUnsigned, "isUnsigned", Boolean))
};

const BASIC_TYPE: Schema =
    of_type(&[FieldRow { default: Some(dwarf::tag::BASE_TYPE), ..TAG }, NAME, SIZE, ALIGN, ENCODING, FLAGS]);

const STRING_TYPE: Schema = of_type(&[
    FieldRow { default: Some(dwarf::tag::STRING_TYPE), ..TAG },
    NAME,
    optional(Field::Length, "stringLength", Reference),
    optional(Field::LengthExpression, "stringLengthExpression", Reference),
    optional(Field::DataLocation, "stringLocationExpression", Reference),
    SIZE,
    ALIGN,
    ENCODING,
]);

const DERIVED_TYPE: Schema = of_type(&[
    TAG,
    NAME,
    FILE,
    LINE,
    SCOPE,
    required(Field::Type, "baseType", Reference),
    SIZE,
    ALIGN,
    OFFSET,
    FLAGS,
    optional(Field::Value, "extraData", Reference),
    optional(Field::AddressSpace, "dwarfAddressSpace", Class::OptionalNumber),
]);

const SUBRANGE_TYPE: Schema =
    of_type(&[NAME, FILE, LINE, SCOPE, SIZE, ALIGN, FLAGS, optional(Field::Type, "baseType", Reference)]);

const COMPOSITE_TYPE: Schema = Schema {
    layout: 2,
    has_sizes_by_reference: 4,
    ..plain(&[
        TAG,
        NAME,
        FILE,
        LINE,
        SCOPE,
        optional(Field::Type, "baseType", Reference),
        SIZE,
        ALIGN,
        OFFSET,
        FLAGS,
        ELEMENTS,
        UNUSED,
        UNUSED,
        TEMPLATE_PARAMETERS,
        optional(Field::LinkageName, "identifier", Text),
        optional(Field::Discriminator, "discriminator", Reference),
        optional(Field::DataLocation, "dataLocation", Reference),
        optional(Field::Associated, "associated", Reference),
        optional(Field::Allocated, "allocated", Reference),
        optional(Field::Rank, "rank", Bound),
    ])
};

const SUBROUTINE_TYPE: Schema =
    Schema { layout: 2, ..plain(&[FLAGS, required(Field::Elements, "types", Reference), UNUSED]) };

const SOURCE_FILE: Schema = plain(&[
    required(Field::Filename, "filename", Text),
    required(Field::Directory, "directory", Text),
    optional(Field::ChecksumKind, "checksumkind", Word(&dwarf::checksum::WORDS)),
    optional(Field::Checksum, "checksum", Text),
    optional(Field::Source, "source", Text),
]);

const COMPILE_UNIT: Schema = plain(&[
    required(Field::Language, "language", Word(&dwarf::language::WORDS)),
    required(Field::File, "file", Reference),
    optional(Field::Producer, "producer", Text),
    IS_OPTIMIZED,
    optional(Field::CommandLine, "flags", Text),
    UNUSED,
    UNUSED,
    optional(Field::EmissionKind, "emissionKind", Word(&dwarf::emission::WORDS)),
    optional(Field::Enumerations, "enums", Reference),
    optional(Field::Retained, "retainedTypes", Reference),
    UNUSED,
    optional(Field::Globals, "globals", Reference),
    optional(Field::Imports, "imports", Reference),
    UNUSED,
    optional(Field::Macros, "macros", Reference),
    unless_stated(Field::SplitInlining, "splitDebugInlining", Boolean, 1),
    UNUSED,
    UNUSED,
    UNUSED,
]);

const SUBPROGRAM: Schema = Schema {
    layout: 6,
    former: &[IS_LOCAL, IS_DEFINITION, IS_OPTIMIZED],
    ..plain(&[
        SCOPE,
        NAME,
        LINKAGE_NAME,
        FILE,
        LINE,
        TYPE,
        optional(Field::ScopeLine, "scopeLine", Number),
        UNUSED,
        required(Field::SubprogramFlags, "spFlags", Class::Flags(&dwarf::subprogram::WORDS)),
        UNUSED,
        FLAGS,
        optional(Field::Unit, "unit", Reference),
        TEMPLATE_PARAMETERS,
        DECLARATION,
        optional(Field::Retained, "retainedNodes", Reference),
        UNUSED,
        UNUSED,
        UNUSED,
        optional(Field::TargetName, "targetFuncName", Text),
    ])
};

const LEXICAL_BLOCK_FILE: Schema =
    plain(&[STATED_SCOPE, FILE, required(Field::Discriminator, "discriminator", Number)]);

const NAMESPACE: Schema = plain(&[STATED_SCOPE, NAME]).with_flag(optional(Field::IsInline, "exportSymbols", Boolean));

const MODULE: Schema = plain(&[
    FILE,
    STATED_SCOPE,
    required(Field::Name, "name", Text),
    optional(Field::Macros, "configMacros", Text),
    optional(Field::IncludePath, "includePath", Text),
    optional(Field::ApiNotes, "apinotes", Text),
    LINE,
    optional(Field::IsDeclaration, "isDecl", Boolean),
]);

const TEMPLATE_TYPE: Schema = plain(&[NAME, required(Field::Type, "type", Reference), IS_DEFAULT]);

const TEMPLATE_VALUE: Schema = plain(&[
    FieldRow { default: Some(dwarf::tag::TEMPLATE_VALUE), ..TAG },
    NAME,
    TYPE,
    IS_DEFAULT,
    required(Field::Value, "value", Reference),
]);

const GLOBAL_VARIABLE: Schema = Schema {
    layout: 4,
    ..plain(&[
        SCOPE,
        NAME,
        LINKAGE_NAME,
        FILE,
        LINE,
        TYPE,
        IS_LOCAL,
        IS_DEFINITION,
        DECLARATION,
        TEMPLATE_PARAMETERS,
        ALIGN,
        UNUSED,
    ])
};

const GLOBAL_VARIABLE_EXPRESSION: Schema =
    plain(&[required(Field::Variable, "var", Reference), required(Field::Expression, "expr", Reference)]);

const LOCAL_VARIABLE: Schema = Schema {
    layout: 2,
    ..plain(&[STATED_SCOPE, NAME, FILE, LINE, TYPE, optional(Field::Argument, "arg", Number), FLAGS, ALIGN])
};

const LABEL: Schema = plain(&[
    STATED_SCOPE,
    required(Field::Name, "name", Text),
    required(Field::File, "file", Reference),
    required(Field::Line, "line", Number),
]);

const IMPORTED_ENTITY: Schema =
    plain(&[TAG, STATED_SCOPE, optional(Field::Entity, "entity", Reference), LINE, NAME, FILE, ELEMENTS]);

const MACRO: Schema = plain(&[
    required(Field::Tag, "type", Word(&dwarf::macro_kind::WORDS)),
    LINE,
    required(Field::Name, "name", Text),
    optional(Field::Value, "value", Text),
]);

const MACRO_FILE: Schema = plain(&[
    unless_stated(Field::Tag, "type", Word(&dwarf::macro_kind::WORDS), dwarf::macro_kind::START_FILE),
    LINE,
    required(Field::File, "file", Reference),
    optional(Field::Elements, "nodes", Reference),
]);

impl NodeKind {
    #[inline]
    pub(crate) fn schema(self) -> &'static Schema {
        match self {
            Self::Location => &LOCATION,
            Self::Generic => const { &plain(&[TAG, UNUSED]) },
            Self::Subrange => const { &Schema { layout: 4, ..plain(BOUNDS) } },
            Self::GenericSubrange => const { &plain(BOUNDS) },
            Self::Enumerator => &ENUMERATOR,
            Self::BasicType | Self::FixedPointType => &BASIC_TYPE,
            Self::StringType => &STRING_TYPE,
            Self::DerivedType => &DERIVED_TYPE,
            Self::SubrangeType => &SUBRANGE_TYPE,
            Self::CompositeType => &COMPOSITE_TYPE,
            Self::SubroutineType => &SUBROUTINE_TYPE,
            Self::File => &SOURCE_FILE,
            Self::CompileUnit => &COMPILE_UNIT,
            Self::Subprogram => &SUBPROGRAM,
            Self::LexicalBlock => const { &plain(&[STATED_SCOPE, FILE, LINE, COLUMN]) },
            Self::LexicalBlockFile => &LEXICAL_BLOCK_FILE,
            Self::CommonBlock => const { &plain(&[STATED_SCOPE, DECLARATION, NAME, FILE, LINE]) },
            Self::Namespace => &NAMESPACE,
            Self::Module => &MODULE,
            Self::TemplateType => &TEMPLATE_TYPE,
            Self::TemplateValue => &TEMPLATE_VALUE,
            Self::GlobalVariable => &GLOBAL_VARIABLE,
            Self::GlobalVariableExpression => &GLOBAL_VARIABLE_EXPRESSION,
            Self::LocalVariable => &LOCAL_VARIABLE,
            Self::Label => &LABEL,
            Self::ObjCProperty => const { &plain(&[NAME, FILE, LINE, UNUSED, UNUSED, UNUSED, TYPE]) },
            Self::ImportedEntity => &IMPORTED_ENTITY,
            Self::Macro => &MACRO,
            Self::MacroFile => &MACRO_FILE,
            Self::AssignId => const { &plain(&[]) },
        }
    }
}
