//! The start of the module: its version, memory model and source language.

use std::collections::BTreeSet;

use super::Writer;
use crate::calls::metadata;
use crate::error::{Error, Result};
use crate::spirv::{AddressingModel, Capability, Literal, MemoryModel, Op, Section, Type, Version, view};
use crate::to_spirv::analysis::target::SHORT_ATOMICS;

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

/// Declares the capabilities for atomics on 16-bit integers if the user names their extension. Runtimes that do not
/// know it take those atomics without.
pub(crate) fn request_short_atomics(writer: &mut Writer) {
    if !writer.target.options.extensions.names(SHORT_ATOMICS) {
        return;
    }
    let module = &writer.out;
    let code = module.section(Section::Definitions).iter().chain(writer.appendix.iter());
    let needs = code.filter(|inst| inst.op().is_atomic()).filter_map(|inst| {
        let stored = view::AtomicStore::matching(inst).map(|store| module.type_of(store.value));
        let capability = match inst.op() {
            op if op.is_atomic_move() => Capability::AtomicInt16CompareExchangeINTEL,
            Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => Capability::AtomicInt16CompareExchangeINTEL,
            _ => Capability::Int16AtomicsINTEL,
        };
        matches!(module.ty(stored.or(inst.result_type())?), Type::Int { width: 16, .. }).then_some(capability)
    });
    for capability in needs.collect::<BTreeSet<_>>() {
        writer.out.request(capability, "an atomic on a 16-bit integer", None);
    }
}
