//! The shapes that a builtin comes in: how a signature's types hold the lanes of each side.

use super::import::{SignatureError, Variant};
use super::table::{Builtin, Class, Format};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::spirv::{Id, Module, StorageClass, Type, TypeId};

/// How a type holds the values of one side of a conversion.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A scalar, vector or cooperative matrix with one value in each lane, of the format's own width.
    Lanes,
    /// The values fill an integer or a vector of integers, the first in the lowest bits.
    Packed,
    /// One value in the low bits of each byte. The high bits are ignored when read, and written as zero.
    Bytes,
}

impl Layout {
    /// How `ty` holds `lanes` values of `format`, if it can.
    pub(crate) fn of(module: &Module, format: Format, ty: TypeId, lanes: u32) -> Option<Self> {
        let component = module.ty(module.component_type(ty));
        let count = module.lanes(ty);
        let Some(bits) = format.narrow_bits() else {
            return (format.matches(component) && count == lanes).then_some(Self::Lanes);
        };
        let Type::Int { width, .. } = component else { return None };
        let total = |width: u32, count: u32| u64::from(width) * u64::from(count);
        // There is no 6-bit integer, and no order of 6-bit fields that front ends agree on.
        let fills_integers = bits.is_power_of_two();
        if count == lanes && width == bits && fills_integers {
            Some(Self::Lanes)
        } else if module.is_cooperative_matrix(ty) {
            None
        } else if count == lanes && width == 8 {
            Some(Self::Bytes)
        } else {
            (total(width, count) == total(bits, lanes) && fills_integers).then_some(Self::Packed)
        }
    }
}

/// A signature of a builtin, understood.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shape {
    /// 1 for a scalar and for a cooperative matrix.
    pub(crate) lanes: u32,
    pub(crate) is_matrix: bool,
    pub(crate) source_type: TypeId,
    pub(crate) source: Layout,
    pub(crate) result_type: TypeId,
    pub(crate) result: Layout,
    /// The value, and then any seed and seed pointer.
    pub(crate) arguments: usize,
}

impl Shape {
    /// The shape of a declaration, or the error that shows its signature beside those that are accepted.
    pub(crate) fn of(module: &Module, variant: Variant, function_type: TypeId) -> Result<Self> {
        let shape = Self::understand(module, variant.builtin, function_type).ok_or_else(|| {
            let fault = SignatureError::NotAccepted { variant, signature: module.show_type(function_type) };
            Error::caused_by(ErrorKind::Builtin, fault).with_help(accepted(variant.builtin))
        })?;
        if !shape.is_within_limit() {
            return Err(Error::limit(&format!("the number of lanes of `{variant}`"), limits::BUILTIN_LANES));
        }
        Ok(shape)
    }

    /// Whether [`Shape::of`] accepts a declaration, without the cost of its error.
    pub(crate) fn is_accepted(module: &Module, variant: Variant, function_type: TypeId) -> bool {
        Self::understand(module, variant.builtin, function_type).is_some_and(Self::is_within_limit)
    }

    pub(crate) fn is_within_limit(self) -> bool {
        self.lanes as usize <= limits::BUILTIN_LANES
    }

    fn understand(module: &Module, builtin: &Builtin, function_type: TypeId) -> Option<Self> {
        let Type::Function { result: result_type, parameters: &[source_type, ref rest @ ..] } =
            module.ty(function_type)
        else {
            return None;
        };
        let rest_fits = match (builtin.is_stochastic(), rest) {
            (false, []) => true,
            (true, &[seed, ref next @ ..]) if next.len() <= 1 => {
                matches!(module.ty(seed), Type::Int { width: 32, .. })
                    && next.iter().all(|&ty| is_seed_pointer(module, ty))
            }
            _ => false,
        };
        let is_matrix = match (module.ty(source_type), module.ty(result_type)) {
            (Type::CooperativeMatrix { shape: a, .. }, Type::CooperativeMatrix { shape: b, .. }) => {
                let value = |id: Id| module.constant_value(id).ok_or(id);
                if a.map(value) != b.map(value) || !builtin.takes_matrices() {
                    return None;
                }
                true
            }
            (Type::CooperativeMatrix { .. }, _) | (_, Type::CooperativeMatrix { .. }) => return None,
            _ => false,
        };
        // The wider format gives the number of lanes. If that is one of 8 bits, it may be packed itself.
        let width = |format: Format| format.narrow_bits().unwrap_or(u32::MAX);
        let (format, ty) = if width(builtin.from) >= width(builtin.to) {
            (builtin.from, source_type)
        } else {
            (builtin.to, result_type)
        };
        let lanes = match format.narrow_bits() {
            Some(8) => module.lanes(ty).checked_mul(module.component_width(ty))? / 8,
            _ => module.lanes(ty),
        };
        let source = Layout::of(module, builtin.from, source_type, lanes)?;
        let result = Layout::of(module, builtin.to, result_type, lanes)?;
        let fits = rest_fits && lanes > 0;
        fits.then_some(Self { lanes, is_matrix, source_type, source, result_type, result, arguments: 1 + rest.len() })
    }
}

/// The pointee does not matter: where LLVM's pointers are opaque, producers guess it.
fn is_seed_pointer(module: &Module, ty: TypeId) -> bool {
    matches!(module.storage_class(ty), Some(StorageClass::Function | StorageClass::Generic))
}

/// Words for the signatures that `builtin` accepts.
fn accepted(builtin: &Builtin) -> String {
    let side = |format: Format| match (format.narrow_bits(), format.info()) {
        (Some(8), _) => "i8, or packed in wider integers".to_owned(),
        (Some(4), _) => "i4, one in each i8, or packed in integers".to_owned(),
        (Some(_), _) => "one in each i8".to_owned(),
        (None, info) => match (info.class, info.bits) {
            (Class::Float, None) => "half, float or double".to_owned(),
            (Class::Float, Some(_)) => "bfloat".to_owned(),
            (_, Some(bits)) => format!("i{bits}"),
            (_, None) => "i4, i8, i16, i32 or i64".to_owned(),
        },
    };
    let seed = if builtin.is_stochastic() { ", an i32 seed and optionally a private or generic pointer," } else { "" };
    format!(
        "it takes N values of {} ({}){seed} and returns N of {} ({}), as scalars or vectors{}",
        builtin.source(),
        side(builtin.from),
        builtin.result(),
        side(builtin.to),
        if builtin.takes_matrices() { ", or as cooperative matrices of one size" } else { "" },
    )
}
