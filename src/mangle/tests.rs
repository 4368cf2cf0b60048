//! Tests against names that clang and icpx wrote.

use super::Scalar::*;
use super::*;
use crate::limits;

#[test]
fn the_own_name_is_anchored() {
    assert_eq!(split("_Z4fmaxff"), Some(("fmax", "ff")));
    assert_eq!(split("__builtin_spirv_f"), Some(("__builtin_spirv_f", "")));
    assert_eq!(own_name("_Z19boo__builtin_spirv_fs"), Some("boo__builtin_spirv_"));
    for symbol in ["_ZN2ns17__builtin_spirv_fEv", "_Z", "_Z9f", "_Z0", "_Z01f", "_Z1é", "_Z99999999999999999999999f"] {
        assert_eq!(own_name(symbol), None, "{symbol}");
    }
}

#[test]
fn names_of_clang_are_read_and_written_back() {
    for symbol in [
        "_Z1aPU3AS1KfS0_",
        "_Z1bPiS0_",
        "_Z1cDv4_DhPU3AS3S_S_",
        "_Z1dPU3AS1VU7_AtomicjPjj12memory_orderS4_12memory_scope",
        "_Z1e14ocl_image2d_roS_11ocl_samplerDv2_i",
        "_Z1fv",
        "_Z1gDv2_cDv3_cDv4_cDv8_cDv16_cDv2_hDv3_hDv4_hDv8_hDv16_hDv2_lDv2_mSA_S_",
        "_Z1hDB4_S_DU9_",
        "_Z1iDv2_DF16bDF16_S_",
        "_Z18__spirv_AtomicIAddPlN5__spv5Scope4FlagENS0_19MemorySemanticsMask4FlagEl",
        "_Z6printfPU3AS2Kcz",
    ] {
        let read = signature(symbol);
        assert!(read.is_complete, "{symbol}");
        assert_eq!(mangle(own_name(symbol).unwrap(), &read.parameters), symbol);
    }
}

#[test]
fn substitutions_give_the_right_types() {
    let half4 = Type::from(Half).with_lanes(4);
    assert_eq!(signature("_Z1cDv4_DhPU3AS3S_S_").parameters, [half4.clone(), half4.clone().pointer_in(3), half4]);
    let atomic = signature("_Z1dPU3AS1VU7_AtomicjPjj12memory_orderS4_12memory_scope").parameters;
    assert_eq!(atomic[0].pointee(), Some(&UnsignedInt.into()));
    assert!(atomic[0].is_unsigned());
    assert_eq!(atomic[4], Type::Named("memory_order".into()));
}

#[test]
fn template_parameters_are_resolved() {
    let shuffle = signature("_Z20__spirv_GroupShuffleIN4sycl3_V14halfEET_N5__spv5Scope4FlagES3_j");
    let half = Type::Named("sycl::_V1::half".into());
    assert_eq!(shuffle.result.as_ref(), Some(&half));
    assert_eq!(shuffle.parameters, [Type::Named("__spv::Scope::Flag".into()), half, UnsignedInt.into()]);
    let fixed = signature("_Z1fILi13ELi5EEU7_ExtIntIXmlLi2ET0_EEiU7_ExtIntIXT_EEibi");
    assert!(fixed.is_complete);
    assert_eq!(fixed.parameters[1..], [Bool.into(), Int.into()]);
}

#[test]
fn an_invalid_name_gives_what_can_be_read() {
    let read = signature("_Z29__spirv_SpecConstantCompositeafA2_x_Rstruct.Line");
    assert!(!read.is_complete);
    assert_eq!(read.parameters, [SignedChar.into(), Float.into(), Type::Array(2, Box::new(LongLong.into()))]);
}

#[test]
fn deep_and_damaged_names_are_survived() {
    for unit in ["P", "Dv2_", "1aI", "N1aI", "F", "U1aI", "1aIJ", "PS_"] {
        let symbol = format!("_Z1fPi{}i", unit.repeat(3000));
        assert!(!signature(&symbol).is_complete, "{unit}");
        assert!(display(&symbol).len() <= limits::TEXT_EXPANSION * symbol.len());
    }
    let mut random = fastrand::Rng::with_seed(1);
    let parts = ["P", "S_", "S0_", "T_", "I", "E", "N", "1a", "Dv2_", "U3AS1", "K", "i", "L", "X", "é", "9", "_"];
    for _ in 0..20_000 {
        let rest: String = (0..random.usize(..12)).map(|_| parts[random.usize(..parts.len())]).collect();
        assert!(signature(&format!("_Z1f{rest}")).parameters.len() <= rest.len());
    }
}

#[test]
fn many_deep_types_are_written_and_substituted() {
    let deep = |length| (0..200).fold(Type::Array(length, Box::new(Int.into())), |ty, _| Type::Array(1, Box::new(ty)));
    let parameters: Vec<Type> = (2..130).chain([2]).map(deep).collect();
    // The first parameter is candidate 200, which is spelt as 199 in base 36.
    assert!(mangle("f", &parameters).ends_with("A129_iS5J_"));
}

#[test]
fn people_see_demangled_names() {
    assert_eq!(
        display(&mangle("f", &[Int.into(), Type::Named("a::b".into()), Type::Named("a::c".into())])),
        "f(int, a::b, a::c)"
    );
    // The first is no mangled name, the second is cut short, and the third has an expression.
    for symbol in ["i", "_Z9f", "_Z1fILi1EEv1aIXT_EE"] {
        assert_eq!(display(symbol), symbol);
    }
}

