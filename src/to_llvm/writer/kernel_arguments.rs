//! The `!kernel_arg_*` metadata, from which runtimes learn of the arguments of a kernel.

use foldhash::HashMap;

use super::names::{image_name, number_name};
use super::{Entry, Writer};
use crate::calls::Mapping;
use crate::calls::metadata::argument::{ACCESS, ADDRESS_SPACES, BASE_TYPES, NAMES, QUALIFIERS, TYPES};
use crate::calls::types::{self, ACCESS_QUALIFIERS, opaque_type, space};
use crate::llvm::{Attachment, GlobalId, Metadata, MetadataId, Name, Type};
use crate::spirv::{self, AccessQualifier, Decoration, FunctionParameterAttribute, Op, view};
use crate::to_llvm::input::functions::Function;

/// All that the declaration of an argument in OpenCL C follows from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Parameter {
    ty: spirv::TypeId,
    is_const: bool,
    is_restrict: bool,
    is_volatile: bool,
    is_by_value: bool,
}

/// An argument as OpenCL C would declare it.
#[derive(Clone, Copy)]
pub(super) struct Declaration {
    address_space: MetadataId,
    access: MetadataId,
    type_name: MetadataId,
    qualifiers: MetadataId,
}

/// Kernels have many arguments, of few kinds.
pub(super) type Known = HashMap<Parameter, Declaration>;

impl<'m> Writer<'m> {
    pub(super) fn argument_metadata(&mut self, function: &Function<'m>, global: GlobalId) -> [Attachment; 5] {
        let [stated_types, stated_qualifiers] = [TYPES, QUALIFIERS].map(|kind| self.stated_list(kind, global));
        let [mut spaces, mut accesses, mut types, mut qualifiers] = [const { Vec::new() }; 4];
        for (position, parameter) in function.parameters().into_iter().enumerate() {
            let derived = self.declaration_of(parameter);
            spaces.push(derived.address_space);
            accesses.push(derived.access);
            let mut stated = |list: &[String]| list.get(position).map(|text| self.ir.string_metadata(text));
            types.push(stated(&stated_types).unwrap_or(derived.type_name));
            qualifiers.push(stated(&stated_qualifiers).unwrap_or(derived.qualifiers));
        }
        [
            self.ir.attachment(ADDRESS_SPACES, &spaces),
            self.ir.attachment(ACCESS, &accesses),
            self.ir.attachment(TYPES, &types),
            self.ir.attachment(BASE_TYPES, &types),
            self.ir.attachment(QUALIFIERS, &qualifiers),
        ]
    }

    /// `!kernel_arg_name`, if the options ask for it.
    pub(super) fn argument_names(&mut self, function: &Function<'m>) -> Option<Attachment> {
        if !self.input.options.argument_names {
            return None;
        }
        let name = |parameter: view::Nullary| {
            let name = self.name(parameter.result);
            self.ir.intern_metadata(Metadata::String(name))
        };
        let names: Vec<_> = function.parameters().into_iter().map(name).collect();
        Some(self.ir.attachment(NAMES, &names))
    }

    fn declaration_of(&mut self, view::Nullary { result_type: ty, result: id }: view::Nullary) -> Declaration {
        let parameter = Parameter {
            ty,
            is_const: self.input.has_attribute(id, FunctionParameterAttribute::NoWrite),
            is_restrict: self.input.has_attribute(id, FunctionParameterAttribute::NoAlias),
            is_volatile: self.input.decorations.find(id, Decoration::Volatile).is_some(),
            is_by_value: self.input.has_attribute(id, FunctionParameterAttribute::ByVal),
        };
        self.argument_kinds.get(&parameter).copied().unwrap_or_else(|| {
            let declaration = self.declare_argument(parameter);
            *self.argument_kinds.entry(parameter).or_insert(declaration)
        })
    }

