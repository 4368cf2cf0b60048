//! Writes a module as words.

use super::byte_order::{HEADER_WORDS, MAGIC};
use super::{Module, Stream};
use crate::error::Result;

impl Module {
    pub(crate) fn check_lengths(&self) -> Result<()> {
        self.sections.iter().try_for_each(Stream::check_lengths)
    }

    pub(crate) fn encode(mut self) -> Result<Vec<u32>> {
        self.check_lengths()?;
        // One section is most of a module, so the rest is moved into its buffer.
        let header: [u32; HEADER_WORDS] =
            [MAGIC, self.version.word(), self.generator, self.bound() as u32, self.schema];
        let largest = (0..self.sections.len()).max_by_key(|&index| self.sections[index].len()).unwrap_or(0);
        let mut words = std::mem::take(&mut self.sections[largest].words);
        let (before, after) = self.sections.split_at(largest);
        let own = words.len();
        let start = HEADER_WORDS + before.iter().map(Stream::len).sum::<usize>();
        words.reserve_exact(HEADER_WORDS + self.words());
        words.resize(start + own, 0);
        words.copy_within(..own, start);
        let mut offset = 0;
        for part in [&header[..]].into_iter().chain(before.iter().map(|stream| &stream.words[..])) {
            words[offset..offset + part.len()].copy_from_slice(part);
            offset += part.len();
        }
        after.iter().for_each(|stream| words.extend_from_slice(&stream.words));
        Ok(words)
    }
}
