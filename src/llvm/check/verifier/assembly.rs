//! The rule that the constraints of inline assembly describe its type.

use crate::llvm::{AttributeKind, Call, Module, Type, TypeId};

/// What a constraint is for, in the order in which they must stand.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Role {
    Output,
    Input,
    Clobber,
}

/// Whether a call has a result for each direct output of `constraints`, and an argument for each other operand.
pub(super) fn fits(module: &Module<'_>, constraints: &str, call: &Call) -> bool {
    let mut last = Role::Output;
    let mut outputs = 0;
    let mut results = 0;
    let mut arguments = 0;
    for constraint in constraints.split(',').filter(|_| !constraints.is_empty()) {
        let (role, rest) = match constraint.split_at_checked(1) {
            Some(("=", rest)) => (Role::Output, rest),
            Some(("~", rest)) if rest.starts_with('{') => (Role::Clobber, rest),
            Some(("~" | "!", _)) | None => return false,
            _ => (Role::Input, constraint),
        };
        let is_indirect = rest.starts_with('*');
        let codes = rest.trim_start_matches(['*', '&', '%']);
        let is_tie_sound = codes.parse::<usize>().ok().is_none_or(|output| role == Role::Input && output < outputs);
        let is_closed = codes.rfind('{') <= codes.rfind('}');
        let attributes = module.parameter_attributes(call.attributes, arguments);
        let lacks_type = is_indirect && !module.has_attribute(attributes, AttributeKind::ElementType);
        if role < last || codes.is_empty() || !is_tie_sound || !is_closed || lacks_type {
            return false;
        }
        last = role;
        outputs += usize::from(role == Role::Output);
        match role {
            Role::Output if !is_indirect => results += 1,
            Role::Output | Role::Input => arguments += 1,
            Role::Clobber => {}
        }
    }
    let (result, parameters) = module.signature(call.function_type);
    let is_result_right = match module[result] {
        Type::Struct { fields, .. } => results > 1 && fields.len() == results,
        // A single output may go unused.
        _ => results == 1 || results == 0 && result == TypeId::VOID,
    };
    is_result_right && parameters.len() == arguments
}
