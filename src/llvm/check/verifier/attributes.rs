//! The rules for where an attribute may stand, on which types, and beside which others.

use super::Verifier;
use crate::error::{Error, Result};
use crate::llvm::AttributeKind::{self, *};
use crate::llvm::check_error::CheckError;
use crate::llvm::{Attribute, AttributeSet, AttributesId, Handle, Type, TypeId};

/// Of each row, one place may have only one.
const EXCLUSIVE: &[&[AttributeKind]] = &[
    &[ByVal, ByRef, StructRet],
    &[ByVal, ByRef, InReg],
    &[ReadNone, ReadOnly, WriteOnly, Memory],
    &[ZeroExt, SignExt],
    &[StructRet, Returned],
    &[NoInline, AlwaysInline],
    &[OptNone, OptSize],
    &[OptNone, MinSize],
];

/// The string attributes of functions that are true or false.
const SWITCHES: &[&str] = &[
    "approx-func-fp-math",
    "less-precise-fpmad",
    "no-infs-fp-math",
    "no-inline-line-tables",
    "no-jump-tables",
    "no-nans-fp-math",
    "no-signed-zeros-fp-math",
    "profile-sample-accurate",
    "unsafe-fp-math",
    "use-sample-profile",
];

/// The greatest alignment of a copy that LLVM 19 takes.
const COPY_ALIGNMENT: u64 = 1 << 14;

#[derive(Clone, Copy)]
enum Place {
    Function,
    Result(TypeId),
    Parameter(TypeId),
}

fn fault(kind: AttributeKind, problem: &'static str) -> Error {
    CheckError::Attribute { attribute: kind.keyword().into(), problem }.into()
}

fn takes_value(key: &str, value: &str) -> bool {
    let is_denormal_mode = |mode| matches!(mode, "" | "ieee" | "preserve-sign" | "positive-zero" | "dynamic");
    match key {
        "frame-pointer" => matches!(value, "all" | "non-leaf" | "non-leaf-no-reserve" | "none" | "reserved"),
        "patchable-function-entry" | "patchable-function-prefix" | "warn-stack-size" => value.parse::<u32>().is_ok(),
        "denormal-fp-math" | "denormal-fp-math-f32" => value.splitn(2, ',').all(is_denormal_mode),
        _ => !SWITCHES.contains(&key) || matches!(value, "" | "true" | "false"),
    }
}

impl Verifier<'_, '_> {
    /// Checks the attributes of a function or a call of the type `ty`.
    pub(super) fn attributes(&mut self, id: AttributesId, ty: TypeId) -> Result<()> {
        if id == AttributesId::NONE || !self.suitable.insert((id, ty)) {
            return Ok(());
        }
        let module = self.module;
        let (result, parameters) = module.signature(ty);
        self.set(module[id].function, Place::Function)?;
        self.set(module[id].result, Place::Result(result))?;
        let mut has_returned = false;
        for (position, (&set, &ty)) in module[module[id].parameters].iter().zip(parameters).enumerate() {
            self.set(set, Place::Parameter(ty))?;
            if module.has_attribute(set, StructRet) {
                let is_sound = position < 2 && result == TypeId::VOID && !std::mem::replace(&mut has_returned, true);
                require!(is_sound, fault(StructRet, "is for one of the first two parameters of a `void` function"));
            }
        }
        Ok(())
    }

    fn set(&self, set: AttributeSet, place: Place) -> Result<()> {
        if set.is_empty() {
            return Ok(());
        }
        let module = self.module;
        let has = |kind| module.has_attribute(set, kind);
        module[set].iter().try_for_each(|&attribute| self.attribute(attribute, place))?;
        if let Some(&second) = EXCLUSIVE.iter().find_map(|row| row.iter().filter(|&&kind| has(kind)).nth(1)) {
            return Err(fault(second, "contradicts another attribute"));
        }
        require!(!has(OptNone) || has(NoInline), fault(OptNone, "needs `noinline`"));
        if let Some(Attribute::Int(_, bytes)) = module.attribute(set, Align) {
            require!(bytes <= COPY_ALIGNMENT || !has(ByVal), fault(Align, "is too great for a copy"));
        }
        Ok(())
    }

    fn attribute(&self, attribute: Attribute, place: Place) -> Result<()> {
        let module = self.module;
        let kind = match attribute {
            Attribute::String { key, value } => {
                let wrong = || CheckError::Attribute { attribute: module[key].into(), problem: "has no such value" };
                require!(takes_value(&module[key], &module[value]), wrong());
                return Ok(());
            }
            Attribute::Type(kind, ty) => {
                require!(kind == ElementType || self.sized[ty.index()], fault(kind, "has a type without a size"));
                require!(kind != ByVal || self.size(ty) <= u32::MAX.into(), fault(kind, "has a type of over 4 GB"));
                kind
            }
            Attribute::Flag(kind) | Attribute::Int(kind, _) => kind,
        };
        let fits = match (kind, place) {
            (_, Place::Function) => kind.is_for_functions() || kind == Memory,
            (ZeroExt | SignExt, Place::Result(ty) | Place::Parameter(ty)) => matches!(module[ty], Type::Int(_)),
            (NoUndef | InReg, Place::Result(ty) | Place::Parameter(ty)) => ty != TypeId::VOID,
            (Align, Place::Result(ty) | Place::Parameter(ty)) => module.address_space(ty).is_some(),
            (NoAlias | NonNull | Dereferenceable | DereferenceableOrNull, Place::Result(ty) | Place::Parameter(ty))
            | (NoCapture | NoFree | ReadNone | ReadOnly | WriteOnly, Place::Parameter(ty))
            | (ByVal | ByRef | StructRet | ElementType, Place::Parameter(ty)) => module.is_pointer(ty),
            (Returned | ImmArg, Place::Parameter(_)) => true,
            _ => false,
        };
        require!(fits, fault(kind, "is in a place or on a type that it is not for"));
        Ok(())
    }
}
