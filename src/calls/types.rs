//! Address spaces, and the opaque types of OpenCL.
//!
//! `target("spirv.X", types…, integers…)` is `OpTypeX` with those operands. The types of [`WRAP_AN_IMAGE`] have the
//! parameters of their image in its place.

use super::{Mapping, Pair, both, only_to_llvm, only_to_spirv};
use crate::spirv::{AccessQualifier, Dim, Op, StorageClass};

/// The address spaces that OpenCL C has a word for, as SPIR targets number them.
pub(crate) mod space {
    /// It is LLVM's default, and so that of functions too.
    pub(crate) const PRIVATE: u32 = 0;
    pub(crate) const GLOBAL: u32 = 1;
    pub(crate) const CONSTANT: u32 = 2;
    pub(crate) const LOCAL: u32 = 3;
    pub(crate) const GENERIC: u32 = 4;
    pub(crate) const CODE_SECTION: u32 = 9;
}

/// Functions come back in the default address space.
pub(crate) const ADDRESS_SPACES: &[Pair<u32, StorageClass>] = &[
    both(space::PRIVATE, StorageClass::Function),
    both(space::GLOBAL, StorageClass::CrossWorkgroup),
    both(space::CONSTANT, StorageClass::UniformConstant),
    both(space::LOCAL, StorageClass::Workgroup),
    both(space::GENERIC, StorageClass::Generic),
    both(5, StorageClass::DeviceOnlyALTERA),
    both(6, StorageClass::HostOnlyALTERA),
    both(7, StorageClass::Input),
    both(8, StorageClass::Output),
    only_to_spirv(space::CODE_SECTION, StorageClass::CodeSectionINTEL),
    only_to_llvm(space::PRIVATE, StorageClass::Private),
    only_to_llvm(space::PRIVATE, StorageClass::CodeSectionINTEL),
];

pub(crate) const TARGET_PREFIX: &str = "spirv.";

pub(crate) const WRAP_AN_IMAGE: [Op; 2] = [Op::TypeSampledImage, Op::TypeVmeImageINTEL];

/// A type of OpenCL C that has no operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct OpaqueType {
    pub(crate) op: Op,
    pub(crate) mangled: &'static str,
    pub(crate) source: &'static str,
}

pub(crate) const OPAQUE_TYPES: &[OpaqueType] = &[
    OpaqueType { op: Op::TypeSampler, mangled: "ocl_sampler", source: "sampler_t" },
    OpaqueType { op: Op::TypeEvent, mangled: "ocl_event", source: "event_t" },
    OpaqueType { op: Op::TypeDeviceEvent, mangled: "ocl_clkevent", source: "clk_event_t" },
    OpaqueType { op: Op::TypeQueue, mangled: "ocl_queue", source: "queue_t" },
    OpaqueType { op: Op::TypeReserveId, mangled: "ocl_reserveid", source: "reserve_id_t" },
];

/// The type without operands that has this name in source or in a mangling.
pub(crate) fn opaque_named(name: &str) -> Option<Op> {
    OPAQUE_TYPES.iter().find(|row| row.mangled == name || row.source == name).map(|row| row.op)
}

pub(crate) fn opaque_type(op: Op) -> Option<&'static OpaqueType> {
    OPAQUE_TYPES.iter().find(|row| row.op == op)
}

/// What tells OpenCL's image types apart, other than access.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ImageKind {
    pub(crate) dim: Dim,
    pub(crate) depth: bool,
    pub(crate) arrayed: bool,
    pub(crate) multisampled: bool,
}

const PLANE: ImageKind = ImageKind { dim: Dim::Dim2D, depth: false, arrayed: false, multisampled: false };

/// An image type is `NAME_t` in source, and `ocl_NAME_ro` and so on in manglings.
pub(crate) const IMAGES: &[Pair<&str, ImageKind>] = &[
    both("image1d", ImageKind { dim: Dim::Dim1D, ..PLANE }),
    both("image1d_array", ImageKind { dim: Dim::Dim1D, arrayed: true, ..PLANE }),
    both("image1d_buffer", ImageKind { dim: Dim::DimBuffer, ..PLANE }),
    both("image2d", PLANE),
    both("image2d_array", ImageKind { arrayed: true, ..PLANE }),
    both("image2d_depth", ImageKind { depth: true, ..PLANE }),
    both("image2d_array_depth", ImageKind { depth: true, arrayed: true, ..PLANE }),
    both("image2d_msaa", ImageKind { multisampled: true, ..PLANE }),
    both("image2d_array_msaa", ImageKind { arrayed: true, multisampled: true, ..PLANE }),
    both("image2d_msaa_depth", ImageKind { depth: true, multisampled: true, ..PLANE }),
    both("image2d_array_msaa_depth", ImageKind { depth: true, arrayed: true, multisampled: true, ..PLANE }),
    both("image3d", ImageKind { dim: Dim::Dim3D, ..PLANE }),
];

/// The ends of the mangled names of images.
pub(crate) const ACCESS_SUFFIXES: &[Pair<&str, AccessQualifier>] = &[
    both("_ro", AccessQualifier::ReadOnly),
    both("_wo", AccessQualifier::WriteOnly),
    both("_rw", AccessQualifier::ReadWrite),
];

/// The entries of `!kernel_arg_access_qual`.
pub(crate) const ACCESS_QUALIFIERS: &[Pair<&str, AccessQualifier>] = &[
    both("read_only", AccessQualifier::ReadOnly),
    both("write_only", AccessQualifier::WriteOnly),
    both("read_write", AccessQualifier::ReadWrite),
];

/// The image type with this name in source or in a mangling, and its access if the name gives it.
pub(crate) fn image_named(name: &str) -> Option<(ImageKind, Option<AccessQualifier>)> {
    let name = name.strip_prefix("ocl_").or(name.strip_suffix("_t"))?;
    let access = ACCESS_SUFFIXES.iter().find_map(|row| Some((name.strip_suffix(row.llvm)?, Some(row.spirv))));
    let (name, access) = access.unwrap_or((name, None));
    Some((IMAGES.to_spirv(name)?, access))
}
