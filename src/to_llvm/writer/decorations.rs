//! Decorations. Each becomes an attribute, a flag or an alignment where LLVM has one, and else metadata.

use super::annotations::text_of;
use super::{Entry, Writer};
use crate::calls::{Mapping, attributes, metadata};
use crate::error::{Error, Result};
use crate::llvm::{self, InstructionId, Metadata, MetadataId, Name, Type, TypeId};
use crate::llvm::{Align, Attachment, Attribute, AttributeKind, AttributeSet, BinaryOp, Flags};
use crate::notes::{Keep, Notes};
use crate::spirv::grammar::Kind;
use crate::spirv::{self, Inst, Text, view};
use crate::spirv::{Annotation, Decoration, FPFastMathMode, FunctionParameterAttribute, Id};
use crate::to_llvm::input::instructions::{is_consumed, result_of};
use crate::to_llvm::refusals::wrong_operands;

/// What is decorated.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Variable,
    Function {
        result: TypeId,
    },
    /// `may_return` tells whether LLVM allows `sret` in its place.
    Parameter {
        ty: spirv::TypeId,
        may_return: bool,
    },
    /// What gives the result of a SPIR-V instruction with this opcode.
    Instruction(InstructionId, spirv::Op),
}

impl Subject {
    /// The parameter of type `ty` at `position`, in a function that gives `result`.
    pub(crate) fn parameter(ty: spirv::TypeId, position: usize, result: TypeId) -> Self {
        Subject::Parameter { ty, may_return: position < 2 && result == TypeId::VOID }
    }
}

/// The decorations of one thing, by what they become.
#[derive(Default)]
pub(crate) struct Sorted {
    pub(crate) attributes: Vec<Attribute>,
    /// The attributes of the result of a function.
    pub(crate) result: Vec<Attribute>,
    pub(crate) align: Align,
    pub(crate) is_constant: bool,
    pub(crate) flags: Flags,
    pub(crate) nodes: Vec<MetadataId>,
    /// The text of an annotation.
    pub(crate) text: String,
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

/// Whether a decoration is still true, and still allowed, on what stands for its target in the IR.
fn outlasts(annotation: Annotation<'_>, subject: Subject) -> bool {
    use Decoration as D;
    match annotation.decoration {
        // The initial value of a function's variable becomes a store.
        D::NonWritable => false,
        D::Constant => !matches!(subject, Subject::Instruction(..)),
        // The pointer to a member declares no memory, and has no layout.
        D::Volatile | D::Coherent | D::Restrict | D::Aliased | D::NonReadable | D::BuiltIn => {
            annotation.member.is_none()
        }
        D::RowMajor | D::ColMajor | D::MatrixStride => false,
        _ => true,
    }
}

fn fast_math_flags(mode: u32) -> Flags {
    if mode & FPFastMathMode::Fast.0 != 0 {
        return Flags::FAST;
    }
    let rows = attributes::FAST_MATH.iter().chain(attributes::EXTENDED_FAST_MATH).filter(|row| mode & row.spirv.0 != 0);
    rows.fold(Flags::NONE, |flags, row| flags | row.llvm)
}

impl<'m> Writer<'m> {
    pub(crate) fn decoration_attachment(&mut self, nodes: &[MetadataId]) -> Option<Attachment> {
        (!nodes.is_empty()).then(|| self.ir.attachment(metadata::DECORATIONS, nodes))
    }

