//! The numbers that debug nodes hold, from DWARF and from LLVM, with their names in text.

/// The names of the values of one field.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Words {
    prefix: &'static str,
    rows: &'static [(&'static str, u64)],
}

impl Words {
    pub(crate) fn value(&self, word: &str) -> Option<u64> {
        let name = word.strip_prefix(self.prefix)?;
        self.rows.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    /// The name of `value`, or else its number, which LLVM reads too.
    pub(crate) fn spell(&self, value: u64) -> String {
        let row = self.rows.iter().find(|row| row.1 == value);
        row.map_or_else(|| value.to_string(), |row| format!("{}{}", self.prefix, row.0))
    }

    /// The names of the flags in `value`, joined by `|`.
    pub(in crate::llvm) fn spell_flags(&self, mut value: u64) -> String {
        let mut names = Vec::new();
        for &(name, bits) in self.rows {
            if value & bits == bits {
                value &= !bits;
                names.push(format!("{}{name}", self.prefix));
            }
        }
        if value != 0 || names.is_empty() {
            names.push(value.to_string());
        }
        names.join(" | ")
    }
}

macro_rules! words {
    ($($(#[$doc:meta])* $group:ident $prefix:literal { $($name:ident = $value:literal $word:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        pub(crate) mod $group {
            $(pub(crate) const $name: u64 = $value;)*
            pub(crate) const WORDS: super::Words = super::Words { prefix: $prefix, rows: &[$(($word, $name)),*] };
        }
    )*};
}

words! {
    tag "DW_TAG_" {
        ARRAY = 0x01 "array_type", CLASS = 0x02 "class_type", ENUMERATION = 0x04 "enumeration_type",
        IMPORTED_DECLARATION = 0x08 "imported_declaration", MEMBER = 0x0d "member", POINTER = 0x0f "pointer_type",
        REFERENCE = 0x10 "reference_type", STRING_TYPE = 0x12 "string_type", STRUCTURE = 0x13 "structure_type",
        TYPEDEF = 0x16 "typedef", UNION = 0x17 "union_type", VARIANT = 0x19 "variant", INHERITANCE = 0x1c "inheritance",
        MEMBER_POINTER = 0x1f "ptr_to_member_type", SET = 0x20 "set_type", BASE_TYPE = 0x24 "base_type",
        CONST = 0x26 "const_type", FRIEND = 0x2a "friend", NAMELIST = 0x2b "namelist",
        TEMPLATE_VALUE = 0x30 "template_value_parameter", VARIANT_PART = 0x33 "variant_part", VARIABLE = 0x34 "variable",
        VOLATILE = 0x35 "volatile_type", RESTRICT = 0x37 "restrict_type", IMPORTED_MODULE = 0x3a "imported_module",
        UNSPECIFIED = 0x3b "unspecified_type", RVALUE_REFERENCE = 0x42 "rvalue_reference_type",
        TEMPLATE_ALIAS = 0x43 "template_alias", ATOMIC = 0x47 "atomic_type", IMMUTABLE = 0x4b "immutable_type",
        TEMPLATE_TEMPLATE = 0x4106 "GNU_template_template_param", PARAMETER_PACK = 0x4107 "GNU_template_parameter_pack",
    }
    encoding "DW_ATE_" {
        ADDRESS = 1 "address", BOOLEAN = 2 "boolean", COMPLEX = 3 "complex_float", FLOAT = 4 "float", SIGNED = 5 "signed",
        SIGNED_CHAR = 6 "signed_char", UNSIGNED = 7 "unsigned", UNSIGNED_CHAR = 8 "unsigned_char",
        IMAGINARY = 9 "imaginary_float", SIGNED_FIXED = 0xd "signed_fixed", UNSIGNED_FIXED = 0xe "unsigned_fixed",
        DECIMAL = 0xf "decimal_float", UTF = 0x10 "UTF", UCS = 0x11 "UCS", ASCII = 0x12 "ASCII",
    }
    language "DW_LANG_" {
        C89 = 0x01 "C89", C = 0x02 "C", CPP = 0x04 "C_plus_plus", FORTRAN77 = 0x07 "Fortran77",
        FORTRAN90 = 0x08 "Fortran90", C99 = 0x0c "C99", FORTRAN95 = 0x0e "Fortran95", D = 0x13 "D",
        PYTHON = 0x14 "Python", OPENCL = 0x15 "OpenCL", CPP03 = 0x19 "C_plus_plus_03", CPP11 = 0x1a "C_plus_plus_11",
        RUST = 0x1c "Rust", C11 = 0x1d "C11", JULIA = 0x1f "Julia", CPP14 = 0x21 "C_plus_plus_14",
        FORTRAN03 = 0x22 "Fortran03", FORTRAN08 = 0x23 "Fortran08", CPP17 = 0x2a "C_plus_plus_17",
        CPP20 = 0x2b "C_plus_plus_20", C17 = 0x2c "C17", FORTRAN18 = 0x2d "Fortran18", HIP = 0x30 "HIP",
        OPENCL_CPP = 0x37 "OpenCL_CPP", CPP_FOR_OPENCL = 0x38 "CPP_for_OpenCL", SYCL = 0x39 "SYCL",
    }
    macro_kind "DW_MACINFO_" { DEFINE = 1 "define", UNDEFINE = 2 "undef", START_FILE = 3 "start_file" }
    checksum "CSK_" { MD5 = 1 "MD5", SHA1 = 2 "SHA1", SHA256 = 3 "SHA256" }
    emission "" {
        NOTHING = 0 "NoDebug", FULL = 1 "FullDebug", LINES = 2 "LineTablesOnly", DIRECTIVES = 3 "DebugDirectivesOnly",
    }
    /// A flag of several bits comes before its parts.
    flag "DIFlag" {
        PUBLIC = 3 "Public", PRIVATE = 1 "Private", PROTECTED = 2 "Protected", FORWARD = 4 "FwdDecl",
        VIRTUAL = 0x20 "Virtual", ARTIFICIAL = 0x40 "Artificial", EXPLICIT = 0x80 "Explicit",
        PROTOTYPED = 0x100 "Prototyped", OBJECT_POINTER = 0x400 "ObjectPointer", VECTOR = 0x800 "Vector",
        STATIC_MEMBER = 0x1000 "StaticMember", LVALUE_REFERENCE = 0x2000 "LValueReference",
        RVALUE_REFERENCE = 0x4000 "RValueReference", EXPORTS_SYMBOLS = 0x8000 "ExportSymbols",
        BIT_FIELD = 0x8_0000 "BitField", NO_RETURN = 0x10_0000 "NoReturn", BY_VALUE = 0x40_0000 "TypePassByValue",
        BY_REFERENCE = 0x80_0000 "TypePassByReference", ENUM_CLASS = 0x100_0000 "EnumClass", THUNK = 0x200_0000 "Thunk",
        NON_TRIVIAL = 0x400_0000 "NonTrivial", ALL_CALLS_DESCRIBED = 0x2000_0000 "AllCallsDescribed",
    }
    subprogram "DISPFlag" {
        VIRTUAL = 1 "Virtual", PURE_VIRTUAL = 2 "PureVirtual", LOCAL = 4 "LocalToUnit", DEFINITION = 8 "Definition",
        OPTIMIZED = 0x10 "Optimized", PURE = 0x20 "Pure", ELEMENTAL = 0x40 "Elemental", RECURSIVE = 0x80 "Recursive",
        MAIN = 0x100 "MainSubprogram", DELETED = 0x200 "Deleted",
    }
    /// The operations of an expression.
    op "DW_OP_" {
        DEREF = 0x06 "deref", CONSTU = 0x10 "constu", CONSTS = 0x11 "consts", DUP = 0x12 "dup", DROP = 0x13 "drop",
        OVER = 0x14 "over", SWAP = 0x16 "swap", ROT = 0x17 "rot", XDEREF = 0x18 "xderef", ABS = 0x19 "abs",
        AND = 0x1a "and", DIV = 0x1b "div", MINUS = 0x1c "minus", MOD = 0x1d "mod", MUL = 0x1e "mul", NEG = 0x1f "neg",
        NOT = 0x20 "not", OR = 0x21 "or", PLUS = 0x22 "plus", PLUS_UCONST = 0x23 "plus_uconst", SHL = 0x24 "shl",
        SHR = 0x25 "shr", SHRA = 0x26 "shra", XOR = 0x27 "xor", EQ = 0x29 "eq", GE = 0x2a "ge", GT = 0x2b "gt",
        LE = 0x2c "le", LT = 0x2d "lt", NE = 0x2e "ne", LIT0 = 0x30 "lit0", DEREF_SIZE = 0x94 "deref_size",
        OBJECT_ADDRESS = 0x97 "push_object_address", STACK_VALUE = 0x9f "stack_value", FRAGMENT = 0x1000 "LLVM_fragment",
        CONVERT = 0x1001 "LLVM_convert", TAG_OFFSET = 0x1002 "LLVM_tag_offset", ENTRY_VALUE = 0x1003 "LLVM_entry_value",
        IMPLICIT_POINTER = 0x1004 "LLVM_implicit_pointer", ARGUMENT = 0x1005 "LLVM_arg",
        SIGNED_BITS = 0x1006 "LLVM_extract_bits_sext", UNSIGNED_BITS = 0x1007 "LLVM_extract_bits_zext",
    }
}
