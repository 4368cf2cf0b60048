//! Decides which faults end a check.

use super::fault::{Checked, Fault};
use crate::error::{Error, Result};
use crate::spirv::Id;

#[derive(Clone, Copy)]
pub(super) enum Policy {
    /// Every fault, doubts too.
    Every,
    /// The certain faults. Doubts are collected.
    Certain,
    /// The certain faults of instructions whose result is at least this id.
    Added { from: usize },
}

pub(super) struct Report {
    policy: Policy,
    doubts: Vec<Error>,
}

/// What a fault is about.
#[derive(Clone, Copy)]
pub(super) enum Site {
    /// The instruction that has this result.
    At(Id),
    /// An instruction without a result, which refers to this id or follows its definition.
    Near(Id),
    Module,
}

impl Report {
    /// More would not be read.
    const MOST_DOUBTS: usize = 20;

    pub(super) fn new(policy: Policy) -> Self {
        Self { policy, doubts: Vec::new() }
    }

    #[inline]
    pub(super) fn note(&mut self, checked: Checked, site: Site) -> Result<()> {
        checked.or_else(|fault| self.weigh(*fault, site))
    }

    #[cold]
    fn weigh(&mut self, fault: Fault, site: Site) -> Result<()> {
        let is_doubt = fault.is_doubt();
        let error = || match site {
            Site::At(id) | Site::Near(id) => fault.into_error().about(id),
            Site::Module => fault.into_error(),
        };
        match (self.policy, site) {
            (Policy::Every, _) => Err(error()),
            (Policy::Certain, _) if !is_doubt => Err(error()),
            (Policy::Added { from }, Site::At(id)) if !is_doubt && id.index() >= from => Err(error()),
            (Policy::Certain, _) if self.doubts.len() < Self::MOST_DOUBTS => {
                self.doubts.push(error());
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn into_doubts(self) -> Vec<Error> {
        self.doubts
    }
}
