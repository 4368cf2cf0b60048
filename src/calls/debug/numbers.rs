//! The numbers of debug information, as each language has them.

use super::Format;
use crate::calls::rows::{Mapping, Pair, both, only_to_llvm, only_to_spirv};
use crate::llvm::debug::dwarf::{checksum, encoding, flag, language, op, subprogram, tag};

type Table = &'static [Pair<u64, u32>];

/// The flags of SPIR-V that the code names.
pub(crate) const LOCAL: u32 = 1 << 2;
pub(crate) const DEFINITION: u32 = 1 << 3;
pub(crate) const FORWARD: u32 = 1 << 4;
pub(crate) const LVALUE_REFERENCE: u32 = 1 << 11;
pub(crate) const RVALUE_REFERENCE: u32 = 1 << 12;
/// The specifications lack this one.
pub(crate) const BIT_FIELD: u32 = 1 << 18;

/// Private and protected together are public, in both languages.
pub(crate) const FLAGS: Table = &[
    both(flag::PROTECTED, 1),
    both(flag::PRIVATE, 1 << 1),
    both(flag::FORWARD, FORWARD),
    both(flag::ARTIFICIAL, 1 << 5),
    both(flag::EXPLICIT, 1 << 6),
    both(flag::PROTOTYPED, 1 << 7),
    both(flag::OBJECT_POINTER, 1 << 8),
    both(flag::STATIC_MEMBER, 1 << 9),
    both(flag::LVALUE_REFERENCE, LVALUE_REFERENCE),
    both(flag::RVALUE_REFERENCE, RVALUE_REFERENCE),
    both(flag::ENUM_CLASS, 1 << 14),
    both(flag::BY_VALUE, 1 << 15),
    both(flag::BY_REFERENCE, 1 << 16),
    both(flag::BIT_FIELD, BIT_FIELD),
];

pub(crate) const SUBPROGRAM_FLAGS: Table =
    &[both(subprogram::LOCAL, LOCAL), both(subprogram::DEFINITION, DEFINITION), both(subprogram::OPTIMIZED, 1 << 13)];

pub(crate) fn flags_to_spirv(table: Table, flags: u64) -> u32 {
    table.iter().filter(|row| flags & row.llvm != 0).map(|row| row.spirv).sum()
}

pub(crate) fn flags_to_llvm(table: Table, flags: u32) -> u64 {
    table.iter().filter(|row| flags & row.spirv != 0).map(|row| row.llvm).sum()
}

pub(crate) const UNSPECIFIED: u32 = 0;
/// Only version 200 of the non-semantic set has it.
pub(crate) const COMPLEX: u32 = 8;

pub(crate) const ENCODINGS: Table = &[
    both(encoding::ADDRESS, 1),
    both(encoding::BOOLEAN, 2),
    both(encoding::FLOAT, 3),
    both(encoding::SIGNED, 4),
    both(encoding::SIGNED_CHAR, 5),
    both(encoding::UNSIGNED, 6),
    both(encoding::UNSIGNED_CHAR, 7),
    both(encoding::COMPLEX, COMPLEX),
    only_to_spirv(encoding::UTF, 6),
    only_to_spirv(encoding::UCS, 6),
    only_to_spirv(encoding::ASCII, 7),
];

pub(crate) const STRUCTURE: u32 = 1;

/// The variants of a Rust enum overlap, as the members of a union do.
pub(crate) const COMPOSITES: Table =
    &[both(tag::CLASS, 0), both(tag::STRUCTURE, STRUCTURE), both(tag::UNION, 2), only_to_spirv(tag::VARIANT_PART, 2)];

pub(crate) const QUALIFIERS: Table = &[
    both(tag::CONST, 0),
    both(tag::VOLATILE, 1),
    both(tag::RESTRICT, 2),
    both(tag::ATOMIC, 3),
    only_to_spirv(tag::IMMUTABLE, 0),
];

/// The flag that a pointer has for each kind of it.
pub(crate) const POINTERS: Table =
    &[both(tag::POINTER, 0), both(tag::REFERENCE, LVALUE_REFERENCE), both(tag::RVALUE_REFERENCE, RVALUE_REFERENCE)];

pub(crate) const IMPORTS: Table = &[both(tag::IMPORTED_MODULE, 0), both(tag::IMPORTED_DECLARATION, 1)];

pub(crate) const CHECKSUMS: Table = &[both(checksum::MD5, 0), both(checksum::SHA1, 1), both(checksum::SHA256, 2)];

const OPENCL_C: u32 = 3;
const OPENCL_CPP: u32 = 4;
const CPP_FOR_OPENCL: u32 = 6;
const SYCL: u32 = 7;

