//! Words for messages: where an id is, and what a type is.

use super::{Annotation, FPEncoding, Id, Module, Op, Section, Type, TypeId, view};
use crate::error::{Error, Place};

impl Module {
    /// The name that `id` has as an entry point, for linking, or for debugging. It scans the module.
    pub(crate) fn name_of(&self, id: Id) -> Option<String> {
        let entry = || self.entry_points().find(|entry| entry.function == id).map(|entry| entry.name.to_string());
        let linkage = || {
            let (name, _) = self.annotations().filter(|found| found.target() == id).find_map(Annotation::linkage)?;
            Some(String::from_utf8_lossy(&name).into_owned())
        };
        let debug = || {
            let mut names = self.section(Section::Names).iter().filter_map(view::Name::matching);
            names.find(|named| named.target == id).map(|named| named.name.to_string())
        };
        entry().or_else(linkage).or_else(debug)
    }

    /// Gives `error` the place in this module of the id that it is about.
    pub(crate) fn locate(&self, error: Error) -> Error {
        error.locate(|word| self.place_of(Id::from_word(word)))
    }

    /// The function, instruction and source line that define `id`. It scans the module.
    pub(crate) fn place_of(&self, id: Id) -> Option<Place> {
        let mut function = None;
        let mut line = None;
        let inst = self.instructions().find(|&inst| {
            match inst.op() {
                Op::Function => function = inst.result(),
                Op::Line => line = Some(view::Line::of(inst)),
                Op::NoLine | Op::Label => line = None,
                Op::FunctionEnd => {
                    function = None;
                    line = None;
                }
                _ => {}
            }
            inst.result() == Some(id)
        })?;
        let show = |id: Id| self.name_of(id).map(|name| format!("`{}`", crate::mangle::display(&name)));
        let mut place = format!("{id} = {:?}", inst.op());
        match function {
            Some(function) => {
                place = format!("function {}, {place}", show(function).unwrap_or_else(|| function.to_string()));
            }
            None => place.extend(show(id).map(|name| format!(" ({name})"))),
        }
        if let Some(view::Line { file, line, column }) = line {
            let mut strings = self.section(Section::Sources).iter().filter_map(view::String::matching);
            let path = strings.find(|string| string.result == file).map(|string| string.text.to_string());
            place += &format!(", from {}:{line}:{column}", path.unwrap_or_default());
        }
        Some(Place::in_binary(place).in_function(function.and_then(|id| self.name_of(id)).as_deref()))
    }

    /// A type as LLVM IR would write it, which is how the builtins are documented.
    pub(crate) fn show_type(&self, id: TypeId) -> String {
        self.show_nested(id, 0)
    }

    fn show_nested(&self, id: TypeId, depth: usize) -> String {
        /// Types may be cyclic, and a message has no use for more.
        const DEPTH: usize = 3;
        const MEMBERS: usize = 12;
        let show = |id: TypeId| self.show_nested(id, depth + 1);
        let number = |id: Id| self.constant_value(id).map_or("?".into(), |value| value.to_string());
        let list = |ids: &[TypeId]| {
            let shown = ids.iter().take(MEMBERS).map(|&id| show(id));
            shown.chain((ids.len() > MEMBERS).then(|| "…".into())).collect::<Vec<_>>().join(", ")
        };
        match self.ty(id) {
            Type::Void => "void".into(),
            Type::Bool => "i1".into(),
            Type::Int { width, .. } => format!("i{width}"),
            Type::Float { width: 16, encoding: None } => "half".into(),
            Type::Float { width: 32, encoding: None } => "float".into(),
            Type::Float { width: 64, encoding: None } => "double".into(),
            Type::Float { width, encoding: None } => format!("f{width}"),
            Type::Float { encoding: Some(FPEncoding::BFloat16KHR), .. } => "bfloat".into(),
            Type::Float { encoding: Some(encoding), .. } => format!("{encoding:?}"),
            _ if depth > DEPTH => "…".into(),
            Type::Vector { component, count } => format!("<{count} x {}>", show(component)),
            Type::CooperativeMatrix { component, shape } => {
                format!("matrix({}, {})", show(component), shape.map(number).join(", "))
            }
            Type::Array { element, length } => format!("[{} x {}]", number(length), show(element)),
            Type::Struct { members } => format!("{{ {} }}", list(members)),
            Type::Pointer { storage_class, pointee: Some(pointee) } => format!("{} {storage_class:?}*", show(pointee)),
            Type::Pointer { storage_class, pointee: None } => format!("ptr {storage_class:?}"),
            Type::Function { result, parameters } => format!("{} ({})", show(result), list(parameters)),
            Type::Other => match self.global(id) {
                Some(inst) if inst.op() == Op::TypeVectorIdEXT => {
                    format!("<? x {}>", show(view::TypeVectorId::of(inst).component))
                }
                Some(inst) => format!("{:?}", inst.op()),
                None => id.to_string(),
            },
        }
    }
}
