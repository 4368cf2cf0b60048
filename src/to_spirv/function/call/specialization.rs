//! Specialisation constants, which the IR has as calls.

use super::site::{Argument, Site, literal, wrong_signature};
use crate::error::{Error, Result};
use crate::llvm::ConstantKind;
use crate::spirv::{Decoration, Op};
use crate::to_spirv::function::FunctionContext;
use crate::to_spirv::writer::Writer;
use crate::to_spirv::writer::ty::{TyKind, Val};

/// `__spirv_SpecConstant(id, default)`.
pub(super) fn specialization_constant(writer: &mut Writer, site: Site) -> Result<Val> {
    let &[_, default] = site.arguments else { return Err(wrong_signature()) };
    let number = literal(writer.ir, site, Argument::Given(0))?;
    let ty = writer.ty(site.result)?;
    if let Some(&known) = writer.specializations.get(&(number, default)) {
        return Ok(known);
    }
    let bits = match writer.ir.constant(default) {
        Some(&(ConstantKind::Int(bits) | ConstantKind::Float(bits))) if (1..=64).contains(&writer.width(ty)) => bits,
        _ => return Err(Error::unsupported("the default of a specialisation constant must be a constant number")),
    };
    let id = writer.out.fresh_id();
    let head = (writer.type_id(ty), id);
    let words = [bits as u32, (bits >> 32) as u32];
    match writer.kind(ty) {
        TyKind::Bool => {
            writer.out.add_global(if bits == 0 { Op::SpecConstantFalse } else { Op::SpecConstantTrue }, head)
        }
        TyKind::Int(_) | TyKind::Float(_) if bits.checked_shr(writer.width(ty)).unwrap_or(0) == 0 => {
            writer.out.add_global(Op::SpecConstant, (head, &words[..writer.width(ty).div_ceil(32) as usize]));
        }
        _ => return Err(wrong_signature()),
    }
    writer.out.decorate(id, Decoration::SpecId, number);
    writer.specializations.insert((number, default), Val { id, ty });
    Ok(Val { id, ty })
}

/// `__spirv_SpecConstantComposite(members…)`.
pub(super) fn specialization_composite(cx: &mut FunctionContext, site: Site) -> Result<Val> {
    let ir = cx.ir;
    let ty = cx.writer.ty(site.result)?;
    if ir.member_count(site.result) != Some(site.arguments.len() as u64) {
        return Err(wrong_signature());
    }
    let mut members = Vec::new();
    for (index, &argument) in (0..).zip(site.arguments) {
        let expected = cx.writer.ty(ir.member_type(site.result, index).ok_or_else(wrong_signature)?)?;
        let member = cx.operand(argument)?;
        members.push(match (cx.writer.kind(member.ty), cx.writer.kind(expected)) {
            // A `bool` is a byte in memory.
            (TyKind::Bool, TyKind::Int(_)) => cx.resize(member, expected),
            _ => cx.coerce(member, expected)?,
        });
    }
    if ir.lanes(site.result) == Some(1) {
        return Ok(members[0]);
    }
    let ids: Vec<_> = members.iter().map(|member| member.id).collect();
    if ids.iter().all(|&id| cx.writer.out.global(id).is_some_and(|inst| inst.op() != Op::Variable)) {
        let ids = cx.writer.constituents(Op::SpecConstantComposite, ty, ids);
        return Ok(cx.writer.composite(Op::SpecConstantComposite, ty, &ids));
    }
    let ids = cx.constituents(ty, ids);
    Ok(cx.emit(Op::CompositeConstruct, ty, &ids))
}
