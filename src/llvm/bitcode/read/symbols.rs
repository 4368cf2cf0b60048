//! Reads the names of the values and blocks of a function.
//!
//! They come in the order of LLVM's hash table. They are kept in the order of the function, in which they are used:
//! in a long function, each would otherwise miss the cache three times.

use std::ops::Range;

use super::{Fields, Reader, undefined};
use crate::error::Result;
use crate::llvm::bitcode::codes::{block, record};
use crate::llvm::bitcode::cursor::Record;
use crate::llvm::*;

/// The names of one function. Its buffers serve one function after another.
#[derive(Default)]
pub(super) struct Symbols {
    text: Vec<u8>,
    /// The part of `text` that names each local value, and each block.
    values: Vec<Range<u32>>,
    blocks: Vec<Range<u32>>,
}

impl Reader<'_> {
    pub(super) fn symbols_block(&mut self) -> Result<()> {
        let first_value = self.body.first_value;
        let first_block = self.body.first_block;
        let counts = [self.values.len() - first_value, self.module.blocks.len() - first_block];
        self.cursor.budget.spend(counts[0] + counts[1])?;
        let Symbols { text, values, blocks } = &mut self.symbols;
        text.clear();
        for (spans, count) in [values, blocks].into_iter().zip(counts) {
            spans.clear();
            spans.resize(count, 0..0);
        }
        self.records(block::SYMBOLS, Self::symbol)?;

        let Symbols { text, values, blocks } = &self.symbols;
        let module = &mut self.module;
        let ascii = str::from_utf8(text).ok().filter(|text| text.is_ascii());
        let mut name = |span: &Range<u32>| {
            let span = span.start as usize..span.end as usize;
            match ascii {
                Some(text) => module.names.add(&text[span]),
                None => module.names.add(&String::from_utf8_lossy(&text[span])),
            }
        };
        for (span, block) in blocks.iter().zip(&mut module.blocks[first_block..]) {
            block.name = name(span);
        }
        for (span, value) in values.iter().zip(&self.values[first_value..]) {
            match value.kind() {
                ValueKind::Instruction(id) => module.instructions[id.index()].name = name(span),
                ValueKind::Argument(id) => module.arguments[id.index()].name = name(span),
                _ => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn symbol(&mut self, record: &Record) -> Result<()> {
        let mut fields = Fields(record.fields());
        let Symbols { text, values, blocks } = &mut self.symbols;
        let number = fields.next()? as usize;
        let span = match record.code {
            record::VALUE_NAME if number >= self.body.first_value => {
                values.get_mut(number - self.body.first_value).ok_or_else(|| undefined("a value"))?
            }
            record::BLOCK_NAME => blocks.get_mut(number).ok_or_else(|| undefined("a block"))?,
            _ => return Ok(()),
        };
        span.start = text.len() as u32;
        text.extend(fields.0.iter().map(|&byte| byte as u8));
        span.end = text.len() as u32;
        Ok(())
    }
}
