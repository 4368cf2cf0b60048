//! Types. They are interned, so two types are the same exactly when their handles are.

use super::arena::handle;
use super::{List, Module, Name};

handle! {
    /// A type: `module[ty]` is its [`Type`].
    TypeId
}

impl TypeId {
    pub(crate) const VOID: TypeId = TypeId(0);
    pub(crate) const I1: TypeId = TypeId(1);
    pub(crate) const I8: TypeId = TypeId(2);
    pub(crate) const I16: TypeId = TypeId(3);
    pub(crate) const I32: TypeId = TypeId(4);
    pub(crate) const I64: TypeId = TypeId(5);
    pub(crate) const HALF: TypeId = TypeId(6);
    pub(crate) const BFLOAT: TypeId = TypeId(7);
    pub(crate) const FLOAT: TypeId = TypeId(8);
    pub(crate) const DOUBLE: TypeId = TypeId(9);
    pub(crate) const LABEL: TypeId = TypeId(10);
    pub(crate) const METADATA: TypeId = TypeId(11);
}

/// The types that every module starts with, in the order of the constants of [`TypeId`].
pub(super) const PREDEFINED: [Type; 12] = [
    Type::Void,
    Type::Int(1),
    Type::Int(8),
    Type::Int(16),
    Type::Int(32),
    Type::Int(64),
    Type::Float(FloatKind::Half),
    Type::Float(FloatKind::BFloat),
    Type::Float(FloatKind::Float),
    Type::Float(FloatKind::Double),
    Type::Label,
    Type::Metadata,
];

/// A type. In a checked module no type contains itself, and none nests deeper than [`crate::limits::NESTING`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Void,
    Label,
    Metadata,
    Token,
    /// An integer of so many bits.
    Int(u32),
    Float(FloatKind),
    /// A pointer into this address space.
    Pointer(u32),
    Vector {
        element: TypeId,
        length: u32,
    },
    Array {
        element: TypeId,
        length: u64,
    },
    /// A struct. One that is `identified` (`%name = type {…}`, whose name may be empty) differs from every other.
    Struct {
        name: Name,
        fields: List<TypeId>,
        packed: bool,
        identified: bool,
    },
    /// `%name = type opaque`.
    Opaque {
        name: Name,
    },
    Function {
        result: TypeId,
        parameters: List<TypeId>,
        variadic: bool,
    },
    /// `target("name", types…, integers…)`. The typed pointers of LLVM 15 to `%opencl.*` and `%spirv.*` structs are
    /// read as these too, so `bitcast` and the pointer casts may have one on either side.
    Target {
        name: Name,
        types: List<TypeId>,
        integers: List<u32>,
    },
}

impl Type {
    /// Whether a constant or a variable can have this type.
    pub(super) fn is_data(self) -> bool {
        !matches!(self, Type::Void | Type::Label | Type::Metadata | Type::Function { .. })
    }
}

/// A floating-point format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FloatKind {
    Half,
    BFloat,
    Float,
    Double,
    Fp128,
}

impl FloatKind {
    pub(crate) fn bits(self) -> u32 {
        match self {
            FloatKind::Half | FloatKind::BFloat => 16,
            FloatKind::Float => 32,
            FloatKind::Double => 64,
            FloatKind::Fp128 => 128,
        }
    }

    /// The bits of the significand that are stored.
    pub(crate) fn fraction_bits(self) -> u32 {
        match self {
            FloatKind::Half => 10,
            FloatKind::BFloat => 7,
            FloatKind::Float => 23,
            FloatKind::Double => 52,
            FloatKind::Fp128 => 112,
        }
    }

    pub(crate) fn keyword(self) -> &'static str {
        match self {
            FloatKind::Half => "half",
            FloatKind::BFloat => "bfloat",
            FloatKind::Float => "float",
            FloatKind::Double => "double",
            FloatKind::Fp128 => "fp128",
        }
    }
}

