//! Writes a module as words.

use super::byte_order::{HEADER_WORDS, MAGIC};
use super::{Module, Stream};
use crate::error::Result;

impl Module {
    pub(crate) fn check_lengths(&self) -> Result<()> {
        self.sections.iter().try_for_each(Stream::check_lengths)
    }

    pub(crate) fn encode(self) -> Result<Vec<u32>> {
        self.check_lengths()?;
        let header: [u32; HEADER_WORDS] =
            [MAGIC, self.version.word(), self.generator, self.bound() as u32, self.schema];
        let mut words = Vec::with_capacity(HEADER_WORDS + self.words());
        words.extend(header);
        self.sections.iter().for_each(|stream| words.extend_from_slice(&stream.words));
        Ok(words)
    }
}
