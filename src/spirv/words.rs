//! Operands as Rust values: [`Operands`] writes them as words, and [`FromWords`] reads them.

use super::id::{Id, Label, TypeId};
use bytemuck::{Pod, Zeroable};
use std::borrow::Cow;
use std::fmt;

/// What can be written as operands: an id, a literal word, an enumerant, a [`Literal`] string, or any sequence of
/// them as a tuple, array, slice or `Option`.
///
/// ```text
/// builder.emit(Op::CompositeInsert, ty, (lane, vector, index));
/// builder.emit(Op::FunctionCall, ty, (function, &arguments[..]));
/// ```
pub(crate) trait Operands {
    fn write(self, words: &mut Vec<u32>);
}

/// What a field of a view is read as. Reading is total: a word that is missing is 0.
pub(super) trait FromWords<'a> {
    /// Takes the value from the front of `words`.
    fn read(words: &mut &'a [u32]) -> Self;
}

impl Operands for u32 {
    #[inline]
    fn write(self, words: &mut Vec<u32>) {
        words.push(self);
    }
}

impl FromWords<'_> for u32 {
    #[inline]
    fn read(words: &mut &[u32]) -> Self {
        words.split_off_first().copied().unwrap_or(0)
    }
}

macro_rules! ids {
    ($($id:ident)*) => {$(
        impl Operands for $id {
            #[inline]
            fn write(self, words: &mut Vec<u32>) {
                words.push(self.word());
            }
        }

        impl FromWords<'_> for $id {
            #[inline]
            fn read(words: &mut &[u32]) -> Self {
                Self::from_word(u32::read(words))
            }
        }
    )*};
}

ids!(Id TypeId Label);

impl<T: Operands> Operands for Option<T> {
    #[inline]
    fn write(self, words: &mut Vec<u32>) {
        if let Some(operands) = self {
            operands.write(words);
        }
    }
}

impl<'a, T: FromWords<'a>> FromWords<'a> for Option<T> {
    #[inline]
    fn read(words: &mut &'a [u32]) -> Self {
        (!words.is_empty()).then(|| T::read(words))
    }
}

impl<T: Operands + Pod, const N: usize> Operands for [T; N] {
    #[inline]
    fn write(self, words: &mut Vec<u32>) {
        words.extend_from_slice(bytemuck::cast_slice(&self));
    }
}

impl<T: Operands + Pod> Operands for &[T] {
    #[inline]
    fn write(self, words: &mut Vec<u32>) {
        // Most lists are so short that the call of `memcpy` would cost more than the copy.
        match *bytemuck::cast_slice(self) {
            [first] => words.push(first),
            [first, second] => words.extend([first, second]),
            ref all => words.extend_from_slice(all),
        }
    }
}

impl<T: Operands + Pod> Operands for &Vec<T> {
    #[inline]
    fn write(self, words: &mut Vec<u32>) {
        self.as_slice().write(words);
    }
}

/// All the words that are left, as far as they make whole items.
impl<'a, T: Pod> FromWords<'a> for &'a [T] {
    #[inline]
    fn read(words: &mut &'a [u32]) -> Self {
        let rest = std::mem::take(words);
        let item_words = size_of::<T>() / size_of::<u32>();
        bytemuck::cast_slice(&rest[..rest.len() / item_words * item_words])
    }
}

impl Operands for () {
    #[inline]
    fn write(self, _: &mut Vec<u32>) {}
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Operands),*> Operands for ($($part,)*) {
            #[inline]
            fn write(self, words: &mut Vec<u32>) {
                $(self.$index.write(words);)*
            }
        }
    )*};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}

/// The operands that an iterator gives.
pub(crate) struct Each<I>(pub(crate) I);

impl<I: IntoIterator<Item: Operands>> Operands for Each<I> {
    #[inline]
    fn write(self, words: &mut Vec<u32>) {
        self.0.into_iter().for_each(|operands| operands.write(words));
    }
}

/// Bytes to write as a literal string, with its terminator. They must not hold a zero.
#[derive(Clone, Copy)]
pub(crate) struct Literal<'a>(pub(crate) &'a [u8]);

impl Operands for Literal<'_> {
    #[inline]
    fn write(self, words: &mut Vec<u32>) {
        let (whole, rest) = self.0.as_chunks::<4>();
        let last = rest.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        words.extend(whole.iter().copied().map(u32::from_le_bytes).chain([last]));
    }
}

/// A literal string as it lies in an instruction. It displays with invalid UTF-8 replaced.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Text<'a>(&'a [u32]);

/// Taking 1 from a byte sets its top bit anew only if it is zero.
#[inline]
fn has_zero_byte(word: u32) -> bool {
    word.wrapping_sub(0x0101_0101) & !word & 0x8080_8080 != 0
}

impl<'a> Text<'a> {
    /// The string that `words` starts with. If it does not end, it is all of them.
    pub(crate) fn first_of(words: &'a [u32]) -> Self {
        Self(&words[..Self::length_in(words).unwrap_or(words.len())])
    }

    /// The number of words of the string that `words` starts with, if it ends.
    pub(crate) fn length_in(words: &[u32]) -> Option<usize> {
        words.iter().position(|&word| has_zero_byte(word)).map(|last| last + 1)
    }

    /// As it displays, mostly without a copy.
    #[inline]
    pub(crate) fn lossy(self) -> Cow<'a, str> {
        let bytes: &[u8] = bytemuck::cast_slice(self.0);
        match str::from_utf8(&bytes[..self.length()]) {
            Ok(text) if cfg!(target_endian = "little") => text.into(),
            _ => self.to_string().into(),
        }
    }

    /// The number of bytes before the terminator, which can only be in the last word.
    #[inline]
    fn length(self) -> usize {
        let Some((last, others)) = self.0.split_last() else { return 0 };
        size_of_val(others) + last.to_le_bytes().iter().take_while(|&&byte| byte != 0).count()
    }

    /// Without the terminator.
    pub(crate) fn bytes(self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.0.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.truncate(self.length());
        bytes
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.bytes()))
    }
}

impl Operands for Text<'_> {
    fn write(self, words: &mut Vec<u32>) {
        self.0.write(words);
    }
}

impl<'a> FromWords<'a> for Text<'a> {
    fn read(words: &mut &'a [u32]) -> Self {
        let text = Self::first_of(words);
        *words = &words[text.0.len()..];
        text
    }
}

/// An enumerant or a mask, with all the words after it. Which of them are its parameters is up to its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Parameterized<'a, T> {
    pub(crate) value: T,
    pub(crate) parameters: &'a [u32],
}

impl<T: Operands> Operands for Parameterized<'_, T> {
    #[inline]
    fn write(self, words: &mut Vec<u32>) {
        (self.value, self.parameters).write(words);
    }
}

impl<'a, T: FromWords<'a>> FromWords<'a> for Parameterized<'a, T> {
    #[inline]
    fn read(words: &mut &'a [u32]) -> Self {
        Self { value: T::read(words), parameters: std::mem::take(words) }
    }
}

/// What an `OpPhi` takes from one predecessor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Incoming {
    pub(crate) value: Id,
    pub(crate) parent: Label,
}

impl Operands for Incoming {
    #[inline]
    fn write(self, words: &mut Vec<u32>) {
        (self.value, self.parent).write(words);
    }
}
