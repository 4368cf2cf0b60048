//! The universal limits of the specification, section 2.17. A consumer need not take a module that is past them.

pub(super) const ID_BOUND: usize = 4_194_303;
pub(super) const GLOBAL_VARIABLES: usize = 65_535;
pub(super) const LOCAL_VARIABLES: usize = 524_287;
pub(super) const STRUCT_MEMBERS: usize = 16_383;
pub(super) const STRUCT_DEPTH: usize = 255;
pub(super) const PARAMETERS: usize = 255;
pub(super) const INDICES: usize = 255;
pub(super) const SWITCH_CASES: usize = 16_383;
