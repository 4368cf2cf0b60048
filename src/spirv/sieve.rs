//! Finds the few instructions of a section that may name one of some ids.
//!
//! It looks at the words alone, which takes a quarter of the time of a look at the operands of each instruction. So a
//! literal that equals such an id counts too.

use super::{Id, IdMap, Inst, Stream};
use std::hint::select_unpredictable;

/// A walk through a stream, which is asked about its instructions in their order.
pub(crate) struct Sieve<'a> {
    words: &'a [u32],
    /// No word from the present instruction to this offset is one of the ids.
    clear: usize,
}

impl<'a> Sieve<'a> {
    pub(crate) fn new(stream: &'a Stream) -> Self {
        Self { words: &stream.words, clear: 0 }
    }

    /// Whether `inst`, at `offset`, may name one of the `ids`. Ids may be taken out between calls, but not put in.
    #[inline]
    pub(crate) fn may_name(&mut self, offset: usize, inst: Inst<'_>, ids: &IdMap<bool>) -> bool {
        let end = offset + inst.words().len();
        if self.clear < end {
            self.clear = self.next_from(self.clear.max(offset + 1), ids);
        }
        self.clear < end
    }

    fn next_from(&self, start: usize, ids: &IdMap<bool>) -> usize {
        // The first word of an instruction is past the bound of most modules, and no id is 0.
        let is_named = |&word: &u32| ids.get(Id::from_word(select_unpredictable((word as usize) < ids.len(), word, 0)));
        self.words[start..].iter().position(is_named).map_or(self.words.len(), |distance| start + distance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spirv::Op;

    #[test]
    fn it_finds_the_instructions_with_such_an_operand() {
        const BOUND: u32 = 40;
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut stream = Stream::default();
            for _ in 0..30 {
                stream.push(Op::IAdd, &(0..random.usize(..6)).map(|_| random.u32(..2 * BOUND)).collect::<Vec<_>>());
            }
            let mut ids = IdMap::new(BOUND as usize);
            (0..5).for_each(|_| _ = ids.set(Id::from_word(random.u32(1..BOUND)), true));
            let mut sieve = Sieve::new(&stream);
            for (offset, inst) in stream.with_offsets() {
                let names = inst.operands().iter().any(|&word| ids.get(Id::from_word(word)));
                assert_eq!(sieve.may_name(offset, inst, &ids), names);
                ids.set(Id::from_word(random.u32(..BOUND)), false);
            }
        }
    }
}
