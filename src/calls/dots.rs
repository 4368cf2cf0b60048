//! The integer dot products of OpenCL C: `dot` and `dot_acc_sat`, on four bytes in a vector or packed in a word.

use crate::spirv::{Class, Op};

/// One overload of a dot product.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Dot {
    pub(crate) op: Op,
    pub(crate) first: Class,
    pub(crate) second: Class,
    /// It adds a third operand, with saturation.
    pub(crate) accumulates: bool,
}

pub(crate) const DOTS: &[Dot] = &[
    Dot { op: Op::SDot, first: Class::Signed, second: Class::Signed, accumulates: false },
    Dot { op: Op::UDot, first: Class::Unsigned, second: Class::Unsigned, accumulates: false },
    Dot { op: Op::SUDot, first: Class::Signed, second: Class::Unsigned, accumulates: false },
    Dot { op: Op::SUDot, first: Class::Unsigned, second: Class::Signed, accumulates: false },
    Dot { op: Op::SDotAccSat, first: Class::Signed, second: Class::Signed, accumulates: true },
    Dot { op: Op::UDotAccSat, first: Class::Unsigned, second: Class::Unsigned, accumulates: true },
    Dot { op: Op::SUDotAccSat, first: Class::Signed, second: Class::Unsigned, accumulates: true },
    Dot { op: Op::SUDotAccSat, first: Class::Unsigned, second: Class::Signed, accumulates: true },
];

const PACKED: &str = "_4x8packed_";

impl Dot {
    pub(crate) fn of(op: Op) -> Option<&'static Self> {
        DOTS.iter().find(|row| row.op == op && !row.is_swapped())
    }

    /// The row of a function whose first parameters have these classes. A packed one has them in its name instead.
    pub(crate) fn named(name: &str, classes: [Class; 2]) -> Option<&'static Self> {
        DOTS.iter().find(|row| {
            let Some(rest) = name.strip_prefix(row.name()) else { return false };
            let are_signed = match rest.strip_prefix(PACKED).map(str::as_bytes) {
                Some(&[first, second, b'_', ..]) => [first == b's', second == b's'],
                None if rest.is_empty() => classes.map(|class| class == Class::Signed),
                _ => return false,
            };
            are_signed == [row.first == Class::Signed, row.second == Class::Signed]
        })
    }

    /// SPIR-V has the signed operand first, so the two change places. Such a row holds on the way to SPIR-V only.
    pub(crate) fn is_swapped(&self) -> bool {
        self.first == Class::Unsigned && self.second == Class::Signed
    }

    /// Whether the result is unsigned, and with it what is accumulated.
    pub(crate) fn is_unsigned(&self) -> bool {
        self.first == Class::Unsigned && self.second == Class::Unsigned
    }

    pub(crate) fn name(&self) -> &'static str {
        if self.accumulates { "dot_acc_sat" } else { "dot" }
    }

    pub(crate) fn packed_name(&self) -> String {
        let [first, second] = [self.first, self.second].map(|class| if class == Class::Signed { 's' } else { 'u' });
        let result = if self.is_unsigned() { "uint" } else { "int" };
        format!("{}{PACKED}{first}{second}_{result}", self.name())
    }
}
