//! Writes headers that declare the builtins.

mod blocks;

use super::import::{SUFFIXES, Variant};
use super::table::{Builtin, Class, Format, builtins};
use crate::mangle::{self, Scalar};
use blocks::Element;
use std::fmt::Write as _;

/// A language that [`header`] can write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// OpenCL C, as clang compiles it.
    OpenCl,
    /// SYCL, as DPC++ compiles it.
    Sycl,
}

const LANES: [u32; 6] = [1, 2, 3, 4, 8, 16];

/// Each scalar with its name in OpenCL C, which is the stem of its vectors' names, and its type in C++.
const SCALARS: [(Scalar, &str, &str); 12] = [
    (Scalar::Char, "char", "signed char"),
    (Scalar::UnsignedChar, "uchar", "unsigned char"),
    (Scalar::Short, "short", "short"),
    (Scalar::UnsignedShort, "ushort", "unsigned short"),
    (Scalar::Int, "int", "int"),
    (Scalar::UnsignedInt, "uint", "unsigned int"),
    (Scalar::Long, "long", "long long"),
    (Scalar::UnsignedLong, "ulong", "unsigned long long"),
    (Scalar::Half, "half", "_Float16"),
    (Scalar::BFloat16, "bfloat", "__bf16"),
    (Scalar::Float, "float", "float"),
    (Scalar::Double, "double", "double"),
];

const GUIDE: &str = "\
// The builtins of spirv-translate, written by `spirv-translate header`.
//
// Each converts a scalar, or a vector of 2, 3, 4, 8 or 16 lanes. A narrow value is the low bits of an unsigned byte.
// A function cannot be overloaded on its result, so two suffixes choose another form of the same builtin:
//
//   NAME_packed   4-bit values fill an unsigned integer, the first in the lowest bits
//   NAME_float    the result is float, and not half
//
// With FP32 in place of FP16, a name takes or gives float.
//
// Define SPIRV_BUILTINS_ROUNDING_MODES first for NAME_rte, NAME_rtz, NAME_rtp and NAME_rtn too.
#pragma once
";

const OPENCL: &str = "
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define SPIRV_BUILTINS_DOUBLE
#endif
#if __clang_major__ >= 22
#define SPIRV_BUILTINS_BFLOAT
#endif
#define SPIRV_INLINE static inline __attribute__((overloadable, unused))
#define SPIRV_BUILTIN __attribute__((overloadable))
#define SPIRV_BUILTIN_END ;
#define SPIRV_BUILTIN_IS(symbol) __asm__(symbol);
";

const SYCL: &str = "
// Define SPIRV_BUILTINS_BFLOAT first for the BF16 builtins, if the compiler has __bf16 on the device.
// Include <sycl/sycl.hpp> and define SPIRV_BUILTINS_MATRICES first for the overloads on the `spvm` of a joint_matrix.
#define SPIRV_BUILTINS_DOUBLE
#define SPIRV_INLINE inline
#ifdef __SYCL_DEVICE_ONLY__
#define SPIRV_BUILTIN __attribute__((sycl_device))
#define SPIRV_BUILTIN_END ;
#define SPIRV_BUILTIN_IS(symbol) __asm__(symbol);
#else
// Kernels are compiled for the host too, where they must link but never run.
#define SPIRV_BUILTIN inline
#define SPIRV_BUILTIN_END { __builtin_trap(); }
#define SPIRV_BUILTIN_IS(symbol) SPIRV_BUILTIN_END
#endif
";

/// A header that declares every builtin, in each shape that `language` has types for.
pub fn header(language: Language) -> String {
    header_of(language, |_| true)
}