    /// Adds the operands of a decoration or an execution mode from `first` on, by the grammar.
    pub(super) fn operands_as_metadata(
        &mut self,
        inst: Inst<'_>,
        first: usize,
        out: &mut Vec<MetadataId>,
    ) -> Result<()> {
        let mut operands = Vec::new();
        self.input.spirv.walk(inst, |kind, range| operands.extend((range.start >= first).then_some((kind, range))));
        self.budget.spend(inst.words().len())?;
        for (kind, range) in operands {
            let id = inst.id(range.start);
            let value = match (kind, self.entry(id)) {
                (Kind::LiteralString, _) => {
                    out.push(self.ir.string_metadata(&Text::first_of(inst.operands_from(range.start)).to_string()));
                    continue;
                }
                // A poison value stands for its type.
                (_, Entry::Type(ty)) if kind.is_id() => self.ir.poison(ty),
                _ if kind.is_id() => self.fixed(id)?,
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
    pub(crate) fn keep(&mut self, annotation: Annotation<'_>, subject: Subject, sorted: &mut Sorted) -> Result<()> {
        /// A node takes about as long to make as so many instructions.
        const NODE: usize = 8;
        // A group can apply one long decoration many times.
        self.budget.spend(NODE + annotation.operands().len())?;
        if !outlasts(annotation, subject) {
            // Each access says so.
            if annotation.decoration != Decoration::Volatile {
                self.notes.dropped(format_args!("the decoration {:?}", annotation.decoration), Keep::Nothing);
            }
            return Ok(());
        }
        let is_address = match subject {
            Subject::Instruction(id, _) => self.ir.is_pointer(self.ir[id].ty),
            _ => matches!(subject, Subject::Variable),
        };
        if let Some(text) = text_of(annotation).filter(|_| is_address) {
            sorted.text += &text;
            return Ok(());
        }
        let mut operands = Vec::new();
        self.operands_as_metadata(annotation.inst, annotation.first_operand - 1, &mut operands)?;
        sorted.nodes.push(self.ir.intern_node(&operands));
        Ok(())
    }

    /// Sorts the decorations of ids that stand for one thing.
    pub(crate) fn sort_decorations(&mut self, ids: impl IntoIterator<Item = Id>, subject: Subject) -> Result<Sorted> {
        let decorations = &self.input.decorations;
        let mut sorted = Sorted::default();
        for annotation in
            ids.into_iter().flat_map(|id| decorations.of(id)).filter(|found| !is_consumed(found.decoration))
        {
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
    pub(crate) fn argument_attributes(&mut self, call: Inst<'_>, result: TypeId) -> Result<Vec<AttributeSet>> {
        /// `ArgumentAttributeINTEL`, which Intel's compilers write and the grammar lacks. Its operands are the place of
        /// an argument and a `FunctionParameterAttribute`.
        const ARGUMENT_ATTRIBUTE: Decoration = Decoration(6409);
        let decorations = &self.input.decorations;
        let arguments = view::FunctionCall::of(call).arguments;
        let mut lists: Vec<Sorted> = arguments.iter().map(|_| Sorted::default()).collect();
        for found in decorations.of(result_of(call)).filter(|found| found.decoration == ARGUMENT_ATTRIBUTE) {
            let position = found.operand(0) as usize;
            let &argument = arguments.get(position).ok_or_else(|| wrong_operands(call.op()))?;
            let subject = Subject::parameter(self.input.spirv.type_of(argument), position, result);
            self.take_parameter_attribute(FunctionParameterAttribute(found.operand(1)), subject, &mut lists[position])?;
        }
        Ok(lists.iter_mut().map(|sorted| self.ir.attribute_set(&mut sorted.attributes)).collect())
    }

    /// Turns a decoration into LLVM's own form of it, if there is one for this subject.
    fn take_natively(&mut self, annotation: Annotation<'_>, subject: Subject, sorted: &mut Sorted) -> Result<bool> {
        let (decoration, operand) = match (annotation.decoration, self.number(Id::from_word(annotation.operand(0)))) {
            (Decoration::AlignmentId, Some(bytes)) => (Decoration::Alignment, bytes),
            (decoration, _) => (decoration, annotation.operand(0).into()),
        };
        let align = Align::from_bytes(operand).filter(|_| decoration == Decoration::Alignment);
        let is_pointer = |ty| self.ty(ty).is_ok_and(|ty| self.ir.is_pointer(ty));
        match (decoration, subject, align) {
            // The name of the function that converts says these.
            (Decoration::FPRoundingMode | Decoration::SaturatedConversion, Subject::Instruction(_, op), _) => {
                return Ok(op.is_conversion());
            }
            (_, Subject::Instruction(id, _), _) => {
                return Ok(take_for_instruction(&self.ir, id, decoration, operand, sorted, &mut self.notes));
            }
            (_, Subject::Variable, Some(align)) => sorted.align = align,
            (Decoration::Constant, Subject::Variable, _) => sorted.is_constant = true,
            (_, Subject::Parameter { ty, .. }, Some(_)) if is_pointer(ty) => {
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
                match self.input.pointee(ty) {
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

    /// LLVM's types bear no metadata, so the decorations of a member go to each pointer to it.
    pub(crate) fn member_decorations(&mut self, structure: spirv::TypeId, field: u32) -> Result<Vec<Annotation<'m>>> {
        let mut kept = Vec::new();
        if !self.input.decorations.any(structure) {
            return Ok(kept);
        }
        let members = self.types.member_decorations.entry(structure).or_default();
        if members.is_empty() {
            members.extend(self.input.decorations.of(structure.id()));
            members.sort_by_key(|found| found.member);
            self.budget.spend(members.len())?;
        }
        let first = members.partition_point(|found| found.member < Some(field));
        for &found in members[first..].iter().take_while(|found| found.member == Some(field)) {
            self.budget.spend(1)?;
            if !is_consumed(found.decoration) {
                kept.push(found);
            }
        }
        Ok(kept)
    }
}

fn take_for_instruction(
    ir: &llvm::Module<'_>,
    id: InstructionId,
    decoration: Decoration,
    operand: u64,
    sorted: &mut Sorted,
    notes: &mut Notes,
) -> bool {
    use llvm::Op;
    let llvm::Instruction { op, ty, .. } = ir[id];
    let is_on_floats = match op {
        Op::Compare { predicate, .. } => predicate.is_float(),
        // LLVM 19 has no flags on conversions.
        Op::Cast { .. } => false,
        Op::Binary { .. } | Op::FNeg { .. } | Op::Select { .. } | Op::Phi { .. } | Op::Call(_) => ir.is_float(ty),
        _ => false,
    };
    match (decoration, op) {
        (Decoration::Alignment, Op::Alloca { .. }) => sorted.align = Align::from_bytes(operand).unwrap_or_default(),
        (
            Decoration::NoSignedWrap | Decoration::NoUnsignedWrap,
            Op::Binary { op: BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl, .. },
        ) => sorted.flags |= attributes::WRAP.to_llvm(decoration).unwrap_or_default(),
        (Decoration::FPFastMathMode, _) if is_on_floats => sorted.flags |= fast_math_flags(operand as u32),
        (Decoration::NoSignedWrap | Decoration::NoUnsignedWrap | Decoration::FPFastMathMode, _) => {
            notes.dropped(format_args!("the decoration {decoration:?} on `{}`", op.keyword()), Keep::Nothing);
        }
        _ => return false,
    }
    true
}
