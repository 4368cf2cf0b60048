//! Keeps the addresses of matrices right, although a matrix has become larger.
//!
//! To LLVM a matrix is as large as a pointer, and its optimiser turns an index into an array of matrices into an offset
//! in bytes. Where the variable holds nothing but matrices of one size, such offsets and lengths are multiplied. Any
//! other code that depends on the size is refused.

use super::routine::address_bits;
use super::types::Matrices;
use crate::error::{Error, Result};
use crate::spirv::{Builder, Id, Inst, Module, Op, Type, TypeId, view};
use foldhash::{HashMap, HashSet};

/// By how much a type has grown, if all its parts have grown alike.
type Factor = Option<u32>;

/// The instructions whose answer about two addresses does not depend on the size of what lies there.
const COMPARISONS: [Op; 8] = [
    Op::PtrEqual,
    Op::PtrNotEqual,
    Op::IEqual,
    Op::INotEqual,
    Op::ULessThan,
    Op::ULessThanEqual,
    Op::UGreaterThan,
    Op::UGreaterThanEqual,
];

pub(super) struct Pointers {
    /// The types that are or contain a matrix.
    holders: HashMap<TypeId, Factor>,
    /// The pointers to a holder whose type says otherwise.
    disguised: HashMap<Id, Factor>,
    /// The values that phis have taken, perhaps before they were defined.
    merged: HashSet<Id>,
}

fn refusal() -> Error {
    Error::unsupported("code that treats a cooperative matrix as bytes cannot be emulated").with_help(
        "compile with `-O2`, also beside `-g`; inline the functions that take its address; keep it out of structs",
    )
}

impl Pointers {
    /// `size` is that of the module's smallest sub-group.
    pub(super) fn new(module: &Module, matrices: &Matrices, size: u32) -> Self {
        let old_bits = address_bits(module);
        let mut holders = HashMap::<TypeId, Factor>::default();
        for (ty, _) in module.types() {
            let factor = match (matrices.get(&ty), module.ty(ty)) {
                (Some(matrix), _) => {
                    Some(matrix.capacity(module, size) * module.component_width(matrix.component).max(8) / old_bits)
                }
                (_, Type::Array { element, .. }) if holders.contains_key(&element) => holders[&element],
                (_, Type::Struct { members }) if members.iter().any(|member| holders.contains_key(member)) => {
                    let factors = members.iter().map(|member| holders.get(member).copied().flatten());
                    factors.reduce(|all, next| all.filter(|_| all == next)).flatten()
                }
                _ => continue,
            };
            holders.insert(ty, factor);
        }
        Self { holders, disguised: HashMap::default(), merged: HashSet::default() }
    }

    pub(super) fn holds_matrix(&self, module: &Module, ty: TypeId) -> bool {
        self.holders.contains_key(&module.pointee(ty).unwrap_or(ty))
    }

    fn of_type(&self, module: &Module, pointer: TypeId) -> Option<Factor> {
        self.holders.get(&module.pointee(pointer)?).copied()
    }

    /// The factor of what `pointer` points to, if that is a holder.
    fn behind(&self, module: &Module, pointer: Id) -> Option<Factor> {
        self.disguised.get(&pointer).copied().or_else(|| self.of_type(module, module.type_of(pointer)))
    }

    fn disguise(&mut self, pointer: Id, factor: Factor) -> Result<()> {
        self.disguised.insert(pointer, factor);
        if self.merged.contains(&pointer) { Err(refusal()) } else { Ok(()) }
    }

