//! Decorations. Each becomes an attribute, a flag or an alignment where LLVM has one, and else metadata.

use super::{Entry, Translator, wrong_operands};
use crate::calls::operators::is_conversion;
use crate::calls::{Mapping, attributes, metadata};
use crate::error::{Error, Result};
use crate::llvm::{self, Align, Attachment, Attribute, AttributeKind, CastOp, ConstantKind, Flags, InstructionId};
use crate::llvm::{AttributeSet, BinaryOp, Metadata, MetadataId, Name, Type, TypeId};
use crate::spirv::grammar::Kind;
use crate::spirv::{self, Annotation, Decoration, FPFastMathMode, FunctionParameterAttribute, Id, Inst};

/// What is decorated.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Variable,
    Function {
        result: TypeId,
    },
    /// `may_return` tells whether LLVM allows `sret` in its place.
    Parameter {
        ty: Id,
        may_return: bool,
    },
    /// What gives the result of a SPIR-V instruction with this opcode.
    Instruction(InstructionId, spirv::Op),
}

impl Subject {
    /// The parameter of type `ty` at `position`, in a function that gives `result`.
    pub(super) fn parameter(ty: Id, position: usize, result: TypeId) -> Self {
        Subject::Parameter { ty, may_return: position < 2 && result == TypeId::VOID }
    }
}

/// The decorations of one thing, by what they become.
#[derive(Default)]
pub(super) struct Sorted {
    pub(super) attributes: Vec<Attribute>,
    /// The attributes of the result of a function.
    pub(super) result: Vec<Attribute>,
    pub(super) align: Align,
    pub(super) is_constant: bool,
    flags: Flags,
    pub(super) nodes: Vec<MetadataId>,
    /// The text of an annotation.
    pub(super) text: String,
}

impl Sorted {
    /// Adds an attribute in place of any of its kind or key, so that the list stays short.
    fn add(&mut self, attribute: Attribute) {
        let identity = |attribute: Attribute| match attribute {
            Attribute::String { key, .. } => (None, key),
            _ => (attribute.kind(), Name::EMPTY),
        };
        self.attributes.retain(|&earlier| identity(earlier) != identity(attribute));
        self.attributes.push(attribute);
    }
}

/// Whether a decoration is dealt with where its target is translated, or is a hint that names no value.
pub(super) fn is_consumed(decoration: Decoration) -> bool {
    matches!(
        decoration,
        Decoration::LinkageAttributes
            | Decoration::SpecId
            | Decoration::Offset
            | Decoration::AliasScopeINTEL
            | Decoration::NoAliasINTEL
    )
}

fn fast_math_flags(mode: u32) -> Flags {
    if mode & FPFastMathMode::Fast.0 != 0 {
        return Flags::FAST;
    }
    let rows = attributes::FAST_MATH.iter().chain(attributes::EXTENDED_FAST_MATH).filter(|row| mode & row.spirv.0 != 0);
    rows.fold(Flags::NONE, |flags, row| flags | row.llvm)
}

