//! Attributes of functions, calls, results and parameters, in one form for every release.
//!
//! An attribute that [`AttributeKind`] does not list is dropped; see [`super::unread`].

use super::arena::handle;
use super::keywords::keywords;
use super::{List, Module, Name, TypeId};

keywords! {
    /// The attributes that have a keyword.
    AttributeKind {
        /// Has an integer: bytes.
        Align = 1, "align";
        AlwaysInline = 2, "alwaysinline";
        /// Has a type.
        ByVal = 3, "byval";
        InlineHint = 4, "inlinehint";
        InReg = 5, "inreg";
        MinSize = 6, "minsize";
        NoAlias = 9, "noalias";
        NoBuiltin = 10, "nobuiltin";
        /// Also what `captures(none)` is read as.
        NoCapture = 11, "nocapture";
        NoDuplicate = 12, "noduplicate";
        NoInline = 14, "noinline";
        NoReturn = 17, "noreturn";
        NoUnwind = 18, "nounwind";
        OptSize = 19, "optsize";
        /// On a function, `memory(none)` is read as this.
        ReadNone = 20, "readnone";
        /// On a function, `memory(read)` is read as this.
        ReadOnly = 21, "readonly";
        Returned = 22, "returned";
        SignExt = 24, "signext";
        /// Has a type.
        StructRet = 29, "sret";
        ZeroExt = 34, "zeroext";
        Cold = 36, "cold";
        OptNone = 37, "optnone";
        NonNull = 39, "nonnull";
        /// Has an integer: bytes.
        Dereferenceable = 41, "dereferenceable";
        /// Has an integer: bytes.
        DereferenceableOrNull = 42, "dereferenceable_or_null";
        Convergent = 43, "convergent";
        NoRecurse = 48, "norecurse";
        /// On a function, `memory(write)` is read as this.
        WriteOnly = 52, "writeonly";
        Speculatable = 53, "speculatable";
        StrictFp = 54, "strictfp";
        ImmArg = 60, "immarg";
        WillReturn = 61, "willreturn";
        NoFree = 62, "nofree";
        NoSync = 63, "nosync";
        NoMerge = 66, "nomerge";
        NullPointerIsValid = 67, "null_pointer_is_valid";
        NoUndef = 68, "noundef";
        /// Has a type.
        ByRef = 69, "byref";
        MustProgress = 70, "mustprogress";
        NoCallback = 71, "nocallback";
        Hot = 72, "hot";
        /// Has a type.
        ElementType = 77, "elementtype";
        /// Has an integer: [`super::MemoryEffects`] that differ by location.
        Memory = 86, "memory";
    }
}

impl AttributeKind {
    pub(super) fn has_integer(self) -> bool {
        matches!(self, Self::Align | Self::Dereferenceable | Self::DereferenceableOrNull | Self::Memory)
    }

    pub(super) fn has_type(self) -> bool {
        matches!(self, Self::ByVal | Self::StructRet | Self::ByRef | Self::ElementType)
    }

    /// Whether a function may have it, and not only a parameter or a result.
    pub(crate) fn is_for_functions(self) -> bool {
        use AttributeKind::*;
        let is_for_values =
            matches!(self, InReg | NoAlias | NoCapture | Returned | SignExt | ZeroExt | NonNull | ImmArg | NoUndef);
        !is_for_values && !self.has_integer() && !self.has_type()
    }
}

/// One attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Attribute {
    Flag(AttributeKind),
    Int(AttributeKind, u64),
    Type(AttributeKind, TypeId),
    /// `"key"="value"`, or `"key"` with an empty value.
    String {
        key: Name,
        value: Name,
    },
}

impl Attribute {
    pub(crate) fn kind(self) -> Option<AttributeKind> {
        match self {
            Attribute::Flag(kind) | Attribute::Int(kind, _) | Attribute::Type(kind, _) => Some(kind),
            Attribute::String { .. } => None,
        }
    }
}

