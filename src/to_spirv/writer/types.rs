//! Making types, asking about them, and what each LLVM type becomes.

use super::Writer;
use super::ty::{Ty, TyKind, Val};
use crate::calls::types as names;
use crate::error::{Error, Result};
use crate::llvm::{self, FloatKind, Type, TypeId};
use crate::notes::Keep;
use crate::spirv::grammar::{Kind, Quantifier};
use crate::spirv::{self, Capability, Decoration, FPEncoding, Literal, Op, StorageClass};
use crate::to_spirv::analysis::target::{GATHER_SCATTER, LONG_VECTOR, standard_lanes};

impl Writer<'_> {
    pub(crate) fn type_id(&self, ty: Ty) -> spirv::TypeId {
        self.types.id(ty)
    }

    pub(crate) fn kind(&self, ty: Ty) -> TyKind {
        self.types.kind(ty)
    }

    /// The type of this kind.
    pub(crate) fn make(&mut self, kind: TyKind) -> Ty {
        self.types.find(kind).unwrap_or_else(|| {
            let id = self.declare_type(kind);
            self.types.add(id, kind)
        })
    }

    #[cold]
    fn declare_type(&mut self, kind: TyKind) -> spirv::TypeId {
        match kind {
            TyKind::Void => self.out.void_type(),
            TyKind::Bool => self.out.bool_type(),
            TyKind::Int(width) => self.out.int_type(width),
            TyKind::Float(FloatKind::BFloat) => self.out.float_type(16, Some(FPEncoding::BFloat16KHR)),
            TyKind::Float(kind) => self.out.float_type(kind.bits(), None),
            TyKind::Vector(element, lanes) => {
                let id = self.out.vector_type(self.type_id(element), lanes);
                if self.is_pointer(element) {
                    self.out.request(Capability::MaskedGatherScatterINTEL, "a vector of pointers", id.id());
                }
                id
            }
            TyKind::Lanes(element, lanes) => {
                self.note_spread(element, lanes);
                let piece_lanes = self.standard_lanes_of(element, lanes);
                let piece = self.vector_type(element, piece_lanes);
                let length = self.out.constant_u32(lanes.next_power_of_two() / piece_lanes);
                self.out.intern_type(Op::TypeArray, (self.type_id(piece), length))
            }
            TyKind::Array(element, length) => self.out.intern_type(Op::TypeArray, (self.type_id(element), length)),
            TyKind::Pointer(class, pointee) => self.out.pointer_type(class, self.type_id(pointee)),
            TyKind::Struct(id) | TyKind::Function(id) | TyKind::Handle(_, id) => id,
        }
    }

    fn note_spread(&mut self, element: Ty, lanes: u32) {
        if self.target.is_spread(lanes, false) {
            let keep = Keep::Extension(LONG_VECTOR);
            self.out.notes.rewrote(format_args!("a vector of {lanes} lanes"), "an array", keep);
        }
        if self.is_pointer(element) && !self.target.pointer_vectors {
            let keep = Keep::Extension(GATHER_SCATTER);
            self.out.notes.rewrote("a vector of pointers", "an array", keep);
        }
    }

    /// The integer type of this width, or for one bit the Boolean type.
    pub(crate) fn int_type(&mut self, width: u32) -> Ty {
        self.make(if width == 1 { TyKind::Bool } else { TyKind::Int(width) })
    }

    pub(crate) fn size_type(&mut self) -> Ty {
        self.int_type(self.target.pointer_bits)
    }

    pub(crate) fn pointer_type(&mut self, class: StorageClass, pointee: Ty) -> Ty {
        self.make(TyKind::Pointer(class, pointee))
    }

    pub(crate) fn array_type(&mut self, element: Ty, length: u64) -> Ty {
        let length_type = self.int_type(if length > i32::MAX as u64 { 64 } else { 32 });
        let length = self.int(length_type, length);
        self.make(TyKind::Array(element, length.id))
    }

    pub(crate) fn byte_array(&mut self, bytes: u64) -> Ty {
        let byte = self.int_type(8);
        self.array_type(byte, bytes)
    }

    pub(crate) fn function_type(&mut self, result: Ty, parameters: impl IntoIterator<Item = Ty>) -> Ty {
        let parameters: Vec<_> = parameters.into_iter().map(|ty| self.type_id(ty)).collect();
        let id = self.out.function_type(self.type_id(result), &parameters);
        self.make(TyKind::Function(id))
    }

    pub(crate) fn vector_type(&mut self, element: Ty, lanes: u32) -> Ty {
        if lanes == 1 {
            return element;
        }
        self.make(if self.target.is_spread(lanes, self.is_pointer(element)) {
            TyKind::Lanes(element, lanes)
        } else {
            TyKind::Vector(element, lanes)
        })
    }

    /// The element and the length of a vector. Any other type is its own single element.
    pub(crate) fn lanes(&self, ty: Ty) -> (Ty, u32) {
        match self.kind(ty) {
            TyKind::Vector(element, lanes) | TyKind::Lanes(element, lanes) => (element, lanes),
            _ => (ty, 1),
        }
    }

    /// The length of the widest standard vector that `ty` can be cut into.
    pub(crate) fn standard_lanes(&self, ty: Ty) -> u32 {
        let (element, lanes) = self.lanes(ty);
        self.standard_lanes_of(element, lanes)
    }

    fn standard_lanes_of(&self, element: Ty, lanes: u32) -> u32 {
        if self.is_pointer(element) { 1 } else { standard_lanes(lanes, self.width(element)) }
    }

    /// The length of each member of a vector that is an array. Any other type is one piece.
    pub(crate) fn piece_lanes(&self, ty: Ty) -> u32 {
        match self.kind(ty) {
            TyKind::Lanes(element, lanes) => self.standard_lanes_of(element, lanes),
            _ => self.lane_count(ty),
        }
    }

    pub(crate) fn piece_type(&mut self, ty: Ty) -> Ty {
        self.vector_type(self.element(ty), self.piece_lanes(ty))
    }

    pub(crate) fn element(&self, ty: Ty) -> Ty {
        self.lanes(ty).0
    }

    pub(crate) fn lane_count(&self, ty: Ty) -> u32 {
        self.lanes(ty).1
    }

    pub(crate) fn scalar_kind(&self, ty: Ty) -> TyKind {
        self.kind(self.element(ty))
    }

    /// A type with as many lanes as `ty`, of the kind `scalar`.
    pub(crate) fn with_scalar(&mut self, ty: Ty, scalar: TyKind) -> Ty {
        let scalar = self.make(scalar);
        let lanes = self.lane_count(ty);
        self.vector_type(scalar, lanes)
    }

    /// A type with as many lanes as `ty`, of integers of this width.
    pub(crate) fn with_width(&mut self, ty: Ty, width: u32) -> Ty {
        self.with_scalar(ty, if width == 1 { TyKind::Bool } else { TyKind::Int(width) })
    }

    /// A type with as many lanes as `ty`, of `float`.
    pub(crate) fn with_float(&mut self, ty: Ty) -> Ty {
        self.with_scalar(ty, TyKind::Float(FloatKind::Float))
    }

    /// The width of each lane of a number or pointer, or 0.
    pub(crate) fn width(&self, ty: Ty) -> u32 {
        match self.scalar_kind(ty) {
            TyKind::Bool => 1,
            TyKind::Int(width) => width,
            TyKind::Float(kind) => kind.bits(),
            TyKind::Pointer(..) => self.target.pointer_bits,
            _ => 0,
        }
    }

    pub(crate) fn is_float(&self, ty: Ty) -> bool {
        matches!(self.scalar_kind(ty), TyKind::Float(_))
    }

    pub(crate) fn is_bfloat(&self, ty: Ty) -> bool {
        self.scalar_kind(ty) == TyKind::Float(FloatKind::BFloat)
    }

    /// Whether `ty` is an integer, and no vector of them.
    pub(crate) fn is_one_integer(&self, ty: Ty) -> bool {
        self.is_integer(ty) && self.lane_count(ty) == 1
    }

    pub(crate) fn is_integer(&self, ty: Ty) -> bool {
        matches!(self.scalar_kind(ty), TyKind::Int(_) | TyKind::Bool)
    }

    pub(crate) fn is_bool(&self, ty: Ty) -> bool {
        self.scalar_kind(ty) == TyKind::Bool
    }

    pub(crate) fn is_pointer(&self, ty: Ty) -> bool {
        matches!(self.kind(ty), TyKind::Pointer(..))
    }

    /// The storage class and the pointee of a pointer.
    pub(crate) fn pointer_parts(&self, pointer: Val) -> Result<(StorageClass, Ty)> {
        match self.kind(pointer.ty) {
            TyKind::Pointer(class, pointee) => Ok((class, pointee)),
            _ => Err(Error::malformed("this operation needs a pointer to memory")),
        }
    }

    /// Whether a value of the LLVM pointer type `pointer` may have the type `ty`.
    pub(crate) fn can_stand_for(&self, ty: Ty, pointer: TypeId) -> bool {
        match (self.kind(ty), self.ir[pointer]) {
            (TyKind::Pointer(class, _), Type::Pointer(space)) => {
                self.target.storage_class(space).is_ok_and(|own| own == class)
            }
            (TyKind::Handle(..), Type::Pointer(_)) => true,
            _ => false,
        }
    }

    /// What an LLVM type becomes. A pointer points to bytes, so no struct contains itself.
    pub(crate) fn ty(&mut self, source: TypeId) -> Result<Ty> {
        match self.types.translation_of(source) {
            Some(known) => Ok(known),
            None => self.translate_type(source).inspect(|&ty| self.types.set_translation(source, ty)),
        }
    }

    #[cold]
    fn translate_type(&mut self, ty: TypeId) -> Result<Ty> {
        let ir = self.ir;
        Ok(match ir[ty] {
            Type::Void => self.make(TyKind::Void),
            Type::Int(width) => self.int_type(width),
            Type::Float(FloatKind::Fp128) => {
                return Err(Error::unsupported("SPIR-V has no type for `fp128`").with_help("use `double`"));
            }
            Type::Float(kind) => self.make(TyKind::Float(kind)),
            Type::Pointer(address_space) => {
                let class = self.target.storage_class(address_space)?;
                let byte = self.int_type(8);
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
            Type::Token => self.handle_type(Op::TypeTokenINTEL, ()),
            Type::Label | Type::Metadata => {
                return Err(Error::unsupported("SPIR-V has no values of the types `label` and `metadata`"));
            }
        })
    }

    fn struct_type(&mut self, ty: TypeId) -> Result<Ty> {
        let ir = self.ir;
        let (name, fields, packed) = match ir[ty] {
            Type::Struct { name, fields, packed, .. } => (name, &ir[fields], packed),
            Type::Opaque { name } => {
                let id = self.out.fresh_id();
                self.out.add_global(Op::TypeOpaque, (id, Literal(ir[name].as_bytes())));
                return Ok(self.make(TyKind::Struct(id.as_type())));
            }
            _ => (llvm::Name::EMPTY, &[][..], false),
        };

        let mut members = Vec::with_capacity(fields.len());
        for &field in fields {
            let member = self.ty(field)?;
            members.push(self.type_id(member));
        }
        Ok(self.add_struct(name, &members, packed))
    }

    fn add_struct(&mut self, name: llvm::Name, members: &[spirv::TypeId], packed: bool) -> Ty {
        let id = self.out.fresh_id();
        self.add_long_global(Op::TypeStruct, None, id, members);
        self.name(id, name);
        if packed {
            self.out.decorate(id, Decoration::CPacked, ());
        }
        self.make(TyKind::Struct(id.as_type()))
    }

    pub(crate) fn packed_struct(&mut self, members: impl Iterator<Item = Ty>) -> Ty {
        let members: Vec<_> = members.map(|member| self.type_id(member)).collect();
        self.add_struct(llvm::Name::EMPTY, &members, true)
    }

    /// The type of a variable that holds a `source`. It is bytes if [`Self::ty`] would be laid out otherwise.
    pub(crate) fn stored_type(&mut self, source: TypeId) -> Result<Ty> {
        match self.analyses.layout.size(source) {
            Some(bytes @ 1..) if self.analyses.packings.is_displaced(source) => Ok(self.byte_array(bytes)),
            _ => self.ty(source),
        }
    }

    /// `target("name", types…, integers…)`, whose parameters are the operands of the instruction of that name.
    fn target_type(&mut self, name: &str, types: &[TypeId], integers: &[u32]) -> Result<Ty> {
        let unknown =
            || Error::unsupported(format!("SPIR-V has no type for `target(\"{name}\")` with these parameters"));
        let stem = name.strip_prefix(names::TARGET_PREFIX).ok_or_else(unknown)?;
        let op = Op::named(&format!("Type{}", stem.strip_prefix("Signed").unwrap_or(stem))).ok_or_else(unknown)?;
        if names::WRAP_AN_IMAGE.contains(&op) {
            let image = self.target_type("spirv.Image", types, integers)?;
            return Ok(self.handle_type(op, self.type_id(image)));
        }
        let info = op.info().filter(|_| op.is_opaque_type()).ok_or_else(unknown)?;
        let mut types = types.iter();
        let mut integers = integers.iter();
        let mut operands = Vec::new();
        for operand in info.operands().iter().filter(|operand| operand.kind != Kind::IdResult) {
            if operand.kind.is_id() && types.len() > 0 {
                let ty = self.ty(*types.next().ok_or_else(unknown)?)?;
                operands.push(self.type_id(ty).word());
            } else if let Some(&integer) = integers.next() {
                if operand.kind.is_enum() && operand.kind.enumerant(integer).is_none() {
                    return Err(unknown());
                }
                operands.push(if operand.kind.is_id() { self.out.constant_u32(integer).word() } else { integer });
            } else if operand.quantifier == Quantifier::One {
                return Err(unknown());
            }
        }
        if types.len() + integers.len() > 0 {
            return Err(unknown());
        }
        Ok(self.handle_type(op, &operands))
    }
}
