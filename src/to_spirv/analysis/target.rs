//! The target that the module is for, and what the options let it use.

use foldhash::HashSet;

use super::flat::is_flat;
use crate::calls::intrinsics::{self, Intrinsic};
use crate::calls::{Mapping, metadata, types as names};
use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::{self, ConstantKind, Type};
use crate::notes::Keep;
use crate::options::Options;
use crate::spirv::grammar::{Enumerant, Requires};
use crate::spirv::{Allowed, Decoration, FPFastMathMode, Family, Op, Permission, SourceLanguage, StorageClass};
use crate::spirv::{Version, least_version};

pub(crate) const FUNCTION_POINTERS: &str = "SPV_INTEL_function_pointers";
pub(crate) const GATHER_SCATTER: &str = "SPV_INTEL_masked_gather_scatter";
pub(crate) const LINK_ONCE: &str = "SPV_KHR_linkonce_odr";
pub(crate) const LONG_VECTOR: &str = "SPV_EXT_long_vector";
pub(crate) const USM_STORAGE_CLASSES: &str = "SPV_INTEL_usm_storage_classes";

// Few runtimes have the extensions below, so `+all` does not switch them on: the options must name them.
pub(crate) const POISON_FREEZE: &str = "SPV_KHR_poison_freeze";
pub(crate) const ABORT: &str = "SPV_KHR_abort";
pub(crate) const BFLOAT_ARITHMETIC: &str = "SPV_INTEL_bfloat16_arithmetic";
pub(crate) const SHORT_ATOMICS: &str = "SPV_INTEL_16bit_atomics";
/// The later name of the same extension.
const BFLOAT_ARITHMETIC_EXT: &str = "SPV_EXT_bfloat16_arithmetic";
const FMA: &str = "SPV_KHR_fma";
pub(crate) const WEAK_LINKAGE: &str = "SPV_AMD_weak_linkage";

/// Facts about the whole module, worked out once.
pub(crate) struct Target<'a> {
    pub(crate) options: &'a Options,
    /// The width of `size_t`.
    pub(crate) pointer_bits: u32,
    /// The version that the triple names.
    pub(crate) version: Option<Version>,
    /// What the options allow, up to that version.
    allowed: Allowed<'a>,
    /// The highest version that a mere hint may ask for.
    hint_version: Version,
    pub(crate) source: Option<(SourceLanguage, u32)>,
    /// Whether functions with the names of OpenCL C's builtins are those. In C++ they are the user's own.
    pub(crate) has_opencl_builtins: bool,
    /// Whether vectors of 5, 6, 32… lanes stay vectors, which takes an extension.
    pub(crate) long_vectors: bool,
    /// Whether vectors of pointers stay vectors.
    pub(crate) pointer_vectors: bool,
    /// Whether pointers of address space 0 are generic ones.
    pub(crate) is_flat: bool,
    /// Whether `nsw` and `nuw` are kept.
    pub(crate) wrap_flags: bool,
    /// Whether `poison` and `freeze` are instructions.
    pub(crate) has_poison: bool,
    /// Whether fast-math flags are kept. They are not if the module has `llvm.arithmetic.fence` and that is dropped.
    pub(crate) fast_math: bool,
    /// Whether `contract` and `reassoc` are kept.
    pub(crate) extended_fast_math: bool,
    /// Whether comparisons, negations and calls keep their fast-math flags too.
    pub(crate) fast_math_everywhere: bool,
    /// Whether `minnum` and `maxnum` put -0 below +0, as they do since LLVM 21.
    pub(crate) orders_zeros: bool,
    pub(crate) bfloat_arithmetic: bool,
    /// Whether `fma` is `OpFmaKHR`, and not the function of OpenCL.std.
    pub(crate) fma_instruction: bool,
    pub(crate) bfloat_atomics: bool,
    pub(crate) alias_scopes: bool,
    /// Whether `dereferenceable` may become `MaxByteOffset`.
    pub(crate) byte_offsets: bool,
    pub(crate) usm_storage_classes: bool,
}

pub(crate) fn is_standard_length(lanes: u32) -> bool {
    matches!(lanes, 1..=4 | 8 | 16)
}

