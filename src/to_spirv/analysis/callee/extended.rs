//! The OpenCL C and `__spirv_ocl_` names of the instructions of OpenCL.std.

use super::Callee;
use crate::calls::spirv_names::{ROUNDING, Suffixes};
use crate::calls::{Class, Mapping, opencl};
use crate::spirv::OpenCl;

/// The callee for what follows `__spirv_ocl_`. The names hold underscores, so the suffixes are found from the end.
pub(super) fn extended_by_spirv_name(name: &str) -> Option<Callee> {
    let cuts = [name.len()].into_iter().chain(name.rmatch_indices('_').take(4).map(|(at, _)| at));
    cuts.map(|at| name.split_at(at)).find_map(|(name, suffixes)| {
        let instruction = OpenCl::named(name)?;
        let suffixes = Suffixes::parse(suffixes)?;
        Some(Callee::Extended(instruction, suffixes.rounding))
    })
}

/// The callee for a function of OpenCL C with so many parameters, whose first is of this class.
pub(super) fn extended_by_opencl_name(name: &str, class: Class, parameters: usize) -> Option<Callee> {
    if name.starts_with("vload") || name.starts_with("vstore") {
        let (stem, rounding) = match name.rsplit_once('_').and_then(|(stem, end)| Some((stem, ROUNDING.to_spirv(end)?)))
        {
            Some((stem, mode)) => (stem, Some(mode)),
            None => (name, None),
        };
        let base = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        // An aligned access to one `half` is a plain one.
        let name = if base == stem { base.replace("a_half", "_half") } else { format!("{base}n") };
        return Some(Callee::Extended(OpenCl::named(&(name + if rounding.is_some() { "_r" } else { "" }))?, rounding));
    }
    let instruction = match opencl::EXTENDED.to_spirv(name) {
        // These two define all that their `_common` twins do, and more runtimes have them.
        Some(_) if class == Class::Float && matches!(name, "max" | "min") => OpenCl::named(&format!("f{name}"))?,
        Some(overloads) => overloads.get(class)?,
        None => OpenCl::named(name).filter(|&found| opencl::EXTENDED.iter().all(|row| !row.spirv.contains(found)))?,
    };
    let fits =
        instruction.info()?.operands().len() == parameters && (class == Class::Float || !instruction.is_on_floats());
    (fits || instruction == OpenCl::printf).then_some(Callee::Extended(instruction, None))
}