impl Module<'_> {
    /// Interns a type. Its lists must be interned ones.
    pub(crate) fn intern_type(&mut self, ty: Type) -> TypeId {
        TypeId(self.types.intern(ty))
    }

    pub(crate) fn pointer_type(&mut self, address_space: u32) -> TypeId {
        self.intern_type(Type::Pointer(address_space))
    }

    pub(crate) fn function_type(&mut self, result: TypeId, parameters: &[TypeId], variadic: bool) -> TypeId {
        let parameters = self.type_lists.intern(parameters);
        self.intern_type(Type::Function { result, parameters, variadic })
    }

    pub(crate) fn literal_struct(&mut self, fields: &[TypeId], packed: bool) -> TypeId {
        let fields = self.type_lists.intern(fields);
        self.intern_type(Type::Struct { name: Name::EMPTY, fields, packed, identified: false })
    }

    pub(crate) fn target_type(&mut self, name: &str, types: &[TypeId], integers: &[u32]) -> TypeId {
        let name = self.names.intern(name);
        self.target_type_named(name, types, integers)
    }

    pub(super) fn target_type_named(&mut self, name: Name, types: &[TypeId], integers: &[u32]) -> TypeId {
        let types = self.type_lists.intern(types);
        let integers = self.integer_lists.intern(integers);
        self.intern_type(Type::Target { name, types, integers })
    }

    /// Adds an identified struct, which is opaque until [`Module::define_struct`].
    pub(crate) fn declare_struct(&mut self, name: Name) -> TypeId {
        TypeId(self.types.add_distinct(Type::Opaque { name }))
    }

    /// Gives its fields to a type that came from [`Module::declare_struct`].
    pub(crate) fn define_struct(&mut self, ty: TypeId, name: Name, fields: &[TypeId], packed: bool) {
        let fields = self.type_lists.intern(fields);
        self.types.replace_distinct(ty.0, Type::Struct { name, fields, packed, identified: true });
    }

    /// Makes a pointer of the target type `ty`, in all its uses. A pointer can do whatever such a type can, so the module
    /// stays valid. Two handles may then be of one type, so the module is only fit to be written.
    pub(crate) fn write_as_pointer(&mut self, ty: TypeId, address_space: u32) {
        self.types.replace_distinct(ty.0, Type::Pointer(address_space));
    }

    /// The element of a vector, or else the type itself.
    #[inline]
    pub(crate) fn scalar_type(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Vector { element, .. } => element,
            _ => ty,
        }
    }

    /// The length of a vector type.
    #[inline]
    pub(crate) fn lanes(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Vector { length, .. } => Some(length),
            _ => None,
        }
    }

    /// The width of an integer or a float, or of the lanes of a vector of them. It is 0 for any other type.
    pub(crate) fn width(&self, ty: TypeId) -> u32 {
        match self[self.scalar_type(ty)] {
            Type::Int(width) => width,
            Type::Float(kind) => kind.bits(),
            _ => 0,
        }
    }

    /// Whether `ty` is an integer or a vector of them.
    pub(crate) fn is_integer(&self, ty: TypeId) -> bool {
        matches!(self[self.scalar_type(ty)], Type::Int(_))
    }

    /// Whether `ty` is a float or a vector of them.
    pub(crate) fn is_float(&self, ty: TypeId) -> bool {
        matches!(self[self.scalar_type(ty)], Type::Float(_))
    }

    /// Whether `ty` is one pointer.
    pub(crate) fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Pointer(_))
    }

    /// Whether `ty` is a `target` type: an image, a cooperative matrix or the like.
    pub(crate) fn is_opaque(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Target { .. })
    }

    /// `scalar`, or a vector of it if `shape` is a vector.
    pub(crate) fn shaped_like(&mut self, scalar: TypeId, shape: TypeId) -> TypeId {
        match self.lanes(shape) {
            Some(length) => self.intern_type(Type::Vector { element: scalar, length }),
            None => scalar,
        }
    }

    /// The type of member `index` of a struct, array or vector, if there is such a member.
    pub(crate) fn member_type(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match self[ty] {
            Type::Vector { element, length } => (index < u64::from(length)).then_some(element),
            Type::Array { element, length } => (index < length).then_some(element),
            Type::Struct { fields, .. } => self[fields].get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }

    /// The number of members of a struct, array or vector.
    pub(crate) fn member_count(&self, ty: TypeId) -> Option<u64> {
        match self[ty] {
            Type::Vector { length, .. } => Some(length.into()),
            Type::Array { length, .. } => Some(length),
            Type::Struct { fields, .. } => Some(fields.len() as u64),
            _ => None,
        }
    }

    /// The result and the parameters of a function type. Any other type gives `void` and none.
    pub(crate) fn signature(&self, ty: TypeId) -> (TypeId, &[TypeId]) {
        match self[ty] {
            Type::Function { result, parameters, .. } => (result, &self[parameters]),
            _ => (TypeId::VOID, &[]),
        }
    }

    /// The types that `ty` is made of.
    pub(crate) fn type_parts(&self, ty: TypeId) -> impl DoubleEndedIterator<Item = TypeId> {
        let (first, rest) = match self[ty] {
            Type::Vector { element, .. } | Type::Array { element, .. } => (Some(element), List::EMPTY),
            Type::Struct { fields: types, .. } | Type::Target { types, .. } => (None, types),
            Type::Function { result, parameters, .. } => (Some(result), parameters),
            _ => (None, List::EMPTY),
        };
        first.into_iter().chain(self[rest].iter().copied())
    }
}
