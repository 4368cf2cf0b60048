//! Checks what each type is made of.

use crate::error::{Error, Result};
use crate::limits;
use crate::llvm::check_error::CheckError;
use crate::llvm::{Handle, Module, Type, TypeId};

/// Checks what each type is made of and how deeply, and tells for each whether it has a size.
pub(super) fn check_types(module: &Module) -> Result<Vec<bool>> {
    fn visit(module: &Module, ty: TypeId, level: usize, known: &mut [Option<(usize, bool)>]) -> Result<(usize, bool)> {
        if let Some(facts) = known[ty.index()] {
            return Ok(facts);
        }
        let too_deep = || {
            Error::limit("the nesting of a type", limits::NESTING)
                .with_help("flatten the type; no struct can hold itself")
        };
        if level > limits::NESTING {
            return Err(too_deep());
        }
        let mut depth = 0;
        let mut parts_sized = true;
        for (position, part) in module.type_parts(ty).enumerate() {
            let (part_depth, sized) = visit(module, part, level + 1, known)?;
            depth = depth.max(part_depth + 1);
            parts_sized = parts_sized && sized;
            let allowed = match (module[ty], module[part]) {
                (_, Type::Label | Type::Function { .. }) => false,
                (Type::Target { .. }, _) => true,
                (Type::Function { .. }, Type::Void) => position == 0,
                (Type::Function { .. }, Type::Metadata) => position > 0,
                (Type::Function { .. }, _) => true,
                (Type::Vector { .. }, part) => matches!(part, Type::Int(_) | Type::Float(_) | Type::Pointer(_)),
                (_, part) => !matches!(part, Type::Void | Type::Metadata | Type::Token),
            };
            require!(allowed, CheckError::PartOfType { whole: module.show_type(ty), part: module.show_type(part) });
        }
        if depth > limits::NESTING {
            return Err(too_deep());
        }
        let sized = match module[ty] {
            Type::Int(_) | Type::Float(_) | Type::Pointer(_) | Type::Target { .. } => true,
            Type::Vector { .. } | Type::Array { .. } | Type::Struct { .. } => parts_sized,
            _ => false,
        };
        Ok(*known[ty.index()].insert((depth, sized)))
    }
    let mut known = vec![None; module.types.len()];
    (0..known.len()).map(|index| Ok(visit(module, TypeId::new(index), 0, &mut known)?.1)).collect()
}