/// The length of the pieces of a long vector whose lanes are numbers of so many bits.
pub(crate) fn standard_lanes(lanes: u32, bits: u32) -> u32 {
    // The pass that removes odd widths bounds the size of a whole vector.
    if matches!(bits, 1 | 8 | 16 | 32 | 64) { 1 << lanes.clamp(1, 16).ilog2() } else { 1 }
}

impl<'a> Target<'a> {
    pub(crate) fn new(ir: &llvm::Module, options: &'a Options) -> Result<Self> {
        let (pointer_bits, version) = architecture(ir)?;
        let limit = version.unwrap_or(Version::LATEST).min(options.version_limit());
        let allowed = Allowed { version: limit, ..options.allowed() };
        let wants = |name| allowed.wants(name);
        let names = |name| options.extensions.names(name);
        let unasked = if options.keep_hints { Version::LATEST } else { Version::V1_0 };
        let hint_version = version.or(options.max_version).unwrap_or(unasked).min(options.version_limit());
        let is_wanted = |requires: Option<&Requires>| {
            requires.is_some_and(|requires| permission(options, hint_version, requires) == Permission::Always)
        };
        let decoration = |decoration: Decoration| is_wanted(decoration.info().map(|info| &info.requires));
        let (long_vectors, pointer_vectors) = foreign_vectors(ir);
        let has_fence = ir.functions().any(|(_, global, _)| ir[global.name].starts_with("llvm.arithmetic.fence"));
        let declared = first_pair(ir, metadata::SOURCE);
        let opencl = first_pair(ir, metadata::OPENCL_VERSION);
        let declared = declared.map(|(language, version)| (SourceLanguage(language), version));
        let number = |(major, minor): (u32, u32)| major.wrapping_mul(100_000).wrapping_add(minor.wrapping_mul(1000));
        let is_cxx = declared.is_some_and(|(language, _)| language == SourceLanguage::OpenCL_CPP);
        Ok(Target {
            options,
            pointer_bits,
            version,
            allowed,
            hint_version,
            source: declared.or(opencl.map(|version| (SourceLanguage::OpenCL_C, number(version)))),
            has_opencl_builtins: opencl.is_some() || !is_cxx,
            long_vectors: long_vectors || wants(LONG_VECTOR) || is_vector_compute(ir, options),
            pointer_vectors: pointer_vectors || wants(GATHER_SCATTER),
            is_flat: is_flat(ir, declared.is_some() || opencl.is_some()),
            has_poison: names(POISON_FREEZE),
            wrap_flags: decoration(Decoration::NoSignedWrap),
            fast_math: !has_fence || is_wanted(Op::ArithmeticFenceEXT.info().map(|info| &info.requires)),
            extended_fast_math: is_wanted(FPFastMathMode::AllowContract.info().map(|info| &info.requires)),
            fast_math_everywhere: options.keep_hints || hint_version >= Version::V1_6,
            orders_zeros: !is_before_llvm_21(ir),
            bfloat_arithmetic: (names(BFLOAT_ARITHMETIC) || names(BFLOAT_ARITHMETIC_EXT))
                && !options.emulate.has(Family::BFloat16),
            fma_instruction: names(FMA),
            bfloat_atomics: names(SHORT_ATOMICS) && !options.emulate.has(Family::BFloat16),
            alias_scopes: decoration(Decoration::AliasScopeINTEL),
            byte_offsets: decoration(Decoration::MaxByteOffset),
            usm_storage_classes: wants(USM_STORAGE_CLASSES) || wants("SPV_ALTERA_usm_storage_classes"),
        })
    }

    pub(crate) fn wants(&self, extension: &str) -> bool {
        self.allowed.wants(extension)
    }

    /// Whether a mere hint may ask for this version.
    pub(crate) fn welcomes_version(&self, version: Version) -> bool {
        version <= self.hint_version
    }

    /// Whether the options ask for all that `op` needs, so that it may be written for a mere hint.
    pub(crate) fn welcomes_op(&self, op: Op) -> bool {
        op.info().is_some_and(|info| permission(self.options, self.hint_version, &info.requires) == Permission::Always)
    }

    /// As [`Self::welcomes_op`], for an enumerant, given its `info()`.
    pub(crate) fn welcomes(&self, enumerant: Option<&Enumerant>) -> bool {
        enumerant.is_some_and(|info| permission(self.options, self.hint_version, &info.requires) == Permission::Always)
    }

