//! The module that is translated, with all that is found out about it before anything is written.

pub(crate) mod functions;
pub(crate) mod instructions;
mod intrinsics;
mod machine;
pub(crate) mod pinned;
pub(crate) mod sets;
mod volatile;

use foldhash::HashSet;

use self::functions::{Function, list_functions};
use self::intrinsics::Intrinsics;
use self::machine::Machine;
use self::sets::{Set, Sets};
use self::volatile::volatile_pointers;
use super::refusals::wrong_operands;
use crate::error::{Error, Result};
use crate::growth::Budget;
use crate::llvm::TypeId;
use crate::options::Options;
use crate::spirv::{self, Id, Inst, Op, view};
use crate::spirv::{AddressingModel, Capability, Decoration, Decorations, ExecutionModel, FunctionParameterAttribute};

pub(crate) struct Input<'m> {
    pub(crate) spirv: &'m spirv::Module,
    pub(crate) options: &'m Options,
    pub(crate) decorations: Decorations,
    /// The integer type as wide as a pointer.
    pub(crate) size_type: TypeId,
    pub(crate) machine: Machine,
    pub(crate) sets: Sets,
    /// The declarations, and then the definitions.
    pub(crate) functions: Vec<Function<'m>>,
    /// The instructions of `NonSemantic.AuxData`, if the options ask for them.
    pub(crate) aux_data: Vec<view::ExtInst<'m>>,
    pub(crate) intrinsics: Intrinsics,
    /// Whether the module says that its results out of range are poison, as LLVM's are.
    pub(crate) has_poison: bool,
    /// The pointers through which every access is volatile.
    pub(crate) volatile: HashSet<Id>,
}

impl<'m> Input<'m> {
    pub(crate) fn analyse(spirv: &'m spirv::Module, options: &'m Options, budget: &mut Budget) -> Result<Self> {
        let size_type = if pointer_bits(spirv)? == 32 { TypeId::I32 } else { TypeId::I64 };
        let decorations = Decorations::new(spirv)?;
        let sets = Sets::of_module(spirv, options.debug_info);
        let functions = list_functions(spirv, &decorations, &sets, budget)?;
        let aux_data = if options.preserve_auxdata { sets.instructions(spirv, Set::AuxData) } else { Vec::new() };
        let intrinsics = Intrinsics::new();
        let has_poison = spirv.capabilities().any(|capability| capability == Capability::PoisonFreezeKHR);
        let volatile = volatile_pointers(spirv, &decorations, &functions);
        Ok(Self {
            spirv,
            options,
            decorations,
            size_type,
            machine: Machine::new(options, size_type == TypeId::I32)?,
            sets,
            functions,
            aux_data,
            intrinsics,
            has_poison,
            volatile,
        })
    }

    /// What the pointer type `id` points to, unless it is untyped.
    pub(super) fn pointee(&self, id: spirv::TypeId) -> Option<spirv::TypeId> {
        self.spirv.pointee(self.spirv.component_type(id))
    }

    /// What the value `pointer` points to, unless it is untyped.
    pub(super) fn pointee_of(&self, pointer: Id) -> Option<spirv::TypeId> {
        self.pointee(self.spirv.type_of(pointer))
    }

    /// The type of what a variable holds, and its initialiser.
    pub(super) fn variable_parts(&self, inst: Inst<'_>) -> Result<(spirv::TypeId, Option<Id>)> {
        let (content, initializer) = match view::Variable::matching(inst) {
            Some(variable) => (self.pointee(variable.result_type), variable.initializer),
            None => {
                let variable = view::UntypedVariable::of(inst);
                let unknown = || Error::unsupported("an untyped variable has no data type, which LLVM IR needs");
                let help = "give it one, or use `--emit spv`, which stays in SPIR-V";
                (Some(variable.data_type.ok_or_else(|| unknown().with_help(help))?), variable.initializer)
            }
        };
        Ok((content.ok_or_else(|| wrong_operands(inst.op()))?, initializer))
    }

    /// The type that the indices of an access chain walk.
    #[inline]
    pub(super) fn walked_type(&self, op: Op, chain: view::Chain<'_>) -> Result<spirv::TypeId> {
        chain.base_type.or_else(|| self.pointee_of(chain.base)).ok_or_else(|| wrong_operands(op))
    }

    pub(super) fn specialization_id(&self, id: Id) -> Option<u32> {
        Some(self.decorations.find(id, Decoration::SpecId)?.operand(0))
    }

    pub(super) fn has_attribute(&self, id: Id, attribute: FunctionParameterAttribute) -> bool {
        self.decorations
            .of(id)
            .any(|found| found.decoration == Decoration::FuncParamAttr && found.operand(0) == attribute.0)
    }
}

fn pointer_bits(spirv: &spirv::Module) -> Result<u32> {
    let mut entry_points = spirv.entry_points();
    let is_kernel = spirv.is_kernel() && entry_points.all(|entry| entry.model == ExecutionModel::Kernel);
    match spirv.memory_model().map(|model| model.addressing) {
        Some(AddressingModel::Physical32) if is_kernel => Ok(32),
        Some(AddressingModel::Physical64) if is_kernel => Ok(64),
        _ => Err(Error::unsupported(
            "this is a Shader module, or has logical addressing: LLVM IR has no faithful form of it",
        )
        .with_help("use `--emit spv`, which restores the builtins and stays in SPIR-V")),
    }
}
