//! The numbers of blocks and records in bitcode, which the reader and the writer share.

macro_rules! numbers {
    ($($(#[$doc:meta])* $group:ident { $($name:ident = $number:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        pub(super) mod $group {
            $(pub(in crate::llvm::bitcode) const $name: u64 = $number;)*
        }
    )*};
}

pub(super) const MAGIC: &[u8; 4] = b"BC\xc0\xde";
pub(super) const WRAPPER_MAGIC: &[u8; 4] = b"\xde\xc0\x17\x0b";

/// The version of the module format, in which names are in a string table and operands are relative.
pub(super) const MODULE_VERSION: u64 = 2;

numbers! {
    /// The abbreviation ids that every block has.
    entry { END_BLOCK = 0, ENTER_BLOCK = 1, DEFINE_ABBREVIATION = 2, UNABBREVIATED = 3, FIRST_ABBREVIATION = 4 }
    encoding { FIXED = 1, VBR = 2, ARRAY = 3, CHAR6 = 4, BLOB = 5 }
    block {
        INFO = 0, MODULE = 8, ATTRIBUTES = 9, ATTRIBUTE_GROUPS = 10, CONSTANTS = 11, FUNCTION = 12, IDENTIFICATION = 13,
        SYMBOLS = 14, METADATA = 15, ATTACHMENTS = 16, TYPES = 17, BUNDLE_TAGS = 21, METADATA_KINDS = 22, STRINGS = 23,
        SYNC_SCOPES = 26,
    }
    /// The records of the blocks that have only one or two kinds.
    record {
        SET_BLOCK = 1, PRODUCER = 1, EPOCH = 2, ATTRIBUTE_LIST = 2, ATTRIBUTE_GROUP = 3, VALUE_NAME = 1, BLOCK_NAME = 2,
        STRING_TABLE = 1, SYNC_SCOPE = 1,
    }
    module {
        VERSION = 1, TRIPLE = 2, DATA_LAYOUT = 3, ASSEMBLY = 4, SECTION = 5, VARIABLE = 7, FUNCTION = 8, COMDAT = 12,
        ALIAS = 14, SOURCE_FILENAME = 16, IFUNC = 18,
    }
    /// The forms of an attribute in a group, and the kinds that are read as others.
    attribute {
        FLAG = 0, INTEGER = 1, KEY = 3, KEY_AND_VALUE = 4, NO_TYPE = 5, TYPE = 6, RANGE = 7, RANGES = 8,
        CAPTURES = 102, FUNCTION_POSITION = 0xffff_ffff,
    }
    ty {
        COUNT = 1, VOID = 2, FLOAT = 3, DOUBLE = 4, LABEL = 5, OPAQUE = 6, INTEGER = 7, TYPED_POINTER = 8, HALF = 10,
        ARRAY = 11, VECTOR = 12, FP128 = 14, METADATA = 16, LITERAL_STRUCT = 18, NAME = 19, STRUCT = 20, FUNCTION = 21,
        TOKEN = 22, BFLOAT = 23, POINTER = 25, TARGET = 26, BYTE = 27,
    }
    constant {
        SET_TYPE = 1, NULL = 2, UNDEF = 3, INTEGER = 4, WIDE_INTEGER = 5, FLOAT = 6, AGGREGATE = 7, STRING = 8,
        C_STRING = 9, BINARY = 10, CAST = 11, OLD_GEP = 12, SELECT = 13, EXTRACT_ELEMENT = 14, INSERT_ELEMENT = 15,
        SHUFFLE = 16, COMPARE = 17, RESIZING_SHUFFLE = 19, OLD_IN_BOUNDS_GEP = 20, BLOCK_ADDRESS = 21, DATA = 22,
        OLD_IN_RANGE_GEP = 24, UNARY = 25, POISON = 26, INLINE_ASM = 30, IN_RANGE_GEP = 31, GEP = 32, BYTE = 35,
        WIDE_BYTE = 36,
    }
    metadata {
        STRING = 1, VALUE = 2, NODE = 3, NAME = 4, DISTINCT_NODE = 5, KIND = 6, NAMED_NODE = 10, ATTACHMENT = 11,
        EXPRESSION = 29, STRINGS = 35, GLOBAL_ATTACHMENT = 36, INDEX_OFFSET = 38, INDEX = 39, ARGUMENT_LIST = 46,
        DEBUG_KIND = 0, EXPRESSION_LAYOUT = 6,
    }
    function {
        BLOCK_COUNT = 1, BINARY = 2, CAST = 3, EXTRACT_ELEMENT = 6, INSERT_ELEMENT = 7, SHUFFLE = 8, RETURN = 10,
        BRANCH = 11, SWITCH = 12, INVOKE = 13, UNREACHABLE = 15, PHI = 16, ALLOCA = 19, LOAD = 20, VA_ARG = 23,
        EXTRACT_VALUE = 26, INSERT_VALUE = 27, COMPARE = 28, SELECT = 29, INDIRECT_BRANCH = 31, SAME_LOCATION = 33,
        CALL = 34, LOCATION = 35, FENCE = 36, RESUME = 39, ATOMIC_LOAD = 41, GEP = 43, STORE = 44, ATOMIC_STORE = 45,
        CMPXCHG = 46, LANDING_PAD = 47, CATCH_SWITCH = 52, BUNDLE = 55, UNARY = 56, CALL_BRANCH = 57, FREEZE = 58,
        ATOMIC_RMW = 59, BLOCK_ADDRESS_USERS = 60, DEBUG_VALUE = 61, DEBUG_DECLARE = 62, DEBUG_ASSIGN = 63,
        DEBUG_PLAIN_VALUE = 64, DEBUG_LABEL = 65, DEBUG_DECLARE_VALUE = 66,
    }
    /// Bits and values in the fields of instructions.
    field {
        CALL_EXPLICIT_TYPE = 0x8000, CALL_FAST_MATH = 0x2_0000, CALL_CONVENTION = 0x3ff, ALLOCA_EXPLICIT_TYPE = 0x40,
        VARIABLE_EXPLICIT_TYPE = 2, PTR_TO_ADDR = 13, FLOAT_OPERATOR = 16,
    }
}
