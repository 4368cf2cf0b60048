//! The extended instruction sets without a meaning of their own: debug information, and `NonSemantic.AuxData`.

use crate::calls::debug::Format;
use crate::calls::metadata::AUX_DATA;
use crate::options::DebugInfo;
use crate::spirv::{self, IdMap, Inst, Op, Section, view};

/// A set of extended instructions without a meaning of its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Set {
    AuxData,
    Debug(Format),
    Other,
}

/// The [`Set`] of each import that is one.
pub(crate) struct Sets {
    by_import: IdMap<Option<Set>>,
    imported: Vec<Set>,
}

impl Sets {
    pub(crate) fn of_module(spirv: &spirv::Module, debug_info: DebugInfo) -> Self {
        let debug = |format| if debug_info == DebugInfo::None { Set::Other } else { Set::Debug(format) };
        let classify = |name: &str| match name {
            AUX_DATA => Some(Set::AuxData),
            "DebugInfo" => Some(Set::Other),
            _ => Format::of_set(name).map(debug).or(name.starts_with("NonSemantic.").then_some(Set::Other)),
        };
        let imports = spirv.section(Section::Imports).iter().filter_map(view::ExtInstImport::matching);
        let mut sets = Self { by_import: IdMap::new(spirv.bound()), imported: Vec::new() };
        for import in imports {
            let set = classify(&import.name.to_string());
            sets.by_import.set(import.result, set);
            sets.imported.extend(set.filter(|set| !sets.imported.contains(set)));
        }
        sets
    }

    /// The set of `inst`, if it is an extended instruction of one of these.
    #[inline]
    pub(crate) fn of(&self, inst: Inst<'_>) -> Option<Set> {
        let is_extended = matches!(inst.op(), Op::ExtInst | Op::ExtInstWithForwardRefsKHR);
        is_extended.then(|| self.by_import.get(view::ExtInst::of(inst).set))?
    }

    pub(crate) fn has_debug_information(&self) -> bool {
        self.imported.iter().any(|set| matches!(set, Set::Debug(_)))
    }

    /// The instructions of `set`: those among the functions, and then the global ones.
    pub(crate) fn instructions<'m>(&self, spirv: &'m spirv::Module, set: Set) -> Vec<view::ExtInst<'m>> {
        if !self.imported.contains(&set) {
            return Vec::new();
        }
        let sections = [Section::Declarations, Section::Definitions, Section::Globals];
        sections
            .iter()
            .flat_map(|&section| spirv.section(section).iter())
            .filter(|&inst| self.of(inst) == Some(set))
            .map(view::ExtInst::of)
            .collect()
    }
}
