//! The constructs that we write on purpose although spirv-val 2026.4 rejects them. The rules let each of them pass.

use super::booleans::Booleans;
use super::debug;
use crate::error::Error;
use crate::spirv::grammar::InstructionSet;
use crate::spirv::{
    Capability, Decoration, Id, ImageOperands, Inst, MatrixMultiplyAccumulateOperands, Module, Op, Section,
    StorageClass, view,
};
use foldhash::HashSet;

struct Exception {
    construct: &'static str,
    reason: &'static str,
    /// The first instruction of a module that has it.
    find: fn(&Module) -> Option<Inst<'_>>,
}

const EXCEPTIONS: &[Exception] = &[
    Exception {
        construct: "a write to a level of an image",
        reason: "cl_khr_mipmap_image_writes asks for the operand Lod, which the core specification has only for reads",
        find: |module| {
            let has_level =
                |write: view::ImageWrite<'_>| write.operands.is_some_and(|mask| has(mask.value, ImageOperands::Lod));
            module.instructions().find(|&inst| view::ImageWrite::matching(inst).is_some_and(has_level))
        },
    },
    Exception {
        construct: "gradients of four lanes for a 3D image",
        reason: "OpenCL C has them as `float4`, and runtimes look the builtin up by that type",
        find: |module| module.instructions().find(|&inst| has_long_gradients(module, inst)),
    },
    Exception {
        construct: "a composite that continues in further instructions",
        reason: "SPV_INTEL_long_composites is the only form for one of over 65,532 members",
        find: |module| declaration(module, |capability| capability == Capability::LongCompositesINTEL),
    },
    Exception {
        construct: "Intel's types for motion estimation and buffer surfaces",
        reason: "they are in Khronos's grammar, but spirv-val does not know them for types",
        find: |module| {
            let is_intels = |op: Op| {
                op.is_motion_estimation_type() || matches!(op, Op::TypeVmeImageINTEL | Op::TypeBufferSurfaceINTEL)
            };
            module.section(Section::Globals).iter().find(|inst| is_intels(inst.op()))
        },
    },
    Exception {
        construct: "several cache controls on one pointer",
        reason: "SPV_INTEL_cache_controls asks for one decoration for each level of cache",
        find: |module| repetition(module, &[Decoration::CacheControlLoadINTEL, Decoration::CacheControlStoreINTEL]),
    },
    Exception {
        construct: "several float modes on one function",
        reason: "SPV_INTEL_float_controls2 asks for one decoration for each width of float",
        find: |module| {
            use Decoration as D;
            repetition(
                module,
                &[D::FunctionRoundingModeINTEL, D::FunctionDenormModeINTEL, D::FunctionFloatingPointModeINTEL],
            )
        },
    },
    Exception {
        construct: "a rounding mode on arithmetic",
        reason: "llvm-spirv writes constrained arithmetic so, and Intel's compilers obey it",
        find: |module| {
            let rounded = module.annotations().filter(|found| found.decoration == Decoration::FPRoundingMode);
            let mut rounded: HashSet<Id> = rounded.map(|found| found.target()).collect();
            for applied in module.section(Section::Annotations).iter().filter_map(view::GroupDecorate::matching) {
                if rounded.contains(&applied.group) {
                    rounded.extend(applied.targets);
                }
            }
            let has_rounded_division = module.declares(Capability::RoundedDivideSqrtINTEL);
            let is_allowed = |op: Op| {
                op.is_conversion() && !matches!(op, Op::UConvert | Op::SConvert)
                    || matches!(op, Op::SpecConstantOp | Op::DecorationGroup)
                    || matches!(op, Op::FDiv | Op::ExtInst) && has_rounded_division
            };
            module
                .instructions()
                .find(|inst| inst.result().is_some_and(|id| rounded.contains(&id)) && !is_allowed(inst.op()))
        },
    },
    Exception {
        construct: "the decorations InitMode and Conditional",
        reason: "they are in Khronos's grammar, but spirv-val cannot read their operands",
        find: |module| {
            let is_unread =
                |decoration| matches!(decoration, Decoration::InitModeALTERA | Decoration::ConditionalINTEL);
            module.annotations().find(|found| is_unread(found.decoration)).map(|found| found.inst)
        },
    },
    Exception {
        construct: "a constant cast to or from device or host memory",
        reason: "an initialiser has no other form for the casts of SPV_INTEL_usm_storage_classes, and llvm-spirv writes it so",
        find: |module| {
            let casts = [Op::PtrCastToCrossWorkgroupALTERA, Op::CrossWorkgroupCastToPtrALTERA];
            let is_cast = |constant: view::SpecConstantOp<'_>| casts.contains(&constant.opcode.value);
            module
                .section(Section::Globals)
                .iter()
                .find(|&inst| view::SpecConstantOp::matching(inst).is_some_and(is_cast))
        },
    },
    Exception {
        construct: "a Boolean variable in device or host memory",
        reason: "those are parts of CrossWorkgroup memory, which may hold one",
        find: boolean_in_unified_memory,
    },
    Exception {
        construct: "a vector of any length under VectorAnyINTEL",
        reason: "SPV_INTEL_vector_compute allows it, but spirv-val knows only SPV_EXT_long_vector for that",
        find: |module| {
            let is_long = |vector: view::TypeVector| !matches!(module.lanes(vector.result), 2..=4 | 8 | 16);
            let mut globals = module.section(Section::Globals).iter();
            let long = globals.find(|&inst| inst.op() == Op::TypeVector && is_long(view::TypeVector::of(inst)));
            long.filter(|_| !module.declares(Capability::LongVectorEXT))
        },
    },
    Exception {
        construct: "a forward reference in non-semantic debug information",
        reason: "a debugger sees a recursive type exactly only so, and runtimes lack SPV_KHR_relaxed_extended_instruction",
        find: debug::forward_reference,
    },
    Exception {
        construct: "the debug information of `--debug-extras`",
        reason: "runtimes read it so, and a debugger needs it for typedefs, base classes, methods and Fortran",
        find: debug::extra,
    },
    Exception {
        construct: "the instruction set SPIRV.debug",
        reason: "early releases of llvm-spirv know the OpenCL debug set by no other name",
        find: |module| {
            let is_legacy = |inst| view::ExtInstImport::of(inst).name.to_string() == InstructionSet::LEGACY_DEBUG_INFO;
            module.section(Section::Imports).iter().find(|&inst| is_legacy(inst))
        },
    },
    Exception {
        construct: "Intel's preview extensions",
        reason: "Intel's compilers take them, but Khronos has not published them",
        find: |module| declaration(module, Capability::is_preview).or_else(|| narrow_multiply(module)),
    },
];

