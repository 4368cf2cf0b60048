//! What each kernel can get to, through the functions that it calls and the initialisers that they name.

use super::Translator;
use crate::error::Result;
use crate::growth::Budget;
use crate::llvm::{GlobalId, Handle};
use crate::spirv::Id;

/// All that a global can get to.
#[derive(Clone, Default)]
pub(super) struct Reach {
    /// Sorted.
    pub(super) variables: Vec<Id>,
    /// Whether any code on the way must not be contracted.
    pub(super) forbids_contraction: bool,
}

impl Reach {
    fn add(&mut self, other: &Reach) {
        self.variables.extend(&other.variables);
        self.forbids_contraction |= other.forbids_contraction;
    }

    fn sorted(mut self) -> Self {
        self.variables.sort_unstable();
        self.variables.dedup();
        self
    }
}

/// What is remembered from one kernel to the next, so that kernels which share a call graph do not each walk it.
pub(super) struct Reaches {
    /// For each global, the last kernel that came by.
    visitor: Vec<Option<GlobalId>>,
    /// The reach of the globals that are in no cycle and get to few variables.
    known: Vec<Option<Reach>>,
    /// The rest is walked again for each kernel.
    budget: Budget,
}

impl Reaches {
    pub(super) fn new(globals: usize, budget: Budget) -> Self {
        Self { visitor: vec![None; globals], known: vec![None; globals], budget }
    }
}

impl Translator<'_> {
    pub(super) fn reach(&self, kernel: GlobalId, reaches: &mut Reaches) -> Result<Reach> {
        /// Keeping longer lists for every function would take memory that grows with the square of the input.
        const KEPT_VARIABLES: usize = 64;
        enum Visit {
            Enter(GlobalId),
            Leave(GlobalId),
        }
        let (mut all, mut pending) = (Reach::default(), vec![Visit::Enter(kernel)]);
        while let Some(visit) = pending.pop() {
            reaches.budget.spend(1)?;
            match visit {
                Visit::Enter(id) if reaches.visitor[id.index()].replace(kernel) == Some(kernel) => {}
                Visit::Enter(id) => match &reaches.known[id.index()] {
                    Some(known) => all.add(known),
                    None => {
                        pending.push(Visit::Leave(id));
                        pending.extend(self.symbols[id.index()].uses.globals.iter().copied().map(Visit::Enter));
                    }
                },
                Visit::Leave(id) => {
                    let mut reach = self.own_reach(id);
                    all.add(&reach);
                    let mut used =
                        self.symbols[id.index()].uses.globals.iter().map(|used| reaches.known[used.index()].as_ref());
                    if used.all(|known| known.inspect(|known| reach.add(known)).is_some()) {
                        reaches.known[id.index()] =
                            Some(reach.sorted()).filter(|reach| reach.variables.len() <= KEPT_VARIABLES);
                    }
                }
            }
        }
        Ok(all.sorted())
    }

    fn own_reach(&self, id: GlobalId) -> Reach {
        let symbol = &self.symbols[id.index()];
        let itself = (symbol.id != 0 && self.ir[id].as_variable().is_some()).then_some(symbol.id);
        let variables = symbol.uses.variables.iter().copied().chain(itself).collect();
        Reach { variables, forbids_contraction: symbol.forbids_contraction }
    }
}
