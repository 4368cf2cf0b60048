//! What each conversion must give, by its definition: a search among all the values of the result's format.
//!
//! It shares nothing with the translator. The tests here hold it to `rustc_apfloat`, `half`, `float8` and
//! `ml_dtypes`, on the inputs that the devices get.

use std::fs::File;
use std::process::Command;

use float8::{F8E4M3, F8E5M2};
use half::{bf16, f16};
use rustc_apfloat::{Float, FloatConvert, Round, ieee};

use crate::opencl::{Scratch, output_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    E4M3,
    E5M2,
    E2M1,
    E2M3,
    E3M2,
    E8M0,
    MXInt8,
    Half,
    BFloat,
    Single,
    Double,
    Int(u32),
    UInt(u32),
}
use Format::*;

impl Format {
    pub fn bits(self) -> u32 {
        match self {
            E8M0 | MXInt8 => 8,
            Int(bits) | UInt(bits) => bits,
            _ => self.fields().map_or(0, |(exponent, mantissa)| 1 + exponent + mantissa),
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Int(_) | UInt(_))
    }

    /// Whether SPV_EXT_float8 has `value` give infinity or NaN in every mode, since no rounding brings it into range.
    fn always_overflows(self, value: f64) -> bool {
        self == E4M3 && value.abs() >= 480.0 || self == E5M2 && value.abs() >= 65536.0
    }

    /// The widths of exponent and mantissa, if there is a sign bit too.
    fn fields(self) -> Option<(u32, u32)> {
        Some(match self {
            E4M3 => (4, 3),
            E5M2 | Half => (5, if self == Half { 10 } else { 2 }),
            E2M1 => (2, 1),
            E2M3 => (2, 3),
            E3M2 => (3, 2),
            BFloat | Single => (8, if self == Single { 23 } else { 7 }),
            Double => (11, 52),
            E8M0 | MXInt8 | Int(_) | UInt(_) => return None,
        })
    }

    fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// The value of a pattern, as if the format had no infinity or NaN.
    fn as_number(self, bits: u64) -> f64 {
        let Some((exponent_bits, mantissa_bits)) = self.fields() else { return 2f64.powi(bits as i32 - 127) };
        let (exponent, mantissa) = (bits >> mantissa_bits, bits % (1 << mantissa_bits));
        let significand = f64::from(u8::from(exponent > 0)) + mantissa as f64 / (1u64 << mantissa_bits) as f64;
        significand * 2f64.powi(exponent.max(1) as i32 + 1 - (1 << (exponent_bits - 1)))
    }

    /// The value of a pattern. An integer of more than 53 bits is rounded to odd, which no later rounding can tell.
    pub fn value(self, bits: u64) -> f64 {
        let signed = (bits << (64 - self.bits())) as i64 >> (64 - self.bits());
        let to_odd = |integer: u64| match integer >> 53 {
            0 => integer as f64,
            _ => (integer & !0x7ff | u64::from(integer & 0x7ff != 0) << 11) as f64,
        };
        let magnitude = bits & self.mask() >> 1;
        let positive = match (self, magnitude) {
            (UInt(_), _) => return to_odd(bits),
            (Int(_), _) => return to_odd(signed.unsigned_abs()).copysign(signed as f64),
            (MXInt8, _) => return signed as f64 / 64.0,
            (E8M0, _) => return if bits == 0xff { f64::NAN } else { self.as_number(bits) },
            (Double, _) => return f64::from_bits(bits),
            (Single, _) => return f32::from_bits(bits as u32).into(),
            (E5M2, 0x7c) | (Half, 0x7c00) | (BFloat, 0x7f80) => f64::INFINITY,
            (E4M3, 0x7f) | (E5M2, 0x7d..) | (Half, 0x7c01..) | (BFloat, 0x7f81..) => f64::NAN,
            _ => self.as_number(magnitude),
        };
        positive.copysign(signed as f64)
    }

    /// Every pattern of up to 16 bits. For a wider format: each value of a result's format and each point halfway
    /// between two, with their neighbours, and a seeded sample.
    pub fn inputs(self) -> Vec<u64> {
        if self.bits() <= 16 {
            return (0..=self.mask()).collect();
        }
        // Nine bits of significand hold every value and midpoint of the formats of up to 8 bits, and of bfloat.
        let exponents = if self.is_integer() { -8..self.bits() as i32 - 8 } else { -143..122 };
        let points = exponents.flat_map(|exponent| {
            let is_dense = self.is_integer() || (-27..10).contains(&exponent) || !(-133..118).contains(&exponent);
            (256..512)
                .step_by(if is_dense { 1 } else { 64 })
                .map(move |significand| f64::from(significand) * 2f64.powi(exponent))
        });
        let encode = |point: f64| match self {
            Single => [point, -point].map(|point| u64::from((point as f32).to_bits())),
            Double => [point, -point].map(f64::to_bits),
            _ => [point as u64, (point as u64).wrapping_neg()],
        };
        let ends = [0.0, f64::INFINITY, f64::NAN, f64::MAX, f64::MIN_POSITIVE];
        let near =
            points.chain(ends).flat_map(encode).flat_map(|bits| [bits.wrapping_sub(1), bits, bits.wrapping_add(1)]);
        let mut rng = fastrand::Rng::with_seed(self.bits().into());
        let sample = std::iter::repeat_with(|| rng.u64(..) >> rng.choice([0, 0, 0, 20, 40]).unwrap()).take(1 << 13);
        near.chain(sample).map(|bits| bits & self.mask()).collect()
    }
}

