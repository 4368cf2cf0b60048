//! Types: what each LLVM type becomes, and a view of the SPIR-V types that have been made.

use std::num::NonZeroU32;

use foldhash::HashMap;

use super::Translator;
use super::target::is_standard_length;
use crate::calls::right_of;
use crate::calls::types as names;
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{self, FloatKind, Handle, Type, TypeId};
use crate::spirv::needs::Need;
use crate::spirv::{Capability, Decoration, FPEncoding, Id, Op, StorageClass};

/// A SPIR-V type. Two are the same exactly when their handles are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Ty(NonZeroU32);

impl Ty {
    pub(super) const NOTHING: Ty = Ty(NonZeroU32::MIN);
    pub(super) const BUILT_IN_ADDRESS: Ty = Ty(NonZeroU32::MIN.saturating_add(1));
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// The type of what gives no value. It has no id.
    Nothing,
    /// The type of an address within a built-in variable, which exists only while translating.
    BuiltInAddress,
    Void,
    Bool,
    Int(u32),
    Float(FloatKind),
    /// A vector of two lanes or more. One of a single lane is its element.
    Vector(Ty, u32),
    /// A vector that the target lacks. It is an array, padded to the size of the vector, and is worked on lane by lane.
    Lanes(Ty, u32),
    /// An array, with the id of its length.
    Array(Ty, Id),
    /// A struct, or an array of no elements, which is a struct without members.
    Struct(TypeId),
    Pointer(StorageClass, Ty),
    Function(Id),
    /// An image, sampler, event or other opaque type.
    Handle(Op, Id),
}

pub(super) struct Types {
    /// By [`Ty`].
    entries: Vec<(Id, Shape)>,
    by_shape: HashMap<Shape, Ty>,
    /// By [`TypeId`].
    translated: Vec<Option<Ty>>,
    sources: HashMap<Ty, TypeId>,
    /// The named structs, once one has been looked for.
    structs: Option<HashMap<llvm::Name, TypeId>>,
}

impl Types {
    pub(super) fn new(ir: &llvm::Module<'_>) -> Self {
        Types {
            entries: vec![(0, Shape::Nothing), (0, Shape::Nothing), (0, Shape::BuiltInAddress)],
            by_shape: HashMap::default(),
            translated: vec![None; ir.types.len()],
            sources: HashMap::default(),
            structs: None,
        }
    }

    pub(super) fn has_spread_vectors(&self) -> bool {
        self.entries.iter().any(|(_, shape)| matches!(shape, Shape::Lanes(..)))
    }

    /// The LLVM type of a struct or of a target extension type.
    pub(super) fn source_of(&self, ty: Ty) -> Option<TypeId> {
        self.sources.get(&ty).copied()
    }

    pub(super) fn struct_named(&mut self, ir: &llvm::Module<'_>, name: llvm::Name) -> Option<TypeId> {
        let named = |(index, ty): (usize, &Type)| match *ty {
            Type::Struct { name, .. } | Type::Opaque { name } => Some((name, TypeId::new(index))),
            _ => None,
        };
        self.structs.get_or_insert_with(|| ir.types.iter().enumerate().filter_map(named).collect()).get(&name).copied()
    }
}

