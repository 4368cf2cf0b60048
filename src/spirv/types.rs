//! Reading and making the common types and constants.

use super::module::Lanes;
use super::{Each, FPEncoding, Id, Inst, Module, Op, Section, StorageClass, TypeId, view};

/// How an operation reads a number. A type tells a float from an integer, but only the operation tells the sign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Float,
    Signed,
    Unsigned,
}

/// A view of a type's declaration.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type<'a> {
    Void,
    Bool,
    Int {
        width: u32,
        signed: bool,
    },
    Float {
        width: u32,
        encoding: Option<FPEncoding>,
    },
    /// `OpTypeVector`, or `OpTypeVectorIdEXT` with a constant count.
    Vector {
        component: TypeId,
        count: u32,
    },
    /// `shape` is the ids of its scope, rows, columns and use.
    CooperativeMatrix {
        component: TypeId,
        shape: [Id; 4],
    },
    /// `length` is the id of a constant.
    Array {
        element: TypeId,
        length: Id,
    },
    Struct {
        members: &'a [TypeId],
    },
    /// An untyped pointer has no `pointee`.
    Pointer {
        storage_class: StorageClass,
        pointee: Option<TypeId>,
    },
    Function {
        result: TypeId,
        parameters: &'a [TypeId],
    },
    /// Any other type, and an id that is no type.
    Other,
}

impl Op {
    /// Whether a module may have several equal types of this opcode, which are then distinct types.
    pub(super) fn may_repeat_type(self) -> bool {
        self.is_aggregate() || matches!(self, Op::TypePointer | Op::TypeUntypedPointerKHR)
    }
}

impl Module {
    /// The types that the module declares, in order.
    pub(crate) fn types(&self) -> impl Iterator<Item = (TypeId, Inst<'_>)> {
        self.section(Section::Globals).iter().filter_map(|inst| Some((inst.declared_type()?, inst)))
    }

    pub(super) fn work_out_lanes(&self, id: TypeId) -> Lanes {
        let width = |ty: TypeId| match self.ty(ty) {
            Type::Int { width, .. } | Type::Float { width, .. } => width,
            _ => 0,
        };
        match self.ty(id) {
            Type::Vector { component, count } => Lanes { component, count, width: width(component) },
            Type::CooperativeMatrix { component, .. } => Lanes::scalar(component, width(component)),
            _ => Lanes::scalar(id, width(id)),
        }
    }

