//! Entry points and their execution modes.

use foldhash::HashMap;

use super::decorations::FloatControl;
use super::globals::symbol_bytes;
use super::reach::{Reach, Reaches};
use super::{Shape, Subject, Translator};
use crate::calls::{metadata, right_of};
use crate::error::{Error, Result};
use crate::growth::Budget;
use crate::llvm::{Attachment, CallingConvention, GlobalId, MetadataId, TypeId, ValueKind};
use crate::options::{Contraction, Permission};
use crate::spirv::grammar::{Enumerant, Kind};
use crate::spirv::{Decoration, ExecutionMode, ExecutionModel, FPDenormMode, FPOperationMode, FPRoundingMode, Id};
use crate::spirv::{NamedMaximumNumberOfRegisters, Op, Section, string_words};

/// The modes of one kernel, with their operands.
type Modes = Vec<(ExecutionMode, Vec<u32>)>;

/// The lists of functions to run at the start and at the end of a program.
const STRUCTORS: [(&str, ExecutionMode); 2] =
    [("llvm.global_ctors", ExecutionMode::Initializer), ("llvm.global_dtors", ExecutionMode::Finalizer)];

const ROUNDING_MODES: &[(FPRoundingMode, ExecutionMode)] = &[
    (FPRoundingMode::RTE, ExecutionMode::RoundingModeRTE),
    (FPRoundingMode::RTZ, ExecutionMode::RoundingModeRTZ),
    (FPRoundingMode::RTP, ExecutionMode::RoundingModeRTPINTEL),
    (FPRoundingMode::RTN, ExecutionMode::RoundingModeRTNINTEL),
];

/// Whether a mode only tunes the code for Intel's devices.
fn is_hint(mode: ExecutionMode) -> bool {
    (ExecutionMode::MaxWorkgroupSizeINTEL..=ExecutionMode::SchedulerTargetFmaxMhzINTEL).contains(&mode)
        || (ExecutionMode::MaximumRegistersINTEL..=ExecutionMode::NamedMaximumRegistersINTEL).contains(&mode)
        || matches!(mode, ExecutionMode::StreamingInterfaceINTEL | ExecutionMode::RegisterMapInterfaceINTEL)
}

