//! Arithmetic on one integer of any width, in 32-bit and 64-bit instructions.

use crate::passes::code::Code;
use crate::spirv::{Id, Op, OpenCl};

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
    pub(super) fn build(code: &mut Code, width: u32, mut limb: impl FnMut(&mut Code, usize) -> Id) -> Int {
        let mut int = Int::clean(code, width, &mut limb);
        if let (spare @ 1.., Some(top)) = (int.spare(), int.limbs.last_mut()) {
            *top = code.with(Op::BitwiseAnd, *top, low_ones(limb_width(width) - spare));
        }
        int
    }

    /// As [`Int::build`], for limbs that have no stray bits.
    fn clean(code: &mut Code, width: u32, mut limb: impl FnMut(&mut Code, usize) -> Id) -> Int {
        Int { width, limbs: (0..width.div_ceil(64).max(1) as usize).map(|index| limb(code, index)).collect() }
    }

    /// The constant whose lowest `count` bits are ones.
    pub(super) fn ones(code: &mut Code, width: u32, count: u32) -> Int {
        let ty = code.module.int_type(limb_width(width));
        Int::clean(code, width, |code, index| {
            code.module.constant(ty, low_ones(count.saturating_sub(64 * index as u32)))
        })
    }

    pub(super) fn constant(code: &mut Code, width: u32, limbs: &[u64]) -> Int {
        let ty = code.module.int_type(limb_width(width));
        Int::clean(code, width, |code, index| {
            let mask = low_ones(width.saturating_sub(64 * index as u32));
            code.module.constant(ty, limbs.get(index).map_or(0, |limb| limb & mask))
        })
    }

    /// The least and the greatest value of `width` bits, each in `within` bits.
    pub(super) fn range(code: &mut Code, width: u32, sign: Sign, within: u32) -> [Int; 2] {
        let greatest = Int::ones(code, within, width.saturating_sub((sign == Sign::Signed).into()));
        let least = if sign == Sign::Signed { greatest.not(code) } else { Int::ones(code, within, 0) };
        [least, greatest]
    }

    /// The value of a scalar of at most 64 bits whose type the target has.
    pub(super) fn of(code: &mut Code, scalar: Id) -> Int {
        let width = code.module.component_width(code.module.type_of(scalar)).clamp(1, 64);
        Int { width, limbs: vec![code.resize(Op::UConvert, scalar, limb_width(width))] }
    }

    /// The limbs, with copies of the sign in the spare bits if it is signed, and the limb that would come after them.
    fn extended(&self, code: &mut Code, sign: Sign) -> (Vec<Id>, Id) {
        let mut limbs = self.limbs.clone();
        if sign == Sign::Unsigned {
            return (limbs, code.like(self.top(), 0u32));
        }
        let raised = code.with(Op::ShiftLeftLogical, self.top(), self.spare());
        limbs[self.limbs.len() - 1] = code.with(Op::ShiftRightArithmetic, raised, self.spare());
        (limbs, code.with(Op::ShiftRightArithmetic, raised, limb_width(self.width) - 1))
    }

    /// The lowest limb, extended to its whole width.
    pub(super) fn low_as(&self, code: &mut Code, sign: Sign) -> Id {
        if self.limbs.len() > 1 { self.low() } else { self.extended(code, sign).0[0] }
    }

    pub(super) fn resize(&self, code: &mut Code, width: u32, sign: Sign) -> Int {
        let sign = if width > self.width { sign } else { Sign::Unsigned };
        let (limbs, fill) = self.extended(code, sign);
        let op = if sign == Sign::Signed { Op::SConvert } else { Op::UConvert };
        let limb =
            |code: &mut Code, index: usize| code.resize(op, *limbs.get(index).unwrap_or(&fill), limb_width(width));
        if sign == Sign::Unsigned && width >= self.width {
            Int::clean(code, width, limb)
        } else {
            Int::build(code, width, limb)
        }
    }

    /// A limb's worth of bits from the position `start`, or `None` where they are all outside the integer.
    fn window(&self, code: &mut Code, start: i64) -> Option<Id> {
        let size = i64::from(limb_width(self.width));
        if start >= self.width.into() {
            return None;
        }
        let (index, shift) = (start.div_euclid(size), start.rem_euclid(size) as u64);
        let limb = |index: i64| self.limbs.get(usize::try_from(index).ok()?).copied();
        let low = limb(index).map(|limb| code.with(Op::ShiftRightLogical, limb, shift));
        let high = limb(index + 1)
            .filter(|_| shift > 0)
            .map(|limb| code.with(Op::ShiftLeftLogical, limb, size as u64 - shift));
        [low, high].into_iter().flatten().reduce(|low, high| code.binary(Op::BitwiseOr, low, high))
    }

    /// The `width` bits from the position `start`. Those outside the integer are zero.
    pub(super) fn field(&self, code: &mut Code, start: i64, width: u32) -> Int {
        let source = self.resize(code, self.width.max(width), Sign::Unsigned);
        Int::build(code, width, |code, index| {
            let limb = source.window(code, start + 64 * index as i64).unwrap_or_else(|| code.like(source.low(), 0u32));
            code.resize(Op::UConvert, limb, limb_width(width))
        })
    }

    /// Joins integers, with the first in the lowest bits.
    pub(super) fn concatenate(code: &mut Code, parts: &[Int]) -> Int {
        let width = parts.iter().map(|part| part.width).sum();
        let mut limbs = vec![None; u32::div_ceil(width, 64).max(1) as usize];
        let mut start = 0;
        for part in parts {
            let source = part.resize(code, part.width.max(limb_width(width)), Sign::Unsigned);
            for index in start / 64..(start + part.width).div_ceil(64) {
                let piece = source.window(code, 64 * i64::from(index) - i64::from(start));
                let limb = &mut limbs[index as usize];
                *limb = [*limb, piece].into_iter().flatten().reduce(|a, b| code.binary(Op::BitwiseOr, a, b));
            }
            start += part.width;
        }
        Int::clean(code, width, |code, index| limbs[index].unwrap_or_else(|| code.module.constant_u32(0)))
    }

    /// Pairs of limbs. The second integer is resized first, so that malformed input cannot make them differ.
    fn pairs(&self, code: &mut Code, other: &Int) -> Vec<(Id, Id)> {
        let other = other.resize(code, self.width, Sign::Unsigned);
        self.limbs.iter().copied().zip(other.limbs).collect()
    }

    pub(super) fn bitwise(&self, code: &mut Code, op: Op, other: &Int) -> Int {
        let pairs = self.pairs(code, other);
        Int::clean(code, self.width, |code, index| code.binary(op, pairs[index].0, pairs[index].1))
    }

    pub(super) fn not(&self, code: &mut Code) -> Int {
        let ones = Int::ones(code, self.width, self.width);
        self.bitwise(code, Op::BitwiseXor, &ones)
    }

    pub(super) fn select(code: &mut Code, condition: Id, if_true: &Int, if_false: &Int) -> Int {
        let pairs = if_true.pairs(code, if_false);
        Int::clean(code, if_true.width, |code, index| code.select(condition, pairs[index].0, pairs[index].1))
    }

    pub(super) fn add(&self, code: &mut Code, other: &Int) -> Int {
        self.ripple(code, Op::IAdd, other)
    }

    pub(super) fn subtract(&self, code: &mut Code, other: &Int) -> Int {
        self.ripple(code, Op::ISub, other)
    }

    /// Adds or subtracts limb by limb, with the carry or borrow of each going to the next.
    fn ripple(&self, code: &mut Code, op: Op, other: &Int) -> Int {
        let pairs = self.pairs(code, other);
        let wrapped = if op == Op::IAdd { Op::ULessThan } else { Op::UGreaterThan };
        let mut carry = None;
        Int::build(code, self.width, |code, index| {
            let (mut limb, b) = pairs[index];
            for term in [Some(b), carry.take()].into_iter().flatten() {
                let result = code.binary(op, limb, term);
                if index + 1 < pairs.len() {
                    count_if(code, &mut carry, wrapped, result, limb);
                }
                limb = result;
            }
            limb
        })
    }

    pub(super) fn negate(&self, code: &mut Code) -> Int {
        Int::ones(code, self.width, 0).subtract(code, self)
    }

    pub(super) fn negate_if(&self, code: &mut Code, condition: Id) -> Int {
        let negated = self.negate(code);
        Int::select(code, condition, &negated, self)
    }

    pub(super) fn multiply(&self, code: &mut Code, other: &Int) -> Int {
        let pairs = self.pairs(code, other);
        // The terms of each limb of the product.
        let mut columns = vec![Vec::new(); pairs.len() + 1];
        for (i, j) in (0..pairs.len()).flat_map(|i| (0..pairs.len() - i).map(move |j| (i, j))) {
            columns[i + j].push(code.binary(Op::IMul, pairs[i].0, pairs[j].1));
            if i + j + 1 < pairs.len() {
                columns[i + j + 1].push(high_product(code, pairs[i].0, pairs[j].1));
            }
        }
        let mut carry = None;
        Int::build(code, self.width, |code, index| {
            let terms: Vec<Id> = columns[index].iter().copied().chain(carry.take()).collect();
            terms[1..].iter().fold(terms[0], |sum, &term| {
                let result = code.binary(Op::IAdd, sum, term);
                if index + 1 < pairs.len() {
                    count_if(code, &mut carry, Op::ULessThan, result, sum);
                }
                result
            })
        })
    }

    /// The quotient, rounded toward zero, and the remainder. Beyond 64 bits this is a loop, so it ends the block.
    pub(super) fn divide(&self, code: &mut Code, divisor: &Int, sign: Sign) -> [Int; 2] {
        if sign == Sign::Signed {
            let negative = [self, divisor].map(|int| int.is_negative(code));
            let (a, b) = (self.negate_if(code, negative[0]), divisor.negate_if(code, negative[1]));
            let [quotient, remainder] = a.divide(code, &b, Sign::Unsigned);
            let signs_differ = code.binary(Op::LogicalNotEqual, negative[0], negative[1]);
            return [quotient.negate_if(code, signs_differ), remainder.negate_if(code, negative[0])];
        }
        match *self.pairs(code, divisor) {
            [(a, b)] => [Op::UDiv, Op::UMod].map(|op| Int { width: self.width, limbs: vec![code.binary(op, a, b)] }),
            _ => self.long_division(code, divisor),
        }
    }

    /// Each round moves the top bit of the dividend into the remainder, and a bit of the quotient into its place.
    fn long_division(&self, code: &mut Code, divisor: &Int) -> [Int; 2] {
        let width = self.width;
        let initial = [self.clone(), Int::ones(code, width, 0), Int::constant(code, 32, &[width.into()])];
        let (before, body, after) = (code.block, code.module.fresh_id(), code.module.fresh_id());
        code.push(Op::Branch, &[body]);
        code.start_block(body);
        // The value that a phi takes from the loop is not yet known, so it is 0 here and is filled in below.
        const FROM_LOOP: usize = 4;
        let mut phis = Vec::new();
        let [dividend, remainder, rounds] = initial.map(|int| {
            Int::clean(code, int.width, |code, index| {
                phis.push(code.stream.len());
                code.emit(Op::Phi, code.module.type_of(int.limbs[index]), &[int.limbs[index], before, 0, body])
            })
        });
        let next_bit = dividend.field(code, i64::from(width) - 1, 1);
        let grown = Int::concatenate(code, &[next_bit, remainder]);
        let too_small = grown.is_less(code, divisor, Sign::Unsigned);
        let reduced = grown.subtract(code, divisor);
        let remainder = Int::select(code, too_small, &grown, &reduced).resize(code, width, Sign::Unsigned);
        let [zero, one] = [0, 1].map(|count| Int::ones(code, 1, count));
        let quotient_bit = Int::select(code, too_small, &zero, &one);
        let quotient = Int::concatenate(code, &[quotient_bit, dividend]).resize(code, width, Sign::Unsigned);
        let rounds_left = code.with(Op::ISub, rounds.low(), 1u32);
        for (offset, &next) in phis.into_iter().zip(quotient.limbs.iter().chain(&remainder.limbs).chain([&rounds_left]))
        {
            code.stream.operands_mut(offset)[FROM_LOOP] = next;
        }
        let done = code.compare_with(Op::IEqual, rounds_left, 0u32);
        code.push(Op::BranchConditional, &[done, after, body]);
        code.start_block(after);
        [quotient, remainder]
    }

    /// One of the three shifts. An amount past the width gives some value, and never the runtime's poison, which would
    /// spread to the lanes that share a word with this one.
    pub(super) fn shift(&self, code: &mut Code, op: Op, amount: &Int) -> Int {
        let size = limb_width(self.width);
        let (mut limbs, fill) =
            self.extended(code, if op == Op::ShiftRightArithmetic { Sign::Signed } else { Sign::Unsigned });
        let amount = code.resize(Op::UConvert, amount.low(), size);
        let bits = code.with(Op::BitwiseAnd, amount, size - 1);
        if let [limb] = *limbs {
            return Int::build(code, self.width, |code, _| code.binary(op, limb, bits));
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
            let bit = code.with(Op::BitwiseAnd, amount, 64 * step as u64);
            let moves = code.compare_with(Op::INotEqual, bit, 0u32);
            limbs = (0..count).map(|index| code.select(moves, at(&limbs, index + step), limbs[index])).collect();
        }
        let rest = code.with(Op::BitwiseXor, bits, size - 1);
        Int::build(code, self.width, |code, index| {
            let index = if left { count - 1 - index } else { index };
            let own = code.binary(along, limbs[index], bits);
            // Two steps, since a shift by the whole width is undefined.
            let neighbour = code.with(against, at(&limbs, index + 1), 1u32);
            let carried = code.binary(against, neighbour, rest);
            code.binary(Op::BitwiseOr, own, carried)
        })
    }

    pub(super) fn is_equal(&self, code: &mut Code, other: &Int) -> Id {
        let equal: Vec<Id> = self.pairs(code, other).into_iter().map(|(a, b)| code.compare(Op::IEqual, a, b)).collect();
        code.reduce(Op::LogicalAnd, &equal)
    }

    pub(super) fn is_less(&self, code: &mut Code, other: &Int, sign: Sign) -> Id {
        let other = other.resize(code, self.width, Sign::Unsigned);
        let (a, b) = (self.extended(code, sign).0, other.extended(code, sign).0);
        let op = |index| if sign == Sign::Signed && index + 1 == a.len() { Op::SLessThan } else { Op::ULessThan };
        let lowest = code.compare(op(0), a[0], b[0]);
        (1..a.len()).fold(lowest, |below, index| {
            let (equal, less) =
                (code.compare(Op::IEqual, a[index], b[index]), code.compare(op(index), a[index], b[index]));
            code.select(equal, below, less)
        })
    }

    pub(super) fn is_negative(&self, code: &mut Code) -> Id {
        code.compare_with(Op::UGreaterThan, self.top(), low_ones(limb_width(self.width) - self.spare() - 1))
    }

    /// The lesser and the greater of two integers.
    pub(super) fn sorted(&self, code: &mut Code, other: &Int, sign: Sign) -> [Int; 2] {
        let less = self.is_less(code, other, sign);
        [Int::select(code, less, self, other), Int::select(code, less, other, self)]
    }

    pub(super) fn clamp(&self, code: &mut Code, [least, greatest]: [&Int; 2], sign: Sign) -> Int {
        let [_, raised] = self.sorted(code, least, sign);
        let [clamped, _] = raised.sorted(code, greatest, sign);
        clamped
    }

    /// The value nearest to this one, which has the sign `from`, among those of `width` bits and the sign `to`.
    pub(super) fn saturate(&self, code: &mut Code, from: Sign, width: u32, to: Sign) -> Int {
        let within = self.width.max(width) + 1;
        let [least, greatest] = Int::range(code, width, to, within);
        self.resize(code, within, from).clamp(code, [&least, &greatest], Sign::Signed).resize(code, width, to)
    }

    /// The number of ones, in 32 bits.
    pub(super) fn count_ones(&self, code: &mut Code) -> Int {
        let counts: Vec<Id> = self.limbs.iter().map(|&limb| code.unary(Op::BitCount, limb)).collect();
        let sum = code.reduce(Op::IAdd, &counts);
        Int { width: 32, limbs: vec![code.resize(Op::UConvert, sum, 32)] }
    }

    /// The number of leading zeros, in 32 bits.
    pub(super) fn leading_zeros(&self, code: &mut Code) -> Int {
        let (set, ty) = (code.module.import_set(OpenCl::SET), code.module.type_of(self.low()));
        let lowest = code.emit(Op::ExtInst, ty, &[set, OpenCl::clz.0, self.low()]);
        let count = self.limbs[1..].iter().fold(lowest, |below, &limb| {
            let own = code.emit(Op::ExtInst, ty, &[set, OpenCl::clz.0, limb]);
            let (is_zero, all) = (code.compare_with(Op::IEqual, limb, 0u32), code.with(Op::IAdd, below, 64u32));
            code.select(is_zero, all, own)
        });
        let count = code.with(Op::ISub, count, self.spare());
        Int { width: 32, limbs: vec![code.resize(Op::UConvert, count, 32)] }
    }

    pub(super) fn reverse_bits(&self, code: &mut Code) -> Int {
        let limbs = self.limbs.iter().rev().map(|&limb| code.unary(Op::BitReverse, limb)).collect();
        Int { width: self.width + self.spare(), limbs }.field(code, self.spare().into(), self.width)
    }
}

