//! Writes a module as words.

use super::decode::{HEADER_WORDS, MAGIC};
use super::{Module, Section};
use crate::error::{Error, Result};

impl Module {
    pub(crate) fn encode(mut self) -> Result<Vec<u32>> {
        if let Some(op) = self.sections.iter().find_map(|stream| stream.overlong) {
            return Err(Error::unsupported(format!("{op:?} would need more than the 65535 words that SPIR-V allows"))
                .with_help("split the array, struct, switch or string that it stands for"));
        }
        // The functions are most of a module, so the rest is moved into their buffer.
        let mut words = std::mem::take(&mut self.sections[Section::Definitions as usize].words);
        let mut head =
            Vec::with_capacity(HEADER_WORDS + self.sections.iter().map(|stream| stream.len()).sum::<usize>());
        head.extend([MAGIC, self.version.word(), self.generator, self.bound() as u32, self.schema]);
        for stream in self.sections {
            head.extend_from_slice(&stream.words);
        }
        words.reserve_exact(head.len());
        words.splice(..0, head);
        Ok(words)
    }
}