    /// Writes `inst`, which is no operation on matrices.
    pub(super) fn copy(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>) -> Result<()> {
        if self.holders.is_empty() {
            builder.copy(inst);
            return Ok(());
        }
        let module = &*builder.module;
        let op = inst.op();
        let arguments = inst.argument_ids();
        let first = arguments.first().and_then(|&pointer| self.behind(module, pointer));
        let is_holder = |ty: Option<TypeId>| ty.is_some_and(|ty| self.holders.contains_key(&ty));
        match op {
            Op::Bitcast
            | Op::CopyObject
            | Op::PtrCastToGeneric
            | Op::GenericCastToPtr
            | Op::GenericCastToPtrExplicit => {
                self.cast(module, view::Unary::of(inst))?;
            }
            // Such a number is a disguise too, which only a comparison may look through.
            Op::ConvertPtrToU if first.is_some() => self.disguise(view::Unary::of(inst).result, None)?,
            _ if COMPARISONS.contains(&op) => {}
            Op::PtrDiff if first.is_some() => return Err(refusal()),
            Op::ConvertUToPtr if self.of_type(module, view::Unary::of(inst).result_type).is_some() => {
                return Err(refusal());
            }
            // A lifetime is a hint, and has the old size.
            Op::LifetimeStart | Op::LifetimeStop if first.is_some() => return Ok(()),
            Op::CopyMemorySized => {
                let view::CopyMemorySized { target, source, size, .. } = view::CopyMemorySized::of(inst);
                let second = self.behind(module, source);
                if first.or(second).is_some() {
                    let factor = first.filter(|_| first == second).flatten().ok_or_else(refusal)?;
                    let size = builder.with(Op::IMul, size, factor);
                    builder.push(op, ([target, source, size], inst.operands_from(3)));
                    return Ok(());
                }
            }
            _ if op.is_access_chain() => return self.chain(builder, inst),
            Op::UntypedVariableKHR => {
                if let Some(&factor) = arguments.get(1).and_then(|ty| self.holders.get(&ty.as_type())) {
                    self.disguise(view::Nullary::of(inst).result, factor)?;
                }
            }
            Op::Load if is_holder(inst.result_type()) => first.map(drop).ok_or_else(refusal)?,
            Op::Store if is_holder(module.value_type(view::Store::of(inst).object)) => {
                first.map(drop).ok_or_else(refusal)?
            }
            _ if !module.is_note(inst) && module.uses_any(inst, |id| self.disguised.contains_key(&id)) => {
                return Err(refusal());
            }
            Op::Phi => self.merged.extend(arguments),
            _ => {}
        }
        builder.copy(inst);
        Ok(())
    }

    fn cast(&mut self, module: &Module, cast: view::Unary) -> Result<()> {
        let starts_with = |whole: TypeId, part: TypeId| {
            let nest = std::iter::successors(module.pointee(whole), |&ty| module.member_type(ty, Some(0)));
            nest.take(crate::limits::NESTING).any(|ty| Some(ty) == module.pointee(part))
        };
        let source = module.type_of(cast.operand);
        match (self.behind(module, cast.operand), self.of_type(module, cast.result_type)) {
            (None, None) => Ok(()),
            (Some(factor), None) if module.storage_class(cast.result_type).is_some() => {
                self.disguise(cast.result, factor)
            }
            // A disguised pointer into parts that differ has not moved, since its offset would have been refused.
            (Some(from), Some(to)) if from == to || from.is_none() && self.disguised.contains_key(&cast.operand) => {
                Ok(())
            }
            (Some(_), Some(_)) if starts_with(source, cast.result_type) => Ok(()),
            _ => Err(refusal()),
        }
    }

    fn chain(&mut self, builder: &mut Builder<'_>, inst: Inst<'_>) -> Result<()> {
        let chain = view::Chain::of(inst);
        let Some(&factor) = self.disguised.get(&chain.base) else {
            builder.copy(inst);
            return Ok(());
        };
        if let Some(base_type) = chain.base_type.filter(|ty| self.holders.contains_key(ty)) {
            let module = &*builder.module;
            let step = |ty, &index: &Id| module.member_type(ty, module.constant_value(index));
            if chain.indices.iter().try_fold(base_type, step).is_some_and(|ty| self.holders.contains_key(&ty)) {
                self.disguise(chain.result, factor)?;
            }
            builder.copy(inst);
            return Ok(());
        }
        let (Some(factor), Some(element), []) = (factor, chain.element, chain.indices) else { return Err(refusal()) };
        let wide = builder.module.component_width(builder.module.type_of(element)).max(32);
        let element = builder.resize(Op::SConvert, element, wide);
        let element = builder.with(Op::IMul, element, factor);
        builder.define(chain.result, inst.op(), chain.result_type, (chain.base_type, chain.base, element));
        self.disguise(chain.result, Some(factor))
    }
}
