//! Every limit on input. Each is well above real use, and is listed in `docs/limits.md`.

/// The size of an input, in bytes. Offsets into it fit in 32 bits with room to spare.
pub(crate) const INPUT_BYTES: usize = 1 << 30;

/// How deeply types, constants and metadata may nest. Code that walks them may recurse.
pub(crate) const NESTING: usize = 256;
