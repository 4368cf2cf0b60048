//! Arithmetic on one integer of any width, in 32-bit and 64-bit instructions.

use crate::spirv::{Builder, Each, Id, Incoming, Op, OpenCl};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Unsigned,
    Signed,
}

/// An integer as one 32-bit limb or as 64-bit limbs, the lowest first. The bits above its width are zero.
#[derive(Debug, Clone)]
pub(super) struct Int {
    pub(super) width: u32,
    /// Never empty.
    pub(super) limbs: Vec<Id>,
}

/// The width of each limb of an integer of `width` bits.
pub(super) fn limb_width(width: u32) -> u32 {
    if width <= 32 { 32 } else { 64 }
}

fn low_ones(count: u32) -> u64 {
    u64::MAX.checked_shr(64 - count.min(64)).unwrap_or(0)
}

impl Int {
    pub(super) fn low(&self) -> Id {
        self.limbs[0]
    }

    fn top(&self) -> Id {
        self.limbs[self.limbs.len() - 1]
    }

    /// How many bits of the top limb are above the width.
    fn spare(&self) -> u32 {
        self.width.next_multiple_of(limb_width(self.width)) - self.width
    }

    /// The integer of `width` bits whose limbs `limb` makes, from the index of each. They may have stray high bits.
    pub(super) fn build(builder: &mut Builder, width: u32, mut limb: impl FnMut(&mut Builder, usize) -> Id) -> Int {
        let mut int = Int::clean(builder, width, &mut limb);
        if let (spare @ 1.., Some(top)) = (int.spare(), int.limbs.last_mut()) {
            *top = builder.with(Op::BitwiseAnd, *top, low_ones(limb_width(width) - spare));
        }
        int
    }

    /// As [`Int::build`], for limbs that have no stray bits.
    fn clean(builder: &mut Builder, width: u32, mut limb: impl FnMut(&mut Builder, usize) -> Id) -> Int {
        Int { width, limbs: (0..width.div_ceil(64).max(1) as usize).map(|index| limb(builder, index)).collect() }
    }

    /// The constant whose lowest `count` bits are ones.
    pub(super) fn ones(builder: &mut Builder, width: u32, count: u32) -> Int {
        let ty = builder.module.int_type(limb_width(width));
        Int::clean(builder, width, |builder, index| {
            builder.module.constant(ty, low_ones(count.saturating_sub(64 * index as u32)))
        })
    }

    pub(super) fn constant(builder: &mut Builder, width: u32, limbs: &[u64]) -> Int {
        let ty = builder.module.int_type(limb_width(width));
        Int::clean(builder, width, |builder, index| {
            let mask = low_ones(width.saturating_sub(64 * index as u32));
            builder.module.constant(ty, limbs.get(index).map_or(0, |limb| limb & mask))
        })
    }

    /// The least and the greatest value of `width` bits, each in `within` bits.
    pub(super) fn range(builder: &mut Builder, width: u32, sign: Sign, within: u32) -> [Int; 2] {
        let greatest = Int::ones(builder, within, width.saturating_sub((sign == Sign::Signed).into()));
        let least = if sign == Sign::Signed { greatest.not(builder) } else { Int::ones(builder, within, 0) };
        [least, greatest]
    }

    /// The value of a scalar of at most 64 bits whose type the target has.
    pub(super) fn of(builder: &mut Builder, scalar: Id) -> Int {
        let width = builder.module.component_width(builder.module.type_of(scalar)).clamp(1, 64);
        Int { width, limbs: vec![builder.resize(Op::UConvert, scalar, limb_width(width))] }
    }

    /// The limbs, with copies of the sign in the spare bits if it is signed, and the limb that would come after them.
    fn extended(&self, builder: &mut Builder, sign: Sign) -> (Vec<Id>, Id) {
        let mut limbs = self.limbs.clone();
        if sign == Sign::Unsigned {
            return (limbs, builder.like(self.top(), 0u32));
        }
        let raised = builder.with(Op::ShiftLeftLogical, self.top(), self.spare());
        limbs[self.limbs.len() - 1] = builder.with(Op::ShiftRightArithmetic, raised, self.spare());
        (limbs, builder.with(Op::ShiftRightArithmetic, raised, limb_width(self.width) - 1))
    }

