//! The `!kernel_arg_*` metadata, from which runtimes learn of the arguments of a kernel.

use super::names::{image_name, number_name};
use super::{Entry, Writer};
use crate::calls::Mapping;
use crate::calls::metadata::argument::{ACCESS, ADDRESS_SPACES, BASE_TYPES, NAMES, QUALIFIERS, TYPES};
use crate::calls::types::{self, ACCESS_QUALIFIERS, opaque_type, space};
use crate::error::Result;
use crate::llvm::{Attachment, GlobalId, Metadata, Name, Type};
use crate::spirv::{self, AccessQualifier, Decoration, FunctionParameterAttribute, Op, view};
use crate::to_llvm::input::functions::Function;

/// An argument as OpenCL C would declare it.
struct Declaration {
    address_space: u32,
    access: &'static str,
    type_name: String,
    qualifiers: String,
}

impl<'m> Writer<'m> {
    pub(super) fn argument_metadata(&mut self, function: &Function<'m>, global: GlobalId) -> Result<[Attachment; 5]> {
        let [stated_types, stated_qualifiers] = [TYPES, QUALIFIERS].map(|kind| self.stated_list(kind, global));
        let [mut spaces, mut accesses, mut types, mut qualifiers] = [const { Vec::new() }; 4];
        for (position, parameter) in function.parameters().into_iter().enumerate() {
            let derived = self.declaration_of(parameter)?;
            spaces.push(self.ir.integer_metadata(derived.address_space.into()));
            accesses.push(self.ir.string_metadata(derived.access));
            types.push(self.ir.string_metadata(stated_types.get(position).unwrap_or(&derived.type_name)));
            qualifiers.push(self.ir.string_metadata(stated_qualifiers.get(position).unwrap_or(&derived.qualifiers)));
        }
        Ok([
            self.ir.attachment(ADDRESS_SPACES, &spaces),
            self.ir.attachment(ACCESS, &accesses),
            self.ir.attachment(TYPES, &types),
            self.ir.attachment(BASE_TYPES, &types),
            self.ir.attachment(QUALIFIERS, &qualifiers),
        ])
    }

    /// `!kernel_arg_name`, if the options ask for it.
    pub(super) fn argument_names(&mut self, function: &Function<'m>) -> Option<Attachment> {
        if !self.input.options.argument_names {
            return None;
        }
        let name = |parameter: view::Nullary| self.ir.intern_metadata(Metadata::String(self.name(parameter.result)));
        let names: Vec<_> = function.parameters().into_iter().map(name).collect();
        Some(self.ir.attachment(NAMES, &names))
    }

    fn declaration_of(&self, parameter: view::Nullary) -> Result<Declaration> {
        let view::Nullary { result_type: ty, result: id } = parameter;
        let (access, is_pipe) = match self.input.spirv.global(ty) {
            Some(image) if image.op() == Op::TypeImage => {
                (Some(view::TypeImage::of(image).access.unwrap_or(AccessQualifier::ReadOnly)), false)
            }
            Some(pipe) if pipe.op() == Op::TypePipe => (Some(view::TypePipe::of(pipe).access), true),
            _ => (None, false),
        };
        let qualifiers = [
            ("const", self.input.has_attribute(id, FunctionParameterAttribute::NoWrite)),
            ("restrict", self.input.has_attribute(id, FunctionParameterAttribute::NoAlias)),
            ("volatile", self.input.decorations.find(id, Decoration::Volatile).is_some()),
            ("pipe", is_pipe),
        ];
        let copied = self.input.pointee(ty).filter(|_| self.input.has_attribute(id, FunctionParameterAttribute::ByVal));
        let class = self.input.spirv.storage_class(self.input.spirv.component_type(ty));
        let space_of_value = if access.is_some() { space::GLOBAL } else { space::PRIVATE };
        Ok(Declaration {
            // These are OpenCL's numbers, whatever the target's are.
            address_space: class.and_then(|class| types::ADDRESS_SPACES.to_llvm(class)).unwrap_or(space_of_value),
            access: access.and_then(|access| ACCESS_QUALIFIERS.to_llvm(access)).unwrap_or("none"),
            type_name: self.source_type(copied.unwrap_or(ty), 0),
            qualifiers: qualifiers.iter().filter(|row| row.1).map(|row| row.0).collect::<Vec<_>>().join(" "),
        })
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
