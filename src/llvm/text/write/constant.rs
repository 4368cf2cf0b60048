//! Writes constants.

use std::fmt::{self, Write};

use super::Writer;
use crate::llvm::text::literal::widen;
use crate::llvm::text::show::Quoted;
use crate::llvm::*;

impl Writer<'_, '_> {
    pub(super) fn constant(&mut self, Constant { ty, kind }: Constant) -> fmt::Result {
        let module = self.module;
        match (kind, module[ty]) {
            (ConstantKind::Undef, _) => self.write_str("undef"),
            (ConstantKind::Poison, _) => self.write_str("poison"),
            (ConstantKind::Zero, Type::Pointer(_)) => self.write_str("null"),
            (ConstantKind::Zero, Type::Token) => self.write_str("none"),
            (ConstantKind::Zero, _) => self.write_str("zeroinitializer"),
            (ConstantKind::Int(bit), Type::Int(1)) => write!(self, "{}", bit != 0),
            (ConstantKind::Int(bits), _) => write!(self, "{}", module.sign_extended(ty, bits)),
            (ConstantKind::Float(bits), Type::Float(FloatKind::Half)) => write!(self, "0xH{bits:04X}"),
            (ConstantKind::Float(bits), Type::Float(FloatKind::BFloat)) => write!(self, "0xR{bits:04X}"),
            (ConstantKind::Float(bits), Type::Float(FloatKind::Float)) => self.double(widen(bits as u32)),
            (ConstantKind::Float(bits), _) => self.double(bits),
            (ConstantKind::Wide(words), Type::Float(_)) => {
                self.write_str("0xL")?;
                module[words].iter().try_for_each(|word| write!(self, "{word:016X}"))
            }
            (ConstantKind::Wide(words), _) => {
                self.write_str("u0x0")?;
                module[words]
                    .iter()
                    .rev()
                    .skip_while(|&&word| word == 0)
                    .try_for_each(|word| write!(self, "{word:016X}"))
            }
            (ConstantKind::Aggregate(members), shape) => self.aggregate(&module[members], shape),
            (ConstantKind::Numbers(numbers), _) => self.numbers(&module[numbers], ty),
            (ConstantKind::Expression(op), _) => self.expression(&module[op], ty),
            (ConstantKind::InlineAsm { text, constraints, side_effects, .. }, _) => {
                self.quoted(if side_effects { "asm sideeffect " } else { "asm " }, text)?;
                self.quoted(", ", constraints)
            }
        }
    }

    /// In decimal where a few digits are exact, and else as bits.
    fn double(&mut self, bits: u64) -> fmt::Result {
        let value = f64::from_bits(bits);
        let is_short = value.abs() < 1e9 && (value * 256.0).fract() == 0.0;
        if is_short { write!(self, "{value:?}") } else { write!(self, "0x{bits:016X}") }
    }

    fn numbers(&mut self, numbers: &[u64], array: TypeId) -> fmt::Result {
        let ty = self.module.member_type(array, 0).unwrap_or_default();
        if ty == TypeId::I8 {
            return write!(self, "c{}", Quoted(&numbers.iter().map(|&byte| byte as u8).collect::<Vec<_>>()));
        }
        let kind = if matches!(self.module[ty], Type::Int(_)) { ConstantKind::Int } else { ConstantKind::Float };
        self.write_char('[')?;
        self.list(numbers, |this, &bits| {
            this.ty(ty)?;
            this.write_char(' ')?;
            this.constant(Constant { ty, kind: kind(bits) })
        })?;
        self.write_char(']')
    }

    fn aggregate(&mut self, members: &[Value], shape: Type) -> fmt::Result {
        let byte = |&member: &Value| self.module.as_unsigned(member).map(|byte| byte as u8);
        if let Type::Array { element: TypeId::I8, .. } = shape
            && let Some(bytes) = members.iter().map(byte).collect::<Option<Vec<u8>>>()
        {
            return write!(self, "c{}", Quoted(&bytes));
        }
        let (open, close) = match shape {
            Type::Array { .. } => ("[", "]"),
            Type::Vector { .. } => ("<", ">"),
            Type::Struct { packed: true, .. } => ("<{ ", " }>"),
            _ => ("{ ", " }"),
        };
        self.write_str(open)?;
        self.list(members.iter().copied(), Self::typed)?;
        self.write_str(close)
    }
}