/// A [`header`] with only those builtins and `spirv_mx_` functions that have a name for which `is_wanted` holds.
///
/// ```
/// use spirv_translate::{Language, header_of};
///
/// let header = header_of(Language::OpenCl, |name| name.ends_with("ConvertE4M3ToFP16EXT"));
/// assert!(header.contains("ConvertE4M3ToFP16EXT(uchar4)") && header.len() < 10_000);
/// ```
pub fn header_of(language: Language, is_wanted: impl Fn(&str) -> bool) -> String {
    let elements: Vec<_> = Element::all().filter(|element| element.has_function(&is_wanted)).collect();
    let modes = SUFFIXES.iter().map(|&(mode, _)| mode).chain([""]);
    let endings = modes.flat_map(|mode| ["", "_packed", "_float", "_packed_float"].map(|form| [mode, form].concat()));
    let endings: Vec<String> = endings.collect();
    let has_wanted_form = |name: &str| endings.iter().any(|ending| is_wanted(&[name, ending].concat()));
    let is_needed = |builtin: &&Builtin| {
        builtin.spellings().iter().copied().chain([builtin.name(), &float_name(builtin.name())]).any(has_wanted_form)
            || elements.iter().any(|element| element.uses(builtin))
    };
    let macros = match language {
        Language::OpenCl => OPENCL,
        Language::Sycl => SYCL,
    };
    let mut writer = Writer { language, text: format!("{GUIDE}{macros}") };
    writer.types();
    for builtin in builtins().iter().filter(is_needed) {
        writer.line(format_args!(
            "\n// {} to {}: {}",
            builtin.source(),
            builtin.result(),
            builtin.extensions().join(", ")
        ));
        let has_bfloat = [builtin.from, builtin.to].contains(&Format::BF16);
        writer.guarded(has_bfloat.then_some("BFLOAT"), |writer| writer.overloads(Variant { builtin, rounding: None }));
        writer.matrices(builtin);
        if builtin.takes_rounding_mode() && !widens_to_float(builtin) {
            writer.guarded(Some("ROUNDING_MODES"), |writer| {
                writer.guarded(has_bfloat.then_some("BFLOAT"), |writer| {
                    SUFFIXES.iter().for_each(|&(_, mode)| writer.overloads(Variant { builtin, rounding: Some(mode) }));
                });
            });
        }
    }
    writer.blocks(&elements, is_wanted("spirv_mx_largest"));
    writer.text + "\n#undef SPIRV_INLINE\n#undef SPIRV_BUILTIN\n#undef SPIRV_BUILTIN_END\n#undef SPIRV_BUILTIN_IS\n"
}

/// The name that says `float`, where the builtin's own stands for floats of any width.
fn float_name(name: &str) -> String {
    name.replace("FP16", "FP32")
}

/// The integer that so many values fill, if they have 4 bits.
fn packed(format: Format, lanes: u32) -> Option<Vector> {
    Scalar::integer(4 * lanes, false).filter(|_| format.narrow_bits() == Some(4)).map(|integer| (integer, 1))
}

/// Whether the result is a float of 16 bits or more. Nearly all such conversions are exact,
/// so their rounding modes are not worth their declarations.
fn widens_to_float(builtin: &Builtin) -> bool {
    builtin.to.narrow_bits().is_none() && builtin.to.info().class == Class::Float
}

/// The scalars that hold one value of `format`. A result has the first.
fn scalars(format: Format) -> &'static [Scalar] {
    use Scalar::*;
    match (format.narrow_bits(), format.info().class, format.info().bits) {
        (Some(_), ..) => &[UnsignedChar],
        (_, Class::Float, None) => &[Half, Float, Double],
        (_, Class::Float, Some(_)) => &[BFloat16],
        (_, Class::Signed, Some(_)) => &[Char],
        (_, Class::Signed, None) => &[Int, Char, Short, Long],
        (_, Class::Unsigned, _) => &[UnsignedInt, UnsignedChar, UnsignedShort, UnsignedLong],
    }
}

/// A scalar and a number of lanes.
type Vector = (Scalar, u32);

struct Writer {
    language: Language,
    text: String,
}

impl Writer {
    fn line(&mut self, line: std::fmt::Arguments<'_>) {
        let _ = writeln!(self.text, "{line}");
    }

    fn guarded(&mut self, condition: Option<&str>, write: impl FnOnce(&mut Self)) {
        let Some(condition) = condition else { return write(self) };
        self.line(format_args!("#ifdef SPIRV_BUILTINS_{condition}"));
        write(self);
        self.line(format_args!("#endif"));
    }

    /// OpenCL C has its own names for all but bfloat.
    fn needs_typedef(&self, scalar: Scalar) -> bool {
        self.language == Language::Sycl || scalar == Scalar::BFloat16
    }

    fn type_name(&self, (scalar, lanes): Vector) -> String {
        let stem = SCALARS.iter().find(|row| row.0 == scalar).map_or("", |row| row.1);
        let prefix = if self.needs_typedef(scalar) { "spirv_" } else { "" };
        if lanes == 1 { format!("{prefix}{stem}") } else { format!("{prefix}{stem}{lanes}") }
    }

