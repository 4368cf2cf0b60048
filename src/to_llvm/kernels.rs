//! Entry points, their execution modes, and the metadata from which runtimes learn of their arguments.

use rustc_hash::{FxHashMap, FxHashSet};

use super::symbols::Function;
use super::{Entry, Translator};
use crate::calls::types::{ACCESS_QUALIFIERS, MANGLED};
use crate::calls::{left_of, metadata};
use crate::error::{Error, Result};
use crate::llvm::{
    Attachment, CallingConvention, ConstantKind, GlobalId, Metadata, MetadataId, Name, Type, TypeId, ValueKind,
};
use crate::spirv::{AccessQualifier, Decoration, ExecutionMode, FunctionParameterAttribute, Id, Inst, Op, Section};

/// The modes that OpenCL C has attributes for, and runtimes read from the kernel's own metadata.
const OWN_MODES: [ExecutionMode; 3] =
    [ExecutionMode::LocalSize, ExecutionMode::LocalSizeHint, ExecutionMode::SubgroupSize];

impl<'m> Translator<'m> {
    /// The name of each kernel, and the entry points that are left out because they only call their namesakes.
    /// `calls` counts the calls of each function.
    pub(super) fn find_kernels(
        &mut self,
        functions: &mut [Function<'m>],
        calls: &[u8],
    ) -> Result<(FxHashMap<Id, Name>, FxHashSet<Id>)> {
        let positions: FxHashMap<Id, usize> =
            functions.iter().map(|function| function.header.result()).zip(0..).collect();
        let entries = || self.spirv.section(Section::EntryPoints).iter();
        let entered: FxHashSet<Id> = entries().map(|inst| inst.operand(1)).collect();
        let (mut kernels, mut wrappers) = (FxHashMap::default(), FxHashSet::default());
        for inst in entries() {
            let mut id = inst.operand(1);
            let position = positions
                .get(&id)
                .filter(|&&at| inst.op() == Op::EntryPoint && functions[at].section == Section::Definitions);
            let entry =
                functions[*position.ok_or_else(|| Error::malformed("an entry point is not a function with a body"))?];
            if calls[id as usize] > 0 {
                return Err(Error::malformed("an entry point is also called").about(id));
            }
            let name = self.symbol_name(&inst.string_bytes(2))?;
            if let Some(&inner) = self
                .sole_callee(&entry)
                .filter(|callee| !entered.contains(callee))
                .and_then(|callee| positions.get(&callee))
            {
                let inner = &mut functions[inner];
                let callee = inner.header.result();
                let is_namesake = self.linkage(callee)?.map_or(self.name(callee), |(name, _)| name) == name;
                let is_alike =
                    inner.section == Section::Definitions && inner.header.argument(1) == entry.header.argument(1);
                if is_namesake && is_alike && calls[callee as usize] == 1 {
                    inner.wrapper = Some((id, entry.offset));
                    wrappers.insert(id);
                    id = callee;
                }
            }
            if kernels.insert(id, name).is_some() {
                return Err(Error::unsupported("one function is two entry points")
                    .with_help("give each a function of its own")
                    .about(id));
            }
        }
        Ok((kernels, wrappers))
    }

    /// The function to which `function` passes its parameters, if that is all that it does.
    fn sole_callee(&self, function: &Function<'m>) -> Option<Id> {
        let parameters = self.parameters(function.section, function.offset);
        let is_inert = |inst: &Inst<'_>| match inst.op() {
            Op::ExtInst => self.sets.contains_key(&inst.argument(0)),
            op => matches!(op, Op::FunctionParameter | Op::Label | Op::Line | Op::NoLine),
        };
        let mut code = self.code_at(function.section, function.offset).filter(|inst| !is_inert(inst));
        let call = code.next().filter(|call| call.op() == Op::FunctionCall)?;
        let (&callee, arguments) = call.arguments().split_first()?;
        let passes_on = arguments.iter().copied().eq(parameters.iter().map(|parameter| parameter.result()));
        (passes_on && code.take(2).map(Inst::op).eq([Op::Return, Op::FunctionEnd])).then_some(callee)
    }

