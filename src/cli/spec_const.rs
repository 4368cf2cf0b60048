//! llvm-spirv's notation for specialisation constants.

use crate::failure::Failure;
use rustc_apfloat::ieee::{Double, Half, Single};
use rustc_apfloat::{Float, Round, Status};
use spirv_translate::inspect::SpecConstant;
use std::collections::BTreeMap;

/// Gives the bits of a value of a width.
type Reader = fn(&str, u32) -> Option<u64>;

const TYPES: [(&str, u32, Reader); 8] = [
    ("i1", 1, integer),
    ("i8", 8, integer),
    ("i16", 16, integer),
    ("i32", 32, integer),
    ("i64", 64, integer),
    ("f16", 16, |text, _| float::<Half>(text)),
    ("f32", 32, |text, _| float::<Single>(text)),
    ("f64", 64, |text, _| float::<Double>(text)),
];

fn type_name(constant: &SpecConstant) -> String {
    format!("{}{}", if constant.is_float { 'f' } else { 'i' }, constant.width)
}

/// The output of `--spec-const-info`, which runtimes parse.
pub fn list(constants: &[SpecConstant]) -> String {
    let line = |constant: &SpecConstant| {
        let id = constant.spec_id;
        let bytes = constant.width.div_ceil(8);
        format!("Spec const id = {id}, size in bytes = {bytes}, type = {}\n", type_name(constant))
    };
    let lines: String = constants.iter().map(line).collect();
    format!("Number of scalar specialization constants in the module = {}\n{lines}", constants.len())
}

/// The bit patterns that the value of `--spec-const` gives to `constants`. A later item overrides an earlier one.
pub fn parse(list: &str, constants: &[SpecConstant]) -> Result<BTreeMap<u32, u64>, Failure> {
    let by_id: BTreeMap<u32, &SpecConstant> = constants.iter().map(|constant| (constant.spec_id, constant)).collect();
    let parse_item = |item: &str| {
        let fault = |problem: String, help: &str| Failure::usage(format!("in --spec-const `{item}`: {problem}"), help);
        let [id, ty, value] = item.split(':').collect::<Vec<_>>()[..] else {
            return Err(fault("this is not ID:TYPE:VALUE".into(), "write, for example, `3:i32:7`"));
        };
        let constant = id.parse().ok().and_then(|id| by_id.get(&id)).ok_or_else(|| {
            fault(format!("the module has no specialisation constant {id}"), "`--spec-const-info` lists its constants")
        })?;
        let &(_, width, read) = TYPES.iter().find(|row| row.0 == ty).ok_or_else(|| {
            fault(format!("`{ty}` is not a type"), "choose from i1, i8, i16, i32, i64, f16, f32 and f64")
        })?;
        // Runtimes know only the size, and pass the bits of a float as an integer.
        if width.div_ceil(8) != constant.width.div_ceil(8) {
            let problem = format!("the constant is {}, of another size", type_name(constant));
            return Err(fault(problem, "give the constant's own type"));
        }
        let bits = read(value, width).ok_or_else(|| {
            let help = "give a decimal number in the type's range, or its bits after `0x`";
            fault(format!("`{value}` is not a value of {ty}"), help)
        })?;
        Ok((constant.spec_id, bits))
    };
    list.split_whitespace().map(parse_item).collect()
}

/// Signed or unsigned: an integer type does not say which.
fn integer(text: &str, width: u32) -> Option<u64> {
    let value = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| i128::from_str_radix(digits, 16)).ok()?;
    (-(1 << (width - 1))..1 << width).contains(&value).then_some(value as u64 & u64::MAX >> (64 - width))
}

fn float<F: Float>(text: &str) -> Option<u64> {
    if text.starts_with("0x") && !text.contains(['p', 'P']) {
        return integer(text, F::BITS as u32);
    }
    let parsed = F::from_str_r(text, Round::NearestTiesToEven).ok()?;
    (!parsed.status.contains(Status::OVERFLOW)).then(|| parsed.value.to_bits() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_become_bit_patterns() {
        assert_eq!([integer("255", 8), integer("-1", 8), integer("256", 8)], [Some(255), Some(255), None]);
        assert_eq!(
            [float::<Half>("1.5"), float::<Half>("0x3e00"), float::<Half>("1e9")],
            [Some(0x3e00), Some(0x3e00), None]
        );
        assert_eq!(float::<Single>("0.1"), Some(0.1f32.to_bits().into()));
        assert_eq!(float::<Double>(""), None);
    }
}