    /// The lowest limb, extended to its whole width.
    pub(super) fn low_as(&self, builder: &mut Builder, sign: Sign) -> Id {
        if self.limbs.len() > 1 { self.low() } else { self.extended(builder, sign).0[0] }
    }

    pub(super) fn resize(&self, builder: &mut Builder, width: u32, sign: Sign) -> Int {
        let sign = if width > self.width { sign } else { Sign::Unsigned };
        let (limbs, fill) = self.extended(builder, sign);
        let op = if sign == Sign::Signed { Op::SConvert } else { Op::UConvert };
        let limb = |builder: &mut Builder, index: usize| {
            builder.resize(op, *limbs.get(index).unwrap_or(&fill), limb_width(width))
        };
        if sign == Sign::Unsigned && width >= self.width {
            Int::clean(builder, width, limb)
        } else {
            Int::build(builder, width, limb)
        }
    }

    /// A limb's worth of bits from the position `start`, or `None` where they are all outside the integer.
    fn window(&self, builder: &mut Builder, start: i64) -> Option<Id> {
        let size = i64::from(limb_width(self.width));
        if start >= self.width.into() {
            return None;
        }
        let index = start.div_euclid(size);
        let shift = start.rem_euclid(size) as u64;
        let limb = |index: i64| self.limbs.get(usize::try_from(index).ok()?).copied();
        let low = limb(index).map(|limb| builder.with(Op::ShiftRightLogical, limb, shift));
        let high = limb(index + 1)
            .filter(|_| shift > 0)
            .map(|limb| builder.with(Op::ShiftLeftLogical, limb, size as u64 - shift));
        [low, high].into_iter().flatten().reduce(|low, high| builder.binary(Op::BitwiseOr, low, high))
    }

    /// The `width` bits from the position `start`. Those outside the integer are zero.
    pub(super) fn field(&self, builder: &mut Builder, start: i64, width: u32) -> Int {
        let source = self.resize(builder, self.width.max(width), Sign::Unsigned);
        Int::build(builder, width, |builder, index| {
            let limb =
                source.window(builder, start + 64 * index as i64).unwrap_or_else(|| builder.like(source.low(), 0u32));
            builder.resize(Op::UConvert, limb, limb_width(width))
        })
    }

    /// Joins integers, with the first in the lowest bits.
    pub(super) fn concatenate(builder: &mut Builder, parts: &[Int]) -> Int {
        let width = parts.iter().map(|part| part.width).sum();
        let mut limbs = vec![None; u32::div_ceil(width, 64).max(1) as usize];
        let mut start = 0;
        for part in parts {
            let source = part.resize(builder, part.width.max(limb_width(width)), Sign::Unsigned);
            for index in start / 64..(start + part.width).div_ceil(64) {
                let piece = source.window(builder, 64 * i64::from(index) - i64::from(start));
                let limb = &mut limbs[index as usize];
                *limb = [*limb, piece].into_iter().flatten().reduce(|a, b| builder.binary(Op::BitwiseOr, a, b));
            }
            start += part.width;
        }
        Int::clean(builder, width, |builder, index| limbs[index].unwrap_or_else(|| builder.module.constant_u32(0)))
    }

    /// Pairs of limbs. The second integer is resized first, so that malformed input cannot make them differ.
    fn pairs(&self, builder: &mut Builder, other: &Int) -> Vec<(Id, Id)> {
        let other = other.resize(builder, self.width, Sign::Unsigned);
        self.limbs.iter().copied().zip(other.limbs).collect()
    }

    pub(super) fn bitwise(&self, builder: &mut Builder, op: Op, other: &Int) -> Int {
        let pairs = self.pairs(builder, other);
        Int::clean(builder, self.width, |builder, index| builder.binary(op, pairs[index].0, pairs[index].1))
    }

    pub(super) fn not(&self, builder: &mut Builder) -> Int {
        let ones = Int::ones(builder, self.width, self.width);
        self.bitwise(builder, Op::BitwiseXor, &ones)
    }

    pub(super) fn select(builder: &mut Builder, condition: Id, if_true: &Int, if_false: &Int) -> Int {
        let pairs = if_true.pairs(builder, if_false);
        Int::clean(builder, if_true.width, |builder, index| builder.select(condition, pairs[index].0, pairs[index].1))
    }

    pub(super) fn add(&self, builder: &mut Builder, other: &Int) -> Int {
        self.ripple(builder, Op::IAdd, other)
    }

