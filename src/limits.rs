//! Every limit on input. Each is well above real use, and is listed in `docs/limits.md`.

/// The size of an input, in bytes. Offsets into it fit in 32 bits with room to spare.
pub(crate) const INPUT_BYTES: usize = 1 << 30;

/// How deeply types, constants and metadata may nest. Code that walks them may recurse.
pub(crate) const NESTING: usize = 256;

/// The length of a mangled name whose types are read, or that is shown demangled. A longer one is taken as it is.
pub(crate) const MANGLED_NAME_BYTES: usize = 1 << 14;

/// How many compound types of one mangled name are read.
pub(crate) const MANGLED_TYPES: usize = 256;

/// How deeply the types of a mangled name are read.
pub(crate) const MANGLED_NESTING: usize = 64;

/// By how much the id bound of a SPIR-V module may exceed its number of words, since side tables are as long as the
/// bound. It is more than the whole bound that the specification asks consumers to accept.
pub(crate) const UNUSED_IDS: usize = 1 << 22;

/// How many decorations one decoration group may hold.
pub(crate) const GROUP_DECORATIONS: usize = 256;

/// The size in bits of an integer of an odd width, or of a vector of such, that is rewritten to other widths.
/// It holds the product of two vectors of 16 lanes of 64 bits.
pub(crate) const INTEGER_BITS: usize = 2048;

/// How many lanes one builtin converts.
pub(crate) const BUILTIN_LANES: usize = 1024;

/// The elements of an emulated matrix, or of the 2D blocks of one access. A work item may have to hold them all.
pub(crate) const MATRIX_ELEMENTS: usize = 4096;

/// The size of a sub-group in which matrices are emulated.
pub(crate) const SUBGROUP_SIZE: usize = 128;

/// How many conversions of specialisation constants are moved into functions, where builtins can be called.
pub(crate) const MOVED_CONSTANTS: usize = 1 << 18;

/// The width of an LLVM integer type, in bits.
pub(crate) const INTEGER_TYPE_BITS: usize = 1 << 16;

/// The length of an LLVM vector type.
pub(crate) const VECTOR_LANES: usize = 1 << 14;

/// The attributes on one function, call, result or parameter.
pub(crate) const ATTRIBUTES: usize = 1024;

/// The metadata attachments of one instruction or global.
pub(crate) const ATTACHMENTS: usize = 256;

/// How many items (words, instructions, lanes, fields of a record, steps of a walk) each byte of input may stand for.
/// The densest real input, bitcode, comes to about one.
pub(crate) const EXPANSION: usize = 4;

/// How many bytes of text each byte of SPIR-V, or of a mangled name, may turn into.
pub(crate) const TEXT_EXPANSION: usize = 256;

/// The items that any input may stand for on top of [`EXPANSION`], however small it is.
pub(crate) const EXPANSION_ALLOWANCE: usize = 1 << 22;

/// How many lanes a vector may have where it is taken apart: in a reduction, or where the target lacks its length.
pub(crate) const UNROLLED_LANES: usize = 1024;

/// How many pieces of an operation on a long vector count as input, and so not against [`EXPANSION`].
pub(crate) const FREE_PIECES: usize = 16;

/// The length of an annotation.
pub(crate) const ANNOTATION_BYTES: usize = 1 << 14;

/// How many arguments an annotation may have.
pub(crate) const ANNOTATION_ARGUMENTS: usize = 256;

/// How many entries a data layout string may have.
pub(crate) const DATA_LAYOUT_ENTRIES: usize = 256;

/// The length of a chain of aliases of expressions, or of variables in the section `llvm.metadata`.
pub(crate) const GLOBAL_CHAIN: usize = 4;