/// SPIR-V's own languages.
const LANGUAGES: Table = &[
    both(language::OPENCL, OPENCL_C),
    both(language::CPP17, CPP_FOR_OPENCL),
    only_to_llvm(language::CPP14, OPENCL_CPP),
    only_to_llvm(language::CPP17, SYCL),
    only_to_spirv(language::C89, OPENCL_C),
    only_to_spirv(language::C, OPENCL_C),
    only_to_spirv(language::C99, OPENCL_C),
    only_to_spirv(language::C11, OPENCL_C),
    only_to_spirv(language::C17, OPENCL_C),
    only_to_spirv(language::CPP, CPP_FOR_OPENCL),
    only_to_spirv(language::CPP03, CPP_FOR_OPENCL),
    only_to_spirv(language::CPP11, CPP_FOR_OPENCL),
    only_to_spirv(language::CPP14, CPP_FOR_OPENCL),
    only_to_spirv(language::CPP20, CPP_FOR_OPENCL),
    only_to_spirv(language::HIP, CPP_FOR_OPENCL),
    only_to_spirv(language::OPENCL_CPP, CPP_FOR_OPENCL),
    only_to_spirv(language::CPP_FOR_OPENCL, CPP_FOR_OPENCL),
    only_to_spirv(language::SYCL, CPP_FOR_OPENCL),
];

/// Those that version 200 of the non-semantic set adds.
const MORE_LANGUAGES: Table = &[
    both(language::PYTHON, 200),
    both(language::JULIA, 201),
    both(language::RUST, 202),
    both(language::D, 203),
    both(language::FORTRAN77, 204),
    both(language::FORTRAN90, 205),
    both(language::FORTRAN95, 206),
    both(language::FORTRAN03, 207),
    both(language::FORTRAN08, 208),
    both(language::FORTRAN18, 209),
    both(language::C, 210),
    both(language::C99, 211),
    both(language::C11, 212),
    both(language::C17, 213),
    both(language::CPP, 214),
    both(language::CPP03, 215),
    both(language::CPP11, 216),
    both(language::CPP14, 217),
    both(language::CPP17, 218),
    both(language::CPP20, 219),
];

pub(crate) fn language_to_spirv(language: u64, format: Format) -> Option<u32> {
    MORE_LANGUAGES.to_spirv(language).filter(|_| format == Format::Shader200).or(LANGUAGES.to_spirv(language))
}

pub(crate) fn language_to_llvm(language: u32) -> Option<u64> {
    MORE_LANGUAGES.to_llvm(language).or(LANGUAGES.to_llvm(language))
}

/// The arrays of Fortran start at 1, and their first index is the one that runs fastest.
pub(crate) fn is_fortran(language: u64) -> bool {
    use language::{FORTRAN03, FORTRAN08, FORTRAN18, FORTRAN77, FORTRAN90, FORTRAN95};
    [FORTRAN77, FORTRAN90, FORTRAN95, FORTRAN03, FORTRAN08, FORTRAN18].contains(&language)
}

/// The number of the last operation that the specifications have.
pub(crate) const LAST_STANDARD_OPERATION: u32 = 9;

/// The operations that LLVM takes in an expression, of those that SPIR-V has a number for.
pub(crate) const OPERATIONS: Table = &[
    both(op::DEREF, 0),
    both(op::PLUS, 1),
    both(op::MINUS, 2),
    both(op::PLUS_UCONST, 3),
    both(op::SWAP, 5),
    both(op::XDEREF, 6),
    both(op::STACK_VALUE, 7),
    both(op::CONSTU, 8),
    both(op::FRAGMENT, LAST_STANDARD_OPERATION),
    both(op::CONVERT, 10),
    both(op::CONSTS, 20),
    both(op::DUP, 21),
    both(op::OVER, 23),
    both(op::AND, 27),
    both(op::DIV, 28),
    both(op::MOD, 29),
    both(op::MUL, 30),
    both(op::NOT, 32),
    both(op::OR, 33),
    both(op::SHL, 34),
    both(op::SHR, 35),
    both(op::SHRA, 36),
    both(op::XOR, 37),
    both(op::EQ, 39),
    both(op::GE, 40),
    both(op::GT, 41),
    both(op::LE, 42),
    both(op::LT, 43),
    both(op::NE, 44),
    both(op::LIT0, 46),
    both(op::DEREF_SIZE, 146),
    both(op::OBJECT_ADDRESS, 149),
    both(op::ARGUMENT, 165),
    both(op::TAG_OFFSET, 167),
];
