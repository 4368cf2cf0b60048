//! `llvm.convert.to.arbitrary.fp` and `llvm.convert.from.arbitrary.fp`, as calls of the conversion builtins.

use super::{Argument, Site, wrong_signature};
use crate::builtins::PREFIX;
use crate::calls::left_of;
use crate::calls::spirv_names::ROUNDING;
use crate::error::{Error, Result};
use crate::llvm::FloatKind;
use crate::spirv::FPRoundingMode;
use crate::to_spirv::code::Routine;
use crate::to_spirv::{Shape, Translator, Ty, Val};

/// What a format does with a value that is too large for it, when it is not told to saturate.
#[derive(Clone, Copy, PartialEq)]
enum Overflow {
    /// It has a builtin that clamps.
    Clampable,
    Saturates,
    /// It has no way to saturate.
    Nan,
}

/// LLVM's name of a format, its name among the builtins, and its width.
const FORMATS: &[(&str, &str, u32, Overflow)] = &[
    ("Float8E4M3FN", "E4M3", 8, Overflow::Clampable),
    ("Float8E5M2", "E5M2", 8, Overflow::Clampable),
    ("Float8E8M0FNU", "E8M0", 8, Overflow::Nan),
    ("Float6E2M3FN", "E2M3", 6, Overflow::Saturates),
    ("Float6E3M2FN", "E3M2", 6, Overflow::Saturates),
    ("Float4E2M1FN", "E2M1", 4, Overflow::Saturates),
];

impl<'a> Translator<'a> {
    /// The row of the format that the call names, and the name among the builtins of the `wide` type.
    fn formats(&self, site: Site<'a>, narrow: Ty, wide: Ty) -> Result<(&'static str, Overflow, &'static str)> {
        let name = site.arguments.get(1).and_then(|&name| self.metadata_argument(name)).ok_or_else(wrong_signature)?;
        let &(_, format, bits, overflow) = FORMATS.iter().find(|row| row.0 == name).ok_or_else(|| {
            let known: Vec<&str> = FORMATS.iter().map(|row| row.0).collect();
            Error::unsupported(format!("SPIR-V has no type for the format `{name}`"))
                .with_help(format!("use one of {}", known.join(", ")))
        })?;
        match (self.scalar_shape(narrow), self.scalar_shape(wide)) {
            (Shape::Int(width), Shape::Float(kind)) if width >= bits && self.lanes(narrow).1 == self.lanes(wide).1 => {
                Ok((format, overflow, if kind == FloatKind::BFloat { "BF16" } else { "FP16" }))
            }
            _ => Err(wrong_signature()),
        }
    }

    pub(super) fn convert_from_arbitrary(&mut self, site: Site<'a>) -> Result<Val> {
        let (bits, ty) = (self.argument(site, Argument::Given(0))?, self.ty(site.result)?);
        let (format, _, wide) = self.formats(site, bits.ty, ty)?;
        let bytes = self.with_width(bits.ty, 8);
        let bytes = self.resize(bits, bytes);
        Ok(self.call_conversion(&format!("Convert{format}To{wide}EXT"), bytes, ty))
    }

    pub(super) fn convert_to_arbitrary(&mut self, site: Site<'a>) -> Result<Val> {
        let (value, ty) = (self.argument(site, Argument::Given(0))?, self.ty(site.result)?);
        let (format, overflow, wide) = self.formats(site, ty, value.ty)?;
        let mut name = match (self.literal(site, Argument::Given(3))? != 0, overflow) {
            (true, Overflow::Clampable) => format!("ClampConvert{wide}To{format}INTEL"),
            (true, Overflow::Nan) => {
                return Err(Error::unsupported(format!("SPIR-V cannot saturate a conversion to {format}")));
            }
            _ => format!("Convert{wide}To{format}EXT"),
        };
        let rounding = self.rounding_mode(site)?.filter(|&mode| mode != FPRoundingMode::RTE);
        if let Some(suffix) = rounding.and_then(|mode| left_of(ROUNDING, mode)) {
            name = format!("{name}_{suffix}");
        }
        let bytes = self.with_width(ty, 8);
        let bytes = self.call_conversion(&name, value, bytes);
        Ok(self.resize(bytes, ty))
    }

    /// Calls a builtin, with one narrow value in each byte. The types in its name only keep the overloads apart.
    fn call_conversion(&mut self, name: &str, value: Val, ty: Ty) -> Val {
        let mut call = |this: &mut Self, ty: Ty, operands: &[Val]| {
            let (from, to) = (this.type_id(operands[0].ty), this.type_id(ty));
            let symbol = format!("_Z{}{PREFIX}{name}.{from}.{to}", PREFIX.len() + name.len());
            this.call_routine(Routine::Import(symbol), ty, [operands[0]], |_, _| Ok(())).unwrap_or(Val::NONE)
        };
        match self.shape(ty) {
            Shape::Lanes(..) => self.lane_by_lane(ty, &[value], &mut call),
            _ => call(self, ty, &[value]),
        }
    }
}
