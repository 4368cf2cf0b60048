//! Names and strings.

use super::Writer;
use crate::error::Result;
use crate::llvm::{Name, SourceFile};
use crate::spirv::{Id, Literal, Op, Section};

impl Writer<'_> {
    pub(crate) fn name(&mut self, id: impl Into<Id>, name: Name) {
        if name.is_empty() {
            return;
        }
        let text = &self.ir[name];
        // A name is only for people, so one that no instruction can hold is left out.
        if text.len() < usize::from(u16::MAX) && text.bytes().all(|byte| byte != 0) {
            self.out.set_name(id, text.as_bytes());
        }
    }

    /// The id of an `OpString`. A string ends at its first zero, and where the instruction is full.
    pub(crate) fn string(&mut self, text: &str) -> Result<Id> {
        const MOST_BYTES: usize = (u16::MAX as usize - 3) * 4;
        self.sharing.pay_for_text(text)?;
        if let Some(&id) = self.strings.get(text) {
            return Ok(id);
        }
        let id = self.out.fresh_id();
        let kept = text.char_indices().take_while(|&(at, c)| c != '\0' && at + c.len_utf8() <= MOST_BYTES);
        let kept: String = kept.map(|(_, c)| c).collect();
        self.out.section_mut(Section::Sources).push(Op::String, (id, Literal(kept.as_bytes())));
        self.strings.insert(text.to_owned(), id);
        Ok(id)
    }

    pub(crate) fn file_string(&mut self, file: SourceFile) -> Result<Id> {
        if let Some(&known) = self.files.get(&file) {
            return Ok(known);
        }
        let name = &self.ir[file.name];
        let directory = &self.ir[file.directory];
        let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
        let separator = if directory.ends_with(['/', '\\']) { "" } else { "/" };
        let string = match is_absolute || directory.is_empty() {
            true => self.string(name)?,
            false => self.string(&format!("{directory}{separator}{name}"))?,
        };
        self.files.insert(file, string);
        Ok(string)
    }
}