/// Rounds values to one format.
pub struct Reference {
    format: Format,
    /// The finite magnitudes, whose index is their pattern, and then the one that overflow would be.
    magnitudes: Vec<f64>,
}

impl Reference {
    pub fn new(format: Format) -> Self {
        let is_searched = format == E8M0 || format.fields().is_some() && format.bits() <= 16;
        let patterns = 0..if is_searched { 1 << (format.bits() - u32::from(format != E8M0)) } else { 0 };
        let finite = patterns.take_while(|&bits| format.value(bits).is_finite()).count() as u64;
        Reference {
            format,
            magnitudes: (0..finite + u64::from(is_searched)).map(|bits| format.as_number(bits)).collect(),
        }
    }

    /// Whether two results are the same. One NaN is as good as another.
    pub fn is_same(&self, a: u64, b: u64) -> bool {
        a == b || a <= self.format.mask() && self.format.value(a).is_nan() && self.format.value(b).is_nan()
    }

    pub fn round(&self, value: f64, mode: Round, clamp: bool) -> u64 {
        let format = self.format;
        let whole = |value: f64, least: i128, greatest: i128| {
            let rounded = match mode {
                Round::TowardZero => value.trunc(),
                Round::TowardPositive => value.ceil(),
                Round::TowardNegative => value.floor(),
                _ => value.round_ties_even(),
            };
            (rounded as i128).clamp(least, greatest) as u64 & format.mask()
        };
        match format {
            // Only exact conversions end in these two.
            Double => value.to_bits(),
            Single if clamp => (value as f32).clamp(f32::MIN, f32::MAX).to_bits().into(),
            Single => (value as f32).to_bits().into(),
            UInt(bits) => whole(value, 0, (1 << bits) - 1),
            Int(bits) => whole(value, -1 << (bits - 1), (1 << (bits - 1)) - 1),
            MXInt8 => whole(value * 64.0, -128, 127),
            E8M0 if value > 0.0 && value.is_finite() => self.search(value, mode, false),
            E8M0 => 0xff,
            _ => self.search(value, mode, clamp) | u64::from(value.is_sign_negative()) << (format.bits() - 1),
        }
    }

    fn search(&self, value: f64, mode: Round, clamp: bool) -> u64 {
        let (magnitudes, magnitude, overflow) = (&self.magnitudes, value.abs(), self.magnitudes.len() - 1);
        let has_specials = self.format.bits() >= 8;
        if value.is_nan() {
            return self.format.mask() >> 1;
        }
        let below = magnitudes.partition_point(|&candidate| candidate <= magnitude).clamp(1, overflow) - 1;
        let middle = magnitudes[below].midpoint(magnitudes[below + 1]);
        // The significand of E8M0 is always 1, which is odd.
        let is_odd = below % 2 == 1 || self.format == E8M0;
        let goes_up = match mode {
            _ if magnitude <= magnitudes[below] => false,
            _ if value.is_infinite() || self.format.always_overflows(value) => true,
            Round::TowardZero => false,
            Round::TowardPositive => value > 0.0,
            Round::TowardNegative => value < 0.0,
            _ => magnitude > middle || magnitude == middle && is_odd,
        };
        (below + usize::from(goes_up)).min(overflow - usize::from(clamp || !has_specials)) as u64
    }
}

pub const MODES: [(&str, Round); 4] = [
    ("_rte", Round::NearestTiesToEven),
    ("_rtz", Round::TowardZero),
    ("_rtp", Round::TowardPositive),
    ("_rtn", Round::TowardNegative),
];

fn hold_to_apfloat<T: Float + FloatConvert<ieee::Double>>(format: Format, step: usize)
where
    ieee::Double: FloatConvert<T>,
{
    let reference = Reference::new(format);
    for bits in format.inputs() {
        let exact: ieee::Double = T::from_bits(bits.into()).convert(&mut false).value;
        assert!(
            Reference::new(Double).is_same(exact.to_bits() as u64, format.value(bits).to_bits()),
            "{format:?} {bits:#x}"
        );
    }
    for source in [Half, BFloat, Single, Double, Int(32), Int(64), UInt(64)] {
        for bits in source.inputs().into_iter().step_by(step) {
            let value = source.value(bits);
            for (_, mode) in MODES {
                let ours = reference.round(value, mode, false);
                let mode = if format.always_overflows(value) { Round::NearestTiesToEven } else { mode };
                // It rounds a negative overflow of E4M3 the wrong way, so it is given the mirror image of those.
                let theirs: T = match source {
                    _ if format == E4M3 && value < -448.0 => {
                        -ieee::Double::from_bits((-value).to_bits().into()).convert_r(-mode, &mut false).value
                    }
                    Int(width) => T::from_i128_r(((bits << (64 - width)) as i64 >> (64 - width)).into(), mode).value,
                    UInt(_) => T::from_u128_r(bits.into(), mode).value,
                    _ => ieee::Double::from_bits(value.to_bits().into()).convert_r(mode, &mut false).value,
                };
                assert!(
                    reference.is_same(ours, theirs.to_bits() as u64),
                    "{value:e} to {format:?}, {mode:?}: {ours:#x}"
                );
            }
        }
    }
}

