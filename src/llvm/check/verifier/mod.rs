//! The further rules of LLVM's verifier, for IR that is written.
//!
//! No stage relies on these, so IR that is read need not keep them. A rule counts if any release from 19 on has it.

mod assembly;
mod attributes;
mod intrinsics;
mod symbols;

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use crate::error::Result;
use crate::llvm::check_error::CheckError;
use crate::llvm::*;

pub(super) struct Verifier<'m, 'a> {
    module: &'m Module<'a>,
    sized: &'m [bool],
    layout: OnceCell<DataLayout>,
    /// Whether each global has a name of LLVM's own.
    is_reserved: Vec<bool>,
    has_assembly: bool,
    /// The attributes that are known to suit a function type.
    suitable: HashSet<(AttributesId, TypeId)>,
    /// [`intrinsics::immediates`] of each intrinsic that has been called.
    immediates: HashMap<GlobalId, u32>,
}

impl<'m, 'a> Verifier<'m, 'a> {
    /// Checks the functions and variables, which are well formed but for their code. `sized` tells which types have a size.
    pub(super) fn after_symbols(module: &'m Module<'a>, sized: &'m [bool]) -> Result<Self> {
        let is_reserved = module.globals.iter().map(|global| module.is_reserved(global.name)).collect();
        let mut verifier = Verifier {
            module,
            sized,
            layout: OnceCell::new(),
            is_reserved,
            has_assembly: module
                .constants
                .iter()
                .any(|constant| matches!(constant.kind, ConstantKind::InlineAsm { .. })),
            suitable: HashSet::default(),
            immediates: HashMap::default(),
        };
        let mut names = HashSet::default();
        for (id, global) in module.globals_in_order() {
            let is_unique = global.name.is_empty() || names.insert(global.name);
            let checked = if is_unique { verifier.symbol(id) } else { Err(CheckError::RepeatedName.into()) };
            checked.map_err(|error| module.at_global(error, id))?;
        }
        Ok(verifier)
    }

    /// The size of a type in bytes, which is the greatest number if it overflows.
    fn size(&self, ty: TypeId) -> u64 {
        self.layout.get_or_init(|| DataLayout::new(self.module)).size(ty).unwrap_or(u64::MAX)
    }

    /// Checks an instruction that is well formed. `names_global` says whether an operand may be a global.
    #[inline]
    pub(super) fn instruction(&mut self, instruction: &Instruction, names_global: bool) -> Result<()> {
        let module = self.module;
        let Instruction { ref op, ty, attachments, .. } = *instruction;
        let is_opaque = |value| module.is_opaque(module.type_of(value));
        let on_handles = || CheckError::OperationOnHandle(op.keyword());
        match *op {
            Op::Call(ref call) => self.call(call)?,
            Op::Cast { value, .. } => require!(!is_opaque(value) && !module.is_opaque(ty), on_handles()),
            Op::Compare { left, .. } => require!(!is_opaque(left), on_handles()),
            Op::Load { access, .. } if access.ordering != Ordering::NotAtomic => self.atomic(ty)?,
            Op::Store { value, access, .. }
            | Op::AtomicRmw { value, access, .. }
            | Op::CmpXchg { expected: value, access, .. }
                if access.ordering != Ordering::NotAtomic =>
            {
                self.atomic(module.type_of(value))?
            }
            _ => {}
        }
        let mut is_callee = matches!(op, Op::Call(_));
        let mut are_values = true;
        if names_global || self.has_assembly {
            module.for_each_operand(op, |operand| {
                are_values &= std::mem::take(&mut is_callee) || self.has_address(operand)
            });
        }
        require!(are_values, CheckError::AddressOfIntrinsic);
        require!(op.flags().is_empty() || self.can_have_flags(op, ty), CheckError::Flags(op.keyword()));
        module[attachments].iter().try_for_each(|&attachment| self.instruction_metadata(op, attachment))
    }

    /// An intrinsic or a piece of assembly can only be called.
    #[inline]
    fn has_address(&self, value: Value) -> bool {
        match value.kind() {
            ValueKind::Global(id) => !self.is_reserved[id.index()] || self.module[id].as_function().is_none(),
            ValueKind::Constant(id) => !matches!(self.module[id].kind, ConstantKind::InlineAsm { .. }),
            _ => true,
        }
    }

    fn atomic(&self, ty: TypeId) -> Result<()> {
        let module = self.module;
        let bits = u64::from(module.width(ty)) * u64::from(module.lanes(ty).unwrap_or(1));
        require!(
            module.is_pointer(ty) || bits >= 8 && bits.is_power_of_two(),
            CheckError::AtomicType(module.show_type(ty))
        );
        Ok(())
    }

    fn can_have_flags(&self, op: &Op, ty: TypeId) -> bool {
        let flags = op.flags();
        let is_on_floats = match *op {
            Op::Compare { predicate, .. } => predicate.is_float(),
            Op::Cast { .. } => false,
            _ => self.module.is_float(ty),
        };
        let can_wrap = matches!(
            op,
            Op::Binary { op: BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl, .. }
                | Op::Cast { op: CastOp::Trunc, .. }
                | Op::GetElementPtr { .. }
        );
        let wraps = flags.contains(Flags::NO_SIGNED_WRAP) || flags.contains(Flags::NO_UNSIGNED_WRAP);
        (is_on_floats || flags.without(Flags::FAST) == flags) && (can_wrap || !wraps)
    }

    fn call(&mut self, call: &Call) -> Result<()> {
        let module = self.module;
        require!(call.convention != CallingConvention::SPIR_KERNEL, CheckError::Kernel("cannot be called"));
        self.attributes(call.attributes, call.function_type)?;
        match (call.callee.kind(), module.constant(call.callee)) {
            (ValueKind::Global(id), _) if self.is_reserved[id.index()] => {
                let immediates = *self.immediates.entry(id).or_insert_with(|| intrinsics::immediates(module, id));
                intrinsics::check_call(module, id, immediates, call)
            }
            (_, Some(&ConstantKind::InlineAsm { function_type, constraints, .. })) => {
                let fits = function_type == call.function_type && assembly::fits(module, &module[constraints], call);
                require!(fits, CheckError::Constraints(module[constraints].into()));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn instruction_metadata(&self, op: &Op, Attachment { kind, node }: Attachment) -> Result<()> {
        let module = self.module;
        let fits = match (&module[kind], module.node(node)) {
            ("prof", &[name, ref weights @ ..]) if module.metadata_string(name) == Some("branch_weights") => {
                let count = match *op {
                    Op::CondBranch { .. } | Op::Select { .. } => 2,
                    Op::Switch { cases, .. } => 1 + cases.len(),
                    Op::Call(_) => 1,
                    _ => 0,
                };
                let numbers = weights.iter().skip_while(|&&weight| module.metadata_string(weight).is_some());
                count > 0
                    && numbers.map(|&weight| module.metadata_unsigned(weight).is_some()).eq((0..count).map(|_| true))
            }
            ("llvm.loop", operands) => op.is_terminator() && operands.first() == Some(&node),
            _ => true,
        };
        require!(fits, CheckError::Metadata(module[kind].into()));
        Ok(())
    }
}