impl Translator<'_> {
    pub(super) fn attachment(&mut self, kind: &'static str, operands: &[MetadataId]) -> Attachment {
        Attachment { kind: self.ir.names.intern(kind), node: self.ir.intern_node(operands) }
    }

    pub(super) fn decoration_attachment(&mut self, nodes: &[MetadataId]) -> Option<Attachment> {
        (!nodes.is_empty()).then(|| self.attachment(metadata::DECORATIONS, nodes))
    }

    /// Adds the operands of a decoration or an execution mode from `first` on, by the grammar.
    pub(super) fn operands_as_metadata(
        &mut self,
        inst: Inst<'_>,
        first: usize,
        out: &mut Vec<MetadataId>,
    ) -> Result<()> {
        let mut operands = Vec::new();
        self.spirv.walk(inst, |kind, range| operands.extend((range.start >= first).then_some((kind, range))));
        self.budget.spend(inst.words().len())?;
        for (kind, range) in operands {
            let word = inst.operand(range.start);
            let value = match (kind, self.entry(word)) {
                (Kind::LiteralString, _) => {
                    out.push(self.ir.string_metadata(&inst.string(range.start)));
                    continue;
                }
                // An undefined value stands for its type.
                (_, Entry::Type(ty)) if kind.is_id() => self.ir.intern_constant(ty, ConstantKind::Poison),
                _ if kind.is_id() => self.fixed(word)?,
                _ => {
                    out.extend(range.map(|index| self.ir.integer_metadata(inst.operand(index).into())));
                    continue;
                }
            };
            out.push(self.ir.intern_metadata(Metadata::Value(value)));
        }
        Ok(())
    }

    /// Keeps a decoration that LLVM has no form of its own for.
    fn keep(&mut self, annotation: Annotation<'_>, subject: Subject, sorted: &mut Sorted) -> Result<()> {
        /// A node takes about as long to make as so many instructions.
        const NODE: usize = 8;
        // A group can apply one long decoration many times.
        self.budget.spend(NODE + annotation.operands().len())?;
        let is_address = match subject {
            Subject::Instruction(id, _) => self.is_pointer(self.ir[id].ty),
            _ => matches!(subject, Subject::Variable),
        };
        if let Some(text) = super::annotations::text_of(annotation).filter(|_| is_address) {
            sorted.text += &text;
            return Ok(());
        }
        let mut operands = Vec::new();
        self.operands_as_metadata(annotation.inst, annotation.first_operand - 1, &mut operands)?;
        sorted.nodes.push(self.ir.intern_node(&operands));
        Ok(())
    }

    /// Sorts the decorations of ids that stand for one thing.
    pub(super) fn sort_decorations(&mut self, ids: &[Id], subject: Subject) -> Result<Sorted> {
        let decorations = self.decorations;
        let mut sorted = Sorted::default();
        for annotation in ids.iter().flat_map(|&id| decorations.of(id)).filter(|found| !is_consumed(found.decoration)) {
            self.budget.spend(1)?;
            if !self.take_natively(annotation, subject, &mut sorted)? {
                self.keep(annotation, subject, &mut sorted)?;
            }
        }
        if sorted.nodes.len() > 1 {
            let mut seen = foldhash::HashSet::default();
            sorted.nodes.retain(|&node| seen.insert(node));
        }
        Ok(sorted)
    }

    /// The attributes of each argument of a call through a pointer, which has no declaration to take them from.
    pub(super) fn argument_attributes(&mut self, call: Inst<'_>, result: TypeId) -> Result<Vec<AttributeSet>> {
        /// `ArgumentAttributeINTEL`, which Intel's compilers write and the grammar lacks. Its operands are the place of
        /// an argument and a `FunctionParameterAttribute`.
        const ARGUMENT_ATTRIBUTE: Decoration = Decoration(6409);
        let decorations = self.decorations;
        let arguments = call.operands_from(3);
        let mut lists: Vec<Sorted> = arguments.iter().map(|_| Sorted::default()).collect();
        for found in decorations.of(call.result()).filter(|found| found.decoration == ARGUMENT_ATTRIBUTE) {
            let position = found.operand(0) as usize;
            let &argument = arguments.get(position).ok_or_else(|| wrong_operands(call.op()))?;
            let subject = Subject::parameter(self.spirv.type_of(argument), position, result);
            self.take_parameter_attribute(FunctionParameterAttribute(found.operand(1)), subject, &mut lists[position])?;
        }
        Ok(lists.iter_mut().map(|sorted| self.ir.attribute_set(&mut sorted.attributes)).collect())
    }

    /// Turns a decoration into LLVM's own form of it, if there is one for this subject.
    fn take_natively(&mut self, annotation: Annotation<'_>, subject: Subject, sorted: &mut Sorted) -> Result<bool> {
        let (decoration, operand) = match (annotation.decoration, self.number(annotation.operand(0))) {
            (Decoration::AlignmentId, Some(bytes)) => (Decoration::Alignment, bytes),
            (Decoration::MaxByteOffsetId, Some(bytes)) => (Decoration::MaxByteOffset, bytes),
            (decoration, _) => (decoration, annotation.operand(0).into()),
        };
        let align = Align::from_bytes(operand).filter(|_| decoration == Decoration::Alignment);
        let is_pointer = |ty| self.ty(ty).is_ok_and(|ty| self.is_pointer(ty));
        match (decoration, subject, align) {
            // The name of the function that converts says these.
            (Decoration::FPRoundingMode | Decoration::SaturatedConversion, Subject::Instruction(_, op), _) => {
                return Ok(is_conversion(op));
            }
            (_, Subject::Instruction(id, _), _) => {
                return Ok(self.take_for_instruction(id, decoration, operand, sorted));
            }
            (_, Subject::Variable, Some(align)) => sorted.align = align,
            (Decoration::Constant, Subject::Variable, _) => sorted.is_constant = true,
            (_, Subject::Parameter { ty, .. }, Some(_))
            | (Decoration::MaxByteOffset, Subject::Parameter { ty, .. }, _)
                if is_pointer(ty) && operand != 0 =>
            {
                if let Some(kind) = attributes::PARAMETER_BYTES.to_llvm(decoration) {
                    sorted.add(Attribute::Int(kind, operand));
                }
            }
            (Decoration::FuncParamAttr, ..) => {
                return self.take_parameter_attribute(FunctionParameterAttribute(operand as u32), subject, sorted);
            }
            _ => {
                let Some(key) = attributes::STRINGS.to_llvm(decoration) else { return Ok(false) };
                let value = if annotation.operands().is_empty() {
                    Name::EMPTY
                } else {
                    self.ir.names.intern(&operand.to_string())
                };
                sorted.add(Attribute::String { key: self.ir.names.intern(key), value });
            }
        }
        Ok(true)
    }

    fn take_parameter_attribute(
        &mut self,
        attribute: FunctionParameterAttribute,
        subject: Subject,
        sorted: &mut Sorted,
    ) -> Result<bool> {
        let Some(kind) = attributes::PARAMETER.to_llvm(attribute) else { return Ok(false) };
        let (ty, list) = match subject {
            Subject::Parameter { ty, .. } => (self.ty(ty)?, &mut sorted.attributes),
            Subject::Function { result }
                if matches!(kind, AttributeKind::ZeroExt | AttributeKind::SignExt | AttributeKind::NoAlias) =>
            {
                (result, &mut sorted.result)
            }
            _ => return Ok(false),
        };
        // LLVM refuses these two together, and the second says more.
        if kind == AttributeKind::ReadNone {
            list.retain(|&attribute| attribute != Attribute::Flag(AttributeKind::ReadOnly));
        }
        let has = |kind| list.iter().any(|attribute| attribute.kind() == Some(kind));
        let attribute = match (kind, self.ir[ty], subject) {
            (AttributeKind::ZeroExt, Type::Int(_), _) if !has(AttributeKind::SignExt) => Attribute::Flag(kind),
            (AttributeKind::SignExt, Type::Int(_), _) if !has(AttributeKind::ZeroExt) => Attribute::Flag(kind),
            (AttributeKind::ZeroExt | AttributeKind::SignExt, ..) => return Ok(false),
            (AttributeKind::StructRet, _, Subject::Parameter { may_return: false, .. }) => return Ok(false),
            (AttributeKind::ByVal | AttributeKind::StructRet, Type::Pointer(_), Subject::Parameter { ty, .. }) => {
                match self.pointee(ty) {
                    Some(pointee) => Attribute::Type(kind, self.ty(pointee)?),
                    None if kind == AttributeKind::StructRet => return Ok(false),
                    None => {
                        return Err(Error::unsupported(
                            "an untyped pointer is passed by value, so the size of the copy is unknown",
                        )
                        .with_help("give the parameter a typed pointer"));
                    }
                }
            }
            (AttributeKind::ReadOnly, ..) if has(AttributeKind::ReadNone) => return Ok(true),
            (_, Type::Pointer(_), _) => Attribute::Flag(kind),
            _ => return Ok(false),
        };
        if !has(kind) {
            list.push(attribute);
        }
        Ok(true)
    }

    fn take_for_instruction(
        &self,
        id: InstructionId,
        decoration: Decoration,
        operand: u64,
        sorted: &mut Sorted,
    ) -> bool {
        use llvm::Op;
        let llvm::Instruction { op, ty, .. } = self.ir[id];
        match (decoration, op) {
            (Decoration::Alignment, Op::Alloca { .. }) => sorted.align = Align::from_bytes(operand).unwrap_or_default(),
            (Decoration::NoSignedWrap | Decoration::NoUnsignedWrap, _) => {
                if let Op::Binary { op: BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl, .. } = op {
                    sorted.flags |= attributes::WRAP.to_llvm(decoration).unwrap_or_default();
                }
            }
            // LLVM 19 has no flags on conversions.
            (Decoration::FPFastMathMode, Op::Cast { op: CastOp::FPExt | CastOp::FPTrunc, .. }) => {}
            (Decoration::FPFastMathMode, _) => {
                let compares = matches!(op, Op::Compare { predicate, .. } if predicate.is_float());
                if compares || self.is_float(ty) && !matches!(op, Op::Cast { .. }) {
                    sorted.flags |= fast_math_flags(operand as u32);
                }
            }

            _ => return false,
        }
        true
    }

    /// Puts the decorations of the result of `inst`, and those of the member that it points to, on `target`.
    pub(super) fn decorate(
        &mut self,
        inst: Inst<'_>,
        target: InstructionId,
        of_member: Vec<Annotation<'_>>,
    ) -> Result<()> {
        let subject = Subject::Instruction(target, inst.op());
        let mut sorted = self.sort_decorations(&[inst.result()], subject)?;
        for annotation in of_member {
            self.keep(annotation, subject, &mut sorted)?;
        }
        if !sorted.text.is_empty() {
            self.annotate(target.into(), &sorted.text)?;
        }
        let op = &mut self.ir[target].op;
        op.flags_mut().into_iter().for_each(|flags| *flags |= sorted.flags);
        if let llvm::Op::Alloca { align, .. } = op {
            *align = sorted.align.max(*align);
        }
        if let Some(attachment) = self.decoration_attachment(&sorted.nodes) {
            self.attach(target, attachment);
        }
        Ok(())
    }

    pub(super) fn attach(&mut self, target: InstructionId, attachment: Attachment) {
        let attachments = [&self.ir[self.ir[target].attachments], &[attachment]].concat();
        self.ir[target].attachments = self.ir.attachment_lists.add(&attachments);
    }
}
