//! Replaces narrow float types by the integers that carry them, in every type and constant built on them.

use super::super::table::{Class, Family, Format};
use crate::error::{Error, Result};
use crate::spirv::{Capability, Decorations, Id, IdMap, Inst, Module, Op, Section, StorageClass, Type, TypeId, view};
use foldhash::{HashMap, HashSet};

/// What becomes of values that a module packs into wider integers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Packing {
    /// The builtin takes or gives the packed integer.
    Restore,
    /// The builtin has a lane for each value, and the cast stays.
    Unpack,
}

/// The width of `ty`, if it is a narrow float of a `selected` family.
pub(super) fn raised_width(module: &Module, ty: TypeId, selected: &dyn Fn(Family) -> bool) -> Option<u32> {
    let format = Format::of_narrow(module.ty(ty)).filter(|format| format.info().class == Class::Float)?;
    format.narrow_bits().filter(|_| format.info().family.is_some_and(selected))
}

/// What happens to one type.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Change {
    #[default]
    None,
    /// It is merged into another type.
    Merged,
    /// It is merged, and is a narrow float or a vector or matrix of one.
    Number,
}

pub(super) struct Retyping {
    /// By id. Nearly every operand is looked up here, and few in `merged`.
    changes: IdMap<Change>,
    merged: HashMap<TypeId, TypeId>,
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
        let width_of = |module: &Module, id: TypeId| raised_width(module, id, selected);
        let types = || globals.iter().filter_map(Inst::declared_type);
        let declared = |bits: u32| types().filter(|&id| width_of(module, id) == Some(bits)).collect();
        if let Some(culprit) = layout_user(module, declared(6)) {
            return Err(Error::unsupported("the layout of 6-bit values in memory matters here, and no integer has it")
                .with_help("keep the values in integers, and convert them where they are used")
                .about(culprit));
        }
        // A byte for each FP4 value needs no extension, but has another layout than i4 has.
        let has_int4 = types().any(|ty| matches!(module.ty(ty), Type::Int { width: 4, .. }));
        let nibbles = packing == Packing::Unpack || has_int4 || layout_user(module, declared(4)).is_some();
        let forward: HashSet<TypeId> =
            globals.iter().filter_map(view::TypeForwardPointer::matching).map(|forward| forward.pointer).collect();

        let is_complete = types().all(|id| width_of(module, id) == raised_width(module, id, &|_| true));
        let mut retyping = Self { changes: IdMap::new(module.bound()), merged: HashMap::default(), is_complete };
        for inst in globals.iter() {
            let Some(id) = inst.declared_type() else { continue };
            let op = inst.op();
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
                let merged = module.intern_type(op, &operands[1..]);
                if op == Op::TypePointer && decorations.any(merged) {
                    continue;
                }
                (merged, if retyping.is_number(module.component_type(id)) { Change::Number } else { Change::Merged })
            };
            retyping.changes.set(id, change);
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

    pub(super) fn carriers(&self) -> impl Iterator<Item = TypeId> {
        self.merged.values().copied()
    }

    #[inline]
    pub(super) fn is_merged(&self, ty: TypeId) -> bool {
        self.changes.get(ty) != Change::None
    }

    /// The type that stands for `ty` afterwards.
    #[inline]
    pub(super) fn new_type(&self, ty: TypeId) -> TypeId {
        if self.is_merged(ty) { self.merged.get(&ty).copied().unwrap_or(ty) } else { ty }
    }

    /// As [`Retyping::new_type`], for any id. One that is no type is its own.
    #[inline]
    pub(super) fn new_id(&self, id: Id) -> Id {
        self.new_type(id.as_type()).id()
    }

    /// Whether `ty` is a narrow float that is replaced, or a vector or matrix of one.
    #[inline]
    pub(super) fn is_number(&self, ty: TypeId) -> bool {
        self.changes.get(ty) == Change::Number
    }

    /// Whether the lanes of `ty` become wider than they were.
    pub(super) fn is_respaced(&self, module: &Module, ty: TypeId) -> bool {
        self.is_number(ty) && module.component_width(ty) != module.component_width(self.new_type(ty))
    }

    /// Removes the old types, once the functions no longer use them.
    pub(super) fn apply(&self, module: &mut Module) -> Result<()> {
        let has_bytes = self.merged.iter().any(|(&old, &new)| self.is_number(old) && module.component_width(new) == 8);
        // A shader may have declared the type for storage only.
        if has_bytes && !module.is_kernel() {
            module.request(Capability::Int8, "a narrow float carried in a byte", None);
        }
        module.drop_float_controls(|ty| self.is_merged(ty));
        module.merge_globals(|id| self.new_id(id))
    }
}

/// Something that depends on how the sub-byte types `holders` lie in memory or in a matrix.
fn layout_user(module: &Module, mut holders: HashSet<TypeId>) -> Option<Id> {
    if holders.is_empty() {
        return None;
    }
    // First the types: whatever is built on a holder is one too. The layout of a private variable shows only in code.
    let mut has_pointers = false;
    for (ty, inst) in module.types() {
        let holds = module.uses_any(inst, |id| holders.contains(&id.as_type()));
        match module.ty(ty) {
            Type::Pointer { pointee: None, .. } => has_pointers = true,
            Type::Function { .. } => continue,
            _ if !holds => {}
            Type::Pointer { storage_class: StorageClass::Function | StorageClass::Private, .. } => has_pointers = true,
            Type::Pointer { .. } | Type::CooperativeMatrix { .. } => return Some(ty.id()),
            _ => {}
        }
        if holds {
            holders.insert(ty);
        }
    }
    if !has_pointers {
        return None;
    }
    let is_pointer = |ty: TypeId| holders.contains(&ty) && matches!(module.ty(ty), Type::Pointer { .. });
    let is_untyped = |value: Id| matches!(module.ty(module.type_of(value)), Type::Pointer { pointee: None, .. });
    let is_holder = |ty: Option<TypeId>| ty.is_some_and(|ty| holders.contains(&ty));
    let mut code = module.section(Section::Globals).iter().chain(module.section(Section::Definitions).iter());
    let user = code.find(|&inst| match inst.op() {
        Op::Bitcast | Op::ConvertPtrToU | Op::ConvertUToPtr => {
            let cast = view::Unary::of(inst);
            is_pointer(cast.result_type) || is_pointer(module.type_of(cast.operand))
        }
        Op::CopyMemorySized => {
            let copy = view::CopyMemorySized::of(inst);
            is_pointer(module.type_of(copy.target)) || is_pointer(module.type_of(copy.source))
        }
        Op::Load => is_holder(inst.result_type()) && is_untyped(view::Load::of(inst).pointer),
        Op::Store => {
            let store = view::Store::of(inst);
            is_holder(module.value_type(store.object)) && is_untyped(store.pointer)
        }
        // These name the type that they lay over memory, where anything else may be read or written.
        Op::UntypedVariableKHR => is_holder(view::UntypedVariable::of(inst).data_type),
        Op::UntypedArrayLengthKHR => holders.contains(&view::UntypedArrayLength::of(inst).structure),
        op => op.is_access_chain() && is_holder(view::Chain::of(inst).base_type),
    })?;
    // What has no result writes through its first operand.
    user.result().or(user.argument_ids().first().copied())
}