    pub(super) fn subtract(&self, builder: &mut Builder, other: &Int) -> Int {
        self.ripple(builder, Op::ISub, other)
    }

    /// Adds or subtracts limb by limb, with the carry or borrow of each going to the next.
    fn ripple(&self, builder: &mut Builder, op: Op, other: &Int) -> Int {
        let pairs = self.pairs(builder, other);
        let wrapped = if op == Op::IAdd { Op::ULessThan } else { Op::UGreaterThan };
        let mut carry = None;
        Int::build(builder, self.width, |builder, index| {
            let (mut limb, b) = pairs[index];
            for term in [Some(b), carry.take()].into_iter().flatten() {
                let result = builder.binary(op, limb, term);
                if index + 1 < pairs.len() {
                    count_if(builder, &mut carry, wrapped, result, limb);
                }
                limb = result;
            }
            limb
        })
    }

    pub(super) fn negate(&self, builder: &mut Builder) -> Int {
        Int::ones(builder, self.width, 0).subtract(builder, self)
    }

    pub(super) fn negate_if(&self, builder: &mut Builder, condition: Id) -> Int {
        let negated = self.negate(builder);
        Int::select(builder, condition, &negated, self)
    }

    pub(super) fn multiply(&self, builder: &mut Builder, other: &Int) -> Int {
        let pairs = self.pairs(builder, other);
        // The terms of each limb of the product.
        let mut columns = vec![Vec::new(); pairs.len() + 1];
        for (i, j) in (0..pairs.len()).flat_map(|i| (0..pairs.len() - i).map(move |j| (i, j))) {
            columns[i + j].push(builder.binary(Op::IMul, pairs[i].0, pairs[j].1));
            if i + j + 1 < pairs.len() {
                columns[i + j + 1].push(high_product(builder, pairs[i].0, pairs[j].1));
            }
        }
        let mut carry = None;
        Int::build(builder, self.width, |builder, index| {
            let terms: Vec<Id> = columns[index].iter().copied().chain(carry.take()).collect();
            terms[1..].iter().fold(terms[0], |sum, &term| {
                let result = builder.binary(Op::IAdd, sum, term);
                if index + 1 < pairs.len() {
                    count_if(builder, &mut carry, Op::ULessThan, result, sum);
                }
                result
            })
        })
    }

    /// The quotient, rounded toward zero, and the remainder. Beyond 64 bits this is a loop, so it ends the block.
    pub(super) fn divide(&self, builder: &mut Builder, divisor: &Int, sign: Sign) -> [Int; 2] {
        if sign == Sign::Signed {
            let negative = [self, divisor].map(|int| int.is_negative(builder));
            let a = self.negate_if(builder, negative[0]);
            let b = divisor.negate_if(builder, negative[1]);
            let [quotient, remainder] = a.divide(builder, &b, Sign::Unsigned);
            let signs_differ = builder.binary(Op::LogicalNotEqual, negative[0], negative[1]);
            return [quotient.negate_if(builder, signs_differ), remainder.negate_if(builder, negative[0])];
        }
        match *self.pairs(builder, divisor) {
            [(a, b)] => [Op::UDiv, Op::UMod].map(|op| Int { width: self.width, limbs: vec![builder.binary(op, a, b)] }),
            _ => self.long_division(builder, divisor),
        }
    }

