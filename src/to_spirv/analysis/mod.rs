//! What can be learnt by reading the input and the options. Nothing here writes SPIR-V.

pub(super) mod attributes;
pub(super) mod block_order;
pub(super) mod callee;
mod computed;
mod control_flow;
mod flat;
pub(super) mod hints;
pub(super) mod offsets;
pub(super) mod packing;
pub(super) mod poison;
pub(super) mod reach;
mod slots;
pub(super) mod target;
pub(super) mod windows;

use foldhash::{HashMap, HashSet};

use crate::error::Result;
use crate::growth::Allowance;
use crate::limits;
use crate::llvm::{self, DataLayout, Handle, InstructionId, Type, Value, ValueKind};
use crate::options::Options;
use computed::ComputedConstants;
use packing::{Packings, obeyed_layout};
use poison::{Cure, Cures};
use target::{Target, standard_lanes};
use windows::{Window, windows};

/// The facts about the whole module, which are computed first.
pub(crate) struct Analyses<'a> {
    pub(super) ir: &'a llvm::Module<'a>,
    pub(super) target: Target<'a>,
    pub(super) layout: DataLayout,
    pub(super) packings: Packings,
    pub(super) computed: ComputedConstants,
    /// The `alloca` instructions in loops that need new memory in each round.
    pub(super) renewed_slots: HashSet<InstructionId>,
    /// The alias scopes that hold for one round of a loop, by their [`hints::identity`].
    pub(super) renewed_scopes: HashSet<llvm::MetadataId>,
    bounded_arguments: HashSet<llvm::ArgumentId>,
    cures: Cures,
    windows: HashMap<InstructionId, Window>,
    /// By instruction, whether it has a cure or a window. Few have, and the others need no look at the maps.
    is_unusual: Vec<bool>,
}

impl<'a> Analyses<'a> {
    pub(super) fn new(
        ir: &'a llvm::Module<'a>,
        allowance: Allowance,
        options: &'a Options,
        cures: Cures,
    ) -> Result<Self> {
        let analyses = Self::of_types(ir, options)?;
        let windows = windows(ir);
        let mut is_unusual = vec![false; ir.instructions.len()];
        for value in cures.keys().copied().chain(windows.keys().map(|&id| id.into())) {
            if let ValueKind::Instruction(id) = value.kind() {
                is_unusual[id.index()] = true;
            }
        }
        Ok(Analyses {
            renewed_slots: slots::renewed_slots(&analyses, allowance.items()),
            renewed_scopes: hints::renewed_scopes(&analyses),
            bounded_arguments: hints::bounded_arguments(&analyses),
            cures,
            windows,
            is_unusual,
            ..analyses
        })
    }

    /// The facts that do not depend on any instruction.
    fn of_types(ir: &'a llvm::Module<'a>, options: &'a Options) -> Result<Self> {
        let target = Target::new(ir, options)?;
        let layout = obeyed_layout(ir, &target)?;
        let packings = Packings::new(ir, &target, &layout);
        let computed = ComputedConstants::new(ir);
        Ok(Analyses {
            ir,
            target,
            layout,
            packings,
            computed,
            renewed_slots: HashSet::default(),
            renewed_scopes: HashSet::default(),
            bounded_arguments: HashSet::default(),
            cures: Cures::default(),
            windows: HashMap::default(),
            is_unusual: Vec::new(),
        })
    }

    /// Whether a function reaches no more through a parameter than the bytes that are `dereferenceable`.
    pub(super) fn is_bounded(&self, function: llvm::GlobalId, parameter: usize) -> bool {
        let argument = self.ir[function].as_function().and_then(|function| function.arguments.iter().nth(parameter));
        argument.is_some_and(|argument| self.bounded_arguments.contains(&argument))
    }

    /// How many more instructions the input would have if it had the pieces of its long vectors. Those of the vectors
    /// that are longer than any real one count only in part.
    pub(super) fn pieces(&self) -> usize {
        let ir = self.ir;
        let pieces = |ty: &Type| match *ty {
            Type::Vector { element, length } if self.target.is_spread(length, false) => {
                (length.div_ceil(standard_lanes(length, ir.width(element))) as usize).min(limits::FREE_PIECES)
            }
            _ => 0,
        };
        let by_type: Vec<usize> = ir.types.iter().map(pieces).collect();
        if by_type.iter().all(|&count| count == 0) {
            return 0;
        }
        let most = |instruction: &llvm::Instruction| {
            let mut most = by_type[instruction.ty.index()];
            ir.for_each_operand(&instruction.op, |operand| most = most.max(by_type[ir.type_of(operand).index()]));
            most
        };
        ir.instructions.iter().map(most).sum()
    }

    /// As [`packing::foreign_width`]. Such a pointer is displaced, which is quicker to ask.
    #[inline]
    pub(super) fn foreign_width(&self, ty: llvm::TypeId) -> Option<(u32, u32)> {
        if self.packings.is_displaced(ty) { packing::foreign_width(self.ir, &self.target, ty) } else { None }
    }

    #[inline]
    fn is_unusual(&self, id: InstructionId) -> bool {
        self.is_unusual.get(id.index()) == Some(&true)
    }

    #[inline]
    pub(super) fn window(&self, id: InstructionId) -> Option<Window> {
        if self.is_unusual(id) { self.windows.get(&id).copied() } else { None }
    }

    /// What keeps `value` from being poison, if a `freeze` depends on it.
    #[inline]
    pub(super) fn cure_of(&self, value: Value) -> Option<Cure> {
        match value.kind() {
            ValueKind::Instruction(id) if !self.is_unusual(id) => None,
            _ => self.cures.get(&value).copied(),
        }
    }
}