    fn types(&mut self) {
        for (scalar, _, base) in SCALARS {
            if !self.needs_typedef(scalar) {
                continue;
            }
            self.line(format_args!(""));
            self.guarded((scalar == Scalar::BFloat16).then_some("BFLOAT"), |writer| {
                for lanes in LANES {
                    let vector =
                        if lanes == 1 { String::new() } else { format!(" __attribute__((ext_vector_type({lanes})))") };
                    writer.line(format_args!("typedef {base} {}{vector};", writer.type_name((scalar, lanes))));
                }
            });
        }
    }

    fn overloads(&mut self, variant: Variant) {
        let from = variant.builtin.from;
        let to = variant.builtin.to;
        let mut results = vec![("", scalars(to)[0])];
        results.extend((to == Format::FP16).then_some(("_float", Scalar::Float)));
        for &source in scalars(from) {
            for &(suffix, result) in &results {
                self.guarded((source == Scalar::Double).then_some("DOUBLE"), |writer| {
                    LANES.iter().for_each(|&lanes| writer.forms(variant, suffix, (source, lanes), (result, lanes)));
                });
            }
        }
        if [from, to].contains(&Format::FP16) {
            let name = variant.to_string();
            let result = if to == Format::FP16 { "_float" } else { "" };
            let has_packed = [from, to].iter().any(|format| format.narrow_bits() == Some(4));
            for form in ["", "_packed"].into_iter().take(1 + usize::from(has_packed)) {
                self.line(format_args!("#define {}{form} {name}{form}{result}", float_name(&name)));
            }
        }
    }

    /// Declares a template for cooperative matrices, whose first argument is the component of the result. OpenCL C has
    /// no type for a matrix, and C++ none for a component of 4 bits.
    fn matrices(&mut self, builtin: &Builtin) {
        let has_type = |format: Format| format != Format::BF16 && format.narrow_bits() != Some(4);
        if self.language != Language::Sycl
            || !builtin.takes_matrices()
            || !has_type(builtin.from)
            || !has_type(builtin.to)
        {
            return;
        }
        let result = match scalars(builtin.to)[0] {
            Scalar::Half => "sycl::half".to_owned(),
            scalar => self.type_name((scalar, 1)),
        };
        let matrix = |component| format!("__spv::__spirv_CooperativeMatrixKHR<{component}, S, R, C, U> *");
        let seed = if builtin.is_stochastic() { ", int" } else { "" };
        self.line(format_args!("#if defined(SPIRV_BUILTINS_MATRICES) && defined(__SYCL_DEVICE_ONLY__)"));
        self.line(format_args!(
            "template <class To = {result}, class From, __spv::Scope::Flag S, size_t R, size_t C, __spv::MatrixUse U>"
        ));
        self.line(format_args!("SYCL_EXTERNAL {}{}({}{seed});\n#endif", matrix("To"), builtin.name(), matrix("From")));
    }

    /// Declares the form with a lane for each value, and the packed one if a side has 4 bits that fill an integer.
    fn forms(&mut self, variant: Variant, suffix: &str, source: Vector, result: Vector) {
        let pack = |format: Format, plain: Vector| packed(format, plain.1).unwrap_or(plain);
        self.declare(variant, suffix, source, result);
        let packed = (pack(variant.builtin.from, source), pack(variant.builtin.to, result));
        if packed != (source, result) {
            self.declare(variant, &format!("_packed{suffix}"), packed.0, packed.1);
        }
    }

    fn declare(&mut self, variant: Variant, suffix: &str, source: Vector, result: Vector) {
        let int = || mangle::Type::from(Scalar::Int);
        let names = [&self.type_name(source), "int", "int *"];
        let types = [mangle::Type::from(source.0).with_lanes(source.1), int(), int().pointer_in(0)];
        // A stochastic builtin takes a seed, and is overloaded on the pointer for the next one.
        for count in if variant.builtin.is_stochastic() { 2..=3 } else { 1..=1 } {
            let end = match suffix.strip_prefix('_') {
                None => "SPIRV_BUILTIN_END".to_owned(),
                // The symbol is the builtin's, made unique after a dot, where the translator does not look.
                Some(form) => {
                    format!("SPIRV_BUILTIN_IS(\"{}.{form}\")", mangle::mangle(&variant.to_string(), &types[..count]))
                }
            };
            let result = self.type_name(result);
            let parameters = names[..count].join(", ");
            self.line(format_args!("SPIRV_BUILTIN {result} {variant}{suffix}({parameters}) {end}"));
        }
    }
}