#[test]
fn the_reference_agrees_with_apfloat() {
    let step = if cfg!(debug_assertions) { 37 } else { 1 };
    hold_to_apfloat::<ieee::Float8E4M3FN>(E4M3, step);
    hold_to_apfloat::<ieee::Float8E5M2>(E5M2, step);
    hold_to_apfloat::<ieee::Half>(Half, step);
    hold_to_apfloat::<ieee::BFloat>(BFloat, step);
}

/// Holds decoding to `decode`, and rounding to the nearest from 16 and 32 bits to `encode`.
fn hold_to_crate(format: Format, clamp: bool, decode: fn(u64) -> f32, encode: fn(f32) -> u64) {
    let (reference, singles) = (Reference::new(format), Reference::new(Single));
    for bits in format.inputs() {
        let ours = format.value(bits) as f32;
        assert!(singles.is_same(ours.to_bits().into(), decode(bits).to_bits().into()), "{format:?} {bits:#x}");
    }
    for source in [Half, BFloat, Single] {
        for value in source.inputs().into_iter().map(|bits| source.value(bits)) {
            let ours = reference.round(value, Round::NearestTiesToEven, clamp);
            assert!(reference.is_same(ours, encode(value as f32)), "{value:e} to {format:?}: {ours:#x}");
        }
    }
}

/// `half` rounds a double twice, so it is only given floats. `float8` always saturates.
#[test]
fn the_reference_agrees_with_half_and_float8() {
    hold_to_crate(Half, false, |bits| f16::from_bits(bits as u16).into(), |x| f16::from_f32(x).to_bits().into());
    hold_to_crate(BFloat, false, |bits| bf16::from_bits(bits as u16).into(), |x| bf16::from_f32(x).to_bits().into());
    hold_to_crate(E4M3, true, |bits| F8E4M3::from_bits(bits as u8).to_f32(), |x| F8E4M3::from_f32(x).to_bits().into());
    hold_to_crate(E5M2, true, |bits| F8E5M2::from_bits(bits as u8).to_f32(), |x| F8E5M2::from_f32(x).to_bits().into());
}

#[test]
#[ignore = "needs python3 with ml_dtypes"]
fn the_reference_agrees_with_ml_dtypes() {
    const PROGRAM: &str = "import sys, ml_dtypes, numpy
numpy.seterr(all='ignore')
narrow = numpy.frombuffer(sys.stdin.buffer.read(), 'float32').astype(getattr(ml_dtypes, sys.argv[1]))
sys.stdout.buffer.write(narrow.tobytes() + narrow.astype('float32').tobytes())";
    let sources = [Half, BFloat, Single];
    let values: Vec<f32> =
        sources.iter().flat_map(|source| source.inputs().into_iter().map(|bits| source.value(bits) as f32)).collect();
    let scratch = Scratch::new();
    let input = scratch.write("input", values.iter().flat_map(|value| value.to_ne_bytes()).collect::<Vec<u8>>());
    for (format, name) in [
        (E4M3, "float8_e4m3fn"),
        (E5M2, "float8_e5m2"),
        (E2M1, "float4_e2m1fn"),
        (E2M3, "float6_e2m3fn"),
        (E3M2, "float6_e3m2fn"),
        (E8M0, "float8_e8m0fnu"),
    ] {
        let output = output_of(Command::new("python3").args(["-c", PROGRAM, name]).stdin(File::open(&input).unwrap()));
        assert_eq!(output.len(), 5 * values.len());
        let ((narrow, back), reference) = (output.split_at(values.len()), Reference::new(format));
        for ((&value, &theirs), back) in values.iter().zip(narrow).zip(back.as_chunks().0) {
            let (decoded, back) = (format.value(theirs.into()) as f32, f32::from_ne_bytes(*back));
            assert!(decoded.to_bits() == back.to_bits() || decoded.is_nan() && back.is_nan(), "{format:?} {theirs:#x}");
            // No specification says what NaN becomes in a format without one.
            if !(value.is_nan() && format.bits() < 8) {
                let ours = reference.round(value.into(), Round::NearestTiesToEven, false);
                assert!(reference.is_same(ours, theirs.into()), "{value:e} to {format:?}: {ours:#x}, not {theirs:#x}");
            }
        }
    }
}