    fn declare_argument(
        &mut self,
        Parameter { ty, is_const, is_restrict, is_volatile, is_by_value }: Parameter,
    ) -> Declaration {
        let (access, is_pipe) = match self.input.spirv.global(ty) {
            Some(image) if image.op() == Op::TypeImage => {
                (Some(view::TypeImage::of(image).access.unwrap_or(AccessQualifier::ReadOnly)), false)
            }
            Some(pipe) if pipe.op() == Op::TypePipe => (Some(view::TypePipe::of(pipe).access), true),
            _ => (None, false),
        };
        let qualifiers = [("const", is_const), ("restrict", is_restrict), ("volatile", is_volatile), ("pipe", is_pipe)];
        let qualifiers: Vec<_> = qualifiers.iter().filter(|row| row.1).map(|row| row.0).collect();
        let type_name = self.source_type(self.input.pointee(ty).filter(|_| is_by_value).unwrap_or(ty), 0);
        let class = self.input.spirv.storage_class(self.input.spirv.component_type(ty));
        let space_of_value = if access.is_some() { space::GLOBAL } else { space::PRIVATE };
        // These are OpenCL's numbers, whatever the target's are.
        let address_space = class.and_then(|class| types::ADDRESS_SPACES.to_llvm(class)).unwrap_or(space_of_value);
        let access = access.and_then(|access| ACCESS_QUALIFIERS.to_llvm(access)).unwrap_or("none");
        Declaration {
            address_space: self.ir.integer_metadata(address_space.into()),
            access: self.ir.string_metadata(access),
            type_name: self.ir.string_metadata(&type_name),
            qualifiers: self.ir.string_metadata(&qualifiers.join(" ")),
        }
    }

    /// Notes an `OpString` of the form `KIND.KERNEL.first,second,`, in which the Khronos translator can keep a list.
    pub(super) fn note_argument_list(&mut self, string: Name) {
        if let Some((prefix, rest)) = self.ir[string].split_once('.')
            && let Some(kind) = [TYPES, QUALIFIERS].into_iter().find(|&kind| kind == prefix)
            && let Some((kernel, list)) = rest.split_once('.')
        {
            let [kernel, list] = [kernel, list].map(str::to_owned).map(|part| self.ir.names.intern(&part));
            self.argument_lists.insert((kind, kernel), list);
        }
    }

    fn stated_list(&self, kind: &'static str, kernel: GlobalId) -> Vec<String> {
        let Some(&list) = self.argument_lists.get(&(kind, self.ir[kernel].name)) else { return Vec::new() };
        // The arguments of a template have commas of their own.
        let mut depth = 0;
        let is_separator = |character| {
            depth += i32::from(character == '<') - i32::from(character == '>');
            character == ',' && depth == 0
        };
        self.ir[list].split_terminator(is_separator).map(str::to_owned).collect()
    }

    /// A type as OpenCL C spells it, as far as SPIR-V tells.
    fn source_type(&self, id: spirv::TypeId, depth: usize) -> String {
        // Each parameter repeats the name, so it is kept short.
        const DEEPEST: usize = 8;
        const LONGEST: usize = 256;
        let (Entry::Type(ty), Some(inst)) = (self.entry(id), self.input.spirv.global(id).filter(|_| depth < DEEPEST))
        else {
            return "void".into();
        };
        match self.ir[ty] {
            Type::Pointer(_) => {
                self.input.pointee(id).map_or("void".into(), |pointee| self.source_type(pointee, depth + 1)) + "*"
            }
            Type::Array { .. } => self.source_type(view::TypeArray::of(inst).element, depth + 1),
            // `struct.point` is `struct point`.
            Type::Struct { name, .. } | Type::Opaque { name } => {
                self.ir[name].chars().take(LONGEST).collect::<String>().replacen('.', " ", 1)
            }
            Type::Target { .. } => match image_name(&self.ir, ty) {
                Some((name, _)) => format!("{name}_t"),
                None => opaque_type(inst.op()).map_or("int", |row| row.source).into(),
            },
            _ => number_name(&self.ir, ty, false),
        }
    }
}