impl Translator<'_> {
    pub(super) fn entry_points(&mut self) -> Result<()> {
        let ir = self.ir;
        let mut declared = self.declared_modes()?;
        let mut reaches = Reaches::new(ir.globals.len(), Budget::for_input(self.out.input_bytes));
        for (id, global, function) in ir.functions() {
            let modes = declared.remove(&id).unwrap_or_default();
            let is_structor = modes.iter().any(|mode| STRUCTORS.iter().any(|row| row.1 == mode.0));
            if !global.is_declaration() && (function.convention == CallingConvention::SPIR_KERNEL || is_structor) {
                self.about(Subject::Global(id), |this| this.entry_point(id, modes, &mut reaches))?;
            }
        }
        Ok(())
    }

    /// The modes that `!spirv.ExecutionMode` and the lists of constructors and destructors give.
    fn declared_modes(&mut self) -> Result<HashMap<GlobalId, Modes>> {
        let ir = self.ir;
        let mut declared = HashMap::<GlobalId, Modes>::default();
        for &node in ir.named(metadata::EXECUTION_MODE).unwrap_or_default() {
            self.sharing.pay_for_node(node)?;
            // Optimisers leave a null in place of a kernel that they have removed.
            let Some((&kernel, mode)) = ir.node(node).split_first() else { continue };
            let Some((kernel, _)) = ir.metadata_value(kernel).and_then(|kernel| ir.as_function(kernel)) else {
                continue;
            };
            let (info, operands) =
                self.about(Subject::Global(kernel), |this| this.enumerant_from_node(Kind::ExecutionMode, mode))?;
            if !is_hint(ExecutionMode(info.value)) || self.permission_of(Some(info)) != Permission::Never {
                declared.entry(kernel).or_default().push((ExecutionMode(info.value), operands));
            }
        }
        for (_, global, variable) in ir.variables() {
            let Some(mode) = right_of(&STRUCTORS, &ir[global.name]) else { continue };
            for &entry in self.ir.members(variable.initializer) {
                let function =
                    self.ir.members(Some(entry)).get(1).map(|&function| self.ir.strip_casts(function).kind());
                if let Some(ValueKind::Global(function)) = function {
                    declared.entry(function).or_default().push((mode, Vec::new()));
                }
            }
        }
        Ok(declared)
    }

    fn entry_point(&mut self, id: GlobalId, mut modes: Modes, reaches: &mut Reaches) -> Result<()> {
        let ir = self.ir;
        let (global, is_kernel) =
            (&ir[id], ir[id].as_function().is_some_and(|f| f.convention == CallingConvention::SPIR_KERNEL));
        if ir.signature(global.value_type).0 != TypeId::VOID {
            return Err(Error::malformed("a kernel must return `void`").with_help("pass the result through a pointer"));
        }
        let entry = if self.symbol(id).is_called || !is_kernel { self.wrap_kernel(id)? } else { self.symbol(id).id };
        let Reach { variables: interface, forbids_contraction } = self.reach(id, reaches)?;
        let name = symbol_bytes(&ir[global.name])?;
        self.out.section_mut(Section::EntryPoints).push_string(
            Op::EntryPoint,
            &[ExecutionModel::Kernel.0, entry],
            name,
            &interface,
        );

        self.derived_modes(id, entry, &mut modes);
        let has_defaults = modes.iter().any(|mode| mode.0 == ExecutionMode::FPFastMathDefault);
        let is_off = match self.options.contraction {
            Contraction::On => forbids_contraction,
            Contraction::Off => true,
            Contraction::Fast => false,
        };
        if is_off && !has_defaults {
            modes.push((ExecutionMode::ContractionOff, Vec::new()));
        }
        // A mode stands once, or once for each width or type that it starts with. Those declared come first.
        let mut seen = foldhash::HashSet::default();
        for (mode, operands) in modes {
            let is_by_width = (ExecutionMode::DenormPreserve..=ExecutionMode::RoundingModeRTZ).contains(&mode)
                || (ExecutionMode::RoundingModeRTPINTEL..=ExecutionMode::FloatingPointModeIEEEINTEL).contains(&mode)
                || mode == ExecutionMode::FPFastMathDefault;
            if seen.insert((mode, operands.first().copied().filter(|_| is_by_width))) {
                let takes_ids = mode.info().is_some_and(Enumerant::takes_ids);
                let op = if takes_ids { Op::ExecutionModeId } else { Op::ExecutionMode };
                self.out.section_mut(Section::ExecutionModes).push_parts(op, &[entry, mode.0], &operands);
            }
        }
        Ok(())
    }

    /// An entry point that only calls the kernel. SPIR-V does not let one function be both entered and called.
    fn wrap_kernel(&mut self, id: GlobalId) -> Result<Id> {
        let (wrapper, label, void) = (self.out.fresh_id(), self.out.fresh_id(), self.make(Shape::Void));
        self.open_function(id, wrapper)?;
        self.label(label);
        let operands: Vec<Id> = [self.symbol(id).id].into_iter().chain(self.parameter_ids()).collect();
        self.emit(Op::FunctionCall, void, &operands);
        self.code.push(Op::Return, &[]);
        self.code.push(Op::FunctionEnd, &[]);
        self.routine_code.append(&self.code);
        self.code.clear();
        Ok(wrapper)
    }

    /// Adds the modes that the kernel's own metadata and attributes stand for.
    fn derived_modes(&mut self, id: GlobalId, entry: Id, modes: &mut Modes) {
        let ir = self.ir;
        for &Attachment { kind, node } in &ir[ir[id].attachments] {
            let mode = match (&ir[kind], right_of(metadata::KERNEL_MODES, &ir[kind])) {
                (_, Some(mode)) => Some((mode, self.integers_for(mode.info(), node, 1))),
                ("vec_type_hint", _) => self.vector_hint(node).map(|hint| (ExecutionMode::VecTypeHint, vec![hint])),
                ("ip_interface", _) => self.interface_mode(node),
                ("RegisterAllocMode", _) => self.register_mode(entry, node),
                _ => None,
            };
            modes.extend(
                mode.filter(|mode| !is_hint(mode.0) || self.permission_of(mode.0.info()) == Permission::Always),
            );
        }
        let set = ir[id].as_function().map(|function| ir[function.attributes].function).unwrap_or_default();
        for &crate::calls::Pair { llvm: key, spirv: mode, .. } in metadata::KERNEL_ATTRIBUTE_MODES {
            modes.extend(ir.number_attribute(set, key).map(|number| (mode, vec![number])));
        }
        for FloatControl { width, rounding, denormals, operation } in self.float_controls(set) {
            let denormals = match denormals {
                FPDenormMode::Preserve => ExecutionMode::DenormPreserve,
                _ => ExecutionMode::DenormFlushToZero,
            };
            let operation = match operation {
                FPOperationMode::ALT => ExecutionMode::FloatingPointModeALTINTEL,
                _ => ExecutionMode::FloatingPointModeIEEEINTEL,
            };
            let all = [denormals, operation].into_iter().chain(right_of(ROUNDING_MODES, rounding));
            modes.extend(all.map(|mode| (mode, vec![width])));
        }
    }

    fn vector_hint(&self, node: MetadataId) -> Option<u32> {
        let ir = self.ir;
        let ty = ir.type_of(ir.metadata_value(*ir.node(node).first()?)?);
        // A hint tells floats apart by their widths alone.
        let component = if ir.scalar_type(ty) == TypeId::BFLOAT { TypeId::HALF } else { ir.scalar_type(ty) };
        Some(crate::calls::formats::Number::of(component)?.hint | ir.lanes(ty).unwrap_or(0) << 16)
    }

    /// `!ip_interface`: the kind of an FPGA kernel's interface, and perhaps its one option.
    fn interface_mode(&self, node: MetadataId) -> Option<(ExecutionMode, Vec<u32>)> {
        let has = |word| self.ir.node(node).iter().any(|&operand| self.ir.metadata_string(operand) == Some(word));
        let rows = [
            ("streaming", "stall_free_return", ExecutionMode::StreamingInterfaceINTEL),
            ("csr", "wait_for_done_write", ExecutionMode::RegisterMapInterfaceINTEL),
        ];
        rows.into_iter().find(|row| has(row.0)).map(|(_, option, mode)| (mode, vec![has(option).into()]))
    }

    /// `!RegisterAllocMode`. Without its extension, Intel's GPU driver takes a string for it.
    fn register_mode(&mut self, entry: Id, node: MetadataId) -> Option<(ExecutionMode, Vec<u32>)> {
        /// The threads on each execution unit for the automatic, small and large register file.
        const THREADS: [u32; 3] = [0, 8, 4];
        let ir = self.ir;
        let operand = *ir.node(node).first()?;
        if self.permission_of(ExecutionMode::MaximumRegistersINTEL.info()) != Permission::Always {
            let text =
                format!("num-thread-per-eu {}", THREADS.get(usize::try_from(ir.metadata_unsigned(operand)?).ok()?)?);
            if self.permission_of(Decoration::UserSemantic.info()) != Permission::Never {
                self.out.decorate(entry, Decoration::UserSemantic, &string_words(text.as_bytes()).collect::<Vec<_>>());
            }
            return None;
        }
        Some(match (ir.metadata_string(operand), ir.node(operand).first()) {
            (Some(name), _) => {
                (ExecutionMode::NamedMaximumRegistersINTEL, vec![NamedMaximumNumberOfRegisters::named(name)?.0])
            }
            (_, Some(&count)) => {
                (ExecutionMode::MaximumRegistersIdINTEL, vec![self.word(ir.metadata_unsigned(count)? as u32).id])
            }
            _ => (ExecutionMode::MaximumRegistersINTEL, vec![ir.metadata_unsigned(operand)? as u32]),
        })
    }
}