    /// Each round moves the top bit of the dividend into the remainder, and a bit of the quotient into its place.
    fn long_division(&self, builder: &mut Builder, divisor: &Int) -> [Int; 2] {
        let width = self.width;
        let initial = [self.clone(), Int::ones(builder, width, 0), Int::constant(builder, 32, &[width.into()])];
        let before = builder.code.block();
        let body = builder.module.fresh_label();
        let after = builder.module.fresh_label();
        builder.push(Op::Branch, body);
        builder.start_block(body);
        // The value that a phi takes from the loop is not yet known, so it is the initial one until it is set below.
        let mut phis = Vec::new();
        let [dividend, remainder, rounds] = initial.map(|int| {
            Int::clean(builder, int.width, |builder, index| {
                let value = int.limbs[index];
                let incoming = [before, Some(body)].map(|parent| parent.map(|parent| Incoming { value, parent }));
                phis.push(builder.code.offset());
                builder.emit(Op::Phi, builder.module.type_of(value), Each(incoming))
            })
        });
        let next_bit = dividend.field(builder, i64::from(width) - 1, 1);
        let grown = Int::concatenate(builder, &[next_bit, remainder]);
        let too_small = grown.is_less(builder, divisor, Sign::Unsigned);
        let reduced = grown.subtract(builder, divisor);
        let remainder = Int::select(builder, too_small, &grown, &reduced).resize(builder, width, Sign::Unsigned);
        let [zero, one] = [0, 1].map(|count| Int::ones(builder, 1, count));
        let quotient_bit = Int::select(builder, too_small, &zero, &one);
        let quotient = Int::concatenate(builder, &[quotient_bit, dividend]).resize(builder, width, Sign::Unsigned);
        let rounds_left = builder.with(Op::ISub, rounds.low(), 1u32);
        for (offset, &next) in phis.into_iter().zip(quotient.limbs.iter().chain(&remainder.limbs).chain([&rounds_left]))
        {
            builder.code.set_incoming(offset, 1, next);
        }
        let done = builder.compare_with(Op::IEqual, rounds_left, 0u32);
        builder.push(Op::BranchConditional, (done, after, body));
        builder.start_block(after);
        [quotient, remainder]
    }

    /// One of the three shifts. An amount past the width gives some value, and never the runtime's poison, which would
    /// spread to the lanes that share a word with this one.
    pub(super) fn shift(&self, builder: &mut Builder, op: Op, amount: &Int) -> Int {
        let size = limb_width(self.width);
        let (mut limbs, fill) =
            self.extended(builder, if op == Op::ShiftRightArithmetic { Sign::Signed } else { Sign::Unsigned });
        let amount = builder.resize(Op::UConvert, amount.low(), size);
        let bits = builder.with(Op::BitwiseAnd, amount, size - 1);
        if let [limb] = *limbs {
            return Int::build(builder, self.width, |builder, _| builder.binary(op, limb, bits));
        }
        // From here on, bits move toward the front of `limbs`.
        let left = op == Op::ShiftLeftLogical;
        let (along, against) =
            if left { (op, Op::ShiftRightLogical) } else { (Op::ShiftRightLogical, Op::ShiftLeftLogical) };
        if left {
            limbs.reverse();
        }
        let count = limbs.len();
        let at = |limbs: &[Id], index: usize| *limbs.get(index).unwrap_or(&fill);
        for step in (0..).map(|bit| 1 << bit).take_while(|&step| step < count) {
            let bit = builder.with(Op::BitwiseAnd, amount, 64 * step as u64);
            let moves = builder.compare_with(Op::INotEqual, bit, 0u32);
            limbs = (0..count).map(|index| builder.select(moves, at(&limbs, index + step), limbs[index])).collect();
        }
        let rest = builder.with(Op::BitwiseXor, bits, size - 1);
        Int::build(builder, self.width, |builder, index| {
            let index = if left { count - 1 - index } else { index };
            let own = builder.binary(along, limbs[index], bits);
            // Two steps, since a shift by the whole width is undefined.
            let neighbour = builder.with(against, at(&limbs, index + 1), 1u32);
            let carried = builder.binary(against, neighbour, rest);
            builder.binary(Op::BitwiseOr, own, carried)
        })
    }

    pub(super) fn is_equal(&self, builder: &mut Builder, other: &Int) -> Id {
        let equal: Vec<Id> =
            self.pairs(builder, other).into_iter().map(|(a, b)| builder.compare(Op::IEqual, a, b)).collect();
        builder.reduce(Op::LogicalAnd, equal[0], &equal[1..])
    }

    pub(super) fn is_less(&self, builder: &mut Builder, other: &Int, sign: Sign) -> Id {
        let other = other.resize(builder, self.width, Sign::Unsigned);
        let a = self.extended(builder, sign).0;
        let b = other.extended(builder, sign).0;
        let op = |index| if sign == Sign::Signed && index + 1 == a.len() { Op::SLessThan } else { Op::ULessThan };
        let lowest = builder.compare(op(0), a[0], b[0]);
        (1..a.len()).fold(lowest, |below, index| {
            let equal = builder.compare(Op::IEqual, a[index], b[index]);
            let less = builder.compare(op(index), a[index], b[index]);
            builder.select(equal, below, less)
        })
    }

