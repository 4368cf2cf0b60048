//! `cl_intel_device_side_avc_motion_estimation`, whose names become those of instructions by a rule.

use super::{Argument, Site, wrong_signature};
use crate::error::Result;
use crate::llvm::Type;
use crate::spirv::Op;
use crate::to_spirv::{Translator, Ty, Val};

const PREFIX: &str = "intel_sub_group_avc_";

/// The ends of names that the instructions spell differently.
const RESPELT: [(&str, &str); 3] = [
    ("GetBestInterDistortion", "GetBestInterDistortions"),
    ("GetInterMinorShapes", "GetInterMinorShape"),
    ("SetSkcBilinearFilterEnable", "SetBilinearFilterEnable"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::to_spirv) struct Function {
    op: Op,
    /// For a function that only the common `Mce` type has: the conversions of its last argument there, and of a
    /// payload back.
    there: Option<Op>,
    back: Option<Op>,
}

fn camel_case(name: &str) -> String {
    let capitalize = |word: &str| word.split_at_checked(1).map(|(first, rest)| first.to_uppercase() + rest);
    name.split('_').filter_map(capitalize).collect()
}

/// The type with this name in source or in a mangling.
pub(in crate::to_spirv) fn avc_type(name: &str) -> Option<Op> {
    let stem = name.strip_prefix("ocl_").unwrap_or(name).strip_prefix(PREFIX)?.strip_suffix("_t")?;
    Op::named(&format!("TypeAvc{}INTEL", camel_case(stem)))
}

pub(super) fn function_named(name: &str, parameters: usize) -> Option<Function> {
    // The first revision of the extension left `avc_` out of this one name.
    let name = camel_case(
        name.strip_prefix(PREFIX)
            .or((name == "intel_sub_group_ime_ref_window_size").then_some("ime_ref_window_size"))?,
    );
    let (unit, action) = name.split_at_checked(3)?;
    let action = match (action, action.strip_prefix("GetStreamoutMajorShape"), parameters) {
        (_, Some(what), 2) => format!("GetStreamoutSingleReferenceMajorShape{what}"),
        (_, Some(what), _) => format!("GetStreamoutDualReferenceMajorShape{what}"),
        ("ConfigureIpe", _, 8) => format!("{action}Luma"),
        ("ConfigureIpe", ..) => format!("{action}LumaChroma"),
        ("EvaluateWithMultiReference", _, 5) => format!("{action}Interlaced"),
        _ => crate::calls::right_of(&RESPELT, action).unwrap_or(action).to_owned(),
    };
    let named = |name: String| Op::named(&format!("SubgroupAvc{name}INTEL"));
    if let Some(op) = named(format!("{unit}{action}")) {
        return Some(Function { op, there: None, back: None });
    }
    let is_payload = action.starts_with("Set");
    let there = named(format!("{unit}ConvertToMce{}", if is_payload { "Payload" } else { "Result" }))?;
    let back = named(format!("MceConvertTo{unit}Payload")).filter(|_| is_payload);
    Some(Function { op: named(format!("Mce{action}"))?, there: Some(there), back })
}

impl<'a> Translator<'a> {
    pub(super) fn avc_call(&mut self, Function { op, there, back }: Function, site: Site<'a>) -> Result<Val> {
        let given = (0..site.arguments.len()).map(|index| self.argument(site, Argument::Given(index)));
        let mut operands = given.collect::<Result<Vec<Val>>>()?;
        // An evaluation takes each image together with the sampler.
        if let Some(at) = operands.iter().position(|operand| self.is_sampler(operand.ty)) {
            let sampler = operands.remove(at);
            for image in operands.iter_mut().take(at) {
                if self.image_shape(image.ty).is_some() {
                    let ty = self.handle_type(Op::TypeVmeImageINTEL, &[self.type_id(image.ty)]);
                    *image = self.emit(Op::VmeImageINTEL, ty, &[image.id, sampler.id]);
                }
            }
        }
        let mut ty = self.avc_result(site)?;
        let own = ty;
        if let (Some(there), Some(last)) = (there, operands.last_mut()) {
            let common = self
                .handle_type(if back.is_some() { Op::TypeAvcMcePayloadINTEL } else { Op::TypeAvcMceResultINTEL }, &[]);
            *last = self.emit(there, common, &[last.id]);
            ty = if back.is_some() { common } else { ty };
        }
        let arguments: Vec<Argument> = operands.into_iter().map(Argument::Val).collect();
        let result = self.instruction_of_type(op, site, &arguments, ty)?;
        Ok(back.map_or(result, |back| self.emit(back, own, &[result.id])))
    }

    fn avc_result(&mut self, site: Site<'a>) -> Result<Ty> {
        match self.ir[site.result] {
            Type::Pointer(_) | Type::Void => {
                Err(wrong_signature().with_help("give the result its `target(\"spirv.Avc…\")` type"))
            }
            _ => self.ty(site.result),
        }
    }
}
