//! Decorations from attributes and from metadata.

use super::memory::alignment_word;
use super::{Shape, Translator, Val};
use crate::calls::{attributes, metadata, right_of};
use crate::error::{Error, Result};
use crate::llvm::{
    self, Attachment, Attribute, AttributeSet, CallingConvention, ConstantKind, FloatKind, GlobalId, List,
};
use crate::llvm::{MetadataId, Type};
use crate::options::Permission;
use crate::spirv::grammar::{Enumerant, Kind, Quantifier};
use crate::spirv::{
    Decoration, FPDenormMode, FPOperationMode, FPRoundingMode, FunctionParameterAttribute, Id, Op, string_words,
};

/// The modes in the bits of the attribute `VCFloatControl`, for one width of float.
pub(super) struct FloatControl {
    pub(super) width: u32,
    pub(super) rounding: FPRoundingMode,
    pub(super) denormals: FPDenormMode,
    pub(super) operation: FPOperationMode,
}

/// Whether leaving a decoration out changes how fast the code is and nothing else.
fn is_hint(info: &Enumerant) -> bool {
    info.name.ends_with("ALTERA") || info.name.starts_with("CacheControl") || info.name.ends_with("Wrap")
}

impl Translator<'_> {
    /// Adds a decoration that is only a hint, if the options ask for what it needs. Says whether they do.
    pub(super) fn hint(&mut self, target: Id, decoration: Decoration, operands: &[u32]) -> bool {
        let is_welcome = self.permission_of(decoration.info()) == Permission::Always;
        if is_welcome {
            self.out.decorate(target, decoration, operands);
        }
        is_welcome
    }

    /// Whether `!spirv.Decorations` has this decoration, which then stands in place of one that would be derived.
    #[inline]
    pub(super) fn is_declared(&self, attachments: List<Attachment>, decoration: Decoration) -> bool {
        !attachments.is_empty()
            && self.ir.attached(attachments, metadata::DECORATIONS).any(|list| self.lists(list, decoration))
    }

    fn lists(&self, list: MetadataId, decoration: Decoration) -> bool {
        let number = |&node: &MetadataId| self.ir.metadata_unsigned(*self.ir.node(node).first()?);
        self.decoration_nodes(&list).iter().any(|node| number(node) == Some(decoration.0.into()))
    }

    /// The decorations in a list. Some producers write a single one in place of the list.
    fn decoration_nodes<'n>(&'n self, list: &'n MetadataId) -> &'n [MetadataId] {
        match self.ir.node(*list) {
            [first, ..] if self.ir.metadata_value(*first).is_some() => std::slice::from_ref(list),
            nodes => nodes,
        }
    }

    fn decorate_from_list(&mut self, target: Id, list: MetadataId) -> Result<()> {
        for node in self.decoration_nodes(&list).to_vec() {
            self.decorate_from_node(target, self.ir.node(node))?;
        }
        Ok(())
    }

    fn decorate_from_node(&mut self, target: Id, node: &[MetadataId]) -> Result<()> {
        // SYCL follows a decoration that has no operands with whether it applies.
        let is_flag = |number| Decoration(number as u32).info().is_some_and(|info| info.parameters.is_empty());
        let node = match *node {
            [number, applies] if self.ir.metadata_unsigned(number).is_some_and(is_flag) => {
                match self.ir.metadata_unsigned(applies) {
                    Some(0) => return Ok(()),
                    _ => &node[..1],
                }
            }
            _ => node,
        };
        let (info, operands) = self.enumerant_from_node(Kind::Decoration, node)?;
        if !is_hint(info) || self.permission_of(Some(info)) != Permission::Never {
            self.out.decorate(target, Decoration(info.value), &operands);
        }
        Ok(())
    }

    /// Reads the number of a decoration or an execution mode, and the operands that follow it, by the grammar.
    pub(super) fn enumerant_from_node(
        &mut self,
        kind: Kind,
        node: &[MetadataId],
    ) -> Result<(&'static Enumerant, Vec<u32>)> {
        let ir = self.ir;
        let Some(number) = node.first().and_then(|&first| ir.metadata_unsigned(first)) else {
            return Err(Error::malformed(format!("the metadata of a {kind:?} does not start with its number"))
                .with_help("write each as `!{i32 number, operands…}`, in a list `!{!0, !1, …}`"));
        };
        let Some(info) = u32::try_from(number).ok().and_then(|number| kind.enumerant(number)) else {
            return Err(Error::unsupported(format!("the metadata names {kind:?} {number}, which is not known")));
        };
        let wrong = || {
            let kinds: Vec<String> = info.parameters.iter().map(|parameter| format!("{:?}", parameter.kind)).collect();
            Error::malformed(format!("the metadata of {kind:?} {} has the wrong operands", info.name))
                .with_help(format!("it takes these: [{}]", kinds.join(", ")))
        };
        let (mut given, mut words) = (node[1..].iter().peekable(), Vec::new());
        for parameter in info.parameters {
            if parameter.quantifier == Quantifier::One && given.peek().is_none() {
                return Err(wrong());
            }
            let count = if parameter.quantifier == Quantifier::Any { usize::MAX } else { 1 };
            for &operand in given.by_ref().take(count) {
                self.metadata_operand(parameter.kind, operand, &mut words)?.ok_or_else(wrong)?;
            }
        }
        if given.next().is_some() { Err(wrong()) } else { Ok((info, words)) }
    }

    /// Adds the words of an operand of this kind, or gives `None` if the metadata is no such thing.
    fn metadata_operand(&mut self, kind: Kind, operand: MetadataId, words: &mut Vec<u32>) -> Result<Option<()>> {
        let ir = self.ir;
        // An id may be wrapped in a node of its own.
        let operand = if let &[only] = ir.node(operand) { only } else { operand };
        let value = ir.metadata_value(operand).filter(|&value| !self.constants.is_computed(value));
        let word = match (kind, ir.metadata_string(operand), value) {
            (Kind::LiteralString, text, _) => {
                return Ok(text
                    .filter(|text| !text.contains('\0'))
                    .map(|text| words.extend(string_words(text.as_bytes()))));
            }
            (Kind::LiteralFloat, ..) => {
                self.float_literal(operand).or(ir.metadata_unsigned(operand).map(|bits| bits as u32))
            }
            // An undefined value stands for its type.
            (_, _, Some(value)) if kind.is_id() => Some(match ir.constant(value) {
                Some(ConstantKind::Undef | ConstantKind::Poison) => {
                    self.ty(ir.type_of(value)).map(|ty| self.type_id(ty))?
                }
                _ => self.operand(value)?.id,
            }),
            (_, Some(name), _) => kind.named(name).map(|enumerant| enumerant.value),
            _ => ir.metadata_unsigned(operand).map(|number| number as u32),
        };
        let is_known =
            |&word: &u32| !kind.is_enum() || kind.values_in(word).all(|value| kind.enumerant(value).is_some());
        Ok(word.filter(is_known).map(|word| words.push(word)))
    }

    fn float_literal(&self, operand: MetadataId) -> Option<u32> {
        let value = self.ir.metadata_value(operand)?;
        match (self.ir[self.ir.type_of(value)], self.ir.constant(value)?) {
            (Type::Float(FloatKind::Float), &ConstantKind::Float(bits)) => Some(bits as u32),
            (Type::Float(FloatKind::Double), &ConstantKind::Float(bits)) => {
                Some((f64::from_bits(bits) as f32).to_bits())
            }
            _ => None,
        }
    }

    /// The integers of a node, as many as `enumerant` takes. Missing ones are `default`.
    pub(super) fn integers_for(&self, enumerant: Option<&Enumerant>, node: MetadataId, default: u32) -> Vec<u32> {
        let given =
            self.ir.node(node).iter().map(|&operand| self.ir.metadata_unsigned(operand).map_or(default, |n| n as u32));
        given.chain(std::iter::repeat(default)).take(enumerant.map_or(0, |info| info.parameters.len())).collect()
    }

    /// Decorates the result of the present instruction by its metadata. One that is not its own is copied first.
    pub(super) fn decorate_result(&mut self, mut result: Val, mut is_own: bool) -> Result<Val> {
        let ir = self.ir;
        for list in ir.attached(self.body.attachments, metadata::DECORATIONS) {
            if !std::mem::replace(&mut is_own, true) {
                result = self.emit(Op::CopyObject, result.ty, &[result.id]);
            }
            self.decorate_from_list(result.id, list)?;
        }
        let allowed_error = ir.attached(self.body.attachments, "fpmath").next();
        if let Some(ulps) = allowed_error.and_then(|node| self.float_literal(*ir.node(node).first()?))
            && is_own
            && !self.is_declared(self.body.attachments, Decoration::FPMaxErrorDecorationINTEL)
        {
            self.hint(result.id, Decoration::FPMaxErrorDecorationINTEL, &[ulps]);
        }
        Ok(result)
    }

    /// A copy of operand `position` of the present instruction that bears its cache controls, if it has any.
    pub(super) fn with_cache_controls(&mut self, mut pointer: Val, position: usize) -> Result<Val> {
        let (ir, original) = (self.ir, pointer);
        for list in ir.attached(self.body.attachments, metadata::CACHE_CONTROLS) {
            for &node in ir.node(list) {
                let Some((&operand, decoration)) = ir.node(node).split_last() else { continue };
                if ir.metadata_unsigned(operand) == Some(position as u64)
                    && matches!(self.shape(pointer.ty), Shape::Pointer(..))
                    && self.permission_of(Decoration::CacheControlLoadINTEL.info()) == Permission::Always
                {
                    if pointer == original {
                        pointer = self.copy_pointer(pointer);
                    }
                    self.decorate_from_node(pointer.id, decoration)?;
                }
            }
        }
        Ok(pointer)
    }

    /// The same address under a new id. Runtimes look for cache controls on an access chain.
    pub(super) fn copy_pointer(&mut self, pointer: Val) -> Val {
        let zero = self.word(0);
        self.emit(Op::PtrAccessChain, pointer.ty, &[pointer.id, zero.id])
    }

    /// Decorates a function or variable by its metadata and its string attributes.
    pub(super) fn decorate_global(&mut self, target: Id, global: &llvm::Global, set: AttributeSet) -> Result<()> {
        let ir = self.ir;
        self.string_attributes(target, set);
        let is_kernel =
            global.as_function().is_some_and(|function| function.convention == CallingConvention::SPIR_KERNEL);
        for FloatControl { width, rounding, denormals, operation } in self.float_controls(set).filter(|_| !is_kernel) {
            self.out.decorate(target, Decoration::FunctionDenormModeINTEL, &[width, denormals.0]);
            self.out.decorate(target, Decoration::FunctionRoundingModeINTEL, &[width, rounding.0]);
            self.out.decorate(target, Decoration::FunctionFloatingPointModeINTEL, &[width, operation.0]);
        }
        for &Attachment { kind, node } in &ir[global.attachments] {
            let first = |node| ir.node(node).first().and_then(|&first| ir.metadata_unsigned(first)).unwrap_or(0) as u32;
            match (&ir[kind], right_of(metadata::GLOBAL_DECORATIONS, &ir[kind])) {
                (metadata::DECORATIONS, _) => self.decorate_from_list(target, node)?,
                (_, Some(decoration)) if !self.is_declared(global.attachments, decoration) => {
                    let operands = self.integers_for(decoration.info(), node, 0);
                    if !operands.is_empty() || first(node) != 0 {
                        self.hint(target, decoration, &operands);
                    }
                }
                ("prefer_dsp", _) => {
                    let propagates =
                        ir.attached(global.attachments, "propagate_dsp_preference").next().map_or(0, first);
                    self.hint(target, Decoration::MathOpDSPModeALTERA, &[first(node), propagates]);
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn float_controls(&self, set: AttributeSet) -> impl Iterator<Item = FloatControl> + use<> {
        const ROUNDING: [FPRoundingMode; 4] =
            [FPRoundingMode::RTE, FPRoundingMode::RTP, FPRoundingMode::RTN, FPRoundingMode::RTZ];
        /// For each width, the bit that keeps its denormals.
        const KEEPS_DENORMALS: [(u32, u32); 3] = [(64, 1 << 6), (32, 1 << 7), (16, 1 << 10)];
        let bits = self.ir.number_attribute::<u32>(set, "VCFloatControl");
        bits.into_iter().flat_map(|bits| {
            KEEPS_DENORMALS.map(|(width, keeps)| FloatControl {
                width,
                rounding: ROUNDING[(bits >> 4) as usize % ROUNDING.len()],
                denormals: if bits & keeps != 0 { FPDenormMode::Preserve } else { FPDenormMode::FlushToZero },
                operation: if bits & 1 != 0 { FPOperationMode::ALT } else { FPOperationMode::IEEE },
            })
        })
    }

    fn string_attributes(&mut self, target: Id, set: AttributeSet) {
        let ir = self.ir;
        for attribute in &ir[set] {
            let &Attribute::String { key, .. } = attribute else { continue };
            let Some(decoration) = right_of(attributes::STRINGS, &ir[key]) else { continue };
            if self.permission_of(decoration.info()) != Permission::Never {
                let count = decoration.info().map_or(0, |info| info.parameters.len().min(1));
                self.out.decorate(target, decoration, &[ir.number_attribute(set, &ir[key]).unwrap_or(0)][..count]);
            }
        }
    }

    /// Decorates a parameter or a function's result by its attributes.
    pub(super) fn parameter_attributes(&mut self, target: Val, set: AttributeSet) {
        let (is_pointer, is_integer) =
            (matches!(self.shape(target.ty), Shape::Pointer(..)), self.is_integer(target.ty));
        for &attribute in &self.ir[set] {
            let Some(kind) = attribute.kind() else { break };
            if let Some(parameter) = right_of(attributes::PARAMETER, kind) {
                let extends = matches!(parameter, FunctionParameterAttribute::Zext | FunctionParameterAttribute::Sext);
                if if extends { is_integer } else { is_pointer } {
                    self.out.decorate(target.id, Decoration::FuncParamAttr, &[parameter.0]);
                }
            }
        }
    }

    pub(super) fn decorate_parameter(&mut self, function: GlobalId, index: usize, parameter: Val) -> Result<()> {
        let ir = self.ir;
        let attachments = ir[function].attachments;
        let entries = |kind| ir.attached(attachments, kind).filter_map(move |node| ir.node(node).get(index).copied());
        let declared: Vec<MetadataId> = entries(metadata::PARAMETER_DECORATIONS).collect();
        let set = ir.parameter_attributes(self.body.function.attributes, index);
        self.parameter_attributes(parameter, set);
        self.string_attributes(parameter.id, set);
        declared.iter().try_for_each(|&list| self.decorate_from_list(parameter.id, list))?;
        if !matches!(self.shape(parameter.ty), Shape::Pointer(..)) {
            return Ok(());
        }
        for &attribute in &ir[set] {
            let Attribute::Int(kind, bytes @ 1..) = attribute else { continue };
            match right_of(attributes::PARAMETER_BYTES, kind) {
                Some(decoration) if declared.iter().any(|&list| self.lists(list, decoration)) => {}
                Some(Decoration::Alignment) => {
                    self.out.decorate(parameter.id, Decoration::Alignment, &[alignment_word(bytes)])
                }
                Some(decoration) if self.target.byte_offsets && bytes <= u32::MAX.into() => {
                    self.out.decorate(parameter.id, decoration, &[bytes as u32]);
                }
                _ => {}
            }
        }
        for words in entries("kernel_arg_type_qual").filter_map(|entry| ir.metadata_string(entry)) {
            for word in words.split(' ') {
                match right_of(metadata::ARGUMENT_QUALIFIERS, word) {
                    Some(decoration) => self.out.decorate(parameter.id, decoration, &[]),
                    None if word == "restrict" => {
                        self.out.decorate(
                            parameter.id,
                            Decoration::FuncParamAttr,
                            &[FunctionParameterAttribute::NoAlias.0],
                        );
                    }
                    None => {}
                }
            }
        }
        // -1 stands for no location.
        let location = entries("kernel_arg_buffer_location").find_map(|entry| ir.as_signed(ir.metadata_value(entry)?));
        if let Some(location @ 0..) = location
            && !declared.iter().any(|&list| self.lists(list, Decoration::BufferLocationALTERA))
        {
            self.hint(parameter.id, Decoration::BufferLocationALTERA, &[location as u32]);
        }
        let aligned = FunctionParameterAttribute::RuntimeAlignedALTERA;
        if entries("kernel_arg_runtime_aligned").any(|entry| ir.metadata_unsigned(entry) == Some(1))
            && self.permission_of(aligned.info()) == Permission::Always
        {
            self.out.decorate(parameter.id, Decoration::FuncParamAttr, &[aligned.0]);
        }
        Ok(())
    }
}
