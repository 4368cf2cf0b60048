//! Address spaces, and the opaque types of OpenCL.
//!
//! `target("spirv.X", types…, integers…)` is `OpTypeX` with those operands. The types of [`WRAP_AN_IMAGE`] have the
//! parameters of their image in its place.

use crate::spirv::{AccessQualifier, Dim, Op, StorageClass};

/// The address spaces that OpenCL C has a word for, as SPIR targets number them.
pub(crate) mod space {
    /// It is LLVM's default, and so that of functions too.
    pub(crate) const PRIVATE: u32 = 0;
    pub(crate) const GLOBAL: u32 = 1;
    pub(crate) const CONSTANT: u32 = 2;
    pub(crate) const LOCAL: u32 = 3;
    pub(crate) const GENERIC: u32 = 4;
}

pub(crate) const ADDRESS_SPACES: &[(u32, StorageClass)] = &[
    (space::PRIVATE, StorageClass::Function),
    (space::GLOBAL, StorageClass::CrossWorkgroup),
    (space::CONSTANT, StorageClass::UniformConstant),
    (space::LOCAL, StorageClass::Workgroup),
    (space::GENERIC, StorageClass::Generic),
    (5, StorageClass::DeviceOnlyALTERA),
    (6, StorageClass::HostOnlyALTERA),
    (7, StorageClass::Input),
    (8, StorageClass::Output),
    (9, StorageClass::CodeSectionINTEL),
    (space::PRIVATE, StorageClass::Private),
];

pub(crate) const TARGET_PREFIX: &str = "spirv.";

pub(crate) const WRAP_AN_IMAGE: [Op; 2] = [Op::TypeSampledImage, Op::TypeVmeImageINTEL];

/// The types without operands, by their names in manglings.
pub(crate) const MANGLED: &[(&str, Op)] = &[
    ("ocl_sampler", Op::TypeSampler),
    ("ocl_event", Op::TypeEvent),
    ("ocl_clkevent", Op::TypeDeviceEvent),
    ("ocl_queue", Op::TypeQueue),
    ("ocl_reserveid", Op::TypeReserveId),
    ("sampler_t", Op::TypeSampler),
    ("event_t", Op::TypeEvent),
    ("clk_event_t", Op::TypeDeviceEvent),
    ("queue_t", Op::TypeQueue),
    ("reserve_id_t", Op::TypeReserveId),
];

/// What tells OpenCL's image types apart, other than access.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ImageShape {
    pub(crate) dim: Dim,
    pub(crate) depth: bool,
    pub(crate) arrayed: bool,
    pub(crate) multisampled: bool,
}

const fn shape(dim: Dim, depth: bool, arrayed: bool, multisampled: bool) -> ImageShape {
    ImageShape { dim, depth, arrayed, multisampled }
}

/// An image type is `NAME_t` in source, and `ocl_NAME_ro` and so on in manglings.
pub(crate) const IMAGES: &[(&str, ImageShape)] = &[
    ("image1d", shape(Dim::Dim1D, false, false, false)),
    ("image1d_array", shape(Dim::Dim1D, false, true, false)),
    ("image1d_buffer", shape(Dim::DimBuffer, false, false, false)),
    ("image2d", shape(Dim::Dim2D, false, false, false)),
    ("image2d_array", shape(Dim::Dim2D, false, true, false)),
    ("image2d_depth", shape(Dim::Dim2D, true, false, false)),
    ("image2d_array_depth", shape(Dim::Dim2D, true, true, false)),
    ("image2d_msaa", shape(Dim::Dim2D, false, false, true)),
    ("image2d_array_msaa", shape(Dim::Dim2D, false, true, true)),
    ("image2d_msaa_depth", shape(Dim::Dim2D, true, false, true)),
    ("image2d_array_msaa_depth", shape(Dim::Dim2D, true, true, true)),
    ("image3d", shape(Dim::Dim3D, false, false, false)),
];

/// The ends of the mangled names of images.
pub(crate) const ACCESS_SUFFIXES: &[(&str, AccessQualifier)] =
    &[("_ro", AccessQualifier::ReadOnly), ("_wo", AccessQualifier::WriteOnly), ("_rw", AccessQualifier::ReadWrite)];

/// The entries of `!kernel_arg_access_qual`.
pub(crate) const ACCESS_QUALIFIERS: &[(&str, AccessQualifier)] = &[
    ("read_only", AccessQualifier::ReadOnly),
    ("write_only", AccessQualifier::WriteOnly),
    ("read_write", AccessQualifier::ReadWrite),
];

/// The image type with this name in source or in a mangling, and its access if the name gives it.
pub(crate) fn image_named(name: &str) -> Option<(ImageShape, Option<AccessQualifier>)> {
    let name = name.strip_prefix("ocl_").or(name.strip_suffix("_t"))?;
    let access = ACCESS_SUFFIXES.iter().find_map(|&(suffix, access)| Some((name.strip_suffix(suffix)?, Some(access))));
    let (name, access) = access.unwrap_or((name, None));
    Some((super::right_of(IMAGES, name)?, access))
}
