//! Specialisation constants, which the IR has as calls.

use super::{Argument, Site, wrong_signature};
use crate::error::{Error, Result};
use crate::llvm::ConstantKind;
use crate::spirv::{Decoration, Op};
use crate::to_spirv::{Shape, Translator, Val};

impl<'a> Translator<'a> {
    /// `__spirv_SpecConstant(id, default)`.
    pub(super) fn specialization_constant(&mut self, site: Site<'a>) -> Result<Val> {
        let &[_, default] = site.arguments else { return Err(wrong_signature()) };
        let (number, ty) = (self.literal(site, Argument::Given(0))?, self.ty(site.result)?);
        if let Some(&known) = self.constants.specializations.get(&(number, default)) {
            return Ok(known);
        }
        let bits = match self.ir.constant(default) {
            Some(&(ConstantKind::Int(bits) | ConstantKind::Float(bits))) if (1..=64).contains(&self.width(ty)) => bits,
            _ => return Err(Error::unsupported("the default of a specialisation constant must be a constant number")),
        };
        let id = self.out.fresh_id();
        let operands = [self.type_id(ty), id, bits as u32, (bits >> 32) as u32];
        match self.shape(ty) {
            Shape::Bool => self
                .out
                .add_global(if bits == 0 { Op::SpecConstantFalse } else { Op::SpecConstantTrue }, &operands[..2]),
            Shape::Int(_) | Shape::Float(_) => {
                self.out.add_global(Op::SpecConstant, &operands[..2 + self.width(ty).div_ceil(32) as usize]);
            }
            _ => return Err(wrong_signature()),
        }
        self.out.decorate(id, Decoration::SpecId, &[number]);
        self.constants.specializations.insert((number, default), Val { id, ty });
        Ok(Val { id, ty })
    }

    /// `__spirv_SpecConstantComposite(members…)`.
    pub(super) fn specialization_composite(&mut self, site: Site<'a>) -> Result<Val> {
        let (ir, ty) = (self.ir, self.ty(site.result)?);
        if ir.member_count(site.result) != Some(site.arguments.len() as u64) {
            return Err(wrong_signature());
        }
        let mut members = Vec::new();
        for (index, &argument) in (0..).zip(site.arguments) {
            let expected = self.ty(ir.member_type(site.result, index).ok_or_else(wrong_signature)?)?;
            let member = self.operand(argument)?;
            members.push(match (self.shape(member.ty), self.shape(expected)) {
                // A `bool` is a byte in memory.
                (Shape::Bool, Shape::Int(_)) => self.resize(member, expected),
                _ => self.coerce(member, expected)?,
            });
        }
        if ir.lanes(site.result) == Some(1) {
            return Ok(members[0]);
        }
        let ids = self.constituents(ty, members.iter().map(|member| member.id));
        Ok(match ids.iter().all(|&id| self.out.global(id).is_some_and(|inst| inst.op() != Op::Variable)) {
            true => self.composite(Op::SpecConstantComposite, ty, &ids),
            false => self.emit(Op::CompositeConstruct, ty, &ids),
        })
    }
}
