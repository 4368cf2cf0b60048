//! The inline functions for the block-scaled formats of the OCP Microscaling specification, section 6.3.

use super::{LANES, Writer};
use crate::builtins::table::{Builtin, Class, Format, Overflow, builtins};
use crate::mangle::Scalar;

const COMMON: &str = "
// Block-scaled (MX) formats. The values of a block, usually 32, share one scale in E8M0:
//
//   largest = spirv_mx_largest(largest, values)       over the whole block, starting at 0
//   scale   = spirv_mx_scale_e4m3(largest)            NaN only if the block has a NaN or an infinity
//   codes   = spirv_mx_quantize_e4m3(values, scale)   rounds to the nearest, and saturates
//   values  = spirv_mx_restore_e4m3(codes, scale)
#ifndef SPIRV_BUILTINS_HAS_MX
#define SPIRV_BUILTINS_HAS_MX

// Unlike fmax, it keeps a NaN.
SPIRV_INLINE float spirv_mx_largest(float largest, float value) {
  unsigned int a = __builtin_bit_cast(unsigned int, largest) & 0x7fffffff;
  unsigned int b = __builtin_bit_cast(unsigned int, value) & 0x7fffffff;
  return __builtin_bit_cast(float, a > b ? a : b);
}

// A scale is applied as the two factors 0 and 1, since the least is subnormal and a device may take that for zero.
SPIRV_INLINE float spirv_mx_factor(unsigned char scale, int sign, int which) {
  unsigned int exponent = 127 + sign * ((scale + which) / 2 - 63 - which);
  return __builtin_bit_cast(float, scale == 0xff ? 0x7fc00000 : exponent << 23);
}
";

/// The format of a block's elements, with the builtins that lead to it and back.
pub(super) struct Element {
    format: Format,
    narrow: &'static Builtin,
    widen: &'static Builtin,
}

impl Element {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Format::all().filter_map(|format| {
            let info = format.info();
            let saturates = |builtin: &Builtin| builtin.clamp || info.overflow == Overflow::Saturates;
            let between = |from, to| builtins().iter().filter(move |row| (row.from, row.to) == (from, to));
            let narrow = between(Format::FP16, format).find(|row| saturates(row) && !row.is_stochastic())?;
            let widen = between(format, Format::FP16).next()?;
            let is_element = format.narrow_bits().is_some() && info.class == Class::Float && info.same_as.is_none();
            (is_element && info.mantissa > 0).then_some(Element { format, narrow, widen })
        })
    }

    /// Whether it has a function for which `is_wanted` holds.
    pub(super) fn has_function(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.names().iter().any(|name| is_wanted(name) || is_wanted(&format!("{name}_packed")))
    }

    pub(super) fn uses(&self, builtin: &Builtin) -> bool {
        [self.narrow.name(), self.widen.name()].contains(&builtin.name())
    }

    /// The names of the functions for the scale, for quantising and for restoring.
    fn names(&self) -> [String; 3] {
        ["scale", "quantize", "restore"].map(|step| format!("spirv_mx_{step}_{}", self.format.name().to_lowercase()))
    }

    /// The exponent of the largest power of two that the format holds.
    fn largest_exponent(&self) -> u32 {
        let info = self.format.info();
        (1 << info.exponent) / 2 - u32::from(info.overflow == Overflow::Infinity)
    }
}

impl Writer {
    pub(super) fn blocks(&mut self, elements: &[Element], wants_largest: bool) {
        if elements.is_empty() && !wants_largest {
            return;
        }
        self.text.push_str(COMMON);
        for &lanes in &LANES[1..] {
            let floats = self.type_name((Scalar::Float, lanes));
            self.line(format_args!("SPIRV_INLINE float spirv_mx_largest(float largest, {floats} values) {{"));
            self.line(format_args!(
                "  for (int i = 0; i < {lanes}; i++) largest = spirv_mx_largest(largest, values[i]);"
            ));
            self.line(format_args!("  return largest;\n}}"));
        }
        self.line(format_args!("#endif"));
        for element in elements {
            self.scale(element);
            for lanes in LANES {
                let plain = (Scalar::UnsignedChar, lanes);
                self.conversions(element, "", plain, lanes);
                if let Some(packed) = super::packed(element.format, lanes) {
                    self.conversions(element, "_packed", packed, lanes);
                }
            }
        }
    }

    fn scale(&mut self, element: &Element) {
        let [name, ..] = element.names();
        let top = element.largest_exponent();
        self.line(format_args!("\nSPIRV_INLINE unsigned char {name}(float largest) {{"));
        self.line(format_args!("  int exponent = __builtin_bit_cast(unsigned int, largest) >> 23 & 0xff;"));
        self.line(format_args!("  return exponent == 0xff ? 0xff : exponent < {top} ? 0 : exponent - {top};\n}}"));
    }

    fn conversions(&mut self, element: &Element, suffix: &str, codes: super::Vector, lanes: u32) {
        let [_, quantize, restore] = element.names();
        let codes = self.type_name(codes);
        let floats = self.type_name((Scalar::Float, lanes));
        let narrow = element.narrow.name();
        let widen = element.widen.name();
        let factors = |sign| format!("spirv_mx_factor(scale, {sign}, 0) * spirv_mx_factor(scale, {sign}, 1)");
        self.line(format_args!("SPIRV_INLINE {codes} {quantize}{suffix}({floats} values, unsigned char scale) {{"));
        self.line(format_args!("  return {narrow}{suffix}(values * {});\n}}", factors(-1)));
        self.line(format_args!("SPIRV_INLINE {floats} {restore}{suffix}({codes} codes, unsigned char scale) {{"));
        self.line(format_args!("  return {widen}{suffix}_float(codes) * {};\n}}", factors(1)));
    }
}
