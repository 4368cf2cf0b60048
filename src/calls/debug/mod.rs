//! How debug nodes are spelt as instructions, in each of the sets that SPIR-V has for them.
//!
//! The layouts are those that the Khronos translator reads, since every OpenCL runtime is built on it. Where they differ
//! from the specification, the row says so.

pub(crate) mod numbers;

use crate::llvm::debug::Field;

/// A set of debug instructions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    OpenCl,
    /// The same instructions under their first name.
    Legacy,
    Shader100,
    Shader200,
}

impl Format {
    const ALL: [Self; 4] = [Self::OpenCl, Self::Legacy, Self::Shader100, Self::Shader200];

    pub(crate) fn set_name(self) -> &'static str {
        match self {
            Self::OpenCl => "OpenCL.DebugInfo.100",
            Self::Legacy => "SPIRV.debug",
            Self::Shader100 => "NonSemantic.Shader.DebugInfo.100",
            Self::Shader200 => "NonSemantic.Shader.DebugInfo.200",
        }
    }

    /// The other versions of the non-semantic set only add to version 100.
    pub(crate) fn of_set(name: &str) -> Option<Self> {
        let known = Self::ALL.into_iter().find(|format| format.set_name() == name);
        known.or(name.starts_with("NonSemantic.Shader.DebugInfo.").then_some(Self::Shader100))
    }

    /// A non-semantic set has the id of a constant where the others have a literal number.
    pub(crate) fn is_non_semantic(self) -> bool {
        matches!(self, Self::Shader100 | Self::Shader200)
    }
}