    /// Whether the options do not forbid an enumerant, given its `info()`.
    pub(crate) fn allows(&self, enumerant: Option<&Enumerant>) -> bool {
        enumerant.is_some_and(|info| permission(self.options, self.hint_version, &info.requires) != Permission::Never)
    }

    /// The flag with which the options would welcome what has these requirements.
    pub(crate) fn flag_for(&self, requires: Option<&Requires>) -> Keep {
        let Some(own) = requires else { return Keep::Nothing };
        let capabilities = own.capabilities().iter().filter_map(|capability| capability.info());
        let mut all = capabilities.map(|info| &info.requires).chain([own]);
        let flag = all.find_map(|requires| match requires.version {
            Some(Version::V1_0) => None,
            // No flag lifts the version of a triple.
            Some(_) if self.version.is_some() => Some(Keep::Nothing),
            Some(version) => Some(Keep::Version(version.minor())),
            None => {
                let usable =
                    requires.extensions().iter().filter(|name| least_version(name) <= self.options.version_limit());
                // Runtimes know an FPGA extension by the name that Intel first gave it.
                usable.min_by_key(|name| name.starts_with("SPV_ALTERA_")).map(|name| Keep::Extension(name))
            }
        });
        flag.unwrap_or(Keep::Nothing)
    }

    pub(crate) fn storage_class(&self, address_space: u32) -> Result<StorageClass> {
        match names::ADDRESS_SPACES.to_spirv(address_space) {
            Some(StorageClass::DeviceOnlyALTERA | StorageClass::HostOnlyALTERA) if !self.usm_storage_classes => {
                Ok(StorageClass::CrossWorkgroup)
            }
            Some(StorageClass::Function) if self.is_flat => Ok(StorageClass::Generic),
            Some(class) => Ok(class),
            None => Err(Error::unsupported(format!("SPIR-V has no storage class for address space {address_space}"))
                .with_help("use 0 for private, 1 for global, 2 for constant, 3 for local or 4 for generic memory")),
        }
    }

    /// Whether a vector of so many lanes becomes a padded array.
    pub(crate) fn is_spread(&self, lanes: u32, is_pointer: bool) -> bool {
        let is_lacking = !is_standard_length(lanes) && !self.long_vectors || is_pointer && !self.pointer_vectors;
        is_lacking && (2..=limits::UNROLLED_LANES).contains(&(lanes as usize))
    }
}

/// Whether a long vector, and whether one of pointers, is given to or taken from an import or inline assembly. It must
/// then stay what the other side expects.
fn foreign_vectors(ir: &llvm::Module) -> (bool, bool) {
    let is_translated = |name: &str| {
        name.strip_prefix(intrinsics::PREFIX).is_some_and(|name| Intrinsic::named(intrinsics::stem(name)).is_some())
    };
    let is_unusual = |ty: &Type| matches!(*ty, Type::Vector { element, length } if !is_standard_length(length) || ir.is_pointer(element));
    if !ir.types.iter().any(is_unusual) {
        return (false, false);
    }
    let imports = ir.functions().filter(|(_, global, _)| global.is_declaration() && !is_translated(&ir[global.name]));
    let assemblies = ir.constants.iter().filter_map(|constant| match constant.kind {
        ConstantKind::InlineAsm { function_type, .. } => Some(function_type),
        _ => None,
    });
    let mut pending: Vec<_> = imports.map(|(_, global, _)| global.value_type).chain(assemblies).collect();
    let mut seen = HashSet::default();
    let mut has_long = false;
    let mut has_pointers = false;
    while let Some(ty) = pending.pop() {
        match ir[ty] {
            Type::Vector { element, length } => {
                has_long |= !is_standard_length(length);
                has_pointers |= ir.is_pointer(element);
            }
            // Assembly gives several results as a literal struct.
            Type::Function { .. } | Type::Struct { identified: false, .. } if seen.insert(ty) => {
                pending.extend(ir.type_parts(ty));
            }
            _ => {}
        }
    }
    (has_long, has_pointers)
}

