//! The bits of integer and floating-point literals.

use crate::llvm::FloatKind;

/// The two's complement of a decimal, `u0x` or `s0x` literal in `words`, lowest word first. Higher bits are dropped.
pub(super) fn integer(text: &str, words: &mut [u64]) -> Option<()> {
    let (digits, radix) = match text.strip_prefix("u0x").or(text.strip_prefix("s0x")) {
        Some(digits) => (digits, 16),
        None => (text.strip_prefix('-').unwrap_or(text), 10),
    };
    accumulate(digits, radix, words)?;
    if text.starts_with('-') {
        let mut carry = true;
        words.iter_mut().for_each(|word| (*word, carry) = (!*word).overflowing_add(carry.into()));
    } else if text.starts_with('s')
        && let Some(top) = words.iter().rposition(|&word| word != 0)
    {
        // The highest bit that is set is the sign.
        words[top] |= u64::MAX << words[top].ilog2();
        words[top + 1..].fill(u64::MAX);
    }
    Some(())
}

fn accumulate(digits: &str, radix: u32, words: &mut [u64]) -> Option<()> {
    for digit in digits.chars() {
        let mut carry = u128::from(digit.to_digit(radix)?);
        for word in words.iter_mut() {
            carry += u128::from(*word) * u128::from(radix);
            *word = carry as u64;
            carry >>= 64;
        }
    }
    (!digits.is_empty()).then_some(())
}

/// The bits of positive infinity.
fn infinity(kind: FloatKind) -> u128 {
    (1 << (kind.bits() - 1)) - (1 << kind.fraction_bits())
}

/// The bits of a literal. `payload` is what stands in parentheses after `nan` or `snan`.
pub(super) fn float(text: &str, payload: Option<&str>, kind: FloatKind) -> Option<u128> {
    let hex = |digits| u128::from_str_radix(digits, 16).ok();
    let magnitude = text.strip_prefix(['+', '-']).unwrap_or(text);
    let sign = u128::from(text.starts_with('-')) << (kind.bits() - 1);
    let quiet = 1 << (kind.fraction_bits() - 1);
    let payload = || hex(payload?.strip_prefix("0x")?).filter(|&payload| payload < quiet);
    let bits = match (text.split_at_checked(3), kind) {
        (Some(("f0x", digits)), _)
        | (Some(("0xH", digits)), FloatKind::Half)
        | (Some(("0xR", digits)), FloatKind::BFloat) => hex(digits)?,
        // The low word comes first.
        (Some(("0xL", digits)), FloatKind::Fp128) => hex(digits)?.rotate_left(64),
        _ => match magnitude {
            "inf" => sign | infinity(kind),
            "qnan" => sign | infinity(kind) | quiet,
            "nan" => sign | infinity(kind) | quiet | payload()?,
            "snan" => sign | infinity(kind) | payload()?,
            _ if kind == FloatKind::Fp128 => return None,
            _ => match magnitude.strip_prefix("0x") {
                Some(digits) if digits.contains(['p', 'P']) => sign | hexadecimal_fraction(digits, kind)?,
                Some(digits) => sign | narrow(u64::from_str_radix(digits, 16).ok()?, kind),
                None if !magnitude.starts_with(|first: char| first.is_ascii_digit()) || !text.contains('.') => {
                    return None;
                }
                None if kind == FloatKind::Float => text.parse::<f32>().ok()?.to_bits().into(),
                None => narrow(text.parse::<f64>().ok()?.to_bits(), kind),
            },
        },
    };
    (bits.checked_shr(kind.bits()).unwrap_or(0) == 0).then_some(bits)
}

/// `1.8p+3`, with no more digits than a double holds.
fn hexadecimal_fraction(text: &str, kind: FloatKind) -> Option<u128> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let significand = u64::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    Some(round(significand, i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64, kind))
}

