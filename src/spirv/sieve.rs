//! Finds the few instructions of a section that may name one of some ids.
//!
//! It looks at the words alone, with no branch for each instruction or operand. So a
//! literal that equals such an id counts too.

use super::{Id, IdSet, Inst, Stream};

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
    #[inline(always)]
    pub(crate) fn may_name(&mut self, offset: usize, inst: Inst<'_>, ids: &IdSet) -> bool {
        let end = offset + inst.words().len();
        if self.clear < end {
            self.clear = self.next_from(self.clear.max(offset + 1), ids);
        }
        self.clear < end
    }

    #[inline(never)]
    fn next_from(&self, start: usize, ids: &IdSet) -> usize {
        let is_named = |&word: &u32| ids.contains(Id::from_word(word));
        let (batches, _) = self.words[start..].as_chunks::<8>();
        let clear = batches.iter().take_while(|batch| !batch.iter().fold(false, |any, word| any | is_named(word)));
        let start = start + 8 * clear.count();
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
            let mut ids = IdSet::new(BOUND as usize);
            (0..5).for_each(|_| _ = ids.insert(Id::from_word(random.u32(1..BOUND))));
            let mut sieve = Sieve::new(&stream);
            for (offset, inst) in stream.with_offsets() {
                let names = inst.operands().iter().any(|&word| ids.contains(Id::from_word(word)));
                assert_eq!(sieve.may_name(offset, inst, &ids), names);
                ids.remove(Id::from_word(random.u32(..BOUND)));
            }
        }
    }
}