    pub(super) fn entry_points(&mut self) -> Result<()> {
        let (mut own, mut listed, mut may_contract) =
            (FxHashMap::<GlobalId, Vec<Attachment>>::default(), Vec::new(), true);
        for inst in self.spirv.section(Section::ExecutionModes).iter() {
            let (kernel, mode) = (self.fixed(inst.operand(0))?, ExecutionMode(inst.operand(1)));
            let ValueKind::Global(global) = kernel.kind() else { return Err(super::wrong_operands(inst.op())) };
            may_contract &= mode != ExecutionMode::ContractionOff;
            match self.mode_attachment(mode, inst.operands_from(2))? {
                Some(attachment) => own.entry(global).or_default().push(attachment),
                None => {
                    let mut operands = vec![self.ir.intern_metadata(Metadata::Value(kernel))];
                    self.operands_as_metadata(inst, 1, &mut operands).map_err(|error| error.about(inst.operand(0)))?;
                    listed.push(self.ir.intern_node(&operands));
                }
            }
        }
        if !listed.is_empty() {
            self.add_named(metadata::EXECUTION_MODE, &listed);
        }
        if may_contract {
            self.add_named("opencl.enable.FP_CONTRACT", &[]);
        }
        for position in 0..self.symbols.functions.len() {
            let function = self.symbols.functions[position];
            let is_kernel = |&global: &GlobalId| {
                self.ir[global].as_function().is_some_and(|f| f.convention == CallingConvention::SPIR_KERNEL)
            };
            if let Some(global) = function.global.filter(is_kernel) {
                let mut attachments = self.ir[self.ir[global].attachments].to_vec();
                attachments.extend(self.argument_metadata(&function, global)?);
                attachments.extend(own.remove(&global).unwrap_or_default());
                self.ir[global].attachments = self.ir.attachment_lists.add(&attachments);
            }
        }
        Ok(())
    }

    fn mode_attachment(&mut self, mode: ExecutionMode, operands: &[u32]) -> Result<Option<Attachment>> {
        let numbers: Option<Vec<u32>> =
            operands.iter().map(|&id| self.number(id).map(|number| number as u32)).collect();
        let (mode, operands) = match (mode, &numbers) {
            (ExecutionMode::LocalSizeId, Some(numbers)) => (ExecutionMode::LocalSize, &numbers[..]),
            (ExecutionMode::LocalSizeHintId, Some(numbers)) => (ExecutionMode::LocalSizeHint, &numbers[..]),
            _ => (mode, operands),
        };
        if let (ExecutionMode::VecTypeHint, &[hint]) = (mode, operands) {
            let Some((is_float, width)) = left_of(metadata::VECTOR_HINTS, hint & 0xffff) else { return Ok(None) };
            let floats = [TypeId::HALF, TypeId::FLOAT, TypeId::DOUBLE];
            let scalar = match floats.into_iter().find(|&ty| is_float && self.width(ty) == width) {
                Some(float) => float,
                None => self.ir.int_type(width.into())?,
            };
            let ty = if hint >> 16 == 0 { scalar } else { self.ir.vector_type(scalar, (hint >> 16).into())? };
            let example = self.ir.intern_constant(ty, ConstantKind::Undef);
            let operands =
                [self.ir.intern_metadata(Metadata::Value(example)), self.ir.integer_metadata((!is_float).into())];
            return Ok(Some(self.attachment("vec_type_hint", &operands)));
        }
        let kind = left_of(metadata::KERNEL_MODES, mode).filter(|_| OWN_MODES.contains(&mode));
        Ok(kind.map(|kind| Attachment { kind: self.ir.names.borrow(kind), node: self.integer_node(operands) }))
    }