/// A double in a format that is no wider. A NaN keeps the top of its payload.
fn narrow(double: u64, kind: FloatKind) -> u128 {
    let sign = double >> 63;
    let exponent = (double >> 52 & 0x7ff) as i64;
    let fraction = double & ((1 << 52) - 1);
    let magnitude = match exponent {
        0x7ff => infinity(kind) | u128::from((fraction >> (52 - kind.fraction_bits())).max(fraction.min(1))),
        0 => round(fraction, -1074, kind),
        _ => round(fraction | 1 << 52, exponent - 1075, kind),
    };
    u128::from(sign) << (kind.bits() - 1) | magnitude
}

/// `significand * 2^exponent`, rounded to the nearest, ties to even.
fn round(significand: u64, exponent: i64, kind: FloatKind) -> u128 {
    let Some(top) = significand.checked_ilog2() else { return 0 };
    let fraction = i64::from(kind.fraction_bits());
    let bias = (1 << (kind.bits() - kind.fraction_bits() - 2)) - 1;
    let scale = (exponent + i64::from(top)).max(1 - bias);
    let significand = u128::from(significand);
    let dropped = (scale - fraction - exponent).min(100);
    let kept = match dropped {
        ..=0 => significand << -dropped,
        _ => (significand + (1 << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped,
    };
    // The leading bit of a normal number adds one to the exponent field, and so does a carry.
    ((((scale + bias - 1) as u128) << fraction) + kept).min(infinity(kind))
}

/// The double with the value of a float, which is how text IR spells one exactly. A NaN keeps its payload.
pub(super) fn widen(float: u32) -> u64 {
    match f32::from_bits(float) {
        value if value.is_nan() => u64::from(float >> 31) << 63 | 0x7ff << 52 | u64::from(float & 0x7f_ffff) << 29,
        value => f64::from(value).to_bits(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `half::f16::from_f64` rounds twice, so the crate cannot read literals. It can check them.
    #[test]
    fn each_16_bit_number_is_read_back_from_its_value() {
        for bits in 0..=u16::MAX {
            let half = (FloatKind::Half, half::f16::from_bits(bits).to_f64());
            let bfloat = (FloatKind::BFloat, half::bf16::from_bits(bits).to_f64());
            for (kind, value) in [half, bfloat].into_iter().filter(|(_, value)| value.is_finite()) {
                assert_eq!(float(&format!("{value:.6e}"), None, kind), Some(bits.into()), "{value:e}");
                assert_eq!(narrow(value.to_bits(), kind), bits.into(), "{value:e}");
            }
        }
    }

    #[test]
    fn floats_have_the_bits_that_clang_gives_them() {
        use FloatKind::*;
        for (text, payload, kind, bits) in [
            ("9.997550e-02", None, Half, 0x2e66),
            ("5.960460e-08", None, Half, 1),
            ("0xH4248", None, Half, 0x4248),
            ("1.0", None, BFloat, 0x3f80),
            ("0x3FB99999A0000000", None, Float, 0x3dcc_cccd),
            ("0x37A16C2000000000", None, Float, 0x1_16c2),
            ("f0x40490FDB", None, Float, 0x4049_0fdb),
            ("-inf", None, Float, 0xff80_0000),
            ("+snan", Some("0x200000"), Float, 0x7fa0_0000),
            ("+nan", Some("0x5"), Double, 0x7ff8_0000_0000_0005),
            ("-qnan", None, Double, 0xfff8_0000_0000_0000),
            ("-0x1.8p+1", None, Float, 0xc040_0000),
        ] {
            assert_eq!(float(text, payload, kind), Some(bits), "{text}");
        }
    }

    #[test]
    fn narrowing_agrees_with_the_processor_and_undoes_widening() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let bits = random.u32(..);
            assert_eq!(narrow(widen(bits), FloatKind::Float), bits.into());
            let double = f64::from_bits(widen(bits) ^ u64::from(random.u8(..)) << 22);
            if !double.is_nan() {
                assert_eq!(narrow(double.to_bits(), FloatKind::Float), (double as f32).to_bits().into());
                assert_eq!(narrow(double.to_bits(), FloatKind::Double), double.to_bits().into());
            }
        }
    }
}
