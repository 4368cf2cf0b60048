//! Entry points and their execution modes.

use foldhash::{HashMap, HashSet};

use super::Writer;
use crate::calls::formats::{NUMBERS, Number};
use crate::calls::{Mapping, metadata};
use crate::error::Result;
use crate::llvm::{Attachment, GlobalId, Metadata, MetadataId, ValueKind};
use crate::options::CallNames;
use crate::spirv::{ExecutionMode, Id, NamedMaximumNumberOfRegisters, Parameterized, Section, view};
use crate::to_llvm::refusals::wrong_operands;

impl Writer<'_> {
    /// Gives each kernel its metadata.
    pub(crate) fn entry_points(&mut self) -> Result<()> {
        let mut modes = self.execution_modes()?;
        for (position, function) in self.input.functions.iter().enumerate() {
            if let Some(global) = self.symbols.functions[position].filter(|_| function.kernel.is_some()) {
                let mut attachments = self.ir[self.ir[global].attachments].to_vec();
                attachments.extend(self.argument_metadata(function, global));
                attachments.extend(self.argument_names(function));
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
        let mut seen = HashSet::default();
        let mut may_contract = true;
        for inst in self.input.spirv.section(Section::ExecutionModes).iter() {
            let view::ExecutionMode { function, mode: Parameterized { value: mode, parameters } } =
                view::ExecutionMode::of(inst);
            let kernel = self.fixed(function)?;
            let ValueKind::Global(global) = kernel.kind() else { return Err(wrong_operands(inst.op())) };
            may_contract &= mode != ExecutionMode::ContractionOff;
            match self.mode_attachment(mode, parameters)? {
                // The instructions of the IR say what this mode does.
                None if mode == ExecutionMode::ArithmeticPoisonKHR => {}
                // The primary size of a sub-group may be given by its name and by its number.
                Some(attachment) if !seen.insert((global, attachment.kind, attachment.node)) => {}
                Some(attachment) => own.entry(global).or_default().push(attachment),
                None => {
                    let mut operands = vec![self.ir.intern_metadata(Metadata::Value(kernel))];
                    self.operands_as_metadata(inst, 1, &mut operands).map_err(|error| error.about(function))?;
                    if self.input.options.call_names != CallNames::Spirv {
                        self.respell_registers(mode, parameters, &mut operands);
                    }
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

    /// The Khronos reader gives a policy by its name, and an id in a node of its own. Its writer crashes on both, so
    /// SPV-IR, which must go back through that writer, keeps the numbers.
    fn respell_registers(&mut self, mode: ExecutionMode, parameters: &[u32], operands: &mut [MetadataId]) {
        let ([.., last], &[word]) = (operands, parameters) else { return };
        match (mode, NamedMaximumNumberOfRegisters(word).info()) {
            (ExecutionMode::NamedMaximumRegistersINTEL, Some(policy)) => *last = self.ir.string_metadata(policy.name()),
            (ExecutionMode::MaximumRegistersIdINTEL, _) => *last = self.ir.intern_node(&[*last]),
            _ => {}
        }
    }

    fn mode_attachment(&mut self, mode: ExecutionMode, operands: &[u32]) -> Result<Option<Attachment>> {
        let numbers: Option<Vec<u32>> =
            operands.iter().map(|&word| self.number(Id::from_word(word)).map(|number| number as u32)).collect();
        let (mode, operands) = match (mode, &numbers) {
            (ExecutionMode::LocalSizeId, Some(numbers)) => (ExecutionMode::LocalSize, &numbers[..]),
            (ExecutionMode::LocalSizeHintId, Some(numbers)) => (ExecutionMode::LocalSizeHint, &numbers[..]),
            (ExecutionMode::NamedSubgroupSizeINTEL, _) if operands == [metadata::NAMED_PRIMARY_SIZE] => {
                (ExecutionMode::SubgroupSize, &[metadata::PRIMARY_SUB_GROUP_SIZE][..])
            }
            _ => (mode, operands),
        };
        if let (ExecutionMode::VecTypeHint, &[hint]) = (mode, operands) {
            return self.vector_hint(hint);
        }
        let kind = metadata::KERNEL_MODES.to_llvm(mode);
        Ok(kind.map(|kind| Attachment { kind: self.ir.names.intern(kind), node: self.ir.integer_node(operands) }))
    }

    /// `!vec_type_hint` holds a value of the type, and whether that is a signed integer.
    fn vector_hint(&mut self, hint: u32) -> Result<Option<Attachment>> {
        let component = hint & 0xffff;
        let lanes = hint >> 16;
        let Some(&Number { ty: scalar, is_float, .. }) = NUMBERS.iter().find(|row| row.hint == component) else {
            return Ok(None);
        };
        let ty = if lanes == 0 { scalar } else { self.ir.vector_type(scalar, lanes.into())? };
        let example = self.ir.undef(ty);
        let operands =
            [self.ir.intern_metadata(Metadata::Value(example)), self.ir.integer_metadata((!is_float).into())];
        Ok(Some(self.ir.attachment(metadata::VECTOR_HINT, &operands)))
    }
}