/// The first of these decorations that its target already has.
fn repetition<'a>(module: &'a Module, decorations: &[Decoration]) -> Option<Inst<'a>> {
    let mut seen = HashSet::default();
    let mut wanted = module.annotations().filter(|found| decorations.contains(&found.decoration));
    wanted.find(|found| !seen.insert((found.target(), found.decoration))).map(|found| found.inst)
}

fn boolean_in_unified_memory(module: &Module) -> Option<Inst<'_>> {
    let mut booleans = Booleans::default();
    let unified = [StorageClass::DeviceOnlyALTERA, StorageClass::HostOnlyALTERA];
    module.section(Section::Globals).iter().find(|&inst| {
        booleans.follow(module, inst).is_some_and(|variable| unified.contains(&variable.storage_class))
            && inst.op() == Op::Variable
    })
}

fn has(mask: ImageOperands, operand: ImageOperands) -> bool {
    mask.0 & operand.0 != 0
}

fn has_long_gradients(module: &Module, inst: Inst<'_>) -> bool {
    let operands = view::ImageSample::matching(inst).map(|sample| sample.operands);
    let gradient =
        operands.filter(|mask| has(mask.value, ImageOperands::Grad)).and_then(|mask| mask.parameters.first());
    gradient.is_some_and(|&gradient| module.lanes(module.type_of(Id::from_word(gradient))) == 4)
}

/// A sub-group multiply of FP8 or FP4. Their operands are of previews that have no capability.
fn narrow_multiply(module: &Module) -> Option<Inst<'_>> {
    let first = MatrixMultiplyAccumulateOperands::MatrixAPackedFloat8E4M3INTEL.0;
    let mut multiplies = module.instructions().filter(|inst| inst.op() == Op::SubgroupMatrixMultiplyAccumulateINTEL);
    multiplies.find(|inst| inst.arguments().get(4).is_some_and(|&operands| operands >= first))
}

fn declaration(module: &Module, is_wanted: fn(Capability) -> bool) -> Option<Inst<'_>> {
    module.section(Section::Capabilities).iter().find(|&inst| is_wanted(view::Capability::of(inst).capability))
}

/// A warning for each exception that `module` has.
pub(super) fn find(module: &Module) -> impl Iterator<Item = Error> {
    EXCEPTIONS.iter().filter_map(|Exception { construct, reason, find }| {
        let inst = find(module)?;
        Some(Error::unsupported(format!("spirv-val rejects {construct}")).with_help(*reason).about(inst.result()))
    })
}
