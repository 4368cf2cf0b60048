//! Emulation under the rounding execution modes, and the overflow of FP8 in each mode.

use std::rc::Rc;

use half::{bf16, f16};
use spirv_translate::rspirv::spirv::ExecutionMode::{self, *};
use spirv_translate::rspirv::spirv::Op;
use spirv_translate::{Emulation, Error, Options, to_spirv};

use super::PRELUDE;
use super::evaluator::Evaluator;

const TO_BFLOAT: &str = "%b = fptrunc float %x to bfloat\n%r = bitcast bfloat %b to i16";
const TO_E4M3: &str = "%b = call i8 @__builtin_spirv_ConvertFP16ToE4M3EXT(float %x)\n%r = zext i8 %b to i16";
const TO_HALF: &str = "%b = call half @__spirv_ClampConvertFToFINTEL(float %x)\n%r = bitcast half %b to i16";

/// What `body` makes of `value` in a function that one kernel for each of `modes` calls through another.
fn convert(body: &str, modes: &[(ExecutionMode, u32)], value: f32) -> Result<u16, Error> {
    let callee = body.lines().next().and_then(|line| line.split_once("call "));
    let mut ir = format!(
        "{PRELUDE}{}\ndefine i16 @f(float %x) {{\n{body}\nret i16 %r\n}}
         define void @between() {{\ncall i16 @f(float 0.0)\nret void\n}}\n",
        callee.map_or(String::new(), |(_, callee)| format!("declare {callee}"))
    );
    for (index, &(mode, width)) in modes.iter().enumerate() {
        ir += &format!(
            "define spir_kernel void @k{index}() {{\ncall void @between()\nret void\n}}
             !spirv.ExecutionMode = !{{!{index}}}\n!{index} = !{{ptr @k{index}, i32 {}, i32 {width}}}\n",
            mode as u32
        );
    }
    let mut options = Options::default();
    options.emulate = Emulation::ALL;
    let module = to_spirv(ir.as_bytes(), &options)?.to_rspirv()?;
    // The evaluator adds floats to the nearest, as a device in another mode would not.
    let adds_floats = module.all_inst_iter().any(|inst| matches!(inst.class.opcode, Op::FAdd | Op::FSub));
    assert!(!adds_floats || modes.iter().all(|&(mode, width)| mode == RoundingModeRTE || width != 32));
    let evaluator = Evaluator::new(module);
    Ok(evaluator.call("f", &[Rc::new(vec![value.to_bits().into()])])[0] as u16)
}

#[test]
fn a_conversion_rounds_as_its_kernel_says() {
    // In each format, this lies between the last value below 2 and 2, and nearer to 2.
    let value = 1.9999;
    let twos =
        [bf16::from_f32(2.0).to_bits(), f16::from_f32(2.0).to_bits(), float8::F8E4M3::from_f32(2.0).to_bits().into()];
    for ((body, width), two) in [(TO_BFLOAT, 16), (TO_HALF, 16), (TO_E4M3, 8)].into_iter().zip(twos) {
        let sign = 1 << (width - 1);
        for (mode, positive, negative) in [
            (RoundingModeRTE, two, two),
            (RoundingModeRTZ, two - 1, two - 1),
            (RoundingModeRTPINTEL, two, two - 1),
            (RoundingModeRTNINTEL, two - 1, two),
        ] {
            let results = [value, -value].map(|value| convert(body, &[(mode, width)], value).unwrap());
            assert_eq!(results, [positive, sign | negative], "{mode:?}: {body}");
        }
        assert_eq!(convert(body, &[(RoundingModeRTZ, 64)], value).unwrap(), two, "{body}");
        let by_source = if body == TO_HALF { two } else { two - 1 };
        assert_eq!(convert(body, &[(RoundingModeRTZ, 32)], value).unwrap(), by_source, "{body}");
    }
}

#[test]
fn kernels_that_share_a_conversion_must_agree_unless_it_has_its_own_mode() {
    let differing = [(RoundingModeRTZ, 32), (RoundingModeRTE, 32)];
    assert!(convert(TO_E4M3, &differing, 1.0).unwrap_err().message().contains("differing rounding modes"));
    assert_eq!(convert(&TO_E4M3.replace("EXT", "EXT_rte"), &differing, 1.9999).unwrap(), 0x40);
    assert_eq!(convert(TO_E4M3, &[(RoundingModeRTE, 32), (RoundingModeRTZ, 64)], 1.9999).unwrap(), 0x40);
}

/// SPV_EXT_float8 gives NaN for E4M3 and infinity for E5M2, where IEEE 754 would stop at the largest value.
#[test]
fn float8_overflows_in_every_mode() {
    for suffix in ["rte", "rtz", "rtp", "rtn"] {
        for (format, beyond) in [("E4M3", 0x7f), ("E5M2", 0x7c)] {
            let body = TO_E4M3.replace("E4M3EXT", &format!("{format}EXT_{suffix}"));
            assert_eq!([1e6, -1e6].map(|value| convert(&body, &[], value).unwrap()), [beyond, 0x80 | beyond], "{body}");
        }
    }
    assert_eq!(convert(TO_E4M3, &[(RoundingModeRTZ, 32)], 479.0).unwrap(), 0x7e);
    assert_eq!(convert(TO_E4M3, &[(RoundingModeRTZ, 32)], 480.0).unwrap(), 0x7f);
}