impl Translator<'_> {
    #[inline]
    pub(super) fn type_id(&self, ty: Ty) -> Id {
        self.types.entries[ty.0.get() as usize].0
    }

    #[inline]
    pub(super) fn shape(&self, ty: Ty) -> Shape {
        self.types.entries[ty.0.get() as usize].1
    }

    /// The type of this shape. That of a struct comes from [`Self::ty`] alone.
    #[inline]
    pub(super) fn make(&mut self, shape: Shape) -> Ty {
        match self.types.by_shape.get(&shape) {
            Some(&ty) => ty,
            None => {
                let id = self.declare_shape(shape);
                self.add_type(id, shape)
            }
        }
    }

    fn add_type(&mut self, id: Id, shape: Shape) -> Ty {
        let ty = Ty(NonZeroU32::MIN.saturating_add(self.types.entries.len() as u32 - 1));
        self.types.entries.push((id, shape));
        self.types.by_shape.insert(shape, ty);
        ty
    }

    fn declare_shape(&mut self, shape: Shape) -> Id {
        match shape {
            Shape::Nothing | Shape::BuiltInAddress | Shape::Struct(_) => 0,
            Shape::Void => self.out.void_type(),
            Shape::Bool => self.out.bool_type(),
            Shape::Int(width) => self.out.int_type(width),
            Shape::Float(FloatKind::BFloat) => self.out.float_type(16, Some(FPEncoding::BFloat16KHR)),
            Shape::Float(kind) => self.out.float_type(kind.bits(), None),
            Shape::Vector(element, lanes) => {
                let id = self.out.vector_type(self.type_id(element), lanes);
                if matches!(self.shape(element), Shape::Pointer(..)) {
                    self.out.request(Capability::MaskedGatherScatterINTEL, "a vector of pointers", id);
                }
                id
            }
            Shape::Lanes(element, lanes) => {
                let length = self.out.constant_u32(lanes.next_power_of_two());
                self.out.intern(Op::TypeArray, 0, &[self.type_id(element), length])
            }
            Shape::Array(element, length) => self.out.intern(Op::TypeArray, 0, &[self.type_id(element), length]),
            Shape::Pointer(class, pointee) => self.out.pointer_type(class, self.type_id(pointee)),
            Shape::Function(id) | Shape::Handle(_, id) => id,
        }
    }

    /// The integer type of this width, or for one bit the Boolean type.
    pub(super) fn int_type(&mut self, width: u32) -> Ty {
        self.make(if width == 1 { Shape::Bool } else { Shape::Int(width) })
    }

    pub(super) fn size_type(&mut self) -> Ty {
        self.int_type(self.target.pointer_bits)
    }

    #[inline]
    pub(super) fn pointer_type(&mut self, class: StorageClass, pointee: Ty) -> Ty {
        self.make(Shape::Pointer(class, pointee))
    }

    pub(super) fn array_type(&mut self, element: Ty, length: u64) -> Ty {
        let length_type = self.int_type(if length > i32::MAX as u64 { 64 } else { 32 });
        let length = self.int(length_type, length);
        self.make(Shape::Array(element, length.id))
    }

    pub(super) fn function_type(&mut self, result: Ty, parameters: impl IntoIterator<Item = Ty>) -> Ty {
        let parameters: Vec<Id> = parameters.into_iter().map(|ty| self.type_id(ty)).collect();
        let id = self.out.function_type(self.type_id(result), &parameters);
        self.make(Shape::Function(id))
    }

    pub(super) fn vector_type(&mut self, element: Ty, lanes: u32) -> Ty {
        if lanes == 1 {
            return element;
        }
        let is_pointer = matches!(self.shape(element), Shape::Pointer(..));
        self.make(if self.is_spread(lanes, is_pointer) {
            Shape::Lanes(element, lanes)
        } else {
            Shape::Vector(element, lanes)
        })
    }

    /// Whether such a vector becomes a [`Shape::Lanes`].
    pub(super) fn is_spread(&self, lanes: u32, is_pointer: bool) -> bool {
        let is_lacking =
            !is_standard_length(lanes) && !self.target.long_vectors || is_pointer && !self.target.pointer_vectors;
        is_lacking && (2..=limits::UNROLLED_LANES).contains(&(lanes as usize))
    }

    /// The element and the length of a vector. Any other type is its own single element.
    #[inline]
    pub(super) fn lanes(&self, ty: Ty) -> (Ty, u32) {
        match self.shape(ty) {
            Shape::Vector(element, lanes) | Shape::Lanes(element, lanes) => (element, lanes),
            _ => (ty, 1),
        }
    }

    #[inline]
    pub(super) fn scalar_shape(&self, ty: Ty) -> Shape {
        self.shape(self.lanes(ty).0)
    }

    /// A type with as many lanes as `ty`, of the shape `scalar`.
    #[inline]
    pub(super) fn with_scalar(&mut self, ty: Ty, scalar: Shape) -> Ty {
        let (scalar, lanes) = (self.make(scalar), self.lanes(ty).1);
        self.vector_type(scalar, lanes)
    }

    /// A type with as many lanes as `ty`, of integers of this width.
    pub(super) fn with_width(&mut self, ty: Ty, width: u32) -> Ty {
        self.with_scalar(ty, if width == 1 { Shape::Bool } else { Shape::Int(width) })
    }

    /// The width of each lane of a number or pointer, or 0.
    pub(super) fn width(&self, ty: Ty) -> u32 {
        match self.scalar_shape(ty) {
            Shape::Bool => 1,
            Shape::Int(width) => width,
            Shape::Float(kind) => kind.bits(),
            Shape::Pointer(..) => self.target.pointer_bits,
            _ => 0,
        }
    }

    pub(super) fn is_float(&self, ty: Ty) -> bool {
        matches!(self.scalar_shape(ty), Shape::Float(_))
    }

    pub(super) fn is_integer(&self, ty: Ty) -> bool {
        matches!(self.scalar_shape(ty), Shape::Int(_) | Shape::Bool)
    }

    #[inline]
    pub(super) fn is_bool(&self, ty: Ty) -> bool {
        self.scalar_shape(ty) == Shape::Bool
    }

    pub(super) fn storage_class(&self, address_space: u32) -> Result<StorageClass> {
        match right_of(names::ADDRESS_SPACES, address_space) {
            Some(StorageClass::DeviceOnlyALTERA | StorageClass::HostOnlyALTERA) if !self.target.usm_storage_classes => {
                Ok(StorageClass::CrossWorkgroup)
            }
            Some(class) => Ok(class),
            None => Err(Error::unsupported(format!("SPIR-V has no storage class for address space {address_space}"))
                .with_help("use 0 for private, 1 for global, 2 for constant, 3 for local or 4 for generic memory")),
        }
    }

    /// What an LLVM type becomes. A pointer points to bytes, so no struct contains itself.
    #[inline]
    pub(super) fn ty(&mut self, ty: TypeId) -> Result<Ty> {
        match self.types.translated[ty.index()] {
            Some(known) => Ok(known),
            None => {
                let translated = self.translate_type(ty)?;
                self.types.translated[ty.index()] = Some(translated);
                if matches!(self.shape(translated), Shape::Struct(_) | Shape::Handle(..)) {
                    self.types.sources.insert(translated, ty);
                }
                Ok(translated)
            }
        }
    }

    fn translate_type(&mut self, ty: TypeId) -> Result<Ty> {
        let ir = self.ir;
        Ok(match ir[ty] {
            Type::Void => self.make(Shape::Void),
            Type::Int(width) => self.int_type(width),
            Type::Float(FloatKind::Fp128) => {
                return Err(Error::unsupported("SPIR-V has no type for `fp128`").with_help("use `double`"));
            }
            Type::Float(kind) => self.make(Shape::Float(kind)),
            Type::Pointer(address_space) => {
                let (class, byte) = (self.storage_class(address_space)?, self.int_type(8));
                self.pointer_type(class, byte)
            }
            Type::Vector { element, length } => {
                let element = self.ty(element)?;
                self.vector_type(element, length)
            }
            Type::Array { length: 0, .. } | Type::Struct { .. } | Type::Opaque { .. } => self.struct_type(ty)?,
            Type::Array { element, length } => {
                let element = self.ty(element)?;
                self.array_type(element, length)
            }
            Type::Function { variadic: true, .. } => {
                return Err(Error::unsupported("SPIR-V has no functions with a variable number of arguments")
                    .with_help("give the function a fixed list of parameters"));
            }
            Type::Function { result, parameters, .. } => {
                let result = self.ty(result)?;
                let parameters = ir[parameters].iter().map(|&ty| self.ty(ty)).collect::<Result<Vec<_>>>()?;
                self.function_type(result, parameters)
            }
            Type::Target { name, types, integers } => self.target_type(&ir[name], &ir[types], &ir[integers])?,
            Type::Label | Type::Metadata | Type::Token => {
                return Err(Error::unsupported("SPIR-V has no values of the types `label`, `metadata` and `token`"));
            }
        })
    }

    fn struct_type(&mut self, ty: TypeId) -> Result<Ty> {
        let ir = self.ir;
        let (name, fields, packed) = match ir[ty] {
            Type::Struct { name, fields, packed, .. } => (name, &ir[fields], packed),
            Type::Opaque { name } => {
                let id = self.out.fresh_id();
                let words: Vec<u32> = [id].into_iter().chain(crate::spirv::string_words(ir[name].as_bytes())).collect();
                self.out.add_global(Op::TypeOpaque, &words);
                return Ok(self.add_type(id, Shape::Struct(ty)));
            }
            _ => (llvm::Name::EMPTY, &[][..], false),
        };

        let mut operands = vec![0];
        for &field in fields {
            let member = self.ty(field)?;
            operands.push(self.type_id(member));
        }
        let id = self.out.fresh_id();
        operands[0] = id;
        self.add_long_global(Op::TypeStruct, Op::TypeStructContinuedINTEL, &operands);
        self.name(id, name);
        if packed {
            self.out.decorate(id, Decoration::CPacked, &[]);
        }
        Ok(self.add_type(id, Shape::Struct(ty)))
    }

    /// Adds a global that may have more operands than fit in one instruction.
    pub(super) fn add_long_global(&mut self, op: Op, continued: Op, operands: &[u32]) {
        const MOST: usize = u16::MAX as usize - 1;
        for (index, part) in operands.chunks(MOST).enumerate() {
            self.out.add_global(if index == 0 { op } else { continued }, part);
        }
        if operands.len() > MOST {
            let culprit = operands[usize::from(op.layout().typed)];
            self.out.request(
                Need::from(Capability::LongCompositesINTEL),
                "a composite of over 65,000 members",
                culprit,
            );
        }
    }
}
