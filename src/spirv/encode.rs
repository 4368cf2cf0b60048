//! Writes a module as words.

use super::decode::{HEADER_WORDS, MAGIC};
use super::{Module, Stream};
use crate::error::{Error, Result};

impl Module {
    pub(crate) fn encode(mut self) -> Result<Vec<u32>> {
        if let Some(op) = self.sections.iter().find_map(|stream| stream.overlong) {
            return Err(Error::unsupported(format!("{op:?} would need more than the 65535 words that SPIR-V allows"))
                .with_help("split the array, struct, switch or string that it stands for"));
        }
        // One section is most of a module, so the rest is moved into its buffer.
        let header: [u32; HEADER_WORDS] =
            [MAGIC, self.version.word(), self.generator, self.bound() as u32, self.schema];
        let largest = (0..self.sections.len()).max_by_key(|&index| self.sections[index].len()).unwrap_or(0);
        let mut words = std::mem::take(&mut self.sections[largest].words);
        let (before, after) = self.sections.split_at(largest);
        let (own, start) = (words.len(), HEADER_WORDS + before.iter().map(Stream::len).sum::<usize>());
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