macro_rules! instructions {
    ($($(#[$doc:meta])* $name:ident = $number:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum Instruction {
            $($(#[$doc])* $name = $number,)*
        }

        impl Instruction {
            pub(crate) fn from_word(word: u32) -> Option<Self> {
                match word {
                    $($number => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

instructions! {
    None = 0,
    Unit = 1,
    Basic = 2,
    Pointer = 3,
    Qualifier = 4,
    Array = 5,
    Vector = 6,
    Typedef = 7,
    FunctionType = 8,
    Enumeration = 9,
    Composite = 10,
    Member = 11,
    Inheritance = 12,
    MemberPointer = 13,
    Template = 14,
    TemplateParameter = 15,
    /// The specification gives this number to the next instruction, and the other way round.
    ParameterPack = 16,
    TemplateTemplate = 17,
    GlobalVariable = 18,
    Declaration = 19,
    Function = 20,
    /// With a name, it is a namespace.
    Block = 21,
    Discriminator = 22,
    Scope = 23,
    NoScope = 24,
    InlinedAt = 25,
    LocalVariable = 26,
    Declare = 28,
    Value = 29,
    Operation = 30,
    Expression = 31,
    Macro = 32,
    Undefinition = 33,
    Import = 34,
    Source = 35,
    /// Of SPV_INTEL_debug_module. Its numbers are literals in every set.
    IntelModule = 36,
    FunctionDefinition = 101,
    SourceContinued = 102,
    Line = 103,
    NoLine = 104,
    EntryPoint = 107,
    Module = 200,
    Subrange = 201,
    DynamicArray = 202,
    StringType = 203,
}

/// One operand of an instruction. A translation works out those of most kinds from the node alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    /// An `OpString`.
    Text(Field),
    Number(Field),
    /// A size or an offset, which is a constant in every set.
    Bits(Field),
    /// A constant, a variable or an expression, or none.
    Bound(Field),
    Source,
    Parent,
    Type,
    Flags,
    /// A number that LLVM does not keep, such as the column of a type.
    Zero,
    /// The code for this instruction finds the number.
    OwnNumber(Role),
    /// The code for this instruction finds the id.
    OwnId(Role),
}

impl Slot {
    pub(crate) fn is_number(self) -> bool {
        matches!(self, Slot::Number(_) | Slot::Flags | Slot::Zero | Slot::OwnNumber(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Role {
    Version, DwarfVersion, Language, Encoding, StorageClass, Tag, Count, Class, Value, Function, Entity, Variable,
}

/// The slots that the code of both translations names.
pub(crate) mod slot {
    use super::{Field, Role, Slot};

    pub(crate) const NAME: Slot = Slot::Text(Field::Name);
    pub(crate) const LINKAGE_NAME: Slot = Slot::Text(Field::LinkageName);
    pub(crate) const LINE: Slot = Slot::Number(Field::Line);
    pub(crate) const COLUMN: Slot = Slot::Number(Field::Column);
    pub(crate) const SIZE: Slot = Slot::Bits(Field::Size);
    pub(crate) const OFFSET: Slot = Slot::Bits(Field::Offset);
    pub(crate) const VERSION: Slot = Slot::OwnNumber(Role::Version);
    pub(crate) const DWARF_VERSION: Slot = Slot::OwnNumber(Role::DwarfVersion);
    pub(crate) const LANGUAGE: Slot = Slot::OwnNumber(Role::Language);
    pub(crate) const ENCODING: Slot = Slot::OwnNumber(Role::Encoding);
    pub(crate) const STORAGE_CLASS: Slot = Slot::OwnNumber(Role::StorageClass);
    pub(crate) const TAG: Slot = Slot::OwnNumber(Role::Tag);
    pub(crate) const COUNT: Slot = Slot::OwnNumber(Role::Count);
    pub(crate) const CLASS: Slot = Slot::OwnId(Role::Class);
    pub(crate) const VALUE: Slot = Slot::OwnId(Role::Value);
    pub(crate) const FUNCTION: Slot = Slot::OwnId(Role::Function);
    pub(crate) const ENTITY: Slot = Slot::OwnId(Role::Entity);
    pub(crate) const VARIABLE: Slot = Slot::OwnId(Role::Variable);
}

impl Instruction {
    /// The operands that the instruction always has. Those after them are optional, or a list.
    #[rustfmt::skip]
    pub(crate) fn slots(self, format: Format) -> &'static [Slot] {
        use Field as F;
        use Slot::{Bound, Flags, Number, Parent, Source, Text, Type, Zero};
        use slot::*;
        let is_non_semantic = format.is_non_semantic();
        match self {
            Self::Unit if format == Format::Shader200 => &[VERSION, DWARF_VERSION, Source, LANGUAGE, Text(F::Producer)],
            Self::Unit => &[VERSION, DWARF_VERSION, Source, LANGUAGE],
            Self::Basic if is_non_semantic => &[NAME, SIZE, ENCODING, Zero],
            Self::Basic => &[NAME, SIZE, ENCODING],
            Self::Pointer => &[Type, STORAGE_CLASS, Flags],
            Self::Qualifier => &[Type, TAG],
            Self::Array => &[Type],
            Self::DynamicArray => &[Type, Bound(F::DataLocation), Bound(F::Associated), Bound(F::Allocated), Bound(F::Rank)],
            Self::Subrange => &[Bound(F::LowerBound), Bound(F::UpperBound), Bound(F::Count)],
            Self::Vector => &[Type, COUNT],
            Self::StringType => &[NAME, Type, Bound(F::DataLocation), SIZE, Bound(F::Length)],
            Self::Typedef => &[NAME, Type, Source, LINE, Zero, Parent],
            Self::FunctionType => &[Flags],
            Self::Enumeration => &[NAME, Type, Source, LINE, Zero, Parent, SIZE, Flags],
            Self::Composite => &[NAME, TAG, Source, LINE, Zero, Parent, LINKAGE_NAME, SIZE, Flags],
            Self::Member if is_non_semantic => &[NAME, Type, Source, LINE, Zero, OFFSET, SIZE, Flags],
            Self::Member => &[NAME, Type, Source, LINE, Zero, Parent, OFFSET, SIZE, Flags],
            Self::Inheritance if is_non_semantic => &[Type, OFFSET, SIZE, Flags],
            Self::Inheritance => &[Parent, Type, OFFSET, SIZE, Flags],
            Self::MemberPointer => &[Type, CLASS],
            Self::Template => &[ENTITY],
            Self::TemplateParameter => &[NAME, Type, VALUE, Source, Zero, Zero],
            Self::TemplateTemplate => &[NAME, VALUE, Source, Zero, Zero],
            Self::ParameterPack => &[NAME, Source, Zero, Zero],
            Self::GlobalVariable => &[NAME, Type, Source, LINE, Zero, Parent, LINKAGE_NAME, VARIABLE, Flags],
            Self::LocalVariable => &[NAME, Type, Source, LINE, Zero, Parent, Flags],
            Self::Declaration => &[NAME, Type, Source, LINE, Zero, Parent, LINKAGE_NAME, Flags],
            Self::Function if is_non_semantic => &[NAME, Type, Source, LINE, Zero, Parent, LINKAGE_NAME, Flags, Number(F::ScopeLine)],
            Self::Function => &[NAME, Type, Source, LINE, Zero, Parent, LINKAGE_NAME, Flags, Number(F::ScopeLine), FUNCTION],
            Self::Block => &[Source, LINE, COLUMN, Parent],
            Self::Discriminator => &[Source, Number(F::Discriminator), Parent],
            Self::InlinedAt if format == Format::Shader200 => &[LINE, COLUMN, Parent],
            Self::InlinedAt => &[LINE, Parent],
            Self::Import if is_non_semantic => &[NAME, TAG, Source, ENTITY, LINE, Zero, Parent],
            // The specification lacks the third operand.
            Self::Import => &[NAME, TAG, Zero, Source, ENTITY, LINE, Zero, Parent],
            // The specification of `IntelModule` has the parent before the line.
            Self::IntelModule | Self::Module => &[
                NAME, Source, LINE, Parent, Text(F::Macros), Text(F::IncludePath), Text(F::ApiNotes), Number(F::IsDeclaration),
            ],
            Self::Source => &[Text(F::Filename)],
            Self::Macro => &[Text(F::Filename), LINE, NAME],
            Self::Undefinition => &[Text(F::Filename), LINE, ENTITY],
            _ => &[],
        }
    }
}

/// What comes before the producer's name in an `OpModuleProcessed`, for the sets that have no operand for it.
pub(crate) const PRODUCER_PREFIX: &str = "Debug info producer: ";

/// What comes before `MD5:` and the checksum in the text of a source, for the sets that have no operand for it.
pub(crate) const CHECKSUM_PREFIX: &str = "//__";

pub(crate) const DWARF_VERSION_FLAG: &str = "Dwarf Version";

/// The name by which a macro is undefined. That of its definition also has the parameters.
pub(crate) fn macro_name(defined: &str) -> &str {
    defined.split('(').next().unwrap_or(defined)
}
