//! Words for messages: where an id is, and what a type is.

use super::{Annotation, FPEncoding, Id, Module, Op, Section, Type};
use crate::error::Place;

impl Module {
    /// The name that `id` has as an entry point, for linking, or for debugging. It scans the module.
    pub(crate) fn name_of(&self, id: Id) -> Option<String> {
        let entry =
            || self.section(Section::EntryPoints).iter().find(|inst| inst.operand(1) == id).map(|i| i.string(2));
        let linkage = || {
            let own = self.section(Section::Annotations).iter().filter(|inst| inst.operand(0) == id);
            let (name, _) = own.filter_map(Annotation::of).find_map(Annotation::linkage)?;
            Some(String::from_utf8_lossy(&name).into_owned())
        };
        let debug = || {
            let mut names = self.section(Section::Names).iter();
            names.find(|inst| inst.op() == Op::Name && inst.operand(0) == id).map(|inst| inst.string(1))
        };
        entry().or_else(linkage).or_else(debug)
    }

    /// The function, instruction and source line that define `id`. It scans the module.
    pub(crate) fn place_of(&self, id: Id) -> Option<Place> {
        let (mut function, mut line) = (None, None);
        let inst = self.instructions().find(|inst| {
            match inst.op() {
                Op::Function => function = Some(inst.result()),
                Op::Line => line = Some((inst.operand(0), inst.operand(1), inst.operand(2))),
                Op::NoLine | Op::Label => line = None,
                Op::FunctionEnd => (function, line) = (None, None),
                _ => {}
            }
            id != 0 && inst.result() == id
        })?;
        let show = |id: Id| self.name_of(id).map(|name| format!("`{}`", crate::mangle::display(&name)));
        let mut place = format!("%{id} = {:?}", inst.op());
        match function {
            Some(function) => {
                place = format!("function {}, {place}", show(function).unwrap_or_else(|| format!("%{function}")));
            }
            None => place.extend(show(id).map(|name| format!(" ({name})"))),
        }
        if let Some((file, line, column)) = line {
            let file =
                self.section(Section::Sources).iter().find(|inst| inst.op() == Op::String && inst.result() == file);
            place += &format!(", from {}:{line}:{column}", file.map(|inst| inst.string(1)).unwrap_or_default());
        }
        Some(Place::Binary(place))
    }

    /// A type as LLVM IR would write it, which is how the builtins are documented.
    pub(crate) fn show_type(&self, id: Id) -> String {
        self.show_nested(id, 0)
    }

    fn show_nested(&self, id: Id, depth: usize) -> String {
        /// Types may be cyclic, and a message has no use for more.
        const DEPTH: usize = 3;
        const MEMBERS: usize = 12;
        let show = |id: Id| self.show_nested(id, depth + 1);
        let number = |id: Id| self.constant_value(id).map_or("?".into(), |value| value.to_string());
        let list = |ids: &[Id]| {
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
                Some(inst) if inst.op() == Op::TypeVectorIdEXT => format!("<? x {}>", show(inst.argument(0))),
                Some(inst) => format!("{:?}", inst.op()),
                None => format!("%{id}"),
            },
        }
    }
}