    fn argument_metadata(&mut self, function: &Function<'m>, global: GlobalId) -> Result<[Attachment; 5]> {
        let mut columns: [Vec<MetadataId>; 4] = Default::default();
        let stated = ["kernel_arg_type", "kernel_arg_type_qual"].map(|kind| self.stated_for_arguments(kind, global));
        for (position, parameter) in self.parameters(function.section, function.offset).into_iter().enumerate() {
            let (id, ty) = (parameter.result(), self.ty(parameter.result_type())?);
            let declaration = self
                .spirv
                .global(parameter.result_type())
                .filter(|inst| matches!(inst.op(), Op::TypeImage | Op::TypePipe));
            let access =
                declaration.map(|inst| AccessQualifier(inst.argument(if inst.op() == Op::TypePipe { 0 } else { 7 })));
            let is_by_value = self.has_attribute(id, FunctionParameterAttribute::ByVal);
            let pointee = self.pointee(parameter.result_type()).filter(|_| is_by_value);
            let qualifiers = [
                ("const", self.has_attribute(id, FunctionParameterAttribute::NoWrite)),
                ("restrict", self.has_attribute(id, FunctionParameterAttribute::NoAlias)),
                ("volatile", self.decorations.find(id, Decoration::Volatile).is_some()),
                ("pipe", declaration.is_some_and(|inst| inst.op() == Op::TypePipe)),
            ];
            let qualifiers = qualifiers.iter().filter(|row| row.1).map(|row| row.0).collect::<Vec<_>>().join(" ");
            let name = self.source_type(pointee.unwrap_or(parameter.result_type()), 0);
            let [name, qualifiers] = [(0, name), (1, qualifiers)]
                .map(|(row, derived)| stated[row].get(position).cloned().unwrap_or(derived));
            let address_space = self.ir.address_space(ty).unwrap_or(access.is_some().into());
            columns[0].push(self.ir.integer_metadata(address_space.into()));
            columns[1].push(
                self.ir.string_metadata(access.and_then(|access| left_of(ACCESS_QUALIFIERS, access)).unwrap_or("none")),
            );
            columns[2].push(self.ir.string_metadata(&name));
            columns[3].push(self.ir.string_metadata(&qualifiers));
        }
        let kinds = [
            ("kernel_arg_addr_space", 0),
            ("kernel_arg_access_qual", 1),
            ("kernel_arg_type", 2),
            ("kernel_arg_base_type", 2),
            ("kernel_arg_type_qual", 3),
        ];
        Ok(kinds.map(|(kind, column)| self.attachment(kind, &columns[column])))
    }

    fn has_attribute(&self, id: Id, attribute: FunctionParameterAttribute) -> bool {
        self.decorations
            .of(id)
            .any(|found| found.decoration == Decoration::FuncParamAttr && found.operand(0) == attribute.0)
    }

    /// The Khronos translator can keep a list as the string `KIND.KERNEL.first,second,`.
    fn stated_for_arguments(&self, kind: &str, global: GlobalId) -> Vec<String> {
        let Some(&list) = self.symbols.argument_lists.get(&(kind == "kernel_arg_type", self.ir[global].name)) else {
            return Vec::new();
        };
        let mut depth = 0;
        let is_separator = |character| {
            depth += i32::from(character == '<') - i32::from(character == '>');
            character == ',' && depth == 0
        };
        self.ir[list].split_terminator(is_separator).map(str::to_owned).collect()
    }

    /// Notes a string that [`Self::stated_for_arguments`] reads.
    pub(super) fn note_argument_list(&mut self, string: Name) {
        if let Some((kind @ ("kernel_arg_type" | "kernel_arg_type_qual"), rest)) = self.ir[string].split_once('.')
            && let Some((kernel, list)) = rest.split_once('.')
        {
            let (is_type, parts) = (kind == "kernel_arg_type", [kernel, list].map(str::to_owned));
            let [kernel, list] = parts.map(|part| self.ir.names.copy(&part));
            self.symbols.argument_lists.insert((is_type, kernel), list);
        }
    }

    /// A type as OpenCL C spells it, as far as SPIR-V tells.
    fn source_type(&self, id: Id, depth: usize) -> String {
        const DEEPEST: usize = 8;
        let (Entry::Type(ty), Some(inst)) = (self.entry(id), self.spirv.global(id).filter(|_| depth < DEEPEST)) else {
            return "void".into();
        };
        match self.ir[ty] {
            Type::Pointer(_) => {
                self.pointee(id).map_or("void".into(), |pointee| self.source_type(pointee, depth + 1)) + "*"
            }
            Type::Array { .. } => self.source_type(inst.argument(0), depth + 1),
            Type::Struct { name, .. } | Type::Opaque { name } => {
                self.ir[name].replacen('.', " ", 1).chars().take(256).collect()
            }
            Type::Target { .. } => match self.image_name(ty) {
                Some((name, _)) => format!("{name}_t"),
                None => MANGLED.iter().rfind(|row| row.1 == inst.op()).map_or("int", |row| row.0).into(),
            },
            _ => self.number_name(ty, false),
        }
    }
}
