//! Builds an `rspirv::dr::Module`. rspirv's own loader refuses narrow constants and the encodings it does not know.

use super::grammar::Kind;
use super::{Id, Inst, Module, Op, Section, Text, TypeId};
use crate::error::{Error, Result};
use foldhash::HashMap;
use rspirv::{dr, grammar::INSTRUCTION_TABLE, spirv};

macro_rules! enum_operand {
    ($kind:expr, $word:expr; values $($value:ident)*; masks $($mask:ident)*) => {
        match $kind {
            $(Kind::$value => spirv::$value::from_u32($word).map(dr::Operand::$value),)*
            $(Kind::$mask => Some(dr::Operand::$mask(spirv::$mask::from_bits_retain($word))),)*
            _ => None,
        }
    };
}

/// A value that rspirv has no name for becomes a literal, which assembles to the same word.
fn word_operand(kind: Kind, word: u32) -> dr::Operand {
    let named = match kind {
        Kind::IdRef => Some(dr::Operand::IdRef(word)),
        Kind::IdScope => Some(dr::Operand::IdScope(word)),
        Kind::IdMemorySemantics => Some(dr::Operand::IdMemorySemantics(word)),
        Kind::LiteralExtInstInteger => Some(dr::Operand::LiteralExtInstInteger(word)),
        Kind::LiteralSpecConstantOpInteger => spirv::Op::from_u32(word).map(dr::Operand::LiteralSpecConstantOpInteger),
        _ => enum_operand!(kind, word;
            values SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim
                SamplerAddressingMode SamplerFilterMode ImageFormat FPRoundingMode FPDenormMode QuantizationModes
                FPOperationMode OverflowModes LinkageType AccessQualifier HostAccessQualifier FunctionParameterAttribute
                Decoration BuiltIn GroupOperation Capability PackedVectorFormat InitializationModeQualifier
                LoadCacheControl StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding;
            masks ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemoryAccess
                RawAccessChainOperands CooperativeMatrixOperands CooperativeMatrixReduce TensorAddressingOperands
                MatrixMultiplyAccumulateOperands TensorOperands),
    };
    named.unwrap_or(dr::Operand::LiteralBit32(word))
}

fn no_form(inst: Inst<'_>, problem: &str) -> Error {
    Error::unsupported(format!("rspirv has no form for {:?}{problem}", inst.op()))
        .with_help("use the module's words")
        .about(inst.result())
}

impl Module {
    pub(crate) fn to_rspirv(&self) -> Result<dr::Module> {
        let classes: HashMap<u32, _> = INSTRUCTION_TABLE.iter().map(|class| (class.opcode as u32, class)).collect();
        let mut module = dr::Module::new();
        module.header = Some(dr::ModuleHeader {
            version: self.version.word(),
            generator: self.generator,
            reserved_word: self.schema,
            ..dr::ModuleHeader::new(self.bound() as u32)
        });
        for section in Section::ALL {
            for inst in self.section(section).iter() {
                let class = classes.get(&inst.op().0.into()).ok_or_else(|| no_form(inst, ""))?;
                let result_type = inst.result_type().map(TypeId::word);
                let result_id = inst.result().map(Id::word);
                let converted = dr::Instruction { class, result_type, result_id, operands: self.rspirv_operands(inst) };
                place(&mut module, section, inst.op(), converted).ok_or_else(|| no_form(inst, " in this place"))?;
            }
        }
        Ok(module)
    }

    fn rspirv_operands(&self, inst: Inst<'_>) -> Vec<dr::Operand> {
        let mut operands = Vec::new();
        self.walk(inst, |kind, range| {
            let words = &inst.operands()[range];
            let text = (kind == Kind::LiteralString).then(|| String::from_utf8(Text::first_of(words).bytes()));
            match (kind, text, words) {
                (Kind::IdResultType | Kind::IdResult, ..) => {}
                (_, Some(Ok(text)), _) => operands.push(dr::Operand::LiteralString(text)),
                (Kind::LiteralContextDependentNumber, _, &[low, high]) => {
                    operands.push(dr::Operand::LiteralBit64(u64::from(high) << 32 | u64::from(low)));
                }
                (.., words) => operands.extend(words.iter().map(|&word| word_operand(kind, word))),
            }
        });
        operands
    }
}

fn place(module: &mut dr::Module, section: Section, op: Op, inst: dr::Instruction) -> Option<()> {
    let function = module.functions.last_mut().filter(|function| function.end.is_none());
    match (section, op, function) {
        (Section::Capabilities, ..) => module.capabilities.push(inst),
        (Section::Extensions, ..) => module.extensions.push(inst),
        (Section::Imports, ..) => module.ext_inst_imports.push(inst),
        (_, Op::MemoryModel, _) => module.memory_model = Some(inst),
        (Section::MemoryModel | Section::EntryPoints, ..) => module.entry_points.push(inst),
        (Section::ExecutionModes, ..) => module.execution_modes.push(inst),
        (Section::Sources, ..) => module.debug_string_source.push(inst),
        (Section::Names, ..) => module.debug_names.push(inst),
        (Section::Processes, ..) => module.debug_module_processed.push(inst),
        (Section::Annotations, ..) => module.annotations.push(inst),
        (Section::Globals, ..) => module.types_global_values.push(inst),
        (_, Op::Function, _) => module.functions.push(dr::Function { def: Some(inst), ..dr::Function::new() }),
        (_, Op::FunctionEnd, Some(function)) => function.end = Some(inst),
        (_, Op::Label, Some(function)) => {
            function.blocks.push(dr::Block { label: Some(inst), instructions: Vec::new() })
        }
        (_, _, Some(function)) => match function.blocks.last_mut() {
            Some(block) => block.instructions.push(inst),
            None => function.parameters.push(inst),
        },
        // rspirv has no place between functions, and keeps their lines with the globals.
        (_, Op::Line | Op::NoLine, None) => module.types_global_values.push(inst),
        (_, _, None) => return None,
    }
    Some(())
}
