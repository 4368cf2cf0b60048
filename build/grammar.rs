//! The SPIR-V grammar in the Khronos JSON schema: rspirv's tables, with `spec-json/` laid over them.

use rspirv::dr::Operand;
use rspirv::grammar::{self, BaseInstruction, LogicalOperand, OperandKind, OperandQuantifier};
use rspirv::spirv;
use serde_json::{Value, json};

/// rspirv cannot list an enum's values, so every value below this one is tried.
const LAST_ENUMERANT: u32 = 8192;

macro_rules! value_enums {
    ($($kind:ident)*) => {
        [$({
            let values = (0..LAST_ENUMERANT).filter_map(spirv::$kind::from_u32);
            let enumerants = values.map(|v| enumerant(&format!("{v:?}"), v as u32, &Operand::$kind(v)));
            kind(stringify!($kind), "ValueEnum", enumerants.collect())
        }),*]
    };
}

// A mask is asked about one bit at a time: for several, rspirv orders the parameters wrongly.
macro_rules! bit_enums {
    ($($kind:ident)*) => {
        [$({
            let bits = spirv::$kind::all().iter_names().filter(|(_, bit)| bit.bits() != 0);
            let enumerants = bits.map(|(name, bit)| enumerant(&camel_case(name), bit.bits(), &Operand::$kind(bit)));
            kind(stringify!($kind), "BitEnum", enumerants.collect())
        }),*]
    };
}

pub fn from_rspirv() -> Value {
    let bit_enums = bit_enums! {
        ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemorySemantics MemoryAccess
        KernelProfilingInfo RayFlags FragmentShadingRate RawAccessChainOperands CooperativeMatrixOperands
        CooperativeMatrixReduce TensorAddressingOperands MatrixMultiplyAccumulateOperands TensorOperands
    };
    let value_enums = value_enums! {
        SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim SamplerAddressingMode
        SamplerFilterMode ImageFormat ImageChannelOrder ImageChannelDataType FPRoundingMode FPDenormMode
        QuantizationModes FPOperationMode OverflowModes LinkageType AccessQualifier HostAccessQualifier
        FunctionParameterAttribute Decoration BuiltIn Scope GroupOperation KernelEnqueueFlags Capability
        RayQueryIntersection RayQueryCommittedIntersectionType RayQueryCandidateIntersectionType PackedVectorFormat
        CooperativeMatrixLayout CooperativeMatrixUse TensorClampMode InitializationModeQualifier LoadCacheControl
        StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding CooperativeVectorMatrixLayout ComponentType
    };
    json!({
        "instructions": instructions("Op", grammar::INSTRUCTION_TABLE.iter()),
        "operand_kinds": bit_enums.into_iter().chain(value_enums).collect::<Value>(),
        "OpenCL.std": instructions("", grammar::OPENCL_STD_100_INSTRUCTION_TABLE.iter()),
        "OpenCL.DebugInfo.100": instructions("", grammar::OPENCL_DEBUGINFO_100_INSTRUCTION_TABLE.iter()),
    })
}

fn instructions<Op: Copy + Into<u32> + 'static>(
    prefix: &str,
    table: impl Iterator<Item = &'static BaseInstruction<'static, Op>>,
) -> Value {
    table
        .map(|instruction| {
            json!({
                "opname": format!("{prefix}{}", instruction.opname),
                "opcode": instruction.opcode.into(),
                "operands": operands(instruction.operands),
                "capabilities": capabilities(instruction.capabilities),
                "extensions": instruction.extensions,
            })
        })
        .collect()
}

fn kind(name: &str, category: &str, enumerants: Value) -> Value {
    json!({ "kind": name, "category": category, "enumerants": enumerants })
}

fn enumerant(name: &str, value: u32, operand: &Operand) -> Value {
    json!({
        "enumerant": name,
        "value": value,
        "parameters": operands(&operand.additional_operands()),
        "capabilities": capabilities(&operand.required_capabilities()),
        "extensions": operand.required_extensions(),
    })
}

fn capabilities(list: &[spirv::Capability]) -> Value {
    list.iter().map(|capability| format!("{capability:?}")).collect()
}

fn operands(list: &[LogicalOperand]) -> Value {
    list.iter()
        .map(|operand| {
            let kind = match operand.kind {
                // The enums of the debug instructions are only ever passed through.
                OperandKind::OpenclDebuginfo100(_) => "LiteralInteger".to_owned(),
                kind => format!("{kind:?}"),
            };
            match operand.quantifier {
                OperandQuantifier::One => json!({ "kind": kind }),
                OperandQuantifier::ZeroOrOne => json!({ "kind": kind, "quantifier": "?" }),
                OperandQuantifier::ZeroOrMore => json!({ "kind": kind, "quantifier": "*" }),
            }
        })
        .collect()
}

/// The specification's spelling of a mask bit, which rspirv writes as `MAX_ITERATIONS_ALTERA`.
fn camel_case(name: &str) -> String {
    const VENDORS: [&str; 8] = ["KHR", "EXT", "INTEL", "ALTERA", "NV", "ARM", "AMD", "QCOM"];
    let word = |word: &str| match word.split_at(1) {
        _ if VENDORS.contains(&word) => word.to_owned(),
        (first, rest) => first.to_owned() + &rest.to_lowercase(),
    };
    name.split('_').filter(|word| !word.is_empty()).map(word).collect()
}

/// Lays `overlay` over `base`. Entries of the three lists are matched by their number or kind, and merged field by field.
pub fn merge(base: &mut Value, overlay: &Value) {
    for (field, value) in overlay.as_object().into_iter().flatten() {
        let key = match field.as_str() {
            "instructions" => "opcode",
            "operand_kinds" => "kind",
            "enumerants" => "value",
            _ => {
                base[field] = value.clone();
                continue;
            }
        };
        let entries = base[field].as_array_mut().expect("the grammar has this list");
        for entry in value.as_array().expect("the overlay has a list here") {
            match entries.iter_mut().find(|known| known[key] == entry[key]) {
                Some(known) => merge(known, entry),
                None => entries.push(entry.clone()),
            }
        }
        entries.sort_by_key(|entry| entry[key].as_u64());
    }
}
