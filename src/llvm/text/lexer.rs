//! Splits text IR into tokens.

use std::borrow::Cow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A keyword, a type such as `i32`, a number, or `...`.
    Word,
    /// `name:`
    Label,
    /// `%name`
    Local,
    /// `@name`
    Global,
    /// `$name`
    Comdat,
    /// `!name`, `!7` or `!"text"`
    Metadata,
    /// `#7` or `#dbg_value`
    Hash,
    String,
    Punctuation(u8),
    /// A string or a comment that does not end.
    Unterminated,
    End,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    /// Without sigil, quotes or colon; escapes are as written.
    pub(super) text: &'a str,
    pub(super) quoted: bool,
    pub(super) start: u32,
    pub(super) end: u32,
}

impl<'a> Token<'a> {
    /// The number of `%7`, `@7`, `!7`, `#7` or `7:`.
    pub(super) fn number(&self) -> Option<u32> {
        let is_numeric = !self.quoted && self.text.as_bytes().first().is_some_and(u8::is_ascii_digit);
        is_numeric.then(|| self.text.parse().ok())?
    }

    /// The text with `\\` and `\XX` replaced.
    pub(super) fn bytes(&self) -> Cow<'a, [u8]> {
        let mut rest = self.text.as_bytes();
        if !rest.contains(&b'\\') {
            return Cow::Borrowed(rest);
        }
        let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
        let mut bytes = Vec::with_capacity(rest.len());
        while let Some(&first) = rest.first() {
            let (byte, length) = match *rest {
                [b'\\', b'\\', ..] => (b'\\', 2),
                [b'\\', high, low, ..] => {
                    digit(high).zip(digit(low)).map_or((first, 1), |(high, low)| (high << 4 | low, 3))
                }
                _ => (first, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
        Cow::Owned(bytes)
    }
}

/// Whether a name may hold `byte` without being quoted.
pub(super) const fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | b'-')
}

/// The bytes of names, and those that only numbers (`1e+3`) and the names of metadata (`!a\20b`) hold.
const IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = is_name_byte(byte as u8) || byte as u8 == b'+' || byte as u8 == b'\\';
        byte += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        const BYTE_ORDER_MARK: &str = "\u{feff}";
        Lexer { text, position: if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 } }
    }

    /// Goes on at `position`, where a token has ended.
    pub(super) fn skip_to(&mut self, position: usize) {
        self.position = position;
    }

    /// The next token, if it is of the commonest sort: punctuation, or a word or name without quotes, and with no comment
    /// before it. This calls nothing, so that its caller needs no stack frame.
    #[inline(always)]
    pub(super) fn plain_token(&mut self) -> Option<Token<'a>> {
        let bytes = self.text.as_bytes();
        let mut start = self.position;
        while matches!(bytes.get(start)?, b' ' | b'\n') {
            start += 1;
        }
        let (mut kind, from) = match bytes[start] {
            first @ (b',' | b'(' | b')' | b'=' | b'<' | b'>' | b'[' | b']' | b'{' | b'}') => {
                return Some(self.token(Kind::Punctuation(first), start, start + 1));
            }
            b'$' => return None,
            b'%' => (Kind::Local, start + 1),
            b'!' => (Kind::Metadata, start + 1),
            _ => (Kind::Word, start),
        };
        let rest = self.text.split_at_checked(from)?.1;
        let length = rest.bytes().position(|byte| !IN_WORD[usize::from(byte)]).filter(|&length| length > 0)?;
        let (text, after) = rest.split_at_checked(length)?;
        let mut end = from + length;
        if after.as_bytes().first() == Some(&b':') && kind == Kind::Word {
            kind = Kind::Label;
            end += 1;
        }
        Some(Token { text, ..self.token(kind, start, end) })
    }

    pub(super) fn next_token(&mut self) -> Token<'a> {
        let bytes = self.text.as_bytes();
        loop {
            let start = self.position;
            let Some(&first) = bytes.get(start) else { return self.token(Kind::End, start, start) };
            let kind = match first {
                b' ' | b'\n' | b'\t' | b'\r' => {
                    self.position += 1;
                    continue;
                }
                b';' => {
                    self.position = self.text[start..].find(['\n', '\r']).map_or(bytes.len(), |length| start + length);
                    continue;
                }
                b'/' if bytes.get(start + 1) == Some(&b'*') => match self.text[start + 2..].find("*/") {
                    Some(length) => {
                        self.position += length + 4;
                        continue;
                    }
                    None => return self.token(Kind::Unterminated, start, bytes.len()),
                },
                b'%' => Kind::Local,
                b'@' => Kind::Global,
                b'$' => Kind::Comdat,
                b'!' => Kind::Metadata,
                b'#' => Kind::Hash,
                b'"' => return self.name(Kind::String, start, start),
                _ if IN_WORD[usize::from(first)] => return self.name(Kind::Word, start, start),
                _ => return self.token(Kind::Punctuation(first), start, start + 1),
            };
            return self.name(kind, start, start + 1);
        }
    }

    fn token(&mut self, kind: Kind, start: usize, end: usize) -> Token<'a> {
        self.position = end;
        Token { kind, text: "", quoted: false, start: start as u32, end: end as u32 }
    }

    /// A token whose name, quoted or not, is at `from`.
    fn name(&mut self, mut kind: Kind, start: usize, from: usize) -> Token<'a> {
        let bytes = self.text.as_bytes();
        let quoted = bytes.get(from) == Some(&b'"');
        let (text, mut end) = if quoted {
            let Some((text, _)) = self.text[from + 1..].split_once('"') else {
                return self.token(Kind::Unterminated, start, bytes.len());
            };
            (text, from + text.len() + 2)
        } else {
            let rest = &bytes[from..];
            let length = rest.iter().position(|&byte| !IN_WORD[usize::from(byte)]).unwrap_or(rest.len());
            if length == 0 {
                return self.token(Kind::Punctuation(bytes[start]), start, from);
            }
            (&self.text[from..from + length], from + length)
        };
        if start == from && bytes.get(end) == Some(&b':') {
            kind = Kind::Label;
            end += 1;
        }
        Token { text, quoted, ..self.token(kind, start, end) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_token_is_the_next_token() {
        let pieces: Vec<_> = "a 7 % ! $ @ # , ( < { : ; \" \\ / * - é \n \r \t".split(' ').chain([" "]).collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text: String = (0..6).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let mut lexer = Lexer::new(&text);
            let token = lexer.plain_token().unwrap_or_else(|| lexer.next_token());
            let mut other = Lexer::new(&text);
            assert_eq!((token, lexer.position), (other.next_token(), other.position), "{text:?}");
        }
    }
}
