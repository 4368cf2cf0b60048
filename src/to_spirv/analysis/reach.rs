//! What each kernel can get to, through the functions that it calls and the initialisers that they name.

use crate::error::Result;
use crate::growth::Budget;
use crate::llvm::{GlobalId, Handle};
use crate::spirv::Id;

/// What a function or variable itself names and does.
#[derive(Clone, Default)]
pub(crate) struct Uses {
    pub(crate) globals: Vec<GlobalId>,
    /// The variables of our own that it names, and itself if it is a variable.
    pub(crate) variables: Vec<Id>,
    /// It does, or may do, arithmetic that must not be fused.
    pub(crate) forbids_contraction: bool,
}

impl Uses {
    pub(crate) fn note_global(&mut self, id: GlobalId) {
        if self.globals.last() != Some(&id) {
            self.globals.push(id);
        }
    }

    /// There are only a few dozen of these in any module.
    pub(crate) fn note_variable(&mut self, id: Id) {
        if !self.variables.contains(&id) {
            self.variables.push(id);
        }
    }

    /// The same uses, with each global once.
    pub(crate) fn deduplicated(mut self) -> Self {
        self.globals.sort_unstable();
        self.globals.dedup();
        self
    }
}

/// All that a global can get to.
#[derive(Clone, Default)]
pub(crate) struct Reach {
    /// Sorted.
    pub(crate) variables: Vec<Id>,
    /// Whether any code on the way must not be contracted.
    pub(crate) forbids_contraction: bool,
}

impl Reach {
    pub(crate) fn add(&mut self, other: &Reach) {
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
pub(crate) struct Reaches {
    /// For each global, the last kernel that came by.
    visitor: Vec<Option<GlobalId>>,
    /// The reach of the globals that are in no cycle and get to few variables.
    known: Vec<Option<Reach>>,
    /// The rest is walked again for each kernel.
    budget: Budget,
}

impl Reaches {
    pub(crate) fn new(globals: usize, budget: Budget) -> Self {
        Self { visitor: vec![None; globals], known: vec![None; globals], budget }
    }

    /// The reach of `kernel`, given the uses of each global.
    pub(crate) fn of(&mut self, kernel: GlobalId, uses: &[Uses]) -> Result<Reach> {
        /// Keeping longer lists for every function would take memory that grows with the square of the input.
        const KEPT_VARIABLES: usize = 64;
        enum Visit {
            Enter(GlobalId),
            Leave(GlobalId),
        }
        let mut all = Reach::default();
        let mut pending = vec![Visit::Enter(kernel)];
        while let Some(visit) = pending.pop() {
            self.budget.spend(1)?;
            match visit {
                Visit::Enter(id) if self.visitor[id.index()].replace(kernel) == Some(kernel) => {}
                Visit::Enter(id) => match &self.known[id.index()] {
                    Some(known) => all.add(known),
                    None => {
                        pending.push(Visit::Leave(id));
                        pending.extend(uses[id.index()].globals.iter().copied().map(Visit::Enter));
                    }
                },
                Visit::Leave(id) => {
                    let own = &uses[id.index()];
                    let mut reach =
                        Reach { variables: own.variables.clone(), forbids_contraction: own.forbids_contraction };
                    all.add(&reach);
                    let mut used = own.globals.iter().map(|used| self.known[used.index()].as_ref());
                    if used.all(|known| known.inspect(|known| reach.add(known)).is_some()) {
                        self.known[id.index()] =
                            Some(reach.sorted()).filter(|reach| reach.variables.len() <= KEPT_VARIABLES);
                    }
                }
            }
        }
        Ok(all.sorted())
    }
}