/// Adds 1 to `count`, which starts as `None`, if `a comparison b`.
fn count_if(code: &mut Code, count: &mut Option<Id>, comparison: Op, a: Id, b: Id) {
    let (holds, one, zero) = (code.compare(comparison, a, b), code.like(a, 1u32), code.like(a, 0u32));
    let step = code.select(holds, one, zero);
    *count = Some(count.map_or(step, |count| code.binary(Op::IAdd, count, step)));
}

/// The high half of the product of two 64-bit limbs. Not every runtime has `OpUMulExtended`.
fn high_product(code: &mut Code, a: Id, b: Id) -> Id {
    let halves =
        |code: &mut Code, x| (code.with(Op::BitwiseAnd, x, u32::MAX), code.with(Op::ShiftRightLogical, x, 32u32));
    let multiply_add = |code: &mut Code, x, y, z| {
        let product = code.binary(Op::IMul, x, y);
        code.binary(Op::IAdd, product, z)
    };
    let ((a_low, a_high), (b_low, b_high)) = (halves(code, a), halves(code, b));
    let lowest = code.binary(Op::IMul, a_low, b_low);
    let carry = code.with(Op::ShiftRightLogical, lowest, 32u32);
    let first = multiply_add(code, a_high, b_low, carry);
    let (first_low, first_high) = halves(code, first);
    let second = multiply_add(code, a_low, b_high, first_low);
    let second_high = code.with(Op::ShiftRightLogical, second, 32u32);
    let top = multiply_add(code, a_high, b_high, first_high);
    code.binary(Op::IAdd, top, second_high)
}
