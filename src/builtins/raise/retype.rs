//! Replaces narrow float types by the integers that carry them, in every type and constant built on them.

use super::super::table::{Class, Family, Format};
use super::Packing;
use crate::error::{Error, Result};
use crate::spirv::{Capability, Decorations, Id, Inst, Module, Op, Section, StorageClass, Type};
use foldhash::{HashMap, HashSet};

/// The width of `ty`, if it is a narrow float of a `selected` family.
pub(super) fn raised_width(module: &Module, ty: Id, selected: &dyn Fn(Family) -> bool) -> Option<u32> {
    let format = Format::of_narrow(module.ty(ty)).filter(|format| format.info().class == Class::Float)?;
    format.narrow_bits().filter(|_| format.info().family.is_some_and(selected))
}

/// What happens to one type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    None,
    /// It is merged into another type.
    Merged,
    /// It is merged, and is a narrow float or a vector or matrix of one.
    Number,
}

pub(super) struct Retyping {
    /// By id. Nearly every operand is looked up here, and few in `merged`.
    changes: Vec<Change>,
    merged: HashMap<Id, Id>,
    /// Whether every narrow float type is replaced, and not only those of some families.
    is_complete: bool,
}

impl Retyping {
    /// Declares the new types beside the old ones, so that both can be looked up until [`Retyping::apply`].
    pub(super) fn new(
        module: &mut Module,
        decorations: &Decorations,
        packing: Packing,
        selected: &dyn Fn(Family) -> bool,
    ) -> Result<Self> {
        let globals = module.section(Section::Globals).clone();
        let width_of = |module: &Module, id: Id| raised_width(module, id, selected);
        let declared =
            |bits: u32| globals.iter().map(Inst::result).filter(|&id| width_of(module, id) == Some(bits)).collect();
        if let Some(culprit) = layout_user(module, declared(6)) {
            return Err(Error::unsupported("the layout of 6-bit values in memory matters here, and no integer has it")
                .with_help("keep the values in integers, and convert them where they are used")
                .about(culprit));
        }
        // A byte for each FP4 value needs no extension, but has another layout than i4 has.
        let has_int4 = globals.iter().any(|inst| matches!(module.ty(inst.result()), Type::Int { width: 4, .. }));
        let nibbles = packing == Packing::Unpack || has_int4 || layout_user(module, declared(4)).is_some();
        let forward: HashSet<Id> =
            globals.iter().filter(|inst| inst.op() == Op::TypeForwardPointer).map(|inst| inst.operand(0)).collect();

        let is_complete =
            globals.iter().map(Inst::result).all(|id| width_of(module, id) == raised_width(module, id, &|_| true));
        let mut retyping =
            Self { changes: vec![Change::None; module.bound()], merged: HashMap::default(), is_complete };
        for inst in globals.iter().filter(|inst| inst.op().is_type()) {
            let (id, op) = (inst.result(), inst.op());
            let (merged, change) = if let Some(bits) = width_of(module, id) {
                let width = if bits == 4 && nibbles { 4 } else { 8 };
                (module.int_type(width), Change::Number)
            } else {
                let mut operands = inst.operands().to_vec();
                module.rename(inst, &mut operands, |id| retyping.new_id(id));
                // Aggregates and pointers may be declared twice, and then differ in their decorations.
                let keeps_id =
                    op.is_aggregate() || op == Op::TypePointer && (decorations.any(id) || forward.contains(&id));
                if keeps_id || operands == inst.operands() {
                    continue;
                }
                let merged = module.intern(op, 0, &operands[1..]);
                if op == Op::TypePointer && decorations.any(merged) {
                    continue;
                }
                (merged, if retyping.is_number(module.component_type(id)) { Change::Number } else { Change::Merged })
            };
            retyping.changes[id as usize] = change;
            retyping.merged.insert(id, merged);
        }
        Ok(retyping)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.merged.is_empty()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub(super) fn carriers(&self) -> impl Iterator<Item = Id> {
        self.merged.values().copied()
    }

    #[inline]
    fn change(&self, id: Id) -> Change {
        self.changes.get(id as usize).copied().unwrap_or(Change::None)
    }

    #[inline]
    pub(super) fn is_merged(&self, id: Id) -> bool {
        self.change(id) != Change::None
    }

    /// The id that a type has afterwards. Any other id is its own.
    #[inline]
    pub(super) fn new_id(&self, id: Id) -> Id {
        if self.is_merged(id) { self.merged.get(&id).copied().unwrap_or(id) } else { id }
    }

    /// Whether `ty` is a narrow float that is replaced, or a vector or matrix of one.
    #[inline]
    pub(super) fn is_number(&self, ty: Id) -> bool {
        self.change(ty) == Change::Number
    }

    /// Whether the lanes of `ty` become wider than they were.
    pub(super) fn is_respaced(&self, module: &Module, ty: Id) -> bool {
        self.is_number(ty) && module.component_width(ty) != module.component_width(self.new_id(ty))
    }

    /// Removes the old types, once the functions no longer use them.
    pub(super) fn apply(&self, module: &mut Module) -> Result<()> {
        let has_bytes = self.merged.iter().any(|(&old, &new)| self.is_number(old) && module.component_width(new) == 8);
        // A shader may have declared the type for storage only.
        if has_bytes && !module.is_kernel() {
            module.request(Capability::Int8, "a narrow float carried in a byte", 0);
        }
        module.drop_float_controls(|ty| self.is_merged(ty));
        module.merge_globals(|id| self.new_id(id))
    }
}

/// Something that depends on how the sub-byte types `holders` lie in memory or in a matrix.
fn layout_user(module: &Module, mut holders: HashSet<Id>) -> Option<Id> {
    if holders.is_empty() {
        return None;
    }
    // First the types: whatever is built on a holder is one too. The layout of a private variable shows only in code.
    let mut has_pointers = false;
    for inst in module.section(Section::Globals).iter().filter(|inst| inst.op().is_type()) {
        let mut holds = false;
        module.each_id(inst, |index| holds |= holders.contains(&inst.operand(index)));
        match module.ty(inst.result()) {
            Type::Pointer { pointee: None, .. } => has_pointers = true,
            Type::Function { .. } => continue,
            _ if !holds => {}
            Type::Pointer { storage_class: StorageClass::Function | StorageClass::Private, .. } => has_pointers = true,
            Type::Pointer { .. } | Type::CooperativeMatrix { .. } => return Some(inst.result()),
            _ => {}
        }
        if holds {
            holders.insert(inst.result());
        }
    }
    let pointee = |ty: Id| match module.ty(ty) {
        Type::Pointer { pointee, .. } => Some(pointee),
        _ => None,
    };
    let is_pointer = |ty: Id| holders.contains(&ty) && pointee(ty).is_some();
    let is_untyped = |value: Id| pointee(module.type_of(value)) == Some(None);
    let mut code = [Section::Globals, Section::Definitions]
        .into_iter()
        .flat_map(|section| module.section(section).iter())
        .take_while(|_| has_pointers);
    let user = code.find(|inst| match inst.op() {
        Op::Bitcast | Op::ConvertPtrToU | Op::ConvertUToPtr => {
            is_pointer(inst.result_type()) || is_pointer(module.type_of(inst.argument(0)))
        }
        Op::CopyMemorySized => [0, 1].into_iter().any(|index| is_pointer(module.type_of(inst.operand(index)))),
        Op::Load => holders.contains(&inst.result_type()) && is_untyped(inst.argument(0)),
        Op::Store => holders.contains(&module.type_of(inst.operand(1))) && is_untyped(inst.operand(0)),
        // These name the type that they lay over memory, where anything else may be read or written.
        Op::UntypedVariableKHR => holders.contains(&inst.argument(1)),
        Op::UntypedAccessChainKHR
        | Op::UntypedInBoundsAccessChainKHR
        | Op::UntypedPtrAccessChainKHR
        | Op::UntypedInBoundsPtrAccessChainKHR
        | Op::UntypedArrayLengthKHR => holders.contains(&inst.argument(0)),
        _ => false,
    })?;
    Some(if user.result() == 0 { user.operand(0) } else { user.result() })
}
