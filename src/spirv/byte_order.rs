//! The start of a binary module, whose first word tells the order of its bytes.

use std::borrow::Cow;

pub(super) const MAGIC: u32 = 0x0723_0203;
pub(super) const HEADER_WORDS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    pub(crate) const NATIVE: Self = if cfg!(target_endian = "big") { Self::Big } else { Self::Little };

    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        match *bytes.first_chunk()? {
            magic if magic == MAGIC.to_le_bytes() => Some(Self::Little),
            magic if magic == MAGIC.to_be_bytes() => Some(Self::Big),
            _ => None,
        }
    }

    pub(super) fn words(self, bytes: &[u8]) -> Cow<'_, [u32]> {
        let read = if self == Self::Big { u32::from_be_bytes } else { u32::from_le_bytes };
        match bytemuck::try_cast_slice(bytes) {
            Ok(words) if self == Self::NATIVE => Cow::Borrowed(words),
            _ => bytes.as_chunks().0.iter().copied().map(read).collect(),
        }
    }
}

/// Whether `bytes` start as a SPIR-V module does.
pub(crate) fn is_spirv(bytes: &[u8]) -> bool {
    ByteOrder::of(bytes).is_some()
}
