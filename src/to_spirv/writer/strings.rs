//! Names and strings.

use super::Writer;
use crate::error::Result;
use crate::llvm::{self, Name, SourceFile};
use crate::spirv::{self, Id, Literal, Op, Section};

impl Writer<'_> {
    pub(crate) fn name(&mut self, id: impl Into<Id>, name: Name) {
        if name.is_empty() {
            return;
        }
        let text = &self.ir[name];
        // A name is only for people, so one that no instruction can hold is left out.
        if text.len() < usize::from(u16::MAX) && !text.as_bytes().contains(&0) {
            self.out.set_name(id, text.as_bytes());
        }
    }

    /// The id of an `OpString`.
    pub(crate) fn string(&mut self, text: &str) -> Result<Id> {
        self.sharing.pay_for_text(text)?;
        if let Some(&id) = self.strings.get(text) {
            return Ok(id);
        }
        let id = add_string(&mut self.out, text);
        self.strings.insert(text.to_owned(), id);
        Ok(id)
    }

    pub(crate) fn file_string(&mut self, file: SourceFile) -> Result<Id> {
        if let Some(&known) = self.files.get(&file) {
            return Ok(known);
        }
        let string = self.string(&path_of(self.ir, file))?;
        self.files.insert(file, string);
        Ok(string)
    }
}

/// As much of `text` as one instruction holds: up to its first zero, or to where the instruction is full.
pub(crate) fn fitted(text: &str) -> &str {
    const MOST_BYTES: usize = (u16::MAX as usize - 3) * 4;
    let end = (0..=text.len().min(MOST_BYTES)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    text[..end].split('\0').next().unwrap_or_default()
}

pub(crate) fn add_string(out: &mut spirv::Module, text: &str) -> Id {
    let id = out.fresh_id();
    out.section_mut(Section::Sources).push(Op::String, (id, Literal(fitted(text).as_bytes())));
    id
}

pub(crate) fn path_of(ir: &llvm::Module, file: SourceFile) -> String {
    let name = &ir[file.name];
    let directory = &ir[file.directory];
    let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
    let separator = if directory.ends_with(['/', '\\']) { "" } else { "/" };
    if is_absolute || directory.is_empty() { name.to_owned() } else { format!("{directory}{separator}{name}") }
}