/// The attributes in one position. Those with a keyword come first, by kind; strings follow, by key.
pub(crate) type AttributeSet = List<Attribute>;

handle! {
    /// All the attributes of a function or a call, interned: `module[id]` is its [`Attributes`].
    AttributesId
}

impl AttributesId {
    pub(crate) const NONE: AttributesId = AttributesId(0);
}

/// The attributes of a function or a call, by position.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Attributes {
    pub(crate) function: AttributeSet,
    pub(crate) result: AttributeSet,
    /// It ends with the last parameter that has any; see [`Module::parameter_attributes`].
    pub(crate) parameters: List<AttributeSet>,
}

impl Module<'_> {
    pub(crate) fn parameter_attributes(&self, id: AttributesId, parameter: usize) -> AttributeSet {
        self[self[id].parameters].get(parameter).copied().unwrap_or_default()
    }

    /// The `align` of a parameter in bytes. Without one, a pointer may have any address.
    pub(crate) fn parameter_align(&self, id: AttributesId, parameter: usize) -> u64 {
        match self.attribute(self.parameter_attributes(id, parameter), AttributeKind::Align) {
            Some(Attribute::Int(_, bytes)) if bytes.is_power_of_two() => bytes,
            _ => 1,
        }
    }

    pub(crate) fn attribute(&self, set: AttributeSet, kind: AttributeKind) -> Option<Attribute> {
        let mut keyworded = self[set].iter().copied().take_while(|attribute| attribute.kind().is_some());
        keyworded.find(|attribute| attribute.kind() == Some(kind))
    }

    pub(crate) fn has_attribute(&self, set: AttributeSet, kind: AttributeKind) -> bool {
        self.attribute(set, kind).is_some()
    }

    /// The value of the attribute `"key"`, which is empty if it has none.
    pub(crate) fn string_attribute(&self, set: AttributeSet, key: &str) -> Option<&str> {
        let set = &self[set];
        match set[set.binary_search_by(|&attribute| self.attribute_order(attribute).cmp(&Err(key))).ok()?] {
            Attribute::String { value, .. } => Some(&self[value]),
            _ => None,
        }
    }

    /// The number that is the value of the attribute `"key"`.
    pub(crate) fn number_attribute<T: std::str::FromStr>(&self, set: AttributeSet, key: &str) -> Option<T> {
        /// No number is longer, and many may share one set.
        const LONGEST: usize = 128;
        self.string_attribute(set, key).filter(|text| text.len() <= LONGEST)?.parse().ok()
    }

    fn attribute_order(&self, attribute: Attribute) -> Result<AttributeKind, &str> {
        match attribute {
            Attribute::Flag(kind) | Attribute::Int(kind, _) | Attribute::Type(kind, _) => Ok(kind),
            Attribute::String { key, .. } => Err(&self[key]),
        }
    }

    /// Interns a set and empties `attributes`. Of two with one kind or key, the later stays.
    pub(crate) fn attribute_set(&mut self, attributes: &mut Vec<Attribute>) -> AttributeSet {
        if attributes.is_empty() {
            return List::EMPTY;
        }
        attributes.reverse();
        attributes.sort_by_key(|&attribute| self.attribute_order(attribute));
        attributes.dedup_by_key(|attribute| self.attribute_order(*attribute));
        let set = self.attribute_lists.intern(attributes);
        attributes.clear();
        set
    }

    pub(crate) fn intern_attributes(
        &mut self,
        function: AttributeSet,
        result: AttributeSet,
        parameters: &[AttributeSet],
    ) -> AttributesId {
        let used = parameters.iter().rposition(|set| !set.is_empty()).map_or(0, |last| last + 1);
        let parameters = self.attribute_set_lists.intern(&parameters[..used]);
        AttributesId(self.attributes.intern(Attributes { function, result, parameters }))
    }
}
