//! Types, and the check that LLVM lays them out as the module says.

use super::{Entry, Writer};
use crate::calls::Mapping;
use crate::calls::spirv_names::name_of;
use crate::calls::types::{ADDRESS_SPACES, TARGET_PREFIX, WRAP_AN_IMAGE, space};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{DataLayout, FloatKind, Name, Type, TypeId};
use crate::spirv::grammar::Kind;
use crate::spirv::{self, Annotation, Decoration, FPEncoding, Id, Inst, Op, Section, StorageClass, view};
use crate::to_llvm::refusals::{not_a_type, wrong_operands};

fn address_space(class: StorageClass) -> Result<u32> {
    ADDRESS_SPACES
        .to_llvm(class)
        .ok_or_else(|| Error::unsupported(format!("the storage class {class:?} has no address space in a kernel")))
}

impl Writer<'_> {
    #[inline]
    pub(crate) fn ty(&self, id: spirv::TypeId) -> Result<TypeId> {
        match self.entry(id) {
            Entry::Type(ty) => Ok(ty),
            _ => Err(not_a_type(id)),
        }
    }

    /// The result type of an instruction that has one.
    #[inline]
    pub(crate) fn result_type(&self, inst: Inst<'_>) -> Result<TypeId> {
        self.ty(view::Nullary::of(inst).result_type)
    }

    /// The target's pointer into an address space of SPIR.
    pub(crate) fn pointer_in(&mut self, space: u32) -> TypeId {
        self.ir.pointer_type(self.input.machine.space(space))
    }

    /// The form of a pointer type of the input.
    fn pointer_to(&mut self, class: StorageClass, pointee: Option<spirv::TypeId>) -> Result<TypeId> {
        let is_function = |ty| matches!(self.input.spirv.ty(ty), spirv::Type::Function { .. });
        let is_code = self.input.options.code_section
            && (class == StorageClass::CodeSectionINTEL || pointee.is_some_and(is_function));
        Ok(self.pointer_in(if is_code { space::CODE_SECTION } else { address_space(class)? }))
    }

    /// The type of the address of a variable in a function.
    pub(crate) fn private_pointer(&mut self) -> TypeId {
        self.pointer_in(space::PRIVATE)
    }

    /// The type of the address of a function.
    pub(crate) fn code_pointer(&mut self) -> TypeId {
        self.ir.pointer_type(self.input.machine.code_space)
    }

    /// The size in bytes of a type that the module declares.
    pub(crate) fn size_of(&mut self, ty: TypeId) -> Result<u64> {
        let size = self.layout.get_or_insert_with(|| DataLayout::new(&self.ir)).size(ty);
        let fault = |problem| Error::malformed(format!("the type `{}` {problem}", self.ir.show_type(ty)));
        match size {
            None => Err(fault("has no size")),
            Some(size) if i64::try_from(size).is_err() => {
                Err(fault("is larger than any memory").with_help("give its arrays a smaller length"))
            }
            Some(size) => Ok(size),
        }
    }

    pub(crate) fn forward_pointer(&mut self, inst: Inst<'_>) -> Result<()> {
        let view::TypeForwardPointer { pointer, storage_class } = view::TypeForwardPointer::of(inst);
        let ty = self.pointer_to(storage_class, None)?;
        if self.entry(pointer) == Entry::None {
            self.set(pointer, Entry::Type(ty));
        }
        Ok(())
    }

    /// `members` are those of a struct, with its continuations.
    pub(crate) fn declare_type(&mut self, inst: Inst<'_>, id: spirv::TypeId, members: &[Id]) -> Result<()> {
        let ty = match inst.op() {
            Op::TypeVoid => TypeId::VOID,
            Op::TypeBool => TypeId::I1,
            Op::TypeInt => self.ir.int_type(view::TypeInt::of(inst).width.into())?,
            Op::TypeFloat => self.float_type(view::TypeFloat::of(inst))?,
            Op::TypeVector => {
                let view::TypeVector { component, count, .. } = view::TypeVector::of(inst);
                self.ir.vector_type(self.ty(component)?, count.into())?
            }
            Op::TypeVectorIdEXT => {
                let view::TypeVectorId { component, count, .. } = view::TypeVectorId::of(inst);
                self.ir.vector_type(self.ty(component)?, self.fixed_number(count)?)?
            }
            Op::TypeArray => {
                let view::TypeArray { element, length, .. } = view::TypeArray::of(inst);
                self.ir.intern_type(Type::Array { element: self.ty(element)?, length: self.fixed_number(length)? })
            }
            Op::TypeRuntimeArray => {
                self.ir.intern_type(Type::Array { element: self.ty(view::TypeWrapper::of(inst).inner)?, length: 0 })
            }
            Op::TypePointer => {
                let view::TypePointer { storage_class, pointee, .. } = view::TypePointer::of(inst);
                self.pointer_to(storage_class, Some(pointee))?
            }
            Op::TypeUntypedPointerKHR => self.pointer_to(view::TypeUntypedPointer::of(inst).storage_class, None)?,
            Op::TypeFunction => {
                let view::TypeFunction { returned, parameters, .. } = view::TypeFunction::of(inst);
                self.ir.function_type(self.ty(returned)?, &self.type_list(parameters.iter().copied())?, false)
            }
            Op::TypeStruct => {
                let members = self.type_list(members.iter().map(|member| member.as_type()))?;
                let wanted = self.name(id);
                let name = self.struct_name(wanted);
                let ty = self.ir.declare_struct(name);
                let is_packed = self.input.decorations.find(id.id(), Decoration::CPacked).is_some();
                self.ir.define_struct(ty, name, &members, is_packed);
                ty
            }
            Op::TypeOpaque => {
                let name = self.ir.names.intern(&view::TypeOpaque::of(inst).name.to_string());
                let name = self.struct_name(name);
                self.ir.declare_struct(name)
            }
            Op::TypeMatrix => {
                // The operands are the result, the type of a column, and the number of columns.
                let element = self.ty(inst.id(1).as_type())?;
                self.ir.intern_type(Type::Array { element, length: inst.operand(2).into() })
            }
            Op::TypeTokenINTEL => self.ir.intern_type(Type::Token),
            _ => self.target_type(inst)?,
        };
        let depth = self.ir.type_parts(ty).map(|part| self.types.depths.get(&part).unwrap_or(&0) + 1).max();
        if let Some(depth) = depth {
            if depth > limits::NESTING {
                return Err(Error::limit("the nesting of a type", limits::NESTING));
            }
            self.types.depths.insert(ty, depth);
        }
        self.set(id, Entry::Type(ty));
        Ok(())
    }

    fn type_list(&self, ids: impl Iterator<Item = spirv::TypeId>) -> Result<Vec<TypeId>> {
        ids.map(|id| self.ty(id)).collect()
    }

    fn float_type(&mut self, float: view::TypeFloat) -> Result<TypeId> {
        Ok(match (float.width, float.encoding) {
            (16, None) => TypeId::HALF,
            (32, None) => TypeId::FLOAT,
            (64, None) => TypeId::DOUBLE,
            (128, None) => self.ir.intern_type(Type::Float(FloatKind::Fp128)),
            (16, Some(FPEncoding::BFloat16KHR)) => TypeId::BFLOAT,
            _ => return Err(Error::unsupported("LLVM IR has no type for this floating-point format")),
        })
    }

    /// `wanted`, with a suffix if another struct has that name.
    fn struct_name(&mut self, wanted: Name) -> Name {
        let wanted = if wanted.is_empty() { self.ir.names.intern("struct") } else { wanted };
        let mut name = wanted;
        let mut suffix = self.types.struct_names.len();
        while !self.types.struct_names.insert(name) {
            name = self.ir.names.intern(&format!("{}.{suffix}", &self.ir[wanted]));
            suffix += 1;
        }
        name
    }

    /// `OpTypeX` is `target("spirv.X")`, with the types and then the numbers among its operands.
    fn target_type(&mut self, inst: Inst<'_>) -> Result<TypeId> {
        let name = name_of(inst.op());
        let stem = name.trim_start_matches("Type");
        let mut types = Vec::new();
        let mut integers = Vec::new();
        let mut operands = Vec::new();
        self.input.spirv.walk(inst, |kind, range| operands.extend(range.map(|index| (kind, inst.operand(index)))));
        for (kind, word) in operands.into_iter().filter(|operand| operand.0 != Kind::IdResult) {
            let id = Id::from_word(word);
            match self.entry(id) {
                _ if !kind.is_id() => integers.push(word),
                Entry::Type(ty) => types.push(ty),
                _ => integers.push(self.fixed_number(id)? as u32),
            }
        }
        if WRAP_AN_IMAGE.contains(&inst.op()) {
            let Some(&Type::Target { types: sampled, integers: shape, .. }) =
                types.first().map(|&image| &self.ir[image])
            else {
                return Err(wrong_operands(inst.op()));
            };
            types = self.ir[sampled].to_vec();
            integers = self.ir[shape].to_vec();
        }
        Ok(self.ir.target_type(&format!("{TARGET_PREFIX}{stem}"), &types, &integers))
    }

    /// LLVM lays types out by itself, so the strides and offsets that the module states must be the same.
    pub(crate) fn check_explicit_layout(&mut self) -> Result<()> {
        let decorations = &self.input.decorations;
        for id in self.input.spirv.section(Section::Globals).iter().filter_map(Inst::declared_type) {
            for annotation in decorations.of(id.id()) {
                let stated = u64::from(annotation.operand(0));
                if self.natural_bytes(id, annotation)?.is_some_and(|natural| natural != stated) {
                    let message =
                        format!("the {:?} of a type differs from its layout in OpenCL", annotation.decoration);
                    return Err(Error::unsupported(message)
                        .with_help("pad the type with members of its own")
                        .about(id));
                }
            }
        }
        Ok(())
    }

    /// What LLVM has for the stride or the offset that `annotation` gives the type `id`, if it gives one.
    fn natural_bytes(&mut self, id: spirv::TypeId, annotation: Annotation<'_>) -> Result<Option<u64>> {
        let Entry::Type(ty) = self.entry(id) else { return Ok(None) };
        match (annotation.decoration, annotation.member, self.ir[ty]) {
            (Decoration::ArrayStride, None, Type::Array { element, .. }) => self.size_of(element).map(Some),
            (Decoration::ArrayStride, None, _) => {
                self.input.pointee(id).map(|pointee| self.size_of(self.ty(pointee)?)).transpose()
            }
            (Decoration::Offset, Some(member), _) => {
                self.size_of(ty)?;
                let offsets = self.layout.as_ref().map_or(&[][..], |layout| layout.field_offsets(&self.ir, ty));
                Ok(Some(offsets.get(member as usize).copied().unwrap_or(u64::MAX)))
            }
            _ => Ok(None),
        }
    }
}
