//! Which constants hold an address or an expression, and so are translated anew for each function.

use crate::llvm::{self, ConstantKind, Handle, Value, ValueKind};

pub(crate) struct ComputedConstants {
    /// By constant.
    is_computed: Vec<bool>,
}

impl ComputedConstants {
    pub(crate) fn new(ir: &llvm::Module) -> Self {
        let mut computed = ComputedConstants { is_computed: Vec::with_capacity(ir.constants.len()) };
        for constant in ir.constants.iter() {
            let is_computed = match constant.kind {
                ConstantKind::Expression(_) => true,
                ConstantKind::Aggregate(members) => ir[members].iter().any(|&member| computed.contains(member)),
                _ => false,
            };
            computed.is_computed.push(is_computed);
        }
        computed
    }

    /// Whether `value` is anything but a plain constant.
    pub(crate) fn contains(&self, value: Value) -> bool {
        match value.kind() {
            ValueKind::Constant(id) => self.is_computed.get(id.index()).copied().unwrap_or(true),
            _ => true,
        }
    }
}
