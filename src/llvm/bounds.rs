//! What the form of an integer tells of its size.

use super::{BinaryOp, CastOp, ConstantKind, Module, Op, TypeId, Value};

impl Module<'_> {
    /// A number that no lane of `value` exceeds. The work on long constants is added to `lanes_read`.
    pub(crate) fn upper_bound(&self, value: Value, lanes_read: &mut usize) -> u64 {
        /// Front ends mask an amount right before its use, or convert it once or twice after.
        const DEPTH: u32 = 4;
        greatest(self, value, DEPTH, lanes_read)
    }
}

fn greatest(ir: &Module<'_>, value: Value, depth: u32, lanes_read: &mut usize) -> u64 {
    if let Some(&kind) = ir.constant(value) {
        return match kind {
            ConstantKind::Int(number) => number,
            ConstantKind::Wide(words) if ir[words].iter().skip(1).all(|&word| word == 0) => ir[words][0],
            ConstantKind::Zero => 0,
            ConstantKind::Aggregate(lanes) => {
                *lanes_read += lanes.len() / 16;
                ir[lanes].iter().map(|&lane| ir.as_unsigned(lane).unwrap_or(u64::MAX)).max().unwrap_or(0)
            }
            _ => u64::MAX,
        };
    }
    let mut of = |operand| greatest(ir, operand, depth - 1, lanes_read);
    match ir.op_of(value).filter(|_| depth > 0) {
        Some(&Op::Binary { op: BinaryOp::And, left, right, .. }) => of(right).min(of(left)),
        Some(&Op::Binary { op: BinaryOp::URem, right, .. }) => match of(right) {
            u64::MAX => u64::MAX,
            divisor => divisor.saturating_sub(1),
        },
        // The other half of a funnel shift.
        Some(&Op::Binary { op: BinaryOp::Sub | BinaryOp::Xor, left, right, .. }) => {
            let lanes = ir.members(Some(left));
            let is_uniform = left.is_constant() && lanes.windows(2).all(|pair| pair[0] == pair[1]);
            let ones = of(left);
            if is_uniform && ones.wrapping_add(1).is_power_of_two() && of(right) <= ones { ones } else { u64::MAX }
        }
        Some(&Op::Cast { op: CastOp::ZExt | CastOp::Trunc, value, .. }) => of(value),
        _ if ir.scalar_type(ir.type_of(value)) == TypeId::I1 => 1,
        _ => u64::MAX,
    }
}
