//! What can be learnt by reading the input and the options. Nothing here writes SPIR-V.

pub(super) mod attributes;
pub(super) mod block_order;
pub(super) mod callee;
mod computed;
pub(super) mod offsets;
mod packing;
pub(super) mod reach;
pub(super) mod target;

use crate::error::Result;
use crate::llvm::{self, DataLayout};
use crate::options::Options;
use computed::ComputedConstants;
use packing::Packings;
use target::Target;

/// The facts about the whole module, which are computed first.
pub(crate) struct Analyses<'a> {
    pub(super) ir: &'a llvm::Module<'a>,
    pub(super) target: Target<'a>,
    pub(super) layout: DataLayout,
    pub(super) packings: Packings,
    pub(super) computed: ComputedConstants,
}

impl<'a> Analyses<'a> {
    pub(super) fn new(ir: &'a llvm::Module<'a>, options: &'a Options) -> Result<Self> {
        let target = Target::new(ir, options)?;
        let layout = DataLayout::new(ir);
        let packings = Packings::new(ir, &target, &layout);
        Ok(Analyses { ir, target, layout, packings, computed: ComputedConstants::new(ir) })
    }
}