/// Each is what `c++filt` of GNU shows.
#[test]
fn the_names_of_sycl_and_opencl_are_shown() {
    for (symbol, shown) in [
        ("_Z4fmaxDv4_fPU3AS1Kf.1", "fmax(float __vector(4), float const AS1*) [clone .1]"),
        (
            "_ZTSZZ4mainENKUlRN4sycl3_V17handlerEE_clES2_E4vadd",
            "typeinfo name for main::{lambda(sycl::_V1::handler&)#1}::operator()(sycl::_V1::handler&) const::vadd",
        ),
        (
            "_ZTSN4sycl3_V16detail18RoundedRangeKernelINS0_4itemILi1ELb1EEELi1EZZ4mainENKUlRNS0_7handlerEE_clES6_EUlNS0_2idILi1EEEE_EE",
            "typeinfo name for sycl::_V1::detail::RoundedRangeKernel<sycl::_V1::item<1, true>, 1, \
             main::{lambda(sycl::_V1::handler&)#1}::operator()(sycl::_V1::handler&) const::{lambda(sycl::_V1::id<1>)#1}>",
        ),
        (
            "_ZZ4mainENKUlN4sycl2idILi1EEEiE_clES1_i",
            "main::{lambda(sycl::id<1>, int)#1}::operator()(sycl::id<1>, int) const",
        ),
        ("_ZN4sycl2idILi1EEC2IiEET_f", "sycl::id<1>::id<int>(int, float)"),
        ("_ZN1aILin3ELb1EJcmEED2Ev", "a<-3, true, char, unsigned long>::~a()"),
        ("_ZNKR12_GLOBAL__N_11acvSaIcEEv", "(anonymous namespace)::a::operator std::allocator<char>() const &"),
    ] {
        assert_eq!(display(symbol), shown);
    }
}

/// Clang writes this name for `void a(const global float *, const global float *)`.
#[test]
fn an_address_space_and_const_are_one_substitution() {
    assert_eq!(display("_Z1aPU3AS1KfS0_"), "a(float const AS1*, float const AS1*)");
}

#[test]
fn deeply_nested_templates_are_shown() {
    let nest = |depth| format!("_ZTS{}i{}", "N1n1aI".repeat(depth), "EE".repeat(depth));
    assert_eq!(display(&nest(30)).matches("n::a<").count(), 30);
    assert_eq!(display(&nest(limits::MANGLED_NESTING)), nest(limits::MANGLED_NESTING));
}

#[test]
fn a_name_that_the_demangler_would_go_back_in_is_kept_from_it() {
    // Each level of these is tried in several ways once the innermost has failed, or is read twice in any case.
    for (level, end) in [("IL1I", "E"), ("IL1a", "1EE"), ("IS_", "E"), ("ISt1a", "E"), ("IN1acvT_", "EE")] {
        for innermost in ["IS99_E", "IXT_EE", "I?E", "I"] {
            let symbol = format!("_Z1f{}{innermost}{}", level.repeat(12), end.repeat(12));
            assert_eq!(admit::admit(&symbol), None, "{symbol}");
        }
    }
    assert_eq!(admit::admit("_ZN1acvT_IN1acvT_IiEEEEv"), None);
    assert_eq!(admit::admit("_ZTSZ1avEUlviE_"), None);
    let stalling = format!("_Z1fI{}{}", "IL1I".repeat(12), "c".repeat(10_000));
    assert_eq!(display(&stalling), stalling);
}

/// The demangler only goes far back where a part fails, so it must take all that is admitted.
#[test]
fn the_demangler_parses_each_name_that_is_admitted() {
    let parts = "i v s d n Dh DF16b P R K Dp Dv2_ A2_ DB4_ F E I J N Z L L_Z S_ S0_ S1_ St Sa T_ 1a 1E u1a U3AS1 Ut_ \
                 Ul E_ _0 __12_ 0 1 C1 cv cl ls B1a TS";
    let parts: Vec<&str> = parts.split(' ').collect();
    let seeds = ["1a F v P U3AS1 K i E S1_", "N 1a 1a I i E E v", "TS Z 1a v E Ul v E_", "1a I L 1a 1 E J i E E S_ T_"];
    let mut names: Vec<Vec<&str>> = seeds.iter().map(|seed| seed.split(' ').collect()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut name = names[random.usize(..names.len())].clone();
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..=name.len());
            let end = random.usize(at..=name.len().min(at + 1));
            name.splice(at..end, random.choice(&parts).copied());
        }
        if let Some(admitted) = admit::admit(&format!("_Z{}", name.concat())) {
            assert_eq!(cpp_demangle::Symbol::new(&admitted).err(), None, "{admitted}");
            names.push(name);
        }
    }
    assert!(names.len() > 1000);
}

#[test]
fn a_name_cannot_grow_vast() {
    let index = |n: u32| char::from_digit(n, 36).unwrap().to_ascii_uppercase();
    let doubling: String = (1..35).map(|n| format!("S_IS{0}_S{0}_E", index(n - 1))).collect();
    let symbol = format!("_Z1f1aS_IiE{doubling}");
    assert!(admit::admit(&symbol).is_some());
    assert_eq!(display(&symbol), symbol);
}
