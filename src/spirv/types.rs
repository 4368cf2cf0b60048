//! Reading and making the common types and constants.

use super::{FPEncoding, Id, Module, Op, StorageClass};

/// How an operation reads a number. A type tells only the first from the others.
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
        component: Id,
        count: u32,
    },
    /// `shape` is the ids of its scope, rows, columns and use.
    CooperativeMatrix {
        component: Id,
        shape: [Id; 4],
    },
    /// `length` is the id of a constant.
    Array {
        element: Id,
        length: Id,
    },
    Struct {
        members: &'a [Id],
    },
    /// An untyped pointer has no `pointee`.
    Pointer {
        storage_class: StorageClass,
        pointee: Option<Id>,
    },
    Function {
        result: Id,
        parameters: &'a [Id],
    },
    /// Any other type, and an id that is no type.
    Other,
}

/// What passes ask of a type for nearly every instruction, worked out once.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lanes {
    component: Id,
    count: u32,
    width: u32,
}

impl Lanes {
    pub(super) fn scalar(ty: Id, width: u32) -> Self {
        Self { component: ty, count: 1, width }
    }
}

impl Module {
    pub(super) fn work_out_lanes(&self, id: Id) -> Lanes {
        let width = |ty: Id| match self.ty(ty) {
            Type::Int { width, .. } | Type::Float { width, .. } => width,
            _ => 0,
        };
        match self.ty(id) {
            Type::Vector { component, count } => Lanes { component, count, width: width(component) },
            Type::CooperativeMatrix { component, .. } => Lanes::scalar(component, width(component)),
            _ => Lanes::scalar(id, width(id)),
        }
    }

    pub(crate) fn ty(&self, id: Id) -> Type<'_> {
        let Some(inst) = self.global(id) else { return Type::Other };
        match (inst.op(), inst.operands_from(1)) {
            (Op::TypeVoid, _) => Type::Void,
            (Op::TypeBool, _) => Type::Bool,
            (Op::TypeInt, &[width, signedness]) => Type::Int { width, signed: signedness != 0 },
            (Op::TypeFloat, &[width]) => Type::Float { width, encoding: None },
            (Op::TypeFloat, &[width, encoding]) => Type::Float { width, encoding: Some(FPEncoding(encoding)) },
            (Op::TypeVector, &[component, count]) => Type::Vector { component, count },
            (Op::TypeVectorIdEXT, &[component, count]) => match self.constant_value(count).map(u32::try_from) {
                Some(Ok(count)) => Type::Vector { component, count },
                _ => Type::Other,
            },
            (Op::TypeCooperativeMatrixKHR, &[component, scope, rows, columns, usage]) => {
                Type::CooperativeMatrix { component, shape: [scope, rows, columns, usage] }
            }
            (Op::TypeArray, &[element, length]) => Type::Array { element, length },
            (Op::TypeStruct, members) => Type::Struct { members },
            (Op::TypePointer | Op::TypeUntypedPointerKHR, &[class, ref pointee @ ..]) => {
                Type::Pointer { storage_class: StorageClass(class), pointee: pointee.first().copied() }
            }
            (Op::TypeFunction, &[result, ref parameters @ ..]) => Type::Function { result, parameters },
            _ => Type::Other,
        }
    }

    /// The component type of a vector or cooperative matrix. Any other type is its own.
    #[inline]
    pub(crate) fn component_type(&self, id: Id) -> Id {
        self.lanes_of(id).component
    }

    /// The number of components of a vector, or 1.
    #[inline]
    pub(crate) fn lanes(&self, id: Id) -> u32 {
        self.lanes_of(id).count
    }

    /// The width of a number, or of the components of a vector or cooperative matrix. It is 0 for any other type.
    #[inline]
    pub(crate) fn component_width(&self, id: Id) -> u32 {
        self.lanes_of(id).width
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

    pub(crate) fn void_type(&mut self) -> Id {
        self.intern(Op::TypeVoid, 0, &[])
    }

    pub(crate) fn bool_type(&mut self) -> Id {
        self.intern(Op::TypeBool, 0, &[])
    }

    /// The integer type without signedness.
    pub(crate) fn int_type(&mut self, width: u32) -> Id {
        self.intern(Op::TypeInt, 0, &[width, 0])
    }

    pub(crate) fn float_type(&mut self, width: u32, encoding: Option<FPEncoding>) -> Id {
        match encoding {
            Some(encoding) => self.intern(Op::TypeFloat, 0, &[width, encoding.0]),
            None => self.intern(Op::TypeFloat, 0, &[width]),
        }
    }

    /// The vector of `count` components, or for a count of 1 the component itself.
    pub(crate) fn vector_type(&mut self, component: Id, count: u32) -> Id {
        if count == 1 { component } else { self.intern(Op::TypeVector, 0, &[component, count]) }
    }

    /// The scalar, vector or cooperative matrix that is as `shape` is, but made of `component`.
    pub(crate) fn with_component(&mut self, shape: Id, component: Id) -> Id {
        match self.global(shape) {
            Some(inst) if matches!(inst.op(), Op::TypeVector | Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixKHR) => {
                let (op, arguments) = (inst.op(), [&[component], inst.operands_from(2)].concat());
                self.intern(op, 0, &arguments)
            }
            _ => component,
        }
    }

    pub(crate) fn pointer_type(&mut self, storage_class: StorageClass, pointee: Id) -> Id {
        self.intern(Op::TypePointer, 0, &[storage_class.0, pointee])
    }

    pub(crate) fn function_type(&mut self, result: Id, parameters: &[Id]) -> Id {
        self.intern(Op::TypeFunction, 0, &[&[result], parameters].concat())
    }

    /// The constant with the low `bits` that fit, of an integer or float type of up to 64 bits. For a vector, every
    /// lane has them.
    pub(crate) fn constant(&mut self, ty: Id, bits: u64) -> Id {
        let component = self.component_type(ty);
        let unused = 64 - self.component_width(ty).clamp(1, 64);
        // The rest of a literal's word is zeros, or the sign where the type has one.
        let bits = match self.ty(component) {
            Type::Int { signed: true, .. } => ((bits << unused) as i64 >> unused) as u64,
            _ => bits << unused >> unused,
        };
        let words = [bits as u32, (bits >> 32) as u32];
        let scalar = self.intern(Op::Constant, component, if unused < 32 { &words } else { &words[..1] });
        if component == ty {
            return scalar;
        }
        // One more lane than an instruction holds is enough for encoding to report it.
        self.intern(Op::ConstantComposite, ty, &vec![scalar; self.lanes(ty).min(1 << 16) as usize])
    }

    pub(crate) fn constant_u32(&mut self, value: u32) -> Id {
        let ty = self.int_type(32);
        self.intern(Op::Constant, ty, &[value])
    }

    pub(crate) fn null(&mut self, ty: Id) -> Id {
        self.intern(Op::ConstantNull, ty, &[])
    }

    pub(crate) fn undef(&mut self, ty: Id) -> Id {
        self.intern(Op::Undef, ty, &[])
    }
}
