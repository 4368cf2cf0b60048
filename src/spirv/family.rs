//! The families of narrow types, and the extensions that offer each.

/// What a device has or lacks as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Float8,
    Float6,
    Float4,
    E8M0,
    MXInt8,
    Int4,
    BFloat16,
    /// The instructions of SPV_INTEL_fp_conversions, whatever their formats.
    FpConversions,
    /// Matrix types and instructions, whatever their formats. It must be the last, since `all` means the
    /// families before it.
    Matrix,
}

struct Row {
    family: Family,
    /// As `--emulate` spells it.
    name: &'static str,
    extensions: &'static [&'static str],
}

const MICROSCALING: &str = "SPV_EXT_ocp_microscaling_types";

const FAMILIES: [Row; 9] = [
    Row {
        family: Family::Float8,
        name: "float8",
        extensions: &["SPV_EXT_float8", "SPV_INTEL_subgroup_matrix_multiply_accumulate_float8"],
    },
    Row { family: Family::Float6, name: "float6", extensions: &[MICROSCALING] },
    Row {
        family: Family::Float4,
        name: "float4",
        extensions: &[MICROSCALING, "SPV_INTEL_float4", "SPV_INTEL_subgroup_matrix_multiply_accumulate_float4"],
    },
    Row { family: Family::E8M0, name: "e8m0", extensions: &[MICROSCALING] },
    Row { family: Family::MXInt8, name: "mxint8", extensions: &[MICROSCALING] },
    Row { family: Family::Int4, name: "int4", extensions: &["SPV_INTEL_int4"] },
    Row {
        family: Family::BFloat16,
        name: "bfloat16",
        extensions: &[
            "SPV_KHR_bfloat16",
            "SPV_EXT_bfloat16_arithmetic",
            "SPV_INTEL_bfloat16_arithmetic",
            "SPV_INTEL_bfloat16_conversion",
        ],
    },
    Row { family: Family::FpConversions, name: "fp-conversions", extensions: &["SPV_INTEL_fp_conversions"] },
    Row {
        family: Family::Matrix,
        name: "matrix",
        extensions: &[
            "SPV_KHR_cooperative_matrix",
            "SPV_INTEL_joint_matrix",
            "SPV_INTEL_subgroup_matrix_multiply_accumulate",
            "SPV_INTEL_subgroup_scaled_matrix_multiply_accumulate",
            "SPV_INTEL_2d_block_io",
            "SPV_INTEL_tensor_float32_conversion",
        ],
    },
];

impl Family {
    pub(crate) fn named(name: &str) -> Option<Self> {
        FAMILIES.iter().find(|row| row.name == name).map(|row| row.family)
    }

    pub(crate) fn names() -> [&'static str; FAMILIES.len()] {
        FAMILIES.map(|row| row.name)
    }

    /// The families to emulate so that `extension` is not needed, as a list, if there are any.
    pub(super) fn list_without(extension: &str) -> Option<String> {
        let offered = FAMILIES.iter().filter(|row| row.extensions.contains(&extension));
        let names: Vec<&str> = offered.map(|row| row.name).collect();
        (!names.is_empty()).then(|| names.join(","))
    }
}