    pub(crate) fn ty(&self, id: TypeId) -> Type<'_> {
        let Some(inst) = self.global(id) else { return Type::Other };
        let ty = TypeId::from_word;
        match (inst.op(), inst.operands_from(1)) {
            (Op::TypeVoid, _) => Type::Void,
            (Op::TypeBool, _) => Type::Bool,
            (Op::TypeInt, &[width, signedness]) => Type::Int { width, signed: signedness != 0 },
            (Op::TypeFloat, &[width]) => Type::Float { width, encoding: None },
            (Op::TypeFloat, &[width, encoding]) => Type::Float { width, encoding: Some(FPEncoding(encoding)) },
            (Op::TypeVector, &[component, count]) => Type::Vector { component: ty(component), count },
            (Op::TypeVectorIdEXT, &[component, count]) => {
                match self.constant_value(Id::from_word(count)).map(u32::try_from) {
                    Some(Ok(count)) => Type::Vector { component: ty(component), count },
                    _ => Type::Other,
                }
            }
            (Op::TypeCooperativeMatrixKHR, &[component, scope, rows, columns, usage]) => Type::CooperativeMatrix {
                component: ty(component),
                shape: [scope, rows, columns, usage].map(Id::from_word),
            },
            (Op::TypeArray, &[element, length]) => Type::Array { element: ty(element), length: Id::from_word(length) },
            (Op::TypeStruct, members) => Type::Struct { members: bytemuck::cast_slice(members) },
            (Op::TypePointer | Op::TypeUntypedPointerKHR, &[class, ref pointee @ ..]) => {
                Type::Pointer { storage_class: StorageClass(class), pointee: pointee.first().copied().map(ty) }
            }
            (Op::TypeFunction, &[result, ref parameters @ ..]) => {
                Type::Function { result: ty(result), parameters: bytemuck::cast_slice(parameters) }
            }
            _ => Type::Other,
        }
    }

    /// The component type of a vector or cooperative matrix. Any other type is its own.
    #[inline]
    pub(crate) fn component_type(&self, id: TypeId) -> TypeId {
        self.lanes_of(id).component
    }

    /// The number of components of a vector, or 1.
    #[inline]
    pub(crate) fn lanes(&self, id: TypeId) -> u32 {
        self.lanes_of(id).count
    }

    /// The width of a number, or of the components of a vector or cooperative matrix. It is 0 for any other type.
    #[inline]
    pub(crate) fn component_width(&self, id: TypeId) -> u32 {
        self.lanes_of(id).width
    }

    #[inline]
    pub(crate) fn is_cooperative_matrix(&self, id: TypeId) -> bool {
        matches!(self.ty(id), Type::CooperativeMatrix { .. })
    }

    /// What a typed pointer points to.
    pub(crate) fn pointee(&self, pointer: TypeId) -> Option<TypeId> {
        self.global(pointer).and_then(view::TypePointer::matching).map(|pointer| pointer.pointee)
    }

    /// The storage class of a pointer, typed or not.
    pub(crate) fn storage_class(&self, pointer: TypeId) -> Option<StorageClass> {
        match self.ty(pointer) {
            Type::Pointer { storage_class, .. } => Some(storage_class),
            _ => None,
        }
    }

    /// The type of the member `index` of a struct or an array. Only a struct needs to know which.
    pub(crate) fn member_type(&self, ty: TypeId, index: Option<u64>) -> Option<TypeId> {
        match self.ty(ty) {
            Type::Struct { members } => members.get(usize::try_from(index?).ok()?).copied(),
            Type::Array { element, .. } => Some(element),
            _ => self
                .global(ty)
                .filter(|inst| inst.op() == Op::TypeRuntimeArray)
                .map(|inst| view::TypeWrapper::of(inst).inner),
        }
    }

    /// Whether the length of an array or a vector is known only once the module is specialised.
    pub(crate) fn has_open_length(&self) -> bool {
        let length = |(_, inst)| match view::TypeArray::matching(inst) {
            Some(array) => Some(array.length),
            None => view::TypeVectorId::matching(inst).map(|vector| vector.count),
        };
        self.types().filter_map(length).any(|length| self.constant_value(length).is_none())
    }

    /// The bits of a scalar constant of up to 64 bits. A specialisation constant has none yet.
    pub(crate) fn constant_value(&self, id: Id) -> Option<u64> {
        let inst = self.global(id)?;
        match (inst.op(), inst.arguments()) {
            (Op::Constant, &[low]) => Some(low.into()),
            (Op::Constant, &[low, high]) => Some(u64::from(high) << 32 | u64::from(low)),
            (Op::ConstantNull | Op::ConstantFalse, _) => Some(0),
            (Op::ConstantTrue, _) => Some(1),
            _ => None,
        }
    }

    pub(crate) fn void_type(&mut self) -> TypeId {
        self.intern_type(Op::TypeVoid, ())
    }

    pub(crate) fn bool_type(&mut self) -> TypeId {
        self.intern_type(Op::TypeBool, ())
    }

    /// The integer type without signedness.
    pub(crate) fn int_type(&mut self, width: u32) -> TypeId {
        self.intern_type(Op::TypeInt, [width, 0])
    }

    pub(crate) fn float_type(&mut self, width: u32, encoding: Option<FPEncoding>) -> TypeId {
        self.intern_type(Op::TypeFloat, (width, encoding))
    }

    /// The vector of `count` components, or for a count of 1 the component itself.
    pub(crate) fn vector_type(&mut self, component: TypeId, count: u32) -> TypeId {
        if count == 1 { component } else { self.intern_type(Op::TypeVector, (component, count)) }
    }

    /// The scalar, vector or cooperative matrix that is as `shape` is, but made of `component`.
    pub(crate) fn with_component(&mut self, shape: TypeId, component: TypeId) -> TypeId {
        match self.global(shape) {
            Some(inst) if matches!(inst.op(), Op::TypeVector | Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixKHR) => {
                let rest = inst.operands_from(2).to_vec();
                self.intern_type(inst.op(), (component, &rest))
            }
            _ => component,
        }
    }

    pub(crate) fn array_type(&mut self, element: TypeId, length: u32) -> TypeId {
        let length = self.constant_u32(length);
        self.intern_type(Op::TypeArray, (element, length))
    }

    pub(crate) fn pointer_type(&mut self, storage_class: StorageClass, pointee: TypeId) -> TypeId {
        self.intern_type(Op::TypePointer, (storage_class, pointee))
    }

    pub(crate) fn function_type(&mut self, result: TypeId, parameters: &[TypeId]) -> TypeId {
        self.intern_type(Op::TypeFunction, (result, parameters))
    }

    /// The constant with the low `bits` that fit, of an integer or float type of up to 64 bits. For a vector, every
    /// lane has them.
    pub(crate) fn constant(&mut self, ty: TypeId, bits: u64) -> Id {
        let component = self.component_type(ty);
        let unused = 64 - self.component_width(ty).clamp(1, 64);
        // The rest of a literal's word is zeros, or the sign where the type has one.
        let bits = match self.ty(component) {
            Type::Int { signed: true, .. } => ((bits << unused) as i64 >> unused) as u64,
            _ => bits << unused >> unused,
        };
        let words = [bits as u32, (bits >> 32) as u32];
        let scalar = self.intern(Op::Constant, component, &words[..if unused < 32 { 2 } else { 1 }]);
        if component == ty {
            return scalar;
        }
        // One more lane than an instruction holds is enough for encoding to report it.
        self.intern(Op::ConstantComposite, ty, Each(std::iter::repeat_n(scalar, self.lanes(ty).min(1 << 16) as usize)))
    }

    pub(crate) fn constant_u32(&mut self, value: u32) -> Id {
        let ty = self.int_type(32);
        self.intern(Op::Constant, ty, value)
    }

    pub(crate) fn null(&mut self, ty: TypeId) -> Id {
        self.intern(Op::ConstantNull, ty, ())
    }

    pub(crate) fn undef(&mut self, ty: TypeId) -> Id {
        self.intern(Op::Undef, ty, ())
    }
}
