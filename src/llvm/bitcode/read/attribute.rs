//! Reads groups of attributes, and the lists that are made of them.

use super::{Fields, Reader, undefined, unknown};
use crate::error::Result;
use crate::llvm::bitcode::codes::attribute as code;
use crate::llvm::bitcode::cursor::{Record, damaged};
use crate::llvm::*;

/// Skips the two bounds of a range of integers of this width.
pub(super) fn skip_range(fields: &mut Fields, width: u64) -> Result<()> {
    let count = if width > 64 { fields.next().map(|counts| (counts >> 32) + (counts & 0xffff_ffff))? } else { 2 };
    fields.take(count).map(drop)
}

fn integer_attribute(kind: u64, value: u64) -> Result<Option<Attribute>> {
    Ok(match (kind, AttributeKind::from_code(kind)) {
        (_, Some(AttributeKind::Memory)) => MemoryEffects::from_bits(value).attribute(),
        (code::CAPTURES, _) => (value == 0).then_some(Attribute::Flag(AttributeKind::NoCapture)),
        (_, Some(AttributeKind::Align)) if Align::from_bytes(value).is_none() => {
            return Err(damaged("an alignment is not a power of two"));
        }
        (_, kind) => kind.filter(|kind| kind.has_integer()).map(|kind| Attribute::Int(kind, value)),
    })
}

impl Reader<'_> {
    pub(super) fn attribute_group(&mut self, record: &Record) -> Result<()> {
        let mut fields = Fields(record.fields());
        let id = fields.next()?;
        let position = fields.next()?;
        let mut attributes = Vec::new();
        while !fields.is_empty() {
            attributes.extend(self.attribute(&mut fields)?);
        }
        let set = self.module.checked_attribute_set(&mut attributes)?;
        self.attribute_groups.insert(id, (position, set));
        Ok(())
    }

    fn attribute(&mut self, fields: &mut Fields) -> Result<Option<Attribute>> {
        let form = fields.next()?;
        if matches!(form, code::KEY | code::KEY_AND_VALUE) {
            let key = self.terminated_name(fields)?;
            let value = if form == code::KEY { Name::EMPTY } else { self.terminated_name(fields)? };
            return Ok(Some(Attribute::String { key, value }));
        }
        let number = fields.next()?;
        let kind = AttributeKind::from_code(number);
        self.module.unread_attributes.add_number(number);
        Ok(match form {
            code::FLAG => kind.filter(|kind| !kind.has_type() && !kind.has_integer()).map(Attribute::Flag),
            code::INTEGER => integer_attribute(number, fields.next()?)?,
            code::TYPE => {
                let ty = self.ty(fields.next()?)?;
                kind.filter(|kind| kind.has_type()).map(|kind| Attribute::Type(kind, ty))
            }
            code::NO_TYPE => return Err(damaged("an attribute lacks its type")),
            code::RANGE | code::RANGES => {
                let count = if form == code::RANGE { 1 } else { fields.next()? };
                let width = fields.next()?;
                (0..count).try_for_each(|_| skip_range(fields, width))?;
                None
            }
            _ => return Err(unknown("a form of attribute", form)),
        })
    }

    fn terminated_name(&mut self, fields: &mut Fields) -> Result<Name> {
        let text = fields.take(fields.0.iter().take_while(|&&byte| byte != 0).count() as u64)?;
        fields.next()?;
        Ok(self.name(text))
    }

    pub(super) fn attribute_list(&mut self, record: &Record) -> Result<()> {
        let mut function = List::EMPTY;
        let mut positions = vec![List::EMPTY];
        for group in record.fields() {
            match *self.attribute_groups.get(group).ok_or_else(|| undefined("a group of attributes"))? {
                (code::FUNCTION_POSITION, set) => function = set,
                (position, set) => {
                    let position = position as usize;
                    self.cursor.budget.spend(position.saturating_sub(positions.len()))?;
                    positions.resize(positions.len().max(position + 1), List::EMPTY);
                    positions[position] = set;
                }
            }
        }
        let id = self.module.intern_attributes(function, positions[0], &positions[1..]);
        self.attributes.push(id);
        Ok(())
    }
}