    pub(super) fn is_negative(&self, builder: &mut Builder) -> Id {
        builder.compare_with(Op::UGreaterThan, self.top(), low_ones(limb_width(self.width) - self.spare() - 1))
    }

    /// The lesser and the greater of two integers.
    pub(super) fn sorted(&self, builder: &mut Builder, other: &Int, sign: Sign) -> [Int; 2] {
        let less = self.is_less(builder, other, sign);
        [Int::select(builder, less, self, other), Int::select(builder, less, other, self)]
    }

    pub(super) fn clamp(&self, builder: &mut Builder, [least, greatest]: [&Int; 2], sign: Sign) -> Int {
        let [_, raised] = self.sorted(builder, least, sign);
        let [clamped, _] = raised.sorted(builder, greatest, sign);
        clamped
    }

    /// The value nearest to this one, which has the sign `from`, among those of `width` bits and the sign `to`.
    pub(super) fn saturate(&self, builder: &mut Builder, from: Sign, width: u32, to: Sign) -> Int {
        let within = self.width.max(width) + 1;
        let [least, greatest] = Int::range(builder, width, to, within);
        self.resize(builder, within, from).clamp(builder, [&least, &greatest], Sign::Signed).resize(builder, width, to)
    }

    /// The number of ones, in 32 bits.
    pub(super) fn count_ones(&self, builder: &mut Builder) -> Int {
        let counts: Vec<Id> = self.limbs.iter().map(|&limb| builder.unary(Op::BitCount, limb)).collect();
        let sum = builder.reduce(Op::IAdd, counts[0], &counts[1..]);
        Int { width: 32, limbs: vec![builder.resize(Op::UConvert, sum, 32)] }
    }

    /// The number of leading zeros, in 32 bits.
    pub(super) fn leading_zeros(&self, builder: &mut Builder) -> Int {
        let ty = builder.module.type_of(self.low());
        let lowest = builder.extended(OpenCl::clz, ty, self.low());
        let count = self.limbs[1..].iter().fold(lowest, |below, &limb| {
            let own = builder.extended(OpenCl::clz, ty, limb);
            let is_zero = builder.compare_with(Op::IEqual, limb, 0u32);
            let all = builder.with(Op::IAdd, below, 64u32);
            builder.select(is_zero, all, own)
        });
        let count = builder.with(Op::ISub, count, self.spare());
        Int { width: 32, limbs: vec![builder.resize(Op::UConvert, count, 32)] }
    }

    pub(super) fn reverse_bits(&self, builder: &mut Builder) -> Int {
        let limbs = self.limbs.iter().rev().map(|&limb| builder.unary(Op::BitReverse, limb)).collect();
        Int { width: self.width + self.spare(), limbs }.field(builder, self.spare().into(), self.width)
    }
}

/// Adds 1 to `count`, which starts as `None`, if `a comparison b`.
fn count_if(builder: &mut Builder, count: &mut Option<Id>, comparison: Op, a: Id, b: Id) {
    let holds = builder.compare(comparison, a, b);
    let one = builder.like(a, 1u32);
    let zero = builder.like(a, 0u32);
    let step = builder.select(holds, one, zero);
    *count = Some(count.map_or(step, |count| builder.binary(Op::IAdd, count, step)));
}

/// The high half of the product of two 64-bit limbs. Not every runtime has `OpUMulExtended`.
fn high_product(builder: &mut Builder, a: Id, b: Id) -> Id {
    let halves = |builder: &mut Builder, x| {
        (builder.with(Op::BitwiseAnd, x, u32::MAX), builder.with(Op::ShiftRightLogical, x, 32u32))
    };
    let multiply_add = |builder: &mut Builder, x, y, z| {
        let product = builder.binary(Op::IMul, x, y);
        builder.binary(Op::IAdd, product, z)
    };
    let (a_low, a_high) = halves(builder, a);
    let (b_low, b_high) = halves(builder, b);
    let lowest = builder.binary(Op::IMul, a_low, b_low);
    let carry = builder.with(Op::ShiftRightLogical, lowest, 32u32);
    let first = multiply_add(builder, a_high, b_low, carry);
    let (first_low, first_high) = halves(builder, first);
    let second = multiply_add(builder, a_low, b_high, first_low);
    let second_high = builder.with(Op::ShiftRightLogical, second, 32u32);
    let top = multiply_add(builder, a_high, b_high, first_high);
    builder.binary(Op::IAdd, top, second_high)
}
