//! Annotations, which carry the decorations that have more operands than other translators take in metadata.

use super::Writer;
use crate::calls::metadata::{GLOBAL_ANNOTATIONS, SECTION};
use crate::calls::types::space;
use crate::error::Result;
use crate::llvm::{self, Name, Type, TypeId, UnnamedAddress, Value, Variable};
use crate::llvm::{CastOp, Flags, Global, GlobalKind, Linkage};
use crate::spirv::Annotation;
use crate::spirv::grammar::Kind;

/// The address space in which clang puts annotations, and other translators expect them.
const SPACE: u32 = space::GLOBAL;

/// `{number:operand,operand,…}`, if `annotation` has more than two operands, which are all numbers.
pub(super) fn text_of(annotation: Annotation<'_>) -> Option<String> {
    let is_numeric =
        annotation.decoration.info()?.parameters().iter().all(|parameter| parameter.kind == Kind::LiteralInteger);
    let operands = || annotation.operands().iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    (is_numeric && annotation.operands().len() > 2).then(|| format!("{{{}:{}}}", annotation.decoration.0, operands()))
}

impl Writer<'_> {
    fn add_annotation_data(&mut self, name: Name, linkage: Linkage, initializer: Value) -> Value {
        let ty = self.ir.type_of(initializer);
        let pointer_type = self.pointer_in(SPACE);
        let section = self.ir.names.intern(SECTION);
        let constant = linkage == Linkage::Private;
        let kind = GlobalKind::Variable(Variable { initializer: Some(initializer), constant, ..Variable::default() });
        let unnamed_address = if constant { UnnamedAddress::Global } else { UnnamedAddress::No };
        self.ir
            .add_global(Global { linkage, section, unnamed_address, ..Global::new(name, ty, pointer_type, kind) })
            .into()
    }

    /// The target, the text, and no file, line or arguments.
    pub(crate) fn annotation_operands(&mut self, target: Value, text: &str) -> Result<[Value; 5]> {
        self.budget.spend(text.len())?;
        let bytes = self.ir.byte_array(&[text.as_bytes(), b"\0"].concat());
        let text = self.add_annotation_data(Name::EMPTY, Linkage::Private, bytes);
        let null = self.ir.zero(self.ir.type_of(text));
        Ok([target, text, null, self.ir.int32(0), null])
    }

    /// Writes `llvm.global.annotations`.
    pub(crate) fn annotate_globals(&mut self) -> Result<()> {
        let mut entries = Vec::new();
        let pointer = self.pointer_in(SPACE);
        let element = self.ir.literal_struct(&[pointer, pointer, pointer, TypeId::I32, pointer], false);
        for (global, text) in std::mem::take(&mut self.symbols.annotations) {
            let target = match self.ir[global].pointer_type == pointer {
                true => global.into(),
                false => {
                    let cast = llvm::Op::Cast { op: CastOp::AddrSpaceCast, flags: Flags::NONE, value: global.into() };
                    self.ir.constant_expression(pointer, cast)
                }
            };
            let operands = self.annotation_operands(target, &text)?;
            entries.push(self.ir.aggregate(element, &operands));
        }
        if !entries.is_empty() {
            let ty = self.ir.intern_type(Type::Array { element, length: entries.len() as u64 });
            let name = self.ir.names.intern(GLOBAL_ANNOTATIONS);
            let list = self.ir.aggregate(ty, &entries);
            let name = self.free_name(name);
            self.add_annotation_data(name, Linkage::Appending, list);
        }
        Ok(())
    }
}