/// Only Intel's GPU compilers take the extension, so `+all` counts only for a module that is written for it.
fn is_vector_compute(ir: &llvm::Module, options: &Options) -> bool {
    const EXTENSION: &str = "SPV_INTEL_vector_compute";
    options.extensions.names(EXTENSION) || options.extensions.wants(EXTENSION) && ir.names.find("VCFunction").is_some()
}

/// The width of pointers, and the version of SPIR-V in a triple such as `spirv64v1.2`.
fn architecture(ir: &llvm::Module) -> Result<(u32, Option<Version>)> {
    let triple = &ir[ir.triple];
    let architecture = triple.split('-').next().unwrap_or_default();
    let foreign = |why: &str| {
        Error::unsupported(format!("the module is for the target `{triple}`, which {why}"))
            .with_help("compile it for spir64, spir, spirv64 or spirv32, as with `clang --target=spir64`")
    };
    if triple.is_empty() {
        return Ok((if ir.layout_rules.pointer(0).bits == 32 { 32 } else { 64 }, None));
    }
    if triple.split('-').any(|part| part.starts_with("vulkan")) {
        return Err(foreign("has shaders, and not OpenCL's kernels"));
    }
    // Plain `spirv` has 64 bits in LLVM.
    let names = [("spirv32", 32), ("spirv64", 64), ("spirv", 64), ("spir64", 64), ("spir", 32)];
    let named = names.into_iter().find_map(|(name, bits)| Some((architecture.strip_prefix(name)?, bits)));
    let (rest, bits) = named.ok_or_else(|| foreign("is not a SPIR one"))?;
    // What follows the name is a device, as in `spir64_gen`, or a version.
    let version = Some(rest.trim_start_matches('v')).filter(|version| version.contains('.'));
    let version = version.map(|version| version.parse().map_err(|_| foreign("names no version of SPIR-V")));
    Ok((bits, version.transpose()?))
}

/// Whether `!llvm.ident` names the compilers of the module, and each is built on LLVM 20 or earlier.
fn is_before_llvm_21(ir: &llvm::Module) -> bool {
    /// What comes before a compiler's version, and its first version that is built on LLVM 21.
    const FIRST: [(&str, [u32; 2]); 2] = [("clang version ", [21, 0]), ("DPC++/C++ Compiler ", [2025, 2])];
    /// Any number of entries may share one string.
    const LONGEST: usize = 256;
    let is_early = |text: &str| {
        FIRST.iter().any(|(name, first)| {
            let Some((_, version)) = text.split_once(name) else { return false };
            let numbers: Vec<u32> = version.split('.').take(2).map_while(|number| number.parse().ok()).collect();
            numbers.len() == first.len() && numbers[..] < first[..]
        })
    };
    let text = |&node: &llvm::MetadataId| ir.metadata_string(*ir.node(node).first()?);
    let compilers = ir.named(metadata::COMPILERS).unwrap_or_default();
    // Linking repeats the entry of each module.
    let mut texts = compilers.chunk_by(PartialEq::eq).map(|alike| text(&alike[0]));
    !compilers.is_empty() && texts.all(|text| text.is_some_and(|text| text.len() <= LONGEST && is_early(text)))
}

/// The first two integers of the first node of `!name`.
fn first_pair(ir: &llvm::Module, name: &str) -> Option<(u32, u32)> {
    let &[first, second, ..] = ir.node(*ir.named(name)?.first()?) else { return None };
    Some((ir.metadata_unsigned(first)? as u32, ir.metadata_unsigned(second)? as u32))
}

/// How willing the user is to have something in the output. The versions up to `welcome` are welcome.
fn permission(options: &Options, welcome: Version, requires: &Requires) -> Permission {
    let own = |requires: &Requires| {
        let by_version = match requires.version {
            Some(version) if version <= welcome => Permission::Always,
            Some(version) if version <= options.version_limit() => Permission::IfNeeded,
            _ => Permission::Never,
        };
        requires.extensions().iter().map(|name| options.allowed().permission(name)).fold(by_version, Ord::max)
    };
    let capabilities = requires.capabilities().iter().filter_map(|capability| capability.info());
    match capabilities.clone().map(|info| own(&info.requires)).max() {
        Some(best) if capabilities.clone().any(|info| info.requires.version.is_none()) => best,
        Some(best) => best.min(own(requires)),
        None => own(requires),
    }
}
