//! The start of the module: its version, memory model and source language.

use std::collections::BTreeSet;

use super::Writer;
use crate::calls::metadata;
use crate::error::{Error, Result};
use crate::spirv::{AddressingModel, Capability, Literal, MemoryModel, Op, Section, Version};

pub(crate) fn write_header(writer: &mut Writer) -> Result<()> {
    let ir = writer.ir;
    if !ir[ir.assembly].trim().is_empty() {
        return Err(Error::unsupported("SPIR-V has no `module asm`"));
    }
    writer.out.version = writer.target.version.unwrap_or(Version::V1_0);
    writer.out.request(Capability::Kernel, "a module from LLVM IR", None);
    writer.out.opencl_std();
    let addressing =
        if writer.target.pointer_bits == 64 { AddressingModel::Physical64 } else { AddressingModel::Physical32 };
    writer.out.section_mut(Section::MemoryModel).push(Op::MemoryModel, (addressing, MemoryModel::OpenCL));

    let sources = writer.out.section_mut(Section::Sources);
    let lists = [metadata::USED_EXTENSIONS, metadata::SOURCE_EXTENSIONS].map(|name| ir.named(name).unwrap_or_default());
    let mut nodes = lists.concat();
    nodes.sort();
    nodes.dedup();
    let names = nodes.iter().flat_map(|&node| ir.node(node)).filter_map(|&name| ir.metadata_string(name));
    for name in names.filter(|name| !name.contains('\0')).collect::<BTreeSet<_>>() {
        sources.push(Op::SourceExtension, Literal(name.as_bytes()));
    }
    if let Some((language, version)) = writer.target.source.filter(|(language, _)| language.info().is_some()) {
        sources.push(Op::Source, (language, version));
    }
    Ok(())
}
