//! Turns the hints of `!llvm.loop` into the operands of a loop control.

use std::collections::BTreeMap;

use crate::calls::{Mapping, metadata};
use crate::llvm::MetadataId;
use crate::spirv::LoopControl;
use crate::to_spirv::analysis::attributes::first_number;
use crate::to_spirv::writer::Writer;

/// The mask and the parameters for the entries of `!llvm.loop` that the options welcome.
pub(super) fn loop_control(writer: &mut Writer, hints: MetadataId) -> Vec<u32> {
    let ir = writer.ir;
    let mut controls = BTreeMap::new();
    // Without its count, a wish to unroll is one for all copies. Without its length, independence is unbounded.
    let mut too_strong = Vec::new();
    let mut is_full = false;
    for &hint in ir.node(hints) {
        let Some((&name, values)) = ir.node(hint).split_first() else { continue };
        let Some(name) = ir.metadata_string(name) else { continue };
        let coalesces_all = name == metadata::COALESCE_ALL;
        let coalescing = coalesces_all.then_some(LoopControl::LoopCoalesceALTERA);
        let Some(control) = metadata::LOOP_HINTS.to_spirv(name).or(coalescing) else {
            writer.note_dropped(format_args!("`{name:.100}`"), None);
            continue;
        };
        let value = first_number(ir, values).and_then(|value| u32::try_from(value).ok()).or(coalesces_all.then_some(0));
        is_full |= name == metadata::UNROLL_FULLY;
        let takes_value = control.info().is_some_and(|info| !info.parameters().is_empty());
        match (control, value) {
            (LoopControl::PartialCount, Some(0)) => continue,
            (LoopControl::PartialCount, Some(1)) => {
                controls.insert(LoopControl::DontUnroll, None);
                continue;
            }
            (LoopControl::PartialCount, _) => too_strong.push(LoopControl::Unroll),
            (LoopControl::DependencyLength, _) => too_strong.push(LoopControl::DependencyInfinite),
            _ => {}
        }
        if (value.is_some() || !takes_value) && writer.keeps_hint(format_args!("`{name}`"), control.info()) {
            controls.insert(control, value.filter(|_| takes_value));
        }
    }
    if controls.contains_key(&LoopControl::DontUnroll) {
        too_strong.extend([LoopControl::Unroll, LoopControl::PartialCount]);
    }
    controls.retain(|control, _| !too_strong.contains(control));
    // Only llvm-spirv gives this pair a meaning. Older runtimes take it for a wish not to unroll.
    let has_pair = writer.target.options.keep_hints && writer.target.welcomes(LoopControl::PartialCount.info());
    if is_full && has_pair && controls.contains_key(&LoopControl::Unroll) {
        controls.insert(LoopControl::PartialCount, Some(1));
    }
    [controls.keys().map(|control| control.0).sum()].into_iter().chain(controls.into_values().flatten()).collect()
}
