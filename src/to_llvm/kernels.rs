//! Entry points and their execution modes.

use foldhash::{HashMap, HashSet};

use super::symbols::Function;
use super::{Translator, wrong_operands};
use crate::calls::formats::{NUMBERS, Number};
use crate::calls::{Mapping, metadata};
use crate::error::{Error, Result};
use crate::llvm::{Attachment, CallingConvention, GlobalId, Metadata, Name, ValueKind};
use crate::spirv::{ExecutionMode, Id, Inst, Op, Section};

impl<'m> Translator<'m> {
    /// The name of each kernel. An entry point that only calls its namesake becomes the [`Function::wrapper`] of that,
    /// which is the kernel in its place. `calls` counts the calls of each function.
    pub(super) fn find_kernels(&mut self, functions: &mut [Function<'m>], calls: &[u8]) -> Result<HashMap<Id, Name>> {
        let definitions = functions.iter().zip(0..).filter(|(function, _)| function.has_body());
        let positions: HashMap<Id, usize> = definitions.map(|(function, position)| (function.id(), position)).collect();
        let entries = self.spirv.section(Section::EntryPoints);
        let mut entered = HashSet::default();
        if let Some(id) = entries.iter().map(|inst| inst.operand(1)).find(|&id| !entered.insert(id)) {
            let error = Error::unsupported("one function is two entry points");
            return Err(error.with_help("give each a function of its own").about(id));
        }
        let mut kernels = HashMap::default();
        for inst in entries.iter() {
            let mut id = inst.operand(1);
            let Some(&position) = positions.get(&id).filter(|_| inst.op() == Op::EntryPoint) else {
                return Err(Error::malformed("an entry point is not a function with a body"));
            };
            if calls[id as usize] > 0 {
                return Err(Error::malformed("an entry point is also called").about(id));
            }
            let entry = functions[position];
            let name = self.symbol_name(&inst.string_bytes(2))?;
            let function_type = |function: &Function<'_>| function.header.argument(1);
            if let Some(callee) = self.sole_callee(&entry).filter(|callee| !entered.contains(callee))
                && let Some(&inner) = positions.get(&callee)
                && calls[callee as usize] == 1
                && function_type(&functions[inner]) == function_type(&entry)
                && self.linkage(callee)?.map_or(self.name(callee), |(name, _)| name) == name
            {
                functions[inner].wrapper = Some(position);
                id = callee;
            }
            kernels.insert(id, name);
        }
        Ok(kernels)
    }

    /// The function to which `function` passes its parameters, if that is all that it does.
    fn sole_callee(&self, function: &Function<'m>) -> Option<Id> {
        let parameters = self.parameters(function);
        let is_inert = |inst: &Inst<'_>| match inst.op() {
            Op::ExtInst => self.sets.contains_key(&inst.argument(0)),
            op => matches!(op, Op::FunctionParameter | Op::Label | Op::Line | Op::NoLine),
        };
        let mut code = self.code_of(function).filter(|inst| !is_inert(inst));
        let call = code.next().filter(|call| call.op() == Op::FunctionCall)?;
        let (&callee, arguments) = call.arguments().split_first()?;
        let passes_on = arguments.iter().copied().eq(parameters.iter().map(|parameter| parameter.result()));
        (passes_on && code.take(2).map(Inst::op).eq([Op::Return, Op::FunctionEnd])).then_some(callee)
    }

    /// Gives each kernel its metadata.
    pub(super) fn entry_points(&mut self) -> Result<()> {
        let mut modes = self.execution_modes()?;
        for position in 0..self.symbols.functions.len() {
            let function = self.symbols.functions[position];
            let is_kernel = |&global: &GlobalId| {
                self.ir[global].as_function().is_some_and(|f| f.convention == CallingConvention::SPIR_KERNEL)
            };
            if let Some(global) = function.global.filter(is_kernel) {
                let mut attachments = self.ir[self.ir[global].attachments].to_vec();
                attachments.extend(self.argument_metadata(&function, global)?);
                attachments.extend(modes.remove(&global).unwrap_or_default());
                self.ir[global].attachments = self.ir.attachment_lists.add(&attachments);
            }
        }
        Ok(())
    }

    /// The attachments for the modes that have one, by kernel. The other modes are listed in named metadata.
    fn execution_modes(&mut self) -> Result<HashMap<GlobalId, Vec<Attachment>>> {
        let mut own = HashMap::<GlobalId, Vec<Attachment>>::default();
        let mut listed = Vec::new();
        let mut may_contract = true;
        for inst in self.spirv.section(Section::ExecutionModes).iter() {
            let kernel = self.fixed(inst.operand(0))?;
            let mode = ExecutionMode(inst.operand(1));
            let ValueKind::Global(global) = kernel.kind() else { return Err(wrong_operands(inst.op())) };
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
        Ok(own)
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
            return self.vector_hint(hint);
        }
        let kind = metadata::KERNEL_MODES.to_llvm(mode);
        Ok(kind.map(|kind| Attachment { kind: self.ir.names.intern(kind), node: self.integer_node(operands) }))
    }

    /// `!vec_type_hint` holds a value of the type, and whether that is a signed integer.
    fn vector_hint(&mut self, hint: u32) -> Result<Option<Attachment>> {
        let component = hint & 0xffff;
        let lanes = hint >> 16;
        let Some(&Number { ty: scalar, is_float, .. }) = NUMBERS.iter().find(|row| row.hint == component) else {
            return Ok(None);
        };
        let ty = if lanes == 0 { scalar } else { self.ir.vector_type(scalar, lanes.into())? };
        let example = self.undef(ty);
        let operands =
            [self.ir.intern_metadata(Metadata::Value(example)), self.ir.integer_metadata((!is_float).into())];
        Ok(Some(self.attachment(metadata::VECTOR_HINT, &operands)))
    }
}
