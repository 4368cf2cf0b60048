//! Tells real functions from intrinsics and builtins, and reads the `__spirv_` names of core instructions.

use super::Callee;
use super::extended::extended_by_spirv_name;
use super::opencl::classify_opencl;
use crate::calls::intrinsics::{self, Intrinsic};
use crate::calls::spirv_names::{self, Suffixes};
use crate::calls::{Mapping, fpga};
use crate::error::{Error, Result};
use crate::llvm::{self, GlobalId};
use crate::mangle;
use crate::spirv::Op;
use crate::spirv::grammar::{Kind, Operand};
use crate::to_spirv::analysis::Analyses;
use crate::to_spirv::analysis::attributes::built_in_named;
use crate::to_spirv::analysis::target::Target;

pub(crate) fn classify(analyses: &Analyses, id: GlobalId, signature: &mangle::Signature) -> Result<Callee> {
    let global = &analyses.ir[id];
    let symbol = &analyses.ir[global.name];
    if !global.is_declaration() {
        return Ok(Callee::Function);
    }
    if let Some(name) = symbol.strip_prefix(intrinsics::PREFIX) {
        return classify_intrinsic(&analyses.target, symbol, name);
    }
    let Some((name, _)) = mangle::split(symbol) else { return Ok(Callee::Function) };
    // LLVM appends `.1` and the like to keep names apart.
    let name = name.split('.').next().unwrap_or(name);
    let callee = match name.strip_prefix(spirv_names::PREFIX) {
        Some(rest) => {
            built_in_named(name).map(Callee::BuiltIn).or_else(|| match name.strip_prefix(spirv_names::OPENCL_PREFIX) {
                Some(rest) => extended_by_spirv_name(rest),
                None => instruction_named(rest),
            })
        }
        None => match name.strip_prefix(fpga::PREFIX).and_then(|rest| fpga::ARBITRARY_PRECISION.to_spirv(rest)) {
            Some(op) => Some(Callee::Instruction(op, Suffixes::default())),
            None => classify_opencl(analyses, name, symbol.starts_with("_Z"), global.value_type, signature),
        },
    };
    Ok(callee.unwrap_or(Callee::Function))
}

/// The callee for `symbol`, which is `name` after `llvm.`.
fn classify_intrinsic(target: &Target, symbol: &str, name: &str) -> Result<Callee> {
    match Intrinsic::named(intrinsics::stem(name)) {
        Some(intrinsic) => Ok(Callee::Intrinsic(intrinsic)),
        None if target.options.unknown_intrinsics.iter().any(|prefix| symbol.starts_with(prefix)) => {
            Ok(Callee::Function)
        }
        None => Err(Error::unsupported(format!("the intrinsic `{symbol}` has no translation"))
            .with_help("if the runtime knows it, pass it on with `--allow-intrinsics PREFIX` or `--spirv-allow-unknown-intrinsics`")),
    }
}

/// The callee for what follows `__spirv_`. The instructions that give a module its structure are no functions.
fn instruction_named(name: &str) -> Option<Callee> {
    let (name, suffixes) = name.split_at(name.find('_').unwrap_or(name.len()));
    let op = Op::named(name)?;
    let is_structural = op.is_type() || op.is_structural() && op != Op::AbortKHR;
    let is_plain = |operand: &Operand| {
        operand.kind.is_id()
            || operand.kind.is_enum()
            || matches!(operand.kind, Kind::IdResult | Kind::LiteralInteger | Kind::LiteralContextDependentNumber)
    };
    // A suffix that is not known could change only what a conversion does.
    let suffixes = Suffixes::parse(suffixes).or((!op.is_conversion()).then(Suffixes::default))?;
    (!is_structural && op.info()?.operands().iter().all(is_plain)).then_some(Callee::Instruction(op, suffixes))
}

/// Whether a function is declared, and nothing vouches for the arithmetic in it. As in llvm-spirv, a name of
/// OpenCL C does so only in a module that says which language it is in.
pub(crate) fn is_unknown_code(analyses: &Analyses, global: &llvm::Global, callee: Callee) -> bool {
    let name = mangle::own_name(&analyses.ir[global.name]).unwrap_or_default();
    match callee {
        Callee::Function => {
            let is_builtin =
                [crate::builtins::PREFIX, intrinsics::PREFIX].iter().any(|prefix| name.starts_with(prefix));
            global.is_declaration() && !is_builtin
        }
        Callee::Intrinsic(_) => false,
        _ => analyses.target.source.is_none() && !name.starts_with("__"),
    }
}
